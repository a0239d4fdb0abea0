//! Walking a straight line through square cells.

use warfog_core::{CELL, Cell, Grid, MapPoint};

/// Whether the straight line crosses only passable cells. It may graze a corner, but not squeeze
/// between two cells that touch at one.
pub(super) fn is_passable(
    from: MapPoint,
    to: MapPoint,
    grid: Grid,
    is_passable: impl Fn(Cell) -> bool,
) -> bool {
    let (mut cell, goal) = (grid.cell_at(from), grid.cell_at(to));
    let [dx, dy] = grid.offset(from, to);
    // How far along an axis the line has gone when it leaves the cell.
    let to_edge = |index: i32, start: i32, delta: i64| {
        i64::from(((index + i32::from(delta > 0)) * CELL - start).abs())
    };
    while is_passable(cell) {
        if cell == goal {
            return true;
        }
        // When it crosses the next edge on each axis, both scaled by `dx * dy` to avoid dividing.
        let across = to_edge(cell.x, from.x, dx) * dy.abs();
        let down = to_edge(cell.y, from.y, dy) * dx.abs();
        let step_x = cell.x != goal.x && (cell.y == goal.y || across <= down);
        let step_y = cell.y != goal.y && (cell.x == goal.x || down <= across);
        let next = Cell::new(
            cell.x + dx.signum() as i32 * i32::from(step_x),
            cell.y + dy.signum() as i32 * i32::from(step_y),
        );
        if !is_passable(Cell::new(next.x, cell.y)) && !is_passable(Cell::new(cell.x, next.y)) {
            return false;
        }
        cell = next;
    }
    false
}
