//! The shortest path from cell to cell, by A*.

use pathfinding::prelude::astar;
use warfog_core::{CELL, Cell, CellShape, Grid};

/// The cells that one search may visit: all of a map of 1024 by 1024.
pub(crate) const MAX_VISITED_CELLS: u32 = 1 << 20;
const STRAIGHT_COST: u64 = 1_000_000;
const DIAGONAL_COST: u64 = 1_414_214;

/// The path, with both ends. A diagonal step on squares needs both cells beside it to be passable.
/// It is `None` if there is no path, or if finding it would visit too many cells.
pub(crate) fn shortest_cell_path(
    from: Cell,
    to: Cell,
    grid: Grid,
    is_passable: impl Fn(Cell) -> bool + Copy,
) -> Option<Vec<Cell>> {
    let is_square = grid.shape() == CellShape::Square;
    let steps = |&cell: &Cell| {
        grid.neighbours(cell).filter_map(move |next| {
            if !is_square || next.x == cell.x || next.y == cell.y {
                return is_passable(next).then_some((next, STRAIGHT_COST));
            }
            let passed = [next, Cell::new(cell.x, next.y), Cell::new(next.x, cell.y)];
            passed.into_iter().all(is_passable).then_some((next, DIAGONAL_COST))
        })
    };
    let least_cost = |cell: &Cell| {
        if !is_square {
            return u64::from(grid.ring(*cell, to)) * STRAIGHT_COST;
        }
        let offset = grid.offset(grid.centre(*cell), grid.centre(to));
        let [dx, dy] = offset.map(|along| along.unsigned_abs() / CELL as u64);
        dx.min(dy) * DIAGONAL_COST + dx.abs_diff(dy) * STRAIGHT_COST
    };
    let mut visited = 0;
    let stop = |cell: &Cell| {
        visited += 1;
        *cell == to || visited > MAX_VISITED_CELLS
    };
    let (path, _) = astar(&from, steps, least_cost, stop)?;
    (path.last() == Some(&to)).then_some(path)
}
