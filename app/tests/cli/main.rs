//! The `warfog` program, as a user runs it.

#![cfg(feature = "cli")]

mod desk;
mod import_map;
mod input;
mod play;
mod proofs;
mod render;
