//! The map's size and terrain.

use std::sync::OnceLock;

use warfog_core::{Area, Cell, Checker, contracts::Terrain, limits};

use crate::{MapSetup, regions::Regions};

pub(crate) struct Map {
    pub area: Area,
    /// Row by row from the north. Empty if it is all plains.
    terrain: Vec<Terrain>,
    continents: OnceLock<Regions>,
    /// The pieces within which an army can march.
    reaches: OnceLock<Regions>,
}

impl Default for Map {
    fn default() -> Self {
        Self::read(&MapSetup::default(), &Checker::default())
    }
}

impl Map {
    pub(crate) fn read(setup: &MapSetup, check: &Checker) -> Self {
        let most = limits::HALF_MAP;
        for (key, half) in [("half_width", setup.half_width), ("half_height", setup.half_height)] {
            let fault = format_args!("expected 1 to {most}, found {half}");
            check.at(key).ensure((1..=most).contains(&half), fault);
        }
        let area = Area::of_map(setup.half_width, setup.half_height);
        let rows = setup.terrain.as_deref();
        let terrain = rows.and_then(|rows| Terrain::read_rows(rows, area, &check.at("terrain")));
        let (continents, reaches) = (OnceLock::new(), OnceLock::new());
        Self { area, terrain: terrain.unwrap_or_default(), continents, reaches }
    }

    pub(crate) fn to_setup(&self) -> MapSetup {
        let terrain = (!self.is_all_plains()).then(|| self.rows(self.area));
        MapSetup { half_width: -self.area.min.x, half_height: -self.area.min.y, terrain }
    }

    /// Cells off the map are spaces.
    pub(crate) fn rows(&self, area: Area) -> Vec<String> {
        area.rows(|cell| if self.area.contains(cell) { self.terrain(cell).symbol() } else { ' ' })
    }

    pub(crate) fn is_all_plains(&self) -> bool {
        self.terrain.is_empty()
    }

    pub(crate) fn terrain(&self, cell: Cell) -> Terrain {
        if self.is_all_plains() || !self.area.contains(cell) {
            return Terrain::Plains;
        }
        let (column, row) = (cell.x - self.area.min.x, cell.y - self.area.min.y);
        self.terrain[row as usize * self.area.width() as usize + column as usize]
    }

    pub(crate) fn is_passable(&self, cell: Cell) -> bool {
        let terrain = self.terrain(cell);
        self.area.contains(cell) && !terrain.is_water() && terrain != Terrain::Mountain
    }

    pub(crate) fn continent(&self, cell: Cell) -> Option<u32> {
        if self.is_all_plains() {
            return self.area.contains(cell).then_some(0);
        }
        let land = |cell| !self.terrain(cell).is_water();
        self.continents.get_or_init(|| Regions::new(self.area, true, land)).of(cell)
    }

    /// Whether an army can get from one cell to the other at all.
    pub(crate) fn connects(&self, a: Cell, b: Cell) -> bool {
        let open = |cell| self.is_passable(cell);
        let reaches = self.reaches.get_or_init(|| Regions::new(self.area, false, open));
        reaches.of(a).is_some_and(|reach| Some(reach) == reaches.of(b))
    }
}
