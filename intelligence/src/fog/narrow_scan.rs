//! Shadowcasting on square cells, for circles whose lines each fit a word.
//!
//! Walls fall at random, so a scan that branches on them is mostly waiting for the processor to
//! recover from wrong guesses. Here the wedges of all four quarters share one queue, and each takes
//! the same steps: it reveals its part of a line, and queues its first open stretch for the next
//! line and whatever lies beyond that for the same line again. Slopes are in fixed point.

use std::{array, hint::select_unpredictable};

use warfog_core::CELL;

use super::quarter::Quarter;

const BITS: i32 = 24;
/// A slope of one cell for each line.
const ONE: i32 = 1 << BITS;
/// A slope times a depth errs by under 55 * 28 units. The true product lies on a cell's edge or
/// centre, or else at least `ONE / 108` from it, so this decides every tie exactly.
const TIE: i32 = 1 << 12;
/// The bit of the cell straight ahead of the source.
const MIDDLE: i32 = 28;
/// Room for one quarter's lines.
const LINES: usize = 32;
/// Room for the wedges that wait. A quarter's line at depth d adds at most d to their number.
const RING: usize = 2048;

/// Among many walls few wedges get past this line, so the rest are read only for one that does.
const NEAR: i32 = 8;
/// In place of the `inside` of such a line.
const UNREAD: u64 = u64::MAX;

#[derive(Clone, Copy, Default)]
struct Line {
    walls: u64,
    /// The cells on the map and in the circle.
    inside: u64,
    seen: u64,
    depth: i32,
    /// The slope of half a cell.
    half_cell: i32,
}

#[derive(Clone, Copy, Default)]
struct Wedge {
    start: i32,
    end: i32,
    /// The line that it is about to cross.
    line: u32,
}

/// The buffers of a scan, and its result.
pub(super) struct NarrowScan {
    lines: [Line; 4 * LINES],
    /// How many of each quarter's lines have been read.
    read_depths: [usize; 4],
    ring: [Wedge; RING],
}

impl Default for NarrowScan {
    fn default() -> Self {
        let lines = array::from_fn(|index| {
            let depth = (index % LINES) as i32;
            Line { depth, half_cell: ONE / 2 / depth.max(1), ..Line::default() }
        });
        Self { lines, read_depths: [0; 4], ring: [Wedge::default(); RING] }
    }
}

/// The bits from this one up. A table is quicker than a shift by a variable on plain x86-64.
#[inline]
fn from(bit: i32) -> u64 {
    const MASKS: [u64; 64] = {
        let (mut masks, mut bit) = ([u64::MAX; 64], 0);
        while bit < 64 {
            masks[bit] <<= bit;
            bit += 1;
        }
        masks
    };
    MASKS[bit as usize % 64]
}

impl NarrowScan {
    /// It takes radii below this.
    pub(super) const RADIUS: u32 = 27_500;

    #[inline(always)]
    pub(super) fn scan(&mut self, quarters: &[Quarter<'_>; 4]) {
        for (number, quarter) in quarters.iter().enumerate() {
            self.read(number, quarter, [1, NEAR]);
            self.ring[number] = Wedge { start: -ONE, end: ONE, line: (number * LINES + 1) as u32 };
        }
        let (mut done, mut queued) = (0, quarters.len());
        while done < queued {
            let Wedge { start, end, line: index } = self.ring[done % RING];
            done += 1;
            let place = index as usize % (4 * LINES);
            if self.lines[place].inside == UNREAD {
                self.read(place / LINES, &quarters[place / LINES], [NEAR + 1, i32::MAX]);
            }
            let line = &mut self.lines[place];
            let [west, east] = [start, end].map(|slope| slope * line.depth + MIDDLE * ONE);
            let (first, past) =
                ((west + ONE / 2 + TIE) >> BITS, (east + 3 * ONE / 2 - TIE) >> BITS);
            let touched = from(first) & !from(past) & line.inside;
            // A wall shows if any of it is in the wedge; open ground only if its centre is.
            let centres = from((west + ONE - TIE) >> BITS) & !from((east + ONE + TIE) >> BITS);
            line.seen |= touched & (line.walls | centres);

            // The carry runs through the lowest stretch of open cells, to the wall after it.
            let open = touched & !line.walls;
            let carried = open + (open & open.wrapping_neg());
            let [cell, wall] = [open, carried].map(|bits| bits.trailing_zeros() as i32);
            let before = |bit: i32| (2 * (bit - MIDDLE) - 1) * line.half_cell;
            self.ring[queued % RING] = Wedge {
                start: select_unpredictable(cell == first, start, before(cell)),
                end: select_unpredictable(wall == past, end, before(wall)),
                line: index + 1,
            };
            queued += usize::from(open != 0);
            self.ring[queued % RING] = Wedge { start: before(wall), end, line: index };
            queued += usize::from(open & carried != 0);
        }
    }

    /// Fills in some of a quarter's lines. The one after them either ends every wedge, or is unread.
    #[inline(always)]
    fn read(&mut self, number: usize, quarter: &Quarter<'_>, [first, last]: [i32; 2]) {
        let Quarter { origin, width: [west, east], step, depths, source, .. } = *quarter;
        // The circle meets the quarter's diagonals after this line, and within three more.
        let whole = (source.radius * 181 / 256) as i32 / CELL - 1;
        let [mut least, mut most] = [west.max(-whole - 3), east.min(whole + 3)];
        let last = last.min(depths);
        let lines = &mut self.lines[number * LINES..][first as usize..last as usize + 2];
        let (end, lines) = lines.split_last_mut().expect("there is one more than the depths");
        let mut inside = from(MIDDLE + least) & !from(MIDDLE + most + 1);
        for line in lines {
            if line.depth > whole {
                quarter.trim(line.depth * step, &mut least, &mut most);
                inside = from(MIDDLE + least) & !from(MIDDLE + most + 1);
            }
            let walls = quarter.lines.window(origin[1] + line.depth * step, origin[0] + west);
            (line.walls, line.inside, line.seen) = (walls << (MIDDLE + west), inside, 0);
        }
        (end.inside, end.seen) = (if last < depths { UNREAD } else { 0 }, 0);
        self.read_depths[number] = last as usize;
    }

    /// A quarter's lines, from the source's. Each has the first and the last cell that it can show,
    /// from the one straight ahead, and its seen cells from that first one.
    #[inline]
    pub(super) fn seen(
        &self,
        number: usize,
        quarter: &Quarter<'_>,
    ) -> impl Iterator<Item = (i32, [i32; 2], u64)> {
        let lines = &self.lines[number * LINES + 1..][..self.read_depths[number]];
        let (step, [west, east]) = (quarter.step, quarter.width);
        lines.iter().map(move |&Line { depth, seen, .. }| {
            let span = [west.max(-depth), east.min(depth)];
            (depth * step, span, seen >> (MIDDLE + span[0]))
        })
    }
}
