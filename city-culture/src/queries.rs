//! The queries, and who may ask each.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Actor, Area, Context, MapPoint, PlayerId, Refusal, SiteId};

use crate::{
    cities::CityStore,
    mood::{self, MoodInputs},
    nations::Nations,
    rules::CityCultureRules,
    territory::TerritoryMap,
    view::{self, BordersView, NationView, TerritoryView, city::CityView},
};

warfog_core::requests! {
    Query "city-culture.city": GetCity => CityView;
    Query "city-culture.buildable": GetBuildable => Vec<String>;
    Query "city-culture.nation": GetNation => NationView;
    Query "city-culture.calming_rate": GetCalmingRate => Option<u32>;
    Query "city-culture.territory": GetTerritory => TerritoryView;
    Query "city-culture.borders": GetBorders => BordersView;
    Query "city-culture.rules": GetCityCultureRules => CityCultureRules;
}

warfog_core::plain_requests! {
    /// The lowest luxury rate at which none of the caller's cities has unrest, or null if no rate
    /// is enough.
    GetCalmingRate;
    /// The rules in force, with the tables of buildings and governments. They are no secret.
    GetCityCultureRules;
}

pub(crate) fn calming_rate(
    cities: &CityStore,
    nations: &Nations,
    territory: &TerritoryMap,
    rules: &CityCultureRules,
    player: &PlayerId,
    ctx: &Context<'_>,
) -> Result<Option<u32>, Refusal> {
    nations.find(player)?;
    let owned = cities.indices_of(player).filter_map(|index| cities.owned(index, nations));
    let inputs = owned.map(|owned| MoodInputs::gather(owned, cities, territory, rules, ctx));
    let tests: Vec<_> = inputs.map(|inputs| mood::calm_at_rate(inputs, ctx)).collect();
    Ok((0..=rules.max_luxury_rate).find(|&rate| tests.iter().all(|is_calm_at| is_calm_at(rate))))
}

/// One of the caller's cities. The host can ask for any.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetCity {
    /// The city.
    #[new(into)]
    pub city: SiteId,
}

pub(crate) fn city(
    cities: &CityStore,
    nations: &Nations,
    territory: &TerritoryMap,
    rules: &CityCultureRules,
    caller: &Actor,
    query: GetCity,
    ctx: &Context<'_>,
) -> Result<CityView, Refusal> {
    let owned = cities.find(caller, &query.city, nations)?;
    Ok(view::city::city(owned, cities, territory, rules, ctx))
}

/// The buildings that one of the caller's cities can start, by name.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetBuildable {
    /// The city.
    #[new(into)]
    pub city: SiteId,
}

pub(crate) fn buildable(
    cities: &CityStore,
    nations: &Nations,
    rules: &CityCultureRules,
    caller: &Actor,
    query: GetBuildable,
) -> Result<Vec<String>, Refusal> {
    let city = cities.find(caller, &query.city, nations)?.city;
    let is_open = |name: &&String| !city.has_building(name) && !cities.wonder_exists(name);
    Ok(rules.buildings.keys().filter(is_open).cloned().collect())
}

/// The caller's nation.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetNation {
    /// Whose, when the host asks.
    #[new(default)]
    #[setters(into)]
    pub player: Option<PlayerId>,
}

pub(crate) fn nation(
    cities: &CityStore,
    nations: &Nations,
    caller: &Actor,
    query: GetNation,
    ctx: &Context<'_>,
) -> Result<NationView, Refusal> {
    let Some(player) = query.player.as_ref().or(caller.player()) else {
        return Err(Refusal::bad_request("the host must name a nation in \"player\""));
    };
    if !caller.speaks_for(Some(player)) {
        return Err(Refusal::not_found("player", player));
    }
    Ok(view::nation(cities, player, nations.find(player)?, ctx.turn()))
}

/// Who holds the cell under a point as far as the caller knows, and why.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetTerritory {
    /// The point.
    #[new(into)]
    pub at: MapPoint,
}

pub(crate) fn territory(
    territory: &TerritoryMap,
    caller: &Actor,
    query: GetTerritory,
    ctx: &Context<'_>,
) -> TerritoryView {
    view::territory(territory, caller, ctx.grid().cell_at(query.at), ctx)
}

/// The held cells as far as the caller knows them.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetBorders {
    /// The cells to cover; the whole map by default.
    #[new(default)]
    pub area: Option<Area>,
}

pub(crate) fn borders(
    territory: &TerritoryMap,
    caller: &Actor,
    query: GetBorders,
    ctx: &Context<'_>,
) -> Result<BordersView, Refusal> {
    Ok(view::borders(territory, caller, &view::areas_on_map(query.area, ctx)?, ctx))
}
