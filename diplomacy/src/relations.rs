//! What is kept for two players that have had dealings. Strangers cost nothing.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use warfog_core::{Millis, PlayerId, limits};

use crate::{WearinessCause, state::OpenOffer};

/// Two players, the lesser id first.
pub(crate) type Couple = [PlayerId; 2];

pub(crate) fn couple(a: &PlayerId, b: &PlayerId) -> Couple {
    [a.min(b).clone(), a.max(b).clone()]
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pair {
    pub at_war: bool,
    /// In the order of the [`Couple`].
    pub sides: [Side; 2],
    /// Oldest first. Only the last can still bind.
    pub treaties: Vec<Pact>,
}

/// One player's half of a pair.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Side {
    pub player: PlayerId,
    pub points: i64,
    pub journal: Vec<Line>,
    /// The last turn in which it proposed peace.
    pub proposed_turn: Option<u64>,
    /// When it made the offer that awaits an answer.
    pub offered_ms: Option<Millis>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line {
    pub cause: WearinessCause,
    pub points: i64,
    pub count: u64,
    pub turn: u64,
    pub last_turn: u64,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pact {
    pub signed_turn: u64,
    /// The first turn in which it no longer binds.
    pub until_turn: u64,
    /// Who broke it, and in which turn.
    pub broken: Option<(PlayerId, u64)>,
}

/// `a + b`, within what the wire can carry.
fn sum(a: i64, b: i64) -> i64 {
    (a + b).clamp(-(limits::INTEGER as i64), limits::INTEGER as i64)
}

/// Drops the oldest of `items` until at most `kept` are left.
pub(crate) fn keep_last<T>(items: &mut Vec<T>, kept: u32) {
    items.drain(..items.len().saturating_sub(kept as usize));
}

impl Side {
    /// Moves the points and writes down why. Turn after turn of the same cause makes one line, so
    /// that a long war does not push its battles out of the journal.
    pub(crate) fn enter(
        &mut self,
        cause: WearinessCause,
        points: i64,
        turn: u64,
        journal_size: u32,
    ) {
        self.points = sum(self.points, points);
        let mut recent = self.journal.iter_mut().rev().take_while(|line| line.cause.is_periodic());
        match recent.find(|line| line.cause == cause) {
            Some(line) => {
                (line.points, line.last_turn) = (sum(line.points, points), turn);
                line.count = (line.count + 1).min(limits::INTEGER);
            }
            None => self.journal.push(Line { cause, points, count: 1, turn, last_turn: turn }),
        }
        keep_last(&mut self.journal, journal_size);
    }
}

impl Pair {
    fn new(players: Couple) -> Self {
        let side = |player| Side {
            player,
            points: 0,
            journal: Vec::new(),
            proposed_turn: None,
            offered_ms: None,
        };
        Self { at_war: false, sides: players.map(side), treaties: Vec::new() }
    }

    pub(crate) fn couple(&self) -> Couple {
        self.sides.each_ref().map(|side| side.player.clone())
    }

    pub(crate) fn side(&self, player: &PlayerId) -> &Side {
        &self.sides[usize::from(self.sides[1].player == *player)]
    }

    pub(crate) fn side_mut(&mut self, player: &PlayerId) -> &mut Side {
        &mut self.sides[usize::from(self.sides[1].player == *player)]
    }

    pub(crate) fn open_offers(&self) -> impl Iterator<Item = OpenOffer> {
        let [a, b] = &self.sides;
        [(a, b), (b, a)].into_iter().filter_map(|(from, to)| {
            Some(OpenOffer {
                made_ms: from.offered_ms?,
                from: from.player.clone(),
                to: to.player.clone(),
            })
        })
    }

    /// The turns for which a treaty still binds, the present one included.
    pub(crate) fn treaty_turns_left(&self, turn: u64) -> u64 {
        let kept = self.treaties.last().filter(|treaty| treaty.broken.is_none());
        kept.map_or(0, |treaty| treaty.until_turn.saturating_sub(turn))
    }

    /// Whether a turn boundary can move its points.
    pub(crate) fn is_live(&self) -> bool {
        self.at_war || self.sides.iter().any(|side| side.points != 0)
    }
}

#[derive(Default)]
pub(crate) struct Relations {
    pairs: BTreeMap<Couple, Pair>,
    /// For each player, those with whom it forms a pair.
    partners: BTreeMap<PlayerId, BTreeSet<PlayerId>>,
}

impl Relations {
    pub(crate) fn get(&self, a: &PlayerId, b: &PlayerId) -> Option<&Pair> {
        self.pairs.get(&couple(a, b))
    }

    /// The pair of two different players, which is begun if they are strangers.
    pub(crate) fn entry(&mut self, a: &PlayerId, b: &PlayerId) -> &mut Pair {
        self.pairs.entry(couple(a, b)).or_insert_with_key(|players| {
            for (player, partner) in [(a, b), (b, a)] {
                self.partners.entry(player.clone()).or_default().insert(partner.clone());
            }
            Pair::new(players.clone())
        })
    }

    pub(crate) fn remove(&mut self, a: &PlayerId, b: &PlayerId) {
        self.pairs.remove(&couple(a, b));
        for (player, partner) in [(a, b), (b, a)] {
            let Some(partners) = self.partners.get_mut(player) else { continue };
            partners.remove(partner);
            if partners.is_empty() {
                self.partners.remove(player);
            }
        }
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.values()
    }

    pub(crate) fn pairs_mut(&mut self) -> impl Iterator<Item = &mut Pair> {
        self.pairs.values_mut()
    }

    /// The players that are in any pair, by id.
    pub(crate) fn players(&self) -> impl Iterator<Item = &PlayerId> {
        self.partners.keys()
    }

    /// A player's partners by id, each with their pair.
    pub(crate) fn of<'a>(
        &'a self,
        player: &'a PlayerId,
    ) -> impl Iterator<Item = (&'a PlayerId, &'a Pair)> {
        let partners = self.partners.get(player).into_iter().flatten();
        partners.filter_map(move |partner| Some((partner, self.get(player, partner)?)))
    }

    /// Those with whom a player is at war, each with its points against them.
    pub(crate) fn wars_of<'a>(
        &'a self,
        player: &'a PlayerId,
    ) -> impl Iterator<Item = (&'a PlayerId, i64)> {
        let wars = self.of(player).filter(|(_, pair)| pair.at_war);
        wars.map(move |(opponent, pair)| (opponent, pair.side(player).points))
    }
}
