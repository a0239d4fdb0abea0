//! The areas that the host has revealed to players for a time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warfog_core::{Area, Millis};

use crate::indexes::Seat;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scan {
    /// It may run past an edge that wraps.
    pub area: Area,
    /// The samples before this observe the area.
    pub until_ms: Millis,
}

/// By seat, oldest first. It may hold ended ones until the next sample.
#[derive(Default)]
pub(super) struct Scans(BTreeMap<Seat, Vec<Scan>>);

impl Scans {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A player's own scans that have not ended by `time`.
    #[inline]
    pub(super) fn of(&self, seat: Seat, time: Millis) -> impl Iterator<Item = Scan> {
        self.0.get(&seat).into_iter().flatten().copied().filter(move |scan| time < scan.until_ms)
    }

    /// Everybody's.
    pub(super) fn all(&self, time: Millis) -> impl Iterator<Item = (Seat, Scan)> {
        self.0.keys().flat_map(move |&seat| self.of(seat, time).map(move |scan| (seat, scan)))
    }

    pub(super) fn add(&mut self, seat: Seat, scan: Scan) {
        self.0.entry(seat).or_default().push(scan);
    }

    pub(super) fn retain(&mut self, keep: impl Fn(Seat, &Scan) -> bool) {
        self.0.retain(|seat, scans| {
            scans.retain(|scan| keep(*seat, scan));
            !scans.is_empty()
        });
    }
}
