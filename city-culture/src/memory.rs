//! What each player knows of foreign borders.
//!
//! What a player last saw is nearly always still true, so only the exceptions are stored: explored
//! cells that changed while it was not looking.

use std::collections::BTreeMap;

use warfog_core::{
    Area, Cell, Effects, PlayerId,
    contracts::{Sight, TrackCells, Visibility},
};

use crate::borders::{Change, Holder};

type Outdated = BTreeMap<Cell, Option<Holder>>;

/// For each player, the cells where it remembers something else than is true.
#[derive(Default)]
pub(crate) struct Memory(pub BTreeMap<PlayerId, Outdated>);

/// Changes this far apart are looked up separately: they have few explorers in common.
const CLUSTER: u32 = 16;

impl Memory {
    /// Keeps the old picture for each player that has not seen `changes` happen.
    pub(crate) fn note(&mut self, mut changes: &[Change], sight: &dyn Sight, fx: &mut Effects<'_>) {
        while let Some(Change { cell: first, .. }) = changes.first() {
            let near =
                |c: &&Change| c.cell.x.abs_diff(first.x).max(c.cell.y.abs_diff(first.y)) < CLUSTER;
            let cluster;
            (cluster, changes) = changes.split_at(changes.iter().take_while(near).count());
            let area = cluster.iter().fold(Area::new(*first, *first), |area, change| {
                area.hull(Area::new(change.cell, change.cell))
            });
            for player in sight.explorers(area) {
                let cells = self.note_for(&player, cluster, sight);
                if !cells.is_empty() {
                    fx.send(TrackCells::new(player, cells));
                }
            }
        }
    }

    /// Returns the cells whose picture has just become outdated.
    fn note_for(&mut self, player: &PlayerId, changes: &[Change], sight: &dyn Sight) -> Vec<Cell> {
        let (mut outdated, mut fresh) = (self.0.remove(player).unwrap_or_default(), Vec::new());
        let own = |holder: &Option<Holder>| holder.as_ref().is_some_and(|h| h.owner == *player);
        for Change { cell, before, after } in changes {
            let earlier = outdated.remove(cell);
            if own(after) || sight.cell_visibility(player, *cell) != Visibility::Explored {
                continue;
            }
            let is_fresh = earlier.is_none();
            // A player knows when it loses a cell, but not to whom.
            let remembered = earlier.unwrap_or_else(|| before.clone().filter(|_| !own(before)));
            if remembered != *after {
                outdated.insert(*cell, remembered);
                fresh.extend(is_fresh.then_some(*cell));
            }
        }
        if !outdated.is_empty() {
            self.0.insert(player.clone(), outdated);
        }
        fresh
    }

    /// `player` has seen `cells` as they are.
    pub(crate) fn refresh(&mut self, player: &PlayerId, cells: &[Cell]) {
        let Some(outdated) = self.0.get_mut(player) else { return };
        for cell in cells {
            outdated.remove(cell);
        }
        if outdated.is_empty() {
            self.0.remove(player);
        }
    }

    /// Asks the fog again to report every outdated cell. It does not save such requests.
    pub(crate) fn track_all(&self, fx: &mut Effects<'_>) {
        for (player, outdated) in &self.0 {
            fx.send(TrackCells::new(player.clone(), outdated.keys().copied().collect()));
        }
    }

    /// The cells of `area` where `player` remembers something else than is true.
    pub(crate) fn outdated_in(&self, player: &PlayerId, area: Area) -> impl Iterator<Item = Cell> {
        let cells = self.0.get(player).into_iter().flat_map(Outdated::keys);
        cells.copied().filter(move |&cell| area.contains(cell))
    }

    /// Who holds `cell` as far as `player` knows, given the `truth`.
    pub(crate) fn recall<'a>(
        &'a self,
        player: &PlayerId,
        cell: Cell,
        truth: Option<&'a Holder>,
        sight: &dyn Sight,
    ) -> Option<&'a Holder> {
        if truth.is_some_and(|holder| holder.owner == *player) {
            return truth;
        }
        match sight.cell_visibility(player, cell) {
            Visibility::Observed => truth,
            Visibility::Explored => {
                let outdated = self.0.get(player).and_then(|outdated| outdated.get(&cell));
                outdated.map_or(truth, Option::as_ref)
            }
            _ => None,
        }
    }
}
