//! The fog pass: from sources of sight to the cells that they observe.
//!
//! A pass stamps every source onto a dense [`Canvas`] that all players share, moves the result into
//! the player's sparse `observed` set, and merges that into `explored`. Recomputing in full is
//! faster than keeping counters up to date, and leaves nothing that could drift.

mod canvas;
mod cells;
mod disc;
mod shadow;
#[cfg(test)]
mod tests;
mod trail;

pub use canvas::Canvas;
pub use cells::CellSet;
pub(crate) use cells::{Chunk, ChunkKey};
use serde::{Deserialize, Serialize};
pub use shadow::Walls;
pub(crate) use trail::Trail;
use warfog_core::{Cell, MapPoint, contracts::Visibility};

/// Something that sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// Its exact position.
    pub at: MapPoint,
    /// In milli-cells, at most [`Source::MOST_RADIUS`].
    pub radius: u32,
}

impl Source {
    /// The largest radius that the rules can give.
    pub const MOST_RADIUS: u32 = 1_024_000;
}

/// One player's fog.
#[derive(Default)]
pub struct Fog {
    /// The cells in sight at the last pass.
    pub observed: CellSet,
    /// The cells that have ever been in sight.
    pub explored: CellSet,
}

impl Fog {
    /// Observes from `sources`, and no others. With `walls`, they hide what lies behind them.
    pub fn pass(&mut self, sources: &[Source], canvas: &mut Canvas, walls: Option<&Walls>) {
        canvas.observe(sources, walls, &mut self.observed);
        self.explored.merge(&self.observed);
    }

    /// How well the player knows a cell.
    pub fn visibility(&self, cell: Cell) -> Visibility {
        if self.observed.contains(cell) {
            Visibility::Observed
        } else if self.explored.contains(cell) {
            Visibility::Explored
        } else {
            Visibility::Unexplored
        }
    }
}
