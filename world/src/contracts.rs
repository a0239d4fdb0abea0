//! World as the other modules read it.

use std::collections::VecDeque;

use warfog_core::{
    ArmyId, Cell, Counts, Millis, PlayerId, Refusal, Rolls, SiteId,
    contracts::{
        Army, Landmark, MapChange, MarchPlan, Marches, Odds, SiteState, Sites, Snapshot, Terrain,
        WatchOrder, WorldMap,
    },
};

use crate::{
    WorldModule,
    battle::{Battle, share},
    march::MarchKey,
};

enum Change {
    Army(MarchKey, ArmyId),
    SitesOf(PlayerId),
}

/// The latest changes, so that an observer need not read every army anew. It is a cache.
#[derive(Default)]
pub(crate) struct ChangeLog {
    revision: u64,
    latest: VecDeque<Change>,
}

impl ChangeLog {
    /// More than a world of 10,000 players has between two fog samples.
    const KEPT: usize = 8192;

    pub(crate) fn army(&mut self, key: MarchKey, id: &ArmyId) {
        self.note(Change::Army(key, id.clone()));
    }

    pub(crate) fn sites_of(&mut self, player: &PlayerId) {
        self.note(Change::SitesOf(player.clone()));
    }

    fn note(&mut self, change: Change) {
        if self.latest.len() == Self::KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(change);
        self.revision += 1;
    }
}

impl WorldMap for WorldModule {
    fn half_width(&self) -> i32 {
        -self.map.area.min.x
    }

    fn half_height(&self) -> i32 {
        -self.map.area.min.y
    }

    fn sites_of(&self, player: &PlayerId) -> Vec<Landmark> {
        self.sites.owned_by(player).map(|key| self.sites[key].landmark()).collect()
    }

    fn armies_at(&self, time: Millis, armies: &mut Vec<Army>) {
        armies.extend(self.marches.iter().map(|(_, march)| march.army(time)));
    }

    fn armies_of(&self, player: &PlayerId, time: Millis) -> Vec<Army> {
        self.marches.owned_by(player).map(|key| self.marches[key].army(time)).collect()
    }

    fn terrain(&self, cell: Cell) -> Terrain {
        self.map.terrain(cell)
    }

    fn revision(&self) -> Option<u64> {
        Some(self.changes.revision)
    }

    fn changes_since(&self, revision: u64, time: Millis, changes: &mut Vec<MapChange>) -> bool {
        let log = &self.changes;
        let missed = log.revision.checked_sub(revision);
        let Some(first) = missed.and_then(|n| (log.latest.len() as u64).checked_sub(n)) else {
            return false;
        };
        changes.extend(log.latest.range(first as usize..).map(|change| match change {
            Change::SitesOf(player) => MapChange::SitesOf(player.clone()),
            Change::Army(key, id) => match self.marches.get(*key) {
                Some(march) => MapChange::Army(march.army(time)),
                None => MapChange::ArmyLeft(id.clone()),
            },
        }));
        true
    }
}

impl Sites for WorldModule {
    fn landmarks(&self) -> Vec<Landmark> {
        self.sites.iter().map(|site| site.landmark()).collect()
    }

    fn landmark(&self, site: &SiteId) -> Option<Landmark> {
        self.sites.get(site).map(|site| site.landmark())
    }

    fn site_state(&self, site: &SiteId, now: Millis) -> Option<SiteState> {
        let key = self.sites.key(site)?;
        let site = &self.sites[key];
        let mut state = SiteState::new(site.snapshot(&self.rules));
        state.snapshot.resources = self.harvest(key, now).0;
        (state.expires_ms, state.refills_ms) = (site.expires_ms(), site.refills_ms());
        state.beaten_by = site.cycle.as_ref().and_then(|cycle| cycle.beaten_by.clone());
        state.gatherers =
            site.gatherers.iter().map(|&key| self.marches[key].owner.clone()).collect();
        Some(state)
    }

    fn garrison_size(&self, site: &SiteId) -> u64 {
        self.sites.get(site).map_or(0, |site| site.garrison.total())
    }

    fn continent(&self, cell: Cell) -> Option<u32> {
        self.map.continent(cell)
    }
}

impl Marches for WorldModule {
    fn plan(&self, order: &WatchOrder, now: Millis, rolls: &Rolls) -> Result<MarchPlan, Refusal> {
        let march = self.plan_watch(order, now, rolls)?;
        Ok(MarchPlan::new(&march.id, march.last_leg().ends_ms))
    }

    fn forecast(&self, troops: &Counts, hero: bool, defender: &Snapshot) -> Result<Odds, Refusal> {
        self.rules.check_army(troops)?;
        let battle = Battle::new(&self.rules, troops, hero, defender);
        Ok(Odds::new(battle.win_percent, battle.loot))
    }

    fn load(&self, troops: &Counts, stock: &Counts) -> Result<Counts, Refusal> {
        self.rules.check_army(troops)?;
        Ok(share(stock, self.rules.capacity(troops)))
    }

    fn militia(&self, soldiers: u64) -> Counts {
        self.rules.militia(soldiers)
    }

    fn ms_per_cell(&self) -> Millis {
        self.rules.march_ms_per_cell
    }
}
