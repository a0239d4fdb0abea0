//! Estimates: ranges that hold a true number, and hide it.

use warfog_core::{Roll, Rolls, contracts::Estimate, limits};

use crate::rules::EstimateKind;

/// The range around `n`. `percent` is below 100, and `look` is a roll of this one look. Only 0 has a
/// range that starts at 0.
pub(crate) fn estimate(
    kind: EstimateKind,
    percent: u32,
    rolls: &Rolls,
    look: impl FnOnce() -> Roll,
    n: u64,
) -> Estimate {
    let (n, percent) = (n.min(limits::INTEGER), u64::from(percent));
    let (min, max) = match kind {
        _ if n == 0 => (0, 0),
        EstimateKind::Proportional => {
            let width = (2 * percent * n + 50) / 100;
            let most_below = width.min(n - 1);
            let min = if most_below == 0 { n } else { n - look().below(most_below + 1) };
            (min, min + width)
        }
        // Ranges that differed from one look to the next could be intersected.
        EstimateKind::Masked => fixed_range(percent, rolls.roll("intelligence.ranges"), n),
    };
    Estimate { min, max: max.min(limits::INTEGER) }
}

/// The ranges depend on the roll alone, so every number in one gives the same answer.
fn fixed_range(percent: u64, roll: Roll, n: u64) -> (u64, u64) {
    /// Edges are kept in fixed point, so that small ones still grow.
    const ONE: u128 = 1 << 32;
    if percent == 0 {
        return (n, n);
    }
    let grown = |edge: u128| edge * u128::from(100 + percent) / u128::from(100 - percent);
    let mut edge = ONE + u128::from(roll.below((grown(ONE) - ONE) as u64));
    let mut min = 1;
    loop {
        let next = edge.div_ceil(ONE) as u64;
        if next > n {
            return (min, next - 1);
        }
        (min, edge) = (next, grown(edge));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{EstimateKind::*, *};

    /// The estimate of one look, in a game with this seed.
    fn window(kind: EstimateKind, percent: u32, [seed, look]: [u64; 2], n: u64) -> Estimate {
        let rolls = Rolls::new(&seed.to_string());
        estimate(kind, percent, &rolls, || rolls.roll("test").number(look), n)
    }

    #[test]
    fn the_true_count_is_always_inside_and_only_nothing_starts_at_zero() {
        let counts = (0..200).chain([1_000_000_007, limits::INTEGER]);
        for (n, percent) in counts.flat_map(|n| [0, 1, 15, 20, 50, 99].map(|percent| (n, percent)))
        {
            for (kind, number) in
                [Proportional, Masked].into_iter().flat_map(|k| [(k, n), (k, n + 1)])
            {
                let window = window(kind, percent, [number; 2], n);
                assert!(
                    window.contains(n)
                        && window.max <= limits::INTEGER
                        && (window.min == 0) == (n == 0),
                    "{n} at {percent}%: {window:?}"
                );
            }
        }
    }

    #[test]
    fn a_proportional_window_has_a_fixed_width_and_takes_every_position() {
        let windows = (0..1000).map(|number| window(Proportional, 20, [7, number], 50));
        let seen: BTreeSet<_> = windows.map(|window| (window.min, window.max)).collect();
        assert_eq!(seen, (30..=50).map(|min| (min, min + 20)).collect());
        let width = |n| window(Proportional, 25, [7, 0], n);
        assert_eq!([1, 2, 3].map(|n| width(n).max - width(n).min), [1, 1, 2], "halves round up");
    }

    #[test]
    fn every_look_at_every_count_in_a_masked_window_gives_that_window() {
        let mut firsts = BTreeSet::new();
        for seed in 0..50 {
            let first = window(Masked, 20, [seed, 0], 500);
            assert!((first.min..=first.max).all(|n| window(Masked, 20, [seed, n], n) == first));
            assert!(
                (first.max * 2).abs_diff(first.min * 3) <= 6,
                "edges grow by 120/80: {first:?}"
            );
            firsts.insert(first.min);
        }
        assert!(firsts.len() > 30, "the seed shifts the ranges");
    }
}
