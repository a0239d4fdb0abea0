//! A city's mood. It is never stored, so it is always current.

mod cause;
mod steps;
mod tally;

use cause::{Faces, Ledger};
pub use cause::{Influence, MoodCause, MoodSource, Origin, Pool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use steps::{Feeling, Labourers, Transition};
use warfog_core::Context;

use crate::state::Town;

/// How a city's labourers feel, with the working.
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
    /// The moves that lead from `born` to the result.
    pub transitions: Vec<Transition>,
}

impl Town<'_> {
    pub(crate) fn mood(self, ctx: &Context<'_>) -> Mood {
        let mut ledger = Ledger::itemised();
        self.tally(&mut ledger, ctx);
        let born = self.born();
        let (result, transitions) = steps::explain(born, &ledger.faces, self.rules);
        let (Labourers { happy, content, unhappy }, unrest) = (result, result.unrest());
        Mood { happy, content, unhappy, unrest, born, causes: ledger.influences(), transitions }
    }

    pub(crate) fn unrest(self, ctx: &Context<'_>) -> bool {
        steps::settle(self.born(), &self.faces(ctx), self.rules).unrest()
    }

    /// Whether it would be calm at a luxury rate, as a test that is cheap to repeat.
    pub(crate) fn calm_at(self, ctx: &Context<'_>) -> impl Fn(u32) -> bool {
        let (born, faces) = (self.born(), self.faces(ctx));
        move |rate| {
            let mut faces = faces;
            faces[MoodCause::LuxurySpending] = self.luxury_faces(rate);
            !steps::settle(born, &faces, self.rules).unrest()
        }
    }

    fn born(self) -> Labourers {
        let difficulty = &self.rules.difficulties[&self.nation.difficulty];
        Labourers::born(self.city.labourers(), difficulty.born_content)
    }

    fn faces(self, ctx: &Context<'_>) -> Faces {
        let mut ledger = Ledger::default();
        self.tally(&mut ledger, ctx);
        ledger.faces
    }
}
