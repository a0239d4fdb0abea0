//! Samples: when they fall, which are skipped, and what one does.

use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, Context, Effects, MapPoint, Millis, Standing,
    contracts::{Terrain, TrackCells, TrackedCellsSeen, WorldMap},
    events::{PlayerRemoved, WorldAdvancing},
};

use crate::{
    IntelligenceModule, ObservationSkipped,
    contact::Look,
    crowd::Crowd,
    fog::{Canvas, Source, Walls},
    picture::Picture,
    tracks::Slot,
};

/// How far sampling has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Progress {
    /// The game's clock, as far as this module has followed it.
    #[serde(skip)]
    pub observed_to: Millis,
    /// The last sample taken.
    pub sampled_ms: Millis,
    /// Whether the last sample was skipped.
    skipping: bool,
    /// Whether terrain blocked sight at the last sample. The rule may have changed since.
    blocked: bool,
}

/// Caches and buffers.
pub(crate) struct Scratch {
    canvas: Canvas,
    walls: Option<Walls>,
    crowd: Crowd,
    positions: Vec<MapPoint>,
    sources: Vec<Source>,
    seen: Vec<Slot>,
    /// Whether the next sample would repeat the last one, unless the map changes.
    quiet: bool,
}

impl Scratch {
    fn new(map: Area) -> Self {
        let (positions, sources, seen) = Default::default();
        let (canvas, crowd) = (Canvas::new(map), Crowd::default());
        Self { canvas, walls: None, crowd, positions, sources, seen, quiet: false }
    }

    pub(crate) fn map(&self) -> Area {
        self.canvas.map()
    }

    /// Something that a sample reads has changed, other than the map.
    pub(crate) fn stir(&mut self) {
        self.quiet = false;
    }
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new(Area::of_map(1, 1))
    }
}

impl IntelligenceModule {
    pub(crate) fn samples_in(&self, span: Millis) -> u64 {
        self.rules.catch_up_limit_ms.map_or(span, |limit| limit.min(span)).get()
            / self.rules.sample_step_ms.get()
    }

    pub(crate) fn observe(
        &mut self,
        map: &dyn WorldMap,
        step: &WorldAdvancing,
        fx: &mut Effects<'_>,
    ) {
        let (every, from) = (self.rules.sample_step_ms, self.progress.observed_to);
        self.progress.observed_to = from.max(step.to);
        if step.to == Millis::ZERO && from == Millis::ZERO {
            return self.sample(map, Millis::ZERO, fx);
        }
        let mut time = from.next_multiple(every);
        if time > step.to {
            return;
        }
        let skipped_to =
            self.rules.catch_up_limit_ms.map_or(Millis::ZERO, |limit| step.target - limit);
        if time <= skipped_to {
            let resumes_ms = skipped_to.next_multiple(every);
            if !std::mem::replace(&mut self.progress.skipping, true) {
                self.go_blind(time, fx);
                fx.publish_at(time, ObservationSkipped { resumes_ms });
            }
            time = resumes_ms;
        }
        while time <= step.to {
            self.sample(map, time, fx);
            if self.scratch.quiet && map.revision().is_some() {
                self.progress.sampled_ms = step.to.floor_to(every);
                break;
            }
            time = time + every;
        }
    }

    fn go_blind(&mut self, time: Millis, fx: &mut Effects<'_>) {
        self.scratch.stir();
        for (seat, picture) in self.pictures.iter_mut().enumerate() {
            picture.sources.clear();
            picture.fog.observed.clear();
            let (previous, player) = (self.progress.sampled_ms, &picture.player);
            let look = Look { time, previous, player, seat, rules: &self.rules, positions: &[] };
            picture.contacts.update(&[], &look, &mut self.tracks, fx);
        }
    }

    fn sample(&mut self, map: &dyn WorldMap, time: Millis, fx: &mut Effects<'_>) {
        let previous = std::mem::replace(&mut self.progress.sampled_ms, time);
        self.progress.skipping = false;
        if !self.tracks.refresh(map, time, fx.roster()) && self.scratch.quiet {
            return;
        }
        let blocked = self.rules.terrain_blocks_sight;
        let redraw_all = std::mem::replace(&mut self.progress.blocked, blocked) != blocked;
        self.place_armies(time);
        for seat in 0..self.pictures.len() {
            self.collect_sources(seat);
            if redraw_all || self.scratch.sources != self.pictures[seat].sources {
                std::mem::swap(&mut self.scratch.sources, &mut self.pictures[seat].sources);
                self.draw(seat, map);
            }
            let Picture { player, fog, contacts, tracked, .. } = &mut self.pictures[seat];
            let Scratch { crowd, positions, seen, .. } = &mut self.scratch;
            crowd.find(&fog.observed, self.tracks.eyes[seat].side, seen);
            let look = Look { time, previous, player, seat, rules: &self.rules, positions };
            contacts.update(seen, &look, &mut self.tracks, fx);

            if !tracked.keys().is_empty() {
                let mut cells = Vec::new();
                tracked.take_common(&fog.observed, &mut cells);
                if !cells.is_empty() {
                    fx.send(TrackedCellsSeen::new(player.clone(), cells));
                }
            }
        }
        self.tracks.sweep();
    }

