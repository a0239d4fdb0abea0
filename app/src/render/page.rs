//! The whole picture: its heading, the map and its legend.

use std::{collections::BTreeSet, fmt::Write};

use anyhow::Result;
use warfog::{CellShape, Wrap};

use super::{
    explanation,
    frame::Frame,
    guides, hex_cells,
    labels::{escaped, shortened, width_of},
    map_data::MapData,
    markers, square_cells,
};
use crate::text;

// In pixels.
const MIN_PAGE_WIDTH: i64 = 860;
const MARGIN: i64 = 24;
const HEADING: i64 = 72;
const LEGEND: i64 = 80;
const NOTE: i64 = 20;

pub fn draw(
    data: &MapData,
    title: Option<&str>,
    whole_map: bool,
    coordinates: bool,
) -> Result<String> {
    let (frame, mut out) = (Frame::of(data, whole_map), String::new());
    let [across, down] = frame.pixels();
    let notes = data.explanation.as_ref().map(explanation::lines).unwrap_or_default();
    let (width, end) = (MIN_PAGE_WIDTH.max(across + 2 * MARGIN), HEADING + down + LEGEND);
    let height = end + NOTE * notes.len() as i64;
    let title = escaped(&shortened(title.unwrap_or("Warfog"), 60));
    let viewer =
        escaped(&shortened(data.viewer.player().map_or("the host", |it| data.name(it)), 40));
    let (time, turn) = (text::format_time(data.game.time_ms), data.game.turn);
    let [min, max] = [frame.area.min, frame.area.max].map(|cell| data.grid.wrap_cell(cell));
    let seam =
        if data.grid.wrap() == Wrap::None { "" } else { " · the map wraps at the dashed lines" };
    let (left, symbols) = ((width - across) / 2, include_str!("symbols.svg"));
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{title}, as {viewer} sees it</title>
{symbols}<rect width="{width}" height="{height}" fill="#171c26"/>
<text class="title" x="{MARGIN}" y="35">{title}</text>
<text class="aside" x="{MARGIN}" y="56">As {viewer} sees it at {time}, turn {turn} · cells {min} to {max}{seam}</text>
<svg x="{left}" y="{HEADING}" width="{across}" height="{down}">"##
    )?;
    if data.grid.shape() == CellShape::Square
        || frame.block_pixels < square_cells::MIN_PATTERN_PIXELS
    {
        square_cells::draw(&mut out, data, frame)?;
    } else {
        writeln!(out, r#"<rect width="{across}" height="{down}" fill="{}"/>"#, square_cells::DARK)?;
        hex_cells::draw(&mut out, data, frame)?;
    }
    guides::seams(&mut out, data, frame)?;
    if coordinates {
        guides::coordinates(&mut out, data, frame)?;
    }
    explanation::draw(&mut out, data, frame)?;
    markers::draw(&mut out, data, frame)?;
    writeln!(
        out,
        r##"</svg>
<rect x="{left}" y="{HEADING}" width="{across}" height="{down}" fill="none" stroke="#39435a"/>"##
    )?;
    legend(&mut out, data, frame, [width, HEADING + down + 26])?;
    for (y, note) in (end + 4..).step_by(NOTE as usize).zip(notes) {
        writeln!(out, r#"<text class="aside" x="{MARGIN}" y="{y}">{}</text>"#, escaped(&note))?;
    }
    Ok(out + "</svg>\n")
}

fn legend(out: &mut String, data: &MapData, frame: Frame, [width, top]: [i64; 2]) -> Result<()> {
    let own = data.colour(data.viewer.player());
    let entries = [
        ("swatch", "#93ad68", "in sight"),
        ("swatch", "#46533a", "explored"),
        ("swatch", square_cells::DARK, "unexplored"),
        ("march", own, if data.viewer.player().is_some() { "own march" } else { "march" }),
        ("contact", markers::SEEN, "army in sight"),
        ("contact", markers::REMEMBERED, "last contact"),
    ];
    let sites = data.sites.iter().filter(|(site, _)| frame.shows(site.at));
    let mut owners = Vec::from_iter(BTreeSet::from_iter(sites.flat_map(|(site, _)| &site.owner)));
    owners.sort_by_key(|owner| !data.is_own(Some(owner)));
    let players = owners.into_iter().map(|it| ("swatch", data.colour(Some(it)), data.name(it)));
    for (y, row) in [(top, entries.to_vec()), (top + 30, players.collect())] {
        let mut x = MARGIN + 10;
        for (index, (symbol, colour, text)) in row.iter().enumerate() {
            let text = shortened(text, 24);
            if y > top && x + width_of(&text) > width - 160 {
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
