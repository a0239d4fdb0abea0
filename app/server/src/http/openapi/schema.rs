//! Small operations on the JSON Schemas of the description.

use serde_json::{Value, json};

pub const SCHEMAS: &str = "#/components/schemas/";

pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

pub fn named(name: &str) -> Value {
    json!({"$ref": format!("{SCHEMAS}{name}")})
}

pub fn envelope(key: &str, value: Value) -> Value {
    json!({"type": "object", "required": [key], "properties": {key: value, "request_id": {}}})
}

/// Generators such as `openapi-typescript` make a field with a `default` a required one, which is
/// right only for a reply. So in what a client sends, which takes no unknown key, it becomes text.
pub fn describe_defaults(schema: &mut Value) {
    if schema["additionalProperties"] != false {
        return;
    }
    let fields = schema.get_mut("properties").and_then(Value::as_object_mut);
    for field in fields.into_iter().flatten().filter_map(|(_, field)| field.as_object_mut()) {
        let Some(default) = field.remove("default") else { continue };
        let meaning = field.get("description").and_then(Value::as_str).unwrap_or_default();
        let meaning = format!("{meaning} By default `{default}`.");
        field.insert("description".into(), meaning.trim_start().into());
    }
}
