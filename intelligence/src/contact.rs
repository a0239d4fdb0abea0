//! Observations of foreign armies, and the markers that they leave.

use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, Effects, MapPoint, Millis, PlayerId, Roll, Rolls,
    contracts::{Contact, Estimate, WorldMap},
    events::IdentifyArmy,
};

use crate::{
    ArmyIdentified, ArmyLostContact, ArmySpotted, IntelligenceModule, IntelligenceRules,
    estimate::estimate,
    picture::Picture,
    tracks::{Slot, Tracks},
};

/// One observation of one army.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sighting {
    pub army: ArmyId,
    /// Counts this player's observations of this army, from 1.
    pub number: u32,
    pub began_ms: Millis,
    /// `None` while every sample sees it, so that a quiet sample has nothing to update.
    pub seen_ms: Option<Millis>,
    pub at: MapPoint,
    pub to: MapPoint,
    pub size: Estimate,
    /// The count that `size` was made for, unless it was imported.
    pub soldiers: Option<u64>,
    pub identified: bool,
    /// Kept while unidentified only if an import brought it.
    pub owner: Option<PlayerId>,
}

impl Sighting {
    fn event_id(&self) -> String {
        format!("{}#{}", self.army, self.number)
    }

    fn roll(&self, purpose: &str, player: &PlayerId, rolls: &Rolls) -> Roll {
        rolls.roll(purpose).id(player).id(&self.army).number(self.number.into())
    }

    /// Applies the observation's one roll to the army's count, if that is new.
    fn count(
        &mut self,
        soldiers: u64,
        player: &PlayerId,
        rules: &IntelligenceRules,
        rolls: &Rolls,
    ) {
        if !self.soldiers.map_or(self.size.contains(soldiers), |known| known == soldiers) {
            let roll = self.roll("intelligence.estimate", player, rolls);
            self.size = estimate(rules.estimate, rules.approx_percent, roll, soldiers);
        }
        self.soldiers = Some(soldiers);
    }

    fn identify(&mut self, owner: &PlayerId, player: &PlayerId) -> ArmyIdentified {
        (self.identified, self.owner) = (true, Some(owner.clone()));
        let (player, owner) = (player.clone(), owner.clone());
        ArmyIdentified { player, event_id: self.event_id(), army: self.army.clone(), owner }
    }

    pub(crate) fn contact(&self, visible: bool, sampled_ms: Millis) -> Contact {
        let seen_ms = self.seen_ms.unwrap_or(sampled_ms);
        let mut contact = Contact::new(self.army.clone(), self.number, self.at, self.size, seen_ms);
        (contact.to, contact.visible, contact.identified) = (self.to, visible, self.identified);
        contact.owner = self.owner.clone().filter(|_| self.identified);
        contact
    }

    fn is_fresh(&self, now: Millis, kept: Millis) -> bool {
        self.seen_ms.is_some_and(|seen| now - seen < kept)
    }
}

/// What a sample has to hand while it updates one player's contacts.
pub(crate) struct Look<'a> {
    pub time: Millis,
    /// The sample before this one.
    pub previous: Millis,
    pub player: &'a PlayerId,
    pub seat: usize,
    pub rules: &'a IntelligenceRules,
}

#[derive(Default)]
pub(crate) struct Contacts {
    /// Sorted by slot.
    pub open: Vec<(Slot, Sighting)>,
    /// It may hold expired ones, which no reader shows.
    pub markers: Vec<Sighting>,
}

impl Contacts {
    /// The sightings that have not expired, each with whether it is open, in the order shown.
    pub(crate) fn current(&self, now: Millis, kept: Millis) -> Vec<(&Sighting, bool)> {
        let markers = self.markers.iter().filter(|marker| marker.is_fresh(now, kept));
        let open = self.open.iter().map(|(_, sighting)| (sighting, true));
        let mut all: Vec<_> = open.chain(markers.map(|marker| (marker, false))).collect();
        all.sort_unstable_by_key(|(sighting, _)| (sighting.began_ms, &sighting.army));
        all
    }

    pub(crate) fn forget(&mut self, now: Millis, kept: Millis) {
        self.markers.retain(|marker| marker.is_fresh(now, kept));
    }

    /// Takes in a sighting from a save or an import.
    pub(crate) fn adopt(
        &mut self,
        sighting: Sighting,
        open: bool,
        seat: usize,
        tracks: &mut Tracks,
    ) {
        if open {
            let slot = tracks.slot_for(&sighting.army);
            let count = tracks[slot].observations.entry(seat).or_default();
            *count = sighting.number.max(*count);
            self.open
                .insert(self.open.partition_point(|(other, _)| *other < slot), (slot, sighting));
        } else {
            self.markers.push(sighting);
        }
    }

