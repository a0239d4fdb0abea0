//! A pursuer attacks the army that it has caught.

use warfog_core::{Counts, Effects, events::ArmiesFought};

use super::{
    cancel::lose_march,
    gathering,
    march::{MarchKey, Phase},
    movement::go_home,
    table::MarchTable,
};
use crate::{
    battle::{Battle, why_not_attack},
    events::{InterceptionEnded, MarchIntercepted, Setback},
    map::Map,
    rules::WorldRules,
    sites::SiteTable,
};

/// Fights the battle and applies its result, or says why there is none. A defender that wins goes
/// on with its errand.
pub(super) fn fight(
    [key, target]: [MarchKey; 2],
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) -> Result<(), Setback> {
    let (march, army, now) = (&marches[key], &marches[target], fx.now());
    let contact = march.pursuit().ok_or(Setback::TargetGone)?.contact.clone();
    if rules.is_too_weak_to_attack(&march.troops) {
        return Err(Setback::NoStrength);
    }
    why_not_attack(&march.owner, Some(&army.owner), fx).map_or(Ok(()), Err)?;
    // Guests fight only together with the garrison, behind its walls.
    if matches!(army.phase, Phase::Stationed { .. }) {
        return Err(Setback::TargetGone);
    }
    let roll = fx.rolls().roll("world.battle").id(&march.id);
    let result =
        Battle::new(&march.troops, march.hero, &army.snapshot(rules), rules).fight(roll, false);
    let (attacker, defender, won) =
        (march.owner.clone(), army.owner.clone(), result.attacker_won());
    let at = map.grid().position(army.leg(), now);
    let mut record = ArmiesFought::new(&army.id, at, &attacker, &defender, won, result.defended);
    [record.attacker_losses, record.defender_losses] = result.losses(rules);
    fx.publish(record);
    if !army.is_patrol() {
        fx.publish(MarchIntercepted {
            player: defender.clone(),
            march: army.id.clone(),
            at,
            attacker: attacker.clone(),
            won: !won,
            losses: result.defender_losses.clone(),
            enemy_losses: (!won).then(|| result.attacker_losses.clone()),
        });
    }

    let gathered_at =
        army.reached_site(sites).filter(|_| matches!(army.phase, Phase::Gathering { .. }));
    if let Some(site) = gathered_at {
        gathering::load_cargoes(site, marches, sites, rules, now);
    }
    let loot = if won { marches.take_cargo(target) } else { Counts::default() };
    if won {
        lose_march(target, &Counts::default(), marches, sites, map, rules, fx);
    } else {
        marches.remove_fallen(target, &result.defender_losses);
        if let Some(site) = gathered_at {
            gathering::schedule(site, marches, sites, rules);
        }
    }

    marches.apply_battle(key, &result.attacker_losses, &loot);
    if marches[key].troops.is_empty() {
        lose_march(key, &result.attacker_losses, marches, sites, map, rules, fx);
        return Ok(());
    }
    fx.publish(InterceptionEnded {
        player: attacker,
        march: marches[key].id.clone(),
        contact,
        opponent: defender,
        won,
        losses: result.attacker_losses,
        enemy_losses: result.defender_losses,
        loot,
        at: Some(map.grid().position(marches[key].leg(), now)),
    });
    go_home(key, marches, sites, map, rules, now);
    Ok(())
}
