//! Moves what a player knows between a section of lines and a game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Area, Context, Millis};

use super::section::{ContactLine, ExploredBits, LineError, LineSection};
use crate::{
    contacts::{Contacts, Secrets, Sighting},
    fog::CellSet,
    indexes::Seat,
    player_state::PlayerState,
    rules::IntelligenceRules,
    sampling::Sampler,
};

/// How an import went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Imported {
    /// What the game could not use.
    pub notices: Vec<String>,
}

/// An exported section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Exported {
    /// The lines.
    pub text: String,
    /// What the format could not hold.
    pub notices: Vec<String>,
}

/// Refuses a section from a later time, or from another map.
pub(crate) fn check_fits(
    section: &LineSection,
    map: Area,
    ctx: &Context<'_>,
) -> Result<(), LineError> {
    let ((line, tick), now) = (section.tick, ctx.now());
    if tick > now {
        let message =
            format!("the tick, {tick}, is after the game's clock, {now}; advance the game first");
        return Err(LineError { line, message });
    }
    let (line, ExploredBits { size: [width, height], .. }) = section.grid;
    if [width, height] != [map.width(), map.height()] {
        let message =
            format!("the grid is {width}x{height}, and the map {}x{}", map.width(), map.height());
        return Err(LineError { line, message });
    }
    for &(line, ContactLine { at, to, .. }) in &section.contacts {
        if let Some(point) =
            [at, to].into_iter().find(|at| ctx.grid().check_point(map, *at).is_err())
        {
            let message =
                format!("{point} is off the map; positions are milli-cells from its centre");
            return Err(LineError { line, message });
        }
    }
    Ok(())
}

/// Replaces a player's level, explored cells and contacts with a section that fits the game.
pub(crate) fn import(
    section: LineSection,
    seat: Seat,
    player: &mut PlayerState,
    sampler: &mut Sampler,
    rules: &IntelligenceRules,
    ctx: &Context<'_>,
) -> Imported {
    let (mut explored, (_, bits)) = (CellSet::default(), &section.grid);
    let cells = sampler.map_area().cells().enumerate();
    cells.filter(|(index, _)| bits.get(*index)).for_each(|(_, cell)| explored.insert(cell));
    sampler.replace_explored(seat, explored);
    sampler.set_level(seat, section.level);

    player.contacts = Contacts::default();
    let imported = section.contacts.len();
    for (index, (_, line)) in section.contacts.into_iter().enumerate() {
        let ContactLine { army, owner, identified, visible, at, to, size, seen_ms, number } = line;
        let slot = sampler.count_observations(&army, seat, number);
        // When an observation began is not in the format, and only decides the order.
        let (began_ms, seen_ms) = (Millis::new(index as u64).min(section.tick.1), Some(seen_ms));
        let sighting = Sighting {
            army,
            number,
            began_ms,
            seen_ms,
            at,
            to,
            size,
            soldiers: None,
            identified,
            owner,
            secrets: Secrets::default(),
        };
        if visible {
            player.contacts.add_open(slot, sighting);
        } else {
            player.contacts.add_marker(sighting.into());
        }
    }
    let expired = imported - player.contacts.current(ctx.now(), rules.last_contact_ms).len();
    player.foreign_reports = section.reports;
    let notices = notices([
        (
            player.foreign_reports.len(),
            "report= lines kept untouched and unused, since their fields are not published",
        ),
        (expired, "markers dropped, since they are older than last_contact_ms"),
    ]);
    Imported { notices }
}

pub(crate) fn export(
    seat: Seat,
    player: &PlayerState,
    sampler: &Sampler,
    rules: &IntelligenceRules,
    now: Millis,
) -> Exported {
    let map = sampler.map_area();
    let mut bits = ExploredBits::blank([map.width(), map.height()]);
    sampler
        .fog(seat)
        .explored()
        .cells()
        .filter_map(|cell| map.index_of(cell))
        .for_each(|index| bits.set(index));
    let sightings = player.contacts.current(sampler.now(), rules.last_contact_ms);
    let contacts = sightings.into_iter().map(|shown| {
        let Sighting { army, owner, identified, at, to, size, number, .. } = shown.to_sighting();
        let (visible, seen_ms) = (shown.is_open, shown.contact(sampler.last_sample()).seen_ms);
        (0, ContactLine { army, owner, identified, visible, at, to, size, seen_ms, number })
    });
    let section = LineSection {
        tick: (0, now),
        level: sampler.level(seat),
        grid: (0, bits),
        contacts: contacts.collect(),
        reports: player.foreign_reports.clone(),
    };
    let notices = notices([
        (player.foreign_reports.len(), "report= lines written as they were imported"),
        (
            player.reports.iter().len(),
            "of this game's reports left out, since the fields of report= are not published",
        ),
    ]);
    Exported { text: section.to_string(), notices }
}

fn notices(counted: [(usize, &str); 2]) -> Vec<String> {
    counted
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect()
}
