//! Reading JSON strictly, with errors that name the place.

mod merge;
mod schema;
mod strict;

pub(crate) use schema::Schema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, value::RawValue};
use serde_path_to_error::Segment;
pub(crate) use strict::{normalize, parse};

use crate::{Checker, unknown_name};

/// Reads a `T`, or reports why not at the value's place below `check`.
pub(crate) fn decode<'de, T, D>(source: D, check: &Checker) -> Option<T>
where
    T: Deserialize<'de>,
    D: Deserializer<'de>,
{
    let report = |error: serde_path_to_error::Error<D::Error>| {
        report(error.path(), &error.inner().to_string(), check);
    };
    serde_path_to_error::deserialize(source).map_err(report).ok()
}

/// [`decode`] for text. Tracking the place is slow, so it is done only once reading has failed.
pub(crate) fn decode_text<'de, T: Deserialize<'de>>(text: &'de str, check: &Checker) -> Option<T> {
    let error = match serde_json::from_str(text) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    if decode::<T, _>(&mut serde_json::Deserializer::from_str(text), check).is_some() {
        check.error(error.to_string());
    }
    None
}

fn report(path: &serde_path_to_error::Path, message: &str, check: &Checker) {
    let place = path.iter().fold(check.clone(), |check, segment| match segment {
        Segment::Seq { index } => check.at(*index),
        Segment::Map { key } | Segment::Enum { variant: key } => check.at(key),
        Segment::Unknown => check,
    });
    place.error(reworded(message));
}

/// Says what serde says in the protocol's words, with a suggestion for an unknown name.
fn reworded(message: &str) -> String {
    for (prefix, what) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        let Some(rest) = message.strip_prefix(prefix) else { continue };
        if let Some((name, known)) = rest.rsplit_once("`, expected ").or(rest.rsplit_once("`, ")) {
            return unknown_name(what, name, known.split('`').skip(1).step_by(2));
        }
    }
    let mut message = message.replace("missing field", "missing key");
    for (rust, plain) in [
        ("expected u64", "expected a whole number, 0 or more"),
        ("expected usize", "expected a whole number, 0 or more"),
        ("expected u32", "expected a whole number from 0 to 4294967295"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected i64", "expected a whole number"),
        ("expected i32", "expected a whole number within 2147483647 of 0"),
    ] {
        message = message.replace(rust, plain);
    }
    message
}

/// The JSON text of one of the game's own values.
///
/// # Panics
/// If the type cannot be JSON, such as a map with tuple keys. That is a fault in its module.
pub(crate) fn raw<T: Serialize + ?Sized>(value: &T) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).unwrap_or_else(|error| unwritable::<T>(&error))
}

/// [`raw`] as a tree.
pub(crate) fn tree<T: Serialize + ?Sized>(value: &T) -> Value {
    serde_json::to_value(value).unwrap_or_else(|error| unwritable::<T>(&error))
}

fn unwritable<T: ?Sized>(error: &serde_json::Error) -> ! {
    panic!("{} cannot be written as JSON: {error}", std::any::type_name::<T>())
}

/// The text of `object` with the members in `head` put first. Splicing keeps the keys in their
/// order, whatever features a host has turned on in `serde_json`.
pub(crate) fn with_head(head: &str, object: &RawValue) -> String {
    let rest = object.get().strip_prefix('{').unwrap_or("}").trim_start();
    let comma = if rest == "}" { "" } else { "," };
    format!("{{{head}{comma}{rest}")
}
