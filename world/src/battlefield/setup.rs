//! The battlefield in a scenario.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Context, FieldBox, SoldierId, contracts::Weather};

use super::{
    commands::{AddJamming, AddMast, AddSoldier},
    loading::{self, with_places},
    routes::Walk,
    soldiers::SoldierState,
    state::BattlefieldState,
    walking,
};

/// The battlefield at the start, under `field` in World's section of a scenario.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(default, deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct FieldSetup {
    /// `clear` or `fog` until the host changes it. Without it the weather follows `fog_hours`.
    #[new(default)]
    pub weather: Option<Weather>,
    /// The soldiers.
    #[new(default)]
    pub soldiers: Vec<AddSoldier>,
    /// Those of them that are firing.
    pub firing: Vec<SoldierId>,
    /// Those of them that are dead, each with its crate.
    pub fallen: Vec<SoldierId>,
    /// The routes that they walk.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub routes: Vec<Walk>,
    /// The boxes that stop sight.
    #[new(default)]
    pub walls: Vec<FieldBox>,
    /// The radio masts.
    #[new(default)]
    pub masts: Vec<AddMast>,
    /// The jamming zones.
    #[new(default)]
    pub jamming: Vec<AddJamming>,
}

/// Fills an empty battlefield, and reports every fault.
pub(crate) fn set_up(
    setup: FieldSetup,
    battlefield: &mut BattlefieldState,
    ctx: &Context<'_>,
    check: &Checker,
) {
    let FieldSetup { weather, soldiers, firing, fallen, routes, walls, masts, jamming } = setup;
    battlefield.fixed_weather = weather;
    loading::add_soldiers(soldiers.into_iter().map(SoldierState::from), battlefield, ctx, check);
    loading::add_walls(walls, battlefield, check);
    loading::add_masts(masts, battlefield, ctx, check);
    loading::add_jamming(jamming, battlefield, check);
    for (id, check) in with_places(fallen, check.at("fallen")) {
        if let Some(soldier) = find_living(&id, battlefield, &check) {
            let dead = battlefield.drop_crate(soldier, ctx);
            battlefield.soldiers.put(dead, &battlefield.rules);
        }
    }
    for (walk, check) in with_places(routes, check.at("routes")) {
        let walk = walking::check_walk(walk, battlefield).map_err(|refusal| refusal.message);
        check
            .accept(walk)
            .into_iter()
            .for_each(|walk| walking::start_walk(walk, battlefield, ctx.now()));
    }
    for (id, check) in with_places(firing, check.at("firing")) {
        if let Some(soldier) = find_living(&id, battlefield, &check) {
            battlefield.soldiers.put(SoldierState { firing: true, ..soldier }, &battlefield.rules);
        }
    }
}

fn find_living(
    id: &SoldierId,
    battlefield: &BattlefieldState,
    check: &Checker,
) -> Option<SoldierState> {
    let Some(soldier) = battlefield.soldiers.get(id) else {
        check.unknown("soldier", id.as_str(), battlefield.soldiers.iter().map(|it| it.id.as_str()));
        return None;
    };
    let fault = format_args!("soldier {id:?} is among the fallen");
    check.ensure(soldier.alive, fault).then(|| soldier.clone())
}
