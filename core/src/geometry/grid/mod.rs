//! The shape of the map's cells, and all arithmetic that depends on it.

mod hex;
#[cfg(test)]
mod tests;
mod wrapping;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Area, CELL, Cell, MapPoint};

/// The shape of a map's cells. In JSON it is the map's `grid`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CellShape {
    /// Squares.
    #[default]
    Square,
    /// Hexagons in rows. A row with an odd `j` is shifted half a cell east.
    HexRows,
    /// Hexagons in columns. A column with an odd `i` is shifted half a cell south.
    HexColumns,
}

/// Which edges of a map are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wrap {
    /// None.
    #[default]
    None,
    /// The east and the west.
    X,
    /// Those, and the north and the south.
    Xy,
}

/// How cells lie on the map: which cell a point is in, where its centre is, how far apart two
/// places are, and which cells touch. A module gets it from [`Context::grid`](crate::Context::grid).
///
/// ```
/// use warfog_core::{Area, Cell, CellShape, Grid, MapPoint, Wrap};
///
/// let grid = Grid::SQUARE;
/// assert_eq!(grid.cell_at(MapPoint::new(-1, 2999)), Cell::new(-1, 2));
/// assert_eq!(grid.centre(Cell::new(-1, 2)), MapPoint::new(-500, 2500));
/// assert_eq!(grid.distance(MapPoint::new(0, 0), MapPoint::new(3000, 4000)), 5000);
///
/// let round = Grid::new(CellShape::HexRows, Wrap::X, Area::of_map(8, 4));
/// assert_eq!(round.centre(Cell::new(7, 1)), MapPoint::new(8000, 1500));
/// assert_eq!(round.ring(Cell::new(7, 1), Cell::new(-8, 2)), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    shape: CellShape,
    wrap: Wrap,
    /// Along each axis that wraps, the map's first cell and the number of its cells. Otherwise 0.
    first: [i16; 2],
    period: [u16; 2],
}

impl Grid {
    /// Square cells, on a map whose edges are not joined.
    pub const SQUARE: Self =
        Self { shape: CellShape::Square, wrap: Wrap::None, first: [0; 2], period: [0; 2] };

    /// The grid of a map with these cells. Shifted rows or columns that wrap must be even in
    /// number, as those of every [`Area::of_map`] are.
    pub fn new(shape: CellShape, wrap: Wrap, map: Area) -> Self {
        let map = map.intersect(Area::of_map(i32::MAX, i32::MAX));
        let axis = |wraps: bool, first: i32, cells: u64| {
            if wraps { (first as i16, cells as u16) } else { (0, 0) }
        };
        let x = axis(wrap != Wrap::None, map.min.x, map.width());
        let y = axis(wrap == Wrap::Xy, map.min.y, map.height());
        Self { shape, wrap, first: [x.0, y.0], period: [x.1, y.1] }
    }

    /// The shape of its cells.
    #[inline]
    pub const fn shape(self) -> CellShape {
        self.shape
    }

    /// Which edges are joined.
    #[inline]
    pub const fn wrap(self) -> Wrap {
        self.wrap
    }

    /// The cell under a point. Past an edge that wraps, it is the cell of the map that lies there.
    #[inline]
    pub fn cell_at(self, point: MapPoint) -> Cell {
        let is_plain = self.shape == CellShape::Square && self.wrap == Wrap::None;
        if is_plain { square_at(point) } else { self.cell_on_any_grid(point) }
    }

    // Here and in `wrapping`, what plain squares do not need is kept out of their callers' loops.
    #[inline(never)]
    fn cell_on_any_grid(self, point: MapPoint) -> Cell {
        self.wrap_cell(match self.shape {
            CellShape::Square => square_at(point),
            _ => self.turn(hex::cell_at(self.turn(point.into()))).into(),
        })
    }

    /// The point in the middle of a cell.
    #[inline]
    pub fn centre(self, cell: Cell) -> MapPoint {
        let MapPoint { x, y } = square_centre(cell);
        let shifted = |along: i32, line: i32| along.saturating_add((line & 1) * (CELL / 2));
        match self.shape {
            CellShape::Square => MapPoint::new(x, y),
            CellShape::HexRows => MapPoint::new(shifted(x, cell.y), y),
            CellShape::HexColumns => MapPoint::new(x, shifted(y, cell.x)),
        }
    }

