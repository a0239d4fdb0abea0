//! What each player knows.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::{Deref, DerefMut},
};

use warfog_core::{Area, PlayerId, Roster, contracts::Report};

use crate::{
    contact::Contacts,
    fog::{CellSet, ChunkKey, Fog, Source},
};

/// One player's picture of the map.
pub(crate) struct Picture {
    pub player: PlayerId,
    pub level: u8,
    /// What `SightConditions` leaves of its sight. It is read anew before samples, and is not saved.
    pub sight_percent: u32,
    /// What it saw with at the last sample.
    pub sources: Vec<Source>,
    pub fog: Fog,
    pub contacts: Contacts,
    /// Oldest first.
    pub reports: VecDeque<Report>,
    /// Imported `report=` lines, whose fields are not published.
    pub foreign_reports: Vec<String>,
    /// Cells that another module wants to hear about.
    pub tracked: CellSet,
}

impl Picture {
    pub(crate) fn new(player: PlayerId) -> Self {
        Self {
            player,
            level: 0,
            sight_percent: 100,
            sources: Vec::new(),
            fog: Fog::default(),
            contacts: Contacts::default(),
            reports: VecDeque::new(),
            foreign_reports: Vec::new(),
            tracked: CellSet::default(),
        }
    }

    pub(crate) fn latest_report(&self, target: &str) -> Option<&Report> {
        self.reports.iter().rfind(|report| report.target == target)
    }

    pub(crate) fn keep_reports(&mut self, kept: u32) {
        self.reports.drain(..self.reports.len().saturating_sub(kept as usize));
    }
}

/// Every player's picture, by seat.
#[derive(Default)]
pub(crate) struct Pictures {
    pictures: Vec<Picture>,
    seats: BTreeMap<PlayerId, usize>,
    /// Who has explored something in each chunk. It may name a player whose fog has since closed.
    explorers: BTreeSet<(ChunkKey, usize)>,
}

impl Pictures {
    /// Gives each new player a picture.
    pub(crate) fn seat_all(&mut self, roster: &Roster) {
        for member in &roster.seats()[self.pictures.len()..] {
            self.seats.insert(member.id.clone(), self.pictures.len());
            self.pictures.push(Picture::new(member.id.clone()));
        }
    }

    pub(crate) fn seat(&self, player: &PlayerId) -> Option<usize> {
        self.seats.get(player).copied()
    }

    pub(crate) fn get(&self, player: &PlayerId) -> Option<&Picture> {
        self.seat(player).map(|seat| &self.pictures[seat])
    }

    pub(crate) fn get_mut(&mut self, player: &PlayerId) -> Option<&mut Picture> {
        self.seat(player).map(|seat| &mut self.pictures[seat])
    }

    /// The picture of a player that the kernel has let in.
    pub(crate) fn of(&self, player: &PlayerId) -> &Picture {
        &self.pictures[self.seats[player]]
    }

    /// Notes the chunks that a player observes, some of which it has just explored.
    pub(crate) fn note_observed(&mut self, seat: usize) {
        self.explorers
            .extend(self.pictures[seat].fog.observed.keys().iter().map(|&key| (key, seat)));
    }

    pub(crate) fn note_explored(&mut self, seat: usize) {
        self.explorers
            .extend(self.pictures[seat].fog.explored.keys().iter().map(|&key| (key, seat)));
    }

    pub(crate) fn explorers(&self, area: Area) -> Vec<PlayerId> {
        let near = ChunkKey::covering(area)
            .flat_map(|key| self.explorers.range((key, 0)..=(key, usize::MAX)));
        let seats: BTreeSet<usize> = near.map(|(_, seat)| *seat).collect();
        seats.into_iter().map(|seat| self.pictures[seat].player.clone()).collect()
    }
}

impl Deref for Pictures {
    type Target = [Picture];
    fn deref(&self) -> &[Picture] {
        &self.pictures
    }
}

impl DerefMut for Pictures {
    fn deref_mut(&mut self) -> &mut [Picture] {
        &mut self.pictures
    }
}
