//! Timers fall, resisters give up, cities pay taxes, grow and build, and anarchy ends.

use warfog_core::Effects;

use crate::{
    amounts::capped_add,
    cities::{City, CityStore},
    city_life::{construction, government, resistance},
    events::{CityGrew, UnrestWarned},
    mood::{self, MoodInputs},
    nations::{Nation, Nations},
    rules::CityCultureRules,
    territory::TerritoryMap,
};

pub(crate) fn grow_and_build(
    cities: &mut CityStore,
    nations: &mut Nations,
    territory: &TerritoryMap,
    rules: &CityCultureRules,
    fx: &mut Effects<'_>,
) {
    let wonders_before = cities.wonder_count();
    // The cities whose mood this stage may have changed.
    let mut changed = Vec::new();
    for index in cities.indices() {
        let Some(city) = cities.get_mut(index) else { continue };
        city.hurry_timer = city.hurry_timer.saturating_sub(1);
        city.draft_timer = city.draft_timer.saturating_sub(1);
        city.drafted = 0;
        let mut has_changed = resistance::quell(city, rules, fx);
        if !city.disorder
            && let Some(nation) = city.owner().and_then(|owner| nations.get_mut(owner))
        {
            let yields = city.actual_yields(nation, rules);
            pay_taxes(yields.commerce, nation, rules);
            has_changed |= add_food(city, yields.food, rules, fx);
            if !nation.anarchy_stops_work(rules) {
                has_changed |= construction::add_shields(cities, rules, index, yields.shields, fx);
            }
        }
        changed.extend(has_changed.then_some(index));
    }
    if cities.wonder_count() > wonders_before {
        cities.indices().for_each(|index| construction::cancel_if_wonder_exists(cities, index, fx));
    }
    for player in government::end_anarchies(nations, fx) {
        changed.extend(cities.indices_of(&player));
    }

    changed.sort_unstable();
    changed.dedup();
    let owned = changed.into_iter().filter_map(|index| cities.owned(index, nations));
    for owned in owned.filter(|owned| !owned.city.disorder) {
        if mood::has_unrest(MoodInputs::gather(owned, cities, territory, rules, fx), fx) {
            UnrestWarned::announce(owned.city, fx);
        }
    }
}

/// The treasury gets the commerce that is not spent on luxury.
fn pay_taxes(commerce: u64, nation: &mut Nation, rules: &CityCultureRules) {
    let taxes = commerce - nation.luxury_spending(commerce, nation.luxury_rate, rules);
    nation.treasury = capped_add(nation.treasury, taxes);
}

/// Returns whether the city has grown.
fn add_food(city: &mut City, food: u64, rules: &CityCultureRules, fx: &mut Effects<'_>) -> bool {
    let (food, per_citizen) = (city.food_stock + food, u64::from(rules.food_per_citizen));
    city.food_stock = food % per_citizen;
    let has_grown = city.population.grow(food / per_citizen) > 0;
    if has_grown {
        CityGrew::announce(city, city.population.size(), fx);
    }
    has_grown
}
