//! The map, sites and marches as other modules read them.

use warfog_core::{
    Area, Cell, CellShape, Counts, Millis, PlayerId, Refusal, Rolls, SiteId, Wrap,
    contracts::{
        Army, Landmark, MapChange, MapShape, MarchPlan, MarchSpeeds, Marches, Odds, SiteState,
        SiteTransfers, SiteVisits, Sites, SitesByArea, Snapshot, Terrain, WatchOrder, WorldMap,
    },
};

use crate::{
    battle::Battle,
    marches::{Phase, gathering, guests, watch},
    module::WorldModule,
    proportion::proportional_part,
    sites::Site,
};

impl WorldMap for WorldModule {
    fn half_width(&self) -> i32 {
        self.map.half_width()
    }

    fn half_height(&self) -> i32 {
        self.map.half_height()
    }

    fn sites_of(&self, player: &PlayerId) -> Vec<Landmark> {
        let sites = self.sites.owned_by(player).map(|key| &self.sites[key]);
        sites.map(|site| site.landmark().sensors(site.sensors())).collect()
    }

    fn armies_at(&self, time: Millis, armies: &mut Vec<Army>) {
        armies.extend(
            self.marches.iter().map(|(_, march)| march.army(&self.rules, self.map.grid(), time)),
        );
    }

    fn armies_of(&self, player: &PlayerId, time: Millis) -> Vec<Army> {
        self.marches
            .owned_by(player)
            .map(|key| self.marches[key].army(&self.rules, self.map.grid(), time))
            .collect()
    }

    fn terrain(&self, cell: Cell) -> Terrain {
        self.map.terrain(cell)
    }

    fn revision(&self) -> Option<u64> {
        Some(self.marches.revision())
    }

    fn changes_since(&self, revision: u64, time: Millis, changes: &mut Vec<MapChange>) -> bool {
        let Some(found) = self.marches.changes_since(revision, &self.rules, self.map.grid(), time)
        else {
            return false;
        };
        changes.extend(found);
        true
    }
}

impl MapShape for WorldModule {
    fn cell_shape(&self) -> CellShape {
        self.map.grid().shape()
    }

    fn wrap(&self) -> Wrap {
        self.map.grid().wrap()
    }
}

impl SitesByArea for WorldModule {
    fn landmarks_in(&self, area: Area) -> Vec<Landmark> {
        let grid = self.map.grid();
        // A hex reaches past the square of its coordinates.
        let parts = grid.parts(area.grown(1), self.map.area());
        let mut near = Vec::new();
        parts.for_each(|part| self.sites.around(part).for_each(|key| near.push(key)));
        near.sort_unstable();
        near.dedup();
        let sites = near.into_iter().map(|key| &self.sites[key]);
        let mut landmarks = Vec::with_capacity(sites.len());
        let inside = sites.filter(|site| grid.covers(area, grid.cell_at(site.at)));
        landmarks.extend(inside.map(Site::landmark));
        landmarks
    }
}

impl SiteVisits for WorldModule {
    fn visited_by(&self, player: &PlayerId) -> Vec<SiteId> {
        let own = self.marches.owned_by(player).map(|key| &self.marches[key]);
        let gathering = own.filter(|march| matches!(march.phase, Phase::Gathering { .. }));
        let beaten = self.sites.beaten_by(player).map(|key| self.sites[key].id.clone());
        gathering.filter_map(|march| march.target.clone()).chain(beaten).collect()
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
        let mut state =
            SiteState::new(guests::defenders(key, &self.marches, &self.sites, &self.rules, now));
        state.snapshot.resources =
            gathering::stock(key, &self.marches, &self.sites, &self.rules, now).left;
        (state.expires_ms, state.refills_ms) = (site.expires_ms(), site.refills_ms());
        state.beaten_by = site.beaten_by().cloned();
        state.gatherers =
            self.marches.gatherers(key).map(|key| self.marches[key].owner.clone()).collect();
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
        let Self { marches, sites, map, rules, .. } = self;
        Ok(watch::plan(order, marches, sites, map, rules, rolls, now)?.plan())
    }

    fn forecast(&self, troops: &Counts, hero: bool, defender: &Snapshot) -> Result<Odds, Refusal> {
        self.rules.check_army(troops)?;
        Ok(Battle::new(troops, hero, defender, &self.rules).forecast())
    }

    fn load(&self, troops: &Counts, stock: &Counts) -> Result<Counts, Refusal> {
        self.rules.check_army(troops)?;
        Ok(proportional_part(stock, self.rules.capacity(troops)))
    }

    fn militia(&self, soldiers: u64) -> Counts {
        self.rules.militia(soldiers)
    }

    fn ms_per_cell(&self) -> Millis {
        self.rules.march_ms_per_cell
    }
}

impl MarchSpeeds for WorldModule {
    fn ms_per_cell_of(&self, troops: &Counts) -> Millis {
        self.rules.ms_per_cell(troops)
    }
}

impl SiteTransfers for WorldModule {
    fn can_hand_over(&self, site: &SiteId, now: Millis) -> bool {
        self.sites.get(site).is_some_and(|site| site.can_be_handed_over(now))
    }
}
