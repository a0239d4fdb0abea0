//! All that works around the `tiled` crate. Each file is rewritten before that crate reads it, since
//! it refuses or misreads things that Tiled writes or accepts.

use std::collections::BTreeMap;

use quick_xml::escape::escape;
use tiled::PropertyValue;

/// A tile's number is in these bits. The crate clears only three of the four others.
const GID: u32 = 0x0fff_ffff;

pub type Attributes = BTreeMap<String, String>;

/// The XML that opens an element.
pub fn start_tag(name: &str, mut attributes: Attributes) -> String {
    let (given, mut inside) = (attributes.clone(), String::new());
    let get = |key: &str| given.get(key).map_or("", String::as_str);
    let mut set = |key: &str, value: &str| _ = attributes.insert(key.into(), value.into());
    match name {
        // It wants a file and a size. Only the size of a single tile's image is ever used.
        "image" => {
            let size = ["width", "height"].map(|key| get(key).parse::<i32>().unwrap_or(0));
            return format!(r#"<image source="" width="{}" height="{}">"#, size[0], size[1]);
        }
        // It wants both, and makes an empty entry for each tile that is counted.
        "tileset" if get("source").is_empty() => {
            set("tilecount", "0");
            set("columns", "0");
        }
        // It wants one, and does not read it.
        "map" => set("version", get("version")),
        "data" => return r#"<data encoding="csv">"#.into(),
        "object" => {
            // It lets a template's class win over the `class` that Tiled 1.9 writes.
            if get("type").is_empty() && !get("class").is_empty() {
                set("type", get("class"));
            }
            if let Ok(gid) = get("gid").parse::<u32>() {
                set("gid", &(gid & GID).to_string());
            }
        }
        // It refuses a colour that is not set.
        "property" | "item" if get("type") == "color" => set("type", "string"),
        // It drops the enum that a number belongs to, and keeps the type of a class.
        "property" if get("type") == "int" && !get("propertytype").is_empty() => {
            set("type", "class");
            let number = escape(get("value"));
            inside = format!(
                r#"<properties><property name="" type="int" value="{number}"/></properties>"#
            );
        }
        // It refuses the Wang sets from before Tiled 1.5. Their colours are not read.
        "wangset" => set("type", get("type")),
        "wangtile" if !get("wangid").contains(',') => set("wangid", "0,0,0,0,0,0,0,0"),
        _ => {}
    }
    let attributes = attributes.iter().map(|(key, value)| format!(r#" {key}="{}""#, escape(value)));
    format!("<{name}{}>{inside}", String::from_iter(attributes))
}

/// Closes the element that is open in `xml`.
pub fn end_tag(xml: &mut String, name: &str, text: &str) {
    // It loses its place after a reference to a tileset that has a closing tag.
    if name == "tileset" && xml.rsplit('<').next().is_some_and(|tag| tag.starts_with("tileset ")) {
        xml.insert(xml.len() - 1, '/');
    } else {
        *xml += &format!("{}</{name}>", escape(text));
    }
}

/// The text of a layer's or a chunk's tiles. The crate does not read them as XML elements.
pub fn tiles_text(gids: &[u32]) -> String {
    let mut text = String::from_iter(gids.iter().map(|gid| format!("{},", gid & GID)));
    text.pop();
    text
}

/// The number of a property that is an enum stored as one.
pub fn enum_number(property: &PropertyValue) -> Option<i32> {
    let PropertyValue::ClassValue { properties, .. } = property else { return None };
    if let Some(PropertyValue::IntValue(number)) = properties.get("") {
        Some(*number)
    } else {
        None
    }
}

/// It reports any bad attribute inside a map's own tileset as a missing `source`.
pub fn cause(error: &tiled::Error) -> String {
    let misleading = "Missing attribute: source";
    error.to_string().replace(misleading, "a tileset in it has a missing or wrong attribute")
}
