//! The classes and enums of a Tiled project. A map stores only the members that differ from theirs.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tiled::{Properties, PropertyValue};

use super::workarounds::enum_number;
use crate::documents::text_file;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Tiled project")]
pub struct Project {
    property_types: Vec<CustomType>,
}

/// A class has members, and an enum has values.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CustomType {
    name: String,
    #[serde(default)]
    members: Vec<Property>,
    #[serde(default)]
    values: Vec<String>,
    #[serde(default)]
    values_as_flags: bool,
}

/// A member of a class, or a property of a tile or an object.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Property {
    pub name: String,
    /// The class or the enum, if it has one.
    pub property_type: Option<String>,
    pub value: Value,
}

impl Property {
    /// In the order of their names.
    pub fn list(properties: &Properties) -> impl Iterator<Item = Self> {
        BTreeMap::from_iter(properties).into_iter().map(|(name, value)| {
            let property_type = match value {
                PropertyValue::ClassValue { property_type, .. } => Some(property_type.clone()),
                _ => None,
            };
            Self { name: name.clone(), property_type, value: value_of(value) }
        })
    }
}

impl Project {
    pub fn read(path: &Path) -> Result<Self> {
        let text = text_file::read(path, text_file::DOCUMENT_BYTES)?;
        serde_json::from_str(&text).with_context(|| path.display().to_string())
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The members of a class, with their default values.
    pub fn members(&self, class: &str) -> &[Property] {
        self.find(class).map_or(&[], |it| &it.members)
    }

    /// A property as a name. It is an error if it is an enum's number, and that has no name.
    pub fn text(&self, Property { property_type, value, .. }: &Property) -> Result<Value, String> {
        match (property_type, value) {
            (Some(kind), Value::Number(number)) => {
                let cause = match self.has(kind) {
                    true => "which has no single value of that number",
                    false => "whose names only its project has; give that with --project",
                };
                let name = self.enum_name(kind, value).map(Value::from);
                name.ok_or_else(|| format!("it is {number} of the enum {kind:?}, {cause}"))
            }
            (_, Value::Number(number)) => Ok(number.to_string().into()),
            (_, Value::String(text)) => Ok(text.trim().into()),
            _ => Ok(value.clone()),
        }
    }

    /// A property as a number, a boolean, or a table of those with its class's defaults.
    pub fn value(&self, Property { property_type, value, .. }: &Property) -> Value {
        let kind = property_type.as_deref().unwrap_or_default();
        let Value::Object(given) = value else { return self.plain_value(kind, value) };
        let plain = |(name, value): (&String, _)| (name.clone(), self.plain_value("", value));
        let mut table = Map::from_iter(given.iter().map(plain));
        for Property { name, property_type, value } in self.members(kind) {
            let kind = property_type.as_deref().unwrap_or_default();
            table.insert(name.clone(), self.plain_value(kind, given.get(name).unwrap_or(value)));
        }
        table.into()
    }

    /// Tiled makes a new property a string, so `"60"` and `"true"` are read as a number and a
    /// boolean. So is the name of an enum's value, and if that is a word, its number counts.
    fn plain_value(&self, kind: &str, value: &Value) -> Value {
        let text = value.as_str().or_else(|| self.enum_name(kind, value));
        text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
    }

    fn enum_name(&self, kind: &str, number: &Value) -> Option<&str> {
        let (kind, mut index) = (self.find(kind)?, number.as_u64()?);
        if kind.values_as_flags {
            index = index.is_power_of_two().then(|| index.ilog2().into())?;
        }
        kind.values.get(usize::try_from(index).ok()?).map(|name| name.trim())
    }

    fn find(&self, name: &str) -> Option<&CustomType> {
        self.property_types.iter().find(|it| it.name == name)
    }
}

fn value_of(property: &PropertyValue) -> Value {
    match property {
        _ if let Some(number) = enum_number(property) => json!(number),
        PropertyValue::BoolValue(flag) => json!(flag),
        PropertyValue::IntValue(number) => json!(number),
        PropertyValue::FloatValue(number) => json!(number),
        PropertyValue::StringValue(text) => json!(text),
        PropertyValue::ClassValue { properties, .. } => {
            Value::Object(properties.iter().map(|(key, it)| (key.clone(), value_of(it))).collect())
        }
        other => json!(format!("{other:?}")),
    }
}
