//! Fills an empty battlefield from a scenario or a save. Only what passes its checks is added, so
//! that nothing out of range reaches an index.

use std::{collections::BTreeSet, sync::Arc};

use warfog_core::{Checker, Context, FieldBox, Refusal};

use super::{
    commands::{AddJamming, AddMast},
    crates::DroppedCrate,
    geometry::Sphere,
    routes::Walker,
    smoke::Cloud,
    soldier_commands::find_living,
    soldiers::SoldierState,
    state::BattlefieldState,
    validate,
};

pub(super) fn add_soldiers(
    soldiers: impl Iterator<Item = SoldierState>,
    battlefield: &mut BattlefieldState,
    ctx: &Context<'_>,
    check: &Checker,
) {
    for (soldier, check) in with_places(soldiers, check.at("soldiers")) {
        ctx.roster().check(&soldier.player, &check.at("player"));
        check.ensure(soldier.alive || !soldier.firing, "a dead soldier is firing");
        if passes(battlefield.check_new_soldier(&soldier), &check) {
            battlefield.soldiers.insert_unindexed(soldier);
        }
    }
    battlefield.soldiers.reindex(&battlefield.rules);
}

pub(super) fn add_walls(walls: Vec<FieldBox>, battlefield: &mut BattlefieldState, check: &Checker) {
    if passes(fits("walls", walls.len(), validate::MAX_WALLS), &check.at("walls")) {
        let walls = with_places(walls, check.at("walls"));
        let walls = walls.filter(|(wall, check)| passes(validate::wall(*wall), check));
        battlefield.walls = walls.map(|(wall, _)| wall).collect();
    }
}

pub(super) fn add_smoke(smoke: Vec<Cloud>, battlefield: &mut BattlefieldState, check: &Checker) {
    if passes(fits("clouds of smoke", smoke.len(), validate::MAX_CLOUDS), &check.at("smoke")) {
        for (cloud, check) in with_places(smoke, check.at("smoke")) {
            if passes(validate::sphere(cloud.sphere()), &check) {
                battlefield.smoke.add(cloud);
            }
        }
    }
}

pub(super) fn add_masts(
    masts: Vec<AddMast>,
    battlefield: &mut BattlefieldState,
    ctx: &Context<'_>,
    check: &Checker,
) {
    for (AddMast { id, player, at }, check) in with_places(masts, check.at("masts")) {
        ctx.roster().check(&player, &check.at("player"));
        if passes(battlefield.check_new_mast(&id, at), &check) {
            battlefield.masts.add(id, player, at);
        }
    }
}

pub(super) fn add_jamming(
    jamming: Vec<AddJamming>,
    battlefield: &mut BattlefieldState,
    check: &Checker,
) {
    for (AddJamming { id, at, radius_mm }, check) in with_places(jamming, check.at("jamming")) {
        let zone = Sphere { centre: at, radius_mm };
        if passes(battlefield.check_new_jamming(&id, zone), &check) {
            battlefield.jamming.add(id, zone);
        }
    }
}

/// The soldiers must have been added.
pub(super) fn add_crates(
    crates: impl Iterator<Item = DroppedCrate>,
    battlefield: &mut BattlefieldState,
    ctx: &Context<'_>,
    check: &Checker,
) {
    let mut ids = BTreeSet::new();
    let crates = with_places(crates, check.at("crates")).filter(|(dropped, check)| {
        let (found, check) = (&dropped.contents, check.at("contents"));
        ctx.roster().check(&found.player, &check.at("player"));
        let known = battlefield.soldiers.get(&found.soldier).is_some()
            || battlefield.removed_ids.contains(&found.soldier);
        check
            .at("soldier")
            .ensure(known, format_args!("no soldier {:?} has ever joined", found.soldier));
        passes(validate::new_id("crate", &found.id, !ids.insert(found.id.clone())), &check)
            && passes(validate::card(&found.card), &check.at("card"))
            && passes(validate::on_battlefield("at", found.at), &check)
    });
    battlefield.crates = crates.map(|(dropped, _)| Arc::new(dropped)).collect();
}

/// Each item of a list, with the checker for its place.
pub(super) fn with_places<T>(
    list: impl IntoIterator<Item = T>,
    check: Checker,
) -> impl Iterator<Item = (T, Checker)> {
    list.into_iter().enumerate().map(move |(index, item)| (item, check.at(index)))
}

/// Whether `count` things are within their limit.
fn fits(what: &str, count: usize, limit: usize) -> Result<(), Refusal> {
    validate::room_for(what, count.saturating_sub(1), limit)
}

fn passes(result: Result<(), Refusal>, check: &Checker) -> bool {
    check.accept(result.map_err(|refusal| refusal.message)).is_some()
}

pub(super) fn add_walkers(
    walkers: Vec<Walker>,
    battlefield: &mut BattlefieldState,
    check: &Checker,
) {
    for (walker, check) in with_places(walkers, check.at("walkers")) {
        let fault = find_living(&walker.walk.soldier, battlefield)
            .and_then(|_| walker.walk.check_route())
            .and_then(|()| validate::on_battlefield("from", walker.from));
        if passes(fault, &check)
            && check
                .at("stop")
                .ensure(walker.stop < walker.walk.route.len(), "the route is shorter")
        {
            check.ensure(battlefield.walkers.insert(walker), "its soldier has another walk");
        }
    }
}
