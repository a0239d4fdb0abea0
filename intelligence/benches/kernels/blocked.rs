//! One source of radius 16 among cells that block sight, on 256 by 256.

use std::{collections::BTreeSet, hint::black_box};

use criterion::Criterion;
use warfog_core::{Area, Cell, Grid, contracts::Visibility};
use warfog_intelligence::{FogMap, FogSource};
use warfog_workloads::blocked::{HALF, PERCENTS, RADIUS, blocks, origins};

/// That crate has no radius, so everything beyond it is made a wall.
fn plain(origin: Cell, blocks: impl Fn(Cell) -> bool, mut see: impl FnMut(Cell)) {
    let in_range = |(x, y): (isize, isize)| {
        let cell = Cell::new(origin.x + x as i32, origin.y + y as i32);
        let near = x * x + y * y <= (RADIUS * RADIUS) as isize;
        Some(cell).filter(|cell| near && Area::of_map(HALF, HALF).contains(*cell))
    };
    symmetric_shadowcasting::compute_fov(
        (0, 0),
        &mut |at| in_range(at).is_none_or(&blocks),
        &mut |at| in_range(at).into_iter().for_each(&mut see),
    );
}

pub fn bench(criterion: &mut Criterion) {
    for percent in PERCENTS {
        let (map, origins) = (Area::of_map(HALF, HALF), origins(percent));
        let grid: Vec<bool> = map.cells().map(|cell| blocks(percent, cell)).collect();
        let index = |cell: Cell| ((cell.y + HALF) * 2 * HALF + cell.x + HALF) as usize;
        let mut fog = FogMap::new(map).unwrap();
        for cell in map.cells().filter(|cell| grid[index(*cell)]) {
            fog.set_blocks(Area::new(cell, cell), 1).unwrap();
        }
        let pass = |fog: &mut FogMap, origin: Cell| {
            let source = FogSource::new(Grid::SQUARE.centre(origin), RADIUS as u32 * 1000);
            fog.update(0, black_box(&[source]));
        };
        for &origin in &origins[..512] {
            let mut seen = BTreeSet::new();
            plain(origin, |cell| grid[index(cell)], |cell| _ = seen.insert(cell));
            pass(&mut fog, origin);
            let observed =
                map.cells().filter(|cell| fog.visibility(0, *cell) == Visibility::Observed);
            assert_eq!(observed.collect::<BTreeSet<_>>(), seen, "from {origin}");
        }

        let (mut origins, mut seen_at) = (origins.iter().zip(0u16..).cycle(), vec![0; grid.len()]);
        let mut group = criterion.benchmark_group(format!("blocked_{percent}"));
        group.bench_function("warfog", |b| b.iter(|| pass(&mut fog, *origins.next().unwrap().0)));
        group.bench_function("symmetric-shadowcasting", |b| {
            b.iter(|| {
                let ((origin, tick), seen_at) = (origins.next().unwrap(), black_box(&mut seen_at));
                plain(*origin, |cell| grid[index(cell)], |cell| seen_at[index(cell)] = tick);
            })
        });
    }
}
