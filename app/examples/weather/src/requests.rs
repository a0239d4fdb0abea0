//! The command, the query and the event.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Audience, Millis};

use crate::rules::Sky;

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
// Intelligence has a `Report` too, and generated types would call one of the two `Report2`.
#[schemars(rename = "WeatherReport")]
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
