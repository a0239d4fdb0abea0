//! Checks the host's commands, and carries them out.

use std::sync::Arc;

use warfog_core::{
    Actor, Code, Context, Declaration, Effects, FieldBox, Host, PlayerId, Refusal, SoldierId,
    contracts::{Battlefield, Card, Crate, FieldChanged},
    events::PlayerRemoved,
};

use super::{
    Field, SoldierKilled, SoldierRespawned, Stance,
    commands::*,
    geometry::Sphere,
    props::{Cloud, Dropped},
    troops::Trooper,
    validate,
};
use crate::WorldModule;

pub(crate) fn declare(module: &mut Declaration<'_, WorldModule>) {
    module
        .provides::<dyn Battlefield>(|world| &world.field)
        .publishes::<SoldierKilled>()
        .publishes::<SoldierRespawned>()
        .on(|world, PlayerRemoved { player, .. }, fx| {
            world.field.disband(player).into_iter().for_each(|change| fx.send(change));
        })
        .query(|world, actor: &Actor, query: GetField, ctx| world.field.look(actor, query, ctx))
        .query(|world, _: &Actor, GetWalls { within }, _| match within {
            None => Ok(world.field.all_walls()),
            Some(area) => validate::ordered(area).map(|()| world.field.walls.within(area)),
        })
        .query(|world, _: &Actor, GetSightLine { from, to }, ctx| {
            validate::near_field("from", from)?;
            validate::near_field("to", to)?;
            Ok(world.field.is_clear(from, to, ctx.now()))
        });
    declare_soldiers(module);
    declare_scenery(module);
}

fn declare_soldiers(module: &mut Declaration<'_, WorldModule>) {
    let put = |world: &mut WorldModule, trooper, fx: &mut Effects<'_>| world.field.put(trooper, fx);
    module
        .command(|world, _: &Host, command, ctx| world.field.recruited(command, ctx), put)
        .command(|world, _: &Host, command, _| world.field.moved(command), put)
        .command(|world, _: &Host, command, _| world.field.updated(command), put)
        .command(
            |world, _: &Host, EnlistSoldier { soldier, army }, _| {
                let trooper = world.field.find(&soldier)?;
                if let Some(army) = &army {
                    world.marches.find(army, &Actor::from(&trooper.player))?;
                }
                Ok(Trooper { army, ..trooper.clone() })
            },
            put,
        )
        .command(
            |world, _: &Host, KillSoldier { soldier }, _| world.field.living(&soldier).cloned(),
            |world, trooper, fx| world.field.kill(trooper, fx),
        )
        .command(
            |world, _: &Host, command, _| world.field.respawned(command),
            |world, trooper, fx| {
                let Trooper { id, player, at, .. } = trooper.clone();
                world.field.put(trooper, fx);
                fx.publish(SoldierRespawned { player, soldier: id, at });
            },
        )
        .command(
            |world, _: &Host, RemoveSoldier { soldier }, _| {
                Ok(world.field.find(&soldier)?.id.clone())
            },
            |world, id, fx| world.field.retire(id).into_iter().for_each(|change| fx.send(change)),
        );
}

fn declare_scenery(module: &mut Declaration<'_, WorldModule>) {
    module
        .command(
            |world, _: &Host, LaySmoke { at, radius_mm, duration_ms }, ctx| {
                let cloud = Cloud { ends_ms: ctx.now() + duration_ms, at, radius_mm };
                validate::sphere(cloud.sphere())?;
                if duration_ms.get() == 0 {
                    return Err(Refusal::bad_request("duration_ms: smoke lasts at least 1 ms"));
                }
                let present = world.field.smoke.count(ctx.now());
                validate::room("clouds of smoke", present, validate::CLOUDS).map(|()| cloud)
            },
            |world, cloud, fx| {
                world.field.smoke.sweep(fx.now());
                world.field.smoke.add(cloud);
                fx.send(FieldChanged::Cover(cloud.sphere().bounds()));
            },
        )
        .command(
            |_, _: &Host, SetWeather { weather }, _| Ok(weather),
            |world, weather, fx| {
                world.field.weather = weather;
                fx.send(FieldChanged::Everything);
            },
        )
        .command(
            |world, _: &Host, AddWall { min, max }, _| {
                let wall = FieldBox { min, max };
                validate::wall(wall)?;
                validate::room("walls", world.field.walls.all().len(), validate::WALLS)
                    .map(|()| wall)
            },
            |world, wall, fx| {
                world.field.walls.add(wall);
                fx.send(FieldChanged::Cover(wall));
            },
        )
        .command(
            |world, _: &Host, RemoveWall { min, max }, _| {
                let wall = world.field.walls.all().get(&FieldBox { min, max }).copied();
                wall.ok_or_else(|| Refusal::not_found("wall", format!("{min} to {max}")))
            },
            |world, wall, _| world.field.walls.remove(wall),
        )
        .command(
            |world, _: &Host, mast: AddMast, ctx| {
                ctx.roster().find(&mast.player)?;
                world.field.admit_mast(&mast.id, mast.at).map(|()| mast)
            },
            |world, AddMast { id, player, at }, _| world.field.masts.add(id, player, at),
        )
        .command(
            |world, _: &Host, RemoveMast { mast }, _| match world.field.masts.owners.get(&mast) {
                Some(_) => Ok(mast),
                None => Err(Refusal::not_found("mast", mast)),
            },
            |world, mast, _| world.field.masts.remove(&mast),
        )
        .command(
            |world, _: &Host, AddJamming { id, at, radius_mm }, _| {
                let zone = Sphere { centre: at, radius_mm };
                world.field.admit_jamming(&id, zone).map(|()| (id, zone))
            },
            |world, (id, zone), _| world.field.jamming.add(id, zone),
        )
        .command(
            |world, _: &Host, RemoveJamming { zone }, _| match world.field.jamming.zones.get(&zone)
            {
                Some(_) => Ok(zone),
                None => Err(Refusal::not_found("zone", zone)),
            },
            |world, zone, _| world.field.jamming.remove(&zone),
        );
}

