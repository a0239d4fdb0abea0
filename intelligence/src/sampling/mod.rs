//! Sampling: at each multiple of `sample_step_ms`, working out what every player sees.
//!
//! | Stage | Type | File |
//! |---|---|---|
//! | 1. read the map | `MapCache` | `map_cache`, `terrain_cache` |
//! | 2. resolve sources | `SourceResolver` | `sources`, `sensor`, `scans` |
//! | 3. draw fog | `FogDrawer` | `drawing` |
//! | 4. detect armies | `ArmyIndex` | `army_index` |
//! | 5. publish | `Publisher` | `following`, `publishing`, `warnings`, `site_sight` |
//!
//! `stages` runs them in order, which is always right, and `observing` is the part of that which can
//! use threads. `predictor` skips samples that cannot change any contact, and `sampler` chooses
//! between the two. `checkpoints` follows fast armies between samples.
//! `docs/sampling.md` has the whole story.

mod army_index;
mod checkpoints;
mod context;
mod drawing;
mod explaining;
mod following;
mod map_cache;
mod map_cursor;
mod observing;
mod predictor;
mod publishing;
mod sampler;
mod scans;
mod schedule;
mod sensor;
mod sharing;
mod site_sight;
mod sources;
mod stages;
mod terrain_cache;
#[cfg(test)]
mod tests;
mod threads;
mod warnings;

#[cfg(feature = "unstable-internals")]
pub use army_index::ArmyIndex;
pub(crate) use explaining::Subject;
pub(crate) use sampler::{Progress, Sampler};
pub(crate) use scans::Scan;
