//! What each player has learned of enemy soldiers, and the points and trophies that this earns.

mod crates;
mod entry;
mod store;

pub use crates::Search;
pub(crate) use crates::{SearchPlan, nearest_crate, search_crate};
pub(crate) use entry::{new_entry, print};
pub(crate) use store::{Journals, PlayerRecord};
pub use store::{Post, SearchedCrate, Trophy};
