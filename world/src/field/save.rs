//! The field in a scenario and in a save.

use std::{collections::BTreeSet, sync::Arc};

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Context, FieldBox, Refusal, SoldierId, contracts::Weather};

use super::{
    AddJamming, AddMast, AddSoldier, Field,
    geometry::Sphere,
    props::{Cloud, Dropped},
    troops::Trooper,
    validate,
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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedField {
    weather: Option<Weather>,
    soldiers: Vec<Trooper>,
    retired: BTreeSet<SoldierId>,
    walls: Vec<FieldBox>,
    masts: Vec<AddMast>,
    jamming: Vec<AddJamming>,
    smoke: Vec<Cloud>,
    crates: Vec<Arc<Dropped>>,
}

impl Field {
    pub fn set_up(&mut self, setup: FieldSetup, ctx: &Context<'_>, check: &Checker) {
        let FieldSetup { weather, soldiers, firing, fallen, walls, masts, jamming } = setup;
        let soldiers = soldiers.into_iter().map(Trooper::from).collect();
        let (retired, smoke, crates) = Default::default();
        let start = SavedField { weather, soldiers, retired, walls, masts, jamming, smoke, crates };
        self.restore(start, ctx, check);
        for (id, check) in places(fallen, check.at("fallen")) {
            if let Some(trooper) = self.living_at_start(&id, &check) {
                let dead = self.fall(trooper, ctx);
                self.troops.put(dead, &self.rules);
            }
        }
        for (id, check) in places(firing, check.at("firing")) {
            if let Some(trooper) = self.living_at_start(&id, &check) {
                self.troops.put(Trooper { firing: true, ..trooper }, &self.rules);
            }
        }
    }

    fn living_at_start(&self, id: &SoldierId, check: &Checker) -> Option<Trooper> {
        let Some(trooper) = self.troops.get(id) else {
            check.unknown("soldier", id.as_str(), self.troops.iter().map(|it| it.id.as_str()));
            return None;
        };
        let fault = format_args!("soldier {id:?} is among the fallen");
        check.ensure(trooper.alive, fault).then(|| trooper.clone())
    }

    pub fn save(&self) -> SavedField {
        let masts = self.masts.iter().map(|(player, id, at)| AddMast::new(id, player, *at));
        let zones = self.jamming.zones.iter();
        SavedField {
            weather: self.weather,
            soldiers: self.troops.iter().cloned().collect(),
            retired: self.retired.clone(),
            walls: self.all_walls(),
            masts: masts.collect(),
            jamming: zones
                .map(|(id, zone)| AddJamming::new(id, zone.centre, zone.radius_mm))
                .collect(),
            smoke: self.smoke.clouds.iter().copied().collect(),
            crates: self.crates.dropped.iter().cloned().collect(),
        }
    }

    /// Takes in only what passes its checks, so that nothing out of range reaches an index.
    pub fn restore(&mut self, saved: SavedField, ctx: &Context<'_>, check: &Checker) {
        (self.weather, self.retired) = (saved.weather, saved.retired);
        for (trooper, check) in places(saved.soldiers, check.at("soldiers")) {
            ctx.roster().check(&trooper.player, &check.at("player"));
            check.ensure(trooper.alive || !trooper.firing, "a dead soldier is firing");
            if passes(self.admit_soldier(&trooper), &check) {
                self.troops.muster(trooper);
            }
        }
        self.troops.reindex(&self.rules);

        let fits = |what, count: usize, limit| validate::room(what, count.saturating_sub(1), limit);
        if passes(fits("walls", saved.walls.len(), validate::WALLS), &check.at("walls")) {
            let walls = places(saved.walls, check.at("walls"));
            let walls = walls.filter(|(wall, check)| passes(validate::wall(*wall), check));
            self.walls = walls.map(|(wall, _)| wall).collect();
        }
        if passes(fits("clouds of smoke", saved.smoke.len(), validate::CLOUDS), &check.at("smoke"))
        {
            for (cloud, check) in places(saved.smoke, check.at("smoke")) {
                if passes(validate::sphere(cloud.sphere()), &check) {
                    self.smoke.add(cloud);
                }
            }
        }
        for (AddMast { id, player, at }, check) in places(saved.masts, check.at("masts")) {
            ctx.roster().check(&player, &check.at("player"));
            if passes(self.admit_mast(&id, at), &check) {
                self.masts.add(id, player, at);
            }
        }
        for (AddJamming { id, at, radius_mm }, check) in places(saved.jamming, check.at("jamming"))
        {
            let zone = Sphere { centre: at, radius_mm };
            if passes(self.admit_jamming(&id, zone), &check) {
                self.jamming.add(id, zone);
            }
        }

        let mut ids = BTreeSet::new();
        let crates = places(saved.crates, check.at("crates")).filter(|(dropped, check)| {
            let (found, check) = (&dropped.contents, check.at("contents"));
            ctx.roster().check(&found.player, &check.at("player"));
            let known =
                self.troops.get(&found.soldier).is_some() || self.retired.contains(&found.soldier);
            check
                .at("soldier")
                .ensure(known, format_args!("no soldier {:?} has ever joined", found.soldier));
            passes(validate::fresh_id("crate", &found.id, !ids.insert(found.id.clone())), &check)
                && passes(validate::card(&found.card), &check.at("card"))
                && passes(validate::on_field("at", found.at), &check)
        });
        self.crates = crates.map(|(dropped, _)| dropped).collect();
    }
}

/// Each item of a list, with the checker for its place.
fn places<T>(list: Vec<T>, check: Checker) -> impl Iterator<Item = (T, Checker)> {
    list.into_iter().enumerate().map(move |(index, item)| (item, check.at(index)))
}

fn passes(result: Result<(), Refusal>, check: &Checker) -> bool {
    check.accept(result.map_err(|refusal| refusal.message)).is_some()
}
