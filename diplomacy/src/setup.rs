//! The `diplomacy` section of a scenario.

use std::collections::BTreeSet;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Context, PlayerId, Roster};

use crate::{DiplomacyModule, save::check_points};

/// The wars and grudges with which a game starts. Everybody else is at peace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DiplomacySetup {
    /// Pairs that are at war. Neither side is charged for a declaration.
    #[new(default)]
    pub wars: Vec<[PlayerId; 2]>,
    /// Points that are not 0.
    #[new(default)]
    pub weariness: Vec<WearinessSetup>,
}

impl DiplomacySetup {
    /// Adds a war.
    #[must_use]
    pub fn war(mut self, a: impl Into<PlayerId>, b: impl Into<PlayerId>) -> Self {
        self.wars.push([a.into(), b.into()]);
        self
    }

    /// Gives `player` points against `opponent`.
    #[must_use]
    pub fn points(
        mut self,
        player: impl Into<PlayerId>,
        opponent: impl Into<PlayerId>,
        points: i64,
    ) -> Self {
        self.weariness.push(WearinessSetup::new(player, opponent, points));
        self
    }
}

impl warfog_core::Setup for DiplomacySetup {
    const MODULE: &'static str = crate::ID;
}

/// One player's points against another at the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WearinessSetup {
    /// Whose points.
    #[new(into)]
    pub player: PlayerId,
    /// Against whom.
    #[new(into)]
    pub opponent: PlayerId,
    /// The points.
    pub points: i64,
}

/// Whether a document names two different players. Each has its own place for a fault.
pub(crate) fn are_two_players(
    [a, b]: [&PlayerId; 2],
    places: [Checker; 2],
    roster: &Roster,
) -> bool {
    let known = roster.check(a, &places[0]) & roster.check(b, &places[1]);
    known && places[1].ensure(a != b, format_args!("{a:?} cannot be its own opponent"))
}

impl DiplomacyModule {
    pub(crate) fn read_setup(&mut self, setup: DiplomacySetup, ctx: &Context<'_>, check: &Checker) {
        let roster = ctx.roster();
        self.history_known = true;
        for (index, [a, b]) in setup.wars.iter().enumerate() {
            let check = check.at("wars").at(index);
            if are_two_players([a, b], [check.at(0), check.at(1)], roster) {
                check.ensure(!roster.allied(a, b), "allies cannot be at war");
                let listed = std::mem::replace(&mut self.relations.entry(a, b).at_war, true);
                check.ensure(!listed, "this war is listed twice");
            }
        }
        let mut listed = BTreeSet::new();
        for (index, WearinessSetup { player, opponent, points }) in
            setup.weariness.iter().enumerate()
        {
            let check = check.at("weariness").at(index);
            check_points(*points, &check.at("points"));
            if are_two_players(
                [player, opponent],
                [check.at("player"), check.at("opponent")],
                roster,
            ) {
                check.ensure(listed.insert([player, opponent]), "these points are listed twice");
                self.relations.entry(player, opponent).side_mut(player).points = *points;
            }
        }
    }
}
