//! The terrain, and which of its cells are connected.

use std::sync::OnceLock;

use warfog_core::{
    Area, Cell, CellShape, Checker, Grid, MapPoint, TerrainGrid, contracts::Terrain,
};

use super::{
    directions::Directions,
    jump_path::shortest_jump_path,
    jump_table::JumpTable,
    regions::{Connectivity, Regions},
    setup::MapSetup,
};

/// Water and mountains never change during a game, so its regions are worked out once, on first use.
pub(crate) struct Map {
    pub terrain: TerrainGrid,
    continents: OnceLock<Regions>,
    /// The regions within which an army can march.
    passable_regions: OnceLock<Regions>,
    jumps: OnceLock<JumpTable>,
}

impl Default for Map {
    fn default() -> Self {
        Self::read(&MapSetup::default(), &Checker::default())
    }
}

impl Map {
    pub fn read(setup: &MapSetup, check: &Checker) -> Self {
        let rows = setup.terrain.as_deref();
        let terrain = TerrainGrid::read(setup.half_width, setup.half_height, rows, check)
            .with_grid(setup.grid, setup.wrap);
        let (continents, passable_regions, jumps) = Default::default();
        Self { terrain, continents, passable_regions, jumps }
    }

    pub fn to_setup(&self) -> MapSetup {
        let (half_width, half_height) = (self.half_width(), self.half_height());
        let (grid, wrap) = (self.grid().shape(), self.grid().wrap());
        MapSetup { half_width, half_height, grid, wrap, terrain: self.terrain.to_rows() }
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

    /// The edge of a map of hexes is not straight, so an army can turn round just outside it.
    pub fn check_leg_end(&self, point: MapPoint) -> Result<(), String> {
        let margin = u32::from(self.grid().shape() != CellShape::Square);
        self.grid().check_point(self.area().grown(margin), point)
    }

    /// The terrain of `area` as text. Cells off the map are spaces.
    pub fn rows(&self, area: Area) -> Vec<String> {
        area.rows(|cell| self.terrain.on_map(cell).map_or(' ', Terrain::symbol))
    }

    pub fn is_all_plains(&self) -> bool {
        self.terrain.is_all_plains()
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain.get(cell)
    }

    #[inline]
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.terrain.on_map(cell).is_some_and(|it| !it.is_water() && it != Terrain::Mountain)
    }

    pub fn continent(&self, cell: Cell) -> Option<u32> {
        if self.is_all_plains() {
            return self.terrain.on_map(cell).map(|_| 0);
        }
        let is_land = |cell| !self.terrain(cell).is_water();
        let build =
            || Regions::new(self.area(), self.grid(), Connectivity::EdgesAndCorners, is_land);
        self.continents.get_or_init(build).region_of(self.grid().wrap_cell(cell))
    }

    /// The ends and bends of a shortest path between two passable cells, and its cost.
    pub(super) fn jump_path(&self, from: Cell, to: Cell) -> Option<(Vec<Cell>, u64)> {
        let directions =
            Directions { grid: self.grid(), is_passable: |cell| self.is_passable(cell) };
        let table = self.jumps.get_or_init(|| JumpTable::new(directions.swapped_area(self.area())));
        shortest_jump_path(from, to, table, directions)
    }

    /// Whether an army can get from one cell to the other at all.
    pub fn connects(&self, a: Cell, b: Cell) -> bool {
        self.region(a).is_some_and(|region| Some(region) == self.region(b))
    }

    /// A number that passable cells share exactly when an army can get from one to the other.
    pub fn region(&self, cell: Cell) -> Option<u32> {
        let build = || {
            Regions::new(self.area(), self.grid(), Connectivity::Edges, |cell| {
                self.is_passable(cell)
            })
        };
        self.passable_regions.get_or_init(build).region_of(cell)
    }
}
