//! Taking a part of mixed troops or resources.

use warfog_core::{Counts, Roll};

/// `units` out of `counts`, or all that there is, with each kind in proportion.
pub(crate) fn proportional_part(counts: &Counts, units: u64) -> Counts {
    part(counts, units, 0)
}

/// The same, rounded by a roll. Each kind's share is then exact on average, even of a single unit.
pub(crate) fn rolled_part(counts: &Counts, units: u64, roll: Roll) -> Counts {
    part(counts, units, roll.below(counts.total()))
}

/// `offset` is below the total, and decides which kinds are rounded up.
fn part(counts: &Counts, units: u64, offset: u64) -> Counts {
    let total: u128 = counts.iter().map(|(_, n)| u128::from(n)).sum();
    let units = total.min(units.into());
    // Rounding the running sum, rather than each part, makes the parts add up exactly.
    let (mut counted, mut given) = (0, 0);
    let parts = counts.iter().map(|(name, n)| {
        counted += u128::from(n);
        let due = (counted * units + u128::from(offset)) / total;
        (name, (due - std::mem::replace(&mut given, due)) as u64)
    });
    parts.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_adds_up_and_takes_no_more_than_there_is() {
        let counts: Counts = [("a", 1), ("b", 7), ("c", 2), ("d", 1)].into();
        for units in 0..14 {
            let part = proportional_part(&counts, units);
            assert_eq!(part.total(), units.min(11));
            assert!(part.iter().all(|(name, n)| n <= counts.get(name)));
        }
    }

    #[test]
    fn over_all_offsets_each_kind_gives_exactly_its_share() {
        let counts: Counts = [("a", 1), ("b", 7), ("c", 2), ("d", 1)].into();
        for units in 0..=11 {
            let mut sum = Counts::default();
            for taken in (0..11).map(|offset| part(&counts, units, offset)) {
                assert!(taken.total() == units && taken.iter().all(|(it, n)| n <= counts.get(it)));
                sum.add(&taken);
            }
            assert_eq!(sum, counts.iter().map(|(name, n)| (name, n * units)).collect());
        }
    }
}
