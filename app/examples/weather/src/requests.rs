//! The command, the query and the event.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, Audience, Context, Effects, Host, Millis, Refusal,
    contracts::{SiteKind, WorldMap},
};

use crate::{Sky, Weather};

warfog_core::requests! {
    Command "weather.set_sky": SetSky => ();
    Query "weather.report": GetReport => Report;
}

warfog_core::events! {
    "weather.sky_changed": SkyChanged, |_| Audience::Everyone,
        "the sky turns to {sky}, and sight is at {sight_percent}%";
}

/// Starts a spell of the host's choice.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetSky {
    /// Its sky.
    pub sky: Sky,
    /// How long it lasts; `spell_ms` by default.
    pub for_ms: Option<Millis>,
}

/// The weather as the caller knows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetReport {}

/// The weather as one caller knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    /// The sky now.
    pub sky: Sky,
    /// When this spell ends.
    pub until_ms: Millis,
    /// The sky after that, for the host and for a player with a tower.
    pub forecast: Option<Sky>,
}

/// The sky is another.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SkyChanged {
    /// The new one.
    pub sky: Sky,
    /// What it leaves of every sight radius.
    pub sight_percent: u32,
}

impl Weather {
    /// The caller's type, `Host`, is what keeps players out.
    pub(crate) fn check_sky(
        &self,
        _: &Host,
        command: SetSky,
        _: &Context<'_>,
    ) -> Result<(Sky, Millis), Refusal> {
        match command.for_ms.unwrap_or(self.rules.spell_ms) {
            Millis::ZERO => Err(Refusal::bad_request("for_ms: a spell lasts at least 1 ms")),
            length => Ok((command.sky, length)),
        }
    }

    pub(crate) fn set_sky(&mut self, (sky, length): (Sky, Millis), fx: &mut Effects<'_>) {
        self.begin_spell(sky, length, fx);
    }

    pub(crate) fn report(&self, caller: &Actor, ctx: &Context<'_>) -> Report {
        let has_earned_it = caller.player().is_none_or(|player| {
            let sites = ctx.require::<dyn WorldMap>().sites_of(player);
            sites.iter().any(|site| site.kind == SiteKind::Tower)
        });
        let forecast = has_earned_it.then(|| self.next_sky(ctx));
        Report { sky: self.spell.sky, until_ms: self.spell.until_ms, forecast }
    }
}
