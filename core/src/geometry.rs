//! Points, cells and straight legs on the map.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Code, Millis, Refusal, limits};

/// Milli-cells along a cell's side.
pub const CELL: i32 = 1000;

macro_rules! pair {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(from = "[i32; 2]", into = "[i32; 2]")]
        pub struct $name {
            /// Grows eastward.
            pub x: i32,
            /// Grows southward.
            pub y: i32,
        }

        impl $name {
            /// The one at `x`, `y`.
            pub const fn new(x: i32, y: i32) -> Self {
                Self { x, y }
            }
        }

        impl From<[i32; 2]> for $name {
            fn from([x, y]: [i32; 2]) -> Self {
                Self { x, y }
            }
        }

        impl From<$name> for [i32; 2] {
            fn from(pair: $name) -> Self {
                [pair.x, pair.y]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "[{}, {}]", self.x, self.y)
            }
        }
    };
}

pair! {
    /// A position in milli-cells from the map's centre, `[x, y]` on the wire.
    MapPoint
}
pair! {
    /// A cell of the map, counted from its centre, `[i, j]` on the wire.
    Cell
}

impl MapPoint {
    /// The cell under this point.
    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(CELL), self.y.div_euclid(CELL))
    }

    /// The distance in milli-cells, rounded down.
    pub fn distance(self, other: Self) -> u64 {
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        square(self.x, other.x).saturating_add(square(self.y, other.y)).isqrt()
    }
}

impl Cell {
    /// The point in the middle of this cell.
    pub const fn centre(self) -> MapPoint {
        const fn middle(index: i32) -> i32 {
            index.saturating_mul(CELL).saturating_add(CELL / 2)
        }
        MapPoint::new(middle(self.x), middle(self.y))
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// The north-west cell.
    pub min: Cell,
    /// The south-east cell.
    pub max: Cell,
}

impl Area {
    /// The cells from `min` to `max`.
    pub fn new(min: impl Into<Cell>, max: impl Into<Cell>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// All of a map with these half sizes.
    ///
    /// ```
    /// use warfog_core::{Area, MapPoint};
    ///
    /// let map = Area::of_map(2, 1);
    /// assert_eq!(map, Area::new([-2, -1], [1, 0]));
    /// let town = MapPoint::new(-1, 500).cell();
    /// assert_eq!(map.rows(|cell| if cell == town { 'S' } else { '.' }), ["....", ".S.."]);
    /// ```
    pub fn of_map(half_width: i32, half_height: i32) -> Self {
        let [x, y] = [half_width, half_height].map(|half| half.clamp(1, limits::HALF_MAP));
        Self::new([-x, -y], [x - 1, y - 1])
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// Says what is wrong with `point` on a map of these cells.
    ///
    /// # Errors
    /// If it is off the map.
    pub fn check_point(self, point: MapPoint) -> Result<(), String> {
        if self.contains(point.cell()) {
            return Ok(());
        }
        let edge = |cell: i32, into: i32| i64::from(cell) * i64::from(CELL) + i64::from(into);
        let first = [self.min.x, self.min.y].map(|cell| edge(cell, 0));
        let last = [self.max.x, self.max.y].map(|cell| edge(cell, CELL - 1));
        Err(format!("{point} is off the map, which runs from {first:?} to {last:?}"))
    }

    /// Cells from west to east.
    pub fn width(self) -> u64 {
        (i64::from(self.max.x) - i64::from(self.min.x) + 1).max(0) as u64
    }

    /// Cells from north to south.
    pub fn height(self) -> u64 {
        (i64::from(self.max.y) - i64::from(self.min.y) + 1).max(0) as u64
    }

    /// The cells that both hold, which may be none.
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        Self::new(
            [self.min.x.max(other.min.x), self.min.y.max(other.min.y)],
            [self.max.x.min(other.max.x), self.max.y.min(other.max.y)],
        )
    }

    /// The smallest area that holds both.
    #[must_use]
    pub fn hull(self, other: Self) -> Self {
        Self::new(
            [self.min.x.min(other.min.x), self.min.y.min(other.min.y)],
            [self.max.x.max(other.max.x), self.max.y.max(other.max.y)],
        )
    }

    /// Every cell, row by row from the north.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
    }

    /// One string for each row, north first, with a character for each cell.
    pub fn rows(self, mut symbol: impl FnMut(Cell) -> char) -> Vec<String> {
        (self.min.y..=self.max.y)
            .map(|y| (self.min.x..=self.max.x).map(|x| symbol(Cell::new(x, y))).collect())
            .collect()
    }

