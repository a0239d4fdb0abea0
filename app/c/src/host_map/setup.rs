//! The host's map as a scenario and a save have it.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog::{
    Area, Checker, MapPoint, Millis, Module, PlayerId, Setup, SiteId, check_id,
    contracts::{SiteKind, Terrain, WorldMap},
    limits,
};

use super::{HostMap, March};

/// The map of a game that has its own world.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HostMapSetup {
    /// Half the width in cells.
    half_width: i32,
    /// Half the height in cells.
    half_height: i32,
    /// One string for each row, north first; all plains by default.
    terrain: Option<Vec<String>>,
    /// The sites.
    sites: Vec<Site>,
    /// The armies.
    marches: Vec<March>,
}

impl Setup for HostMapSetup {
    const MODULE: &'static str = HostMap::ID;
}

impl Default for HostMapSetup {
    fn default() -> Self {
        Self { half_width: 32, half_height: 32, terrain: None, sites: vec![], marches: vec![] }
    }
}

impl HostMapSetup {
    pub(super) fn area(&self) -> Area {
        Area::of_map(self.half_width, self.half_height)
    }
}

/// A site, as far as sight depends on it.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Site {
    /// Its id.
    pub id: SiteId,
    /// What it is.
    pub kind: SiteKind,
    /// Where it is.
    pub at: MapPoint,
    /// Its owner, who need not be a player.
    pub owner: Option<PlayerId>,
}

/// Reports the faults of the lists under the keys `sites` and `marches`.
pub(super) fn check_contents(sites: &[Site], marches: &[March], map: Area, check: &Checker) {
    let mut listed = BTreeSet::new();
    let mut once = |list, id: &str, check: &Checker| {
        check
            .at("id")
            .ensure(listed.insert((list, id.to_owned())), format_args!("{id:?} is listed twice"));
    };
    for (index, site) in sites.iter().enumerate() {
        let check = check.at("sites").at(index);
        once("sites", site.id.as_str(), &check);
        check.at("id").accept(check_id(site.id.as_str()));
        check.at("at").accept(map.check_point(site.at));
        if let Some(owner) = &site.owner {
            check.at("owner").accept(check_id(owner.as_str()));
        }
    }
    for (index, march) in marches.iter().enumerate() {
        let check = check.at("marches").at(index);
        once("marches", march.id.as_str(), &check);
        march.check(map, &check);
    }
}

impl HostMap {
    pub(super) fn read(&mut self, setup: HostMapSetup, now: Millis, check: &Checker) {
        let most = limits::HALF_MAP;
        for (key, half) in [("half_width", setup.half_width), ("half_height", setup.half_height)] {
            let fault = format_args!("expected 1 to {most}, found {half}");
            check.at(key).ensure((1..=most).contains(&half), fault);
        }
        self.area = setup.area();
        let read = |rows: Vec<String>| Terrain::read_rows(&rows, self.area, &check.at("terrain"));
        self.terrain = setup.terrain.and_then(read).unwrap_or_default();
        check_contents(&setup.sites, &setup.marches, self.area, check);
        self.touch(now);
        setup.sites.into_iter().for_each(|site| self.put_site(site));
        setup.marches.into_iter().for_each(|march| self.put_march(march));
    }

    pub(super) fn to_setup(&self) -> HostMapSetup {
        let rows = || self.area.rows(|cell| self.terrain(cell).symbol());
        HostMapSetup {
            half_width: self.half_width(),
            half_height: self.half_height(),
            terrain: (!self.terrain.is_empty()).then(rows),
            sites: self.sites.values().cloned().collect(),
            marches: self.marches.values().cloned().collect(),
        }
    }
}
