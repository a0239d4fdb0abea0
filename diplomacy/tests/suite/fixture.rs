//! A game of this module and mocked contracts, whose answers a test can change.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
};

use serde_json::{Value, json};
use warfog_core::{
    BuildError, Declaration, Game, Module, PlayerId,
    contracts::*,
    requests::{Advance, GetClock, GetEvents},
    testing,
};
use warfog_diplomacy::{DiplomacyModule, GetRelation, Relation};

/// What the mocks answer from. Red's territory lies west of x = 0, and blue's east of it. Each
/// player has one site, with the same id as the player.
#[derive(Default)]
pub struct Facts {
    pub armies: Vec<Army>,
    pub garrisons: BTreeMap<&'static str, u64>,
    pub modes: BTreeMap<&'static str, u8>,
    pub city_size: u32,
    /// What anybody's intelligence shows.
    pub contacts: Vec<Contact>,
    pub reports: Vec<Report>,
    /// With it, sites are hidden, and everybody remembers only these.
    pub remembered: Option<Vec<Landmark>>,
    /// Who has been ordered to revolt.
    pub revolts: Vec<String>,
    /// Each player also has one source of the luxury with its own name, and a report on `den`.
    pub gold: BTreeMap<&'static str, u64>,
    /// Whether each player has a tower too, such as `red-tower`.
    pub has_towers: bool,
    /// The orders that treaties have sent.
    pub deliveries: Vec<String>,
}

struct OrderListener(Arc<Mutex<Facts>>);

impl OrderListener {
    fn deliver(&self, line: String) {
        self.0.lock().unwrap().deliveries.push(line);
    }
}

impl Module for OrderListener {
    const ID: &'static str = "order-listener";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.on(|listener, revolt: &Revolt, _| {
            listener.0.lock().unwrap().revolts.push(revolt.player.to_string());
        });
        module
            .on(|m, it: &TransferGold, _| {
                m.deliver(format!("{} pays {} {}", it.from, it.to, it.amount))
            })
            .on(|m, it: &HandOverSite, _| m.deliver(format!("{} gets {}", it.to, it.site)))
            .on(|m, it: &ShareMap, _| m.deliver(format!("{} gets a map", it.to)))
            .on(|m, it: &ShareReport, _| m.deliver(format!("{} hears of {}", it.to, it.target)));
    }
}

fn site(id: &str) -> Landmark {
    let tower = id.strip_suffix("-tower").map(|owner| (SiteKind::Tower, owner));
    let (kind, owner) = tower.unwrap_or((SiteKind::Settlement, id));
    Landmark::new(id, kind, [0, 0]).owner(owner)
}

pub struct Fixture {
    pub game: Game,
    facts: Arc<Mutex<Facts>>,
}

/// Red, blue and green, with red and blue at war and these points on red's side.
pub fn war(points: i64) -> Value {
    json!({
        "players": [{"id": "red"}, {"id": "blue"}, {"id": "green"}],
        "diplomacy": {
            "wars": [["red", "blue"]],
            "weariness": [{"player": "red", "opponent": "blue", "points": points}],
        },
    })
}

