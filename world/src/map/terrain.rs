//! The terrain, and which of its cells are connected.

use std::sync::OnceLock;

use warfog_core::{Area, Cell, Checker, Grid, TerrainGrid, contracts::Terrain};

use super::{
    setup::MapSetup,
    square::{Connectivity, Regions},
};

/// Water and mountains never change during a game, so its regions are worked out once, on first use.
pub(crate) struct Map {
    pub terrain: TerrainGrid,
    continents: OnceLock<Regions>,
    /// The regions within which an army can march.
    passable_regions: OnceLock<Regions>,
}

impl Default for Map {
    fn default() -> Self {
        Self::read(&MapSetup::default(), &Checker::default())
    }
}

impl Map {
    pub fn read(setup: &MapSetup, check: &Checker) -> Self {
        let rows = setup.terrain.as_deref();
        let terrain = TerrainGrid::read(setup.half_width, setup.half_height, rows, check);
        Self { terrain, continents: OnceLock::new(), passable_regions: OnceLock::new() }
    }

    pub fn to_setup(&self) -> MapSetup {
        let (half_width, half_height) = (self.half_width(), self.half_height());
        MapSetup { half_width, half_height, terrain: self.terrain.to_rows() }
    }

    pub fn grid(&self) -> Grid {
        self.terrain.grid()
    }

    pub fn area(&self) -> Area {
        self.terrain.area()
    }

    pub fn half_width(&self) -> i32 {
        -self.area().min.x
    }

    pub fn half_height(&self) -> i32 {
        -self.area().min.y
    }

    /// The terrain of `area` as text. Cells off the map are spaces.
    pub fn rows(&self, area: Area) -> Vec<String> {
        area.rows(|cell| if self.area().contains(cell) { self.terrain(cell).symbol() } else { ' ' })
    }

    pub fn is_all_plains(&self) -> bool {
        self.terrain.is_all_plains()
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain.get(cell)
    }

    pub fn is_passable(&self, cell: Cell) -> bool {
        let terrain = self.terrain(cell);
        self.area().contains(cell) && !terrain.is_water() && terrain != Terrain::Mountain
    }

    pub fn continent(&self, cell: Cell) -> Option<u32> {
        if self.is_all_plains() {
            return self.area().contains(cell).then_some(0);
        }
        let is_land = |cell| !self.terrain(cell).is_water();
        let build = || Regions::new(self.area(), Connectivity::EdgesAndCorners, is_land);
        self.continents.get_or_init(build).region_of(cell)
    }

    /// Whether an army can get from one cell to the other at all.
    pub fn connects(&self, a: Cell, b: Cell) -> bool {
        let build =
            || Regions::new(self.area(), Connectivity::Edges, |cell| self.is_passable(cell));
        let regions = self.passable_regions.get_or_init(build);
        regions.region_of(a).is_some_and(|region| Some(region) == regions.region_of(b))
    }
}
