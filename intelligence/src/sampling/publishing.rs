//! Stage 5, publish: turns the armies that a player sees into its contacts and events.
//!
//! Players are published one at a time, in seat order. One player's events go out by the ids that it
//! knows, since slots differ after a reload, and the order of the true ids would link observations.

use std::collections::BTreeMap;

use warfog_core::{Cell, Effects, MapPoint, Millis};

use super::{
    context::SampleContext,
    following::{Appearance, ContactChanges, Follower, place, update},
    map_cache::CachedArmy,
    warnings,
};
use crate::{
    contacts::{Open, Place, Sighting},
    indexes::{ArmySlot, Seat},
    player_state::PlayerState,
    rules::ContactDetail,
};

/// Seats in order, each with how often it has observed an army.
pub(crate) type Observations = Vec<(Seat, u32)>;

#[derive(Default)]
pub(super) struct Publisher {
    /// The last sample that was published. An army that is lost was last seen then.
    pub last_sample: Millis,
    /// By slot.
    observations: Vec<Observations>,
    follower: Follower,
    /// Empty between calls, and kept so that a melee does not allocate it for each player.
    opened: Vec<Open>,
}

impl Publisher {
    /// Makes the armies in `seen` the player's open contacts. `detects` says whether the player
    /// would see an army of some stealth on a cell.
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
        let of =
            |army: &CachedArmy| Appearance::of(army, army.course.position(sample.time), sample);
        let appearance = |slot| sample.map.army(slot).map(of).unwrap_or_default();
        let changes = self.follower.follow(player, seen, appearance, sample, fx.rolls());
        self.publish_changes(seat, player, changes, detects, sample, fx);
    }

    /// The same for a player whose contacts have been followed already.
    #[inline]
    pub(super) fn publish_changes(
        &mut self,
        seat: Seat,
        player: &mut PlayerState,
        changes: ContactChanges,
        detects: &dyn Fn(Cell, u16) -> bool,
        sample @ &SampleContext { time, map, .. }: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        if !changes.is_empty() {
            let has_vanished = |slot, it: &Sighting| has_vanished(slot, it, detects, sample);
            self.close(player, changes.ended, has_vanished, sample, fx);
            let at = |slot: ArmySlot| Some((slot, map.army(slot)?.course.position(time)));
            self.open(seat, player, changes.new.into_iter().filter_map(at), sample, fx);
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
        let ended = player.contacts.take_open_unless(|open| {
            !seen.contains_key(&open.slot) || goes_on(open.slot, open.shown().sighting, sample)
        });
        self.close(player, ended, |_, _| false, sample, fx);
        let new = seen.iter().filter(|(slot, _)| player.contacts.open_in(**slot).is_none());
        let new = Vec::from_iter(new.map(|(slot, at)| (*slot, *at)));
        self.open(seat, player, new.into_iter(), sample, fx);
        for (&slot, &at) in seen {
            if let Some((open, army)) = player.contacts.open_in(slot).zip(sample.map.army(slot)) {
                let sighting = open.sighting_mut();
                sighting.seen_ms = Some(sample.time);
                update(sighting, army, &player.id, sample.rules, fx.rolls());
                open.place = place(army, at, sighting.is_by_bearing(), sample.map);
            }
        }
        warn(seat, player, |slot| seen.contains_key(&slot), sample, fx);
    }

    /// Turns sightings that have ended into markers.
    fn close(
        &mut self,
        player: &mut PlayerState,
        mut ended: Vec<Open>,
        has_vanished: impl Fn(ArmySlot, &Sighting) -> bool,
        sample: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        player.contacts.drop_long_expired(sample.time, sample.rules.last_contact_ms);
        sort_by_known_id(&mut ended);
        for open in ended {
            let (slot, mut sighting) = (open.slot, open.into_sighting());
            let event = sighting.lost_event(&player.id, has_vanished(slot, &sighting));
            fx.publish_at(sample.time, event);
            sighting.end(self.last_sample);
            player.contacts.add_marker(sighting);
        }
    }

    /// Opens a sighting of each of these armies, which have none.
    fn open(
        &mut self,
        seat: Seat,
        PlayerState { id: player, contacts, .. }: &mut PlayerState,
        seen: impl Iterator<Item = (ArmySlot, MapPoint)>,
        &SampleContext { time, rules, map, .. }: &SampleContext<'_>,
        fx: &mut Effects<'_>,
    ) {
        let mut opened = std::mem::take(&mut self.opened);
        for (slot, at) in seen {
            let (id, Some(army)) = (map.army_id(slot), map.army(slot)) else { continue };
            let is_linked = rules.contact_detail == ContactDetail::Exact;
            let marker = is_linked.then(|| contacts.take_marker(id)).flatten();
            // An imported marker may be all that remembers the count.
            let shown = marker.as_ref().filter(|it| it.is_fresh(time, rules.last_contact_ms));
            let count = self.count_mut(slot, seat);
            *count = shown.map_or(0, |marker| marker.number).max(*count).saturating_add(1);
            let begun = Sighting::begin((id, &army.owner), *count, time, player, rules, fx.rolls());
            let mut sighting = match marker {
                Some(mut reused) => {
                    *reused = begun;
                    reused
                }
                None => Box::new(begun),
            };
            update(&mut sighting, army, player, rules, fx.rolls());
            Place { at: sighting.at, to: sighting.to } =
                place(army, at, sighting.is_by_bearing(), map);
            opened.push(Open::new(slot, army.revision, sighting));
        }
        sort_by_known_id(&mut opened);
        for open in &mut opened {
            let (slot, sighting) = (open.slot, open.sighting_mut());
            fx.publish_at(time, sighting.spotted_event(player));
            if let Some(army) = map.army(slot)
                && sighting.rolls_identified(player, rules, fx.rolls())
            {
                fx.publish_at(time, sighting.identify(&army.owner, player));
            }
        }
        contacts.open_all(&mut opened);
        self.opened = opened;
    }

    /// Records that a player has observed an army at least `number` times.
    pub(super) fn count_observations(&mut self, slot: ArmySlot, seat: Seat, number: u32) {
        let count = self.count_mut(slot, seat);
        *count = number.max(*count);
    }

    /// Each army that has been observed, with how often each seat has done so.
    pub(super) fn observations(&self) -> impl Iterator<Item = (ArmySlot, &Observations)> {
        self.observations.iter().enumerate().filter(|(_, counts)| !counts.is_empty())
    }

    /// The seats that have ever observed an army.
    pub(super) fn observers(&self, slot: ArmySlot) -> impl Iterator<Item = Seat> {
        self.observations.get(slot).into_iter().flatten().map(|(seat, _)| *seat)
    }

    /// Forgets an army that has left the map, so that its slot can be used again.
    pub(super) fn forget(&mut self, slot: ArmySlot) {
        if let Some(counts) = self.observations.get_mut(slot) {
            counts.clear();
        }
    }

    fn count_mut(&mut self, slot: ArmySlot, seat: Seat) -> &mut u32 {
        if self.observations.len() <= slot {
            self.observations.resize_with(slot + 1, Vec::new);
        }
        let counts = &mut self.observations[slot];
        let index = counts.binary_search_by_key(&seat, |(it, _)| *it).unwrap_or_else(|index| {
            counts.insert(index, (seat, 0));
            index
        });
        &mut counts[index].1
    }
}

fn sort_by_known_id(open: &mut [Open]) {
    open.sort_unstable_by(|a, b| a.shown().sighting.army.cmp(&b.shown().sighting.army));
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
        let seen = contacts.open_mut().iter_mut().filter(|open| is_seen(open.slot));
        let warning = |open: &mut Open| {
            let (slot, it) = (open.slot, open.sighting_mut());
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
fn goes_on(slot: ArmySlot, sighting: &Sighting, sample: &SampleContext<'_>) -> bool {
    sample.map.army(slot).is_some_and(|army| sighting.goes_on(&army.owner, sample.rules))
}
