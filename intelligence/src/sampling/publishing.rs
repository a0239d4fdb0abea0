//! Stage 5, publish: turns the armies that a player sees into its contacts and events.
//!
//! Players are published one at a time, in seat order. One player's events go out by the ids that it
//! knows, since slots differ after a reload, and the order of the true ids would link observations.

use std::collections::BTreeMap;

use warfog_core::{Effects, MapPoint, Millis};

use super::{
    context::SampleContext,
    map_cache::{CachedArmy, MapCache},
};
use crate::{
    contacts::{Contacts, Position, Sighting},
    indexes::{ArmySlot, Seat},
    player_state::PlayerState,
    rules::ContactDetail,
};

#[derive(Default)]
pub(super) struct Publisher {
    /// The last sample that was published. An army that is lost was last seen then.
    pub last_sample: Millis,
    /// By slot, how often each seat has observed that army.
    observations: Vec<BTreeMap<Seat, u32>>,
}

impl Publisher {
    /// Makes the armies in `seen`, which is sorted, the player's open contacts.
    #[inline]
    pub(super) fn publish(
        &mut self,
        seat: Seat,
        player: &mut PlayerState,
        seen: &[ArmySlot],
        sample: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        let (time, map) = (sample.time, sample.map);
        let is_same = player.contacts.open().len() == seen.len()
            && player
                .contacts
                .open()
                .zip(seen)
                .all(|((slot, it), seen)| slot == *seen && goes_on(slot, it, sample));
        if !is_same {
            let is_seen = |slot| seen.binary_search(&slot).is_ok();
            self.close(player, |slot, it| !is_seen(slot) || !goes_on(slot, it, sample), sample, fx);
            let at = |&slot: &ArmySlot| Some((slot, map.army(slot)?.course.position(time)));
            self.open(seat, player, seen.iter().filter_map(at), sample, fx);
        }
        for (slot, sighting) in player.contacts.open_mut() {
            let Some(army) = map.army(slot) else { continue };
            place(sighting, army, army.course.position(time), map);
            sighting.seen_ms = None;
            sighting.secrets.owner.get_or_insert_with(|| army.owner.clone());
            sighting.update_size(army.soldiers, &player.id, sample.rules, fx.rolls());
        }
    }

    /// Between two samples, the player sees these armies at these points. They are open contacts
    /// until the next sample.
    pub(super) fn publish_between_samples(
        &mut self,
        seat: Seat,
        player: &mut PlayerState,
        seen: &BTreeMap<ArmySlot, MapPoint>,
        sample: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        let has_ended =
            |slot, it: &Sighting| seen.contains_key(&slot) && !goes_on(slot, it, sample);
        self.close(player, has_ended, sample, fx);
        self.open(seat, player, seen.iter().map(|(slot, at)| (*slot, *at)), sample, fx);
        for (&slot, &at) in seen {
            if let Some((sighting, army)) = player.contacts.open_in(slot).zip(sample.map.army(slot))
            {
                place(sighting, army, at, sample.map);
                sighting.seen_ms = Some(sample.time);
                sighting.update_size(army.soldiers, &player.id, sample.rules, fx.rolls());
            }
        }
    }

    fn close(
        &self,
        player: &mut PlayerState,
        has_ended: impl Fn(ArmySlot, &Sighting) -> bool,
        sample: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        player.contacts.drop_expired(sample.time, sample.rules.last_contact_ms);
        for marker in player.contacts.close(has_ended, self.last_sample) {
            fx.publish_at(sample.time, marker.lost_event(&player.id));
        }
    }

    /// Opens a sighting of each of these armies that has none.
    fn open(
        &mut self,
        seat: Seat,
        PlayerState { id: player, contacts, .. }: &mut PlayerState,
        seen: impl Iterator<Item = (ArmySlot, MapPoint)>,
        &SampleContext { time, rules, map, .. }: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        let mut new = Vec::new();
        for (slot, at) in seen {
            let (id, army) = (map.army_id(slot), map.army(slot));
            let Some(army) = army.filter(|_| contacts.open_in(slot).is_none()) else { continue };
            let is_linked = rules.contact_detail == ContactDetail::Exact;
            let marker = is_linked.then(|| contacts.take_marker(id)).flatten();
            // An imported marker may be all that remembers the count.
            let count = self.count_mut(slot, seat);
            *count = marker.map_or(0, |marker| marker.number).max(*count).saturating_add(1);
            let mut sighting =
                Sighting::begin((id, &army.owner), *count, time, player, rules, fx.rolls());
            place(&mut sighting, army, at, map);
            sighting.update_size(army.soldiers, player, rules, fx.rolls());
            new.push((slot, sighting));
        }
        new.sort_unstable_by(|(_, a), (_, b)| a.army.cmp(&b.army));
        for (slot, sighting) in &mut new {
            fx.publish_at(time, sighting.spotted_event(player));
            if let Some(army) = map.army(*slot)
                && sighting.rolls_identified(player, rules, fx.rolls())
            {
                fx.publish_at(time, sighting.identify(&army.owner, player));
            }
        }
        contacts.open_new(new);
    }

    /// Records that a player has observed an army at least `number` times.
    pub(super) fn count_observations(&mut self, slot: ArmySlot, seat: Seat, number: u32) {
        let count = self.count_mut(slot, seat);
        *count = number.max(*count);
    }

    /// Each army that has been observed, with how often each seat has done so.
    pub(super) fn observations(&self) -> impl Iterator<Item = (ArmySlot, &BTreeMap<Seat, u32>)> {
        self.observations.iter().enumerate().filter(|(_, counts)| !counts.is_empty())
    }

    /// Forgets an army that has left the map, so that its slot can be used again.
    pub(super) fn forget(&mut self, slot: ArmySlot) {
        if let Some(counts) = self.observations.get_mut(slot) {
            counts.clear();
        }
    }

    fn count_mut(&mut self, slot: ArmySlot, seat: Seat) -> &mut u32 {
        if self.observations.len() <= slot {
            self.observations.resize_with(slot + 1, BTreeMap::new);
        }
        self.observations[slot].entry(seat).or_default()
    }
}

/// All that publishing does at a sample where a player sees the same armies, on the same legs.
pub(super) fn move_contacts(contacts: &mut Contacts, time: Millis, map: &MapCache) {
    for (slot, sighting) in contacts.open_mut() {
        if let Some(army) = map.army(slot) {
            place(sighting, army, army.course.position(time), map);
        }
    }
}

#[inline]
fn place(sighting: &mut Sighting, army: &CachedArmy, at: MapPoint, map: &MapCache) {
    let position = Position { from: army.course.leg.from, at, to: army.heading };
    sighting.place(position, map.terrain.grid, map.terrain.area);
}

#[inline]
fn goes_on(slot: ArmySlot, sighting: &Sighting, sample: &SampleContext<'_>) -> bool {
    sample.map.army(slot).is_some_and(|army| sighting.goes_on(&army.owner, sample.rules))
}
