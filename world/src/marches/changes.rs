//! The latest changes on the map, so that an observer need not read every army again.

use std::collections::VecDeque;

use warfog_core::{ArmyId, PlayerId};

use super::march::MarchKey;

/// More changes than a world of 10,000 players has between two fog samples.
const KEPT: usize = 8192;

pub(super) enum Change {
    Army(MarchKey, ArmyId),
    SitesOf(PlayerId),
}

/// It is a cache, and starts empty after a load.
#[derive(Default)]
pub(super) struct ChangeLog {
    revision: u64,
    latest: VecDeque<Change>,
}

impl ChangeLog {
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn push(&mut self, change: Change) {
        if self.latest.len() == KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(change);
        self.revision += 1;
    }

    /// Counts a change that is not listed.
    pub fn skip(&mut self) {
        self.latest.clear();
        self.revision += 1;
    }

    /// The changes after `revision`, unless some of them are no longer kept.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = &Change>> {
        let missed = self.revision.checked_sub(revision)?;
        let first = (self.latest.len() as u64).checked_sub(missed)?;
        Some(self.latest.range(first as usize..))
    }
}
