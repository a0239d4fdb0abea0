//! Moving a player's picture in and out of a game, in the line format.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Area, Cell, Context, Effects, Host, Millis, PlayerId, Refusal};

use crate::{
    IntelligenceModule, LineError, LineSection,
    contact::{Contacts, Sighting},
    fog::CellSet,
    lines::{ContactLine, Grid},
};

warfog_core::requests! {
    Command "intelligence.import": Import => Imported;
    Query "intelligence.export": Export => Exported;
}

/// Replaces a player's level, explored cells and contacts with a section in the line format. The
/// game's clock must have reached the section's tick.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Import {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
    /// The lines.
    #[new(into)]
    pub text: String,
}

/// A player's picture in the line format.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Export {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
}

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

impl From<LineError> for Refusal {
    fn from(error: LineError) -> Self {
        Self::bad_request(error.to_string()).with("line", error.line)
    }
}

/// A cell's byte and bit in a grid.
fn place(map: Area, cell: Cell) -> (usize, u8) {
    let index =
        (cell.y - map.min.y) as usize * map.width() as usize + (cell.x - map.min.x) as usize;
    (index / 8, 1 << (index % 8))
}

impl IntelligenceModule {
    pub(crate) fn check_import(
        &self,
        _: &Host,
        command: Import,
        ctx: &Context<'_>,
    ) -> Result<(PlayerId, LineSection), Refusal> {
        ctx.roster().find(&command.player)?;
        let (section, map) = (command.text.parse::<LineSection>()?, self.map());
        let fault = |line: usize, message: String| Err(LineError { line, message }.into());
        let ((line, tick), now) = (section.tick, ctx.now());
        if tick > now {
            return fault(
                line,
                format!(
                    "the tick, {tick}, is after the game's clock, {now}; advance the game first"
                ),
            );
        }
        let (line, Grid { size: [width, height], .. }) = section.grid;
        if [width, height] != [map.width(), map.height()] {
            return fault(
                line,
                format!(
                    "the grid is {width}x{height}, and the map {}x{}",
                    map.width(),
                    map.height()
                ),
            );
        }
        for (line, contact) in &section.contacts {
            if let Some(point) =
                [contact.at, contact.to].into_iter().find(|at| !map.contains(at.cell()))
            {
                return fault(
                    *line,
                    format!("{point} is off the map; positions are milli-cells from its centre"),
                );
            }
        }
        Ok((command.player, section))
    }

    pub(crate) fn import(
        &mut self,
        (player, section): (PlayerId, LineSection),
        fx: &mut Effects<'_>,
    ) -> Imported {
        let (seat, map) = (self.pictures.seat(&player).expect("the check found it"), self.map());
        self.settle(seat);
        let picture = &mut self.pictures[seat];
        let outlook = picture.outlook.get_mut();
        let mut explored = CellSet::default();
        let is_set = |cell: &Cell| {
            Some(place(map, *cell)).is_some_and(|(byte, bit)| section.grid.1.bytes[byte] & bit != 0)
        };
        map.cells().filter(is_set).for_each(|cell| explored.insert(cell));
        // The format has no observed cells. The last sample stands if the grid agrees with it.
        if !outlook.fog.observed.cells().all(|cell| explored.contains(cell)) {
            outlook.sources.clear();
            outlook.fog.observed.clear();
        }
        self.easel.get_mut().note_explored(seat, &explored);
        (picture.level, outlook.fog.explored, picture.contacts) =
            (section.level, explored, Contacts::default());

        let imported = section.contacts.len();
        for (index, (_, line)) in section.contacts.into_iter().enumerate() {
            let ContactLine { army, owner, identified, visible, at, to, size, seen_ms, number } =
                line;
            // When an observation began is not in the format, and only decides the order.
            let (began_ms, seen_ms) =
                (Millis::new(index as u64).min(section.tick.1), Some(seen_ms));
            let slot = self.tracks.slot_for(&army);
            let count = self.tracks[slot].observations.entry(seat).or_default();
            *count = number.max(*count);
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
            };
            picture.contacts.adopt(sighting, visible, seat, &mut self.tracks);
        }
        let expired =
            imported - picture.contacts.current(fx.now(), self.rules.last_contact_ms).len();
        picture.foreign_reports = section.reports;
        let notices = notices([
            (
                picture.foreign_reports.len(),
                "report= lines kept untouched and unused, since their fields are not published",
            ),
            (expired, "markers dropped, since they are older than last_contact_ms"),
        ]);
        self.tracks.invalidate();
        Imported { notices }
    }

    pub(crate) fn export(
        &self,
        _: &Host,
        query: Export,
        ctx: &Context<'_>,
    ) -> Result<Exported, Refusal> {
        let (picture, map) = (self.pictures.of(&ctx.roster().find(&query.player)?.id), self.map());
        let size = [map.width(), map.height()];
        let mut bytes = vec![0; (size[0] * size[1]).div_ceil(8) as usize];
        self.outlook_of(&picture.player)
            .fog
            .explored
            .cells()
            .map(|cell| place(map, cell))
            .for_each(|(byte, bit)| bytes[byte] |= bit);
        let contacts = self.sightings(picture).into_iter().map(|(sighting, visible)| {
            let Sighting { army, owner, identified, at, to, size, number, .. } = sighting.clone();
            let seen_ms = sighting.seen_ms.unwrap_or(self.progress.sampled_ms);
            (0, ContactLine { army, owner, identified, visible, at, to, size, seen_ms, number })
        });
        let section = LineSection {
            tick: (0, ctx.now()),
            level: picture.level,
            grid: (0, Grid { size, bytes }),
            contacts: contacts.collect(),
            reports: picture.foreign_reports.clone(),
        };
        let notices = notices([
            (picture.foreign_reports.len(), "report= lines written as they were imported"),
            (
                picture.reports.len(),
                "of this game's reports left out, since the fields of report= are not published",
            ),
        ]);
        Ok(Exported { text: section.to_string(), notices })
    }
}

fn notices(counted: [(usize, &str); 2]) -> Vec<String> {
    counted
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect()
}
