//! Connected groups of cells. They are kept as runs along each row, since a label for each cell of
//! the largest map would take 64 MB.

use warfog_core::{Area, Cell};

struct Run {
    first: i32,
    last: i32,
    /// While building, an earlier run of the same group; then the group's first run.
    group: u32,
}

pub(crate) struct Regions {
    north: i32,
    runs: Vec<Run>,
    /// Where each row's runs start, and where the last row's end.
    rows: Vec<usize>,
}

impl Regions {
    /// Groups the cells that are `inside`, joined by edges and, if asked, by corners.
    pub(crate) fn new(area: Area, by_corners: bool, inside: impl Fn(Cell) -> bool) -> Self {
        let (mut runs, mut rows) = (Vec::<Run>::new(), vec![0]);
        let mut above = 0..0;
        for y in area.min.y..=area.max.y {
            let start = runs.len();
            for x in (area.min.x..=area.max.x).filter(|&x| inside(Cell::new(x, y))) {
                match runs[start..].last_mut() {
                    Some(run) if run.last + 1 == x => run.last = x,
                    _ => runs.push(Run { first: x, last: x, group: runs.len() as u32 }),
                }
            }
            let slack = i32::from(by_corners);
            for index in start..runs.len() {
                let (west, east) = (runs[index].first - slack, runs[index].last + slack);
                above.start += runs[above.clone()].partition_point(|run| run.last < west);
                let touching = runs[above.clone()].partition_point(|run| run.first <= east);
                for other in above.start..above.start + touching {
                    let (a, b) = (root(&mut runs, index), root(&mut runs, other));
                    runs[a.max(b)].group = a.min(b) as u32;
                }
            }
            above = start..runs.len();
            rows.push(runs.len());
        }
        for index in 0..runs.len() {
            runs[index].group = root(&mut runs, index) as u32;
        }
        Self { north: area.min.y, runs, rows }
    }

    /// The group that a cell belongs to, if any.
    pub(crate) fn of(&self, cell: Cell) -> Option<u32> {
        let row = usize::try_from(cell.y.checked_sub(self.north)?).ok()?;
        let runs = &self.runs[*self.rows.get(row)?..*self.rows.get(row + 1)?];
        let run = runs.get(runs.partition_point(|run| run.last < cell.x))?;
        (run.first <= cell.x).then_some(run.group)
    }
}

fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].group as usize != index {
        runs[index].group = runs[runs[index].group as usize].group;
        index = runs[index].group as usize;
    }
    index
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::bfs_reach;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn groups_equal_a_flood_fill(bits: u64, by_corners: bool, start in (-4..4, -4..4)) {
            let (area, start) = (Area::of_map(4, 4), Cell::new(start.0, start.1));
            let inside = |c: Cell| c == start || area.contains(c) && bits >> (c.y * 8 + c.x + 36) & 1 == 1;
            let around = |c: &Cell| {
                let (c, block) = (*c, Area::new([c.x - 1, c.y - 1], [c.x + 1, c.y + 1]));
                block.cells().filter(move |n| inside(*n) && (by_corners || n.x == c.x || n.y == c.y))
            };
            let flooded: Vec<Cell> = bfs_reach(start, around).collect();
            let regions = Regions::new(area, by_corners, inside);
            for cell in Area::of_map(5, 5).cells() {
                prop_assert_eq!(regions.of(cell).is_some(), inside(cell));
                prop_assert_eq!(regions.of(cell) == regions.of(start), flooded.contains(&cell));
            }
        }
    }
}
