//! The text of C# classes, structs and enums, and of the code that reads and writes them.

use std::fmt;

use super::quoted;
use crate::typegen::protocol::{identifier, unused};

/// A C# type, with expressions in which `$` stands for the `Json` to read or the value to write.
#[derive(Clone)]
pub struct Type {
    pub name: String,
    read: String,
    write: String,
    can_be_null: bool,
    /// How many collections are nested in it. C# forbids a lambda to reuse an outer one's name.
    depth: usize,
}

impl Type {
    pub fn value(name: &str, read: &str, write: &str) -> Self {
        let (name, read, write) = (name.into(), read.into(), write.into());
        Self { name, read, write, can_be_null: false, depth: 0 }
    }

    pub fn reference(name: &str, read: &str, write: &str) -> Self {
        Self { can_be_null: true, ..Self::value(name, read, write) }
    }

    pub fn json() -> Self {
        Self::reference("Json", "$", "$")
    }

    pub fn class(name: &str) -> Self {
        let read = format!("($.IsNull ? null : This::{name}.FromJson($))");
        Self::reference(name, &read, "$?.ToJson()")
    }

    pub fn nullable(self) -> Self {
        if self.can_be_null {
            return self;
        }
        let read = format!("($.IsNull ? ({}?)null : {})", self.name, self.read);
        let write = format!("($ == null ? null : {})", self.write("$.Value"));
        Self::reference(&format!("{}?", self.name), &read, &write)
    }

    pub fn list(self) -> Self {
        self.collection("List", &format!("List<{}>", self.name))
    }

    pub fn map(self) -> Self {
        self.collection("Map", &format!("Dictionary<string, {}>", self.name))
    }

    fn collection(&self, kind: &str, name: &str) -> Self {
        let (depth, item) = (self.depth + 1, format!("item{}", self.depth));
        let read = format!("Codec.Read{kind}($, {item} => {})", self.read(&item));
        let write = format!("Codec.Write{kind}($, {item} => {})", self.write(&item));
        Self { depth, ..Self::reference(name, &read, &write) }
    }

    pub fn read(&self, json: &str) -> String {
        self.read.replace('$', json)
    }

    fn write(&self, value: &str) -> String {
        self.write.replace('$', value)
    }
}

pub struct Property {
    pub key: String,
    pub name: String,
    pub meaning: String,
    pub kind: Type,
    pub is_required: bool,
    /// Whether the protocol has null among its values.
    pub may_be_null: bool,
}

impl Property {
    /// A collection that the protocol leaves out is an empty one.
    fn empty(&self) -> Option<String> {
        (self.kind.depth > 0 && !self.may_be_null).then(|| format!("new {}()", self.kind.name))
    }

    fn declaration(&self, is_settable: bool) -> String {
        let Self { name, kind, .. } = self;
        let required = if self.is_required && is_settable { " Required." } else { "" };
        let comment = comment(&format!("`{}`. {}{required}", self.key, self.meaning));
        let setter = if is_settable { "set" } else { "private set" };
        let initial = self.empty().map(|empty| format!(" = {empty};")).unwrap_or_default();
        format!("{comment}public {} {name} {{ get; {setter}; }}{initial}", kind.name)
    }

    fn read(&self) -> String {
        let value = self.kind.read(&format!("json[{}]", quoted(&self.key)));
        let otherwise = self.empty().map(|empty| format!(" ?? {empty}")).unwrap_or_default();
        format!("\n    {} = {value}{otherwise},", self.name)
    }

    fn write(&self) -> String {
        let (name, value) = (&self.name, self.kind.write(&self.name));
        let value = match (self.is_required, self.may_be_null) {
            (true, true) => format!("{value} ?? Json.Null"),
            (false, false) if self.kind.depth > 0 => format!("{name}?.Count == 0 ? null : {value}"),
            _ => value,
        };
        format!("\n    .With({}, {value})", quoted(&self.key))
    }
}

pub struct Class<'a> {
    pub name: &'a str,
    pub meaning: &'a str,
    pub base: Option<String>,
    pub properties: Vec<Property>,
    /// An event keeps the JSON that it was read from, and cannot be changed.
    pub is_event: bool,
    pub more: Option<String>,
}

