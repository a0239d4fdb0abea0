//! Other crates on the same workloads, with their buffers kept from one call to the next.

use std::{hint::black_box, ops::ControlFlow};

use coord_2d::{ICoord, UCoord};
use criterion::Criterion;
use parry3d::{
    bounding_volume::Aabb,
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy, TraversalAction},
};
use rstar::{AABB, RTree, primitives::GeomWithData};
use warfog_core::{Actor, Area, FieldPoint, Game, Grid, MapPoint, Scenario};
use warfog_workloads::{blocked, crowd, fog, sight_line};
use warfog_world::{FieldSetup, GetSightLine, WorldModule, WorldSetup, internals::Walls};

const GRID: Grid = Grid::SQUARE;

/// It takes whole cells, so positions and radii are rounded down. Nothing blocks its sight.
pub fn adam_fov(criterion: &mut Criterion) {
    for (name, margin, radii) in fog::CASES {
        let sources = fog::circles(margin, radii);
        let [mut observed, mut explored] = [(); 2].map(|()| vec![false; fog::SIDE * fog::SIDE]);
        let mut pass = || {
            observed.fill(false);
            for &(at, radius) in black_box(&sources) {
                let origin = <[i32; 2]>::from(GRID.cell_at(at)).map(|at| at + fog::HALF);
                let (range, size) = (radius as usize / 1000, [fog::SIDE as u32; 2]);
                let mark = |at: adam_fov_rs::IVec2| {
                    observed[at.y as usize * fog::SIDE + at.x as usize] = true;
                };
                adam_fov_rs::compute_fov(origin, range, size, |_| false, mark);
            }
            explored.iter_mut().zip(&observed).for_each(|(explored, seen)| *explored |= seen);
            black_box(&mut explored);
        };
        criterion.benchmark_group(name).bench_function("adam_fov_rs", |b| b.iter(&mut pass));
    }
}

struct Opacity;

impl shadowcast::InputGrid for Opacity {
    type Grid = Vec<u8>;
    type Opacity = u8;

    fn size(&self, _: &Vec<u8>) -> UCoord {
        UCoord::new(2 * blocked::HALF as u32, 2 * blocked::HALF as u32)
    }

    fn get_opacity(&self, grid: &Vec<u8>, at: ICoord) -> u8 {
        grid[(at.y * 2 * blocked::HALF + at.x) as usize]
    }
}

/// It scans until it meets a wall, so the cells beyond the radius are made opaque.
struct Bounded(ICoord);

impl shadowcast::InputGrid for Bounded {
    type Grid = Vec<u8>;
    type Opacity = u8;

    fn size(&self, grid: &Vec<u8>) -> UCoord {
        Opacity.size(grid)
    }

    fn get_opacity(&self, grid: &Vec<u8>, at: ICoord) -> u8 {
        let beyond = (at - self.0).magnitude2() > blocked::RADIUS.pow(2) as u32;
        if beyond { u8::MAX } else { Opacity.get_opacity(grid, at) }
    }
}

/// Each cell keeps the tick that last saw it, which serves as both observed and explored.
pub fn shadowcast(criterion: &mut Criterion) {
    use blocked::HALF;
    for percent in blocked::PERCENTS {
        let opacity = |cell| u8::from(blocked::blocks(percent, cell)) * u8::MAX;
        let grid: Vec<u8> = Area::of_map(HALF, HALF).cells().map(opacity).collect();
        let (origins, mut seen_at) = (blocked::origins(percent), vec![0; grid.len()]);
        let (mut origins, mut context) =
            (origins.iter().zip(0u16..).cycle(), shadowcast::Context::default());
        let circle = shadowcast::vision_distance::Circle::new(blocked::RADIUS as u32);
        let mut cast = || {
            let ((cell, tick), seen_at) = (origins.next().unwrap(), black_box(&mut seen_at));
            let origin = ICoord::new(cell.x + HALF, cell.y + HALF);
            context.for_each_visible(
                origin,
                &Bounded(origin),
                &grid,
                circle,
                u8::MAX,
                |at, _, _| {
                    seen_at[(at.y * 2 * HALF + at.x) as usize] = tick;
                },
            );
        };
        let mut group = criterion.benchmark_group(format!("blocked_{percent}"));
        group.bench_function("shadowcast", |b| b.iter(&mut cast));
    }
}

/// It returns the set of hexes in sight, and keeps nothing explored. Off the map all hexes block.
pub fn hexx(criterion: &mut Criterion) {
    use hexx::{Hex, HexOrientation::Pointy, OffsetHexMode::Odd};
    let map = Area::of_map(blocked::HALF, blocked::HALF);
    for percent in blocked::HEX_PERCENTS {
        let walls = Vec::from_iter(map.cells().map(|cell| blocked::blocks(percent, cell)));
        let blocks = |hex: Hex| {
            map.index_of(hex.to_offset_coordinates(Odd, Pointy).into()).is_none_or(|it| walls[it])
        };
        let origins = blocked::origins(percent).into_iter();
        let mut origins =
            origins.map(|it| Hex::from_offset_coordinates(it.into(), Odd, Pointy)).cycle();
        criterion.benchmark_group(format!("hex_{percent}")).bench_function("hexx", |b| {
            b.iter(|| {
                hexx::algorithms::range_fov(origins.next().unwrap(), blocked::HEX_RADIUS, blocks)
            })
        });
    }
}

