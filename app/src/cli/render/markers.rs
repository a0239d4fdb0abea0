//! What stands above the fog: landmarks, the viewer's marches, and contacts.

use std::fmt::{Result, Write};

use warfog::{
    MapPoint,
    contracts::{Contact, Landmark, SiteKind},
    world::{MarchState, MarchView, Purpose},
};

use super::{
    chart::Chart,
    labels::{Labels, escaped},
    page::Frame,
};
use crate::cli::show;

pub const SEEN: &str = "#f0362e";
pub const REMEMBERED: &str = "#f3c4bf";
/// With more markers than this, all that are not the viewer's own concern are plain dots.
const CROWDED: usize = 300;

struct Marker {
    at: MapPoint,
    symbol: &'static str,
    colour: &'static str,
    /// Where it is heading, corner by corner.
    way: Vec<MapPoint>,
    heading: String,
    detail: String,
    is_minor: bool,
}

pub fn draw(out: &mut String, chart: &Chart, frame: Frame) -> Result {
    // The first get the best places for their labels, and are drawn on top.
    let mut markers: Vec<_> = chart.contacts.iter().map(|it| contact(chart, it)).collect();
    markers.extend(chart.marches.iter().map(|it| march(chart, it)));
    markers.extend(chart.sites.iter().map(|(it, known)| site(chart, it, known)));
    markers.retain(|marker| frame.area.contains(marker.at.cell()));
    markers.sort_by_key(|marker| marker.is_minor);
    let is_crowded = markers.len() > CROWDED;
    let mut dots = markers.split_off(markers.partition_point(|it| !(is_crowded && it.is_minor)));

    dots.sort_by_key(|dot| dot.colour);
    for dots in dots.chunk_by(|a, b| a.colour == b.colour) {
        let path = dots.iter().map(|dot| frame.pixel(dot.at)).map(|[x, y]| format!("M{x} {y}h0"));
        let (colour, path) = (dots[0].colour, path.collect::<String>());
        write!(out, r#"<path class="dots" stroke="{colour}" d="{path}"/>"#)?;
    }
    for Marker { at, colour, way, .. } in markers.iter().filter(|it| !it.way.is_empty()) {
        let corners = [at].into_iter().chain(way).map(|at| frame.pixel(*at));
        let points = corners.map(|[x, y]| format!("{x},{y} ")).collect::<String>();
        writeln!(out, r#"<polyline class="way" stroke="{colour}" points="{points}"/>"#)?;
    }
    for Marker { at, symbol, colour, heading, detail, .. } in markers.iter().rev() {
        let ([x, y], title) = (frame.pixel(*at), escaped(&format!("{heading}: {detail}")));
        write!(out, r##"<use href="#{symbol}" x="{x}" y="{y}" fill="{colour}">"##)?;
        writeln!(out, "<title>{title}</title></use>")?;
    }
    let mut labels = Labels::around(markers.iter().map(|it| frame.pixel(it.at)), frame.pixels());
    for Marker { at, colour, heading, detail, is_minor, .. } in markers.iter().take(CROWDED) {
        let colour = if *colour == SEEN { "#ff8a80" } else { colour };
        let at = frame.pixel(*at);
        if !labels.place(out, at, colour, [heading, detail])? && *is_minor {
            labels.place(out, at, colour, [heading, ""])?;
        }
    }
    Ok(())
}

fn contact(chart: &Chart, contact: &Contact) -> Marker {
    let size = format!("~{}-{} soldiers", contact.min, contact.max);
    let owner = contact.owner.as_ref().map(|owner| chart.name(owner));
    let (colour, heading, detail) = if contact.visible {
        (SEEN, size, owner.unwrap_or("unidentified").to_owned())
    } else {
        let minutes = (chart.game.time_ms - contact.seen_ms).get() / 60_000;
        let of = owner.map(|owner| format!(" of {owner}")).unwrap_or_default();
        (REMEMBERED, format!("contact {minutes} min ago"), size + &of)
    };
    let way = Vec::from_iter((contact.visible && contact.to != contact.at).then_some(contact.to));
    Marker { at: contact.at, symbol: "contact", colour, way, heading, detail, is_minor: false }
}

fn march(chart: &Chart, march: &MarchView) -> Marker {
    let detail = match (march.state, march.purpose) {
        (MarchState::Returning, _) => "returning",
        (MarchState::Holding, Purpose::Gather) => "gathering",
        (MarchState::Holding, _) => "watching",
        (_, Purpose::Attack) => "attacking",
        (_, Purpose::Gather) => "going to gather",
        (_, Purpose::Reinforce) => "reinforcing",
        _ => "scouting",
    };
    Marker {
        at: march.at,
        symbol: "march",
        colour: chart.colour(Some(&march.owner)),
        way: march.way.iter().map(|corner| corner.at).collect(),
        heading: show::counted(march.soldiers as usize, "soldier"),
        detail: detail.into(),
        is_minor: !chart.is_own(Some(&march.owner)),
    }
}

fn site(chart: &Chart, site: &Landmark, known: &str) -> Marker {
    let symbol = match site.kind {
        SiteKind::Settlement => "settlement",
        SiteKind::Castle => "castle",
        SiteKind::Tower => "tower",
        SiteKind::Camp => "camp",
        _ => "resource",
    };
    Marker {
        at: site.at,
        symbol,
        colour: chart.colour(site.owner.as_ref()),
        way: Vec::new(),
        heading: site.name.as_deref().unwrap_or(site.id.as_str()).into(),
        detail: known.into(),
        is_minor: !chart.is_own(site.owner.as_ref()),
    }
}
