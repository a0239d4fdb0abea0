//! The state, and how it is set up, saved and brought up to date.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use warfog_core::{Checker, Context, Effects, Migration, Millis, Section, Stateful};

use crate::{Sky, Weather, WeatherRules, WeatherSetup};

/// The save section, version 2.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spell {
    pub sky: Sky,
    pub until_ms: Millis,
}

/// Version 1 knew no rain: `{"foggy": true, "until_ms": 600000}`.
fn name_the_sky(state: &mut Value) -> Result<(), String> {
    let foggy = state["foggy"].as_bool().ok_or("foggy: expected true or false")?;
    *state = json!({"sky": if foggy { "fog" } else { "clear" }, "until_ms": state["until_ms"]});
    Ok(())
}

impl Stateful for Weather {
    type Rules = WeatherRules;
    type Setup = WeatherSetup;
    const MIGRATIONS: &'static [Migration] = &[name_the_sky];

    fn set_rules(&mut self, rules: WeatherRules) {
        self.rules = rules;
    }

    fn set_up(&mut self, setup: WeatherSetup, _: &Context<'_>, _: &Checker) {
        self.spell.sky = setup.sky;
    }

    fn save(&self) -> impl Serialize {
        &self.spell
    }

    fn restore(&mut self, section: Section<'_>, _: &Context<'_>, check: &Checker) {
        self.spell = section.read(check).unwrap_or_default();
    }

    /// The spell has no end ahead in a new game, after a reset, and when the module joins a game
    /// that has gone on without it.
    fn fit(&mut self, fx: &mut Effects<'_>) {
        if self.spell.until_ms <= fx.now() {
            self.spell.until_ms = fx.now() + self.rules.spell_ms;
        }
    }
}
