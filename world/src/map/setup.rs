//! The map as a scenario or a save describes it.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{CellShape, Wrap, is_default};

/// The map's size, grid and terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct MapSetup {
    /// Half the width in cells: x runs from `-half_width` to `half_width - 1`.
    #[schemars(range(min = 1, max = 2048))]
    #[setters(skip)]
    pub half_width: i32,
    /// Half the height in cells.
    #[schemars(range(min = 1, max = 2048))]
    #[setters(skip)]
    pub half_height: i32,
    /// The shape of the cells.
    #[new(default)]
    #[serde(skip_serializing_if = "is_default")]
    pub grid: CellShape,
    /// Which edges are joined.
    #[new(default)]
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: Wrap,
    /// One string for each row, north first: `.` plains, `f` forest, `h` hills, `^` mountain, `~`
    /// coast, `o` ocean. All plains by default.
    #[new(default)]
    pub terrain: Option<Vec<String>>,
}

impl Default for MapSetup {
    fn default() -> Self {
        Self::new(32, 32)
    }
}
