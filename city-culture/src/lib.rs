#![doc = include_str!("../README.md")]

pub mod codes;

mod borders;
mod city;
mod commands;
mod construction;
mod culture;
mod events;
mod government;
mod host;
mod memory;
mod mood;
mod nation;
mod ownership;
mod queries;
mod rules;
mod save;
mod setup;
mod state;
mod tables;
mod trade;
mod turn;
mod view;

pub use city::{Specialists, Yields};
pub use commands::*;
pub use events::*;
pub use mood::{
    Feeling, Influence, Labourers, Mood, MoodCause, MoodSource, Origin, Pool, Transition,
};
pub use rules::{AgeBonus, CityCultureRules, MAX_POPULATION};
pub use setup::{BuildingSetup, CityCultureSetup, CitySetup, Deposit, Foreigners, NationSetup};
pub use state::CityCultureModule;
pub use tables::{Building, Difficulty, Government, Payment, Relief};
pub use view::*;
use warfog_core::{
    Actor, Declaration, Module, Stage,
    contracts::{Cities, Diplomacy, Sight, Sites, Territory, TrackedCellsSeen, WorldMap},
};

const ID: &str = "city-culture";

warfog_core::register!(CityCultureModule);

impl Module for CityCultureModule {
    const ID: &'static str = ID;

    fn declare(module: &mut Declaration<'_, Self>) {
        module.stateful().view(Self::view);
        module.requires::<dyn WorldMap>().requires::<dyn Sites>();
        module.uses::<dyn Sight>().uses::<dyn Diplomacy>();
        module.provides::<dyn Territory>(|module| module).provides::<dyn Cities>(|module| module);
        module
            .each_turn(Stage::Culture, Self::culture_step)
            .each_turn(Stage::Mood, Self::mood_step)
            .each_turn(Stage::Growth, Self::growth_step);
        module
            .on(Self::on_player_added)
            .on(Self::on_player_removed)
            .on(Self::on_site_added)
            .on(Self::on_owner_changed)
            .on(Self::on_site_razed)
            .on(Self::on_war_ended)
            .on(Self::on_revolt)
            .on(|module, seen: &TrackedCellsSeen, _| {
                module.memory.refresh(&seen.player, &seen.cells)
            });
        module
            .command(Self::check_luxury_rate, Self::set_luxury_rate)
            .command(Self::check_government, Self::change_government)
            .command(Self::check_build, Self::build)
            .command(Self::check_hurry, Self::hurry)
            .command(Self::check_draft, Self::draft)
            .command(Self::check_specialists, Self::set_specialists);
        host::declare(module);
        module
            .query(Self::get_city)
            .query(Self::get_nation)
            .query(Self::get_calming_rate)
            .query(Self::get_territory)
            .query(Self::get_borders)
            .query(|module, _: &Actor, _: GetCityCultureRules, _| Ok(module.rules.clone()));
        module
            .publishes::<CityFounded>()
            .publishes::<CultureLevelChanged>()
            .publishes::<CityGrew>()
            .publishes::<UnrestWarned>()
            .publishes::<DisorderStarted>()
            .publishes::<DisorderEnded>()
            .publishes::<BuildingCompleted>()
            .publishes::<ConstructionCancelled>()
            .publishes::<ResistanceStarted>()
            .publishes::<ResistanceEnded>()
            .publishes::<AnarchyStarted>()
            .publishes::<GovernmentChanged>()
            .publishes::<CulturalVictory>();
    }
}
