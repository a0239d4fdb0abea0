//! A module with one of everything.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use warfog_core::{testing::scenario, *};

#[derive(Default)]
pub struct Tally {
    state: State,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    #[schemars(range(max = 1000))]
    total: u32,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TallyRules {
    #[schemars(range(min = 1, max = 9))]
    pub step: u32,
    pub limit_ms: Option<Millis>,
    pub prizes: BTreeMap<String, Prize>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prize {
    gold: u32,
    fame: u32,
}

impl Default for TallyRules {
    fn default() -> Self {
        let prizes = ["cup", "medal"].map(|name| (name.to_owned(), Prize { gold: 1, fame: 2 }));
        Self { step: 1, limit_ms: Some(5.into()), prizes: prizes.into() }
    }
}

impl Rules for TallyRules {
    const MODULE: &'static str = "tally";

    fn preset(preset: Preset) -> Self {
        match preset {
            Preset::Competitive => Self { step: 2, limit_ms: None, ..Self::default() },
            _ => Self::default(),
        }
    }
}

impl Setup for State {
    const MODULE: &'static str = "tally";
}

/// Publishes itself as an event, which a listener echoes `echoes` times.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Say {
    pub text: String,
    pub to: Option<Vec<PlayerId>>,
    pub echoes: u32,
}

plain_requests! {
    /// How often something was said.
    GetTotal;
}

requests! {
    Command "tally.say": Say => u32;
    Query "tally.total": GetTotal => u32;
}

events! {
    "tally.said": Say, |e| e.to.clone().map_or(Audience::Everyone, Audience::Players), "{text}";
}

impl Module for Tally {
    const ID: &'static str = "tally";

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .command(
                |_, _: &Actor, say: Say, _| Ok(say),
                |tally, say, fx| {
                    fx.publish(say);
                    tally.state.total = tally.state.total.saturating_add(1);
                    tally.state.total
                },
            )
            .query(|tally, _: &PlayerId, _: GetTotal, _| Ok(tally.state.total))
            .on(|_, said: &Say, fx| {
                if let Some(echoes) = said.echoes.checked_sub(1) {
                    fx.publish(Say { text: format!("{}'", said.text), echoes, ..said.clone() });
                }
            });
    }
}

impl Stateful for Tally {
    type Rules = TallyRules;
    type Setup = State;
    const MIGRATIONS: &'static [Migration] = &[
        |state| {
            *state = json!({"pairs": state.as_u64().ok_or("expected a number")?});
            Ok(())
        },
        |state| {
            *state = json!({"total": state["pairs"].as_u64().ok_or("expected pairs")?.saturating_mul(2)});
            Ok(())
        },
    ];

    fn set_rules(&mut self, _: TallyRules) {}

    fn set_up(&mut self, setup: State, _: &Context<'_>, _: &Checker) {
        self.state = setup;
    }

    fn save(&self) -> impl Serialize {
        &self.state
    }

    fn restore(&mut self, section: Section<'_>, _: &Context<'_>, check: &Checker) {
        self.state = section.read(check).unwrap_or_default();
    }
}

/// Starts a game of red and blue, with these keys added to its scenario.
pub fn try_start(mut keys: Value) -> Result<Game, BuildError> {
    keys["players"] = json!([{"id": "red"}, {"id": "blue"}]);
    Game::builder().module(Tally::default()).start(&scenario(keys))
}

pub fn start(keys: Value) -> Game {
    try_start(keys).unwrap()
}
