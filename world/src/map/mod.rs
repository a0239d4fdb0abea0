//! The map: its terrain, its continents, and routes across it.

mod commands;
mod route;
mod setup;
mod square;
mod terrain;

pub use commands::SetTerrain;
pub(crate) use commands::{check_set_terrain, set_terrain};
pub(crate) use route::{find_route, timed_legs};
pub use setup::MapSetup;
pub(crate) use terrain::Map;
