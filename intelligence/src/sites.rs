//! What a player knows of each site, and forecasts from that alone.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, Area, Context, Counts, Millis, Refusal, SiteId,
    contracts::{Estimate, Garrison, Landmark, Marches, Report, SiteKind, Sites, Snapshot},
};

use crate::{IntelligenceModule, estimate::estimate};

warfog_core::requests! {
    Query "intelligence.site": GetSite => KnownSite;
    Query "intelligence.sites": GetSites => Vec<KnownSite>;
    Query "intelligence.forecast": GetForecast => Forecast;
}

/// What the caller knows of one site.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetSite {
    /// The site.
    #[new(into)]
    pub site: SiteId,
}

/// What the caller knows of every site, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetSites {
    /// Only those in these cells.
    #[new(default)]
    pub area: Option<Area>,
}

/// How attacking a site, or gathering there, would go by what the caller knows.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false)]
#[non_exhaustive]
pub struct GetForecast {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// The soldiers that would go.
    #[new(into)]
    pub troops: Counts,
    /// Whether the hero would.
    #[new(default)]
    #[serde(default)]
    #[setters(generate)]
    pub hero: bool,
}

/// Where knowledge of a site comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Knowledge {
    /// The caller owns it, or is the host.
    Own,
    /// It is in sight.
    Sight,
    /// Scouts have reported on it.
    Report,
    /// Nothing is known beyond the landmark.
    Unknown,
}

/// A garrison, as well as it is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum KnownGarrison {
    /// Counted, by its owner or by scouts.
    Exact(Garrison),
    /// Its size, judged by sight.
    Estimate(Estimate),
}

/// A site as one player knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct KnownSite {
    /// What everybody knows.
    #[serde(flatten)]
    pub landmark: Landmark,
    /// Where the rest comes from.
    pub source: Knowledge,
    /// How old the report is, when that is the source.
    pub age_ms: Option<Millis>,
    /// The garrison.
    pub garrison: Option<KnownGarrison>,
    /// An own site's stores, or the stock of a resource point in sight.
    pub resources: Option<Counts>,
    /// When that resource point expires.
    pub expires_ms: Option<Millis>,
    /// When a camp that the player has beaten refills.
    pub refills_ms: Option<Millis>,
    /// Whether the player is gathering there.
    pub gathering: bool,
    /// The latest report.
    pub report: Option<Report>,
}

/// How an order would go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Forecast {
    /// What it rests on. In sight that is `report` while the report's head count is inside the
    /// estimate, and otherwise `sight`: the estimate's middle, as plain soldiers without walls.
    pub source: Knowledge,
    /// How old that report is.
    pub age_ms: Option<Millis>,
    /// The chance to win; null when it is unknown or there would be no battle.
    pub win_percent: Option<u32>,
    /// What the troops would carry home; null when it is unknown.
    pub loot: Option<Counts>,
}

impl IntelligenceModule {
    pub(crate) fn site_view(
        &self,
        actor: &Actor,
        query: GetSite,
        ctx: &Context<'_>,
    ) -> Result<KnownSite, Refusal> {
        let sites = ctx.need::<dyn Sites>()?;
        let landmark =
            sites.landmark(&query.site).ok_or_else(|| Refusal::not_found("site", &query.site))?;
        Ok(self.known_site(actor, landmark, sites, ctx))
    }

    pub(crate) fn site_views(
        &self,
        actor: &Actor,
        query: GetSites,
        ctx: &Context<'_>,
    ) -> Result<Vec<KnownSite>, Refusal> {
        let sites = ctx.need::<dyn Sites>()?;
        let hiding = actor.player().filter(|_| self.rules.hide_unexplored_objects);
        let outlook = hiding.map(|player| self.outlook_of(player));
        let listed = sites.landmarks().into_iter().filter(|site| {
            let cell = site.at.cell();
            let shown = outlook.as_ref().is_none_or(|it| it.fog.explored.contains(cell));
            query.area.is_none_or(|area| area.contains(cell))
                && (shown || actor.speaks_for(site.owner.as_ref()))
        });
        Ok(listed.map(|landmark| self.known_site(actor, landmark, sites, ctx)).collect())
    }

