//! Takes the samples of each step of the clock, in full or through the predictor.
//!
//! The predictor assumes that nothing but the map changes. So all else that a sample reads is
//! private to the sampler, and a method that changes it calls `invalidate` first.

mod control;
mod gifts;
mod map_signals;

use std::{cell::Ref, collections::BTreeSet, ops::RangeInclusive};

use warfog_core::{
    Area, ArmyId, Cell, Context, Effects, Grid, Millis, PlayerId, Roster,
    contracts::{MapChange, Marches, SightConditions, WorldMap},
    events::WorldAdvancing,
};

use super::{
    checkpoints::FastLegs,
    context::SampleContext,
    map_cursor::MapUpdate,
    predictor::{Budget, Predictor},
    publishing::Observations,
    scans::Scan,
    schedule::{DueSamples, Gap, Schedule},
    sources::SightModifiers,
    stages::Stages,
};
use crate::{
    events::ObservationSkipped,
    fog::{CellSet, PlayerFog},
    indexes::{ArmySlot, Seat},
    player_state::PlayerState,
    rules::IntelligenceRules,
};

/// Which samples can be left out. No result depends on it.
#[derive(Default)]
enum Prediction {
    /// None: the next sample is taken in full.
    #[default]
    Off,
    /// All of them until the map changes, since no army moved at the last one.
    NothingMoves,
    /// All but those at which an army may enter or leave somebody's sight.
    Encounters(Predictor),
}

/// How far sampling has come, for a save.
pub(crate) struct Progress {
    pub last_sample: Millis,
    /// Whether the advance that is under way is past the catch-up limit.
    pub is_skipping: bool,
    /// Whether terrain blocked sight at the last sample.
    pub terrain_blocked_sight: bool,
    /// Whether sites were remembered, rather than public.
    pub remembers_sites: bool,
}

#[derive(Default)]
pub(crate) struct Sampler {
    schedule: Schedule,
    stages: Stages,
    prediction: Prediction,
    budget: Budget,
    fast_legs: FastLegs,
    /// A buffer for the map's changes.
    changes: Vec<MapChange>,
}

/// Sampling.
impl Sampler {
    /// Takes every sample up to the end of `step`.
    pub(crate) fn observe(
        &mut self,
        world: &dyn WorldMap,
        step: &WorldAdvancing,
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) {
        self.read_fast_legs(world, step);
        let due = self.schedule.advance(step, &self.stages.rules);
        let next_checkpoint = |legs: &FastLegs| legs.next_due().filter(|time| *time <= step.to);
        if due.is_none() && next_checkpoint(&self.fast_legs).is_none() {
            return;
        }
        self.read_conditions(players, fx);
        let DueSamples { gap, samples } = due.unwrap_or(DueSamples::NONE);
        if let Some(gap) = gap {
            self.skip_samples(gap, players, fx);
        }
        let ((mut first, last), every) = (samples.into_inner(), self.stages.rules.sample_step_ms);
        while let Some(time) = next_checkpoint(&self.fast_legs) {
            let before = (time - Millis::new(1)).floor_to(every);
            self.take_samples(world, first..=before.min(last), players, fx);
            first = first.max(before + every);
            // Deferred fog needs the map as it was at the last sample.
            self.invalidate();
            self.read_map(world, time, fx.roster());
            self.stages.sample_checkpoints(time, &self.fast_legs.advance_to(time), players, fx);
        }
        self.take_samples(world, first..=last, players, fx);
    }

    #[inline]
    fn read_fast_legs(&mut self, world: &dyn WorldMap, step: &WorldAdvancing) {
        let (rules, grid) = (&self.stages.rules, self.grid());
        if rules.sight_between_samples {
            self.fast_legs.read(world, self.schedule.now, grid, rules.sample_step_ms);
            self.fast_legs.advance_to(rules.unobserved_until(step.target).min(step.to));
        }
    }

