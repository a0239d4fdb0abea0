use super::Contract;
use crate::{Cell, PlayerId};

/// Whose land is whose.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Territory: Send {
    /// The player within whose borders a cell lies.
    fn owner_of(&self, cell: Cell) -> Option<PlayerId>;
}

impl Contract for dyn Territory {
    const NAME: &'static str = "Territory";
}
