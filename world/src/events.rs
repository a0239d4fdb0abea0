//! What World tells a player about its own things. The events that other modules hear are in core.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{ArmyId, Audience, Counts, MapPoint, Millis, PlayerId, SiteId, is_default};

use crate::purpose::{Destination, Purpose};

warfog_core::events! {
    "world.march_started": MarchStarted, |e| Audience::from(&e.player),
        "{player} sends {soldiers} soldiers from {from} to {to} ({purpose}, march {march})";
    "world.march_arrived": MarchArrived, |e| Audience::from(&e.player),
        "march {march} of {player} arrives at {at}";
    "world.march_turned_back": MarchTurnedBack, |e| Audience::from(&e.player),
        "march {march} of {player} turns back: {reason}";
    "world.march_returned": MarchReturned, |e| Audience::from(&e.player),
        "march {march} of {player} is back in {site} with {troops}, carrying {cargo}";
    "world.march_lost": MarchLost, |e| Audience::from(&e.player), "march {march} of {player} is lost",
        notable: true;
    "world.gather_ended": GatherEnded, |e| Audience::from(&e.player),
        "march {march} of {player} has gathered {cargo} at {site}";
    "world.attack_ended": AttackEnded, |e| Audience::from(&e.player),
        "{player} attacks {site}: {outcome}, losing {losses}, looting {loot}",
        notable: e.outcome == Outcome::Captured
            || !(e.losses.is_empty() && e.enemy_losses.is_empty() && e.loot.is_empty());
    "world.defence_ended": DefenceEnded, |e| Audience::from(&e.player),
        "{site} of {player} is attacked by {attacker}: {outcome}, losing {losses}",
        // Loot and the attacker's losses do not count, or a stream of lone raiders would be news.
        notable: e.outcome == Outcome::Captured || !e.losses.is_empty() || !e.guest_losses.is_empty()
            || e.hero_lost;
    "world.interception_ended": InterceptionEnded, |e| Audience::from(&e.player),
        "march {march} of {player} fights an army of {opponent}, losing {losses}, taking {loot}",
        notable: true;
    "world.march_intercepted": MarchIntercepted, |e| Audience::from(&e.player),
        "march {march} of {player} is attacked by {attacker} at {at}, losing {losses}",
        notable: !e.losses.is_empty();
    "world.station_attacked": StationAttacked, |e| Audience::from(&e.player),
        "march {march} of {player} defends {site} against {attacker}: {outcome}, losing {losses}",
        notable: !e.losses.is_empty();
    "world.troops_trained": TroopsTrained, |e| Audience::from(&e.player),
        "{site} of {player} has trained {troops}";
    "world.training_cancelled": TrainingCancelled, |e| Audience::from(&e.player),
        "{site} of {player} stops training {troops}, and gets back {refund}";
}

/// A march has set out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarchStarted {
    /// Its owner.
    pub player: PlayerId,
    /// The march.
    pub march: ArmyId,
    /// What it is for.
    pub purpose: Purpose,
    /// The site that it left.
    pub from: SiteId,
    /// Where it goes.
    pub to: Destination,
    /// Its head count.
    pub soldiers: u64,
    /// When it will be there.
    pub arrives_ms: Millis,
}

/// A march has reached its target to stand, gather or join the garrison.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarchArrived {
    /// Its owner.
    pub player: PlayerId,
    /// The march.
    pub march: ArmyId,
    /// Where.
    pub at: MapPoint,
}

/// Why a march goes home with its errand undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setback {
    /// Its owner has recalled it.
    Recalled,
    /// The site is razed or, for reinforcements, lost; or the army was not found or has left.
    TargetGone,
    /// The site is now its owner's, or an ally's. For guests, their own ally attacks it.
    TargetFriendly,
    /// The site's owner is at peace with its owner, or has been since the march set out.
    AtPeace,
    /// The camp or the resource point stands empty.
    TargetEmpty,
    /// The site has passed to another player since the march set out.
    NewOwner,
    /// None of its soldiers can attack, and `attack_needs_strength` is on.
    NoStrength,
    /// The site is a newcomer's home, which cannot be attacked yet.
    Protected,
    /// Its owner and its host are allies no longer.
    AllianceEnded,
}

/// A march goes home intact, with its errand undone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarchTurnedBack {
    /// Its owner.
    pub player: PlayerId,
    /// The march.
    pub march: ArmyId,
    /// Why.
    pub reason: Setback,
}

/// A march is home, and has left the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarchReturned {
    /// Its owner.
    pub player: PlayerId,
    /// The march.
    pub march: ArmyId,
    /// The site that it joined.
    pub site: SiteId,
    /// Its soldiers.
    pub troops: Counts,
    /// What it brought.
    pub cargo: Counts,
}

