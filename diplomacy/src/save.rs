//! The save section, and the checks that it passes before a game runs on it.
//!
//! The structs here are the released format. Their fields' names are in saves, and their own names
//! are in the errors for a damaged one, so neither changes when a type in use does.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Context, Millis, PlayerId, Section, SiteId, is_default, limits};

use crate::{
    peace::{Offers, OpenOffer},
    relations::{
        self, Agreement, PeaceTreaty, Relations, Reputations, WarMemory, check_two_players,
    },
    state::State,
    terms::{Clause, Terms},
    weariness::{Weariness, WearinessCause, WearinessEntry, check_points},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    history_known: bool,
    pairs: Vec<Pair>,
    /// The reputation that each player has lost.
    disgrace: BTreeMap<PlayerId, u32>,
    /// The open offers that have terms. A plain one is in its sender's side.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    offers: Vec<Offer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    agreements: Vec<Agreement>,
    /// Sender and recipient, and how many treaties have been proposed in this turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    proposals: Vec<([PlayerId; 2], u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    traded_sites: BTreeMap<SiteId, u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Offer {
    from: PlayerId,
    to: PlayerId,
    made_ms: Millis,
    terms: Terms,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    at_war: bool,
    sides: [Side; 2],
    treaties: Vec<Pact>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Side {
    player: PlayerId,
    points: i64,
    journal: Vec<Line>,
    proposed_turn: Option<u64>,
    /// When it made the offer that awaits an answer.
    offered_ms: Option<Millis>,
    #[serde(default, skip_serializing_if = "is_default")]
    charged_at: BTreeSet<(SiteId, WearinessCause)>,
    #[serde(default, skip_serializing_if = "is_default")]
    refused_turn: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    lost_in_defeats: u64,
}

/// An entry of a weariness journal.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    cause: WearinessCause,
    points: i64,
    count: u64,
    turn: u64,
    last_turn: u64,
}

/// A peace treaty.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pact {
    signed_turn: u64,
    until_turn: u64,
    broken: Option<(PlayerId, u64)>,
}

pub(crate) fn write(
    State { relations, reputations, offers, agreements, proposals, traded_sites }: &State,
) -> impl Serialize {
    let with_terms = |OpenOffer { made_ms, from, to }| {
        Some(Offer { terms: offers.terms(&from, &to)?.clone(), from, to, made_ms })
    };
    Saved {
        history_known: relations.history_known(),
        pairs: relations.pairs().map(|pair| write_pair(pair, offers)).collect(),
        disgrace: reputations.lost().clone(),
        offers: offers.iter().cloned().filter_map(with_terms).collect(),
        agreements: agreements.iter().cloned().collect(),
        proposals: proposals.clone().into_iter().collect(),
        traded_sites: traded_sites.clone(),
    }
}

fn write_pair(pair: &relations::Pair, offers: &Offers) -> Pair {
    let line = |&WearinessEntry { cause, points, count, turn, last_turn }| Line {
        cause,
        points,
        count,
        turn,
        last_turn,
    };
    let [a, b] = pair.sides();
    let sides = [(a, b), (b, a)].map(|(side, other)| Side {
        player: side.player.clone(),
        points: side.weariness.points(),
        journal: side.weariness.journal().iter().map(line).collect(),
        proposed_turn: side.proposed_turn,
        offered_ms: offers
            .made_ms(&side.player, &other.player)
            .filter(|_| offers.terms(&side.player, &other.player).is_none()),
        charged_at: side.charged_at.clone(),
        refused_turn: side.war.refused_turn,
        lost_in_defeats: side.war.lost_in_defeats,
    });
    let treaties = pair.treaties().iter().map(|treaty| Pact {
        signed_turn: treaty.signed_turn,
        until_turn: treaty.until_turn,
        broken: treaty.breach.clone(),
    });
    Pair { at_war: pair.at_war(), sides, treaties: treaties.collect() }
}

pub(crate) fn read(section: Section<'_>, ctx: &Context<'_>, check: &Checker) -> Option<State> {
    let saved = section.read::<Saved>(check)?;
    let (mut relations, mut offers) = (Relations::new(saved.history_known), Offers::default());
    for (index, pair) in saved.pairs.into_iter().enumerate() {
        let check = check.at("pairs").at(index);
        let [a, b] = pair.sides.each_ref().map(|side| side.player.clone());
        let places = [0, 1].map(|side| check.at("sides").at(side).at("player"));
        if check_two_players([&a, &b], places, ctx.roster())
            && check.at("sides").ensure(a < b, "they are not in the order of their ids")
            && check.ensure(relations.get(&a, &b).is_none(), "this pair is listed twice")
        {
            *relations.get_or_add(&a, &b) = read_pair(pair, &mut offers, ctx, &check);
        }
    }
    for player in saved.disgrace.keys() {
        ctx.roster().check(player, &check.at("disgrace").at(player));
    }
    let (reputations, proposals) =
        (Reputations::new(saved.disgrace), saved.proposals.into_iter().collect());
    let mut state = State {
        relations,
        reputations,
        offers,
        proposals,
        traded_sites: saved.traded_sites,
        ..State::default()
    };
    for (index, offer) in saved.offers.into_iter().enumerate() {
        read_offer(offer, &mut state, ctx, &check.at("offers").at(index));
    }
    for (index, agreement) in saved.agreements.into_iter().enumerate() {
        let (check, Agreement { from, to, terms, .. }) =
            (check.at("agreements").at(index), &agreement);
        check_past(agreement.signed_turn, ctx, &check.at("signed_turn"));
        check
            .at("until_turn")
            .ensure(agreement.until_turn <= limits::INTEGER, "it is beyond 2^53-1");
        check.ensure(
            !state.relations.at_war(from, to),
            "they are at war although a treaty binds them",
        );
        if check_terms([from, to], terms, ctx, &check) {
            state.agreements.add(agreement);
        }
    }
    Some(state)
}

