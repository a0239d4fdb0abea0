//! Handlers of the host's commands for smoke, the weather, walls, masts and jamming zones.

use warfog_core::{
    Context, Effects, FieldBox, Refusal,
    contracts::{FieldChanged, Weather},
};

use super::{
    commands::{AddJamming, AddMast, AddWall, LaySmoke, RemoveJamming, RemoveMast, RemoveWall},
    geometry::Sphere,
    smoke::Cloud,
    state::BattlefieldState,
    validate,
};

pub(crate) fn check_smoke(
    smoke @ LaySmoke { at, radius_mm, duration_ms }: LaySmoke,
    battlefield: &BattlefieldState,
    ctx: &Context<'_>,
) -> Result<Cloud, Refusal> {
    let cloud = Cloud { ends_ms: ctx.now() + duration_ms, at, radius_mm };
    validate::smoke(&smoke)?;
    let present = battlefield.smoke.count(ctx.now());
    validate::room_for("clouds of smoke", present, validate::MAX_CLOUDS).map(|()| cloud)
}

pub(crate) fn add_smoke(cloud: Cloud, battlefield: &mut BattlefieldState, fx: &mut Effects<'_>) {
    battlefield.smoke.remove_expired(fx.now());
    battlefield.smoke.add(cloud);
    fx.send(FieldChanged::Cover(cloud.sphere().bounds()));
}

pub(crate) fn set_weather(
    weather: Option<Weather>,
    battlefield: &mut BattlefieldState,
    fx: &mut Effects<'_>,
) {
    battlefield.fixed_weather = weather;
    fx.send(FieldChanged::Everything);
}

pub(crate) fn check_add_wall(
    AddWall { min, max }: AddWall,
    battlefield: &BattlefieldState,
) -> Result<FieldBox, Refusal> {
    let wall = FieldBox { min, max };
    validate::wall(wall)?;
    validate::room_for("walls", battlefield.walls.all().len(), validate::MAX_WALLS).map(|()| wall)
}

pub(crate) fn add_wall(wall: FieldBox, battlefield: &mut BattlefieldState, fx: &mut Effects<'_>) {
    battlefield.walls.add(wall);
    fx.send(FieldChanged::Cover(wall));
}

pub(crate) fn check_remove_wall(
    RemoveWall { min, max }: RemoveWall,
    battlefield: &BattlefieldState,
) -> Result<FieldBox, Refusal> {
    let wall = battlefield.walls.all().get(&FieldBox { min, max }).copied();
    wall.ok_or_else(|| Refusal::not_found("wall", format!("{min} to {max}")))
}

pub(crate) fn remove_wall(wall: FieldBox, battlefield: &mut BattlefieldState) {
    battlefield.walls.remove(wall);
}

pub(crate) fn check_add_mast(
    mast: AddMast,
    battlefield: &BattlefieldState,
    ctx: &Context<'_>,
) -> Result<AddMast, Refusal> {
    ctx.roster().find(&mast.player)?;
    battlefield.check_new_mast(&mast.id, mast.at).map(|()| mast)
}

pub(crate) fn add_mast(AddMast { id, player, at }: AddMast, battlefield: &mut BattlefieldState) {
    battlefield.masts.add(id, player, at);
}

pub(crate) fn check_remove_mast(
    RemoveMast { mast }: RemoveMast,
    battlefield: &BattlefieldState,
) -> Result<String, Refusal> {
    if battlefield.masts.contains(&mast) { Ok(mast) } else { Err(Refusal::not_found("mast", mast)) }
}

pub(crate) fn remove_mast(id: &str, battlefield: &mut BattlefieldState) {
    battlefield.masts.remove(id);
}

pub(crate) fn check_add_jamming(
    AddJamming { id, at, radius_mm }: AddJamming,
    battlefield: &BattlefieldState,
) -> Result<(String, Sphere), Refusal> {
    let zone = Sphere { centre: at, radius_mm };
    battlefield.check_new_jamming(&id, zone).map(|()| (id, zone))
}

pub(crate) fn add_jamming((id, zone): (String, Sphere), battlefield: &mut BattlefieldState) {
    battlefield.jamming.add(id, zone);
}

pub(crate) fn check_remove_jamming(
    RemoveJamming { zone }: RemoveJamming,
    battlefield: &BattlefieldState,
) -> Result<String, Refusal> {
    if battlefield.jamming.contains(&zone) {
        Ok(zone)
    } else {
        Err(Refusal::not_found("zone", zone))
    }
}

pub(crate) fn remove_jamming(id: &str, battlefield: &mut BattlefieldState) {
    battlefield.jamming.remove(id);
}
