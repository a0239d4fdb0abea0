//! JSON in which a key stands once and numbers are exact.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Map, Value};

use crate::{Checker, limits};

/// Parses JSON text, with or without a BOM. A repeated key is an error: keeping either value would
/// silently drop the other.
pub(crate) fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map(|Unique(value)| value)
}

/// Turns `5.0` into `5`, and reports numbers that JavaScript would have rounded.
pub(crate) fn normalize(value: &mut Value, check: &Checker) {
    match value {
        Value::Array(items) => {
            let items = items.iter_mut().enumerate().filter(|(_, item)| needs_work(item));
            items.for_each(|(index, item)| normalize(item, &check.at(index)));
        }
        Value::Object(map) => {
            let entries = map.iter_mut().filter(|(_, item)| needs_work(item));
            entries.for_each(|(key, item)| normalize(item, &check.at(key)));
        }
        _ => match value.as_f64() {
            Some(n) if n.abs() > limits::INTEGER as f64 => {
                check.error(format!("{value} is beyond 2^53-1, the largest number allowed"));
                *value = 1.into();
            }
            Some(n) if n.fract() == 0.0 => *value = (n as i64).into(),
            _ => {}
        },
    }
}

fn needs_work(value: &Value) -> bool {
    match value {
        Value::Number(n) => n.as_i64().is_none_or(|n| n.unsigned_abs() > limits::INTEGER),
        Value::Array(items) => items.iter().any(needs_work),
        Value::Object(map) => map.values().any(needs_work),
        _ => false,
    }
}

struct Unique(Value);

impl<'de> Deserialize<'de> for Unique {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(UniqueVisitor).map(Self)
    }
}

struct UniqueVisitor;

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E: Error>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        })*
    };
}

impl<'de> Visitor<'de> for UniqueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Unique(item)) = seq.next_element()? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if map.contains_key(&key) {
                return Err(A::Error::custom(format!("the key {key:?} is given twice")));
            }
            map.insert(key, entries.next_value::<Unique>()?.0);
        }
        Ok(map.into())
    }
}