    /// How far east and south `to` lies of `from` in milli-cells, by the shorter way. Of two ways
    /// that are equally long, it takes the one to the east or the south.
    #[inline]
    pub fn offset(self, from: MapPoint, to: MapPoint) -> [i64; 2] {
        let offset = [i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y)];
        self.shorter_way(offset, CELL.into())
    }

    /// The distance in milli-cells, rounded down. On hexes all six neighbours are 1000 away.
    #[inline]
    pub fn distance(self, from: MapPoint, to: MapPoint) -> u64 {
        let offset = self.offset(from, to);
        match self.shape {
            CellShape::Square => length_squared(offset).isqrt(),
            _ => hex::doubled_length(self.turn(offset)) / 2,
        }
    }

    /// Whether two points are at most `radius` milli-cells apart. Nothing is rounded.
    #[inline]
    pub fn is_within(self, from: MapPoint, to: MapPoint, radius: u32) -> bool {
        let offset = self.offset(from, to);
        match self.shape {
            CellShape::Square => length_squared(offset) <= u64::from(radius).pow(2),
            _ => hex::doubled_length(self.turn(offset)) <= 2 * u64::from(radius),
        }
    }

    /// The number of the ring around `centre` that `cell` lies in, as borders grow. On squares the
    /// rings are octagons: ring 1 has the 8 neighbours, and ring 2 the next 12 cells. On hexes they
    /// have 6, 12, 18 and so on.
    #[inline]
    pub fn ring(self, centre: Cell, cell: Cell) -> u32 {
        if self.shape != CellShape::Square {
            return (self.distance(self.centre(centre), self.centre(cell)) / CELL as u64) as u32;
        }
        let offset = [(centre.x, cell.x), (centre.y, cell.y)].map(|(a, b)| b as i64 - a as i64);
        let [a, b] = self.shorter_way(offset, 1).map(|cells| cells.unsigned_abs() as u32);
        a.max(b).saturating_add(a.min(b) / 2)
    }

    /// The cells that touch `cell` at an edge or a corner: on squares row by row from the north, and
    /// on hexes in a circle. Some may be off the map.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        const SQUARE_STEPS: [[i32; 2]; 8] =
            [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
        let steps = self.hex_steps(cell).map_or(&SQUARE_STEPS[..], |steps| steps);
        steps.iter().map(move |step| self.stepped(cell, *step))
    }

    /// The neighbours that share an edge with `cell`, in pairs that face each other across it: on
    /// squares west and east, then north and south. On hexes the pair in its row or column is first.
    #[inline]
    pub fn opposite_neighbours(self, cell: Cell) -> impl Iterator<Item = [Cell; 2]> {
        const SQUARE_STEPS: [[i32; 2]; 4] = [[-1, 0], [0, -1], [1, 0], [0, 1]];
        let steps = self.hex_steps(cell).map_or(&SQUARE_STEPS[..], |steps| steps);
        let (before, after) = steps.split_at(steps.len() / 2);
        before.iter().zip(after).map(move |(a, b)| [self.stepped(cell, *a), self.stepped(cell, *b)])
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
        let step = match self.hex_steps(cell) {
            Some(steps) if [x, y] != [0, 0] => steps[hex::direction(self.turn([x, y]))],
            _ => [step(x, y), step(y, x)],
        };
        self.stepped(cell, step)
    }

    /// Says what is wrong with `point` on a map of these cells. Where the map wraps, each place has
    /// one valid point: the one that [`wrap_point`](Self::wrap_point) gives.
    ///
    /// # Errors
    /// If it is off the map.
    pub fn check_point(self, map: Area, point: MapPoint) -> Result<(), String> {
        let (cell, Area { min, max }) = (self.without_wrap().cell_at(point), map);
        match self.shape {
            CellShape::Square => map.check_point(point),
            _ if map.contains(cell) => Ok(()),
            _ => Err(format!(
                "{point} is off the map: it lies in the cell {cell}, and cells run from {min} to {max}"
            )),
        }
    }

    /// Swaps x and y on hex columns, which makes them hex rows.
    #[inline]
    fn turn<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.shape == CellShape::HexColumns { [y, x] } else { [x, y] }
    }

    #[inline]
    fn hex_steps(self, cell: Cell) -> Option<&'static [[i32; 2]; 6]> {
        let parity = (self.turn(cell.into())[1] & 1) as usize;
        (self.shape != CellShape::Square).then(|| &hex::STEPS[parity])
    }

    #[inline]
    fn stepped(self, cell: Cell, step: [i32; 2]) -> Cell {
        let [x, y] = self.turn(step);
        self.wrap_cell(Cell::new(cell.x.saturating_add(x), cell.y.saturating_add(y)))
    }
}

#[inline]
fn length_squared(offset: [i64; 2]) -> u64 {
    let [x, y] = offset.map(|along| along.unsigned_abs().pow(2));
    x.saturating_add(y)
}

#[inline]
const fn square_at(point: MapPoint) -> Cell {
    Cell::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

#[inline]
const fn square_centre(cell: Cell) -> MapPoint {
    const fn middle(index: i32) -> i32 {
        index.saturating_mul(CELL).saturating_add(CELL / 2)
    }
    MapPoint::new(middle(cell.x), middle(cell.y))
}

// Short forms for a host that knows its map to be square. `clippy.toml` keeps them out of the engine.
impl MapPoint {
    /// The cell under this point on a square grid. See [`Grid::cell_at`].
    #[inline]
    pub const fn cell(self) -> Cell {
        square_at(self)
    }

    /// The distance in milli-cells on a square grid, rounded down. See [`Grid::distance`].
    pub fn distance(self, other: Self) -> u64 {
        Grid::SQUARE.distance(self, other)
    }
}

impl Cell {
    /// The point in the middle of this cell on a square grid. See [`Grid::centre`].
    pub const fn centre(self) -> MapPoint {
        square_centre(self)
    }
}
