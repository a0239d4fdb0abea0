//! The module's state, and which function handles each request.

use serde::Serialize;
use warfog_core::{
    Checker, Context, Declaration, Effects, Host, Module, Section, Stage, Stateful, TerrainGrid,
    contracts::{Landmarks, MapShape, WorldMap},
};

use super::{
    commands,
    contents::Contents,
    rules::{HostMapRules, MODULE_ID},
    setup::HostMapSetup,
};

/// The module `host-map`. It provides [`WorldMap`] from the sites and marches that the host sends.
///
/// It is not in the registry, since it cannot be in one game with World. `GameModules` adds it to a
/// game whose scenario names it.
pub struct HostMapModule {
    pub(super) terrain: TerrainGrid,
    pub(super) contents: Contents,
}

impl Default for HostMapModule {
    fn default() -> Self {
        let terrain = HostMapSetup::default().read_terrain(&Checker::default());
        Self { terrain, contents: Contents::default() }
    }
}

impl Module for HostMapModule {
    const ID: &'static str = MODULE_ID;

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .provides::<dyn WorldMap>(|m| m)
            .provides::<dyn MapShape>(|m| m)
            .provides::<dyn Landmarks>(|m| m)
            .command(
                |m, _: &Host, update, _| commands::check_update(update, &m.terrain),
                |m, update, fx| commands::update(update, &mut m.terrain, &mut m.contents, fx),
            )
            .command(
                |_, _: &Host, command, ctx| commands::check_recon(command, ctx),
                |_, watch, fx| fx.send(watch),
            )
            .timer(Stage::World, |m, _| m.contents.next_due(), Self::fit);
    }
}

impl Stateful for HostMapModule {
    type Rules = HostMapRules;
    type Setup = HostMapSetup;

    fn set_rules(&mut self, _: HostMapRules) {}

    fn set_up(&mut self, setup: HostMapSetup, ctx: &Context<'_>, check: &Checker) {
        (self.terrain, self.contents) = setup.read(ctx.now(), check);
    }

    fn save(&self) -> impl Serialize {
        HostMapSetup::write(&self.terrain, &self.contents)
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(setup) = section.read(check) {
            self.set_up(setup, ctx, check);
        }
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        self.contents.advance_to(fx.now());
        self.contents.announce_departures(fx);
    }
}
