//! A contact or a marker as it is saved.

use serde::{Deserialize, Serialize};
use warfog_core::{ArmyId, MapPoint, Millis, PlayerId, SiteId, contracts::Estimate, is_default};

use crate::contacts::{Secrets, Sighting};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSighting {
    army: ArmyId,
    number: u32,
    began_ms: Millis,
    seen_ms: Option<Millis>,
    at: MapPoint,
    to: MapPoint,
    size: Estimate,
    soldiers: Option<u64>,
    identified: bool,
    owner: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "is_default")]
    true_army: Option<ArmyId>,
    #[serde(default, skip_serializing_if = "is_default")]
    true_owner: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "is_default")]
    stealth: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    speed_percent: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    left_in_sight: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    warned: Vec<SiteId>,
}

impl From<Sighting> for SavedSighting {
    fn from(it: Sighting) -> Self {
        Self {
            army: it.army,
            number: it.number,
            began_ms: it.began_ms,
            seen_ms: it.seen_ms,
            at: it.at,
            to: it.to,
            size: it.size,
            soldiers: it.soldiers,
            identified: it.identified,
            owner: it.owner,
            true_army: it.secrets.army,
            true_owner: it.secrets.owner,
            stealth: it.secrets.stealth,
            speed_percent: it.secrets.speed_percent,
            left_in_sight: it.secrets.left_in_sight,
            warned: it.secrets.warned,
        }
    }
}

impl From<SavedSighting> for Sighting {
    fn from(it: SavedSighting) -> Self {
        Self {
            army: it.army,
            number: it.number,
            began_ms: it.began_ms,
            seen_ms: it.seen_ms,
            at: it.at,
            to: it.to,
            size: it.size,
            soldiers: it.soldiers,
            identified: it.identified,
            owner: it.owner,
            secrets: Secrets {
                army: it.true_army,
                owner: it.true_owner,
                stealth: it.stealth,
                speed_percent: it.speed_percent,
                left_in_sight: it.left_in_sight,
                warned: it.warned,
            },
        }
    }
}
