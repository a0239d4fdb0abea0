//! A site as it is saved. The refusal of a damaged save quotes the names of these types.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};
use warfog_core::{Counts, MapPoint, Millis, PlayerId, SiteId, contracts::SiteKind, is_default};

use super::{queue::TrainingQueue, site as live};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Site<'a> {
    id: SiteId,
    kind: SiteKind,
    at: MapPoint,
    name: Option<Arc<str>>,
    owner: Option<PlayerId>,
    garrison: Cow<'a, Counts>,
    heroes: u32,
    walls: u8,
    resources: Cow<'a, Counts>,
    cycle: Option<Cycle<'a>>,
    #[serde(default, skip_serializing_if = "is_default")]
    sight: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    detect: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    production: Counts,
    #[serde(default, skip_serializing_if = "is_default")]
    produced_ms: Millis,
    #[serde(default, skip_serializing_if = "is_default")]
    training: TrainingQueue,
    #[serde(default, skip_serializing_if = "is_default")]
    protected_until_ms: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cycle<'a> {
    full_garrison: Cow<'a, Counts>,
    full_resources: Cow<'a, Counts>,
    expires_ms: Option<Millis>,
    refills_ms: Option<Millis>,
    beaten_by: Option<PlayerId>,
}

impl<'a> From<&'a live::Site> for Site<'a> {
    fn from(site: &'a live::Site) -> Self {
        Self {
            id: site.id.clone(),
            kind: site.kind,
            at: site.at,
            name: site.name.clone(),
            owner: site.owner.clone(),
            garrison: Cow::Borrowed(&site.garrison),
            heroes: site.heroes,
            walls: site.walls,
            sight: site.sight,
            detect: site.detect,
            production: site.production.clone(),
            produced_ms: site.produced_ms,
            training: site.training.clone(),
            protected_until_ms: site.protected_until_ms,
            resources: Cow::Borrowed(&site.resources),
            cycle: site.cycle.as_ref().map(|cycle| Cycle {
                full_garrison: Cow::Borrowed(&cycle.full_garrison),
                full_resources: Cow::Borrowed(&cycle.full_resources),
                expires_ms: cycle.expires_ms,
                refills_ms: cycle.refills_ms,
                beaten_by: cycle.beaten_by.clone(),
            }),
        }
    }
}

impl From<Site<'_>> for live::Site {
    fn from(saved: Site<'_>) -> Self {
        Self {
            id: saved.id,
            kind: saved.kind,
            at: saved.at,
            name: saved.name,
            owner: saved.owner,
            garrison: saved.garrison.into_owned(),
            heroes: saved.heroes,
            walls: saved.walls,
            sight: saved.sight,
            detect: saved.detect,
            production: saved.production,
            produced_ms: saved.produced_ms,
            training: saved.training,
            protected_until_ms: saved.protected_until_ms,
            resources: saved.resources.into_owned(),
            cycle: saved.cycle.map(|cycle| live::RefillCycle {
                full_garrison: cycle.full_garrison.into_owned(),
                full_resources: cycle.full_resources.into_owned(),
                expires_ms: cycle.expires_ms,
                refills_ms: cycle.refills_ms,
                beaten_by: cycle.beaten_by,
            }),
        }
    }
}
