//! Who holds each cell, what players remember of that, and which luxuries reach which cities.

mod borders;
mod map;
mod reason;
mod remembered;
mod trade;

pub(crate) use borders::{CityIndex, Claim, Holder};
pub(crate) use map::{TerritoryMap, Viewer};
pub use reason::ClaimReason;
pub(crate) use remembered::RememberedBorders;
pub use trade::Deposit;
pub(crate) use trade::{Deposits, Luxuries, TradeNetwork};
