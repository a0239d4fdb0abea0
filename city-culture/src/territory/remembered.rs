//! What each player knows of foreign borders.
//!
//! What a player last saw is nearly always still true, so only the exceptions are stored: explored
//! cells that changed while it was not looking.

use std::collections::BTreeMap;

use warfog_core::{
    Area, Cell, Effects, PlayerId,
    contracts::{MapShared, Sight, TrackCells, Visibility},
};

use super::borders::{Change, Holder};

/// The cells where a player remembers another holder than the true one, each with that holder.
pub(crate) type Outdated = BTreeMap<Cell, Option<Holder>>;

/// The borders as players last saw them.
#[derive(Default)]
pub(crate) struct RememberedBorders {
    /// A player that remembers nothing outdated is left out.
    by_player: BTreeMap<PlayerId, Outdated>,
}

/// Changes up to this many cells from each other share one look-up of who has explored them.
/// Changes farther apart have few explorers in common.
const CLUSTER_RADIUS: u32 = 15;

impl RememberedBorders {
    pub fn new(by_player: BTreeMap<PlayerId, Outdated>) -> Self {
        Self { by_player }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PlayerId, &Outdated)> {
        self.by_player.iter()
    }

    pub(super) fn remove_player(&mut self, player: &PlayerId) {
        self.by_player.remove(player);
    }

    pub(super) fn retain_players(&mut self, keep: impl Fn(&PlayerId) -> bool) {
        self.by_player.retain(|player, _| keep(player));
    }

    /// Keeps the old holder for each player that has explored a changed cell and does not see it.
    pub(super) fn record(
        &mut self,
        mut changes: &[Change],
        sight: &dyn Sight,
        fx: &mut Effects<'_>,
    ) {
        while let Some(Change { cell: first, .. }) = changes.first() {
            let near = Area::new(*first, *first).grown(CLUSTER_RADIUS);
            let size = changes.iter().take_while(|change| near.contains(change.cell)).count();
            let cluster;
            (cluster, changes) = changes.split_at(size);
            let area = cluster.iter().fold(Area::new(*first, *first), |area, change| {
                area.hull(Area::new(change.cell, change.cell))
            });
            for player in sight.explorers(area) {
                let cells = self.record_for(&player, cluster, sight);
                if !cells.is_empty() {
                    fx.send(TrackCells::new(player, cells));
                }
            }
        }
    }

    /// Returns the cells that have just become outdated for `player`.
    fn record_for(
        &mut self,
        player: &PlayerId,
        changes: &[Change],
        sight: &dyn Sight,
    ) -> Vec<Cell> {
        let (mut outdated, mut newly_outdated) =
            (self.by_player.remove(player).unwrap_or_default(), Vec::new());
        let own = |holder: &Option<Holder>| holder.as_ref().is_some_and(|h| h.owner == *player);
        for Change { cell, before, after } in changes {
            let earlier = outdated.remove(cell);
            if own(after) || sight.cell_visibility(player, *cell) != Visibility::Explored {
                continue;
            }
            let was_current = earlier.is_none();
            // A player knows when it loses a cell, but not to whom.
            let remembered = earlier.unwrap_or_else(|| before.clone().filter(|_| !own(before)));
            if remembered != *after {
                outdated.insert(*cell, remembered);
                newly_outdated.extend(was_current.then_some(*cell));
            }
        }
        if !outdated.is_empty() {
            self.by_player.insert(player.clone(), outdated);
        }
        newly_outdated
    }

    /// What the giver of a map remembers wrongly of its new cells, the receiver now does too.
    pub(super) fn copy<'a>(
        &mut self,
        MapShared { from, to, cells, .. }: &MapShared,
        truth: impl Fn(Cell) -> Option<&'a Holder>,
        fx: &mut Effects<'_>,
    ) {
        // It may remember some of them from before its fog was reset.
        self.mark_seen(to, cells);
        let Some(outdated) = self.by_player.get(from) else { return };
        let own = |holder: Option<&Holder>| holder.is_some_and(|it| it.owner == *to);
        let copied = Outdated::from_iter(cells.iter().filter_map(|&cell| {
            // The receiver knows which cells are its own.
            let remembered = outdated.get(&cell)?.as_ref().filter(|it| !own(Some(it)));
            (!own(truth(cell)) && remembered != truth(cell)).then(|| (cell, remembered.cloned()))
        }));
        if !copied.is_empty() {
            fx.send(TrackCells::new(to.clone(), copied.keys().copied().collect()));
            self.by_player.entry(to.clone()).or_default().extend(copied);
        }
    }

    /// `player` has seen `cells` as they are.
    pub(super) fn mark_seen(&mut self, player: &PlayerId, cells: &[Cell]) {
        let Some(outdated) = self.by_player.get_mut(player) else { return };
        for cell in cells {
            outdated.remove(cell);
        }
        if outdated.is_empty() {
            self.by_player.remove(player);
        }
    }

    /// Asks the provider of `Sight` to report when an outdated cell is seen. It does not save these
    /// requests, so they are sent again after a load.
    pub(super) fn track_all(&self, fx: &mut Effects<'_>) {
        for (player, outdated) in &self.by_player {
            fx.send(TrackCells::new(player.clone(), outdated.keys().copied().collect()));
        }
    }

    /// The cells of `area` where `player` remembers another holder than the true one, each with the
    /// owner that it remembers.
    pub(super) fn outdated_in(
        &self,
        player: &PlayerId,
        area: Area,
    ) -> impl Iterator<Item = (Cell, Option<&PlayerId>)> {
        let cells = self.by_player.get(player).into_iter().flatten();
        let inside = cells.filter(move |(cell, _)| area.contains(**cell));
        inside.map(|(cell, holder)| (*cell, holder.as_ref().map(|holder| &holder.owner)))
    }

    /// Who holds `cell` as far as `player` knows, given the `truth`.
    pub(super) fn holder<'a>(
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
                let outdated = self.by_player.get(player).and_then(|outdated| outdated.get(&cell));
                outdated.map_or(truth, Option::as_ref)
            }
            _ => None,
        }
    }
}
