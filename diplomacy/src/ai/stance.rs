//! Whether the AI accepts peace, and when it asks for it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Context, PlayerId, contracts::WorldMap, limits};

use super::forces::{known_soldiers, own_soldiers};
use crate::{
    relations::{Relations, Reputations},
    rules::DiplomacyRules,
    weariness,
};

/// The AI's answer to an offer of peace, with its reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AiStance {
    /// Whether `score` reaches `ai.accept_from`, or it wants peace; but never for an opponent
    /// below `ai.min_reputation_for_peace`.
    pub accepts: bool,
    /// Whether it is weary enough to offer peace itself.
    #[serde(default)]
    pub wants_peace: bool,
    /// The sum of the next three.
    pub score: i64,
    /// Its own points against the opponent.
    pub weariness: i64,
    /// Above 0 if it knows itself outnumbered, below if it seems the stronger.
    pub forces: i64,
    /// What the opponent's broken treaties take off.
    pub distrust: i64,
    /// Its soldiers, in garrisons and on the march.
    pub own_soldiers: u64,
    /// The opponent's soldiers that its sight and its reports show. If it has lost more in defeats
    /// than it has left, at least that many.
    pub known_soldiers: u64,
    /// The opponent's reputation.
    pub reputation: u32,
}

/// How `player` would answer an offer of peace from `opponent`. It goes by its own state, its own
/// intelligence and what everybody knows.
pub(crate) fn stance(
    relations: &Relations,
    reputations: &Reputations,
    rules: &DiplomacyRules,
    [player, opponent]: [&PlayerId; 2],
    ctx: &Context<'_>,
) -> AiStance {
    let weariness = relations.points(player, opponent);
    let own_soldiers = own_soldiers(player, ctx);
    let lost = relations.get(player, opponent).map_or(0, |it| it.side(player).war.lost_in_defeats);
    // A beaten player may see nothing of the army that beat it, and still knows that it is there.
    let is_beaten = lost > own_soldiers && ctx.get::<dyn WorldMap>().is_some();
    let known_soldiers =
        known_soldiers(player, opponent, ctx).max(if is_beaten { lost } else { 0 });
    let reputation = reputations.of(opponent, rules);
    let forces = forces_term(own_soldiers, known_soldiers, rules);
    let distrust = distrust_term(reputation, rules);
    let most = limits::INTEGER as i64;
    let score = (weariness + forces + distrust).clamp(-most, most);
    let wants_peace = wants_peace(player, weariness, rules, ctx);
    AiStance {
        accepts: (wants_peace || score >= rules.ai.accept_from.into())
            && reputation >= rules.ai.min_reputation_for_peace.min(rules.full_reputation),
        wants_peace,
        score,
        weariness,
        forces,
        distrust,
        own_soldiers,
        known_soldiers,
        reputation,
    }
}

fn forces_term(own_soldiers: u64, known_soldiers: u64, rules: &DiplomacyRules) -> i64 {
    // An opponent that has not been scouted may be of any strength, so it does not count as weak.
    if known_soldiers == 0 {
        return 0;
    }
    let (own, known) = (i128::from(own_soldiers), i128::from(known_soldiers));
    let weight = if known > own { rules.ai.outnumbered_weight } else { rules.ai.advantage_weight };
    (i128::from(weight) * (known - own) / (known + own)) as i64
}

fn distrust_term(reputation: u32, rules: &DiplomacyRules) -> i64 {
    let full = i64::from(rules.full_reputation);
    i64::from(rules.ai.distrust_weight) * (i64::from(reputation) - full) / full.max(1)
}

/// Whether `player` asks for peace in a war in which it has these weariness points.
pub(crate) fn wants_peace(
    player: &PlayerId,
    points: i64,
    rules: &DiplomacyRules,
    ctx: &Context<'_>,
) -> bool {
    let level = weariness::level(points, rules);
    i64::from(level) >= rules.ai.propose_from_level.into()
        && weariness::unhappy_percent(level, weariness::government_mode(player, rules, ctx)) > 0
}
