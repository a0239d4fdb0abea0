//! Borders, trade and what a player remembers, held against plain versions that keep no cache.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use proptest::{
    collection::{btree_set, vec},
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Value, json};
use warfog_city_culture::{CityView, GetBorders, GetCity, GetTerritory, SetYields};
use warfog_core::{
    Area, Cell, Grid, PlayerId, SiteId,
    contracts::{TrackedCellsSeen, Visibility},
    requests::Reload,
};

use crate::fixture::{Facts, Fixture, HALF_MAP, PLAYERS};

type Map = BTreeMap<Cell, (PlayerId, SiteId)>;

fn cells() -> impl Iterator<Item = Cell> {
    Area::of_map(HALF_MAP, HALF_MAP).cells()
}

fn rank(a: Cell, b: Cell) -> u32 {
    let (x, y) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
    x.max(y) + x.min(y) / 2
}

/// The borders of `cities`, which are in the order of founding, and how many gaps were filled.
fn plain_borders(cities: &[CityView], ocean: &BTreeSet<Cell>) -> (Map, usize) {
    let admits = |city: usize, cell| rank(cities[city].cell, cell) <= 2 || !ocean.contains(&cell);
    let direct: BTreeMap<Cell, usize> = cells()
        .filter_map(|cell| {
            let claimants = (0..cities.len())
                .filter(|&i| rank(cities[i].cell, cell) <= cities[i].level && admits(i, cell));
            let best = claimants
                .min_by_key(|&i| (rank(cities[i].cell, cell), Reverse(cities[i].culture), i));
            Some((cell, best?))
        })
        .collect();
    let between = |cell: Cell, dx, dy| {
        let a = *direct.get(&Cell::new(cell.x - dx, cell.y - dy))?;
        let b = *direct.get(&Cell::new(cell.x + dx, cell.y + dy))?;
        let fills = cities[a].owner == cities[b].owner && (admits(a, cell) || admits(b, cell));
        [a, b].into_iter().filter(|_| fills).min_by_key(|&i| (rank(cities[i].cell, cell), i))
    };
    let held = cells().filter_map(|cell| {
        let city = direct.get(&cell).copied().or(between(cell, 1, 0)).or(between(cell, 0, 1))?;
        Some((cell, (cities[city].owner.clone(), cities[city].city.clone())))
    });
    let held: Map = held.collect();
    let gaps = held.len() - direct.len();
    (held, gaps)
}

fn plain_luxuries(city: &CityView, borders: &Map, deposits: &[Cell]) -> Vec<String> {
    let own = |cell: &Cell| borders.get(cell).is_some_and(|(owner, _)| *owner == city.owner);
    let mut piece = Vec::from_iter(Some(city.cell).filter(own));
    let mut rest: Vec<Cell> = cells().filter(own).filter(|&cell| cell != city.cell).collect();
    let mut next = 0;
    while let Some(&cell) = piece.get(next) {
        piece.extend(rest.extract_if(.., |other| rank(cell, *other) == 1));
        next += 1;
    }
    let reached = deposits.iter().enumerate().filter(|(_, cell)| piece.contains(cell));
    reached.map(|(index, _)| format!("luxury{index}")).collect()
}

fn shown(fixture: &Fixture, caller: &str) -> Map {
    let map: Map = cells()
        .filter_map(|cell| {
            let view =
                fixture.game.query(caller, GetTerritory::new(Grid::SQUARE.centre(cell))).unwrap();
            Some((cell, view.owner.zip(view.city)?))
        })
        .collect();
    let mut listed = BTreeMap::<_, Vec<_>>::new();
    for (cell, (owner, _)) in cells().filter_map(|cell| Some((cell, map.get(&cell)?))) {
        listed.entry(owner.clone()).or_default().push(cell);
    }
    assert_eq!(fixture.game.query(caller, GetBorders::new()).unwrap().cells, listed);
    map
}

