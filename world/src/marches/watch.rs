//! Scouts that another module has sent to watch a site or follow an army.

use warfog_core::{
    Effects, Grid, Millis, Refusal, Rolls,
    contracts::{WatchOrder, WatchTarget},
};

use super::{
    guests,
    launch::{self, Order},
    march::{Errand, March, MarchKey, Phase},
    table::MarchTable,
};
use crate::{events::Setback, map::Map, purpose::Destination, rules::WorldRules, sites::SiteTable};

/// The march that a watch order would start now.
pub(crate) fn plan(
    watch: &WatchOrder,
    marches: &MarchTable,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    rolls: &Rolls,
    now: Millis,
) -> Result<March, Refusal> {
    let WatchOrder { player, from, troops, target, duration, level, .. } = watch;
    let to = match target {
        WatchTarget::Army(quarry) => Destination::Point(quarry.at),
        site => Destination::from(site.id()),
    };
    let errand = Errand::Watch { target: target.clone(), duration_ms: *duration, level: *level };
    let site_at = watch.remembered_at.or_else(|| Some(sites.get(&target.id().into())?.at));
    let order = Order { player, from, to, site_at, errand, troops, hero: false };
    launch::check_home(&order, marches, sites, rules)?;
    launch::plan(order, marches, sites, map, rules, rolls, now)
}

/// The sender has checked the order through the contract, so one that fails now is dropped.
pub(crate) fn launch(
    watch: &WatchOrder,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    if let Ok(march) = plan(watch, marches, sites, map, rules, fx.rolls(), fx.now()) {
        launch::launch(march, marches, sites, fx);
    }
}

/// Scouts have reached the place where they were sent.
pub(super) fn start(
    key: MarchKey,
    marches: &mut MarchTable,
    rules: &WorldRules,
    grid: Grid,
    now: Millis,
) {
    let Errand::Watch { target, duration_ms, .. } = &marches[key].errand else { return };
    let phase = match target {
        WatchTarget::Army(quarry) if army_in_reach(key, marches, rules, grid, now).is_none() => {
            Phase::Waiting { until_ms: quarry.expected_ms.max(now) }
        }
        WatchTarget::Army(_) => Phase::Waiting { until_ms: now },
        _ => Phase::Holding { until_ms: now + *duration_ms },
    };
    marches.stand(key, phase);
}

/// The wait is over. Scouts that find their army move with it until the watch ends.
pub(super) fn follow_army(
    key: MarchKey,
    marches: &mut MarchTable,
    rules: &WorldRules,
    grid: Grid,
    now: Millis,
) -> Result<(), Setback> {
    let (army, duration) =
        army_in_reach(key, marches, rules, grid, now).ok_or(Setback::TargetGone)?;
    marches.set_course(
        key,
        Phase::Holding { until_ms: now + duration },
        [marches[army].leg()].into(),
    );
    marches.follow(key);
    Ok(())
}

/// Tells the sender what its scouts see now. It sends nothing for a player's own scouts.
pub(super) fn report(
    scouts: &March,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    let seen = match scouts.followed_army().and_then(|army| marches.key(army)) {
        Some(army) => Some(marches[army].snapshot(rules)),
        None => scouts
            .reached_site(sites)
            .map(|site| guests::defenders(site, marches, sites, rules, fx.now())),
    };
    if let Some(ended) = scouts.watch_ended(seen) {
        fx.send(ended);
    }
}

/// The army that scouts are to follow, and for how long, if it is near enough now and does not
/// hide from them.
fn army_in_reach(
    key: MarchKey,
    marches: &MarchTable,
    rules: &WorldRules,
    grid: Grid,
    now: Millis,
) -> Option<(MarchKey, Millis)> {
    let scouts = &marches[key];
    let Errand::Watch { target: WatchTarget::Army(quarry), duration_ms, .. } = &scouts.errand
    else {
        return None;
    };
    let army = marches.key(&quarry.army).filter(|army| *army != key)?;
    let distance = grid.distance(grid.position(marches[army].leg(), now), scouts.leg().to);
    let is_detected =
        rules.sensors(&scouts.troops).detect >= rules.sensors(&marches[army].troops).stealth;
    (distance <= quarry.reach.into() && is_detected).then_some((army, *duration_ms))
}
