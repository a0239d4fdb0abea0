//! A map that one player gives another.

use warfog_core::{
    Effects,
    contracts::{MapShared, ShareMap},
};

use super::Sampler;
use crate::{
    events::MapReceived, fog::CellSet, player_state::Players,
    sampling::stages::announce_tracked_cells,
};

impl Sampler {
    /// The receiver explores the giver's cells, and remembers sites as the giver last saw them. It
    /// looks at nothing itself, so it learns nothing that the giver does not know.
    pub(crate) fn share_map(
        &mut self,
        ShareMap { from, to, .. }: &ShareMap,
        players: &mut Players,
        fx: &mut Effects<'_>,
    ) {
        let seats = [from, to].map(|player| fx.roster().get(player).and(players.seat(player)));
        let [Some(giver), Some(receiver)] = seats else { return };
        let Ok([giver_state, receiver_state]) = players.get_disjoint_mut([giver, receiver]) else {
            return;
        };
        self.invalidate();
        let drawer = &mut self.stages.drawer;
        announce_tracked_cells(drawer, receiver, to, fx);
        let cells =
            Vec::from_iter(drawer.fog(giver).explored().without(drawer.fog(receiver).explored()));
        let mut new = CellSet::default();
        cells.iter().for_each(|cell| new.insert(*cell));
        drawer.explore(receiver, &new);
        // They have not been seen. Whoever tracks one of them decides anew on `MapShared`.
        drawer.fog_mut(receiver).take_tracked_seen();
        let drawer = &self.stages.drawer;
        if let Some(sight) = self.stages.site_sight(fx.now()) {
            sight.copy_memory(giver_state, receiver_state, drawer.fog(receiver).observed(), fx);
        }
        fx.publish(MapReceived {
            player: to.clone(),
            from: from.clone(),
            cells: cells.len() as u64,
        });
        fx.send(MapShared::new(from, to, cells));
    }
}
