//! Reputation, which a player loses by breaking a treaty and regains with time.

use std::collections::BTreeMap;

use warfog_core::{PlayerId, Roster};

use crate::rules::DiplomacyRules;

#[derive(Default)]
pub(crate) struct Reputations {
    /// How far each player is below `full_reputation`. Those who have it in full are left out.
    lost: BTreeMap<PlayerId, u32>,
    revision: u64,
}

impl Reputations {
    pub fn new(lost: BTreeMap<PlayerId, u32>) -> Self {
        Self { lost, revision: 0 }
    }

    pub fn lost(&self) -> &BTreeMap<PlayerId, u32> {
        &self.lost
    }

    /// A number that grows whenever a reputation may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn of(&self, player: &PlayerId, rules: &DiplomacyRules) -> u32 {
        rules.full_reputation.saturating_sub(self.lost.get(player).copied().unwrap_or(0))
    }

    /// Takes off the penalty for a broken treaty, and returns the reputation that is left.
    pub fn penalise(&mut self, player: &PlayerId, rules: &DiplomacyRules) -> u32 {
        self.revision += 1;
        let left = self.of(player, rules).saturating_sub(rules.breach_penalty);
        if let lost @ 1.. = rules.full_reputation - left {
            self.lost.insert(player.clone(), lost);
        }
        left
    }

    /// Gives everybody one turn's recovery.
    pub fn recover(&mut self, rules: &DiplomacyRules) {
        self.revision += 1;
        self.lost.retain(|_, lost| {
            *lost = lost.saturating_sub(rules.reputation_recovery);
            *lost > 0
        });
    }

    pub fn remove(&mut self, player: &PlayerId) {
        self.revision += 1;
        self.lost.remove(player);
    }

    /// Drops removed players, and keeps each loss within `full_reputation`.
    pub fn fit(&mut self, rules: &DiplomacyRules, roster: &Roster) {
        self.lost.retain(|player, lost| {
            *lost = rules.full_reputation.min(*lost);
            *lost > 0 && roster.get(player).is_some()
        });
    }
}
