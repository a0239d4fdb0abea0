//! All nations.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

use warfog_core::{Checker, PlayerId, Refusal, Roster, contracts::TransferGold};

use super::nation::Nation;
use crate::{
    amounts::capped_add,
    rules::{CityCultureRules, check_row_kept},
};

/// One nation for each player on the roster. Every city's owner is among them.
#[derive(Default)]
pub(crate) struct Nations {
    by_player: BTreeMap<PlayerId, Nation>,
}

impl Nations {
    pub fn get(&self, player: &PlayerId) -> Option<&Nation> {
        self.by_player.get(player)
    }

    pub fn get_mut(&mut self, player: &PlayerId) -> Option<&mut Nation> {
        self.by_player.get_mut(player)
    }

    /// The nation that a request names.
    pub fn find(&self, player: &PlayerId) -> Result<&Nation, Refusal> {
        self.get(player).ok_or_else(|| Refusal::not_found("player", player))
    }

    /// In the order of the players' ids.
    pub fn iter(&self) -> impl Iterator<Item = (&PlayerId, &Nation)> {
        self.by_player.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&PlayerId, &mut Nation)> {
        self.by_player.iter_mut()
    }

    pub fn add_if_missing(&mut self, player: &PlayerId, rules: &CityCultureRules) {
        self.by_player.entry(player.clone()).or_insert_with(|| Nation::new(rules));
    }

    /// Returns whether the player had a nation.
    pub fn remove(&mut self, player: &PlayerId) -> bool {
        self.by_player.remove(player).is_some()
    }

    /// Another module's order. It is dropped unless the payer has the gold.
    pub fn transfer_gold(&mut self, TransferGold { from, to, amount, .. }: &TransferGold) {
        if self.get(to).is_some() && self.get(from).is_some_and(|it| it.treasury >= *amount) {
            self[from].treasury -= amount;
            self[to].treasury = capped_add(self[to].treasury, *amount);
        }
    }

    /// Matches the nations to the roster, and their luxury rates to the rules.
    pub fn fit(&mut self, roster: &Roster, rules: &CityCultureRules) {
        self.by_player.retain(|player, _| roster.get(player).is_some());
        roster.iter().for_each(|member| self.add_if_missing(&member.id, rules));
        for nation in self.by_player.values_mut() {
            nation.luxury_rate = nation.luxury_rate.min(rules.max_luxury_rate);
        }
    }

    /// Reports each government and difficulty that is in use and missing from new `rules`.
    pub fn check_rows_kept(&self, rules: &CityCultureRules, check: &Checker) {
        let [governments, difficulties] = ["governments", "difficulties"].map(|key| check.at(key));
        for (player, nation) in &self.by_player {
            let next = nation.anarchy.iter().map(|anarchy| &anarchy.next_government);
            for name in next.chain([&nation.government]) {
                check_row_kept(&rules.governments, name, player.as_str(), &governments);
            }
            check_row_kept(&rules.difficulties, &nation.difficulty, player.as_str(), &difficulties);
        }
    }
}

impl FromIterator<(PlayerId, Nation)> for Nations {
    fn from_iter<I: IntoIterator<Item = (PlayerId, Nation)>>(nations: I) -> Self {
        Self { by_player: nations.into_iter().collect() }
    }
}

impl Index<&PlayerId> for Nations {
    type Output = Nation;

    fn index(&self, player: &PlayerId) -> &Nation {
        self.get(player).expect("an owner or a checked player has a nation")
    }
}

impl IndexMut<&PlayerId> for Nations {
    fn index_mut(&mut self, player: &PlayerId) -> &mut Nation {
        self.get_mut(player).expect("an owner or a checked player has a nation")
    }
}