impl From<AddSoldier> for Trooper {
    fn from(new: AddSoldier) -> Self {
        let nickname = new.nickname.unwrap_or_else(|| new.id.to_string());
        let card = Card::new(nickname).formation(new.formation).role(new.role).weapon(new.weapon);
        Self {
            card: card.into(),
            squad: new.squad.as_deref().unwrap_or(new.player.as_str()).into(),
            id: new.id,
            player: new.player,
            at: new.at,
            stance: new.stance,
            in_window: new.in_window,
            firing: false,
            alive: true,
            life: 0,
            army: None,
        }
    }
}

impl Field {
    fn find(&self, id: &SoldierId) -> Result<&Trooper, Refusal> {
        self.troops.get(id).ok_or_else(|| Refusal::not_found("soldier", id))
    }

    fn living(&self, id: &SoldierId) -> Result<&Trooper, Refusal> {
        let trooper = self.find(id)?;
        if trooper.alive { Ok(trooper) } else { Err(wrong_state(id, "dead")) }
    }

    fn recruited(&self, command: AddSoldier, ctx: &Context<'_>) -> Result<Trooper, Refusal> {
        ctx.roster().find(&command.player)?;
        let trooper = command.into();
        self.admit_soldier(&trooper).map(|()| trooper)
    }

    fn moved(&self, command: MoveSoldier) -> Result<Trooper, Refusal> {
        let MoveSoldier { soldier, at, stance, in_window } = command;
        let old = self.living(&soldier)?;
        validate::on_field("at", at)?;
        let (stance, in_window) =
            (stance.unwrap_or(old.stance), in_window.unwrap_or(old.in_window));
        Ok(Trooper { at, stance, in_window, ..old.clone() })
    }

    fn updated(&self, command: UpdateSoldier) -> Result<Trooper, Refusal> {
        let UpdateSoldier { soldier, stance, in_window, firing, formation, role, weapon, squad } =
            command;
        let mut new =
            if firing == Some(true) { self.living(&soldier) } else { self.find(&soldier) }?.clone();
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
        validate::trooper(&new).map(|()| new)
    }

    fn respawned(
        &self,
        RespawnSoldier { soldier, at }: RespawnSoldier,
    ) -> Result<Trooper, Refusal> {
        let old = self.find(&soldier)?;
        if old.alive {
            return Err(wrong_state(&soldier, "alive"));
        }
        validate::on_field("at", at)?;
        let (life, stance) = (old.life.wrapping_add(1), Stance::Standing);
        Ok(Trooper { at, life, stance, alive: true, in_window: false, ..old.clone() })
    }

    fn put(&mut self, trooper: Trooper, fx: &mut Effects<'_>) {
        fx.send(FieldChanged::Soldier(trooper.id.clone(), trooper.bounds(&self.rules)));
        self.troops.put(trooper, &self.rules);
    }

    fn kill(&mut self, trooper: Trooper, fx: &mut Effects<'_>) {
        let Trooper { id, player, at, .. } = trooper.clone();
        let dead = self.fall(trooper, fx);
        fx.publish(SoldierKilled { player, soldier: id, at });
        self.put(dead, fx);
    }

    /// Drops a soldier's crate, and returns the soldier dead.
    pub(super) fn fall(&mut self, trooper: Trooper, ctx: &Context<'_>) -> Trooper {
        let (Trooper { id, player, card, at, life, .. }, now) = (trooper.clone(), ctx.now());
        let roll = ctx.rolls().roll("world.crate").id(&id).number(life.into()).number(now.get());
        let contents = Crate::new(roll.token(), &id, &player, card, at);
        let ends_ms = self.rules.crate_ms.map(|lies_ms| now + lies_ms);
        self.crates.sweep(now);
        self.crates.add(Dropped { contents, ends_ms }.into());
        self.crates.trim(self.rules.crates_kept);
        Trooper { alive: false, firing: false, ..trooper }
    }

    fn retire(&mut self, id: SoldierId) -> Option<FieldChanged> {
        let old = self.troops.remove(&id, &self.rules)?;
        self.retired.insert(id.clone());
        Some(FieldChanged::Soldier(id, old.bounds(&self.rules)))
    }

    /// Takes a player's soldiers and masts away. Its crates stay: to see them vanish would tell
    /// whose they were.
    pub(super) fn disband(&mut self, player: &PlayerId) -> Vec<FieldChanged> {
        self.masts.remove_all_of(player);
        let ids: Vec<_> = self.troops.of_player(player).map(|trooper| trooper.id.clone()).collect();
        ids.into_iter().filter_map(|id| self.retire(id)).collect()
    }
}

fn wrong_state(id: &SoldierId, state: &str) -> Refusal {
    Refusal::new(Code::INVALID_TARGET, format!("soldier {id:?} is {state}")).with("soldier", id)
}
