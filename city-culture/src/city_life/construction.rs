//! Constructing buildings, and hurrying them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Effects, Refusal};

use crate::{
    amounts::capped_add,
    cities::{City, CityStore},
    codes,
    events::{BuildingCompleted, ConstructionCancelled},
    nations::Nation,
    rules::{CityCultureRules, Payment},
    territory::CityIndex,
};

/// What hurrying costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Price {
    /// Citizens of the city.
    pub citizens: u32,
    /// Gold from the treasury.
    pub gold: u64,
}

/// What finishing the chosen building now would cost, whether or not it can be afforded.
pub(crate) fn hurry_price(
    city: &City,
    nation: &Nation,
    rules: &CityCultureRules,
) -> Result<Price, Refusal> {
    let refuse = |code, cause: &str| Err(city.refusal(code, cause));
    let Some(building) = city.constructing.as_ref().map(|name| &rules.buildings[name]) else {
        return refuse(codes::NOTHING_TO_HURRY, "is building nothing");
    };
    let missing = u64::from(building.cost).saturating_sub(city.shield_stock);
    match nation.government(rules).hurry {
        Payment::None => refuse(codes::CANNOT_HURRY, "cannot hurry under this government"),
        _ if building.wonder => refuse(codes::CANNOT_HURRY, "cannot hurry a wonder"),
        _ if nation.anarchy_stops_work(rules) => {
            refuse(codes::CANNOT_HURRY, "cannot hurry in anarchy")
        }
        _ if city.population.resisting() > 0 => {
            refuse(codes::CANNOT_HURRY, "cannot hurry while citizens resist")
        }
        _ if city.disorder => refuse(codes::IN_DISORDER, "cannot hurry while in disorder"),
        _ if missing == 0 => refuse(codes::NOTHING_TO_HURRY, "has all the shields it needs"),
        Payment::Population => Ok(Price {
            citizens: missing.div_ceil(rules.shields_per_citizen.into()) as u32,
            gold: 0,
        }),
        Payment::Gold => {
            Ok(Price { citizens: 0, gold: missing * u64::from(rules.gold_per_shield) })
        }
    }
}

/// Refuses a price that the city or the treasury cannot pay.
pub(crate) fn require_affordable(
    price: Price,
    city: &City,
    nation: &Nation,
    rules: &CityCultureRules,
) -> Result<(), Refusal> {
    let allowed = city.population.size() * rules.hurry_max_percent / 100;
    city.require_citizens(price.citizens.into(), allowed.min(city.population.obedient()))?;
    nation.require_gold(price.gold)
}

/// Pays `price`, and completes the chosen building.
pub(crate) fn hurry(
    cities: &mut CityStore,
    nation: &mut Nation,
    rules: &CityCultureRules,
    index: CityIndex,
    price: Price,
    fx: &mut Effects<'_>,
) {
    nation.treasury -= price.gold;
    let city = &mut cities[index];
    city.population.remove(price.citizens);
    let turns = u64::from(price.citizens) * u64::from(rules.hurry_turns);
    (city.hurry_timer, city.shield_stock) = (capped_add(city.hurry_timer, turns), 0);
    complete(cities, rules, index, fx);
}

/// Adds a turn's shields to the chosen building, and returns whether that has completed it.
pub(crate) fn add_shields(
    cities: &mut CityStore,
    rules: &CityCultureRules,
    index: CityIndex,
    shields: u64,
    fx: &mut Effects<'_>,
) -> bool {
    cancel_if_wonder_exists(cities, index, fx);
    let city = &mut cities[index];
    let Some(name) = &city.constructing else { return false };
    let stock = capped_add(city.shield_stock, shields);
    let surplus = stock.checked_sub(rules.buildings[name].cost.into());
    city.shield_stock = surplus.unwrap_or(stock);
    if surplus.is_some() {
        complete(cities, rules, index, fx);
    }
    surplus.is_some()
}

fn complete(
    cities: &mut CityStore,
    rules: &CityCultureRules,
    index: CityIndex,
    fx: &mut Effects<'_>,
) {
    if let Some(name) = cities[index].constructing.take() {
        if rules.culture_flips && rules.is_capital(&name) {
            // The capital moves, or a player could make every city safe.
            let own = cities[index].owner().into_iter().flat_map(|owner| cities.indices_of(owner));
            for other in Vec::from_iter(own.filter(|other| *other != index)) {
                cities.remove_capital_buildings(other, rules);
            }
        }
        cities.add_building(index, &name, rules);
        BuildingCompleted::announce(&cities[index], name, fx);
    }
}

/// Stops a city's work on a wonder that another city has completed.
pub(crate) fn cancel_if_wonder_exists(
    cities: &mut CityStore,
    index: CityIndex,
    fx: &mut Effects<'_>,
) {
    let chosen = cities.get(index).and_then(|city| city.constructing.as_ref());
    if chosen.is_some_and(|name| cities.wonder_exists(name))
        && let Some(wonder) = cities[index].constructing.take()
    {
        ConstructionCancelled::announce(&cities[index], wonder, fx);
    }
}
