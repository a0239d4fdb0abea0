//! The rows of the table `training`.

use std::collections::BTreeMap;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Counts, Millis};

/// What one soldier of a type takes to train.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Training {
    /// The resources, which the site pays from its stores.
    #[new(into)]
    pub cost: Counts,
    /// The time.
    #[new(into)]
    #[schemars(range(max = 31_536_000_000u64))]
    pub train_ms: Millis,
}

pub(super) fn default_table() -> BTreeMap<String, Training> {
    let row = |(name, gold, food, ms): (&str, u64, u64, u64)| {
        (name.to_owned(), Training::new([("gold", gold), ("food", food)], ms))
    };
    let rows = [
        ("spearman", 10, 20, 30_000),
        ("archer", 15, 15, 30_000),
        ("horseman", 30, 40, 60_000),
        ("worker", 5, 10, 20_000),
    ];
    rows.map(row).into()
}

pub(super) fn is_default_table(table: &BTreeMap<String, Training>) -> bool {
    *table == default_table()
}
