use std::cell::Cell as Counter;

use warfog_core::{Area, Cell, Grid};

use super::{
    cache::Borders,
    claim::{BorderMap, CityIndex, Claim, Holder},
};

fn claim(owner: &str, at: [i32; 2], culture: u64) -> Claim {
    let holder = Holder { owner: owner.into(), city: format!("{at:?}").into() };
    Claim {
        holder,
        cell: at.into(),
        grid: Grid::SQUARE,
        level: culture.max(1).ilog10() + 1,
        culture,
    }
}

fn map(is_ocean: &dyn Fn(Cell) -> bool) -> BorderMap<'_> {
    BorderMap { grid: Grid::SQUARE, area: Area::of_map(20, 20), ocean_rank: 2, is_ocean }
}

fn drawn(claims: &[Claim], is_ocean: &dyn Fn(Cell) -> bool) -> Borders {
    let mut borders = Borders::default();
    claims.iter().enumerate().for_each(|(index, claim)| borders.set(index, Some(claim.clone())));
    borders.redraw(&map(is_ocean));
    borders
}

fn city(borders: &Borders, cell: [i32; 2]) -> Option<CityIndex> {
    borders.city_at(cell.into()).map(|(index, _)| index)
}

fn size(borders: &Borders) -> usize {
    borders.held_in(Area::of_map(99, 99)).count()
}

#[test]
fn the_five_first_levels_hold_9_21_37_61_and_89_cells() {
    let cells = |culture| size(&drawn(&[claim("red", [0, 0], culture)], &|_| false));
    assert_eq!([0, 10, 100, 1000, 10_000].map(cells), [9, 21, 37, 61, 89]);
}

#[test]
fn a_claim_stops_at_the_edge_of_the_map_and_two_ranks_into_the_ocean() {
    assert_eq!(size(&drawn(&[claim("red", [-20, 19], 0)], &|_| false)), 4);
    assert_eq!(size(&drawn(&[claim("red", [0, 0], 10_000)], &|_| true)), 21);
}

#[test]
fn rank_comes_before_culture_and_culture_before_age() {
    let between = |red, blue| {
        let borders = drawn(&[claim("red", [0, 0], red), claim("blue", [4, 0], blue)], &|_| false);
        [1, 2].map(|x| city(&borders, [x, 0]))
    };
    assert_eq!(between(10, 99_999), [Some(0), Some(1)]);
    assert_eq!(between(10, 11), [Some(0), Some(1)]);
    assert_eq!(between(11, 11), [Some(0), Some(0)]);
}

#[test]
fn a_gap_is_filled_between_cells_of_one_player_and_west_to_east_first() {
    let (west, east) = (claim("red", [-2, 0], 0), claim("red", [2, 0], 0));
    let (north, south) = (claim("blue", [0, -2], 0), claim("blue", [0, 2], 0));
    let all = [north.clone(), south.clone(), west.clone(), east];
    assert_eq!(city(&drawn(&all, &|_| false), [0, 0]), Some(2));
    let mixed = [north, south, west, claim("green", [2, 0], 0)];
    assert_eq!(city(&drawn(&mixed, &|_| false), [0, 0]), Some(0));
    assert_eq!(city(&drawn(&mixed[2..], &|_| false), [0, 0]), None);
}

#[test]
fn an_ocean_gap_is_filled_only_near_one_of_the_two_cities() {
    let strait = |cell: Cell| cell.x == 0;
    let far = [claim("red", [-3, 0], 10), claim("red", [3, 0], 10)];
    assert_eq!(city(&drawn(&far, &|_| false), [0, 0]), Some(0));
    assert_eq!(city(&drawn(&far, &strait), [0, 0]), None);
    let near = [claim("red", [-3, 0], 10), claim("red", [2, 0], 0)];
    assert_eq!(city(&drawn(&near, &strait), [0, 0]), Some(1));
}

#[test]
fn culture_that_overturns_no_tie_draws_nothing_and_one_that_does_draws_only_there() {
    let reads = Counter::new(0);
    let is_ocean = |_| reads.replace(reads.get() + 1) == u32::MAX;
    let cities = [[0, 0], [6, 0], [-15, -15]].map(|at| claim("red", at, 100));
    let mut borders = drawn(&cities, &is_ocean);
    let mut turn = |index, culture| {
        reads.set(0);
        borders.set_culture(index, culture);
        borders.review_ties();
        let changes = borders.redraw(&map(&is_ocean));
        (Vec::from_iter(changes.iter().map(|change| change.cell.x)), reads.get() > 0)
    };
    assert_eq!(turn(0, 200), (vec![], false));
    assert_eq!(turn(2, 900), (vec![], false));
    assert_eq!(turn(1, 201), (vec![3; 3], true));
    assert_eq!(turn(1, 300), (vec![], false));
}
