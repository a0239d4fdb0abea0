//! Covers many samples by publishing only those at which an encounter begins or ends.

use std::ops::RangeInclusive;

use warfog_core::{Effects, Millis};

use super::{deferred_fog::DeferredFog, encounters::Encounters};
use crate::{
    indexes::{ArmySlot, Seat},
    player_state::PlayerState,
    rules::{IntelligenceRules, SiteKnowledge},
    sampling::{
        context::SampleContext,
        following::move_contacts,
        map_cache::{MapCache, Origin},
        stages::{Stages, announce_tracked_cells},
    },
};

pub(in crate::sampling) struct Predictor {
    encounters: Encounters,
    fog: DeferredFog,
    /// The seats that have open contacts.
    in_contact: Vec<Seat>,
    /// A buffer of the seats to publish, each with an army that it sees, or with none.
    sightings: Vec<(Seat, Option<ArmySlot>)>,
    /// A buffer of the armies that one seat sees.
    seen: Vec<ArmySlot>,
}

/// Whether the predictor gives what full samples would.
fn can_predict(sample: &SampleContext<'_>) -> bool {
    // There is no `..`, so a new rule does not compile until it is listed here. If the predictor
    // does not follow it, return false while it is on.
    let IntelligenceRules {
        // It gets these from the source resolver, as a full sample does.
        settlement_radius: _,
        army_radius: _,
        tower_radius: _,
        hero_scout_radius: _,
        observation_percent: _,
        share_vision: _,
        // It follows these itself.
        terrain_blocks_sight: _,
        sample_step_ms: _,
        attack_warnings: _,
        // It declines remembered sites, and terrain with a bonus or an elevation.
        site_knowledge,
        terrain_sight: _,
        // A checkpoint stops it.
        sight_between_samples: _,
        // These do not decide which armies are seen at a sample.
        hide_unexplored_objects: _,
        catch_up_limit_ms: _,
        last_contact_ms: _,
        identify_percent: _,
        contact_detail: _,
        estimate: _,
        approx_percent: _,
        resource_estimate_percent: _,
        recon_hours: _,
        counter_recon_percent: _,
        team_hears_of_attacks: _,
        reports_kept: _,
    } = sample.rules;
    // Encounters and trails take armies to stay on their legs, with one radius.
    sample.map.cursor.has_revision()
        && !sample.map.terrain.changes_sources()
        && sample.resolver.scans.is_empty()
        && *site_knowledge == SiteKnowledge::Public
}

impl Predictor {
    /// Starts at a sample that has not been taken yet. It declines a game that it cannot predict,
    /// and a map that is too crowded.
    pub fn start(sample: &SampleContext<'_>, players: &[PlayerState]) -> Option<Self> {
        if !can_predict(sample) {
            return None;
        }
        Some(Self {
            encounters: Encounters::find_all(sample)?,
            fog: DeferredFog::new(players.len(), sample.time),
            in_contact: (sample.resolver.sharing().seated().iter().copied())
                .filter(|&seat| players.get(seat).is_some_and(|it| it.contacts.has_open()))
                .collect(),
            sightings: Vec::new(),
            seen: Vec::new(),
        })
    }

    /// Leaves the stages as full samples would have.
    pub fn stop(self, stages: &Stages) {
        self.flush_all_fog(stages);
    }

    pub fn is_crowded(&self, map: &MapCache) -> bool {
        self.encounters.is_crowded(map)
    }

    /// Call it before the map cache changes an army or a player's sites.
    pub fn remove(&mut self, origin: Origin, stages: &Stages) {
        self.fog.flush_origin(origin, &last_sample(stages), &stages.drawer);
        self.encounters.remove(origin, &stages.map);
    }

    /// Call it after that change.
    pub fn add(&mut self, origin: Origin, sample: &SampleContext<'_>) {
        self.encounters.add(origin, sample);
    }

    /// Draws a player's fog up to the last sample.
    #[inline]
    pub fn flush_fog(&self, seat: Seat, stages: &Stages) {
        self.fog.flush(seat, &last_sample(stages), &stages.drawer);
    }

    pub fn flush_all_fog(&self, stages: &Stages) {
        self.fog.flush_all(&last_sample(stages), &stages.drawer);
    }

    /// Has the effect of a full sample at each of `samples`.
    pub fn cover(
        &mut self,
        samples: RangeInclusive<Millis>,
        stages: &mut Stages,
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) {
        let ((mut time, last), before) = (samples.into_inner(), stages.publisher.last_sample);
        while time <= last {
            if self.encounters.update(&stages.context(time)) {
                self.pass_to(time - stages.rules.sample_step_ms, stages, players);
                self.publish(time, stages, players, fx);
            }
            time = self.encounters.next_due();
        }
        self.pass_to(last, stages, players);
        stages.free_departed();

        // Tracked cells are announced within the step, so their players' fog cannot wait.
        for seat in self.encounters.viewers_moving_after(before) {
            if stages.drawer.fog_mut(seat).has_tracked_cells() {
                self.flush_fog(seat, stages);
            }
            announce_tracked_cells(&mut stages.drawer, seat, &players[seat].id, fx);
        }
    }

    /// Passes on to a sample at which everybody still sees the same armies.
    fn pass_to(&self, time: Millis, stages: &mut Stages, players: &mut [PlayerState]) {
        if std::mem::replace(&mut stages.publisher.last_sample, time) != time {
            for &seat in &self.in_contact {
                move_contacts(&mut players[seat].contacts, time, &stages.map);
            }
        }
    }

    /// Publishes a sample for the players who have an army in one of their circles, or had one.
    fn publish(
        &mut self,
        time: Millis,
        stages: &mut Stages,
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) {
        let Self { encounters, fog, in_contact, sightings, seen } = self;
        sightings.clear();
        sightings.extend(in_contact.drain(..).map(|seat| (seat, None)));
        sightings.extend(encounters.inside().map(|(seat, slot)| (seat, Some(slot))));
        sightings.sort_unstable();
        sightings.dedup();
        let Stages { rules, map, resolver, drawer, publisher, .. } = stages;
        let (sample, grid) = (SampleContext { time, rules, map, resolver }, map.terrain.grid);
        let detects = |seat, cell, stealth| {
            fog.flush(seat, &sample, drawer);
            drawer.detects(seat, cell, stealth, grid)
        };
        if map.terrain.blocks_sight {
            // Only the fog knows whether a cell inside a circle is behind a wall.
            sightings.retain(|&(seat, slot)| {
                let Some(army) = slot.and_then(|slot| map.army(slot)) else { return true };
                detects(seat, grid.cell_at(army.course.position(time)), army.sensors.stealth)
            });
        }
        for of_one_seat in sightings.chunk_by(|(a, _), (b, _)| a == b) {
            let seat = of_one_seat[0].0;
            seen.clear();
            seen.extend(of_one_seat.iter().filter_map(|(_, slot)| *slot));
            let detects = |cell, stealth| detects(seat, cell, stealth);
            publisher.publish(seat, &mut players[seat], seen, &detects, &sample, fx);
            in_contact.extend((!seen.is_empty()).then_some(seat));
        }
        stages.publisher.last_sample = time;
    }
}

#[inline]
fn last_sample(stages: &Stages) -> SampleContext<'_> {
    stages.context(stages.publisher.last_sample)
}
