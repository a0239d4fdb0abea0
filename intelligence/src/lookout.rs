//! Foresees the samples at which an army comes into a circle of sight, or leaves it.
//!
//! When an army or a source gets a new leg, it is held against the others once. Most pairs never
//! come near each other, and are forgotten. Each of the rest is a [`Meeting`], which sleeps until
//! the two may be near, and then tries the exact rule sample by sample to find when the answer
//! changes. No other sample needs taking.
//!
//! That does not pay where many legs change between two samples. So the lookout keeps an account of
//! what it saves, or would save, and is on duty only while that covers the cost of starting.

use warfog_core::{Area, CELL, Millis};

use crate::{
    IntelligenceRules,
    course::{Course, offset},
    picture::Picture,
    tracks::{Origin, Slot, Tracks},
};

/// The account is in rounds: a round holds one leg against all others. A full sample costs this many.
const ROUNDS_PER_SAMPLE: u64 = 8;
/// The most changes between two samples that the lookout takes on.
const BURST: u64 = 64;
/// With more meetings than this for each army and source, the map is too crowded to foresee.
const MEETINGS_EACH: usize = 4;
/// The samples that a meeting tries at one go, since its legs may change before they come.
const FORESIGHT: u32 = 64;

/// What the lookout reads.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub time: Millis,
    pub map: Area,
    pub tracks: &'a Tracks,
    pub pictures: &'a [Picture],
    pub rules: &'a IntelligenceRules,
}

/// A source as one player sees through it, for as long as its leg holds.
#[derive(Clone, Copy)]
struct Watcher {
    course: Course,
    radius: u32,
    side: usize,
    seat: usize,
    origin: Origin,
    /// From this moment on it shows nothing new.
    settles_ms: Millis,
}

impl Watcher {
    /// How far along an axis an army can be, and the centre of its cell still within the radius.
    fn reach(&self) -> u32 {
        self.radius + CELL as u32 / 2
    }

    #[inline(always)]
    fn meet(&self, slot: Slot, army: &Course, side: usize, scene: &Scene<'_>) -> Option<Meeting> {
        if side == self.side || !self.course.passes(army, self.reach()) {
            return None;
        }
        let due = sample_from(self.course.nears(army, self.reach(), scene.time)?, scene.rules);
        Some(Meeting { watcher: *self, slot, army: *army, inside: false, due })
    }
}

fn sample_from(time: Millis, rules: &IntelligenceRules) -> Millis {
    (time + rules.sample_step_ms - Millis::new(1)).floor_to(rules.sample_step_ms)
}

/// A foreign army that is in a watcher's circle, or may come into it.
struct Meeting {
    watcher: Watcher,
    slot: Slot,
    army: Course,
    inside: bool,
    /// The first sample at which `inside` may be wrong; [`Millis::MAX`] for never.
    due: Millis,
}

impl Meeting {
    /// The rule of sight, walls apart; or `None` if the army is not even within reach.
    #[inline]
    fn is_inside(&self, time: Millis, map: Area) -> Option<bool> {
        let (eye, army) = (self.watcher.course.position(time), self.army.position(time));
        let [x, y] = offset(eye, army);
        (x.abs().max(y.abs()) <= self.watcher.reach().into()).then(|| {
            let ([x, y], radius) = (offset(eye, army.cell().centre()), self.watcher.radius);
            x * x + y * y <= i64::from(radius).pow(2) && map.contains(army.cell())
        })
    }

    /// Brings it up to this sample, and returns whether the player may see something else than before.
    fn review(&mut self, scene: &Scene<'_>) -> bool {
        let inside = self.is_inside(scene.time, scene.map) == Some(true);
        let changed = std::mem::replace(&mut self.inside, inside) != inside;
        // Within the circle, any step may lead behind a wall.
        let hides = inside && scene.rules.terrain_blocks_sight;
        self.due = self.next_change(if hides { 0 } else { FORESIGHT }, scene);
        changed || hides
    }

    fn next_change(&self, foresight: u32, scene: &Scene<'_>) -> Millis {
        let (Watcher { course, .. }, mut time) = (&self.watcher, scene.time);
        if course.rests(time) && self.army.rests(time) {
            return Millis::MAX;
        }
        for _ in 0..foresight {
            time = time + scene.rules.sample_step_ms;
            match self.is_inside(time, scene.map) {
                Some(inside) if inside == self.inside => {}
                None if !self.inside => {
                    let near = course.nears(&self.army, self.watcher.reach(), time);
                    return near.map_or(Millis::MAX, |near| sample_from(near, scene.rules));
                }
                _ => return time,
            }
        }
        time + scene.rules.sample_step_ms
    }
}

#[derive(Default)]
pub(crate) struct Lookout {
    on_duty: bool,
    watchers: Vec<Watcher>,
    meetings: Vec<Meeting>,
    /// No meeting is due before this.
    next_due: Millis,
    /// Whether a change has ended a meeting that was inside.
    disturbed: bool,
    /// Rounds saved.
    credit: u64,
    /// The rounds that going on duty costs.
    price: u64,
}

