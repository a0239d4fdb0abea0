//! Stage 3, draw fog: every player's observed and explored cells.
//!
//! The predictor defers drawing until somebody reads the fog, and a reader has only `&self`. That
//! is why the fog is kept in `RefCell`s.

use std::{
    cell::{Ref, RefCell},
    collections::BTreeSet,
};

use warfog_core::{Area, Cell};

use super::map_cache::TerrainCache;
use crate::{
    fog::{CellSet, ChunkKey, FogScratch, PlayerFog, Source, Trail},
    indexes::Seat,
};

pub(super) struct FogDrawer {
    /// By seat.
    fogs: Vec<RefCell<PlayerFog>>,
    scratch: RefCell<FogScratch>,
    /// Who has explored something in each chunk. It may name a player whose fog has since been reset.
    explorers: RefCell<BTreeSet<(ChunkKey, Seat)>>,
}

impl Default for FogDrawer {
    fn default() -> Self {
        let scratch = FogScratch::new(TerrainCache::default().area).into();
        Self { fogs: Vec::new(), scratch, explorers: RefCell::default() }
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

    /// Makes a player observe from `sources`, and no others.
    pub(super) fn draw(&self, seat: Seat, sources: &[Source], terrain: &TerrainCache) {
        self.change(seat, |fog, scratch| fog.draw(sources, terrain.walls(), scratch));
    }

    /// Makes a player observe what `other` does.
    pub(super) fn copy(&self, seat: Seat, other: Seat) {
        self.change(seat, |fog, scratch| fog.copy_drawing(&self.fog(other), scratch));
    }

    pub(super) fn draw_trail(&self, seat: Seat, trail: Trail<'_>, terrain: &TerrainCache) {
        self.change(seat, |fog, scratch| fog.draw_trail(trail, terrain.walls(), scratch));
    }

    /// Explores what one source observes between two samples, and returns those cells.
    pub(super) fn explore(&self, seat: Seat, source: Source, terrain: &TerrainCache) -> CellSet {
        let cells = self.scratch.borrow_mut().observe(source, terrain.walls()).clone();
        self.change(seat, |fog, scratch| fog.explore(&cells, &mut scratch.new_chunks));
        cells
    }

    /// Whether one source observes a cell of the map.
    pub(super) fn observes(&self, source: Source, cell: Cell, terrain: &TerrainCache) -> bool {
        let is_clear =
            |walls| self.scratch.borrow_mut().observe(source, Some(walls)).contains(cell);
        source.sees(terrain.grid, cell) && terrain.walls().is_none_or(is_clear)
    }

    pub(super) fn replace_explored(&mut self, seat: Seat, explored: CellSet) {
        self.change(seat, |fog, scratch| fog.replace_explored(explored, scratch));
    }

    /// Makes every player observe nothing until it is drawn again.
    pub(super) fn clear_observed(&mut self) {
        self.fogs.iter_mut().for_each(|fog| fog.get_mut().clear_observed());
    }

    /// Draws every player's sources again, on a map that may be another than before.
    pub(super) fn redraw(&mut self, terrain: &TerrainCache) {
        (self.scratch, self.explorers) = (FogScratch::new(terrain.area).into(), RefCell::default());
        for seat in 0..self.fogs.len() {
            self.change(seat, |fog, scratch| fog.redraw(terrain.walls(), scratch));
        }
    }

    /// The seats that have explored a chunk of `area`, which lies on the map.
    pub(super) fn explorers(&self, area: Area) -> BTreeSet<Seat> {
        let explorers = self.explorers.borrow();
        let near =
            ChunkKey::covering(area).flat_map(|key| explorers.range((key, 0)..=(key, Seat::MAX)));
        near.map(|(_, seat)| *seat).collect()
    }

    #[inline]
    fn change(&self, seat: Seat, change: impl FnOnce(&mut PlayerFog, &mut FogScratch)) {
        let scratch = &mut *self.scratch.borrow_mut();
        change(&mut self.fogs[seat].borrow_mut(), scratch);
        if !scratch.new_chunks.is_empty() {
            self.explorers.borrow_mut().extend(scratch.new_chunks.drain(..).map(|key| (key, seat)));
        }
    }
}
