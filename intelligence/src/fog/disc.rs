//! The cells of a small circle, looked up instead of computed.
//!
//! Let the source lie `f` milli-cells east of a cell's centre, and let the circle reach `1000q + m`
//! to either side in some row. That row then holds the columns from `-q` to `q`, less the westmost
//! if `f > m`, plus one in the east if `f + m >= 1000`. Both `q` and `m` depend only on the radius
//! and the source's y fraction, so a table holds them, and the x fraction costs two comparisons. All
//! 16 rows are done alike and without branches, which compiles to a few vector instructions.

use std::sync::OnceLock;

use warfog_core::CELL;

use super::Chunk;

/// Radii below this fit 16 by 16 cells.
pub(super) const SMALL: u32 = 8000;
/// The cells that a stamp has to the west and north of the source.
pub(super) const MARGIN: i32 = 7;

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
#[inline]
pub(super) fn stamp(radius: u32, [east, south]: [u16; 2]) -> Chunk {
    let table = TABLES[radius as usize]
        .get_or_init(|| (0..CELL).map(|south| rows(radius, south)).collect());
    let (Rows { columns, spare }, east) = (&table[usize::from(south)], east as i16);
    let when = |condition: bool| u16::from(condition).wrapping_neg();
    std::array::from_fn(|row| {
        let (plain, shifted) = (columns[row], columns[row] << 1);
        plain & (shifted | when(east <= spare[row]))
            | shifted & when(east + spare[row] >= CELL as i16)
    })
}

fn rows(radius: u32, south: i32) -> Rows {
    let mut rows = Rows { columns: [0; 16], spare: [0; 16] };
    for row in 0..16 {
        let dy = ((row as i32 - MARGIN) * CELL - south).unsigned_abs();
        if let Some(square) = (radius * radius).checked_sub(dy * dy) {
            let reach = square.isqrt() as i32;
            rows.columns[row] = ((1 << (2 * (reach / CELL) + 1)) - 1) << (MARGIN - reach / CELL);
            rows.spare[row] = (reach % CELL) as i16;
        }
    }
    rows
}
