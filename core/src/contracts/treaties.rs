use derive_new::new;

use super::Contract;
use crate::{Context, PlayerId, Signal};

/// What the treaties in force grant. Its provider sends [`TreatyChanged`].
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Treaties: Send {
    /// The players with whom `player` has signed an alliance, by id. Its team is not among them.
    fn allies_of(&self, player: &PlayerId) -> Vec<PlayerId>;

    /// The players by whose sources `player` sees, by id.
    fn vision_givers(&self, player: &PlayerId) -> Vec<PlayerId>;

    /// The luxuries that `player` lends or borrows. What it lends comes oldest first.
    fn luxury_loans(&self, player: &PlayerId) -> Vec<LuxuryLoan>;
}

impl Contract for dyn Treaties {
    const NAME: &'static str = "Treaties";
}

impl Context<'_> {
    /// Whether the two are one player, team-mates, or allies by treaty.
    pub fn allied(&self, a: &PlayerId, b: &PlayerId) -> bool {
        self.roster().allied(a, b)
            || self.get::<dyn Treaties>().is_some_and(|it| it.allies_of(a).contains(b))
    }
}

/// One source of a luxury, which a player has promised to another.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct LuxuryLoan {
    /// The lender.
    #[new(into)]
    pub from: PlayerId,
    /// The borrower.
    #[new(into)]
    pub to: PlayerId,
    /// The kind of luxury.
    #[new(into)]
    pub luxury: String,
}

/// A treaty between two players has begun or ended.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct TreatyChanged {
    /// One of them.
    #[new(into)]
    pub a: PlayerId,
    /// The other.
    #[new(into)]
    pub b: PlayerId,
}

impl Signal for TreatyChanged {}
