//! What a treaty is made of.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, SiteId, check_id, limits};

/// The most clauses that one side gives.
const MAX_CLAUSES: usize = 20;

/// One thing that a player gives another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Clause {
    /// It ends a war, and binds both for the term.
    Peace {},
    /// Peace, and the two are allies for the term. Their other allies are not.
    Alliance {},
    /// For the term, the receiver sees by the giver's own sources.
    Vision {},
    /// Once: the giver's explored cells and remembered sites, with their age.
    Map {},
    /// Once: a copy of the giver's latest report on a target.
    Report {
        /// The id by which the giver knows the site or the army.
        target: String,
    },
    /// Once: gold from the treasury.
    Gold {
        /// How much.
        #[schemars(range(min = 1))]
        amount: u64,
    },
    /// For the term, one of the giver's sources of a luxury.
    Luxury {
        /// Its kind.
        luxury: String,
    },
    /// Once: a site, with all that is in it.
    Site {
        /// The site.
        site: SiteId,
    },
}

impl Clause {
    pub(crate) fn lasts(&self) -> bool {
        self.is_mutual() || matches!(self, Self::Vision {} | Self::Luxury { .. })
    }

    pub(crate) fn is_mutual(&self) -> bool {
        matches!(self, Self::Peace {} | Self::Alliance {})
    }

    pub(crate) fn is_gold(&self) -> bool {
        matches!(self, Self::Gold { .. })
    }

    fn check(&self, check: &Checker) {
        match self {
            Self::Report { target } => drop(check.at("target").accept(check_id(target))),
            Self::Luxury { luxury } => drop(check.at("luxury").accept(check_id(luxury))),
            Self::Site { site } => drop(check.at("site").accept(check_id(site.as_str()))),
            Self::Gold { amount } if !(1..=limits::INTEGER).contains(amount) => {
                check.at("amount").error(format!("expected 1 to 2^53-1, found {amount}"));
            }
            _ => {}
        }
    }
}

/// What an offer or a treaty holds, as its proposer sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Terms {
    /// What the proposer gives.
    pub give: Vec<Clause>,
    /// What the other side gives.
    pub take: Vec<Clause>,
    /// The turns for which its lasting clauses hold, the turn of its signing included.
    pub turns: u32,
}

impl Terms {
    pub(crate) fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.give.iter().chain(&self.take)
    }

    pub(crate) fn makes_peace(&self) -> bool {
        self.clauses().any(Clause::is_mutual)
    }

    pub(crate) fn makes_alliance(&self) -> bool {
        self.clauses().any(|clause| *clause == Clause::Alliance {})
    }

    pub(crate) fn is_only_peace(&self) -> bool {
        self.clauses().all(|clause| *clause == Clause::Peace {})
    }

    /// Reports the faults that do not depend on the game.
    pub(crate) fn check(&self, check: &Checker) {
        check
            .at("give")
            .ensure(self.clauses().next().is_some(), "a treaty needs at least one clause");
        check.at("turns").ensure(self.turns > 0, "expected 1 or more, found 0");
        for (key, clauses) in [("give", &self.give), ("take", &self.take)] {
            let (check, count) = (check.at(key), clauses.len());
            let fault = format_args!("a side gives at most {MAX_CLAUSES} clauses, not {count}");
            if !check.ensure(count <= MAX_CLAUSES, fault) {
                continue;
            }
            for (index, clause) in clauses.iter().enumerate() {
                let is_same =
                    |other: &Clause| other == clause || other.is_gold() && clause.is_gold();
                check.at(index).ensure(!clauses[..index].iter().any(is_same), "it is listed twice");
                clause.check(&check.at(index));
            }
        }
    }
}
