//! Routes around water and mountains, and how long they take.

use std::collections::VecDeque;

use warfog_core::{CELL, CellShape, Code, Grid, Leg, MapPoint, Millis, Refusal};

use super::{
    cell_path::{MAX_VISITED_CELLS, shortest_cell_path},
    corner_route::shortest_corner_route,
    hex_line::as_rows,
    line::is_line_passable,
    terrain::Map,
};
use crate::codes;

/// The waypoints of the shortest route, `to` included and `from` not.
///
/// Where the map wraps, the route is worked out among its copies, and then brought back onto it.
pub(crate) fn find_route(
    map: &Map,
    from: MapPoint,
    to: MapPoint,
) -> Result<Vec<MapPoint>, Refusal> {
    let (grid, is_passable) = (map.grid(), |cell| map.is_passable(cell));
    let plane = grid.without_wrap();
    // A line between two hexes at the edge can leave the map.
    let is_open = map.is_all_plains() && grid.shape() == CellShape::Square;
    if is_open || is_line_passable(from, grid.nearest_copy(from, to), plane, is_passable) {
        return Ok(vec![to]);
    }
    let start = passable_point_near(map, from)
        .filter(|start| map.connects(grid.cell_at(*start), grid.cell_at(to)))
        .ok_or_else(|| {
            Refusal::new(codes::NO_ROUTE, format!("no way over land leads from {from} to {to}"))
        })?;
    let cells = shortest_cell_path(grid.cell_at(start), grid.cell_at(to), grid, is_passable)
        .ok_or_else(|| {
            let message =
                format!("the way to {to} takes a search of over {MAX_VISITED_CELLS} cells");
            Refusal::new(Code::TOO_LARGE, message).with("limit", MAX_VISITED_CELLS)
        })?;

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
            waypoints.push(pair[0]);
        }
    }
    waypoints.push(end);
    let legs = [start].into_iter().chain(waypoints.iter().copied()).zip(&waypoints);
    let length = legs.map(|(a, b)| plane.distance(a, *b)).sum();
    let shortest = shortest_corner_route(start, end, length, plane, is_passable);
    Ok(wrapped(from, shortest.unwrap_or(waypoints), grid))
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
    use warfog_core::{Area, Cell, Checker, Wrap};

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
            let (route, chain) = (find_route(&map, from, to), shortest_cell_path(ends[0], ends[1], grid, |cell| map.is_passable(cell)));
            prop_assert_eq!(route.is_ok(), chain.is_some());
            let (Ok(route), Some(chain)) = (route, chain) else { return Ok(()) };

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
