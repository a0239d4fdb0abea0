//! Shadowcasting on square cells, over one quarter of a source's circle of any radius.

use warfog_core::CELL;

use super::source::FogSource;

/// Lines of bits, each padded so that eight bytes can be read from any of its cells.
#[derive(Clone)]
pub(super) struct Lines {
    bytes: Vec<u8>,
    stride: usize,
}

impl Lines {
    /// Bits that one read is sure to hold.
    const WINDOW: i32 = 56;

    pub(super) fn new(lines: u64, length: u64) -> Self {
        let stride = length as usize / 8 + 9;
        Self { bytes: vec![0; lines as usize * stride], stride }
    }

    pub(super) fn flip(&mut self, line: i32, position: i32) {
        self.bytes[line as usize * self.stride + position as usize / 8] ^= 1 << (position & 7);
    }

    /// The bits from `first` on.
    #[inline]
    pub(super) fn window(&self, line: i32, first: i32) -> u64 {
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

/// `across / depth`, with a positive `depth`.
#[derive(Clone, Copy)]
pub(super) struct Slope {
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

/// One direction from a source. Pairs are `[along a line, from line to line]`.
pub(super) struct Quarter<'a> {
    pub lines: &'a Lines,
    /// The source's cell within `lines`.
    pub origin: [i32; 2],
    /// The source, as if its cell were `[0, 0]` and lines were rows.
    pub source: FogSource,
    /// -1 or 1: the way that depth runs.
    pub step: i32,
    pub depths: i32,
    /// The first and last cell of a line that are on the map, from the source's.
    pub width: [i32; 2],
}

impl Quarter<'_> {
    /// Shortens a line to the cells inside the circle. A wall outside it hides only cells outside it.
    #[inline]
    pub(super) fn trim(&self, line: i32, least: &mut i32, most: &mut i32) {
        // What `FogSource::sees` says, with the line's part of the distance worked out once.
        let FogSource { at, radius, .. } = self.source;
        let squared = |cell: i32, from: i32| i64::from(cell * CELL + CELL / 2 - from).pow(2);
        let room = i64::from(radius).pow(2) - squared(line, at.y);
        let inside = |cell: i32| squared(cell, at.x) <= room;
        while least <= most && !inside(*least) {
            *least += 1;
        }
        while least <= most && !inside(*most) {
            *most -= 1;
        }
    }

    /// Calls `reveal` with a line and the first and last cell seen on it, all from the source's cell.
    #[inline]
    pub(super) fn scan(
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
