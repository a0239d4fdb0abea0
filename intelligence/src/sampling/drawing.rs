//! Stage 3, draw fog: every player's observed and explored cells.
//!
//! The predictor defers drawing until somebody reads the fog, and a reader has only `&self`. That
//! is why the fog is kept in `RefCell`s.

use std::{
    cell::{Ref, RefCell},
    collections::BTreeSet,
};

use warfog_core::{Area, Cell, Grid, contracts::WorldMap};

use super::terrain_cache::TerrainCache;
use crate::{
    fog::{CellSet, ChunkKey, FogScratch, FogSource, Obstacles, PlayerFog, Trail},
    indexes::Seat,
};

pub(super) struct FogDrawer {
    /// By seat.
    fogs: Vec<RefCell<PlayerFog>>,
    scratch: RefCell<FogScratch>,
    /// Copies of it for further threads.
    spare_scratches: Vec<FogScratch>,
    /// Who has explored something in each chunk. It may name a player whose fog has since been reset.
    explorers: RefCell<BTreeSet<(ChunkKey, Seat)>>,
}

impl Default for FogDrawer {
    fn default() -> Self {
        let scratch = FogScratch::new(TerrainCache::default().area, Grid::SQUARE).into();
        Self {
            fogs: Vec::new(),
            scratch,
            spare_scratches: Vec::new(),
            explorers: RefCell::default(),
        }
    }
}

impl FogDrawer {
    pub(super) fn add_seats(&mut self, seats: usize) {
        self.fogs.resize_with(seats, RefCell::default);
    }

    /// A player's fog, as far as it has been drawn.
    #[inline]
    pub(super) fn fog(&self, seat: Seat) -> Ref<'_, PlayerFog> {
        self.fogs[seat].borrow()
    }

    #[inline]
    pub(super) fn fog_mut(&mut self, seat: Seat) -> &mut PlayerFog {
        self.fogs[seat].get_mut()
    }

    /// Makes a player observe `scanned` and from `sources`, and nothing else. Returns whether those
    /// have changed.
    pub(super) fn draw(&self, seat: Seat, sources: &[FogSource], scanned: &[Area]) -> bool {
        self.change(seat, |fog, scratch| fog.draw(sources, scanned, scratch))
    }

    /// Every player's fog, and what each of so many threads draws with. Pass the chunks that they
    /// find to [`add_explorers`](Self::add_explorers).
    pub(super) fn for_threads(
        &mut self,
        threads: usize,
    ) -> (&mut [RefCell<PlayerFog>], impl Iterator<Item = &mut FogScratch>) {
        let scratch = self.scratch.get_mut();
        self.spare_scratches.resize_with(threads - 1, || scratch.for_another_thread());
        (&mut self.fogs, [scratch].into_iter().chain(&mut self.spare_scratches))
    }

    pub(super) fn add_explorers(&mut self, chunks: impl Iterator<Item = (ChunkKey, Seat)>) {
        self.explorers.get_mut().extend(chunks);
    }

    /// Draws a player's sources again, and observes `scan` too.
    pub(super) fn refresh(&self, seat: Seat, scan: &[Area]) {
        self.change(seat, |fog, scratch| fog.refresh(scan, scratch));
    }

    pub(super) fn draw_trail(&self, seat: Seat, trail: Trail<'_>) {
        self.change(seat, |fog, scratch| fog.draw_trail(trail, scratch));
    }

    /// The cells that one source observes.
    pub(super) fn cells_of(&self, source: FogSource) -> CellSet {
        self.scratch.borrow_mut().observe(source).clone()
    }

    pub(super) fn explore(&self, seat: Seat, cells: &CellSet) {
        self.change(seat, |fog, scratch| fog.explore(cells, &mut scratch.new_chunks));
    }

    /// Whether one source observes a cell of the map.
    pub(super) fn observes(&self, source: FogSource, cell: Cell, grid: Grid) -> bool {
        self.scratch.borrow_mut().observes(source, cell, grid)
    }

    /// A cell that hides `cell` from a source that has it within its radius and does not see it.
    pub(super) fn hiding(&self, cell: Cell, source: FogSource) -> Option<Cell> {
        self.scratch.borrow().surface.hiding(cell, source)
    }

    /// Whether a player's fog, as far as it has been drawn, shows an army of this stealth on a cell.
    pub(super) fn detects(&self, seat: Seat, cell: Cell, stealth: u16, grid: Grid) -> bool {
        self.fog(seat).detects(cell, stealth, grid, &mut self.scratch.borrow_mut())
    }

    /// Reads how high the cells of `area` block, if terrain blocks sight.
    pub(super) fn read_obstacles(
        &mut self,
        map: &dyn WorldMap,
        area: Area,
        terrain: &TerrainCache,
    ) {
        self.spare_scratches.clear();
        let obstacles = &mut self.scratch.get_mut().surface.obstacles;
        obstacles.take_if(|_| !terrain.blocks_sight);
        if terrain.blocks_sight {
            let obstacles = obstacles.get_or_insert_with(|| Obstacles::new(terrain.area));
            terrain.parts(area).for_each(|it| obstacles.set(it, |cell| terrain.height(map, cell)));
        }
    }

    pub(super) fn replace_explored(&mut self, seat: Seat, explored: CellSet) {
        self.change(seat, |fog, scratch| fog.replace_explored(explored, scratch));
    }

    /// Makes every player observe nothing until it is drawn again.
    pub(super) fn clear_observed(&mut self) {
        self.fogs.iter_mut().for_each(|fog| fog.get_mut().clear_observed());
    }

    /// Draws every player's sources again, on a map that may be another than before.
    pub(super) fn redraw(&mut self, map: &dyn WorldMap, terrain: &TerrainCache) {
        (self.scratch, self.explorers) =
            (FogScratch::new(terrain.area, terrain.grid).into(), RefCell::default());
        self.read_obstacles(map, terrain.area, terrain);
        for seat in 0..self.fogs.len() {
            self.change(seat, PlayerFog::redraw);
        }
    }

    /// The seats that have explored a chunk of `areas`, which lie on the map.
    pub(super) fn explorers(&self, areas: impl IntoIterator<Item = Area>) -> BTreeSet<Seat> {
        let explorers = self.explorers.borrow();
        let near = areas
            .into_iter()
            .flat_map(ChunkKey::covering)
            .flat_map(|key| explorers.range((key, 0)..=(key, Seat::MAX)));
        near.map(|(_, seat)| *seat).collect()
    }

    #[inline]
    pub(super) fn change<T>(
        &self,
        seat: Seat,
        change: impl FnOnce(&mut PlayerFog, &mut FogScratch) -> T,
    ) -> T {
        let scratch = &mut *self.scratch.borrow_mut();
        let result = change(&mut self.fogs[seat].borrow_mut(), scratch);
        if !scratch.new_chunks.is_empty() {
            self.explorers.borrow_mut().extend(scratch.new_chunks.drain(..).map(|key| (key, seat)));
        }
        result
    }
}
