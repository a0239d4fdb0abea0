//! The commands and queries, as types.

use std::collections::BTreeMap;

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Area, MapPoint, PlayerId, Refusal, SiteId, unknown_name};

use crate::{
    BordersView, CityCultureRules, CityView, NationView, Price, Specialists, TerritoryView,
};

warfog_core::requests! {
    Command "city-culture.set_luxury_rate": SetLuxuryRate => ();
    Command "city-culture.change_government": ChangeGovernment => ();
    Command "city-culture.build": Build => ();
    Command "city-culture.hurry": Hurry => Price;
    Command "city-culture.draft": Draft => ();
    Command "city-culture.set_specialists": SetSpecialists => ();
    Command "city-culture.set_yields": SetYields => ();
    Command "city-culture.grant_tech": GrantTech => ();
    Command "city-culture.grant_luxury": GrantLuxury => ();
    Command "city-culture.revoke_luxury": RevokeLuxury => ();
    Command "city-culture.set_difficulty": SetDifficulty => ();
    Command "city-culture.adjust_treasury": AdjustTreasury => u64;
    Query "city-culture.city": GetCity => CityView;
    Query "city-culture.nation": GetNation => NationView;
    Query "city-culture.calming_rate": GetCalmingRate => Option<u32>;
    Query "city-culture.territory": GetTerritory => TerritoryView;
    Query "city-culture.borders": GetBorders => BordersView;
    Query "city-culture.rules": GetCityCultureRules => CityCultureRules;
}

warfog_core::plain_requests! {
    /// The lowest luxury rate at which none of the caller's cities has unrest, or null if no rate
    /// is enough.
    GetCalmingRate;
    /// The rules in force, with the tables of buildings and governments. They are no secret.
    GetCityCultureRules;
}

/// Sets the share of the caller's commerce that goes to luxury.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetLuxuryRate {
    /// From 0 to `max_luxury_rate`.
    pub rate: u32,
}

/// Starts the way through anarchy to another government. During anarchy it changes what comes
/// after, and the wait goes on.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChangeGovernment {
    /// A row of `governments`.
    #[new(into)]
    pub government: String,
}

/// Chooses what a city builds. The shields that it has gathered go toward the new choice.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Build {
    /// The city.
    #[new(into)]
    pub city: SiteId,
    /// A row of `buildings`.
    #[new(into)]
    pub building: String,
}

/// Completes a city's building at once, for citizens or gold as the government has it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hurry {
    /// The city.
    #[new(into)]
    pub city: SiteId,
}

/// Turns one citizen into soldiers of the garrison.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Draft {
    /// The city.
    #[new(into)]
    pub city: SiteId,
}

/// Replaces a city's specialists. Everybody else who does not resist is a labourer.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetSpecialists {
    /// The city.
    #[new(into)]
    pub city: SiteId,
    /// How many of each kind.
    pub specialists: Specialists,
}

/// The host sets what a city takes in each turn. What is left out stays as it is.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct SetYields {
    /// The city.
    #[new(into)]
    #[setters(skip)]
    pub city: SiteId,
    /// The surplus of food.
    #[new(default)]
    pub food: Option<u64>,
    /// Shields for construction.
    #[new(default)]
    pub shields: Option<u64>,
    /// Commerce, for luxury and the treasury.
    #[new(default)]
    pub commerce: Option<u64>,
    /// Culture from other streams than buildings.
    #[new(default)]
    pub extra_culture: Option<u64>,
}

/// The host teaches a nation a technology, which can make buildings obsolete.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GrantTech {
    /// The nation.
    #[new(into)]
    pub player: PlayerId,
    /// Any name.
    #[new(into)]
    pub tech: String,
}

/// The host gives a luxury to all of a nation's cities.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GrantLuxury {
    /// The nation.
    #[new(into)]
    pub player: PlayerId,
    /// Any name.
    #[new(into)]
    pub luxury: String,
}

/// The host takes back a luxury that it granted.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RevokeLuxury {
    /// The nation.
    #[new(into)]
    pub player: PlayerId,
    /// The luxury.
    #[new(into)]
    pub luxury: String,
}

/// The host changes a nation's difficulty.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetDifficulty {
    /// The nation.
    #[new(into)]
    pub player: PlayerId,
    /// A row of `difficulties`.
    #[new(into)]
    pub difficulty: String,
}

/// The host pays into a treasury or out of it, and is told what it then holds.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AdjustTreasury {
    /// The nation.
    #[new(into)]
    pub player: PlayerId,
    /// The amount, below 0 to take. It is refused if the treasury holds too little.
    pub gold: i64,
}

/// One of the caller's cities. The host can ask for any.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetCity {
    /// The city.
    #[new(into)]
    pub city: SiteId,
}

/// The caller's nation.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetNation {
    /// Whose, when the host asks.
    #[new(default)]
    #[setters(into)]
    pub player: Option<PlayerId>,
}

/// Who holds the cell under a point as far as the caller knows, and why.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetTerritory {
    /// The point.
    #[new(into)]
    pub at: MapPoint,
}

/// The held cells as far as the caller knows them.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetBorders {
    /// The cells to cover; the whole map by default.
    #[new(default)]
    pub area: Option<Area>,
}

/// Refuses a request that names a row which `table` lacks.
pub(crate) fn find_row<Row>(
    what: &str,
    table: &BTreeMap<String, Row>,
    name: &str,
) -> Result<(), Refusal> {
    if table.contains_key(name) {
        return Ok(());
    }
    let mut refusal = Refusal::not_found(what, name);
    refusal.message = unknown_name(what, name, table.keys());
    Err(refusal)
}