impl<'a> Class<'a> {
    pub fn of(name: &'a str, properties: Vec<Property>) -> Self {
        Self { name, meaning: "", base: None, properties, is_event: false, more: None }
    }
}

impl fmt::Display for Class<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, properties, is_event, .. } = self;
        let mut members = Vec::from_iter(properties.iter().map(|it| it.declaration(!is_event)));
        let reads = String::from_iter(properties.iter().map(Property::read));
        if *is_event {
            members.push(format!("private {name}(Json json) : base(json) {{ }}"));
            members.push(format!(
                "internal static new {name} FromJson(Json json) => new {name}(json)\n{{{reads}\n}};"
            ));
        } else {
            let writes = String::from_iter(properties.iter().map(Property::write));
            members.push(format!(
                "{}public static {name} FromJson(Json json) => new {name}\n{{{reads}\n}};",
                comment("Reads it from the protocol's form.")
            ));
            let comment = comment("It in the protocol's form.");
            members.push(format!("{comment}public Json ToJson() => Json.Object(){writes};"));
        }
        members.extend(self.more.clone());
        let base = self.base.as_ref().map(|base| format!(" : {base}")).unwrap_or_default();
        let (comment, body) = (comment(self.meaning), indented(&members.join("\n\n")));
        write!(out, "{comment}public sealed class {name}{base}\n{{\n{body}\n}}")
    }
}

/// A struct for an array of two or three coordinates.
pub fn point(name: &str, meaning: &str, length: usize) -> String {
    let each = |text: &dyn Fn(usize, &str, &str) -> String, between| {
        let axes = [("X", "x"), ("Y", "y"), ("Z", "z")].into_iter().take(length).enumerate();
        Vec::from_iter(axes.map(|(index, (axis, value))| text(index, axis, value))).join(between)
    };
    let property = |index, axis: &str, _: &str| {
        format!("{}public int {axis} {{ get; }}", comment(&format!("Item {index} of the array.")))
    };
    let members = [
        format!(
            "{}public {name}({}) {{ {} }}",
            comment("From its coordinates."),
            each(&|_, _, value| format!("int {value}"), ", "),
            each(&|_, axis, value| format!("{axis} = {value};"), " "),
        ),
        each(&property, "\n\n"),
        format!(
            "{}public static {name} FromJson(Json json) => new {name}({});",
            comment("Reads it from the protocol's form."),
            each(&|index, _, _| format!("json.AsArray()[{index}].AsInt32()"), ", "),
        ),
        format!(
            "{}public static implicit operator Json({name} point) => Json.Array({});",
            comment("It in the protocol's form."),
            each(&|_, axis, _| format!("(Json)(long)point.{axis}"), ", "),
        ),
        format!(
            "{}public override string ToString() => ((Json)this).ToString();",
            comment("It as the protocol writes it.")
        ),
    ];
    format!("{}public struct {name}\n{{\n{}\n}}", comment(meaning), indented(&members.join("\n\n")))
}

/// `words` are the values, each with its meaning.
pub fn enumeration(name: &str, meaning: &str, words: &[(&str, &str)]) -> String {
    let mut names = vec!["Unrecognized".to_owned()];
    let mut body = format!("{}Unrecognized,", comment("Not set, or a value of a later engine."));
    for (word, meaning) in words {
        let value = unused(&identifier(word), |value| names.iter().any(|it| it == value));
        body += &format!("\n{}{value},", comment(&format!("`{word}`. {meaning}")));
        names.push(value);
    }
    format!("{}public enum {name}\n{{\n{}\n}}", comment(meaning), indented(&body))
}

pub fn comment(meaning: &str) -> String {
    let text = Vec::from_iter(meaning.split_whitespace()).join(" ");
    format!("/// <summary>{}</summary>\n", quick_xml::escape::partial_escape(&text))
}

pub fn indented(text: &str) -> String {
    let indent = |line: &str| if line.is_empty() { String::new() } else { format!("    {line}") };
    Vec::from_iter(text.lines().map(indent)).join("\n")
}
