//! How an attack or gathering would go. It is worked out from a [`KnownSite`] or a contact, and the
//! player's own last count alone, so it cannot tell a player more than those do.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Counts, Millis, Refusal,
    contracts::{Contact, Estimate, Marches, Report, SiteKind, Snapshot},
};

use super::{
    battles::{Counted, snapshot_of},
    known_site::{Knowledge, KnownGarrison, KnownSite},
};

/// How an order would go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Forecast {
    /// What it rests on. In sight that is `report` or `battle` while that head count is inside the
    /// estimate, and otherwise `sight`: the estimate's middle, as plain soldiers without walls.
    /// So is `memory`, with the estimate that the player last saw.
    pub source: Knowledge,
    /// How old that count is.
    pub age_ms: Option<Millis>,
    /// The chance to win; null when it is unknown or there would be no battle.
    pub win_percent: Option<u32>,
    /// What the troops would carry home; null when it is unknown.
    pub loot: Option<Counts>,
}

pub(crate) fn forecast(
    known: KnownSite,
    counted: Option<(Knowledge, Counted)>,
    troops: &Counts,
    hero: bool,
    marches: &dyn Marches,
    now: Millis,
) -> Result<Forecast, Refusal> {
    let mut forecast =
        Forecast { source: known.source, age_ms: None, win_percent: None, loot: None };
    // Asked whatever is known, so that the same troops are always refused alike.
    let load = marches.load(troops, &known.resources.clone().unwrap_or_default())?;
    // The host can man a beaten camp again.
    let is_manned = match &known.garrison {
        Some(KnownGarrison::Estimate(size)) => size.min > 0,
        Some(KnownGarrison::Exact(garrison)) => {
            known.source == Knowledge::Own && garrison.soldiers > 0
        }
        None => false,
    };
    if known.landmark.kind == SiteKind::Resource || known.refills_ms.is_some() && !is_manned {
        forecast.loot = (known.resources.is_some() || known.refills_ms.is_some()).then_some(load);
        return Ok(forecast);
    }

    let counted = counted.filter(|(source, Counted { garrison, .. })| match &known.garrison {
        // That a beaten garrison is gone adds nothing to the sight of it.
        Some(KnownGarrison::Estimate(size)) => {
            size.contains(garrison.soldiers) && (*source == Knowledge::Report || size.min > 0)
        }
        _ => known.source != Knowledge::Own,
    });
    let (mut defender, stores) = match (counted, known.garrison) {
        (Some((source, counted)), _) => {
            (forecast.source, forecast.age_ms) = (source, Some(now - counted.time_ms));
            (snapshot_of(counted.garrison), counted.resources.as_ref().map(middles))
        }
        (None, Some(KnownGarrison::Exact(garrison))) => (snapshot_of(garrison), known.resources),
        (None, Some(KnownGarrison::Estimate(size))) => {
            forecast.age_ms = known.seen_ms.map(|seen| now - seen);
            (Snapshot::new(marches.militia(size.middle())), None)
        }
        (None, None) => return Ok(forecast),
    };
    defender.resources = stores.clone().unwrap_or_default();
    let odds = marches.forecast(troops, hero, &defender)?;
    (forecast.win_percent, forecast.loot) = (Some(odds.win_percent), stores.and(Some(odds.loot)));
    Ok(forecast)
}

/// A report counts while its head count is inside the estimate. The winner takes all of the cargo.
pub(crate) fn forecast_interception(
    contact: &Contact,
    report: Option<&Report>,
    troops: &Counts,
    hero: bool,
    marches: &dyn Marches,
    now: Millis,
) -> Result<Forecast, Refusal> {
    let size = Estimate { min: contact.min, max: contact.max };
    let report = report.filter(|report| size.contains(report.garrison.soldiers));
    let (source, defender) = match report {
        Some(report) => (Knowledge::Report, snapshot_of(report.garrison.clone())),
        None => (Knowledge::Sight, Snapshot::new(marches.militia(size.middle()))),
    };
    let cargo = report.and_then(|report| report.resources.as_ref());
    Ok(Forecast {
        source,
        age_ms: report.map(|report| now - report.time_ms),
        win_percent: Some(marches.forecast(troops, hero, &defender)?.win_percent),
        loot: cargo.map(middles),
    })
}

fn middles(estimates: &BTreeMap<String, Estimate>) -> Counts {
    estimates.iter().map(|(name, estimate)| (name, estimate.middle())).collect()
}
