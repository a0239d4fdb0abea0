//! What a player is shown: its own half of each pair, and what the two share.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Actor, Context, Millis, PlayerId, Standing, ViewParts};

use crate::{
    peace::{self, Offers, OpenOffer},
    relations::{Agreement, Pair, PeaceTreaty, Reputations},
    rules::DiplomacyRules,
    state::State,
    terms::{Clause, Terms},
    weariness::{self, WearinessEntry},
};

/// The module's part of `game.view`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DiplomacyView {
    /// Each of the caller's relations that has a war, points or a treaty; for the host, everybody's.
    pub relations: Vec<Relation>,
    /// The open offers from or to the caller, oldest first.
    pub offers: Vec<Offer>,
    /// The caller's treaties that are in force, oldest first. Left out if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub treaties: Vec<Agreement>,
    /// The reputation of every player that `reputations` leaves out.
    pub full_reputation: u32,
    /// The players whose reputation is below that, after a broken treaty.
    pub reputations: BTreeMap<PlayerId, u32>,
    /// False if the game was begun without this module, or the module was reset.
    pub history_known: bool,
}

/// How one player stands with another.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Relation {
    /// Whose side this is.
    pub player: PlayerId,
    /// The other player.
    pub opponent: PlayerId,
    /// Whether they are at war.
    pub at_war: bool,
    /// Its weariness points against the opponent. The opponent's are the opponent's secret.
    pub points: i64,
    /// The level of those points, from -1 for enthusiasm.
    pub level: i32,
    /// The turns for which a treaty binds them, the present one included; 0 if none does.
    pub treaty_turns_left: u64,
    /// False if the game was begun without this module, or it was reset: earlier wars then count
    /// for nothing.
    pub history_known: bool,
    /// Whether it is at war, has no offer open, and has made none in this turn.
    pub may_propose: bool,
    /// The opponent's reputation.
    pub opponent_reputation: u32,
    /// Why its points are what they are, oldest first.
    pub journal: Vec<WearinessEntry>,
    /// Their treaties, oldest first.
    pub treaties: Vec<Treaty>,
}

/// A peace treaty.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Treaty {
    /// The turn in which it was signed.
    pub signed_turn: u64,
    /// The first turn in which it was no longer to bind.
    pub until_turn: u64,
    /// Who broke it, if anybody did.
    pub broken_by: Option<PlayerId>,
    /// The turn of the breach.
    pub broken_turn: Option<u64>,
}

/// An offer that awaits its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Offer {
    /// Who made it.
    pub from: PlayerId,
    /// Who must answer.
    pub to: PlayerId,
    /// When it was made.
    pub made_ms: Millis,
    /// When it counts as refused if unanswered, or null if it never does.
    pub expires_ms: Option<Millis>,
    /// What it holds. Left out for a plain offer of peace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
}

pub(crate) fn view(
    state @ State { relations, offers, reputations, .. }: &State,
    rules: &DiplomacyRules,
    caller: &Actor,
    ctx: &Context<'_>,
) -> DiplomacyView {
    DiplomacyView {
        relations: shown_relations(state, rules, caller, ctx.turn()),
        offers: open_offers(offers, rules, caller, ctx),
        treaties: treaties(state, caller, ctx),
        full_reputation: rules.full_reputation,
        reputations: lowered(reputations, rules),
        history_known: relations.history_known(),
    }
}

/// [`view`] for `game.changes`.
pub(crate) fn add_parts(
    state @ State { relations, offers, reputations, .. }: &State,
    rules: &DiplomacyRules,
    caller: &Actor,
    ctx: &Context<'_>,
    parts: &mut ViewParts<'_>,
) {
    let shown = shown_relations(state, rules, caller, ctx.turn());
    parts.add_cached("relations", &shown, || &shown);
    parts.add("offers", open_offers(offers, rules, caller, ctx));
    let treaties = treaties(state, caller, ctx);
    if !treaties.is_empty() {
        parts.add("treaties", treaties);
    }
    parts.add("full_reputation", rules.full_reputation);
    parts.add_public("reputations", reputations.revision(), || lowered(reputations, rules));
    parts.add("history_known", relations.history_known());
}

