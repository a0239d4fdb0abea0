//! What a site may be. Scenarios, saves and the host's commands all pass these checks.

use warfog_core::{Checker, Context, check_id, check_name, contracts::SiteKind};

use super::{
    site::{Site, can_be_owned},
    table::SiteTable,
};
use crate::{map::Map, rules::WorldRules};

const MAX_WALLS: u8 = 3;

/// Adds a site from a scenario or a save even if it has faults, so that references to it are not
/// reported as further faults.
pub(crate) fn add_from_document(
    site: Site,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    ctx: &Context<'_>,
    check: &Checker,
) {
    check_site(&site, map, rules, ctx, check);
    if sites.key(&site.id).is_some() {
        check.at("id").error(format!("another site has the id {:?}", site.id));
    } else {
        sites.insert(site);
    }
}

/// Reports all that is wrong with a new site, apart from an id that is taken.
pub(crate) fn check_site(
    site: &Site,
    map: &Map,
    rules: &WorldRules,
    ctx: &Context<'_>,
    check: &Checker,
) {
    check.at("id").accept(check_id(site.id.as_str()));
    check.at("name").accept(check_name(site.name.as_deref().unwrap_or_default()));
    check.at("at").accept(map.terrain.check_point(site.at));
    site.sensors().check(check);
    if let Some(owner) = &site.owner {
        ctx.roster().check(owner, &check.at("owner"));
    }
    check_contents(site, rules, check);
    check_growth(site, rules, check);
}

/// Reports production, training and protection that a site cannot have.
fn check_growth(site: &Site, rules: &WorldRules, check: &Checker) {
    if !site.production.is_empty() {
        let check = check.at("production");
        check.ensure(can_be_owned(site.kind), "a camp or a resource point produces nothing");
        check.accept(site.production.iter().try_for_each(|(name, _)| check_id(name)));
    }
    for order in site.training.orders() {
        let check = check.at("training");
        rules.check_troops(&order.troops, &check);
        check.ensure(site.owner.is_some(), "a site without an owner trains nobody");
    }
    if site.protected_until_ms.is_some() && site.owner.is_none() {
        check.at("protected_until_ms").error("a site without an owner has no protection");
    }
}

/// Reports what a site of its kind cannot hold.
pub(crate) fn check_contents(site: &Site, rules: &WorldRules, check: &Checker) {
    let ensure = |holds: bool, key: &str, fault: &str| holds || check.at(key).ensure(holds, fault);
    let full_garrison = site.full_garrison().filter(|full| **full != site.garrison);
    for garrison in full_garrison.into_iter().chain([&site.garrison]) {
        rules.check_troops(garrison, &check.at("garrison"));
    }
    ensure(site.walls <= MAX_WALLS, "walls", "expected 0 to 3");
    let (ownable, is_resource) = (can_be_owned(site.kind), site.kind == SiteKind::Resource);
    ensure(ownable || site.owner.is_none(), "owner", "a camp or a resource point has no owner");
    ensure(ownable || site.heroes == 0, "hero", "a camp or a resource point has no hero");
    let undefended = site.garrison.is_empty() && site.walls == 0;
    ensure(!is_resource || undefended, "garrison", "a resource point has no garrison or walls");
    let expiry_fits = is_resource || site.expires_ms().is_none();
    if ensure(expiry_fits, "expires_ms", "only a resource point expires") {
        let cycle_fits = ownable == site.cycle.is_none();
        ensure(cycle_fits, "cycle", "exactly camps and resource points refill");
    }
    if let Err(fault) = site.resources.iter().try_for_each(|(name, _)| check_id(name)) {
        check.at("resources").error(fault);
    }
}
