//! What is drawn over the fog: landmarks, the viewer's marches, and contacts.

use std::fmt::{Result, Write};

use warfog::{
    MapPoint,
    contracts::{Contact, Landmark, SiteKind},
    world::{MarchState, Purpose},
};

use super::{
    frame::Frame,
    labels::{Labels, escaped},
    map_data::MapData,
};
use crate::{map_view::OwnArmy, text};

pub const SEEN: &str = "#f0362e";
pub const REMEMBERED: &str = "#f3c4bf";
/// With more markers than this, the minor ones are plain dots.
const MAX_MARKERS: usize = 300;

struct Marker {
    at: MapPoint,
    symbol: &'static str,
    colour: &'static str,
    /// The waypoints that lie ahead of it.
    way: Vec<MapPoint>,
    heading: String,
    detail: String,
    /// Whether it is a site or a march that is not the viewer's own.
    is_minor: bool,
}

pub fn draw(out: &mut String, data: &MapData, frame: Frame) -> Result {
    // The first get the best places for their labels, and are drawn on top.
    let mut markers: Vec<_> = data.contacts.iter().map(|it| contact(data, it)).collect();
    markers.extend(data.marches.iter().map(|it| march(data, it)));
    markers.extend(data.sites.iter().map(|(it, known)| site(data, it, known)));
    markers.retain(|marker| frame.shows(marker.at));
    markers.sort_by_key(|marker| marker.is_minor);
    let has_too_many = markers.len() > MAX_MARKERS;
    let mut dots = markers.split_off(markers.partition_point(|it| !(has_too_many && it.is_minor)));

    dots.sort_by_key(|dot| dot.colour);
    for dots in dots.chunk_by(|a, b| a.colour == b.colour) {
        let path = dots.iter().map(|dot| frame.pixel(dot.at)).map(|[x, y]| format!("M{x} {y}h0"));
        let (colour, path) = (dots[0].colour, path.collect::<String>());
        write!(out, r#"<path class="dots" stroke="{colour}" d="{path}"/>"#)?;
    }
    let mut ways = String::new();
    for Marker { at, colour, way, .. } in markers.iter().filter(|it| !it.way.is_empty()) {
        let mut last = *at;
        let corners = [at].into_iter().chain(way).map(|corner| {
            last = data.grid.nearest_copy(last, *corner);
            frame.pixel_from(*at, data.grid.without_wrap().offset(*at, last))
        });
        let points = corners.map(|[x, y]| format!("{x},{y} ")).collect::<String>();
        writeln!(ways, r#"<polyline class="way" stroke="{colour}" points="{points}"/>"#)?;
    }
    frame.repeat(out, &ways)?;
    for Marker { at, symbol, colour, heading, detail, .. } in markers.iter().rev() {
        let ([x, y], title) = (frame.pixel(*at), escaped(&format!("{heading}: {detail}")));
        write!(out, r##"<use href="#{symbol}" x="{x}" y="{y}" fill="{colour}">"##)?;
        writeln!(out, "<title>{title}</title></use>")?;
    }
    let mut labels = Labels::around(markers.iter().map(|it| frame.pixel(it.at)), frame.pixels());
    for Marker { at, colour, heading, detail, is_minor, .. } in markers.iter().take(MAX_MARKERS) {
        let colour = if *colour == SEEN { "#ff8a80" } else { colour };
        let at = frame.pixel(*at);
        if !labels.place(out, at, colour, [heading, detail])? && *is_minor {
            labels.place(out, at, colour, [heading, ""])?;
        }
    }
    Ok(())
}

fn contact(data: &MapData, contact: &Contact) -> Marker {
    let size = format!("~{}-{} soldiers", contact.min, contact.max);
    let owner = contact.owner.as_ref().map(|owner| data.name(owner));
    let (colour, heading, detail) = if contact.visible {
        (SEEN, size, owner.unwrap_or("unidentified").to_owned())
    } else {
        let minutes = (data.game.time_ms - contact.seen_ms).get() / 60_000;
        let of = owner.map(|owner| format!(" of {owner}")).unwrap_or_default();
        (REMEMBERED, format!("contact {minutes} min ago"), size + &of)
    };
    let way = Vec::from_iter((contact.visible && contact.to != contact.at).then_some(contact.to));
    Marker { at: contact.at, symbol: "contact", colour, way, heading, detail, is_minor: false }
}

fn march(data: &MapData, march: &OwnArmy) -> Marker {
    let describe = |(purpose, state)| match (state, purpose) {
        (MarchState::Returning, _) => "returning",
        (_, Purpose::Intercept) => "intercepting",
        (MarchState::Holding, Purpose::Gather) => "gathering",
        (MarchState::Holding, _) => "watching",
        (_, Purpose::Attack) => "attacking",
        (_, Purpose::Gather) => "going to gather",
        (_, Purpose::Reinforce) => "reinforcing",
        (MarchState::Stationed, _) => "stationed",
        (_, Purpose::Station) => "joining an ally",
        _ => "scouting",
    };
    let on_host_map = if march.way.is_empty() { "standing" } else { "marching" };
    let detail = march.activity.map_or(on_host_map, describe);
    Marker {
        at: march.at,
        symbol: "march",
        colour: data.colour(Some(&march.owner)),
        way: march.way.clone(),
        heading: text::counted(march.soldiers as usize, "soldier"),
        detail: detail.into(),
        is_minor: !data.is_own(Some(&march.owner)),
    }
}

fn site(data: &MapData, site: &Landmark, known: &str) -> Marker {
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
        colour: data.colour(site.owner.as_ref()),
        way: Vec::new(),
        heading: site.name.as_deref().unwrap_or(site.id.as_str()).into(),
        detail: known.into(),
        is_minor: !data.is_own(site.owner.as_ref()),
    }
}