#[derive(Clone, Debug)]
enum Step {
    Found(usize, [i32; 2], u64),
    SetOwner(usize, usize),
    Raze(usize),
    Yield(usize, u64),
    Turn,
    Observe([i32; 2]),
    Reload,
}

fn place() -> impl Strategy<Value = [i32; 2]> {
    [-HALF_MAP..HALF_MAP, -7..7]
}

fn step() -> impl Strategy<Value = Step> {
    let income = || prop::sample::select(&[0, 3, 4, 11, 13, 40, 120, 700]);
    prop_oneof![
        5 => (0..2usize, place(), income()).prop_map(|(owner, at, n)| Step::Found(owner, at, n)),
        2 => (0..99usize, 0..3usize).prop_map(|(city, owner)| Step::SetOwner(city, owner)),
        1 => (0..99usize).prop_map(Step::Raze),
        2 => (0..99usize, income()).prop_map(|(city, n)| Step::Yield(city, n)),
        6 => Just(Step::Turn),
        2 => place().prop_map(Step::Observe),
        1 => Just(Step::Reload),
    ]
}

fn play_step(fixture: &mut Fixture, step: &Step, name: &str) {
    let ids: Vec<_> = fixture.facts().sites.iter().map(|site| site.id.to_string()).collect();
    let city = |pick: usize| ids[pick % ids.len()].as_str();
    let earn = |fixture: &mut Fixture, city: &str, income| {
        fixture.game.command("host", SetYields::new(city).extra_culture(income)).unwrap();
    };
    match *step {
        Step::Found(owner, at, income) => {
            fixture.found(name, PLAYERS[owner], at);
            earn(fixture, name, income);
        }
        Step::Turn => fixture.advance_turns(1),
        Step::Reload => fixture.game.command("host", Reload::new()).unwrap(),
        Step::Observe([x, y]) => {
            let seen: Vec<_> = Area::new([x - 4, y - 4], [x + 4, y + 4]).cells().collect();
            if let Some(sight) = &mut fixture.facts().sight {
                sight.values_mut().for_each(|known| *known = Visibility::Explored);
                sight.extend(seen.iter().map(|&cell| (cell, Visibility::Observed)));
            }
            fixture.game.act(|fx| fx.send(TrackedCellsSeen::new("red".into(), seen))).unwrap();
        }
        _ if ids.is_empty() => {}
        Step::SetOwner(pick, owner) => fixture.set_owner(city(pick), PLAYERS[owner], true),
        Step::Raze(pick) => fixture.raze(city(pick)),
        Step::Yield(pick, income) => earn(fixture, city(pick), income),
    }
}

