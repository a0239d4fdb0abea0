//! The seven steps that turn faces into citizens' moods.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cause::{Faces, MoodCause, Pool};
use crate::rules::CityCultureRules;

/// How a labourer feels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Feeling {
    /// Cancels out one who is unhappy.
    Happy,
    /// Neither.
    Content,
    /// The city has unrest if these outnumber the happy.
    Unhappy,
}

/// A city's labourers by feeling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Labourers {
    /// How many are happy.
    pub happy: u32,
    /// How many are content.
    pub content: u32,
    /// How many are unhappy.
    pub unhappy: u32,
}

impl Labourers {
    /// Step 1: the first `born_content` are content and the rest unhappy.
    pub(super) fn born(labourers: u32, born_content: u32) -> Self {
        let content = labourers.min(born_content);
        Self { happy: 0, content, unhappy: labourers - content }
    }

    pub(super) fn unrest(self) -> bool {
        self.unhappy > self.happy
    }

    fn count(&mut self, feeling: Feeling) -> &mut u32 {
        match feeling {
            Feeling::Happy => &mut self.happy,
            Feeling::Content => &mut self.content,
            Feeling::Unhappy => &mut self.unhappy,
        }
    }
}

/// Labourers that one step moved, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Transition {
    /// How they felt before.
    pub from: Feeling,
    /// How they feel after.
    pub to: Feeling,
    /// How many moved.
    pub count: u32,
    /// The causes that paid for the move.
    pub causes: Vec<MoodCause>,
    /// The faces that each of them paid.
    pub paid: BTreeMap<MoodCause, u64>,
}

/// The faces that a step spends, once the two pools have been netted.
#[derive(Clone, Copy)]
enum Budget {
    Unhappy,
    Content,
    Happy,
}

struct Move {
    from: Feeling,
    to: Feeling,
    count: u32,
    budget: Budget,
    faces: u64,
}

/// Step 2: nets the two pools, and returns the size of each [`Budget`].
fn net(content: i64, happy: i64) -> [u64; 3] {
    let (content, happy) = match (content < 0, happy < 0) {
        (true, true) => (0, happy),
        (true, false) => (0, (happy + content).max(0)),
        (false, true) => ((happy + content).max(0), (happy + content).min(0)),
        (false, false) => (content, happy),
    };
    [happy.min(0), content, happy.max(0)].map(i64::unsigned_abs)
}

/// Steps 2 to 7.
fn run(
    mut now: Labourers,
    faces: &Faces,
    rules: &CityCultureRules,
    mut moved: impl FnMut(Move),
) -> Labourers {
    use Feeling::{Content, Happy, Unhappy};
    let mut budgets = net(faces.sum(Pool::Content), faces.sum(Pool::Happy));
    for (from, to, budget, price, most) in [
        (Content, Unhappy, Budget::Unhappy, 1, u32::MAX),
        (Unhappy, Content, Budget::Content, 1, u32::MAX),
        (Content, Happy, Budget::Happy, rules.content_to_happy_faces, u32::MAX),
        (Unhappy, Happy, Budget::Happy, rules.unhappy_to_happy_faces, u32::MAX),
        (Unhappy, Content, Budget::Happy, 1, 1),
    ] {
        let (left, price) = (&mut budgets[budget as usize], u64::from(price));
        let count = (*left / price).min(most.min(*now.count(from)).into()) as u32;
        if count > 0 {
            let faces = u64::from(count) * price;
            *left -= faces;
            *now.count(from) -= count;
            *now.count(to) += count;
            moved(Move { from, to, count, budget, faces });
        }
    }
    now
}

/// The labourers after all steps.
pub(crate) fn apply_faces(born: Labourers, faces: &Faces, rules: &CityCultureRules) -> Labourers {
    run(born, faces, rules, |_| {})
}

