//! What the tests across modules share.

mod client;

use std::path::{Path, PathBuf};

pub use client::Client;
use serde_json::Value;
use warfog::{Game, GameModules, Scenario};

/// A file or folder of this crate.
pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A new game of the scenario that this JSON describes.
#[track_caller]
pub fn start(scenario: Value) -> Game {
    let scenario = Scenario::from_value(scenario).unwrap_or_else(|error| panic!("{error}"));
    GameModules::new().start(&scenario).unwrap_or_else(|error| panic!("{error}"))
}
