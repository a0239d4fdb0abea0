//! What a caller is shown, which is no more than it has earned.

pub(crate) mod city;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, Area, Cell, Context, PlayerId, Refusal, SiteId, ViewParts,
    contracts::{KnownSites, Visibility, WorldMap},
};

use self::city::CityView;
use crate::{
    cities::CityStore,
    nations::{Nation, Nations},
    rules::CityCultureRules,
    territory::{ClaimReason, Deposit, Holder, TerritoryMap, Viewer},
};

/// The module's part of `game.view`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CityCultureView {
    /// The caller's nation; for the host, all of them.
    pub nations: Vec<NationView>,
    /// The caller's cities; for the host, all that lie in the area.
    pub cities: Vec<CityView>,
    /// The borders in the area, as far as the caller knows them.
    pub borders: BordersView,
    /// The deposits in the area, on cells that the caller holds or has explored.
    pub deposits: Vec<Deposit>,
    /// Who has won by culture, if anybody has.
    pub winner: Option<PlayerId>,
}

/// A nation as its player sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NationView {
    /// The player.
    pub player: PlayerId,
    /// The government in force.
    pub government: String,
    /// The government that follows the present anarchy.
    pub next_government: Option<String>,
    /// The boundaries until it does, or 0.
    pub anarchy_turns_left: u64,
    /// Its difficulty.
    pub difficulty: String,
    /// The share of commerce that goes to luxury, out of `max_luxury_rate`.
    pub luxury_rate: u32,
    /// Its gold.
    pub treasury: u64,
    /// Its technologies.
    pub techs: Vec<String>,
    /// The luxuries that the host has granted it.
    pub luxuries: Vec<String>,
    /// Its culture in all of its cities.
    pub culture: u64,
    /// Its cities, in the order of founding.
    pub cities: Vec<SiteId>,
}

/// Who holds a cell.
#[derive(Clone, Default, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TerritoryView {
    /// The player, or null if nobody does.
    pub owner: Option<PlayerId>,
    /// The city that holds it for that player, if the caller knows it as that player's.
    pub city: Option<SiteId>,
    /// The cell's rank from that city. Like the rest below, it is only told to the owner.
    pub rank: Option<u32>,
    /// Why that city holds it.
    pub reason: Option<ClaimReason>,
    /// The city that is just as near, and comes second.
    pub rival: Option<SiteId>,
}

/// The held cells of an area.
#[derive(Clone, Default, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BordersView {
    /// Each player's cells, row by row from the north.
    pub cells: BTreeMap<PlayerId, Vec<Cell>>,
}

/// The parts of the map that a query covers.
pub(crate) fn areas_on_map(asked: Option<Area>, ctx: &Context<'_>) -> Result<Vec<Area>, Refusal> {
    let map = ctx.require::<dyn WorldMap>().area();
    Ok(ctx.grid().parts(Area::of_query(asked, map)?, map).collect())
}

/// The caller's nation; for the host, all of them.
pub(crate) fn nations(
    cities: &CityStore,
    nations: &Nations,
    caller: &Actor,
    turn: u64,
) -> Result<Vec<NationView>, Refusal> {
    Ok(match caller.player() {
        Some(player) => vec![nation(cities, player, nations.find(player)?, turn)],
        None => nations.iter().map(|(player, own)| nation(cities, player, own, turn)).collect(),
    })
}

pub(crate) fn nation(
    cities: &CityStore,
    player: &PlayerId,
    nation: &Nation,
    turn: u64,
) -> NationView {
    let anarchy = nation.anarchy.as_ref();
    NationView {
        player: player.clone(),
        government: nation.government.clone(),
        next_government: anarchy.map(|anarchy| anarchy.next_government.clone()),
        anarchy_turns_left: anarchy.map_or(0, |a| a.until_turn.saturating_sub(turn).max(1)),
        difficulty: nation.difficulty.clone(),
        luxury_rate: nation.luxury_rate,
        treasury: nation.treasury,
        techs: nation.techs.iter().cloned().collect(),
        luxuries: nation.luxuries.iter().cloned().collect(),
        culture: cities.total_culture(player),
        cities: cities.of(player).map(|city| city.id().clone()).collect(),
    }
}

/// The caller's cities; for the host, all that lie in `areas`.
pub(crate) fn cities(
    cities: &CityStore,
    nations: &Nations,
    territory: &TerritoryMap,
    rules: &CityCultureRules,
    caller: &Actor,
    areas: &[Area],
    ctx: &Context<'_>,
) -> Vec<CityView> {
    let owned = |index| cities.owned(index, nations);
    let view = |owned| city::city(owned, cities, territory, rules, ctx);
    match caller.player() {
        Some(player) => cities.indices_of(player).filter_map(owned).map(view).collect(),
        None => {
            let all = cities.indices().filter_map(owned);
            all.filter(|owned| areas.iter().any(|it| it.contains(owned.city.cell())))
                .map(view)
                .collect()
        }
    }
}

pub(crate) fn borders(
    territory: &TerritoryMap,
    caller: &Actor,
    areas: &[Area],
    ctx: &Context<'_>,
) -> BordersView {
    BordersView { cells: territory.known_cells(areas, Viewer::of(caller, ctx)) }
}

/// The deposits in `areas`, on cells that the caller holds or has explored.
pub(crate) fn deposits(
    territory: &TerritoryMap,
    caller: &Actor,
    areas: &[Area],
    ctx: &Context<'_>,
) -> Vec<Deposit> {
    let viewer = Viewer::of(caller, ctx);
    let is_known = |cell| {
        viewer.is_none_or(|Viewer { player, sight }| {
            sight.cell_visibility(player, cell) != Visibility::Unexplored
                || territory.holder_at(cell).is_some_and(|holder| holder.owner == *player)
        })
    };
    areas.iter().flat_map(|area| territory.deposits().within(*area, is_known)).collect()
}

/// Adds [`borders`] and [`deposits`] for `game.changes`.
pub(crate) fn add_territory(
    territory: &TerritoryMap,
    caller: &Actor,
    areas: &[Area],
    ctx: &Context<'_>,
    parts: &mut ViewParts<'_>,
) {
    let borders = || borders(territory, caller, areas, ctx);
    let deposits = || deposits(territory, caller, areas, ctx);
    if let Some(revision) = territory.known_revision(areas, Viewer::of(caller, ctx), ctx) {
        parts.add_cached("borders", &revision, borders);
        parts.add_cached("deposits", &revision, deposits);
    } else {
        parts.add("borders", borders());
        parts.add("deposits", deposits());
    }
}

pub(crate) fn territory(
    territory: &TerritoryMap,
    caller: &Actor,
    cell: Cell,
    ctx: &Context<'_>,
) -> TerritoryView {
    let Some(Holder { owner, city }) = territory.known_holder(cell, Viewer::of(caller, ctx)) else {
        return TerritoryView::default();
    };
    let explanation = territory.explain(cell, caller, ctx);
    let is_known =
        caller.player().zip(<dyn KnownSites>::if_hidden(ctx)).is_none_or(|(player, known)| {
            known.known_site(player, city).is_some_and(|site| site.owner.as_ref() == Some(owner))
        });
    TerritoryView {
        owner: Some(owner.clone()),
        city: is_known.then(|| city.clone()),
        rank: explanation.as_ref().map(|explanation| explanation.rank),
        reason: explanation.as_ref().map(|explanation| explanation.reason),
        rival: explanation.and_then(|explanation| explanation.rival),
    }
}
