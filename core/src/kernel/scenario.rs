//! A game's starting point, and the script to play on it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Checker, Player, Preset, Problems, Rules, Setup, Step, is_default,
    json::{self, Schema},
    kernel::rules,
};

const FORMAT: u32 = 1;

/// Players, rules and each module's starting state, read from JSON or built in Rust. Whether the
/// rules and sections are right is found out when a game starts from it.
///
/// ```
/// use warfog_core::*;
///
/// let mut rules = GameRules::default();
/// rules.pacing = Pacing::Turns;
/// let built = Scenario::new([Player::new("red")]).seed(7).rules(&rules);
/// let read = Scenario::from_json(
///     r#"{"seed": 7, "players": [{"id": "red"}], "rules": {"game": {"pacing": "turns"}}}"#,
/// )?;
/// assert_eq!(Game::builder().start(&built)?.hash(), Game::builder().start(&read)?.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Its title.
    pub name: Option<String>,
    /// What it is about.
    pub note: Option<String>,
    /// The secret that keys every roll; empty by default. A number counts as its digits.
    pub seed: String,
    /// The ids of the modules to use, or `None` for all that are installed except `host-map`.
    pub modules: Option<Vec<String>>,
    /// The rules that lie under its own.
    pub preset: Preset,
    /// The roster.
    pub players: Vec<Player>,
    /// Requests to play, with what each should answer.
    pub script: Vec<Step>,
    pub(crate) rules: BTreeMap<String, Value>,
    pub(crate) sections: BTreeMap<String, Value>,
}

/// A game's starting point. Each module also reads the section that has its id.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Outline {
    /// The version of the scenario format.
    format: Option<u32>,
    /// Its title.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// What it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    /// The secret that keys every roll.
    seed: Option<Seed>,
    /// The ids of the modules to use; by default, all that are installed except `host-map`.
    #[serde(skip_serializing_if = "Option::is_none")]
    modules: Option<Vec<String>>,
    /// The rules that lie under its own: `classic` by default, or `competitive`.
    #[serde(default, skip_serializing_if = "is_default")]
    preset: Preset,
    /// The roster.
    players: Vec<Player>,
    /// Overrides of the preset's rules, by module id.
    #[serde(default)]
    rules: BTreeMap<String, Value>,
    /// Requests to play, each with an optional `expect`, `expect_error` and `note`.
    #[serde(default)]
    script: Vec<Map<String, Value>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number or a string")]
enum Seed {
    Number(i64),
    Text(String),
}

impl Scenario {
    /// The top-level keys that are no module's section.
    pub(crate) const KEYS: &[&str] =
        &["format", "name", "note", "seed", "modules", "preset", "players", "rules", "script"];

    /// These players, with default rules and empty sections.
    pub fn new(players: impl IntoIterator<Item = Player>) -> Self {
        Self { players: players.into_iter().collect(), ..Self::default() }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: impl ToString) -> Self {
        Self { seed: seed.to_string(), ..self }
    }

    /// Names the modules to use.
    #[must_use]
    pub fn modules<S: Into<String>>(self, ids: impl IntoIterator<Item = S>) -> Self {
        Self { modules: Some(ids.into_iter().map(Into::into).collect()), ..self }
    }

    /// Sets the preset.
    #[must_use]
    pub fn preset(self, preset: Preset) -> Self {
        Self { preset, ..self }
    }

    /// Sets all of one module's rules. To keep a preset's, start from [`Rules::preset`].
    #[must_use]
    pub fn rules<R: Rules>(mut self, rules: &R) -> Self {
        self.rules.insert(R::MODULE.into(), rules::patch_of(rules));
        self
    }

    /// Sets one module's section.
    #[must_use]
    pub fn setup<S: Setup>(mut self, setup: &S) -> Self {
        self.sections.insert(S::MODULE.into(), json::tree(setup));
        self
    }

    /// Whether it has a section for the module of this id.
    pub fn has_section(&self, module: &str) -> bool {
        self.sections.contains_key(module)
    }

