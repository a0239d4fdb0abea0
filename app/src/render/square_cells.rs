//! Terrain, fog and borders, as squares, which also serve for hexagons too small to make out. Each is
//! drawn as a few paths of runs along the rows, measured in blocks.

use std::{
    collections::BTreeMap,
    fmt::{Result, Write},
};

use warfog::{Area, Cell, PlayerId, contracts::Visibility};

use super::{frame::Frame, map_data::MapData};

pub const DARK: &str = "#0b0e14";
/// Below this many pixels in a cell, trees and peaks are only noise.
pub const MIN_PATTERN_PIXELS: i64 = 12;

/// The colour for a terrain's symbol, and the pattern on it.
pub fn terrain_style(terrain: char) -> (&'static str, &'static str) {
    match terrain {
        'f' => ("#6b9455", "trees"),
        'h' => ("#b3ac70", "hills"),
        '^' => ("#958d80", "peaks"),
        '~' => ("#62a5bf", "waves"),
        'o' => ("#3a729e", "waves"),
        _ => ("#93ad68", "grass"),
    }
}

pub fn draw(out: &mut String, data: &MapData, frame: Frame) -> Result {
    let ([across, down], scale) = (frame.blocks(), frame.block_pixels);
    let blocks = Area::new([0, 0], [across - 1, down - 1]);
    let (Cell { x: west, y: north }, size) = (frame.area.min, frame.block_cells);
    let cells = |Cell { x, y }| {
        let [x, y] = [west + x * size, north + y * size];
        Area::new([x, y], [x + size - 1, y + size - 1]).intersect(frame.area).cells()
    };
    // A block shows the best known of its cells, so that no scout's trail is lost.
    let best = |block| cells(block).map(|cell| (data.visibility(cell), cell)).max();
    let shown: Vec<_> = blocks.cells().filter_map(best).collect();
    let at = |block: Cell| blocks.index_of(block).map(|index| shown[index]);
    let known = |block| at(block).map(|it| it.0).filter(|it| *it != Visibility::Unexplored);

    let [x, y] = frame.squeeze().map(|thousandths| thousandths * scale);
    writeln!(out, r#"<g transform="scale({x}e-3 {y}e-3)" fill="none">"#)?;
    writeln!(out, r#"<rect width="{across}" height="{down}" fill="{DARK}"/>"#)?;
    writeln!(out, r#"<mask id="fog"><g filter="url(#soft)" class="runs">"#)?;
    // It reaches past the frame, or the blur would darken the map's edge.
    let beyond = blocks.grown(1);
    let inward = |Cell { x, y }| known(Cell::new(x.clamp(0, across - 1), y.clamp(0, down - 1)));
    for (visibility, path) in runs(beyond, inward) {
        let (class, light) = match visibility {
            Visibility::Observed => ("observed", "#fff"),
            _ => ("explored", "#6e6e6e"),
        };
        writeln!(out, r#"<path class="{class}" stroke="{light}" d="{path}"/>"#)?;
    }
    writeln!(out, r#"</g></mask><g mask="url(#fog)" class="runs">"#)?;
    writeln!(out, r#"<rect width="{across}" height="{down}"/>"#)?;
    // The fog's soft edge fades out over the blocks next to the known ones.
    let terrain = |block: Cell| {
        let near = Area::new(block, block).grown(1).cells().find_map(known);
        near.and(at(block)).map(|(_, cell)| data.terrain(cell).symbol())
    };
    for (terrain, path) in runs(blocks, terrain) {
        let (colour, pattern) = terrain_style(terrain);
        let id = format!("land-{}", u32::from(terrain));
        writeln!(out, r#"<g stroke="{colour}"><path id="{id}" d="{path}"/></g>"#)?;
        if scale >= MIN_PATTERN_PIXELS {
            writeln!(
                out,
                r##"<use href="#{id}" stroke="url(#{pattern})" shape-rendering="auto"/>"##
            )?;
        }
    }
    writeln!(out, "</g>")?;

    let mut owners = BTreeMap::new();
    let held = data.borders.iter().map(|(cell, owner)| (frame.shown_copy(*cell), owner));
    for (cell, owner) in held.filter(|(cell, _)| frame.area.contains(*cell)) {
        owners.insert(Cell::new((cell.x - west) / size, (cell.y - north) / size), owner);
    }
    borders(out, data, blocks, &owners, scale)?;
    writeln!(out, "</g>")
}

fn borders(
    out: &mut String,
    data: &MapData,
    blocks: Area,
    owners: &BTreeMap<Cell, &PlayerId>,
    scale: i64,
) -> Result {
    let mut outlines = BTreeMap::<_, String>::new();
    for (&Cell { x, y }, &owner) in owners {
        let outline = outlines.entry(data.colour(Some(owner))).or_default();
        for ([dx, dy], [left, top], line) in [
            ([0, -1], [x, y], "h1"),
            ([0, 1], [x, y + 1], "h1"),
            ([-1, 0], [x, y], "v1"),
            ([1, 0], [x + 1, y], "v1"),
        ] {
            if owners.get(&Cell::new(x + dx, y + dy)) != Some(&owner) {
                write!(outline, "M{left} {top}{line}")?;
            }
        }
    }
    for (colour, path) in runs(blocks, |block| Some(data.colour(Some(owners.get(&block)?)))) {
        writeln!(out, r#"<path class="runs" stroke="{colour}" opacity=".2" d="{path}"/>"#)?;
    }
    let pixels = if scale >= MIN_PATTERN_PIXELS { 2 } else { 1 };
    let thousandths = pixels * 1000 / scale;
    outlines.iter().try_for_each(|(colour, path)| {
        writeln!(
            out,
            r#"<path class="border" stroke="{colour}" stroke-width="{thousandths}e-3" d="{path}"/>"#
        )
    })
}

/// For each value, a path whose stroke, one block wide, covers the blocks that have it.
fn runs<T: Ord + Copy>(area: Area, value: impl Fn(Cell) -> Option<T>) -> Vec<(T, String)> {
    let mut paths = BTreeMap::<T, (Cell, String)>::new();
    for y in area.min.y..=area.max.y {
        let row: Vec<_> = (area.min.x..=area.max.x).map(|x| (x, value(Cell::new(x, y)))).collect();
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            let (x, Some(value)) = run[0] else { continue };
            let (pen, path) = paths.entry(value).or_insert((Cell::default(), "M0 .5".into()));
            *path += &format!("m{} {}h{}", x - pen.x, y - pen.y, run.len());
            *pen = Cell::new(x + run.len() as i32, y);
        }
    }
    paths.into_iter().map(|(value, (_, path))| (value, path)).collect()
}
