//! Stage 5, publish: turns the armies that a player sees into its contacts and events.
//!
//! Players are published one at a time, in seat order. One player's events go out by the ids that it
//! knows, since slots differ after a reload, and the order of the true ids would link observations.

use std::collections::BTreeMap;

use warfog_core::{Cell, Effects, MapPoint, Millis, PlayerId};

use super::{
    context::SampleContext,
    map_cache::{CachedArmy, MapCache},
    warnings,
};
use crate::{
    contacts::{Contacts, Open, Position, Sighting},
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
    /// Empty between calls, and kept so that a melee does not allocate them for each player.
    buffers: [Vec<Open>; 2],
}

impl Publisher {
    /// Makes the armies in `seen`, which is sorted, the player's open contacts. `detects` says
    /// whether the player would see an army of some stealth on a cell.
    #[inline]
    pub(super) fn publish(
        &mut self,
        seat: Seat,
        player: &mut PlayerState,
        seen: &[ArmySlot],
        detects: &dyn Fn(Cell, u16) -> bool,
        sample: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        let (time, map) = (sample.time, sample.map);
        let (mut ended, mut new, mut seen) = (Vec::new(), Vec::new(), seen);
        for (slot, sighting) in player.contacts.open_mut() {
            while let Some((&before, rest)) = seen.split_first().filter(|(first, _)| **first < slot)
            {
                new.push(before);
                seen = rest;
            }
            let army = map.army(slot).filter(|army| sighting.goes_on(&army.owner, sample.rules));
            if let Some((army, rest)) = army.zip(seen.strip_prefix(&[slot])) {
                (sighting.seen_ms, seen) = (None, rest);
                update(sighting, army, army.course.position(time), &player.id, sample, fx);
            } else {
                ended.push(slot);
            }
        }
        new.extend(seen);
        if !(ended.is_empty() && new.is_empty()) {
            let has_vanished = |slot, it: &Sighting| has_vanished(slot, it, detects, sample);
            self.close(player, &ended, has_vanished, sample, fx);
            let at = |slot: ArmySlot| Some((slot, map.army(slot)?.course.position(time)));
            self.open(seat, player, new.into_iter().filter_map(at), sample, fx);
        }
        warn(seat, player, |_| true, sample, fx);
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
        let ended = player
            .contacts
            .open()
            .filter(|(slot, it)| seen.contains_key(slot) && !goes_on(*slot, it, sample));
        let ended = Vec::from_iter(ended.map(|(slot, _)| slot));
        self.close(player, &ended, |_, _| false, sample, fx);
        let new = seen.iter().filter(|(slot, _)| player.contacts.open_in(**slot).is_none());
        let new = Vec::from_iter(new.map(|(slot, at)| (*slot, *at)));
        self.open(seat, player, new.into_iter(), sample, fx);
        for (&slot, &at) in seen {
            if let Some((sighting, army)) = player.contacts.open_in(slot).zip(sample.map.army(slot))
            {
                sighting.seen_ms = Some(sample.time);
                update(sighting, army, at, &player.id, sample, fx);
            }
        }
        warn(seat, player, |slot| seen.contains_key(&slot), sample, fx);
    }

    /// Turns the open sightings in `slots`, which is sorted, into markers.
    fn close(
        &mut self,
        player: &mut PlayerState,
        slots: &[ArmySlot],
        has_vanished: impl Fn(ArmySlot, &Sighting) -> bool,
        sample: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        player.contacts.drop_expired(sample.time, sample.rules.last_contact_ms);
        player.contacts.take_open(slots, &mut self.buffers[0]);
        for (slot, mut sighting) in self.buffers[0].drain(..) {
            fx.publish_at(
                sample.time,
                sighting.lost_event(&player.id, has_vanished(slot, &sighting)),
            );
            *sighting = sighting.into_marker(self.last_sample);
            player.contacts.add_marker(sighting);
        }
    }