    fn known_site(
        &self,
        actor: &Actor,
        landmark: Landmark,
        sites: &dyn Sites,
        ctx: &Context<'_>,
    ) -> KnownSite {
        let state = sites.site_state(&landmark.id, ctx.now()).unwrap_or_default();
        let mut known = KnownSite {
            landmark,
            source: Knowledge::Unknown,
            age_ms: None,
            garrison: None,
            resources: None,
            expires_ms: None,
            refills_ms: None,
            gathering: false,
            report: None,
        };
        let site = &known.landmark;
        let Some(player) = actor.player().filter(|player| site.owner.as_ref() != Some(player))
        else {
            known.source = Knowledge::Own;
            known.garrison = Some(KnownGarrison::Exact((&state.snapshot).into()));
            known.resources = Some(state.snapshot.resources);
            (known.expires_ms, known.refills_ms) = (state.expires_ms, state.refills_ms);
            return known;
        };

        let (picture, is_resource) = (self.pictures.of(player), site.kind == SiteKind::Resource);
        let in_sight = self.outlook_of(player).fog.observed.contains(site.at.cell());
        known.report = picture.latest_report(site.id.as_str()).filter(|_| !is_resource).cloned();
        if in_sight {
            let (rules, soldiers) = (&self.rules, state.snapshot.troops.total());
            let roll = ctx.rolls().roll("intelligence.garrison").id(player).id(&site.id);
            let size = estimate(rules.estimate, rules.approx_percent, roll, soldiers);
            (known.source, known.garrison) =
                (Knowledge::Sight, (!is_resource).then_some(KnownGarrison::Estimate(size)));
        } else if let Some(report) = &known.report {
            (known.source, known.age_ms) = (Knowledge::Report, Some(ctx.now() - report.time_ms));
            known.garrison = Some(KnownGarrison::Exact(report.garrison.clone()));
        }
        known.gathering = state.gatherers.contains(player);
        if is_resource && (in_sight || known.gathering) {
            (known.resources, known.expires_ms) =
                (Some(state.snapshot.resources), state.expires_ms);
        }
        known.refills_ms = state.refills_ms.filter(|_| state.beaten_by.as_ref() == Some(player));
        known
    }

    /// It reads the site only through [`KnownSite`], so it cannot tell more than that does.
    pub(crate) fn forecast(
        &self,
        actor: &Actor,
        query: GetForecast,
        ctx: &Context<'_>,
    ) -> Result<Forecast, Refusal> {
        let (GetForecast { site, troops, hero }, marches) = (query, ctx.need::<dyn Marches>()?);
        let known = self.site_view(actor, GetSite { site }, ctx)?;
        let mut forecast =
            Forecast { source: known.source, age_ms: None, win_percent: None, loot: None };
        // Asked whatever is known, so that the same troops are always refused alike.
        let load = marches.load(&troops, &known.resources.clone().unwrap_or_default())?;
        // The host can man a beaten camp again.
        let is_manned = match &known.garrison {
            Some(KnownGarrison::Estimate(size)) => size.min > 0,
            Some(KnownGarrison::Exact(garrison)) => {
                known.source == Knowledge::Own && garrison.soldiers > 0
            }
            None => false,
        };
        if known.landmark.kind == SiteKind::Resource || known.refills_ms.is_some() && !is_manned {
            forecast.loot =
                (known.resources.is_some() || known.refills_ms.is_some()).then_some(load);
            return Ok(forecast);
        }

        let report = known.report.filter(|report| match &known.garrison {
            Some(KnownGarrison::Estimate(size)) => size.contains(report.garrison.soldiers),
            _ => true,
        });
        let (mut defender, stores) = match (report, known.garrison) {
            (Some(report), _) => {
                (forecast.source, forecast.age_ms) =
                    (Knowledge::Report, Some(ctx.now() - report.time_ms));
                let middles = |windows: std::collections::BTreeMap<_, Estimate>| {
                    windows
                        .into_iter()
                        .map(|(name, window): (String, _)| (name, window.middle()))
                        .collect()
                };
                (snapshot_of(report.garrison), report.resources.map(middles))
            }
            (None, Some(KnownGarrison::Exact(garrison))) => {
                (snapshot_of(garrison), known.resources)
            }
            (None, Some(KnownGarrison::Estimate(size))) => {
                (Snapshot::new(marches.militia(size.middle())), None)
            }
            (None, None) => return Ok(forecast),
        };
        defender.resources = stores.clone().unwrap_or_default();
        let odds = marches.forecast(&troops, hero, &defender)?;
        (forecast.win_percent, forecast.loot) =
            (Some(odds.win_percent), stores.and(Some(odds.loot)));
        Ok(forecast)
    }
}

fn snapshot_of(garrison: Garrison) -> Snapshot {
    let mut snapshot = Snapshot::new(garrison.troops);
    (snapshot.hero, snapshot.walls) = (garrison.hero, garrison.walls);
    snapshot
}
