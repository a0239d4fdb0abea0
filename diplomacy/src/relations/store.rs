//! All pairs of players that have a war, points or a treaty. No other pair takes any memory.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::PlayerId;

use super::pair::{Pair, WarMemory};

#[derive(Default)]
pub(crate) struct Relations {
    /// False in the empty state, from which a game starts that was saved without this module.
    history_known: bool,
    pairs: BTreeMap<[PlayerId; 2], Pair>,
    /// For each player, those with whom it forms a pair.
    opponents: BTreeMap<PlayerId, BTreeSet<PlayerId>>,
}

fn key(a: &PlayerId, b: &PlayerId) -> [PlayerId; 2] {
    [a.min(b).clone(), a.max(b).clone()]
}

impl Relations {
    pub fn new(history_known: bool) -> Self {
        Self { history_known, ..Self::default() }
    }

    pub fn history_known(&self) -> bool {
        self.history_known
    }

    pub fn get(&self, a: &PlayerId, b: &PlayerId) -> Option<&Pair> {
        self.pairs.get(&key(a, b))
    }

    pub fn get_mut(&mut self, a: &PlayerId, b: &PlayerId) -> Option<&mut Pair> {
        self.pairs.get_mut(&key(a, b))
    }

    /// The pair of two different players. A missing one is added, at peace.
    pub fn get_or_add(&mut self, a: &PlayerId, b: &PlayerId) -> &mut Pair {
        self.pairs.entry(key(a, b)).or_insert_with_key(|players| {
            for (player, opponent) in [(a, b), (b, a)] {
                self.opponents.entry(player.clone()).or_default().insert(opponent.clone());
            }
            Pair::at_peace(players.clone())
        })
    }

    pub fn remove(&mut self, a: &PlayerId, b: &PlayerId) {
        self.pairs.remove(&key(a, b));
        for (player, opponent) in [(a, b), (b, a)] {
            let Some(opponents) = self.opponents.get_mut(player) else { continue };
            opponents.remove(opponent);
            if opponents.is_empty() {
                self.opponents.remove(player);
            }
        }
    }

    /// What `player` remembers of its war with `opponent`, if the two are at war.
    pub fn war_memory_mut(
        &mut self,
        player: &PlayerId,
        opponent: &PlayerId,
    ) -> Option<&mut WarMemory> {
        let pair = self.get_mut(player, opponent).filter(|pair| pair.at_war())?;
        Some(&mut pair.side_mut(player).war)
    }

    pub fn at_war(&self, a: &PlayerId, b: &PlayerId) -> bool {
        self.get(a, b).is_some_and(Pair::at_war)
    }

    /// The weariness points of `player` against `opponent`.
    pub fn points(&self, player: &PlayerId, opponent: &PlayerId) -> i64 {
        self.get(player, opponent).map_or(0, |pair| pair.side(player).weariness.points())
    }

    pub fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.values()
    }

    pub fn pairs_mut(&mut self) -> impl Iterator<Item = &mut Pair> {
        self.pairs.values_mut()
    }

    /// The players that are in any pair, by id.
    pub fn players(&self) -> impl Iterator<Item = &PlayerId> {
        self.opponents.keys()
    }

    /// Those with whom a player forms a pair, by id.
    pub fn opponents_of(&self, player: &PlayerId) -> impl Iterator<Item = &PlayerId> {
        self.opponents.get(player).into_iter().flatten()
    }

    /// A player's pairs, each with the other player, by that one's id.
    pub fn pairs_of<'a>(
        &'a self,
        player: &'a PlayerId,
    ) -> impl Iterator<Item = (&'a PlayerId, &'a Pair)> {
        let opponents = self.opponents_of(player);
        opponents.filter_map(move |opponent| Some((opponent, self.get(player, opponent)?)))
    }

    /// Those with whom a player is at war, each with the player's points against them.
    pub fn wars_of<'a>(
        &'a self,
        player: &'a PlayerId,
    ) -> impl Iterator<Item = (&'a PlayerId, i64)> {
        let wars = self.pairs_of(player).filter(|(_, pair)| pair.at_war());
        wars.map(move |(opponent, pair)| (opponent, pair.side(player).weariness.points()))
    }

    /// Among pairs with no war and no treaty, clears the journal of each side that is at 0 points,
    /// and removes the pair once both are.
    pub fn remove_inactive(&mut self) {
        let mut inactive = Vec::new();
        for pair in self.pairs_mut().filter(|pair| !pair.at_war() && pair.treaties().is_empty()) {
            // Waiting for the other side to reach 0 too would tell a player when it does.
            for side in pair.sides_mut().iter_mut().filter(|side| side.weariness.points() == 0) {
                side.weariness.trim_journal(0);
            }
            if !pair.is_active() {
                inactive.push(pair.players());
            }
        }
        inactive.iter().for_each(|[a, b]| self.remove(a, b));
    }
}