    /// Opens a sighting of each of these armies, which have none.
    fn open(
        &mut self,
        seat: Seat,
        PlayerState { id: player, contacts, .. }: &mut PlayerState,
        seen: impl Iterator<Item = (ArmySlot, MapPoint)>,
        sample @ &SampleContext { time, rules, map, .. }: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        let [mut new, mut spare] = std::mem::take(&mut self.buffers);
        for (slot, at) in seen {
            let (id, Some(army)) = (map.army_id(slot), map.army(slot)) else { continue };
            let is_linked = rules.contact_detail == ContactDetail::Exact;
            let marker = is_linked.then(|| contacts.take_marker(id)).flatten();
            // An imported marker may be all that remembers the count.
            let count = self.count_mut(slot, seat);
            *count = marker.map_or(0, |marker| marker.number).max(*count).saturating_add(1);
            let mut sighting =
                Sighting::begin((id, &army.owner), *count, time, player, rules, fx.rolls());
            update(&mut sighting, army, at, player, sample, fx);
            new.push((slot, Box::new(sighting)));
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
        contacts.open_new(&mut new, &mut spare);
        self.buffers = [new, spare];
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

    /// The seats that have ever observed an army.
    pub(super) fn observers(&self, slot: ArmySlot) -> impl Iterator<Item = Seat> {
        self.observations.get(slot).into_iter().flat_map(BTreeMap::keys).copied()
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

/// Notes what the player sees of an army at a point.
#[inline]
fn update(
    sighting: &mut Sighting,
    army: &CachedArmy,
    at: MapPoint,
    player: &PlayerId,
    sample: &SampleContext<'_>,
    fx: &Effects<'_>,
) {
    place(sighting, army, at, sample.map);
    sighting.secrets.owner.get_or_insert_with(|| army.owner.clone());
    (sighting.secrets.stealth, sighting.secrets.left_in_sight) = (army.sensors.stealth, None);
    sighting.secrets.speed_percent = army.speed_percent;
    sighting.update_size(army.soldiers, player, sample.rules, fx.rolls());
}

/// Warns of the open contacts that have just been seen, by the ids that the player knows.
#[inline]
fn warn(
    seat: Seat,
    PlayerState { id: player, contacts, .. }: &mut PlayerState,
    is_seen: impl Fn(ArmySlot) -> bool,
    &SampleContext { time, rules, map, .. }: &SampleContext<'_>,
    fx: &mut Effects<'_>,
) {
    if rules.attack_warnings {
        let seen = contacts.open_mut().filter(|(slot, _)| is_seen(*slot));
        let warning = |(slot, it)| {
            warnings::new_warning(
                player,
                it,
                map.army(slot)?,
                map.sites_of(seat),
                time,
                map.terrain.grid,
            )
        };
        let mut warnings = Vec::from_iter(seen.filter_map(warning));
        warnings.sort_unstable_by(|a, b| a.army.cmp(&b.army));
        warnings.into_iter().for_each(|warning| fx.publish_at(time, warning));
    }
}

/// Whether an observation has ended in plain sight. An army that only moved to where it is not
/// detected has not: that would tell the player that it is still near.
fn has_vanished(
    slot: ArmySlot,
    sighting: &Sighting,
    detects: &dyn Fn(Cell, u16) -> bool,
    sample: &SampleContext<'_>,
) -> bool {
    let (grid, stealth) = (sample.map.terrain.grid, sighting.secrets.stealth);
    sighting.secrets.left_in_sight.unwrap_or_else(|| match sample.map.army(slot) {
        Some(army) => {
            army.sensors.stealth > stealth
                && sighting.goes_on(&army.owner, sample.rules)
                && detects(grid.cell_at(army.course.position(sample.time)), stealth)
        }
        // The map has not said where it left.
        None => detects(grid.cell_at(sighting.at), stealth),
    })
}

#[inline]
fn place(sighting: &mut Sighting, army: &CachedArmy, at: MapPoint, map: &MapCache) {
    let at = map.terrain.grid.wrap_point(at);
    let position = Position { from: army.course.leg.from, at, to: army.heading };
    sighting.place(position, map.terrain.grid, map.terrain.area);
}

#[inline]
fn goes_on(slot: ArmySlot, sighting: &Sighting, sample: &SampleContext<'_>) -> bool {
    sample.map.army(slot).is_some_and(|army| sighting.goes_on(&army.owner, sample.rules))
}
