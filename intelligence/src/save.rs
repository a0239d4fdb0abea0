//! Intelligence's save section. Observed cells are not in it: they are drawn again from the sources.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, Checker, Context, MapPoint, Millis, PlayerId, Section, SiteId, check_id,
    contracts::{Estimate, Garrison, Report},
    is_default, limits,
};

use crate::{
    contacts::{Secrets, Sighting},
    fog::{CellSet, Chunk, ChunkKey, PlayerFog, Source},
    indexes::Seat,
    player_state::{PlayerState, Players},
    recon::Reports,
    rules::{IntelligenceRules, check_observation_level},
    sampling::{Progress, Sampler},
    sites::{Battles, Counted},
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
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPlayer {
    level: u8,
    sources: Vec<SavedSource>,
    /// Chunks of 16 by 16 cells: x and y in chunks, then four hex digits for each row.
    explored: Vec<(i32, i32, String)>,
    contacts: Vec<SavedSighting>,
    markers: Vec<SavedSighting>,
    reports: Vec<Report>,
    foreign_reports: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    outdated_reports: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    battles: Vec<SavedBattle>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedBattle {
    site: SiteId,
    time_ms: Millis,
    garrison: Garrison,
    resources: Option<BTreeMap<String, Estimate>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedSource {
    at: MapPoint,
    radius: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedSighting {
    army: ArmyId,
    number: u32,
    began_ms: Millis,
    seen_ms: Option<Millis>,
    at: MapPoint,
    to: MapPoint,
    size: Estimate,
    soldiers: Option<u64>,
    identified: bool,
    owner: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "is_default")]
    true_army: Option<ArmyId>,
    #[serde(default, skip_serializing_if = "is_default")]
    true_owner: Option<PlayerId>,
}

impl From<Sighting> for SavedSighting {
    fn from(it: Sighting) -> Self {
        Self {
            army: it.army,
            number: it.number,
            began_ms: it.began_ms,
            seen_ms: it.seen_ms,
            at: it.at,
            to: it.to,
            size: it.size,
            soldiers: it.soldiers,
            identified: it.identified,
            owner: it.owner,
            true_army: it.secrets.army,
            true_owner: it.secrets.owner,
        }
    }
}

impl From<SavedSighting> for Sighting {
    fn from(it: SavedSighting) -> Self {
        Self {
            army: it.army,
            number: it.number,
            began_ms: it.began_ms,
            seen_ms: it.seen_ms,
            at: it.at,
            to: it.to,
            size: it.size,
            soldiers: it.soldiers,
            identified: it.identified,
            owner: it.owner,
            secrets: Secrets { army: it.true_army, owner: it.true_owner },
        }
    }
}

pub(crate) fn write(players: &Players, sampler: &Sampler, rules: &IntelligenceRules) -> Saved {
    let player = |(seat, state): (Seat, &PlayerState)| {
        (state.id.clone(), write_player(seat, state, sampler, rules))
    };
    let observations = sampler.observations().map(|(army, counts)| {
        let counts = counts.iter().map(|(&seat, &count)| (players[seat].id.clone(), count));
        (army.clone(), counts.collect())
    });
    let Progress { last_sample, is_skipping, terrain_blocked_sight } = sampler.progress();
    Saved {
        time_ms: Some(sampler.now()),
        progress: SavedProgress {
            sampled_ms: last_sample,
            skipping: is_skipping,
            blocked: terrain_blocked_sight,
        },
        players: players.iter().enumerate().map(player).collect(),
        observations: observations.collect(),
    }
}

fn write_player(
    seat: Seat,
    state: &PlayerState,
    sampler: &Sampler,
    rules: &IntelligenceRules,
) -> SavedPlayer {
    let sightings = state.contacts.current(sampler.now(), rules.last_contact_ms);
    let sightings = |wanted: bool| {
        let those = sightings.iter().filter(|(_, is_open)| *is_open == wanted);
        those.map(|&(sighting, _)| sighting.clone().into()).collect()
    };
    let chunk = |(key, rows): (ChunkKey, &Chunk)| {
        let [x, y] = key.xy();
        (x, y, hex::encode(rows.map(u16::to_be_bytes).as_flattened()))
    };
    let battle = |(site, Counted { time_ms, garrison, resources })| SavedBattle {
        site,
        time_ms,
        garrison,
        resources,
    };
    let fog = sampler.fog(seat);
    let mut sources = Vec::from_iter(
        fog.sources().iter().map(|&Source { at, radius }| SavedSource { at, radius }),
    );
    sources.sort_unstable();
    SavedPlayer {
        level: sampler.level(seat),
        sources,
        explored: fog.explored().chunks().map(chunk).collect(),
        contacts: sightings(true),
        markers: sightings(false),
        reports: state.reports.iter().cloned().collect(),
        foreign_reports: state.foreign_reports.clone(),
        outdated_reports: state.reports.outdated_ids(),
        battles: state.battles.0.iter().cloned().map(battle).collect(),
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
    let SavedProgress { sampled_ms, skipping, blocked } = saved.progress;
    check.at("progress").ensure(sampled_ms <= ctx.now(), "the last sample lies in the future");
    sampler.restore_progress(Progress {
        last_sample: sampled_ms,
        is_skipping: skipping,
        terrain_blocked_sight: blocked,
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
    for (player, mut saved_player) in saved.players {
        if saved.time_ms.is_some_and(|time| time < ctx.now()) {
            saved_player.end_observations(sampled_ms);
        }
        let check = check.at("players").at(&player);
        ctx.roster().check(&player, &check);
        if let Some(seat) = players.seat(&player) {
            saved_player.read(seat, &mut players[seat], sampler, ctx.now(), &check);
        }
    }
}

impl SavedPlayer {
    /// The clock has run on without the module, so what was in sight no longer is.
    fn end_observations(&mut self, last_sample: Millis) {
        self.sources.clear();
        let lost = |open| SavedSighting::from(Sighting::from(open).into_marker(last_sample));
        self.markers.extend(self.contacts.drain(..).map(lost));
    }

    fn read(
        self,
        seat: Seat,
        state: &mut PlayerState,
        sampler: &mut Sampler,
        now: Millis,
        check: &Checker,
    ) {
        let level = check.at("level").accept(check_observation_level(self.level)).unwrap_or(0);
        sampler.restore_player(seat, level, read_fog(self.sources, self.explored, check));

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
                    state.contacts.add_marker(sighting);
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

fn check_count(Counted { time_ms, garrison, resources }: &Counted, now: Millis, check: &Checker) {
    let is_valid = *time_ms <= now
        && garrison.soldiers == garrison.troops.total()
        && resources.iter().flatten().all(|(_, estimate)| is_range(*estimate));
    check.ensure(is_valid, "its time or its numbers are impossible");
}

fn is_range(Estimate { min, max }: Estimate) -> bool {
    (min..=limits::INTEGER).contains(&max)
}

fn read_fog(
    sources: Vec<SavedSource>,
    chunks: Vec<(i32, i32, String)>,
    check: &Checker,
) -> PlayerFog {
    let radii_fit = sources.iter().all(|source| source.radius <= Source::MAX_RADIUS);
    check.at("sources").ensure(radii_fit, "a radius is larger than any rules allow");
    let mut explored = CellSet::default();
    for (index, (x, y, digits)) in chunks.into_iter().enumerate() {
        match read_chunk(x, y, &digits) {
            Some((key, chunk)) => _ = explored.add(key, &chunk, index),
            None => check
                .at("explored")
                .at(index)
                .error("expected a place on a map and 64 hex digits, not all 0"),
        }
    }
    let sources = sources.into_iter().map(|SavedSource { at, radius }| Source { at, radius });
    PlayerFog::restored(sources.collect(), explored)
}

fn read_chunk(x: i32, y: i32, digits: &str) -> Option<(ChunkKey, Chunk)> {
    let key = ChunkKey::of([x.checked_mul(16)?, y.checked_mul(16)?].into())?;
    let mut bytes = [[0; 2]; 16];
    hex::decode_to_slice(digits, bytes.as_flattened_mut()).ok()?;
    Some((key, bytes.map(u16::from_be_bytes))).filter(|(_, chunk)| *chunk != Chunk::default())
}
