//! One player's sightings: those that are open, and the markers of those that have ended.

use std::collections::BTreeMap;

use warfog_core::{
    ArmyId, Effects, Millis, PlayerId,
    contracts::{Estimate, WorldMap},
    events::IdentifyArmy,
    limits,
};

use super::{
    open::{Open, Shown},
    sighting::Sighting,
};
use crate::{
    indexes::ArmySlot,
    rules::{ContactDetail, IntelligenceRules},
};

#[derive(Default)]
pub(crate) struct Contacts {
    open: Vec<Open>,
    /// Whether `open` is in the order of its slots. Only a search needs that.
    is_sorted: bool,
    /// It may hold expired ones, which no reader shows.
    markers: BTreeMap<ArmyId, Box<Sighting>>,
    /// No marker was last seen before this.
    oldest_marker: Millis,
}

impl Contacts {
    /// The sightings that have not expired, in the order shown.
    pub(crate) fn current(&self, now: Millis, kept: Millis) -> Vec<Shown<'_>> {
        let markers = self.markers.values().filter(|marker| marker.is_fresh(now, kept));
        let mut all = Vec::from_iter(self.open().chain(markers.map(|it| Shown::marker(it))));
        all.sort_unstable_by_key(|Shown { sighting, .. }| (sighting.began_ms, &sighting.army));
        all
    }

    pub(crate) fn has_open(&self) -> bool {
        !self.open.is_empty()
    }

    #[inline]
    pub(crate) fn open(&self) -> impl Iterator<Item = Shown<'_>> {
        self.open.iter().map(Open::shown)
    }

    /// The next sample brings all of it up to date again.
    pub(crate) fn open_in(&mut self, slot: ArmySlot) -> Option<&mut Open> {
        if !std::mem::replace(&mut self.is_sorted, true) {
            self.open.sort_by_key(|open| open.slot);
        }
        let index = self.open.binary_search_by_key(&slot, |open| open.slot).ok()?;
        self.open[index].revision = 0;
        Some(&mut self.open[index])
    }

    /// For changes to positions, warnings and what has been identified.
    #[inline]
    pub(crate) fn open_mut(&mut self) -> &mut [Open] {
        &mut self.open
    }

    /// Like [`drop_expired`](Self::drop_expired), but only once many may have expired.
    #[inline]
    pub(crate) fn drop_long_expired(&mut self, now: Millis, kept: Millis) {
        if now - self.oldest_marker >= kept + Millis::new(kept.get() / 2) {
            self.drop_expired(now, kept);
        }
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
        self.open_all(&mut vec![Open::new(slot, 0, sighting.into())]);
    }

    pub(crate) fn add_marker(&mut self, marker: Box<Sighting>) {
        self.oldest_marker = self.oldest_marker.min(marker.seen_ms.unwrap_or_default());
        self.markers.insert(marker.army.clone(), marker);
    }

    /// Takes out the open sightings for which `stays` is false.
    #[inline]
    pub(crate) fn take_open_unless(
        &mut self,
        mut stays: impl FnMut(&mut Open) -> bool,
    ) -> Vec<Open> {
        let (mut taken, mut index) = (Vec::new(), 0);
        while let Some(open) = self.open.get_mut(index) {
            if stays(open) {
                index += 1;
            } else {
                taken.push(self.open.swap_remove(index));
                self.is_sorted = false;
            }
        }
        taken
    }

    /// Removes the marker that the player knows by this id.
    pub(crate) fn take_marker(&mut self, army: &ArmyId) -> Option<Box<Sighting>> {
        self.markers.remove(army)
    }

    /// Takes in sightings of armies that have no open one, and leaves `new` empty.
    pub(crate) fn open_all(&mut self, new: &mut Vec<Open>) {
        self.is_sorted &= new.is_empty();
        self.open.append(new);
    }

    /// The soldiers of the armies that are known to be `owner`'s, by the middles of their estimates.
    pub(crate) fn soldiers_of(
        &self,
        owner: &PlayerId,
        now: Millis,
        rules: &IntelligenceRules,
    ) -> u64 {
        let mut theirs = self.current(now, rules.last_contact_ms);
        theirs
            .retain(|Shown { sighting: it, .. }| it.identified && it.owner.as_ref() == Some(owner));
        theirs.sort_by_key(|it| !it.is_open);
        let mut counted: Vec<Estimate> = Vec::new();
        for Shown { sighting: Sighting { size, .. }, is_open, .. } in theirs {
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
        let mut open = self.open.iter_mut().map(Open::sighting_mut);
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
