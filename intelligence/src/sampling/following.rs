//! The part of stage 5 that publishes nothing: moves the contacts that a player still sees, and finds
//! those that have ended or are new.

use warfog_core::{MapPoint, Millis, PlayerId, Rolls};

use super::{
    context::SampleContext,
    map_cache::{CachedArmy, MapCache},
};
use crate::{
    contacts::{Contacts, Open, Place, Sighting},
    indexes::ArmySlot,
    player_state::PlayerState,
    rules::{ContactDetail, IntelligenceRules},
};

/// How a player's contacts differ from those at the last sample, in any order.
#[derive(Default)]
pub(super) struct ContactChanges {
    /// They have been taken out of its open sightings.
    pub ended: Vec<Open>,
    pub new: Vec<ArmySlot>,
}

impl ContactChanges {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.ended.is_empty() && self.new.is_empty()
    }
}

/// What an army shows at a sample, which is the same for all who see it.
#[derive(Clone, Copy, Default)]
pub(super) struct Appearance {
    revision: u64,
    place: Place,
}

impl Appearance {
    #[inline]
    pub(super) fn of(army: &CachedArmy, at: MapPoint, sample: &SampleContext<'_>) -> Self {
        let by_bearing = sample.rules.contact_detail == ContactDetail::Bearing;
        Self { revision: army.revision, place: place(army, at, by_bearing, sample.map) }
    }
}

#[derive(Default)]
pub(super) struct Follower {
    /// By slot, whether the army is seen and has no open sighting yet. All false between calls.
    is_unmatched: Vec<bool>,
}

impl Follower {
    /// `seen` has each army that the player sees once, in any order. `appearance` gives what
    /// [`Appearance::of`] does.
    #[inline]
    pub(super) fn follow(
        &mut self,
        PlayerState { id: player, contacts, .. }: &mut PlayerState,
        seen: &[ArmySlot],
        appearance: impl Fn(ArmySlot) -> Appearance,
        &SampleContext { rules, map, .. }: &SampleContext<'_>,
        rolls: &Rolls,
    ) -> ContactChanges {
        if seen.is_empty() && !contacts.has_open() {
            return ContactChanges::default();
        }
        self.is_unmatched.resize(map.slot_count(), false);
        let (is_unmatched, mut matched) = (&mut self.is_unmatched[..], 0);
        seen.iter().for_each(|slot| is_unmatched[*slot] = true);
        let ended = contacts.take_open_unless(|open| {
            if !is_unmatched[open.slot] {
                return false;
            }
            let Appearance { revision, place } = appearance(open.slot);
            if open.revision != revision {
                let (army, sighting) = (map.army(open.slot), open.sighting_mut());
                let Some(army) = army.filter(|army| sighting.goes_on(&army.owner, rules)) else {
                    return false;
                };
                sighting.seen_ms = None;
                update(sighting, army, player, rules, rolls);
                open.revision = revision;
            }
            (open.place, is_unmatched[open.slot], matched) = (place, false, matched + 1);
            true
        });
        let mut new = Vec::new();
        if matched < seen.len() {
            // Without a branch, since which of them are new cannot be foreseen.
            new.resize(seen.len() - matched + 1, 0);
            let found = seen.iter().fold(0, |found, &slot| {
                new[found] = slot;
                found + usize::from(std::mem::take(&mut is_unmatched[slot]))
            });
            new.truncate(found);
        }
        ContactChanges { ended, new }
    }
}

/// All that happens at a sample where a player sees the same armies, on the same legs.
pub(super) fn move_contacts(contacts: &mut Contacts, time: Millis, map: &MapCache) {
    for open in contacts.open_mut() {
        if let Some(army) = map.army(open.slot) {
            let by_bearing = open.shown().sighting.is_by_bearing();
            open.place = place(army, army.course.position(time), by_bearing, map);
        }
    }
}

/// Notes what the player sees of an army, apart from its place.
pub(super) fn update(
    sighting: &mut Sighting,
    army: &CachedArmy,
    player: &PlayerId,
    rules: &IntelligenceRules,
    rolls: &Rolls,
) {
    sighting.secrets.owner.get_or_insert_with(|| army.owner.clone());
    (sighting.secrets.stealth, sighting.secrets.left_in_sight) = (army.sensors.stealth, None);
    sighting.secrets.speed_percent = army.speed_percent;
    sighting.update_size(army.soldiers, player, rules, rolls);
}

/// As much as a player may see of the course of an army at a point.
#[inline]
pub(super) fn place(army: &CachedArmy, at: MapPoint, by_bearing: bool, map: &MapCache) -> Place {
    let exact = Place { at: map.terrain.grid.wrap_point(at), to: army.heading };
    if by_bearing { cell_and_bearing(army.course.leg.from, exact, map) } else { exact }
}

#[inline(never)]
fn cell_and_bearing(from: MapPoint, Place { at, to }: Place, map: &MapCache) -> Place {
    let (grid, cell) = (map.terrain.grid, map.terrain.grid.cell_at(at));
    let next = grid.neighbour_toward(cell, grid.offset(from, to));
    let next = if at != to && map.terrain.area.contains(next) { next } else { cell };
    Place { at: grid.centre(cell), to: grid.centre(next) }
}
