//! A city's mood. It is never stored, so it is always current.

mod cancellation;
mod cause;
mod faces;
mod result;
mod steps;

pub use cancellation::Cancellation;
pub use cause::{Influence, MoodCause, MoodSource, Origin, Pool};
pub(crate) use faces::MoodInputs;
pub use result::Mood;
pub(crate) use result::{calm_at_rate, explain, has_unrest};
pub use steps::{Feeling, Labourers, Transition};