fn read_offer(
    Offer { from, to, made_ms, terms }: Offer,
    state: &mut State,
    ctx: &Context<'_>,
    check: &Checker,
) {
    check_offer(&to, made_ms, ctx, check);
    let needs_peace = terms.clauses().any(Clause::lasts) && !terms.makes_peace();
    check.ensure(
        !(needs_peace && state.relations.at_war(&from, &to)),
        "it lasts, but leaves them at war",
    );
    if check_terms([&from, &to], &terms, ctx, check)
        && check.ensure(state.offers.made_ms(&from, &to).is_none(), "this offer is listed twice")
    {
        state.offers.open(&from, &to, made_ms, Some(terms));
    }
}

fn check_terms(players: [&PlayerId; 2], terms: &Terms, ctx: &Context<'_>, check: &Checker) -> bool {
    terms.check(&check.at("terms"));
    check_two_players(players, [check.at("from"), check.at("to")], ctx.roster())
}

fn check_offer(to: &PlayerId, made_ms: Millis, ctx: &Context<'_>, check: &Checker) {
    check.ensure(made_ms <= ctx.now(), "an offer is dated after the present");
    let to_ai = ctx.roster().get(to).is_some_and(|member| member.is_passive());
    check.ensure(!to_ai, "an offer waits for an AI, which answers at once");
}

fn read_pair(
    Pair { at_war, sides: [a, b], treaties }: Pair,
    offers: &mut Offers,
    ctx: &Context<'_>,
    check: &Checker,
) -> relations::Pair {
    for (index, side) in [&a, &b].into_iter().enumerate() {
        check_side(side, ctx, &check.at("sides").at(index));
    }
    for (from, to) in [(&a, &b), (&b, &a)] {
        let Some(made_ms) = from.offered_ms else { continue };
        check.ensure(at_war, "peace is offered, but there is no war");
        check_offer(&to.player, made_ms, ctx, check);
        offers.open(&from.player, &to.player, made_ms, None);
    }
    let treaties = treaties.into_iter().enumerate().map(|(index, treaty)| {
        read_treaty(treaty, [&a.player, &b.player], ctx, &check.at("treaties").at(index))
    });
    let treaties = treaties.collect();
    let pair = relations::Pair::new(at_war, [a, b].map(read_side), treaties);
    let is_bound = pair.treaty_turns_left(ctx.turn()) > 0;
    check.ensure(!(at_war && is_bound), "they are at war although a treaty binds them");
    pair
}

fn read_side(side: Side) -> relations::Side {
    let Side { player, points, journal, proposed_turn, charged_at, .. } = side;
    let war = WarMemory { refused_turn: side.refused_turn, lost_in_defeats: side.lost_in_defeats };
    let journal = journal.into_iter().map(|Line { cause, points, count, turn, last_turn }| {
        WearinessEntry { cause, points, count, turn, last_turn }
    });
    let weariness = Weariness::new(points, journal.collect());
    relations::Side { player, weariness, proposed_turn, charged_at, war }
}

fn read_treaty(
    Pact { signed_turn, until_turn, broken }: Pact,
    players: [&PlayerId; 2],
    ctx: &Context<'_>,
    check: &Checker,
) -> PeaceTreaty {
    check_past(signed_turn, ctx, &check.at("signed_turn"));
    let is_in_range = (signed_turn..=limits::INTEGER).contains(&until_turn);
    check.at("until_turn").ensure(is_in_range, "it is before the signing, or beyond 2^53-1");
    if let Some((breaker, turn)) = &broken {
        let check = check.at("broken");
        check.ensure(players.contains(&breaker), format_args!("{breaker:?} did not sign it"));
        check_past(*turn, ctx, &check);
    }
    PeaceTreaty { signed_turn, until_turn, breach: broken }
}

fn check_side(side: &Side, ctx: &Context<'_>, check: &Checker) {
    check_points(side.points, &check.at("points"));
    check_past(side.proposed_turn.unwrap_or(0), ctx, &check.at("proposed_turn"));
    check_past(side.refused_turn.unwrap_or(0), ctx, &check.at("refused_turn"));
    check
        .at("lost_in_defeats")
        .ensure(side.lost_in_defeats <= limits::INTEGER, "it is beyond 2^53-1");
    for (index, line) in side.journal.iter().enumerate() {
        let check = check.at("journal").at(index);
        check_points(line.points, &check.at("points"));
        let is_in_range = (1..=limits::INTEGER).contains(&line.count);
        check.at("count").ensure(is_in_range, "expected 1 to 2^53-1");
        check_past(line.turn.max(line.last_turn), ctx, &check);
    }
}

fn check_past(turn: u64, ctx: &Context<'_>, check: &Checker) {
    check.ensure(turn <= ctx.turn(), format_args!("turn {turn} has not come yet"));
}
