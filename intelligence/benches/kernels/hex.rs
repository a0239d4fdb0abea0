//! One source of radius 8 on 256 by 256 hexes, in the open and among cells that block sight.

use std::hint::black_box;

use criterion::Criterion;
use warfog_core::{Area, Cell, CellShape, Wrap, contracts::Visibility};
use warfog_intelligence::{FogMap, FogSource};
use warfog_workloads::blocked::{HALF, HEX_PERCENTS, HEX_RADIUS, blocks, origins};

pub fn bench(criterion: &mut Criterion) {
    for percent in HEX_PERCENTS {
        let (map, origins) = (Area::of_map(HALF, HALF), origins(percent));
        let mut fog = FogMap::with_grid(map, CellShape::HexRows, Wrap::None).unwrap();
        for cell in map.cells().filter(|cell| blocks(percent, *cell)) {
            fog.set_blocks(Area::new(cell, cell), 1).unwrap();
        }
        let pass = |fog: &mut FogMap, origin: Cell, rings: u32| {
            fog.update(0, black_box(&[FogSource::new(fog.grid().centre(origin), rings * 1000)]));
        };
        // A longer radius is scanned, and not looked up.
        for &origin in &origins[..512] {
            let [looked_up, scanned] = [HEX_RADIUS, HEX_RADIUS + 1].map(|rings| {
                pass(&mut fog, origin, rings);
                let near = Area::new(origin, origin).grown(HEX_RADIUS).cells();
                let near = near.filter(|cell| fog.grid().ring(origin, *cell) <= HEX_RADIUS);
                Vec::from_iter(near.filter(|cell| fog.visibility(0, *cell) == Visibility::Observed))
            });
            assert_eq!(looked_up, scanned, "from {origin}");
        }
        let mut origins = origins.iter().cycle();
        criterion.benchmark_group(format!("hex_{percent}")).bench_function("warfog", |b| {
            b.iter(|| pass(&mut fog, *origins.next().unwrap(), HEX_RADIUS))
        });
    }
}
