//! A game's description of itself, generated from the declared types.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::Game;
use crate::{
    Access, GameRules, Refusal, Rules,
    json::{Describe, describe},
    kernel::{scenario::Outline, wiring::FromJson},
};

/// One entry in a game's registry of requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RequestInfo {
    /// Its name on the wire.
    pub name: &'static str,
    /// Whether it goes with `do` rather than `get`.
    pub is_command: bool,
    /// Who may send it.
    pub access: Access,
}

impl Game {
    /// Every request that this game serves, by name.
    pub fn requests(&self) -> Vec<RequestInfo> {
        (self.wiring.requests.iter())
            .map(|(name, handler)| {
                let is_command = matches!(handler.from_json, FromJson::Command(_));
                RequestInfo { name, is_command, access: handler.access }
            })
            .collect()
    }

    /// The JSON Schema of a scenario for this game's modules.
    pub fn scenario_schema(&self) -> Value {
        let mut generator = SchemaSettings::draft2020_12().into_generator();
        let (mut rules, mut sections) = (Map::new(), Map::new());
        rules.insert(GameRules::MODULE.into(), patch_schema(describe::<GameRules>));
        for (_, id, lifecycle) in self.wiring.stateful() {
            let [of_rules, of_setup] = lifecycle.describe();
            rules.insert(id.into(), patch_schema(of_rules));
            sections.insert(id.into(), of_setup(&mut generator).into());
        }
        let mut schema = generator.into_root_schema_for::<Outline>().to_value();
        schema["title"] = "Scenario".into();
        schema["properties"]["$schema"] = json!({"type": "string"});
        schema["properties"]["rules"] =
            json!({"type": "object", "properties": rules, "additionalProperties": false});
        sections.into_iter().for_each(|(id, section)| schema["properties"][id] = section);
        schema
    }

    /// JSON Schemas of this game's protocol: under `requests` the arguments and the reply of each,
    /// then `events`, `views` and `error`, with the shared types in `$defs`. `modules` names the
    /// contracts that each module provides, requires and uses, and `notable_events` the kinds that
    /// are not routine.
    pub fn protocol_schema(&self) -> Value {
        let mut generator = SchemaSettings::draft2020_12().into_generator();
        let mut of = |describe: Describe| describe(&mut generator).to_value();
        let [mut requests, mut events, mut views, mut modules] = [(); 4].map(|()| Map::new());
        for RequestInfo { name, is_command, access } in self.requests() {
            let handler = &self.wiring.requests[name];
            let (arguments, reply) = (of(handler.arguments), of(handler.reply));
            let verb = if is_command { "do" } else { "get" };
            let request =
                json!({"verb": verb, "access": access, "arguments": arguments, "reply": reply});
            requests.insert(name.into(), request);
        }
        let kinds = self.wiring.events.iter();
        events.extend(kinds.clone().map(|(kind, event)| ((*kind).into(), of(event.fields))));
        let notable = Vec::from_iter(kinds.filter(|(_, it)| it.is_notable).map(|(kind, _)| kind));
        for (slot, module) in self.wiring.modules.iter().enumerate() {
            views.extend(module.view.as_ref().map(|(_, view)| (module.id.into(), of(*view))));
            let provided = self.wiring.providers.iter().filter(|provided| provided.slot == slot);
            let provides: Vec<_> = provided.map(|provided| provided.name).collect();
            let requires: Vec<_> = module.requires.iter().map(|(_, name)| name).collect();
            let contracts =
                json!({"provides": provides, "requires": requires, "uses": module.uses});
            modules.insert(module.id.into(), contracts);
        }
        let error = of(describe::<Refusal>);
        json!({
            "$schema": generator.settings().meta_schema,
            "title": "Protocol",
            "modules": modules,
            "requests": requests,
            "events": events,
            "notable_events": notable,
            "views": views,
            "error": error,
            "$defs": generator.take_definitions(true),
        })
    }
}

/// Inlined, so that loosening it leaves other uses of the same types alone.
fn patch_schema(rules: Describe) -> Value {
    let mut generator = SchemaSettings::draft2020_12().with(|s| s.inline_subschemas = true).into();
    let mut schema = rules(&mut generator).to_value();
    allow_patches(&mut schema);
    schema
}

/// Rules in a scenario are a patch: any key may be left out, a row may be null, and a table may say
/// `replace`.
fn allow_patches(schema: &mut Value) {
    let Value::Object(node) = schema else { return };
    node.remove("required");
    if let Some(Value::Object(fields)) = node.get_mut("properties") {
        fields.values_mut().for_each(allow_patches);
    }
    if let Some(rows) = node.get_mut("additionalProperties").filter(|rows| rows.is_object()) {
        allow_patches(rows);
        *rows = json!({"anyOf": [rows.take(), {"type": "null"}]});
        node.insert("properties".into(), json!({"replace": {"type": "boolean"}}));
    }
}
