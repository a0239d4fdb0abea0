//! Makes up requests from the protocol's schema, so that a new request is played and probed without
//! anybody teaching the simulator about it.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use warfog::{Area, RequestInfo};

use super::worlds::HIDDEN;
use crate::cli::dice::Dice;

/// Values that a game has shown, by the key that they stood under.
#[derive(Clone, Default)]
pub struct Pool(BTreeMap<String, Vec<Value>>);

impl Pool {
    /// Takes in every name and point of `value`, which stands under `key`.
    pub fn gather(&mut self, key: &str, value: &Value) {
        // The keys of a table are names: `buildings` holds what a `building` can be.
        if let (Some(row), Value::Object(table)) = (key.strip_suffix('s'), value) {
            table.keys().for_each(|name| self.add(row, name.as_str().into()));
        }
        self.gather_below(key, value);
    }

    fn gather_below(&mut self, key: &str, value: &Value) {
        match value {
            Value::Object(map) => {
                for (name, inner) in map {
                    if name == "id" {
                        self.gather(key.trim_end_matches('s'), inner);
                    }
                    self.gather(name, inner);
                }
            }
            Value::Array(items) if items.len() == 3 && items.iter().all(Value::is_i64) => {
                self.add("field point", value.clone())
            }
            Value::Array(items) => items.iter().for_each(|item| self.gather_below(key, item)),
            Value::String(_) if !["rows", "terrain"].contains(&key) => self.add(key, value.clone()),
            _ => {}
        }
    }

    /// Leaves out all that belongs to the province.
    pub fn without_province(&self, marches: &Value) -> Self {
        let is_hidden = |value: &Value| value.as_str().is_some_and(|id| id.starts_with(HIDDEN));
        let theirs = |value: &Value| {
            let is_their_march =
                |march: &Value| march["march"] == *value && is_hidden(&march["owner"]);
            is_hidden(value)
                || value[1].as_i64() > Some(500_000)
                || super::bots::items(marches).iter().any(is_their_march)
        };
        let mut pool = self.clone();
        pool.0.values_mut().for_each(|values| values.retain(|value| !theirs(value)));
        pool
    }

    fn add(&mut self, key: &str, value: Value) {
        let values = self.0.entry(key.to_owned()).or_default();
        if !values.contains(&value) {
            values.push(value);
        }
    }

    pub fn pick(&self, key: &str, dice: &Dice) -> Option<Value> {
        dice.pick(self.0.get(key)?).cloned()
    }
}

pub struct Inventor<'a> {
    pub schema: &'a Value,
    pub pool: &'a Pool,
    /// Where points fall, in milli-cells.
    pub ground: Area,
    pub dice: &'a Dice,
}

impl Inventor<'_> {
    pub fn request(&self, actor: &str, request: RequestInfo) -> Value {
        let mut made = self.value("", &self.schema["requests"][request.name]["arguments"], 0);
        if !made.is_object() {
            made = json!({});
        }
        made["as"] = actor.into();
        made[if request.is_command { "do" } else { "get" }] = request.name.into();
        made
    }

    pub fn point(&self) -> Value {
        let Area { min, max } = self.ground;
        json!([
            self.dice.within(min.x.into()..=max.x.into()),
            self.dice.within(min.y.into()..=max.y.into())
        ])
    }

    pub fn name(&self, key: &str) -> Value {
        let key = if key == "target" { self.dice.one_of(["site", "march", "handle"]) } else { key };
        let known =
            self.pool.pick(key.trim_end_matches('s'), self.dice).filter(|_| self.dice.chance(92));
        known.unwrap_or_else(|| format!("new-{}", self.dice.below(3)).into())
    }

    fn value(&self, key: &str, node: &Value, depth: u32) -> Value {
        let (dice, list) = (self.dice, |keyword: &str| super::bots::items(&node[keyword]));
        if let Some(name) = node["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
            return self
                .of_type(key, name)
                .unwrap_or_else(|| self.value(key, &self.schema["$defs"][name], depth + 1));
        }
        if let Some(choice) = dice.pick(list("anyOf")).or_else(|| dice.pick(list("oneOf"))) {
            return self.value(key, choice, depth + 1);
        }
        if let Some(fixed) = node.get("const").or_else(|| dice.pick(list("enum"))) {
            return fixed.clone();
        }
        match list("type").first().unwrap_or(&node["type"]).as_str().filter(|_| depth < 12) {
            Some("boolean") => dice.chance(50).into(),
            Some("string") => self.name(key),
            Some("integer" | "number") => {
                let least = node["minimum"].as_i64().unwrap_or(-20);
                let most = least.saturating_add(dice.one_of([3, 40, 3000]));
                dice.within(least..=node["maximum"].as_i64().map_or(most, |limit| limit.min(most)))
                    .into()
            }
            Some("array") => {
                let length =
                    node["minItems"].as_u64().map_or_else(|| dice.below(3), |least| least as usize);
                (0..length)
                    .map(|i| {
                        self.value(
                            key,
                            node["prefixItems"].get(i).unwrap_or(&node["items"]),
                            depth + 1,
                        )
                    })
                    .collect()
            }
            Some("object") => self.object(key, node, depth + 1).into(),
            _ => Value::Null,
        }
    }

    fn object(&self, key: &str, node: &Value, depth: u32) -> Map<String, Value> {
        let mut made = Map::new();
        for (name, schema) in node["properties"].as_object().into_iter().flatten() {
            if super::bots::items(&node["required"]).contains(&name.as_str().into())
                || self.dice.chance(30)
            {
                made.insert(name.clone(), self.value(name, schema, depth));
            }
        }
        if let (rows @ Value::Object(_), Value::String(name)) =
            (&node["additionalProperties"], self.name(key))
        {
            made.insert(name, self.value(key, rows, depth));
        }
        made
    }

    /// The types of core whose values only make sense in this game.
    fn of_type(&self, key: &str, name: &str) -> Option<Value> {
        let fresh = key == "id";
        Some(match name {
            "PlayerId" | "SiteId" | "SoldierId" if fresh => self.name(""),
            "PlayerId" => self.name("player"),
            "SiteId" => self.name("site"),
            "ArmyId" => self.name("march"),
            "SoldierId" => self.name("soldier"),
            "MapPoint" => self.point(),
            "Cell" => json!(
                self.point()
                    .as_array()?
                    .iter()
                    .map(|n| Some(n.as_i64()? / 1000))
                    .collect::<Vec<_>>()
            ),
            "FieldPoint" => {
                let near = self.pool.pick("field point", self.dice).unwrap_or(json!([0, 0, 0]));
                let along = |axis: usize| {
                    near[axis].as_i64().unwrap_or(0) + self.dice.one_of([0, 0, 750, 1500])
                };
                json!([along(0), along(1), along(2)])
            }
            _ => return None,
        })
    }

    /// Spoils one part of a request.
    pub fn spoil(&self, request: &mut Value) {
        let Some(map) = request.as_object_mut() else { return };
        let keys: Vec<String> =
            map.keys().filter(|key| *key != "do").cloned().chain(["extra".into()]).collect();
        let wrong = json!([null, -1, 0, 1.5, 9_007_199_254_740_991u64, u64::MAX, "", "\u{1b}[2J", [], [1], {}, {"": -1}, true]);
        if let (Some(key), Some(wrong)) =
            (self.dice.pick(&keys), self.dice.pick(super::bots::items(&wrong)))
        {
            map.insert(key.clone(), wrong.clone());
        }
    }
}
