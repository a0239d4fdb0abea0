//! The laboratory: bots play many games, and the results are counted and compared.
#![allow(clippy::float_arithmetic, reason = "statistics are reported, and never reach a game")]

mod comparison;
mod experiment;
mod game;
mod page;
mod plots;
mod statistics;
mod summary;
mod tables;

pub use comparison::Comparison;
pub use experiment::{Experiment, Trial};
pub use game::{GameResult, play};
pub use page::html_page;
pub use summary::Summary;
pub use tables::Report;
