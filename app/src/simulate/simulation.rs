//! A run over many seeds.

use serde_json::Value;
use warfog::{Checker, Roll, Rolls, Scenario};

use super::{
    bot_games, closed_world,
    counters::Counters,
    fairness,
    inference::{self, Findings},
    logged_game::{Checked, Played},
    scenarios::SimulatedWorld,
    session,
};
use crate::random::RandomStream;

pub struct Simulation<'a> {
    /// Without one, each seed gets a random world.
    scenario: Option<&'a Scenario>,
    /// Laid over the rules of each random world.
    rules: Option<Value>,
    steps: u32,
    counters: Counters,
    /// Under the scenario's own rules or else `classic`, and under `competitive`.
    findings: [Findings; 2],
    digest: Roll,
}

impl<'a> Simulation<'a> {
    pub fn new(scenario: Option<&'a Scenario>, rules: Option<Value>, steps: u32) -> Self {
        Self {
            scenario,
            rules,
            steps,
            counters: Counters::default(),
            findings: Default::default(),
            digest: Rolls::new("").roll("digest"),
        }
    }

    /// Plays one seed's games, and stops at the first broken promise.
    pub fn play(&mut self, seed: u64) -> Checked<Vec<Played>> {
        let random = RandomStream::new(&seed.to_string());
        let world = match self.scenario {
            Some(scenario) => SimulatedWorld::given(scenario, seed),
            None => self.with_rules(SimulatedWorld::random(seed, &random)),
        };
        let (scenario, shadow) = (world.scenario.clone(), world.shadow.clone());
        let mut games = vec![session::play(world, &random, self.steps, &mut self.counters)?];
        self.infer(scenario.clone(), &random)?;
        if self.scenario.is_none() {
            let scenario = closed_world::scenario(seed, &random);
            let world = SimulatedWorld { scenario, shadow: None, bounds: None, is_closed: true };
            let world = self.with_rules(world);
            games.push(session::play(world, &random, self.steps / 2, &mut self.counters)?);
        }
        fairness::check_splitting(seed, &random, &mut self.counters)?;
        fairness::check_seats(seed, &random, &mut self.counters)?;
        games.push(bot_games::play(scenario, shadow, &random, &mut self.counters)?);
        self.digest = games.iter().fold(self.digest, |digest, game| digest.id(&game.hash));
        Ok(games)
    }

    fn with_rules(&self, mut world: SimulatedWorld) -> SimulatedWorld {
        let Some(rules) = &self.rules else { return world };
        for scenario in world.shadow.iter_mut().chain([&mut world.scenario]) {
            let mut rules = rules.clone();
            if let Some((rules, modules)) =
                rules.as_object_mut().zip(scenario["modules"].as_array())
            {
                rules.retain(|id, _| id == "game" || modules.iter().any(|it| it == id));
            }
            // A fault is reported when the game is started.
            let merged = Scenario::read_with_rules(scenario.clone(), rules, &Checker::default());
            merged.iter().for_each(|merged| scenario["rules"] = merged.to_value()["rules"].take());
        }
        world
    }

    /// Lets the inferring player loose on a world. Under `competitive` it must find nothing.
    fn infer(&mut self, scenario: Value, random: &RandomStream) -> Checked {
        let [plain, competitive] = &mut self.findings;
        let own = if self.scenario.is_some() {
            scenario.clone()
        } else {
            under_preset(scenario.clone(), "classic")
        };
        inference::play(&own, random, plain)?;
        let game = inference::play(&under_preset(scenario, "competitive"), random, competitive)?;
        let found = competitive.beyond_guarantees().into_iter().find(|(_, count)| *count > 0);
        game.zip(found).map_or(Ok(()), |(game, (label, count))| {
            let cause =
                format!("under the competitive preset a player infers too much: {count} {label}");
            Err(game.failure_without_request(cause))
        })
    }

    /// What the inferring player has worked out so far, with the name of the rules in force.
    pub fn inferred(&self) -> [(&'static str, Findings); 2] {
        let plain = if self.scenario.is_some() { "scenario" } else { "classic" };
        [(plain, self.findings[0]), ("competitive", self.findings[1])]
    }

    /// What the games so far have reached, by label.
    pub fn reached(&self) -> Vec<(&str, u64)> {
        self.counters.report()
    }

    /// One hash of the final hashes of all games so far.
    pub fn digest(&self) -> String {
        self.digest.token()
    }
}

/// The scenario with a preset, and without its own choice of what a contact shows.
fn under_preset(mut scenario: Value, preset: &str) -> Value {
    scenario["preset"] = preset.into();
    if let Some(Value::Object(rules)) = scenario.pointer_mut("/rules/intelligence") {
        rules.retain(|key, _| key != "estimate" && key != "contact_detail");
    }
    scenario
}
