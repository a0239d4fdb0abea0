//! Finds the samples at which an army enters a source's circle, or leaves it.
//!
//! When an army or a source gets a new leg, it is checked against the others once. Most pairs never
//! come near each other, and are forgotten. Each of the rest is an [`Encounter`]. It waits until the
//! two may be near, and then tries the rule of sight sample by sample to find when the answer changes.

use warfog_core::{CellShape, Millis, Wrap};

use crate::{
    fog::{Course, FogSource},
    indexes::{ArmySlot, Seat},
    sampling::{
        context::SampleContext,
        map_cache::{CachedArmy, MapCache, Origin},
        sharing::Side,
    },
};

/// With more encounters than this for each army and source, full samples are cheaper.
const MAX_ENCOUNTERS_EACH: usize = 4;
/// How many samples an encounter tries ahead. Its legs may change before later ones come.
const SAMPLES_AHEAD: u32 = 64;

/// A source of one player's, for as long as its leg holds.
#[derive(Clone, Copy)]
struct MovingSource {
    course: Course,
    radius: u32,
    /// How far along an axis an army can be, with the centre of its cell still within the radius.
    reach: u32,
    detect: u16,
    viewer: Seat,
    side: Side,
    origin: Origin,
    /// From this moment on it shows no new cell.
    rests_from: Millis,
}

impl MovingSource {
    /// Its encounter with an army of `side`, if it detects that and the two can ever come near.
    #[inline(always)]
    fn encounter(
        &self,
        slot: ArmySlot,
        CachedArmy { course: army, sensors, seat, .. }: &CachedArmy,
        side: Side,
        sample: &SampleContext<'_>,
    ) -> Option<Encounter> {
        let grid = sample.map.terrain.grid;
        if side == self.side
            || !self.course.may_approach(army, self.reach) && grid.wrap() == Wrap::None
            || sensors.stealth > self.detect
            || !sample.resolver.sharing().is_foreign(*seat, self.viewer)
        {
            return None;
        }
        let near = self.course.earliest_approach(army, self.reach, sample.time, grid)?;
        let due = first_sample_from(near, sample);
        Some(Encounter { source: *self, slot, army: *army, is_inside: false, due })
    }
}

fn first_sample_from(time: Millis, sample: &SampleContext<'_>) -> Millis {
    let every = sample.rules.sample_step_ms;
    (time + every - Millis::new(1)).floor_to(every)
}

/// A foreign army that is in a source's circle, or may come into it.
struct Encounter {
    source: MovingSource,
    slot: ArmySlot,
    army: Course,
    is_inside: bool,
    /// The first sample at which `is_inside` may be wrong; [`Millis::MAX`] for never.
    due: Millis,
}

impl Encounter {
    /// Whether the source sees the army's cell, walls apart; or `None` if the army is out of reach.
    #[inline]
    fn is_inside_at(&self, time: Millis, map: &MapCache) -> Option<bool> {
        let source = FogSource::new(self.source.course.position(time), self.source.radius);
        let (army, grid) = (self.army.position(time), map.terrain.grid);
        let [x, y] = grid.offset(source.at, army);
        (x.abs().max(y.abs()) <= self.source.reach.into()).then(|| {
            let cell = grid.cell_at(army);
            source.sees(grid, cell) && map.terrain.area.contains(cell)
        })
    }

    /// Brings it up to this sample, and returns whether the viewer's contacts may have changed.
    fn update(&mut self, sample: &SampleContext<'_>) -> bool {
        let is_inside = self.is_inside_at(sample.time, sample.map) == Some(true);
        let has_changed = std::mem::replace(&mut self.is_inside, is_inside) != is_inside;
        // Within the circle, any step may lead behind a wall, or toward a site.
        let may_change =
            is_inside && (sample.rules.terrain_blocks_sight || sample.rules.attack_warnings);
        self.due = self.next_change(if may_change { 0 } else { SAMPLES_AHEAD }, sample);
        has_changed || may_change
    }

    fn next_change(&self, samples_ahead: u32, sample: &SampleContext<'_>) -> Millis {
        let (course, every, mut time) =
            (&self.source.course, sample.rules.sample_step_ms, sample.time);
        if course.rests(time) && self.army.rests(time) {
            return Millis::MAX;
        }
        for _ in 0..samples_ahead {
            time = time + every;
            match self.is_inside_at(time, sample.map) {
                Some(is_inside) if is_inside == self.is_inside => {}
                None if !self.is_inside => {
                    let near = course.earliest_approach(
                        &self.army,
                        self.source.reach,
                        time,
                        sample.map.terrain.grid,
                    );
                    return near.map_or(Millis::MAX, |near| first_sample_from(near, sample));
                }
                _ => return time,
            }
        }
        time + every
    }
}

