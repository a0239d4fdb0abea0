//! Stamps, shadows and trails against a plain pass, which asks [`FogSource::sees`] about each cell.

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};
use warfog_core::{Area, Cell, Grid, Leg, MapPoint, Millis, Rolls};

use super::{
    pass::{Fog, Surface},
    *,
};

const GRID: Grid = Grid::SQUARE;

fn plain_pass(map: Area, sources: &[FogSource]) -> BTreeSet<Cell> {
    map.cells().filter(|cell| sources.iter().any(|source| source.sees(GRID, *cell))).collect()
}

fn surface(map: Area, height: Option<impl Fn(Cell) -> u16>) -> Surface {
    let mut surface = Surface::new(map, GRID);
    if let Some(height) = height {
        surface.obstacles.insert(Obstacles::new(map)).set(map, height);
    }
    surface
}

fn plain_cast(map: Area, source: FogSource, blocks: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let origin = GRID.cell_at(source.at);
    let seen = shadowcast(origin, |cell| !map.contains(cell) || blocks(cell));
    seen.into_iter().filter(|cell| map.contains(*cell) && source.sees(GRID, *cell)).collect()
}

/// Another author's implementation of the same algorithm, walled in by the edge of the map.
fn shadowcast(origin: Cell, blocks: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let (cell, mut seen) = (|(x, y): (isize, isize)| Cell::new(x as i32, y as i32), Vec::new());
    let origin = (origin.x as isize, origin.y as isize);
    symmetric_shadowcasting::compute_fov(origin, &mut |at| blocks(cell(at)), &mut |at| {
        seen.push(cell(at))
    });
    seen
}

/// Positions on, and just beside, cell edges and centres are the likeliest to go wrong.
fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![-45_000..45_000, (-90..90, -1..=1).prop_map(|(half, nudge)| half * 500 + nudge)]
}

fn source() -> impl Strategy<Value = FogSource> {
    let edges = vec![
        0,
        499,
        500,
        707,
        708,
        1000,
        1100,
        3900,
        5000,
        6500,
        7999,
        8000,
        10_400,
        13_000,
        15_999,
        16_000,
        27_499,
        27_500,
        FogSource::MAX_RADIUS,
    ];
    let radius = prop_oneof![4 => prop::sample::select(edges), 1 => 8000..70_000u32];
    (coordinate(), coordinate(), radius).prop_map(|(x, y, radius)| FogSource::new([x, y], radius))
}

/// Across the map, hardly anywhere, along an axis, or far beyond every map.
fn way() -> impl Strategy<Value = [i32; 2]> {
    prop_oneof![
        3 => [coordinate(), coordinate()],
        1 => [-40..40, -40..40],
        1 => coordinate().prop_map(|x| [x, 0]),
        1 => [-9000..9000, -9_000_000..9_000_000],
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn passes_equal_the_plain_pass(
        half in [1..42, 1..42],
        passes in prop::collection::vec(prop::collection::vec(source(), 0..7), 1..4),
    ) {
        let map = Area::of_map(half[0], half[1]);
        let (mut fog, mut surface, mut explored) = (Fog::default(), Surface::new(map, GRID), BTreeSet::new());
        for sources in passes {
            fog.pass(&sources, &mut surface);
            let observed = plain_pass(map, &sources);
            explored.extend(observed.iter().copied());
            prop_assert_eq!(fog.observed.cells().collect::<BTreeSet<_>>(), observed);
            prop_assert_eq!(&fog.explored.cells().collect::<BTreeSet<_>>(), &explored);
        }
    }

    #[test]
    fn a_trail_equals_a_pass_at_each_of_its_samples(
        half in [1..42, 1..42], source in source(), small in prop::option::weighted(0.6, 0..2500u32),
        way in way(), times in [0..500u64, 0..9000], every in prop::sample::select(vec![7, 10]),
        samples in [0..80u64, 0..900], blocked in prop::bool::weighted(0.1),
    ) {
        let (map, radius, from) = (Area::of_map(half[0], half[1]), small.unwrap_or(source.radius), source.at);
        let to = MapPoint::new(from.x + way[0], from.y + way[1]);
        let leg = Leg { from, to, starts_ms: times[0].into(), ends_ms: times[1].into() };
        let height = blocked.then_some(|cell: Cell| u16::from((cell.x * 7 + cell.y * cell.y) % 11 == 0));
        let (mut fog, mut surface, every) = (Fog::default(), surface(map, height), Millis::new(every));
        let most = if blocked || radius >= 16_000 { 20 } else { u64::MAX };
        let (first, last) = (samples[0], samples[0] + samples[1].min(most));

        let (course, mut drawn) = (&Course::new(leg), CellSet::default());
        let trail = Trail { course, radius, elevation: 0, first: every.times(first), last: every.times(last), every };
        trail.draw(&mut surface, &mut CellSet::default(), |cells| drawn.merge(cells));
        let sources = (first..=last).map(|n| FogSource::new(leg.position(every.times(n)), radius));
        fog.pass(&Vec::from_iter(sources), &mut surface);
        prop_assert_eq!(drawn, fog.observed);
    }

    #[test]
    fn blocked_sight_equals_symmetric_shadowcasting(
        half in [20..70, 20..46], source in source(), percent in prop::sample::select(vec![0, 1, 10, 30, 70]), seed: u64,
    ) {
        let map = Area::of_map(half[0], half[1]);
        prop_assume!(map.contains(GRID.cell_at(source.at)));
        let roll = Rolls::new("walls").roll("cell").number(seed);
        let blocked: BTreeSet<_> = map.cells().filter(|c| roll.number((c.x * 1000 + c.y) as u64).chance(percent)).collect();
        let (mut fog, blocks) = (Fog::default(), |cell| blocked.contains(&cell));
        fog.pass(&[source], &mut surface(map, Some(|cell| blocks(cell).into())));
        prop_assert_eq!(fog.observed.cells().collect::<BTreeSet<_>>(), plain_cast(map, source, blocks));
    }
}

#[test]
fn the_corners_of_the_largest_map_and_points_far_beyond_it_are_safe() {
    let map = Area::of_map(2048, 2048);
    let at =
        [[-2_048_000, -2_048_000], [2_047_999, 2_047_999], [i32::MIN, i32::MAX], [0, i32::MIN]];
    let mut fog = Fog::default();
    fog.pass(&at.map(|at| FogSource::new(at, 1000)), &mut Surface::new(map, GRID));
    assert_eq!(fog.observed.cells().collect::<Vec<_>>(), [map.min, map.max]);
}

#[test]
fn a_source_sees_the_cells_whose_centres_are_within_its_radius() {
    let rows = |at: [i32; 2], radius| {
        let source = FogSource::new(at, radius);
        Area::new([-1, -1], [2, 1]).rows(|cell| if source.sees(GRID, cell) { '.' } else { '#' })
    };
    assert_eq!(rows([500, 500], 999), ["####", "#.##", "####"]);
    assert_eq!(rows([500, 500], 1000), ["#.##", "...#", "#.##"]);
    assert_eq!(rows([500, 500], 1415), ["...#", "...#", "...#"]);
    assert_eq!(rows([501, 500], 1000), ["####", "#..#", "####"]);
}
