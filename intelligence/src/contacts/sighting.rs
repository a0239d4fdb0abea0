//! One observation of one army, from the sample that spots it until its marker expires.

use warfog_core::{
    Area, ArmyId, Grid, MapPoint, Millis, PlayerId, Roll, Rolls, SiteId,
    contracts::{Contact, Estimate},
};

use super::estimate::estimate;
use crate::{
    events::{ArmyIdentified, ArmyLostContact, ArmySpotted},
    rules::{ContactDetail, IntelligenceRules},
};

#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    /// The id by which the player knows the army.
    pub army: ArmyId,
    /// Counts this player's observations of this army, from 1.
    pub number: u32,
    pub began_ms: Millis,
    /// `None` while every sample sees it, so that a skipped sample has nothing to update.
    pub seen_ms: Option<Millis>,
    pub at: MapPoint,
    pub to: MapPoint,
    pub size: Estimate,
    /// The count that `size` was made for, unless it was imported.
    pub soldiers: Option<u64>,
    pub identified: bool,
    /// Kept while unidentified only if an import brought it.
    pub owner: Option<PlayerId>,
    pub secrets: Secrets,
}

/// What an open sighting needs to follow its army, and the player is not told.
#[derive(Clone, Debug, Default)]
pub(crate) struct Secrets {
    /// The army's id, if the player knows it by another. That is so under `bearing`.
    pub army: Option<ArmyId>,
    /// Its owner. After an import or a load of an older save, the next sample fills it in.
    pub owner: Option<PlayerId>,
    /// Its stealth when it was last seen.
    pub stealth: u16,
    /// Its speed when it was last seen, unless that was the usual one.
    pub speed_percent: Option<u32>,
    /// If the map has said that the army left it since then: whether that was in plain sight.
    pub left_in_sight: Option<bool>,
    /// The sites that the player has been warned about.
    pub warned: Vec<SiteId>,
}

/// Where an army is, on the straight line that it follows.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub from: MapPoint,
    pub at: MapPoint,
    pub to: MapPoint,
}

impl Sighting {
    /// The `number`th observation of an army. It needs [`place`](Self::place) and
    /// [`update_size`](Self::update_size).
    pub(crate) fn begin(
        (army, owner): (&ArmyId, &PlayerId),
        number: u32,
        began_ms: Millis,
        player: &PlayerId,
        rules: &IntelligenceRules,
        rolls: &Rolls,
    ) -> Self {
        let mut sighting = Self {
            army: army.clone(),
            number,
            began_ms,
            seen_ms: None,
            at: MapPoint::default(),
            to: MapPoint::default(),
            size: Estimate { min: 1, max: 0 },
            soldiers: None,
            identified: false,
            owner: None,
            secrets: Secrets { owner: Some(owner.clone()), ..Secrets::default() },
        };
        if rules.contact_detail == ContactDetail::Bearing {
            let roll = sighting.roll("intelligence.contact", player, rolls).number(began_ms.get());
            (sighting.army, sighting.number) = (roll.token().into(), 1);
            sighting.secrets.army = Some(army.clone());
        }
        sighting
    }

    /// The id of the army on the map.
    pub(crate) fn true_army(&self) -> &ArmyId {
        self.secrets.army.as_ref().unwrap_or(&self.army)
    }

    /// Whether the observation goes on with an army of `owner`. A change of owner ends it, and so
    /// does one of `contact_detail`.
    #[inline]
    pub(crate) fn goes_on(&self, owner: &PlayerId, rules: &IntelligenceRules) -> bool {
        self.secrets.owner.as_ref().is_none_or(|known| known == owner)
            && self.secrets.army.is_some() == (rules.contact_detail == ContactDetail::Bearing)
    }

    /// Notes as much of the army's position as the player may see.
    #[inline]
    pub(crate) fn place(&mut self, position: Position, grid: Grid, map: Area) {
        if self.secrets.army.is_none() {
            (self.at, self.to) = (position.at, position.to);
        } else {
            self.place_by_bearing(position, grid, map);
        }
    }

    #[inline(never)]
    fn place_by_bearing(&mut self, Position { from, at, to }: Position, grid: Grid, map: Area) {
        let cell = grid.cell_at(at);
        let next = grid.neighbour_toward(cell, grid.offset(from, to));
        let next = if at != to && map.contains(next) { next } else { cell };
        (self.at, self.to) = (grid.centre(cell), grid.centre(next));
    }

    /// Estimates the army's size if its count has changed. An observation always uses the same roll.
    #[inline]
    pub(crate) fn update_size(
        &mut self,
        soldiers: u64,
        player: &PlayerId,
        rules: &IntelligenceRules,
        rolls: &Rolls,
    ) {
        if !self.soldiers.map_or(self.size.contains(soldiers), |known| known == soldiers) {
            let roll = self.roll("intelligence.estimate", player, rolls);
            self.size = estimate(rules.estimate, rules.approx_percent, rolls, roll, soldiers);
        }
        self.soldiers = Some(soldiers);
    }

    /// Whether this observation tells the player whose army it is.
    pub(crate) fn rolls_identified(
        &self,
        player: &PlayerId,
        rules: &IntelligenceRules,
        rolls: &Rolls,
    ) -> bool {
        self.roll("intelligence.identify", player, rolls).chance(rules.identify_percent)
    }

    pub(crate) fn identify(&mut self, owner: &PlayerId, player: &PlayerId) -> ArmyIdentified {
        (self.identified, self.owner) = (true, Some(owner.clone()));
        let (player, owner) = (player.clone(), owner.clone());
        ArmyIdentified { player, event_id: self.event_id(), army: self.army.clone(), owner }
    }

    pub(crate) fn spotted_event(&self, player: &PlayerId) -> ArmySpotted {
        let (player, army, Estimate { min, max }) = (player.clone(), self.army.clone(), self.size);
        ArmySpotted { player, event_id: self.event_id(), army, at: self.at, min, max }
    }

    pub(crate) fn lost_event(&self, player: &PlayerId, vanished: bool) -> ArmyLostContact {
        let (player, army) = (player.clone(), self.army.clone());
        ArmyLostContact { player, event_id: self.event_id(), army, at: self.at, vanished }
    }

    /// What the player is shown of it.
    pub(crate) fn contact(&self, visible: bool, last_sample: Millis) -> Contact {
        let seen_ms = self.seen_ms.unwrap_or(last_sample);
        let mut contact = Contact::new(self.army.clone(), self.number, self.at, self.size, seen_ms);
        (contact.to, contact.visible, contact.identified) = (self.to, visible, self.identified);
        contact.owner = self.owner.clone().filter(|_| self.identified);
        contact
    }

    /// `last_seen` is the last sample, unless it knows better.
    pub(crate) fn into_marker(self, last_seen: Millis) -> Self {
        Self { seen_ms: self.seen_ms.or(Some(last_seen)), secrets: Secrets::default(), ..self }
    }

    /// Whether, as a marker, it is still shown.
    pub(super) fn is_fresh(&self, now: Millis, kept: Millis) -> bool {
        self.seen_ms.is_some_and(|seen| now - seen < kept)
    }

    pub(crate) fn event_id(&self) -> String {
        [self.army.as_str(), "#", itoa::Buffer::new().format(self.number)].concat()
    }

    fn roll(&self, purpose: &str, player: &PlayerId, rolls: &Rolls) -> Roll {
        rolls.roll(purpose).id(player).id(&self.army).number(self.number.into())
    }
}
