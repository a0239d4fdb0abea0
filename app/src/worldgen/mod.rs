//! A seeded world of any size on any grid, with a square area of land for each player.

mod area;
mod layout;
mod scenario;
mod terrain;

pub use layout::Layout;
pub use scenario::{WorldOptions, scenario_json};
