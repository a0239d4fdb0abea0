//! What one source sees, by the manual's rule and another author's shadowcaster.

use std::collections::BTreeSet;

use warfog_core::{Area, Cell, Grid, MapPoint};

pub fn seen_from(
    at: MapPoint,
    radius: u32,
    map: Area,
    blocks: impl Fn(Cell) -> bool,
) -> BTreeSet<Cell> {
    let (grid, mut seen) = (Grid::SQUARE, BTreeSet::new());
    let (origin, cell) = (grid.cell_at(at), |(x, y): (isize, isize)| Cell::new(x as i32, y as i32));
    symmetric_shadowcasting::compute_fov(
        (origin.x as isize, origin.y as isize),
        &mut |at| !map.contains(cell(at)) || blocks(cell(at)),
        &mut |at| _ = seen.insert(cell(at)),
    );
    seen.retain(|cell| map.contains(*cell) && grid.is_within(at, grid.centre(*cell), radius));
    seen
}
