//! Ending a march's errand early, and taking a march off the map.

use warfog_core::{Counts, Effects, events::ArmyLeftMap};

use super::{
    gathering,
    march::{March, MarchKey, Phase},
    movement::go_home,
    table::MarchTable,
};
use crate::{
    events::{MarchLost, MarchTurnedBack, Setback},
    map::Map,
    rules::WorldRules,
    sites::{SiteKey, SiteTable},
};

/// Sends a march home with its errand undone.
pub(crate) fn turn_back(
    key: MarchKey,
    reason: Setback,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    let march = &marches[key];
    fx.publish(MarchTurnedBack { player: march.owner.clone(), march: march.id.clone(), reason });
    abandon_errand(key, marches, sites, rules, fx);
    go_home(key, marches, sites, map, rules, fx.now());
}

/// A march is wiped out or disbanded. `fallen` are those that its last battle has taken from it already.
pub(super) fn lose_march(
    key: MarchKey,
    fallen: &Counts,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    let march = &marches[key];
    let mut troops = march.troops.clone();
    troops.add(fallen);
    fx.publish(MarchLost {
        player: march.owner.clone(),
        march: march.id.clone(),
        purpose: Some(march.purpose()),
        home: Some(march.home.clone()),
        target: march.target.clone(),
        at: Some(map.grid().position(march.leg(), fx.now())),
        troops,
        hero_lost: march.hero,
    });
    abandon_errand(key, marches, sites, rules, fx);
    remove_march(key, marches, sites, map, rules, fx);
}

/// Takes a march off the map, and adds its soldiers, hero and cargo to a site.
pub(super) fn join_garrison(
    key: MarchKey,
    site: SiteKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) -> March {
    let march = remove_march(key, marches, sites, map, rules, fx);
    sites.add_troops(site, &march.troops, march.hero);
    sites.add_resources(site, &march.cargo);
    march
}

/// Takes a march off the map. Scouts that followed it go home.
pub(super) fn remove_march(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) -> March {
    for follower in marches.followers(key) {
        // Scouts whose owner has been eliminated are about to be disbanded too.
        let owner = &marches[follower].owner;
        if sites.has_any(owner) || marches.without_sites.contains(owner) {
            turn_back(follower, Setback::TargetGone, marches, sites, map, rules, fx);
        } else {
            marches.unfollow(follower);
        }
    }
    fx.send(ArmyLeftMap::new(marches[key].army(rules, map.grid(), fx.now())));
    marches.remove(key)
}

fn abandon_errand(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    match marches[key].phase {
        Phase::Gathering { .. } => gathering::stop(key, marches, sites, rules, fx.now()),
        Phase::Stationed { .. } => {
            if let Some(site) = marches[key].reached_site(sites) {
                marches.remove_guest(site, key);
            }
        }
        Phase::Returning => {}
        Phase::Outbound | Phase::Waiting { .. } | Phase::Holding { .. } => {
            if let Some(ended) = marches[key].watch_ended(None) {
                fx.send(ended);
            }
        }
    }
}