    fn take_samples(
        &mut self,
        world: &dyn WorldMap,
        samples: RangeInclusive<Millis>,
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) {
        let (mut time, last) = samples.into_inner();
        while time <= last {
            self.read_map(world, time, fx.roster());
            if matches!(self.prediction, Prediction::Off) {
                self.read_walls(world);
                self.start_predictor(time, players);
            }
            // A map that can be predicted does not change within a step.
            match &mut self.prediction {
                Prediction::NothingMoves => {
                    self.stages.publisher.last_sample = last;
                    return;
                }
                Prediction::Encounters(predictor) => {
                    let span = last - self.stages.publisher.last_sample;
                    self.budget.earn(span.get() / self.stages.rules.sample_step_ms.get());
                    return predictor.cover(time..=last, &mut self.stages, players, fx);
                }
                Prediction::Off => self.sample_in_full(time, players, fx),
            }
            time = time + self.stages.rules.sample_step_ms;
        }
    }

    fn sample_in_full(&mut self, time: Millis, players: &mut [PlayerState], fx: &mut Effects<'_>) {
        let sources = self.stages.sample(time, players, fx);
        let (map, viewers) = (&self.stages.map, self.stages.resolver.sharing().usual_viewers());
        self.budget.note_full_sample(map.slot_count() * viewers, sources * viewers);
        if map.cursor.has_revision()
            && self.stages.resolver.scans.is_empty()
            && map.armies().all(|(_, army)| army.course.rests(time))
        {
            self.prediction = Prediction::NothingMoves;
        }
    }

    fn start_predictor(&mut self, time: Millis, players: &[PlayerState]) {
        if self.budget.covers_start() && time > self.last_sample() {
            match Predictor::start(&self.stages.context(time), players) {
                Some(predictor) => self.prediction = Prediction::Encounters(predictor),
                None => self.budget.reset(),
            }
        }
    }

    /// Stage 1. The predictor follows the map's changes for as long as that pays.
    #[inline]
    fn read_map(&mut self, world: &dyn WorldMap, time: Millis, roster: &Roster) {
        self.stages.resolver.read_teams(roster, &self.stages.rules);
        match self.stages.map.cursor.poll(world, time, &mut self.changes) {
            MapUpdate::Unchanged => self.stages.map.read_new_players(world, time, roster),
            MapUpdate::Changes => self.apply_changes(world, time, roster),
            MapUpdate::Unknown => {
                self.invalidate();
                self.stages.nearby = None;
                self.stages.map.read_all(world, time, roster);
            }
        }
    }

    /// A change of `terrain_blocks_sight` counts from the next sample on.
    fn read_walls(&mut self, world: &dyn WorldMap) {
        let Stages { rules, map, drawer, is_fog_cleared, .. } = &mut self.stages;
        if map.terrain.blocks_sight != rules.terrain_blocks_sight {
            map.terrain.blocks_sight = rules.terrain_blocks_sight;
            drawer.read_obstacles(world, map.terrain.area, &map.terrain);
            drawer.clear_observed();
            *is_fog_cleared = true;
        }
    }

    fn apply_changes(&mut self, world: &dyn WorldMap, time: Millis, roster: &Roster) {
        let is_affordable =
            self.budget.spend(self.changes.len() * self.stages.resolver.sharing().usual_viewers());
        match &self.prediction {
            _ if !is_affordable => self.invalidate(),
            Prediction::Encounters(it) if it.is_crowded(&self.stages.map) => self.invalidate(),
            Prediction::NothingMoves => self.prediction = Prediction::Off,
            _ => {}
        }
        let stages = &mut self.stages;
        stages.map.read_new_players(world, time, roster);
        for change in self.changes.drain(..) {
            let Some(origin) = stages.map.origin_of(&change, roster) else { continue };
            if let Prediction::Encounters(predictor) = &mut self.prediction {
                predictor.remove(origin, stages);
            }
            stages.map.apply(origin, change, world, time, roster);
            if let Prediction::Encounters(predictor) = &mut self.prediction {
                predictor.add(origin, &stages.context(time));
            }
            if let Stages { nearby: Some(nearby), rules, map, resolver, .. } = stages {
                nearby.add(origin, &SampleContext { time, rules, map, resolver });
            }
        }
    }

