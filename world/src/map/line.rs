//! Whether an army can march in a straight line.

use warfog_core::{Cell, CellShape, Grid, MapPoint};

use super::{hex_line, square_line};

/// Whether the straight line crosses only passable cells. `plane` does not wrap, and `is_passable`
/// may.
pub(super) fn is_line_passable(
    from: MapPoint,
    to: MapPoint,
    plane: Grid,
    is_passable: impl Fn(Cell) -> bool,
) -> bool {
    match plane.shape() {
        CellShape::Square => square_line::is_passable(from, to, plane, is_passable),
        _ => hex_line::is_passable(from, to, plane, is_passable),
    }
}
