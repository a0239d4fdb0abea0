//! World's section of a scenario.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Checker, Context, Counts, MapPoint, Millis, Module, PlayerId, Setup, SiteId,
    contracts::SiteKind,
};

use crate::{FieldSetup, WorldModule, map::Map, site::Site};

/// World's section of a scenario.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[non_exhaustive]
pub struct WorldSetup {
    /// The map; 64 by 64 cells of plains by default.
    #[new(default)]
    pub map: MapSetup,
    /// The sites, oldest first.
    #[new(default)]
    pub sites: Vec<SiteSetup>,
    /// The battlefield; empty by default.
    #[new(default)]
    pub field: FieldSetup,
}

impl Setup for WorldSetup {
    const MODULE: &'static str = WorldModule::ID;
}

/// The map's size and terrain.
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

/// A site as a scenario lists it. As the host's command, it is added to a running game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct SiteSetup {
    /// An id that no other site has.
    #[new(into)]
    #[setters(skip)]
    pub id: SiteId,
    /// What it is.
    #[setters(skip)]
    pub kind: SiteKind,
    /// Where it is.
    #[new(into)]
    #[setters(skip)]
    pub at: MapPoint,
    /// Its display name.
    #[new(default)]
    pub name: Option<String>,
    /// Its owner. A camp or a resource point has none.
    #[new(default)]
    pub owner: Option<PlayerId>,
    /// Soldiers by type.
    #[new(default)]
    #[serde(default)]
    pub garrison: Counts,
    /// Whether a hero is there.
    #[new(default)]
    #[serde(default)]
    pub hero: bool,
    /// The walls, 0 to 3.
    #[new(default)]
    #[serde(default)]
    #[setters(into = false)]
    pub walls: u8,
    /// Its stores, a camp's loot or a resource point's stock.
    #[new(default)]
    #[serde(default)]
    pub resources: Counts,
    /// When a resource point first expires; `resource_lifetime_ms` from now by default.
    #[new(default)]
    pub expires_ms: Option<Millis>,
}

impl WorldModule {
    pub(crate) fn read_setup(&mut self, setup: WorldSetup, ctx: &Context<'_>, check: &Checker) {
        self.map = Map::read(&setup.map, &check.at("map"));
        self.field.set_up(setup.field, ctx, &check.at("field"));
        for (index, site) in setup.sites.into_iter().enumerate() {
            let (site, check) =
                (Site::new(site, &self.rules, ctx.now()), check.at("sites").at(index));
            if self.map.area.contains(site.at.cell()) && !self.map.is_passable(site.at.cell()) {
                check.at("at").warn("it stands on water or a mountain, where no march can go");
            }
            self.admit_site(site, ctx, &check);
        }
    }
}