    /// The area that a query covers: the one that it asked for, or else the whole `map`.
    ///
    /// # Errors
    /// `bad_request` if its corners are swapped, `too_large` past [`limits::AREA_CELLS`].
    pub fn of_query(asked: Option<Self>, map: Self) -> Result<Self, Refusal> {
        let (area, limit) = (asked.unwrap_or(map), limits::AREA_CELLS);
        match area.width().saturating_mul(area.height()) {
            0 => Err(Refusal::bad_request(format!(
                "area: min {} lies east or south of max {}",
                area.min, area.max
            ))),
            1..=limits::AREA_CELLS => Ok(area),
            cells => {
                let message =
                    format!("{cells} cells are too many: give an area of at most {limit}");
                Err(Refusal::new(Code::TOO_LARGE, message).with("limit", limit))
            }
        }
    }
}

/// A straight stretch at a steady speed. An army that stands has a leg whose ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    /// Where it starts.
    pub from: MapPoint,
    /// Where it ends.
    pub to: MapPoint,
    /// When the army leaves `from`.
    pub starts_ms: Millis,
    /// When it reaches `to`.
    pub ends_ms: Millis,
}

impl Leg {
    /// Standing at one point.
    pub const fn standing(at: MapPoint) -> Self {
        Self { from: at, to: at, starts_ms: Millis::ZERO, ends_ms: Millis::ZERO }
    }

    /// The position at `time`: `from` before the leg, `to` after it, and in between
    /// `from + (to - from) * elapsed / duration`, the quotient truncated toward zero.
    ///
    /// ```
    /// use warfog_core::{Leg, MapPoint};
    ///
    /// let (from, to) = (MapPoint::new(0, 0), MapPoint::new(3000, 0));
    /// let leg = Leg { from, to, starts_ms: 0.into(), ends_ms: 90_000.into() };
    /// assert_eq!(leg.position(30_000.into()), MapPoint::new(1000, 0));
    /// ```
    #[inline]
    pub fn position(&self, time: Millis) -> MapPoint {
        if time >= self.ends_ms {
            return self.to;
        }
        let elapsed = (time - self.starts_ms).get() as i64;
        let duration = (self.ends_ms - self.starts_ms).get().max(1) as i64;
        let along = |from: i32, to: i32| {
            let span = i64::from(to) - i64::from(from);
            let moved = match span.checked_mul(elapsed) {
                Some(product) => product / duration,
                None => (i128::from(span) * i128::from(elapsed) / i128::from(duration)) as i64,
            };
            (i64::from(from) + moved) as i32
        };
        MapPoint::new(along(self.from.x, self.to.x), along(self.from.y, self.to.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_round_toward_the_north_west() {
        assert_eq!(MapPoint::new(-1, 999).cell(), Cell::new(-1, 0));
        assert_eq!(MapPoint::new(-1000, -1001).cell(), Cell::new(-1, -2));
        assert_eq!(Cell::new(-1, 2).centre(), MapPoint::new(-500, 2500));
    }

    #[test]
    fn a_position_truncates_toward_the_start_and_never_overflows() {
        let (from, to) = (MapPoint::new(0, 0), MapPoint::new(-10, 10));
        let leg = Leg { from, to, starts_ms: 100.into(), ends_ms: 103.into() };
        let path = [0, 100, 101, 102, 103, 999].map(|ms| leg.position(ms.into()).x);
        assert_eq!(path, [0, 0, -3, -6, -10, -10]);

        let (from, to) = (MapPoint::new(i32::MIN, 0), MapPoint::new(i32::MAX, 0));
        let leg = Leg { from, to, starts_ms: Millis::ZERO, ends_ms: (1 << 52).into() };
        assert_eq!(leg.position((1 << 51).into()).x, -1);
    }

    #[test]
    fn a_query_area_is_bounded_and_the_right_way_round() {
        let code = |area| Area::of_query(area, Area::of_map(2048, 2048)).err().map(|e| e.code);
        assert_eq!(code(Some(Area::new([0, 0], [1023, 1023]))), None);
        assert_eq!(code(None), Some(Code::TOO_LARGE));
        assert_eq!(code(Some(Area::new([i32::MIN; 2], [i32::MAX; 2]))), Some(Code::TOO_LARGE));
        assert_eq!(code(Some(Area::new([1, 0], [0, 0]))), Some(Code::BAD_REQUEST));
    }
}
