//! New routes for a march that is already out: home, or the same route faster.

use std::collections::VecDeque;

use warfog_core::{Grid, Leg, MapPoint, Millis};

use super::{
    march::{Errand, March, MarchKey, Phase},
    table::MarchTable,
};
use crate::{
    map::{Map, find_route, route_back, timed_legs},
    rules::WorldRules,
    sites::{SiteKey, SiteTable},
};

/// Sends a march home, or to its owner's nearest site if its home is lost.
pub(super) fn go_home(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    now: Millis,
) {
    let march = &marches[key];
    let from = map.grid().position(march.leg(), now);
    let waypoints = if let Errand::Patrol { origin } = march.errand {
        find_route(map, from, origin).unwrap_or_else(|_| vec![origin])
    } else if !sites.has_any(&march.owner) {
        // Its owner has just lost its last site. The march waits for `decide_eliminations`.
        vec![from]
    } else {
        let (home, waypoints) = route_home(march, from, sites, map);
        marches.set_home(key, sites[home].id.clone());
        waypoints
    };
    let legs =
        timed_legs(from, &waypoints, now, rules.ms_per_cell(&marches[key].troops), map.grid());
    marches.set_course(key, Phase::Returning, legs);
}

fn route_home(
    march: &March,
    from: MapPoint,
    sites: &SiteTable,
    map: &Map,
) -> (SiteKey, Vec<MapPoint>) {
    let route_to = |site: SiteKey| Some((site, find_route(map, from, sites[site].at).ok()?));
    let back_to = |home: SiteKey| {
        Some((home, route_back(map, from, sites[home].at, march.leg(), march.last_leg().to).ok()?))
    };
    sites.find_own(&march.home, &march.owner).ok().and_then(back_to).unwrap_or_else(|| {
        let mut own: Vec<_> = sites.owned_by(&march.owner).collect();
        own.sort_by_key(|&site| map.grid().distance(from, sites[site].at));
        // An army cut off from every site crosses in a straight line, since it may not vanish.
        let straight = || (own[0], vec![sites[own[0]].at]);
        own.iter().copied().find_map(route_to).unwrap_or_else(straight)
    })
}

/// The rest of a march's route from where it is `now`, at `speed_percent` of its present speed.
pub(crate) fn faster_legs(
    march: &March,
    speed_percent: u32,
    grid: Grid,
    now: Millis,
) -> VecDeque<Leg> {
    let mut starts_ms = now;
    let faster = march.legs.iter().map(|leg| {
        let left = (leg.ends_ms - leg.starts_ms.max(now)).get();
        let duration = (left * 100).div_ceil(speed_percent.into()).max(1);
        let ends_ms = starts_ms + duration.into();
        let starts_ms = std::mem::replace(&mut starts_ms, ends_ms);
        Leg { from: grid.position(*leg, now), to: leg.to, starts_ms, ends_ms }
    });
    faster.collect()
}
