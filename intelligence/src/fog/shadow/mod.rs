//! Sight that terrain blocks, by symmetric shadowcasting.
//!
//! Each quarter of the circle is scanned outward, a line of cells at a time, between two slopes. The
//! walls are kept as bits both by row and by column, so a line is cut into its open stretches with
//! bit scans rather than cell by cell, and what it reveals is one span. Radii up to 27 cells have a
//! quicker scan of their own, in [`narrow`].

mod narrow;

pub(super) use narrow::Narrow;
use warfog_core::{Area, CELL, Cell};

use super::{Canvas, Source};

/// Lines of bits, each padded so that eight bytes can be read from any of its cells.
struct Lines {
    bytes: Vec<u8>,
    stride: usize,
}

impl Lines {
    /// Bits that one read is sure to hold.
    const WINDOW: i32 = 56;

    fn new(lines: u64, length: u64) -> Self {
        let stride = length as usize / 8 + 9;
        Self { bytes: vec![0; lines as usize * stride], stride }
    }

    fn set(&mut self, line: i32, position: i32) {
        self.bytes[line as usize * self.stride + position as usize / 8] |= 1 << (position & 7);
    }

    /// The bits from `first` on.
    #[inline]
    fn window(&self, line: i32, first: i32) -> u64 {
        let bytes = &self.bytes[line as usize * self.stride + first as usize / 8..];
        u64::from_le_bytes(*bytes.first_chunk().expect("lines are padded")) >> (first & 7)
    }

    /// The first position from `first` to `last` whose bit is `wall`, or else `last + 1`.
    #[inline]
    fn find(&self, line: i32, mut first: i32, last: i32, wall: bool) -> i32 {
        while first <= last {
            let bits = self.window(line, first);
            let skipped = (if wall { bits } else { !bits }).trailing_zeros() as i32;
            if skipped < Self::WINDOW {
                return (first + skipped).min(last + 1);
            }
            first += Self::WINDOW;
        }
        last + 1
    }
}

/// The cells of a map that block sight.
pub struct Walls {
    map: Area,
    rows: Lines,
    columns: Lines,
}

/// `across / depth`, with a positive `depth`.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    depth: i32,
}

impl Slope {
    /// The slope that touches the near edge of the cell at `across` on the line at `depth`.
    fn before(across: i32, depth: i32) -> Self {
        Self { across: 2 * across - 1, depth: 2 * depth }
    }

    /// Where it crosses the line at `depth`, seen from the side of greater `across`: the first cell
    /// that it touches, and the first whose centre it does not cut off.
    #[inline]
    fn first_cells(self, depth: i32) -> [i32; 2] {
        let product = self.across * depth;
        let (cell, rest) = (product.div_euclid(self.depth), product.rem_euclid(self.depth));
        [cell + i32::from(2 * rest >= self.depth), cell + i32::from(rest > 0)]
    }

    #[inline]
    fn last_cells(self, depth: i32) -> [i32; 2] {
        Self { across: -self.across, ..self }.first_cells(depth).map(|cell| -cell)
    }
}

impl Walls {
    /// The cells of `map` for which `blocks` holds.
    pub fn new(map: Area, blocks: impl Fn(Cell) -> bool) -> Self {
        let (mut rows, mut columns) =
            (Lines::new(map.height(), map.width()), Lines::new(map.width(), map.height()));
        for cell in map.cells().filter(|cell| blocks(*cell)) {
            let (x, y) = (cell.x - map.min.x, cell.y - map.min.y);
            rows.set(y, x);
            columns.set(x, y);
        }
        Self { map, rows, columns }
    }

