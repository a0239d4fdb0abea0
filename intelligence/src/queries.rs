//! Intelligence's queries.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, ArmyId, Context, Counts, MapPoint, Millis, PlayerId, Refusal, SiteId,
    contracts::{Contact, Marches, ReconSubject, Report, SiteKind, Visibility},
};

use crate::{
    explanation::SightExplanation,
    line_format::{self, Exported},
    player_state::Players,
    recon,
    rules::IntelligenceRules,
    sampling::{Sampler, Subject},
    sites::{self, Forecast, KnownSite},
    view::{FogView, Viewer},
};

warfog_core::requests! {
    Query "intelligence.visibility": GetVisibility => Visibility;
    Query "intelligence.fog": GetFog => FogView;
    Query "intelligence.contacts": GetContacts => Vec<Contact>;
    Query "intelligence.reports": GetReports => Vec<Report>;
    Query "intelligence.observation_level": GetObservationLevel => u8;
    Query "intelligence.recon_duration": GetReconDuration => Millis;
    Query "intelligence.site": GetSite => KnownSite;
    Query "intelligence.sites": GetSites => Vec<KnownSite>;
    Query "intelligence.forecast": GetForecast => Forecast;
    Query "intelligence.explain": ExplainSight => SightExplanation;
    Query "intelligence.export": Export => Exported;
}

warfog_core::plain_requests! {
    /// The foreign armies that the caller sees or remembers, by when the observation began, then id.
    GetContacts;
    /// The caller's reports, oldest first.
    GetReports;
    /// The caller's observation level, 0 to 3.
    GetObservationLevel;
}

/// How well the caller knows the cell under a point.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetVisibility {
    /// The point.
    #[new(into)]
    pub at: MapPoint,
}

pub(crate) fn visibility(
    viewer: Viewer<'_>,
    query: GetVisibility,
    ctx: &Context<'_>,
) -> Visibility {
    viewer.visibility()(ctx.grid().cell_at(query.at))
}

/// The caller's fog.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetFog {
    /// The cells to cover; the whole map by default.
    #[new(default)]
    pub area: Option<Area>,
}

pub(crate) fn fog(viewer: Viewer<'_>, query: GetFog) -> Result<FogView, Refusal> {
    viewer.fog(query.area)
}

/// How long scouts must watch, without the way there and back.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetReconDuration {
    /// The kind of site, or null for an army. It cannot be left out.
    #[serde(deserialize_with = "Option::deserialize")]
    pub site_kind: Option<SiteKind>,
    /// 2 or 3.
    #[schemars(range(min = 2, max = 3))]
    pub level: u8,
}

pub(crate) fn recon_duration(
    rules: &IntelligenceRules,
    GetReconDuration { site_kind, level }: GetReconDuration,
    ctx: &Context<'_>,
) -> Result<Millis, Refusal> {
    recon::check_level(level)?;
    recon::watch_time(rules, site_kind.map_or(ReconSubject::Army, ReconSubject::Site), level, ctx)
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

pub(crate) fn site(
    viewer: Viewer<'_>,
    query: GetSite,
    ctx: &Context<'_>,
) -> Result<KnownSite, Refusal> {
    sites::find(viewer.site_observer().as_ref(), &query.site, ctx)
}

/// What the caller knows of every site, oldest first. Remembered sites come by id.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetSites {
    /// Only those in these cells.
    #[new(default)]
    pub area: Option<Area>,
}

pub(crate) fn sites(
    viewer: Viewer<'_>,
    query: GetSites,
    ctx: &Context<'_>,
) -> Result<Vec<KnownSite>, Refusal> {
    sites::list(viewer.site_observer().as_ref(), query.area, ctx)
}

/// How attacking a site or a contact, or gathering, would go by what the caller knows.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false)]
#[non_exhaustive]
pub struct GetForecast {
    /// The site, or the id of a visible contact.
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

pub(crate) fn forecast(
    viewer: Viewer<'_>,
    GetForecast { site, troops, hero }: GetForecast,
    ctx: &Context<'_>,
) -> Result<Forecast, Refusal> {
    let marches = ctx.need::<dyn Marches>()?;
    let observer = viewer.site_observer();
    let known = match sites::find(observer.as_ref(), &site, ctx) {
        Ok(known) => known,
        Err(refusal) => {
            let (contact, _) = viewer.visible_contact(site.as_str()).ok_or(refusal)?;
            let report = viewer.current_report(site.as_str());
            return sites::forecast_interception(
                &contact,
                report,
                &troops,
                hero,
                marches,
                ctx.now(),
            );
        }
    };
    let counted =
        observer.and_then(|it| it.last_count(&known.landmark, known.refills_ms.is_some()));
    sites::forecast(known, counted, &troops, hero, marches, ctx.now())
}

/// Why a player sees a point or an army, or does not.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ExplainSight {
    /// The player.
    pub player: PlayerId,
    /// A point.
    pub at: Option<MapPoint>,
    /// Or else an army, by its true id.
    pub army: Option<ArmyId>,
}

impl ExplainSight {
    /// Asks about the cell under a point.
    pub fn at(player: impl Into<PlayerId>, at: impl Into<MapPoint>) -> Self {
        Self { player: player.into(), at: Some(at.into()), army: None }
    }

    /// Asks about an army.
    pub fn army(player: impl Into<PlayerId>, army: impl Into<ArmyId>) -> Self {
        Self { player: player.into(), at: None, army: Some(army.into()) }
    }
}

pub(crate) fn explain(
    players: &Players,
    sampler: &Sampler,
    ExplainSight { player, at, army }: ExplainSight,
    ctx: &Context<'_>,
) -> Result<SightExplanation, Refusal> {
    let seat = players.find(&player, ctx.roster())?;
    let subject = match (at, army) {
        (Some(at), None) => Subject::Point(at),
        (None, Some(army)) => Subject::Army(army),
        _ => return Err(Refusal::bad_request("at: give either this or \"army\"")),
    };
    sampler.explain(seat, subject, ctx)
}

/// A player's level, explored cells and contacts in the line format.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Export {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
}

pub(crate) fn export(
    players: &Players,
    sampler: &Sampler,
    rules: &IntelligenceRules,
    query: Export,
    ctx: &Context<'_>,
) -> Result<Exported, Refusal> {
    let seat = players.find(&query.player, ctx.roster())?;
    Ok(line_format::export(seat, &players[seat], sampler, rules, ctx.now()))
}
