//! The steps of an import, from the map's file to a scenario that starts.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tiled::{Map, Orientation, PropertyValue};
use warfog::{Checker, Grid, Key, Problem, Wrap};

use super::{
    format::editable_json,
    layers::Layers,
    load::load_map,
    mapping::Mapping,
    messages::Messages,
    placement::Placement,
    project::Project,
    projection::Projection,
    sites::{self, Site},
    terrain,
};
use crate::documents::{Document, Sources, problems_of};

pub struct Files<'a> {
    pub map: &'a Path,
    pub mapping: Option<&'a Path>,
    pub project: Option<&'a Path>,
    /// A scenario of which all but the map and the sites is kept.
    pub base: Option<&'a Path>,
}

/// The scenario as JSON text.
pub fn import(files: &Files<'_>, on_warning: &dyn Fn(&str)) -> Result<String> {
    let (path, file) = (files.map, files.map.display().to_string());
    let (map, lines) = load_map(path)?;
    let projection = Projection::of(&map).context(file.clone())?;
    let mut messages = Messages::new(on_warning);
    let mapping = files.mapping.map(|path| Mapping::read(path, &map, &mut messages)).transpose()?;
    let mapping = mapping.unwrap_or_default();
    let project = files.project.map(Project::read).transpose()?.unwrap_or_default();
    let base = files.base.map(read_base).transpose()?;
    let mut scenario = base.as_ref().map_or(json!({"format": 1}), |(_, tree)| tree.clone());

    let layers = Layers::of(&map, projection, &mut |it| messages.warn(&format!("{file}: {it}")));
    let sites = sites::read(&layers, &mapping, &project, &lines, &file, &mut messages);
    let mut warn = |text: String| messages.warn(&format!("{file}: {text}"));
    missing_types(&sites, files).into_iter().for_each(&mut warn);
    let bounds = layers.bounds(sites.iter().map(|site| site.tile));
    let placement = read_wrap(&map, &scenario)
        .and_then(|wrap| Placement::new(layers.places(bounds), projection, wrap))
        .context(file.clone())?;
    let rows = placement.rows(&terrain::symbols(&layers, bounds, &mapping, &mut warn));
    placement.warning().into_iter().for_each(warn);
    for site in sites.iter().filter(|site| !bounds.contains(site.tile)) {
        messages.error(&format!("{}: it lies off the map, at tile {}", site.origin, site.tile));
    }
    messages.stop_on_errors()?;

    if let Some(PropertyValue::StringValue(name)) = map.properties.get("name") {
        scenario["name"] = name.as_str().into();
    }
    insert_map(&mut scenario, rows, &placement);
    insert_sites(&mut scenario, &sites, &placement, projection);
    let text = editable_json(&scenario, 0);
    let result = Sources { scenario: Document::new(file, &text), rules: None }.read()?;
    let base = base.map(|(sources, _)| sources);
    for problem in &result.problems {
        let text = describe_problem(problem, &sites, &scenario, base.as_ref(), path);
        if problem.is_warning { messages.warn(&text) } else { messages.error(&text) }
    }
    messages.stop_on_errors()?;
    Ok(text)
}

fn read_base(path: &Path) -> Result<(Sources, Value)> {
    let (sources, check) = (Sources::open(Some(path), None)?, Checker::default());
    let tree = sources.scenario.parse(&check)?;
    if check.ensure(tree.is_object(), "a scenario is an object") {
        let (world, players) = (&tree["world"], &tree["players"]);
        check.at("world").ensure(world.is_object() || world.is_null(), "expected an object");
        check.at("players").ensure(players.is_array() || players.is_null(), "expected a list");
    }
    if let Some((_, fault)) = sources.describe(&problems_of(&check)).first() {
        bail!("{fault}");
    }
    Ok((sources, tree))
}

/// A warning if sites may have defaults that were not read. A map shows that only where a property
/// has a class or an enum, so a project beside it counts as a sign too.
fn missing_types(sites: &[Site], files: &Files<'_>) -> Option<String> {
    let unknown = sites.iter().find_map(|site| site.unknown_type.as_ref());
    if let Some(project) = files.project {
        return unknown.map(|name| format!("{} has no type {name:?}", project.display()));
    }
    let beside = || {
        let folder = files.map.canonicalize().ok()?.parent()?.read_dir().ok()?;
        let names = folder.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
        names.filter(|name| name.ends_with(".tiled-project") && !sites.is_empty()).min()
    };
    let sign = unknown.map(|name| format!("the type {name:?} is defined in a Tiled project"));
    let sign =
        sign.or_else(|| beside().map(|name| format!("{name} may define the sites' classes")));
    sign.map(|sign| {
        format!("{sign}; give it with --project, or their default members are left out")
    })
}

/// The map's property `wrap`, or else that of the base's map.
fn read_wrap(map: &Map, base: &Value) -> Result<Wrap> {
    let wrap = match map.properties.get("wrap") {
        Some(PropertyValue::StringValue(name)) => json!(name.trim()),
        Some(_) => bail!(r#"wrap: expected the text "none", "x" or "xy""#),
        None => base["world"]["map"].get("wrap").cloned().unwrap_or(json!(Wrap::None)),
    };
    let wrap = serde_json::from_value(wrap).context("wrap")?;
    if wrap != Wrap::None && map.orientation == Orientation::Staggered {
        bail!("wrap: a staggered map is turned by 45 degrees, so its edges cannot be joined");
    }
    Ok(wrap)
}

fn insert_map(scenario: &mut Value, rows: Vec<String>, Placement { grid, map, .. }: &Placement) {
    let mut setup = json!({"half_width": -map.min.x, "half_height": -map.min.y, "terrain": rows});
    if *grid != Grid::SQUARE {
        (setup["grid"], setup["wrap"]) = (json!(grid.shape()), json!(grid.wrap()));
    }
    scenario["world"]["map"] = setup;
}

/// Puts the sites into the scenario, and their owners on its roster.
fn insert_sites(
    scenario: &mut Value,
    sites: &[Site],
    placement: &Placement,
    projection: Projection,
) {
    let setups = sites.iter().map(|site| {
        let mut setup = Value::from(site.keys.clone());
        setup["at"] = json!(placement.centre(projection.place_of(site.tile)));
        setup
    });
    scenario["world"]["sites"] = setups.collect();

    let mut players = scenario["players"].as_array().cloned().unwrap_or_default();
    let mut listed: BTreeSet<_> = players.iter().map(|player| player["id"].to_string()).collect();
    let owners = sites.iter().filter_map(|site| site.keys.get("owner"));
    players.extend(owners.filter(|id| listed.insert(id.to_string())).map(|id| json!({"id": id})));
    scenario["players"] = players.into();
}

/// A problem of the scenario, with the Tiled object or the base's line that it comes from.
fn describe_problem(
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
