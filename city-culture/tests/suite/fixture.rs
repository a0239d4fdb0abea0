//! A game of this module and mocked contracts, whose answers a test can change.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard},
};

use serde_json::{Value, json};
use warfog_city_culture::{CityCultureModule, CityView, GetCity};
use warfog_core::{
    BuildError, Cell, Game, Grid, PlayerId,
    contracts::*,
    events::{SiteAdded, SiteOwnerChanged, SiteRazed},
    requests::{Advance, GetEvents},
    testing,
};

pub const HALF_MAP: i32 = 12;
pub const PLAYERS: [&str; 3] = ["red", "blue", "green"];

/// What the mocks answer from. Cells west of x = -8 are a continent of their own.
#[derive(Default)]
pub struct Facts {
    pub sites: Vec<Landmark>,
    pub garrison: u64,
    pub ocean: BTreeSet<Cell>,
    /// Without it there is no `Diplomacy`. With it, red and blue are at war while it is true.
    pub war: Option<bool>,
    /// By weariness mode.
    pub war_mood: [WarMood; 3],
    /// Without it there is no `Sight`. With it, this is red's, and nobody else has explored.
    pub sight: Option<BTreeMap<Cell, Visibility>>,
    /// With it, sites are hidden, and red remembers only these.
    pub remembered: Option<Vec<Landmark>>,
    /// What `Treaties` says is lent.
    pub loans: Vec<LuxuryLoan>,
}

impl Facts {
    pub fn of(cities: &[(&str, &str, [i32; 2])]) -> Self {
        let sites = cities.iter().map(|&(id, owner, cell)| settlement(id, owner, cell)).collect();
        Self { sites, ..Self::default() }
    }

    /// Red's `kiev` and `pskov`, and blue's `tver`, far from each other.
    pub fn three_cities() -> Self {
        Self::of(&[("kiev", "red", [0, 0]), ("pskov", "red", [0, 9]), ("tver", "blue", [9, 0])])
    }
}

fn settlement(id: &str, owner: &str, cell: [i32; 2]) -> Landmark {
    let site = Landmark::new(id, SiteKind::Settlement, Grid::SQUARE.centre(cell.into()));
    if owner.is_empty() { site } else { site.owner(owner) }
}

pub struct Fixture {
    pub game: Game,
    facts: Arc<Mutex<Facts>>,
}

impl Fixture {
    #[track_caller]
    pub fn new(facts: Facts, section: Value) -> Self {
        Self::with_rules(facts, json!({}), section)
    }

