//! Sites that are added, razed or change hands, and what that does to marches and players.

use warfog_core::{
    Counts, Effects, PlayerId, Standing,
    events::{PlayerEliminated, PlayerRevived, SiteAdded, SiteOwnerChanged, SiteRazed},
};

use super::{
    cancel::{lose_march, turn_back},
    march::Phase,
    movement::go_home,
    table::MarchTable,
    withdrawal::leave_former_allies,
};
use crate::{
    events::Setback,
    map::Map,
    rules::WorldRules,
    sites::{Site, SiteKey, SiteTable, training},
};

/// A site's change of owner.
pub(crate) struct Transfer {
    pub site: SiteKey,
    pub owner: Option<PlayerId>,
    /// Whether it is taken by force.
    pub captured: bool,
}

pub(crate) fn add_site(
    site: Site,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    fx: &mut Effects<'_>,
) {
    fx.publish(SiteAdded::new(site.landmark()));
    let key = sites.insert(site);
    if let Some(owner) = &sites[key].owner {
        on_site_gained(owner, marches, fx);
    }
}

pub(crate) fn raze_site(
    site: SiteKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    let owner = sites[site].owner.clone();
    fx.publish(SiteRazed::new(sites[site].landmark()));
    for key in Vec::from_iter(marches.gatherers(site).chain(marches.guests(site))) {
        turn_back(key, Setback::TargetGone, marches, sites, map, rules, fx);
    }
    sites.remove(site);
    if let Some(owner) = &owner {
        on_site_lost(owner, marches, sites, map, rules, fx);
    }
}

pub(crate) fn transfer_site(
    Transfer { site, owner, captured }: Transfer,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    if sites[site].owner == owner {
        return;
    }
    training::cancel(site, None, sites, fx);
    let former = sites.set_owner(site, owner.clone());
    for key in Vec::from_iter(marches.guests(site)) {
        turn_back(key, Setback::NewOwner, marches, sites, map, rules, fx);
    }
    fx.publish(SiteOwnerChanged::new(sites[site].landmark(), former.clone(), captured));
    if let Some(owner) = &owner {
        on_site_gained(owner, marches, fx);
    }
    let Some(former) = former else { return };
    if captured && !sites.has_any(&former) && marches.due_by(fx.now()).next().is_some() {
        // One of the marches that are still due may win it another.
        marches.log_sites_changed(&former);
        marches.without_sites.insert(former);
    } else {
        on_site_lost(&former, marches, sites, map, rules, fx);
    }
}

/// All of this millisecond's marches have arrived. Of the players who lost their last site
/// meanwhile, those who have not won another are out.
pub(crate) fn decide_eliminations(
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    while let Some(player) = marches.without_sites.first().cloned() {
        on_site_lost(&player, marches, sites, map, rules, fx);
    }
}

/// Disbands a removed player's marches, and leaves its sites without an owner.
pub(crate) fn remove_player(
    player: &PlayerId,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    disband_marches(player, marches, sites, map, rules, fx);
    for site in sites.owned_by(player).collect::<Vec<_>>() {
        transfer_site(
            Transfer { site, owner: None, captured: false },
            marches,
            sites,
            map,
            rules,
            fx,
        );
    }
}

/// Catches up with what happened to the roster while World was not installed.
pub(crate) fn fit_to_roster(
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    for member in fx.roster().seats() {
        if member.standing == Standing::Removed {
            remove_player(&member.id, marches, sites, map, rules, fx);
        } else if member.standing == Standing::Eliminated && sites.has_any(&member.id) {
            on_site_gained(&member.id, marches, fx);
        }
        leave_former_allies(&member.id, marches, sites, map, rules, fx);
    }
}

fn on_site_gained(player: &PlayerId, marches: &mut MarchTable, fx: &mut Effects<'_>) {
    let Some(member) = fx.roster().get(player) else { return };
    marches.log_sites_changed(player);
    if member.standing == Standing::Eliminated {
        fx.publish(PlayerRevived::new(player.clone()));
    }
}

fn on_site_lost(
    player: &PlayerId,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    marches.log_sites_changed(player);
    marches.without_sites.remove(player);
    if !sites.has_any(player) {
        if fx.roster().get(player).is_some() {
            fx.publish(PlayerEliminated::new(player.clone()));
        }
        return disband_marches(player, marches, sites, map, rules, fx);
    }
    for key in marches.owned_by(player).collect::<Vec<_>>() {
        let march = &marches[key];
        let home = sites.find_own(&march.home, player).ok().map(|home| sites[home].at);
        if march.phase == Phase::Returning && home != Some(march.last_leg().to) {
            go_home(key, marches, sites, map, rules, fx.now());
        }
    }
}

fn disband_marches(
    player: &PlayerId,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    for key in marches.owned_by(player).collect::<Vec<_>>() {
        lose_march(key, &Counts::default(), marches, sites, map, rules, fx);
    }
}
