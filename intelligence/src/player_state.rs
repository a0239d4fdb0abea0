//! Each player's contacts and reports. Its fog and its observation level are the sampler's.

use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
};

use warfog_core::{PlayerId, Refusal, Roster, SiteId};

use crate::{
    contacts::Contacts,
    indexes::Seat,
    recon::Reports,
    sites::{Battles, SiteMemory},
};

pub(crate) struct PlayerState {
    pub id: PlayerId,
    pub contacts: Contacts,
    pub reports: Reports,
    pub battles: Battles,
    /// Empty while sites are public.
    pub sites: SiteMemory,
    /// Imported `report=` lines, whose fields are not published.
    pub foreign_reports: Vec<String>,
}

impl PlayerState {
    pub(crate) fn new(id: PlayerId) -> Self {
        let (contacts, reports) = (Contacts::default(), Reports::default());
        let (battles, sites) = (Battles::default(), SiteMemory::default());
        Self { id, contacts, reports, battles, sites, foreign_reports: Vec::new() }
    }

    /// The player has learned that a site has another owner, or is gone.
    pub(crate) fn forget_garrison(&mut self, site: &SiteId) {
        self.reports.mark_outdated(site.as_str());
        self.battles.remove(site.as_str());
    }
}

/// Every player's state, by seat.
#[derive(Default)]
pub(crate) struct Players {
    states: Vec<PlayerState>,
    seats: BTreeMap<PlayerId, Seat>,
}

impl Players {
    /// Adds the players who have joined since the last call.
    pub(crate) fn add_new(&mut self, roster: &Roster) {
        for member in &roster.seats()[self.states.len()..] {
            self.seats.insert(member.id.clone(), self.states.len());
            self.states.push(PlayerState::new(member.id.clone()));
        }
    }

    pub(crate) fn reset(&mut self, seat: Seat) {
        self.states[seat] = PlayerState::new(self.states[seat].id.clone());
    }

    pub(crate) fn seat(&self, player: &PlayerId) -> Option<Seat> {
        self.seats.get(player).copied()
    }

    /// Refuses a player that is not in the game.
    pub(crate) fn find(&self, player: &PlayerId, roster: &Roster) -> Result<Seat, Refusal> {
        Ok(self.seat(&roster.find(player)?.id).expect("every player on the roster has a seat"))
    }

    pub(crate) fn get(&self, player: &PlayerId) -> Option<&PlayerState> {
        self.seat(player).map(|seat| &self.states[seat])
    }

    pub(crate) fn get_mut(&mut self, player: &PlayerId) -> Option<&mut PlayerState> {
        self.seat(player).map(|seat| &mut self.states[seat])
    }
}

impl Deref for Players {
    type Target = [PlayerState];
    fn deref(&self) -> &[PlayerState] {
        &self.states
    }
}

impl DerefMut for Players {
    fn deref_mut(&mut self) -> &mut [PlayerState] {
        &mut self.states
    }
}
