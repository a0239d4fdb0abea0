//! What requests answer.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Millis, PlayerId};

use crate::WearinessCause;

/// The module's part of `game.view`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DiplomacyView {
    /// Each of the caller's relations that has a war, points or a treaty; for the host, everybody's.
    pub relations: Vec<Relation>,
    /// The open offers from or to the caller, oldest first.
    pub offers: Vec<Offer>,
    /// The reputation of every player that `reputations` leaves out.
    pub full_reputation: u32,
    /// The players that have yet to live down a broken treaty.
    pub reputations: BTreeMap<PlayerId, u32>,
    /// As in a relation.
    pub history_known: bool,
}

/// How one player stands with another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Relation {
    /// Whose side this is.
    pub player: PlayerId,
    /// The other player.
    pub opponent: PlayerId,
    /// Whether they are at war.
    pub at_war: bool,
    /// Its weariness points against the opponent. The opponent's are the opponent's secret.
    pub points: i64,
    /// The level of those points, from -1 for enthusiasm.
    pub level: i32,
    /// The turns for which a treaty binds them, the present one included; 0 if none does.
    pub treaty_turns_left: u64,
    /// False if the game was begun without this module, or it was reset: earlier wars then count
    /// for nothing.
    pub history_known: bool,
    /// Whether it is at war, has no offer open, and has made none in this turn.
    pub may_propose: bool,
    /// The opponent's reputation.
    pub opponent_reputation: u32,
    /// Why its points are what they are, oldest first.
    pub journal: Vec<WearinessEntry>,
    /// Their treaties, oldest first.
    pub treaties: Vec<Treaty>,
}

/// A line of a war journal: one charge, or a run of turns with the same cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WearinessEntry {
    /// The cause.
    pub cause: WearinessCause,
    /// The points, summed over the run.
    pub points: i64,
    /// How many charges it stands for.
    pub count: u64,
    /// The turn of the first.
    pub turn: u64,
    /// The turn of the last.
    pub last_turn: u64,
}

/// A peace treaty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Treaty {
    /// The turn in which it was signed.
    pub signed_turn: u64,
    /// The first turn in which it was no longer to bind.
    pub until_turn: u64,
    /// Who broke it, if anybody did.
    pub broken_by: Option<PlayerId>,
    /// The turn of the breach.
    pub broken_turn: Option<u64>,
}

/// An offer of peace that awaits its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Offer {
    /// Who made it.
    pub from: PlayerId,
    /// Who must answer.
    pub to: PlayerId,
    /// When it was made.
    pub made_ms: Millis,
    /// When silence becomes a refusal, or null if it never does.
    pub expires_ms: Option<Millis>,
}

/// What has become of an offer by the time its sender gets the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PeaceAnswer {
    /// A human has yet to answer.
    Pending,
    /// An AI has accepted.
    Accepted,
    /// An AI has refused.
    Refused,
}

/// The AI's answer to an offer of peace, with its reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AiStance {
    /// Whether `score` reaches `ai.accept_from`.
    pub accepts: bool,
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
    /// The opponent's soldiers that its contacts and reports show.
    pub known_soldiers: u64,
    /// The opponent's reputation.
    pub reputation: u32,
}
