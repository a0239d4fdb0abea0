//! Makes up requests from the protocol's schema, so that a new request is played and probed without
//! anybody teaching the simulator about it.

use serde_json::{Map, Value, json};
use warfog::{Grid, MapPoint, RequestInfo};

use super::{geography::point_between, json::items, known_values::KnownValues};
use crate::random::RandomStream;

pub struct RequestGenerator<'a> {
    pub schema: &'a Value,
    pub known_values: &'a KnownValues,
    /// The north-west and south-east corners between which points fall. They may span a seam.
    pub bounds: [MapPoint; 2],
    pub grid: Grid,
    pub random: &'a RandomStream,
}

impl RequestGenerator<'_> {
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
        json!(self.grid.wrap_point(point_between(self.bounds, self.random)))
    }

    /// Some cells between the bounds.
    pub fn area(&self) -> Value {
        let [min, max] = self.bounds.map(|at| Grid::SQUARE.cell_at(at));
        let [[west, east], [north, south]] =
            [(min.x, max.x), (min.y, max.y)].map(|(least, most)| {
                let first = self.random.within(least.into()..=most.into());
                [first, self.random.within(first..=most.into())]
            });
        json!({"min": [west, north], "max": [east, south]})
    }

    pub fn name(&self, key: &str) -> Value {
        let key =
            if key == "target" { self.random.one_of(["site", "march", "handle"]) } else { key };
        let known = self
            .known_values
            .pick(key.trim_end_matches('s'), self.random)
            .filter(|_| self.random.chance(92));
        known.unwrap_or_else(|| format!("new-{}", self.random.below(3)).into())
    }

    fn value(&self, key: &str, node: &Value, depth: u32) -> Value {
        let (random, list) = (self.random, |keyword: &str| items(&node[keyword]));
        if let Some(name) = node["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
            return self
                .of_type(key, name)
                .unwrap_or_else(|| self.value(key, &self.schema["$defs"][name], depth + 1));
        }
        if let Some(choice) = random.pick(list("anyOf")).or_else(|| random.pick(list("oneOf"))) {
            return self.value(key, choice, depth + 1);
        }
        if let Some(fixed) = node.get("const").or_else(|| random.pick(list("enum"))) {
            return fixed.clone();
        }
        match list("type").first().unwrap_or(&node["type"]).as_str().filter(|_| depth < 12) {
            Some("boolean") => random.chance(50).into(),
            Some("string") => self.name(key),
            Some("integer" | "number") => {
                let least = node["minimum"].as_i64().unwrap_or(-20);
                let most = least.saturating_add(random.one_of([3, 40, 3000]));
                random
                    .within(least..=node["maximum"].as_i64().map_or(most, |limit| limit.min(most)))
                    .into()
            }
            Some("array") => {
                let length = node["minItems"]
                    .as_u64()
                    .map_or_else(|| random.below(3), |least| least as usize);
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
            if items(&node["required"]).contains(&name.as_str().into()) || self.random.chance(30) {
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
        let is_new = key == "id";
        Some(match name {
            "PlayerId" | "SiteId" | "SoldierId" if is_new => self.name(""),
            "PlayerId" => self.name("player"),
            "SiteId" => self.name("site"),
            "ArmyId" => self.name("march"),
            "SoldierId" => self.name("soldier"),
            "MapPoint" => self.point(),
            "Cell" => json!(Grid::SQUARE.cell_at(point_between(self.bounds, self.random))),
            "FieldPoint" => {
                let near =
                    self.known_values.pick("field point", self.random).unwrap_or(json!([0, 0, 0]));
                let along = |axis: usize| {
                    near[axis].as_i64().unwrap_or(0) + self.random.one_of([0, 0, 750, 1500])
                };
                json!([along(0), along(1), along(2)])
            }
            _ => return None,
        })
    }

    /// Gives one key of a request a value that is probably wrong.
    pub fn corrupt(&self, request: &mut Value) {
        let Some(map) = request.as_object_mut() else { return };
        let keys: Vec<String> =
            map.keys().filter(|key| *key != "do").cloned().chain(["extra".into()]).collect();
        let wrong = json!([null, -1, 0, 1.5, 9_007_199_254_740_991u64, u64::MAX, "", "\u{1b}[2J", [], [1], {}, {"": -1}, true]);
        if let (Some(key), Some(wrong)) = (self.random.pick(&keys), self.random.pick(items(&wrong)))
        {
            map.insert(key.clone(), wrong.clone());
        }
    }
}
