//! Holds what the inferring player works out against the truth, and against what
//! `docs/guarantees.md` says that a contact reveals: a cell, the direction to a neighbour and a range.

use serde::Serialize;
use warfog::{
    Grid, MapPoint, PlayerId,
    contracts::{Army, Contact, Estimate, Landmark},
};

use super::player::{InferringPlayer, owner_by_heading};

/// Only right conclusions are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Findings {
    /// Contacts and garrisons in sight, once for each sample that was read.
    pub looks: u64,
    /// Owners of unidentified contacts that follow from a cell and a direction, as the guarantees allow.
    pub owners_by_direction: u64,
    /// Counts that are known better than their window shows.
    pub counts_narrowed: u64,
    /// Contacts that are known to be the army of another observation.
    pub armies_linked: u64,
    /// Owners that follow from a heading, and not from a cell and a direction.
    pub owners_by_heading: u64,
    /// Ends of legs that are known, beyond the next cell.
    pub destinations: u64,
}

impl Findings {
    /// What goes beyond the guarantees, by label.
    pub fn beyond_guarantees(&self) -> [(&'static str, u64); 4] {
        [
            ("counts narrowed", self.counts_narrowed),
            ("armies linked by id", self.armies_linked),
            ("owners named by heading", self.owners_by_heading),
            ("destinations read", self.destinations),
        ]
    }

    pub(super) fn judge_count(
        &mut self,
        player: &mut InferringPlayer,
        id: &str,
        window: Estimate,
        truth: u64,
    ) {
        let narrowed = player.narrow(id, window);
        self.looks += 1;
        self.counts_narrowed += u64::from(narrowed != window && narrowed.contains(truth));
    }

    pub(super) fn judge_contact(
        &mut self,
        player: &mut InferringPlayer,
        (viewer, contact): (&PlayerId, &Contact),
        armies: &[Army],
        sites: &[Landmark],
        grid: Grid,
    ) {
        let (cell, window) =
            (grid.cell_at(contact.at), Estimate { min: contact.min, max: contact.max });
        // A contact need not name its army, so it is any of those that fit it.
        let mut fitting = Vec::from_iter(armies.iter().filter(|army| {
            grid.cell_at(army.at) == cell && army.owner != *viewer && window.contains(army.soldiers)
        }));
        fitting.sort_by_key(|army| army.id != contact.army);
        let Some(army) = fitting.first() else { return };
        self.judge_count(player, contact.army.as_str(), window, army.soldiers);
        self.armies_linked += u64::from(player.links(viewer, contact));

        let next = grid.neighbour_toward(cell, grid.offset(contact.at, contact.to));
        let (shown, allowed) = ([contact.at, contact.to], [cell, next].map(|it| grid.centre(it)));
        self.destinations += u64::from(contact.to != allowed[1] && contact.to == army.to);
        let is_named = |course: [MapPoint; 2]| {
            !contact.identified && owner_by_heading(course, sites, grid) == Some(&army.owner)
        };
        self.owners_by_direction += u64::from(is_named(allowed));
        self.owners_by_heading += u64::from(is_named(shown) && !is_named(allowed));
    }
}
