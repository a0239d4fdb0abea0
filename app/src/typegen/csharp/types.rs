//! Chooses a C# type for each shape, and declares those that C# lacks.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    declarations::{self, Class, Property, Type, indented},
    quoted,
};
use crate::typegen::{
    protocol::{ANY_EVENT, Protocol, identifier, unused},
    shape::{Field, Shape},
};

/// What a property must not be called.
const MEMBERS: [&str; 13] = [
    "Codec",
    "Equals",
    "FromJson",
    "GetHashCode",
    "GetType",
    "Json",
    "ToJson",
    "ToRequest",
    "ToString",
    "Finalize",
    "MemberwiseClone",
    "ReferenceEquals",
    "System",
];

pub struct Types<'a> {
    protocol: &'a Protocol,
    names: BTreeSet<String>,
    /// For the protocol's named types that have been met so far.
    known: BTreeMap<String, Type>,
    declarations: BTreeMap<String, String>,
    /// The words of each enumeration, as a member of `Codec`.
    words: BTreeSet<String>,
}

impl<'a> Types<'a> {
    pub fn new(protocol: &'a Protocol) -> Self {
        Self {
            protocol,
            names: protocol.types.keys().cloned().chain([ANY_EVENT.into()]).collect(),
            known: [(ANY_EVENT.into(), Type::class(ANY_EVENT))].into(),
            declarations: BTreeMap::new(),
            words: BTreeSet::new(),
        }
    }

    /// A name for a new type.
    pub fn reserve(&mut self, name: &str) -> String {
        let name = unused(name, |name| self.names.contains(name));
        self.names.insert(name.clone());
        name
    }

    /// If the shape needs a declaration and has no name, `place` gives it one.
    pub fn of(&mut self, shape: &Shape, place: &str) -> Type {
        let Shape::Named(name) = shape else {
            return self.choose(shape, place, "", |types| types.reserve(place));
        };
        if let Some(known) = self.known.get(name) {
            return known.clone();
        }
        // A list or a choice that holds itself has no name by which to do so in C#.
        self.known.insert(name.clone(), Type::json());
        let described = &self.protocol.types[name];
        if self.fields(&described.shape).is_some() && !matches!(described.shape, Shape::Named(_)) {
            self.known.insert(name.clone(), Type::class(name));
        }
        let chosen = self.choose(&described.shape, name, &described.meaning, |_| name.clone());
        self.known.insert(name.clone(), chosen.clone());
        chosen
    }

    fn choose(
        &mut self,
        shape: &Shape,
        place: &str,
        meaning: &str,
        name: impl FnOnce(&mut Self) -> String,
    ) -> Type {
        let (nulls, rest): (Vec<_>, Vec<_>) =
            shape.choices().iter().cloned().partition(|choice| *choice == Shape::Null);
        let chosen = match &Shape::one_of(rest) {
            Shape::Boolean => Type::value("bool", "$.AsBoolean()", "(Json)$"),
            Shape::Int => Type::value("int", "$.AsInt32()", "(Json)(long)$"),
            Shape::Long => Type::value("long", "$.AsInt64()", "(Json)$"),
            Shape::Number => Type::value("double", "$.AsDouble()", "Codec.WriteNumber($)"),
            Shape::Text => Type::reference("string", "$.AsString()", "(Json)$"),
            Shape::List(item) => self.of(item, &format!("{place}Item")).list(),
            Shape::Map(row) => self.of(row, &format!("{place}Row")).map(),
            named @ Shape::Named(_) => self.of(named, place),
            Shape::Tuple(items) if items.len() < 4 && items.iter().all(|it| *it == Shape::Int) => {
                let name = name(self);
                self.declare(&name, declarations::point(&name, meaning, items.len()));
                Type::value(&name, &format!("This::{name}.FromJson($)"), "(Json)$")
            }
            Shape::Tuple(items) => {
                self.of(&Shape::one_of(items.clone()), &format!("{place}Item")).list()
            }
            words if words.choices().iter().all(|it| matches!(it, Shape::Word(..))) => {
                let name = name(self);
                self.enumeration(&name, meaning, words.choices())
            }
            object if self.fields(object).is_some() => {
                let name = name(self);
                let class = Class { meaning, ..Class::of(&name, self.properties(object, &name)) };
                self.declare(&name, class.to_string());
                Type::class(&name)
            }
            _ => Type::json(),
        };
        if nulls.is_empty() { chosen } else { chosen.nullable() }
    }

    fn declare(&mut self, name: &str, declaration: String) {
        self.declarations.insert(name.into(), declaration);
    }

    fn enumeration(&mut self, name: &str, meaning: &str, choices: &[Shape]) -> Type {
        let words = Vec::from_iter(choices.iter().filter_map(|choice| match choice {
            Shape::Word(word, meaning) => Some((word.as_str(), meaning.as_str())),
            _ => None,
        }));
        self.declare(name, declarations::enumeration(name, meaning, &words));
        let list = Vec::from_iter(words.iter().map(|(word, _)| quoted(word))).join(", ");
        self.words.insert(format!("public static readonly string[] {name}Words = {{ {list} }};"));
        let read = format!("(This::{name})Codec.ReadWord($, Codec.{name}Words)");
        Type::value(name, &read, &format!("Codec.WriteWord((int)$, Codec.{name}Words)"))
    }

    /// The fields of an object. A choice between objects has those of all, and requires only the
    /// ones that each requires.
    fn fields(&self, shape: &Shape) -> Option<Vec<Field>> {
        let (parts, is_choice) = match self.protocol.resolve(shape) {
            Shape::Object(fields) => return Some(fields.clone()),
            Shape::OneOf(parts) => (parts, true),
            Shape::AllOf(parts) => (parts, false),
            _ => return None,
        };
        let parts = parts.iter().map(|part| self.fields(part)).collect::<Option<Vec<_>>>()?;
        let mut merged: Vec<Field> = Vec::new();
        for field in parts.iter().flatten() {
            match merged.iter_mut().find(|known| known.key == field.key) {
                Some(known) => {
                    known.shape = Shape::one_of([&*known, field].map(|it| it.shape.clone()).into())
                }
                None => merged.push(field.clone()),
            }
        }
        for field in merged.iter_mut().filter(|_| is_choice) {
            let requires =
                |part: &Vec<Field>| part.iter().any(|it| it.key == field.key && it.is_required);
            field.is_required = parts.iter().all(requires);
        }
        Some(merged)
    }

    pub fn properties(&mut self, shape: &Shape, class: &str) -> Vec<Property> {
        let mut properties: Vec<Property> = Vec::new();
        for Field { key, meaning, shape, is_required } in self.fields(shape).unwrap_or_default() {
            let mut name = identifier(&key);
            if name == class || MEMBERS.contains(&name.as_str()) {
                name += "Value";
            }
            let name = unused(&name, |name| properties.iter().any(|it| it.name == name));
            let may_be_null = self.protocol.resolve(&shape).choices().contains(&Shape::Null);
            let mut kind = self.of(&shape, &format!("{class}{name}"));
            if !is_required {
                kind = kind.nullable();
            }
            properties.push(Property { key, name, meaning, kind, is_required, may_be_null });
        }
        properties
    }

    /// The declarations of all types that have been chosen.
    pub fn finish(self) -> String {
        let words = indented(&Vec::from_iter(self.words).join("\n"));
        let codec = include_str!("codec.cs.txt").trim_end().replace("WORDS", &words);
        Vec::from_iter(self.declarations.into_values().chain([codec])).join("\n\n")
    }
}
