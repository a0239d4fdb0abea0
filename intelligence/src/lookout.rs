//! Tells which armies a sample can leave out, since nobody can see them yet.
//!
//! Along each axis an army and a source close in at no more than their speeds toward each other, so
//! the gap between them gives a time before which the army cannot be in sight. It sleeps until then,
//! or until its own leg or some player's sources change. The bound only ever skips: whether an army
//! that is awake is seen is decided by an ordinary sample.

use warfog_core::{CELL, Leg, MapPoint, Millis};

use crate::{
    IntelligenceRules,
    picture::Picture,
    tracks::{Slot, Tracks},
};

/// Each army is held against each source. With more than this many, that costs more than it saves.
const MOST_SOURCES: usize = 48;
/// From an army to its cell's centre, and the rounding of both positions, now and later.
const MARGIN: u64 = CELL as u64 / 2 + 4;

/// A source, for as long as its leg holds.
struct Watcher {
    side: usize,
    radius: u32,
    leg: Leg,
    motion: Motion,
}

#[derive(Clone, Copy)]
struct Motion {
    at: MapPoint,
    /// Milli-cells in a sample along each axis, rounded away from zero.
    speed: [i64; 2],
}

impl Motion {
    fn new(leg: &Leg, every: Millis) -> Self {
        let duration = (leg.ends_ms - leg.starts_ms).get().max(1);
        let speed = [(leg.from.x, leg.to.x), (leg.from.y, leg.to.y)].map(|(from, to)| {
            let span = u64::from(from.abs_diff(to));
            let speed = span.checked_mul(every.get()).map_or(span, |it| it.div_ceil(duration));
            speed.min(span) as i64 * if to < from { -1 } else { 1 }
        });
        Self { at: leg.from, speed }
    }

    fn move_to(&mut self, leg: &Leg, time: Millis) {
        self.at = leg.position(time);
        if time >= leg.ends_ms {
            self.speed = [0; 2];
        }
    }
}

impl Watcher {
    /// The samples, this one included, at which the army is sure to be outside the circle.
    fn blind_for(&self, army: Motion) -> u64 {
        let offset = |to: MapPoint| {
            let from = self.motion.at;
            [i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y)]
        };
        let (apart, radius) = (offset(army.at), u64::from(self.radius));
        let along = |axis: usize| {
            let gap = apart[axis].unsigned_abs().checked_sub(radius + MARGIN + 1)?;
            // Either may stop at any moment, so moving away does not count.
            let way = apart[axis].signum();
            let closing = (self.motion.speed[axis] * way).max(0) + (-army.speed[axis] * way).max(0);
            Some(gap.checked_div(closing as u64).map_or(u64::MAX, |samples| samples + 1))
        };
        along(0).max(along(1)).unwrap_or_else(|| {
            let [x, y] = offset(army.at.cell().centre());
            u64::from((x * x + y * y) as u64 > radius * radius)
        })
    }
}

#[derive(Default)]
pub(crate) struct Lookout {
    watchers: Vec<Watcher>,
    /// Whether `watchers` is up to date.
    posted: bool,
    /// By slot: the first sample at which the army may be in sight.
    wakes: Vec<Millis>,
    /// The armies within a foreign circle at the last review.
    pub awake: Vec<Slot>,
    /// The first sample at which one of the others may be; [`Millis::MAX`] for never.
    pub next_wake: Millis,
}

impl Lookout {
    /// Some player's sources are no longer the same.
    pub(crate) fn wake_all(&mut self) {
        self.posted = false;
    }

    /// An army is new, or on another leg.
    pub(crate) fn wake(&mut self, slot: Slot) {
        self.next_wake = Millis::ZERO;
        if let Some(wake) = self.wakes.get_mut(slot) {
            *wake = Millis::ZERO;
        }
    }

    /// Sets `awake` and `next_wake` for a sample, unless it returns false for too many sources.
    pub(crate) fn review(
        &mut self,
        time: Millis,
        tracks: &Tracks,
        pictures: &[Picture],
        rules: &IntelligenceRules,
    ) -> bool {
        if !std::mem::replace(&mut self.posted, true) {
            self.post(tracks, pictures, rules);
        }
        if self.watchers.len() > MOST_SOURCES {
            return false;
        }
        if time < self.next_wake && self.awake.is_empty() {
            return true;
        }
        self.watchers.iter_mut().for_each(|it| it.motion.move_to(&it.leg, time));
        self.wakes.resize(tracks.slots(), Millis::ZERO);
        self.awake.clear();
        let mut next_wake = Millis::MAX;
        for (slot, wake) in self.wakes.iter_mut().enumerate() {
            if *wake <= time {
                let samples = tracks[slot].army.as_ref().map_or(u64::MAX, |army| {
                    let (side, mut motion) =
                        (tracks.side(army), Motion::new(&army.leg, rules.sample_step_ms));
                    motion.move_to(&army.leg, time);
                    let foreign = self.watchers.iter().filter(|watcher| watcher.side != side);
                    foreign.map(|watcher| watcher.blind_for(motion)).min().unwrap_or(u64::MAX)
                });
                *wake = time + rules.sample_step_ms.times(samples);
                if samples == 0 {
                    self.awake.push(slot);
                    continue;
                }
            }
            next_wake = next_wake.min(*wake);
        }
        self.next_wake = next_wake;
        true
    }

    fn post(&mut self, tracks: &Tracks, pictures: &[Picture], rules: &IntelligenceRules) {
        self.watchers.clear();
        self.wakes.clear();
        self.next_wake = Millis::ZERO;
        for (seat, eyes) in tracks.eyes.iter().enumerate() {
            if self.watchers.len() > MOST_SOURCES {
                return;
            }
            // An ally may look through these eyes at a level of its own.
            let viewers = if rules.share_vision { &tracks.sides[eyes.side][..] } else { &[seat] };
            let scale = viewers.iter().map(|&seat| rules.scale(&pictures[seat])).max();
            self.watchers.extend(tracks.sources(seat, rules).map(|(leg, cells)| {
                let radius = cells * scale.unwrap_or(0);
                Watcher {
                    side: eyes.side,
                    radius,
                    leg,
                    motion: Motion::new(&leg, rules.sample_step_ms),
                }
            }));
        }
    }
}
