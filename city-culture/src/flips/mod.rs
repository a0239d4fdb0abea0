//! Culture flips: a city passes to a rival whose land, people and culture outweigh its owner's.

mod pressure;
mod risk;
mod turn;

pub(crate) use risk::risk;
pub use risk::{FlipCause, FlipRemedy, FlipRisk, FlipThreat, RiskLevel};
pub(crate) use turn::flip_cities;
