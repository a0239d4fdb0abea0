//! Ways around water and mountains, and how long they take.

use std::collections::VecDeque;

use pathfinding::prelude::astar;
use warfog_core::{Area, CELL, Cell, Code, Leg, MapPoint, Millis, Refusal};

use crate::{codes, map::Map};

/// Cells that one search may visit: all of a map of 1024 by 1024.
const SEARCH_CELLS: u32 = 1 << 20;
/// Half the length in cells, and the corners nearby, up to which a way is the shortest of all.
const EXACT_REACH: i32 = 128;
const EXACT_CORNERS: usize = 200;
/// Milli-cells that a way keeps from a corner, so that rounding does not put an army inside it.
const CLEARANCE: i32 = 2;
const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;

/// The corners of the way, `to` included and `from` not.
pub(crate) fn find(map: &Map, from: MapPoint, to: MapPoint) -> Result<Vec<MapPoint>, Refusal> {
    if map.is_all_plains() || is_clear(map, from, to) {
        return Ok(vec![to]);
    }
    // Rounding can leave an army that passes a corner a hair inside it.
    let around = Area::new([from.x - 1, from.y - 1], [from.x + 1, from.y + 1]);
    let start =
        ([from].into_iter().chain(around.cells().map(|near| MapPoint::new(near.x, near.y))))
            .find(|point| map.is_passable(point.cell()))
            .filter(|start| map.connects(start.cell(), to.cell()))
            .ok_or_else(|| {
                Refusal::new(codes::NO_ROUTE, format!("no way over land leads from {from} to {to}"))
            })?;
    let cells = search(map, start.cell(), to.cell()).ok_or_else(|| {
        let message = format!("the way to {to} takes a search of over {SEARCH_CELLS} cells");
        Refusal::new(Code::TOO_LARGE, message).with("limit", SEARCH_CELLS)
    })?;

    // Pulled taut: a corner stays only where the next one cannot be reached in a straight line.
    let points: Vec<_> = cells.into_iter().map(Cell::centre).chain([to]).collect();
    let mut corners = Vec::new();
    for pair in points.windows(2) {
        if !is_clear(map, corners.last().copied().unwrap_or(start), pair[1]) {
            corners.push(pair[0]);
        }
    }
    corners.push(to);
    let length = [start].iter().chain(&corners).zip(&corners).map(|(a, b)| a.distance(*b)).sum();
    Ok(by_corners(map, start, to, length).unwrap_or(corners))
}

/// The shortest way of all, which bends only at the corners of obstacles. `bound` is the length of
/// a known way. It gives up where there is too much ground or too many corners to try.
fn by_corners(map: &Map, from: MapPoint, to: MapPoint, bound: u64) -> Option<Vec<MapPoint>> {
    let middle = MapPoint::new(from.x.midpoint(to.x), from.y.midpoint(to.y)).cell();
    let reach = i32::try_from(bound / 2000 + 1).ok().filter(|reach| *reach <= EXACT_REACH)?;
    let ground =
        Area::new([middle.x - reach, middle.y - reach], [middle.x + reach, middle.y + reach]);
    let mut points = vec![to];
    for cell in ground.intersect(map.area).cells().filter(|cell| !map.is_passable(*cell)) {
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let is_open = |(dx, dy)| map.is_passable(Cell::new(cell.x + dx, cell.y + dy));
            let (centre, out) = (cell.centre(), CELL / 2 + CLEARANCE);
            let point = MapPoint::new(centre.x + dx * out, centre.y + dy * out);
            let juts = [(dx, 0), (0, dy), (dx, dy)].into_iter().all(is_open);
            if juts && from.distance(point) + point.distance(to) <= bound {
                points.push(point);
            }
        }
    }
    if points.len() > EXACT_CORNERS {
        return None;
    }
    let steps = |&at: &MapPoint| {
        let steps = points.iter().map(move |&next| (next, at.distance(next) + 1));
        steps.filter(move |&(next, length)| {
            from.distance(at) + length + next.distance(to) <= bound + 1 && is_clear(map, at, next)
        })
    };
    let (mut way, length) = astar(&from, steps, |at| at.distance(to), |at| *at == to)?;
    way.remove(0);
    (length <= bound && !way.is_empty()).then_some(way)
}

/// The legs through `corners`, leaving `from` at `now`.
pub(crate) fn legs(
    from: MapPoint,
    corners: &[MapPoint],
    now: Millis,
    pace: Millis,
) -> VecDeque<Leg> {
    let (mut from, mut starts_ms) = (from, now);
    let leg = |&to: &MapPoint| {
        let duration = pace.get().saturating_mul(from.distance(to)).div_ceil(CELL as u64).max(1);
        let leg = Leg { from, to, starts_ms, ends_ms: starts_ms + duration.into() };
        (from, starts_ms) = (to, leg.ends_ms);
        leg
    };
    corners.iter().map(leg).collect()
}

