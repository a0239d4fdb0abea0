//! Plays a generated world with every module, and times it.

mod bot_orders;
mod measure;
mod orders;
mod stopwatch;

pub use measure::{Report, measure};
