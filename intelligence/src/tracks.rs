//! The module's copy of the armies and the owned sites, kept up to date from the map's changes, so
//! that a sample compares no strings.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

use warfog_core::{
    ArmyId, Leg, MapPoint, Millis, PlayerId, Roster, Standing,
    contracts::{Army, MapChange, SiteKind, WorldMap},
};

use crate::{IntelligenceRules, lookout::Lookout};

/// A track's place. It is kept until the sample after its army has left.
pub(crate) type Slot = usize;

pub(crate) struct Track {
    pub id: ArmyId,
    /// `None` until the army is found on the map, and once it has left.
    pub army: Option<Marching>,
    /// How often each seat has observed it. This much of a track is saved.
    pub observations: BTreeMap<usize, u32>,
}

pub(crate) struct Marching {
    pub owner: PlayerId,
    pub seat: Option<usize>,
    pub leg: Leg,
    pub heading: MapPoint,
    pub soldiers: u64,
    pub hero: bool,
}

/// What one seat sees with.
#[derive(Default)]
pub(crate) struct Eyes {
    pub sites: Vec<(MapPoint, SiteKind)>,
    pub armies: Vec<Slot>,
    /// An index into [`Tracks::sides`], which allies share.
    pub side: usize,
}

#[derive(Default)]
pub(crate) struct Tracks {
    tracks: Vec<Track>,
    slots: BTreeMap<ArmyId, Slot>,
    free: Vec<Slot>,
    /// Slots whose army may have left.
    leaving: Vec<Slot>,
    /// By seat.
    pub eyes: Vec<Eyes>,
    /// The seats of each team, and of each player without one.
    pub sides: Vec<Vec<usize>>,
    /// The map's revision that this copy is true to.
    revision: Option<u64>,
    changes: Vec<MapChange>,
    armies: Vec<Army>,
}

impl Tracks {
    /// Makes the next refresh read everything.
    pub(crate) fn invalidate(&mut self) {
        self.revision = None;
    }

    /// Brings the copy up to `time`. Returns false if the map promises that nothing has changed.
    pub(crate) fn refresh(
        &mut self,
        map: &dyn WorldMap,
        time: Millis,
        roster: &Roster,
        lookout: &mut Lookout,
    ) -> bool {
        let (known, current) = (self.revision, map.revision());
        self.revision = current;
        if known.is_some() && known == current {
            return false;
        }
        let mut changes = std::mem::take(&mut self.changes);
        if known.zip(current).is_some_and(|(known, _)| map.changes_since(known, time, &mut changes))
        {
            changes.drain(..).for_each(|change| self.apply(change, map, roster, lookout));
        } else {
            changes.clear();
            lookout.wake_all();
            self.read_all(map, time, roster);
        }
        self.changes = changes;
        true
    }

    fn apply(
        &mut self,
        change: MapChange,
        map: &dyn WorldMap,
        roster: &Roster,
        lookout: &mut Lookout,
    ) {
        match change {
            MapChange::Army(army) => {
                let slot = self.place(army, roster);
                // Losing a source needs no notice: it can only keep armies unseen for longer.
                match self.tracks[slot].army.as_ref().and_then(|army| army.seat) {
                    Some(_) => lookout.wake_all(),
                    None => lookout.wake(slot),
                }
            }
            MapChange::ArmyLeft(id) => {
                if let Some(&slot) = self.slots.get(&id) {
                    self.lift(slot);
                    self.leaving.push(slot);
                }
            }
            MapChange::SitesOf(player) => {
                if let Some(seat) = seat_of(&player, roster) {
                    self.eyes[seat].sites = sites_of(map, &player);
                    lookout.wake_all();
                }
            }
            _ => self.invalidate(),
        }
    }

