#![doc = include_str!("../README.md")]
#![allow(clippy::disallowed_methods, reason = "the server is what gives games the real time")]

mod cluster;
mod founding;
mod greeting;
mod http;
mod lifecycle;
mod metrics;
mod rate;
mod refusals;
mod settings;
mod shared;
mod store;
mod token;
mod wire;
mod world;

pub use lifecycle::{Error, serve};
pub use settings::Settings;
use warfog_core::{BuildError, Game, Scenario};

/// How a program builds its games, with whichever modules it has.
pub trait Engine: Send + Sync + 'static {
    /// Starts a new game.
    ///
    /// # Errors
    /// If the scenario has faults.
    fn start(&self, scenario: &Scenario) -> Result<Game, BuildError>;

    /// Resumes a saved game.
    ///
    /// # Errors
    /// If the save is refused.
    fn load(&self, save: &str) -> Result<Game, BuildError>;
}
