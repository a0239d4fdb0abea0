//! Pairs the items of two versions of a list.

use std::collections::BTreeMap;

/// What becomes of the next item of the old list, of the new one, or of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Pair,
    Remove,
    Add,
}

/// How many items at the start, and how many others at the end, are the same in both.
pub(super) fn common_ends<T>(old: &[T], new: &[T], same: impl Fn(&T, &T) -> bool) -> [usize; 2] {
    let start = old.iter().zip(new).take_while(|(old, new)| same(old, new)).count();
    let from_end = old[start..].iter().rev().zip(new[start..].iter().rev());
    [start, from_end.take_while(|(old, new)| same(old, new)).count()]
}

/// The steps from `old` to `new`, which pair equal keys where their order allows. They are not
/// always the fewest, but finding those takes quadratic time.
pub(super) fn align<'a, K: Ord>(mut old: &'a [K], mut new: &'a [K]) -> Vec<Step> {
    if old == new {
        return vec![Step::Pair; old.len()];
    }
    // How often each key is still to come, in the old list and in the new.
    let mut ahead = BTreeMap::<&K, [usize; 2]>::new();
    for (side, keys) in [old, new].into_iter().enumerate() {
        keys.iter().for_each(|key| ahead.entry(key).or_default()[side] += 1);
    }
    let mut steps = Vec::new();
    loop {
        let step = match (old.first(), new.first()) {
            (None, None) => return steps,
            (Some(_), None) => Step::Remove,
            (None, Some(_)) => Step::Add,
            (Some(a), Some(b)) if a == b => Step::Pair,
            (Some(a), Some(b)) => match (ahead[a][1] > 0, ahead[b][0] > 0) {
                (false, false) => Step::Pair,
                (true, false) => Step::Add,
                (false, true) => Step::Remove,
                // One of them has moved: the one whose neighbour follows in the other list.
                (true, true) if new.get(1) == Some(a) => Step::Add,
                (true, true) => Step::Remove,
            },
        };
        for (side, keys, stays) in [(0, &mut old, Step::Add), (1, &mut new, Step::Remove)] {
            if step != stays
                && let Some(key) = keys.split_off_first()
            {
                ahead.entry(key).or_default()[side] -= 1;
            }
        }
        steps.push(step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_that_stay_are_paired() {
        let steps = |old: &str, new: &str| -> String {
            let symbol = |step| ['=', '-', '+'][step as usize];
            align(old.as_bytes(), new.as_bytes()).into_iter().map(symbol).collect()
        };
        assert_eq!(steps("abc", "xab"), "+==-");
        assert_eq!(steps("abc", "axc"), "===");
        assert_eq!(steps("abcd", "bcda"), "-===+");
        assert_eq!(steps("abcd", "dabc"), "+===-");
    }
}
