//! The fog pass, beside the per-cell counters that RTS engines keep.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use warfog_core::{Area, Cell, MapPoint, Rolls};
use warfog_intelligence::internals::{Canvas, Fog, Source};

const HALF: i32 = 512;
const SIDE: usize = 2 * HALF as usize;

fn sources(margin: i32, radii: &[u32]) -> Vec<Source> {
    let source = |number| {
        let roll = Rolls::new("bench").roll("source").number(number);
        let reach = (HALF - margin) * 1000;
        let [x, y] = ["x", "y"].map(|axis| roll.id(axis).below(2 * reach as u64) as i32 - reach);
        Source { at: MapPoint::new(x, y), radius: *roll.pick(radii).unwrap() }
    };
    (0..10_000).map(source).collect()
}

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

    fn pass(&mut self, sources: &[Source]) {
        self.seen_by.fill(0);
        for source in sources {
            // From the centre of a cell 16 beyond the north-west corner, so nothing is negative.
            let [x, y] = [source.at.x, source.at.y].map(|at| at - 500 + (HALF + 16) * 1000);
            let (_, table) =
                self.reaches.iter().find(|(radius, _)| *radius == source.radius).unwrap();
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
    let (map, sources) = (Area::of_map(HALF, HALF), sources(margin, radii));
    let (mut fog, mut canvas, mut counters) =
        (Fog::default(), Canvas::new(map), Counters::new(radii));
    fog.pass(&sources, &mut canvas, None);
    counters.pass(&sources);
    let same = |(cell, explored): (Cell, &bool)| fog.observed.contains(cell) == *explored;
    assert!(map.cells().zip(&counters.explored).all(same), "the two passes disagree");

    let mut group = criterion.benchmark_group(name);
    group.bench_function("warfog", |b| b.iter(|| fog.pass(black_box(&sources), &mut canvas, None)));
    group.bench_function("counters", |b| {
        b.iter(|| black_box(&mut counters).pass(black_box(&sources)))
    });
    group.finish();
}

fn fog_pass(criterion: &mut Criterion) {
    compare(criterion, "fog_pass", 6, &[5000]);
    // The default radii of armies, heroes, settlements and towers, at levels 0 and 3.
    compare(criterion, "fog_pass_mixed", 0, &[1000, 1300, 3000, 3900, 5000, 6500, 8000, 10_400]);
}

criterion_group!(benches, fog_pass);
criterion_main!(benches);
