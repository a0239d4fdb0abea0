//! The save section, and the checks that it passes before a game runs on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Context, Effects, PlayerId, Section, Stateful, limits};

use crate::{
    DiplomacyModule, DiplomacyRules, DiplomacySetup,
    relations::{Pair, Side, keep_last},
    setup::are_two_players,
};

/// Borrowed for writing and owned for reading.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<OnePair> {
    history_known: bool,
    pairs: Vec<OnePair>,
    disgrace: BTreeMap<PlayerId, u32>,
}

impl Stateful for DiplomacyModule {
    type Rules = DiplomacyRules;
    type Setup = DiplomacySetup;

    fn set_rules(&mut self, rules: DiplomacyRules) {
        self.rules = rules;
    }

    fn set_up(&mut self, setup: DiplomacySetup, ctx: &Context<'_>, check: &Checker) {
        self.read_setup(setup, ctx, check);
    }

    fn save(&self) -> impl Serialize {
        let (history_known, disgrace) = (self.history_known, self.disgrace.clone());
        Saved { history_known, pairs: self.relations.pairs().collect(), disgrace }
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        let Some(saved) = section.read::<Saved<Pair>>(check) else { return };
        for (index, pair) in saved.pairs.into_iter().enumerate() {
            let (check, [a, b]) = (check.at("pairs").at(index), pair.couple());
            let places = [0, 1].map(|side| check.at("sides").at(side).at("player"));
            if are_two_players([&a, &b], places, ctx.roster())
                && check.at("sides").ensure(a < b, "they are not in the order of their ids")
                && check.ensure(self.relations.get(&a, &b).is_none(), "this pair is listed twice")
            {
                pair.check(ctx, &check);
                self.offers.extend(pair.open_offers());
                *self.relations.entry(&a, &b) = pair;
            }
        }
        for player in saved.disgrace.keys() {
            ctx.roster().check(player, &check.at("disgrace").at(player));
        }
        (self.history_known, self.disgrace) = (saved.history_known, saved.disgrace);
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        for player in Vec::from_iter(self.relations.players().cloned()) {
            self.follow_roster(&player, fx);
        }
        for pair in self.relations.pairs_mut() {
            keep_last(&mut pair.treaties, self.rules.treaties_kept);
            pair.sides
                .iter_mut()
                .for_each(|side| keep_last(&mut side.journal, self.rules.journal_size));
        }
        self.disgrace.retain(|player, lost| {
            *lost = self.rules.full_reputation.min(*lost);
            *lost > 0 && fx.roster().get(player).is_some()
        });
    }
}

pub(crate) fn check_points(points: i64, check: &Checker) {
    check.ensure(
        points.unsigned_abs() <= limits::INTEGER,
        format_args!("{points} is beyond 2^53-1"),
    );
}

fn check_past(turn: u64, ctx: &Context<'_>, check: &Checker) {
    check.ensure(turn <= ctx.turn(), format_args!("turn {turn} has not come yet"));
}

impl Pair {
    fn check(&self, ctx: &Context<'_>, check: &Checker) {
        for (index, side) in self.sides.iter().enumerate() {
            side.check(ctx, &check.at("sides").at(index));
        }
        for offer in self.open_offers() {
            check.ensure(self.at_war, "peace is offered, but there is no war");
            check.ensure(offer.made_ms <= ctx.now(), "an offer is dated after the present");
            let to_ai = ctx.roster().get(&offer.to).is_some_and(|member| member.ai);
            check.ensure(!to_ai, "an offer waits for an AI, which answers at once");
        }
        for (index, treaty) in self.treaties.iter().enumerate() {
            let check = check.at("treaties").at(index);
            check_past(treaty.signed_turn, ctx, &check.at("signed_turn"));
            let ends_well = (treaty.signed_turn..=limits::INTEGER).contains(&treaty.until_turn);
            check.at("until_turn").ensure(ends_well, "it is before the signing, or beyond 2^53-1");
            if let Some((breaker, turn)) = &treaty.broken {
                let check = check.at("broken");
                check.ensure(
                    self.couple().contains(breaker),
                    format_args!("{breaker:?} did not sign it"),
                );
                check_past(*turn, ctx, &check);
            }
        }
        let is_bound = self.treaty_turns_left(ctx.turn()) > 0;
        check.ensure(!(self.at_war && is_bound), "they are at war although a treaty binds them");
    }
}

impl Side {
    fn check(&self, ctx: &Context<'_>, check: &Checker) {
        check_points(self.points, &check.at("points"));
        check_past(self.proposed_turn.unwrap_or(0), ctx, &check.at("proposed_turn"));
        for (index, line) in self.journal.iter().enumerate() {
            let check = check.at("journal").at(index);
            check_points(line.points, &check.at("points"));
            check
                .at("count")
                .ensure((1..=limits::INTEGER).contains(&line.count), "expected 1 to 2^53-1");
            check_past(line.turn.max(line.last_turn), ctx, &check);
        }
    }
}
