//! One observation of one army, from the sample that spots it until its marker expires.

use warfog_core::{ArmyId, MapPoint, Millis, PlayerId, Roll, Rolls, SiteId, contracts::Estimate};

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

impl Sighting {
    /// The `number`th observation of an army. It needs a position and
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
            && self.is_by_bearing() == (rules.contact_detail == ContactDetail::Bearing)
    }

    /// Whether it shows only a cell and a direction.
    #[inline]
    pub(crate) fn is_by_bearing(&self) -> bool {
        self.secrets.army.is_some()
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
            let roll = || self.roll("intelligence.estimate", player, rolls);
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

    /// Makes it a marker. `last_seen` is the last sample, unless it knows better.
    pub(crate) fn end(&mut self, last_seen: Millis) {
        (self.seen_ms, self.secrets) = (self.seen_ms.or(Some(last_seen)), Secrets::default());
    }

    /// Whether, as a marker, it is still shown.
    pub(crate) fn is_fresh(&self, now: Millis, kept: Millis) -> bool {
        self.seen_ms.is_some_and(|seen| now - seen < kept)
    }

    pub(crate) fn event_id(&self) -> String {
        let (army, mut digits) = (self.army.as_str(), itoa::Buffer::new());
        String::with_capacity(army.len() + 11) + army + "#" + digits.format(self.number)
    }

    fn roll(&self, purpose: &str, player: &PlayerId, rolls: &Rolls) -> Roll {
        rolls.roll(purpose).id(player).id(&self.army).number(self.number.into())
    }
}
