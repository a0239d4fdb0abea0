//! The map as one viewer knows it. It is drawn from that viewer's `game.view` and its own things.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use warfog::{
    Actor, Area, Cell, CellShape, Game, Grid, MapPoint, Module,
    city_culture::{CityCultureModule, CityCultureView},
    contracts::{Contact, Landmark, SiteKind, WorldMap},
    intelligence::{IntelligenceModule, IntelligenceView},
    requests::{GameView, GetView},
    world::GetOwnSites,
};

use crate::{
    map_view::MapView,
    text::{describe_site, escape_controls, format_time, value},
};

/// The cells drawn at most, from west to east and from north to south.
const WINDOW: [i32; 2] = [48, 40];
/// Lines under the map for each sort of thing.
const LISTED: usize = 12;

const OWN: &str = "1;32";
const FOREIGN: &str = "1;31";
const NEUTRAL: &str = "1;33";
const DIM: &str = "90";

/// The viewer's `game.view` of the whole map, or if that is too large, of the window that is drawn.
pub fn view(game: &Game, viewer: &Actor) -> Option<GameView> {
    game.query(viewer, GetView::new()).ok().or_else(|| Some(window_view(game, viewer)?.1))
}

fn window_view(game: &Game, viewer: &Actor) -> Option<(Area, GameView)> {
    let provider = game.context().get::<dyn WorldMap>()?;
    let map = provider.area();
    let sites = match game.query(viewer, GetOwnSites::new()) {
        Ok(sites) => sites.into_iter().map(|site| site.landmark).collect(),
        Err(_) => viewer.player().map(|player| provider.sites_of(player)).unwrap_or_default(),
    };
    let grid = game.context().grid();
    let home = sites.first().map(|site| grid.cell_at(site.at)).unwrap_or_default();
    let span = |centre: i32, size: i32, min: i32, max: i32, period: Option<i32>| {
        let (size, first) = (size.min(max - min + 1), centre - size.min(max - min + 1) / 2);
        let first = if period.is_some() { first } else { first.min(max + 1 - size).max(min) };
        [first, first + size - 1]
    };
    // A row of hex columns takes two lines.
    let rows = if grid.shape() == CellShape::HexColumns { WINDOW[1] / 2 } else { WINDOW[1] };
    let [west, east] = span(home.x, WINDOW[0], map.min.x, map.max.x, grid.period()[0]);
    let [north, south] = span(home.y, rows, map.min.y, map.max.y, grid.period()[1]);
    let window = Area::new([west, north], [east, south]);
    game.query(viewer, GetView::new().area(window)).ok().map(|view| (window, view))
}

