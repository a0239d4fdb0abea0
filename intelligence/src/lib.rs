#![doc = include_str!("../README.md")]

mod commands;
mod contact;
mod contracts;
mod course;
mod crowd;
mod estimate;
mod events;
mod exchange;
mod fog;
mod lines;
mod lookout;
mod outlook;
mod picture;
mod recon;
mod rules;
mod sample;
mod save;
mod sites;
mod tracks;
mod view;

use std::cell::RefCell;

pub use commands::{SetObservationLevel, StartRecon};
pub use events::*;
pub use exchange::{Export, Exported, Import, Imported};
pub use lines::{LineError, LineSection};
pub use rules::{EstimateKind, IntelligenceRules, IntelligenceSetup, ReconHours};
use serde::Serialize;
pub use sites::{Forecast, GetForecast, GetSite, GetSites, Knowledge, KnownGarrison, KnownSite};
pub use view::{
    FogView, GetContacts, GetFog, GetObservationLevel, GetReconDuration, GetReports, GetVisibility,
    IntelligenceView,
};
use warfog_core::{
    Checker, Context, Declaration, Effects, Millis, Module, Section, Stateful,
    contracts::{Intelligence, Marches, Sight, SightConditions, Sites, WorldMap},
    events::{PlayerAdded, TeamChanged},
};

#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::{
        crowd::Crowd,
        fog::{Canvas, CellSet, Fog, Source, Walls},
    };
}

/// The module that keeps each player's picture of the map. It provides [`Intelligence`] and
/// [`Sight`].
#[derive(Default)]
pub struct IntelligenceModule {
    rules: IntelligenceRules,
    game_hour: Millis,
    pictures: picture::Pictures,
    tracks: tracks::Tracks,
    progress: sample::Progress,
    lookout: lookout::Lookout,
    easel: RefCell<outlook::Easel>,
    scratch: sample::Scratch,
}

warfog_core::register!(IntelligenceModule);

impl Module for IntelligenceModule {
    const ID: &'static str = "intelligence";

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .provides::<dyn Intelligence>(|module| module)
            .driven_through::<dyn Intelligence>(|module| module)
            .provides::<dyn Sight>(|module| module)
            .requires::<dyn WorldMap>()
            .uses::<dyn Sites>()
            .uses::<dyn Marches>()
            .uses::<dyn SightConditions>()
            .periodic(Self::samples_in)
            .command(Self::check_level, Self::set_level)
            .command(Self::check_recon, Self::start_recon)
            .command(Self::check_import, Self::import)
            .query(Self::export)
            .query(Self::visibility_view)
            .query(Self::fog_view)
            .query(Self::contact_views)
            .query(Self::report_views)
            .query(Self::level_view)
            .query(Self::duration_view)
            .query(Self::site_view)
            .query(Self::site_views)
            .query(Self::forecast)
            .view(Self::view)
            .on(|module, _: &PlayerAdded, fx| module.roster_changed(fx))
            .on(|module, _: &TeamChanged, fx| module.roster_changed(fx))
            .on(Self::player_removed)
            .on(Self::identify_army)
            .on(Self::track_cells);
        module
            .publishes::<ArmySpotted>()
            .publishes::<ArmyIdentified>()
            .publishes::<ArmyLostContact>()
            .publishes::<ObservationSkipped>()
            .publishes::<ReconStarted>()
            .publishes::<ReconCompleted>()
            .publishes::<ReconFailed>();
    }
}

impl Stateful for IntelligenceModule {
    type Rules = IntelligenceRules;
    type Setup = IntelligenceSetup;

    fn set_rules(&mut self, rules: IntelligenceRules) {
        self.stand_down();
        // A marker that has expired must not come back under a longer limit.
        let (now, kept) = (self.progress.observed_to, self.rules.last_contact_ms);
        self.pictures.iter_mut().for_each(|picture| picture.contacts.forget(now, kept));
        self.rules = rules;
    }

    fn set_up(&mut self, setup: IntelligenceSetup, ctx: &Context<'_>, check: &Checker) {
        self.pictures.seat_all(ctx.roster());
        for (player, level) in setup.observation_level {
            let check = check.at("observation_level").at(&player);
            ctx.roster().check(&player, &check);
            if let (Some(picture), Some(level)) =
                (self.pictures.get_mut(&player), check.accept(rules::check_level(level)))
            {
                picture.level = level;
            }
        }
        if let Some(marches) = ctx.get::<dyn Marches>() {
            self.rules.check_pace(marches.ms_per_cell(), check);
        }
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
        self.game_hour = fx.game_rules().game_hour_ms;
        self.rebuild(fx);
    }
}
