//! The numbers by which C names a grid.

use warfog::{CellShape, Refusal, Wrap};

use crate::failure::bad_argument;

/// Square cells.
pub const WARFOG_SQUARE: u32 = 0;
/// Hexagons in rows. A row with an odd y is shifted half a cell east.
pub const WARFOG_HEX_ROWS: u32 = 1;
/// Hexagons in columns. A column with an odd x is shifted half a cell south.
pub const WARFOG_HEX_COLUMNS: u32 = 2;
/// No edges are joined.
pub const WARFOG_WRAP_NONE: u32 = 0;
/// The east and west edges are joined.
pub const WARFOG_WRAP_X: u32 = 1;
/// Those are, and the north and south ones.
pub const WARFOG_WRAP_XY: u32 = 2;

pub(crate) fn shape(number: u32) -> Result<CellShape, Refusal> {
    match number {
        WARFOG_SQUARE => Ok(CellShape::Square),
        WARFOG_HEX_ROWS => Ok(CellShape::HexRows),
        WARFOG_HEX_COLUMNS => Ok(CellShape::HexColumns),
        _ => Err(bad_argument("shape", format!("expected 0 to 2, found {number}"))),
    }
}

pub(crate) fn wrap(number: u32) -> Result<Wrap, Refusal> {
    match number {
        WARFOG_WRAP_NONE => Ok(Wrap::None),
        WARFOG_WRAP_X => Ok(Wrap::X),
        WARFOG_WRAP_XY => Ok(Wrap::Xy),
        _ => Err(bad_argument("wrap", format!("expected 0 to 2, found {number}"))),
    }
}
