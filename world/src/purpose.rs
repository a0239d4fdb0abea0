//! What a march is for and where it goes. Commands, events and views all name these.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{ArmyId, MapPoint, SiteId};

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
    /// Chase an army that is in sight, and fight it.
    Intercept,
    /// Defend an ally's site until recalled.
    Station,
}

/// Where a march goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a site's id, or a point [x, y] in whole milli-cells")]
#[non_exhaustive]
pub enum Destination {
    /// A site. For an interception, the id of a contact.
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

impl From<ArmyId> for Destination {
    fn from(contact: ArmyId) -> Self {
        contact.as_str().into()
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
