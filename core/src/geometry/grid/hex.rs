//! Hexagons in rows. Columns are the same with x and y swapped.
//!
//! Rows are a whole cell apart, so a hexagon is stretched from north to south by `2 / sqrt(3)`.
//! `4x² + 3y²` undoes that wherever a true angle or a true circle is needed.

use crate::CELL;

/// The steps to the neighbours, clockwise from the west: from an even row, and from an odd one.
pub(super) const STEPS: [[[i32; 2]; 6]; 2] = [
    [[-1, 0], [-1, -1], [0, -1], [1, 0], [0, 1], [-1, 1]],
    [[-1, 0], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1]],
];

/// The hexagon that a point lies in. An edge belongs to the cell south or east of it.
pub(super) fn cell_at(point: [i32; 2]) -> [i32; 2] {
    let ([x, y], cell) = (point.map(i64::from), i64::from(CELL));
    let nearest_in = |row: i64| {
        let x = x - (row & 1) * cell / 2;
        let (dx, dy) = (x.rem_euclid(cell) - cell / 2, y - row * cell - cell / 2);
        (4 * dx * dx + 3 * dy * dy, [x.div_euclid(cell) as i32, row as i32])
    };
    let row = (y - cell / 2).div_euclid(cell);
    let (north, south) = (nearest_in(row), nearest_in(row + 1));
    if north.0 < south.0 { north.1 } else { south.1 }
}

/// Twice the length of an offset, which is a whole number.
#[inline]
pub(super) fn doubled_length(offset: [i64; 2]) -> u64 {
    let [x, y] = offset.map(i64::unsigned_abs);
    (2 * y).max(2 * x + y)
}

/// The index of the step that runs most nearly along an offset.
pub(super) fn direction(offset: [i64; 2]) -> usize {
    let [x, y] = offset.map(i128::from);
    match (2 * x.abs() > 3 * y.abs(), x < 0, y < 0) {
        (true, true, _) => 0,
        (false, true, true) => 1,
        (false, false, true) => 2,
        (true, false, _) => 3,
        (false, false, false) => 4,
        (false, true, false) => 5,
    }
}
