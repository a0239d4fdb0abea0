//! Stage 1, read the map: a copy of the armies and the owned sites.
//!
//! No later stage asks the `WorldMap`. The copy follows the map's changes if the map lists them,
//! and is read in full otherwise.

use std::collections::BTreeMap;

use warfog_core::{
    ArmyId, MapPoint, Millis, PlayerId, Roster, SiteId, Standing,
    contracts::{Army, Landmark, MapChange, Sensors, SiteKind, WorldMap},
};

use super::{map_cursor::MapCursor, terrain_cache::TerrainCache};
use crate::{
    contacts::unusual_speed,
    fog::Course,
    indexes::{ArmySlot, Seat},
};

/// What sources of sight come from, in the units in which the map changes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Army(ArmySlot),
    /// All the sites of one player.
    Sites(Seat),
}

pub(super) struct CachedArmy {
    pub owner: PlayerId,
    /// `None` if the owner is not a player.
    pub seat: Option<Seat>,
    pub course: Course,
    pub heading: MapPoint,
    pub soldiers: u64,
    pub hero: bool,
    pub sensors: Sensors,
    /// Its speed, unless that is the usual one or the map has no usual one.
    pub speed_percent: Option<u32>,
    /// It changes with anything that a contact notes of the army, apart from its course.
    pub revision: u64,
    /// The first sample at which it was as it is.
    since: Millis,
}

pub(super) struct CachedSite {
    pub at: MapPoint,
    pub kind: SiteKind,
    pub sensors: Sensors,
    pub id: SiteId,
}

struct Slot {
    id: ArmyId,
    /// `None` until the army is found on the map, and once it has left.
    army: Option<CachedArmy>,
    /// Whether `slot_of` has it.
    is_taken: bool,
    /// Whether the full read that is under way has yet to find its army.
    is_missing: bool,
}

/// What one player has on the map.
#[derive(Default)]
struct Holdings {
    sites: Vec<CachedSite>,
    /// The first sample with these sites.
    sites_since: Millis,
    armies: Vec<ArmySlot>,
}

#[derive(Default)]
pub(super) struct MapCache {
    pub terrain: TerrainCache,
    /// The time for a cell at the usual speed, if the game has marches.
    pub ms_per_cell: Option<Millis>,
    slots: Vec<Slot>,
    slot_of: BTreeMap<ArmyId, ArmySlot>,
    free: Vec<ArmySlot>,
    /// Slots whose army may have left since the last sample.
    departed: Vec<ArmySlot>,
    /// By seat.
    holdings: Vec<Holdings>,
    pub cursor: MapCursor,
    buffer: Vec<Army>,
    /// The slots of the armies at the last full read. Most maps list them in the same order again.
    listed: Vec<ArmySlot>,
    /// The last that an army was given.
    revision: u64,
}

/// Bringing the copy up to date. After a poll of its cursor, call [`read_all`](Self::read_all), or
/// [`apply`](Self::apply) for each change.
impl MapCache {
    pub(super) fn read_all(&mut self, map: &dyn WorldMap, time: Millis, roster: &Roster) {
        self.holdings.resize_with(roster.seats().len(), Holdings::default);
        for seat in 0..self.holdings.len() {
            self.read_sites(seat, map, time, roster);
            self.holdings[seat].armies.clear();
        }
        self.slots.iter_mut().for_each(|slot| slot.is_missing = slot.is_taken);
        let mut armies = std::mem::take(&mut self.buffer);
        map.armies_at(time, &mut armies);
        self.listed.resize(armies.len(), 0);
        for (index, army) in armies.drain(..).enumerate() {
            let known = self.slots.get(self.listed[index]);
            if !known.is_some_and(|slot| slot.is_taken && slot.id == army.id) {
                self.listed[index] = self.slot_for(&army.id);
            }
            let slot = self.listed[index];
            self.put_army(slot, army, time, roster);
        }
        self.buffer = armies;
        for (slot, Slot { army, is_missing, .. }) in self.slots.iter_mut().enumerate() {
            if std::mem::take(is_missing) {
                *army = None;
                self.departed.push(slot);
            }
        }
    }

