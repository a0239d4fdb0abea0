//! Writes the game's own values as JSON.

use serde::Serialize;
use serde_json::{Value, value::RawValue};

/// The JSON text of one of the game's own values.
///
/// # Panics
/// If the type cannot be JSON, such as a map with tuple keys. That is a fault in its module.
pub(crate) fn raw<T: Serialize + ?Sized>(value: &T) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).unwrap_or_else(|error| unwritable::<T>(&error))
}

/// [`raw`] into a writer that cannot fail.
#[inline]
pub(crate) fn write<T: Serialize>(writer: impl std::io::Write, value: &T) {
    serde_json::to_writer(writer, value).unwrap_or_else(|error| unwritable::<T>(&error));
}

/// [`raw`] in a buffer that is used again.
pub(crate) fn buffered<'a, T: Serialize>(value: &T, buffer: &'a mut Vec<u8>) -> &'a str {
    buffer.clear();
    serde_json::to_writer(&mut *buffer, value).unwrap_or_else(|error| unwritable::<T>(&error));
    std::str::from_utf8(buffer).expect("JSON is UTF-8")
}

/// [`raw`] as a tree.
pub(crate) fn tree<T: Serialize + ?Sized>(value: &T) -> Value {
    serde_json::to_value(value).unwrap_or_else(|error| unwritable::<T>(&error))
}

/// The same text for every way to write one value: keys sorted, no spaces, one spelling of each
/// number and string. A value that is nested too deeply to be parsed stays as it is.
pub(crate) fn canonical(text: &RawValue) -> Box<RawValue> {
    let Ok(mut value) = serde_json::from_str::<Value>(text.get()) else { return text.to_owned() };
    value.sort_all_objects();
    whole_numbers_as_integers(&mut value);
    raw(&value)
}

fn whole_numbers_as_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(whole_numbers_as_integers),
        Value::Object(map) => map.values_mut().for_each(whole_numbers_as_integers),
        Value::Number(n) if n.is_f64() => {
            let is_whole = |n: &f64| n.fract() == 0.0 && n.abs() <= crate::limits::INTEGER as f64;
            if let Some(whole) = n.as_f64().filter(is_whole) {
                *n = (whole as i64).into();
            }
        }
        _ => {}
    }
}

fn unwritable<T: ?Sized>(error: &serde_json::Error) -> ! {
    panic!("{} cannot be written as JSON: {error}", std::any::type_name::<T>())
}

/// The text of `object` with the members in `head` put first. Splicing keeps the keys in their
/// order, whatever features a host has turned on in `serde_json`.
pub(crate) fn with_head(head: &str, object: &str) -> String {
    let rest = object.strip_prefix('{').unwrap_or("}").trim_start();
    let comma = if rest == "}" { "" } else { "," };
    format!("{{{head}{comma}{rest}")
}
