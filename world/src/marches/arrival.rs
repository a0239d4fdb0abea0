//! What a march does when its timer runs out: its next leg, its errand, or the end of its trip.

use warfog_core::{Effects, Millis, events::TurnedBackAtSite};

use super::{
    attack::attack,
    cancel::{join_garrison, remove_march, turn_back},
    gathering, guests,
    march::{Errand, March, MarchKey, Phase},
    movement::go_home,
    pursuit,
    table::MarchTable,
    watch,
};
use crate::{
    events::{MarchArrived, MarchReturned, Setback},
    map::Map,
    rules::WorldRules,
    sites::SiteTable,
};

pub(crate) fn run_due_march(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    let march = &marches[key];
    match march.phase {
        _ if march.pursuit().is_some() => pursuit::run(key, marches, sites, map, rules, fx),
        Phase::Outbound | Phase::Returning if march.legs.len() > 1 => marches.start_next_leg(key),
        Phase::Outbound => {
            if let Err(setback) = reach_target(key, marches, sites, map, rules, fx) {
                let march = &marches[key];
                if let Some(site) = &march.target {
                    fx.send(TurnedBackAtSite::new(&march.owner, site, march.leg().to));
                }
                turn_back(key, setback, marches, sites, map, rules, fx);
            }
        }
        Phase::Returning => reach_home(key, marches, sites, map, rules, fx),
        Phase::Waiting { .. } => {
            if let Err(setback) = watch::follow_army(key, marches, rules, map.grid(), fx.now()) {
                turn_back(key, setback, marches, sites, map, rules, fx);
            }
        }
        Phase::Holding { .. } => {
            watch::report(&marches[key], marches, sites, rules, fx);
            go_home(key, marches, sites, map, rules, fx.now());
        }
        Phase::Gathering { .. } => gathering::finish(key, marches, sites, map, rules, fx),
        Phase::Stationed { .. } => {}
    }
}

/// Starts a march's errand, or says why that has become impossible.
fn reach_target(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) -> Result<(), Setback> {
    let (march, now) = (&marches[key], fx.now());
    let site = march.reached_site(sites).ok_or(Setback::TargetGone);
    let arrived =
        MarchArrived { player: march.owner.clone(), march: march.id.clone(), at: march.leg().to };
    match march.errand {
        Errand::Patrol { .. } => {
            go_home(key, marches, sites, map, rules, now);
            return Ok(());
        }
        Errand::Attack(_) => return attack(key, site?, marches, sites, map, rules, fx),
        _ if march.target.is_some() && site.is_err() => return Err(Setback::TargetGone),
        Errand::Intercept(_) => return Err(Setback::TargetGone),
        Errand::Station { .. } => guests::start(key, site?, marches, sites, fx)?,
        Errand::Gather => gathering::start(key, site?, marches, sites, rules, fx)?,
        Errand::Reinforce if sites[site?].owner.as_ref() != Some(&march.owner) => {
            return Err(Setback::TargetGone);
        }
        Errand::Reinforce => drop(join_garrison(key, site?, marches, sites, map, rules, fx)),
        Errand::Scout { hold_ms: Millis::ZERO } => go_home(key, marches, sites, map, rules, now),
        Errand::Scout { hold_ms } => marches.stand(key, Phase::Holding { until_ms: now + hold_ms }),
        Errand::Watch { .. } => watch::start(key, marches, rules, map.grid(), now),
    }
    fx.publish(arrived);
    Ok(())
}

fn reach_home(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    let march = &marches[key];
    if march.is_patrol() {
        remove_march(key, marches, sites, map, rules, fx);
    } else if let Ok(site) = sites.find_own(&march.home, &march.owner) {
        let March { owner, id, home, troops, cargo, .. } =
            join_garrison(key, site, marches, sites, map, rules, fx);
        fx.publish(MarchReturned { player: owner, march: id, site: home, troops, cargo });
    } else {
        go_home(key, marches, sites, map, rules, fx.now());
    }
}
