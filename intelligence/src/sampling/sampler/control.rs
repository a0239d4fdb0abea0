//! What the host can ask of sampling between two samples.

use std::collections::BTreeMap;

use warfog_core::{Area, Context, Effects, MapPoint, Millis, Refusal, contracts::WorldMap};

use super::Sampler;
use crate::{
    explanation::SightExplanation,
    fog::CellSet,
    indexes::{ArmySlot, Seat},
    player_state::PlayerState,
    sampling::{
        context::SampleContext,
        explaining::{Subject, explain},
        scans::Scan,
        site_sight::Look,
        stages::{Stages, announce_tracked_cells},
    },
};

impl Sampler {
    /// Takes a sample at the present. The next one falls where it would have.
    pub(crate) fn observe_now(&mut self, players: &mut [PlayerState], fx: &mut Effects<'_>) {
        let (world, now) = (fx.require::<dyn WorldMap>(), fx.now());
        self.invalidate();
        self.read_conditions(players, fx);
        self.read_map(world, now, fx.roster());
        self.read_walls(world);
        self.stages.sample(now, players, fx);
    }

    /// Makes a player explore an area of the map.
    pub(crate) fn explore(
        &mut self,
        seat: Seat,
        area: Area,
        player: &mut PlayerState,
        fx: &mut Effects<'_>,
    ) {
        self.invalidate();
        let mut cells = CellSet::default();
        self.stages.map.terrain.parts(area).for_each(|part| cells.insert_area(part));
        self.stages.drawer.explore(seat, &cells);
        announce_tracked_cells(&mut self.stages.drawer, seat, &player.id, fx);
        if let Some(sight) = self.stages.site_sight(fx.now()) {
            sight.look(player, &cells, Look::Charted, fx);
        }
    }

    /// Makes a player, and those who share its sight, observe an area of the map from now on. It
    /// takes no sample, since other players could tell from that when somebody scans.
    pub(crate) fn scan(
        &mut self,
        seat: Seat,
        area: Area,
        duration: Millis,
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) {
        let time = fx.now();
        self.invalidate();
        self.read_map(fx.require(), time, fx.roster());
        self.stages.resolver.scans.add(seat, Scan { area, until_ms: time + duration });
        for viewer in self.stages.resolver.sharing().viewers_of(seat).to_vec() {
            let Stages { rules, map, resolver, drawer, publisher, .. } = &mut self.stages;
            let (now, player) =
                (SampleContext { time, rules, map, resolver }, &mut players[viewer]);
            drawer.refresh(viewer, &Vec::from_iter(map.terrain.parts(area)));
            publisher.publish_between_samples(
                viewer,
                player,
                &armies_in(area, viewer, &now),
                &now,
                fx,
            );
            announce_tracked_cells(drawer, viewer, &player.id, fx);
            self.stages.look_at_sites(viewer, player, time, fx);
        }
    }

    /// Why a sample at the present would show a player something, or would not.
    pub(crate) fn explain(
        &self,
        seat: Seat,
        subject: Subject,
        ctx: &Context<'_>,
    ) -> Result<SightExplanation, Refusal> {
        // This draws any fog that was deferred.
        drop(self.fog(seat));
        explain(seat, subject, &self.stages, ctx)
    }
}

/// The foreign armies without stealth that stand in an area.
fn armies_in(area: Area, viewer: Seat, now: &SampleContext<'_>) -> BTreeMap<ArmySlot, MapPoint> {
    let sharing = now.resolver.sharing();
    let foreign = now
        .map
        .armies()
        .filter(|(_, army)| army.sensors.stealth == 0 && sharing.is_foreign(army.seat, viewer));
    let placed = foreign.map(|(slot, army)| (slot, army.course.position(now.time)));
    let grid = now.map.terrain.grid;
    placed.filter(|(_, at)| grid.covers(area, grid.cell_at(*at))).collect()
}
