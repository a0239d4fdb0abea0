//! A source of sight, and the rule of what it sees.

use warfog_core::{Cell, CellShape, Grid, MapPoint};

/// Something that sees, at one moment. It observes the cells whose centres are within its radius,
/// the edge included. On hexagons it measures from the centre of its own cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FogSource {
    pub(crate) at: MapPoint,
    pub(crate) radius: u32,
    pub(crate) elevation: u16,
    /// The greatest stealth that it sees through.
    pub(crate) detect: u16,
}

impl FogSource {
    /// The longest radius: 1,024 cells.
    pub const MAX_RADIUS: u32 = 1_024_000;

    /// A source on the ground, with its position and its radius in milli-cells. A radius past
    /// [`MAX_RADIUS`](Self::MAX_RADIUS) counts as that.
    #[inline]
    pub fn new(at: impl Into<MapPoint>, radius: u32) -> Self {
        Self { at: at.into(), radius: radius.min(Self::MAX_RADIUS), elevation: 0, detect: 0 }
    }

    /// The same source, looking over the cells that block up to this height.
    #[must_use]
    #[inline]
    pub fn elevation(self, elevation: u16) -> Self {
        Self { elevation, ..self }
    }

    /// The point that its radius is measured from.
    #[inline(always)]
    pub(crate) fn eye(self, grid: Grid) -> MapPoint {
        if grid.shape() == CellShape::Square { self.at } else { grid.centre(grid.cell_at(self.at)) }
    }

    /// The rule of sight. Terrain that blocks sight can only take such cells away.
    #[inline(always)]
    pub(crate) fn sees(self, grid: Grid, cell: Cell) -> bool {
        grid.is_within(self.eye(grid), grid.centre(cell), self.radius)
    }
}
