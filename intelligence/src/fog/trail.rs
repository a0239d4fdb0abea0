//! All the cells that a moving source observes over many samples, in one pass along its way.
//!
//! The samples lie evenly along a line, but for rounding, so their circles make a band with
//! scalloped edges. A cell well inside the band is observed, whichever sample does it. Only a cell
//! at an edge or an end is tried with [`FogSource::sees`], and only with the samples nearest to it. So the
//! cost follows the length of the way, and not the time that it takes. On hexagons, across a seam or
//! among walls, each sample is drawn by itself.

use warfog_core::{Area, CELL, Cell, Grid, Leg, Millis};

use super::{
    canvas::{Canvas, centres_within},
    cells::CellSet,
    course::Course,
    pass::Surface,
    source::FogSource,
};

/// The band is walked a row or a column at a time.
const GRID: Grid = Grid::SQUARE;

/// Positions are rounded, so samples are not exactly evenly spaced along the line. Each is off by
/// less than this many milli-cells.
const ROUNDING: i64 = 2;
/// The sources that one pass takes, where each sample is drawn by itself.
const BATCH: u64 = 256;

/// A source at the samples from `first` to `last`.
#[derive(Clone, Copy)]
pub(crate) struct Trail<'a> {
    pub course: &'a Course,
    pub radius: u32,
    pub elevation: u16,
    pub first: Millis,
    pub last: Millis,
    pub every: Millis,
}

impl Trail<'_> {
    /// Hands `take` the observed cells, in one or more parts. `cells` is a buffer.
    pub(crate) fn draw(
        &self,
        surface: &mut Surface,
        cells: &mut CellSet,
        mut take: impl FnMut(&CellSet),
    ) {
        // The samples before and after those under way repeat the two ends.
        let (Leg { starts_ms, ends_ms, .. }, every) = (self.course.leg, self.every);
        let first = self.first.max(starts_ms.next_multiple(every));
        let moving = Self { first, last: self.last.min(ends_ms.floor_to(every)), ..*self };
        let ends = [self.first, self.last].map(|time| self.source(time));
        let has_moved = ends[0] != ends[1] && first <= moving.last;
        let samples = if has_moved { (moving.last - first).get() / every.get() + 1 } else { 0 };

        // The cells around the two ends are all tried exactly, which a short trail does not repay.
        let is_long = samples > u64::from(self.radius / CELL as u32 + 1).pow(2) * 4;
        let Surface { grid, canvas, obstacles, .. } = surface;
        let (grid, reach) = (*grid, self.radius / CELL as u32 + 1);
        let is_inside = |end: &FogSource| {
            let cell = GRID.cell_at(end.at);
            canvas.map().check_area(Area::new(cell, cell).grown(reach)).is_ok()
        };
        let is_plain = grid == GRID || grid.without_wrap() == GRID && ends.iter().all(is_inside);
        if is_long
            && is_plain
            && obstacles.is_none()
            && moving.mark_band(samples as i64 - 1, canvas)
        {
            canvas.stamp(&ends);
            canvas.drain_between(ends, cells);
            return take(cells);
        }
        let mut sources = std::mem::take(&mut canvas.sources);
        for batch in 0..samples.div_ceil(BATCH).max(1) {
            let numbers = batch * BATCH..samples.min((batch + 1) * BATCH);
            sources.clear();
            sources.extend(numbers.map(|number| self.source(first + every.times(number))));
            sources.extend(ends);
            sources.dedup_by_key(|source| source.eye(grid));
            surface.observe(&sources, cells);
            take(cells);
        }
        surface.canvas.sources = sources;
    }

    #[inline]
    fn source(&self, time: Millis) -> FogSource {
        FogSource::new(self.course.position(time), self.radius).elevation(self.elevation)
    }

    /// Marks a trail that is under way for all its `steps`, a line of cells at a time across its
    /// longer axis. It declines one that does not move, or lies far beyond every map.
    fn mark_band(&self, steps: i64, canvas: &mut Canvas) -> bool {
        let [from, to] = [self.first, self.last].map(|time| self.course.position(time));
        if from == to || [from.x, from.y, to.x, to.y].iter().any(|at| at.unsigned_abs() > 1 << 23) {
            return false;
        }
        let way = GRID.offset(from, to);
        // From here on a pair is along the longer axis, then across it.
        let steep = way[1].abs() > way[0].abs();
        let turn = |x: i32, y: i32| if steep { [y, x] } else { [x, y] };
        let (start, end, map) = (turn(from.x, from.y), turn(to.x, to.y), canvas.map());
        let (least, most) = (turn(map.min.x, map.min.y), turn(map.max.x, map.max.y));
        let [run, rise] = [0, 1].map(|axis| i64::from(end[axis] - start[axis]));
        let (square, radius) = (run * run + rise * rise, i64::from(self.radius));
        let (length, slope) = (square.isqrt(), (rise << 30) / run);

        // Measured across: how far from the line a cell may be observed, and how far it must be.
        // Three milli-cells cover the rounding of these and of `middle`.
        let outer = (radius + ROUNDING) * (length + 1) / run.abs() + 3;
        let depth = (radius - ROUNDING).max(0).pow(2) - ((length + 1) / (2 * steps) + 1).pow(2);
        let inner = depth.max(0).isqrt() * length / run.abs() - 3;

        let (low, high) = (start[0].min(end[0]), start[0].max(end[0]));
        let body = low + self.radius as i32..=high - self.radius as i32;
        let ([first, _], [_, last]) =
            (centres_within(low, self.radius), centres_within(high, self.radius));
        for line in first.max(least[0])..last.min(most[0]) + 1 {
            let along = line * CELL + CELL / 2;
            let middle = start[1] + ((i64::from(along - start[0]) * slope) >> 30) as i32;
            let sure = if body.contains(&along) { inner as i32 } else { -1 };
            let [near, far] = centres_within(middle, outer as u32);
            for across in near.max(least[1])..far.min(most[1]) + 1 {
                let cell = Cell::from(turn(line, across));
                let is_observed = (across * CELL + CELL / 2 - middle).abs() <= sure || {
                    let [x, y] = GRID.offset(from, GRID.centre(cell));
                    let passed = (x * way[0] + y * way[1]).clamp(0, square) as u128;
                    self.observes(cell, (passed * steps as u128 / square as u128) as i64, steps)
                };
                canvas.mark(cell, is_observed);
            }
        }
        true
    }

    /// Tries the samples outward from the last one before the cell, until they are out of reach.
    fn observes(&self, cell: Cell, before: i64, steps: i64) -> bool {
        let source = |step: i64| self.source(self.first + self.every.times(step as u64));
        let reach = self.radius + 2 * ROUNDING as u32;
        let is_near = |source: &FogSource| FogSource { radius: reach, ..*source }.sees(GRID, cell);
        let back = (0..before + 1).rev().map(source).take_while(is_near);
        let ahead = (before + 1..steps + 1).map(source).take_while(is_near);
        back.chain(ahead).any(|source| source.sees(GRID, cell))
    }
}
