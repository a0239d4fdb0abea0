//! The offers that await an answer.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{Context, Effects, Millis, Pacing, PlayerId};

use crate::{
    events::{OfferCancelled, PeaceRefused, Rejection, TreatyRefused},
    rules::DiplomacyRules,
    terms::Terms,
};

/// Offers sort by age, the oldest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct OpenOffer {
    pub made_ms: Millis,
    pub from: PlayerId,
    pub to: PlayerId,
}

/// There is at most one from a player to another.
#[derive(Default)]
pub(crate) struct Offers {
    by_age: BTreeSet<OpenOffer>,
    /// When each was made, by sender and then by recipient.
    by_sender: BTreeMap<PlayerId, BTreeMap<PlayerId, Millis>>,
    /// The senders of those that each player has to answer.
    by_recipient: BTreeMap<PlayerId, BTreeSet<PlayerId>>,
    /// By sender and recipient. An offer without them is a plain offer of peace, made in a war.
    terms: BTreeMap<[PlayerId; 2], Terms>,
}

impl Offers {
    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &OpenOffer> {
        self.by_age.iter()
    }

    /// When the open offer from one player to another was made, if there is one.
    pub fn made_ms(&self, from: &PlayerId, to: &PlayerId) -> Option<Millis> {
        self.by_sender.get(from)?.get(to).copied()
    }

    pub fn terms(&self, from: &PlayerId, to: &PlayerId) -> Option<&Terms> {
        self.terms.get(&[from.clone(), to.clone()])
    }

    /// The open offers from or to a player, oldest first.
    pub fn of(&self, player: &PlayerId) -> Vec<OpenOffer> {
        let sent =
            self.by_sender.get(player).into_iter().flat_map(BTreeMap::keys).map(|to| (player, to));
        let received =
            self.by_recipient.get(player).into_iter().flatten().map(|from| (from, player));
        let mut open = Vec::from_iter(sent.chain(received).filter_map(|(from, to)| {
            Some(OpenOffer { made_ms: self.made_ms(from, to)?, from: from.clone(), to: to.clone() })
        }));
        open.sort();
        open
    }

    pub fn open(&mut self, from: &PlayerId, to: &PlayerId, made_ms: Millis, terms: Option<Terms>) {
        self.by_sender.entry(from.clone()).or_default().insert(to.clone(), made_ms);
        self.by_recipient.entry(to.clone()).or_default().insert(from.clone());
        self.by_age.insert(OpenOffer { made_ms, from: from.clone(), to: to.clone() });
        self.terms.extend(terms.map(|terms| ([from.clone(), to.clone()], terms)));
    }

    /// Removes an offer without an event. Returns whether there was one.
    pub fn close(&mut self, from: &PlayerId, to: &PlayerId) -> bool {
        let Some(sent) = self.by_sender.get_mut(from) else { return false };
        let Some(made_ms) = sent.remove(to) else { return false };
        if sent.is_empty() {
            self.by_sender.remove(from);
        }
        self.by_recipient.get_mut(to).map(|senders| senders.remove(from));
        self.terms.remove(&[from.clone(), to.clone()]);
        self.by_age.remove(&OpenOffer { made_ms, from: from.clone(), to: to.clone() })
    }

    pub fn refuse(&mut self, [from, to]: [PlayerId; 2], how: Rejection, fx: &mut Effects<'_>) {
        let has_terms = self.terms(&from, &to).is_some();
        self.close(&from, &to);
        if has_terms {
            fx.publish(TreatyRefused { from, to, how });
        } else {
            fx.publish(PeaceRefused { from, to, how });
        }
    }

    pub fn cancel(&mut self, from: &PlayerId, to: &PlayerId, fx: &mut Effects<'_>) {
        if self.close(from, to) {
            fx.publish(OfferCancelled { from: from.clone(), to: to.clone() });
        }
    }

    pub fn cancel_between(&mut self, a: &PlayerId, b: &PlayerId, fx: &mut Effects<'_>) {
        self.cancel(a, b, fx);
        self.cancel(b, a, fx);
    }

    /// Cancels the offers to a seat that has gone back to the AI, for which none ever waits.
    pub fn cancel_if_passive(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        if fx.roster().get(player).is_some_and(|member| member.is_passive()) {
            for offer in self.of(player).iter().filter(|offer| offer.to == *player) {
                self.cancel(&offer.from, player, fx);
            }
        }
    }

    pub fn next_deadline(&self, rules: &DiplomacyRules, ctx: &Context<'_>) -> Option<Millis> {
        deadline(self.by_age.first()?.made_ms, rules, ctx)
    }

    pub fn expire_oldest(&mut self, fx: &mut Effects<'_>) {
        if let Some(OpenOffer { from, to, .. }) = self.by_age.first().cloned() {
            self.refuse([from, to], Rejection::TimedOut, fx);
        }
    }

    /// The offer that must be answered before play goes on. Several are open only after a change
    /// from `realtime` to `turns` pacing, and those are answered one by one.
    pub fn blocking(&self, ctx: &Context<'_>) -> Option<&OpenOffer> {
        self.by_age.first().filter(|_| is_turn_based(ctx))
    }

    /// The host has ended the turn of `player`, which refuses the offer that it had to answer.
    pub fn forfeit(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        let offer = self.blocking(fx).filter(|offer| offer.to == *player);
        if let Some(OpenOffer { from, to, .. }) = offer.cloned() {
            self.refuse([from, to], Rejection::Forfeited, fx);
        }
    }
}

/// When an unanswered offer counts as refused. In `turns` pacing it never does: the game waits.
pub(crate) fn deadline(
    made_ms: Millis,
    rules: &DiplomacyRules,
    ctx: &Context<'_>,
) -> Option<Millis> {
    let timeout = rules.offer_timeout_ms.filter(|_| !is_turn_based(ctx))?;
    Some(made_ms + timeout)
}

pub(super) fn is_turn_based(ctx: &Context<'_>) -> bool {
    ctx.game_rules().pacing == Pacing::Turns
}
