//! Intelligence's save section. Observed cells are not in it: they are drawn again from the sources.

mod fog;
mod shared_sight;
mod sighting;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, ArmyId, Checker, Context, Millis, PlayerId, Section, SiteId, check_id,
    contracts::{Estimate, Garrison, Landmark, Report},
    is_default, limits,
};

use self::{
    fog::{SavedChunk, SavedSource},
    shared_sight::SharedSight,
    sighting::SavedSighting,
};
use crate::{
    contacts::Sighting,
    indexes::Seat,
    player_state::{PlayerState, Players},
    recon::Reports,
    rules::{IntelligenceRules, check_observation_level},
    sampling::{Progress, Sampler, Scan},
    sites::{Battles, Counted, Remembered, SeenContents, SiteMemory},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved {
    /// The game's clock, which runs on while the module is not installed.
    time_ms: Option<Millis>,
    progress: SavedProgress,
    players: BTreeMap<PlayerId, SavedPlayer>,
    /// How often each player has observed each army that was on the map at the last sample.
    observations: BTreeMap<ArmyId, BTreeMap<PlayerId, u32>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedProgress {
    sampled_ms: Millis,
    skipping: bool,
    blocked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    remembers_sites: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPlayer {
    level: u8,
    /// A player with the same sources. Then `sources` is empty, and `explored` has the cells that only
    /// one of the two has explored.
    #[serde(default, skip_serializing_if = "is_default")]
    sight_of: Option<PlayerId>,
    sources: Vec<SavedSource>,
    explored: Vec<SavedChunk>,
    contacts: Vec<SavedSighting>,
    markers: Vec<SavedSighting>,
    reports: Vec<Report>,
    foreign_reports: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    outdated_reports: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    battles: Vec<SavedBattle>,
    /// The areas that are observed without a source, an ally's scans included.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scanned: Vec<Area>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scans: Vec<Scan>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sites: Vec<SavedSite>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedSite {
    site: Landmark,
    seen_ms: Millis,
    #[serde(default, skip_serializing_if = "is_default")]
    in_sight: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    contents: SeenContents,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedBattle {
    site: SiteId,
    time_ms: Millis,
    garrison: Garrison,
    resources: Option<BTreeMap<String, Estimate>>,
}

pub(crate) fn write(players: &Players, sampler: &Sampler, rules: &IntelligenceRules) -> Saved {
    let mut shared = SharedSight::default();
    let player = |(seat, state): (Seat, &PlayerState)| {
        let sight_of = shared.earlier_seat(seat, &sampler.fog(seat));
        let sight_of = sight_of.map(|seat| (seat, &players[seat].id));
        (state.id.clone(), write_player(seat, state, sight_of, sampler, rules))
    };
    let observations = sampler.observations().map(|(army, counts)| {
        let counts = counts.iter().map(|&(seat, count)| (players[seat].id.clone(), count));
        (army.clone(), counts.collect())
    });
    let Progress { last_sample, is_skipping, terrain_blocked_sight, remembers_sites } =
        sampler.progress();
    Saved {
        time_ms: Some(sampler.now()),
        progress: SavedProgress {
            sampled_ms: last_sample,
            skipping: is_skipping,
            blocked: terrain_blocked_sight,
            remembers_sites,
        },
        players: players.iter().enumerate().map(player).collect(),
        observations: observations.collect(),
    }
}

fn write_player(
    seat: Seat,
    state: &PlayerState,
    sight_of: Option<(Seat, &PlayerId)>,
    sampler: &Sampler,
    rules: &IntelligenceRules,
) -> SavedPlayer {
    let sightings = state.contacts.current(sampler.now(), rules.last_contact_ms);
    let sightings = |wanted: bool| {
        let those = sightings.iter().filter(|shown| shown.is_open == wanted);
        those.map(|shown| shown.to_sighting().into()).collect()
    };
    let battle = |(site, Counted { time_ms, garrison, resources })| SavedBattle {
        site,
        time_ms,
        garrison,
        resources,
    };
    let fog = sampler.fog(seat);
    let site = |Remembered { landmark: site, seen_ms, contents }| SavedSite {
        in_sight: state.sites.in_sight.contains(&site.id),
        site,
        seen_ms,
        contents,
    };
    let (sources, explored) = match sight_of {
        None => (fog::write_sources(&fog), fog::write_cells(fog.explored())),
        Some((other, _)) => {
            (Vec::new(), fog::write_cells(&fog.explored().toggled(sampler.fog(other).explored())))
        }
    };
    SavedPlayer {
        level: sampler.level(seat),
        sight_of: sight_of.map(|(_, player)| player.clone()),
        sources,
        explored,
        contacts: sightings(true),
        markers: sightings(false),
        reports: state.reports.iter().cloned().collect(),
        foreign_reports: state.foreign_reports.clone(),
        outdated_reports: state.reports.outdated_ids(),
        battles: state.battles.0.iter().cloned().map(battle).collect(),
        scanned: fog.scanned().to_vec(),
        scans: sampler.scans(seat).collect(),
        sites: state.sites.known.values().cloned().map(site).collect(),
    }
}

/// Fills in an empty module that has a seat for each player, and reports every fault.
pub(crate) fn read(
    section: Section<'_>,
    players: &mut Players,
    sampler: &mut Sampler,
    ctx: &Context<'_>,
    check: &Checker,
) {
    let Some(saved) = section.read::<Saved>(check) else { return };
    let SavedProgress { sampled_ms, skipping, blocked, remembers_sites } = saved.progress;
    check.at("progress").ensure(sampled_ms <= ctx.now(), "the last sample lies in the future");
    sampler.restore_progress(Progress {
        last_sample: sampled_ms,
        is_skipping: skipping,
        terrain_blocked_sight: blocked,
        remembers_sites,
    });
    for (army, counts) in saved.observations {
        let check = check.at("observations").at(&army);
        for (player, count) in counts {
            if let (true, Some(seat)) = (ctx.roster().check(&player, &check), players.seat(&player))
            {
                sampler.count_observations(&army, seat, count);
            }
        }
    }
    // Those that are saved against another player need that one's fog.
    let (whole, partial): (BTreeMap<_, _>, BTreeMap<_, _>) =
        saved.players.into_iter().partition(|(_, player)| player.sight_of.is_none());
    let whole_ids = BTreeSet::from_iter(whole.keys().cloned());
    for (player, mut saved_player) in whole.into_iter().chain(partial) {
        if saved.time_ms.is_some_and(|time| time < ctx.now()) {
            saved_player.end_observations(sampled_ms);
        }
        let check = check.at("players").at(&player);
        ctx.roster().check(&player, &check);
        let sight_of = saved_player.sight_of.take().and_then(|other| {
            let seat = players.seat(&other).filter(|_| whole_ids.contains(&other));
            let fault = || format!("{other:?} is no player whose fog is saved in full");
            check.at("sight_of").accept(seat.ok_or_else(fault))
        });
        if let Some(seat) = players.seat(&player) {
            saved_player.read(seat, sight_of, &mut players[seat], sampler, ctx, &check);
        }
    }
}

impl SavedPlayer {
    /// The clock has run on without the module, so what was in sight no longer is.
    fn end_observations(&mut self, last_sample: Millis) {
        self.sources.clear();
        self.scanned.clear();
        for site in self.sites.iter_mut().filter(|site| site.in_sight) {
            (site.in_sight, site.seen_ms) = (false, site.seen_ms.max(last_sample));
        }
        let lost = |open| {
            let mut sighting = Sighting::from(open);
            sighting.end(last_sample);
            SavedSighting::from(sighting)
        };
        self.markers.extend(self.contacts.drain(..).map(lost));
    }

    fn read(
        self,
        seat: Seat,
        sight_of: Option<Seat>,
        state: &mut PlayerState,
        sampler: &mut Sampler,
        ctx: &Context<'_>,
        check: &Checker,
    ) {
        let now = ctx.now();
        let level = check.at("level").accept(check_observation_level(self.level)).unwrap_or(0);
        let other = sight_of.map(|seat| sampler.fog(seat));
        let fog = fog::read(self.sources, self.scanned, self.explored, other.as_deref(), check);
        drop(other);
        sampler.restore_player(seat, level, fog, &self.scans);
        state.sites = read_sites(self.sites, ctx, &check.at("sites"));

        let (mut armies, mut followed) = (BTreeSet::new(), BTreeSet::new());
        for (key, is_open, sightings) in
            [("contacts", true, self.contacts), ("markers", false, self.markers)]
        {
            for (index, sighting) in sightings.into_iter().map(Sighting::from).enumerate() {
                let times = [Some(sighting.began_ms), sighting.seen_ms];
                let is_valid = check_id(sighting.army.as_str()).is_ok()
                    && armies.insert(sighting.army.clone())
                    && (!is_open || followed.insert(sighting.true_army().clone()))
                    && is_range(sighting.size)
                    && times.iter().all(|time| *time <= Some(now))
                    && (is_open || sighting.seen_ms.is_some());
                if !is_valid {
                    check
                        .at(key)
                        .at(index)
                        .error("its army, its estimate or its times are impossible");
                }
                if is_open {
                    let slot =
                        sampler.count_observations(sighting.true_army(), seat, sighting.number);
                    state.contacts.add_open(slot, sighting);
                } else {
                    state.contacts.add_marker(sighting.into());
                }
            }
        }
        for (index, report) in self.reports.iter().enumerate() {
            check_count(&report.into(), now, &check.at("reports").at(index));
        }
        let battles = self.battles.into_iter().enumerate().map(|(index, battle)| {
            let SavedBattle { site, time_ms, garrison, resources } = battle;
            let counted = Counted { time_ms, garrison, resources };
            check_count(&counted, now, &check.at("battles").at(index));
            (site, counted)
        });
        state.battles = Battles(battles.collect());
        let one_line_each = self.foreign_reports.iter().all(|line| !line.contains(['\n', '\r']));
        check.at("foreign_reports").ensure(one_line_each, "one holds a line break");
        state.reports = Reports::restored(self.reports, &self.outdated_reports);
        state.foreign_reports = self.foreign_reports;
    }
}

fn read_sites(sites: Vec<SavedSite>, ctx: &Context<'_>, check: &Checker) -> SiteMemory {
    let mut memory = SiteMemory::default();
    for (index, SavedSite { site: landmark, seen_ms, in_sight, contents }) in
        sites.into_iter().enumerate()
    {
        let (id, cell) = (landmark.id.clone(), ctx.grid().cell_at(landmark.at));
        let is_valid = check_id(id.as_str()).is_ok()
            && seen_ms <= ctx.now()
            && contents.size.is_none_or(is_range);
        memory.in_sight.extend(in_sight.then(|| id.clone()));
        let is_first =
            memory.known.insert(id, cell, Remembered { landmark, seen_ms, contents }).is_none();
        check
            .at(index)
            .ensure(is_valid && is_first, "its id, its time or its estimate is impossible");
    }
    memory
}

fn check_count(Counted { time_ms, garrison, resources }: &Counted, now: Millis, check: &Checker) {
    let is_valid = *time_ms <= now
        && garrison.soldiers == garrison.troops.total()
        && resources.iter().flatten().all(|(_, estimate)| is_range(*estimate));
    check.ensure(is_valid, "its time or its numbers are impossible");
}

fn is_range(Estimate { min, max }: Estimate) -> bool {
    (min..=limits::INTEGER).contains(&max)
}
