//! Fog: which cells the sources of sight observe, and which a player has explored.
//!
//! [`FogSource::sees`] is the rule of sight. The stamps in `canvas` and `disc`, the shadowcaster and
//! the band in `trail` are quicker ways to apply it to many cells at once, and `tests` holds each
//! of them equal to it. They are written for square cells that do not wrap. `any_grid` brings
//! other maps to them, or to `hex` and `hex_shadow`.

mod any_grid;
mod bytes;
mod canvas;
mod cells;
mod course;
mod disc;
mod hex;
mod hex_shadow;
mod map;
mod narrow_scan;
mod obstacles;
mod pass;
mod player_fog;
mod quarter;
mod shadow;
mod source;
#[cfg(test)]
mod tests;
mod trail;
mod vectors;

pub(crate) use bytes::{OBSERVED, bytes_for};
pub use cells::CellSet;
pub(crate) use cells::{Chunk, ChunkKey};
pub(crate) use course::Course;
pub use map::FogMap;
pub(crate) use obstacles::Obstacles;
#[cfg(feature = "unstable-internals")]
pub use pass::{Fog, Surface};
pub(crate) use player_fog::{FogScratch, PlayerFog};
pub use source::FogSource;
pub(crate) use trail::Trail;
