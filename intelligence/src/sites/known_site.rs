//! A site as one player knows it: from owning it, from sight, from a report or from a battle.

use std::cell::Ref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, Context, Counts, Grid, Millis, PlayerId, Refusal, Rolls, SiteId,
    contracts::{Estimate, Garrison, Landmark, Report, SiteKind, SiteState, Sites},
};

use super::battles::{Battles, Counted};
use crate::{contacts::estimate, fog::PlayerFog, recon::Reports, rules::IntelligenceRules};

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
    /// The caller has attacked it since its last report.
    Battle,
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
    /// How old the count is, when the source is a report or a battle.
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
    /// The latest report, unless a battle or a change of owner has made it worthless.
    pub report: Option<Report>,
}

/// All that decides what one player knows of a site. The functions here take `None` for the host.
pub(crate) struct SiteObserver<'a> {
    pub player: &'a PlayerId,
    pub fog: Ref<'a, PlayerFog>,
    pub reports: &'a Reports,
    pub battles: &'a Battles,
    pub rules: &'a IntelligenceRules,
    pub grid: Grid,
}

pub(crate) fn find(
    observer: Option<&SiteObserver<'_>>,
    id: &SiteId,
    ctx: &Context<'_>,
) -> Result<KnownSite, Refusal> {
    let sites = ctx.need::<dyn Sites>()?;
    let landmark = sites.landmark(id).ok_or_else(|| Refusal::not_found("site", id))?;
    Ok(known_site(observer, landmark, sites, ctx))
}

/// The sites in `area`, or all of them, oldest first.
pub(crate) fn list(
    observer: Option<&SiteObserver<'_>>,
    area: Option<Area>,
    ctx: &Context<'_>,
) -> Result<Vec<KnownSite>, Refusal> {
    let sites = ctx.need::<dyn Sites>()?;
    let hidden_from = observer.filter(|it| it.rules.hide_unexplored_objects);
    let listed = sites.landmarks().into_iter().filter(|site| {
        let cell = ctx.grid().cell_at(site.at);
        area.is_none_or(|area| area.contains(cell))
            && hidden_from.is_none_or(|it| it.fog.explored().contains(cell) || it.owns(site))
    });
    Ok(listed.map(|landmark| known_site(observer, landmark, sites, ctx)).collect())
}

fn known_site(
    observer: Option<&SiteObserver<'_>>,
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
    match observer.filter(|it| !it.owns(&known.landmark)) {
        Some(observer) => observer.add_earned(&mut known, state, ctx),
        None => {
            known.source = Knowledge::Own;
            known.garrison = Some(KnownGarrison::Exact((&state.snapshot).into()));
            known.resources = Some(state.snapshot.resources);
            (known.expires_ms, known.refills_ms) = (state.expires_ms, state.refills_ms);
        }
    }
    known
}

impl SiteObserver<'_> {
    fn owns(&self, site: &Landmark) -> bool {
        site.owner.as_ref() == Some(self.player)
    }

    /// Adds what the player has earned of the true state of a site that is not its own.
    fn add_earned(&self, known: &mut KnownSite, state: SiteState, ctx: &Context<'_>) {
        let (player, site) = (self.player, &known.landmark);
        let (is_resource, in_sight) = (site.kind == SiteKind::Resource, self.sees(site));
        known.refills_ms = state.refills_ms.filter(|_| state.beaten_by.as_ref() == Some(player));
        let counted = self.last_count(site, known.refills_ms.is_some());
        if let Some((Knowledge::Report, _)) = counted {
            known.report = self.reports.current(site.id.as_str()).cloned();
        }
        if in_sight {
            let size = self.size_by_sight(site, state.snapshot.troops.total(), ctx.rolls());
            known.source = Knowledge::Sight;
            known.garrison = (!is_resource).then_some(KnownGarrison::Estimate(size));
        } else if let Some((source, counted)) = counted {
            (known.source, known.age_ms) = (source, Some(ctx.now() - counted.time_ms));
            known.garrison = Some(KnownGarrison::Exact(counted.garrison));
        }
        known.gathering = state.gatherers.contains(player);
        if is_resource && (in_sight || known.gathering) {
            (known.resources, known.expires_ms) =
                (Some(state.snapshot.resources), state.expires_ms);
        }
    }

    /// The garrison as the player last counted it, and how. `stands_empty` is whether it knows a camp
    /// not to have refilled yet.
    pub(crate) fn last_count(
        &self,
        site: &Landmark,
        stands_empty: bool,
    ) -> Option<(Knowledge, Counted)> {
        let report = || Some((Knowledge::Report, self.reports.current(site.id.as_str())?.into()));
        let counted = match self.battles.at(site.id.as_str()) {
            // `refills_ms` tells all about a beaten camp, and it refills to what was reported.
            Some(left) if site.kind == SiteKind::Camp && left.garrison.soldiers == 0 => {
                report().filter(|_| !stands_empty)
            }
            Some(left) => Some((Knowledge::Battle, left.clone())),
            None => report(),
        };
        counted.filter(|_| site.kind != SiteKind::Resource)
    }

    /// The player's best guess at the head count of a garrison that truly has `soldiers`.
    pub(crate) fn guess_garrison(
        &self,
        site: &Landmark,
        soldiers: Option<u64>,
        rolls: &Rolls,
    ) -> u64 {
        let counted = self.last_count(site, false).map(|(_, counted)| counted.garrison.soldiers);
        match soldiers.filter(|_| self.sees(site)).map(|n| self.size_by_sight(site, n, rolls)) {
            Some(size) => {
                counted.filter(|counted| size.contains(*counted)).unwrap_or(size.middle())
            }
            None => counted.unwrap_or(0),
        }
    }

    fn sees(&self, site: &Landmark) -> bool {
        self.fog.observed().contains(self.grid.cell_at(site.at))
    }

    fn size_by_sight(&self, site: &Landmark, soldiers: u64, rolls: &Rolls) -> Estimate {
        let look = rolls.roll("intelligence.garrison").id(self.player).id(&site.id);
        estimate(self.rules.estimate, self.rules.approx_percent, rolls, look, soldiers)
    }
}