/// A character and its colour.
type Mark = (char, &'static str);

pub fn map(out: &mut impl Write, game: &Game, viewer: &Actor) -> io::Result<()> {
    let Some((area, view)) = window_view(game, viewer) else { return Ok(()) };
    let Some(own) = MapView::read(game, viewer, &view, area) else { return Ok(()) };
    let known = view.module::<IntelligenceView>(IntelligenceModule::ID);
    let grid = game.context().grid();

    let mut marks: BTreeMap<Cell, Mark> = BTreeMap::new();
    for (index, cell) in area.cells().map(|cell| grid.wrap_cell(cell)).enumerate() {
        let (row, column) = (index / area.width() as usize, index % area.width() as usize);
        let terrain = char::from(own.terrain[row].as_bytes()[column]);
        match known.as_ref().map_or(b'.', |known| known.fog.rows[row].as_bytes()[column]) {
            b'.' => marks.insert(cell, (terrain, terrain_colour(terrain))),
            b'-' => marks.insert(cell, (if terrain == '.' { '-' } else { terrain }, DIM)),
            _ => None,
        };
    }
    let borders = view.module::<CityCultureView>(CityCultureModule::ID).map(|view| view.borders);
    for (owner, cells) in borders.unwrap_or_default().cells {
        let mark = if viewer.speaks_for(Some(&owner)) { ('+', "32") } else { ('x', "31") };
        marks.extend(cells.into_iter().map(|cell| (cell, mark)));
    }
    let (mut sites, mut armies) = (Vec::new(), Vec::new());
    let known_sites = known.iter().flat_map(|known| &known.sites);
    sites.extend(known_sites.map(|site| site_entry(&site.landmark, viewer, &describe_site(site))));
    sites.extend(own.sites.iter().map(|(site, knowledge)| site_entry(site, viewer, knowledge)));
    for army in &own.armies {
        let mut text = format!("{} soldiers of {}", army.soldiers, army.owner);
        if let Some((purpose, state)) = army.activity {
            let [purpose, state] = [serde_json::json!(purpose), serde_json::json!(state)]
                .map(|it| value::inline("", &it));
            text += &format!(": {purpose}, {state}");
        }
        armies.push((army.at, ('@', OWN), text));
    }
    armies.extend(
        known.iter().flat_map(|known| &known.contacts).map(|contact| contact_entry(contact, game)),
    );
    let things =
        armies.iter().chain(&sites).filter(|(at, ..)| grid.covers(area, grid.cell_at(*at)));
    marks.extend(things.map(|(at, mark, _)| (grid.cell_at(*at), *mark)));

    writeln!(
        out,
        "\n\x1b[1mThe map at {}\x1b[0m, turn {}",
        format_time(view.game.time_ms),
        view.game.turn
    )?;
    draw(out, &marks, area, grid)?;
    for list in [sites, armies] {
        for (at, (symbol, colour), text) in list.iter().take(LISTED) {
            writeln!(
                out,
                "  \x1b[{colour}m{symbol}\x1b[0m {:<17} {}",
                at.to_string(),
                escape_controls(text)
            )?;
        }
        if list.len() > LISTED {
            writeln!(out, "  and {} more", list.len() - LISTED)?;
        }
    }
    Ok(())
}

/// Draws the part of `area` that holds the marks.
fn draw(
    out: &mut impl Write,
    marks: &BTreeMap<Cell, Mark>,
    area: Area,
    grid: Grid,
) -> io::Result<()> {
    let mark = |cell| marks.get(&grid.wrap_cell(cell));
    let marked = area.cells().filter(|cell| mark(*cell).is_some());
    let around = marked.map(|cell| Area::new(cell, cell).grown(1));
    let Some(Area { min, max }) = around.reduce(Area::hull).map(|shown| shown.intersect(area))
    else {
        return writeln!(out, "  nothing has been explored");
    };
    // Each line has the columns of one parity, or all of them.
    let lines: &[_] =
        if grid.shape() == CellShape::HexColumns { &[Some(0), Some(1)] } else { &[None] };
    for (y, parity) in (min.y..=max.y).flat_map(|y| lines.iter().map(move |parity| (y, parity))) {
        write!(
            out,
            "{}",
            if grid.shape() == CellShape::HexRows && y & 1 == 1 { "  " } else { " " }
        )?;
        for x in min.x..=max.x {
            let (symbol, colour) = mark(Cell::new(x, y)).unwrap_or(&('#', "2;90"));
            let symbol = if parity.is_none_or(|it| it == x & 1) { *symbol } else { ' ' };
            write!(out, " \x1b[{colour}m{symbol}\x1b[0m")?;
        }
        writeln!(out)?;
    }
    let [min, max] = [min, max].map(|cell| grid.wrap_cell(cell));
    writeln!(
        out,
        "  Cells {min} to {max}: # unexplored, - explored, . in sight, f forest, h hills, ^ mountain, ~ o water,\n  + own land, x foreign land\n"
    )
}

fn terrain_colour(terrain: char) -> &'static str {
    match terrain {
        'f' => "32",
        'h' => "33",
        '~' | 'o' => "34",
        _ => "0",
    }
}

fn site_entry(site: &Landmark, viewer: &Actor, knowledge: &str) -> (MapPoint, Mark, String) {
    let (symbol, kind) = match site.kind {
        SiteKind::Settlement => ('S', "settlement"),
        SiteKind::Castle => ('C', "castle"),
        SiteKind::Tower => ('T', "tower"),
        SiteKind::Camp => ('X', "camp"),
        _ => ('$', "resource point"),
    };
    let (colour, owner) = match &site.owner {
        None => (NEUTRAL, String::new()),
        Some(owner) => {
            (if viewer.speaks_for(Some(owner)) { OWN } else { FOREIGN }, format!(" of {owner}"))
        }
    };
    let name = site.name.as_deref().unwrap_or(site.id.as_str());
    (site.at, (symbol, colour), format!("{name}, {kind}{owner}: {knowledge}"))
}

fn contact_entry(contact: &Contact, game: &Game) -> (MapPoint, Mark, String) {
    let owner =
        contact.owner.as_ref().map_or(", unidentified".into(), |owner| format!(" of {owner}"));
    let text = format!("~{}-{} soldiers{owner}", contact.min, contact.max);
    if contact.visible {
        return (contact.at, ('!', FOREIGN), format!("{text}, heading for {}", contact.to));
    }
    let minutes = (game.now() - contact.seen_ms).get() / 60_000;
    (contact.at, ('?', "31"), format!("{text}, last seen {minutes} min ago"))
}
