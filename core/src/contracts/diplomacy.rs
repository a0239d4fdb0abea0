use super::Contract;
use crate::PlayerId;

/// Who is at war.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Diplomacy: Send {
    /// Whether the two are at war with each other.
    fn at_war(&self, a: &PlayerId, b: &PlayerId) -> bool;
}

impl Contract for dyn Diplomacy {
    const NAME: &'static str = "Diplomacy";
}
