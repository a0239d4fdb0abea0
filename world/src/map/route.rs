//! Routes around water and mountains, and how long they take.

use std::collections::VecDeque;

use warfog_core::{CELL, Cell, CellShape, Grid, Leg, MapPoint, Millis, Refusal};

use super::{
    cell_path::{STRAIGHT_COST, least_cost, shortest_cell_path},
    corner_route::shortest_corner_route,
    hex_line::as_rows,
    line::is_line_passable,
    terrain::Map,
};
use crate::codes;

/// A path of up to this cost may hide a route that is short enough for the search among corners.
const SHORT_PATH_COST: u64 = 280 * STRAIGHT_COST;
/// Most routes are found among so few cells, and then need no table of jumps.
const QUICK_VISITS: usize = 1000;

/// A route among the map's copies, where that wraps.
struct Route {
    /// After its start.
    waypoints: Vec<MapPoint>,
    /// Whether no route at all is shorter.
    is_shortest: bool,
}

/// The waypoints of the shortest route, `to` included and `from` not.
pub(crate) fn find_route(
    map: &Map,
    from: MapPoint,
    to: MapPoint,
) -> Result<Vec<MapPoint>, Refusal> {
    Ok(wrapped(from, search(map, from, to)?.waypoints, map.grid()))
}

/// The route to `home` of an army that is `at` a point of `leg`, on its way from there to `target`.
/// Where a search finds only nearly the shortest route, the way that it came may be shorter.
pub(crate) fn route_back(
    map: &Map,
    at: MapPoint,
    home: MapPoint,
    leg: Leg,
    target: MapPoint,
) -> Result<Vec<MapPoint>, Refusal> {
    let (grid, found) = (map.grid(), search(map, at, home)?);
    let waypoints = wrapped(at, found.waypoints, grid);
    let way_out = (!found.is_shortest).then(|| find_route(map, home, target).ok()).flatten();
    let retraced = way_out.and_then(|way_out| {
        let passed = way_out.iter().position(|point| *point == leg.from)?;
        let back = way_out[..=passed].iter().rev().copied().filter(|point| *point != at);
        Some(Vec::from_iter(back.chain([home])))
    });
    // A leg of exactly half the way round the map would run back on the other side.
    let is_passable = |route: &Vec<MapPoint>| {
        [at].iter().chain(route).zip(route).skip(1).all(|(a, b)| is_straight(map, *a, *b))
    };
    let is_shorter = |route: &Vec<MapPoint>| length(at, route, grid) < length(at, &waypoints, grid);
    Ok(retraced.filter(is_shorter).filter(is_passable).unwrap_or(waypoints))
}

fn length(from: MapPoint, waypoints: &[MapPoint], grid: Grid) -> u64 {
    [from].iter().chain(waypoints).zip(waypoints).map(|(a, b)| grid.distance(*a, *b)).sum()
}

fn is_straight(map: &Map, from: MapPoint, to: MapPoint) -> bool {
    let grid = map.grid();
    // A line between two hexes at the edge can leave the map.
    let is_open = map.is_all_plains() && grid.shape() == CellShape::Square;
    let is_passable = |cell| map.is_passable(cell);
    is_open || is_line_passable(from, grid.nearest_copy(from, to), grid.without_wrap(), is_passable)
}

/// A short path has all of its cells, and a long one only its ends and bends.
fn cell_path(map: &Map, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let by_cells =
        |visits| shortest_cell_path(from, to, map.grid(), visits, |it| map.is_passable(it));
    let may_be_short = least_cost(from, to, map.grid()) <= SHORT_PATH_COST;
    let path = may_be_short.then(|| by_cells(QUICK_VISITS)).flatten().or_else(|| {
        let (bends, cost) = map.jump_path(from, to)?;
        if cost <= SHORT_PATH_COST { by_cells(usize::MAX) } else { Some((bends, cost)) }
    });
    path.map(|(cells, _)| cells)
}

