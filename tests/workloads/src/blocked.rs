//! One source among cells that block sight, on 256 by 256.

use warfog_core::{Cell, Rolls};

/// Half the map's side, in cells.
pub const HALF: i32 = 128;
/// In cells.
pub const RADIUS: i32 = 16;
/// The shares of cells that block sight.
pub const PERCENTS: [u32; 3] = [1, 10, 30];
/// The radius on hexes.
pub const HEX_RADIUS: u32 = 8;
/// The shares of hexes that block sight.
pub const HEX_PERCENTS: [u32; 2] = [0, 10];

/// Whether a cell blocks sight.
pub fn blocks(percent: u32, cell: Cell) -> bool {
    Rolls::new("bench").roll("wall").number((cell.y * 1000 + cell.x) as u64).chance(percent)
}

/// Open cells, too many for the branch predictor to learn by heart.
pub fn origins(percent: u32) -> Vec<Cell> {
    let origin = |number| {
        let roll = Rolls::new("bench").roll("origin").number(number);
        Cell::from(["x", "y"].map(|axis| roll.id(axis).below(2 * HALF as u64) as i32 - HALF))
    };
    (0..).map(origin).filter(|cell| !blocks(percent, *cell)).take(4096).collect()
}