    /// Marks the cells within the source's circle that can be seen from its cell.
    pub(super) fn cast(&self, source: Source, canvas: &mut Canvas) {
        let (cell, bounds) = (source.at.cell(), canvas.bounds(source));
        if !self.map.contains(cell) || !bounds.contains(cell) {
            return;
        }
        let offset = [source.at.x - cell.centre().x, source.at.y - cell.centre().y];
        let circle = Circle { square: i64::from(source.radius).pow(2) };
        if circle.holds(offset) {
            canvas.fill_row(cell.y, cell.x..=cell.x);
        }
        let (min, max) = (bounds.min, bounds.max);
        let corner = [cell.x - self.map.min.x, cell.y - self.map.min.y];
        let rows = |step, depths| {
            let width = [min.x - cell.x, max.x - cell.x];
            Quarter { lines: &self.rows, origin: corner, offset, step, depths, width, circle }
        };
        let columns = |step, depths| {
            let width = [min.y - cell.y, max.y - cell.y];
            let (origin, offset) = ([corner[1], corner[0]], [offset[1], offset[0]]);
            Quarter { lines: &self.columns, origin, offset, step, depths, width, circle }
        };
        let quarters = [
            rows(-1, cell.y - min.y),
            rows(1, max.y - cell.y),
            columns(-1, cell.x - min.x),
            columns(1, max.x - cell.x),
        ];
        if source.radius < Narrow::RADIUS {
            let mut narrow = canvas.narrow.take().unwrap_or_default();
            narrow.scan(&quarters, source.radius);
            for (number, quarter) in quarters.iter().enumerate() {
                for (line, seen) in narrow.seen(number, quarter) {
                    if number < 2 {
                        canvas.mark_row(cell.y + line, [min.x, max.x], seen);
                    } else {
                        canvas.mark_column(cell.x + line, [min.y, max.y], seen);
                    }
                }
            }
            canvas.narrow = Some(narrow);
            return;
        }
        let mut wedges = Default::default();
        for (number, quarter) in quarters.iter().enumerate() {
            quarter.scan(&mut wedges, |line, first, last| {
                if number < 2 {
                    canvas.fill_row(cell.y + line, cell.x + first..=cell.x + last);
                } else {
                    canvas.fill_column(cell.x + line, cell.y + first..=cell.y + last);
                }
            });
        }
    }
}

#[derive(Clone, Copy)]
struct Circle {
    square: i64,
}

impl Circle {
    #[inline]
    fn holds(self, [a, b]: [i32; 2]) -> bool {
        i64::from(a).pow(2) + i64::from(b).pow(2) <= self.square
    }
}

/// One direction from a source. Pairs are `[along a line, from line to line]`.
struct Quarter<'a> {
    lines: &'a Lines,
    /// The source's cell within `lines`.
    origin: [i32; 2],
    /// The source's position from its cell's centre.
    offset: [i32; 2],
    /// -1 or 1: the way that depth runs.
    step: i32,
    depths: i32,
    /// The first and last cell of a line that are on the map, from the source's.
    width: [i32; 2],
    circle: Circle,
}

impl Quarter<'_> {
    /// Draws the ends of a line in to the circle. A wall outside it hides only cells outside it.
    #[inline]
    fn trim(&self, line: i32, least: &mut i32, most: &mut i32) {
        let inside = |cell: i32| {
            self.circle.holds([cell * CELL - self.offset[0], line * CELL - self.offset[1]])
        };
        while least <= most && !inside(*least) {
            *least += 1;
        }
        while least <= most && !inside(*most) {
            *most -= 1;
        }
    }

    /// Calls `reveal` with a line and the first and last cell seen on it, all from the source's cell.
    #[inline]
    fn scan(
        &self,
        [wedges, next]: &mut [Vec<[Slope; 2]>; 2],
        mut reveal: impl FnMut(i32, i32, i32),
    ) {
        wedges.clear();
        wedges.push([Slope { across: -1, depth: 1 }, Slope { across: 1, depth: 1 }]);
        let ([mut least, mut most], along) = (self.width, self.origin[0]);
        for depth in 1..=self.depths {
            let line = depth * self.step;
            self.trim(line, &mut least, &mut most);
            let find = |first, last, wall| {
                self.lines.find(self.origin[1] + line, along + first, along + last, wall) - along
            };
            next.clear();
            for &[start, end] in wedges.iter() {
                let ([first, first_whole], [last, last_whole]) =
                    (start.first_cells(depth), end.last_cells(depth));
                let (first, last) = (first.max(least), last.min(most));
                // A wall shows if any of it is in the wedge; open ground only if its centre is.
                let mut shown = [first, last];
                let mut open = find(first, last, false);
                while open <= last {
                    let wall = find(open, last, true);
                    let mut wedge = [Slope::before(open, depth), Slope::before(wall, depth)];
                    if open == first {
                        (wedge[0], shown[0]) = (start, first.max(first_whole));
                    }
                    if wall > last {
                        (wedge[1], shown[1]) = (end, last.min(last_whole));
                    }
                    next.push(wedge);
                    open = find(wall, last, false);
                }
                reveal(line, shown[0], shown[1]);
            }
            std::mem::swap(wedges, next);
            if wedges.is_empty() {
                break;
            }
        }
    }
}