fn search(map: &Map, from: MapPoint, to: MapPoint) -> Result<Route, Refusal> {
    let (grid, is_passable) = (map.grid(), |cell| map.is_passable(cell));
    let plane = grid.without_wrap();
    if is_straight(map, from, to) {
        return Ok(Route { waypoints: vec![grid.nearest_copy(from, to)], is_shortest: true });
    }
    let no_route =
        || Refusal::new(codes::NO_ROUTE, format!("no way over land leads from {from} to {to}"));
    let start = passable_point_near(map, from)
        .filter(|start| map.connects(grid.cell_at(*start), grid.cell_at(to)))
        .ok_or_else(no_route)?;
    let cells = cell_path(map, grid.cell_at(start), grid.cell_at(to)).ok_or_else(no_route)?;

    // A cell's centre stays a waypoint only where the next cannot be reached in a straight line.
    let mut end = start;
    let points = cells.into_iter().map(|cell| grid.centre(cell)).chain([to]);
    let points = Vec::from_iter(points.map(|point| {
        end = grid.nearest_copy(end, point);
        end
    }));
    let mut waypoints = Vec::new();
    for pair in points.windows(2) {
        let last = waypoints.last().copied().unwrap_or(start);
        if !is_line_passable(last, pair[1], plane, is_passable) {
            let is_in_line = |point| is_line_passable(last, point, plane, is_passable);
            waypoints.push(farthest_cell([pair[0], pair[1]], is_in_line));
        }
    }
    waypoints.push(end);
    let known_length = length(start, &waypoints, plane);
    let shortest = shortest_corner_route(start, end, known_length, plane, is_passable);
    Ok(Route { is_shortest: shortest.is_some(), waypoints: shortest.unwrap_or(waypoints) })
}

/// The centre of the last cell before `to` that `is_in_line`, on a path in one direction. `from` is
/// such a cell.
fn farthest_cell([from, to]: [MapPoint; 2], is_in_line: impl Fn(MapPoint) -> bool) -> MapPoint {
    let steps = u64::from(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))) / CELL as u64;
    let path = Leg { from, to, starts_ms: Millis::ZERO, ends_ms: steps.into() };
    let (mut reached, mut hidden) = (0, steps);
    while hidden - reached > 1 {
        let middle = reached.midpoint(hidden);
        if is_in_line(path.position(middle.into())) {
            reached = middle;
        } else {
            hidden = middle;
        }
    }
    if reached == 0 { from } else { path.position(reached.into()) }
}

/// Brings waypoints onto the map. A stretch that goes the longer way round is cut into parts, since
/// a leg always takes the shorter.
fn wrapped(mut from: MapPoint, waypoints: Vec<MapPoint>, grid: Grid) -> Vec<MapPoint> {
    let mut on_map = Vec::new();
    for to in waypoints {
        let stretch = |parts: u64| Leg { from, to, starts_ms: Millis::ZERO, ends_ms: parts.into() };
        let mut parts = 1;
        if grid.nearest_copy(from, to) != to {
            let way = grid.without_wrap().offset(from, to).into_iter().zip(grid.period());
            let thirds = way.filter_map(|(way, cells)| Some(way * 3 / i64::from(cells? * CELL)));
            parts += thirds.map(i64::unsigned_abs).max().unwrap_or(0);
        }
        on_map
            .extend((1..=parts).map(|part| grid.wrap_point(stretch(parts).position(part.into()))));
        from = to;
    }
    on_map
}

/// `point`, or a point one milli-cell from it: rounding can leave an army that passes a corner just
/// inside the obstacle.
fn passable_point_near(map: &Map, point: MapPoint) -> Option<MapPoint> {
    let steps = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| as_rows(map.grid(), [dx, dy])));
    let near = steps.map(|[dx, dy]| MapPoint::new(point.x + dx, point.y + dy));
    [point].into_iter().chain(near).find(|near| map.is_passable(map.grid().cell_at(*near)))
}

