//! The terrain, and a viewer's own sites and armies, from World or from a host's map.

use warfog::{
    Actor, Area, Game, MapPoint, Module, PlayerId,
    contracts::{KnownSites, Landmark, WorldMap},
    intelligence::IntelligenceModule,
    requests::GameView,
    world::{MarchState, Purpose, WorldModule, WorldView},
};

/// What a viewer may know of the map, beside Intelligence's part of its view.
pub struct MapView {
    /// The rows of the area that was asked for.
    pub terrain: Vec<String>,
    /// Its own sites that Intelligence does not list, each with what is known of it in words.
    pub sites: Vec<(Landmark, String)>,
    pub armies: Vec<OwnArmy>,
}

pub struct OwnArmy {
    pub owner: PlayerId,
    pub at: MapPoint,
    /// The waypoints that lie ahead of it.
    pub way: Vec<MapPoint>,
    pub soldiers: u64,
    /// Only World knows what its marches are doing.
    pub activity: Option<(Purpose, MarchState)>,
}

impl MapView {
    /// `view` is the viewer's `game.view` of `area`. It is `None` if the game has no map.
    pub fn read(game: &Game, viewer: &Actor, view: &GameView, area: Area) -> Option<Self> {
        match view.module::<WorldView>(WorldModule::ID) {
            Some(world) => Some(Self::of_world(world, game)),
            None => Some(Self::of_host_map(game.context().get()?, game, viewer, area)),
        }
    }

    fn of_world(world: WorldView, game: &Game) -> Self {
        let is_listed = game.module_ids().contains(&IntelligenceModule::ID);
        let sites = world.sites.into_iter().filter(|_| !is_listed);
        let armies = world.marches.into_iter().map(|march| OwnArmy {
            way: march.way.iter().map(|waypoint| waypoint.at).collect(),
            owner: march.owner,
            at: march.at,
            soldiers: march.soldiers,
            activity: Some((march.purpose, march.state)),
        });
        Self {
            terrain: world.map.terrain,
            sites: sites
                .map(|it| (it.landmark, format!("{} soldiers", it.garrison.soldiers)))
                .collect(),
            armies: armies.collect(),
        }
    }

    /// A host's map has no view, and its contract hides nothing. So this takes only the viewer's own.
    fn of_host_map(map: &dyn WorldMap, game: &Game, viewer: &Actor, area: Area) -> Self {
        let players = game.context().roster().iter().map(|member| &member.id);
        // Intelligence lists the sites that a player remembers, and its own are among them.
        let is_listed = viewer.player().and(<dyn KnownSites>::if_hidden(&game.context())).is_some();
        let owners = players.filter(|player| viewer.speaks_for(Some(player)) && !is_listed);
        let sites = owners
            .flat_map(|owner| map.sites_of(owner).into_iter().map(move |site| site.owner(owner)));
        let mut armies = Vec::new();
        map.armies_at(game.now(), &mut armies);
        armies.retain(|army| viewer.speaks_for(Some(&army.owner)));
        let armies = armies.into_iter().map(|army| OwnArmy {
            way: Vec::from_iter((army.to != army.at).then_some(army.to)),
            owner: army.owner,
            at: army.at,
            soldiers: army.soldiers,
            activity: None,
        });
        Self {
            terrain: area.rows(|cell| map.terrain(game.context().grid().wrap_cell(cell)).symbol()),
            sites: sites.map(|site| (site, "kept by the host".to_owned())).collect(),
            armies: armies.collect(),
        }
    }
}