/// [`apply_faces`], with every move. The causes whose faces went into a move's budget pay for it in the
/// order of [`MoodCause`]. So faces that netting cancels, or that are left over, are the last ones'.
pub(crate) fn explain(
    born: Labourers,
    faces: &Faces,
    rules: &CityCultureRules,
) -> (Labourers, Vec<Transition>) {
    let mut unspent = MoodCause::ALL.map(|cause| faces[cause].unsigned_abs());
    let mut transitions = Vec::new();
    let result = run(born, faces, rules, |Move { from, to, count, budget, faces: mut owed }| {
        let pays = |cause: &MoodCause| match budget {
            Budget::Unhappy => cause.pool() == Pool::Happy && faces[*cause] < 0,
            Budget::Content => cause.pool() == Pool::Content && faces[*cause] > 0,
            Budget::Happy => cause.pool() == Pool::Happy && faces[*cause] > 0,
        };
        let mut paid = BTreeMap::new();
        for cause in MoodCause::ALL.into_iter().filter(pays) {
            let share = owed.min(unspent[cause as usize]);
            if share > 0 {
                unspent[cause as usize] -= share;
                owed -= share;
                paid.insert(cause, share);
            }
        }
        let causes = paid.keys().copied().collect();
        transitions.push(Transition { from, to, count, causes, paid });
    });
    (result, transitions)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::{super::cancellation::cancellations, *};

    fn faces(entries: &[(MoodCause, i64)]) -> Faces {
        let mut faces = Faces::default();
        entries.iter().for_each(|&(cause, n)| faces[cause] = n);
        faces
    }

    /// Happy, content and unhappy of six labourers, two of them born content.
    fn six(content: i64, happy: i64) -> [u32; 3] {
        let faces = faces(&[(MoodCause::Building, content), (MoodCause::Luxuries, happy)]);
        let result = apply_faces(Labourers::born(6, 2), &faces, &CityCultureRules::default());
        [result.happy, result.content, result.unhappy]
    }

    #[test]
    fn a_negative_content_pool_only_eats_happy_faces() {
        assert_eq!(six(-3, 0), [0, 2, 4]);
        assert_eq!(six(-3, 4), [1, 1, 4]);
        assert_eq!(six(-3, -1), [0, 1, 5]);
    }

    #[test]
    fn the_content_pool_absorbs_unhappy_faces_first() {
        assert_eq!(six(3, -1), [0, 4, 2]);
        assert_eq!(six(1, -2), [0, 1, 5]);
        assert_eq!(six(0, -9), [0, 0, 6]);
    }

    #[test]
    fn spare_content_faces_are_lost() {
        assert_eq!(six(9, 0), [0, 6, 0]);
    }

    #[test]
    fn happy_faces_buy_the_content_then_the_unhappy_at_double_then_half_of_one() {
        let by_faces: Vec<_> = (1..=5).map(|happy| six(0, happy)).collect();
        assert_eq!(by_faces, [[1, 1, 4], [2, 0, 4], [2, 1, 3], [3, 0, 3], [3, 1, 2]]);
    }

    #[test]
    fn each_move_names_only_the_causes_that_paid_for_it() {
        use MoodCause::*;
        let faces =
            faces(&[(Building, 1), (Police, 1), (Hurry, -1), (LuxurySpending, 5), (Luxuries, 3)]);
        let (_, transitions) = explain(Labourers::born(8, 2), &faces, &CityCultureRules::default());
        let paid: Vec<Vec<_>> = transitions.into_iter().map(|t| Vec::from_iter(t.paid)).collect();
        assert_eq!(
            paid,
            [
                vec![(Building, 1), (Police, 1)],
                vec![(LuxurySpending, 4)],
                vec![(LuxurySpending, 1), (Luxuries, 1)],
                vec![(Luxuries, 1)],
            ]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4096,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn transitions_add_up_to_the_result(
            labourers in 0..30u32,
            born_content in 0..6u32,
            amounts in prop::array::uniform13(prop_oneof![Just(0), -6..9i64]),
            prices in (1..3u32, 1..5u32),
        ) {
            let rules =
                CityCultureRules { content_to_happy_faces: prices.0, unhappy_to_happy_faces: prices.1, ..Default::default() };
            let faces = faces(&Vec::from_iter(MoodCause::ALL.into_iter().zip(amounts)));
            let mut replayed = Labourers::born(labourers, born_content);
            let (result, transitions) = explain(replayed, &faces, &rules);
            prop_assert_eq!(result, apply_faces(replayed, &faces, &rules));

            let mut spent = Faces::default();
            for Transition { from, to, count, paid, .. } in transitions {
                prop_assert!((1..=*replayed.count(from)).contains(&count));
                *replayed.count(from) -= count;
                *replayed.count(to) += count;
                let price = match (from, to) {
                    (Feeling::Content, Feeling::Happy) => prices.0,
                    (Feeling::Unhappy, Feeling::Happy) => prices.1,
                    _ => 1,
                };
                prop_assert_eq!(paid.values().sum::<u64>(), u64::from(count * price));
                paid.into_iter().for_each(|(cause, share)| spent[cause] += share as i64);
            }
            let mut left = faces;
            for it in cancellations(&faces) {
                left[it.negative] += it.faces as i64;
                left[it.positive] -= it.faces as i64;
            }
            let signs = [(Pool::Happy, -1), (Pool::Content, 1), (Pool::Happy, 1)];
            let budgets = signs.map(|(pool, sign)| {
                let causes = MoodCause::ALL.into_iter().filter(|cause| cause.pool() == pool);
                causes.map(|cause| (sign * left[cause]).max(0) as u64).sum::<u64>()
            });
            prop_assert_eq!(budgets, net(faces.sum(Pool::Content), faces.sum(Pool::Happy)));
            prop_assert_eq!(replayed, result);
            prop_assert_eq!(result.happy + result.content + result.unhappy, labourers);
            prop_assert!(MoodCause::ALL.iter().all(|&cause| spent[cause] <= left[cause].abs()));
        }
    }
}
