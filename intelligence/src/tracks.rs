//! The module's copy of the armies and the owned sites, kept up to date from the map's changes, so
//! that a sample compares no strings.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

use warfog_core::{
    ArmyId, MapPoint, Millis, PlayerId, Roster, Standing,
    contracts::{Army, MapChange, SiteKind, WorldMap},
};

use crate::{IntelligenceRules, course::Course};

/// A track's place. It is kept until the sample after its army has left.
pub(crate) type Slot = usize;

/// Where sources of sight come from, in the units in which the map changes them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Army(Slot),
    /// All of this seat's.
    Sites(usize),
}

/// What the map has to say since it was last asked.
pub(crate) enum News {
    Nothing,
    /// They are in the buffer.
    Changes,
    /// It has to be read in full.
    Everything,
}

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
    pub course: Course,
    /// The first sample at which it was as it is.
    since: Millis,
    pub heading: MapPoint,
    pub soldiers: u64,
    pub hero: bool,
}

/// What one seat sees with.
#[derive(Default)]
pub(crate) struct Eyes {
    sites: Vec<(MapPoint, SiteKind)>,
    /// The first sample with these sites.
    sites_since: Millis,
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
    sides: Vec<Vec<usize>>,
    /// The map's revision that this copy is true to.
    revision: Option<u64>,
    armies: Vec<Army>,
}

impl Tracks {
    /// Makes the next refresh read everything.
    pub(crate) fn invalidate(&mut self) {
        self.revision = None;
    }

    /// Asks the map what is new at `time`. The caller then brings the copy up to date.
    #[inline]
    pub(crate) fn news(
        &mut self,
        map: &dyn WorldMap,
        time: Millis,
        changes: &mut Vec<MapChange>,
    ) -> News {
        let current = map.revision();
        match std::mem::replace(&mut self.revision, current).zip(current) {
            Some((known, current)) if known == current => News::Nothing,
            Some((known, _)) if map.changes_since(known, time, changes) => News::Changes,
            _ => {
                changes.clear();
                News::Everything
            }
        }
    }

    /// What a change is about, unless it concerns nothing in the copy.
    pub(crate) fn origin(&mut self, change: &MapChange, roster: &Roster) -> Option<Origin> {
        match change {
            MapChange::Army(army) => Some(Origin::Army(self.slot_for(&army.id))),
            MapChange::ArmyLeft(id) => self.slots.get(id).copied().map(Origin::Army),
            MapChange::SitesOf(player) => seat_of(player, roster).map(Origin::Sites),
            _ => {
                self.invalidate();
                None
            }
        }
    }

    /// Takes in a change to its [`origin`](Self::origin).
    pub(crate) fn apply(
        &mut self,
        (origin, change): (Origin, MapChange),
        map: &dyn WorldMap,
        time: Millis,
        roster: &Roster,
    ) {
        match (origin, change) {
            (Origin::Army(slot), MapChange::Army(army)) => self.place(slot, army, time, roster),
            (Origin::Army(slot), _) => {
                self.lift(slot);
                self.leaving.push(slot);
            }
            (Origin::Sites(seat), _) => self.read_sites(seat, map, time, roster),
        }
    }

    pub(crate) fn read_all(&mut self, map: &dyn WorldMap, time: Millis, roster: &Roster) {
        self.take_sides(roster);
        for seat in 0..self.eyes.len() {
            self.read_sites(seat, map, time, roster);
            self.eyes[seat].armies.clear();
        }
        self.tracks.iter_mut().for_each(|track| track.army = None);
        self.leaving.extend(self.slots.values());
        let mut armies = std::mem::take(&mut self.armies);
        map.armies_at(time, &mut armies);
        for army in armies.drain(..) {
            let slot = self.slot_for(&army.id);
            self.place(slot, army, time, roster);
        }
        self.armies = armies;
    }

    /// Follows players who have joined or changed teams, and reads only the newcomers' sites.
    pub(crate) fn regroup(&mut self, map: &dyn WorldMap, time: Millis, roster: &Roster) {
        let newcomers = self.eyes.len()..roster.seats().len();
        self.take_sides(roster);
        if newcomers.is_empty() {
            return;
        }
        newcomers.for_each(|seat| self.read_sites(seat, map, time, roster));
        for (slot, track) in self.tracks.iter_mut().enumerate() {
            if let Some(army) = track.army.as_mut().filter(|army| army.seat.is_none()) {
                army.seat = seat_of(&army.owner, roster);
                army.seat.into_iter().for_each(|seat| self.eyes[seat].armies.push(slot));
            }
        }
    }

