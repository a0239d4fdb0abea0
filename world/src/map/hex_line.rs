//! Walking a straight line through hexagons.

use warfog_core::{CELL, Cell, CellShape, Grid, MapPoint};

/// The farthest that a hexagon and its margin reach from its row, rounded up.
const REACH: i64 = 669;

/// Whether the straight line keeps a milli-cell away from every cell that is not passable. Positions
/// are rounded by up to that much, and an army that is off the map cannot be seen. `grid` does not
/// wrap.
pub(super) fn is_passable(
    from: MapPoint,
    to: MapPoint,
    grid: Grid,
    is_passable: impl Fn(Cell) -> bool,
) -> bool {
    let [start, end] = [from, to].map(|point| as_rows(grid, point.into()).map(i64::from));
    let (way, cell) = ([end[0] - start[0], end[1] - start[1]], i64::from(CELL));
    let (north, south) = (start[1].min(end[1]), start[1].max(end[1]));
    let is_row_passable = |row: i64| {
        let middle = row * cell + cell / 2;
        let x_at = |y: i64| (way[0] * (y.clamp(north, south) - start[1])).checked_div(way[1]);
        let [a, b] = [x_at(middle - REACH).unwrap_or(0), x_at(middle + REACH).unwrap_or(way[0])];
        let [west, east] =
            [a.min(b) - cell - 2, a.max(b) + 3].map(|x| (start[0] + x).div_euclid(cell));
        (west..=east).all(|column| {
            let cell = Cell::from(as_rows(grid, [column as i32, row as i32]));
            let passes_by = || !enters(as_rows(grid, grid.offset(grid.centre(cell), from)), way);
            is_passable(cell) || passes_by()
        })
    };
    [from, to].into_iter().all(|point| is_passable(grid.cell_at(point)))
        && (from == to
            || ((north - REACH).div_euclid(cell)..=(south + REACH).div_euclid(cell))
                .all(is_row_passable))
}

/// Swaps x and y on hex columns, which makes them hex rows.
pub(super) fn as_rows<T>(grid: Grid, [x, y]: [T; 2]) -> [T; 2] {
    if grid.shape() == CellShape::HexColumns { [y, x] } else { [x, y] }
}

/// Whether more than a point of a line lies in the hexagon around the origin, or in its margin.
fn enters(start: [i64; 2], way: [i64; 2]) -> bool {
    // The part of the way that lies between each pair of opposite edges, as fractions.
    let (mut first, mut last) = ((0, 1), (1, 1));
    let is_before = |a: (i64, i64), b: (i64, i64)| a.0 * b.1 < b.0 * a.1;
    for ([x, y], edge) in [([1, 0], 501), ([2, 3], 2005), ([2, -3], 2005)] {
        let [at, step] = [start, way].map(|it| it[0] * x + it[1] * y);
        if step == 0 && at.abs() > edge {
            return false;
        }
        if step != 0 {
            let [entry, exit] = [-edge, edge].map(|edge| (edge - at * step.signum(), step.abs()));
            first = if is_before(first, entry) { entry } else { first };
            last = if is_before(exit, last) { exit } else { last };
        }
    }
    is_before(first, last)
}