/// The legs through `waypoints`, leaving `from` at `now`.
pub(crate) fn timed_legs(
    from: MapPoint,
    waypoints: &[MapPoint],
    now: Millis,
    ms_per_cell: Millis,
    grid: Grid,
) -> VecDeque<Leg> {
    let (mut from, mut starts_ms) = (from, now);
    let leg = |&to: &MapPoint| {
        let length = grid.distance(from, to);
        let duration = ms_per_cell.get().saturating_mul(length).div_ceil(CELL as u64).max(1);
        let leg = Leg { from, to, starts_ms, ends_ms: starts_ms + duration.into() };
        (from, starts_ms) = (to, leg.ends_ms);
        leg
    };
    waypoints.iter().map(leg).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use warfog_core::{Area, Checker, Wrap};

    use super::*;
    use crate::map::setup::MapSetup;

    fn map(blocked: impl Fn(Cell) -> bool) -> Map {
        map_on(CellShape::Square, Wrap::None, blocked)
    }

    fn map_on(shape: CellShape, wrap: Wrap, blocked: impl Fn(Cell) -> bool) -> Map {
        let rows = Area::of_map(4, 4).rows(|cell| if blocked(cell) { '^' } else { '.' });
        Map::read(&MapSetup::new(4, 4).grid(shape).wrap(wrap).terrain(rows), &Checker::default())
    }

    #[test]
    fn a_line_along_the_edge_of_a_mountain_is_one_leg() {
        let (from, to) = (MapPoint::new(-3500, 0), MapPoint::new(3500, 0));
        assert_eq!(find_route(&map(|cell| cell.y == -1), from, to), Ok(vec![to]));
    }

    #[test]
    fn a_diagonal_ridge_has_no_gaps() {
        let ridge = map(|cell| cell.x == -cell.y - 1);
        let route = find_route(&ridge, MapPoint::new(-1500, -1500), MapPoint::new(1500, 1500));
        assert_eq!(route.unwrap_err().code, codes::NO_ROUTE);
    }

    #[test]
    fn a_march_goes_round_the_world_if_a_ridge_bars_the_shorter_way() {
        let (from, to) = (MapPoint::new(-1500, 500), MapPoint::new(1500, 500));
        let ridge = map_on(CellShape::Square, Wrap::X, |cell| cell.x == 0);
        let route = find_route(&ridge, from, to).unwrap();
        assert_eq!(route, [MapPoint::new(-4000, 500), to]);
        let legs = timed_legs(from, &route, Millis::ZERO, 1000.into(), ridge.grid());
        assert_eq!(legs[1].ends_ms.get(), 5000);
    }

    #[test]
    fn a_march_along_the_edge_of_hexes_stays_on_the_map() {
        let plains = map_on(CellShape::HexRows, Wrap::None, |_| false);
        let (from, to) = (MapPoint::new(4400, -500), MapPoint::new(4400, 1500));
        assert!(find_route(&plains, from, to).unwrap().iter().any(|point| point.x < 4000));
    }

    #[test]
    fn rounding_never_puts_an_army_on_a_hex_beside_its_line() {
        let is_mountain = |cell| cell == Cell::new(0, 0);
        let map = map_on(CellShape::HexRows, Wrap::None, is_mountain);
        for (from, to) in [([4000, -2500], [3999, 2500]), ([0, -500], [-1, 2500])] {
            let route = find_route(&map, from.into(), to.into()).unwrap();
            for leg in timed_legs(from.into(), &route, Millis::ZERO, 1000.into(), map.grid()) {
                for ms in leg.starts_ms.get()..=leg.ends_ms.get() {
                    assert!(
                        map.is_passable(map.grid().cell_at(leg.position(ms.into()))),
                        "{leg:?}"
                    );
                }
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn a_route_stays_on_land_and_is_no_longer_than_the_best_path_of_cells(
            a: u64, b: u64, from in [-4000..4000, -4000..4000], to in [-4000..4000, -4000..4000],
            shape in prop::sample::select(vec![CellShape::Square, CellShape::HexRows, CellShape::HexColumns]),
            wrap in prop::sample::select(vec![Wrap::None, Wrap::X, Wrap::Xy]),
        ) {
            let grid = Grid::new(shape, wrap, Area::of_map(4, 4));
            let [from, to] = [from, to].map(|point| grid.wrap_point(point.into()));
            let ends = [from, to].map(|point| grid.cell_at(point));
            let map = map_on(shape, wrap, |c| !ends.contains(&c) && (a & b) >> (c.y * 8 + c.x + 36) & 1 == 1);
            prop_assume!(ends.iter().all(|cell| map.is_passable(*cell)));
            let (route, chain) = (find_route(&map, from, to), shortest_cell_path(ends[0], ends[1], grid, usize::MAX, |cell| map.is_passable(cell)));
            prop_assert_eq!(route.is_ok(), chain.is_some());
            let (Ok(route), Some((chain, _))) = (route, chain) else { return Ok(()) };

            let chain: Vec<_> = chain.into_iter().map(|cell| grid.centre(cell)).chain([to]).collect();
            let [route, chain] = [route, chain].map(|points| timed_legs(from, &points, Millis::ZERO, 1000.into(), grid));
            let arrival = |legs: &VecDeque<Leg>| legs.back().unwrap().ends_ms.get();
            prop_assert!(arrival(&route) <= arrival(&chain) + chain.len() as u64);
            prop_assert_eq!(route.back().unwrap().to, to);
            for leg in route {
                prop_assert_eq!(map.terrain.check_point(leg.to), Ok(()));
                for ms in (leg.starts_ms.get()..=leg.ends_ms.get()).step_by(7) {
                    let at = grid.position(leg, ms.into());
                    let near = Area::new([at.x - 1, at.y - 1], [at.x + 1, at.y + 1]);
                    prop_assert!(near.cells().any(|p| map.is_passable(grid.cell_at(MapPoint::new(p.x, p.y)))));
                }
            }
        }
    }
}
