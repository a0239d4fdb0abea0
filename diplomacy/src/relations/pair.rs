//! The relation between two players.

use std::collections::BTreeSet;

use warfog_core::{PlayerId, SiteId, limits};

use crate::{
    rules::DiplomacyRules,
    weariness::{Weariness, WearinessCause},
};

/// Whether two players are at war, their treaties, and each one's weariness.
#[derive(Debug)]
pub(crate) struct Pair {
    at_war: bool,
    /// The lesser id first.
    sides: [Side; 2],
    /// Oldest first. Only the last can still bind.
    treaties: Vec<PeaceTreaty>,
}

/// One player's half of a pair, which the other player must not learn.
#[derive(Debug)]
pub(crate) struct Side {
    pub player: PlayerId,
    pub weariness: Weariness,
    /// The last turn in which it proposed peace.
    pub proposed_turn: Option<u64>,
    /// What the opponent's attacks on each of its sites have charged it for in this turn.
    pub charged_at: BTreeSet<(SiteId, WearinessCause)>,
    pub war: WarMemory,
}

/// What one side remembers of the present war, for the AI. It is empty in peace.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct WarMemory {
    /// The last turn in which an AI's offer was refused.
    pub refused_turn: Option<u64>,
    /// Its soldiers that fell in the battles that it lost. Each such battle counts at least 1.
    pub lost_in_defeats: u64,
}

#[derive(Debug)]
pub(crate) struct PeaceTreaty {
    pub signed_turn: u64,
    /// The first turn in which it no longer binds.
    pub until_turn: u64,
    /// Who broke it, and in which turn.
    pub breach: Option<(PlayerId, u64)>,
}

impl Pair {
    /// `sides` must have the lesser id first.
    pub fn new(at_war: bool, sides: [Side; 2], treaties: Vec<PeaceTreaty>) -> Self {
        Self { at_war, sides, treaties }
    }

    pub(super) fn at_peace(players: [PlayerId; 2]) -> Self {
        let side = |player| Side {
            player,
            weariness: Weariness::default(),
            proposed_turn: None,
            charged_at: BTreeSet::new(),
            war: WarMemory::default(),
        };
        Self::new(false, players.map(side), Vec::new())
    }

    pub fn players(&self) -> [PlayerId; 2] {
        self.sides.each_ref().map(|side| side.player.clone())
    }

    pub fn at_war(&self) -> bool {
        self.at_war
    }

    pub fn set_at_war(&mut self, at_war: bool) {
        self.at_war = at_war;
        self.sides.iter_mut().for_each(|side| side.war = WarMemory::default());
    }

    pub fn sides(&self) -> &[Side; 2] {
        &self.sides
    }

    pub fn sides_mut(&mut self) -> &mut [Side; 2] {
        &mut self.sides
    }

    pub fn side(&self, player: &PlayerId) -> &Side {
        &self.sides[usize::from(self.sides[1].player == *player)]
    }

    pub fn side_mut(&mut self, player: &PlayerId) -> &mut Side {
        &mut self.sides[usize::from(self.sides[1].player == *player)]
    }

    pub fn treaties(&self) -> &[PeaceTreaty] {
        &self.treaties
    }

    /// The turns for which a treaty still binds, the present one included.
    pub fn treaty_turns_left(&self, turn: u64) -> u64 {
        let unbroken = self.treaties.last().filter(|treaty| treaty.breach.is_none());
        unbroken.map_or(0, |treaty| treaty.until_turn.saturating_sub(turn))
    }

    /// Records a new peace, which does not shorten one that binds. Returns the first turn in which it no longer binds.
    pub fn sign_treaty(&mut self, turn: u64, turns: u32, rules: &DiplomacyRules) -> u64 {
        let until_turn =
            (turn + self.treaty_turns_left(turn).max(turns.into())).min(limits::INTEGER);
        self.treaties.push(PeaceTreaty { signed_turn: turn, until_turn, breach: None });
        self.trim_treaties(rules);
        until_turn
    }

    /// Records that `player` breaks the treaty that binds the two. Returns false if none does.
    pub fn break_treaty(&mut self, player: &PlayerId, turn: u64) -> bool {
        let is_bound = self.treaty_turns_left(turn) > 0;
        if let Some(treaty) = self.treaties.last_mut().filter(|_| is_bound) {
            treaty.breach = Some((player.clone(), turn));
        }
        is_bound
    }

    /// Whether a turn boundary can change its points.
    pub fn is_active(&self) -> bool {
        self.at_war || self.sides.iter().any(|side| side.weariness.points() != 0)
    }

    /// Drops the treaties and journal entries that are more than the rules keep.
    pub fn trim(&mut self, rules: &DiplomacyRules) {
        self.trim_treaties(rules);
        self.sides.iter_mut().for_each(|side| side.weariness.trim_journal(rules.journal_size));
    }

    fn trim_treaties(&mut self, rules: &DiplomacyRules) {
        self.treaties.drain(..self.treaties.len().saturating_sub(rules.treaties_kept as usize));
    }
}
