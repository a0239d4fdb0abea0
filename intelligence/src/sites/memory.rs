//! The sites that one player has seen, under `site_knowledge: "remembered"`. It has an entry for
//! those alone.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use warfog_core::{
    Counts, Millis, SiteId,
    contracts::{Estimate, Landmark},
    is_default,
};

use super::index::SiteIndex;

#[derive(Default)]
pub(crate) struct SiteMemory {
    pub known: SiteIndex<Remembered>,
    /// Those that stand on observed cells. They are kept as they are, and shown with their contents.
    pub in_sight: BTreeSet<SiteId>,
}

#[derive(Clone)]
pub(crate) struct Remembered {
    pub landmark: Landmark,
    /// While it is in sight, when it came into sight or last changed.
    pub seen_ms: Millis,
    pub contents: SeenContents,
}

/// What the player could tell of a site's contents when it lost sight of it.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SeenContents {
    /// The size of the garrison.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<Estimate>,
    /// The stock of a resource point.
    #[serde(skip_serializing_if = "is_default")]
    pub stock: Option<Counts>,
    #[serde(skip_serializing_if = "is_default")]
    pub expires_ms: Option<Millis>,
    /// When a camp that the player has beaten refills.
    #[serde(skip_serializing_if = "is_default")]
    pub refills_ms: Option<Millis>,
}

impl SiteMemory {
    pub(crate) fn landmark(&self, id: &SiteId) -> Option<&Landmark> {
        self.known.get(id).map(|site| &site.landmark)
    }

    /// By id.
    pub(crate) fn landmarks(&self) -> impl Iterator<Item = &Landmark> {
        self.known.values().map(|site| &site.landmark)
    }

    pub(crate) fn out_of_sight(&self, id: &SiteId) -> Option<&Remembered> {
        self.known.get(id).filter(|_| !self.in_sight.contains(id))
    }
}
