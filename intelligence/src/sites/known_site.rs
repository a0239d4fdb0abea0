//! A site as one player knows it: from owning it, from sight, from a report, from a battle or
//! from memory.

use std::cell::Ref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, Context, Counts, Grid, Millis, PlayerId, Refusal, Rolls, SiteId,
    contracts::{
        Estimate, Garrison, Landmark, Report, Sensors, SiteKind, SiteState, Sites, SitesByArea,
    },
};

use super::{
    battles::{Battles, Counted},
    memory::{Remembered, SiteMemory},
};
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
    /// It is as the caller last saw it.
    Memory,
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
    /// What it is, where, and whose.
    #[serde(flatten)]
    pub landmark: Landmark,
    /// Where the rest comes from.
    pub source: Knowledge,
    /// How old the count is, when the source is a report or a battle.
    pub age_ms: Option<Millis>,
    /// When a remembered site was last in sight. Left out for any other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen_ms: Option<Millis>,
    /// The garrison.
    pub garrison: Option<KnownGarrison>,
    /// An own site's stores, or the stock of a resource point that is or was in sight.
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
    /// `None` if sites are public.
    pub memory: Option<&'a SiteMemory>,
    pub rules: &'a IntelligenceRules,
    pub grid: Grid,
}

pub(crate) fn find(
    observer: Option<&SiteObserver<'_>>,
    id: &SiteId,
    ctx: &Context<'_>,
) -> Result<KnownSite, Refusal> {
    let landmark = match observer.and_then(|it| it.memory) {
        Some(memory) => memory.landmark(id).cloned(),
        None => ctx.need::<dyn Sites>()?.landmark(id),
    };
    Ok(known_site(observer, landmark.ok_or_else(|| Refusal::not_found("site", id))?, ctx))
}

/// The sites in `area`, or all of them. Public ones come oldest first. Remembered ones come by id,
/// since their age is not known.
pub(crate) fn list(
    observer: Option<&SiteObserver<'_>>,
    area: Option<Area>,
    ctx: &Context<'_>,
) -> Result<Vec<KnownSite>, Refusal> {
    let landmarks = listed(observer, area, ctx)?.into_iter();
    Ok(landmarks.map(|landmark| known_site(observer, landmark, ctx)).collect())
}

/// The landmarks of [`list`].
pub(super) fn listed(
    observer: Option<&SiteObserver<'_>>,
    area: Option<Area>,
    ctx: &Context<'_>,
) -> Result<Vec<Landmark>, Refusal> {
    let grid = ctx.grid();
    let is_in_area = |site: &Landmark| area.is_none_or(|it| grid.covers(it, grid.cell_at(site.at)));
    let mut landmarks = match observer.and_then(|it| it.memory) {
        Some(memory) => {
            return Ok(memory.landmarks().filter(|it| is_in_area(it)).cloned().collect());
        }
        None => match area.zip(ctx.get::<dyn SitesByArea>()) {
            Some((area, sites)) => sites.landmarks_in(area),
            None => ctx.need::<dyn Sites>()?.landmarks(),
        },
    };
    let hidden_from = observer.filter(|it| it.rules.hide_unexplored_objects);
    landmarks.retain(|site| {
        is_in_area(site)
            && hidden_from
                .is_none_or(|it| it.fog.explored().contains(grid.cell_at(site.at)) || it.owns(site))
    });
    Ok(landmarks)
}

/// A landmark without what no player is shown.
pub(crate) fn public_part(landmark: Landmark) -> Landmark {
    landmark.sensors(Sensors::new())
}

/// How large a garrison of `soldiers` looks to `player`.
pub(crate) fn size_by_sight(
    player: &PlayerId,
    site: &SiteId,
    soldiers: u64,
    rules: &IntelligenceRules,
    rolls: &Rolls,
) -> Estimate {
    let look = rolls.roll("intelligence.garrison").id(player).id(site);
    estimate(rules.estimate, rules.approx_percent, rolls, || look, soldiers)
}

