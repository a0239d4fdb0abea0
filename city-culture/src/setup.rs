//! The `city-culture` section of a scenario.

use std::collections::{BTreeMap, BTreeSet};

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Checker, Context, MapPoint, PlayerId, SiteId, check_id, contracts::WorldMap, limits,
};

use crate::{
    CityCultureModule, Specialists, Yields,
    city::{City, Group},
    nation::Nation,
    ownership::settlements,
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
    const MODULE: &'static str = crate::ID;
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
    /// Culture each turn from other streams than buildings.
    #[new(default)]
    pub extra_culture: u64,
    /// Turns until hurrying is forgotten.
    #[new(default)]
    pub hurry_timer: u64,
    /// Turns until the draft is forgotten.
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
    /// One with a history.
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

/// A luxury that lies on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Deposit {
    /// Its kind: any name.
    #[new(into)]
    pub luxury: String,
    /// A point in its cell.
    #[new(into)]
    pub at: MapPoint,
}

impl CityCultureModule {
    pub(crate) fn read_setup(
        &mut self,
        setup: CityCultureSetup,
        ctx: &Context<'_>,
        check: &Checker,
    ) {
        let CityCultureSetup { nations, mut cities, deposits } = setup;
        for (player, setup) in nations {
            let check = check.at("nations").at(&player);
            ctx.roster().check(&player, &check);
            let nation = self.read_nation(setup);
            nation.check(&self.rules, &check);
            self.nations.insert(player, nation);
        }

        let (sites, mut wonders) = (settlements(ctx), BTreeMap::new());
        for site in &sites {
            let owner = site.owner.clone().filter(|owner| ctx.roster().get(owner).is_some());
            let Some(setup) = cities.remove(&site.id).or(owner.is_some().then(CitySetup::default))
            else {
                continue;
            };
            let check = check.at("cities").at(&site.id);
            let city = City { owner, ..self.read_city(&site.id, setup, &mut wonders, ctx, &check) };
            city.check(ctx.roster(), &check);
            self.enrol(city);
        }
        for id in cities.keys() {
            let known = sites.iter().map(|site| &site.id);
            check.at("cities").at(id).unknown("settlement", id.as_str(), known);
        }

        let map = ctx.require::<dyn WorldMap>().area();
        for (index, deposit) in deposits.iter().enumerate() {
            let (check, at) = (check.at("deposits").at(index).at("at"), deposit.at);
            check.ensure(map.contains(at.cell()), format_args!("{at} is off the map"));
        }
        self.read_deposits(deposits, &check.at("deposits"));
    }

    fn read_nation(&self, setup: NationSetup) -> Nation {
        let plain = Nation::new(&self.rules);
        Nation {
            government: setup.government.unwrap_or(plain.government),
            difficulty: setup.difficulty.unwrap_or(plain.difficulty),
            luxury_rate: setup.luxury_rate,
            treasury: setup.treasury,
            techs: setup.techs.into_iter().collect(),
            luxuries: setup.luxuries.into_iter().collect(),
            ..plain
        }
    }

    /// `wonders` holds the city of each wonder read so far.
    fn read_city(
        &self,
        id: &SiteId,
        setup: CitySetup,
        wonders: &mut BTreeMap<String, SiteId>,
        ctx: &Context<'_>,
        check: &Checker,
    ) -> City {
        let CitySetup { food, shields, commerce, extra_culture, .. } = setup;
        let mut city = City {
            population: setup.population.unwrap_or(1),
            specialists: setup.specialists,
            culture: setup.culture,
            yields: Yields { food, shields, commerce, extra_culture },
            hurry_timer: setup.hurry_timer,
            draft_timer: setup.draft_timer,
            ..City::new(id.clone())
        };
        for (index, building) in setup.buildings.into_iter().enumerate() {
            let check = check.at("buildings").at(index);
            let (name, age) = match building {
                BuildingSetup::New(name) => (name, 0),
                BuildingSetup::Aged { id, age_years } => (id, age_years.max(0).unsigned_abs()),
            };
            self.rules.check_building(&name, &check);
            if city.buildings.insert(name.clone(), age).is_some() {
                check.error(format!("{name:?} is listed twice"));
            } else if self.rules.buildings.get(&name).is_some_and(|building| building.wonder)
                && let Some(other) = wonders.insert(name.clone(), id.clone())
            {
                check.error(format!("the wonder {name:?} stands in {other:?} already"));
            }
        }
        for (index, Foreigners { nation, count, resisting }) in
            setup.foreign.into_iter().enumerate()
        {
            let check = check.at("foreign").at(index).at("nation");
            if nation.is_barbarian() || ctx.roster().check(&nation, &check) {
                let is_new =
                    city.foreign.insert(nation.clone(), Group { count, resisting }).is_none();
                check.ensure(is_new, format_args!("{nation:?} is listed twice"));
            }
        }
        city
    }

    pub(crate) fn read_deposits(&mut self, deposits: Vec<Deposit>, check: &Checker) {
        let mut kinds = BTreeSet::new();
        for (index, Deposit { luxury, at }) in deposits.into_iter().enumerate() {
            check.at(index).at("luxury").accept(check_id(&luxury));
            self.deposits.entry(at.cell()).or_default().insert(luxury.clone());
            kinds.insert(luxury);
        }
        let most = limits::KINDS;
        check.ensure(kinds.len() <= most, format_args!("there are at most {most} kinds of luxury"));
    }
}
