//! A march attacks the site that it has reached.

use warfog_core::{Effects, PlayerId, contracts::SiteKind};

use super::{
    cancel::{join_garrison, lose_march, turn_back},
    guests,
    march::{Errand, MarchKey, Phase},
    movement::go_home,
    ownership::{Transfer, transfer_site},
    table::MarchTable,
};
use crate::{
    battle::Battle,
    events::{Setback, StationAttacked},
    map::Map,
    rules::WorldRules,
    sites::{SiteKey, SiteTable, can_be_owned, training},
};

/// Fights the battle and applies its result, or says why there is none.
pub(super) fn attack(
    key: MarchKey,
    site_key: SiteKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) -> Result<(), Setback> {
    let (march, site) = (&marches[key], &sites[site_key]);
    let Errand::Attack(order) = &march.errand else { return Err(Setback::TargetGone) };
    let capture = order.capture;
    // This comes first, so that it tells nothing of the site.
    if rules.is_too_weak_to_attack(&march.troops) {
        return Err(Setback::NoStrength);
    }
    if site.kind == SiteKind::Resource || capture && !can_be_owned(site.kind) {
        return Err(Setback::TargetGone);
    }
    if site.refills_ms().is_some() && site.garrison.is_empty() {
        return Err(Setback::TargetEmpty);
    }
    order.why_void(&march.owner, site, fx).map_or(Ok(()), Err)?;

    for guest in Vec::from_iter(marches.guests(site_key)) {
        if fx.allied(&marches[key].owner, &marches[guest].owner) {
            turn_back(guest, Setback::TargetFriendly, marches, sites, map, rules, fx);
        }
    }

    let (march, site) = (&marches[key], &sites[site_key]);
    let roll = fx.rolls().roll("world.battle").id(&march.id);
    let mut defenders = guests::defenders(site_key, marches, sites, rules, fx.now());
    // A defeat cancels training, or a queue would be a place to hide stores from raiders.
    site.training.orders().for_each(|order| defenders.resources.add(&order.cost));
    let result = Battle::new(&march.troops, march.hero, &defenders, rules).fight(roll, capture);
    let (own_losses, guest_losses) =
        guests::share_losses(site_key, &result.defender_losses, roll, marches, sites);
    let (attacker, won) = (march.owner.clone(), result.attacker_won());
    fx.publish(result.host_report(&attacker, &march.troops, site, rules));
    if let Some(report) = result.defender_report(&attacker, site, &own_losses) {
        fx.publish(report);
    }

    marches.apply_battle(key, &result.attacker_losses, &result.loot);
    sites.remove_troops(site_key, &own_losses, false);
    for (guest, losses) in guest_losses {
        marches.remove_fallen(guest, &losses);
        fx.publish(StationAttacked {
            player: marches[guest].owner.clone(),
            march: marches[guest].id.clone(),
            site: sites[site_key].id.clone(),
            attacker: attacker.clone(),
            outcome: result.outcome,
            losses: losses.clone(),
        });
        if won || marches[guest].troops.is_empty() {
            lose_march(guest, &losses, marches, sites, map, rules, fx);
        }
    }
    if won {
        training::cancel(site_key, None, sites, fx);
    }
    sites.remove_resources(site_key, &result.loot, fx.now());
    if marches[key].troops.is_empty() {
        // Nobody is left to report, so its owner learns nothing of the garrison.
        lose_march(key, &result.attacker_losses, marches, sites, map, rules, fx);
        return Ok(());
    }
    let (march_id, site_id) = (marches[key].id.clone(), sites[site_key].id.clone());
    fx.publish(result.into_attacker_report(attacker.clone(), march_id, site_id));
    if won {
        sites.defeat(site_key, attacker.clone(), rules, fx.now());
    }
    if won && capture {
        join_garrison(key, site_key, marches, sites, map, rules, fx);
        let transfer = Transfer { site: site_key, owner: Some(attacker), captured: true };
        transfer_site(transfer, marches, sites, map, rules, fx);
    } else {
        go_home(key, marches, sites, map, rules, fx.now());
    }
    Ok(())
}

/// Makes void the attacks that each of two players has under way against the other.
pub(crate) fn call_off_attacks(
    [a, b]: [&PlayerId; 2],
    marches: &mut MarchTable,
    sites: &SiteTable,
) {
    for (player, opponent) in [(a, b), (b, a)] {
        for key in Vec::from_iter(marches.owned_by(player)) {
            let target = marches[key].target.as_ref().and_then(|site| sites.get(site));
            if marches[key].phase == Phase::Outbound
                && let Some(order) = marches.attack_order_mut(key)
            {
                order.note_peace(opponent, target.and_then(|site| site.owner.as_ref()));
            }
        }
    }
}
