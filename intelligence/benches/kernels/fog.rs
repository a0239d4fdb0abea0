//! The fog pass, beside the per-cell counters that RTS engines keep.

use std::hint::black_box;

use criterion::Criterion;
use warfog_core::{Area, Cell, Grid, Leg, MapPoint, Millis, Rolls, contracts::Visibility};
use warfog_intelligence::{
    FogMap, FogSource,
    internals::{Fog, Surface},
};
use warfog_workloads::fog::{CASES, HALF, SIDE, circles};

/// A counter for each cell, filled a row span at a time. The spans come from a table by the
/// source's y fraction, so the baseline takes no square roots either.
struct Counters {
    seen_by: Vec<u16>,
    explored: Vec<bool>,
    /// For each radius and y fraction: the first row, and how far the circle reaches in each.
    reaches: Vec<(u32, Vec<Rows>)>,
}

type Rows = (i32, Vec<i32>);

impl Counters {
    fn new(radii: &[u32]) -> Self {
        let rows = |radius: i32, fraction: i32| {
            let first = -((radius - fraction) / 1000);
            let squares = (first..).map(|row| radius.pow(2) - (row * 1000 - fraction).pow(2));
            (first, squares.take_while(|square| *square >= 0).map(i32::isqrt).collect())
        };
        let reaches =
            radii.iter().map(|&r| (r, (0..1000).map(|f| rows(r as i32, f)).collect())).collect();
        Self { seen_by: vec![0; SIDE * SIDE], explored: vec![false; SIDE * SIDE], reaches }
    }

    fn pass(&mut self, circles: &[(MapPoint, u32)]) {
        self.seen_by.fill(0);
        for (at, radius) in circles {
            // From the centre of a cell 16 beyond the north-west corner, so nothing is negative.
            let [x, y] = [at.x, at.y].map(|at| at - 500 + (HALF + 16) * 1000);
            let (_, table) = self.reaches.iter().find(|(known, _)| known == radius).unwrap();
            let (first, reaches) = &table[(y % 1000) as usize];
            for (row, reach) in (y / 1000 - 16 + first..)
                .zip(reaches)
                .filter(|(row, _)| (0..2 * HALF).contains(row))
            {
                let edges = [(x - reach + 999) as u32 / 1000, (x + reach) as u32 / 1000 + 1];
                let [west, east] = edges.map(|edge| (edge.saturating_sub(16) as usize).min(SIDE));
                self.seen_by[row as usize * SIDE..][west..east]
                    .iter_mut()
                    .for_each(|count| *count += 1);
            }
        }
        self.explored
            .iter_mut()
            .zip(&self.seen_by)
            .for_each(|(explored, count)| *explored |= *count > 0);
    }
}

fn compare(criterion: &mut Criterion, name: &str, margin: i32, radii: &[u32]) {
    let (map, circles) = (Area::of_map(HALF, HALF), circles(margin, radii));
    let sources = Vec::from_iter(circles.iter().map(|&(at, radius)| FogSource::new(at, radius)));
    let (mut fog, mut counters) = (FogMap::new(map).unwrap(), Counters::new(radii));
    fog.update(0, &sources);
    counters.pass(&circles);
    let same = |(cell, explored): (Cell, &bool)| {
        (fog.visibility(0, cell) == Visibility::Observed) == *explored
    };
    assert!(map.cells().zip(&counters.explored).all(same), "the two passes disagree");

    let mut group = criterion.benchmark_group(name);
    group.bench_function("warfog", |b| b.iter(|| fog.update(0, black_box(&sources))));
    group.bench_function("counters", |b| {
        b.iter(|| black_box(&mut counters).pass(black_box(&circles)))
    });
    group.finish();
}

pub fn bench(criterion: &mut Criterion) {
    CASES.into_iter().for_each(|(name, margin, radii)| compare(criterion, name, margin, radii));
}

/// The bytes of a player's fog after 200 marches to points within 40 cells of home.
pub fn bytes_after_marches() -> usize {
    let (mut fog, mut surface) =
        (Fog::default(), Surface::new(Area::of_map(HALF, HALF), Grid::SQUARE));
    let home = MapPoint::new(123_500, -77_500);
    let target = |number| {
        let roll = Rolls::new("bench").roll("target").number(number);
        let [x, y] = ["x", "y"].map(|axis| roll.id(axis).below(80_001) as i32 - 40_000);
        MapPoint::new(home.x + x, home.y + y)
    };
    for to in (0..).map(target).filter(|to| Grid::SQUARE.distance(home, *to) <= 40_000).take(200) {
        let ends_ms = Millis::new(Grid::SQUARE.distance(home, to) * 30);
        let leg = Leg { from: home, to, starts_ms: Millis::ZERO, ends_ms };
        for time in (0..ends_ms.get() + 10_000).step_by(10_000) {
            let army = FogSource::new(leg.position(time.into()), 1000);
            fog.pass(&[FogSource::new(home, 5000), army], &mut surface);
        }
    }
    fog.explored.bytes() + fog.observed.bytes()
}
