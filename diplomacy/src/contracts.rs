//! The contracts that the module provides to the others.

use std::collections::BTreeSet;

use warfog_core::{
    PlayerId,
    contracts::{Diplomacy, LuxuryLoan, Treaties, WarMood},
};

use crate::{module::DiplomacyModule, relations::Agreement, terms::Clause, weariness};

impl Diplomacy for DiplomacyModule {
    fn at_war(&self, a: &PlayerId, b: &PlayerId) -> bool {
        self.state().relations.at_war(a, b)
    }

    fn war_mood(&self, player: &PlayerId, size: u32, mode: u8) -> WarMood {
        weariness::war_mood(self.state().relations.wars_of(player), size, mode, self.rules())
    }
}

impl Treaties for DiplomacyModule {
    fn allies_of(&self, player: &PlayerId) -> Vec<PlayerId> {
        let alliances = self.state().agreements.of(player).filter(|it| it.terms.makes_alliance());
        BTreeSet::from_iter(alliances.map(|it| it.other(player).clone())).into_iter().collect()
    }

    fn vision_givers(&self, player: &PlayerId) -> Vec<PlayerId> {
        let clauses = self.state().agreements.of(player).flat_map(Agreement::clauses);
        let grants =
            clauses.filter(|(_, to, clause)| *to == player && **clause == Clause::Vision {});
        BTreeSet::from_iter(grants.map(|(from, ..)| from.clone())).into_iter().collect()
    }

    fn luxury_loans(&self, player: &PlayerId) -> Vec<LuxuryLoan> {
        // This is asked for every city at every turn.
        if self.state().agreements.of(player).next().is_none() {
            return Vec::new();
        }
        let clauses = self.state().agreements.of(player).flat_map(Agreement::clauses);
        let loans = clauses.filter_map(|(from, to, clause)| match clause {
            Clause::Luxury { luxury } => Some(LuxuryLoan::new(from, to, luxury)),
            _ => None,
        });
        loans.collect()
    }
}