#[test]
fn cached_borders_trade_and_remembered_cells_equal_those_worked_out_afresh() {
    let reached = std::cell::RefCell::new(BTreeMap::<&str, usize>::new());
    let reach = |what, n: usize| *reached.borrow_mut().entry(what).or_default() += n;
    let config = Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    };
    let worlds = (btree_set(place(), 0..150), vec(place(), 8), vec(step(), 40));
    let outcome = TestRunner::new(config).run(&worlds, |(ocean, deposits, steps)| {
        let ocean: BTreeSet<Cell> = ocean.into_iter().map(Cell::from).collect();
        let deposits: Vec<Cell> = deposits.into_iter().map(Cell::from).collect();
        let listed = deposits.iter().enumerate();
        let listed = listed.map(
            |(i, cell)| json!({"luxury": format!("luxury{i}"), "at": Grid::SQUARE.centre(*cell)}),
        );
        let facts =
            Facts { ocean: ocean.clone(), sight: Some(BTreeMap::new()), ..Facts::default() };
        let mut fixture = Fixture::new(facts, json!({"deposits": Value::from_iter(listed)}));
        let (mut last_seen, mut last) = (Map::new(), (Map::new(), Vec::new()));
        for (index, step) in steps.iter().enumerate() {
            play_step(&mut fixture, step, &format!("city{index}"));
            let ids: Vec<_> = fixture.facts().sites.iter().map(|site| site.id.clone()).collect();
            let view = |id| fixture.game.query("host", GetCity::new(id)).unwrap();
            let cities: Vec<_> = ids.iter().map(view).collect();

            let (borders, gaps) = plain_borders(&cities, &ocean);
            prop_assert_eq!(&shown(&fixture, "host"), &borders);
            for city in &cities {
                prop_assert_eq!(&city.luxuries, &plain_luxuries(city, &borders, &deposits));
                reach("luxuries", city.luxuries.len());
            }

            let sight = fixture.facts().sight.clone().unwrap_or_default();
            let is_own = |holder: &(PlayerId, SiteId)| holder.0.as_str() == "red";
            let in_view = |cell: &Cell| {
                sight.get(cell) == Some(&Visibility::Observed)
                    || borders.get(cell).is_some_and(is_own)
            };
            last_seen.retain(|cell, holder| !in_view(cell) && !is_own(holder));
            last_seen.extend(borders.clone().into_iter().filter(|(cell, _)| in_view(cell)));
            prop_assert_eq!(&shown(&fixture, "red"), &last_seen);

            let levels: Vec<_> = cities.iter().map(|city| city.level).collect();
            let only_culture_grew = matches!(step, Step::Turn) && levels == last.1;
            reach("overturned ties", usize::from(only_culture_grew && borders != last.0));
            reach("gaps", gaps);
            reach(
                "outdated cells",
                last_seen.iter().filter(|(c, h)| borders.get(c) != Some(h)).count(),
            );
            last = (borders, levels);
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(reached.borrow().values().all(|&n| n > 0), "{:?}", reached.borrow());
}

#[test]
fn a_cell_explains_itself_to_its_owner_without_giving_a_rivals_culture_away() {
    let why = |caller: &str, x: i32, tver: u64| {
        let facts = Facts::of(&[
            ("kiev", "red", [0, 0]),
            ("tver", "blue", [4, 0]),
            ("pskov", "red", [-6, 0]),
        ]);
        let section = json!({"cities": {
            "kiev": {"culture": {"red": 50}}, "pskov": {"culture": {"red": 10}}, "tver": {"culture": {"blue": tver}},
        }});
        let view = Fixture::new(facts, section)
            .game
            .query(caller, GetTerritory::new([x * 1000, 0]))
            .unwrap();
        json!([view.city, view.rank, view.reason, view.rival])
    };
    assert_eq!(why("red", 1, 50), json!(["kiev", 1, "nearest", null]));
    assert_eq!(why("red", -3, 50), json!(["kiev", 3, "gap_fill", null]));
    assert_eq!(why("host", 2, 49), json!(["kiev", 2, "most_culture", "tver"]));
    assert_eq!(why("host", 2, 50), json!(["kiev", 2, "founded_first", "tver"]));
    for tver in [0, 49, 50] {
        assert_eq!(why("red", 2, tver), json!(["kiev", 2, "won_tie", "tver"]));
    }
    assert_eq!(why("red", 2, 51), json!(["tver", null, null, null]));
}

#[test]
fn a_border_in_sight_does_not_name_a_city_that_the_player_does_not_know() {
    let mut facts = Facts::of(&[("tver", "blue", [3, 0])]);
    facts.sight = Some([(Cell::new(2, 0), Visibility::Observed)].into());
    facts.remembered = Some(Vec::new());
    let mut fixture = Fixture::new(facts, json!({}));
    let asks = |city| json!([{"as": "red", "get": "city-culture.territory", "at": [2500, 500], "expect": {"owner": "blue", "city": city}}]);
    fixture.play(asks(None));
    let sites = fixture.facts().sites.clone();
    fixture.facts().remembered = Some(sites);
    fixture.play(asks(Some("tver")));
}
