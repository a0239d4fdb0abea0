//! The requests, events and views of one or more games, with one name for each type.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToUpperCamelCase;
use serde_json::Value;

use super::shape::{Field, Names, Shape, entries, meaning};

/// The kernel's type for an event of any kind. Each language has its own way to tell kinds apart.
pub const ANY_EVENT: &str = "GameEvent";
/// The kernel's type for a view, which gains a field for each module.
pub const VIEW: &str = "GameView";

/// What the generated files declare or use themselves.
const RESERVED: [&str; 14] = [
    "Commands",
    "Queries",
    "Events",
    "Protocol",
    "Codec",
    "Json",
    "Request",
    "Requests",
    "IRequest",
    "List",
    "Dictionary",
    "System",
    "Warfog",
    ANY_EVENT,
];

#[derive(Default)]
pub struct Protocol {
    pub types: BTreeMap<String, Described>,
    pub requests: BTreeMap<String, Request>,
    /// The fields of each kind, without `seq`, `time_ms` and `kind`.
    pub events: BTreeMap<String, Described>,
    /// The schema that each type was read from.
    schemas: BTreeMap<String, Value>,
}

pub struct Described {
    pub meaning: String,
    pub shape: Shape,
}

pub struct Request {
    pub is_command: bool,
    pub arguments: Described,
    pub reply: Shape,
}

/// `text` as a name of a type or a property, in any of our languages.
pub fn identifier(text: &str) -> String {
    let name = text.replace(|letter: char| !letter.is_alphanumeric(), " ").to_upper_camel_case();
    if name.starts_with(char::is_alphabetic) { name } else { format!("Value{name}") }
}

/// The first of `name`, `name2` and so on that is free.
pub fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}{number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

impl Protocol {
    /// Adds what a [`protocol_schema`](warfog::Game::protocol_schema) has that is new. `prefix`
    /// goes before the name of a type if an earlier game has another type of that name.
    pub fn add(&mut self, schema: &Value, prefix: &str) {
        let names = self.choose_names(&schema["$defs"], prefix);
        let describe = |part: &Value| {
            let link = part["$ref"].as_str().and_then(|link| link.strip_prefix('#'));
            let target = link.and_then(|link| schema.pointer(link)).unwrap_or(part);
            Described { meaning: meaning(target), shape: Shape::read(part, &names) }
        };
        for (key, part) in entries(&schema["$defs"]).filter(|(key, _)| names[*key] != ANY_EVENT) {
            let described = Described { meaning: meaning(part), shape: Shape::read(part, &names) };
            self.types.entry(names[key].clone()).or_insert(described);
        }
        for (name, request) in entries(&schema["requests"]) {
            let mut arguments = describe(&request["arguments"]);
            if request["access"] == "host" {
                arguments.meaning += " Only the host may send it.";
            }
            let reply = Shape::read(&request["reply"], &names);
            let request = Request { is_command: request["verb"] == "do", arguments, reply };
            self.requests.entry(name.clone()).or_insert(request);
        }
        for (kind, fields) in entries(&schema["events"]) {
            self.events.entry(kind.clone()).or_insert(describe(fields));
        }
        let Some(Described { shape: Shape::Object(parts), .. }) = self.types.get_mut(VIEW) else {
            return;
        };
        for (module, part) in entries(&schema["views"]) {
            if parts.iter().all(|known| known.key != *module) {
                let meaning = format!("The part of `{module}`, if the game has that module.");
                let shape = Shape::read(part, &names);
                parts.push(Field { key: module.clone(), meaning, shape, is_required: false });
            }
        }
    }

    fn choose_names(&mut self, definitions: &Value, prefix: &str) -> Names {
        let (mut names, mut chosen) = (Names::new(), BTreeSet::new());
        for (key, schema) in entries(definitions) {
            // A module may have an `Entry` too, and either of the two may get the plain name.
            let is_any_event = key.starts_with("Entry")
                && schema["required"] == serde_json::json!(["seq", "time_ms", "kind"]);
            if is_any_event {
                names.insert(key.clone(), ANY_EVENT.into());
                continue;
            }
            let is_another = |name: &str| self.schemas.get(name).is_some_and(|it| it != schema);
            let plain = identifier(key);
            let wanted = if is_another(&plain) { format!("{prefix}{plain}") } else { plain };
            let name = unused(&wanted, |name| {
                is_another(name) || chosen.contains(name) || RESERVED.contains(&name)
            });
            self.schemas.insert(name.clone(), schema.clone());
            chosen.insert(name.clone());
            names.insert(key.clone(), name);
        }
        names
    }

    /// The shape behind any names.
    pub fn resolve<'a>(&'a self, mut shape: &'a Shape) -> &'a Shape {
        while let Shape::Named(name) = shape
            && let Some(known) = self.types.get(name)
        {
            shape = &known.shape;
        }
        shape
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_name_that_is_taken_is_changed_and_that_of_a_shared_type_is_not() {
        let mut protocol = Protocol::default();
        let (text, flag) = (json!({"type": "string"}), json!({"type": "boolean"}));
        protocol.add(&json!({"$defs": {"Id": text, "Site": text, "Protocol": text}}), "");
        protocol.add(
            &json!({
                "$defs": {"Id": text, "Site": flag, "3d_point": flag},
                "events": {"own.built": {"$ref": "#/$defs/Site"}},
            }),
            "Own",
        );
        let names = Vec::from_iter(protocol.types.keys());
        assert_eq!(names, ["Id", "OwnSite", "Protocol2", "Site", "Value3dPoint"]);
        assert_eq!(protocol.resolve(&protocol.events["own.built"].shape), &Shape::Boolean);
    }
}
