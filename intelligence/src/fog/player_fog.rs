//! One player's fog. Drawing it writes nothing but that player's fog and a scratch buffer.

use std::sync::Arc;

use warfog_core::{Area, Cell, Grid, contracts::Visibility};

use super::{
    bytes::write_bytes,
    cells::{CellSet, ChunkKey},
    pass::{Surface, visibility},
    source::FogSource,
    trail::Trail,
};

/// What drawing needs. It holds nothing of a player's between two calls. Those of two
/// threads share no cache line.
#[repr(align(128))]
pub(crate) struct FogScratch {
    pub surface: Surface,
    cells: CellSet,
    /// Chunks that the last call may have explored for the first time. The caller takes them.
    pub new_chunks: Vec<ChunkKey>,
}

impl FogScratch {
    pub(crate) fn new(map: Area, grid: Grid) -> Self {
        Self { surface: Surface::new(map, grid), cells: CellSet::default(), new_chunks: Vec::new() }
    }

    /// The cells that one source observes.
    pub(crate) fn observe(&mut self, source: FogSource) -> &CellSet {
        self.surface.observe(&[source], &mut self.cells);
        &self.cells
    }

    /// Whether one source observes a cell of the map.
    pub(crate) fn observes(&mut self, source: FogSource, cell: Cell, grid: Grid) -> bool {
        source.sees(grid, cell)
            && (self.surface.obstacles.is_none() || self.observe(source).contains(cell))
    }

    pub(crate) fn for_another_thread(&self) -> Self {
        let mut other = Self::new(self.surface.canvas.map(), self.surface.grid);
        other.surface.obstacles.clone_from(&self.surface.obstacles);
        other
    }
}

/// What a player observes. Players with the same sight hold one, and have all explored its cells.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    /// What the observed cells were drawn from.
    sources: Vec<FogSource>,
    /// The areas that are observed without a source.
    scanned: Vec<Area>,
    observed: CellSet,
}

impl Drawing {
    #[inline]
    fn is_of(&self, sources: &[FogSource], scanned: &[Area]) -> bool {
        self.sources == sources && self.scanned == scanned
    }
}

/// How one player's drawing has changed, for those that have the same sight.
pub(crate) struct DrawingStep {
    before: Arc<Drawing>,
    after: Arc<Drawing>,
    /// The cells that have come into sight.
    gained: CellSet,
}

#[derive(Default)]
pub(crate) struct PlayerFog {
    drawing: Arc<Drawing>,
    explored: CellSet,
    /// Cells that another module wants to hear about once they are observed.
    tracked: CellSet,
    /// Those that have been observed, and are yet to be announced.
    tracked_seen: Vec<Cell>,
}

impl PlayerFog {
    /// The fog of a save. It observes nothing until [`redraw`](Self::redraw).
    pub(crate) fn restored(sources: Vec<FogSource>, scanned: Vec<Area>, explored: CellSet) -> Self {
        let drawing = Drawing { sources, scanned, observed: CellSet::default() }.into();
        Self { drawing, explored, ..Self::default() }
    }

    pub(crate) fn sources(&self) -> &[FogSource] {
        &self.drawing.sources
    }

    pub(crate) fn scanned(&self) -> &[Area] {
        &self.drawing.scanned
    }

    pub(crate) fn observed(&self) -> &CellSet {
        &self.drawing.observed
    }

    pub(crate) fn explored(&self) -> &CellSet {
        &self.explored
    }

    pub(crate) fn visibility(&self, cell: Cell) -> Visibility {
        visibility(self.observed(), &self.explored, cell)
    }

    pub(crate) fn write_bytes(&self, area: Area, grid: Grid, bytes: &mut [u8]) {
        write_bytes(self.observed(), &self.explored, area, grid, bytes);
    }

    /// A word from each block of memory that drawing reads. The result means nothing.
    #[inline]
    pub(crate) fn scattered_words(&self) -> u32 {
        let radius = |source: Option<&FogSource>| source.map_or(0, |it| it.radius);
        radius(self.sources().first())
            ^ radius(self.sources().last())
            ^ self.observed().scattered_words()
            ^ self.explored.scattered_words()
    }

    /// Whether it shows an army of this stealth on a cell.
    pub(crate) fn detects(
        &self,
        cell: Cell,
        stealth: u16,
        grid: Grid,
        scratch: &mut FogScratch,
    ) -> bool {
        let detects = |it: &FogSource| it.detect >= stealth && scratch.observes(*it, cell, grid);
        self.observed().contains(cell) && (stealth == 0 || self.sources().iter().any(detects))
    }

