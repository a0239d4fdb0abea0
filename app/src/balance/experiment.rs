//! Which games are played: their seeds, their seats and their rules.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use warfog::{CellShape, Checker, Preset, Scenario, Wrap};

use crate::{
    seats,
    worldgen::{Layout, WorldOptions, scenario_json},
};

/// One game of an experiment.
#[derive(Clone, Copy)]
pub struct Trial {
    pub seed: u64,
    /// How many seats the bots have moved on by.
    pub shift: usize,
}

#[derive(Clone)]
pub struct Experiment {
    /// Without one, each seed gets a mirrored map for two.
    pub scenario: Option<Scenario>,
    /// Laid over the scenario's rules, in order.
    pub rules: Vec<Value>,
    /// Who plays the seats, in order and repeated.
    pub bots: Vec<String>,
}

impl Experiment {
    /// Without `bots`, a seat keeps its own or gets the default one.
    pub fn new(scenario: Option<Scenario>, bots: &[String]) -> Result<Self> {
        let mut experiment = Self { scenario, rules: Vec::new(), bots: bots.to_vec() };
        let players = experiment.world(0)?.players;
        let has_rivals =
            players.windows(2).any(|two| two[0].team.is_none() || two[0].team != two[1].team);
        ensure!(has_rivals, "the scenario has fewer than two sides, so nobody can win");
        let (named, seats) = (bots.len(), players.len());
        ensure!(named <= seats, "--bots: {named} are named, and the scenario has {seats} seats");
        if bots.is_empty() {
            let own = players.into_iter().map(|it| it.bot.unwrap_or(seats::DEFAULT_BOT.into()));
            experiment.bots = own.collect();
        }
        Ok(experiment)
    }

    /// How often the bots can move on by a seat before they sit as they did.
    pub fn seatings(&self) -> usize {
        let bots = &self.bots;
        let repeats =
            |shift: &usize| bots.iter().eq(bots.iter().cycle().skip(*shift).take(bots.len()));
        (1..bots.len()).find(repeats).unwrap_or(bots.len())
    }

    /// The scenario of a seed, before the bots and the rules.
    pub fn world(&self, seed: u64) -> Result<Scenario> {
        let mut scenario = match &self.scenario {
            Some(scenario) => scenario.clone().seed(seed),
            None => {
                let layout = Layout::new(2, 32, CellShape::Square, Wrap::None)?;
                let options = WorldOptions {
                    preset: Preset::Competitive,
                    is_mirrored: true,
                    ..Default::default()
                };
                Scenario::from_json(&scenario_json(&layout, &seed.to_string(), &options))?
            }
        };
        scenario.script.clear();
        Ok(scenario)
    }

    pub fn scenario(&self, Trial { seed, shift }: Trial) -> Result<Scenario> {
        let (mut scenario, check) = (self.world(seed)?, Checker::default());
        for rules in &self.rules {
            let changed = Scenario::read_with_rules(scenario.to_value(), rules.clone(), &check);
            check.finish()?;
            scenario = changed.context("the rules cannot be read")?;
        }
        for (player, bot) in scenario.players.iter_mut().zip(self.bots.iter().cycle().skip(shift)) {
            seats::assign(player, bot);
        }
        Ok(scenario)
    }
}
