//! The `warfog` program, as a user runs it.

#![cfg(feature = "cli")]

mod balance;
mod host_map;
mod import_map;
mod input;
mod play;
mod render;
mod replay_and_simulate;
mod sandbox;
mod tiled_maps;