    fn place_armies(&mut self, time: Millis) {
        let (Scratch { crowd, positions, quiet, .. }, tracks) = (&mut self.scratch, &self.tracks);
        positions.clear();
        *quiet = true;
        crowd.gather(tracks.armies().enumerate().filter_map(|(slot, army)| {
            positions.push(army.map(|army| army.leg.position(time)).unwrap_or_default());
            let army = army?;
            *quiet &= army.leg.ends_ms <= time;
            Some((
                slot,
                positions[slot],
                army.seat.map_or(usize::MAX, |seat| tracks.eyes[seat].side),
            ))
        }));
    }

    fn collect_sources(&mut self, seat: usize) {
        let (Scratch { positions, sources, .. }, rules) = (&mut self.scratch, &self.rules);
        let scale = rules.scale(self.pictures[seat].level);
        let seats = if rules.share_vision {
            &self.tracks.sides[self.tracks.eyes[seat].side][..]
        } else {
            &[seat]
        };
        sources.clear();
        for eyes in seats.iter().map(|&seat| &self.tracks.eyes[seat]) {
            for &(at, kind) in &eyes.sites {
                sources.extend(
                    rules.site_radius(kind).map(|cells| Source { at, radius: cells * scale }),
                );
            }
            for &slot in &eyes.armies {
                let hero = self.tracks[slot].army.as_ref().is_some_and(|army| army.hero);
                sources
                    .push(Source { at: positions[slot], radius: rules.army_radius(hero) * scale });
            }
        }
    }

    /// Runs the fog pass for one player's sources.
    pub(crate) fn draw(&mut self, seat: usize, map: &dyn WorldMap) {
        let Scratch { canvas, walls, .. } = &mut self.scratch;
        let blocks = |cell| matches!(map.terrain(cell), Terrain::Mountain | Terrain::Forest);
        let walls = self
            .progress
            .blocked
            .then(|| &*walls.get_or_insert_with(|| Walls::new(canvas.map(), blocks)));
        let Picture { fog, sources, .. } = &mut self.pictures[seat];
        let chunks = fog.explored.keys().len();
        fog.pass(sources, canvas, walls);
        if fog.explored.keys().len() != chunks {
            self.pictures.note_observed(seat);
        }
    }

    /// Rebuilds every cache, for the map and the roster as they stand.
    pub(crate) fn rebuild(&mut self, ctx: &Context<'_>) {
        let map = ctx.require::<dyn WorldMap>();
        self.scratch = Scratch::new(map.area());
        self.progress.observed_to = ctx.now();
        self.roster_changed(ctx);
        for (seat, member) in ctx.roster().seats().iter().enumerate() {
            if member.standing == Standing::Removed {
                self.pictures[seat] = Picture::new(member.id.clone());
            }
            self.pictures[seat].keep_reports(self.rules.reports_kept);
            self.pictures[seat].fog.explored.clip(map.area());
            self.draw(seat, map);
            self.pictures.note_explored(seat);
        }
    }

    pub(crate) fn roster_changed(&mut self, ctx: &Context<'_>) {
        self.pictures.seat_all(ctx.roster());
        self.tracks.invalidate();
    }

    pub(crate) fn player_removed(&mut self, event: &PlayerRemoved, fx: &mut Effects<'_>) {
        self.roster_changed(fx);
        if let Some(picture) = self.pictures.get_mut(&event.player) {
            *picture = Picture::new(event.player.clone());
        }
    }

    pub(crate) fn track_cells(&mut self, order: &TrackCells, _: &mut Effects<'_>) {
        let Some(picture) = self.pictures.get_mut(&order.player) else { return };
        for &cell in &order.cells {
            picture.tracked.insert(cell);
            if picture.fog.observed.contains(cell) {
                self.scratch.stir();
            }
        }
    }
}
