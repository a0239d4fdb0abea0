//! Terrain, fog and borders as hexagons, measured in cells.

use std::{
    collections::BTreeMap,
    fmt::{Result, Write},
};

use warfog::{Cell, CellShape, contracts::Visibility};

use super::{
    frame::{Frame, HEX_LINE_SPACING},
    map_data::MapData,
    square_cells::{DARK, terrain_style},
};

/// The corners of a hexagon in a row, in hundredths of a cell from the north-west corner of its
/// square. The edge toward each neighbour runs from the corner with the same index to the next.
const CORNERS: [[i32; 2]; 6] = [[0, 83], [0, 17], [50, -17], [100, 17], [100, 83], [50, 117]];

pub fn draw(out: &mut String, data: &MapData, frame: Frame) -> Result {
    let (plane, first) = (data.grid.without_wrap(), frame.area.min);
    let turn = |[x, y]: [i32; 2]| if plane.shape() == CellShape::HexRows { [x, y] } else { [y, x] };
    // A shifted line is moved as a whole, so that the patterns move with it.
    let shift = |cell: Cell| turn([turn(cell.into())[1] & 1, 0]).map(|it| it * 50);
    let corner = |cell: Cell, index: usize| {
        let [x, y] = turn(CORNERS[index % 6]);
        [(cell.x - first.x) * 100 + x, (cell.y - first.y) * 100 + y]
    };
    let shifted_corner = |cell, index| {
        let ([x, y], [east, south]) = (corner(cell, index), shift(cell));
        format!("{} {}", x + east, y + south)
    };
    let steps = (1..6).map(|to| turn([0, 1].map(|axis| CORNERS[to][axis] - CORNERS[to - 1][axis])));
    let hexagon = format!("l{}z", steps.map(|[x, y]| format!("{x} {y} ")).collect::<String>());

    let mut land = BTreeMap::<_, String>::new();
    let mut borders = BTreeMap::<_, [String; 2]>::new();
    let owner = |cell| data.borders.get(&data.grid.wrap_cell(cell));
    for cell in frame.area.cells() {
        let visibility = data.visibility(cell);
        let terrain = (visibility != Visibility::Unexplored).then(|| data.terrain(cell).symbol());
        let [x, y] = corner(cell, 0);
        write!(land.entry((visibility, terrain, shift(cell))).or_default(), "M{x} {y}{hexagon}")?;
        if owner(cell).is_some() {
            let [tint, outline] = borders.entry(data.colour(owner(cell))).or_default();
            write!(tint, "M{}{hexagon}", shifted_corner(cell, 0))?;
            for (index, next) in plane.neighbours(cell).enumerate() {
                if owner(next) != owner(cell) {
                    let [from, to] = [index, index + 1].map(|it| shifted_corner(cell, it));
                    write!(outline, "M{from}L{to}")?;
                }
            }
        }
    }

    let scale = turn([1000, HEX_LINE_SPACING as i32]).map(|it| i64::from(it) * frame.block_pixels);
    let ([across, down], [left, top]) = (scale, turn([0, 17]));
    writeln!(out, r#"<g transform="scale({across}e-5 {down}e-5) translate({left} {top})">"#)?;
    for (number, ((visibility, terrain, [x, y]), path)) in land.into_iter().enumerate() {
        let (class, opacity) = match visibility {
            Visibility::Observed => ("observed", "1"),
            Visibility::Explored => ("explored", ".4"),
            _ => ("unexplored", "1"),
        };
        let (colour, pattern) = terrain.map_or((DARK, "grass"), terrain_style);
        write!(
            out,
            r#"<g class="{class} hexes" transform="translate({x} {y})" opacity="{opacity}">"#
        )?;
        write!(out, r#"<g fill="{colour}"><path id="land-{number}" d="{path}"/></g>"#)?;
        // The grass has the lines of squares in it.
        if pattern != "grass" {
            let scaled = format!(r##"href="#{pattern}" patternTransform="scale(100)""##);
            write!(out, r#"<pattern id="cover-{number}" {scaled}/>"#)?;
            write!(out, r##"<use href="#land-{number}" fill="url(#cover-{number})"/>"##)?;
        }
        writeln!(out, "</g>")?;
    }
    let width = 200 / frame.block_pixels;
    for (colour, [tint, outline]) in borders {
        writeln!(out, r#"<path fill="{colour}" opacity=".2" d="{tint}"/>"#)?;
        writeln!(
            out,
            r#"<path class="border" stroke="{colour}" stroke-width="{width}" d="{outline}"/>"#
        )?;
    }
    writeln!(out, "</g>")
}
