//! What World shows of the map, and of the caller's own sites and marches.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, ArmyId, CellShape, Counts, FieldBox, Grid, MapPoint, Millis, PlayerId, Refusal, SiteId,
    ViewParts, Wrap,
    contracts::{Garrison, Landmark},
    is_default,
};

use crate::{
    battlefield::FieldView,
    map::Map,
    marches::{Errand, MarchKey, MarchTable, Phase, gathering},
    purpose::Purpose,
    rules::WorldRules,
    sites::{
        SiteKey, SiteTable,
        training::{self, TrainingOrder},
    },
};

/// The map's size, and the terrain of an area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MapView {
    /// Half the width in cells.
    pub half_width: i32,
    /// Half the height in cells.
    pub half_height: i32,
    /// The shape of the cells. It is left out if they are square.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grid: CellShape,
    /// Which edges are joined. It is left out if none are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wrap: Wrap,
    /// The cells that `terrain` covers.
    pub area: Area,
    /// One string for each row, north first, with a space for a cell off the map.
    pub terrain: Vec<String>,
}

/// A site as its owner knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct OwnSite {
    /// What everybody knows.
    #[serde(flatten)]
    pub landmark: Landmark,
    /// Its soldiers, hero and walls.
    pub garrison: Garrison,
    /// Its stores.
    pub resources: Counts,
    /// What it adds to them in each game hour. This and the rest are left out when empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub production: Counts,
    /// What it trains, the next to be ready first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub training: Vec<TrainingOrder>,
    /// The allies' troops that are stationed there, by owner. They are not in `garrison`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guests: BTreeMap<PlayerId, Counts>,
    /// Until when nobody can attack it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub protected_until_ms: Option<Millis>,
}

/// What a march is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MarchState {
    /// It is on its way to the target.
    Outbound,
    /// It watches, gathers or waits there.
    Holding,
    /// It is on its way home.
    Returning,
    /// It defends an ally's site.
    Stationed,
}

/// A corner of a march's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where.
    pub at: MapPoint,
    /// When the march will be there.
    pub time_ms: Millis,
}

/// A march as its owner knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarchView {
    /// Its id.
    pub march: ArmyId,
    /// Its owner.
    pub owner: PlayerId,
    /// What it is for.
    pub purpose: Purpose,
    /// What it is doing.
    pub state: MarchState,
    /// Where it is.
    pub at: MapPoint,
    /// Where its way ends.
    pub to: MapPoint,
    /// The rest of its way, for drawing it between two requests.
    pub way: Vec<Waypoint>,
    /// When it arrives, ends its hold or will be full. Once it is stationed, when it arrived.
    pub until_ms: Millis,
    /// The site that it returns to.
    pub home: SiteId,
    /// The site that it was sent to, if not to a point.
    pub target: Option<SiteId>,
    /// Its head count.
    pub soldiers: u64,
    /// Soldiers by type.
    pub troops: Counts,
    /// Whether the hero is with it.
    pub hero: bool,
    /// What it carries.
    pub cargo: Counts,
    /// The contact that it was sent to intercept. Left out for any other purpose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contact: Option<ArmyId>,
    /// Whether it is an attack that can no longer be recalled. Left out if not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub committed: bool,
}

/// World's part of `game.view`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WorldView {
    /// The map.
    pub map: MapView,
    /// The caller's sites.
    pub sites: Vec<OwnSite>,
    /// The caller's marches.
    pub marches: Vec<MarchView>,
    /// What the caller sees of the battlefield.
    pub field: FieldView,
    /// The battlefield's walls.
    pub field_walls: Vec<FieldBox>,
}

/// Adds the [`MapView`] for `game.changes`.
pub(crate) fn add_map(
    area: Option<Area>,
    map: &Map,
    terrain_revision: u64,
    parts: &mut ViewParts<'_>,
) -> Result<(), Refusal> {
    let (area, grid) = (Area::of_query(area, map.area())?, map.grid());
    parts.add_object("map", |parts| {
        parts.add("half_width", map.half_width());
        parts.add("half_height", map.half_height());
        if !is_default(&grid.shape()) {
            parts.add("grid", grid.shape());
        }
        if !is_default(&grid.wrap()) {
            parts.add("wrap", grid.wrap());
        }
        parts.add("area", area);
        parts.add_cached("terrain", terrain_revision, || map.rows(area));
    });
    Ok(())
}

pub(crate) fn site_view(
    key: SiteKey,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    now: Millis,
) -> OwnSite {
    let mut guests = BTreeMap::<_, Counts>::new();
    for guest in marches.guests(key).map(|guest| &marches[guest]) {
        guests.entry(guest.owner.clone()).or_default().add(&guest.troops);
    }
    OwnSite {
        landmark: sites[key].landmark(),
        garrison: (&sites[key].snapshot(rules)).into(),
        resources: gathering::stock(key, marches, sites, rules, now).left,
        production: sites[key].production.clone(),
        training: training::orders(&sites[key].training).collect(),
        guests,
        protected_until_ms: sites[key].protection(now),
    }
}

/// `gathered` is what it has taken at a resource point, and not yet loaded.
pub(crate) fn march_view(
    key: MarchKey,
    gathered: Option<&Counts>,
    marches: &MarchTable,
    rules: &WorldRules,
    grid: Grid,
    now: Millis,
) -> MarchView {
    let (march, last) = (&marches[key], marches[key].last_leg());
    let mut cargo = march.cargo.clone();
    let (state, until_ms) = match march.phase {
        Phase::Outbound => (MarchState::Outbound, last.ends_ms),
        Phase::Returning => (MarchState::Returning, last.ends_ms),
        Phase::Waiting { until_ms } | Phase::Holding { until_ms } => {
            (MarchState::Holding, until_ms)
        }
        Phase::Stationed { since_ms } => (MarchState::Stationed, since_ms),
        Phase::Gathering { .. } => {
            gathered.into_iter().for_each(|gathered| cargo.add(gathered));
            (MarchState::Holding, gathering::full_at(march, rules))
        }
    };
    // Scouts share the leg of the army that they follow, and must not reveal where it goes.
    let (at, is_own_route) = (grid.position(march.leg(), now), march.followed_army().is_none());
    let ahead = march.legs.iter().filter(|leg| is_own_route && leg.ends_ms > now);
    MarchView {
        march: march.id.clone(),
        owner: march.owner.clone(),
        purpose: march.purpose(),
        state,
        at,
        to: if is_own_route { last.to } else { at },
        way: ahead.map(|leg| Waypoint { at: leg.to, time_ms: leg.ends_ms }).collect(),
        until_ms,
        home: march.home.clone(),
        target: march.target.clone(),
        soldiers: march.troops.total(),
        troops: march.troops.clone(),
        hero: march.hero,
        cargo,
        committed: march.is_committed(rules, grid, now),
        contact: if let Errand::Intercept(it) = &march.errand {
            Some(it.contact.clone())
        } else {
            None
        },
    }
}
