//! Lays a scenario's rules over the ones in force.
//!
//! In a table, `null` removes a row. In a group of settings, `null` is a value. Both are JSON
//! objects, so the merge needs the schema to tell them apart.

use serde_json::{Map, Value};

use super::Schema;
use crate::{Checker, check_id, limits};

const REPLACE: &str = "replace";

impl Schema {
    /// Merges `patch` into `base`, key by key.
    pub(crate) fn merge(&self, base: &mut Value, patch: Value, check: &Checker) {
        self.merge_at(&self.root, base, patch, check);
    }

    /// Turns complete rules into a patch that gives exactly them, whatever it is merged into.
    pub(crate) fn overriding(&self, mut rules: Value) -> Value {
        self.add_defaults(&mut rules);
        self.mark_tables(&self.root, &mut rules);
        rules
    }

    /// Adds each setting that `rules` leaves out because it has its default.
    pub(crate) fn add_defaults(&self, rules: &mut Value) {
        self.add_defaults_at(&self.root, rules);
    }

    fn add_defaults_at(&self, node: &Value, value: &mut Value) {
        let node = self.resolve(node, value);
        let Value::Object(map) = value else { return };
        for (key, field) in node["properties"].as_object().into_iter().flatten() {
            if let Some(default) = field.get("default") {
                map.entry(key).or_insert_with(|| default.clone());
            }
        }
        for (key, inner) in map.iter_mut() {
            self.add_defaults_at(rows(node).unwrap_or(&node["properties"][key]), inner);
        }
    }

    fn merge_at(&self, node: &Value, base: &mut Value, patch: Value, check: &Checker) {
        let node = self.resolve(node, &patch);
        let Value::Object(mut patch) = patch else {
            *base = patch;
            return;
        };
        let mut merged = match base.take() {
            Value::Object(map) => map,
            _ => Map::new(),
        };
        let rows = rows(node);
        if rows.is_some() {
            match patch.remove(REPLACE) {
                Some(Value::Bool(true)) => merged.clear(),
                None | Some(Value::Bool(false)) => {}
                Some(_) => check.at(REPLACE).error("expected true or false"),
            }
        }
        for (key, value) in patch {
            let check = check.at(&key);
            if rows.is_some() && value.is_null() {
                if merged.remove(&key).is_none() {
                    check.warn(crate::unknown_name("row to remove", &key, merged.keys()));
                }
            } else if rows.is_none() || check.accept(check_id(&key)).is_some() {
                let schema = rows.unwrap_or(&node["properties"][&key]);
                self.merge_at(schema, merged.entry(key).or_insert(Value::Null), value, &check);
            }
        }
        let most = limits::KINDS;
        check.ensure(merged.len() <= most, format_args!("a table has at most {most} rows"));
        *base = merged.into();
    }

    fn mark_tables(&self, node: &Value, value: &mut Value) {
        let node = self.resolve(node, value);
        let Value::Object(map) = value else { return };
        for (key, inner) in map.iter_mut() {
            self.mark_tables(rows(node).unwrap_or(&node["properties"][key]), inner);
        }
        if rows(node).is_some() {
            map.insert(REPLACE.into(), true.into());
        }
    }
}

/// Extends `patch` to also do what `later` does. The result is still a patch, since a recording and
/// the server keep a scenario, and no schema is at hand before its modules are known.
pub(crate) fn append_patch(patch: &mut Value, later: Value, check: &Checker) {
    match (patch, later) {
        (Value::Object(patch), Value::Object(later))
            if later.get(REPLACE) != Some(&true.into()) =>
        {
            for (key, value) in later {
                let check = check.at(&key);
                // One patch cannot say "remove, then add": it would change the default row instead.
                let sets_removed_row = value.is_object() && patch.get(&key) == Some(&Value::Null);
                let fault = "the scenario removes this row and the rules file sets it; drop one";
                check.ensure(!sets_removed_row, fault);
                append_patch(patch.entry(key).or_insert(Value::Null), value, &check);
            }
        }
        (patch, later) => *patch = later,
    }
}

/// The schema of a table's rows, if `node` is a table.
fn rows(node: &Value) -> Option<&Value> {
    node.get("additionalProperties").filter(|rows| rows.is_object())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::json;

    use super::*;

    #[test]
    fn an_appended_patch_does_what_the_two_do_in_turn_or_is_refused() {
        let schema = Schema::of::<BTreeMap<String, BTreeMap<String, u32>>>();
        let patches = [
            json!({}),
            json!({"a": {"x": 5}}),
            json!({"a": {"z": 6}, "c": {"x": 7}}),
            json!({"a": null}),
            json!({"a": {"replace": true, "y": 8}}),
            json!({"replace": true, "d": {"x": 9}}),
        ];
        let mut refused = 0;
        for (first, second) in patches.iter().flat_map(|a| patches.iter().map(move |b| (a, b))) {
            let (check, mut both) = (Checker::default(), first.clone());
            append_patch(&mut both, second.clone(), &check);
            if check.errors() > 0 {
                refused += 1;
                continue;
            }
            let mut in_turn = json!({"a": {"x": 1, "y": 2}, "b": {"x": 3}});
            let mut at_once = in_turn.clone();
            schema.merge(&mut in_turn, first.clone(), &check);
            schema.merge(&mut in_turn, second.clone(), &check);
            schema.merge(&mut at_once, both, &check);
            assert_eq!(at_once, in_turn, "{first} then {second}");
        }
        // Those that set the row "a" after it was removed.
        assert_eq!(refused, 3);
    }
}
