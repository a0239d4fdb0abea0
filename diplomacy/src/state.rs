//! All that the module stores.

use std::collections::BTreeMap;

use warfog_core::{PlayerId, SiteId};

use crate::{
    peace::Offers,
    relations::{Agreements, Relations, Reputations},
};

#[derive(Default)]
pub(crate) struct State {
    pub relations: Relations,
    pub reputations: Reputations,
    pub offers: Offers,
    pub agreements: Agreements,
    /// How many treaties each player has proposed to each other in this turn.
    pub proposals: BTreeMap<[PlayerId; 2], u32>,
    /// The sites that a treaty has handed over, each with the first turn in which another can.
    pub traded_sites: BTreeMap<SiteId, u64>,
}

impl State {
    /// How many more turns the longest treaty between the two binds them, of peace or of any kind.
    pub fn treaty_turns_left(&self, a: &PlayerId, b: &PlayerId, turn: u64) -> u64 {
        let peace = self.relations.get(a, b).map_or(0, |pair| pair.treaty_turns_left(turn));
        peace.max(self.agreements.turns_left(a, b, turn))
    }
}
