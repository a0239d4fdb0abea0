//! One sample for 1,000 players with a settlement and 5 armies each, on 1024 by 1024.

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use warfog_core::*;
use warfog_intelligence::{
    FogSource, IntelligenceModule,
    internals::{ArmyIndex, Fog, Surface},
};
use warfog_workloads::crowd::{ARMIES, CASES, HALF, PLAYERS, Workload};

pub fn bench(criterion: &mut Criterion) {
    for (name, spread) in CASES {
        let (workload, mut surface) =
            (Workload::new(spread), Surface::new(Area::of_map(HALF, HALF), Grid::SQUARE));
        let mut fogs: Vec<_> = (0..PLAYERS).map(|_| Fog::default()).collect();
        let (mut index, mut found) = (ArmyIndex::default(), vec![Vec::new(); PLAYERS]);
        let of_player = |circles: &Vec<_>| {
            Vec::from_iter(circles.iter().map(|&(at, radius)| FogSource::new(at, radius)))
        };
        let sources = Vec::from_iter(workload.sources.iter().map(of_player));
        let mut sample = |with_fog: bool, found: &mut [Vec<usize>]| {
            let (armies, sources) = black_box((&workload.armies, &sources));
            let cells = armies.iter().map(|at| Grid::SQUARE.cell_at(*at)).enumerate();
            index.rebuild(cells.map(|(army, cell)| (army, cell, army / ARMIES)));
            for (player, (fog, found)) in fogs.iter_mut().zip(found).enumerate() {
                if with_fog {
                    fog.pass(&sources[player], &mut surface);
                }
                index.find(&fog.observed, player, found);
            }
        };
        sample(true, &mut found);
        found.iter_mut().for_each(|found| found.sort_unstable());
        assert!(found == workload.plain(), "the contacts differ");

        let mut group = criterion.benchmark_group(name);
        group.bench_function("warfog", |b| b.iter(|| sample(false, black_box(&mut found))));
        group.bench_function("with_fog", |b| b.iter(|| sample(true, black_box(&mut found))));
        let scenario = Scenario::new((0..PLAYERS).map(|n| Player::new(format!("p{n}").as_str())));
        let timetable = workload.timetable();
        let step = |game: &mut Game| game.advance_to(game.now() + Millis::new(10_000)).unwrap();
        let start = || {
            let mut game =
                timetable.observed_by(IntelligenceModule::default()).start(&scenario).unwrap();
            step(&mut game);
            game
        };
        group.sample_size(10).bench_function("whole_sample", |b| {
            b.iter_batched_ref(start, step, BatchSize::PerIteration)
        });
    }
}
