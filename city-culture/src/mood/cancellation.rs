//! Which causes cancel each other when the pools are summed and netted.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cause::{Faces, MoodCause, Pool};

/// Faces of two causes that cancel each other, and so move nobody.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cancellation {
    /// The cause whose faces are below 0.
    pub negative: MoodCause,
    /// The cause whose faces are above 0.
    pub positive: MoodCause,
    /// How many faces each of them loses.
    pub faces: u64,
}

/// Pairs the causes off, first within each pool and then across the two. The last causes go first,
/// since the first ones pay for the transitions.
pub(super) fn cancellations(faces: &Faces) -> Vec<Cancellation> {
    use Pool::{Content, Happy};
    let last_first = |pool| MoodCause::ALL.into_iter().rev().filter(move |it| it.pool() == pool);
    let (mut left, mut found) = (*faces, Vec::new());
    for (negatives, positives) in
        [(Content, Content), (Happy, Happy), (Content, Happy), (Happy, Content)]
    {
        for negative in last_first(negatives) {
            for positive in last_first(positives) {
                let shared = left[positive].min(-left[negative]);
                if shared > 0 {
                    left[negative] += shared;
                    left[positive] -= shared;
                    found.push(Cancellation { negative, positive, faces: shared.unsigned_abs() });
                }
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::{MoodCause::*, *};

    fn pairs(entries: &[(MoodCause, i64)]) -> Vec<(MoodCause, MoodCause, u64)> {
        let mut faces = Faces::default();
        entries.iter().for_each(|&(cause, n)| faces[cause] = n);
        cancellations(&faces).iter().map(|it| (it.negative, it.positive, it.faces)).collect()
    }

    #[test]
    fn a_war_uses_up_luxury_before_buildings() {
        assert_eq!(
            pairs(&[(Building, 2), (LuxurySpending, 2), (WarWeariness, -3)]),
            [(WarWeariness, LuxurySpending, 2), (WarWeariness, Building, 1)]
        );
    }

    #[test]
    fn a_harmful_building_uses_up_the_police_before_luxury() {
        assert_eq!(
            pairs(&[(Building, -3), (Police, 1), (Luxuries, 5)]),
            [(Building, Police, 1), (Building, Luxuries, 2)]
        );
    }

    #[test]
    fn causes_of_one_sign_cancel_nothing() {
        assert_eq!(pairs(&[(Building, -1), (Draft, -2)]), []);
        assert_eq!(pairs(&[(Building, 1), (Luxuries, 2)]), []);
    }
}
