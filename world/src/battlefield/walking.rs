//! Moving the soldiers that have a route, a step at a time.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{Effects, FieldPoint, Millis, Refusal, SoldierId};

use super::{
    routes::{Walk, Walker},
    rules::Stance,
    scenery_commands, soldier_commands,
    soldiers::SoldierState,
    state::BattlefieldState,
};

/// A walking soldier is moved once in this time.
const STEP: Millis = Millis::new(250);

#[derive(Debug, Default)]
pub(super) struct Walkers {
    all: BTreeMap<SoldierId, Walker>,
    by_due: BTreeSet<(Millis, SoldierId)>,
}

impl Walkers {
    pub fn iter(&self) -> impl Iterator<Item = &Walker> {
        self.all.values()
    }

    /// Returns whether the soldier had no other walk.
    pub fn insert(&mut self, walker: Walker) -> bool {
        let id = walker.walk.soldier.clone();
        let is_new = self.remove(&id).is_none();
        self.by_due.insert((walker.due_ms, id.clone()));
        self.all.insert(id, walker);
        is_new
    }

    pub fn remove(&mut self, id: &SoldierId) -> Option<Walker> {
        let walker = self.all.remove(id)?;
        self.by_due.remove(&(walker.due_ms, id.clone()));
        Some(walker)
    }
}

/// Returns the walk with where its soldier stands.
pub(crate) fn check_walk(
    walk: Walk,
    battlefield: &BattlefieldState,
) -> Result<(Walk, FieldPoint), Refusal> {
    let from = soldier_commands::find_living(&walk.soldier, battlefield)?.at;
    walk.check_route().map(|()| (walk, from))
}

pub(crate) fn start_walk(
    (walk, from): (Walk, FieldPoint),
    battlefield: &mut BattlefieldState,
    now: Millis,
) {
    battlefield.walkers.remove(&walk.soldier);
    if !walk.route.is_empty() {
        let walker =
            Walker { walk: walk.into(), stop: 0, from, leaves_ms: now, due_ms: now + STEP };
        battlefield.walkers.insert(walker);
    }
}

pub(crate) fn next_step(battlefield: &BattlefieldState) -> Option<Millis> {
    battlefield.walkers.by_due.first().map(|(due, _)| *due)
}

/// The most steps that one soldier takes in `span`.
pub(crate) fn steps_in(span: Millis, battlefield: &BattlefieldState) -> u64 {
    let is_endless = battlefield.walkers.iter().any(|walker| walker.walk.repeat);
    if is_endless { span.get() / STEP.get() } else { 0 }
}

/// Moves the soldier whose step is due first.
pub(crate) fn step(battlefield: &mut BattlefieldState, fx: &mut Effects<'_>) {
    let (now, first) = (fx.now(), battlefield.walkers.by_due.first().cloned());
    let Some(mut walker) = first.and_then(|(_, id)| battlefield.walkers.remove(&id)) else {
        return;
    };
    let Some(soldier) = battlefield.soldiers.get(&walker.walk.soldier).cloned() else { return };
    let (walk, on_the_way) = (walker.walk.clone(), walker.position(now));
    let stop = &walk.route[walker.stop];
    let (at, stance) = on_the_way.map_or((stop.at, stop.stance), |at| (at, Stance::Standing));
    soldier_commands::update(
        SoldierState { at, stance, in_window: false, ..soldier },
        battlefield,
        fx,
    );
    if on_the_way.is_none() {
        // On a battlefield that is full of smoke, it throws none.
        let smoke = stop.smoke.clone().map(|it| scenery_commands::check_smoke(it, battlefield, fx));
        smoke
            .into_iter()
            .flatten()
            .for_each(|cloud| scenery_commands::add_smoke(cloud, battlefield, fx));
        (walker.stop, walker.from) = ((walker.stop + 1) % walk.route.len(), stop.at);
        walker.leaves_ms = now + stop.wait_ms;
        if walker.stop == 0 && !walk.repeat {
            return;
        }
    }
    walker.due_ms = walker.leaves_ms.max(now) + STEP;
    battlefield.walkers.insert(walker);
}
