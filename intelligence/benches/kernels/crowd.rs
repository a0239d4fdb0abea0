//! One sample for 1,000 players with a settlement and 5 armies each, on 1024 by 1024.

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use warfog_core::{contracts::*, *};
use warfog_intelligence::internals::{Canvas, Crowd, Fog, Source};

use crate::timetable::{Change, Timetable};

const HALF: i32 = 512;
pub const PLAYERS: usize = 1000;
/// Army `n` belongs to player `n / ARMIES`.
pub const ARMIES: usize = 5;
/// A name, and how many cells from the centre the homes may lie.
pub const CASES: [(&str, i32); 2] = [("crowd", HALF - 20), ("crowd_packed", 64)];

pub struct Workload {
    pub armies: Vec<MapPoint>,
    /// By player, the settlement first.
    pub sources: Vec<Vec<Source>>,
}

fn near(centre: MapPoint, cells: i32, what: &str, number: usize) -> MapPoint {
    let roll = Rolls::new("bench").roll(what).number(number as u64);
    let [x, y] =
        ["x", "y"].map(|axis| roll.id(axis).below(2000 * cells as u64) as i32 - 1000 * cells);
    MapPoint::new(centre.x + x, centre.y + y)
}

impl Workload {
    pub fn new(spread: i32) -> Self {
        let home = |player| near(MapPoint::default(), spread, "home", player);
        let armies: Vec<_> =
            (0..PLAYERS * ARMIES).map(|n| near(home(n / ARMIES), 20, "army", n)).collect();
        let sources = armies.chunks(ARMIES).enumerate().map(|(player, armies)| {
            let armies = armies.iter().map(|&at| Source { at, radius: 1000 });
            [Source { at: home(player), radius: 5000 }].into_iter().chain(armies).collect()
        });
        Self { sources: sources.collect(), armies }
    }

    /// Each player's contacts, by trying every army against every source.
    pub fn plain(&self) -> Vec<Vec<usize>> {
        let sees = |source: &Source, army: usize| {
            let at = self.armies[army].cell().centre();
            let [dx, dy] = [at.x - source.at.x, at.y - source.at.y].map(i64::from);
            dx * dx + dy * dy <= i64::from(source.radius).pow(2)
        };
        let contacts = |(player, sources): (usize, &Vec<Source>)| {
            let foreign = (0..self.armies.len()).filter(|army| army / ARMIES != player);
            foreign.filter(|army| sources.iter().any(|source| sees(source, *army))).collect()
        };
        self.sources.iter().enumerate().map(contacts).collect()
    }

    /// Every army marches home at about the default speed.
    fn timetable(&self) -> Timetable {
        let mut changes = Vec::new();
        for (number, &from) in self.armies.iter().enumerate() {
            let (owner, to) =
                (format!("p{}", number / ARMIES), self.sources[number / ARMIES][0].at);
            if number % ARMIES == 0 {
                let site = Landmark::new(owner.as_str(), SiteKind::Settlement, to);
                changes.push((Millis::ZERO, Change::Site(owner.as_str().into(), site)));
            }
            let leg = Leg { from, to, starts_ms: Millis::ZERO, ends_ms: Millis::new(450_000) };
            let army = Army::new(format!("a{number}").as_str(), owner.as_str(), from, 50);
            changes.push((Millis::ZERO, Change::Army(number, army.on_leg(leg, Millis::ZERO))));
        }
        Timetable::new(HALF, changes)
    }
}

pub fn bench(criterion: &mut Criterion) {
    for (name, spread) in CASES {
        let (workload, mut canvas) = (Workload::new(spread), Canvas::new(Area::of_map(HALF, HALF)));
        let mut fogs: Vec<_> = (0..PLAYERS).map(|_| Fog::default()).collect();
        let (mut crowd, mut found) = (Crowd::default(), vec![Vec::new(); PLAYERS]);
        let mut sample = |with_fog: bool, found: &mut [Vec<usize>]| {
            let Workload { armies, sources } = black_box(&workload);
            crowd.gather(armies.iter().enumerate().map(|(army, at)| (army, *at, army / ARMIES)));
            for (player, (fog, found)) in fogs.iter_mut().zip(found).enumerate() {
                if with_fog {
                    fog.pass(&sources[player], &mut canvas, None);
                }
                crowd.find(&fog.observed, player, found);
            }
        };
        sample(true, &mut found);
        assert!(found == workload.plain(), "the contacts differ");

        let mut group = criterion.benchmark_group(name);
        group.bench_function("warfog", |b| b.iter(|| sample(false, black_box(&mut found))));
        group.bench_function("with_fog", |b| b.iter(|| sample(true, black_box(&mut found))));
        let scenario = Scenario::new((0..PLAYERS).map(|n| Player::new(format!("p{n}").as_str())));
        let timetable = workload.timetable();
        let step = |game: &mut Game| game.advance_to(game.now() + Millis::new(10_000)).unwrap();
        let start = || {
            let mut game = timetable.builder().start(&scenario).unwrap();
            step(&mut game);
            game
        };
        group.sample_size(10).bench_function("whole_sample", |b| {
            b.iter_batched_ref(start, step, BatchSize::PerIteration)
        });
    }
}
