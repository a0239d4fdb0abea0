//! The `city-culture` section of a scenario.

use std::collections::BTreeMap;

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Context, MapPoint, PlayerId, Roster, SiteId, contracts::WorldMap};

use crate::{
    cities::{City, CityStore, ForeignGroup, Population, Specialists, Yields},
    city_life::ownership::settlements,
    nations::{Nation, Nations},
    rules::{CityCultureRules, MODULE_ID},
    territory::{Deposit, Deposits, RememberedBorders, TerritoryMap},
};

/// How nations and cities start. One that is left out starts with the defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CityCultureSetup {
    /// Nations, by player.
    #[new(default)]
    pub nations: BTreeMap<PlayerId, NationSetup>,
    /// Cities, by settlement. An unowned one keeps its people, buildings and culture for its first
    /// owner.
    #[new(default)]
    pub cities: BTreeMap<SiteId, CitySetup>,
    /// Luxuries on the map.
    #[new(default)]
    pub deposits: Vec<Deposit>,
}

impl CityCultureSetup {
    /// Adds a nation.
    #[must_use]
    pub fn nation(mut self, player: impl Into<PlayerId>, nation: NationSetup) -> Self {
        self.nations.insert(player.into(), nation);
        self
    }

    /// Adds a city.
    #[must_use]
    pub fn city(mut self, site: impl Into<SiteId>, city: CitySetup) -> Self {
        self.cities.insert(site.into(), city);
        self
    }

    /// Adds a deposit.
    #[must_use]
    pub fn deposit(mut self, luxury: impl Into<String>, at: impl Into<MapPoint>) -> Self {
        self.deposits.push(Deposit::new(luxury, at));
        self
    }
}

impl warfog_core::Setup for CityCultureSetup {
    const MODULE: &'static str = MODULE_ID;
}

/// How a nation starts.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct NationSetup {
    /// Its government; `default_government` if left out.
    #[setters(into)]
    #[new(default)]
    pub government: Option<String>,
    /// Its difficulty; `default_difficulty` if left out.
    #[setters(into)]
    #[new(default)]
    pub difficulty: Option<String>,
    /// The share of its commerce that goes to luxury.
    #[new(default)]
    pub luxury_rate: u32,
    /// Its gold.
    #[new(default)]
    pub treasury: u64,
    /// Its technologies.
    #[new(default)]
    pub techs: Vec<String>,
    /// Luxuries that all of its cities have.
    #[new(default)]
    pub luxuries: Vec<String>,
}

/// How a city starts.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct CitySetup {
    /// All of its citizens, foreigners and specialists included; 1 if left out.
    #[new(default)]
    pub population: Option<u32>,
    /// Each player's culture here.
    #[new(default)]
    pub culture: BTreeMap<PlayerId, u64>,
    /// Its buildings.
    #[new(default)]
    pub buildings: Vec<BuildingSetup>,
    /// Its specialists.
    #[new(default)]
    pub specialists: Specialists,
    /// The citizens who are not of the owner's nation.
    #[new(default)]
    pub foreign: Vec<Foreigners>,
    /// The surplus of food each turn.
    #[new(default)]
    pub food: u64,
    /// Shields each turn.
    #[new(default)]
    pub shields: u64,
    /// Commerce each turn.
    #[new(default)]
    pub commerce: u64,
    /// Culture each turn from sources other than buildings.
    #[new(default)]
    pub extra_culture: u64,
    /// Turns for which hurrying still makes citizens unhappy.
    #[new(default)]
    pub hurry_timer: u64,
    /// Turns for which the draft still makes citizens unhappy.
    #[new(default)]
    pub draft_timer: u64,
}

/// A building that stands at the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a building's name, or its id and age_years"
)]
#[non_exhaustive]
pub enum BuildingSetup {
    /// A new one, by name.
    New(String),
    /// One that has an age.
    Aged {
        /// Its name.
        id: String,
        /// Its age. One below 0 counts as 0.
        #[serde(default)]
        age_years: i64,
    },
}

impl From<&str> for BuildingSetup {
    fn from(name: &str) -> Self {
        Self::New(name.to_owned())
    }
}

/// Citizens of another nation than the owner's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Foreigners {
    /// A player, or `barbarian`.
    #[new(into)]
    #[setters(skip)]
    pub nation: PlayerId,
    /// How many they are.
    #[setters(skip)]
    pub count: u32,
    /// How many of them resist.
    #[new(default)]
    #[serde(default)]
    pub resisting: u32,
}

