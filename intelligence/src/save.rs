//! Intelligence's save section. Observed cells are drawn again from the last sample's sources.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, Checker, Context, Millis, PlayerId, check_id, contracts::Report, limits,
};

use crate::{
    IntelligenceModule,
    contact::Sighting,
    fog::{Chunk, ChunkKey, Source},
    picture::Picture,
    rules::check_level,
    sample::Progress,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved {
    /// The game's clock, which runs on while the module is not installed.
    time_ms: Option<Millis>,
    progress: Progress,
    players: BTreeMap<PlayerId, SavedPicture>,
    /// How often each player has observed each army that was on the map at the last sample.
    observations: BTreeMap<ArmyId, BTreeMap<PlayerId, u32>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPicture {
    level: u8,
    sources: Vec<Source>,
    /// Chunks of 16 by 16 cells: x and y in chunks, then four hex digits for each row.
    explored: Vec<(i32, i32, String)>,
    contacts: Vec<Sighting>,
    markers: Vec<Sighting>,
    reports: Vec<Report>,
    foreign_reports: Vec<String>,
}

impl IntelligenceModule {
    pub(crate) fn saved(&self) -> Saved {
        let players = self
            .pictures
            .iter()
            .map(|picture| (picture.player.clone(), self.saved_picture(picture)));
        let observed = self.tracks.iter().filter(|track| !track.observations.is_empty());
        let observations = observed.map(|track| {
            let counts = track
                .observations
                .iter()
                .map(|(&seat, &n)| (self.pictures[seat].player.clone(), n));
            (track.id.clone(), counts.collect())
        });
        Saved {
            time_ms: Some(self.progress.observed_to),
            progress: self.progress.clone(),
            players: players.collect(),
            observations: observations.collect(),
        }
    }

    fn saved_picture(&self, picture: &Picture) -> SavedPicture {
        let sightings = self.sightings(picture);
        let those = |wanted: bool| {
            sightings
                .iter()
                .filter(|(_, open)| *open == wanted)
                .map(|(s, _)| (*s).clone())
                .collect()
        };
        let chunk = |(key, rows): (ChunkKey, &Chunk)| {
            let [x, y] = key.xy();
            (x, y, hex::encode(rows.map(u16::to_be_bytes).as_flattened()))
        };
        let outlook = self.outlook_of(&picture.player);
        let mut sources = outlook.sources.clone();
        sources.sort_unstable();
        SavedPicture {
            level: picture.level,
            sources,
            explored: outlook.fog.explored.chunks().map(chunk).collect(),
            contacts: those(true),
            markers: those(false),
            reports: picture.reports.iter().cloned().collect(),
            foreign_reports: picture.foreign_reports.clone(),
        }
    }

    pub(crate) fn read_saved(&mut self, saved: Saved, ctx: &Context<'_>, check: &Checker) {
        self.pictures.seat_all(ctx.roster());
        self.progress = saved.progress;
        check
            .at("progress")
            .ensure(self.progress.sampled_ms <= ctx.now(), "the last sample lies in the future");
        for (army, counts) in saved.observations {
            let (slot, check) = (self.tracks.slot_for(&army), check.at("observations").at(&army));
            for (player, count) in
                counts.iter().filter(|(player, _)| ctx.roster().check(player, &check))
            {
                self.tracks[slot]
                    .observations
                    .extend(self.pictures.seat(player).map(|seat| (seat, *count)));
            }
        }
        for (player, mut picture) in saved.players {
            if saved.time_ms.is_some_and(|time| time < ctx.now()) {
                picture.sources.clear();
                let sampled_ms = Some(self.progress.sampled_ms);
                let lost = picture
                    .contacts
                    .drain(..)
                    .map(|open| Sighting { seen_ms: open.seen_ms.or(sampled_ms), ..open });
                picture.markers.extend(lost);
            }
            let check = check.at("players").at(&player);
            ctx.roster().check(&player, &check);
            if let Some(seat) = self.pictures.seat(&player) {
                self.read_picture(seat, picture, ctx, &check);
            }
        }
    }

    fn read_picture(
        &mut self,
        seat: usize,
        saved: SavedPicture,
        ctx: &Context<'_>,
        check: &Checker,
    ) {
        let picture = &mut self.pictures[seat];
        picture.level = check.at("level").accept(check_level(saved.level)).unwrap_or(0);
        let radii_fit = saved.sources.iter().all(|source| source.radius <= Source::MOST_RADIUS);
        check.at("sources").ensure(radii_fit, "a radius is larger than any rules allow");
        for (index, (x, y, digits)) in saved.explored.into_iter().enumerate() {
            match read_chunk(x, y, &digits) {
                Some((key, chunk)) => {
                    picture.outlook.get_mut().fog.explored.add(key, &chunk, index);
                }
                None => check
                    .at("explored")
                    .at(index)
                    .error("expected a place on a map and 64 hex digits, not all 0"),
            }
        }
        let mut armies = BTreeSet::new();
        for (key, open, sightings) in
            [("contacts", true, saved.contacts), ("markers", false, saved.markers)]
        {
            for (index, sighting) in sightings.into_iter().enumerate() {
                let times = [Some(sighting.began_ms), sighting.seen_ms];
                let sound = check_id(sighting.army.as_str()).is_ok()
                    && armies.insert(sighting.army.clone())
                    && (sighting.size.min..=limits::INTEGER).contains(&sighting.size.max)
                    && times.iter().all(|time| *time <= Some(ctx.now()))
                    && (open || sighting.seen_ms.is_some());
                if !sound {
                    check
                        .at(key)
                        .at(index)
                        .error("its army, its estimate or its times are impossible");
                }
                picture.contacts.adopt(sighting, open, seat, &mut self.tracks);
            }
        }
        for (index, report) in saved.reports.iter().enumerate() {
            let mut windows = report.resources.iter().flatten().map(|(_, window)| window);
            let sound = report.time_ms <= ctx.now()
                && report.garrison.soldiers == report.garrison.troops.total()
                && windows.all(|window| (window.min..=limits::INTEGER).contains(&window.max));
            if !sound {
                check.at("reports").at(index).error("its time or its numbers are impossible");
            }
        }
        let one_line_each = saved.foreign_reports.iter().all(|line| !line.contains(['\n', '\r']));
        check.at("foreign_reports").ensure(one_line_each, "one holds a line break");
        (picture.outlook.get_mut().sources, picture.reports) =
            (saved.sources, saved.reports.into());
        picture.foreign_reports = saved.foreign_reports;
    }
}

fn read_chunk(x: i32, y: i32, digits: &str) -> Option<(ChunkKey, Chunk)> {
    let key = ChunkKey::of([x.checked_mul(16)?, y.checked_mul(16)?].into())?;
    let mut bytes = [[0; 2]; 16];
    hex::decode_to_slice(digits, bytes.as_flattened_mut()).ok()?;
    Some((key, bytes.map(u16::from_be_bytes))).filter(|(_, chunk)| *chunk != Chunk::default())
}