    /// Makes every contact look at its army anew, since the rules have changed.
    pub(super) fn revise_all(&mut self) {
        self.revision += 1;
        let armies = self.slots.iter_mut().filter_map(|slot| slot.army.as_mut());
        armies.for_each(|army| army.revision = self.revision);
    }

    /// Reads the sites of players who have joined, and gives them the armies that bear their ids.
    #[inline]
    pub(super) fn read_new_players(&mut self, map: &dyn WorldMap, time: Millis, roster: &Roster) {
        let new_seats = self.holdings.len()..roster.seats().len();
        if new_seats.is_empty() {
            return;
        }
        self.holdings.resize_with(new_seats.end, Holdings::default);
        new_seats.for_each(|seat| self.read_sites(seat, map, time, roster));
        for (slot, Slot { army, .. }) in self.slots.iter_mut().enumerate() {
            if let Some(army) = army.as_mut().filter(|army| army.seat.is_none()) {
                army.seat = seat_of(&army.owner, roster);
                army.seat.into_iter().for_each(|seat| self.holdings[seat].armies.push(slot));
            }
        }
    }

    /// What a change is about, unless it concerns nothing in the copy.
    pub(super) fn origin_of(&mut self, change: &MapChange, roster: &Roster) -> Option<Origin> {
        match change {
            MapChange::Army(army) => Some(Origin::Army(self.slot_for(&army.id))),
            MapChange::ArmyLeft(id) => self.slot_of.get(id).copied().map(Origin::Army),
            MapChange::SitesOf(player) => seat_of(player, roster).map(Origin::Sites),
            _ => {
                self.cursor.invalidate();
                None
            }
        }
    }

    /// Applies a change to its [`origin_of`](Self::origin_of).
    pub(super) fn apply(
        &mut self,
        origin: Origin,
        change: MapChange,
        map: &dyn WorldMap,
        time: Millis,
        roster: &Roster,
    ) {
        match (origin, change) {
            (Origin::Army(slot), MapChange::Army(army)) => self.put_army(slot, army, time, roster),
            (Origin::Army(slot), _) => {
                self.remove_army(slot);
                self.departed.push(slot);
            }
            (Origin::Sites(seat), _) => self.read_sites(seat, map, time, roster),
        }
    }

    /// An army's slot. A new one lasts only if the army is on the map at the next sample.
    pub(super) fn slot_for(&mut self, id: &ArmyId) -> ArmySlot {
        *self.slot_of.entry(id.clone()).or_insert_with(|| {
            let new = Slot { id: id.clone(), army: None, is_taken: true, is_missing: false };
            let slot = self.free.pop().unwrap_or(self.slots.len());
            match self.slots.get_mut(slot) {
                Some(vacant) => *vacant = new,
                None => self.slots.push(new),
            }
            slot
        })
    }

    /// Frees the slots of armies that have left, and calls `freed` with each. Call it after a
    /// sample, when nobody has them as open contacts any more.
    pub(super) fn free_departed(&mut self, mut freed: impl FnMut(ArmySlot)) {
        for slot in self.departed.drain(..) {
            let Slot { id, army, is_taken, .. } = &mut self.slots[slot];
            if army.is_none() && std::mem::take(is_taken) {
                self.slot_of.remove(id);
                self.free.push(slot);
                freed(slot);
            }
        }
    }

    fn read_sites(&mut self, seat: Seat, map: &dyn WorldMap, time: Millis, roster: &Roster) {
        let (member, holdings) = (&roster.seats()[seat], &mut self.holdings[seat]);
        holdings.sites.clear();
        holdings.sites_since = time;
        if member.standing != Standing::Removed {
            let cached =
                |Landmark { id, at, kind, sensors, .. }| CachedSite { at, kind, sensors, id };
            holdings.sites.extend(map.sites_of(&member.id).into_iter().map(cached));
        }
    }

