//! Types for `game.rules` and `game.set_rules`, which the protocol's own schema leaves open.

use serde_json::{Value, json};
use warfog::Game;

/// The game's `protocol_schema`, with the settings of its modules in those two requests.
pub fn with_rules(game: &Game) -> Value {
    let (mut protocol, mut patch) = (game.protocol_schema(), game.scenario_schema());
    let mut patch = patch["properties"]["rules"].take();
    let mut in_force = patch.clone();
    for_each_table(&mut in_force, |rows| *rows = rows["anyOf"][0].take());
    // A type cannot have both rows of any name and one key of another type.
    for_each_table(&mut patch, |rows| *rows = json!({"anyOf": [rows.take(), {"type": "boolean"}]}));
    in_force["description"] = "The settings in force, by module id.".into();
    patch["description"] = "Settings to change. In a table, null removes a row, and \
        `\"replace\": true` removes all that are not given."
        .into();
    (protocol["$defs"]["Rules"], protocol["$defs"]["RulesPatch"]) = (in_force, patch);
    protocol["requests"]["game.rules"]["reply"] = json!({"$ref": "#/$defs/Rules"});
    protocol["$defs"]["SetRules"]["properties"]["rules"] =
        json!({"$ref": "#/$defs/RulesPatch", "description": "What to change."});
    protocol
}

/// Takes the key `replace` out of each table, and changes the schema of its rows.
fn for_each_table(schema: &mut Value, change: fn(&mut Value)) {
    if let Some(rows) = schema.get_mut("additionalProperties").filter(|it| it["anyOf"].is_array()) {
        for_each_table(&mut rows["anyOf"][0], change);
        change(rows);
        schema.as_object_mut().into_iter().for_each(|table| drop(table.remove("properties")));
    }
    let settings = schema.get_mut("properties").and_then(Value::as_object_mut);
    settings.into_iter().flatten().for_each(|(_, setting)| for_each_table(setting, change));
}
