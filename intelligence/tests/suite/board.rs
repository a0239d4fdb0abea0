//! A host's own map that a test changes between samples. Its contracts are mocks over shared state.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
};

use serde_json::{Value, json};
use warfog_core::{contracts::*, events::*, requests::GetEvents, testing::scenario, *};
use warfog_intelligence::{IntelligenceModule, ObserveNow};

pub const HALF: i32 = 8;

#[derive(Clone, Default)]
pub struct State {
    pub terrain: BTreeMap<Cell, Terrain>,
    pub sites: BTreeMap<SiteId, Landmark>,
    pub armies: BTreeMap<ArmyId, Army>,
}

pub struct Board {
    pub game: Game,
    state: Arc<Mutex<State>>,
    read: u64,
}

impl Board {
    /// An empty one of red and blue.
    pub fn new(rules: Value) -> Self {
        let (mut map, mut landmarks) = (MockWorldMap::new(), MockLandmarks::new());
        let state = Arc::new(Mutex::new(State::default()));
        let [a, b, c, d] = [(); 4].map(|()| state.clone());
        map.expect_half_width().return_const(HALF);
        map.expect_half_height().return_const(HALF);
        map.expect_revision().return_const(None);
        map.expect_terrain().returning(move |cell| {
            a.lock().unwrap().terrain.get(&cell).copied().unwrap_or_default()
        });
        map.expect_sites_of().returning(move |player| {
            b.lock()
                .unwrap()
                .sites
                .values()
                .filter(|site| site.owner.as_ref() == Some(player))
                .cloned()
                .collect()
        });
        map.expect_armies_at().returning(move |time, out| {
            let placed =
                |army: &Army| army.leg.map_or(army.clone(), |leg| army.clone().on_leg(leg, time));
            out.extend(c.lock().unwrap().armies.values().map(placed));
        });
        landmarks
            .expect_all_landmarks()
            .returning(move || d.lock().unwrap().sites.values().cloned().collect());
        let players = json!([{"id": "red"}, {"id": "blue"}]);
        let game = Game::builder()
            .module(IntelligenceModule::default())
            .provider::<dyn WorldMap>(Box::new(map))
            .provider::<dyn Landmarks>(Box::new(landmarks))
            .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| {
                it.observe_until(fx.require(), step, fx)
            })
            .start(&scenario(json!({"players": players, "rules": {"intelligence": rules}})));
        Self { game: game.unwrap(), state, read: 0 }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn put_army(&mut self, army: Army) {
        self.state().armies.insert(army.id.clone(), army);
    }

    pub fn remove_army(&mut self, id: &str) {
        let army = self.state().armies.remove(id);
        self.game.act(|fx| army.into_iter().for_each(|it| fx.send(ArmyLeftMap::new(it)))).unwrap();
    }

    pub fn put_site(&mut self, site: Landmark) {
        self.state().sites.insert(site.id.clone(), site.clone());
        self.game.act(|fx| fx.send(LandmarkChanged::new(site.id.clone(), Some(site)))).unwrap();
    }

    pub fn raze(&mut self, id: &str) {
        self.state().sites.remove(id);
        self.game.act(|fx| fx.send(LandmarkChanged::new(id, None))).unwrap();
    }

    pub fn set_terrain(&mut self, cell: impl Into<Cell>, terrain: Terrain) {
        let cell = cell.into();
        self.state().terrain.insert(cell, terrain);
        self.game.act(|fx| fx.send(TerrainChanged::new(Area::new(cell, cell)))).unwrap();
    }

    pub fn observe(&mut self) {
        self.game.command("host", ObserveNow::new()).unwrap();
    }

    /// Red's events since the last call.
    pub fn news(&mut self) -> Vec<Value> {
        let events = self.game.query("red", GetEvents::new().after(self.read)).unwrap();
        self.read = events.last().map_or(self.read, Entry::seq);
        events
            .iter()
            .map(|entry| json!(entry))
            .filter(|it| it["kind"] != "intelligence.army_identified")
            .collect()
    }

    /// The same as the last word of each kind, with its army or site.
    pub fn headlines(&mut self) -> Vec<String> {
        let line = |event: &Value| {
            let word = event["kind"].as_str().unwrap().rsplit('_').next().unwrap();
            let word = if event["vanished"] == true { "vanished" } else { word };
            let subject = event["army"].as_str().or(event["site"]["id"].as_str());
            format!("{word} {}", subject.unwrap_or_default())
        };
        self.news().iter().map(line).collect()
    }

    /// Red's fog on the row 0, from the column 0 eastward.
    pub fn row(&self) -> String {
        let query = warfog_intelligence::GetFog::new().area(Area::new([0, 0], [HALF - 1, 0]));
        self.game.query("red", query).unwrap().rows.remove(0)
    }
}

/// An army of one on the row 0.
pub fn unit(id: &str, owner: &str, column: i32, sensors: Sensors) -> Army {
    Army::new(id, owner, [column * 1000 + 500, 500], 1).sensors(sensors)
}

pub fn site(id: &str, kind: SiteKind, owner: &str, column: i32) -> Landmark {
    Landmark::new(id, kind, [column * 1000 + 500, 500]).owner(owner)
}
