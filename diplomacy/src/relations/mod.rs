//! What is stored about players: the war, weariness and treaties of each pair, and reputations.

mod agreements;
mod pair;
mod players;
mod reputations;
mod store;

pub use agreements::Agreement;
pub(crate) use agreements::Agreements;
pub(crate) use pair::{Pair, PeaceTreaty, Side, WarMemory};
pub(crate) use players::{check_two_players, require_two_players};
pub(crate) use reputations::Reputations;
pub(crate) use store::Relations;
