//! What Intelligence tells a player.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{ArmyId, Audience, MapPoint, Millis, PlayerId};

warfog_core::events! {
    "intelligence.army_spotted": ArmySpotted, |e| Audience::from(&e.player),
        "{player} spots an army of {min}-{max} soldiers at {at} ({event_id})";
    "intelligence.army_identified": ArmyIdentified, |e| Audience::from(&e.player),
        "{player} makes out its owner: {owner} ({event_id})";
    "intelligence.army_lost_contact": ArmyLostContact, |e| Audience::from(&e.player),
        "{player} loses sight of the army last seen at {at} ({event_id})";
    "intelligence.observation_skipped": ObservationSkipped, |_| Audience::Everyone,
        "the absence is too long to catch up on: nothing is observed until {resumes_ms}";
    "intelligence.recon_started": ReconStarted, |e| Audience::from(&e.player),
        "{player} orders a level {level} recon of {target}";
    "intelligence.recon_completed": ReconCompleted, |e| Audience::from(&e.player),
        "{player} gets a level {level} report on {target}", notable: true;
    "intelligence.recon_failed": ReconFailed, |e| Audience::from(&e.player),
        "{player} gets no report on {target}";
}

/// A foreign army has come into sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ArmySpotted {
    /// Who sees it.
    pub player: PlayerId,
    /// The observation: `<army>#<n>`.
    pub event_id: String,
    /// The army.
    pub army: ArmyId,
    /// Where it is.
    pub at: MapPoint,
    /// The least that its head count can be.
    pub min: u64,
    /// The most.
    pub max: u64,
}

/// The owner of an army in sight has been made out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ArmyIdentified {
    /// Who sees it.
    pub player: PlayerId,
    /// The observation.
    pub event_id: String,
    /// The army.
    pub army: ArmyId,
    /// Whose it is.
    pub owner: PlayerId,
}

/// An army is no longer in sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ArmyLostContact {
    /// Who saw it.
    pub player: PlayerId,
    /// The observation.
    pub event_id: String,
    /// The army.
    pub army: ArmyId,
    /// Where it was last seen.
    pub at: MapPoint,
}

/// An advance is longer than the catch-up limit, so its first samples are not taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ObservationSkipped {
    /// The first sample that is taken again.
    pub resumes_ms: Millis,
}

/// Scouts have been sent to watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReconStarted {
    /// Whose.
    pub player: PlayerId,
    /// Their march.
    pub march: ArmyId,
    /// The id of the site or the army.
    pub target: String,
    /// 2 or 3.
    pub level: u8,
}

/// A watch has ended with a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReconCompleted {
    /// Whose scouts.
    pub player: PlayerId,
    /// Their march.
    pub march: ArmyId,
    /// The id of the site or the army.
    pub target: String,
    /// 2 or 3.
    pub level: u8,
    /// The report's id.
    pub report: String,
}

/// Scouts were recalled or disbanded, or their target is gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReconFailed {
    /// Whose.
    pub player: PlayerId,
    /// Their march.
    pub march: ArmyId,
    /// The id of the site or the army.
    pub target: String,
}
