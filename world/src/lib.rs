#![doc = include_str!("../README.md")]

pub mod codes;

mod agenda;
mod arrival;
mod battle;
mod commands;
mod contracts;
mod events;
mod field;
mod gather;
mod host;
mod launch;
mod map;
mod march;
mod movement;
mod ownership;
mod patrol;
mod regions;
mod route;
mod rules;
mod save;
mod setup;
mod site;
mod view;
mod watch;

pub use commands::*;
pub use events::*;
pub use field::{
    AddJamming, AddMast, AddSoldier, AddWall, CrateView, EnlistSoldier, FieldRules, FieldSetup,
    FieldView, Figure, GetField, GetSightLine, GetWalls, JammingView, KillSoldier, LaySmoke,
    MastView, MoveSoldier, RemoveJamming, RemoveMast, RemoveSoldier, RemoveWall, RespawnSoldier,
    SetWeather, Side, Silhouette, SmokeView, SoldierKilled, SoldierRespawned, SoldierView, Stance,
    UpdateSoldier,
};
pub use rules::{TroopType, WorldRules};
use serde::Serialize;
pub use setup::{MapSetup, SiteSetup, WorldSetup};
pub use view::*;
use warfog_core::{
    Checker, Context, Declaration, Effects, Module, Section, Stage, Stateful,
    contracts::{Diplomacy, Marches, Sites, WorldMap},
    events::{
        BattleFought, PlayerEliminated, PlayerRevived, SiteAdded, SiteOwnerChanged, SiteRazed,
    },
};

#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::field::geometry::Walls;
}

/// The module that owns what physically exists. It provides [`WorldMap`], [`Sites`],
/// [`Marches`] and [`Battlefield`](warfog_core::contracts::Battlefield).
#[derive(Default)]
pub struct WorldModule {
    rules: WorldRules,
    map: map::Map,
    sites: site::SiteTable,
    marches: march::MarchTable,
    launches: launch::Launches,
    agenda: agenda::Agenda,
    changes: contracts::ChangeLog,
    field: field::Field,
}

warfog_core::register!(WorldModule);

impl Module for WorldModule {
    const ID: &'static str = "world";

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .provides::<dyn WorldMap>(|world| world)
            .provides::<dyn Sites>(|world| world)
            .provides::<dyn Marches>(|world| world)
            .uses::<dyn Diplomacy>()
            .timer(Stage::World, |world, _| world.agenda.next(), Self::run_next)
            .periodic(Self::periodic_steps)
            .command(Self::check_march, Self::launch)
            .command(Self::check_recall, Self::recall)
            .command(Self::check_speed_up, Self::speed_up)
            .command(Self::check_add_site, Self::add_site)
            .command(Self::check_set_garrison, Self::restock)
            .command(Self::check_adjust, Self::restock)
            .command(Self::check_set_owner, Self::set_owner)
            .command(Self::check_raze, Self::raze)
            .query(Self::map_view)
            .query(Self::site_views)
            .query(Self::march_views)
            .view(Self::view)
            .on(Self::start_watch)
            .on(Self::conscript)
            .on(Self::player_removed);
        module
            .publishes::<SiteAdded>()
            .publishes::<SiteRazed>()
            .publishes::<SiteOwnerChanged>()
            .publishes::<PlayerEliminated>()
            .publishes::<PlayerRevived>()
            .publishes::<BattleFought>()
            .publishes::<MarchStarted>()
            .publishes::<MarchArrived>()
            .publishes::<MarchTurnedBack>()
            .publishes::<MarchReturned>()
            .publishes::<MarchLost>()
            .publishes::<GatherEnded>()
            .publishes::<AttackEnded>()
            .publishes::<DefenceEnded>();
        field::declare(module);
    }
}

impl Stateful for WorldModule {
    type Rules = WorldRules;
    type Setup = WorldSetup;

    fn set_rules(&mut self, rules: WorldRules) {
        self.field.set_rules(rules.field.clone());
        self.rules = rules;
    }

    fn check_rules(&self, rules: &WorldRules, _: &Context<'_>, check: &Checker) {
        self.check_troops_in_use(rules, check);
    }

    fn set_up(&mut self, setup: WorldSetup, ctx: &Context<'_>, check: &Checker) {
        self.read_setup(setup, ctx, check);
    }

    fn save(&self) -> impl Serialize {
        self.saved()
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(saved) = section.read(check) {
            self.read_saved(saved, ctx, check);
        }
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        self.fit_to_roster(fx);
        self.fit_patrols(fx);
        self.plan_all();
        self.field.fit(fx);
    }
}
