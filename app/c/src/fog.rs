//! Fog as the bytes of a texture.

use std::mem::MaybeUninit;

use warfog::{Area, Refusal, contracts::Visibility};

use crate::failure::bad_argument;

/// In a fog buffer, a cell that has never been in sight.
pub const WARFOG_UNEXPLORED: u8 = 0;
/// In a fog buffer, a cell that has been in sight.
pub const WARFOG_EXPLORED: u8 = 128;
/// In a fog buffer, a cell that was in sight at the last sample.
pub const WARFOG_OBSERVED: u8 = 255;
/// A flag for copying fog: begin with the southern row, as Unity and OpenGL textures do.
pub const WARFOG_SOUTH_FIRST: u32 = 1;

/// A rectangle of cells, both corners included. Cells count from the map's centre, and y grows
/// southward.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct WarfogArea {
    /// The western column.
    pub min_x: i32,
    /// The northern row.
    pub min_y: i32,
    /// The eastern column.
    pub max_x: i32,
    /// The southern row.
    pub max_y: i32,
}

impl From<Area> for WarfogArea {
    fn from(Area { min, max }: Area) -> Self {
        Self { min_x: min.x, min_y: min.y, max_x: max.x, max_y: max.y }
    }
}

impl From<WarfogArea> for Area {
    fn from(WarfogArea { min_x, min_y, max_x, max_y }: WarfogArea) -> Self {
        Self::new([min_x, min_y], [max_x, max_y])
    }
}

pub(crate) fn byte_of(visibility: Visibility) -> u8 {
    match visibility {
        Visibility::Observed => WARFOG_OBSERVED,
        Visibility::Explored => WARFOG_EXPLORED,
        _ => WARFOG_UNEXPLORED,
    }
}

/// `write` gives the bytes of the area, from the north.
pub(crate) fn copy(
    area: Area,
    flags: u32,
    buffer: &mut [MaybeUninit<u8>],
    write: impl FnOnce(&mut [u8]) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    if flags & !WARFOG_SOUTH_FIRST != 0 {
        return Err(bad_argument("flags", format!("{flags:#x} has a bit that means nothing")));
    }
    let (width, height, length) = (area.width(), area.height(), buffer.len());
    if width == 0 || height == 0 {
        let cause = format!("min {} lies east or south of max {}", area.min, area.max);
        return Err(bad_argument("area", cause));
    }
    if width.saturating_mul(height) > length as u64 {
        let cause = format!("{width} by {height} cells do not fit into {length} bytes");
        return Err(bad_argument("buffer", cause));
    }
    // C need not have initialised its buffer, so Rust cannot take it as bytes.
    let (width, height) = (width as usize, height as usize);
    let mut bytes = vec![WARFOG_UNEXPLORED; width * height];
    write(&mut bytes)?;
    for (row, bytes) in bytes.chunks(width).enumerate() {
        let place = if flags & WARFOG_SOUTH_FIRST == 0 { row } else { height - 1 - row };
        buffer[place * width..][..width].write_copy_of_slice(bytes);
    }
    Ok(())
}
