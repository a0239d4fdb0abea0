//! What each player knows.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
    ops::{Deref, DerefMut},
};

use warfog_core::{PlayerId, Roster, contracts::Report};

use crate::{contact::Contacts, outlook::Outlook};

/// One player's picture of the map.
pub(crate) struct Picture {
    pub player: PlayerId,
    pub level: u8,
    /// What `SightConditions` leaves of its sight. It is read anew before samples, and is not saved.
    pub sight_percent: u32,
    /// It may lag: [`IntelligenceModule::outlook`](crate::IntelligenceModule::outlook) reads it.
    pub outlook: RefCell<Outlook>,
    pub contacts: Contacts,
    /// Oldest first.
    pub reports: VecDeque<Report>,
    /// Imported `report=` lines, whose fields are not published.
    pub foreign_reports: Vec<String>,
}

impl Picture {
    pub(crate) fn new(player: PlayerId) -> Self {
        Self {
            player,
            level: 0,
            sight_percent: 100,
            outlook: RefCell::default(),
            contacts: Contacts::default(),
            reports: VecDeque::new(),
            foreign_reports: Vec::new(),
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
