//! Turns a Tiled map into a scenario.

mod format;
mod import;
mod layers;
mod load;
mod mapping;
mod messages;
mod middle;
mod placement;
mod project;
mod projection;
mod sites;
mod terrain;
mod workarounds;

pub use import::{Files, import};
