#![doc = include_str!("../README.md")]

mod file;
mod modules;

pub use file::write_atomically;
pub use modules::GameModules;
pub use warfog_binoculars as binoculars;
pub use warfog_city_culture as city_culture;
pub use warfog_core::*;
pub use warfog_diplomacy as diplomacy;
pub use warfog_intelligence as intelligence;
pub use warfog_world as world;
