//! Maps whose edges are joined.
//!
//! Such a map repeats without end. Each place has one position on the map, which is the one that is
//! stored and shown, and a copy of it at every whole number of maps away.

use super::{Grid, Wrap};
use crate::{Area, CELL, Cell, Leg, MapPoint, Millis};

impl Grid {
    /// The same cells on an endless plane, where each copy of a place is another place.
    #[must_use]
    #[inline]
    pub const fn without_wrap(self) -> Self {
        Self { shape: self.shape, ..Self::SQUARE }
    }

    /// After how many cells the map repeats to the east and to the south, if it does.
    #[inline]
    pub fn period(self) -> [Option<i32>; 2] {
        self.period.map(|cells| (cells > 0).then_some(cells.into()))
    }

    /// The cell of the map that `cell` is a copy of.
    #[inline]
    pub fn wrap_cell(self, cell: Cell) -> Cell {
        if self.wrap == Wrap::None {
            return cell;
        }
        Cell::new(self.wrap_index(0, cell.x), self.wrap_index(1, cell.y))
    }

    /// The point of the map that `point` is a copy of.
    #[inline]
    pub fn wrap_point(self, point: MapPoint) -> MapPoint {
        if self.wrap == Wrap::None { point } else { self.point_on_map(point) }
    }

    #[inline(never)]
    fn point_on_map(self, point: MapPoint) -> MapPoint {
        let copy = self.without_wrap().cell_at(point);
        let cell = self.wrap_cell(copy);
        moved(point, [cell.x - copy.x, cell.y - copy.y].map(|it| i64::from(it) * i64::from(CELL)))
    }

    /// The copy of `point` that is nearest to `from`.
    #[inline]
    pub fn nearest_copy(self, from: MapPoint, point: MapPoint) -> MapPoint {
        if self.wrap == Wrap::None { point } else { moved(from, self.offset(from, point)) }
    }

    /// Where an army on `leg` is at `time`. It takes the shorter way, and is otherwise where
    /// [`Leg::position`] has it.
    #[inline]
    pub fn position(self, leg: Leg, time: Millis) -> MapPoint {
        if self.wrap == Wrap::None {
            return leg.position(time);
        }
        let from = self.wrap_point(leg.from);
        self.wrap_point(Leg { from, to: self.nearest_copy(from, leg.to), ..leg }.position(time))
    }

    /// Whether `area` holds `cell`, or a copy of it.
    #[inline]
    pub fn covers(self, area: Area, cell: Cell) -> bool {
        let along = |period: Option<i32>, min: i32, max: i32, index: i32| {
            let past_min = i64::from(index) - i64::from(min);
            let past_min = period.map_or(past_min, |cells| past_min.rem_euclid(cells.into()));
            (0..=i64::from(max) - i64::from(min)).contains(&past_min)
        };
        let [x, y] = self.period();
        along(x, area.min.x, area.max.x, cell.x) && along(y, area.min.y, area.max.y, cell.y)
    }

    /// The cells of `map` that `area` covers, as up to four rectangles that do not overlap.
    ///
    /// ```
    /// use warfog_core::{Area, CellShape, Grid, Wrap};
    ///
    /// let map = Area::of_map(8, 4);
    /// let parts = Grid::new(CellShape::Square, Wrap::X, map).parts(Area::new([6, 2], [9, 9]), map);
    /// assert!(parts.eq([Area::new([6, 2], [7, 3]), Area::new([-8, 2], [-7, 3])]));
    /// ```
    #[inline]
    pub fn parts(self, mut area: Area, map: Area) -> impl Iterator<Item = Area> {
        let once_round = |period: Option<i32>, min: i32, max: i32| {
            period.map_or(max, |cells| max.min(min.saturating_add(cells - 1)))
        };
        let ([x, y], Area { min, max }) = (self.period(), area);
        area.max = Cell::new(once_round(x, min.x, max.x), once_round(y, min.y, max.y));
        let parts = self.copies(area).map(move |copy| copy.intersect(map));
        parts.filter(|part| part.width().min(part.height()) > 0)
    }

    /// Each copy of `area` that reaches the map along the axes that wrap.
    #[inline]
    pub fn copies(self, Area { min, max }: Area) -> impl Iterator<Item = Area> {
        let along = move |axis: usize, min: i32, max: i32| {
            let (start, period) = (i64::from(self.wrap_index(axis, min)), self.period[axis]);
            let end = start + i64::from(max) - i64::from(min);
            let past_first = (end - i64::from(self.first[axis])).max(0);
            let laps = past_first.checked_div(period.into()).unwrap_or(0);
            (0..laps + 1).map(move |lap| [start, end].map(|it| narrow(it - lap * period as i64)))
        };
        along(1, min.y, max.y).flat_map(move |[north, south]| {
            along(0, min.x, max.x).map(move |[west, east]| Area::new([west, north], [east, south]))
        })
    }

    /// Says what is wrong with `area` on a map of these cells. It may run past an edge that wraps.
    ///
    /// # Errors
    /// If its corners are swapped, or one is off the map.
    pub fn check_area(self, map: Area, area: Area) -> Result<(), String> {
        let ([x, y], Area { min, max }) = (self.period(), area);
        let along = |period: Option<i32>, index: i32, first: i32| period.map_or(index, |_| first);
        let place = |it: Cell| [along(x, it.x, map.min.x), along(y, it.y, map.min.y)];
        let is_swapped = area.width().min(area.height()) == 0;
        let fits = !is_swapped && map.check_area(Area::new(place(min), place(max))).is_ok();
        if fits { Ok(()) } else { map.check_area(area) }
    }

    /// An offset in units of which `per_cell` make a cell, less any whole maps.
    #[inline]
    pub(super) fn shorter_way(self, offset: [i64; 2], per_cell: i64) -> [i64; 2] {
        if self.wrap == Wrap::None { offset } else { self.less_whole_maps(offset, per_cell) }
    }

    #[inline(never)]
    fn less_whole_maps(self, offset: [i64; 2], per_cell: i64) -> [i64; 2] {
        [0, 1].map(|axis| {
            let period = i64::from(self.period[axis]) * per_cell;
            let back = (period / 2 - offset[axis]).checked_rem_euclid(period);
            back.map_or(offset[axis], |back| period / 2 - back)
        })
    }

    #[inline]
    fn wrap_index(self, axis: usize, index: i32) -> i32 {
        let (first, period) = (i64::from(self.first[axis]), i64::from(self.period[axis]));
        if period == 0 || (first..first + period).contains(&index.into()) {
            return index;
        }
        (first + (i64::from(index) - first).rem_euclid(period)) as i32
    }
}

#[inline]
fn moved(point: MapPoint, [x, y]: [i64; 2]) -> MapPoint {
    MapPoint::new(narrow(i64::from(point.x) + x), narrow(i64::from(point.y) + y))
}

#[inline]
fn narrow(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