    fn read_conditions(&mut self, players: &[PlayerState], ctx: &Context<'_>) {
        let Some(conditions) = ctx.get::<dyn SightConditions>() else { return };
        self.stages.resolver.read_teams(ctx.roster(), &self.stages.rules);
        for seat in self.stages.resolver.sharing().seated().to_vec() {
            let percent = conditions.sight_percent(&players[seat].id).min(100);
            if self.stages.resolver.modifiers[seat].percent != percent {
                self.invalidate();
                self.stages.resolver.modifiers[seat].percent = percent;
            }
        }
    }

    /// Ends every observation, since the catch-up limit leaves the next samples out.
    fn skip_samples(&mut self, gap: Gap, players: &mut [PlayerState], fx: &mut Effects<'_>) {
        self.invalidate();
        self.stages.drawer.clear_observed();
        for (seat, player) in players.iter_mut().enumerate() {
            self.stages.publish_nothing(seat, player, gap.first_skipped, fx);
        }
        fx.publish_at(gap.first_skipped, ObservationSkipped { resumes_ms: gap.resumes });
    }

    /// Draws the fog that was deferred, and makes the next sample a full one.
    fn invalidate(&mut self) {
        if let Prediction::Encounters(predictor) = std::mem::take(&mut self.prediction) {
            predictor.stop(&self.stages);
        }
        self.budget.reset();
    }
}

/// Changes to what a sample reads.
impl Sampler {
    pub(crate) fn set_rules(&mut self, rules: IntelligenceRules) {
        self.invalidate();
        self.stages.resolver.invalidate_teams();
        self.stages.map.cursor.invalidate();
        self.stages.map.revise_all();
        self.stages.rules = rules;
        self.fast_legs = FastLegs::default();
    }

    pub(crate) fn set_level(&mut self, seat: Seat, level: u8) {
        self.invalidate();
        self.stages.resolver.modifiers[seat].level = level;
    }

    /// Players have joined or left, or have changed teams.
    pub(crate) fn roster_changed(&mut self, roster: &Roster) {
        self.invalidate();
        self.stages.resolver.invalidate_teams();
        self.stages.resolver.modifiers.resize_with(roster.seats().len(), SightModifiers::default);
        self.stages.nearby = None;
        self.stages.drawer.add_seats(roster.seats().len());
    }