/// Builds the state at the start of a game, and reports every fault in the section.
pub(crate) fn read(
    CityCultureSetup { nations, cities, deposits }: CityCultureSetup,
    rules: &CityCultureRules,
    ctx: &Context<'_>,
    check: &Checker,
) -> (Nations, CityStore, TerritoryMap) {
    let nations = nations.into_iter().map(|(player, setup)| {
        let check = check.at("nations").at(&player);
        ctx.roster().check(&player, &check);
        (player, read_nation(setup, rules, &check))
    });
    let nations = nations.collect();
    let cities = read_cities(cities, rules, ctx, &check.at("cities"));
    let deposits = read_deposits(deposits, ctx, &check.at("deposits"));
    (nations, cities, TerritoryMap::new(deposits, RememberedBorders::default()))
}

fn read_nation(setup: NationSetup, rules: &CityCultureRules, check: &Checker) -> Nation {
    let nation = Nation {
        government: setup.government.unwrap_or_else(|| rules.default_government.clone()),
        anarchy: None,
        difficulty: setup.difficulty.unwrap_or_else(|| rules.default_difficulty.clone()),
        luxury_rate: setup.luxury_rate,
        treasury: setup.treasury,
        techs: setup.techs.into_iter().collect(),
        luxuries: setup.luxuries.into_iter().collect(),
    };
    nation.check(rules, check);
    nation
}

/// Cities are founded in the order of the map's settlements.
fn read_cities(
    mut setups: BTreeMap<SiteId, CitySetup>,
    rules: &CityCultureRules,
    ctx: &Context<'_>,
    check: &Checker,
) -> CityStore {
    let (sites, roster) = (settlements(ctx), ctx.roster());
    let (mut cities, mut wonders) = (CityStore::default(), BTreeMap::new());
    for site in &sites {
        let owner = site.owner.clone().filter(|owner| roster.get(owner).is_some());
        let Some(setup) = setups.remove(&site.id).or(owner.is_some().then(CitySetup::default))
        else {
            continue;
        };
        let check = check.at(&site.id);
        let buildings = read_buildings(setup.buildings, &site.id, &mut wonders, rules, &check);
        let foreign = read_foreigners(setup.foreign, roster, &check);
        let CitySetup { food, shields, commerce, extra_culture, .. } = setup;
        let mut city = City::new(site.id.clone(), owner, buildings);
        city.population =
            Population::new(setup.population.unwrap_or(1), foreign, setup.specialists);
        city.culture = setup.culture;
        city.yields = Yields { food, shields, commerce, extra_culture };
        (city.hurry_timer, city.draft_timer) = (setup.hurry_timer, setup.draft_timer);
        city.check(roster, &check);
        cities.add(city);
    }
    for id in setups.keys() {
        check.at(id).unknown("settlement", id.as_str(), sites.iter().map(|site| &site.id));
    }
    cities
}

/// Returns each building's age. `wonders` holds the city of each wonder read so far.
fn read_buildings(
    list: Vec<BuildingSetup>,
    city: &SiteId,
    wonders: &mut BTreeMap<String, SiteId>,
    rules: &CityCultureRules,
    check: &Checker,
) -> BTreeMap<String, u64> {
    let mut ages = BTreeMap::new();
    for (index, building) in list.into_iter().enumerate() {
        let check = check.at("buildings").at(index);
        let (name, age) = match building {
            BuildingSetup::New(name) => (name, 0),
            BuildingSetup::Aged { id, age_years } => (id, age_years.max(0).unsigned_abs()),
        };
        rules.check_building(&name, &check);
        if ages.insert(name.clone(), age).is_some() {
            check.error(format!("{name:?} is listed twice"));
        } else if rules.buildings.get(&name).is_some_and(|building| building.wonder)
            && let Some(other) = wonders.insert(name.clone(), city.clone())
        {
            check.error(format!("the wonder {name:?} stands in {other:?} already"));
        }
    }
    ages
}

fn read_foreigners(
    list: Vec<Foreigners>,
    roster: &Roster,
    check: &Checker,
) -> BTreeMap<PlayerId, ForeignGroup> {
    let mut groups = BTreeMap::new();
    for (index, Foreigners { nation, count, resisting }) in list.into_iter().enumerate() {
        let check = check.at("foreign").at(index).at("nation");
        if nation.is_barbarian() || roster.check(&nation, &check) {
            let is_new = groups.insert(nation.clone(), ForeignGroup { count, resisting }).is_none();
            check.ensure(is_new, format_args!("{nation:?} is listed twice"));
        }
    }
    groups
}

fn read_deposits(list: Vec<Deposit>, ctx: &Context<'_>, check: &Checker) -> Deposits {
    let (grid, map) = (ctx.grid(), ctx.require::<dyn WorldMap>().area());
    for (index, Deposit { at, .. }) in list.iter().enumerate() {
        let is_on_map = grid.check_point(map, *at).is_ok();
        check.at(index).at("at").ensure(is_on_map, format_args!("{at} is off the map"));
    }
    Deposits::read(list, grid, check)
}
