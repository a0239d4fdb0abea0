//! Making an offer, answering it, and ending the war.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Effects, PlayerId, contracts::WarEnded};

use super::offers::{Offers, deadline};
use crate::{
    ai,
    events::{AiDecided, PeaceProposed, PeaceSigned, Rejection},
    relations::{Relations, Reputations, Side},
    rules::DiplomacyRules,
};

/// What has become of an offer by the time its sender gets the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PeaceAnswer {
    /// A human has yet to answer.
    Pending,
    /// It has been accepted, and is signed.
    Accepted,
    /// It has been refused, or its sender can no longer keep it.
    Refused,
}

/// Whether one side of a war may offer peace now: once a turn, and not while its last offer is open.
pub(crate) fn may_propose(side: &Side, opponent: &PlayerId, offers: &Offers, turn: u64) -> bool {
    side.proposed_turn != Some(turn) && offers.made_ms(&side.player, opponent).is_none()
}

/// Opens an offer. An AI player answers it at once, and the host is told why.
pub(crate) fn propose(
    relations: &mut Relations,
    offers: &mut Offers,
    reputations: &Reputations,
    rules: &DiplomacyRules,
    [from, to]: [PlayerId; 2],
    fx: &mut Effects<'_>,
) -> PeaceAnswer {
    relations.get_or_add(&from, &to).side_mut(&from).proposed_turn = Some(fx.turn());
    offers.open(&from, &to, fx.now(), None);
    let expires_ms = deadline(fx.now(), rules, fx);
    fx.publish(PeaceProposed { from: from.clone(), to: to.clone(), expires_ms });
    if !fx.roster().get(&to).is_some_and(|member| member.is_passive()) {
        return PeaceAnswer::Pending;
    }
    let stance = ai::stance(relations, reputations, rules, [&to, &from], fx);
    let accept = stance.accepts;
    fx.publish(AiDecided { player: to.clone(), opponent: from.clone(), stance });
    answer(relations, offers, rules, [from, to], accept, fx);
    if accept { PeaceAnswer::Accepted } else { PeaceAnswer::Refused }
}

/// Closes the offer of `from` to `to`. Accepting it signs a treaty and ends the war.
pub(crate) fn answer(
    relations: &mut Relations,
    offers: &mut Offers,
    rules: &DiplomacyRules,
    [from, to]: [PlayerId; 2],
    accept: bool,
    fx: &mut Effects<'_>,
) {
    if !accept {
        return offers.refuse([from, to], Rejection::Answered, fx);
    }
    offers.close(&from, &to);
    sign(relations, offers, rules, [&from, &to], rules.treaty_turns, fx);
}

/// Binds the two to peace for `turns`, and ends their war if they have one.
pub(crate) fn sign(
    relations: &mut Relations,
    offers: &mut Offers,
    rules: &DiplomacyRules,
    [from, to]: [&PlayerId; 2],
    turns: u32,
    fx: &mut Effects<'_>,
) {
    let pair = relations.get_or_add(from, to);
    let until_turn = pair.sign_treaty(fx.turn(), turns, rules);
    if pair.at_war() {
        fx.publish(PeaceSigned { from: from.clone(), to: to.clone(), until_turn });
        end_war(relations, offers, [from, to], fx);
    }
}

/// Ends a war and cancels its open offers. The points stay.
pub(crate) fn end_war(
    relations: &mut Relations,
    offers: &mut Offers,
    [a, b]: [&PlayerId; 2],
    fx: &mut Effects<'_>,
) {
    offers.cancel_between(a, b, fx);
    relations.get_or_add(a, b).set_at_war(false);
    fx.send(WarEnded::new(a.clone(), b.clone()));
}
