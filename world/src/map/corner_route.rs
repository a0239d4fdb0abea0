//! The shortest route of all among obstacles. It bends only at their corners.

use pathfinding::prelude::astar;
use warfog_core::{Area, CELL, Cell, CellShape, Grid, MapPoint};

use super::{hex_line::as_rows, line::is_line_passable};

/// The search compares every pair of corners, so it gives up past these. The radius is in cells
/// from the route's middle.
const MAX_RADIUS: u32 = 128;
const MAX_CORNERS: usize = 200;
/// Milli-cells that a route keeps from a corner, so that rounding does not put an army inside it.
const CLEARANCE: i32 = 2;

/// The waypoints after `from`. `max_length` is the length of a known route, which limits the search.
/// It is `None` if there is no shorter route, or there are too many cells or corners to try. `grid`
/// does not wrap, and `is_passable` may.
pub(crate) fn shortest_corner_route(
    from: MapPoint,
    to: MapPoint,
    max_length: u64,
    grid: Grid,
    is_passable: impl Fn(Cell) -> bool + Copy,
) -> Option<Vec<MapPoint>> {
    let middle = grid.cell_at(MapPoint::new((from.x + to.x) >> 1, (from.y + to.y) >> 1));
    let radius = u32::try_from(max_length / (2 * CELL as u64) + 1).ok();
    let radius = radius.filter(|cells| *cells <= MAX_RADIUS)?;
    // The order breaks ties, so hex columns get that of hex rows.
    let searched = Area::new([0, 0], [0, 0]).grown(radius).cells();
    let searched = searched.map(|step| as_rows(grid, step.into()));
    let searched = searched.map(|[x, y]| Cell::new(middle.x + x, middle.y + y));
    let mut points = vec![to];
    for cell in searched.filter(|cell| !is_passable(*cell)) {
        each_outer_corner(cell, grid, is_passable, |point| {
            if grid.distance(from, point) + grid.distance(point, to) <= max_length {
                points.push(point);
            }
        });
    }
    if points.len() > MAX_CORNERS {
        return None;
    }
    let steps = |&at: &MapPoint| {
        // Distances are rounded down, so without the 1 a needless bend could look shorter.
        let steps = points.iter().map(move |&next| (next, grid.distance(at, next) + 1));
        steps.filter(move |&(next, length)| {
            grid.distance(from, at) + length + grid.distance(next, to) <= max_length + 1
                && is_line_passable(at, next, grid, is_passable)
        })
    };
    let (mut route, length) = astar(&from, steps, |at| grid.distance(*at, to), |at| *at == to)?;
    route.remove(0);
    (length <= max_length && !route.is_empty()).then_some(route)
}

/// Calls `visit` with a point just outside each corner of `cell` that only passable cells share.
fn each_outer_corner(
    cell: Cell,
    grid: Grid,
    is_passable: impl Fn(Cell) -> bool + Copy,
    mut visit: impl FnMut(MapPoint),
) {
    let centre = grid.centre(cell);
    if grid.shape() == CellShape::Square {
        let is_open = |(dx, dy)| is_passable(Cell::new(cell.x + dx, cell.y + dy));
        let out = CELL / 2 + CLEARANCE;
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            if [(dx, 0), (0, dy), (dx, dy)].into_iter().all(is_open) {
                visit(MapPoint::new(centre.x + dx * out, centre.y + dy * out));
            }
        }
        return;
    }
    let following = grid.neighbours(cell).skip(1).chain(grid.neighbours(cell));
    for (a, b) in grid.neighbours(cell).zip(following) {
        if is_passable(a) && is_passable(b) {
            // A corner is at the mean of three centres.
            let [a, b] = [a, b].map(|it| grid.offset(centre, grid.centre(it)));
            let [x, y] = [0, 1].map(|axis| (a[axis] + b[axis]) as i32 * (334 + CLEARANCE) / CELL);
            visit(MapPoint::new(centre.x + x, centre.y + y));
        }
    }
}
