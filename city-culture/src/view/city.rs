//! A city as its owner sees it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Cell, Context, PlayerId, SiteId};

use crate::{
    cities::{City, CityStore, OwnedCity, Population, Specialists, Yields},
    city_life::{Price, construction::hurry_price, draft::drafts_left},
    culture,
    flips::{self, FlipRisk},
    mood::{self, Mood, MoodInputs},
    nations::Nation,
    rules::CityCultureRules,
    territory::TerritoryMap,
};

/// A city as its owner sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CityView {
    /// Its id.
    pub city: SiteId,
    /// Its owner.
    pub owner: PlayerId,
    /// Where it stands.
    pub cell: Cell,
    /// All of its citizens.
    pub population: u32,
    /// Its citizens by nation, the owner's first.
    pub citizens: Vec<Citizens>,
    /// Its specialists.
    pub specialists: Specialists,
    /// Citizens who resist.
    pub resisting: u32,
    /// The owner's culture here.
    pub culture: u64,
    /// Every total, former owners' included.
    pub culture_by_player: BTreeMap<PlayerId, u64>,
    /// The culture that the next turn boundary brings: the buildings' and `yields.extra_culture`.
    pub income: u64,
    /// The level, which is the rank that its border reaches.
    pub level: u32,
    /// The culture at which the next level begins; null at the last.
    pub next_level_at: Option<u64>,
    /// The boundaries until then, with coming age bonuses counted; null if it never comes.
    pub turns_to_next_level: Option<u64>,
    /// Its buildings, by name.
    pub buildings: Vec<BuildingView>,
    /// The kinds of luxury that reach it.
    pub luxuries: Vec<String>,
    /// How its labourers feel, and why.
    pub mood: Mood,
    /// Whether it had unrest at the last turn boundary, and so yields nothing.
    pub disorder: bool,
    /// What it takes in each turn while all of its citizens work, and it is not in disorder.
    pub yields: Yields,
    /// What it takes in instead, while resisters, specialists or anarchy make that less.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reduced_yields: Option<Yields>,
    /// Food toward the next citizen.
    pub food_stock: u64,
    /// Shields toward the next building.
    pub shield_stock: u64,
    /// What it is building.
    pub construction: Option<Construction>,
    /// Turns for which hurrying still makes citizens unhappy.
    pub hurry_timer: u64,
    /// Turns for which the draft still makes citizens unhappy.
    pub draft_timer: u64,
    /// Citizens that the draft can still take in this turn.
    pub drafts_left: u32,
    /// The risk that it passes to a rival. Left out without `culture_flips`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flip_risk: Option<FlipRisk>,
}

/// A city's citizens of one nation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Citizens {
    /// The nation.
    pub nation: PlayerId,
    /// How many they are.
    pub count: u32,
    /// How many of them resist.
    pub resisting: u32,
}

/// A building that stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BuildingView {
    /// Its row of `buildings`.
    pub building: String,
    /// Its age.
    pub age_years: u64,
    /// What its age multiplies its culture by.
    pub age_multiplier: u64,
    /// The culture that it gives at the next turn boundary.
    pub culture: u64,
    /// Whether a technology has ended all of its effects but culture.
    pub obsolete: bool,
    /// Whether it has no effect at all, because it needs another government.
    pub wrong_government: bool,
}

/// A building under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Construction {
    /// Its row of `buildings`.
    pub building: String,
    /// Its cost in shields.
    pub cost: u32,
    /// The boundaries until it is complete, if there is no disorder; null without shields.
    pub turns_left: Option<u64>,
    /// What hurrying would cost, affordable or not; null if it is not allowed.
    pub hurry: Option<Price>,
}

pub(crate) fn city(
    owned: OwnedCity<'_>,
    cities: &CityStore,
    territory: &TerritoryMap,
    rules: &CityCultureRules,
    ctx: &Context<'_>,
) -> CityView {
    let OwnedCity { city, owner, nation, .. } = owned;
    let mood_inputs = MoodInputs::gather(owned, cities, territory, rules, ctx);
    let mut luxuries = Vec::new();
    mood_inputs.each_luxury(ctx, |luxury| luxuries.push(luxury.clone()));
    let culture = city.own_culture();
    let next_level_at = culture::next_level_at(culture, rules);
    let turns_to = |goal| {
        let buildings =
            city.building_rows(rules).map(|(_, row, age)| (nation.base_culture(row), age));
        let buildings = Vec::from_iter(buildings);
        culture::turns_to_earn(goal - culture, city.yields.extra_culture, &buildings, rules)
    };
    CityView {
        city: city.id().clone(),
        owner: owner.clone(),
        cell: city.cell(),
        population: city.population.size(),
        citizens: citizens(&city.population, owner),
        specialists: city.population.specialists(),
        resisting: city.population.resisting(),
        culture,
        culture_by_player: city.culture.clone(),
        income: city.culture_income(nation, rules),
        level: culture::level(culture, rules),
        next_level_at,
        turns_to_next_level: next_level_at.and_then(turns_to),
        buildings: buildings(city, nation, rules),
        luxuries,
        mood: mood::explain(mood_inputs, ctx),
        disorder: city.disorder,
        yields: city.yields,
        reduced_yields: Some(city.actual_yields(nation, rules)).filter(|it| *it != city.yields),
        food_stock: city.food_stock,
        shield_stock: city.shield_stock,
        construction: construction(city, nation, rules),
        hurry_timer: city.hurry_timer,
        draft_timer: city.draft_timer,
        drafts_left: drafts_left(city, nation, rules),
        flip_risk: rules.culture_flips.then(|| flips::risk(owned, cities, territory, rules, ctx)),
    }
}

fn citizens(population: &Population, owner: &PlayerId) -> Vec<Citizens> {
    let natives = Citizens { nation: owner.clone(), count: population.natives(), resisting: 0 };
    let foreign = population.foreign().iter().map(|(nation, group)| Citizens {
        nation: nation.clone(),
        count: group.count,
        resisting: group.resisting,
    });
    [natives].into_iter().chain(foreign).filter(|citizens| citizens.count > 0).collect()
}

fn buildings(city: &City, nation: &Nation, rules: &CityCultureRules) -> Vec<BuildingView> {
    let views = city.building_rows(rules).map(|(name, building, age_years)| BuildingView {
        building: name.clone(),
        age_years,
        age_multiplier: culture::age_multiplier(age_years, rules),
        culture: culture::building_income(nation.base_culture(building), age_years, rules),
        obsolete: nation.is_obsolete(building),
        wrong_government: !nation.permits(building),
    });
    views.collect()
}

fn construction(city: &City, nation: &Nation, rules: &CityCultureRules) -> Option<Construction> {
    let building = city.constructing.clone()?;
    let cost = rules.buildings[&building].cost;
    let missing = u64::from(cost).saturating_sub(city.shield_stock);
    let turns_left = match (missing, city.actual_yields(nation, rules).shields) {
        _ if nation.anarchy_stops_work(rules) => None,
        (0, _) => Some(1),
        (_, 0) => None,
        (_, shields) => Some(missing.div_ceil(shields)),
    };
    Some(Construction { building, cost, turns_left, hurry: hurry_price(city, nation, rules).ok() })
}
