//! The module over a mocked `Battlefield`.

mod equipment;
mod fixation;
mod journal;
mod lifecycle;
mod radio;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard},
};

use serde_json::{Value, json};
use warfog_core::{
    BuildError, FieldBox, FieldPoint, Game, GameBuilder, SoldierId,
    contracts::{
        Battlefield, Card, Crate, FieldChanged, Hit, JournalEntry, MockBattlefield, Soldier,
        Weather,
    },
    requests::{Advance, GetEvents},
    testing,
};

use crate::*;

/// What the mock answers from. A test changes it behind the module's back.
#[derive(Default)]
struct Scene {
    soldiers: BTreeMap<SoldierId, Soldier>,
    covered: BTreeSet<SoldierId>,
    smoke: bool,
    jammed: bool,
    weather: Weather,
    crates: Vec<Crate>,
    traces: usize,
}

impl Scene {
    fn soldier(&mut self, id: &str) -> &mut Soldier {
        self.soldiers.get_mut(id).unwrap()
    }

    /// Adds a soldier whose nickname is its id in capitals.
    fn add(&mut self, id: &str, player: &str, role: &str, at: [i32; 3]) {
        let card = Card::new(id.to_uppercase()).formation("South").role(role).weapon("rifle");
        self.soldiers.insert(id.into(), Soldier::new(id, player, card, at).squad("first"));
    }

    fn place(&mut self, id: &str, at: [i32; 3]) {
        let soldier = self.soldier(id);
        (soldier.at, soldier.eyes) = (at.into(), FieldPoint::from(at).raised(1650));
    }

    fn drop_crate(&mut self, id: &str, of: &str, at: [i32; 3]) {
        let Soldier { player, card, .. } = self.soldier(of).clone();
        self.crates.push(Crate::new(id, of, player, card, at));
    }

    fn those(&self, wanted: impl Fn(&Soldier) -> bool) -> Vec<Soldier> {
        self.soldiers.values().filter(|soldier| wanted(soldier)).cloned().collect()
    }

    /// The ray meets whoever stands within two metres of the point aimed at, unless in cover.
    fn trace(&mut self, observer: &Soldier, aim: FieldPoint) -> Option<Hit> {
        self.traces += 1;
        let met = self.those(|s| s.alive && s.id != observer.id && s.at.within(aim, 2000)).pop()?;
        let (centre, in_sight) = (met.at.raised(750), !self.covered.contains(&met.id));
        in_sight.then(|| Hit::new(met, centre, aim).through_smoke(self.smoke))
    }
}

type SharedScene = Arc<Mutex<Scene>>;

fn mock(scene: &SharedScene) -> GameBuilder {
    let mut field = MockBattlefield::new();
    macro_rules! answer {
        ($expect:ident, |$scene:ident $(, $argument:pat_param)*| $body:expr) => {{
            let shared = scene.clone();
            field.$expect().returning(move |$($argument),*| {
                let $scene = &mut *shared.lock().unwrap();
                $body
            });
        }};
    }
    answer!(expect_soldiers, |scene| scene.those(|_| true));
    answer!(expect_soldier, |scene, id| scene.soldiers.get(id).cloned());
    answer!(expect_soldiers_of, |scene, player| scene.those(|s| s.player == *player));
    answer!(expect_soldiers_in, |scene, squad| scene.those(|s| *s.squad == *squad));
    answer!(expect_soldiers_near, |scene, at, mm| scene.those(|s| s.alive && s.at.within(at, mm)));
    answer!(expect_trace, |scene, observer, aim, _| scene.trace(observer, aim));
    answer!(expect_crates_near, |scene, _, _, _| scene.crates.clone());
    answer!(expect_weather, |scene, _| scene.weather);
    answer!(expect_is_jammed, |scene, _| scene.jammed);
    Game::builder().provider::<dyn Battlefield>(Box::new(field))
}

const HAWK: [i32; 3] = [330_000, 20_000, 0];
const WOLF: [i32; 3] = [50_000, 20_000, 0];
const WOLF_CHEST: [i32; 3] = [50_000, 20_000, 750];

