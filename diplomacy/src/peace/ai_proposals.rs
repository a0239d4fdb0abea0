//! The offers that AI players make.

use warfog_core::{Context, Effects, PlayerId};

use super::{
    negotiation::{PeaceAnswer, may_propose, propose},
    offers::{Offers, is_turn_based},
};
use crate::{
    ai,
    relations::{Relations, Reputations},
    rules::DiplomacyRules,
};

/// The AI players that act at the end of a turn boundary. In `turns` pacing there are none, since
/// each has a turn of its own.
pub(crate) fn realtime_ai_players(relations: &Relations, ctx: &Context<'_>) -> Vec<PlayerId> {
    if is_turn_based(ctx) {
        return Vec::new();
    }
    let is_ai =
        |player: &&PlayerId| ctx.roster().get(player).is_some_and(|member| member.is_passive());
    relations.players().filter(is_ai).cloned().collect()
}

/// Offers peace in each war that `player` wants to end. In `turns` pacing it stops at an offer to a
/// human. After the answer it is called again, and goes on with the next opponent.
pub(crate) fn propose_as_ai(
    relations: &mut Relations,
    offers: &mut Offers,
    reputations: &Reputations,
    rules: &DiplomacyRules,
    player: &PlayerId,
    fx: &mut Effects<'_>,
) {
    let to_end = relations.pairs_of(player).filter(|(opponent, pair)| {
        let side = pair.side(player);
        pair.at_war()
            && ai::wants_peace(player, side.weariness.points(), rules, fx)
            && !ai::is_waiting(&side.war, rules, fx.turn())
            && may_propose(side, opponent, offers, fx.turn())
    });
    for opponent in Vec::from_iter(to_end.map(|(opponent, _)| opponent.clone())) {
        let answer = propose(relations, offers, reputations, rules, [player.clone(), opponent], fx);
        if answer == PeaceAnswer::Pending && is_turn_based(fx) {
            return;
        }
    }
}
