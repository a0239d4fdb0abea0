#![doc = include_str!("../README.md")]

// The command line and its tools are written against the public names, as any other host is.
#[cfg(feature = "cli")]
extern crate self as warfog;

#[cfg(feature = "cli")]
pub mod cli;

#[cfg(feature = "cli")]
mod balance;
#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod documents;
#[cfg(feature = "cli")]
mod map_view;
#[cfg(feature = "cli")]
mod random;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod seats;
#[cfg(feature = "cli")]
mod simulate;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod tiled;
#[cfg(feature = "cli")]
mod typegen;
#[cfg(feature = "cli")]
mod worldgen;

mod file;
mod modules;
mod recording;
mod replay;

pub use file::write_atomically;
pub use modules::GameModules;
pub use replay::Replay;
pub use warfog_binoculars as binoculars;
pub use warfog_bots as bots;
pub use warfog_city_culture as city_culture;
pub use warfog_core::*;
pub use warfog_diplomacy as diplomacy;
pub use warfog_host as host;
pub use warfog_intelligence as intelligence;
pub use warfog_world as world;
