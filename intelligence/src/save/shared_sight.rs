//! Players who pool their sight have the same sources, and have explored nearly the same cells. A
//! save has those in full for the first of them, and for the others only what differs.

use std::{collections::BTreeMap, sync::Arc};

use super::fog::{SavedSource, write_sources};
use crate::{fog::PlayerFog, indexes::Seat};

/// Fewer sources are written for each player.
const MANY_SOURCES: usize = 64;

#[derive(Default)]
pub(super) struct SharedSight {
    by_sources: BTreeMap<Vec<SavedSource>, Seat>,
    /// The same by the address of a drawing, which spares sorting its sources again.
    by_drawing: BTreeMap<usize, Seat>,
}

impl SharedSight {
    /// The earlier seat that a player's fog is saved against, if any. Call it in seat order.
    pub(super) fn earlier_seat(&mut self, seat: Seat, fog: &PlayerFog) -> Option<Seat> {
        if fog.sources().len() < MANY_SOURCES {
            return None;
        }
        let first = self.by_drawing.entry(Arc::as_ptr(&fog.drawing()).addr());
        let first =
            first.or_insert_with(|| *self.by_sources.entry(write_sources(fog)).or_insert(seat));
        Some(*first).filter(|first| *first != seat)
    }
}
