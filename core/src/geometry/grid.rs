//! The shape of the map's cells, and all arithmetic that depends on it.

use crate::{CELL, Cell, MapPoint};

/// How cells lie on the map: which cell a point is in, where its centre is, how far apart two
/// places are, and which cells touch. A module gets it from [`Context::grid`](crate::Context::grid).
///
/// ```
/// use warfog_core::{Cell, Grid, MapPoint};
///
/// let grid = Grid::SQUARE;
/// assert_eq!(grid.cell_at(MapPoint::new(-1, 2999)), Cell::new(-1, 2));
/// assert_eq!(grid.centre(Cell::new(-1, 2)), MapPoint::new(-500, 2500));
/// assert_eq!(grid.distance(MapPoint::new(0, 0), MapPoint::new(3000, 4000)), 5000);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {}

impl Grid {
    /// Square cells, on a map whose edges are not joined.
    pub const SQUARE: Self = Self {};

    /// The cell under a point.
    #[inline]
    pub const fn cell_at(self, point: MapPoint) -> Cell {
        Cell::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
    }

    /// The point in the middle of a cell.
    #[inline]
    pub const fn centre(self, cell: Cell) -> MapPoint {
        const fn middle(index: i32) -> i32 {
            index.saturating_mul(CELL).saturating_add(CELL / 2)
        }
        MapPoint::new(middle(cell.x), middle(cell.y))
    }

    /// How far east and south `to` lies of `from`, in milli-cells.
    #[inline]
    pub fn offset(self, from: MapPoint, to: MapPoint) -> [i64; 2] {
        [i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y)]
    }

    /// The distance in milli-cells, rounded down.
    #[inline]
    pub fn distance(self, from: MapPoint, to: MapPoint) -> u64 {
        self.distance_squared(from, to).isqrt()
    }

    /// Whether two points are at most `radius` milli-cells apart. Nothing is rounded.
    #[inline]
    pub fn is_within(self, from: MapPoint, to: MapPoint, radius: u32) -> bool {
        self.distance_squared(from, to) <= u64::from(radius).pow(2)
    }

    /// The number of the ring around `centre` that `cell` lies in, as borders grow. On squares the
    /// rings are octagons: ring 1 has the 8 neighbours, and ring 2 the next 12 cells.
    #[inline]
    pub fn ring(self, centre: Cell, cell: Cell) -> u32 {
        let (a, b) = (centre.x.abs_diff(cell.x), centre.y.abs_diff(cell.y));
        a.max(b).saturating_add(a.min(b) / 2)
    }

    /// The cells that touch `cell` at an edge or a corner, row by row from the north. Some may be
    /// off the map.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        const STEPS: [[i32; 2]; 8] =
            [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
        STEPS.into_iter().map(move |step| stepped(cell, step))
    }

    /// The neighbours that share an edge with `cell`, in pairs that face each other across it: west
    /// and east, then north and south.
    #[inline]
    pub fn opposite_neighbours(self, cell: Cell) -> impl Iterator<Item = [Cell; 2]> {
        [[1, 0], [0, 1]]
            .into_iter()
            .map(move |[x, y]| [stepped(cell, [-x, -y]), stepped(cell, [x, y])])
    }

    /// The neighbour of `cell` that lies most nearly in the direction of an [`offset`](Self::offset),
    /// or `cell` itself for none. It may be off the map.
    ///
    /// ```
    /// use warfog_core::{Cell, Grid};
    ///
    /// let toward = |offset| Grid::SQUARE.neighbour_toward(Cell::new(0, 0), offset);
    /// assert_eq!([[900, -100], [900, -500]].map(toward), [Cell::new(1, 0), Cell::new(1, -1)]);
    /// ```
    pub fn neighbour_toward(self, cell: Cell, [x, y]: [i64; 2]) -> Cell {
        // 70/169 is the tangent of 22.5 degrees, which lies between an axis and a diagonal.
        let step = |along: i64, across: i64| {
            let counts = i128::from(along).abs() * 169 > i128::from(across).abs() * 70;
            if counts { along.signum() as i32 } else { 0 }
        };
        stepped(cell, [step(x, y), step(y, x)])
    }

    #[inline]
    fn distance_squared(self, from: MapPoint, to: MapPoint) -> u64 {
        let [x, y] = self.offset(from, to).map(|along| along.unsigned_abs().pow(2));
        x.saturating_add(y)
    }
}

#[inline]
fn stepped(cell: Cell, [x, y]: [i32; 2]) -> Cell {
    Cell::new(cell.x.saturating_add(x), cell.y.saturating_add(y))
}

// Short forms for a host that knows its map to be square. `clippy.toml` keeps them out of the engine.
impl MapPoint {
    /// The cell under this point on a square grid. See [`Grid::cell_at`].
    #[inline]
    pub const fn cell(self) -> Cell {
        Grid::SQUARE.cell_at(self)
    }

    /// The distance in milli-cells on a square grid, rounded down. See [`Grid::distance`].
    pub fn distance(self, other: Self) -> u64 {
        Grid::SQUARE.distance(self, other)
    }
}

impl Cell {
    /// The point in the middle of this cell on a square grid. See [`Grid::centre`].
    pub const fn centre(self) -> MapPoint {
        Grid::SQUARE.centre(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Area;

    const GRID: Grid = Grid::SQUARE;

    #[test]
    #[allow(clippy::disallowed_methods, reason = "this tests the short forms")]
    fn cells_round_toward_the_north_west() {
        assert_eq!(MapPoint::new(-1, 999).cell(), Cell::new(-1, 0));
        assert_eq!(MapPoint::new(-1000, -1001).cell(), Cell::new(-1, -2));
        assert_eq!(Cell::new(-1, 2).centre(), MapPoint::new(-500, 2500));
    }

    #[test]
    fn a_distance_rounds_down_and_a_radius_does_not() {
        let (from, to) = (MapPoint::new(0, 0), MapPoint::new(1000, -1000));
        assert_eq!(GRID.distance(from, to), 1414);
        assert_eq!([1414, 1415].map(|radius| GRID.is_within(from, to, radius)), [false, true]);
        let (low, high) = (MapPoint::new(i32::MIN, i32::MIN), MapPoint::new(i32::MAX, i32::MAX));
        assert_eq!(GRID.distance(low, high), u64::from(u32::MAX));
    }

    #[test]
    fn the_first_ring_is_the_neighbours() {
        let centre = Cell::new(-3, 4);
        let ring = |n| Area::of_map(9, 9).cells().filter(move |cell| GRID.ring(centre, *cell) == n);
        assert_eq!([0, 1, 2, 3].map(|n| ring(n).count()), [1, 8, 12, 16]);
        assert!(ring(1).eq(GRID.neighbours(centre)));
        let pairs = GRID.opposite_neighbours(centre).map(|pair| pair.map(<[i32; 2]>::from));
        assert!(pairs.eq([[[-4, 4], [-2, 4]], [[-3, 3], [-3, 5]]]));
    }
}