    fn take_sides(&mut self, roster: &Roster) {
        self.eyes.resize_with(roster.seats().len(), Eyes::default);
        self.sides.clear();
        let mut teams = BTreeMap::new();
        for (seat, (member, eyes)) in roster.seats().iter().zip(&mut self.eyes).enumerate() {
            let (present, next) = (member.standing != Standing::Removed, self.sides.len());
            let team = member.team.as_ref().filter(|_| present);
            eyes.side = team.map_or(next, |team| *teams.entry(team).or_insert(next));
            self.sides.resize_with(next.max(eyes.side + 1), Vec::new);
            self.sides[eyes.side].push(seat);
        }
    }

    fn read_sites(&mut self, seat: usize, map: &dyn WorldMap, time: Millis, roster: &Roster) {
        let (member, eyes) = (&roster.seats()[seat], &mut self.eyes[seat]);
        eyes.sites.clear();
        eyes.sites_since = time;
        if member.standing != Standing::Removed {
            eyes.sites.extend(map.sites_of(&member.id).iter().map(|site| (site.at, site.kind)));
        }
    }

    fn place(&mut self, slot: Slot, army: Army, since: Millis, roster: &Roster) {
        let Army { owner, at, to: heading, soldiers, hero, leg, .. } = army;
        let seat = seat_of(&owner, roster);
        if self.tracks[slot].army.as_ref().map(|army| army.seat) != Some(seat) {
            self.lift(slot);
            if let Some(seat) = seat {
                self.eyes[seat].armies.push(slot);
            }
        }
        let course = leg.map_or(Course::standing(at), Course::new);
        self.tracks[slot].army =
            Some(Marching { owner, seat, course, since, heading, soldiers, hero });
    }

    fn lift(&mut self, slot: Slot) {
        if let Some(seat) = self.tracks[slot].army.take().and_then(|army| army.seat) {
            self.eyes[seat].armies.retain(|other| *other != slot);
        }
    }

    /// An army's slot. A new one lasts only if the army is on the map at the next sample.
    pub(crate) fn slot_for(&mut self, id: &ArmyId) -> Slot {
        *self.slots.entry(id.clone()).or_insert_with(|| {
            let track = Track { id: id.clone(), army: None, observations: BTreeMap::new() };
            let slot = self.free.pop().unwrap_or(self.tracks.len());
            match self.tracks.get_mut(slot) {
                Some(vacant) => *vacant = track,
                None => self.tracks.push(track),
            }
            slot
        })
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

    /// The armies on the map.
    pub(crate) fn armies(&self) -> impl Iterator<Item = (Slot, &Marching)> {
        let tracks = self.tracks.iter().enumerate();
        tracks.filter_map(|(slot, track)| Some((slot, track.army.as_ref()?)))
    }

    /// The seats that see through each other's eyes, this one included.
    #[inline]
    pub(crate) fn sharing(
        &self,
        seat: usize,
        rules: &IntelligenceRules,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let side = if rules.share_vision { &self.sides[self.eyes[seat].side][..] } else { &[] };
        side.iter().copied().chain(side.is_empty().then_some(seat))
    }

    /// Whose sources these are, if anybody's.
    #[inline]
    pub(crate) fn seat_of(&self, origin: Origin) -> Option<usize> {
        match origin {
            Origin::Army(slot) => self.tracks[slot].army.as_ref()?.seat,
            Origin::Sites(seat) => Some(seat),
        }
    }

    /// The first sample at which these sources were as they are.
    pub(crate) fn since(&self, origin: Origin) -> Millis {
        match origin {
            Origin::Army(slot) => {
                self.tracks[slot].army.as_ref().map_or(Millis::MAX, |it| it.since)
            }
            Origin::Sites(seat) => self.eyes[seat].sites_since,
        }
    }

    /// Calls `visit` with how each source moves, and how many cells far it sees at level 0.
    #[inline]
    pub(crate) fn each_source(
        &self,
        origin: Origin,
        rules: &IntelligenceRules,
        mut visit: impl FnMut(&Course, u32),
    ) {
        match origin {
            Origin::Army(slot) => {
                if let Some(army) = &self.tracks[slot].army {
                    visit(&army.course, rules.army_radius(army.hero));
                }
            }
            Origin::Sites(seat) => {
                for &(at, kind) in &self.eyes[seat].sites {
                    if let Some(cells) = rules.site_radius(kind) {
                        visit(&Course::standing(at), cells);
                    }
                }
            }
        }
    }

    /// By id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Track> {
        self.slots.values().map(|&slot| &self.tracks[slot])
    }
}

fn seat_of(player: &PlayerId, roster: &Roster) -> Option<usize> {
    roster.seat(player).filter(|&seat| roster.seats()[seat].standing != Standing::Removed)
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
