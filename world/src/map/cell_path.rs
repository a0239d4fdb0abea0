//! The shortest path from cell to cell, by A*.

use pathfinding::prelude::astar;
use warfog_core::{CELL, Cell, CellShape, Grid};

pub(super) const STRAIGHT_COST: u64 = 1_000_000;
pub(super) const DIAGONAL_COST: u64 = 1_414_214;

/// The path, with both ends, and its cost. A diagonal step on squares needs both cells beside it to be passable.
/// It is `None` if there is no path, or if finding it would visit more than `max_visits` cells.
pub(super) fn shortest_cell_path(
    from: Cell,
    to: Cell,
    grid: Grid,
    max_visits: usize,
    is_passable: impl Fn(Cell) -> bool + Copy,
) -> Option<(Vec<Cell>, u64)> {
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
    let mut visited = 0;
    let stop = |cell: &Cell| {
        visited += 1;
        *cell == to || visited > max_visits
    };
    let found = astar(&from, steps, |cell| least_cost(*cell, to, grid), stop);
    found.filter(|(path, _)| path.last() == Some(&to))
}

/// The cost of the path if nothing were in its way.
pub(super) fn least_cost(from: Cell, to: Cell, grid: Grid) -> u64 {
    if grid.shape() != CellShape::Square {
        return u64::from(grid.ring(from, to)) * STRAIGHT_COST;
    }
    let offset = grid.offset(grid.centre(from), grid.centre(to));
    let [dx, dy] = offset.map(|along| along.unsigned_abs() / CELL as u64);
    dx.min(dy) * DIAGONAL_COST + dx.abs_diff(dy) * STRAIGHT_COST
}
