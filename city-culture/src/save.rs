//! The save section, and the checks that it passes before a game runs on it. Borders, trade and the
//! cities' places are not saved: they follow from the cities and the map.
//!
//! The structs here are the released format. Their fields' names are in saves, and their own names
//! are in the errors for a damaged one, so neither changes when a type in use does.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, Cell, Checker, Context, PlayerId, Roster, Section, SiteId, check_id, is_default, limits,
};

use crate::{
    cities::{self, CityStore, ForeignGroup, Population, Specialists, Yields},
    nations::{self, Nations},
    rules::CityCultureRules,
    territory::{self, Deposit, Deposits, RememberedBorders, TerritoryMap},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<'a> {
    nations: BTreeMap<PlayerId, Nation<'a>>,
    /// In the order of founding.
    cities: Vec<City<'a>>,
    deposits: Vec<Deposit>,
    remembered: Remembered,
    winner: Option<PlayerId>,
}

/// For each player, the cells where it remembers another holder than the true one.
type Remembered = BTreeMap<PlayerId, Vec<(Cell, Option<Holder>)>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Nation<'a> {
    government: Cow<'a, str>,
    anarchy: Option<Anarchy>,
    difficulty: Cow<'a, str>,
    luxury_rate: u32,
    treasury: u64,
    techs: Cow<'a, BTreeSet<String>>,
    luxuries: Cow<'a, BTreeSet<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Anarchy {
    until_turn: u64,
    /// The next government.
    then: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct City<'a> {
    id: SiteId,
    owner: Option<PlayerId>,
    population: u32,
    foreign: BTreeMap<PlayerId, Group>,
    specialists: Specialists,
    culture: Cow<'a, BTreeMap<PlayerId, u64>>,
    buildings: Cow<'a, BTreeMap<String, u64>>,
    yields: Yields,
    food_stock: u64,
    shield_stock: u64,
    constructing: Option<Cow<'a, str>>,
    hurry_timer: u64,
    draft_timer: u64,
    drafted: u32,
    disorder: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    safe_until_turn: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    count: u32,
    resisting: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Holder {
    owner: PlayerId,
    city: SiteId,
}

pub(crate) fn write<'a>(
    nations: &'a Nations,
    cities: &'a CityStore,
    territory: &TerritoryMap,
    winner: Option<PlayerId>,
) -> impl Serialize {
    let holder = |territory::Holder { owner, city }| Holder { owner, city };
    let remembered = territory.remembered().iter().map(|(player, cells)| {
        let cells = cells.iter().map(|(cell, old)| (*cell, old.clone().map(holder)));
        (player.clone(), cells.collect())
    });
    Saved {
        nations: nations.iter().map(|(id, nation)| (id.clone(), write_nation(nation))).collect(),
        cities: cities.iter().map(write_city).collect(),
        deposits: territory.deposits().all(),
        remembered: remembered.collect(),
        winner,
    }
}

fn write_nation(nation: &nations::Nation) -> Nation<'_> {
    Nation {
        government: Cow::Borrowed(&nation.government),
        anarchy: nation.anarchy.as_ref().map(|anarchy| Anarchy {
            until_turn: anarchy.until_turn,
            then: anarchy.next_government.clone(),
        }),
        difficulty: Cow::Borrowed(&nation.difficulty),
        luxury_rate: nation.luxury_rate,
        treasury: nation.treasury,
        techs: Cow::Borrowed(&nation.techs),
        luxuries: Cow::Borrowed(&nation.luxuries),
    }
}

fn write_city(city: &cities::City) -> City<'_> {
    let foreign = city.population.foreign().iter().map(|(nation, group)| {
        (nation.clone(), Group { count: group.count, resisting: group.resisting })
    });
    City {
        id: city.id().clone(),
        owner: city.owner().cloned(),
        population: city.population.size(),
        foreign: foreign.collect(),
        specialists: city.population.specialists(),
        culture: Cow::Borrowed(&city.culture),
        buildings: Cow::Borrowed(city.building_ages()),
        yields: city.yields,
        food_stock: city.food_stock,
        shield_stock: city.shield_stock,
        constructing: city.constructing.as_deref().map(Cow::Borrowed),
        hurry_timer: city.hurry_timer,
        draft_timer: city.draft_timer,
        drafted: city.drafted,
        disorder: city.disorder,
        safe_until_turn: city.safe_until_turn,
    }
}

