//! The parts of the map that a sample does not read again, and what terrain does to a source.

use warfog_core::{
    Area, Cell, Grid, MapPoint,
    contracts::{Terrain, WorldMap},
};

use crate::rules::{IntelligenceRules, TerrainSight};

pub(super) struct TerrainCache {
    pub grid: Grid,
    pub area: Area,
    /// Whether terrain blocked sight at the last sample. The rule may have changed since.
    pub blocks_sight: bool,
    /// The rule `terrain_sight`.
    rows: Vec<(Terrain, TerrainSight)>,
    /// Row by row from the north. Empty unless some terrain changes the sources that stand on it.
    cells: Vec<Terrain>,
}

impl Default for TerrainCache {
    fn default() -> Self {
        let (grid, area) = (Grid::default(), Area::of_map(1, 1));
        Self { grid, area, blocks_sight: false, rows: Vec::new(), cells: Vec::new() }
    }
}

impl TerrainCache {
    pub(super) fn read_all(&mut self, map: &dyn WorldMap, grid: Grid, rules: &IntelligenceRules) {
        let row =
            |(name, row): (&String, &TerrainSight)| Some((Terrain::from_name(name).ok()?, *row));
        (self.grid, self.area) = (grid, map.area());
        self.rows = rules.terrain_sight.iter().filter_map(row).collect();
        let is_needed = self.rows.iter().any(|(_, row)| (row.bonus, row.elevation) != (0, 0));
        self.cells =
            self.area.cells().take_while(|_| is_needed).map(|cell| map.terrain(cell)).collect();
    }

    /// The cells of the map that `area` covers.
    pub(super) fn parts(&self, area: Area) -> impl Iterator<Item = Area> + use<> {
        self.grid.parts(area, self.area)
    }

    /// Reads the cells of an area again.
    pub(super) fn read(&mut self, map: &dyn WorldMap, area: Area) {
        for cell in self.parts(area).flat_map(Area::cells) {
            let kept = self.area.index_of(cell).and_then(|index| self.cells.get_mut(index));
            kept.into_iter().for_each(|terrain| *terrain = map.terrain(cell));
        }
    }

    /// Whether a source's radius or elevation can depend on where it stands.
    #[inline]
    pub(super) fn changes_sources(&self) -> bool {
        !self.cells.is_empty()
    }

    /// What the ground under a point does to a source. Off the map it does nothing.
    #[inline]
    pub(super) fn under(&self, at: MapPoint) -> TerrainSight {
        let terrain = self.area.index_of(self.grid.cell_at(at)).and_then(|it| self.cells.get(it));
        terrain.map(|terrain| self.row(*terrain)).unwrap_or_default()
    }

    pub(super) fn greatest_bonus(&self) -> i32 {
        self.rows.iter().fold(0, |most, (_, row)| row.bonus.max(most))
    }

    /// How high a cell of the map blocks.
    pub(super) fn height(&self, map: &dyn WorldMap, cell: Cell) -> u16 {
        self.row(map.terrain(cell)).blocks
    }

    #[inline]
    fn row(&self, terrain: Terrain) -> TerrainSight {
        self.rows.iter().find(|(it, _)| *it == terrain).map(|(_, row)| *row).unwrap_or_default()
    }
}
