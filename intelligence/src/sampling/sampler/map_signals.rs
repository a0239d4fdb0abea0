//! The changes of the map that do not wait for a sample: of terrain and of sites, and where an army
//! has left it.

use std::collections::BTreeSet;

use warfog_core::{
    Area, CELL, Effects, MapPoint, PlayerId, SiteId,
    contracts::{Army, Landmark, Sites, WorldMap},
};

use super::Sampler;
use crate::{
    fog::FogSource,
    indexes::Seat,
    player_state::{PlayerState, Players},
    sampling::{
        site_sight::{Look, read_true_sites},
        stages::announce_tracked_cells,
    },
    sites::public_part,
};

impl Sampler {
    /// Draws the last sample's sources again where the new terrain can change what they observe. A
    /// save holds only the sources, so the observed cells must always follow from those.
    pub(crate) fn terrain_changed(
        &mut self,
        area: Area,
        players: &mut [PlayerState],
        fx: &mut Effects<'_>,
    ) {
        self.invalidate();
        let (world, stages) = (fx.require::<dyn WorldMap>(), &mut self.stages);
        stages.map.terrain.read(world, area);
        stages.drawer.read_obstacles(world, area, &stages.map.terrain);
        let grid = stages.map.terrain.grid;
        let is_near = |it: &FogSource| {
            grid.covers(area.grown(it.radius / CELL as u32 + 1), grid.cell_at(it.at))
        };
        for (seat, player) in players.iter_mut().enumerate() {
            if stages.map.terrain.blocks_sight
                && stages.drawer.fog(seat).sources().iter().any(is_near)
            {
                stages.drawer.refresh(seat, &[]);
                announce_tracked_cells(&mut stages.drawer, seat, &player.id, fx);
                stages.look_at_sites(seat, player, fx.now(), fx);
            }
        }
    }

    /// Notes, for each player that has it as a contact, whether an army left the map in its sight.
    pub(crate) fn army_left(&self, army: &Army, players: &mut [PlayerState]) {
        let (grid, Some(slot)) = (self.grid(), self.stages.map.find_army(&army.id)) else { return };
        for seat in self.stages.publisher.observers(slot) {
            if let Some(open) = players[seat].contacts.open_in(slot) {
                // This draws any fog that was deferred.
                drop(self.fog(seat));
                let (cell, stealth) = (grid.cell_at(army.at), army.sensors.stealth);
                open.sighting_mut().secrets.left_in_sight =
                    Some(self.stages.drawer.detects(seat, cell, stealth, grid));
            }
        }
    }

    /// A site is now like this, or gone. Its owners and those who observe it learn that at once.
    pub(crate) fn site_changed(
        &mut self,
        id: &SiteId,
        site: Option<Landmark>,
        players: &mut Players,
        fx: &mut Effects<'_>,
    ) {
        let (grid, site) = (self.grid(), site.map(public_part));
        let Some(truth) = &mut self.stages.true_sites else { return };
        let was = truth.remove(id);
        if let Some(site) = &site {
            truth.insert(id.clone(), grid.cell_at(site.at), site.clone());
        }
        let Some(sight) = self.stages.site_sight(fx.now()) else { return };
        let mut viewers = BTreeSet::new();
        for version in was.iter().chain(&site) {
            if let Some(seat) = version.owner.as_ref().and_then(|owner| seat_of(owner, players, fx))
            {
                // One that has lost it is not told where else it stands now.
                let told = site
                    .as_ref()
                    .filter(|site| site.at == version.at || site.owner == version.owner);
                sight.learn(&mut players[seat], id, told, fx);
            }
            let cell = grid.cell_at(version.at);
            let near = self.explorers(Area::new(cell, cell)).into_iter();
            viewers.extend(near.filter(|seat| self.fog(*seat).observed().contains(cell)));
        }
        viewers.into_iter().for_each(|seat| self.look_at_sites(seat, &mut players[seat], fx));
    }

    /// A player's soldiers have been inside a site, and live to tell.
    pub(crate) fn site_visited(&self, id: &SiteId, player: &mut PlayerState, fx: &mut Effects<'_>) {
        if let Some(sight) = self.stages.site_sight(fx.now()) {
            sight.visit(player, id, fx);
        }
    }

    /// A player's soldiers stand where they expected a site, and see whether it is there and whose it is.
    pub(crate) fn site_reached(
        &self,
        id: &SiteId,
        at: MapPoint,
        player: &mut PlayerState,
        fx: &mut Effects<'_>,
    ) {
        let Some(sight) = self.stages.site_sight(fx.now()) else { return };
        let found = sight.truth.get(id).filter(|site| site.at == at);
        if found.is_some() || player.sites.landmark(id).is_some_and(|site| site.at == at) {
            sight.learn(player, id, found, fx);
        }
    }

    pub(crate) fn look_at_sites(&self, seat: Seat, player: &mut PlayerState, fx: &mut Effects<'_>) {
        self.stages.look_at_sites(seat, player, fx.now(), fx);
    }

    /// Reads every site again, and fits the players' memories to the rule and to the map. When
    /// sites stop being public, each player goes on knowing those on cells that it has explored.
    pub(crate) fn fit_sites(&mut self, players: &mut Players, fx: &mut Effects<'_>) {
        let were_public = self.stages.true_sites.is_none();
        self.stages.true_sites =
            self.stages.rules.remembers_sites().then(|| read_true_sites(fx.require(), fx));
        let Some(sight) = self.stages.site_sight(fx.now()) else {
            for player in players.iter_mut() {
                forget_sites(player, fx);
            }
            return;
        };
        for site in sight.truth.values() {
            if let Some(seat) = site.owner.as_ref().and_then(|owner| seat_of(owner, players, fx)) {
                sight.learn(&mut players[seat], &site.id, Some(site), fx);
            }
        }
        for (seat, player) in players.iter_mut().enumerate() {
            let own =
                player.sites.landmarks().filter(|site| site.owner.as_ref() == Some(&player.id));
            for id in Vec::from_iter(own.map(|site| site.id.clone())) {
                sight.learn(player, &id, sight.truth.get(&id), fx);
            }
            if were_public {
                sight.look(player, self.fog(seat).explored(), Look::Charted, fx);
            }
            self.look_at_sites(seat, player, fx);
        }
    }

    /// A player has joined. On a host's map it may own sites already.
    pub(crate) fn learn_own_sites(&self, player: &mut PlayerState, fx: &mut Effects<'_>) {
        let Some(sight) = self.stages.site_sight(fx.now()) else { return };
        for site in fx.require::<dyn WorldMap>().sites_of(&player.id) {
            sight.learn(player, &site.id, sight.truth.get(&site.id), fx);
        }
    }
}

fn seat_of(player: &PlayerId, players: &Players, fx: &Effects<'_>) -> Option<Seat> {
    fx.roster().get(player).and(players.seat(player))
}

/// Sites are public again, so the player knows which of them have changed hands or are gone.
fn forget_sites(player: &mut PlayerState, fx: &Effects<'_>) {
    let (memory, sites) = (std::mem::take(&mut player.sites), fx.get::<dyn Sites>());
    for site in memory.landmarks() {
        if sites
            .is_some_and(|sites| sites.landmark(&site.id).is_none_or(|now| now.owner != site.owner))
        {
            player.forget_garrison(&site.id);
        }
    }
}
