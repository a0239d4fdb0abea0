//! The sheet: which part of the map it shows at what scale, its heading and its legend.

use std::{collections::BTreeSet, fmt::Write};

use anyhow::Result;
use warfog::{Area, CELL, MapPoint};

use super::{
    chart::Chart,
    labels::{escaped, shortened, width_of},
    land, markers,
};
use crate::cli::show;

/// A map of up to this many cells on a side is always shown whole.
const SMALL: u64 = 64;
/// In pixels, like all that follows. The map fits into a square of this side.
const MAP_SIDE: i64 = 1344;
const LARGEST_CELL: i64 = 40;
const NARROWEST_PAGE: i64 = 860;
const MARGIN: i64 = 24;
const HEADING: i64 = 72;
const LEGEND: i64 = 80;
/// Blocks along the map's side, at most. It bounds the size of the file.
const BLOCKS: u64 = MAP_SIDE as u64 / 4;

/// The part of the map that is drawn, in square blocks. A block is a cell unless that is too small.
#[derive(Clone, Copy)]
pub struct Frame {
    pub area: Area,
    pub block_cells: i32,
    pub block_pixels: i64,
}

impl Frame {
    fn of(chart: &Chart, whole_map: bool) -> Self {
        let map = chart.map;
        let known =
            chart.known_area().filter(|_| !whole_map && map.width().max(map.height()) > SMALL);
        let area = known.map_or(map, |known| {
            let [x, y] = [(known.width(), 48), (known.height(), 32)]
                .map(|(side, least)| ((least - side as i32) / 2).max(3));
            let Area { min, max } = known;
            Area::new([min.x - x, min.y - y], [max.x + x, max.y + y]).intersect(map)
        });
        let side = area.width().max(area.height());
        let block_cells = side.div_ceil(BLOCKS);
        let block_pixels = (MAP_SIDE / side.div_ceil(block_cells) as i64).min(LARGEST_CELL);
        Self { area, block_cells: block_cells as i32, block_pixels }
    }

    /// Across and down.
    pub fn blocks(self) -> [i32; 2] {
        let sides = [self.area.width(), self.area.height()];
        sides.map(|side| side.div_ceil(self.block_cells as u64) as i32)
    }

    pub fn pixels(self) -> [i64; 2] {
        self.blocks().map(|blocks| i64::from(blocks) * self.block_pixels)
    }

    pub fn pixel(self, at: MapPoint) -> [i64; 2] {
        [(at.x, self.area.min.x), (at.y, self.area.min.y)].map(|(at, first)| {
            (i64::from(at) - i64::from(first * CELL)) * self.block_pixels
                / i64::from(CELL * self.block_cells)
        })
    }
}

pub fn draw(chart: &Chart, title: Option<&str>, whole_map: bool) -> Result<String> {
    let (frame, mut out) = (Frame::of(chart, whole_map), String::new());
    let [across, down] = frame.pixels();
    let (width, height) = (NARROWEST_PAGE.max(across + 2 * MARGIN), HEADING + down + LEGEND);
    let title = escaped(&shortened(title.unwrap_or("Warfog"), 60));
    let viewer =
        escaped(&shortened(chart.viewer.player().map_or("the host", |it| chart.name(it)), 40));
    let (time, turn, Area { min, max }) =
        (show::clock(chart.game.time_ms), chart.game.turn, frame.area);
    let (left, symbols) = ((width - across) / 2, include_str!("symbols.svg"));
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{title}, as {viewer} sees it</title>
{symbols}<rect width="{width}" height="{height}" fill="#171c26"/>
<text class="title" x="{MARGIN}" y="35">{title}</text>
<text class="aside" x="{MARGIN}" y="56">As {viewer} sees it at {time}, turn {turn} · cells {min} to {max}</text>
<svg x="{left}" y="{HEADING}" width="{across}" height="{down}">"##
    )?;
    land::draw(&mut out, chart, frame)?;
    markers::draw(&mut out, chart, frame)?;
    writeln!(
        out,
        r##"</svg>
<rect x="{left}" y="{HEADING}" width="{across}" height="{down}" fill="none" stroke="#39435a"/>"##
    )?;
    legend(&mut out, chart, frame, [width, HEADING + down + 26])?;
    Ok(out + "</svg>\n")
}

fn legend(out: &mut String, chart: &Chart, frame: Frame, [width, top]: [i64; 2]) -> Result<()> {
    let own = chart.colour(chart.viewer.player());
    let signs = [
        ("swatch", "#93ad68", "in sight"),
        ("swatch", "#46533a", "explored"),
        ("swatch", land::DARK, "unexplored"),
        ("march", own, if chart.viewer.player().is_some() { "own march" } else { "march" }),
        ("contact", markers::SEEN, "army in sight"),
        ("contact", markers::REMEMBERED, "last contact"),
    ];
    let sites = chart.sites.iter().filter(|(site, _)| frame.area.contains(site.at.cell()));
    let mut owners = Vec::from_iter(BTreeSet::from_iter(sites.flat_map(|(site, _)| &site.owner)));
    owners.sort_by_key(|owner| !chart.is_own(Some(owner)));
    let players = owners.into_iter().map(|it| ("swatch", chart.colour(Some(it)), chart.name(it)));
    for (y, row) in [(top, signs.to_vec()), (top + 30, players.collect())] {
        let mut x = MARGIN + 10;
        for (index, (symbol, colour, text)) in row.iter().enumerate() {
            let text = shortened(text, 24);
            if x + width_of(&text) > width - 160 {
                let (y, more) = (y + 4, row.len() - index);
                writeln!(out, r#"<text class="aside" x="{x}" y="{y}">and {more} more</text>"#)?;
                break;
            }
            write!(out, r##"<use href="#{symbol}" x="{x}" y="{y}" fill="{colour}"/>"##)?;
            writeln!(
                out,
                r#"<text class="aside" x="{}" y="{}">{}</text>"#,
                x + 16,
                y + 4,
                escaped(&text)
            )?;
            x += width_of(&text) + 56;
        }
    }
    Ok(())
}
