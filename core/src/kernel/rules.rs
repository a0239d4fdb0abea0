//! Settings: what every module's have in common, and the kernel's own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    Checker, Millis,
    json::{self, Schema},
};

/// A module's settings, which are read-only to the module and which a scenario can override.
///
/// Derive with `#[serde(default, deny_unknown_fields)]`. A field's doc comment is its published
/// meaning, and `#[schemars(range(..))]` is enforced. A map is a *table*, whose rows a scenario can
/// add, change and remove.
///
/// A setting that is added after a release stays out of saves and hashes while it has its default,
/// with `#[serde(skip_serializing_if = "..")]`. `#[schemars(!skip_serializing_if)]` beside that
/// keeps it in `game.rules`.
pub trait Rules: Default + Serialize + DeserializeOwned + JsonSchema + 'static {
    /// The id of the module, which is its key in a scenario's `rules`.
    const MODULE: &'static str;

    /// Reports what ranges cannot express, such as a reference to an undefined row.
    fn check(&self, _check: &Checker) {}

    /// The settings that a scenario with this preset starts from.
    fn preset(_preset: Preset) -> Self {
        Self::default()
    }
}

/// A named set of rules, which lies under a scenario's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// Every setting has its default.
    #[default]
    Classic,
    /// For opponents who try: less can be inferred, and the known exploits are closed.
    Competitive,
}

/// Whether a value is the default of its type, for `#[serde(skip_serializing_if = "is_default")]`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A module's section of a scenario. Derive with `#[serde(default, deny_unknown_fields)]`; ranges
/// are enforced as in [`Rules`].
pub trait Setup: Default + Serialize + DeserializeOwned + JsonSchema + 'static {
    /// The id of the module, which is the section's key.
    const MODULE: &'static str;
}

/// `base` with `patch` merged into it, checked.
pub(crate) fn merged<R: Rules>(
    schema: &Schema,
    mut base: Value,
    patch: Option<Value>,
    check: &Checker,
) -> Option<R> {
    if let Some(patch) = patch {
        // A table that is left out has its default rows, and the patch changes those.
        schema.add_defaults(&mut base);
        schema.merge(&mut base, patch, check);
    }
    let rules: R = schema.read(base, check)?;
    let before = check.errors();
    rules.check(check);
    (check.errors() == before).then_some(rules)
}

/// The patch that puts exactly `rules` in force.
pub(crate) fn patch_of<R: Rules>(rules: &R) -> Value {
    Schema::of::<R>().overriding(json::tree(rules))
}

/// Who moves the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pacing {
    /// The host advances the clock, and everybody may act at any time.
    Realtime,
    /// Players act one at a time in roster order, and the clock moves on after the last.
    Turns,
}

/// The kernel's settings, under `game` in a scenario's `rules`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GameRules {
    /// Who moves the clock: `realtime` or `turns`.
    pub pacing: Pacing,
    /// The length of a turn. A boundary falls on each multiple.
    #[schemars(range(min = 1, max = 31_536_000_000u64))]
    pub turn_ms: Millis,
    /// The length of one game hour.
    #[schemars(range(min = 1, max = 86_400_000))]
    pub game_hour_ms: Millis,
    /// How many events a player's inbox keeps.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub inbox_size: u32,
    /// How many events the host's log keeps.
    #[schemars(range(max = 10_000_000))]
    pub host_log_size: u32,
    /// How many notable events are kept for each player, apart from its inbox.
    #[serde(skip_serializing_if = "is_default_notable_size")]
    #[schemars(!skip_serializing_if, range(max = 10_000))]
    pub notable_size: u32,
}

const NOTABLE_SIZE: u32 = 1000;

fn is_default_notable_size(size: &u32) -> bool {
    *size == NOTABLE_SIZE
}

impl GameRules {
    /// [`merged`] for these.
    pub(crate) fn read(base: Value, patch: Option<Value>, check: &Checker) -> Option<Self> {
        merged(&Schema::of::<Self>(), base, patch, &check.at(Self::MODULE))
    }
}

impl Default for GameRules {
    fn default() -> Self {
        Self {
            pacing: Pacing::Realtime,
            turn_ms: Millis::new(300_000),
            game_hour_ms: Millis::new(300_000),
            inbox_size: 1000,
            host_log_size: 100_000,
            notable_size: NOTABLE_SIZE,
        }
    }
}

impl Rules for GameRules {
    const MODULE: &'static str = "game";
}