/// Warfog searches its walls, directly and through the query `world.sight_line`. Parry walks its
/// tree and stops at any hit.
pub fn parry(criterion: &mut Criterion) {
    let metres = |at: FieldPoint| Vector::new(at.x as f32, at.y as f32, at.z as f32) / 1000.0;
    for (name, in_towns) in [("sight_line", false), ("sight_line_towns", true)] {
        let walls = sight_line::walls(in_towns);
        let setup = WorldSetup::new().field(FieldSetup::default().walls(walls.clone()));
        let game =
            Game::builder().module(WorldModule::default()).start(&Scenario::new([]).setup(&setup));
        let game = game.expect("the walls are on the field");
        let index = Walls::from_iter(walls.iter().copied());
        let warfog = |&(from, to): &_| !index.between(from, to);
        let query =
            |&(from, to): &_| game.query(Actor::Host, GetSightLine::new(from, to)) == Ok(true);

        let boxes: Vec<_> =
            walls.iter().map(|wall| Aabb::new(metres(wall.min), metres(wall.max))).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        // A slab test with the inverse direction worked out once, as parry's own ray cast has it.
        let parry = |&(from, to): &(FieldPoint, FieldPoint)| {
            let (origin, inverse, mut clear) =
                (metres(from), (metres(to) - metres(from)).recip(), true);
            tree.traverse(|node| {
                let [a, b] = [node.mins(), node.maxs()].map(|corner| (corner - origin) * inverse);
                if a.min(b).max_element().max(0.0) > a.max(b).min_element().min(1.0) {
                    TraversalAction::Prune
                } else if node.is_leaf() {
                    clear = false;
                    TraversalAction::EarlyExit
                } else {
                    TraversalAction::Continue
                }
            });
            clear
        };
        let cast_ray = |&(from, to): &(FieldPoint, FieldPoint)| {
            let ray = parry3d::query::Ray::new(metres(from), metres(to) - metres(from));
            let hit = |leaf: u32, most| {
                parry3d::query::RayCast::cast_local_ray(&boxes[leaf as usize], &ray, most, true)
            };
            tree.cast_ray(&ray, 1.0, hit).is_none()
        };

        let mut disputed = 0;
        let checked = sight_line::segments().filter(|segment| {
            let is_clear = sight_line::is_clear(&walls, segment.0, segment.1);
            assert_eq!([warfog(segment), query(segment)], [is_clear; 2], "{segment:?}");
            disputed += usize::from(parry(segment) != is_clear || cast_ray(segment) != is_clear);
            is_clear
        });
        let clear: Vec<_> = checked.take(sight_line::SEGMENTS).collect();
        assert!(disputed * 1000 < clear.len(), "rounding cannot explain {disputed} other answers");
        let (mut segments, mut group) = (clear.iter().cycle(), criterion.benchmark_group(name));
        group.bench_function("warfog", |b| b.iter(|| segments.next().map(warfog)));
        group.bench_function("query", |b| b.iter(|| segments.next().map(query)));
        group.bench_function("parry3d_traverse", |b| b.iter(|| segments.next().map(parry)));
        group.bench_function("parry3d_cast_ray", |b| b.iter(|| segments.next().map(cast_ray)));
    }
}

/// A tree of the armies, loaded in bulk, and one search for each source.
pub fn rstar(criterion: &mut Criterion) {
    for (name, spread) in crowd::CASES {
        let (workload, mut found) =
            (crowd::Workload::new(spread), vec![Vec::new(); crowd::PLAYERS]);
        let point = |at: MapPoint| [f64::from(at.x), f64::from(at.y)];
        let sample = |found: &mut [Vec<usize>]| {
            let armies = black_box(&workload).armies.iter().enumerate();
            let armies = armies
                .map(|(army, at)| GeomWithData::new(point(GRID.centre(GRID.cell_at(*at))), army));
            let tree = RTree::bulk_load(armies.collect());
            for (player, (sources, found)) in workload.sources.iter().zip(found).enumerate() {
                found.clear();
                for &(at, radius) in sources {
                    let ([x, y], r) = (point(at), f64::from(radius));
                    let square = AABB::from_corners([x - r, y - r], [x + r, y + r]);
                    let _: ControlFlow<()> = tree.locate_in_envelope_int(square, |army| {
                        let [dx, dy] = [army.geom()[0] - x, army.geom()[1] - y];
                        if dx * dx + dy * dy <= r * r && army.data / crowd::ARMIES != player {
                            found.push(army.data);
                        }
                        ControlFlow::Continue(())
                    });
                }
                found.sort_unstable();
                found.dedup();
            }
        };
        sample(&mut found);
        assert!(found == workload.plain(), "the contacts differ");
        let mut group = criterion.benchmark_group(name);
        group.bench_function("rstar", |b| b.iter(|| sample(black_box(&mut found))));
    }
}
