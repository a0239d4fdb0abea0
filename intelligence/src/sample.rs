//! Samples: when they fall, which are skipped, and what one does.

use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, Context, Effects, MapPoint, Millis, Standing,
    contracts::{SightConditions, Terrain, TrackCells, TrackedCellsSeen, WorldMap},
    events::{PlayerRemoved, WorldAdvancing},
};

use crate::{
    IntelligenceModule, ObservationSkipped,
    contact::Look,
    crowd::Crowd,
    fog::{Canvas, Source, Walls},
    lookout::Lookout,
    picture::Picture,
    tracks::Slot,
};

/// The samples that one trail covers, which bounds its buffer.
const LONGEST_TRAIL: u64 = 256;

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
    lookout: Lookout,
    positions: Vec<MapPoint>,
    sources: Vec<Source>,
    seen: Vec<Slot>,
    /// Whether the next sample would repeat the last one, unless the map changes.
    quiet: bool,
}

impl Scratch {
    fn new(map: Area) -> Self {
        let (lookout, positions, sources, seen) = Default::default();
        let (canvas, crowd) = (Canvas::new(map), Crowd::default());
        Self { canvas, walls: None, crowd, lookout, positions, sources, seen, quiet: false }
    }

    pub(crate) fn map(&self) -> Area {
        self.canvas.map()
    }

    /// Something that a sample reads has changed, other than the map.
    pub(crate) fn stir(&mut self) {
        self.quiet = false;
        self.lookout.wake_all();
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
            self.read_conditions(fx);
            self.refresh(map, Millis::ZERO, fx);
            return self.sample(map, Millis::ZERO, false, fx);
        }
        let mut time = from.next_multiple(every);
        if time > step.to {
            return;
        }
        self.read_conditions(fx);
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
        // The step's last sample is always taken, since other modules read what it leaves.
        let (last, mut careful_until) = (step.to.floor_to(every), Millis::ZERO);
        while time <= last {
            self.refresh(map, time, fx);
            let foreseeable = map.revision().is_some();
            if self.scratch.quiet && foreseeable {
                (self.progress.sampled_ms, self.progress.skipping) = (last, false);
                break;
            }
            let lookout = &mut self.scratch.lookout;
            let reviewed =
                foreseeable && lookout.review(time, &self.tracks, &self.pictures, &self.rules);
            let until = lookout.next_wake.min(last);
            if reviewed
                && lookout.awake.is_empty()
                && (careful_until..until).contains(&time)
                && self.can_skip(time)
            {
                let until = until.min(time + every.times(LONGEST_TRAIL));
                if self.draw_trails(map, time, until) {
                    (self.progress.sampled_ms, time) = (until - every, until);
                    continue;
                }
                careful_until = until;
            }
            self.sample(map, time, reviewed, fx);
            time = time + every;
        }
    }

    fn read_conditions(&mut self, ctx: &Context<'_>) {
        let Some(conditions) = ctx.get::<dyn SightConditions>() else { return };
        for picture in self.pictures.iter_mut() {
            let percent = conditions.sight_percent(&picture.player).min(100);
            if std::mem::replace(&mut picture.sight_percent, percent) != percent {
                self.scratch.stir();
            }
        }
    }

    fn refresh(&mut self, map: &dyn WorldMap, time: Millis, fx: &Effects<'_>) {
        self.scratch.quiet &=
            !self.tracks.refresh(map, time, fx.roster(), &mut self.scratch.lookout);
    }

    /// Whether a sample that sees no army would only explore. If nothing moves any more, taking it
    /// is better, since it then stands for all that follow.
    fn can_skip(&self, time: Millis) -> bool {
        let moves =
            |slot| self.tracks[slot].army.as_ref().is_some_and(|army| army.leg.ends_ms > time);
        self.progress.blocked == self.rules.terrain_blocks_sight
            && self.pictures.iter().all(|picture| picture.contacts.open.is_empty())
            && (0..self.tracks.slots()).any(moves)
    }

    /// Explores all that the samples from `from` until before `until` would, in one pass for each
    /// player. Returns false if that reveals a tracked cell, which must be told at its own sample.
    fn draw_trails(&mut self, map: &dyn WorldMap, from: Millis, until: Millis) -> bool {
        (0..self.pictures.len()).all(|seat| {
            let (sources, rules) = (&mut self.scratch.sources, &self.rules);
            let scale = rules.scale(&self.pictures[seat]);
            let seats = if rules.share_vision {
                &self.tracks.sides[self.tracks.eyes[seat].side][..]
            } else {
                &[seat]
            };
            sources.clear();
            for &seat in seats {
                self.tracks.sources(seat, rules).for_each(|(leg, cells)| {
                    let mut time = from;
                    while time < until {
                        sources.push(Source { at: leg.position(time), radius: cells * scale });
                        time = if time < leg.ends_ms { time + rules.sample_step_ms } else { until };
                    }
                });
            }
            self.look_with_sources(seat, map, false);
            let Picture { tracked, fog, .. } = &self.pictures[seat];
            !tracked.meets(&fog.observed)
        })
    }

    /// Makes the collected sources the player's own.
    fn look_with_sources(&mut self, seat: usize, map: &dyn WorldMap, redraw: bool) {
        if redraw || self.scratch.sources != self.pictures[seat].sources {
            std::mem::swap(&mut self.scratch.sources, &mut self.pictures[seat].sources);
            self.draw(seat, map);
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

    /// If the lookout has `reviewed` this moment, the armies that sleep are left out.
    fn sample(&mut self, map: &dyn WorldMap, time: Millis, reviewed: bool, fx: &mut Effects<'_>) {
        let previous = std::mem::replace(&mut self.progress.sampled_ms, time);
        self.progress.skipping = false;
        let blocked = self.rules.terrain_blocks_sight;
        let redraw_all = std::mem::replace(&mut self.progress.blocked, blocked) != blocked;
        self.place_armies(time, reviewed);
        for seat in 0..self.pictures.len() {
            self.collect_sources(seat);
            self.look_with_sources(seat, map, redraw_all);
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

    fn place_armies(&mut self, time: Millis, reviewed: bool) {
        let (Scratch { crowd, lookout, positions, quiet, .. }, tracks) =
            (&mut self.scratch, &self.tracks);
        positions.resize(tracks.slots(), MapPoint::default());
        *quiet = !reviewed || lookout.next_wake == Millis::MAX;
        let mut place = |slot: Slot| {
            let army = tracks[slot].army.as_ref()?;
            positions[slot] = army.leg.position(time);
            *quiet &= army.leg.ends_ms <= time;
            Some((slot, positions[slot], tracks.side(army)))
        };
        if reviewed {
            tracks.eyes.iter().flat_map(|eyes| &eyes.armies).for_each(|&slot| _ = place(slot));
            crowd.gather(lookout.awake.iter().copied().filter_map(place));
        } else {
            crowd.gather((0..tracks.slots()).filter_map(place));
        }
    }

    fn collect_sources(&mut self, seat: usize) {
        let (Scratch { positions, sources, .. }, rules) = (&mut self.scratch, &self.rules);
        let scale = rules.scale(&self.pictures[seat]);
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
