//! When two armies come close enough to fight.

use warfog_core::{CELL, Grid, Leg, Millis};

/// How close that is, in milli-cells.
const RANGE: u32 = CELL as u32;
/// What the rounding of positions can take off a distance between two moments, and more.
const ROUNDING: u64 = 8;

pub(super) fn are_in_range([a, b]: [Leg; 2], time: Millis, grid: Grid) -> bool {
    grid.is_within(grid.position(a, time), grid.position(b, time), RANGE)
}

/// The first multiple of `step` in `from..=until` at which armies on these legs are in range. It
/// does not depend on which earlier moment is given as `from`, so a reload finds the same one.
pub(super) fn first_meeting(
    legs: [Leg; 2],
    [from, until]: [Millis; 2],
    step: Millis,
    grid: Grid,
) -> Option<Millis> {
    let (step, arrival) = (step.get(), legs[0].ends_ms.max(legs[1].ends_ms));
    // The most milli-cells by which the two can close in a million steps.
    let closing = legs.iter().map(|leg| {
        let length = u128::from(grid.distance(leg.from, leg.to) + 1) * 1_000_000;
        (length * u128::from(step)).div_ceil((leg.ends_ms - leg.starts_ms).get().max(1).into())
            * u128::from(leg.from != leg.to)
    });
    let closing = closing.sum::<u128>().max(1);
    let mut time = Millis::new(from.get().next_multiple_of(step));
    while time <= until {
        if are_in_range(legs, time, grid) {
            return Some(time);
        } else if time >= arrival {
            return None;
        }
        let distance = grid.distance(grid.position(legs[0], time), grid.position(legs[1], time));
        let gap = distance.saturating_sub(u64::from(RANGE) + ROUNDING);
        let steps = (u128::from(gap) * 1_000_000 / closing).clamp(1, u32::MAX.into());
        time = time + Millis::new(step).times(steps as u64);
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use warfog_core::{Area, CellShape, Wrap};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn the_first_meeting_is_the_one_that_trying_every_step_finds(
            ends in prop::array::uniform4([-4000..4000, -4000..4000]),
            durations in [0..900u64, 0..900],
            (from, step) in (0..100u64, 1..5u64),
            shape in prop::sample::select(vec![CellShape::Square, CellShape::HexRows]),
            wrap in prop::sample::select(vec![Wrap::None, Wrap::Xy]),
        ) {
            let grid = Grid::new(shape, wrap, Area::of_map(4, 4));
            let legs = [0, 1].map(|it| {
                let [from, to] = [ends[2 * it], ends[2 * it + 1]].map(|at| grid.wrap_point(at.into()));
                Leg { from, to, starts_ms: Millis::ZERO, ends_ms: durations[it].into() }
            });
            let mut times = (from..=1000).filter(|ms| ms % step == 0).map(Millis::new);
            let found = first_meeting(legs, [from.into(), 1000.into()], step.into(), grid);
            prop_assert_eq!(found, times.find(|time| are_in_range(legs, *time, grid)));
        }
    }
}
