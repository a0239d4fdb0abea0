//! Fog on hexes and across seams, against a plain reading of the manual's rule.

use std::collections::BTreeSet;

use warfog_core::{contracts::*, *};
use warfog_intelligence::{FogMap, FogSource};

use crate::plain_sight::seen_from;

pub fn random_grid(roll: Roll) -> (CellShape, Wrap) {
    let shapes = [CellShape::Square, CellShape::HexRows, CellShape::HexColumns];
    (
        *roll.id("shape").pick(&shapes).unwrap(),
        *roll.id("wrap").pick(&[Wrap::None, Wrap::X, Wrap::Xy]).unwrap(),
    )
}

/// Whether one side of the line between two centres is free of walls.
fn is_line_free(from: Cell, to: Cell, plane: Grid, blocks: impl Fn(Cell) -> bool) -> bool {
    let (a, b, steps) = (plane.centre(from), plane.centre(to), plane.ring(from, to) as i32);
    [1, -1].into_iter().any(|side| {
        let at = |step| {
            MapPoint::new(
                a.x + (b.x - a.x) * step / steps + 5 * side,
                a.y + (b.y - a.y) * step / steps + side,
            )
        };
        (1..steps).all(|step| !blocks(plane.cell_at(at(step))))
    })
}

fn plain_sight(
    at: MapPoint,
    radius: u32,
    grid: Grid,
    map: Area,
    walls: &BTreeSet<Cell>,
) -> BTreeSet<Cell> {
    let (plane, blocks) = (grid.without_wrap(), |cell| walls.contains(&grid.wrap_cell(cell)));
    let (from, around) = (plane.cell_at(at), map.grown(30));
    let seen = if grid.shape() == CellShape::Square {
        seen_from(at, radius, around, blocks)
    } else {
        let in_range = around.cells().filter(|cell| plane.ring(from, *cell) <= radius / 1000);
        in_range.filter(|cell| is_line_free(from, *cell, plane, blocks)).collect()
    };
    let is_shorter_way = |cell: &Cell| {
        let [a, b] = [from, *cell].map(|it| plane.centre(it));
        grid.offset(a, b).map(i64::abs) == plane.offset(a, b).map(i64::abs)
    };
    let seen = seen.into_iter().filter(is_shorter_way).map(|cell| grid.wrap_cell(cell));
    seen.filter(|cell| map.contains(*cell)).collect()
}

fn observed(fog: &mut FogMap, source: FogSource) -> BTreeSet<Cell> {
    fog.update(0, &[source]);
    fog.area().cells().filter(|cell| fog.visibility(0, *cell) == Visibility::Observed).collect()
}

#[test]
fn fog_and_its_bytes_follow_the_rule_on_every_grid_and_hexes_see_each_other_alike() {
    for seed in 0..250 {
        let roll = Rolls::new("grids").roll("map").number(seed);
        let [across, down] = ["x", "y"].map(|axis| *roll.id(axis).pick(&[1, 3, 9, 13]).unwrap());
        let (map, (shape, wrap)) = (Area::of_map(across, down), random_grid(roll));
        let mut fog = FogMap::with_grid(map, shape, wrap).unwrap();
        let (grid, percent) = (fog.grid(), *roll.id("walls").pick(&[0, 4, 10, 30]).unwrap());
        let cells = Vec::from_iter(map.cells());
        let walls =
            cells.iter().zip(0..).filter(|(_, number)| roll.number(*number).chance(percent));
        let walls = BTreeSet::from_iter(walls.map(|(cell, _)| *cell));
        walls.iter().for_each(|cell| fog.set_blocks(Area::new(*cell, *cell), 1).unwrap());
        let mut fog = FogMap::load(&fog.save()).unwrap();
        for roll in (0..4).map(|number| roll.id("source").number(number)) {
            let cell = *roll.pick(&cells).unwrap();
            let [x, y] = ["x", "y"].map(|axis| roll.id(axis).below(660) as i32 - 330);
            let at = MapPoint::new(grid.centre(cell).x + x, grid.centre(cell).y + y);
            let radius = *roll
                .id("radius")
                .pick(&[0, 999, 1000, 2500, 5000, 8000, 8999, 9000, 20_000])
                .unwrap();
            let seen = observed(&mut fog, FogSource::new(at, radius));
            assert_eq!(
                seen,
                plain_sight(at, radius, grid, map, &walls),
                "seed {seed}, {at}, {radius}"
            );

            let area = map.grown(3);
            let mut bytes = vec![7; area.cells().count()];
            fog.copy_bytes(0, area, &mut bytes).unwrap();
            assert!(
                area.cells()
                    .zip(bytes)
                    .all(|(it, byte)| (byte == 255) == seen.contains(&grid.wrap_cell(it)))
            );
            for other in (0..4)
                .map(|it| *roll.number(it).pick(&cells).unwrap())
                .filter(|_| shape != CellShape::Square)
            {
                let back = observed(&mut fog, FogSource::new(grid.centre(other), radius));
                assert_eq!(
                    back.contains(&cell),
                    seen.contains(&other),
                    "seed {seed}, {cell} and {other}"
                );
            }
        }
    }
}

#[test]
fn far_sources_and_the_longest_radius_are_safe_on_every_grid() {
    for seed in 0..40 {
        let ((shape, wrap), map) = (
            random_grid(Rolls::new("").roll("far").number(seed)),
            Area::new([2040, -2048], [2047, -2045]),
        );
        let mut fog = FogMap::with_grid(map, shape, wrap).unwrap();
        fog.set_blocks(Area::new(map.max, map.max), (seed % 2) as u8).unwrap();
        fog.update(
            0,
            &[[i32::MAX, i32::MIN], [i32::MIN, i32::MAX]].map(|at| FogSource::new(at, u32::MAX)),
        );
        let source = FogSource::new(fog.grid().centre(map.max), u32::MAX);
        assert_eq!(observed(&mut fog, source).len(), 32, "{shape:?} {wrap:?}");
    }
}

#[test]
fn an_odd_number_of_shifted_lines_cannot_wrap() {
    let refusal = |shape| FogMap::with_grid(Area::new([0, 0], [4, 4]), shape, Wrap::X).err();
    assert_eq!(refusal(CellShape::HexRows), None);
    assert!(refusal(CellShape::HexColumns).unwrap().message.starts_with("area: 5 lines of hexes"));
}
