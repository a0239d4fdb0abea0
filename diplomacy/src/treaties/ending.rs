//! The ways in which a treaty ends.

use warfog_core::{Effects, PlayerId, Standing, contracts::TreatyChanged};

use crate::{
    events::{TreatyBroken, TreatyEnd, TreatyEnded},
    peace::OpenOffer,
    relations::Agreement,
    rules::DiplomacyRules,
    state::State,
};

/// `player` ends all that binds it to `opponent`, for one penalty. The offers between the two were
/// made on other terms, so they are void.
pub(crate) fn breach(
    state: &mut State,
    rules: &DiplomacyRules,
    [player, opponent]: [&PlayerId; 2],
    fx: &mut Effects<'_>,
) {
    let ended = state.agreements.remove(Some(player), |it| it.other(player) == opponent);
    let broke_peace = state
        .relations
        .get_mut(player, opponent)
        .is_some_and(|it| it.break_treaty(player, fx.turn()));
    if broke_peace || !ended.is_empty() {
        let reputation = state.reputations.penalise(player, rules);
        fx.publish(TreatyBroken { player: player.clone(), opponent: opponent.clone(), reputation });
    }
    announce(ended, TreatyEnd::Breach, fx);
    state.offers.cancel_between(player, opponent, fx);
}

pub(crate) fn end_expired(state: &mut State, fx: &mut Effects<'_>) {
    let turn = fx.turn();
    state.traded_sites.retain(|_, until_turn| turn < *until_turn);
    announce(state.agreements.remove(None, |it| it.until_turn <= turn), TreatyEnd::Expiry, fx);
}

/// Ends the offers and the treaties of a player that is out of the game. A peace stays on record,
/// and binds it again if it comes back.
pub(crate) fn follow_roster(state: &mut State, player: &PlayerId, fx: &mut Effects<'_>) {
    let cause = match fx.roster().get(player).map(|member| member.standing) {
        Some(Standing::Playing) => return,
        Some(_) => TreatyEnd::Elimination,
        None => TreatyEnd::Removal,
    };
    for OpenOffer { from, to, .. } in state.offers.of(player) {
        state.offers.cancel(&from, &to, fx);
    }
    announce(state.agreements.remove(Some(player), |_| true), cause, fx);
}

fn announce(ended: Vec<Agreement>, cause: TreatyEnd, fx: &mut Effects<'_>) {
    for Agreement { from, to, terms, .. } in ended {
        fx.publish(TreatyEnded { from: from.clone(), to: to.clone(), terms, cause });
        fx.send(TreatyChanged::new(from, to));
    }
}
