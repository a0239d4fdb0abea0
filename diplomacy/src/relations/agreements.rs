//! The treaties of clauses that are in force.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::PlayerId;

use crate::terms::{Clause, Terms};

/// A treaty that is in force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Agreement {
    /// Who proposed it.
    pub from: PlayerId,
    /// Who accepted it.
    pub to: PlayerId,
    /// All that was agreed, what has been handed over included.
    pub terms: Terms,
    /// The turn in which it was signed.
    pub signed_turn: u64,
    /// The first turn in which it no longer holds.
    pub until_turn: u64,
}

impl Agreement {
    /// Each clause, with its giver and its receiver.
    pub(crate) fn clauses(&self) -> impl Iterator<Item = (&PlayerId, &PlayerId, &Clause)> {
        let give = self.terms.give.iter().map(|clause| (&self.from, &self.to, clause));
        give.chain(self.terms.take.iter().map(|clause| (&self.to, &self.from, clause)))
    }

    pub(crate) fn other(&self, player: &PlayerId) -> &PlayerId {
        if self.from == *player { &self.to } else { &self.from }
    }
}

/// Oldest first. Their numbers change with a load, and never leave the store.
#[derive(Default)]
pub(crate) struct Agreements {
    by_number: BTreeMap<u64, Agreement>,
    by_player: BTreeMap<PlayerId, BTreeSet<u64>>,
}

impl Agreements {
    pub fn iter(&self) -> impl Iterator<Item = &Agreement> {
        self.by_number.values()
    }

    pub fn of(&self, player: &PlayerId) -> impl Iterator<Item = &Agreement> + use<'_> {
        self.by_player.get(player).into_iter().flatten().map(|number| &self.by_number[number])
    }

    pub fn between<'a>(
        &'a self,
        a: &'a PlayerId,
        b: &'a PlayerId,
    ) -> impl Iterator<Item = &'a Agreement> {
        self.of(a).filter(move |agreement| agreement.other(a) == b)
    }

    /// The turns for which one of them still binds the two, the present one included.
    pub fn turns_left(&self, a: &PlayerId, b: &PlayerId, turn: u64) -> u64 {
        self.between(a, b).map(|it| it.until_turn.saturating_sub(turn)).max().unwrap_or(0)
    }

    /// The luxuries that `player` lends, oldest first.
    pub fn lent_by<'a>(&'a self, player: &'a PlayerId) -> impl Iterator<Item = &'a String> {
        self.of(player).flat_map(Agreement::clauses).filter_map(move |clause| match clause {
            (giver, _, Clause::Luxury { luxury }) if giver == player => Some(luxury),
            _ => None,
        })
    }

    pub fn add(&mut self, agreement: Agreement) {
        let number = self.by_number.last_key_value().map_or(0, |(last, _)| last + 1);
        for player in [&agreement.from, &agreement.to] {
            self.by_player.entry(player.clone()).or_default().insert(number);
        }
        self.by_number.insert(number, agreement);
    }

    /// Takes out those for which `ends` holds, among one player's or among all.
    pub fn remove(
        &mut self,
        of: Option<&PlayerId>,
        ends: impl Fn(&Agreement) -> bool,
    ) -> Vec<Agreement> {
        let mut numbers: Vec<u64> = match of {
            Some(player) => self.by_player.get(player).into_iter().flatten().copied().collect(),
            None => self.by_number.keys().copied().collect(),
        };
        numbers.retain(|number| ends(&self.by_number[number]));
        let remove = |number| {
            let agreement = self.by_number.remove(&number)?;
            for player in [&agreement.from, &agreement.to] {
                self.by_player.get_mut(player)?.remove(&number);
            }
            Some(agreement)
        };
        numbers.into_iter().filter_map(remove).collect()
    }
}