    /// Makes the armies in `seen`, which is sorted, the open observations.
    #[inline]
    pub(crate) fn update(
        &mut self,
        seen: &[Slot],
        look: &Look<'_>,
        tracks: &mut Tracks,
        fx: &mut Effects<'_>,
    ) {
        if !self.open.iter().map(|(slot, _)| slot).eq(seen) {
            self.forget(look.time, look.rules.last_contact_ms);
            self.close_unseen(seen, look, fx);
            self.open_new(seen, look, tracks, fx);
        }
        for (slot, sighting) in &mut self.open {
            let Some(army) = &tracks[*slot].army else { continue };
            (sighting.at, sighting.to, sighting.seen_ms) =
                (army.course.position(look.time), army.heading, None);
            sighting.count(army.soldiers, look.player, look.rules, fx.rolls());
        }
    }

    /// Moves the open observations along their legs.
    pub(crate) fn follow(&mut self, time: Millis, tracks: &Tracks) {
        for (slot, sighting) in &mut self.open {
            if let Some(army) = &tracks[*slot].army {
                sighting.at = army.course.position(time);
            }
        }
    }

    // Events go out by army id: slots differ after a reload.
    fn close_unseen(&mut self, seen: &[Slot], look: &Look<'_>, fx: &mut Effects<'_>) {
        let first = self.markers.len();
        let lost = self.open.extract_if(.., |(slot, _)| seen.binary_search(slot).is_err());
        self.markers.extend(lost.map(|(_, sighting)| sighting));
        self.markers[first..].sort_unstable_by(|a, b| a.army.cmp(&b.army));
        for marker in &mut self.markers[first..] {
            marker.seen_ms.get_or_insert(look.previous);
            let (player, event_id, army) =
                (look.player.clone(), marker.event_id(), marker.army.clone());
            fx.publish_at(look.time, ArmyLostContact { player, event_id, army, at: marker.at });
        }
    }

    fn open_new(
        &mut self,
        seen: &[Slot],
        look: &Look<'_>,
        tracks: &mut Tracks,
        fx: &mut Effects<'_>,
    ) {
        let is_new = |slot: &Slot| self.open.binary_search_by_key(slot, |(open, _)| *open).is_err();
        let mut new: Vec<Slot> = seen.iter().copied().filter(is_new).collect();
        new.sort_unstable_by_key(|&slot| &tracks[slot].id);
        for slot in new {
            let track = &mut tracks[slot];
            let Some(army) = &track.army else { continue };
            // An imported marker may be all that remembers the count.
            let replaced = self.markers.extract_if(.., |marker| marker.army == track.id).next();
            let count = track.observations.entry(look.seat).or_default();
            *count = replaced.map_or(0, |marker| marker.number).max(*count).saturating_add(1);
            let mut sighting = Sighting {
                army: track.id.clone(),
                number: *count,
                began_ms: look.time,
                seen_ms: None,
                at: army.course.position(look.time),
                to: army.heading,
                // Holds nothing, so that `count` rolls.
                size: Estimate { min: 1, max: 0 },
                soldiers: None,
                identified: false,
                owner: None,
            };
            sighting.count(army.soldiers, look.player, look.rules, fx.rolls());
            let (player, event_id, Estimate { min, max }) =
                (look.player.clone(), sighting.event_id(), sighting.size);
            fx.publish_at(
                look.time,
                ArmySpotted { player, event_id, army: track.id.clone(), at: sighting.at, min, max },
            );
            if sighting
                .roll("intelligence.identify", look.player, fx.rolls())
                .chance(look.rules.identify_percent)
            {
                fx.publish_at(look.time, sighting.identify(&army.owner, look.player));
            }
            self.open.push((slot, sighting));
        }
        self.open.sort_by_key(|(slot, _)| *slot);
    }
}

impl IntelligenceModule {
    /// [`Contacts::current`] just now.
    pub(crate) fn sightings<'a>(&self, picture: &'a Picture) -> Vec<(&'a Sighting, bool)> {
        picture.contacts.current(self.progress.observed_to, self.rules.last_contact_ms)
    }

    pub(crate) fn identify_army(&mut self, order: &IdentifyArmy, fx: &mut Effects<'_>) {
        let Some(picture) = self.pictures.get_mut(&order.player) else { return };
        let mut open = picture.contacts.open.iter_mut().map(|(_, sighting)| sighting);
        let Some(sighting) = open.find(|open| open.army == order.army && !open.identified) else {
            return;
        };
        // Asked of the map, since the module's own copy is empty between a load and the next sample.
        let mut armies = Vec::new();
        fx.require::<dyn WorldMap>().armies_at(fx.now(), &mut armies);
        if let Some(army) = armies.iter().find(|army| army.id == order.army) {
            fx.publish(sighting.identify(&army.owner, &order.player));
        }
    }
}