/// Red's scout Hawk, 280 m from blue's Wolf. Pink is red's team-mate, and has no soldier yet.
struct Rig {
    game: Game,
    scene: SharedScene,
}

impl Rig {
    fn new(tier: &str) -> Self {
        Self::with(tier, json!({}))
    }

    fn with(tier: &str, rules: Value) -> Self {
        Self::start(json!({"equipment": {"hawk": tier}}), rules).unwrap()
    }

    fn start(section: Value, rules: Value) -> Result<Self, BuildError> {
        let mut scene = Scene::default();
        scene.add("hawk", "red", "scout", HAWK);
        scene.add("wolf", "blue", "assault", WOLF);
        let scene = Arc::new(Mutex::new(scene));
        let scenario = testing::scenario(json!({
            "players": [{"id": "red", "team": "north"}, {"id": "pink", "team": "north"}, {"id": "blue"}],
            "rules": {"binoculars": rules},
            "binoculars": section,
        }));
        Ok(Self { game: mock(&scene).module(BinocularsModule::default()).start(&scenario)?, scene })
    }

    fn scene(&self) -> MutexGuard<'_, Scene> {
        self.scene.lock().unwrap()
    }

    #[track_caller]
    fn play(&mut self, steps: Value) -> Value {
        testing::play(&mut self.game, steps)
    }

    fn wait(&mut self, ms: u64) {
        self.game.command("host", Advance::by(ms)).unwrap();
    }

    /// Tells the module of a change to a soldier.
    fn announce(&mut self, id: &str) {
        let at = self.scene().soldiers.get(id).map(|soldier| soldier.at).unwrap_or_default();
        self.send(FieldChanged::Soldier(id.into(), FieldBox::from(at).widened(1800)));
    }

    fn send(&mut self, change: FieldChanged) {
        self.game.act(|fx| fx.send(change)).unwrap();
    }

    /// Hawk raises, aims and starts: the time of completion, or the code of the refusal.
    fn try_at(&mut self, aim: impl Into<FieldPoint>) -> Result<u64, String> {
        self.game.command("red", Raise::new().soldier("hawk")).unwrap();
        self.game.command("red", Aim::new(aim).soldier("hawk")).unwrap();
        let due = self.game.command("red", StartFixation::new().soldier("hawk"));
        due.map(|due| due.completes_ms.get()).map_err(|refusal| refusal.code.to_string())
    }

    /// Hawk holds a whole fixation on a soldier.
    fn identify(&mut self, id: &str) {
        let chest = self.scene().soldier(id).at.raised(750);
        let completes_ms = self.try_at(chest).unwrap();
        self.game.advance_to(completes_ms).unwrap();
    }

    /// Hawk identifies `count` new enemies, `e0` first, and gets their entries' ids, newest first.
    fn identify_crowd(&mut self, count: i32) -> Vec<String> {
        for n in 0..count {
            self.scene().add(&format!("e{n}"), "blue", "sniper", [130_000, 30_000 + 3000 * n, 0]);
            self.identify(&format!("e{n}"));
        }
        self.journal().into_iter().map(|entry| entry.entry).collect()
    }

    fn state(&self) -> SoldierState {
        self.game.query("red", GetState::new().soldier("hawk")).unwrap()
    }

    fn journal(&self) -> Vec<JournalEntry> {
        self.game.query("red", GetJournal::new()).unwrap()
    }

    /// The module's events in an inbox, each without its prefix.
    fn heard(&self, reader: &str) -> Vec<String> {
        let events = self.game.query(reader, GetEvents::new()).unwrap();
        events
            .iter()
            .filter_map(|event| event.kind().strip_prefix("binoculars."))
            .map(Into::into)
            .collect()
    }

    /// When and why red's fixations were cancelled.
    fn cancels(&self) -> Vec<(u64, CancelReason)> {
        let events = self.game.query("red", GetEvents::new()).unwrap();
        events
            .iter()
            .filter_map(|e| Some((e.time().get(), e.decode::<FixateCancelled>()?.reason)))
            .collect()
    }
}
