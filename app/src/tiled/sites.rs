//! Sites from objects.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use warfog::Cell;

use super::{
    layers::Layers,
    load::Lines,
    mapping::Mapping,
    messages::Messages,
    middle::middle,
    project::{Project, Property},
};

const KEYS: [&str; 8] =
    ["id", "owner", "hero", "walls", "expires_ms", "garrison", "resources", "production"];

pub struct Site {
    /// The file, the line and the object, for messages.
    pub origin: String,
    /// The tile under the object's middle.
    pub tile: Cell,
    /// Its keys in a scenario, except `at`.
    pub keys: Map<String, Value>,
    /// A class or an enum of its properties that the project does not have.
    pub unknown_type: Option<String>,
}

/// In the order of the objects' ids, which is the order in which they were drawn.
pub fn read(
    layers: &Layers<'_>,
    mapping: &Mapping,
    project: &Project,
    lines: &Lines,
    file: &str,
    messages: &mut Messages<'_>,
) -> Vec<Site> {
    let mut objects = Vec::new();
    for (layer, offset) in &layers.objects {
        objects.extend(layer.objects().map(|object| (object, *offset)));
    }
    objects.sort_by_key(|(object, _)| object.id());
    let mut name_counts = BTreeMap::<_, usize>::new();
    objects.iter().for_each(|(it, _)| *name_counts.entry(it.name.trim()).or_default() += 1);

    let mut sites = Vec::new();
    for (object, offset) in &objects {
        let (number, name) = (object.id(), object.name.trim());
        let line = lines.get(&number).map(|line| format!(":{line}")).unwrap_or_default();
        let called = if name.is_empty() { String::new() } else { format!(" {name:?}") };
        let origin = format!("{file}{line}: object {number}{called}");

        // An object that is a tile inherits that tile's class and properties.
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let inherited = tile.as_ref().filter(|_| object.user_type.is_empty());
        let class = inherited.map_or(&object.user_type, |tile| &tile.user_type);
        let kind = match mapping.kind(class) {
            Some(Some(kind)) if object.visible => kind,
            Some(None) => continue,
            known => {
                let why = match known {
                    Some(_) => "it is hidden".into(),
                    None if class.is_empty() => "it has no class".into(),
                    None => format!("its class {class:?} is no kind of site"),
                };
                messages.warn(&format!("{origin}: {why}, so it is left out"));
                continue;
            }
        };
        let id = match name {
            _ if warfog::check_id(name).is_err() => format!("{kind}-{number}"),
            _ if name_counts[name] > 1 => format!("{name}-{number}"),
            _ => name.to_owned(),
        };
        let mut keys = Map::from_iter([("id".into(), id.into()), ("kind".into(), kind.into())]);
        keys.extend((!name.is_empty()).then(|| ("name".into(), name.into())));
        let set = tile.iter().map(|tile| &tile.properties).chain([&object.properties]);
        let properties = project.members(class).iter().cloned().chain(set.flat_map(Property::list));
        let mut unknown_type = None;
        for property in properties {
            let name = &property.name;
            match set_key(&mut keys, &property, project) {
                Ok(true) => {
                    let unknown = property.property_type.filter(|it| !project.has(it));
                    unknown_type = unknown_type.or(unknown);
                }
                Ok(false) => {
                    let fault = warfog::unknown_name("property", name, KEYS);
                    messages.warn(&format!("{origin}: {fault} It is left out"));
                }
                Err(fault) => messages.error(&format!("{origin}: {name}: {fault}")),
            }
        }
        keys.retain(|_, value| *value != "");
        let tile = layers.tile_under(middle(object, *offset, layers.projection));
        sites.push(Site { origin, tile, keys, unknown_type });
    }
    sites
}

/// Returns whether a site has such a key. A wrong value is found when the scenario is started.
fn set_key(
    keys: &mut Map<String, Value>,
    property: &Property,
    project: &Project,
) -> Result<bool, String> {
    let name = property.name.as_str();
    let (key, row) = name.split_once('.').map_or((name, None), |(key, row)| (key, Some(row)));
    let key = key.trim().to_lowercase();
    match (key.as_str(), row) {
        ("garrison" | "resources" | "production", Some(row)) => {
            let table = keys.entry(key).or_insert(json!({})).as_object_mut();
            table.map(|table| table.insert(row.trim().into(), project.value(property)));
        }
        ("id", None) if property.value == "" => {}
        ("id" | "owner", None) => drop(keys.insert(key, project.text(property)?)),
        (_, None) if KEYS.contains(&key.as_str()) => {
            drop(keys.insert(key, project.value(property)))
        }
        _ => return Ok(false),
    }
    Ok(true)
}
