//! The map: its terrain, its continents, and routes across it.

mod cell_path;
mod commands;
mod corner_route;
mod directions;
mod hex_line;
mod jump_path;
mod jump_table;
mod line;
mod regions;
mod route;
mod search;
mod setup;
mod square_line;
mod terrain;

pub use commands::SetTerrain;
pub(crate) use commands::{check_set_terrain, set_terrain};
pub(crate) use route::{find_route, route_back, timed_legs};
pub use setup::MapSetup;
pub(crate) use terrain::Map;
