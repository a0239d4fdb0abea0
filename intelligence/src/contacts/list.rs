//! One player's sightings: those that are open, and the markers of those that have ended.

use std::collections::BTreeMap;

use warfog_core::{
    ArmyId, Effects, Millis, PlayerId,
    contracts::{Estimate, WorldMap},
    events::IdentifyArmy,
    limits,
};

use super::sighting::Sighting;
use crate::{
    indexes::ArmySlot,
    rules::{ContactDetail, IntelligenceRules},
};

/// A sighting is boxed, since it is large and a melee moves many at each sample.
pub(crate) type Open = (ArmySlot, Box<Sighting>);

#[derive(Default)]
pub(crate) struct Contacts {
    /// Sorted by slot.
    open: Vec<Open>,
    /// It may hold expired ones, which no reader shows.
    markers: BTreeMap<ArmyId, Box<Sighting>>,
    /// No marker was last seen before this.
    oldest_marker: Millis,
}

impl Contacts {
    /// The sightings that have not expired, each with whether it is open, in the order shown.
    pub(crate) fn current(&self, now: Millis, kept: Millis) -> Vec<(&Sighting, bool)> {
        let markers = self.markers.values().filter(|marker| marker.is_fresh(now, kept));
        let open = self.open.iter().map(|(_, sighting)| (&**sighting, true));
        let mut all: Vec<_> = open.chain(markers.map(|marker| (&**marker, false))).collect();
        all.sort_unstable_by_key(|(sighting, _)| (sighting.began_ms, &sighting.army));
        all
    }

    pub(crate) fn has_open(&self) -> bool {
        !self.open.is_empty()
    }

    #[inline]
    pub(crate) fn open(&self) -> impl ExactSizeIterator<Item = (ArmySlot, &Sighting)> {
        self.open.iter().map(|(slot, sighting)| (*slot, &**sighting))
    }

    #[inline]
    pub(crate) fn open_in(&mut self, slot: ArmySlot) -> Option<&mut Sighting> {
        let index = self.open.binary_search_by_key(&slot, |(open, _)| *open).ok()?;
        Some(&mut self.open[index].1)
    }

    #[inline]
    pub(crate) fn open_mut(&mut self) -> impl Iterator<Item = (ArmySlot, &mut Sighting)> {
        self.open.iter_mut().map(|(slot, sighting)| (*slot, &mut **sighting))
    }

    pub(crate) fn drop_expired(&mut self, now: Millis, kept: Millis) {
        if now - self.oldest_marker >= kept {
            self.markers.retain(|_, marker| marker.is_fresh(now, kept));
            self.oldest_marker =
                self.markers.values().filter_map(|it| it.seen_ms).fold(now, Millis::min);
        }
    }

    /// Adds an open sighting from a save or an import.
    pub(crate) fn add_open(&mut self, slot: ArmySlot, sighting: Sighting) {
        self.open
            .insert(self.open.partition_point(|(other, _)| *other < slot), (slot, sighting.into()));
    }

    pub(crate) fn add_marker(&mut self, marker: Box<Sighting>) {
        self.oldest_marker = self.oldest_marker.min(marker.seen_ms.unwrap_or_default());
        self.markers.insert(marker.army.clone(), marker);
    }

    /// Moves the open sightings in `slots`, which is sorted, into `ended`, by army id.
    pub(crate) fn take_open(&mut self, slots: &[ArmySlot], ended: &mut Vec<Open>) {
        let mut slots = slots.iter().peekable();
        ended.extend(self.open.extract_if(.., |(slot, _)| slots.next_if_eq(&&*slot).is_some()));
        ended.sort_unstable_by(|(_, a), (_, b)| a.army.cmp(&b.army));
    }

    /// Removes the marker that the player knows by this id.
    pub(crate) fn take_marker(&mut self, army: &ArmyId) -> Option<Box<Sighting>> {
        self.markers.remove(army)
    }

    /// Takes in sightings of armies that have no open one, and leaves `new` empty.
    pub(crate) fn open_new(&mut self, new: &mut Vec<Open>, spare: &mut Vec<Open>) {
        if new.is_empty() {
            return;
        }
        new.sort_unstable_by_key(|(slot, _)| *slot);
        spare.append(&mut self.open);
        let mut new = new.drain(..).peekable();
        for old in spare.drain(..) {
            while let Some(before) = new.next_if(|(slot, _)| *slot < old.0) {
                self.open.push(before);
            }
            self.open.push(old);
        }
        self.open.extend(new);
    }

    /// The soldiers of the armies that are known to be `owner`'s, by the middles of their estimates.
    pub(crate) fn soldiers_of(
        &self,
        owner: &PlayerId,
        now: Millis,
        rules: &IntelligenceRules,
    ) -> u64 {
        let mut theirs = self.current(now, rules.last_contact_ms);
        theirs.retain(|(it, _)| it.identified && it.owner.as_ref() == Some(owner));
        theirs.sort_by_key(|(_, is_open)| !is_open);
        let mut counted: Vec<Estimate> = Vec::new();
        for (Sighting { size, .. }, is_open) in theirs {
            // Under `bearing`, one army that steps in and out of sight leaves many markers.
            let may_be_counted = !is_open
                && rules.contact_detail == ContactDetail::Bearing
                && counted.iter().any(|other| other.min <= size.max && size.min <= other.max);
            counted.extend((!may_be_counted).then_some(*size));
        }
        counted.iter().fold(0, |sum, size| (sum + size.middle()).min(limits::INTEGER))
    }

    /// Tells the player whose army an open sighting is, because another module has found it out.
    pub(crate) fn identify(&mut self, order: &IdentifyArmy, fx: &mut Effects<'_>) {
        let mut open = self.open_mut().map(|(_, sighting)| sighting);
        let Some(sighting) = open.find(|it| *it.true_army() == order.army && !it.identified) else {
            return;
        };
        let owner = sighting.secrets.owner.clone().or_else(|| {
            let mut armies = Vec::new();
            fx.require::<dyn WorldMap>().armies_at(fx.now(), &mut armies);
            armies.into_iter().find(|army| army.id == order.army).map(|army| army.owner)
        });
        if let Some(owner) = owner {
            fx.publish(sighting.identify(&owner, &order.player));
        }
    }
}