    #[inline]
    fn put_army(&mut self, slot: ArmySlot, army: Army, since: Millis, roster: &Roster) {
        let Army { owner, at, to: heading, soldiers, hero, leg, sensors, .. } = army;
        let is_missing = std::mem::take(&mut self.slots[slot].is_missing);
        let (old, seats) = (self.slots[slot].army.as_ref(), roster.seats());
        let same = old.filter(|old| old.owner == owner);
        let seat = same.and_then(|old| old.seat).or_else(|| roster.seat(&owner));
        let seat = seat.filter(|seat| seats[*seat].standing != Standing::Removed);
        // A full read has emptied the holdings.
        let held_by = old.filter(|_| !is_missing).and_then(|old| old.seat);
        if held_by != seat {
            held_by.into_iter().for_each(|it| self.holdings[it].armies.retain(|it| *it != slot));
            seat.into_iter().for_each(|it| self.holdings[it].armies.push(slot));
        }
        let grid = self.terrain.grid;
        let heading = grid.wrap_point(heading);
        let course = leg.map_or(Course::standing(at), |leg| Course::on(grid, leg));
        let speed_percent = self.ms_per_cell.and_then(|usual| unusual_speed(leg?, usual, grid));
        let same = same.filter(|old| {
            (old.soldiers, old.sensors.stealth, old.speed_percent)
                == (soldiers, sensors.stealth, speed_percent)
        });
        self.revision += u64::from(same.is_none());
        let revision = same.map_or(self.revision, |old| old.revision);
        self.slots[slot].army = Some(CachedArmy {
            owner,
            seat,
            course,
            heading,
            soldiers,
            hero,
            sensors,
            speed_percent,
            revision,
            since,
        });
    }

    fn remove_army(&mut self, slot: ArmySlot) {
        if let Some(seat) = self.slots[slot].army.take().and_then(|army| army.seat) {
            self.holdings[seat].armies.retain(|other| *other != slot);
        }
    }
}

/// Reading the copy.
impl MapCache {
    pub(super) fn seat_count(&self) -> usize {
        self.holdings.len()
    }

    /// How many slots there are, free ones included.
    pub(super) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub(super) fn army(&self, slot: ArmySlot) -> Option<&CachedArmy> {
        self.slots[slot].army.as_ref()
    }

    #[inline]
    pub(super) fn army_id(&self, slot: ArmySlot) -> &ArmyId {
        &self.slots[slot].id
    }

    pub(super) fn find_army(&self, id: &ArmyId) -> Option<ArmySlot> {
        self.slot_of.get(id).copied()
    }

    /// The armies on the map.
    pub(super) fn armies(&self) -> impl Iterator<Item = (ArmySlot, &CachedArmy)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(slot, Slot { army, .. })| Some((slot, army.as_ref()?)))
    }

    #[inline]
    pub(super) fn sites_of(&self, owner: Seat) -> &[CachedSite] {
        &self.holdings[owner].sites
    }

    /// A word from each block of memory that a player's sources come from. The result means nothing.
    #[inline]
    pub(super) fn scattered_words_of(&self, owner: Seat) -> i32 {
        let Holdings { sites, armies, .. } = &self.holdings[owner];
        let sites = sites.iter().take(4).map(|site| site.at.x);
        let armies = armies.iter().take(8).filter_map(|slot| self.army(*slot));
        let armies =
            armies.map(|it| it.course.leg.to.x ^ i32::from(it.sensors.detect) ^ i32::from(it.hero));
        sites.chain(armies).fold(0, |all, word| all ^ word)
    }

    /// A player's sites, then each of its armies.
    #[inline]
    pub(super) fn origins_of(&self, owner: Seat) -> impl Iterator<Item = Origin> {
        let armies = self.holdings[owner].armies.iter().map(|&slot| Origin::Army(slot));
        [Origin::Sites(owner)].into_iter().chain(armies)
    }

    /// The player that it belongs to, if any.
    #[inline]
    pub(super) fn owner_of(&self, origin: Origin) -> Option<Seat> {
        match origin {
            Origin::Army(slot) => self.army(slot)?.seat,
            Origin::Sites(seat) => Some(seat),
        }
    }

    /// The first sample at which it was as it is.
    pub(super) fn unchanged_since(&self, origin: Origin) -> Millis {
        match origin {
            Origin::Army(slot) => self.army(slot).map_or(Millis::MAX, |army| army.since),
            Origin::Sites(seat) => self.holdings[seat].sites_since,
        }
    }
}

fn seat_of(player: &PlayerId, roster: &Roster) -> Option<Seat> {
    roster.seat(player).filter(|&seat| roster.seats()[seat].standing != Standing::Removed)
}
