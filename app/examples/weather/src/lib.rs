//! Weather that shortens sight: an example of a module that another team writes.
//!
//! The sky is rolled anew after each spell. Everybody sees it, and a player with a tower also gets
//! the forecast. `docs/modules.md` in Warfog's repository walks through this crate.

mod requests;
mod rules;
mod save;

pub use requests::{GetReport, Report, SetSky, SkyChanged};
pub use rules::{Sky, WeatherRules, WeatherSetup};
use warfog_core::{
    Context, Declaration, Effects, Millis, Module, PlayerId, Stage,
    contracts::{SightConditions, WorldMap},
};

/// The weather over the whole map. It provides [`SightConditions`].
#[derive(Default)]
pub struct Weather {
    rules: WeatherRules,
    spell: save::Spell,
}

warfog_core::register!(Weather);

impl Module for Weather {
    const ID: &'static str = "weather";

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .provides::<dyn SightConditions>(|weather| weather)
            .requires::<dyn WorldMap>()
            .command(Self::check_sky, Self::set_sky)
            .query(|weather, caller, _: GetReport, ctx| Ok(weather.report(caller, ctx)))
            .view(|weather, caller, _, ctx| Ok(weather.report(caller, ctx)))
            .publishes::<SkyChanged>()
            .timer(Stage::World, |weather, _| Some(weather.spell.until_ms), Self::end_spell)
            .periodic(|weather, span| span.get() / weather.rules.spell_ms.get());
    }
}

impl SightConditions for Weather {
    fn sight_percent(&self, _: &PlayerId) -> u32 {
        self.rules.sight_percent(self.spell.sky)
    }
}

impl Weather {
    /// A roll is keyed by what it is about, so the forecast and the change itself agree.
    fn next_sky(&self, ctx: &Context<'_>) -> Sky {
        self.rules.sky(ctx.rolls().roll("weather.sky").number(self.spell.until_ms.get()))
    }

    fn end_spell(&mut self, fx: &mut Effects<'_>) {
        self.begin_spell(self.next_sky(fx), self.rules.spell_ms, fx);
    }

    fn begin_spell(&mut self, sky: Sky, length: Millis, fx: &mut Effects<'_>) {
        if sky != self.spell.sky {
            fx.publish(SkyChanged { sky, sight_percent: self.rules.sight_percent(sky) });
        }
        self.spell = save::Spell { sky, until_ms: fx.now() + length };
    }
}
