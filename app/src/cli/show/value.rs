//! JSON values as readable text.

use serde_json::Value;
use warfog::Millis;

use super::{clock, plain};

const WIDTH: usize = 80;

/// A value on one line. `key` tells times from other numbers.
pub fn inline(key: &str, value: &Value) -> String {
    let listed =
        |parts: Vec<String>| if parts.is_empty() { "nothing".into() } else { parts.join(", ") };
    let nested = |key: &str, value: &Value| match value {
        Value::Object(map) if map.len() > 1 && window(value).is_none() => {
            format!("({})", inline(key, value))
        }
        _ => inline(key, value),
    };
    match value {
        Value::Null => "none".into(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Number(n) => n
            .as_u64()
            .filter(|_| key.ends_with("_ms"))
            .map_or(n.to_string(), |ms| clock(Millis::new(ms))),
        Value::String(text) => plain(text),
        Value::Array(items) if !items.is_empty() && items.iter().all(Value::is_number) => {
            value.to_string().replace(',', ", ")
        }
        Value::Array(items) => listed(items.iter().map(|item| nested(key, item)).collect()),
        Value::Object(_) => window(value).unwrap_or_else(|| {
            listed(
                present(value)
                    .map(|(key, value)| format!("{} {}", label(key), nested(key, value)))
                    .collect(),
            )
        }),
    }
}

/// A value on as many lines as it needs.
pub fn lines(key: &str, value: &Value) -> Vec<String> {
    let one = inline(key, value);
    let below = |head: String, key: &str, value: &Value| match &lines(key, value)[..] {
        [only] => vec![format!("{head} {only}")],
        several => {
            [head].into_iter().chain(several.iter().map(|line| format!("  {line}"))).collect()
        }
    };
    match value {
        _ if one.chars().count() <= WIDTH => vec![one],
        Value::Array(items) => items.iter().flat_map(|item| below("-".into(), key, item)).collect(),
        Value::Object(_) => present(value)
            .flat_map(|(key, value)| below(format!("{}:", label(key)), key, value))
            .collect(),
        _ => vec![one],
    }
}

/// The parts of `actual` that `pattern` names.
pub fn narrowed(actual: &Value, pattern: &Value) -> Value {
    match (actual, pattern) {
        (Value::Object(_), Value::Object(keys)) if !keys.is_empty() => Value::Object(
            keys.iter().map(|(key, inner)| (key.clone(), narrowed(&actual[key], inner))).collect(),
        ),
        (Value::Array(items), Value::Array(_)) => {
            items.iter().enumerate().map(|(index, item)| narrowed(item, &pattern[index])).collect()
        }
        _ => actual.clone(),
    }
}

fn present(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
}

fn label(key: &str) -> String {
    plain(key.strip_suffix("_ms").unwrap_or(key)).replace('_', " ")
}

fn window(value: &Value) -> Option<String> {
    let only_those = value.as_object()?.len() == 2;
    only_those.then_some(format!("{}-{}", value["min"].as_u64()?, value["max"].as_u64()?))
}
