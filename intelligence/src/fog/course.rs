//! Where an army is on its leg, and when it comes near another, for code that asks many times.
//! A course does not wrap: across a seam it leads on to a copy of the leg's end.

use warfog_core::{CELL, Grid, Leg, MapPoint, Millis, Wrap};

/// What rounding can add to the gap between two courses: under one milli-cell for each of them,
/// both at the moment in question and at the ends between which it is estimated.
const ROUNDING: i64 = 4;

/// A [`Leg`] whose positions cost no division.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    /// It starts before it ends, unless both are at time 0.
    pub leg: Leg,
    /// `2^62 / duration`, or 0 if the leg is too long for that to be precise enough.
    pace: u64,
}

impl Course {
    pub(crate) fn new(mut leg: Leg) -> Self {
        // A jump is the same as a leg of one millisecond.
        leg.starts_ms = leg.starts_ms.min(leg.ends_ms - Millis::new(1));
        let span = leg.from.x.abs_diff(leg.to.x).max(leg.from.y.abs_diff(leg.to.y));
        let duration = (leg.ends_ms - leg.starts_ms).get();
        let is_short = span < 1 << 28 && (1..1 << 32).contains(&duration);
        Self { leg, pace: if is_short { (1 << 62) / duration } else { 0 } }
    }

    /// The shorter way between the ends of a leg.
    #[inline]
    pub(crate) fn on(grid: Grid, leg: Leg) -> Self {
        let from = grid.wrap_point(leg.from);
        Self::new(Leg { from, to: grid.nearest_copy(from, leg.to), ..leg })
    }

    pub(crate) fn standing(at: MapPoint) -> Self {
        Self { leg: Leg::standing(at), pace: 0 }
    }

    /// Equal to [`Leg::position`].
    #[inline(always)]
    pub(crate) fn position(&self, time: Millis) -> MapPoint {
        let Leg { from, to, starts_ms, ends_ms } = self.leg;
        if time >= ends_ms {
            return to;
        } else if self.pace == 0 {
            return self.leg.position(time);
        }
        let (elapsed, duration) = ((time - starts_ms).get(), ends_ms.get() - starts_ms.get());
        let share = (elapsed * self.pace) >> 32;
        let along = |from: i32, to: i32| {
            let span = u64::from(from.abs_diff(to));
            // The true quotient, or one less.
            let guess = (span * share) >> 30;
            let moved = guess as i32 + i32::from((guess + 1) * duration <= span * elapsed);
            from + if to < from { -moved } else { moved }
        };
        MapPoint::new(along(from.x, to.x), along(from.y, to.y))
    }

    /// Whether it stands still from `time` on.
    #[inline]
    pub(crate) fn rests(&self, time: Millis) -> bool {
        time >= self.leg.ends_ms || self.leg.from == self.leg.to
    }

    /// Whether the rectangles that the two legs span are within `reach` of each other.
    #[inline]
    pub(crate) fn may_approach(&self, other: &Self, reach: u32) -> bool {
        let near = |mine: [i32; 2], theirs: [i32; 2]| {
            let gap =
                |[a, b]: [i32; 2], [c, d]: [i32; 2]| i64::from(a.min(b)) - i64::from(c.max(d));
            gap(mine, theirs).max(gap(theirs, mine)) <= reach.into()
        };
        let (Leg { from, to, .. }, other) = (self.leg, other.leg);
        near([from.x, to.x], [other.from.x, other.to.x])
            & near([from.y, to.y], [other.from.y, other.to.y])
    }

    /// The earliest moment, from `time` on, at which the two may be within `reach` along both axes;
    /// or `None` if they never are. It can be too early, and is never too late.
    #[inline]
    pub(crate) fn earliest_approach(
        &self,
        other: &Self,
        reach: u32,
        time: Millis,
        grid: Grid,
    ) -> Option<Millis> {
        if grid.wrap() == Wrap::None {
            return self.earliest_approach_to_copy(other, [0, 0], reach, time);
        }
        let shifts = |axis: usize| {
            let span = |Self { leg, .. }: &Self| {
                let [from, to] = [leg.from, leg.to].map(|it| i64::from([it.x, it.y][axis]));
                [from.min(to), from.max(to)]
            };
            let period = grid.period()[axis].map_or(0, |cells| i64::from(cells * CELL));
            let (mine, theirs, reach) = (span(self), span(other), (period / 2).min(reach.into()));
            let laps = |gap: i64| (gap + reach).checked_div_euclid(period).unwrap_or(0);
            (-laps(theirs[1] - mine[0])..laps(mine[1] - theirs[0]) + 1).map(move |lap| lap * period)
        };
        let shifts = shifts(0).flat_map(|x| shifts(1).map(move |y| [x, y]));
        shifts.filter_map(|shift| self.earliest_approach_to_copy(other, shift, reach, time)).min()
    }

