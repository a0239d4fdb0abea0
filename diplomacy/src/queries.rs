//! The queries, and who may ask each.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Actor, Context, PlayerId, Refusal};

use crate::{
    ai::{self, AiStance},
    relations::{Agreement, Relations, Reputations, require_two_players},
    rules::DiplomacyRules,
    state::State,
    view::{self, Offer, Relation},
};

warfog_core::requests! {
    Query "diplomacy.relation": GetRelation => Relation;
    Query "diplomacy.enemies": GetEnemies => Vec<PlayerId>;
    Query "diplomacy.offers": GetOffers => Vec<Offer>;
    Query "diplomacy.treaties": GetTreaties => Vec<Agreement>;
    Query "diplomacy.stance": GetStance => AiStance;
}

warfog_core::plain_requests! {
    /// The open offers from or to the caller, oldest first. The host gets all of them.
    GetOffers;
    /// The caller's treaties that are in force, oldest first. The host gets all of them.
    GetTreaties;
    /// The players that the caller is at war with, by id.
    GetEnemies;
}

pub(crate) fn enemies(state: &State, player: &PlayerId) -> Vec<PlayerId> {
    let wars = state.relations.pairs_of(player).filter(|(_, pair)| pair.at_war());
    wars.map(|(opponent, _)| opponent.clone()).collect()
}

/// How the caller stands with another player.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetRelation {
    /// The other player.
    #[new(into)]
    #[setters(skip)]
    pub opponent: PlayerId,
    /// Whose side of it, when the host asks.
    #[new(default)]
    #[setters(into)]
    pub player: Option<PlayerId>,
}

pub(crate) fn relation(
    state: &State,
    rules: &DiplomacyRules,
    caller: &Actor,
    query: GetRelation,
    ctx: &Context<'_>,
) -> Result<Relation, Refusal> {
    let Some(player) = query.player.as_ref().or(caller.player()) else {
        return Err(Refusal::bad_request("the host must name a side in \"player\""));
    };
    if !caller.speaks_for(Some(player)) {
        return Err(Refusal::not_found("player", player));
    }
    require_two_players(player, &query.opponent, ctx.roster())?;
    Ok(view::relation(state, rules, [player, &query.opponent], ctx.turn()))
}

/// The host asks how the AI would answer an offer of peace just now, and why.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetStance {
    /// Who would answer. It need not be an AI seat.
    #[new(into)]
    pub player: PlayerId,
    /// Who would offer.
    #[new(into)]
    pub opponent: PlayerId,
}

pub(crate) fn stance(
    relations: &Relations,
    reputations: &Reputations,
    rules: &DiplomacyRules,
    GetStance { player, opponent }: GetStance,
    ctx: &Context<'_>,
) -> Result<AiStance, Refusal> {
    require_two_players(&player, &opponent, ctx.roster())?;
    Ok(ai::stance(relations, reputations, rules, [&player, &opponent], ctx))
}
