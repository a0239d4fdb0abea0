//! The rolls at a turn boundary.

use std::collections::BTreeMap;

use warfog_core::{Effects, PlayerId, contracts::HandOverSite};

use super::pressure::{ONE, can_flip, divisor, pressures};
use crate::{
    cities::CityStore, events::CityFlipped, nations::Nations, rules::CityCultureRules,
    territory::TerritoryMap,
};

/// It runs before culture is earned, so it rolls for the city that its owner was last shown. Every
/// city is judged before any changes hands.
pub(crate) fn flip_cities(
    cities: &CityStore,
    nations: &Nations,
    territory: &TerritoryMap,
    rules: &CityCultureRules,
    fx: &mut Effects<'_>,
) {
    if !rules.culture_flips {
        return;
    }
    let (grid, turn, mut known) = (fx.grid(), fx.turn(), BTreeMap::new());
    let mut culture_and_capital = |player: &PlayerId| {
        *known.entry(player.clone()).or_insert_with(|| {
            (
                cities.total_culture(player),
                cities.capital(player, rules).map(|it| cities[it].cell()),
            )
        })
    };
    for owned in cities.indices().filter_map(|index| cities.owned(index, nations)) {
        let (city, rivals) = (owned.city, pressures(owned, territory, None, fx));
        if rivals.is_empty() || !can_flip(owned, turn, cities, rules, fx) {
            continue;
        }
        let police = city.police_units(rules, fx).saturating_mul(ONE);
        let roll = fx.rolls().roll("city-culture.flip").id(city.id()).number(turn);
        let winners = rivals.into_iter().filter(|(rival, pressure)| {
            let sides = [*rival, owned.owner].map(&mut culture_and_capital);
            let strength =
                pressure.strength(sides.map(|(culture, _)| culture)).saturating_sub(police);
            let distance = |cell| grid.distance(grid.centre(city.cell()), grid.centre(cell));
            roll.id(rival).below(ONE * divisor(sides.map(|(_, capital)| capital.map(distance))))
                < strength
        });
        if let Some((to, _)) =
            winners.min_by_key(|(rival, _)| roll.id("tie").id(rival).below(u64::MAX))
        {
            fx.publish(CityFlipped {
                city: city.id().clone(),
                from: owned.owner.clone(),
                to: to.clone(),
            });
            fx.send(HandOverSite::new(city.id(), to));
        }
    }
}
