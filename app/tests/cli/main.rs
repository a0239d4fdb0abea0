//! The `warfog` program, as a user runs it.

#![cfg(feature = "cli")]

mod desk;
mod input;
mod play;
mod proofs;