/// The shortest chain of cells. A diagonal step needs both cells beside it to be open.
fn search(map: &Map, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let steps = |&Cell { x, y }: &Cell| {
        Area::new([x - 1, y - 1], [x + 1, y + 1]).cells().filter_map(move |next| {
            let open =
                [next, Cell::new(x, next.y), Cell::new(next.x, y)].map(|c| map.is_passable(c));
            let cost = if next.x == x || next.y == y { STRAIGHT } else { DIAGONAL };
            (open == [true; 3]).then_some((next, cost))
        })
    };
    let at_best = |cell: &Cell| {
        let [dx, dy] = [cell.x.abs_diff(to.x), cell.y.abs_diff(to.y)].map(u64::from);
        dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
    };
    let mut visited = 0;
    let stop = |cell: &Cell| {
        visited += 1;
        *cell == to || visited > SEARCH_CELLS
    };
    let (path, _) = astar(&from, steps, at_best, stop)?;
    (path.last() == Some(&to)).then_some(path)
}

/// Whether the straight line crosses only passable cells. It may graze a corner, but not squeeze
/// between two cells that touch at one.
fn is_clear(map: &Map, from: MapPoint, to: MapPoint) -> bool {
    let (mut cell, goal) = (from.cell(), to.cell());
    let [dx, dy] = [to.x - from.x, to.y - from.y];
    // How far along an axis the line has gone when it leaves the cell.
    let to_edge = |index: i32, start: i32, delta: i32| {
        i64::from(((index + i32::from(delta > 0)) * CELL - start).abs())
    };
    while map.is_passable(cell) {
        if cell == goal {
            return true;
        }
        let across = to_edge(cell.x, from.x, dx) * i64::from(dy.abs());
        let down = to_edge(cell.y, from.y, dy) * i64::from(dx.abs());
        let step_x = cell.x != goal.x && (cell.y == goal.y || across <= down);
        let step_y = cell.y != goal.y && (cell.x == goal.x || down <= across);
        let next = Cell::new(
            cell.x + dx.signum() * i32::from(step_x),
            cell.y + dy.signum() * i32::from(step_y),
        );
        if !map.is_passable(Cell::new(next.x, cell.y))
            && !map.is_passable(Cell::new(cell.x, next.y))
        {
            return false;
        }
        cell = next;
    }
    false
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use warfog_core::Checker;

    use super::*;
    use crate::MapSetup;

    fn map(blocked: impl Fn(Cell) -> bool) -> Map {
        let rows = Area::of_map(4, 4).rows(|cell| if blocked(cell) { '^' } else { '.' });
        Map::read(&MapSetup::new(4, 4).terrain(rows), &Checker::default())
    }

    #[test]
    fn a_line_along_the_edge_of_a_mountain_is_one_leg() {
        let (from, to) = (MapPoint::new(-3500, 0), MapPoint::new(3500, 0));
        assert_eq!(find(&map(|cell| cell.y == -1), from, to), Ok(vec![to]));
    }

    #[test]
    fn a_diagonal_ridge_has_no_gaps() {
        let ridge = map(|cell| cell.x == -cell.y - 1);
        let way = find(&ridge, MapPoint::new(-1500, -1500), MapPoint::new(1500, 1500));
        assert_eq!(way.unwrap_err().code, codes::NO_ROUTE);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn a_route_stays_on_land_and_is_no_longer_than_the_best_chain_of_cells(
            a: u64, b: u64, from in [-4000..4000, -4000..4000], to in [-4000..4000, -4000..4000],
        ) {
            let (from, to) = (MapPoint::from(from), MapPoint::from(to));
            let ends = [from.cell(), to.cell()];
            let map = map(|c| !ends.contains(&c) && (a & b) >> (c.y * 8 + c.x + 36) & 1 == 1);
            let (way, chain) = (find(&map, from, to), search(&map, ends[0], ends[1]));
            prop_assert_eq!(way.is_ok(), chain.is_some());
            let (Ok(way), Some(chain)) = (way, chain) else { return Ok(()) };

            let chain: Vec<_> = chain.into_iter().map(Cell::centre).chain([to]).collect();
            let [way, chain] = [way, chain].map(|corners| legs(from, &corners, Millis::ZERO, 1000.into()));
            let arrival = |legs: &VecDeque<Leg>| legs.back().unwrap().ends_ms.get();
            prop_assert!(arrival(&way) <= arrival(&chain) + chain.len() as u64);
            for leg in way {
                for ms in (leg.starts_ms.get()..=leg.ends_ms.get()).step_by(7) {
                    let at = leg.position(ms.into());
                    let near = Area::new([at.x - 1, at.y - 1], [at.x + 1, at.y + 1]);
                    prop_assert!(near.cells().any(|p| map.is_passable(MapPoint::new(p.x, p.y).cell())));
                }
            }
        }
    }
}
