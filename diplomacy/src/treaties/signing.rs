//! Opening an offer of a treaty, and closing it with an answer.

use warfog_core::{Effects, PlayerId, contracts::TreatyChanged, limits};

use super::delivery::{deliver, require_contracts, require_deliverable};
use crate::{
    ai,
    events::{AiValued, Rejection, TreatyProposed, TreatySigned},
    peace::{self, PeaceAnswer},
    relations::Agreement,
    rules::DiplomacyRules,
    state::State,
    terms::{Clause, Terms},
};

/// An AI player answers at once, and the host is told why.
pub(crate) fn propose(
    state: &mut State,
    rules: &DiplomacyRules,
    ([from, to], terms): ([PlayerId; 2], Terms),
    fx: &mut Effects<'_>,
) -> PeaceAnswer {
    *state.proposals.entry([from.clone(), to.clone()]).or_default() += 1;
    if terms.makes_peace() && state.relations.at_war(&from, &to) {
        state.relations.get_or_add(&from, &to).side_mut(&from).proposed_turn = Some(fx.turn());
    }
    state.offers.open(&from, &to, fx.now(), Some(terms.clone()));
    let expires_ms = peace::deadline(fx.now(), rules, fx);
    fx.publish(TreatyProposed {
        from: from.clone(),
        to: to.clone(),
        terms: terms.clone(),
        expires_ms,
    });
    if !fx.roster().get(&to).is_some_and(|member| member.is_passive()) {
        return PeaceAnswer::Pending;
    }
    let State { relations, reputations, agreements, .. } = &*state;
    let mut valuation =
        ai::value(relations, reputations, agreements, rules, [&to, &from], &terms, fx);
    valuation.accepts &= require_deliverable(&to, &terms.take, "take", state, fx).is_ok();
    let accept = valuation.accepts;
    fx.publish(AiValued { player: to.clone(), opponent: from.clone(), valuation });
    answer(state, rules, ([from, to], accept), fx)
}

/// Closes the offer of `from` to `to`, who can give its own part. The offer is void if `from` no
/// longer can, so a treaty is applied whole or not at all.
pub(crate) fn answer(
    state: &mut State,
    rules: &DiplomacyRules,
    ([from, to], accept): ([PlayerId; 2], bool),
    fx: &mut Effects<'_>,
) -> PeaceAnswer {
    if !accept {
        state.offers.refuse([from, to], Rejection::Answered, fx);
        return PeaceAnswer::Refused;
    }
    let Some(terms) = state.offers.terms(&from, &to).cloned() else {
        peace::answer(&mut state.relations, &mut state.offers, rules, [from, to], true, fx);
        return PeaceAnswer::Accepted;
    };
    let can_give = require_deliverable(&from, &terms.give, "give", state, fx);
    if can_give.and(require_contracts(&terms, fx)).is_err() {
        state.offers.cancel(&from, &to, fx);
        return PeaceAnswer::Refused;
    }
    state.offers.close(&from, &to);
    let (signed_turn, lasts) = (fx.turn(), terms.clauses().any(Clause::lasts));
    let until_turn = (signed_turn + u64::from(terms.turns)).min(limits::INTEGER);
    let signed = Agreement {
        from: from.clone(),
        to: to.clone(),
        terms: terms.clone(),
        signed_turn,
        until_turn,
    };
    fx.publish(TreatySigned { from, to, terms, until_turn: lasts.then_some(until_turn) });
    if signed.terms.makes_peace() {
        let State { relations, offers, .. } = state;
        peace::sign(relations, offers, rules, [&signed.from, &signed.to], signed.terms.turns, fx);
    }
    signed.clauses().for_each(|(giver, receiver, clause)| deliver(giver, receiver, clause, fx));
    for clause in signed.terms.clauses().filter(|_| rules.site_kept_turns > 0) {
        if let Clause::Site { site } = clause {
            state.traded_sites.insert(site.clone(), signed_turn + u64::from(rules.site_kept_turns));
        }
    }
    if lasts {
        fx.send(TreatyChanged::new(&signed.from, &signed.to));
        state.agreements.add(signed);
    }
    PeaceAnswer::Accepted
}
