//! The five stages, and a full sample of every player. That is right under every rule.

use warfog_core::{ArmyId, Effects, Millis, PlayerId, contracts::TrackedCellsSeen};

use super::{
    army_index::ArmyIndex,
    checkpoints::{FastLeg, Nearby, look_from_checkpoints},
    context::SampleContext,
    drawing::FogDrawer,
    map_cache::MapCache,
    publishing::Publisher,
    sources::SourceResolver,
};
use crate::{
    fog::Source,
    indexes::{ArmySlot, Seat},
    player_state::PlayerState,
    rules::IntelligenceRules,
};

#[derive(Default)]
pub(super) struct Stages {
    pub rules: IntelligenceRules,
    pub map: MapCache,
    pub resolver: SourceResolver,
    pub drawer: FogDrawer,
    armies: ArmyIndex,
    pub publisher: Publisher,
    /// Built for the first checkpoint after a sample.
    pub nearby: Option<Nearby>,
    /// Buffers for one player's results of stages 2 and 4.
    sources: Vec<Source>,
    seen: Vec<ArmySlot>,
}

impl Stages {
    #[inline]
    pub(super) fn context(&self, time: Millis) -> SampleContext<'_> {
        SampleContext { time, rules: &self.rules, map: &self.map, resolver: &self.resolver }
    }

    /// Runs stages 2 to 5 for the sample at `time`, and returns how many sources the players have.
    pub(super) fn sample(
        &mut self,
        time: Millis,
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) -> usize {
        let Self { rules, map, resolver, drawer, armies, publisher, nearby, sources, seen } = self;
        *nearby = None;
        let (sample, sharing) = (SampleContext { time, rules, map, resolver }, resolver.sharing());
        armies.rebuild(map.armies().map(|(slot, army)| {
            (slot, map.terrain.grid.cell_at(army.course.position(time)), sharing.side(army.seat))
        }));

        let mut source_count = 0;
        for (seat, player) in players.iter_mut().enumerate() {
            if let Some(other) = resolver.same_sight_as(seat) {
                drawer.copy(seat, other);
            } else {
                resolver.resolve(seat, time, map, rules, sources);
                drawer.draw(seat, sources, &map.terrain);
            }
            let fog = drawer.fog_mut(seat);
            source_count += fog.sources().len();
            armies.find(fog.observed(), sharing.side(Some(seat)), seen);
            publisher.publish(seat, player, seen, &sample, fx);
            announce_tracked_cells(drawer, seat, &player.id, fx);
        }
        self.publisher.last_sample = time;
        self.free_departed();
        source_count
    }

    /// Stages 2 to 5 for the checkpoints that fast armies have in the millisecond before `time`.
    pub(super) fn sample_checkpoints(
        &mut self,
        time: Millis,
        armies: &[(ArmyId, FastLeg)],
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) {
        let Self { rules, map, resolver, drawer, publisher, nearby, .. } = self;
        let now = SampleContext { time, rules, map, resolver };
        nearby.take_if(|nearby| !nearby.covers(time));
        let nearby = nearby.get_or_insert_with(|| Nearby::new(&now));
        let armies = armies.iter().filter_map(|(id, leg)| Some((map.find_army(id)?, *leg)));
        for (seat, seen) in look_from_checkpoints(&Vec::from_iter(armies), nearby, drawer, &now) {
            publisher.publish_between_samples(seat, &mut players[seat], &seen, &now, fx);
            announce_tracked_cells(drawer, seat, &players[seat].id, fx);
        }
    }

    /// Stage 5 alone, for one player.
    pub(super) fn publish(
        &mut self,
        seat: Seat,
        player: &mut PlayerState,
        seen: &[ArmySlot],
        time: Millis,
        fx: &mut Effects<'_>,
    ) {
        let Self { rules, map, resolver, publisher, .. } = self;
        publisher.publish(seat, player, seen, &SampleContext { time, rules, map, resolver }, fx);
    }

    /// Forgets the armies that have left the map. Call it after a sample.
    #[inline]
    pub(super) fn free_departed(&mut self) {
        self.map.free_departed(|slot| self.publisher.forget(slot));
    }
}

/// Tells other modules which of the cells that they track a player has observed.
#[inline]
pub(super) fn announce_tracked_cells(
    drawer: &mut FogDrawer,
    seat: Seat,
    player: &PlayerId,
    fx: &mut Effects<'_>,
) {
    let cells = drawer.fog_mut(seat).take_tracked_seen();
    if !cells.is_empty() {
        fx.send(TrackedCellsSeen::new(player.clone(), cells));
    }
}
