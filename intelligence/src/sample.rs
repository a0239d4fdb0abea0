//! Samples: when they fall, which are skipped, and what one does.

use serde::{Deserialize, Serialize};
use warfog_core::{
    Context, Effects, Millis, Standing,
    contracts::{MapChange, SightConditions, TrackCells, TrackedCellsSeen, WorldMap},
    events::{PlayerRemoved, WorldAdvancing},
};

use crate::{
    IntelligenceModule, ObservationSkipped,
    contact::Look,
    crowd::Crowd,
    lookout::Scene,
    outlook::Easel,
    picture::Picture,
    tracks::{News, Slot},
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
    /// Whether the advance that is under way has skipped its latest sample.
    skipping: bool,
    /// Whether terrain blocked sight at the last sample. The rule may have changed since.
    blocked: bool,
}

/// Caches and buffers.
#[derive(Default)]
pub(crate) struct Scratch {
    crowd: Crowd,
    changes: Vec<MapChange>,
    seen: Vec<Slot>,
    /// Seats, each with an army that it may see.
    pairs: Vec<(usize, Option<Slot>)>,
    /// The seats that have open observations, while the lookout is on duty.
    watching: Vec<usize>,
    /// Whether the next sample would repeat the last one, unless the map changes.
    quiet: bool,
    /// Whether something that a sample reads has changed, other than the map.
    stirred: bool,
    /// Whether that was the roster.
    regrouped: bool,
}

impl Scratch {
    /// Makes the next sample a full one.
    pub(crate) fn stir(&mut self) {
        self.stirred = true;
    }
}

