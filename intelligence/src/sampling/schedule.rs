//! When samples fall, and which of them the catch-up limit leaves out.

use std::ops::RangeInclusive;

use warfog_core::{Millis, events::WorldAdvancing};

use crate::rules::IntelligenceRules;

#[derive(Default)]
pub(super) struct Schedule {
    /// The game's clock, as far as sampling has followed it.
    pub now: Millis,
    /// Whether the advance that is under way is in the part that the catch-up limit leaves out.
    pub is_skipping: bool,
}

/// The samples that fall into one step of the clock.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct DueSamples {
    /// Present in the step in which an advance begins to leave samples out.
    pub gap: Option<Gap>,
    /// The first and the last sample to take. It is empty if all are left out.
    pub samples: RangeInclusive<Millis>,
}

impl DueSamples {
    pub const NONE: Self = Self { gap: None, samples: Millis::MAX..=Millis::ZERO };
}

/// A time without samples.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Gap {
    pub first_skipped: Millis,
    pub resumes: Millis,
}

impl Schedule {
    /// Moves on to the end of `step`, and returns its samples, unless none falls into it.
    #[inline]
    pub(super) fn advance(
        &mut self,
        step: &WorldAdvancing,
        rules: &IntelligenceRules,
    ) -> Option<DueSamples> {
        let (every, from) = (rules.sample_step_ms, self.now);
        self.now = from.max(step.to);
        if self.now == Millis::ZERO {
            return Some(DueSamples { gap: None, samples: Millis::ZERO..=Millis::ZERO });
        }
        let next = from.next_multiple(every);
        let skipped_to = rules.unobserved_until(step.target);
        let (mut first, mut gap) = (next, None);
        if next <= skipped_to.min(step.to) {
            first = skipped_to.next_multiple(every);
            gap = (!self.is_skipping).then_some(Gap { first_skipped: next, resumes: first });
            self.is_skipping = true;
        }
        self.is_skipping &= first > step.to && step.to < step.target;
        (next <= step.to).then(|| DueSamples { gap, samples: first..=step.to.floor_to(every) })
    }
}
