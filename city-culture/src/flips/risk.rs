//! The risk of a flip as a city's owner can judge it. It knows neither a rival's culture nor its
//! capital, so it takes the cultures as equal and the distances as alike.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Context, PlayerId, contracts::Sight};

use super::pressure::{FREE_CELLS, ONE, Pressure, can_flip, pressures};
use crate::{
    cities::{CityStore, OwnedCity},
    rules::CityCultureRules,
    territory::{TerritoryMap, Viewer},
};

/// The risk that a city flips at the next turn boundary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FlipRisk {
    /// How great it is.
    pub level: RiskLevel,
    /// Whether the city is the capital, which never flips.
    pub capital: bool,
    /// The coming boundaries at which it cannot flip, after a founding or a change of owner.
    pub safe_turns: u64,
    /// The rivals that press on it, by id, even if the garrison outweighs them.
    pub threats: Vec<FlipThreat>,
    /// What would lower the pressure that the garrison leaves.
    pub remedies: Vec<FlipRemedy>,
    /// The police units that the garrison lacks to outweigh every rival.
    pub police_needed: u64,
}

/// How great the risk of a flip is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RiskLevel {
    /// None that the owner can see.
    None,
    /// Some pressure is left after the police.
    Low,
    /// All rivals together have `flips.high_risk_from` left, or more.
    High,
}

/// One rival's pressure on a city.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FlipThreat {
    /// The rival.
    pub rival: PlayerId,
    /// Its pressure before the police.
    pub pressure: u64,
    /// What that comes from.
    pub causes: Vec<FlipCause>,
}

/// What raises a rival's pressure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FlipCause {
    /// It holds more than two cells around the city.
    Land,
    /// Its people live in the city.
    Nationals,
    /// Some of them resist.
    Resisters,
    /// The city is in disorder.
    Disorder,
    /// It has more culture in the city than the owner.
    Culture,
}

/// What an owner can do against a flip.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FlipRemedy {
    /// Add `police_needed` police units.
    Garrison,
    /// End the disorder.
    Order,
    /// Quell the resisters, or make peace with their homeland.
    EndResistance,
    /// Earn culture in the city, which also wins back land.
    Culture,
}

pub(crate) fn risk(
    owned: OwnedCity<'_>,
    cities: &CityStore,
    territory: &TerritoryMap,
    rules: &CityCultureRules,
    ctx: &Context<'_>,
) -> FlipRisk {
    let viewer = ctx.get::<dyn Sight>().map(|sight| Viewer { player: owned.owner, sight });
    let capital = cities.is_capital(owned, rules);
    let rivals = pressures(owned, territory, viewer, ctx).into_iter().filter(|_| !capital);
    let threats = Vec::from_iter(rivals.map(|(rival, pressure)| FlipThreat {
        rival: rival.clone(),
        pressure: pressure.strength([0, 0]) / ONE,
        causes: causes(pressure),
    }));
    let police = owned.city.police_units(rules, ctx);
    let unmet = || threats.iter().filter(|threat| threat.pressure > police);
    let left = || unmet().map(|threat| threat.pressure - police);
    let level = match left().sum::<u64>() {
        0 => RiskLevel::None,
        _ if !can_flip(owned, ctx.turn() + 1, cities, rules, ctx) => RiskLevel::None,
        sum if sum < rules.flips.high_risk_from.into() => RiskLevel::Low,
        _ => RiskLevel::High,
    };
    let remedies = unmet()
        .flat_map(|threat| &threat.causes)
        .flat_map(|cause| [FlipRemedy::Garrison, remedy(*cause)]);
    FlipRisk {
        level,
        capital,
        safe_turns: owned.city.safe_until_turn.saturating_sub(ctx.turn()),
        remedies: BTreeSet::from_iter(remedies).into_iter().collect(),
        police_needed: left().max().unwrap_or(0),
        threats,
    }
}

fn causes(pressure: Pressure) -> Vec<FlipCause> {
    let all = [
        (pressure.cells > FREE_CELLS, FlipCause::Land),
        (pressure.nationals > 0, FlipCause::Nationals),
        (pressure.resisters > 0, FlipCause::Resisters),
        (pressure.disorder, FlipCause::Disorder),
        (pressure.has_more_culture, FlipCause::Culture),
    ];
    all.into_iter().filter_map(|(holds, cause)| holds.then_some(cause)).collect()
}

fn remedy(cause: FlipCause) -> FlipRemedy {
    match cause {
        FlipCause::Land | FlipCause::Culture => FlipRemedy::Culture,
        FlipCause::Nationals => FlipRemedy::Garrison,
        FlipCause::Resisters => FlipRemedy::EndResistance,
        FlipCause::Disorder => FlipRemedy::Order,
    }
}
