//! The JSON Schemas that `schemars` writes, reduced to what a type in another language can say.

use std::collections::BTreeMap;

use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Any,
    Null,
    Boolean,
    /// It fits into 32 bits with a sign.
    Int,
    Long,
    Number,
    Text,
    /// One value of an enumeration, and its meaning.
    Word(String, String),
    List(Box<Shape>),
    Tuple(Vec<Shape>),
    Map(Box<Shape>),
    Object(Vec<Field>),
    OneOf(Vec<Shape>),
    AllOf(Vec<Shape>),
    Named(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub key: String,
    pub meaning: String,
    pub shape: Shape,
    pub is_required: bool,
}

/// The name of the type for each key of a schema's `$defs`.
pub type Names = BTreeMap<String, String>;

/// An array of a fixed length above this is a list.
const LONGEST_TUPLE: u64 = 4;

pub fn meaning(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().into()
}

pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

impl Shape {
    pub fn read(schema: &Value, names: &Names) -> Self {
        let each = |list: &Vec<Value>| Vec::from_iter(list.iter().map(|it| Self::read(it, names)));
        let link = schema["$ref"].as_str().and_then(|link| link.strip_prefix("#/$defs/"));
        let named = link.and_then(|key| names.get(key)).cloned().map(Self::Named);
        let choices = ["oneOf", "anyOf"].iter().filter_map(|key| schema[key].as_array());
        let mut parts = Vec::from_iter(named);
        parts.extend(choices.map(|choices| Self::one_of(each(choices))));
        parts.extend(schema["allOf"].as_array().into_iter().flat_map(each));
        if parts.is_empty() || schema.get("properties").is_some() {
            parts.insert(0, Self::read_own(schema, names));
        }
        if parts.len() == 1 { parts.remove(0) } else { Self::AllOf(parts) }
    }

    /// What a schema says without its links and choices.
    fn read_own(schema: &Value, names: &Names) -> Self {
        let values = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
        let words = values.map(|value| match value {
            Value::Null => Some(Self::Null),
            value => Some(Self::Word(value.as_str()?.into(), meaning(schema))),
        });
        if let Some(words) = words.collect::<Option<Vec<_>>>().filter(|words| !words.is_empty()) {
            return Self::one_of(words);
        }
        let types = schema["type"].as_array().into_iter().flatten().chain([&schema["type"]]);
        let format = schema["format"].as_str().unwrap_or_default();
        let of_type = |name| match name {
            "null" => Self::Null,
            "boolean" => Self::Boolean,
            "integer" if ["int8", "uint8", "int16", "uint16", "int32"].contains(&format) => {
                Self::Int
            }
            "integer" => Self::Long,
            "number" => Self::Number,
            "string" => Self::Text,
            "array" => Self::read_array(schema, names),
            _ => Self::read_object(schema, names),
        };
        Self::one_of(types.filter_map(Value::as_str).map(of_type).collect())
    }

    fn read_array(schema: &Value, names: &Names) -> Self {
        let item = Self::read(&schema["items"], names);
        let length =
            schema["minItems"].as_u64().filter(|_| schema["minItems"] == schema["maxItems"]);
        match (schema["prefixItems"].as_array(), length) {
            (Some(items), _) => Self::Tuple(items.iter().map(|it| Self::read(it, names)).collect()),
            (None, Some(length @ 2..=LONGEST_TUPLE)) => Self::Tuple(vec![item; length as usize]),
            _ => Self::List(item.into()),
        }
    }

    fn read_object(schema: &Value, names: &Names) -> Self {
        // A map with numbers for keys has a pattern for them.
        let by_pattern = entries(&schema["patternProperties"]).map(|(_, row)| row).next();
        let row = by_pattern.or(schema.get("additionalProperties").filter(|row| **row != false));
        if let Some(row) = row.filter(|_| schema.get("properties").is_none()) {
            return Self::Map(Self::read(row, names).into());
        }
        let field = |(key, field): (&String, &Value)| Field {
            key: key.clone(),
            meaning: meaning(field),
            shape: Self::read(field, names),
            is_required: schema["required"]
                .as_array()
                .is_some_and(|it| it.iter().any(|k| k == key)),
        };
        Self::Object(entries(&schema["properties"]).map(field).collect())
    }

    pub fn one_of(choices: Vec<Self>) -> Self {
        let mut flat = Vec::new();
        for choice in choices.iter().flat_map(Self::choices) {
            if !flat.contains(choice) {
                flat.push(choice.clone());
            }
        }
        match flat.as_slice() {
            [only] => only.clone(),
            _ if flat.is_empty() || flat.contains(&Self::Any) => Self::Any,
            _ => Self::OneOf(flat),
        }
    }

    /// The alternatives, or this shape alone.
    pub fn choices(&self) -> &[Self] {
        match self {
            Self::OneOf(choices) => choices,
            other => std::slice::from_ref(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{Shape::*, *};

    #[test]
    fn the_forms_that_only_other_teams_modules_have_are_read() {
        let names = Names::from([("Wind".into(), "Wind2".into())]);
        let word = |word: &str| Word(word.into(), String::new());
        let cases = [
            (json!({"enum": ["a", "b", null]}), OneOf(vec![word("a"), word("b"), Null])),
            (json!({"type": "integer", "enum": [1, 2]}), Long),
            (json!({"anyOf": [true, {"type": "null"}]}), Any),
            (
                json!({"type": "array", "prefixItems": [{"type": "string"}, {"$ref": "#/$defs/Wind"}]}),
                Tuple(vec![Text, Named("Wind2".into())]),
            ),
            (
                json!({"type": "array", "items": {"type": "number"}, "minItems": 32, "maxItems": 32}),
                List(Number.into()),
            ),
            (
                json!({"type": "object", "additionalProperties": false,
                       "patternProperties": {"^\\d+$": {"type": "boolean"}}}),
                Map(Boolean.into()),
            ),
        ];
        for (schema, shape) in cases {
            assert_eq!(Shape::read(&schema, &names), shape, "{schema}");
        }
    }
}
