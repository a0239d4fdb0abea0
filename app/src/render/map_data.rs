//! All that is drawn. It is only the viewer's `game.view` and its own things. The drawing code never
//! gets the game, so the picture cannot show a secret, unless it is asked for an explanation.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use warfog::{
    Actor, Area, Cell, Checker, Game, Grid, Module, PlayerId, TerrainGrid,
    city_culture::{CityCultureModule, CityCultureView},
    contracts::{Contact, Landmark, Terrain, Visibility, WorldMap},
    intelligence::{IntelligenceModule, IntelligenceView, SightExplanation},
    limits,
    requests::{GetView, KernelView},
};

use crate::{
    map_view::{MapView, OwnArmy},
    text,
};

const OWN: &str = "#ffd166";
const NEUTRAL: &str = "#d5d9dd";
/// None is red, which is kept for contacts.
const FOREIGN: [&str; 6] = ["#c792ff", "#5fd3f3", "#ff9ecb", "#ff9f5a", "#7ff0c0", "#8fa8ff"];

pub struct MapData {
    pub viewer: Actor,
    pub game: KernelView,
    pub grid: Grid,
    pub area: Area,
    terrain: TerrainGrid,
    /// The fog's characters as the protocol has them, row by row. Empty in a game without fog.
    fog: Vec<u8>,
    pub borders: BTreeMap<Cell, PlayerId>,
    /// Each with what is known of it, in words.
    pub sites: Vec<(Landmark, String)>,
    pub marches: Vec<OwnArmy>,
    pub contacts: Vec<Contact>,
    pub explanation: Option<SightExplanation>,
    seats: BTreeMap<PlayerId, usize>,
}

impl MapData {
    pub fn read(game: &Game, viewer: Actor, explanation: Option<SightExplanation>) -> Result<Self> {
        const NO_MAP: &str = "this game has no map, since it lacks \"world\" and \"host-map\"";
        let area = game.context().get::<dyn WorldMap>().context(NO_MAP)?.area();
        let query_view = |area| {
            let view = game.query(&viewer, GetView::new().area(area))?;
            anyhow::Ok((MapView::read(game, &viewer, &view, area).context(NO_MAP)?, view))
        };
        let (MapView { mut sites, armies, .. }, view) = query_view(Area::new([0, 0], [0, 0]))?;
        let known = view.module::<IntelligenceView>(IntelligenceModule::ID);

        let (mut terrain, mut fog, mut borders) = (Vec::new(), Vec::new(), BTreeMap::new());
        for strip in strips(area) {
            let (own, view) = query_view(strip)?;
            terrain.extend(own.terrain);
            if let Some(known) = view.module::<IntelligenceView>(IntelligenceModule::ID) {
                known.fog.rows.iter().for_each(|row| fog.extend_from_slice(row.as_bytes()));
                sites.extend(
                    known
                        .sites
                        .iter()
                        .map(|site| (site.landmark.clone(), text::describe_site(site))),
                );
            }
            let cities = view.module::<CityCultureView>(CityCultureModule::ID);
            for (owner, cells) in cities.map(|view| view.borders).unwrap_or_default().cells {
                borders.extend(cells.into_iter().map(|cell| (cell, owner.clone())));
            }
        }
        let check = Checker::default();
        let terrain = TerrainGrid::read(-area.min.x, -area.min.y, Some(&terrain), &check);
        check.finish()?;
        Ok(Self {
            viewer,
            seats: view.game.players.iter().map(|it| it.id.clone()).zip(0..).collect(),
            game: view.game,
            grid: game.context().grid(),
            area,
            terrain,
            fog,
            borders,
            sites,
            explanation,
            marches: armies,
            contacts: known.map(|known| known.contacts).unwrap_or_default(),
        })
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain.get(self.grid.wrap_cell(cell))
    }

    pub fn visibility(&self, cell: Cell) -> Visibility {
        match self.area.index_of(self.grid.wrap_cell(cell)).map(|index| self.fog.get(index)) {
            Some(Some(b'.') | None) => Visibility::Observed,
            Some(Some(b'-')) => Visibility::Explored,
            _ => Visibility::Unexplored,
        }
    }

    /// The smallest area that holds all that the viewer has explored or owns, and what is explained.
    pub fn known_area(&self) -> Option<Area> {
        if self.fog.is_empty() {
            return Some(self.area);
        }
        let explored = self.area.cells().zip(&self.fog).filter(|(_, fog)| **fog != b'#');
        let sites = self.sites.iter().filter(|(site, _)| self.is_own(site.owner.as_ref()));
        let own = sites.map(|(site, _)| site.at).chain(self.marches.iter().map(|march| march.at));
        let points = own.chain(self.explanation.iter().map(|it| it.at));
        let cells = points.map(|at| self.grid.cell_at(at)).filter(|cell| self.area.contains(*cell));
        let (columns, rows): (BTreeSet<_>, BTreeSet<_>) =
            cells.chain(explored.map(|(cell, _)| cell)).map(|cell| (cell.x, cell.y)).unzip();
        let [across, down] = self.grid.period();
        let ([west, east], [north, south]) = (span(&columns, across)?, span(&rows, down)?);
        Some(Area::new([west, north], [east, south]))
    }

    pub fn is_own(&self, owner: Option<&PlayerId>) -> bool {
        owner.is_some() && owner == self.viewer.player()
    }

    pub fn colour(&self, owner: Option<&PlayerId>) -> &'static str {
        match owner.and_then(|owner| self.seats.get(owner)) {
            _ if self.is_own(owner) => OWN,
            Some(seat) => FOREIGN[seat % FOREIGN.len()],
            None => NEUTRAL,
        }
    }

    pub fn name<'a>(&'a self, player: &'a PlayerId) -> &'a str {
        self.seats.get(player).map_or(player.as_str(), |&seat| &self.game.players[seat].name)
    }
}

/// The map in strips of whole rows, north first, each small enough for one query.
fn strips(map: Area) -> impl Iterator<Item = Area> {
    let rows = (limits::AREA_CELLS / map.width()) as i32;
    let strip = move |y| Area::new([map.min.x, y], [map.max.x, y + rows - 1]).intersect(map);
    (map.min.y..=map.max.y).step_by(rows as usize).map(strip)
}

/// The first and last of the fewest lines in a row that hold all `lines`. They may cross a seam.
fn span(lines: &BTreeSet<i32>, period: Option<i32>) -> Option<[i32; 2]> {
    let plain = [*lines.first()?, *lines.last()?];
    let gaps = lines.iter().zip(lines.iter().skip(1));
    let round = gaps.filter_map(|(before, after)| Some([*after, before + period?]));
    [plain].into_iter().chain(round).min_by_key(|[first, last]| last - first)
}
