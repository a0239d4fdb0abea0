//! Keeping cities in step with the map's settlements, which are added, change owner and are razed.

use std::collections::BTreeMap;

use warfog_core::{
    Context, Effects, Grid, PlayerId, SiteId,
    contracts::{Landmark, SiteKind, Sites},
};

use super::resistance;
use crate::{
    amounts::capped_add,
    cities::{City, CityStore},
    events::CityFounded,
    nations::Nations,
    rules::{CityCultureRules, FlipRules},
    territory::{CityIndex, TerritoryMap},
};

/// The settlements of the map, in the order they were added.
pub(crate) fn settlements(ctx: &Context<'_>) -> Vec<Landmark> {
    let mut sites = ctx.require::<dyn Sites>().landmarks();
    sites.retain(|site| site.kind == SiteKind::Settlement);
    sites
}

/// Gives a settlement's city to the site's present owner, and founds the city if there is none.
pub(crate) fn update_owner(
    cities: &mut CityStore,
    nations: &Nations,
    territory: &mut TerritoryMap,
    rules: &CityCultureRules,
    site: &Landmark,
    captured: bool,
    fx: &mut Effects<'_>,
) {
    let (known, owner) = (cities.index_of(&site.id), owning_player(site, nations));
    let former = known.and_then(|index| Some(cities.owned(index, nations)?.owner.clone()));
    if site.kind != SiteKind::Settlement || former == owner {
        return;
    }
    // Measured before the owner changes, while the city's culture still counts for the loser.
    let capture = former.zip(owner.as_ref()).filter(|_| captured).map(|(loser, captor)| {
        let [captors, losers] = [captor, &loser].map(|player| cities.total_culture(player));
        (loser, resistance::resistance_percent(captors, losers, rules))
    });
    let index = known.unwrap_or_else(|| add_city(cities, site));
    set_place(cities, index, site, fx);
    let is_founded = cities[index].awaits_first_owner();
    set_owner(cities, territory, rules, index, owner, fx.grid());
    if rules.culture_flips {
        let FlipRules { safe_turns, safe_turns_after_conquest, .. } = rules.flips;
        let turns = if captured { safe_turns_after_conquest } else { safe_turns };
        cities[index].safe_until_turn = capped_add(fx.turn(), turns.into());
        if !is_founded {
            cities.remove_capital_buildings(index, rules);
        }
    }
    if is_founded {
        CityFounded::announce(&cities[index], fx);
    }
    if let Some((loser, percent)) = capture {
        resistance::start(&mut cities[index], &loser, percent, fx);
    }
    territory.redraw(rules, fx);
}

pub(crate) fn raze(
    cities: &mut CityStore,
    territory: &mut TerritoryMap,
    rules: &CityCultureRules,
    site: &SiteId,
    fx: &mut Effects<'_>,
) {
    if let Some(index) = cities.index_of(site) {
        remove_city(cities, territory, index);
        territory.redraw(rules, fx);
    }
}

/// Leaves a removed player's cities without an owner.
pub(crate) fn remove_player(
    cities: &mut CityStore,
    territory: &mut TerritoryMap,
    rules: &CityCultureRules,
    player: &PlayerId,
    fx: &mut Effects<'_>,
) {
    for index in Vec::from_iter(cities.indices_of(player)) {
        set_owner(cities, territory, rules, index, None, fx.grid());
    }
    territory.redraw(rules, fx);
    // After the redraw: `Sight` may not have handled the removal yet, and still list the player.
    territory.remove_player(player);
}

/// Matches the cities to the settlements without events, and rebuilds every cache.
pub(crate) fn fit_to_map(
    cities: &mut CityStore,
    nations: &Nations,
    territory: &mut TerritoryMap,
    rules: &CityCultureRules,
    fx: &mut Effects<'_>,
) {
    let is_first_drawing = !territory.has_had_claims();
    let mut unmatched = cities.ids().clone();
    for site in settlements(fx) {
        let owner = owning_player(&site, nations);
        let index = match unmatched.remove(&site.id) {
            Some(index) => index,
            None if owner.is_some() => add_city(cities, &site),
            None => continue,
        };
        set_place(cities, index, &site, fx);
        set_owner(cities, territory, rules, index, owner, fx.grid());
    }
    unmatched.into_values().for_each(|index| remove_city(cities, territory, index));
    cities.rebuild_caches(rules);
    territory.fit(is_first_drawing, rules, fx);
}

/// A site's owner, unless that is no player of the game.
fn owning_player(site: &Landmark, nations: &Nations) -> Option<PlayerId> {
    site.owner.clone().filter(|owner| nations.get(owner).is_some())
}

fn add_city(cities: &mut CityStore, site: &Landmark) -> CityIndex {
    cities.add(City::new(site.id.clone(), None, BTreeMap::new()))
}

fn remove_city(cities: &mut CityStore, territory: &mut TerritoryMap, index: CityIndex) {
    cities.remove(index);
    territory.set_claim(index, None);
}

fn set_place(cities: &mut CityStore, index: CityIndex, site: &Landmark, ctx: &Context<'_>) {
    let cell = ctx.grid().cell_at(site.at);
    cities.set_place(index, cell, ctx.require::<dyn Sites>().continent(cell));
}

fn set_owner(
    cities: &mut CityStore,
    territory: &mut TerritoryMap,
    rules: &CityCultureRules,
    index: CityIndex,
    owner: Option<PlayerId>,
    grid: Grid,
) {
    cities.set_owner(index, owner);
    territory.set_claim(index, cities[index].claim(rules, grid));
}
