//! Random boards against the manual's rules, written as plainly as can be.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use warfog_core::{contracts::*, *};
use warfog_intelligence::*;

use crate::{board::*, plain_sight::seen_from};

const LAND: [Terrain; 3] = [Terrain::Plains, Terrain::Forest, Terrain::Hills];

/// What red should know.
#[derive(Default)]
struct Oracle {
    rules: Value,
    /// Position, radius, elevation and detection at the last sample.
    sources: Vec<(MapPoint, u32, u16, u16)>,
    /// With their ends.
    scans: Vec<(Area, Millis)>,
    /// Each with the best detection on it.
    observed: BTreeMap<Cell, u16>,
    explored: BTreeSet<Cell>,
    sites: BTreeMap<SiteId, Landmark>,
    /// With their stealth.
    contacts: BTreeMap<ArmyId, u16>,
}

fn map() -> Area {
    Area::of_map(HALF, HALF)
}

fn is_red(site: &Landmark) -> bool {
    site.owner == Some("red".into())
}

impl Oracle {
    fn ground(&self, state: &State, cell: Cell, key: &str) -> i32 {
        let terrain = state.terrain.get(&cell).copied().unwrap_or_default();
        self.rules["terrain_sight"][terrain.name()][key].as_i64().unwrap() as i32
    }

    /// Takes a sample, and returns the armies that have vanished.
    fn sample(&mut self, state: &State, now: Millis) -> BTreeSet<String> {
        let armies = state.armies.values().filter(|army| army.owner.as_str() == "red");
        let sites = state.sites.values().filter(|site| is_red(site));
        let all = armies
            .map(|it| (it.at, 1000, it.sensors))
            .chain(sites.map(|it| (it.at, 5000, it.sensors)));
        let sources = all.map(|(at, plain, sensors)| {
            let ground = |key| self.ground(state, Grid::SQUARE.cell_at(at), key);
            let radius = sensors.sight.unwrap_or(plain).saturating_add_signed(ground("bonus"));
            (at, radius, sensors.elevation + ground("elevation") as u16, sensors.detect)
        });
        self.sources = sources.collect();
        self.scans.retain(|(_, until)| now < *until);
        self.draw(state);
        let foreign = state.armies.values().filter(|army| army.owner.as_str() != "red");
        let shows = |army: &Army, stealth| {
            self.observed.get(&Grid::SQUARE.cell_at(army.at)) >= Some(&stealth)
        };
        let (seen, unseen): (Vec<_>, Vec<_>) =
            foreign.partition(|it| shows(it, it.sensors.stealth));
        let vanished = unseen
            .into_iter()
            .filter(|it| self.contacts.get(&it.id).is_some_and(|was| shows(it, *was)));
        let vanished = vanished.map(|it| format!("vanished {}", it.id)).collect();
        self.contacts = seen.into_iter().map(|it| (it.id.clone(), it.sensors.stealth)).collect();
        vanished
    }

    fn draw(&mut self, state: &State) {
        let mut observed = BTreeMap::from_iter(
            self.scans.iter().flat_map(|(area, _)| area.cells()).map(|cell| (cell, 0)),
        );
        for &(at, radius, elevation, detect) in &self.sources {
            let blocks = |cell| {
                self.rules["terrain_blocks_sight"] == true
                    && self.ground(state, cell, "blocks") > elevation.into()
            };
            for cell in seen_from(at, radius, map(), blocks) {
                let best = observed.entry(cell).or_default();
                *best = detect.max(*best);
            }
        }
        self.learn(state, |cell| observed.contains_key(&cell));
        self.observed = observed;
    }

    fn learn(&mut self, state: &State, shown: impl Fn(Cell) -> bool) {
        self.explored.extend(map().cells().filter(|cell| shown(*cell)));
        let is_shown = |site: &Landmark| shown(Grid::SQUARE.cell_at(site.at));
        let lost = BTreeSet::from_iter(
            self.sites.extract_if(.., |_, it| is_shown(it) || is_red(it)).map(|(id, _)| id),
        );
        let known =
            state.sites.values().filter(|it| is_shown(it) || is_red(it) || lost.contains(&it.id));
        self.sites.extend(known.map(|it| (it.id.clone(), it.clone().sensors(Sensors::new()))));
    }
}

fn random_rules(roll: Roll) -> Value {
    let row = |terrain: Terrain| {
        let roll = roll.id(terrain.name());
        let bonus = roll.pick(&[0, 0, 1300, -900]).unwrap();
        (
            terrain.name(),
            json!({"bonus": bonus, "elevation": roll.id("up").below(2), "blocks": roll.id("blocks").below(3) * u64::from(terrain != Terrain::Plains)}),
        )
    };
    json!({"site_knowledge": "remembered", "terrain_blocks_sight": roll.chance(70), "terrain_sight": Value::from_iter(LAND.map(row))})
}

fn point(roll: Roll) -> MapPoint {
    ["x", "y"].map(|axis| roll.id(axis).below(2000 * HALF as u64) as i32 - 1000 * HALF).into()
}

