//! The square cells of a small circle, looked up instead of computed.
//!
//! Let the source lie `f` milli-cells east of a cell's centre, and let the circle reach `1000q + m`
//! to either side in some row. That row then holds the columns from `-q` to `q`, less the westmost
//! if `f > m`, plus one in the east if `f + m >= 1000`. Both `q` and `m` depend only on the radius
//! and the source's y fraction, so a table holds them, and the x fraction costs two comparisons. All
//! 16 rows are done alike and without branches, which compiles to a few vector instructions.
//! A circle twice as wide is four such stamps, of which each has only one end of a row to fix.

use std::sync::OnceLock;

use warfog_core::CELL;

use super::cells::Chunk;

/// Radii below this fit 16 by 16 cells.
pub(super) const SMALL: u32 = 8000;
/// The cells that a stamp has to the west and north of the source.
pub(super) const MARGIN: i32 = 7;

/// Radii below this fit 32 by 32 cells.
pub(super) const LARGE: u32 = 16_000;
/// The cells that a large stamp has to the west and north of the source.
pub(super) const LARGE_MARGIN: i32 = 15;

/// One cache line.
#[repr(align(64))]
struct Rows {
    /// The columns from `-q` to `q`, or 0 if the circle misses the row.
    columns: Chunk,
    /// `m`.
    spare: [i16; 16],
}

/// 64 KB for each radius in use, shared by every game of the process.
static TABLES: [OnceLock<Box<[Rows]>>; SMALL as usize] =
    [const { OnceLock::new() }; SMALL as usize];

/// The stamp of a source that lies `fraction` east and south of a cell's centre.
// As a call, which `array::from_fn` would be too, it slows a pass by a fifth.
#[inline(always)]
pub(super) fn stamp(radius: u32, [east, south]: [u16; 2]) -> Chunk {
    let table = TABLES[radius as usize]
        .get_or_init(|| (0..CELL).map(|south| rows(radius, south)).collect());
    let (Rows { columns, spare }, east) = (&table[usize::from(south)], east as i16);
    let mut stamp = *columns;
    for row in 0..16 {
        let shifted = columns[row] << 1;
        stamp[row] &= shifted | when(east <= spare[row]);
        stamp[row] |= shifted & when(east + spare[row] >= CELL as i16);
    }
    stamp
}

/// A mask of all bits or none.
#[inline]
pub(super) fn when(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

/// How far a circle reaches to either side in the row that lies `rows` south of its cell.
fn reach(radius: u32, rows: i32, south: i32) -> Option<i32> {
    let dy = (rows * CELL - south).unsigned_abs();
    Some((radius * radius).checked_sub(dy * dy)?.isqrt() as i32)
}

fn rows(radius: u32, south: i32) -> Rows {
    let mut rows = Rows { columns: [0; 16], spare: [0; 16] };
    for row in 0..16 {
        if let Some(reach) = reach(radius, row as i32 - MARGIN, south) {
            rows.columns[row] = ((1 << (2 * (reach / CELL) + 1)) - 1) << (MARGIN - reach / CELL);
            rows.spare[row] = (reach % CELL) as i16;
        }
    }
    rows
}

/// The northern or southern half of a large circle.
#[derive(Default)]
#[repr(align(32))]
struct Half {
    /// The columns from `-q` to 0.
    west: Chunk,
    /// The columns from 1 to `q`.
    east: Chunk,
    /// `m`.
    spare: [i16; 16],
}

/// 192 KB for each radius in use.
static LARGE_TABLES: [OnceLock<Box<[[Half; 2]]>>; (LARGE - SMALL) as usize] =
    [const { OnceLock::new() }; (LARGE - SMALL) as usize];

/// Like [`stamp`], as the western and eastern quarters of the northern half, then of the southern.
#[inline]
pub(super) fn large_stamp(
    radius: u32,
    [east, south]: [u16; 2],
    mut put: impl FnMut(i32, [Chunk; 2]),
) {
    let table = LARGE_TABLES[(radius - SMALL) as usize].get_or_init(|| {
        (0..CELL).map(|south| [0, 16].map(|first| half(radius, first, south))).collect()
    });
    let f = east as i16;
    for (first, Half { west, east, spare }) in [0, 16].into_iter().zip(&table[usize::from(south)]) {
        let west = std::array::from_fn(|row| west[row] & (west[row] << 1 | when(f <= spare[row])));
        let east = std::array::from_fn(|row| {
            east[row] | (east[row] << 1 | 1) & when(f + spare[row] >= CELL as i16)
        });
        put(first, [west, east]);
    }
}

fn half(radius: u32, first: i32, south: i32) -> Half {
    let mut half = Half::default();
    for row in 0..16 {
        if let Some(reach) = reach(radius, first + row as i32 - LARGE_MARGIN, south) {
            half.west[row] = u16::MAX << (LARGE_MARGIN - reach / CELL);
            half.east[row] = (1 << (reach / CELL)) - 1;
            half.spare[row] = (reach % CELL) as i16;
        }
    }
    half
}
