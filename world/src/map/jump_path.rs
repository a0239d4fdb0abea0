//! The shortest path from cell to cell over any distance, by Harabor and Grastien's jump point search.
//!
//! Of all the shortest paths it follows only those that take their diagonal steps first. Such a path
//! bends only where an obstacle ends, so the search jumps over the cells in between.

use warfog_core::{Cell, Grid};

use super::{
    cell_path::{DIAGONAL_COST, STRAIGHT_COST, least_cost},
    directions::Directions,
    jump_table::{JumpEnd, JumpTable},
    search::{Search, Step},
};

/// A jump stops after so many steps, or a search in open land would run to the map's edges.
const MAX_STRAIGHT_STEPS: i32 = 512;
const MAX_DIAGONAL_STEPS: i32 = 32;

/// With the direction in which the path enters the cell.
type Node = Step<Option<u8>>;

struct Jumps<'a, P> {
    directions: Directions<P>,
    table: &'a JumpTable,
    goal: Cell,
    goal_tile: usize,
    max_steps: i32,
}

/// The path's ends and bends, with its cost. It is as short as `shortest_cell_path`'s.
pub(super) fn shortest_jump_path(
    from: Cell,
    to: Cell,
    table: &JumpTable,
    directions: Directions<impl Fn(Cell) -> bool>,
) -> Option<(Vec<Cell>, u64)> {
    let (grid, start, goal) = (directions.grid, directions.swapped(from), directions.swapped(to));
    let jumps = Jumps {
        directions,
        table,
        goal,
        goal_tile: table.tile_of(goal),
        max_steps: max_steps(grid),
    };
    let on_map = |cell| jumps.directions.swapped(cell);
    let estimate = |cell| least_cost(on_map(cell), to, grid);
    let (cells, cost) = Search::run((start, None), goal, estimate, usize::MAX, |step, search| {
        jumps.successors(step).for_each(|next| search.reach(next));
    })?;
    Some((cells.into_iter().map(on_map).collect(), cost))
}

/// Less than half way round the map, so that two bends tell which way the path goes.
fn max_steps(grid: Grid) -> i32 {
    let halves = grid.period().into_iter().flatten().map(|cells| (cells - 1) / 2);
    halves.fold(MAX_STRAIGHT_STEPS, i32::min).max(1)
}

impl<P: Fn(Cell) -> bool> Jumps<'_, P> {
    fn successors(
        &self,
        Step { cell, how: entered, cost: so_far }: Node,
    ) -> impl Iterator<Item = Node> {
        let directions = &self.directions;
        // The turns from its direction that a shortest path may take here.
        let turns = match entered {
            None => 0..=directions.count() as i8 - 1,
            Some(direction) if direction % 2 == 1 => -1..=1,
            Some(direction) => directions.openings(cell, direction).fold(0..=0, |turns, side| {
                let widest = side * directions.widest_turn();
                widest.min(*turns.start())..=widest.max(*turns.end())
            }),
        };
        turns.filter_map(move |turn| {
            let direction = directions.turned(entered.unwrap_or(0), turn);
            let is_diagonal = direction % 2 == 1;
            let steps = if is_diagonal {
                self.diagonal_jump(cell, direction)
            } else {
                self.straight_jump(cell, direction)
            }?;
            let cost =
                if is_diagonal && directions.is_square() { DIAGONAL_COST } else { STRAIGHT_COST };
            let next = directions.wrapped(directions.after(cell, direction, steps));
            Some(Step { cell: next, how: Some(direction), cost: so_far + cost * steps as u64 })
        })
    }

    /// The steps to the next cell that the search must look at, unless an obstacle comes first.
    #[inline(always)]
    fn straight_jump(&self, mut cell: Cell, direction: u8) -> Option<i32> {
        let (Self { directions, table, goal, goal_tile, max_steps }, mut steps) = (self, 0);
        loop {
            let jump = table.jump(cell, direction, directions);
            let next = directions.wrapped(directions.after(cell, direction, jump.steps()));
            if table.tile_of(cell) == *goal_tile {
                let step = if goal.y == cell.y { goal.x - cell.x } else { goal.y - cell.y }.abs();
                if (1..jump.steps()).contains(&step)
                    && directions.after(cell, direction, step) == *goal
                {
                    return Some((steps + step).min(*max_steps));
                }
            }
            steps += jump.steps();
            match jump.end() {
                _ if steps > *max_steps => return Some(*max_steps),
                JumpEnd::Obstacle => return None,
                JumpEnd::TileEdge if next != *goal => cell = next,
                _ => return Some(steps),
            }
        }
    }

    /// The same, where a cell also counts if a straight jump from it finds one.
    fn diagonal_jump(&self, mut cell: Cell, direction: u8) -> Option<i32> {
        let (directions, most) = (&self.directions, self.max_steps.min(MAX_DIAGONAL_STEPS));
        let sides = [-1, 1].map(|turn| directions.turned(direction, turn));
        for steps in 1..=most {
            let is_open = |direction| directions.is_open(directions.after(cell, direction, 1));
            if !is_open(direction) || directions.is_square() && !sides.into_iter().all(is_open) {
                return None;
            }
            cell = directions.wrapped(directions.after(cell, direction, 1));
            if cell == self.goal
                || sides.into_iter().any(|side| self.straight_jump(cell, side).is_some())
            {
                return Some(steps);
            }
        }
        Some(most)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use warfog_core::{Area, CellShape, Checker, Rolls, Wrap};

    use crate::map::{Map, MapSetup, cell_path::shortest_cell_path};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 150, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn it_is_as_short_as_a_search_of_every_cell(
            seed: u64, half in [2..50, 2..50], blocked in prop::sample::select(vec![0, 1, 10, 30, 40]),
            shape in prop::sample::select(vec![CellShape::Square, CellShape::HexRows, CellShape::HexColumns]),
            wrap in prop::sample::select(vec![Wrap::None, Wrap::X, Wrap::Xy]),
        ) {
            let (area, roll) = (Area::of_map(half[0], half[1]), Rolls::new("").roll("map").number(seed));
            let rows = area.rows(|cell| if roll.id(cell.to_string()).chance(blocked) { '^' } else { '.' });
            let map = Map::read(&MapSetup::new(half[0], half[1]).grid(shape).wrap(wrap).terrain(rows), &Checker::default());
            let land = Vec::from_iter(area.cells().filter(|cell| map.is_passable(*cell)));
            for trip in 0..6 {
                let [from, to] = ["from", "to"].map(|end| *roll.id(end).number(trip).pick(&land).unwrap());
                let plain = shortest_cell_path(from, to, map.grid(), usize::MAX, |cell| map.is_passable(cell));
                prop_assert_eq!(map.jump_path(from, to).map(|(_, cost)| cost), plain.map(|(_, cost)| cost));
            }
        }
    }
}