    /// Until either of them starts or stops, the one moves along a straight line as seen from the
    /// other. So each such phase is a test of a segment against a square.
    fn earliest_approach_to_copy(
        &self,
        other: &Self,
        shift: [i64; 2],
        reach: u32,
        mut time: Millis,
    ) -> Option<Millis> {
        let reach = i64::from(reach) + ROUNDING;
        let apart = |time| {
            let (mine, theirs) = (self.position(time), other.position(time));
            let along = |mine: i32, theirs: i32, axis: usize| {
                i64::from(theirs) - i64::from(mine) + shift[axis]
            };
            [along(mine.x, theirs.x, 0), along(mine.y, theirs.y, 1)]
        };
        let (mine, theirs, mut from) = (&self.leg, &other.leg, apart(time));
        loop {
            let turns = [mine.starts_ms, mine.ends_ms, theirs.starts_ms, theirs.ends_ms];
            let ahead = turns.map(|turn| if turn > time { turn.get() } else { u64::MAX });
            let end = ahead.into_iter().fold(u64::MAX, u64::min);
            if end == u64::MAX {
                return (from[0].abs().max(from[1].abs()) <= reach).then_some(time);
            }
            let to = apart(end.into());
            if touches_square(from, to, reach) {
                let entry = |axis: usize| {
                    let gap = (from[axis].abs() - reach).max(0) as u128;
                    let way = u128::from(from[axis].abs_diff(to[axis]).max(1));
                    (gap * u128::from(end - time.get()) / way) as u64
                };
                return Some(time + entry(0).max(entry(1)).into());
            }
            (time, from) = (end.into(), to);
        }
    }
}

/// Whether a segment comes within `reach` of the origin along both axes at once.
#[inline]
fn touches_square([ax, ay]: [i64; 2], [bx, by]: [i64; 2], reach: i64) -> bool {
    let beyond = ax.min(bx).max(-ax.max(bx)).max(ay.min(by)).max(-ay.max(by));
    let aside = i128::from(ax) * i128::from(by) - i128::from(ay) * i128::from(bx);
    (beyond <= reach) & (aside.abs() <= (reach * ((bx - ax).abs() + (by - ay).abs())).into())
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};
    use warfog_core::{Area, CellShape};

    use super::*;

    fn leg(
        coordinate: impl Strategy<Value = i32> + Clone,
        time: impl Strategy<Value = u64> + Clone,
    ) -> impl Strategy<Value = Leg> {
        let point = [coordinate.clone(), coordinate].prop_map(MapPoint::from);
        (point.clone(), point, time.clone(), time).prop_map(|(from, to, starts, ends)| Leg {
            from,
            to,
            starts_ms: starts.into(),
            ends_ms: ends.into(),
        })
    }

    fn any_coordinate() -> impl Strategy<Value = i32> + Clone {
        let edges = select(vec![i32::MIN, -(1 << 27), 0, (1 << 27) - 1, i32::MAX]);
        prop_oneof![edges, (any::<i32>(), 0..32).prop_map(|(n, shift)| n >> shift)]
    }

    fn any_time() -> impl Strategy<Value = u64> + Clone {
        let edges = select(vec![0, 1, (1 << 32) - 2, (1 << 32) - 1, 1 << 32]);
        prop_oneof![edges, (any::<u64>(), 11..64).prop_map(|(n, shift)| n >> shift)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 5000, ..ProptestConfig::default() })]

        #[test]
        fn positions_are_the_legs(leg in leg(any_coordinate(), any_time()), time in any_time(), share: u32) {
            let part = (u128::from((leg.ends_ms - leg.starts_ms).get()) * u128::from(share)) >> 32;
            for time in [time.into(), leg.starts_ms + Millis::new(part as u64), leg.ends_ms - 1.into()] {
                prop_assert_eq!(Course::new(leg).position(time), leg.position(time));
            }
        }

        #[test]
        fn no_approach_comes_sooner_than_predicted(
            legs in prop_oneof![
                [leg(-30..30, 0..60u64), leg(-30..30, 0..60u64)].boxed(),
                [leg(-3000..3000, 0..60u64), leg(-3000..3000, 0..60u64)].boxed(),
                [leg(any_coordinate(), 0..60u64), leg(any_coordinate(), 0..60u64)].boxed(),
            ],
            reach in select(vec![0, 3, 500, 1500, 1_024_500]), now in 0..60u64,
            wrap in select(vec![Wrap::None, Wrap::X, Wrap::Xy]),
        ) {
            let grid = Grid::new(CellShape::Square, wrap, Area::of_map(3, 2));
            let is_near = |time: &Millis| {
                let apart = grid.offset(grid.position(legs[0], *time), grid.position(legs[1], *time));
                apart.iter().all(|along| along.abs() <= reach.into())
            };
            if let Some(first) = (now..61).map(Millis::new).find(is_near) {
                let [a, b] = legs.map(|leg| Course::on(grid, leg));
                prop_assert!(wrap != Wrap::None || a.may_approach(&b, reach));
                prop_assert!(a.earliest_approach(&b, reach, now.into(), grid).is_some_and(|time| time <= first));
            }
        }
    }
}