/// The last part is the winner.
pub(crate) fn read(
    section: Section<'_>,
    rules: &CityCultureRules,
    ctx: &Context<'_>,
    check: &Checker,
) -> Option<(Nations, CityStore, TerritoryMap, Option<PlayerId>)> {
    let (saved, roster) = (section.read::<Saved<'_>>(check)?, ctx.roster());
    let nations = saved.nations.into_iter().map(|(player, nation)| {
        let (check, nation) = (check.at("nations").at(&player), read_nation(nation));
        roster.check(&player, &check);
        nation.check(rules, &check);
        (player, nation)
    });
    let nations = nations.collect();

    let mut cities = CityStore::default();
    for (index, city) in saved.cities.into_iter().map(read_city).enumerate() {
        let check = check.at("cities").at(index);
        check.at("id").accept(check_id(city.id().as_str()));
        check.at("id").ensure(cities.index_of(city.id()).is_none(), "it is listed twice");
        city.rows_in_use().for_each(|name| rules.check_building(name, &check.at("buildings")));
        city.check(roster, &check);
        cities.add(city);
    }

    let deposits = Deposits::read(saved.deposits, ctx.grid(), &check.at("deposits"));
    let remembered = read_remembered(saved.remembered, roster, &check.at("remembered"));
    let winner = saved.winner.filter(|winner| roster.check(winner, &check.at("winner")));
    Some((nations, cities, TerritoryMap::new(deposits, remembered), winner))
}

fn read_nation(saved: Nation<'_>) -> nations::Nation {
    nations::Nation {
        government: saved.government.into_owned(),
        anarchy: saved.anarchy.map(|Anarchy { until_turn, then }| nations::Anarchy {
            until_turn,
            next_government: then,
        }),
        difficulty: saved.difficulty.into_owned(),
        luxury_rate: saved.luxury_rate,
        treasury: saved.treasury,
        techs: saved.techs.into_owned(),
        luxuries: saved.luxuries.into_owned(),
    }
}

fn read_city(saved: City<'_>) -> cities::City {
    let foreign = saved
        .foreign
        .into_iter()
        .map(|(nation, Group { count, resisting })| (nation, ForeignGroup { count, resisting }));
    let mut city = cities::City::new(saved.id, saved.owner, saved.buildings.into_owned());
    city.population = Population::new(saved.population, foreign.collect(), saved.specialists);
    city.culture = saved.culture.into_owned();
    city.yields = saved.yields;
    city.food_stock = saved.food_stock;
    city.shield_stock = saved.shield_stock;
    city.constructing = saved.constructing.map(Cow::into_owned);
    city.hurry_timer = saved.hurry_timer;
    city.draft_timer = saved.draft_timer;
    city.drafted = saved.drafted;
    city.disorder = saved.disorder;
    city.safe_until_turn = saved.safe_until_turn;
    city
}

fn read_remembered(saved: Remembered, roster: &Roster, check: &Checker) -> RememberedBorders {
    let largest_map = Area::of_map(limits::HALF_MAP, limits::HALF_MAP);
    let mut by_player = BTreeMap::new();
    for (player, cells) in saved.into_iter().filter(|(_, cells)| !cells.is_empty()) {
        let check = check.at(&player);
        roster.check(&player, &check);
        let cells = cells.into_iter().map(|(cell, holder)| {
            check
                .ensure(largest_map.contains(cell), format_args!("the cell {cell} is off the map"));
            let holder = holder.map(|Holder { owner, city }| {
                roster.check(&owner, &check);
                territory::Holder { owner, city }
            });
            (cell, holder)
        });
        by_player.insert(player, cells.collect());
    }
    RememberedBorders::new(by_player)
}
