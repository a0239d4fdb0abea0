//! The settings under `settling`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Counts, Millis};

/// The home that `world.settle` gives a newcomer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SettlingRules {
    /// The fewest cells between it and any player's site.
    #[schemars(range(min = 2, max = 64))]
    pub min_distance: u32,
    /// Its garrison, in soldiers of `default_troop`.
    pub soldiers: u32,
    /// Its stores.
    pub resources: Counts,
    /// What it adds to its stores in each game hour.
    pub production: Counts,
    /// How long nobody can attack it, unless its owner attacks first.
    pub protection_ms: Millis,
}

impl Default for SettlingRules {
    fn default() -> Self {
        Self {
            min_distance: 10,
            soldiers: 20,
            resources: [("gold", 200), ("food", 400)].into(),
            production: [("gold", 10), ("food", 20)].into(),
            protection_ms: Millis::new(86_400_000),
        }
    }
}
