//! What helps to find a place: the seams of a map that wraps, and the coordinates of cells.

use std::fmt::{Result, Write};

use warfog::{CELL, Cell, MapPoint};

use super::{frame::Frame, map_data::MapData};

/// The room that a pair of coordinates takes.
const LABEL_PIXELS: i64 = 36;

pub fn seams(out: &mut String, data: &MapData, frame: Frame) -> Result {
    let first = MapPoint::new(data.area.min.x * CELL, data.area.min.y * CELL);
    let ([x, y], [across, down]) = (frame.pixel(first), frame.pixels());
    let lines = [format!("M{x} 0v{down}"), format!("M0 {y}h{across}")];
    let wrapped = lines.into_iter().zip(data.grid.period()).filter(|(_, period)| period.is_some());
    let path = String::from_iter(wrapped.map(|(line, _)| line));
    frame.repeat(
        out,
        &if path.is_empty() { path } else { format!(r#"<path class="seam" d="{path}"/>"#) },
    )
}

/// Labels each cell, or as many as there is room for.
pub fn coordinates(out: &mut String, data: &MapData, frame: Frame) -> Result {
    let every = ((LABEL_PIXELS * i64::from(frame.block_cells) - 1) / frame.block_pixels + 1) as i32;
    let cells = frame.area.cells().map(|cell| data.grid.wrap_cell(cell));
    for cell @ Cell { x: i, y: j } in cells.filter(|it| it.x % every == 0 && it.y % every == 0) {
        let [x, y] = frame.pixel(data.grid.centre(cell));
        writeln!(out, r#"<text class="cell" x="{x}" y="{}">{i},{j}</text>"#, y + 4)?;
    }
    Ok(())
}
