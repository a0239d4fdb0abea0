//! World's commands. To add a site, the host sends the [`SiteSetup`] itself.

use std::collections::BTreeMap;

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{ArmyId, Counts, MapPoint, Millis, PlayerId, SiteId, contracts::MarchPlan};

use crate::SiteSetup;

warfog_core::requests! {
    Command "world.march": StartMarch => MarchPlan;
    Command "world.recall": Recall => MarchPlan;
    Command "world.speed_up": SpeedUp => MarchPlan;
    Command "world.add_site": SiteSetup => ();
    Command "world.set_garrison": SetGarrison => ();
    Command "world.adjust": Adjust => ();
    Command "world.set_owner": SetOwner => ();
    Command "world.raze": Raze => ();
}

/// What a march is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// Go to a site or a point, stand there for `hold_ms`, come back.
    Scout,
    /// Fight on arrival, and bring the loot back or keep the site.
    Attack,
    /// Collect at a resource point, come back.
    Gather,
    /// Join the garrison of another own site.
    Reinforce,
    /// Watch a target for Intelligence, which orders it.
    Recon,
    /// Test traffic, which World sends by itself.
    Patrol,
}

/// Where a march goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a site's id, or a point [x, y] in whole milli-cells")]
#[non_exhaustive]
pub enum Destination {
    /// A site.
    Site(SiteId),
    /// A point.
    Point(MapPoint),
}

impl From<&str> for Destination {
    fn from(site: &str) -> Self {
        Self::Site(site.into())
    }
}

impl From<SiteId> for Destination {
    fn from(site: SiteId) -> Self {
        Self::Site(site)
    }
}

impl From<[i32; 2]> for Destination {
    fn from(point: [i32; 2]) -> Self {
        Self::Point(point.into())
    }
}

impl From<MapPoint> for Destination {
    fn from(point: MapPoint) -> Self {
        Self::Point(point)
    }
}

/// Sends troops out from one of the caller's sites.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false, into)]
#[non_exhaustive]
pub struct StartMarch {
    /// `scout`, `attack`, `gather` or `reinforce`.
    pub purpose: Purpose,
    /// The site that it leaves.
    #[new(into)]
    pub from: SiteId,
    /// A site, or for scouts a point.
    #[new(into)]
    pub to: Destination,
    /// Soldiers by type.
    #[new(into)]
    pub troops: Counts,
    /// Whether the hero goes along.
    #[new(default)]
    #[serde(default)]
    #[setters(generate)]
    pub hero: bool,
    /// How long scouts stand at their target.
    #[new(default)]
    #[serde(default)]
    #[setters(generate)]
    pub hold_ms: Millis,
    /// Whether a won attack takes the site.
    #[new(default)]
    #[serde(default)]
    #[setters(generate)]
    pub capture: bool,
}

/// Turns one of the caller's marches back from where it is, and answers when it will be home.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recall {
    /// The march.
    #[new(into)]
    pub march: ArmyId,
}

/// Makes a march faster for the rest of its way out or home, on a new leg from where it is.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SpeedUp {
    /// The march.
    #[new(into)]
    pub march: ArmyId,
    /// Its new speed as a share of the present one: 200 halves the time left.
    #[schemars(range(min = 101))]
    pub speed_percent: u32,
}

/// Replaces a site's garrison.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false, strip_option)]
#[non_exhaustive]
pub struct SetGarrison {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// Soldiers by type.
    #[new(into)]
    pub troops: Counts,
    /// Whether a hero is there; unchanged by default.
    #[new(default)]
    #[setters(generate)]
    pub hero: Option<bool>,
    /// The walls, 0 to 3; unchanged by default.
    #[new(default)]
    #[setters(generate)]
    pub walls: Option<u8>,
}

/// Adds to or takes from a site's troops and resources. Nothing may fall below zero.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Adjust {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// The change in each troop type.
    #[new(default)]
    #[serde(default)]
    pub troops: BTreeMap<String, i64>,
    /// The change in each resource.
    #[new(default)]
    #[serde(default)]
    pub resources: BTreeMap<String, i64>,
}

impl Adjust {
    /// Sets the change in one troop type.
    #[must_use]
    pub fn troop(mut self, name: &str, change: i64) -> Self {
        self.troops.insert(name.to_owned(), change);
        self
    }

    /// Sets the change in one resource.
    #[must_use]
    pub fn resource(mut self, name: &str, change: i64) -> Self {
        self.resources.insert(name.to_owned(), change);
        self
    }
}

/// Hands a site over peacefully, with all that is in it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetOwner {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// Its new owner, or null for none. It cannot be left out.
    #[serde(deserialize_with = "Option::deserialize")]
    pub owner: Option<PlayerId>,
}

/// Takes a site off the map, with all that is in it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Raze {
    /// The site.
    #[new(into)]
    pub site: SiteId,
}
