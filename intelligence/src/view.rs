//! Queries for the fog, contacts and reports. The host has no fog.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, Area, Cell, Context, MapPoint, Millis, PlayerId, Refusal,
    contracts::{Contact, Intelligence, ReconSubject, Report, SiteKind, Visibility},
};

use crate::{GetSites, IntelligenceModule, KnownSite, recon::check_recon_level};

warfog_core::requests! {
    Query "intelligence.visibility": GetVisibility => Visibility;
    Query "intelligence.fog": GetFog => FogView;
    Query "intelligence.contacts": GetContacts => Vec<Contact>;
    Query "intelligence.reports": GetReports => Vec<Report>;
    Query "intelligence.observation_level": GetObservationLevel => u8;
    Query "intelligence.recon_duration": GetReconDuration => Millis;
}

warfog_core::plain_requests! {
    /// The foreign armies that the caller sees or remembers, by when the observation began, then id.
    GetContacts;
    /// The caller's reports, oldest first.
    GetReports;
    /// The caller's observation level, 0 to 3.
    GetObservationLevel;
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

/// How well the caller knows the cell under a point.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetVisibility {
    /// The point.
    #[new(into)]
    pub at: MapPoint,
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

/// A player's fog over an area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FogView {
    /// The cells that `rows` covers.
    pub area: Area,
    /// North first: `#` unexplored, `-` explored, `.` observed.
    pub rows: Vec<String>,
}

/// Intelligence's part of `game.view`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct IntelligenceView {
    /// The caller's observation level.
    pub observation_level: u8,
    /// Its fog.
    pub fog: FogView,
    /// Its contacts, anywhere on the map.
    pub contacts: Vec<Contact>,
    /// The sites in the area.
    pub sites: Vec<KnownSite>,
    /// Its reports.
    pub reports: Vec<Report>,
}

impl IntelligenceModule {
    fn sight_of(&self, actor: &Actor) -> impl Fn(Cell) -> Visibility {
        let (outlook, map) = (actor.player().map(|player| self.outlook_of(player)), self.map());
        move |cell| match &outlook {
            Some(outlook) => outlook.fog.visibility(cell),
            None if map.contains(cell) => Visibility::Observed,
            None => Visibility::Unexplored,
        }
    }

    pub(crate) fn visibility_view(
        &self,
        actor: &Actor,
        query: GetVisibility,
        _: &Context<'_>,
    ) -> Result<Visibility, Refusal> {
        Ok(self.sight_of(actor)(query.at.cell()))
    }

    pub(crate) fn fog_view(
        &self,
        actor: &Actor,
        query: GetFog,
        _: &Context<'_>,
    ) -> Result<FogView, Refusal> {
        let (area, sight) = (Area::of_query(query.area, self.map())?, self.sight_of(actor));
        let rows = area.rows(|cell| match sight(cell) {
            Visibility::Observed => '.',
            Visibility::Explored => '-',
            _ => '#',
        });
        Ok(FogView { area, rows })
    }

    pub(crate) fn contact_views(
        &self,
        player: &PlayerId,
        _: GetContacts,
        _: &Context<'_>,
    ) -> Result<Vec<Contact>, Refusal> {
        Ok(self.contacts(player))
    }

    pub(crate) fn report_views(
        &self,
        player: &PlayerId,
        _: GetReports,
        _: &Context<'_>,
    ) -> Result<Vec<Report>, Refusal> {
        Ok(self.reports(player))
    }

    pub(crate) fn level_view(
        &self,
        player: &PlayerId,
        _: GetObservationLevel,
        _: &Context<'_>,
    ) -> Result<u8, Refusal> {
        Ok(self.observation_level(player))
    }

    pub(crate) fn duration_view(
        &self,
        _: &Actor,
        GetReconDuration { site_kind, level }: GetReconDuration,
        _: &Context<'_>,
    ) -> Result<Millis, Refusal> {
        check_recon_level(level)?;
        self.watch_time(site_kind.map_or(ReconSubject::Army, ReconSubject::Site), level)
    }

    pub(crate) fn view(
        &self,
        actor: &Actor,
        area: Option<Area>,
        ctx: &Context<'_>,
    ) -> Result<IntelligenceView, Refusal> {
        let player = actor.player();
        Ok(IntelligenceView {
            observation_level: player.map_or(0, |player| self.observation_level(player)),
            fog: self.fog_view(actor, GetFog { area }, ctx)?,
            contacts: player.map(|player| self.contacts(player)).unwrap_or_default(),
            // A host's own map need not come with sites.
            sites: self.site_views(actor, GetSites { area }, ctx).unwrap_or_default(),
            reports: player.map(|player| self.reports(player)).unwrap_or_default(),
        })
    }
}