    /// These players' treaties have changed, which counts from the next sample on.
    pub(crate) fn read_treaties<'a>(
        &mut self,
        players: impl IntoIterator<Item = &'a PlayerId>,
        ctx: &Context<'_>,
    ) {
        self.invalidate();
        self.stages.resolver.invalidate_teams();
        players.into_iter().for_each(|player| self.stages.resolver.treaties.read(player, ctx));
    }

    /// Gives a player the fog and the level that it started with.
    pub(crate) fn reset_player(&mut self, seat: Seat) {
        self.restore_player(seat, 0, PlayerFog::default(), &[]);
    }

    /// Puts a saved level, fog and scans in place. The observed cells come back with `rebuild`.
    pub(crate) fn restore_player(&mut self, seat: Seat, level: u8, fog: PlayerFog, scans: &[Scan]) {
        self.invalidate();
        self.stages.map.cursor.invalidate();
        self.stages.resolver.modifiers[seat] = SightModifiers { level, ..Default::default() };
        *self.stages.drawer.fog_mut(seat) = fog;
        self.stages.resolver.scans.retain(|owner, _| owner != seat);
        scans.iter().for_each(|scan| self.stages.resolver.scans.add(seat, *scan));
    }

    pub(crate) fn replace_explored(&mut self, seat: Seat, explored: CellSet) {
        self.invalidate();
        self.stages.drawer.replace_explored(seat, explored);
    }

    /// Records that a player has observed an army at least `number` times, and returns its slot.
    pub(crate) fn count_observations(
        &mut self,
        army: &ArmyId,
        seat: Seat,
        number: u32,
    ) -> ArmySlot {
        // The map may not have this army, and only a full read finds that out.
        self.invalidate();
        self.stages.map.cursor.invalidate();
        let slot = self.stages.map.slot_for(army);
        self.stages.publisher.count_observations(slot, seat, number);
        slot
    }

    /// Asks for a `TrackedCellsSeen` when a player next observes each of these cells.
    pub(crate) fn track_cells(&mut self, seat: Seat, cells: &[Cell]) {
        let fog = self.fog(seat);
        let is_any_observed = cells.iter().any(|&cell| fog.observed().contains(cell));
        drop(fog);
        if is_any_observed {
            // The next sample must announce them, even if it changes nothing else.
            self.invalidate();
        }
        self.stages.drawer.fog_mut(seat).track(cells);
    }

    pub(crate) fn restore_progress(&mut self, progress: Progress) {
        self.invalidate();
        self.stages.publisher.last_sample = progress.last_sample;
        self.schedule.is_skipping = progress.is_skipping;
        self.stages.map.terrain.blocks_sight = progress.terrain_blocked_sight;
        self.stages.true_sites = progress.remembers_sites.then(Default::default);
    }

    /// Rebuilds every cache, for the map and the clock as they stand.
    pub(crate) fn rebuild(&mut self, world: &dyn WorldMap, ctx: &Context<'_>) {
        self.invalidate();
        self.schedule.now = ctx.now();
        self.fast_legs = FastLegs::default();
        self.stages.map.cursor.invalidate();
        let Stages { rules, map, resolver, drawer, .. } = &mut self.stages;
        map.ms_per_cell = ctx.get::<dyn Marches>().map(Marches::ms_per_cell);
        map.terrain.read_all(world, ctx.grid(), rules);
        resolver.scans.retain(|_, scan| map.terrain.parts(scan.area).next().is_some());
        drawer.redraw(world, &map.terrain);
    }
}

/// Reading the results.
impl Sampler {
    /// A player's fog at the last sample.
    pub(crate) fn fog(&self, seat: Seat) -> Ref<'_, PlayerFog> {
        if let Prediction::Encounters(predictor) = &self.prediction {
            predictor.flush_fog(seat, &self.stages);
        }
        self.stages.drawer.fog(seat)
    }

    /// The seats that have explored a cell of `area`, and perhaps some that have come near it.
    pub(crate) fn explorers(&self, area: Area) -> BTreeSet<Seat> {
        if let Prediction::Encounters(predictor) = &self.prediction {
            predictor.flush_all_fog(&self.stages);
        }
        self.stages.drawer.explorers(self.stages.map.terrain.parts(area))
    }

    pub(crate) fn level(&self, seat: Seat) -> u8 {
        self.stages.resolver.modifiers[seat].level
    }

    /// The game's clock, as far as sampling has followed it.
    pub(crate) fn now(&self) -> Millis {
        self.schedule.now
    }

    pub(crate) fn last_sample(&self) -> Millis {
        self.stages.publisher.last_sample
    }

    pub(crate) fn grid(&self) -> Grid {
        self.stages.map.terrain.grid
    }

    /// The time for a cell at the usual speed, if the game has marches.
    pub(crate) fn ms_per_cell(&self) -> Option<Millis> {
        self.stages.map.ms_per_cell
    }

    pub(crate) fn map_area(&self) -> Area {
        self.stages.map.terrain.area
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress {
            last_sample: self.last_sample(),
            is_skipping: self.schedule.is_skipping,
            terrain_blocked_sight: self.stages.map.terrain.blocks_sight,
            remembers_sites: self.stages.true_sites.is_some(),
        }
    }

    /// A player's own scans that are running.
    pub(crate) fn scans(&self, seat: Seat) -> impl Iterator<Item = Scan> {
        self.stages.resolver.scans.of(seat, self.now())
    }

    /// Each army that has been observed, with how often each seat has done so.
    pub(crate) fn observations(&self) -> impl Iterator<Item = (&ArmyId, &Observations)> {
        let observed = self.stages.publisher.observations();
        observed.map(|(slot, counts)| (self.stages.map.army_id(slot), counts))
    }
}
