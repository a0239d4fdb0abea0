//! Which armies are too fast for the samples, and when their checkpoints fall.
//!
//! Checkpoints follow from a leg alone, so nothing here is saved. They fall on the multiples of a
//! period that depends only on the speed, so their times do not tell where the leg starts or ends.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{
    ArmyId, CELL, Grid, Leg, MapPoint, Millis,
    contracts::{Army, MapChange, WorldMap},
};

use crate::{
    fog::Course,
    sampling::map_cursor::{MapCursor, MapUpdate},
};

/// The farthest that an army goes, in milli-cells, without a sample or a checkpoint.
const LONGEST_GAP: u128 = CELL as u128 / 2;
/// An army may cross the whole map in one millisecond, so checkpoints have a finer clock.
const TICKS_PER_MS: u128 = 1 << 16;

/// A moment on that clock.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tick(u128);

impl Tick {
    fn of(time: Millis) -> Self {
        Self(u128::from(time.get()) * TICKS_PER_MS)
    }

    /// Where an army on `leg` is at this moment. On a whole millisecond it is [`Leg::position`].
    pub(super) fn position(self, leg: &Leg) -> MapPoint {
        let [start, end] = [leg.starts_ms, leg.ends_ms].map(|time| Self::of(time).0);
        if self.0 >= end {
            return leg.to;
        }
        let [elapsed, duration] = [self.0, end].map(|tick| tick.saturating_sub(start) as i128);
        let along = |from: i32, to: i32| {
            let moved = (i128::from(to) - i128::from(from)) * elapsed / duration.max(1);
            (i128::from(from) + moved) as i32
        };
        MapPoint::new(along(leg.from.x, leg.to.x), along(leg.from.y, leg.to.y))
    }
}

#[derive(Clone, Copy)]
pub(in crate::sampling) struct FastLeg {
    leg: Leg,
    /// In ticks, a power of two.
    period: u128,
}

impl FastLeg {
    /// `None` if samples `every` apart are close enough for this leg.
    fn of(leg: Leg, grid: Grid, every: Millis) -> Option<Self> {
        let leg = Course::new(leg).leg;
        let length = u128::from(grid.distance(leg.from, leg.to));
        let duration = u128::from((leg.ends_ms - leg.starts_ms).get());
        (length * u128::from(every.get()) > LONGEST_GAP * duration).then(|| {
            let longest = LONGEST_GAP * duration * TICKS_PER_MS / length;
            Self { leg, period: 1 << longest.max(1).ilog2() }
        })
    }

    /// The first checkpoint after a moment. The end of the leg is the last.
    fn checkpoint_after(&self, Tick(tick): Tick) -> Option<Tick> {
        let (Tick(start), Tick(end)) = (Tick::of(self.leg.starts_ms), Tick::of(self.leg.ends_ms));
        (tick < end).then(|| Tick(end.min((tick.max(start) / self.period + 1) * self.period)))
    }

    /// The next millisecond that has checkpoints.
    fn due_after(&self, time: Millis) -> Option<Millis> {
        let Tick(tick) = self.checkpoint_after(Tick::of(time))?;
        Some(Millis::new(tick.div_ceil(TICKS_PER_MS) as u64))
    }

    /// The checkpoints of the millisecond that ends at `time`.
    pub(super) fn checkpoints(&self, time: Millis) -> impl Iterator<Item = Tick> {
        let first = self.checkpoint_after(Tick::of(time - Millis::new(1)));
        std::iter::successors(first, |tick| self.checkpoint_after(*tick))
            .take_while(move |tick| *tick <= Tick::of(time))
    }
}

/// The fast legs that have checkpoints left.
#[derive(Default)]
pub(in crate::sampling) struct FastLegs {
    cursor: MapCursor,
    legs: BTreeMap<ArmyId, (FastLeg, Millis)>,
    /// When each next has checkpoints.
    due: BTreeSet<(Millis, ArmyId)>,
}

impl FastLegs {
    /// Follows the map up to `now`. A map without a revision does not promise that its armies stay
    /// on their legs, so it has no fast ones.
    pub fn read(&mut self, map: &dyn WorldMap, now: Millis, grid: Grid, every: Millis) {
        let mut changes = Vec::new();
        if self.cursor.poll(map, now, &mut changes) == MapUpdate::Unknown {
            (self.legs, self.due) = Default::default();
            if self.cursor.has_revision() {
                let mut armies = Vec::new();
                map.armies_at(now, &mut armies);
                changes.extend(armies.into_iter().map(MapChange::Army));
            }
        }
        for change in changes {
            match change {
                MapChange::Army(Army { id, leg, .. }) => {
                    self.set(id, leg.and_then(|leg| FastLeg::of(leg, grid, every)), now);
                }
                MapChange::ArmyLeft(id) => self.set(id, None, now),
                _ => {}
            }
        }
    }

    pub fn next_due(&self) -> Option<Millis> {
        self.due.first().map(|(time, _)| *time)
    }

    /// Moves on to `time`, and returns the armies that have had checkpoints since the last call.
    pub fn advance_to(&mut self, time: Millis) -> Vec<(ArmyId, FastLeg)> {
        let due = self.due.iter().take_while(|(due, _)| *due <= time);
        let armies = Vec::from_iter(due.map(|(_, id)| (id.clone(), self.legs[id].0)));
        armies.iter().for_each(|(id, leg)| self.set(id.clone(), Some(*leg), time));
        armies
    }

    fn set(&mut self, id: ArmyId, leg: Option<FastLeg>, now: Millis) {
        if let Some((_, due)) = self.legs.remove(&id) {
            self.due.remove(&(due, id.clone()));
        }
        if let Some((leg, due)) = leg.and_then(|leg| Some((leg, leg.due_after(now)?))) {
            self.due.insert((due, id.clone()));
            self.legs.insert(id, (leg, due));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn leg(to: [i32; 2], starts: u64, duration: u64) -> Leg {
        let (starts_ms, ends_ms) = (starts.into(), (starts + duration).into());
        Leg { from: MapPoint::default(), to: to.into(), starts_ms, ends_ms }
    }

    #[test]
    fn half_a_cell_for_each_sample_is_not_yet_fast() {
        let is_fast =
            |x| FastLeg::of(leg([x, 0], 0, 100_000), Grid::SQUARE, 10_000.into()).is_some();
        assert_eq!([0, 5000, 5001].map(is_fast), [false, false, true]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn checkpoints_are_at_most_half_a_cell_apart_up_to_the_end(
            to in [-90_000..90_000, 1000..90_000], starts in 1..50_000u64, duration in 0..14u32,
        ) {
            let leg = leg(to, starts, (1 << duration) - 1);
            let fast = FastLeg::of(leg, Grid::SQUARE, 10_000.into()).unwrap();
            let mut at = leg.from;
            for time in std::iter::successors(fast.due_after(Millis::ZERO), |time| fast.due_after(*time)) {
                prop_assert_eq!(Tick::of(time).position(&fast.leg), leg.position(time));
                for next in fast.checkpoints(time).map(|tick| tick.position(&fast.leg)) {
                    prop_assert!(Grid::SQUARE.distance(std::mem::replace(&mut at, next), next) <= 501);
                }
            }
            prop_assert_eq!(at, leg.to);
        }
    }
}
