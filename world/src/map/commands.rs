//! The host's command that changes the land.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, Checker, Effects, MapPoint, Refusal, contracts::Terrain, events::TerrainChanged,
};

use super::terrain::Map;

warfog_core::requests! {
    Command "world.set_terrain": SetTerrain => ();
}

/// Turns plains, forest or hills into one of the other two.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetTerrain {
    /// A point, for the cell under it.
    pub at: Option<MapPoint>,
    /// Or else these cells.
    pub area: Option<Area>,
    /// `plains`, `forest` or `hills`.
    pub terrain: Terrain,
}

impl SetTerrain {
    /// Changes the cell under a point.
    pub fn at(at: impl Into<MapPoint>, terrain: Terrain) -> Self {
        Self { at: Some(at.into()), area: None, terrain }
    }

    /// Changes every cell of an area.
    pub fn area(area: Area, terrain: Terrain) -> Self {
        Self { at: None, area: Some(area), terrain }
    }
}

pub(crate) fn check_set_terrain(
    SetTerrain { at, area, terrain }: SetTerrain,
    map: &Map,
) -> Result<(Area, Terrain), Refusal> {
    let check = Checker::default();
    let area = map.terrain.check_change(at, area, terrain, &check);
    check.finish()?;
    Ok((area.expect("a fault would have been reported"), terrain))
}

pub(crate) fn set_terrain((area, terrain): (Area, Terrain), map: &mut Map, fx: &mut Effects<'_>) {
    map.terrain.set(area, terrain);
    fx.send(TerrainChanged::new(area));
}
