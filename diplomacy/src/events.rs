//! The events that the module publishes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Audience, Millis, PlayerId};

use crate::{
    ai::{AiStance, Valuation},
    terms::Terms,
    weariness::WearinessCause,
};

fn both(a: &PlayerId, b: &PlayerId) -> Audience {
    Audience::from_iter([a, b])
}

warfog_core::events! {
    "diplomacy.war_declared": WarDeclared, |e| both(&e.player, &e.opponent),
        "{player} declares war on {opponent}", notable: true;
    "diplomacy.war_lapsed": WarLapsed, |e| both(&e.player, &e.opponent),
        "the war of {player} and {opponent} ends by {cause}", notable: true;
    "diplomacy.peace_proposed": PeaceProposed, |e| both(&e.from, &e.to), "{from} offers {to} peace";
    "diplomacy.peace_signed": PeaceSigned, |e| both(&e.from, &e.to),
        "{from} and {to} sign a treaty that binds until turn {until_turn}", notable: true;
    "diplomacy.peace_refused": PeaceRefused, |e| both(&e.from, &e.to),
        "{to} refuses peace with {from}";
    "diplomacy.offer_cancelled": OfferCancelled, |e| both(&e.from, &e.to),
        "the offer of {from} to {to} is void";
    "diplomacy.treaty_broken": TreatyBroken, |_| Audience::Everyone,
        "{player} breaks its treaty with {opponent}", notable: true;
    "diplomacy.treaty_proposed": TreatyProposed, |e| both(&e.from, &e.to),
        "{from} offers {to} a treaty";
    "diplomacy.treaty_signed": TreatySigned, |e| both(&e.from, &e.to),
        "{from} and {to} sign a treaty", notable: true;
    "diplomacy.treaty_refused": TreatyRefused, |e| both(&e.from, &e.to),
        "{to} refuses the treaty that {from} offered";
    "diplomacy.treaty_ended": TreatyEnded, |e| both(&e.from, &e.to),
        "a treaty of {from} and {to} ends by {cause}", notable: true;
    "diplomacy.ai_valued": AiValued, |_| Audience::Host,
        "{player} values the treaty of {opponent}: gains {valuation.gains}, costs {valuation.costs}";
    "diplomacy.charged": WearinessCharged, |e| Audience::from(&e.player),
        "{player} has {total} weariness points against {opponent}: {points} for {cause}";
    "diplomacy.level_changed": WearinessLevelChanged, |e| Audience::from(&e.player),
        "the weariness of {player} against {opponent} is at level {level}";
    "diplomacy.ai_decided": AiDecided, |_| Audience::Host,
        "{player} scores peace with {opponent} at {stance.score}: weariness {stance.weariness}, \
         forces {stance.forces}, distrust {stance.distrust}";
}

/// A war has begun. Its two sides hear of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WarDeclared {
    /// Who declared it.
    pub player: PlayerId,
    /// On whom.
    pub opponent: PlayerId,
}

/// A war has ended without a treaty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WarLapsed {
    /// One side.
    pub player: PlayerId,
    /// The other.
    pub opponent: PlayerId,
    /// Why they can be at war no longer.
    pub cause: Obstacle,
}

/// What keeps two players from being at war.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// They are of one team.
    Alliance,
    /// One has lost its last site.
    Elimination,
    /// The host has removed one.
    Removal,
}

/// Peace has been offered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PeaceProposed {
    /// Who made the offer.
    pub from: PlayerId,
    /// To whom.
    pub to: PlayerId,
    /// When an unanswered offer counts as refused, or null if it never does.
    pub expires_ms: Option<Millis>,
}

/// An offer has been accepted, and the war is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PeaceSigned {
    /// Who made the offer.
    pub from: PlayerId,
    /// To whom.
    pub to: PlayerId,
    /// The first turn in which the treaty no longer binds.
    pub until_turn: u64,
}

/// An offer has been refused, and the war goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PeaceRefused {
    /// Who made the offer.
    pub from: PlayerId,
    /// To whom.
    pub to: PlayerId,
    /// In which way.
    pub how: Rejection,
}

/// How an offer was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rejection {
    /// The recipient said no.
    Answered,
    /// The recipient let the deadline pass.
    TimedOut,
    /// The host ended the recipient's turn.
    Forfeited,
}

/// An offer needs no answer any more. It was withdrawn, its sender can no longer keep it, or the two
/// no longer stand as they did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct OfferCancelled {
    /// Who made the offer.
    pub from: PlayerId,
    /// To whom.
    pub to: PlayerId,
}

/// A player has cancelled a treaty, or declared war in spite of one. Everybody hears of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TreatyBroken {
    /// Who broke it.
    pub player: PlayerId,
    /// The other side.
    pub opponent: PlayerId,
    /// The reputation that the breaker has left.
    pub reputation: u32,
}

/// Something has happened to a player that moves its points. Turn boundaries only go to the journal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WearinessCharged {
    /// The victim.
    pub player: PlayerId,
    /// Who did it.
    pub opponent: PlayerId,
    /// What happened.
    pub cause: WearinessCause,
    /// The charge.
    pub points: i64,
    /// Its points against that opponent now.
    pub total: i64,
}

/// A player's points against an opponent have reached another level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WearinessLevelChanged {
    /// The player.
    pub player: PlayerId,
    /// The opponent.
    pub opponent: PlayerId,
    /// The points.
    pub points: i64,
    /// Their level.
    pub level: i32,
}

/// An AI seat has weighed an offer. Only the host hears its reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AiDecided {
    /// The seat.
    pub player: PlayerId,
    /// Who made the offer.
    pub opponent: PlayerId,
    /// The answer and the reasons.
    pub stance: AiStance,
}

/// A treaty has been offered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TreatyProposed {
    /// Who proposed it.
    pub from: PlayerId,
    /// To whom.
    pub to: PlayerId,
    /// What it holds.
    pub terms: Terms,
    /// When an unanswered offer counts as refused, or null if it never does.
    pub expires_ms: Option<Millis>,
}

/// A treaty has been accepted, and all of it is carried out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TreatySigned {
    /// Who proposed it.
    pub from: PlayerId,
    /// To whom.
    pub to: PlayerId,
    /// What it holds.
    pub terms: Terms,
    /// The first turn in which it no longer holds, or null if none of its clauses lasts.
    pub until_turn: Option<u64>,
}

/// A treaty has been refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TreatyRefused {
    /// Who proposed it.
    pub from: PlayerId,
    /// To whom.
    pub to: PlayerId,
    /// In which way.
    pub how: Rejection,
}

/// A treaty's lasting clauses hold no longer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TreatyEnded {
    /// Who proposed it.
    pub from: PlayerId,
    /// To whom.
    pub to: PlayerId,
    /// What it holds.
    pub terms: Terms,
    /// Why.
    pub cause: TreatyEnd,
}

/// Why a treaty has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TreatyEnd {
    /// Its term is over.
    Expiry,
    /// One side has cancelled it, or declared war.
    Breach,
    /// One has lost its last site.
    Elimination,
    /// The host has removed one.
    Removal,
}

/// An AI seat has weighed a treaty. Only the host hears its reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AiValued {
    /// The seat.
    pub player: PlayerId,
    /// Who made the offer.
    pub opponent: PlayerId,
    /// The answer and the reasons.
    pub valuation: Valuation,
}
