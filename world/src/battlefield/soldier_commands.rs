//! Handlers of the host's commands for soldiers. Most checks return the soldier as it is to become.

use std::sync::Arc;

use warfog_core::{
    ArmyId, Code, Context, Effects, PlayerId, Refusal, SoldierId, contracts::FieldChanged,
};

use super::{
    commands::{
        AddSoldier, EnlistSoldier, KillSoldier, MoveSoldier, RemoveSoldier, RespawnSoldier,
        UpdateSoldier,
    },
    events::{SoldierKilled, SoldierRespawned},
    rules::Stance,
    soldiers::SoldierState,
    state::BattlefieldState,
    validate,
};

pub(crate) fn check_add(
    command: AddSoldier,
    battlefield: &BattlefieldState,
    ctx: &Context<'_>,
) -> Result<SoldierState, Refusal> {
    ctx.roster().find(&command.player)?;
    let soldier = command.into();
    battlefield.check_new_soldier(&soldier).map(|()| soldier)
}

pub(crate) fn check_move(
    command: MoveSoldier,
    battlefield: &BattlefieldState,
) -> Result<SoldierState, Refusal> {
    let MoveSoldier { soldier, at, stance, in_window } = command;
    let old = find_living(&soldier, battlefield)?;
    validate::on_battlefield("at", at)?;
    let (stance, in_window) = (stance.unwrap_or(old.stance), in_window.unwrap_or(old.in_window));
    Ok(SoldierState { at, stance, in_window, ..old.clone() })
}

pub(crate) fn check_update(
    command: UpdateSoldier,
    battlefield: &BattlefieldState,
) -> Result<SoldierState, Refusal> {
    let UpdateSoldier { soldier, stance, in_window, firing, formation, role, weapon, squad } =
        command;
    let mut new = if firing == Some(true) {
        find_living(&soldier, battlefield)
    } else {
        find(&soldier, battlefield)
    }?
    .clone();
    new.stance = stance.unwrap_or(new.stance);
    new.in_window = in_window.unwrap_or(new.in_window);
    new.firing = firing.unwrap_or(new.firing);
    new.squad = squad.map_or(new.squad, Arc::from);
    if let Some(formation) = formation {
        Arc::make_mut(&mut new.card).formation = formation;
    }
    if let Some(role) = role {
        Arc::make_mut(&mut new.card).role = role;
    }
    if let Some(weapon) = weapon {
        Arc::make_mut(&mut new.card).weapon = weapon;
    }
    validate::soldier(&new).map(|()| new)
}

pub(crate) fn check_respawn(
    RespawnSoldier { soldier, at }: RespawnSoldier,
    battlefield: &BattlefieldState,
) -> Result<SoldierState, Refusal> {
    let old = find(&soldier, battlefield)?;
    if old.alive {
        return Err(wrong_state(&soldier, "alive"));
    }
    validate::on_battlefield("at", at)?;
    let (life, stance) = (old.life.wrapping_add(1), Stance::Standing);
    Ok(SoldierState { at, life, stance, alive: true, in_window: false, ..old.clone() })
}

/// `check_army` refuses an army that is not a march of the given player.
pub(crate) fn check_enlist(
    EnlistSoldier { soldier, army }: EnlistSoldier,
    battlefield: &BattlefieldState,
    check_army: impl FnOnce(&ArmyId, &PlayerId) -> Result<(), Refusal>,
) -> Result<SoldierState, Refusal> {
    let old = find(&soldier, battlefield)?;
    if let Some(army) = &army {
        check_army(army, &old.player)?;
    }
    Ok(SoldierState { army, ..old.clone() })
}

pub(crate) fn check_kill(
    command: KillSoldier,
    battlefield: &BattlefieldState,
) -> Result<SoldierState, Refusal> {
    find_living(&command.soldier, battlefield).cloned()
}

pub(crate) fn check_remove(
    command: RemoveSoldier,
    battlefield: &BattlefieldState,
) -> Result<SoldierId, Refusal> {
    Ok(find(&command.soldier, battlefield)?.id.clone())
}

/// Stores a new or changed soldier, and tells the modules that watch the battlefield.
pub(crate) fn update(
    soldier: SoldierState,
    battlefield: &mut BattlefieldState,
    fx: &mut Effects<'_>,
) {
    fx.send(FieldChanged::Soldier(soldier.id.clone(), soldier.bounds(&battlefield.rules)));
    battlefield.soldiers.put(soldier, &battlefield.rules);
}

/// A soldier that the host has put somewhere else leaves its route.
pub(crate) fn place(
    soldier: SoldierState,
    battlefield: &mut BattlefieldState,
    fx: &mut Effects<'_>,
) {
    battlefield.walkers.remove(&soldier.id);
    update(soldier, battlefield, fx);
}

pub(crate) fn kill(
    soldier: SoldierState,
    battlefield: &mut BattlefieldState,
    fx: &mut Effects<'_>,
) {
    let SoldierState { id, player, at, .. } = soldier.clone();
    let dead = battlefield.drop_crate(soldier, fx);
    fx.publish(SoldierKilled { player, soldier: id, at });
    update(dead, battlefield, fx);
}

pub(crate) fn respawn(
    soldier: SoldierState,
    battlefield: &mut BattlefieldState,
    fx: &mut Effects<'_>,
) {
    let SoldierState { id, player, at, .. } = soldier.clone();
    update(soldier, battlefield, fx);
    fx.publish(SoldierRespawned { player, soldier: id, at });
}

pub(crate) fn remove(id: SoldierId, battlefield: &mut BattlefieldState, fx: &mut Effects<'_>) {
    if let Some(change) = battlefield.remove_soldier(id) {
        fx.send(change);
    }
}

fn find<'a>(
    id: &SoldierId,
    battlefield: &'a BattlefieldState,
) -> Result<&'a SoldierState, Refusal> {
    battlefield.soldiers.get(id).ok_or_else(|| Refusal::not_found("soldier", id))
}

pub(super) fn find_living<'a>(
    id: &SoldierId,
    battlefield: &'a BattlefieldState,
) -> Result<&'a SoldierState, Refusal> {
    let soldier = find(id, battlefield)?;
    if soldier.alive { Ok(soldier) } else { Err(wrong_state(id, "dead")) }
}

fn wrong_state(id: &SoldierId, state: &str) -> Refusal {
    Refusal::new(Code::INVALID_TARGET, format!("soldier {id:?} is {state}")).with("soldier", id)
}