pub(super) fn known_site(
    observer: Option<&SiteObserver<'_>>,
    landmark: Landmark,
    ctx: &Context<'_>,
) -> KnownSite {
    // A map without `Sites` says nothing of what is inside.
    let state =
        ctx.get::<dyn Sites>().map(|it| it.site_state(&landmark.id, ctx.now()).unwrap_or_default());
    let mut known = KnownSite {
        landmark: public_part(landmark),
        source: Knowledge::Unknown,
        age_ms: None,
        seen_ms: None,
        garrison: None,
        resources: None,
        expires_ms: None,
        refills_ms: None,
        gathering: false,
        report: None,
    };
    match (observer.filter(|it| !it.owns(&known.landmark)), state) {
        (Some(observer), state) => observer.add_earned(&mut known, state, ctx),
        (None, None) => known.source = Knowledge::Own,
        (None, Some(state)) => {
            known.source = Knowledge::Own;
            known.garrison = Some(KnownGarrison::Exact((&state.snapshot).into()));
            known.resources = Some(state.snapshot.resources);
            (known.expires_ms, known.refills_ms) = (state.expires_ms, state.refills_ms);
        }
    }
    known
}

impl SiteObserver<'_> {
    pub(super) fn owns(&self, site: &Landmark) -> bool {
        site.owner.as_ref() == Some(self.player)
    }

    /// Adds what the player has earned of the true state of a site that is not its own.
    fn add_earned(&self, known: &mut KnownSite, state: Option<SiteState>, ctx: &Context<'_>) {
        let (player, site) = (self.player, &known.landmark);
        let (is_resource, in_sight) = (site.kind == SiteKind::Resource, self.sees(site));
        let (has_contents, state) = (state.is_some(), state.unwrap_or_default());
        let remembered = self.remembered(site);
        known.refills_ms = match remembered {
            Some(seen) => seen.contents.refills_ms.filter(|time| *time > ctx.now()),
            None => state.refills_ms.filter(|_| state.beaten_by.as_ref() == Some(player)),
        };
        let counted = self.last_count(site, known.refills_ms.is_some());
        if let Some((Knowledge::Report, _)) = counted {
            known.report = self.reports.current(site.id.as_str()).cloned();
        }
        if let Some(Remembered { seen_ms, contents, .. }) = remembered {
            // A camp that has refilled since is no longer as it was seen.
            let size = contents.size.filter(|_| contents.refills_ms == known.refills_ms);
            (known.source, known.seen_ms) = (Knowledge::Memory, Some(*seen_ms));
            known.garrison = size.map(KnownGarrison::Estimate);
            (known.resources, known.expires_ms) = (contents.stock.clone(), contents.expires_ms);
        }
        if in_sight {
            let size = size_by_sight(
                player,
                &site.id,
                state.snapshot.troops.total(),
                self.rules,
                ctx.rolls(),
            );
            known.source = Knowledge::Sight;
            known.garrison =
                (has_contents && !is_resource).then_some(KnownGarrison::Estimate(size));
        } else if let Some((source, counted)) = counted {
            (known.source, known.age_ms) = (source, Some(ctx.now() - counted.time_ms));
            known.garrison = Some(KnownGarrison::Exact(counted.garrison));
        }
        known.gathering = state.gatherers.contains(player);
        if has_contents && is_resource && (in_sight || known.gathering) {
            (known.resources, known.expires_ms) =
                (Some(state.snapshot.resources), state.expires_ms);
        }
    }

    pub(super) fn remembered(&self, site: &Landmark) -> Option<&Remembered> {
        self.memory?.out_of_sight(&site.id)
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
        // A later look at a garrison of another size outdates the count.
        let is_outdated = |counted: &Counted| {
            let seen = self.remembered(site).filter(|it| it.seen_ms > counted.time_ms);
            let size =
                seen.and_then(|it| it.contents.size.filter(|_| it.contents.refills_ms.is_none()));
            size.is_some_and(|size| !size.contains(counted.garrison.soldiers))
        };
        counted.filter(|(_, counted)| site.kind != SiteKind::Resource && !is_outdated(counted))
    }

    /// The player's best guess at the head count of a garrison that truly has `soldiers`.
    pub(crate) fn guess_garrison(
        &self,
        site: &Landmark,
        soldiers: Option<u64>,
        rolls: &Rolls,
    ) -> u64 {
        let counted = self.last_count(site, false).map(|(_, counted)| counted.garrison.soldiers);
        let size = |soldiers| size_by_sight(self.player, &site.id, soldiers, self.rules, rolls);
        let remembered = || self.remembered(site)?.contents.size.filter(|_| counted.is_none());
        match soldiers.filter(|_| self.sees(site)).map(size).or_else(remembered) {
            Some(size) => {
                counted.filter(|counted| size.contains(*counted)).unwrap_or(size.middle())
            }
            None => counted.unwrap_or(0),
        }
    }

    pub(super) fn sees(&self, site: &Landmark) -> bool {
        self.fog.observed().contains(self.grid.cell_at(site.at))
    }
}
