//! One player's fog. Drawing it writes nothing but that player's fog and a scratch buffer.

use warfog_core::{Area, Cell, Grid, contracts::Visibility};

use super::{
    cells::{CellSet, ChunkKey},
    pass::{Fog, Surface},
    source::FogSource,
    trail::Trail,
};

/// What drawing needs. It holds nothing of a player's between two calls.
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
}

#[derive(Default)]
pub(crate) struct PlayerFog {
    /// What the observed cells were drawn from.
    sources: Vec<FogSource>,
    /// The areas that are observed without a source.
    scanned: Vec<Area>,
    fog: Fog,
    /// Cells that another module wants to hear about once they are observed.
    tracked: CellSet,
    /// Those that have been observed, and are yet to be announced.
    tracked_seen: Vec<Cell>,
}

impl PlayerFog {
    /// The fog of a save. It observes nothing until [`redraw`](Self::redraw).
    pub(crate) fn restored(sources: Vec<FogSource>, scanned: Vec<Area>, explored: CellSet) -> Self {
        let fog = Fog { observed: CellSet::default(), explored };
        Self { sources, scanned, fog, ..Self::default() }
    }

    pub(crate) fn sources(&self) -> &[FogSource] {
        &self.sources
    }

    pub(crate) fn scanned(&self) -> &[Area] {
        &self.scanned
    }

    pub(crate) fn observed(&self) -> &CellSet {
        &self.fog.observed
    }

    pub(crate) fn explored(&self) -> &CellSet {
        &self.fog.explored
    }

    pub(crate) fn visibility(&self, cell: Cell) -> Visibility {
        self.fog.visibility(cell)
    }

    pub(crate) fn write_bytes(&self, area: Area, grid: Grid, bytes: &mut [u8]) {
        self.fog.write_bytes(area, grid, bytes);
    }

    /// Observes `scanned` and from `sources`, and nothing else. Returns whether those have changed.
    pub(crate) fn draw(
        &mut self,
        sources: &[FogSource],
        scanned: &[Area],
        scratch: &mut FogScratch,
    ) -> bool {
        self.update(sources, scanned, scratch, Self::pass)
    }

    /// The same with what another player has just drawn.
    pub(crate) fn copy_drawing(&mut self, other: &Self, scratch: &mut FogScratch) -> bool {
        self.update(&other.sources, &other.scanned, scratch, |Self { fog, .. }, _| {
            fog.observed.copy_from(&other.fog.observed);
            fog.explored.merge(&fog.observed);
        })
    }

    #[inline]
    fn update(
        &mut self,
        sources: &[FogSource],
        scanned: &[Area],
        scratch: &mut FogScratch,
        observe: impl FnOnce(&mut Self, &mut Surface),
    ) -> bool {
        let has_changed = self.sources != sources || self.scanned != scanned;
        if has_changed {
            sources.clone_into(&mut self.sources);
            scanned.clone_into(&mut self.scanned);
            let chunks = self.fog.explored.keys().len();
            observe(self, &mut scratch.surface);
            if self.fog.explored.keys().len() != chunks {
                scratch.new_chunks.extend(self.fog.observed.keys());
            }
        }
        self.tracked.take_common(&self.fog.observed, &mut self.tracked_seen);
        has_changed
    }

    #[inline]
    fn pass(&mut self, surface: &mut Surface) {
        self.fog.pass(&self.sources, surface);
        if !self.scanned.is_empty() {
            self.scanned.iter().for_each(|area| self.fog.observed.insert_area(*area));
            self.fog.explored.merge(&self.fog.observed);
        }
    }

    /// Draws the same sources again, after the terrain has changed, and observes `scan` too.
    pub(crate) fn refresh(&mut self, scan: &[Area], scratch: &mut FogScratch) {
        self.scanned.extend(scan);
        self.pass(&mut scratch.surface);
        scratch.new_chunks.extend(self.fog.observed.keys());
        self.tracked.take_common(&self.fog.observed, &mut self.tracked_seen);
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
        let chunks = self.fog.explored.keys().len();
        self.fog.explored.merge(cells);
        if self.fog.explored.keys().len() != chunks {
            new_chunks.extend(cells.keys());
        }
        self.tracked.take_common(cells, &mut self.tracked_seen);
    }

    /// Draws the same sources on the scratch buffer's map, which may be another than before.
    pub(crate) fn redraw(&mut self, scratch: &mut FogScratch) {
        let map = scratch.surface.canvas.map();
        self.fog.explored.clip(map);
        self.scanned.retain(|area| map.check_area(*area).is_ok());
        self.pass(&mut scratch.surface);
        scratch.new_chunks.extend(self.fog.explored.keys());
    }

    /// Observes nothing until the next drawing.
    pub(crate) fn clear_observed(&mut self) {
        self.sources.clear();
        self.scanned.clear();
        self.fog.observed.clear();
    }

    /// Replaces the explored cells. The observed cells stay only if all of them are among those.
    pub(crate) fn replace_explored(&mut self, explored: CellSet, scratch: &mut FogScratch) {
        if !self.fog.observed.cells().all(|cell| explored.contains(cell)) {
            self.clear_observed();
        }
        scratch.new_chunks.extend(explored.keys());
        self.fog.explored = explored;
    }

    pub(crate) fn track(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.tracked.insert(cell));
    }

    pub(crate) fn has_tracked_cells(&self) -> bool {
        !self.tracked.keys().is_empty()
    }

    /// The tracked cells that have been observed since the last call.
    pub(crate) fn take_tracked_seen(&mut self) -> Vec<Cell> {
        std::mem::take(&mut self.tracked_seen)
    }
}
