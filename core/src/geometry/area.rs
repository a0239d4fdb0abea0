//! Rectangles of cells.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CELL, Cell, Code, Grid, MapPoint, Refusal, limits};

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
    /// use warfog_core::{Area, Cell};
    ///
    /// let map = Area::of_map(2, 1);
    /// assert_eq!(map, Area::new([-2, -1], [1, 0]));
    /// let town = Cell::new(-1, 0);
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

    /// The place of `cell` among [`cells`](Self::cells), if it lies inside.
    #[inline]
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        let (column, row) = (cell.x.abs_diff(self.min.x), cell.y.abs_diff(self.min.y));
        self.contains(cell).then(|| row as usize * self.width() as usize + column as usize)
    }

    /// The same area with `margin` more cells on every side.
    #[must_use]
    #[inline]
    pub fn grown(self, margin: u32) -> Self {
        let Self { min, max } = self;
        Self::new(
            [min.x, min.y].map(|n| n.saturating_sub_unsigned(margin)),
            [max.x, max.y].map(|n| n.saturating_add_unsigned(margin)),
        )
    }

    /// Says what is wrong with `point` on a map of these square cells. See [`Grid::check_point`].
    ///
    /// # Errors
    /// If it is off the map.
    pub fn check_point(self, point: MapPoint) -> Result<(), String> {
        if self.contains(Grid::SQUARE.cell_at(point)) {
            return Ok(());
        }
        let edge = |cell: i32, into: i32| i64::from(cell) * i64::from(CELL) + i64::from(into);
        let first = [self.min.x, self.min.y].map(|cell| edge(cell, 0));
        let last = [self.max.x, self.max.y].map(|cell| edge(cell, CELL - 1));
        Err(format!("{point} is off the map, which runs from {first:?} to {last:?}"))
    }

    /// Says what is wrong with `area` on a map of these cells.
    ///
    /// # Errors
    /// If its corners are swapped, or one is off the map.
    pub fn check_area(self, area: Self) -> Result<(), String> {
        let Self { min, max } = area;
        if area.width().min(area.height()) == 0 {
            return Err(format!("min {min} lies east or south of max {max}"));
        }
        [min, max].into_iter().find(|cell| !self.contains(*cell)).map_or(Ok(()), |cell| {
            Err(format!("{cell} is off the map, whose cells run from {} to {}", self.min, self.max))
        })
    }

    /// Cells from west to east.
    #[inline]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_area_is_bounded_and_the_right_way_round() {
        let code = |area| Area::of_query(area, Area::of_map(2048, 2048)).err().map(|e| e.code);
        assert_eq!(code(Some(Area::new([0, 0], [1023, 1023]))), None);
        assert_eq!(code(None), Some(Code::TOO_LARGE));
        assert_eq!(code(Some(Area::new([i32::MIN; 2], [i32::MAX; 2]))), Some(Code::TOO_LARGE));
        assert_eq!(code(Some(Area::new([1, 0], [0, 0]))), Some(Code::BAD_REQUEST));
    }
}
