//! All that is on the battlefield.

use std::collections::BTreeSet;

use warfog_core::{
    Context, Effects, FieldBox, FieldPoint, Millis, PlayerId, Refusal, SoldierId,
    contracts::{Crate, FieldChanged, Weather},
};

use super::{
    crates::{Crates, DroppedCrate},
    geometry::{Ray, RayFraction, Sphere, Walls},
    jamming::Jamming,
    masts::Masts,
    rules::FieldRules,
    smoke::Smoke,
    soldiers::{SoldierState, SoldierTable},
    validate,
    walking::Walkers,
};

const HOURS_A_DAY: u64 = 24;

/// Only walking needs a timer: smoke, crates and the weather are functions of the time.
#[derive(Debug, Default)]
pub(crate) struct BattlefieldState {
    pub(super) rules: FieldRules,
    /// A copy of the game's, since a contract answers from its own state. Zero until the first `fit`.
    game_hour_ms: Millis,
    /// Whether the rules have changed while there were soldiers. The next `fit` announces it.
    rules_changed: bool,
    /// The weather that the host has set, which overrides `fog_hours`.
    pub(super) fixed_weather: Option<Weather>,
    pub(super) soldiers: SoldierTable,
    /// The ids of removed soldiers. Journals still know them, so nobody else may take one.
    pub(super) removed_ids: BTreeSet<SoldierId>,
    pub(super) walkers: Walkers,
    pub(super) walls: Walls,
    pub(super) smoke: Smoke,
    pub(super) masts: Masts,
    pub(super) jamming: Jamming,
    pub(super) crates: Crates,
}

impl BattlefieldState {
    pub fn set_rules(&mut self, rules: FieldRules) {
        if rules != self.rules {
            self.rules_changed = self.soldiers.len() > 0;
            self.soldiers.reindex(&rules);
            self.rules = rules;
        }
    }

    pub fn fit(&mut self, fx: &mut Effects<'_>) {
        let old_hour_ms = std::mem::replace(&mut self.game_hour_ms, fx.game_rules().game_hour_ms);
        let schedule_moved = ![Millis::ZERO, self.game_hour_ms].contains(&old_hour_ms);
        if std::mem::take(&mut self.rules_changed) || schedule_moved {
            fx.send(FieldChanged::Everything);
        }
        self.crates.keep_newest(self.rules.crates_kept);
        // A section that was kept while World was not installed can still hold a removed player's things.
        let players = fx.roster().seats().iter().map(|member| &member.id);
        for player in players.filter(|player| fx.roster().get(player).is_none()) {
            self.remove_player(player);
        }
    }

    pub fn all_walls(&self) -> Vec<FieldBox> {
        self.walls.all().iter().copied().collect()
    }

    pub(super) fn weather_at(&self, now: Millis) -> Weather {
        self.fixed_weather.unwrap_or_else(|| {
            let hour = now.get() / self.game_hour_ms.get().max(1) % HOURS_A_DAY;
            if self.rules.fog_hours.contains(&(hour as u8)) { Weather::Fog } else { Weather::Clear }
        })
    }

    /// Whether neither a wall nor smoke touches the segment.
    pub(super) fn is_clear(&self, from: FieldPoint, to: FieldPoint, now: Millis) -> bool {
        !self.walls.between(from, to)
            && !self.smoke.blocks(&Ray::new(from, to), RayFraction::AIM, to, now)
    }

    pub(super) fn check_new_soldier(&self, new: &SoldierState) -> Result<(), Refusal> {
        let taken = self.soldiers.get(&new.id).is_some() || self.removed_ids.contains(&new.id);
        validate::new_id("soldier", new.id.as_str(), taken)?;
        validate::soldier(new)?;
        let (all, own) = (self.soldiers.len(), self.soldiers.count_of(&new.player));
        validate::room_for("soldiers on the field", all, validate::MAX_SOLDIERS)?;
        validate::room_for("soldiers of one player", own, validate::MAX_SOLDIERS_OF_PLAYER)?;
        let ever = all + self.removed_ids.len();
        validate::room_for("soldiers, removed ones included,", ever, validate::MAX_SOLDIER_IDS)
    }

    pub(super) fn check_new_mast(&self, id: &str, at: FieldPoint) -> Result<(), Refusal> {
        validate::new_id("mast", id, self.masts.contains(id))?;
        validate::on_battlefield("at", at)?;
        validate::room_for("masts", self.masts.len(), validate::MAX_MASTS)
    }

    pub(super) fn check_new_jamming(&self, id: &str, zone: Sphere) -> Result<(), Refusal> {
        validate::new_id("zone", id, self.jamming.contains(id))?;
        validate::sphere(zone)?;
        validate::room_for("jamming zones", self.jamming.len(), validate::MAX_JAMMING_ZONES)
    }

    /// Drops a soldier's crate, and returns the soldier as dead for the caller to store.
    pub(super) fn drop_crate(&mut self, soldier: SoldierState, ctx: &Context<'_>) -> SoldierState {
        let (SoldierState { id, player, card, at, life, .. }, now) = (soldier.clone(), ctx.now());
        let roll = ctx.rolls().roll("world.crate").id(&id).number(life.into()).number(now.get());
        let contents = Crate::new(roll.token(), &id, &player, card, at);
        let ends_ms = self.rules.crate_ms.map(|lifetime| now + lifetime);
        self.walkers.remove(&id);
        self.crates.remove_expired(now);
        self.crates.add(DroppedCrate { contents, ends_ms }.into());
        self.crates.keep_newest(self.rules.crates_kept);
        SoldierState { alive: false, firing: false, ..soldier }
    }

    pub(super) fn remove_soldier(&mut self, id: SoldierId) -> Option<FieldChanged> {
        let old = self.soldiers.remove(&id, &self.rules)?;
        self.walkers.remove(&id);
        self.removed_ids.insert(id.clone());
        Some(FieldChanged::Soldier(id, old.bounds(&self.rules)))
    }

    /// Takes a player's soldiers and masts away. Its crates stay: to see them vanish would tell
    /// whose they were.
    pub fn remove_player(&mut self, player: &PlayerId) -> Vec<FieldChanged> {
        self.masts.remove_all_of(player);
        let ids: Vec<_> =
            self.soldiers.of_player(player).map(|soldier| soldier.id.clone()).collect();
        ids.into_iter().filter_map(|id| self.remove_soldier(id)).collect()
    }
}
