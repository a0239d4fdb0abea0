//! What Intelligence tells a player.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, Audience, MapPoint, Millis, PlayerId, SiteId, contracts::Landmark, is_default,
};

warfog_core::events! {
    "intelligence.army_spotted": ArmySpotted, |e| Audience::from(&e.player),
        "{player} spots an army of {min}-{max} soldiers at {at} ({event_id})";
    "intelligence.army_identified": ArmyIdentified, |e| Audience::from(&e.player),
        "{player} makes out its owner: {owner} ({event_id})";
    "intelligence.army_lost_contact": ArmyLostContact, |e| Audience::from(&e.player),
        "{player} loses sight of the army last seen at {at} ({event_id})";
    "intelligence.attack_warning": AttackWarning, |e| Audience::from(&e.player),
        "{player} sees an army heading for {site} ({event_id})";
    "intelligence.site_discovered": SiteDiscovered, |e| Audience::from(&e.player),
        "{player} discovers {site.id} at {site.at}";
    "intelligence.site_changed": SiteChanged, |e| Audience::from(&e.player),
        "{player} finds {site.id} changed: its owner is {site.owner}";
    "intelligence.site_gone": SiteGone, |e| Audience::from(&e.player),
        "{player} finds {site.id} gone";
    "intelligence.observation_skipped": ObservationSkipped, |_| Audience::Everyone,
        "the absence is too long to catch up on: nothing is observed until {resumes_ms}";
    "intelligence.recon_started": ReconStarted, |e| Audience::from(&e.player),
        "{player} orders a level {level} recon of {target}";
    "intelligence.recon_completed": ReconCompleted, |e| Audience::from(&e.player),
        "{player} gets a level {level} report on {target}", notable: true;
    "intelligence.recon_failed": ReconFailed, |e| Audience::from(&e.player),
        "{player} gets no report on {target}";
    "intelligence.recon_detected": ReconDetected, |e| Audience::from(&e.player),
        "{site} of {player} catches {soldiers} scouts of {opponent}", notable: true;
    "intelligence.ally_attacked": AllyAttacked, |e| Audience::from(&e.player),
        "{player} hears that {attacker} has attacked {site} of its ally {ally}",
        notable: e.attacker_won && e.defended;
    "intelligence.map_received": MapReceived, |e| Audience::from(&e.player),
        "{player} gets the map of {from}, with {cells} new cells";
    "intelligence.report_received": ReportReceived, |e| Audience::from(&e.player),
        "{player} gets a report on {target} from {from}", notable: true;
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
    /// Whether it vanished in plain sight, rather than slipped away: it left the map there, or its
    /// stealth rose. Left out when false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vanished: bool,
}

/// A contact is heading for one of the player's sites, whatever it means to do there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AttackWarning {
    /// Who sees it.
    pub player: PlayerId,
    /// The observation.
    pub event_id: String,
    /// The army.
    pub army: ArmyId,
    /// The site.
    pub site: SiteId,
    /// When it will be there at its present speed; null if the map does not give that.
    pub arrives_ms: Option<Millis>,
}

/// A player has seen a foreign site that it did not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SiteDiscovered {
    /// Who has.
    pub player: PlayerId,
    /// The site.
    pub site: Landmark,
}

/// A foreign site is not as the player remembered it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SiteChanged {
    /// Who has seen that.
    pub player: PlayerId,
    /// The site as it is.
    pub site: Landmark,
    /// The site as the player remembered it.
    pub was: Landmark,
}

/// A foreign site is no longer where the player remembered it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SiteGone {
    /// Who has seen that.
    pub player: PlayerId,
    /// The site as the player remembered it.
    pub site: Landmark,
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

/// Scouts were recalled, disbanded or caught, or their target is gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReconFailed {
    /// Whose.
    pub player: PlayerId,
    /// Their march.
    pub march: ArmyId,
    /// The id of the site or the army.
    pub target: String,
    /// Whether the garrison caught them. Left out when false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caught: bool,
}

/// A garrison has caught scouts that were watching it, and they bring no report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReconDetected {
    /// The site's owner.
    pub player: PlayerId,
    /// The site.
    pub site: SiteId,
    /// Whose scouts they were.
    pub opponent: PlayerId,
    /// How many.
    pub soldiers: u64,
}

/// A site of one of the player's allies has been attacked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AllyAttacked {
    /// Who hears of it.
    pub player: PlayerId,
    /// The site's owner.
    pub ally: PlayerId,
    /// The site.
    pub site: SiteId,
    /// Who attacked.
    pub attacker: PlayerId,
    /// Whether the attacker won.
    pub attacker_won: bool,
    /// Whether anybody there could defend.
    pub defended: bool,
}

/// A player has been given another's map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MapReceived {
    /// The receiver.
    pub player: PlayerId,
    /// The giver.
    pub from: PlayerId,
    /// How many cells the receiver had not explored.
    pub cells: u64,
}

/// A player has been given a copy of a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReportReceived {
    /// The receiver.
    pub player: PlayerId,
    /// The giver.
    pub from: PlayerId,
    /// The id of the site or the army.
    pub target: String,
    /// The report's id.
    pub report: String,
}
