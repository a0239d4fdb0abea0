//! World's queries. A player sees the terrain and its own things; the host sees everybody's.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Actor, Area, Context, MapPoint, Millis, Refusal};

use crate::{
    map::Map,
    marches::{MarchTable, gathering},
    rules::WorldRules,
    sites::SiteTable,
    view::{MapView, MarchView, OwnSite, march_view, site_view},
};

warfog_core::requests! {
    Query "world.map": GetMap => MapView;
    Query "world.region": GetRegion => Option<u32>;
    Query "world.sites": GetOwnSites => Vec<OwnSite>;
    Query "world.marches": GetMarches => Vec<MarchView>;
}

warfog_core::plain_requests! {
    /// The caller's sites, oldest first.
    GetOwnSites;
    /// The caller's marches, oldest first.
    GetMarches;
}

/// The map's size, grid and terrain.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetMap {
    /// The cells to cover; the whole map by default.
    #[new(default)]
    pub area: Option<Area>,
}

pub(crate) fn map(area: Option<Area>, map: &Map) -> Result<MapView, Refusal> {
    let area = Area::of_query(area, map.area())?;
    let (half_width, half_height) = (map.half_width(), map.half_height());
    let (grid, wrap) = (map.grid().shape(), map.grid().wrap());
    Ok(MapView { half_width, half_height, grid, wrap, area, terrain: map.rows(area) })
}

/// A number that two points share exactly when an army can march from one to the other; null for a
/// point that no army can enter.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetRegion {
    /// The point.
    #[new(into)]
    pub at: MapPoint,
}

pub(crate) fn own_sites(
    actor: &Actor,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    now: Millis,
) -> Vec<OwnSite> {
    let view = |key| site_view(key, marches, sites, rules, now);
    match actor.player() {
        Some(player) => sites.owned_by(player).map(view).collect(),
        None => sites.keys().map(view).collect(),
    }
}

pub(crate) fn own_marches(
    actor: &Actor,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Vec<MarchView> {
    let keys = match actor.player() {
        Some(player) => Vec::from_iter(marches.owned_by(player)),
        None => marches.iter().map(|(key, _)| key).collect(),
    };
    let gathered = gathering::gathered_by(&keys, marches, sites, rules, ctx.now());
    let view = |key| march_view(key, gathered.get(&key), marches, rules, ctx.grid(), ctx.now());
    keys.into_iter().map(view).collect()
}
