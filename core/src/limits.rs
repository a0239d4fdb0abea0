//! The bounds that every module shares. Past one, input is refused.

/// The largest integer on the wire, 2^53-1: JavaScript rounds larger ones.
pub const INTEGER: u64 = (1 << 53) - 1;
/// Characters in an id.
pub const ID_CHARS: usize = 64;
/// Characters in a display name.
pub const NAME_CHARS: usize = 200;
/// Players in one game, removed ones included.
pub const PLAYERS: usize = 100_000;
/// Half the side of the largest map, in cells.
pub const HALF_MAP: i32 = 2048;
/// How far anything sees before bonuses in percent, in milli-cells.
pub const SIGHT: u32 = 256_000;
/// Cells in the area of one query.
pub const AREA_CELLS: u64 = 1024 * 1024;
/// Soldiers of one type, or units of one resource, in one place.
pub const COUNT: u64 = 1_000_000_000_000;
/// Rows in one rules table.
pub const KINDS: usize = 1000;
/// The last moment that the clock can reach, about 142,000 years in.
pub const END_OF_TIME_MS: u64 = 1 << 52;
/// How far one advance may go: ten years.
pub const ADVANCE_MS: u64 = 3653 * 24 * 3_600_000;
/// Turn boundaries, fog samples and other periodic steps in one advance.
pub const ADVANCE_STEPS: u64 = 2_000_000;
/// The longest chain of events in which each is published by a listener of the one before.
pub const CASCADE_DEPTH: u32 = 32;
/// Events in one cascade, and timer runs in one instant.
pub const CASCADE_SIZE: u32 = 4_000_000;