fn sensors(roll: Roll) -> Sensors {
    let level = |what: &str| *roll.id(what).pick(&[0, 0, 1, 2]).unwrap();
    let mut sensors =
        Sensors::new().detect(level("detect")).stealth(level("stealth")).elevation(level("up"));
    sensors.sight = roll.id("sees").chance(70).then(|| roll.id("sight").below(9000) as u32);
    sensors
}

/// Changes one thing, on the board and for the oracle.
fn change(board: &mut Board, oracle: &mut Oracle, roll: Roll) {
    let (at, number) = (point(roll), roll.id("which").below(6) as usize);
    let cell = Grid::SQUARE.cell_at(at);
    let (site, owners) = (format!("s{number}"), ["red", "blue", "khan"]);
    match roll.id("what").below(20) {
        0..=8 => board.put_army(
            Army::new(format!("a{number}").as_str(), owners[number % 3], at, 1)
                .sensors(sensors(roll)),
        ),
        9..=11 => {
            // A site keeps its place.
            let (at, owner) = (
                point(Rolls::new("").roll(&site)),
                *roll.pick(&["red", "blue", "blue", "khan", "khan"]).unwrap(),
            );
            let sensors = sensors(roll).stealth(0).elevation(0);
            board.put_site(
                Landmark::new(site.as_str(), SiteKind::Castle, at).owner(owner).sensors(sensors),
            );
        }
        12 => board.raze(&site),
        13 => {
            let area = Area::new(cell, cell).grown(2).intersect(map());
            let mut reveal = Reveal::new("red", area);
            reveal.duration_ms = roll.chance(50).then_some(15_000.into());
            oracle.scans.extend(reveal.duration_ms.map(|lasts| (area, board.game.now() + lasts)));
            if reveal.duration_ms.is_some() {
                let state = board.state();
                let shown = state.armies.values().filter(|it| {
                    it.sensors.stealth == 0 && area.contains(Grid::SQUARE.cell_at(it.at))
                });
                oracle.contacts.extend(shown.map(|it| (it.id.clone(), 0)));
            }
            board.game.command("host", reveal).unwrap();
            oracle.learn(&board.state(), |cell| area.contains(cell));
        }
        _ => board.set_terrain(cell, *roll.pick(&LAND).unwrap()),
    }
    oracle.draw(&board.state());
}

#[test]
fn fog_contacts_memory_and_explanations_equal_a_plain_oracle() {
    let mut reached = BTreeMap::<String, u32>::new();
    for seed in 0..60 {
        let roll = Rolls::new("oracle").roll("game").number(seed);
        let rules = random_rules(roll);
        let (mut board, mut oracle) =
            (Board::new(rules.clone()), Oracle { rules, ..Oracle::default() });
        for (round, roll) in (0..25).map(|round| (round, roll.id("round").number(round))) {
            (0..6).for_each(|number| change(&mut board, &mut oracle, roll.number(number)));
            if roll.id("reload").chance(15) {
                testing::assert_reloads(&mut board.game);
            }
            if roll.chance(50) {
                board.observe();
            } else {
                board.game.advance_to(board.game.now().get() + 10_000).unwrap();
            }
            let (news, game) = (board.headlines(), &board.game);
            let state = board.state().clone();
            let (vanished, place) =
                (oracle.sample(&state, game.now()), format!("seed {seed}, round {round}"));
            let told = news.iter().filter(|line| line.starts_with("vanished")).cloned();
            assert_eq!(BTreeSet::from_iter(told), vanished, "{place}");

            let fog = map().rows(|cell| {
                ['#', '-', '.'][usize::from(oracle.explored.contains(&cell))
                    + usize::from(oracle.observed.contains_key(&cell))]
            });
            assert_eq!(game.query("red", GetFog::new()).unwrap().rows, fog, "{place}");
            let contacts = game.query("red", GetContacts::new()).unwrap().into_iter();
            let contacts = BTreeSet::from_iter(contacts.filter(|it| it.visible).map(|it| it.army));
            assert!(contacts.iter().eq(oracle.contacts.keys()), "{place}");
            let sites = game.query("red", GetSites::new()).unwrap();
            assert_eq!(
                Vec::from_iter(sites.iter().map(|it| &it.landmark)),
                Vec::from_iter(oracle.sites.values()),
                "{place}"
            );
            for id in state.armies.keys() {
                let it = game.query("host", ExplainSight::army("red", id)).unwrap();
                assert_eq!(it.seen, contacts.contains(id), "{place}");
                for source in &it.sources {
                    let blocks = source.blocked_by.map(|cell| {
                        oracle.ground(&state, cell, "blocks") > source.elevation.into()
                    });
                    assert_eq!(
                        blocks,
                        (source.distance <= source.radius.into() && !source.observes)
                            .then_some(true),
                        "{place}"
                    );
                }
                *reached.entry(format!("{:?}", it.reason)).or_default() += 1;
            }
            news.iter().for_each(|line| {
                *reached.entry(line.split(' ').next().unwrap().into()).or_default() += 1
            });
        }
    }
    for kind in [
        "InSight",
        "Scanned",
        "Stealth",
        "Blocked",
        "OutOfRange",
        "vanished",
        "discovered",
        "changed",
        "gone",
    ] {
        assert!(reached.get(kind) >= Some(&10), "{kind} in {reached:?}");
    }
}