impl Lookout {
    pub(crate) fn is_on_duty(&self) -> bool {
        self.on_duty
    }

    pub(crate) fn dismiss(&mut self) {
        (self.on_duty, self.credit) = (false, 0);
        self.watchers.clear();
        self.meetings.clear();
    }

    /// Books a sample that was taken in full.
    pub(crate) fn missed_sample(&mut self, armies: usize, sources: usize) {
        self.price = armies.min(sources) as u64 + 1;
        self.spared_samples(1);
    }

    pub(crate) fn spared_samples(&mut self, samples: u64) {
        self.credit = (self.credit + samples * ROUNDS_PER_SAMPLE).min(self.price + BURST);
    }

    /// Books changes to the map, and returns whether it is worth following them.
    pub(crate) fn affords(&mut self, changes: usize, tracks: &Tracks) -> bool {
        let affords = changes as u64 <= BURST.min(self.credit) && !self.is_swamped(tracks);
        self.credit = self.credit.saturating_sub(changes as u64);
        affords
    }

    fn is_swamped(&self, tracks: &Tracks) -> bool {
        self.meetings.len() > MEETINGS_EACH * (self.watchers.len() + tracks.slots())
    }

    /// Goes on duty if that has been paid for, and returns whether it did.
    pub(crate) fn post(&mut self, scene: &Scene<'_>) -> bool {
        if self.on_duty || self.credit < self.price.max(1) {
            return false;
        }
        for (seat, eyes) in scene.tracks.eyes.iter().enumerate() {
            let armies = eyes.armies.iter().map(|&slot| Origin::Army(slot));
            for origin in armies.chain([Origin::Sites(seat)]) {
                self.add_watchers(origin, scene);
                if self.is_swamped(scene.tracks) {
                    self.dismiss();
                    return false;
                }
            }
        }
        (self.on_duty, self.disturbed, self.next_due) = (true, true, scene.time);
        true
    }

    /// Takes in an army or a player's sites as they now are. `saw` is whether they were a source.
    pub(crate) fn renew(&mut self, origin: Origin, saw: bool, scene: &Scene<'_>) {
        if saw {
            self.watchers.retain(|watcher| watcher.origin != origin);
        }
        self.meetings.retain(|meeting| {
            let ends = meeting.watcher.origin == origin || Origin::Army(meeting.slot) == origin;
            self.disturbed |= ends && meeting.inside;
            !ends
        });
        let kept = self.meetings.len();
        if let Origin::Army(slot) = origin
            && let Some(army) = &scene.tracks[slot].army
        {
            let side = scene.tracks.side(army);
            let meet = |watcher: &Watcher| watcher.meet(slot, &army.course, side, scene);
            self.meetings.extend(self.watchers.iter().filter_map(meet));
        }
        self.add_watchers(origin, scene);
        self.next_due = self.meetings[kept..].iter().fold(self.next_due, |due, it| due.min(it.due));
    }

    fn add_watchers(&mut self, origin: Origin, scene: &Scene<'_>) {
        let Scene { tracks, rules, .. } = *scene;
        let Some(owner) = tracks.seat_of(origin) else { return };
        for seat in tracks.sharing(owner, rules) {
            let (side, scale) = (tracks.eyes[seat].side, rules.scale(&scene.pictures[seat]));
            tracks.each_source(origin, rules, |&course, cells| {
                let (radius, settles_ms) = (cells * scale, course.leg.ends_ms.max(scene.time));
                let watcher = Watcher { course, radius, side, seat, origin, settles_ms };
                self.meetings.extend(tracks.armies().filter_map(|(slot, army)| {
                    watcher.meet(slot, &army.course, tracks.side(army), scene)
                }));
                self.watchers.push(watcher);
            });
        }
    }

    /// The next sample to [`review`](Self::review).
    pub(crate) fn next_due(&self) -> Millis {
        self.next_due
    }

    /// Comes to a sample, and returns whether anybody may see other armies than at the one before.
    #[inline]
    pub(crate) fn review(&mut self, scene: &Scene<'_>) -> bool {
        let mut changed = std::mem::take(&mut self.disturbed);
        if self.next_due <= scene.time {
            self.next_due = Millis::MAX;
            self.meetings.retain_mut(|meeting| {
                changed |= meeting.due <= scene.time && meeting.review(scene);
                self.next_due = self.next_due.min(meeting.due);
                meeting.inside || meeting.due != Millis::MAX
            });
        }
        changed
    }

    /// Each seat with each army that is inside one of its circles, in any order and perhaps twice.
    pub(crate) fn inside(&self) -> impl Iterator<Item = (usize, Slot)> {
        self.meetings.iter().filter(|it| it.inside).map(|it| (it.watcher.seat, it.slot))
    }

    /// The seats that may have seen new cells after `time`, some of them twice.
    pub(crate) fn restless(&self, time: Millis) -> impl Iterator<Item = usize> {
        self.watchers.iter().filter(move |it| it.settles_ms > time).map(|it| it.seat)
    }
}
