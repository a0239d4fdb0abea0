//! The shortest path from cell to cell, by A*.

use warfog_core::{CELL, Cell, CellShape, Grid, Wrap};

use super::search::{Search, Step};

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
    let estimate = |cell| least_cost(cell, to, grid);
    Search::run((from, ()), to, estimate, max_visits, |Step { cell, cost, .. }, search| {
        for next in grid.neighbours(cell).filter(|next| is_passable(*next)) {
            let is_diagonal = is_square && next.x != cell.x && next.y != cell.y;
            let beside = [Cell::new(cell.x, next.y), Cell::new(next.x, cell.y)];
            if !is_diagonal || beside.into_iter().all(is_passable) {
                let cost = cost + if is_diagonal { DIAGONAL_COST } else { STRAIGHT_COST };
                search.reach(Step { cell: next, how: (), cost });
            }
        }
    })
}

/// The cost of the path if nothing were in its way.
#[inline]
pub(super) fn least_cost(from: Cell, to: Cell, grid: Grid) -> u64 {
    if grid.shape() != CellShape::Square {
        return u64::from(grid.ring(from, to)) * STRAIGHT_COST;
    }
    let [dx, dy] = if grid.wrap() == Wrap::None {
        [from.x.abs_diff(to.x), from.y.abs_diff(to.y)].map(u64::from)
    } else {
        grid.offset(grid.centre(from), grid.centre(to)).map(|it| it.unsigned_abs() / CELL as u64)
    };
    dx.min(dy) * DIAGONAL_COST + dx.abs_diff(dy) * STRAIGHT_COST
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::astar;
    use warfog_core::{Area, Rolls};

    use super::*;

    /// Short routes are those of the first release, whose search was that one.
    #[test]
    fn of_equal_paths_it_takes_the_one_that_the_librarys_search_does() {
        let (grid, mut found) = (Grid::SQUARE, 0);
        for seed in 0..40 {
            let roll = Rolls::new("").roll("map").number(seed);
            let [from, to] = [Cell::new(-19, -12), Cell::new(18, roll.below(40) as i32 - 20)];
            let is_blocked = |cell: &Cell| {
                roll.id(cell.to_string()).chance(seed as u32) && ![from, to].contains(cell)
            };
            let land = std::collections::BTreeSet::from_iter(
                Area::of_map(20, 20).cells().filter(|it| !is_blocked(it)),
            );
            let steps = |&cell: &Cell| {
                let is_open = |next: &Cell| {
                    [*next, Cell::new(cell.x, next.y), Cell::new(next.x, cell.y)]
                        .iter()
                        .all(|it| land.contains(it))
                };
                Vec::from_iter(
                    grid.neighbours(cell)
                        .filter(is_open)
                        .map(|next| (next, least_cost(cell, next, grid))),
                )
            };
            let expected =
                astar(&from, steps, |cell| least_cost(*cell, to, grid), |cell| *cell == to);
            assert_eq!(
                shortest_cell_path(from, to, grid, usize::MAX, |it| land.contains(&it)),
                expected
            );
            found += usize::from(expected.is_some());
        }
        assert!(found > 20, "{found}");
    }
}
