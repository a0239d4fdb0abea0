//! From a city to its mood: count the faces, then apply them to the labourers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::Context;

use super::{
    cancellation::{Cancellation, cancellations},
    cause::{FaceCounter, Faces, Influence, MoodCause},
    faces::MoodInputs,
    steps::{self, Labourers, Transition},
};

/// How a city's labourers feel, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Mood {
    /// Happy labourers.
    pub happy: u32,
    /// Content labourers.
    pub content: u32,
    /// Unhappy labourers.
    pub unhappy: u32,
    /// Whether the unhappy outnumber the happy, which is disorder at the next turn boundary.
    pub unrest: bool,
    /// The labourers before any cause is counted.
    pub born: Labourers,
    /// Each cause whose faces are not 0.
    pub causes: Vec<Influence>,
    /// The faces that cancel each other before anybody moves.
    #[serde(default)]
    pub cancellations: Vec<Cancellation>,
    /// The moves that lead from `born` to the result.
    pub transitions: Vec<Transition>,
}

/// The mood with all of its causes and moves.
pub(crate) fn explain(inputs: MoodInputs<'_>, ctx: &Context<'_>) -> Mood {
    let mut counter = FaceCounter::with_parts();
    inputs.count_faces(&mut counter, ctx);
    let born = inputs.born();
    let (result, transitions) = steps::explain(born, &counter.faces, inputs.rules());
    let (Labourers { happy, content, unhappy }, unrest) = (result, result.unrest());
    let (causes, cancellations) = (counter.influences(), cancellations(&counter.faces));
    Mood { happy, content, unhappy, unrest, born, causes, cancellations, transitions }
}

/// The `unrest` of [`explain`], without the cost of the explanation.
pub(crate) fn has_unrest(inputs: MoodInputs<'_>, ctx: &Context<'_>) -> bool {
    steps::apply_faces(inputs.born(), &sum_faces(inputs, ctx), inputs.rules()).unrest()
}

/// A test of whether the city would be calm at a luxury rate. The faces are counted only once.
pub(crate) fn calm_at_rate(inputs: MoodInputs<'_>, ctx: &Context<'_>) -> impl Fn(u32) -> bool {
    let (born, faces) = (inputs.born(), sum_faces(inputs, ctx));
    move |rate| {
        let mut faces = faces;
        faces[MoodCause::LuxurySpending] = inputs.spending_faces(rate);
        !steps::apply_faces(born, &faces, inputs.rules()).unrest()
    }
}

fn sum_faces(inputs: MoodInputs<'_>, ctx: &Context<'_>) -> Faces {
    let mut counter = FaceCounter::default();
    inputs.count_faces(&mut counter, ctx);
    counter.faces
}
