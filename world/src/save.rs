//! World's save section. Each domain folder has the saved form of its own things.

use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Context};

use crate::{
    battlefield::{self, BattlefieldState},
    map::{Map, MapSetup},
    marches::{self, MarchTable},
    rules::WorldRules,
    sites::{SavedSite, SiteTable, add_from_document},
};

/// Sites stand in the order they were added, and marches in the order of their launch.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved<'a> {
    map: MapSetup,
    sites: Vec<SavedSite<'a>>,
    marches: Vec<marches::save::March<'a>>,
    launches: marches::save::Launches,
    #[serde(rename = "field")]
    battlefield: battlefield::save::SavedField<'a>,
}

pub(crate) fn save<'a>(
    marches: &'a MarchTable,
    sites: &'a SiteTable,
    map: &Map,
    battlefield: &'a BattlefieldState,
) -> Saved<'a> {
    let (marches, launches) = marches::save::save(marches, sites);
    Saved {
        map: map.to_setup(),
        sites: sites.iter().map(SavedSite::from).collect(),
        marches,
        launches,
        battlefield: battlefield::save::save(battlefield),
    }
}

/// Fills the empty `battlefield`, which has its rules already, and returns the other parts.
pub(crate) fn restore(
    saved: Saved<'_>,
    battlefield: &mut BattlefieldState,
    rules: &WorldRules,
    ctx: &Context<'_>,
    check: &Checker,
) -> (MarchTable, SiteTable, Map) {
    let map = Map::read(&saved.map, &check.at("map"));
    battlefield::save::restore(saved.battlefield, battlefield, ctx, &check.at("field"));
    let mut sites = SiteTable::default();
    for (index, site) in saved.sites.into_iter().enumerate() {
        add_from_document(site.into(), &mut sites, &map, rules, ctx, &check.at("sites").at(index));
    }
    let check = check.at("marches");
    let marches =
        marches::save::restore(saved.marches, saved.launches, &sites, &map, rules, &check);
    (marches, sites, map)
}
