//! A site as a scenario or the host describes it.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Counts, MapPoint, Millis, PlayerId, SiteId, contracts::SiteKind, is_default};

/// A site as a scenario lists it. As the host's command, it is added to a running game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct SiteSetup {
    /// An id that no other site has.
    #[new(into)]
    #[setters(skip)]
    pub id: SiteId,
    /// What it is.
    #[setters(skip)]
    pub kind: SiteKind,
    /// Where it is.
    #[new(into)]
    #[setters(skip)]
    pub at: MapPoint,
    /// Its display name.
    #[new(default)]
    pub name: Option<String>,
    /// Its owner. A camp or a resource point has none.
    #[new(default)]
    pub owner: Option<PlayerId>,
    /// Soldiers by type.
    #[new(default)]
    #[serde(default)]
    pub garrison: Counts,
    /// Whether a hero is there.
    #[new(default)]
    #[serde(default)]
    pub hero: bool,
    /// The walls, 0 to 3.
    #[new(default)]
    #[serde(default)]
    #[setters(into = false)]
    pub walls: u8,
    /// Its stores, a camp's loot or a resource point's stock.
    #[new(default)]
    #[serde(default)]
    pub resources: Counts,
    /// When a resource point first expires; `resource_lifetime_ms` from now by default.
    #[new(default)]
    pub expires_ms: Option<Millis>,
    /// How far it sees for its owner, in milli-cells; the radius of its kind by default.
    #[new(default)]
    #[serde(default, skip_serializing_if = "is_default")]
    #[setters(into = false)]
    pub sight: Option<u32>,
    /// The greatest stealth that it sees through.
    #[new(default)]
    #[serde(default, skip_serializing_if = "is_default")]
    #[setters(into = false)]
    pub detect: u16,
    /// What it adds to its stores in each game hour. A camp or a resource point has none.
    #[new(default)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub production: Counts,
}
