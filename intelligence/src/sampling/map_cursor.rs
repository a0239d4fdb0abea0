//! How far a reader has followed the changes of a map.

use warfog_core::{
    Millis,
    contracts::{MapChange, WorldMap},
};

/// How the map differs from what the reader has.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum MapUpdate {
    Unchanged,
    /// The map has listed its changes.
    Changes,
    /// It has to be read in full.
    Unknown,
}

#[derive(Default)]
pub(super) struct MapCursor {
    /// The map's revision at the last poll.
    revision: Option<u64>,
}

impl MapCursor {
    /// Makes the next poll ask for a full read.
    pub(super) fn invalidate(&mut self) {
        self.revision = None;
    }

    /// Asks the map how it has changed since the last poll.
    #[inline]
    pub(super) fn poll(
        &mut self,
        map: &dyn WorldMap,
        time: Millis,
        changes: &mut Vec<MapChange>,
    ) -> MapUpdate {
        let current = map.revision();
        match std::mem::replace(&mut self.revision, current).zip(current) {
            Some((known, current)) if known == current => MapUpdate::Unchanged,
            Some((known, _)) if map.changes_since(known, time, changes) => MapUpdate::Changes,
            _ => {
                changes.clear();
                MapUpdate::Unknown
            }
        }
    }

    /// Whether the map promises that nothing changes without a new revision.
    pub(super) fn has_revision(&self) -> bool {
        self.revision.is_some()
    }
}
