//! The battlefield as it is saved. The refusal of a damaged save quotes the names of these types.

use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, Checker, Context, FieldBox, FieldPoint, Millis, PlayerId, SoldierId,
    contracts::{Card, Crate, Weather},
};

use super::{
    commands::{AddJamming, AddMast},
    crates::DroppedCrate,
    loading,
    routes::{Walk, Walker},
    rules::Stance,
    smoke,
    soldiers::SoldierState,
    state::BattlefieldState,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedField<'a> {
    weather: Option<Weather>,
    soldiers: Vec<Trooper>,
    /// The ids of removed soldiers.
    retired: BTreeSet<SoldierId>,
    walls: Vec<FieldBox>,
    masts: Vec<AddMast>,
    jamming: Vec<AddJamming>,
    smoke: Vec<Cloud>,
    crates: Vec<Dropped<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    walkers: Vec<SavedWalker>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedWalker {
    walk: Arc<Walk>,
    stop: usize,
    from: FieldPoint,
    leaves_ms: Millis,
    due_ms: Millis,
}

/// A soldier.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Trooper {
    id: SoldierId,
    player: PlayerId,
    card: Arc<Card>,
    squad: Arc<str>,
    at: FieldPoint,
    stance: Stance,
    in_window: bool,
    firing: bool,
    alive: bool,
    life: u32,
    army: Option<ArmyId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cloud {
    ends_ms: Millis,
    at: FieldPoint,
    radius_mm: u32,
}

/// A crate.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Dropped<'a> {
    contents: Cow<'a, Crate>,
    ends_ms: Option<Millis>,
}

pub(crate) fn save(battlefield: &BattlefieldState) -> SavedField<'_> {
    let masts = battlefield.masts.iter().map(|(player, id, at)| AddMast::new(id, player, *at));
    let jamming = battlefield
        .jamming
        .iter()
        .map(|(id, zone)| AddJamming::new(id, zone.centre, zone.radius_mm));
    let cloud = |smoke::Cloud { ends_ms, at, radius_mm }| Cloud { ends_ms, at, radius_mm };
    let crates = battlefield.crates.iter().map(|DroppedCrate { contents, ends_ms }| Dropped {
        contents: Cow::Borrowed(contents),
        ends_ms: *ends_ms,
    });
    let walker = |Walker { walk, stop, from, leaves_ms, due_ms }| SavedWalker {
        walk,
        stop,
        from,
        leaves_ms,
        due_ms,
    };
    SavedField {
        walkers: battlefield.walkers.iter().cloned().map(walker).collect(),
        weather: battlefield.fixed_weather,
        soldiers: battlefield.soldiers.iter().cloned().map(Trooper::from).collect(),
        retired: battlefield.removed_ids.clone(),
        walls: battlefield.all_walls(),
        masts: masts.collect(),
        jamming: jamming.collect(),
        smoke: battlefield.smoke.iter().map(cloud).collect(),
        crates: crates.collect(),
    }
}

/// Fills an empty battlefield, and reports whatever no game could have saved.
pub(crate) fn restore(
    saved: SavedField<'_>,
    battlefield: &mut BattlefieldState,
    ctx: &Context<'_>,
    check: &Checker,
) {
    let SavedField { weather, soldiers, retired, walls, masts, jamming, smoke, crates, walkers } =
        saved;
    let cloud = |Cloud { ends_ms, at, radius_mm }| smoke::Cloud { ends_ms, at, radius_mm };
    let dropped =
        |Dropped { contents, ends_ms }| DroppedCrate { contents: contents.into_owned(), ends_ms };
    (battlefield.fixed_weather, battlefield.removed_ids) = (weather, retired);
    loading::add_soldiers(soldiers.into_iter().map(SoldierState::from), battlefield, ctx, check);
    loading::add_walls(walls, battlefield, check);
    loading::add_smoke(smoke.into_iter().map(cloud).collect(), battlefield, check);
    loading::add_masts(masts, battlefield, ctx, check);
    loading::add_jamming(jamming, battlefield, check);
    loading::add_crates(crates.into_iter().map(dropped), battlefield, ctx, check);
    let walker = |SavedWalker { walk, stop, from, leaves_ms, due_ms }| Walker {
        walk,
        stop,
        from,
        leaves_ms,
        due_ms,
    };
    loading::add_walkers(walkers.into_iter().map(walker).collect(), battlefield, check);
}

impl From<SoldierState> for Trooper {
    fn from(soldier: SoldierState) -> Self {
        let SoldierState {
            id,
            player,
            card,
            squad,
            at,
            stance,
            in_window,
            firing,
            alive,
            life,
            army,
        } = soldier;
        Self { id, player, card, squad, at, stance, in_window, firing, alive, life, army }
    }
}

impl From<Trooper> for SoldierState {
    fn from(soldier: Trooper) -> Self {
        let Trooper { id, player, card, squad, at, stance, in_window, firing, alive, life, army } =
            soldier;
        Self { id, player, card, squad, at, stance, in_window, firing, alive, life, army }
    }
}
