//! The game's own protocol, as components of the description.

use serde_json::{Map, Value, json};
use warfog_core::{Player, Scenario};

use super::schema::{SCHEMAS, entries, envelope, named};
use crate::engine::Engine;

/// `Request`, `Reply` and `Event`, and under its name each request, reply, event and view of the modules.
pub fn schemas(engine: &dyn Engine) -> Map<String, Value> {
    let game = engine.start(&Scenario::new([Player::new("player")]));
    let mut protocol = game.map(|game| game.protocol_schema()).unwrap_or_default();
    relink(&mut protocol);
    let mut schemas = Map::new();
    for (part, prefix) in [("$defs", "type"), ("events", "event"), ("views", "view")] {
        let renamed = |(name, schema): (_, &Value)| (format!("{prefix}.{name}"), schema.clone());
        schemas.extend(entries(&protocol[part]).map(renamed));
    }
    link_events(&mut schemas, &protocol["events"]);
    if let Some(view) = schemas.get_mut("type.GameView") {
        for (module, _) in entries(&protocol["views"]) {
            view["properties"][module] = named(&format!("view.{module}"));
        }
    }
    let (mut requests, mut replies) = (Vec::new(), Vec::new());
    for (name, request) in entries(&protocol["requests"]) {
        let arguments = &request["arguments"];
        let target = arguments["$ref"].as_str().and_then(|link| link.strip_prefix(SCHEMAS));
        let mut schema = target.and_then(|name| schemas.get(name)).unwrap_or(arguments).clone();
        let verb = request["verb"].as_str().unwrap_or_default();
        let required = schema["required"].as_array().into_iter().flatten().cloned();
        schema["required"] = required.chain([verb.into()]).collect();
        schema["x-access"] = request["access"].clone();
        schema["properties"][verb] = json!({"const": name});
        schema["properties"]["as"] = json!({"type": "string"});
        schema["properties"]["note"] = json!({"type": "string"});
        schema["properties"]["request_id"] = json!({});
        schemas.insert(format!("request.{name}"), schema);
        schemas.insert(format!("reply.{name}"), request["reply"].clone());
        requests.push(named(&format!("request.{name}")));
        // One reply that may be anything would make a generator type them all as that.
        let is_open = ["game.rules", "game.save"].contains(&name.as_str());
        let open = json!({"type": "object", "additionalProperties": true});
        let reply = if is_open { open } else { request["reply"].clone() };
        if !replies.contains(&reply) {
            replies.push(reply);
        }
    }
    let any =
        if requests.is_empty() { json!({"type": "object"}) } else { json!({"oneOf": requests}) };
    let value =
        json!({"description": "For the request NAME, the schema reply.NAME.", "anyOf": replies});
    schemas.extend([("Request".into(), any), ("Reply".into(), envelope("ok", value))]);
    schemas
}

/// Makes each place that has an event a choice by `kind`.
fn link_events(schemas: &mut Map<String, Value>, events: &Value) {
    let Some(header) = schemas.get("type.Entry") else { return };
    let of_kind = |(kind, _)| {
        let mut header = header.clone();
        header["properties"]["kind"] = json!({"const": kind});
        json!({"allOf": [header, named(&format!("event.{kind}"))]})
    };
    let kinds = Vec::from_iter(entries(events).map(of_kind));
    let meaning = "An event, told apart by its kind. A later server may send more kinds.";
    schemas.insert("Event".into(), json!({"description": meaning, "oneOf": kinds}));
    schemas.extend(["Entry", "type.Entry"].map(|name| (name.into(), named("Event"))));
}

/// Points the protocol's links at the components, apart from the server's own types.
fn relink(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(relink),
        Value::Object(fields) => fields.values_mut().for_each(relink),
        Value::String(text) => {
            if let Some(name) = text.strip_prefix("#/$defs/") {
                *text = format!("{SCHEMAS}type.{name}");
            }
        }
        _ => {}
    }
}
