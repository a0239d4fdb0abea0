//! When each watcher is next brought up to date.
//!
//! Only the clock and the watcher's own requests decide that. A push after somebody else's commit
//! would reveal the commit.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::{Duration, Instant},
};

use super::job::SocketId;
use crate::clock::Intervals;

const PERIOD: Duration = Duration::from_millis(500);
/// Watchers are served together at these intervals, each right after a tick of the default length.
const STEP: Duration = Duration::from_millis(100);

pub struct WatchSchedule {
    intervals: Intervals,
    /// Each watcher's next regular time, by watcher and by time.
    times: BTreeMap<SocketId, Instant>,
    by_time: BTreeSet<(Instant, SocketId)>,
    /// Those that have just given a command.
    early: BTreeSet<SocketId>,
    /// Those that were due, and wait until lighter work is done.
    postponed: VecDeque<SocketId>,
}

impl WatchSchedule {
    pub fn new(intervals: Intervals) -> Self {
        let (times, by_time, early, postponed) = Default::default();
        Self { intervals, times, by_time, early, postponed }
    }

    /// Its times follow from when it began, which spreads the watchers over the period.
    pub fn add(&mut self, socket: SocketId, now: Instant) {
        if !self.times.contains_key(&socket) {
            self.set_time(socket, self.intervals.start_of(now, STEP) + PERIOD);
        }
    }

    pub fn remove(&mut self, socket: SocketId) {
        if let Some(time) = self.times.remove(&socket) {
            self.by_time.remove(&(time, socket));
            self.early.remove(&socket);
            self.postponed.retain(|other| *other != socket);
        }
    }

    pub fn add_early_turn(&mut self, socket: SocketId) {
        if self.times.contains_key(&socket) {
            self.early.insert(socket);
        }
    }

    pub fn postpone(&mut self, socket: SocketId) {
        if !self.postponed.contains(&socket) {
            self.postponed.push_back(socket);
        }
    }

    pub fn next_time(&self, now: Instant) -> Option<Instant> {
        match self.early.is_empty() && self.postponed.is_empty() {
            true => self.by_time.first().map(|(time, _)| *time),
            false => Some(now),
        }
    }

    /// Times that a watcher has missed are not made up for.
    pub fn take_due(&mut self, now: Instant) -> Option<SocketId> {
        self.early.pop_first().or_else(|| {
            let (time, socket) = self.by_time.first().copied().filter(|(time, _)| *time <= now)?;
            self.by_time.pop_first();
            self.set_time(socket, Intervals::from(time).start_of(now, PERIOD) + PERIOD);
            Some(socket)
        })
    }

    pub fn take_postponed(&mut self) -> Option<SocketId> {
        self.postponed.pop_front()
    }

    fn set_time(&mut self, socket: SocketId, time: Instant) {
        self.times.insert(socket, time);
        self.by_time.insert((time, socket));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds at which a watcher that began at 230 is due, if the world looks at `wakes`.
    fn due_times(others: u64, wakes: impl Iterator<Item = u64>) -> Vec<u64> {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let (mut schedule, watcher) = (WatchSchedule::new(start.into()), SocketId::unique());
        let others: Vec<_> = (0..others).map(|_| SocketId::unique()).collect();
        others.iter().zip(0..).for_each(|(other, ms)| schedule.add(*other, at(ms)));
        schedule.add(watcher, at(230));
        let is_due = |ms: &u64| {
            others.iter().take(3).for_each(|other| schedule.add_early_turn(*other));
            let due: Vec<_> = std::iter::from_fn(|| schedule.take_due(at(*ms))).collect();
            due.contains(&watcher)
        };
        wakes.filter(is_due).collect()
    }

    #[test]
    fn a_watchers_times_depend_neither_on_others_nor_on_how_often_the_world_wakes() {
        assert_eq!(due_times(0, (0..2000).step_by(100)), [700, 1200, 1700]);
        assert_eq!(due_times(200, 0..2000), [700, 1200, 1700]);
    }

    #[test]
    fn a_late_turn_moves_no_later_one() {
        assert_eq!(due_times(0, 1950..3000), [1950, 2200, 2700]);
    }
}
