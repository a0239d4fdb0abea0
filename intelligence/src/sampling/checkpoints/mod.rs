//! `sight_between_samples`: an army that is too fast for the samples also sees, and is seen, at
//! *checkpoints* at most half a cell apart along its way.

mod fast_legs;
mod nearby;
mod sight;

pub(super) use fast_legs::{FastLeg, FastLegs};
pub(super) use nearby::Nearby;
pub(super) use sight::look_from_checkpoints;
