//! Steps, lines and circles on hexagons.

use warfog_core::{Cell, CellShape};

use super::canvas::Canvas;

/// The steps to the neighbours, in a circle: half cells along a line of cells, then whole lines.
const STEPS: [[i32; 2]; 6] = [[2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1]];

/// A sixth of the rings around a cell. The ring at `depth` has the cells from 0 to `depth` in it,
/// which lie in a straight line.
#[derive(Clone, Copy)]
pub(super) struct Sextant {
    shape: CellShape,
    /// In the units of [`STEPS`].
    origin: [i32; 2],
    outward: [i32; 2],
    across: [i32; 2],
}

impl Sextant {
    pub(super) fn around(cell: Cell, shape: CellShape) -> [Self; 6] {
        let origin = in_half_cells(cell, shape);
        std::array::from_fn(|n| Self {
            shape,
            origin,
            outward: STEPS[n],
            across: STEPS[(n + 2) % 6],
        })
    }

    #[inline]
    pub(super) fn cell(self, depth: i32, index: i32) -> Cell {
        let [along, line] = [0, 1]
            .map(|axis| self.origin[axis] + depth * self.outward[axis] + index * self.across[axis]);
        as_rows(self.shape, [along >> 1, line]).into()
    }

    /// The depth and the index of `cell`, if it lies in this sextant.
    fn find(self, cell: Cell) -> Option<[i32; 2]> {
        let (place, cross) =
            (in_half_cells(cell, self.shape), |a: [i32; 2], b: [i32; 2]| a[0] * b[1] - a[1] * b[0]);
        let offset = [place[0] - self.origin[0], place[1] - self.origin[1]];
        let [depth, index] =
            [cross(offset, self.across), cross(self.outward, offset)].map(|it| it / 2);
        (0..=depth).contains(&index).then_some([depth, index])
    }
}

/// The cells that the line between two centres crosses, without its ends. Where it runs along an
/// edge, the two cells of a pair are those on either side of it. Otherwise they are the same.
pub(super) fn cells_between(
    from: Cell,
    to: Cell,
    shape: CellShape,
) -> impl Iterator<Item = [Cell; 2]> {
    let found = Sextant::around(from, shape).into_iter().find_map(|it| Some((it, it.find(to)?)));
    found.into_iter().flat_map(|(sextant, [depths, index])| {
        (1..depths).map(move |depth| {
            [0, 1].map(|tie| sextant.cell(depth, (2 * index * depth + depths - tie) / (2 * depths)))
        })
    })
}

/// Marks the cells of the map that are at most `rings` from `centre`.
#[inline]
pub(super) fn mark_circle(centre: Cell, rings: i32, shape: CellShape, canvas: &mut Canvas) {
    let ([middle, line], map) = (in_half_cells(centre, shape), canvas.map());
    let [least, most] = [map.min, map.max].map(|corner| as_rows(shape, corner.into()));
    for other in (line - rings).max(least[1])..(line + rings).min(most[1]) + 1 {
        let reach = 2 * rings - (other - line).abs();
        let cells = ((middle - reach) >> 1).max(least[0])..=((middle + reach) >> 1).min(most[0]);
        match shape {
            CellShape::HexColumns => canvas.fill_column(other, cells),
            _ => canvas.fill_row(other, cells),
        }
    }
}

/// Swaps x and y on hex columns, which makes them hex rows.
#[inline]
pub(super) fn as_rows(shape: CellShape, [x, y]: [i32; 2]) -> [i32; 2] {
    if shape == CellShape::HexColumns { [y, x] } else { [x, y] }
}

#[inline]
fn in_half_cells(cell: Cell, shape: CellShape) -> [i32; 2] {
    let [along, line] = as_rows(shape, cell.into());
    [2 * along + (line & 1), line]
}