/// What the lookout reads, borrowed so that the lookout itself stays free.
macro_rules! scene {
    ($module:ident, $time:expr) => {
        &Scene {
            time: $time,
            map: $module.easel.get_mut().map(),
            tracks: &$module.tracks,
            pictures: &$module.pictures,
            rules: &$module.rules,
        }
    };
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
            return self.sample(map, Millis::ZERO, fx);
        }
        let mut time = from.next_multiple(every);
        if time <= step.to {
            self.read_conditions(fx);
        }
        let skipped_to =
            self.rules.catch_up_limit_ms.map_or(Millis::ZERO, |limit| step.target - limit);
        if time <= skipped_to.min(step.to) {
            let resumes_ms = skipped_to.next_multiple(every);
            if !std::mem::replace(&mut self.progress.skipping, true) {
                self.go_blind(time, fx);
                fx.publish_at(time, ObservationSkipped { resumes_ms });
            }
            time = resumes_ms;
        }
        self.progress.skipping &= time > step.to && step.to < step.target;
        while time <= step.to {
            self.refresh(map, time, fx);
            if self.lookout.is_on_duty() {
                return self.watch(time, step.to.floor_to(every), fx);
            }
            if self.scratch.quiet {
                self.progress.sampled_ms = step.to.floor_to(every);
                return;
            }
            if self.lookout.post(scene!(self, time)) {
                self.put_off_drawing(time);
                return self.watch(time, step.to.floor_to(every), fx);
            }
            self.sample(map, time, fx);
            time = time + every;
        }
    }

    fn read_conditions(&mut self, ctx: &Context<'_>) {
        let Some(conditions) = ctx.get::<dyn SightConditions>() else { return };
        for seat in 0..self.pictures.len() {
            let percent = conditions.sight_percent(&self.pictures[seat].player).min(100);
            if self.pictures[seat].sight_percent != percent {
                self.settle(seat);
                self.pictures[seat].sight_percent = percent;
                self.scratch.stir();
            }
        }
    }

    /// Brings the tracks up to a sample, and the lookout with them unless it has to stand down.
    fn refresh(&mut self, map: &dyn WorldMap, time: Millis, fx: &Effects<'_>) {
        let news = self.tracks.news(map, time, &mut self.scratch.changes);
        let stirred = std::mem::take(&mut self.scratch.stirred);
        if !stirred && matches!(news, News::Nothing) {
            return;
        }
        self.scratch.quiet = false;
        let (mut changes, roster) = (std::mem::take(&mut self.scratch.changes), fx.roster());
        let reads_all = matches!(news, News::Everything);
        if stirred || reads_all || !self.lookout.affords(changes.len(), &self.tracks) {
            self.stand_down();
        }
        let regrouped = std::mem::take(&mut self.scratch.regrouped);
        if reads_all {
            self.tracks.read_all(map, time, roster);
        } else if regrouped {
            self.tracks.regroup(map, time, roster);
        }
        for change in changes.drain(..) {
            let Some(origin) = self.tracks.origin(&change, roster) else { continue };
            let owner = self.tracks.seat_of(origin).filter(|_| self.lookout.is_on_duty());
            if let Some(owner) = owner {
                let viewers = self.tracks.sharing(owner, &self.rules);
                viewers.for_each(|seat| self.draw_trail(seat, origin, true));
            }
            self.tracks.apply((origin, change), map, time, roster);
            if self.lookout.is_on_duty() {
                self.lookout.renew(origin, owner.is_some(), scene!(self, time));
            }
        }
        self.scratch.changes = changes;
    }

    /// Takes a sample in full: it draws every player's fog, and looks for armies on it.
    fn sample(&mut self, map: &dyn WorldMap, time: Millis, fx: &mut Effects<'_>) {
        let previous = std::mem::replace(&mut self.progress.sampled_ms, time);
        let blocked = self.rules.terrain_blocks_sight;
        let redraw = std::mem::replace(&mut self.progress.blocked, blocked) != blocked;
        if redraw {
            self.easel.get_mut().set_walls(map, blocked);
        }
        let (mut quiet, mut sources) = (map.revision().is_some(), 0);
        self.scratch.crowd.gather(self.tracks.armies().map(|(slot, army)| {
            quiet &= army.course.rests(time);
            (slot, army.course.position(time), self.tracks.side(army))
        }));
        for seat in 0..self.pictures.len() {
            self.look(seat, &mut self.pictures[seat].outlook.borrow_mut(), redraw);
            let Picture { player, outlook, contacts, .. } = &mut self.pictures[seat];
            let (outlook, Scratch { crowd, seen, .. }) = (outlook.get_mut(), &mut self.scratch);
            sources += outlook.sources.len();
            crowd.find(&outlook.fog.observed, self.tracks.eyes[seat].side, seen);
            let look = Look { time, previous, player, seat, rules: &self.rules };
            contacts.update(seen, &look, &mut self.tracks, fx);
            if !outlook.found.is_empty() {
                fx.send(TrackedCellsSeen::new(player.clone(), std::mem::take(&mut outlook.found)));
            }
        }
        self.tracks.sweep();
        self.scratch.quiet = quiet;
        self.lookout.missed_sample(self.tracks.slots(), sources);
    }

    /// The lookout has gone on duty at this sample.
    fn put_off_drawing(&mut self, time: Millis) {
        self.scratch.watching.clear();
        for (seat, picture) in self.pictures.iter_mut().enumerate() {
            picture.outlook.get_mut().undrawn_ms = Some(time);
            self.scratch.watching.extend((!picture.contacts.open.is_empty()).then_some(seat));
        }
    }

    /// Draws all that was put off, and goes back to full samples.
    pub(crate) fn stand_down(&mut self) {
        if self.lookout.is_on_duty() {
            self.settle_all();
            self.pictures
                .iter_mut()
                .for_each(|picture| picture.outlook.get_mut().undrawn_ms = None);
        }
        self.lookout.dismiss();
    }

    /// Covers the samples from `first` to `last`, and takes only those that the lookout calls for.
    fn watch(&mut self, first: Millis, last: Millis, fx: &mut Effects<'_>) {
        let (every, before, mut time) =
            (self.rules.sample_step_ms, self.progress.sampled_ms, first);
        while time <= last {
            if self.lookout.review(scene!(self, time)) {
                self.follow(time - every);
                self.sample_meetings(time, fx);
            }
            time = self.lookout.next_due();
        }
        self.follow(last);
        self.tracks.sweep();
        self.lookout.spared_samples((last - before).get() / every.get());

        // Tracked cells are told within the step, so a player who has some cannot put off drawing.
        for seat in self.lookout.restless(before) {
            let Picture { player, outlook, .. } = &self.pictures[seat];
            if !outlook.borrow().tracked.keys().is_empty() {
                self.settle(seat);
            }
            if !outlook.borrow().found.is_empty() {
                let cells = std::mem::take(&mut outlook.borrow_mut().found);
                fx.send(TrackedCellsSeen::new(player.clone(), cells));
            }
        }
    }

    /// Passes on to a sample at which everybody still sees the same armies.
    fn follow(&mut self, time: Millis) {
        if std::mem::replace(&mut self.progress.sampled_ms, time) != time {
            for &seat in &self.scratch.watching {
                self.pictures[seat].contacts.follow(time, &self.tracks);
            }
        }
    }

    /// Takes a sample for the players who have an army in one of their circles, or had.
    fn sample_meetings(&mut self, time: Millis, fx: &mut Effects<'_>) {
        let previous = std::mem::replace(&mut self.progress.sampled_ms, time);
        let mut pairs = std::mem::take(&mut self.scratch.pairs);
        pairs.clear();
        pairs.extend(self.scratch.watching.drain(..).map(|seat| (seat, None)));
        pairs.extend(self.lookout.inside().map(|(seat, slot)| (seat, Some(slot))));
        pairs.sort_unstable();
        pairs.dedup();
        if self.progress.blocked {
            pairs.retain(|&(seat, slot)| {
                slot.and_then(|slot| self.tracks[slot].army.as_ref()).is_none_or(|army| {
                    self.outlook(seat).fog.observed.contains(army.course.position(time).cell())
                })
            });
        }
        let Scratch { seen, watching, .. } = &mut self.scratch;
        for pairs in pairs.chunk_by(|(a, _), (b, _)| a == b) {
            let seat = pairs[0].0;
            seen.clear();
            seen.extend(pairs.iter().filter_map(|(_, slot)| *slot));
            let Picture { player, contacts, .. } = &mut self.pictures[seat];
            let look = Look { time, previous, player, seat, rules: &self.rules };
            contacts.update(seen, &look, &mut self.tracks, fx);
            watching.extend((!seen.is_empty()).then_some(seat));
        }
        self.scratch.pairs = pairs;
    }

    fn go_blind(&mut self, time: Millis, fx: &mut Effects<'_>) {
        self.stand_down();
        self.scratch.stir();
        for (seat, picture) in self.pictures.iter_mut().enumerate() {
            let outlook = picture.outlook.get_mut();
            outlook.sources.clear();
            outlook.fog.observed.clear();
            let (previous, player) = (self.progress.sampled_ms, &picture.player);
            let look = Look { time, previous, player, seat, rules: &self.rules };
            picture.contacts.update(&[], &look, &mut self.tracks, fx);
        }
    }

    /// Rebuilds every cache, for the map and the roster as they stand.
    pub(crate) fn rebuild(&mut self, ctx: &Context<'_>) {
        self.stand_down();
        let map = ctx.require::<dyn WorldMap>();
        let mut easel = Easel::new(map.area());
        easel.set_walls(map, self.progress.blocked);
        self.progress.observed_to = ctx.now();
        self.pictures.seat_all(ctx.roster());
        self.tracks.invalidate();
        for (seat, member) in ctx.roster().seats().iter().enumerate() {
            if member.standing == Standing::Removed {
                self.pictures[seat] = Picture::new(member.id.clone());
            }
            self.pictures[seat].keep_reports(self.rules.reports_kept);
            let outlook = self.pictures[seat].outlook.get_mut();
            outlook.fog.explored.clip(map.area());
            easel.draw(seat, outlook);
            easel.note_explored(seat, &outlook.fog.explored);
        }
        self.easel = easel.into();
    }

    pub(crate) fn roster_changed(&mut self, ctx: &Context<'_>) {
        self.pictures.seat_all(ctx.roster());
        (self.scratch.stirred, self.scratch.regrouped) = (true, true);
    }

    pub(crate) fn player_removed(&mut self, event: &PlayerRemoved, fx: &mut Effects<'_>) {
        self.pictures.seat_all(fx.roster());
        self.tracks.invalidate();
        if let Some(picture) = self.pictures.get_mut(&event.player) {
            *picture = Picture::new(event.player.clone());
        }
    }

    pub(crate) fn track_cells(&mut self, order: &TrackCells, _: &mut Effects<'_>) {
        let Some(seat) = self.pictures.seat(&order.player) else { return };
        self.settle(seat);
        let outlook = self.pictures[seat].outlook.get_mut();
        for &cell in &order.cells {
            outlook.tracked.insert(cell);
            if outlook.fog.observed.contains(cell) {
                self.scratch.stir();
            }
        }
    }
}
