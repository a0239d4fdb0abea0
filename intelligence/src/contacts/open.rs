//! A sighting of an army that is still in sight.

use warfog_core::{MapPoint, Millis, contracts::Contact};

use super::sighting::Sighting;
use crate::indexes::ArmySlot;

/// In a melee, thousands of these move at each sample and change in no other way. So the position is
/// kept here, and the rest, which is ten times as large, is not touched.
pub(crate) struct Open {
    pub slot: ArmySlot,
    /// The revision of the army that the sighting is up to date with; 0 if there is none.
    pub revision: u64,
    pub place: Place,
    /// Its own position may be an older one.
    sighting: Box<Sighting>,
}

/// What a contact shows of where an army is, and of where it goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub at: MapPoint,
    pub to: MapPoint,
}

impl Open {
    #[inline]
    pub(crate) fn new(slot: ArmySlot, revision: u64, sighting: Box<Sighting>) -> Self {
        Self { slot, revision, place: Place { at: sighting.at, to: sighting.to }, sighting }
    }

    #[inline]
    pub(crate) fn shown(&self) -> Shown<'_> {
        Shown { sighting: &self.sighting, place: self.place, is_open: true }
    }

    /// Change its position through `place`.
    #[inline]
    pub(crate) fn sighting_mut(&mut self) -> &mut Sighting {
        (self.sighting.at, self.sighting.to) = (self.place.at, self.place.to);
        &mut self.sighting
    }

    #[inline]
    pub(crate) fn into_sighting(mut self) -> Box<Sighting> {
        self.sighting_mut();
        self.sighting
    }
}

/// An open sighting or a marker, for a reader.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    /// All but its position.
    pub sighting: &'a Sighting,
    pub place: Place,
    pub is_open: bool,
}

impl<'a> Shown<'a> {
    pub(super) fn marker(sighting: &'a Sighting) -> Self {
        Self { sighting, place: Place { at: sighting.at, to: sighting.to }, is_open: false }
    }

    pub(crate) fn to_sighting(self) -> Sighting {
        Sighting { at: self.place.at, to: self.place.to, ..self.sighting.clone() }
    }

    /// What the player is told of it.
    pub(crate) fn contact(self, last_sample: Millis) -> Contact {
        let Self { sighting: it, place: Place { at, to }, is_open } = self;
        let seen_ms = it.seen_ms.unwrap_or(last_sample);
        let mut contact = Contact::new(it.army.clone(), it.number, at, it.size, seen_ms);
        (contact.to, contact.visible, contact.identified) = (to, is_open, it.identified);
        contact.owner = it.owner.clone().filter(|_| it.identified);
        contact
    }
}
