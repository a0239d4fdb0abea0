//! The host's map as a scenario has it. A save has it in the same form.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{CellShape, Checker, Millis, Setup, TerrainGrid, Wrap, is_default};

use super::{
    contents::{Contents, check_lists},
    march::March,
    rules::MODULE_ID,
    site::Site,
};

/// The map of a game that has its own world.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HostMapSetup {
    /// Half the width in cells.
    half_width: i32,
    /// Half the height in cells.
    half_height: i32,
    /// The shape of the cells.
    #[serde(skip_serializing_if = "is_default")]
    grid: CellShape,
    /// Which edges are joined.
    #[serde(skip_serializing_if = "is_default")]
    wrap: Wrap,
    /// One string for each row, north first; all plains by default.
    terrain: Option<Vec<String>>,
    /// The sites.
    sites: Vec<Site>,
    /// The armies.
    marches: Vec<March>,
}

impl Setup for HostMapSetup {
    const MODULE: &'static str = MODULE_ID;
}

impl Default for HostMapSetup {
    fn default() -> Self {
        Self {
            half_width: 32,
            half_height: 32,
            grid: CellShape::Square,
            wrap: Wrap::None,
            terrain: None,
            sites: vec![],
            marches: vec![],
        }
    }
}

impl HostMapSetup {
    pub(super) fn read_terrain(&self, check: &Checker) -> TerrainGrid {
        TerrainGrid::read(self.half_width, self.half_height, self.terrain.as_deref(), check)
            .with_grid(self.grid, self.wrap)
    }

    pub(super) fn read(self, now: Millis, check: &Checker) -> (TerrainGrid, Contents) {
        let terrain = self.read_terrain(check);
        let mut contents = Contents::new(terrain.grid());
        check_lists(&self.sites, &self.marches, &terrain, check);
        contents.put(self.sites, self.marches, now);
        (terrain, contents)
    }

    pub(super) fn write(terrain: &TerrainGrid, contents: &Contents) -> Self {
        Self {
            half_width: -terrain.area().min.x,
            half_height: -terrain.area().min.y,
            grid: terrain.grid().shape(),
            wrap: terrain.grid().wrap(),
            terrain: terrain.to_rows(),
            sites: contents.sites().cloned().collect(),
            marches: contents.marches().cloned().collect(),
        }
    }
}
