//! Why the viewer sees something or not: lines of sight on the map, and the same in words.

use std::fmt::{Result, Write};

use warfog::{
    CellShape,
    intelligence::{ExplainedSource, SightExplanation, SightReason},
};

use super::{frame::Frame, labels::shortened, map_data::MapData};

/// How many sources are shown, of those that reach farthest.
const SHOWN: usize = 5;
const CLEAR: &str = "#ffffff";
const BLOCKED: &str = "#ff9f1a";
const TOO_FAR: &str = "#8794ad";

pub fn draw(out: &mut String, data: &MapData, frame: Frame) -> Result {
    let Some(explanation) = &data.explanation else { return Ok(()) };
    let (grid, mut lines) = (data.grid, String::new());
    let target = grid.centre(explanation.cell);
    for source in explanation.sources.iter().take(SHOWN) {
        let colour = match source.blocked_by {
            _ if source.observes => CLEAR,
            Some(_) => BLOCKED,
            None => TOO_FAR,
        };
        let is_square = grid.shape() == CellShape::Square;
        let eye = if is_square { source.at } else { grid.centre(grid.cell_at(source.at)) };
        let pixel = |offset| frame.pixel_from(eye, offset);
        let ([from_x, from_y], [x, y]) = (pixel([0, 0]), pixel(grid.offset(eye, target)));
        write!(lines, r#"<g stroke="{colour}"><path d="M{from_x} {from_y}L{x} {y}"/>"#)?;
        let radius = i64::from(source.radius);
        let reach = if is_square {
            format!(r#"circle cx="{from_x}" cy="{from_y}" r="{}""#, pixel([radius, 0])[0] - from_x)
        } else {
            let corners = grid.neighbours(grid.cell_at(eye)).map(|next| {
                let [x, y] =
                    pixel(grid.offset(eye, grid.centre(next)).map(|it| it * radius / 1000));
                format!("{x},{y} ")
            });
            format!(r#"polygon points="{}""#, String::from_iter(corners))
        };
        write!(lines, r#"<{reach} stroke-dasharray="6 5"/>"#)?;
        if let Some([x, y]) = source.blocked_by.map(|cell| frame.pixel(grid.centre(cell))) {
            write!(lines, r#"<path stroke-width="4" d="M{x} {y}m-7 -7l14 14m0 -14l-14 14"/>"#)?;
        }
        writeln!(lines, "</g>")?;
    }
    writeln!(out, r#"<g class="explanation" fill="none" stroke-width="2">"#)?;
    frame.repeat(out, &lines)?;
    let [x, y] = frame.pixel(target);
    writeln!(out, r#"<circle cx="{x}" cy="{y}" r="14" stroke="{CLEAR}" stroke-width="3"/></g>"#)
}

pub fn lines(explanation: &SightExplanation) -> Vec<String> {
    let SightExplanation { reason, cell, army, stealth, sources, .. } = explanation;
    let subject = army.as_ref().map_or(format!("The cell {cell}"), |army| {
        format!("The army {} on {cell}", shortened(army.as_str(), 24))
    });
    let verdict = match reason {
        SightReason::InSight => "is in sight".into(),
        SightReason::Scanned => "is shown by a scan".into(),
        SightReason::OwnSide => "is on the player's side".into(),
        SightReason::Stealth => format!("is hidden by its stealth of {stealth}"),
        SightReason::Blocked => "is hidden by terrain".into(),
        SightReason::OffMap => "is off the map".into(),
        _ => "is out of range".to_owned(),
    };
    let more = (sources.len() > SHOWN).then(|| format!("and {} more", sources.len() - SHOWN));
    let sources = sources.iter().take(SHOWN).map(describe);
    [format!("{subject} {verdict}.")].into_iter().chain(sources).chain(more).collect()
}

fn describe(source: &ExplainedSource) -> String {
    let ExplainedSource { id, distance, radius, elevation, detect, .. } = source;
    let outcome = match source.blocked_by {
        _ if source.observes => "observes the cell".into(),
        Some(cell) => format!("is blocked by {cell}"),
        None => "does not reach it".to_owned(),
    };
    let id = shortened(id, 24);
    format!(
        "{id} {outcome}: distance {distance}, radius {radius}, elevation {elevation}, detect {detect}"
    )
}
