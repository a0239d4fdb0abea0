//! One player's fog. Drawing it writes nothing but that player's fog and a scratch buffer.

use warfog_core::{Area, Cell, contracts::Visibility};

use super::{
    canvas::Canvas,
    cells::{CellSet, ChunkKey},
    pass::{self, Fog},
    shadow::Walls,
    source::Source,
    trail::Trail,
};

/// The buffers that drawing needs. They hold nothing of a player's between two calls.
pub(crate) struct FogScratch {
    canvas: Canvas,
    cells: CellSet,
    /// Chunks that the last call may have explored for the first time. The caller takes them.
    pub new_chunks: Vec<ChunkKey>,
}

impl FogScratch {
    pub(crate) fn new(map: Area) -> Self {
        Self { canvas: Canvas::new(map), cells: CellSet::default(), new_chunks: Vec::new() }
    }

    /// The cells that one source observes.
    pub(crate) fn observe(&mut self, source: Source, walls: Option<&Walls>) -> &CellSet {
        pass::observe(&[source], &mut self.canvas, walls, &mut self.cells);
        &self.cells
    }
}

#[derive(Default)]
pub(crate) struct PlayerFog {
    /// What the observed cells were drawn from.
    sources: Vec<Source>,
    fog: Fog,
    /// Cells that another module wants to hear about once they are observed.
    tracked: CellSet,
    /// Those that have been observed, and are yet to be announced.
    tracked_seen: Vec<Cell>,
}

impl PlayerFog {
    /// The fog of a save. It observes nothing until [`redraw`](Self::redraw).
    pub(crate) fn restored(sources: Vec<Source>, explored: CellSet) -> Self {
        Self { sources, fog: Fog { observed: CellSet::default(), explored }, ..Self::default() }
    }

    pub(crate) fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub(crate) fn observed(&self) -> &CellSet {
        &self.fog.observed
    }

    pub(crate) fn explored(&self) -> &CellSet {
        &self.fog.explored
    }

    pub(crate) fn visibility(&self, cell: Cell) -> Visibility {
        if self.fog.observed.contains(cell) {
            Visibility::Observed
        } else if self.fog.explored.contains(cell) {
            Visibility::Explored
        } else {
            Visibility::Unexplored
        }
    }

    /// Observes from `sources`, and no others.
    pub(crate) fn draw(
        &mut self,
        sources: &[Source],
        walls: Option<&Walls>,
        scratch: &mut FogScratch,
    ) {
        if self.sources != sources {
            sources.clone_into(&mut self.sources);
            self.update(scratch, |fog, canvas| fog.pass(sources, canvas, walls));
        }
        self.tracked.take_common(&self.fog.observed, &mut self.tracked_seen);
    }

    /// Observes what another player has just drawn from the same sources.
    pub(crate) fn copy_drawing(&mut self, other: &Self, scratch: &mut FogScratch) {
        if self.sources != other.sources {
            self.sources.clone_from(&other.sources);
            self.update(scratch, |fog, _| {
                fog.observed.copy_from(&other.fog.observed);
                fog.explored.merge(&fog.observed);
            });
        }
        self.tracked.take_common(&self.fog.observed, &mut self.tracked_seen);
    }

    #[inline]
    fn update(&mut self, scratch: &mut FogScratch, observe: impl FnOnce(&mut Fog, &mut Canvas)) {
        let chunks = self.fog.explored.keys().len();
        observe(&mut self.fog, &mut scratch.canvas);
        if self.fog.explored.keys().len() != chunks {
            scratch.new_chunks.extend(self.fog.observed.keys());
        }
    }

    /// Explores all that a source observed at several samples. The observed cells stay as they are.
    pub(crate) fn draw_trail(
        &mut self,
        trail: Trail<'_>,
        walls: Option<&Walls>,
        scratch: &mut FogScratch,
    ) {
        trail.draw(&mut scratch.canvas, walls, &mut scratch.cells, |cells| {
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
    pub(crate) fn redraw(&mut self, walls: Option<&Walls>, scratch: &mut FogScratch) {
        self.fog.explored.clip(scratch.canvas.map());
        self.fog.pass(&self.sources, &mut scratch.canvas, walls);
        scratch.new_chunks.extend(self.fog.explored.keys());
    }

    /// Observes nothing until the next drawing.
    pub(crate) fn clear_observed(&mut self) {
        self.sources.clear();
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
