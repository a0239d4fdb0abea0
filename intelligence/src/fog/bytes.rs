//! Fog as the bytes of a texture: 0 unexplored, 128 explored, 255 observed.

use warfog_core::{Area, Grid, Refusal};

use super::cells::CellSet;

const EXPLORED: u8 = 128;
pub(crate) const OBSERVED: u8 = 255;

/// The start of `buffer`, with a byte for each cell of `area`.
pub(crate) fn bytes_for(area: Area, buffer: &mut [u8]) -> Result<&mut [u8], Refusal> {
    let (width, height, length) = (area.width(), area.height(), buffer.len());
    if width == 0 || height == 0 {
        let Area { min, max } = area;
        return Err(Refusal::bad_request(format!(
            "area: min {min} lies east or south of max {max}"
        )));
    }
    let cells = usize::try_from(width.saturating_mul(height)).ok();
    cells.and_then(|cells| buffer.get_mut(..cells)).ok_or_else(|| {
        Refusal::bad_request(format!(
            "buffer: {width} by {height} cells do not fit into {length} bytes"
        ))
    })
}

/// Writes a byte for each cell of `area`, in rows from the north.
pub(super) fn write_bytes(
    observed: &CellSet,
    explored: &CellSet,
    area: Area,
    grid: Grid,
    bytes: &mut [u8],
) {
    bytes.fill(0);
    for copy in grid.copies(area) {
        explored.fill_bytes(copy, bytes, EXPLORED);
        observed.fill_bytes(copy, bytes, OBSERVED);
    }
}
