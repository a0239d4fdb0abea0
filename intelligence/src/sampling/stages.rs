//! The five stages, and a full sample of every player. That is right under every rule.

use warfog_core::{ArmyId, Effects, Millis, PlayerId, contracts::TrackedCellsSeen};

use super::{
    checkpoints::{FastLeg, Nearby, look_from_checkpoints},
    context::SampleContext,
    drawing::FogDrawer,
    map_cache::MapCache,
    observing::{Finding, Observer},
    publishing::Publisher,
    site_sight::{Look, SiteSight, TrueSites},
    sources::SourceResolver,
};
use crate::{indexes::Seat, player_state::PlayerState, rules::IntelligenceRules};

#[derive(Default)]
pub(super) struct Stages {
    pub rules: IntelligenceRules,
    pub map: MapCache,
    /// `None` if sites are public.
    pub true_sites: Option<TrueSites>,
    pub resolver: SourceResolver,
    pub drawer: FogDrawer,
    /// Whether everybody's observed cells were dropped for the coming sample. A player without
    /// sources then draws nothing, and has still lost sight of its sites.
    pub is_fog_cleared: bool,
    observer: Observer,
    pub publisher: Publisher,
    /// Built for the first checkpoint after a sample.
    pub nearby: Option<Nearby>,
}

impl Stages {
    #[inline]
    pub(super) fn context(&self, time: Millis) -> SampleContext<'_> {
        SampleContext { time, rules: &self.rules, map: &self.map, resolver: &self.resolver }
    }

    /// What updates memories of sites at `time`, unless sites are public.
    #[inline]
    pub(super) fn site_sight(&self, time: Millis) -> Option<SiteSight<'_>> {
        let (rules, last_sample) = (&self.rules, self.publisher.last_sample);
        self.true_sites.as_ref().map(|truth| SiteSight { truth, rules, time, last_sample })
    }

    /// Brings a player's memory of sites up to date with its observed cells.
    #[inline]
    pub(super) fn look_at_sites(
        &self,
        seat: Seat,
        player: &mut PlayerState,
        time: Millis,
        fx: &mut Effects<'_>,
    ) {
        if let Some(sight) = self.site_sight(time) {
            sight.look(player, self.drawer.fog(seat).observed(), Look::Lasting, fx);
        }
    }

    /// Runs stages 2 to 5 for the sample at `time`, and returns how many sources the players have.
    pub(super) fn sample(
        &mut self,
        time: Millis,
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) -> usize {
        let Self { rules, map, resolver, drawer, observer, is_fog_cleared, .. } = self;
        resolver.scans.retain(|_, scan| time < scan.until_ms);
        let (findings, source_count) = observer.observe(
            &SampleContext { time, rules, map, resolver },
            (players, drawer),
            fx.rolls(),
            fx.threads(),
            *is_fog_cleared,
        );
        for Finding { seat, is_redrawn, contacts } in findings {
            let Self { rules, map, resolver, drawer, publisher, .. } = self;
            let (now, player) = (SampleContext { time, rules, map, resolver }, &mut players[seat]);
            let detects = |cell, stealth| drawer.detects(seat, cell, stealth, map.terrain.grid);
            publisher.publish_changes(seat, player, contacts, &detects, &now, fx);
            announce_tracked_cells(drawer, seat, &player.id, fx);
            if is_redrawn || self.is_fog_cleared {
                self.look_at_sites(seat, player, time, fx);
            }
        }
        (self.publisher.last_sample, self.nearby, self.is_fog_cleared) = (time, None, false);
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
        let Self { rules, map, resolver, drawer, nearby, .. } = self;
        let now = SampleContext { time, rules, map, resolver };
        nearby.take_if(|nearby| !nearby.covers(time));
        let nearby = nearby.get_or_insert_with(|| Nearby::new(&now));
        let armies = armies.iter().filter_map(|(id, leg)| Some((map.find_army(id)?, *leg)));
        for (seat, seen) in look_from_checkpoints(&Vec::from_iter(armies), nearby, drawer, &now) {
            let Self { rules, map, resolver, drawer, publisher, .. } = self;
            let (now, player) = (SampleContext { time, rules, map, resolver }, &mut players[seat]);
            drawer.explore(seat, &seen.cells);
            publisher.publish_between_samples(seat, player, &seen.armies, &now, fx);
            announce_tracked_cells(drawer, seat, &player.id, fx);
            if let Some(sight) = self.site_sight(time) {
                sight.look(player, &seen.cells, Look::Passing, fx);
            }
        }
    }

    /// Ends all of a player's observations, once it observes no cell.
    pub(super) fn publish_nothing(
        &mut self,
        seat: Seat,
        player: &mut PlayerState,
        time: Millis,
        fx: &mut Effects<'_>,
    ) {
        let Self { rules, map, resolver, publisher, .. } = self;
        publisher.publish(
            seat,
            player,
            &[],
            &|_, _| false,
            &SampleContext { time, rules, map, resolver },
            fx,
        );
        self.look_at_sites(seat, player, time, fx);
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