    fn read_all(&mut self, map: &dyn WorldMap, time: Millis, roster: &Roster) {
        self.eyes.resize_with(roster.seats().len(), Eyes::default);
        self.sides.clear();
        let mut teams = BTreeMap::new();
        for (seat, (member, eyes)) in roster.seats().iter().zip(&mut self.eyes).enumerate() {
            let (present, next) = (member.standing != Standing::Removed, self.sides.len());
            let team = member.team.as_ref().filter(|_| present);
            eyes.side = team.map_or(next, |team| *teams.entry(team).or_insert(next));
            self.sides.resize_with(next.max(eyes.side + 1), Vec::new);
            self.sides[eyes.side].push(seat);
            eyes.sites = if present { sites_of(map, &member.id) } else { Vec::new() };
            eyes.armies.clear();
        }
        self.tracks.iter_mut().for_each(|track| track.army = None);
        self.leaving.extend(self.slots.values());
        let mut armies = std::mem::take(&mut self.armies);
        map.armies_at(time, &mut armies);
        armies.drain(..).for_each(|army| _ = self.place(army, roster));
        self.armies = armies;
    }

    fn place(&mut self, army: Army, roster: &Roster) -> Slot {
        let Army { id, owner, at, to: heading, soldiers, hero, leg, .. } = army;
        let (slot, seat) = (self.slot_for(&id), seat_of(&owner, roster));
        if self.tracks[slot].army.as_ref().map(|army| army.seat) != Some(seat) {
            self.lift(slot);
            if let Some(seat) = seat {
                self.eyes[seat].armies.push(slot);
            }
        }
        let leg = leg.unwrap_or(Leg::standing(at));
        self.tracks[slot].army = Some(Marching { owner, seat, leg, heading, soldiers, hero });
        slot
    }

    fn lift(&mut self, slot: Slot) {
        if let Some(seat) = self.tracks[slot].army.take().and_then(|army| army.seat) {
            self.eyes[seat].armies.retain(|other| *other != slot);
        }
    }

    /// An army's slot. A new one lasts only if the army is on the map at the next sample.
    pub(crate) fn slot_for(&mut self, id: &ArmyId) -> Slot {
        if let Some(&slot) = self.slots.get(id) {
            return slot;
        }
        let track = Track { id: id.clone(), army: None, observations: BTreeMap::new() };
        let slot = self.free.pop().unwrap_or(self.tracks.len());
        match self.tracks.get_mut(slot) {
            Some(vacant) => *vacant = track,
            None => self.tracks.push(track),
        }
        self.slots.insert(id.clone(), slot);
        slot
    }

    /// Frees the slots of armies that have left, once a sample has closed their observations.
    pub(crate) fn sweep(&mut self) {
        for slot in self.leaving.drain(..) {
            if self.tracks[slot].army.is_none()
                && self.slots.remove(&self.tracks[slot].id).is_some()
            {
                self.free.push(slot);
            }
        }
    }

    /// How many slots there are, vacant ones included.
    pub(crate) fn slots(&self) -> usize {
        self.tracks.len()
    }

    /// Armies whose owners have no seat are on a side of their own.
    pub(crate) fn side(&self, army: &Marching) -> usize {
        army.seat.map_or(usize::MAX, |seat| self.eyes[seat].side)
    }

    /// How each of a seat's own sources moves, and how many cells far it sees at level 0.
    pub(crate) fn sources(
        &self,
        seat: usize,
        rules: &IntelligenceRules,
    ) -> impl Iterator<Item = (Leg, u32)> {
        let Eyes { sites, armies, .. } = &self.eyes[seat];
        let sites = sites
            .iter()
            .filter_map(|&(at, kind)| Some((Leg::standing(at), rules.site_radius(kind)?)));
        let armies = armies.iter().filter_map(|&slot| self.tracks[slot].army.as_ref());
        sites.chain(armies.map(|army| (army.leg, rules.army_radius(army.hero))))
    }

    /// By id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Track> {
        self.slots.values().map(|&slot| &self.tracks[slot])
    }
}

fn seat_of(player: &PlayerId, roster: &Roster) -> Option<usize> {
    roster.seat(player).filter(|&seat| roster.seats()[seat].standing != Standing::Removed)
}

fn sites_of(map: &dyn WorldMap, player: &PlayerId) -> Vec<(MapPoint, SiteKind)> {
    map.sites_of(player).into_iter().map(|site| (site.at, site.kind)).collect()
}

impl Index<Slot> for Tracks {
    type Output = Track;
    fn index(&self, slot: Slot) -> &Track {
        &self.tracks[slot]
    }
}

impl IndexMut<Slot> for Tracks {
    fn index_mut(&mut self, slot: Slot) -> &mut Track {
        &mut self.tracks[slot]
    }
}
