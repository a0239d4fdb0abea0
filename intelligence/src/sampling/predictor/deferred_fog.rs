//! Defers drawing the fog while the predictor is running.
//!
//! Where a source was at each sample follows from its leg. So its trail is drawn in one piece when
//! the leg is replaced, and everything else when somebody reads the fog.

use std::cell::Cell;

use warfog_core::Millis;

use crate::{
    fog::Trail,
    indexes::Seat,
    sampling::{context::SampleContext, drawing::FogDrawer, map_cache::Origin},
};

/// Each method draws up to the time of the sample that it is given.
pub(super) struct DeferredFog {
    /// By seat, the first sample that has not been drawn.
    first_undrawn: Vec<Cell<Millis>>,
    /// No seat has an undrawn sample before this one.
    first_undrawn_of_all: Cell<Millis>,
}

impl DeferredFog {
    pub(super) fn new(seats: usize, first_undrawn: Millis) -> Self {
        let first = Cell::new(first_undrawn);
        Self { first_undrawn: vec![first.clone(); seats], first_undrawn_of_all: first }
    }

    /// Draws all that a player has seen.
    #[inline]
    pub(super) fn flush(&self, seat: Seat, sample: &SampleContext<'_>, drawer: &FogDrawer) {
        let (SampleContext { time, rules, map, resolver }, first) =
            (*sample, self.first_undrawn[seat].get());
        if time < first {
            return;
        }
        if first < time {
            let owners = resolver.sharing().sources_for(seat).iter();
            for origin in owners.flat_map(|&owner| map.origins_of(owner)) {
                // A source that has not moved is drawn below, at the last sample.
                self.each_trail(seat, origin, sample, |trail| {
                    if !trail.course.rests(trail.first) {
                        drawer.draw_trail(seat, trail);
                    }
                });
            }
        }
        let mut sources = Vec::new();
        resolver.resolve(seat, time, map, rules, &mut sources);
        drawer.draw(seat, &sources, &[]);
        self.first_undrawn[seat].set(time + rules.sample_step_ms);
    }

    pub(super) fn flush_all(&self, sample: &SampleContext<'_>, drawer: &FogDrawer) {
        if self.first_undrawn_of_all.get() <= sample.time {
            let seats = sample.resolver.sharing().seated().iter();
            seats.for_each(|seat| self.flush(*seat, sample, drawer));
            self.first_undrawn_of_all.set(sample.time + sample.rules.sample_step_ms);
        }
    }

    /// Draws what has been seen through an army or a player's sites, which are about to change.
    pub(super) fn flush_origin(
        &self,
        origin: Origin,
        sample: &SampleContext<'_>,
        drawer: &FogDrawer,
    ) {
        let Some(owner) = sample.map.owner_of(origin) else { return };
        for &seat in sample.resolver.sharing().viewers_of(owner) {
            self.each_trail(seat, origin, sample, |trail| {
                drawer.draw_trail(seat, trail);
            });
        }
    }

    #[inline]
    fn each_trail(
        &self,
        seat: Seat,
        origin: Origin,
        &SampleContext { time: last, rules, map, resolver }: &SampleContext<'_>,
        mut visit: impl FnMut(Trail<'_>),
    ) {
        let first = self.first_undrawn[seat].get().max(map.unchanged_since(origin));
        if first <= last {
            resolver.each_source(seat, origin, map, rules, |course, sensor| {
                let (radius, elevation) = (sensor.radius(0), sensor.elevation);
                visit(Trail {
                    course,
                    radius,
                    elevation,
                    first,
                    last,
                    every: rules.sample_step_ms,
                });
            });
        }
    }
}
