//! A site of the host's.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Checker, MapPoint, PlayerId, SiteId, TerrainGrid, check_id,
    contracts::{Landmark, Sensors, SiteKind},
    is_default,
};

/// A site, as far as sight depends on it.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Site {
    /// Its id.
    pub id: SiteId,
    /// What it is.
    pub kind: SiteKind,
    /// Where it is.
    pub at: MapPoint,
    /// Its owner, who need not be a player.
    pub owner: Option<PlayerId>,
    /// How far it sees for its owner, in milli-cells; the radius of its kind by default.
    #[serde(default, skip_serializing_if = "is_default")]
    sight: Option<u32>,
    /// The greatest stealth that it sees through.
    #[serde(default, skip_serializing_if = "is_default")]
    detect: u16,
}

impl Site {
    pub(super) fn landmark(&self) -> Landmark {
        let mut landmark = Landmark::new(&self.id, self.kind, self.at).sensors(self.sensors());
        landmark.owner.clone_from(&self.owner);
        landmark
    }

    fn sensors(&self) -> Sensors {
        let mut sensors = Sensors::new().detect(self.detect);
        sensors.sight = self.sight;
        sensors
    }

    pub(super) fn check(&self, map: &TerrainGrid, check: &Checker) {
        check.at("id").accept(check_id(self.id.as_str()));
        check.at("at").accept(map.check_point(self.at));
        self.sensors().check(check);
        if let Some(owner) = &self.owner {
            check.at("owner").accept(check_id(owner.as_str()));
        }
    }
}
