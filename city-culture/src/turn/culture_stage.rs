//! Cities earn culture, borders follow, and a nation may win.

use warfog_core::{Effects, Pacing, PlayerId};

use crate::{
    amounts::capped_add,
    cities::{City, CityStore, OwnedCity},
    culture::{self, CultureScore},
    events::{CulturalVictory, CultureLevelChanged},
    nations::Nations,
    rules::CityCultureRules,
    territory::{CityIndex, TerritoryMap},
};

pub(crate) fn earn_culture(
    cities: &mut CityStore,
    nations: &Nations,
    territory: &mut TerritoryMap,
    rules: &CityCultureRules,
    fx: &mut Effects<'_>,
) {
    for index in cities.indices() {
        add_income(cities, nations, territory, rules, index, fx);
        if let Some(city) = cities.get_mut(index) {
            city.age_buildings(rules);
        }
    }
    territory.review_ties();
    territory.redraw(rules, fx);
}

fn add_income(
    cities: &mut CityStore,
    nations: &Nations,
    territory: &mut TerritoryMap,
    rules: &CityCultureRules,
    index: CityIndex,
    fx: &mut Effects<'_>,
) {
    let Some(OwnedCity { city, owner, nation, .. }) = cities.owned(index, nations) else { return };
    let before = city.own_culture();
    let after = capped_add(before, city.culture_income(nation, rules));
    if after == before {
        return;
    }
    let owner = owner.clone();
    let city = &mut cities[index];
    city.culture.insert(owner, after);
    let level = culture::level(after, rules);
    if level == culture::level(before, rules) {
        territory.set_culture(index, after);
    } else {
        CultureLevelChanged::announce(city, level, after, fx);
        territory.set_claim(index, city.claim(rules, fx.grid()));
    }
}

/// Sets and announces the `winner`, if there is none yet and a nation qualifies.
pub(crate) fn decide_victory(
    winner: &mut Option<PlayerId>,
    cities: &CityStore,
    rules: &CityCultureRules,
    fx: &mut Effects<'_>,
) {
    if !rules.cultural_victory || winner.is_some() {
        return;
    }
    let roster = fx.roster();
    let score = |player| {
        let best_city = cities.of(player).map(City::own_culture).max()?;
        Some(CultureScore { player, total: cities.total_culture(player), best_city })
    };
    let mut scores: Vec<_> = roster.iter().filter_map(|member| score(&member.id)).collect();
    if fx.game_rules().pacing == Pacing::Turns {
        // A tie goes to the first of them, which must not be the first seat.
        let roll = fx.rolls().roll("city-culture.victory_tie");
        scores.sort_by_cached_key(|score| roll.id(score.player).below(u64::MAX));
    }
    if let Some(score) = culture::winner(&mut scores, |a, b| roster.allied(a, b), rules) {
        *winner = Some(score.player.clone());
        fx.publish(CulturalVictory { player: score.player.clone() });
    }
}
