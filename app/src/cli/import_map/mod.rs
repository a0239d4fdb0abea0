//! `warfog import-map`: an orthogonal Tiled map as a scenario.

mod layers;
mod mapping;
mod preflight;
mod sites;
mod terrain;

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use tiled::{Orientation, PropertyValue};
use warfog::{Area, Checker, Key, Problem, limits};

use self::{layers::Layers, mapping::Mapping, sites::Site};
use crate::cli::{
    Verdict, args,
    input::{self, Document, Sources},
    show,
};

pub fn import(args: &args::ImportMap) -> Verdict {
    let (map, lines) = preflight::load(&args.map)?;
    let (file, orientation) = (args.map.display().to_string(), map.orientation);
    ensure!(
        orientation == Orientation::Orthogonal,
        "{file}: the map is {orientation}, and only an orthogonal one can be imported"
    );
    ensure!(map.tile_width.min(map.tile_height) > 0, "{file}: the map's tiles have no size");
    let mapping = args.mapping.as_deref().map(|path| Mapping::read(path, &map)).transpose()?;
    let (mapping, mut notes) = (mapping.unwrap_or_default(), Notes::default());

    let layers = Layers::of(&map, &mut |note| notes.warn(format!("{file}: {note}")));
    let sites = sites::read(&layers, &mapping, &lines, &file, &mut notes);
    let frame = layers.frame(sites.iter().map(|site| site.tile));
    let (width, height, most) = (frame.width(), frame.height(), 2 * limits::HALF_MAP as u64);
    ensure!(
        width.min(height) > 0 && width.max(height) <= most,
        "{file}: the map is {width} by {height} tiles, and a side must be 1 to {most}"
    );
    let rows =
        terrain::rows(&layers, frame, &mapping, &mut |it| notes.warn(format!("{file}: {it}")));
    for site in sites.iter().filter(|site| !frame.contains(site.tile)) {
        notes.errors.push(format!("{}: it lies off the map, at tile {}", site.origin, site.tile));
    }
    notes.finish()?;

    let base = args.base.as_deref().map(read_base).transpose()?;
    let mut scenario = base.as_ref().map_or(json!({"format": 1}), |(_, tree)| tree.clone());
    if let Some(PropertyValue::StringValue(name)) = map.properties.get("name") {
        scenario["name"] = name.as_str().into();
    }
    place(&mut scenario, rows, &sites, frame);
    let text = layout(&scenario, 0);
    let reading = Sources { scenario: Document::new(file, &text), rules: None }.read()?;
    let base = base.map(|(sources, _)| sources);
    for problem in &reading.problems {
        let text = trace(problem, &sites, &scenario, base.as_ref(), &args.map);
        if problem.is_warning { notes.warn(text) } else { notes.errors.push(text) }
    }
    notes.finish()?;
    writeln!(io::stdout(), "{text}")?;
    Ok(true)
}

/// What could not be used. A warning is printed at once, and errors stop the import together.
#[derive(Default)]
struct Notes {
    errors: Vec<String>,
}

impl Notes {
    fn warn(&self, text: String) {
        show::complain("warning", &show::plain(&text));
    }

    fn finish(&self) -> Result<()> {
        let lines: Vec<_> = self.errors.iter().map(|error| show::plain(error)).collect();
        ensure!(lines.is_empty(), "{}", lines.join("\n"));
        Ok(())
    }
}

fn read_base(path: &Path) -> Result<(Sources, Value)> {
    let (sources, check) = (Sources::open(Some(path), None)?, Checker::default());
    let tree = sources.scenario.parse(&check)?;
    if check.ensure(tree.is_object(), "a scenario is an object") {
        let (world, players) = (&tree["world"], &tree["players"]);
        check.at("world").ensure(world.is_object() || world.is_null(), "expected an object");
        check.at("players").ensure(players.is_array() || players.is_null(), "expected a list");
    }
    if let Some((_, fault)) = sources.describe(&input::found(&check)).first() {
        bail!("{fault}");
    }
    Ok((sources, tree))
}

/// Puts the map and its sites into the scenario, and their owners on its roster.
fn place(scenario: &mut Value, rows: Vec<String>, sites: &[Site], frame: Area) {
    let half = [frame.width(), frame.height()].map(|side| side.div_ceil(2) as i32);
    let corner = [frame.min.x + half[0], frame.min.y + half[1]];
    scenario["world"]["map"] =
        json!({"half_width": half[0], "half_height": half[1], "terrain": rows});
    scenario["world"]["sites"] = sites.iter().map(|site| site.setup(corner)).collect();

    let mut players = scenario["players"].as_array().cloned().unwrap_or_default();
    let mut seated: BTreeSet<_> = players.iter().map(|player| player["id"].to_string()).collect();
    let owners = sites.iter().filter_map(|site| site.keys.get("owner"));
    players.extend(owners.filter(|id| seated.insert(id.to_string())).map(|id| json!({"id": id})));
    scenario["players"] = players.into();
}

/// A problem of the scenario, told at the object or the line that it comes from.
fn trace(
    problem: &Problem,
    sites: &[Site],
    scenario: &Value,
    base: Option<&Sources>,
    map: &Path,
) -> String {
    let is = |key: &Key, name: &str| *key == name.into();
    let mut below = problem.clone();
    let site = match &problem.place[..] {
        [world, list, Key::Index(index), rest @ ..] if is(world, "world") && is(list, "sites") => {
            below.place = rest.iter().filter(|key| !is(key, "at")).cloned().collect();
            sites.get(*index)
        }
        [players, Key::Index(index), ..] if is(players, "players") => {
            below.place = vec!["owner".into()];
            let id = scenario["players"][index].get("id");
            sites.iter().find(|site| id.is_some() && site.keys.get("owner") == id)
        }
        _ => None,
    };
    match (site, base) {
        (Some(site), _) => format!("{}: {below}", site.origin),
        (None, Some(base)) => base.describe(std::slice::from_ref(problem)).remove(0).1,
        (None, None) => format!("{}: {problem}", map.display()),
    }
}

/// JSON for a person to edit: a line for each site and for each row of terrain.
fn layout(value: &Value, depth: usize) -> String {
    let (items, [open, close]): (Vec<_>, _) = match value {
        Value::Array(items) => (items.iter().map(|it| (String::new(), it)).collect(), ["[", "]"]),
        Value::Object(map) => {
            (map.iter().map(|(key, it)| (format!("{}: ", json!(key)), it)).collect(), ["{", "}"])
        }
        _ => return value.to_string(),
    };
    let parts: Vec<_> =
        items.iter().map(|(key, it)| key.clone() + &layout(it, depth + 1)).collect();
    let (line, is_terrain) = (parts.join(", "), depth == 3 && value[0].is_string());
    if depth > 0 && !is_terrain && !line.contains('\n') && line.chars().count() <= 160 {
        return format!("{open}{line}{close}");
    }
    let indent = "  ".repeat(depth);
    format!("{open}\n{indent}  {}\n{indent}{close}", parts.join(&format!(",\n{indent}  ")))
}
