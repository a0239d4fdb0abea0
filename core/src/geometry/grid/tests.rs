use std::collections::BTreeSet;

use super::*;
use crate::Leg;

const SQUARE: Grid = Grid::SQUARE;

fn map() -> Area {
    Area::of_map(5, 4)
}

fn hexes() -> Grid {
    Grid::new(CellShape::HexRows, Wrap::None, map())
}

fn all_grids() -> impl Iterator<Item = Grid> {
    let shapes = [CellShape::Square, CellShape::HexRows, CellShape::HexColumns].into_iter();
    shapes.flat_map(|it| [Wrap::None, Wrap::X, Wrap::Xy].map(|wrap| Grid::new(it, wrap, map())))
}

#[test]
#[allow(clippy::disallowed_methods, reason = "this tests the short forms")]
fn cells_round_toward_the_north_west() {
    assert_eq!(MapPoint::new(-1, 999).cell(), Cell::new(-1, 0));
    assert_eq!(MapPoint::new(-1000, -1001).cell(), Cell::new(-1, -2));
    assert_eq!(Cell::new(-1, 2).centre(), MapPoint::new(-500, 2500));
}

#[test]
fn a_distance_rounds_down_and_a_radius_does_not() {
    let (from, to) = (MapPoint::new(0, 0), MapPoint::new(1000, -1000));
    assert_eq!(SQUARE.distance(from, to), 1414);
    assert_eq!([1414, 1415].map(|radius| SQUARE.is_within(from, to, radius)), [false, true]);
    let (low, high) = (MapPoint::new(i32::MIN, i32::MIN), MapPoint::new(i32::MAX, i32::MAX));
    assert_eq!(SQUARE.distance(low, high), u64::from(u32::MAX));

    let to = MapPoint::new(1000, -501);
    assert_eq!(hexes().distance(from, to), 1250);
    assert_eq!([1250, 1251].map(|radius| hexes().is_within(from, to, radius)), [false, true]);
}

#[test]
fn rings_have_8_12_and_16_squares_or_6_12_and_18_hexes() {
    let centre = Cell::new(-3, 4);
    let ring = |grid: Grid, n| {
        Area::of_map(9, 9).cells().filter(move |cell| grid.ring(centre, *cell) == n)
    };
    assert_eq!([0, 1, 2, 3].map(|n| ring(SQUARE, n).count()), [1, 8, 12, 16]);
    assert_eq!([0, 1, 2, 3].map(|n| ring(hexes(), n).count()), [1, 6, 12, 18]);
    assert!(ring(SQUARE, 1).eq(SQUARE.neighbours(centre)));
    let pairs = SQUARE.opposite_neighbours(centre).map(|pair| pair.map(<[i32; 2]>::from));
    assert!(pairs.eq([[[-4, 4], [-2, 4]], [[-3, 3], [-3, 5]]]));
}

#[test]
fn neighbours_are_the_first_ring_and_each_lies_in_its_own_direction() {
    for (grid, cell) in all_grids().flat_map(|grid| map().cells().map(move |cell| (grid, cell))) {
        assert_eq!(grid.cell_at(grid.centre(cell)), cell);
        let near = map().grown(1).cells().map(|other| grid.wrap_cell(other));
        let ring = BTreeSet::from_iter(near.filter(|other| grid.ring(cell, *other) == 1));
        assert_eq!(BTreeSet::from_iter(grid.neighbours(cell)), ring, "{grid:?} {cell}");
        let offset = |other| grid.offset(grid.centre(cell), grid.centre(other));
        assert!(ring.iter().all(|it| grid.neighbour_toward(cell, offset(*it)) == *it));
        assert_eq!(grid.neighbour_toward(cell, [0, 0]), cell);
        assert!(grid.opposite_neighbours(cell).all(|[a, b]| offset(a) == offset(b).map(|it| -it)));
    }
}

#[test]
fn odd_rows_are_shifted_east_and_a_cell_is_a_hexagon() {
    assert_eq!(hexes().centre(Cell::new(2, -1)), MapPoint::new(3000, -500));
    let columns = Grid::new(CellShape::HexColumns, Wrap::None, map());
    assert_eq!(columns.centre(Cell::new(-1, 2)), MapPoint::new(-500, 3000));
    let cell = |point: [i32; 2]| <[i32; 2]>::from(hexes().cell_at(point.into()));
    assert_eq!([[500, 1166], [500, 1167], [499, 1170]].map(cell), [[0, 0], [0, 1], [-1, 1]]);
    assert_eq!([[999, 833], [1000, 833], [999, 835]].map(cell), [[0, 0], [1, 0], [0, 1]]);
}

#[test]
fn a_leg_takes_the_shorter_way_and_stays_on_the_map() {
    let grid = Grid::new(CellShape::Square, Wrap::X, map());
    let (from, to) = (MapPoint::new(4000, -3500), MapPoint::new(-4000, 3500));
    let leg = Leg { from, to, starts_ms: 0.into(), ends_ms: 4.into() };
    let way = [0, 1, 2, 4].map(|ms| <[i32; 2]>::from(grid.position(leg, ms.into())));
    assert_eq!(way, [[4000, -3500], [4500, -1750], [-5000, 0], [-4000, 3500]]);
    let opposite = MapPoint::new(-1000, -3500);
    assert_eq!([grid.offset(from, opposite), grid.offset(opposite, from)], [[5000, 0]; 2]);
}

#[test]
fn the_parts_of_an_area_hold_each_cell_that_it_covers_once() {
    let corners =
        [[-30, -2], [-6, -5], [0, 0], [3, 3], [7, 5], [26, 1], [i32::MIN; 2], [i32::MAX; 2]];
    for grid in all_grids() {
        for area in corners.into_iter().flat_map(|min| corners.map(|max| Area::new(min, max))) {
            let mut cells = Vec::from_iter(grid.parts(area, map()).flat_map(Area::cells));
            cells.sort_by_key(|cell| (cell.y, cell.x));
            let covered = Vec::from_iter(map().cells().filter(|cell| grid.covers(area, *cell)));
            assert_eq!(cells, covered, "{grid:?} {area:?}");
        }
    }
}

#[test]
fn an_area_may_run_past_an_edge_that_wraps_and_a_point_may_not() {
    let grid = Grid::new(CellShape::HexRows, Wrap::X, map());
    let fits = |max| grid.check_area(map(), Area::new([3, 0], max)).is_ok();
    assert_eq!([[7, 3], [7, 4], [2, 3]].map(fits), [true, false, false]);
    assert_eq!(grid.check_point(map(), MapPoint::new(5400, 1500)), Ok(()));
    let fault = grid.check_point(map(), MapPoint::new(5400, 500)).unwrap_err();
    assert!(fault.contains("the cell [5, 0], and cells run from [-5, -4] to [4, 3]"), "{fault}");
}

#[test]
fn the_farthest_points_overflow_nothing() {
    let far = [i32::MIN, i32::MAX].map(|at| MapPoint::new(at, at));
    for grid in all_grids().filter(|grid| grid.wrap() == Wrap::Xy) {
        assert!(far.iter().all(|at| grid.check_point(map(), grid.wrap_point(*at)).is_ok()));
        assert!(grid.distance(far[0], grid.nearest_copy(far[1], far[0])) < 10_000);
    }
}