    /// Observes `scanned` and from `sources`, and nothing else. Returns whether those have changed.
    #[inline]
    pub(crate) fn draw(
        &mut self,
        sources: &[FogSource],
        scanned: &[Area],
        scratch: &mut FogScratch,
    ) -> bool {
        let has_changed = !self.drawing.is_of(sources, scanned);
        if has_changed {
            let drawing = Arc::make_mut(&mut self.drawing);
            sources.clone_into(&mut drawing.sources);
            scanned.clone_into(&mut drawing.scanned);
            pass(drawing, &mut scratch.surface);
            explore(&mut self.explored, &drawing.observed, &mut scratch.new_chunks);
        }
        self.tracked.take_common(&self.drawing.observed, &mut self.tracked_seen);
        has_changed
    }

    pub(crate) fn drawing(&self) -> Arc<Drawing> {
        self.drawing.clone()
    }

    /// The step from an earlier [`drawing`](Self::drawing) to the present one.
    pub(crate) fn step_from(&self, before: Arc<Drawing>) -> DrawingStep {
        let gained = self.observed().difference(&before.observed);
        DrawingStep { before, after: self.drawing(), gained }
    }

    /// [`draw`](Self::draw) with what another player has just drawn.
    #[inline]
    pub(crate) fn take_over(&mut self, step: &DrawingStep, scratch: &mut FogScratch) -> bool {
        let DrawingStep { before, after, gained } = step;
        let has_changed = !Arc::ptr_eq(&self.drawing, after)
            && !self.drawing.is_of(&after.sources, &after.scanned);
        let new = if Arc::ptr_eq(&self.drawing, before) { gained } else { &after.observed };
        explore(&mut self.explored, new, &mut scratch.new_chunks);
        self.drawing = after.clone();
        self.tracked.take_common(&after.observed, &mut self.tracked_seen);
        has_changed
    }

    /// Draws the same sources again, after the terrain has changed, and observes `scan` too.
    pub(crate) fn refresh(&mut self, scan: &[Area], scratch: &mut FogScratch) {
        let drawing = Arc::make_mut(&mut self.drawing);
        drawing.scanned.extend(scan);
        pass(drawing, &mut scratch.surface);
        explore(&mut self.explored, &drawing.observed, &mut scratch.new_chunks);
        self.tracked.take_common(&drawing.observed, &mut self.tracked_seen);
    }

    /// Explores all that a source observed at several samples. The observed cells stay as they are.
    pub(crate) fn draw_trail(&mut self, trail: Trail<'_>, scratch: &mut FogScratch) {
        trail.draw(&mut scratch.surface, &mut scratch.cells, |cells| {
            self.explore(cells, &mut scratch.new_chunks);
        });
    }

    /// Explores cells that have been in sight. The observed cells stay as they are.
    #[inline]
    pub(crate) fn explore(&mut self, cells: &CellSet, new_chunks: &mut Vec<ChunkKey>) {
        explore(&mut self.explored, cells, new_chunks);
        self.tracked.take_common(cells, &mut self.tracked_seen);
    }

    /// Draws the same sources on the scratch buffer's map, which may be another than before.
    pub(crate) fn redraw(&mut self, scratch: &mut FogScratch) {
        let (map, drawing) = (scratch.surface.canvas.map(), Arc::make_mut(&mut self.drawing));
        self.explored.clip(map);
        drawing.scanned.retain(|area| map.check_area(*area).is_ok());
        pass(drawing, &mut scratch.surface);
        self.explored.merge(&drawing.observed);
        scratch.new_chunks.extend(self.explored.keys());
    }

    /// Observes nothing until the next drawing.
    pub(crate) fn clear_observed(&mut self) {
        self.drawing = Arc::default();
    }

    /// Replaces the explored cells. The observed cells stay only if all of them are among those.
    pub(crate) fn replace_explored(&mut self, explored: CellSet, scratch: &mut FogScratch) {
        if !self.observed().cells().all(|cell| explored.contains(cell)) {
            self.clear_observed();
        }
        scratch.new_chunks.extend(explored.keys());
        self.explored = explored;
    }

    pub(crate) fn track(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.tracked.insert(cell));
    }

    pub(crate) fn has_tracked_cells(&self) -> bool {
        !self.tracked.keys().is_empty()
    }

    pub(crate) fn has_tracked_seen(&self) -> bool {
        !self.tracked_seen.is_empty()
    }

    /// The tracked cells that have been observed since the last call.
    pub(crate) fn take_tracked_seen(&mut self) -> Vec<Cell> {
        std::mem::take(&mut self.tracked_seen)
    }
}

#[inline]
fn pass(Drawing { sources, scanned, observed }: &mut Drawing, surface: &mut Surface) {
    surface.observe(sources, observed);
    scanned.iter().for_each(|area| observed.insert_area(*area));
}

/// Adds `cells` to `explored`, and appends the chunks that it did not have to `new_chunks`.
#[inline]
fn explore(explored: &mut CellSet, cells: &CellSet, new_chunks: &mut Vec<ChunkKey>) {
    explored.merge_noting(cells, |key| new_chunks.push(key));
}
