//! Converts real time to the game time that a world should have reached.
//!
//! While the process lives, time is measured by the monotonic clock, which never jumps. The system
//! clock only measures downtime.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use warfog_core::{Refusal, limits::END_OF_TIME_MS};

use crate::wire::{SetClock, WorldClock};

const PERMILLE: u64 = 1000;

/// The game time that was due at a Unix time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedClock {
    pub due_ms: u64,
    pub wall_ms: u64,
    pub speed_permille: u64,
    pub paused: bool,
}

impl SavedClock {
    pub fn starting(time_ms: u64, paused: bool) -> Self {
        Self { due_ms: time_ms, wall_ms: wall_ms(), speed_permille: PERMILLE, paused }
    }

    #[expect(clippy::float_arithmetic, reason = "a speed is a fraction only on the wire")]
    pub fn shown(&self, time_ms: u64) -> WorldClock {
        let speed = self.speed_permille as f64 / PERMILLE as f64;
        WorldClock { time_ms, speed, paused: self.paused }
    }

    fn due_after(&self, real_ms: u128) -> u64 {
        let speed = if self.paused { 0 } else { self.speed_permille };
        let due = u128::from(self.due_ms) + real_ms * u128::from(speed) / u128::from(PERMILLE);
        due.min(END_OF_TIME_MS.into()) as u64
    }
}

pub fn wall_ms() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// Divides real time into equal intervals. What happens at their starts happens at the same times
/// whatever else the world does.
#[derive(Clone, Copy)]
pub struct Intervals {
    first: Instant,
}

impl From<Instant> for Intervals {
    fn from(first: Instant) -> Self {
        Self { first }
    }
}

impl Intervals {
    /// The start of the interval that holds `time`.
    pub fn start_of(self, time: Instant, length: Duration) -> Instant {
        let passed = time.saturating_duration_since(self.first).as_nanos();
        self.first + Duration::from_nanos_u128(passed - passed % length.as_nanos())
    }
}

pub struct Clock {
    /// `saved.due_ms` is the game time at the real time `since`.
    saved: SavedClock,
    since: Instant,
}

impl Clock {
    /// Counts the downtime, which is none if the system clock is behind the saved one.
    pub fn resume(saved: SavedClock, wall_ms: u64) -> Self {
        let due_ms = saved.due_after(wall_ms.saturating_sub(saved.wall_ms).into());
        Self { saved: SavedClock { due_ms, ..saved }, since: Instant::now() }
    }

    pub fn due(&self) -> u64 {
        self.due_at(Instant::now())
    }

    pub fn due_at(&self, time: Instant) -> u64 {
        self.saved.due_after(time.saturating_duration_since(self.since).as_millis())
    }

    pub fn is_paused(&self) -> bool {
        self.saved.paused
    }

    /// Goes on from `time_ms`.
    pub fn set(&mut self, time_ms: u64) {
        (self.saved.due_ms, self.since) = (time_ms, Instant::now());
    }

    /// A pause stops the world where it stands, at `time_ms`, even in the middle of catching up.
    #[expect(clippy::float_arithmetic, reason = "a speed is a fraction only on the wire")]
    pub fn change(&mut self, change: &SetClock, time_ms: u64) -> Result<(), Refusal> {
        if let Some(speed) = change.speed.filter(|speed| !(0.001..=100_000.0).contains(speed)) {
            let message = format!("speed: {speed} is not between 0.001 and 100000");
            return Err(Refusal::bad_request(message));
        }
        let paused = change.paused.unwrap_or(self.saved.paused);
        self.set(if paused { time_ms } else { self.due() });
        self.saved.paused = paused;
        if let Some(speed) = change.speed {
            self.saved.speed_permille = (speed * PERMILLE as f64).round() as u64;
        }
        Ok(())
    }

    /// The saved Unix time never falls, so a span that the system clock goes through twice is not
    /// counted twice.
    pub fn save(&mut self, wall_ms: u64) -> SavedClock {
        self.saved.wall_ms = self.saved.wall_ms.max(wall_ms);
        SavedClock { due_ms: self.due(), ..self.saved }
    }

    pub fn shown(&self, time_ms: u64) -> WorldClock {
        self.saved.shown(time_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: SavedClock =
        SavedClock { due_ms: 5000, wall_ms: 1_000_000, speed_permille: 2500, paused: false };

    #[test]
    fn downtime_counts_at_the_speed_unless_paused() {
        assert_eq!(Clock::resume(SAVED, 1_004_000).saved.due_ms, 15_000);
        assert_eq!(Clock::resume(SavedClock { paused: true, ..SAVED }, 1_004_000).due(), 5000);
        assert_eq!(Clock::resume(SAVED, u64::MAX).due(), END_OF_TIME_MS);
    }

    #[test]
    fn a_system_clock_that_jumps_back_and_returns_adds_nothing() {
        let mut clock = Clock::resume(SAVED, 400_000);
        assert_eq!(clock.saved.due_ms, 5000);
        let saved = clock.save(400_000);
        assert_eq!(Clock::resume(saved, 1_000_000).saved.due_ms, saved.due_ms);
    }

    #[test]
    fn a_refused_change_changes_nothing() {
        let mut clock = Clock::resume(SAVED, SAVED.wall_ms);
        assert!(clock.change(&SetClock { speed: Some(0.0), paused: Some(true) }, 0).is_err());
        assert_eq!(clock.saved, SAVED);
    }
}
