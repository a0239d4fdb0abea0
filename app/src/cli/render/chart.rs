//! All that is drawn. It is read from the viewer's `game.view`, and nothing else sees the game.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use warfog::{
    Actor, Area, Cell, Game, Module, PlayerId,
    city_culture::{CityCultureModule, CityCultureView},
    contracts::{Contact, Landmark, Visibility},
    intelligence::{IntelligenceModule, IntelligenceView},
    limits,
    requests::{GetView, KernelView},
    world::{MarchView, WorldModule, WorldView},
};

use crate::cli::show;

const OWN: &str = "#ffd166";
const NEUTRAL: &str = "#d5d9dd";
/// None is red, which is kept for contacts.
const FOREIGN: [&str; 6] = ["#c792ff", "#5fd3f3", "#ff9ecb", "#ff9f5a", "#7ff0c0", "#8fa8ff"];

pub struct Chart {
    pub viewer: Actor,
    pub game: KernelView,
    pub map: Area,
    /// The characters of the protocol, row by row.
    terrain: Vec<u8>,
    fog: Vec<u8>,
    pub borders: BTreeMap<Cell, PlayerId>,
    /// Each with what is known of it, in words.
    pub sites: Vec<(Landmark, String)>,
    pub marches: Vec<MarchView>,
    pub contacts: Vec<Contact>,
    seats: BTreeMap<PlayerId, usize>,
}

impl Chart {
    pub fn read(game: &Game, viewer: Actor) -> Result<Self> {
        let look = |area| {
            let view = game.query(&viewer, GetView::new().area(area))?;
            let world = view.module::<WorldView>(WorldModule::ID);
            anyhow::Ok((world.context("this game has no map, since it lacks \"world\"")?, view))
        };
        let (world, view) = look(Area::new([0, 0], [0, 0]))?;
        let map = Area::of_map(world.map.half_width, world.map.half_height);
        let cells = (map.width() * map.height()) as usize;
        let known = view.module::<IntelligenceView>(IntelligenceModule::ID);
        let own = world.sites.into_iter().filter(|_| known.is_none());
        let mut chart = Self {
            viewer: viewer.clone(),
            seats: view.game.players.iter().map(|it| it.id.clone()).zip(0..).collect(),
            game: view.game,
            map,
            terrain: vec![b'.'; cells],
            fog: vec![b'.'; cells],
            borders: BTreeMap::new(),
            sites: own
                .map(|it| (it.landmark, format!("{} soldiers", it.garrison.soldiers)))
                .collect(),
            marches: world.marches,
            contacts: known.map(|known| known.contacts).unwrap_or_default(),
        };
        for area in sheets(map) {
            let (world, view) = look(area)?;
            paste(&mut chart.terrain, map, area, &world.map.terrain);
            if let Some(known) = view.module::<IntelligenceView>(IntelligenceModule::ID) {
                paste(&mut chart.fog, map, area, &known.fog.rows);
                let sites = known.sites.iter();
                chart
                    .sites
                    .extend(sites.map(|site| (site.landmark.clone(), show::knowledge(site))));
            }
            let borders =
                view.module::<CityCultureView>(CityCultureModule::ID).map(|view| view.borders);
            for (owner, cells) in borders.unwrap_or_default().cells {
                chart.borders.extend(cells.into_iter().map(|cell| (cell, owner.clone())));
            }
        }
        Ok(chart)
    }

    pub fn terrain(&self, cell: Cell) -> char {
        self.terrain[index(self.map, cell)].into()
    }

    pub fn visibility(&self, cell: Cell) -> Visibility {
        match self.map.contains(cell).then(|| self.fog[index(self.map, cell)]) {
            Some(b'.') => Visibility::Observed,
            Some(b'-') => Visibility::Explored,
            _ => Visibility::Unexplored,
        }
    }

    /// Around all that the viewer has explored or owns.
    pub fn known_area(&self) -> Option<Area> {
        let rows = self.fog.chunks(self.map.width() as usize).zip(self.map.min.y..);
        let explored = rows.filter_map(|(row, y)| {
            let known = |fog: &u8| *fog != b'#';
            let cell = |column: usize| [self.map.min.x + column as i32, y];
            Some(Area::new(cell(row.iter().position(known)?), cell(row.iter().rposition(known)?)))
        });
        let sites = self.sites.iter().filter(|(site, _)| self.is_own(site.owner.as_ref()));
        let own = sites.map(|(site, _)| site.at).chain(self.marches.iter().map(|march| march.at));
        explored.chain(own.map(|at| Area::new(at.cell(), at.cell()))).reduce(Area::hull)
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

/// The map in pieces that one query can cover.
fn sheets(map: Area) -> impl Iterator<Item = Area> {
    let rows = (limits::AREA_CELLS / map.width()) as i32;
    let sheet = move |y| Area::new([map.min.x, y], [map.max.x, y + rows - 1]).intersect(map);
    (map.min.y..=map.max.y).step_by(rows as usize).map(sheet)
}

fn index(map: Area, cell: Cell) -> usize {
    (cell.y - map.min.y) as usize * map.width() as usize + (cell.x - map.min.x) as usize
}

fn paste(grid: &mut [u8], map: Area, sheet: Area, rows: &[String]) {
    let rows = rows.concat();
    grid[index(map, sheet.min)..][..rows.len()].copy_from_slice(rows.as_bytes());
}
