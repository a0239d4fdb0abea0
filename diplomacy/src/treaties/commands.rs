//! The commands about treaties, and their checks. A check looks only at what the caller has.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Code, Context, PlayerId, Refusal, Standing};

use super::delivery::{require_contracts, require_deliverable};
use crate::{
    codes,
    peace::PeaceAnswer,
    relations::require_two_players,
    rules::DiplomacyRules,
    state::State,
    terms::{Clause, Terms},
};

warfog_core::requests! {
    Command "diplomacy.propose": ProposeTreaty => PeaceAnswer;
    Command "diplomacy.answer": AnswerOffer => PeaceAnswer;
    Command "diplomacy.withdraw": WithdrawOffer => ();
    Command "diplomacy.cancel": CancelTreaties => ();
}

/// Treaties that can be in force between two players before no more lasting ones are proposed.
const MAX_TREATIES: usize = 20;

/// Offers a treaty, which the other side must answer.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct ProposeTreaty {
    /// To whom.
    #[new(into)]
    #[setters(skip)]
    pub to: PlayerId,
    /// What the caller gives.
    #[new(default)]
    #[serde(default)]
    pub give: Vec<Clause>,
    /// What it asks for.
    #[new(default)]
    #[serde(default)]
    pub take: Vec<Clause>,
    /// The turns for which the lasting clauses hold; `treaty_turns` by default.
    #[new(default)]
    #[setters(into = false)]
    #[schemars(range(min = 1))]
    pub turns: Option<u32>,
}

pub(crate) fn check_propose(
    state: &State,
    rules: &DiplomacyRules,
    player: &PlayerId,
    ProposeTreaty { to, give, take, turns }: ProposeTreaty,
    ctx: &Context<'_>,
) -> Result<([PlayerId; 2], Terms), Refusal> {
    require_two_players(player, &to, ctx.roster())?;
    let (terms, check) = (
        Terms { give, take, turns: turns.unwrap_or(rules.treaty_turns.max(1)) },
        Checker::default(),
    );
    terms.check(&check);
    check.finish()?;
    require_contracts(&terms, ctx)?;

    let refuse = |code, cause: &str| {
        Err(Refusal::new(code, format!("{to:?} {cause}")).with("opponent", &to))
    };
    let players = [player.clone(), to.clone()];
    let war = state.relations.get(player, &to).filter(|pair| pair.at_war());
    let (lasts, makes_peace) = (terms.clauses().any(Clause::lasts), terms.makes_peace());
    if players
        .iter()
        .any(|it| ctx.roster().get(it).is_some_and(|it| it.standing != Standing::Playing))
    {
        return refuse(
            Code::INVALID_TARGET,
            "and the caller can sign nothing while one is eliminated",
        );
    } else if makes_peace && ctx.roster().allied(player, &to) {
        return refuse(Code::INVALID_TARGET, "is a team-mate already");
    } else if war.is_some() && lasts && !makes_peace {
        return refuse(
            codes::ALREADY_AT_WAR,
            "is an enemy, so a lasting clause needs peace beside it",
        );
    } else if state.offers.made_ms(player, &to).is_some() {
        return refuse(codes::ALREADY_PROPOSED, "has yet to answer the last offer");
    } else if makes_peace && war.is_some_and(|it| it.side(player).proposed_turn == Some(ctx.turn()))
    {
        return refuse(codes::ALREADY_PROPOSED, "has had an offer of peace in this turn");
    } else if state.proposals.get(&players).copied().unwrap_or(0) >= rules.offers_per_turn {
        return refuse(codes::ALREADY_PROPOSED, "has had all the offers that one turn allows");
    } else if lasts && state.agreements.between(player, &to).count() >= MAX_TREATIES {
        return refuse(Code::TOO_LARGE, &format!("has {MAX_TREATIES} treaties with the caller"));
    }
    require_deliverable(player, &terms.give, "give", state, ctx)?;
    Ok((players, terms))
}

/// Answers an offer of any kind.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false, strip_option)]
#[non_exhaustive]
pub struct AnswerOffer {
    /// Who made it.
    #[new(into)]
    pub from: PlayerId,
    /// Whether to sign it.
    pub accept: bool,
    /// The terms that the caller has read. With them, an offer that has been replaced is not signed.
    #[new(default)]
    #[setters(generate)]
    pub terms: Option<Terms>,
}

/// Returns the offer's sender and recipient, and the answer. The sender never hears of a refusal here.
pub(crate) fn check_answer(
    state: &State,
    player: &PlayerId,
    AnswerOffer { from, accept, terms: read }: AnswerOffer,
    ctx: &Context<'_>,
) -> Result<([PlayerId; 2], bool), Refusal> {
    state.offers.made_ms(&from, player).ok_or_else(|| Refusal::not_found("offer", &from))?;
    let terms = state.offers.terms(&from, player);
    if read.is_some_and(|read| Some(&read) != terms) {
        let message = format!("the offer of {from:?} has other terms now");
        return Err(Refusal::new(codes::OFFER_CHANGED, message));
    }
    if let Some(terms) = terms.filter(|_| accept) {
        require_deliverable(player, &terms.take, "take", state, ctx)?;
    }
    Ok(([from, player.clone()], accept))
}

/// Takes back the caller's open offer.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WithdrawOffer {
    /// To whom it was made.
    #[new(into)]
    pub to: PlayerId,
}

pub(crate) fn check_withdraw(
    state: &State,
    player: &PlayerId,
    WithdrawOffer { to }: WithdrawOffer,
) -> Result<[PlayerId; 2], Refusal> {
    state.offers.made_ms(player, &to).ok_or_else(|| Refusal::not_found("offer", &to))?;
    Ok([player.clone(), to])
}

/// Ends all of the caller's treaties with another player early. That is a breach, and everybody
/// hears of it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CancelTreaties {
    /// The other player.
    #[new(into)]
    pub with: PlayerId,
}

pub(crate) fn check_cancel(
    state: &State,
    player: &PlayerId,
    CancelTreaties { with }: CancelTreaties,
    ctx: &Context<'_>,
) -> Result<[PlayerId; 2], Refusal> {
    require_two_players(player, &with, ctx.roster())?;
    let turns_left = state.treaty_turns_left(player, &with, ctx.turn());
    if turns_left == 0 {
        return Err(Refusal::not_found("treaty", with));
    } else if ctx.roster().find(player)?.is_passive() {
        let message =
            format!("a treaty binds them for {turns_left} more turns, and an AI keeps its word");
        return Err(Refusal::new(codes::TREATY_ACTIVE, message).with("turns_left", turns_left));
    }
    Ok([player.clone(), with])
}
