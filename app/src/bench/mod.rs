//! Plays a generated world with every module, and times it.

mod bot_orders;
mod measure;
mod orders;
mod preparation;
mod stopwatch;

pub use measure::{Report, Run, measure};
