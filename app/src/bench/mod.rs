//! Plays a generated world with every module, and times it.

mod measure;
mod orders;
mod stopwatch;
mod timed_bot;

pub use measure::{Report, measure};
