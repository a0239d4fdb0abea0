#![doc = include_str!("../README.md")]

pub mod codes;

mod ai;
mod charges;
mod commands;
mod events;
mod peace;
mod queries;
mod relations;
mod rules;
mod save;
mod setup;
mod state;
mod view;
mod war;
mod weariness;

pub use commands::*;
pub use events::*;
pub use rules::{AiRules, DiplomacyRules, WearinessMode, WearinessPoints};
pub use setup::{DiplomacySetup, WearinessSetup};
pub use state::DiplomacyModule;
pub use view::*;
use warfog_core::{
    Declaration, Module, Stage,
    contracts::{Cities, Diplomacy, Intelligence, Sites, Territory, WorldMap},
    events::{PlayerEliminated, PlayerRemoved, TeamChanged},
};
pub use weariness::WearinessCause;

const ID: &str = "diplomacy";

warfog_core::register!(DiplomacyModule);

impl Module for DiplomacyModule {
    const ID: &'static str = ID;

    fn declare(module: &mut Declaration<'_, Self>) {
        module.stateful().view(Self::view).provides::<dyn Diplomacy>(|module| module);
        module.uses::<dyn WorldMap>().uses::<dyn Sites>().uses::<dyn Intelligence>();
        module.uses::<dyn Territory>().uses::<dyn Cities>();
        module
            .timer(Stage::World, Self::next_deadline, Self::expire_offer)
            .each_turn(Stage::Weariness, Self::weariness_step)
            .each_turn(Stage::Growth, Self::ai_step)
            .interrupts(Self::floor);
        module
            .on(Self::on_battle)
            .on(Self::on_owner_changed)
            .on(Self::on_ai_turn)
            .on(Self::on_forfeit)
            .on(|module, event: &PlayerEliminated, fx| module.follow_roster(&event.player, fx))
            .on(|module, event: &PlayerRemoved, fx| module.follow_roster(&event.player, fx))
            .on(|module, event: &TeamChanged, fx| module.follow_roster(&event.player, fx));
        module
            .command(Self::check_declaration, Self::declare_war)
            .command(Self::check_proposal, Self::propose)
            .command(Self::check_answer, Self::resolve)
            .command(Self::check_record, Self::record)
            .query(Self::get_relation)
            .query(Self::get_offers)
            .query(Self::get_stance);
        module
            .publishes::<WarDeclared>()
            .publishes::<WarLapsed>()
            .publishes::<PeaceProposed>()
            .publishes::<PeaceSigned>()
            .publishes::<PeaceRefused>()
            .publishes::<OfferCancelled>()
            .publishes::<TreatyBroken>()
            .publishes::<WearinessCharged>()
            .publishes::<WearinessLevelChanged>()
            .publishes::<AiDecided>();
    }
}
