//! What the AI remembers of a war: its defeats, and the refusals of its offers.

use warfog_core::{Context, events::BattleFought, limits};

use crate::{
    events::PeaceRefused,
    relations::{Relations, WarMemory},
    rules::DiplomacyRules,
};

/// It is kept for every player, since the host may ask for any player's stance.
pub(crate) fn note_battle(relations: &mut Relations, battle: &BattleFought) {
    let Some(defender) = &battle.defender else { return };
    let (loser, winner, losses) = if battle.attacker_won {
        (defender, &battle.attacker, &battle.defender_losses)
    } else {
        (&battle.attacker, defender, &battle.attacker_losses)
    };
    if let Some(war) = relations.war_memory_mut(loser, winner) {
        war.lost_in_defeats =
            (war.lost_in_defeats + losses.troops.total().max(1)).min(limits::INTEGER);
    }
}

pub(crate) fn note_refusal(relations: &mut Relations, refusal: &PeaceRefused, ctx: &Context<'_>) {
    if ctx.roster().get(&refusal.from).is_some_and(|member| member.is_passive())
        && let Some(war) = relations.war_memory_mut(&refusal.from, &refusal.to)
    {
        war.refused_turn = Some(ctx.turn());
    }
}

/// Whether a refusal is too recent for the AI to ask again.
pub(crate) fn is_waiting(war: &WarMemory, rules: &DiplomacyRules, turn: u64) -> bool {
    war.refused_turn
        .is_some_and(|refused| turn < refused + u64::from(rules.ai.wait_after_refusal_turns))
}