/// Every player's sources, and their encounters with foreign armies.
pub(super) struct Encounters {
    sources: Vec<MovingSource>,
    encounters: Vec<Encounter>,
    /// No encounter is due before this.
    next_due: Millis,
    /// Whether contacts may change at the next sample for a reason that no encounter knows of: the
    /// predictor has just started, or an army in sight or its observer has changed.
    must_publish: bool,
}

impl Encounters {
    /// Checks every source against every army, unless the map turns out to be too crowded.
    pub(super) fn find_all(sample: &SampleContext<'_>) -> Option<Self> {
        let (sources, encounters) = (Vec::new(), Vec::new());
        let mut all = Self { sources, encounters, next_due: sample.time, must_publish: true };
        let owners = sample.resolver.sharing().seated().iter();
        for origin in owners.flat_map(|owner| sample.map.origins_of(*owner)) {
            all.add_sources(origin, sample);
            if all.is_crowded(sample.map) {
                return None;
            }
        }
        Some(all)
    }

    pub(super) fn is_crowded(&self, map: &MapCache) -> bool {
        self.encounters.len() > MAX_ENCOUNTERS_EACH * (self.sources.len() + map.slot_count())
    }

    /// Forgets an army or a player's sites, while the map cache still has them.
    pub(super) fn remove(&mut self, origin: Origin, map: &MapCache) {
        if map.owner_of(origin).is_some() {
            self.sources.retain(|source| source.origin != origin);
        }
        self.encounters.retain(|encounter| {
            let ends = encounter.source.origin == origin || Origin::Army(encounter.slot) == origin;
            self.must_publish |= ends && encounter.is_inside;
            !ends
        });
    }

    /// Adds an army or a player's sites, as the map cache now has them.
    pub(super) fn add(&mut self, origin: Origin, sample: &SampleContext<'_>) {
        let known = self.encounters.len();
        self.must_publish |= sample.rules.attack_warnings && matches!(origin, Origin::Sites(_));
        if let Origin::Army(slot) = origin
            && let Some(army) = sample.map.army(slot)
        {
            let side = sample.resolver.sharing().side(army.seat);
            let encounter = |source: &MovingSource| source.encounter(slot, army, side, sample);
            self.encounters.extend(self.sources.iter().filter_map(encounter));
        }
        self.add_sources(origin, sample);
        self.next_due =
            self.encounters[known..].iter().fold(self.next_due, |due, it| due.min(it.due));
    }

    fn add_sources(&mut self, origin: Origin, sample: &SampleContext<'_>) {
        let (SampleContext { time, rules, map, resolver }, sharing) =
            (*sample, sample.resolver.sharing());
        let Some(owner) = map.owner_of(origin) else { return };
        for &viewer in sharing.viewers_of(owner) {
            resolver.each_source(viewer, origin, map, rules, |&course, sensor| {
                let (radius, detect) = (sensor.radius(0), sensor.detect);
                let (side, rests_from) = (sharing.side(Some(viewer)), course.leg.ends_ms.max(time));
                // On hexagons both are up to two thirds of a cell from their centres.
                let reach =
                    radius + if map.terrain.grid.shape() == CellShape::Square { 500 } else { 1334 };
                let source = MovingSource {
                    course,
                    radius,
                    reach,
                    detect,
                    viewer,
                    side,
                    origin,
                    rests_from,
                };
                self.encounters.extend(map.armies().filter_map(|(slot, army)| {
                    source.encounter(slot, army, sharing.side(army.seat), sample)
                }));
                self.sources.push(source);
            });
        }
    }

    /// The next sample to [`update`](Self::update) at.
    pub(super) fn next_due(&self) -> Millis {
        self.next_due
    }

    /// Comes to a sample, and returns whether anybody's contacts may differ from those at the last.
    #[inline]
    pub(super) fn update(&mut self, sample: &SampleContext<'_>) -> bool {
        let mut may_differ = std::mem::take(&mut self.must_publish);
        if self.next_due <= sample.time {
            self.next_due = Millis::MAX;
            self.encounters.retain_mut(|encounter| {
                may_differ |= encounter.due <= sample.time && encounter.update(sample);
                self.next_due = self.next_due.min(encounter.due);
                encounter.is_inside || encounter.due != Millis::MAX
            });
        }
        may_differ
    }

    /// Each viewer with each army that is inside one of its circles, in any order and perhaps twice.
    pub(super) fn inside(&self) -> impl Iterator<Item = (Seat, ArmySlot)> {
        self.encounters.iter().filter(|it| it.is_inside).map(|it| (it.source.viewer, it.slot))
    }

    /// The viewers who may have seen new cells after `time`, some of them twice.
    pub(super) fn viewers_moving_after(&self, time: Millis) -> impl Iterator<Item = Seat> {
        self.sources.iter().filter(move |it| it.rests_from > time).map(|it| it.viewer)
    }
}