/// A march is wiped out, or disbanded because its owner is out of the game. Nobody came back to
/// tell more, so it has only what its owner knew already. An event in an old save has only `player`
/// and `march`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarchLost {
    /// Its owner.
    pub player: PlayerId,
    /// The march.
    pub march: ArmyId,
    /// What it was for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub purpose: Option<Purpose>,
    /// The site that it would have returned to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub home: Option<SiteId>,
    /// The site that it was sent to. Left out if it was sent to a point or after an army.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<SiteId>,
    /// Where it was lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<MapPoint>,
    /// The soldiers that are lost with it, those of its last battle included.
    #[serde(default, skip_serializing_if = "is_default")]
    pub troops: Counts,
    /// Whether a hero is lost with it. Left out when false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hero_lost: bool,
}

/// A march is full, or its resource point is spent or expired.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GatherEnded {
    /// Its owner.
    pub player: PlayerId,
    /// The march.
    pub march: ArmyId,
    /// The resource point.
    pub site: SiteId,
    /// What it takes home.
    pub cargo: Counts,
}

/// How a battle ended for the site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The garrison won.
    Repelled,
    /// The attacker won, and left with the loot.
    Raided,
    /// The attacker won, and stayed.
    Captured,
}

/// What the survivors of an attack report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AttackEnded {
    /// The attacker.
    pub player: PlayerId,
    /// Its march.
    pub march: ArmyId,
    /// The site.
    pub site: SiteId,
    /// How it ended.
    pub outcome: Outcome,
    /// The attacker's fallen.
    pub losses: Counts,
    /// The garrison's.
    pub enemy_losses: Counts,
    /// What the survivors carry away.
    pub loot: Counts,
}

/// What a site's owner learns of an attack on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DefenceEnded {
    /// The defender.
    pub player: PlayerId,
    /// The site.
    pub site: SiteId,
    /// Who attacked.
    pub attacker: PlayerId,
    /// How it ended.
    pub outcome: Outcome,
    /// The garrison's fallen.
    pub losses: Counts,
    /// The attacker's.
    pub enemy_losses: Counts,
    /// What was carried away.
    pub loot: Counts,
    /// The fallen of the allies who were stationed there. Left out if there are none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guest_losses: Counts,
    /// Whether the garrison had a hero, who fell with it. Left out when false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hero_lost: bool,
}

/// What the survivors of an interception report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct InterceptionEnded {
    /// The attacker.
    pub player: PlayerId,
    /// Its march.
    pub march: ArmyId,
    /// The army that it attacked, by the id that the attacker knows.
    pub contact: ArmyId,
    /// Whose that army was.
    pub opponent: PlayerId,
    /// Whether the attacker won.
    pub won: bool,
    /// The attacker's fallen.
    pub losses: Counts,
    /// The other army's.
    pub enemy_losses: Counts,
    /// The cargo that it has taken.
    pub loot: Counts,
    /// Where the attacker stood. An event in an old save lacks it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<MapPoint>,
}

/// What an army's owner learns of an attack on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarchIntercepted {
    /// The defender.
    pub player: PlayerId,
    /// Its march.
    pub march: ArmyId,
    /// Where.
    pub at: MapPoint,
    /// Who attacked.
    pub attacker: PlayerId,
    /// Whether the defender won. If not, the march and its cargo are lost.
    pub won: bool,
    /// The defender's fallen.
    pub losses: Counts,
    /// The attacker's; null if nobody is left to tell.
    pub enemy_losses: Option<Counts>,
}

/// Troops that are stationed at an ally's site have defended it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StationAttacked {
    /// Their owner.
    pub player: PlayerId,
    /// Their march.
    pub march: ArmyId,
    /// The site.
    pub site: SiteId,
    /// Who attacked.
    pub attacker: PlayerId,
    /// How it ended.
    pub outcome: Outcome,
    /// The fallen of this march.
    pub losses: Counts,
}

/// An order is ready, and its soldiers have joined the garrison.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsTrained {
    /// The site's owner.
    pub player: PlayerId,
    /// The site.
    pub site: SiteId,
    /// The order.
    pub order: String,
    /// The soldiers.
    pub troops: Counts,
}

/// An order has been cancelled by its owner, or because the site was beaten or changes hands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainingCancelled {
    /// The site's owner.
    pub player: PlayerId,
    /// The site.
    pub site: SiteId,
    /// The order.
    pub order: String,
    /// The soldiers that it was for.
    pub troops: Counts,
    /// What has gone back into the site's stores.
    pub refund: Counts,
}
