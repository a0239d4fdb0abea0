//! World's queries. A player sees the terrain and its own things; the host sees everybody's.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, Area, ArmyId, Context, Counts, FieldBox, MapPoint, Millis, PlayerId, Refusal, SiteId,
    contracts::{Garrison, Landmark},
};

use crate::{
    FieldView, Purpose, WorldModule,
    march::{MarchKey, Phase},
    site::SiteKey,
};

warfog_core::requests! {
    Query "world.map": GetMap => MapView;
    Query "world.sites": GetOwnSites => Vec<OwnSite>;
    Query "world.marches": GetMarches => Vec<MarchView>;
}

warfog_core::plain_requests! {
    /// The caller's sites, oldest first.
    GetOwnSites;
    /// The caller's marches, oldest first.
    GetMarches;
}

/// The map's size and terrain.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetMap {
    /// The cells to cover; the whole map by default.
    #[new(default)]
    pub area: Option<Area>,
}

/// The map's size, and the terrain of an area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MapView {
    /// Half the width in cells.
    pub half_width: i32,
    /// Half the height in cells.
    pub half_height: i32,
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
}

/// What a march is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MarchState {
    /// It is on its way to the target.
    Outbound,
    /// It watches or gathers there.
    Holding,
    /// It is on its way home.
    Returning,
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
    /// When it arrives, ends its hold or will be full.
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

impl WorldModule {
    pub(crate) fn view(
        &self,
        actor: &Actor,
        area: Option<Area>,
        ctx: &Context<'_>,
    ) -> Result<WorldView, Refusal> {
        Ok(WorldView {
            map: self.map_view(actor, GetMap { area }, ctx)?,
            sites: self.site_views(actor, GetOwnSites {}, ctx)?,
            marches: self.march_views(actor, GetMarches {}, ctx)?,
            field: self.field.view(actor, ctx),
            field_walls: self.field.all_walls(),
        })
    }

    pub(crate) fn map_view(
        &self,
        _: &Actor,
        query: GetMap,
        _: &Context<'_>,
    ) -> Result<MapView, Refusal> {
        let (area, corner) = (Area::of_query(query.area, self.map.area)?, self.map.area.min);
        Ok(MapView {
            half_width: -corner.x,
            half_height: -corner.y,
            area,
            terrain: self.map.rows(area),
        })
    }

    pub(crate) fn site_views(
        &self,
        actor: &Actor,
        _: GetOwnSites,
        ctx: &Context<'_>,
    ) -> Result<Vec<OwnSite>, Refusal> {
        let view = |key: SiteKey| OwnSite {
            landmark: self.sites[key].landmark(),
            garrison: (&self.sites[key].snapshot(&self.rules)).into(),
            resources: self.harvest(key, ctx.now()).0,
        };
        Ok(match actor.player() {
            Some(player) => self.sites.owned_by(player).map(view).collect(),
            None => self.sites.keys().map(view).collect(),
        })
    }

    pub(crate) fn march_views(
        &self,
        actor: &Actor,
        _: GetMarches,
        ctx: &Context<'_>,
    ) -> Result<Vec<MarchView>, Refusal> {
        let view = |key| self.march_view(key, ctx.now());
        Ok(match actor.player() {
            Some(player) => self.marches.owned_by(player).map(view).collect(),
            None => self.marches.iter().map(|(key, _)| view(key)).collect(),
        })
    }

    fn march_view(&self, key: MarchKey, now: Millis) -> MarchView {
        let (march, last) = (&self.marches[key], self.marches[key].last_leg());
        let mut cargo = march.cargo.clone();
        let (state, until_ms) = match march.phase {
            Phase::Outbound => (MarchState::Outbound, last.ends_ms),
            Phase::Returning => (MarchState::Returning, last.ends_ms),
            Phase::Waiting { until_ms } | Phase::Holding { until_ms } => {
                (MarchState::Holding, until_ms)
            }
            Phase::Gathering { .. } => {
                let hauls = self.site_under(march).map(|site| self.harvest(site, now).1);
                let own = hauls.into_iter().flatten().filter(|(gatherer, _)| *gatherer == key);
                own.for_each(|(_, haul)| cargo.add(&haul));
                (MarchState::Holding, self.full_at(key))
            }
        };
        // Scouts share the leg of the army that they follow, and must not give its orders away.
        let (at, is_own_way) = (march.leg().position(now), march.quarry().is_none());
        let ahead = march.legs.iter().filter(|leg| is_own_way && leg.ends_ms > now);
        MarchView {
            march: march.id.clone(),
            owner: march.owner.clone(),
            purpose: march.purpose(),
            state,
            at,
            to: if is_own_way { last.to } else { at },
            way: ahead.map(|leg| Waypoint { at: leg.to, time_ms: leg.ends_ms }).collect(),
            until_ms,
            home: march.home.clone(),
            target: march.target.clone(),
            soldiers: march.troops.total(),
            troops: march.troops.clone(),
            hero: march.hero,
            cargo,
        }
    }
}