    #[track_caller]
    pub fn with_rules(facts: Facts, rules: Value, section: Value) -> Self {
        Self::try_new(facts, rules, section).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn try_new(facts: Facts, rules: Value, section: Value) -> Result<Self, BuildError> {
        let (has_diplomacy, has_sight) = (facts.war.is_some(), facts.sight.is_some());
        let hides_sites = facts.remembered.is_some();
        let facts = Arc::new(Mutex::new(facts));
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
        map.expect_half_width().return_const(HALF_MAP);
        map.expect_half_height().return_const(HALF_MAP);
        answer!(map.expect_terrain(), |facts, cell| {
            if facts.ocean.contains(&cell) { Terrain::Ocean } else { Terrain::Plains }
        });
        answer!(sites.expect_landmarks(), |facts| facts.sites.clone());
        answer!(sites.expect_garrison_size(), |facts, _| facts.garrison);
        sites.expect_continent().returning(|cell| Some(u32::from(cell.x < -8)));
        let (mut treaties, mut transfers) = (MockTreaties::new(), MockSiteTransfers::new());
        treaties.expect_allies_of().return_const(Vec::new());
        answer!(treaties.expect_luxury_loans(), |facts, player| {
            facts
                .loans
                .iter()
                .filter(|it| it.from == *player || it.to == *player)
                .cloned()
                .collect()
        });
        transfers.expect_can_hand_over().return_const(true);
        let mut builder = Game::builder()
            .provider::<dyn Treaties>(Box::new(treaties))
            .provider::<dyn SiteTransfers>(Box::new(transfers))
            .module(CityCultureModule::default())
            .provider::<dyn WorldMap>(Box::new(map))
            .provider::<dyn Sites>(Box::new(sites));
        if has_diplomacy {
            let mut diplomacy = MockDiplomacy::new();
            answer!(diplomacy.expect_at_war(), |facts, a, b| {
                let pair = [a.as_str(), b.as_str()];
                facts.war == Some(true) && pair.contains(&"red") && pair.contains(&"blue")
            });
            answer!(diplomacy.expect_war_mood(), |facts, _, _, mode| facts.war_mood
                [usize::from(mode)]
            .clone());
            builder = builder.provider::<dyn Diplomacy>(Box::new(diplomacy));
        }
        if has_sight {
            let mut sight = MockSight::new();
            answer!(sight.expect_cell_visibility(), |facts, player, cell| {
                let seen = facts.sight.as_ref().filter(|_| player.as_str() == "red");
                seen.and_then(|seen| seen.get(&cell)).copied().unwrap_or(Visibility::Unexplored)
            });
            sight.expect_explorers().returning(|_| vec!["red".into()]);
            builder = builder.provider::<dyn Sight>(Box::new(sight));
        }
        if hides_sites {
            let mut known = MockKnownSites::new();
            known.expect_are_hidden().return_const(true);
            answer!(known.expect_known_site(), |facts, _, id| {
                facts.remembered.iter().flatten().find(|site| site.id == *id).cloned()
            });
            builder = builder.provider::<dyn KnownSites>(Box::new(known));
        }
        let scenario = testing::scenario(json!({
            "players": PLAYERS.map(|id| json!({"id": id})),
            "rules": {"city-culture": rules},
            "city-culture": section,
        }));
        Ok(Self { game: builder.start(&scenario)?, facts })
    }

    pub fn facts(&self) -> MutexGuard<'_, Facts> {
        self.facts.lock().unwrap()
    }

    #[track_caller]
    pub fn play(&mut self, steps: Value) -> Value {
        testing::play(&mut self.game, steps)
    }

    /// Checks the keys of a city's view that `expected` names.
    #[track_caller]
    pub fn expect(&mut self, city: &str, expected: Value) {
        self.play(
            json!([{"as": "host", "get": "city-culture.city", "city": city, "expect": expected}]),
        );
    }

    pub fn city(&self, id: &str) -> CityView {
        self.game.query("host", GetCity::new(id)).unwrap()
    }

    /// Happy, content and unhappy.
    pub fn mood(&self, id: &str) -> [u32; 3] {
        let mood = self.city(id).mood;
        [mood.happy, mood.content, mood.unhappy]
    }

    /// The kinds of this module's events in an inbox, without the prefix.
    pub fn event_kinds(&self, player: &str) -> Vec<String> {
        let events = self.game.query(player, GetEvents::new()).unwrap();
        events.iter().filter_map(|e| Some(e.kind().strip_prefix("city-culture.")?.into())).collect()
    }

    pub fn advance_turns(&mut self, turns: u64) {
        self.game.command("host", Advance::by(turns * 300_000)).unwrap();
    }

    pub fn found(&mut self, id: &str, owner: &str, cell: [i32; 2]) {
        let site = settlement(id, owner, cell);
        self.facts().sites.push(site.clone());
        self.game.act(|fx| fx.publish(SiteAdded::new(site))).unwrap();
    }

    /// An empty `to` leaves the site without an owner.
    pub fn set_owner(&mut self, id: &str, to: &str, captured: bool) {
        let mut facts = self.facts();
        let site = facts.sites.iter_mut().find(|site| site.id.as_str() == id).unwrap();
        let from = std::mem::replace(&mut site.owner, (!to.is_empty()).then(|| PlayerId::from(to)));
        let change = SiteOwnerChanged::new(site.clone(), from, captured);
        drop(facts);
        self.game.act(|fx| fx.publish(change)).unwrap();
    }

    pub fn raze(&mut self, id: &str) {
        let site = self.facts().sites.extract_if(.., |site| site.id.as_str() == id).next().unwrap();
        self.game.act(|fx| fx.publish(SiteRazed::new(site))).unwrap();
    }
}
