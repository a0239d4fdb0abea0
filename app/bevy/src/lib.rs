#![doc = include_str!("../README.md")]

mod components;
mod fog;
mod image;
mod placement;
mod plugin;

pub use components::{Lost, SeenBy, Sight, Spottable, Spotted};
pub use fog::Fog;
pub use placement::Plane;
pub use plugin::{FogPlugin, FogSystems};
pub use warfog_core::{Area, Cell, CellShape, Refusal, Wrap};
pub use warfog_intelligence::FogMap;

/// Warfog's `Visibility`, under a name that Bevy's prelude does not have.
pub type CellVisibility = warfog_core::contracts::Visibility;