fn shown_relations(
    state @ State { relations, .. }: &State,
    rules: &DiplomacyRules,
    caller: &Actor,
    turn: u64,
) -> Vec<Relation> {
    let players = caller.player().map_or_else(|| relations.players().collect(), |own| vec![own]);
    let all = players.into_iter().flat_map(|player| {
        let opponents = relations.opponents_of(player);
        opponents.map(move |opponent| relation(state, rules, [player, opponent], turn))
    });
    // A pair may be stored only because the opponent has points. Listing it would reveal that.
    all.filter(|r| r.at_war || r.points != 0 || !r.treaties.is_empty()).collect()
}

fn lowered(reputations: &Reputations, rules: &DiplomacyRules) -> BTreeMap<PlayerId, u32> {
    let reputation = |player: &PlayerId| (player.clone(), reputations.of(player, rules));
    reputations.lost().keys().map(reputation).collect()
}

pub(crate) fn relation(
    state @ State { relations, offers, reputations, .. }: &State,
    rules: &DiplomacyRules,
    [player, opponent]: [&PlayerId; 2],
    turn: u64,
) -> Relation {
    let pair = relations.get(player, opponent);
    let (side, at_war) = (pair.map(|pair| pair.side(player)), pair.is_some_and(Pair::at_war));
    let points = side.map_or(0, |side| side.weariness.points());
    Relation {
        player: player.clone(),
        opponent: opponent.clone(),
        at_war,
        points,
        level: weariness::level(points, rules),
        treaty_turns_left: state.treaty_turns_left(player, opponent, turn),
        history_known: relations.history_known(),
        may_propose: at_war
            && side.is_some_and(|side| peace::may_propose(side, opponent, offers, turn)),
        opponent_reputation: reputations.of(opponent, rules),
        journal: side.map(|side| side.weariness.journal().to_vec()).unwrap_or_default(),
        treaties: pair.into_iter().flat_map(Pair::treaties).map(treaty).collect(),
    }
}

fn treaty(treaty: &PeaceTreaty) -> Treaty {
    let (broken_by, broken_turn) = treaty.breach.clone().unzip();
    Treaty {
        signed_turn: treaty.signed_turn,
        until_turn: treaty.until_turn,
        broken_by,
        broken_turn,
    }
}

/// The offers from or to the caller, oldest first. The host gets all of them.
pub(crate) fn open_offers(
    offers: &Offers,
    rules: &DiplomacyRules,
    caller: &Actor,
    ctx: &Context<'_>,
) -> Vec<Offer> {
    let open =
        caller.player().map_or_else(|| offers.iter().cloned().collect(), |own| offers.of(own));
    let offer = |OpenOffer { made_ms, from, to }| Offer {
        terms: offers.terms(&from, &to).cloned(),
        from,
        to,
        made_ms,
        expires_ms: peace::deadline(made_ms, rules, ctx),
    };
    open.into_iter().map(offer).collect()
}

/// The caller's treaties that are in force, oldest first. The host gets all of them.
pub(crate) fn treaties(
    State { relations, agreements, .. }: &State,
    caller: &Actor,
    ctx: &Context<'_>,
) -> Vec<Agreement> {
    let plays =
        |player| ctx.roster().get(&player).is_some_and(|it| it.standing == Standing::Playing);
    let binds = |pair: &&Pair| {
        pair.treaty_turns_left(ctx.turn()) > 0 && pair.players().into_iter().all(plays)
    };
    let (mut all, pairs): (Vec<_>, Vec<_>) = match caller.player() {
        Some(own) => (
            agreements.of(own).cloned().collect(),
            relations.pairs_of(own).map(|it| it.1).collect(),
        ),
        None => (agreements.iter().cloned().collect(), relations.pairs().collect()),
    };
    // A plain peace is only in the pair's record, which does not say who proposed it.
    for pair in pairs.into_iter().filter(binds) {
        let Some(&PeaceTreaty { signed_turn, until_turn, .. }) = pair.treaties().last() else {
            continue;
        };
        let [from, to] = pair.players();
        if !agreements
            .between(&from, &to)
            .any(|it| it.terms.makes_peace() && it.until_turn == until_turn)
        {
            let turns = u32::try_from(until_turn - signed_turn).unwrap_or(u32::MAX);
            let terms = Terms { give: vec![Clause::Peace {}], take: Vec::new(), turns };
            all.push(Agreement { from, to, terms, signed_turn, until_turn });
        }
    }
    all.sort_by_key(|treaty| treaty.signed_turn);
    all
}
