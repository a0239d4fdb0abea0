//! The commands and queries, as types.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::PlayerId;

use crate::{AiStance, Offer, PeaceAnswer, Relation, WearinessCause};

warfog_core::requests! {
    Command "diplomacy.declare_war": DeclareWar => ();
    Command "diplomacy.propose_peace": ProposePeace => PeaceAnswer;
    Command "diplomacy.resolve_peace": ResolvePeace => ();
    Command "diplomacy.record": RecordWeariness => ();
    Query "diplomacy.relation": GetRelation => Relation;
    Query "diplomacy.offers": GetOffers => Vec<Offer>;
    Query "diplomacy.stance": GetStance => AiStance;
}

warfog_core::plain_requests! {
    /// The open offers from or to the caller, oldest first. The host gets all of them.
    GetOffers;
}

/// Declares war.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct DeclareWar {
    /// On whom.
    #[new(into)]
    #[setters(skip)]
    pub opponent: PlayerId,
    /// Whether to go ahead although a treaty binds the two. Everybody hears of that.
    #[new(default)]
    #[serde(default)]
    pub break_treaty: bool,
}

/// Offers an enemy peace, which it must answer. Each enemy can be asked once a turn.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ProposePeace {
    /// To whom.
    #[new(into)]
    pub opponent: PlayerId,
}

/// Answers an offer of peace.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ResolvePeace {
    /// Who made it.
    #[new(into)]
    pub from: PlayerId,
    /// Whether to end the war and sign a treaty.
    pub accept: bool,
}

/// The host reports what its own combat did to a player.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct RecordWeariness {
    /// The victim, who is charged.
    #[new(into)]
    #[setters(skip)]
    pub player: PlayerId,
    /// Who did it.
    #[new(into)]
    #[setters(skip)]
    pub opponent: PlayerId,
    /// What happened: any cause but `army_abroad`, `quiet_front` and `peace`.
    #[setters(skip)]
    pub kind: WearinessCause,
    /// For `city_lost`, the city's citizens. Without it the city counts as a large one.
    #[new(default)]
    pub size: Option<u32>,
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
