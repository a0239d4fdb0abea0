//! The fog pass: from sources of sight to the cells that they observe.
//!
//! A pass stamps every source onto a dense [`Canvas`], moves the result into the sparse `observed`
//! set, and merges that into `explored`. Recomputing in full is faster than keeping counters up to
//! date, and leaves nothing that could drift.

use warfog_core::{Area, Cell, Grid, contracts::Visibility};

use super::{
    any_grid, canvas::Canvas, cells::CellSet, obstacles::Obstacles, source::FogSource,
    vectors::with_widest,
};

/// A map as a pass needs it. It holds nothing of a viewer's between two passes.
pub struct Surface {
    pub(super) grid: Grid,
    pub(super) canvas: Canvas,
    /// `None` if terrain does not block sight.
    pub(crate) obstacles: Option<Obstacles>,
    /// A buffer for `any_grid`.
    copies: Vec<FogSource>,
}

impl Surface {
    /// One on which nothing blocks sight.
    pub fn new(map: Area, grid: Grid) -> Self {
        Self { grid, canvas: Canvas::new(map), obstacles: None, copies: Vec::new() }
    }

    /// Replaces `cells` with those that `sources` observe.
    pub(super) fn observe(&mut self, sources: &[FogSource], cells: &mut CellSet) {
        if self.grid != Grid::SQUARE {
            return self.observe_on_any_grid(sources, cells);
        }
        match &mut self.obstacles {
            None => with_widest(
                #[inline(always)]
                || self.canvas.stamp(sources),
            ),
            Some(obstacles) => obstacles.mark_all(sources, &mut self.canvas),
        }
        self.canvas.drain(sources, cells);
    }

    #[inline(never)]
    fn observe_on_any_grid(&mut self, sources: &[FogSource], cells: &mut CellSet) {
        let Self { grid, canvas, obstacles, copies } = self;
        copies.clear();
        for source in sources {
            any_grid::mark(*source, *grid, obstacles.as_mut(), canvas, copies);
        }
        canvas.drain(copies, cells);
    }

    /// A cell that hides `cell` from a source that has it within its radius and does not see it.
    pub(crate) fn hiding(&self, cell: Cell, source: FogSource) -> Option<Cell> {
        self.obstacles.as_ref()?.hiding(cell, source, self.grid)
    }
}

/// Observed and explored cells.
#[derive(Default)]
pub struct Fog {
    /// The cells in sight at the last pass.
    pub observed: CellSet,
    /// The cells that have ever been in sight.
    pub explored: CellSet,
}

impl Fog {
    /// Observes from `sources`, and no others.
    pub fn pass(&mut self, sources: &[FogSource], surface: &mut Surface) {
        surface.observe(sources, &mut self.observed);
        self.explored.merge(&self.observed);
    }

    pub(super) fn visibility(&self, cell: Cell) -> Visibility {
        visibility(&self.observed, &self.explored, cell)
    }
}

pub(super) fn visibility(observed: &CellSet, explored: &CellSet, cell: Cell) -> Visibility {
    if observed.contains(cell) {
        Visibility::Observed
    } else if explored.contains(cell) {
        Visibility::Explored
    } else {
        Visibility::Unexplored
    }
}
