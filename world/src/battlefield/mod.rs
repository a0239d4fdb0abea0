//! The battlefield: a close-range scene of soldiers, walls, smoke and crates. It is separate from
//! the map, and has the same files as a module.

mod commands;
mod contracts;
mod crates;
mod events;
mod geometry;
mod jamming;
mod loading;
mod masts;
pub(crate) mod queries;
mod routes;
mod rules;
pub(crate) mod save;
pub(crate) mod scenery_commands;
mod setup;
mod smoke;
pub(crate) mod soldier_commands;
mod soldiers;
mod state;
mod validate;
mod view;
mod visibility;
pub(crate) mod walking;

pub use commands::*;
pub use events::{SoldierKilled, SoldierRespawned};
#[cfg(feature = "unstable-internals")]
pub use geometry::Walls;
pub use queries::{GetField, GetSightLine, GetWalls};
pub use routes::{RouteStop, Walk};
pub use rules::{FieldRules, Figure, Stance};
pub use setup::FieldSetup;
pub(crate) use setup::set_up;
pub(crate) use state::BattlefieldState;
pub use view::*;
pub(crate) use visibility::{add_parts, view_for};
