//! One player's points against one opponent, with the journal that explains them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, limits};

use super::cause::WearinessCause;

/// A line of a war journal: one charge, or a run of turns with the same cause.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WearinessEntry {
    /// The cause.
    pub cause: WearinessCause,
    /// The points, summed over the run.
    pub points: i64,
    /// How many charges it stands for.
    pub count: u64,
    /// The turn of the first.
    pub turn: u64,
    /// The turn of the last.
    pub last_turn: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Weariness {
    points: i64,
    /// Oldest first.
    journal: Vec<WearinessEntry>,
}

impl Weariness {
    pub fn new(points: i64, journal: Vec<WearinessEntry>) -> Self {
        Self { points, journal }
    }

    pub fn points(&self) -> i64 {
        self.points
    }

    pub fn journal(&self) -> &[WearinessEntry] {
        &self.journal
    }

    /// Adds points and records the cause. Consecutive turns with the same cause share one entry, so
    /// that a long war does not push its battles out of the journal.
    pub fn add(&mut self, cause: WearinessCause, points: i64, turn: u64, journal_size: u32) {
        self.points = capped_add(self.points, points);
        let mut recent = self.journal.iter_mut().rev().take_while(|old| old.cause.is_periodic());
        match recent.find(|old| old.cause == cause) {
            Some(entry) => {
                (entry.points, entry.last_turn) = (capped_add(entry.points, points), turn);
                entry.count = (entry.count + 1).min(limits::INTEGER);
            }
            None => {
                self.journal.push(WearinessEntry {
                    cause,
                    points,
                    count: 1,
                    turn,
                    last_turn: turn,
                });
            }
        }
        self.trim_journal(journal_size);
    }

    /// Drops the oldest entries until at most `size` are left.
    pub fn trim_journal(&mut self, size: u32) {
        self.journal.drain(..self.journal.len().saturating_sub(size as usize));
    }
}

/// `a + b`, kept within the integers that JSON carries exactly.
fn capped_add(a: i64, b: i64) -> i64 {
    (a + b).clamp(-(limits::INTEGER as i64), limits::INTEGER as i64)
}

/// Reports points in a scenario or a save that are out of range.
pub(crate) fn check_points(points: i64, check: &Checker) {
    let fault = format_args!("{points} is beyond 2^53-1");
    check.ensure(points.unsigned_abs() <= limits::INTEGER, fault);
}
