//! Sight that terrain blocks, on hexagons.
//!
//! One cell sees another if no wall lies on the line between their centres. A line that runs along
//! edges needs only one of its two sides to be free. That is symmetric, whatever the two cells are.
//! Small circles look the shadow of each wall up, and the others are scanned ring by ring.

use std::sync::OnceLock;

use warfog_core::{Area, CELL, Cell, CellShape, Grid, Wrap};

use super::{
    canvas::Canvas,
    hex::{Sextant, as_rows, cells_between},
    shadow::{NearView, Walls},
};

/// The most rings that [`cast_near`] takes.
pub(super) const NEAR: i32 = 8;

/// For a source on an even line of cells, or for one on an odd line.
struct Shadows {
    /// The cells within each number of rings.
    circles: [NearView; NEAR as usize + 1],
    /// For a wall on each of 15 rows of 16 cells: the cells whose line it blocks on one side, and
    /// those whose line it blocks on the other.
    of_walls: Vec<[NearView; 2]>,
}

impl Shadows {
    fn new(shape: CellShape, parity: i32) -> Self {
        let (origin, area) = (Cell::new(parity, parity), Area::of_map(1, 1));
        let grid = Grid::new(shape, Wrap::None, area);
        let mut all =
            Self { circles: Default::default(), of_walls: vec![Default::default(); 15 * 16] };
        let place = |cell: Cell| [cell.x, cell.y].map(|it| (it - parity + NEAR) as usize);
        let cells = Area::new(origin, origin).grown(NEAR as u32).cells();
        for cell in cells.filter(|cell| grid.ring(origin, *cell) <= NEAR as u32) {
            let [column, row] = place(cell);
            for circle in &mut all.circles[grid.ring(origin, cell) as usize..] {
                circle[row] |= 1 << column;
            }
            for pair in cells_between(origin, cell, shape) {
                for (side, [x, y]) in pair.map(place).into_iter().enumerate() {
                    all.of_walls[(y - 1) * 16 + x - 1][side][row] |= 1 << column;
                }
            }
        }
        all
    }

    #[inline]
    fn around(cell: Cell, shape: CellShape) -> &'static Self {
        static TABLES: [[OnceLock<Shadows>; 2]; 2] = [const { [const { OnceLock::new() }; 2] }; 2];
        let parity = as_rows(shape, cell.into())[1] & 1;
        TABLES[usize::from(shape == CellShape::HexColumns)][parity as usize]
            .get_or_init(|| Self::new(shape, parity))
    }
}

/// Marks what can be seen from a cell of the map within up to [`NEAR`] rings, which cross no seam.
#[inline]
pub(super) fn cast_near(
    from: Cell,
    rings: i32,
    shape: CellShape,
    walls: &Walls,
    canvas: &mut Canvas,
) {
    let shadows = Shadows::around(from, shape);
    // A wall on the last ring hides nothing.
    let (inner, mut near) = (&shadows.circles[(rings - 1).max(0) as usize], [0u64; 4]);
    for row in 0..15 {
        let bits = walls.row_from(Cell::new(from.x - 7, from.y - 7 + row as i32));
        near[row / 4] |= (bits & u64::from(inner[row + 1] >> 1)) << (row % 4 * 16);
    }
    let mut hidden = [NearView::default(); 2];
    for (mut bits, of_walls) in near.into_iter().zip(shadows.of_walls.chunks(64)) {
        while bits != 0 {
            let shadow = &of_walls[bits.trailing_zeros() as usize];
            for (row, shadow) in hidden.as_flattened_mut().iter_mut().zip(shadow.as_flattened()) {
                *row |= shadow;
            }
            bits &= bits - 1;
        }
    }
    #[allow(clippy::needless_range_loop, reason = "it indexes three tables")]
    for row in (NEAR - rings) as usize..(NEAR + rings) as usize + 1 {
        let seen = shadows.circles[rings as usize][row] & !(hidden[0][row] & hidden[1][row]);
        canvas.mark_17(Cell::new(from.x - NEAR, from.y - NEAR + row as i32), seen);
    }
}

/// Marks what can be seen from a cell of the map within any number of rings, and within `window`.
pub(super) fn cast(
    from: Cell,
    rings: i32,
    window: Area,
    grid: Grid,
    walls: &Walls,
    canvas: &mut Canvas,
) {
    let (map, plane) = (canvas.map(), grid.without_wrap());
    // A line between two cells of the window strays at most one cell from it.
    let is_wall = |cell: Cell| {
        let on_map = grid.wrap_cell(cell);
        !window.grown(1).contains(cell) || map.contains(on_map) && walls.contains(on_map)
    };
    let is_shorter_way = |cell: Cell| {
        let offset = plane.offset(plane.centre(from), plane.centre(cell));
        let mut axes = offset.into_iter().zip(grid.period());
        axes.all(|(way, cells)| cells.is_none_or(|cells| 2 * way.abs() <= (cells * CELL).into()))
    };
    canvas.mark(from, true);
    // The lit wedges, each between two slopes. A slope is a fraction of an index over a depth.
    let (mut wedges, mut next) = (Vec::new(), Vec::new());
    for sextant in Sextant::around(from, grid.shape()) {
        wedges.clear();
        wedges.push([(0, 1), (1, 1)]);
        for depth in 1..=rings {
            for [start, end] in wedges.drain(..) {
                let first = (2 * start.0 * depth + start.1) / (2 * start.1);
                let last = (2 * end.0 * depth + end.1 - 1) / (2 * end.1);
                let mut open_from = None;
                for index in first..=last {
                    let cell = sextant.cell(depth, index);
                    let is_lit =
                        start.0 * depth <= index * start.1 && index * end.1 <= end.0 * depth;
                    if is_lit && window.contains(cell) && is_shorter_way(cell) {
                        canvas.mark(grid.wrap_cell(cell), true);
                    }
                    let edge = if index == first { start } else { (2 * index - 1, 2 * depth) };
                    if is_wall(cell) {
                        next.extend(open_from.take().map(|start| [start, edge]));
                    } else {
                        open_from.get_or_insert(edge);
                    }
                }
                next.extend(open_from.map(|start| [start, end]));
            }
            std::mem::swap(&mut wedges, &mut next);
        }
    }
}