    /// Reads JSON text.
    ///
    /// # Errors
    /// Every fault outside the rules and the sections.
    pub fn from_json(text: &str) -> Result<Self, Problems> {
        let check = Checker::default();
        let value = json::parse(text).map_err(|error| format!("not valid JSON: {error}"));
        Self::from_value(check.accept(value).ok_or_else(|| check.problems())?)
    }

    /// Reads parsed JSON.
    ///
    /// # Errors
    /// Every fault outside the rules and the sections.
    pub fn from_value(value: Value) -> Result<Self, Problems> {
        let check = Checker::default();
        let scenario = Self::read(value, &check);
        scenario.filter(|_| check.errors() == 0).ok_or_else(|| check.problems())
    }

    /// Reads as much of parsed JSON as it can, and reports the faults at `check`. A tool that lists
    /// every problem at once can go on to start a game from the result.
    pub fn read(value: Value, check: &Checker) -> Option<Self> {
        let Value::Object(top) = value else {
            check.error("a scenario is an object with at least the key \"players\"");
            return None;
        };
        let (mut outline, mut sections) = (Map::new(), BTreeMap::new());
        for (key, mut value) in top {
            // A step's numbers are checked when it is played, since it may expect to be refused.
            if key != "script" {
                json::normalize(&mut value, &check.at(&key));
            }
            if Self::KEYS.contains(&key.as_str()) {
                outline.insert(key, value);
            } else if key != "$schema" {
                sections.insert(key, value);
            }
        }
        if let Some(format) = outline.get("format").and_then(Value::as_u64)
            && format != u64::from(FORMAT)
        {
            check.at("format").error(format!("this build reads format {FORMAT}, not {format}"));
            return None;
        }
        let outline: Outline = Schema::of::<Outline>().read(outline.into(), check)?;
        let Outline { name, note, seed, modules, preset, players, rules, script, .. } = outline;
        let seed = seed.map_or_else(String::new, |seed| match seed {
            Seed::Number(number) => number.to_string(),
            Seed::Text(text) => text,
        });
        let steps = script.into_iter().enumerate();
        let script = steps.map(|(i, step)| Step::read(step, &check.at("script").at(i))).collect();
        Some(Self { name, note, seed, modules, preset, players, script, rules, sections })
    }

    /// Like [`read`](Self::read), with a rules file that overrides the scenario's own `rules` key by
    /// key. `rules` has the same form as those.
    ///
    /// ```
    /// # use serde_json::json;
    /// # use warfog_core::*;
    /// let file = json!({"players": [], "rules": {"game": {"turn_ms": 5, "inbox_size": 9}}});
    /// let rules = json!({"game": {"turn_ms": 7}});
    /// let scenario = Scenario::read_with_rules(file, rules, &Checker::default()).unwrap();
    /// assert_eq!(scenario.to_value()["rules"], json!({"game": {"turn_ms": 7, "inbox_size": 9}}));
    /// ```
    pub fn read_with_rules(mut value: Value, rules: Value, check: &Checker) -> Option<Self> {
        if let Value::Object(top) = &mut value {
            let own = top.entry("rules").or_insert_with(|| Map::new().into());
            json::append_patch(own, rules, &check.at("rules"));
        }
        Self::read(value, check)
    }

    /// The scenario as JSON, which [`from_value`](Self::from_value) reads back.
    pub fn to_value(&self) -> Value {
        let Self { name, note, seed, modules, preset, players, script, rules, sections } =
            self.clone();
        let (format, seed) = (Some(FORMAT), Some(Seed::Text(seed)));
        let script = script.into_iter().map(Step::into_map).collect();
        let mut value = json::tree(&Outline {
            format,
            name,
            note,
            seed,
            modules,
            preset,
            players,
            rules,
            script,
        });
        sections.into_iter().for_each(|(id, section)| value[id] = section);
        value
    }
}