impl Fixture {
    #[track_caller]
    pub fn new(scenario: Value) -> Self {
        Self::try_new(scenario).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn try_new(scenario: Value) -> Result<Self, BuildError> {
        let facts = Arc::new(Mutex::new(Facts::default()));
        macro_rules! answer {
            ($expectation:expr, |$facts:ident $(, $argument:pat_param)*| $answer:expr) => {{
                let shared = facts.clone();
                $expectation.returning(move |$($argument),*| {
                    let $facts = shared.lock().unwrap();
                    $answer
                });
            }};
        }
        let (mut map, mut sites) = (MockWorldMap::new(), MockSites::new());
        answer!(map.expect_armies_at(), |facts, _, armies| armies.extend(facts.armies.clone()));
        answer!(map.expect_armies_of(), |facts, player, _| {
            facts.armies.iter().filter(|army| army.owner == *player).cloned().collect()
        });
        answer!(map.expect_sites_of(), |facts, player| {
            let ids = [player.to_string()]
                .into_iter()
                .chain(facts.has_towers.then(|| format!("{player}-tower")));
            ids.map(|id| site(&id)).collect()
        });
        sites
            .expect_site_state()
            .return_const(SiteState::new(Snapshot::default().resources([("food", 40)])));
        sites.expect_landmark().returning(|id| Some(site(id.as_str())));
        answer!(sites.expect_garrison_size(), |facts, site| {
            facts.garrisons.get(site.as_str()).copied().unwrap_or(0)
        });
        let (mut territory, mut cities) = (MockTerritory::new(), MockCities::new());
        territory
            .expect_owner_of()
            .returning(|cell| Some(if cell.x < 0 { "red" } else { "blue" }.into()));
        answer!(cities.expect_size(), |facts, _| Some(facts.city_size));
        answer!(cities.expect_weariness_mode(), |facts, player| {
            facts.modes.get(player.as_str()).copied().unwrap_or(0)
        });
        let mut intelligence = MockIntelligence::new();
        answer!(intelligence.expect_contacts(), |facts, _| facts.contacts.clone());
        answer!(intelligence.expect_latest_report(), |facts, _, target| {
            facts.reports.iter().rfind(|report| report.target == target).cloned()
        });
        let mut known = MockKnownSites::new();
        answer!(known.expect_are_hidden(), |facts| facts.remembered.is_some());
        answer!(known.expect_known_sites(), |facts, _| facts.remembered.clone().unwrap());
        let (mut wealth, mut transfers, mut sharing) =
            (MockWealth::new(), MockSiteTransfers::new(), MockKnowledgeSharing::new());
        answer!(wealth.expect_gold(), |facts, player| facts
            .gold
            .get(player.as_str())
            .copied()
            .unwrap_or(0));
        wealth.expect_luxury_sources().returning(|player, it| usize::from(player.as_str() == it));
        transfers.expect_can_hand_over().return_const(true);
        sharing.expect_has_report().returning(|_, target| target == "den");

        let game = Game::builder()
            .provider::<dyn Wealth>(Box::new(wealth))
            .provider::<dyn SiteTransfers>(Box::new(transfers))
            .provider::<dyn KnowledgeSharing>(Box::new(sharing))
            .provider::<dyn KnownSites>(Box::new(known))
            .module(DiplomacyModule::default())
            .module(OrderListener(facts.clone()))
            .provider::<dyn WorldMap>(Box::new(map))
            .provider::<dyn Sites>(Box::new(sites))
            .provider::<dyn Territory>(Box::new(territory))
            .provider::<dyn Cities>(Box::new(cities))
            .provider::<dyn Intelligence>(Box::new(intelligence))
            .start(&testing::scenario(scenario))?;
        Ok(Self { game, facts })
    }

    pub fn facts(&self) -> MutexGuard<'_, Facts> {
        self.facts.lock().unwrap()
    }

    #[track_caller]
    pub fn play(&mut self, steps: Value) -> Value {
        testing::play(&mut self.game, steps)
    }

    pub fn relation(&self, player: &str, opponent: &str) -> Relation {
        self.game.query(player, GetRelation::new(opponent)).unwrap()
    }

    /// Red's points against blue, and blue's against red.
    pub fn points(&self) -> [i64; 2] {
        [self.relation("red", "blue").points, self.relation("blue", "red").points]
    }

    /// The kinds of this module's events in an inbox, without the prefix.
    pub fn event_kinds(&self, reader: &str) -> Vec<String> {
        let events = self.game.query(reader, GetEvents::new()).unwrap();
        events.iter().filter_map(|e| Some(e.kind().strip_prefix("diplomacy.")?.into())).collect()
    }

    pub fn advance_turns(&mut self, turns: u64) {
        self.game.command("host", Advance::by(turns * 300_000)).unwrap();
    }

    /// The turn, and who must act.
    pub fn clock(&self) -> (u64, Option<PlayerId>) {
        let clock = self.game.query("host", GetClock::new()).unwrap();
        (clock.turn, clock.active)
    }
}
