//! Connected regions of cells. They are kept as runs of cells along each row, since a label for
//! each cell of the largest map would take 64 MB.

use warfog_core::{Area, Cell, CellShape, Grid};

/// What two cells must share to be connected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Connectivity {
    Edges,
    EdgesAndCorners,
}

/// Adjacent cells of one row, from x = `first` to x = `last`.
struct Run {
    first: i32,
    last: i32,
    /// The index of the region's first run. While building, it is the run's union-find parent.
    region: u32,
}

pub(crate) struct Regions {
    north: i32,
    runs: Vec<Run>,
    /// Where each row's runs start, and where the last row's end.
    rows: Vec<usize>,
}

impl Regions {
    /// Finds the regions among the cells of `area` that are `inside`.
    pub fn new(
        area: Area,
        grid: Grid,
        connectivity: Connectivity,
        inside: impl Fn(Cell) -> bool,
    ) -> Self {
        let (mut runs, mut rows) = (Vec::<Run>::new(), vec![0]);
        let mut above = 0..0;
        let is_square = grid.shape() == CellShape::Square;
        let corner_overlap = i32::from(is_square && connectivity == Connectivity::EdgesAndCorners);
        for y in area.min.y..=area.max.y {
            let start = runs.len();
            for x in (area.min.x..=area.max.x).filter(|&x| inside(Cell::new(x, y))) {
                match runs[start..].last_mut() {
                    Some(run) if run.last + 1 == x => run.last = x,
                    _ => runs.push(Run { first: x, last: x, region: runs.len() as u32 }),
                }
            }
            for index in start..runs.len() {
                let (west, east) =
                    (runs[index].first - corner_overlap, runs[index].last + corner_overlap);
                above.start += runs[above.clone()].partition_point(|run| run.last < west);
                let touching = runs[above.clone()].partition_point(|run| run.first <= east);
                for other in above.start..above.start + touching {
                    join(&mut runs, index, other);
                }
            }
            above = start..runs.len();
            rows.push(runs.len());
        }
        let mut regions = Self { north: area.min.y, runs, rows };
        if grid != Grid::SQUARE {
            regions.join_ends(grid, connectivity);
        }
        for index in 0..regions.runs.len() {
            regions.runs[index].region = root(&mut regions.runs, index) as u32;
        }
        regions
    }

    /// The region that a cell belongs to, if any.
    pub fn region_of(&self, cell: Cell) -> Option<u32> {
        self.run_of(cell).map(|index| self.runs[index].region)
    }

    fn run_of(&self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(cell.y.checked_sub(self.north)?).ok()?;
        let start = *self.rows.get(row)?;
        let runs = &self.runs[start..*self.rows.get(row + 1)?];
        let index = runs.partition_point(|run| run.last < cell.x);
        (runs.get(index)?.first <= cell.x).then_some(start + index)
    }

    /// Joins the runs that touch without sharing a column. Hexes and joined edges let them do that
    /// only at the ends of a run, and along the first row.
    fn join_ends(&mut self, grid: Grid, connectivity: Connectivity) {
        for (row, y) in (0..self.rows.len() - 1).zip(self.north..) {
            for index in self.rows[row]..self.rows[row + 1] {
                let Run { first, last, .. } = self.runs[index];
                let step = if row == 0 { 1 } else { (last - first).max(1) as usize };
                for cell in (first..=last).step_by(step).map(|x| Cell::new(x, y)) {
                    let join_with = |next| {
                        if let Some(other) = self.run_of(next) {
                            join(&mut self.runs, index, other);
                        }
                    };
                    if connectivity == Connectivity::Edges {
                        grid.opposite_neighbours(cell).flatten().for_each(join_with);
                    } else {
                        grid.neighbours(cell).for_each(join_with);
                    }
                }
            }
        }
    }
}

fn join(runs: &mut [Run], a: usize, b: usize) {
    let (a, b) = (root(runs, a), root(runs, b));
    runs[a.max(b)].region = a.min(b) as u32;
}

fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].region as usize != index {
        runs[index].region = runs[runs[index].region as usize].region;
        index = runs[index].region as usize;
    }
    index
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::bfs_reach;
    use proptest::prelude::*;
    use warfog_core::Wrap;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn regions_equal_a_flood_fill(
            bits: u64, by_corners: bool, start in (-4..4, -4..4),
            shape in prop::sample::select(vec![CellShape::Square, CellShape::HexRows, CellShape::HexColumns]),
            wrap in prop::sample::select(vec![Wrap::None, Wrap::X, Wrap::Xy]),
        ) {
            let (area, start) = (Area::of_map(4, 4), Cell::new(start.0, start.1));
            let inside = |c: Cell| c == start || area.contains(c) && bits >> (c.y * 8 + c.x + 36) & 1 == 1;
            let (grid, is_hex) = (Grid::new(shape, wrap, area), shape != CellShape::Square);
            let around = |&c: &Cell| {
                grid.neighbours(c).filter(move |n| inside(*n) && (by_corners || is_hex || n.x == c.x || n.y == c.y))
            };
            let flooded: Vec<Cell> = bfs_reach(start, around).collect();
            let connectivity = if by_corners { Connectivity::EdgesAndCorners } else { Connectivity::Edges };
            let regions = Regions::new(area, grid, connectivity, inside);
            for cell in Area::of_map(5, 5).cells() {
                prop_assert_eq!(regions.region_of(cell).is_some(), inside(cell));
                prop_assert_eq!(regions.region_of(cell) == regions.region_of(start), flooded.contains(&cell));
            }
        }
    }
}
