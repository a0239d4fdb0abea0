//! Plays seeded games with random commands, and checks the engine's promises as it goes.

mod bot_games;
mod closed_world;
mod counters;
mod fairness;
mod geography;
mod hiding;
mod inference;
mod invariants;
mod json;
mod known_values;
mod ledger;
mod logged_game;
mod planned_moves;
mod random_moves;
mod request_generator;
mod scenarios;
mod secrecy;
mod session;
mod simulation;
mod watcher;

pub use inference::Findings;
pub use logged_game::Failure;
pub use simulation::Simulation;
