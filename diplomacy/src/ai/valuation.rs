//! What a treaty is worth to the AI, in gold. It goes by its own things and by what it knows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Context, PlayerId, SiteId,
    contracts::{Cities, KnownSites, SiteKind, Sites, Wealth},
    limits,
};

use super::stance::stance;
use crate::{
    relations::{Agreement, Agreements, Relations, Reputations},
    rules::DiplomacyRules,
    terms::{Clause, Terms},
};

/// The AI's answer to a treaty, with its reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Valuation {
    /// Whether it hears the offer, the gains reach the costs, and it has what is asked for.
    pub accepts: bool,
    /// False if the proposer's reputation is spent, or the offer only trades gold for gold.
    pub is_heard: bool,
    /// What it would get, in gold.
    pub gains: u64,
    /// What it would give.
    pub costs: u64,
}

/// How `player` values the `terms` that `proposer` offers.
pub(crate) fn value(
    relations: &Relations,
    reputations: &Reputations,
    agreements: &Agreements,
    rules: &DiplomacyRules,
    [player, proposer]: [&PlayerId; 2],
    terms: &Terms,
    ctx: &Context<'_>,
) -> Valuation {
    let (prices, reputation) = (&rules.ai.prices, reputations.of(proposer, rules));
    // A promise can be broken, so it counts for no longer than the usual term, and by reputation.
    let promised = |each_term: u64| {
        let (usual, full) = (rules.treaty_turns.max(1), rules.full_reputation);
        let kept = u128::from(each_term) * u128::from(terms.turns.min(usual)) / u128::from(usual);
        (kept * u128::from(reputation)).checked_div(full.into()).unwrap_or(kept) as u64
    };
    let for_turns = |each: u32, turns: u32| u64::from(each) * u64::from(turns);
    let gain = |clause: &Clause| match clause {
        Clause::Gold { amount } => *amount,
        Clause::Luxury { luxury } if !has_luxury(player, luxury, agreements, ctx) => {
            promised(for_turns(prices.luxury_per_turn, rules.treaty_turns))
        }
        // Only a peace keeps the seller from taking the site back.
        Clause::Site { site } => match known_site_price(player, site, rules, ctx) {
            price if terms.makes_peace() => promised(price),
            _ if relations.at_war(player, proposer) => 0,
            price => price / 10,
        },
        // It cannot tell what knowledge is worth before it has it, and could be sold it twice.
        _ => 0,
    };
    let cost = |clause: &Clause| match clause {
        Clause::Gold { amount } => *amount,
        Clause::Luxury { .. } => for_turns(prices.luxury_per_turn, terms.turns),
        Clause::Vision {} => for_turns(prices.vision_per_turn, terms.turns),
        Clause::Map {} => prices.map.into(),
        Clause::Report { .. } => prices.report.into(),
        Clause::Site { site } => own_site_price(player, site, rules, ctx),
        Clause::Peace {} | Clause::Alliance {} => 0,
    };
    let (mut gains, mut costs) =
        (Vec::from_iter(terms.give.iter().map(gain)), Vec::from_iter(terms.take.iter().map(cost)));
    if terms.makes_peace() && relations.at_war(player, proposer) {
        let stance = stance(relations, reputations, rules, [player, proposer], ctx);
        let margin = stance.score - i64::from(rules.ai.accept_from);
        let price = margin.unsigned_abs().saturating_mul(prices.peace_per_point.into());
        gains.extend((margin > 0).then(|| promised(price)));
        costs.extend((margin < 0 && !stance.wants_peace).then_some(price.max(1)));
    }
    if terms.makes_alliance() {
        let has_enemy = relations.wars_of(player).any(|(enemy, _)| enemy != proposer);
        let paid_terms = terms.turns.div_ceil(rules.treaty_turns.max(1)) - u32::from(has_enemy);
        costs.push(for_turns(prices.alliance, paid_terms));
    }
    let [gains, costs] =
        [gains, costs].map(|it| it.into_iter().fold(0, u64::saturating_add).min(limits::INTEGER));
    // Gold for gold would let a player count its treasury for nothing.
    let is_heard = reputation >= rules.ai.min_reputation.min(rules.full_reputation)
        && !(terms.give.iter().any(Clause::is_gold) && terms.take.iter().any(Clause::is_gold));
    Valuation { accepts: is_heard && gains >= costs, is_heard, gains, costs }
}

fn has_luxury(player: &PlayerId, luxury: &str, agreements: &Agreements, ctx: &Context<'_>) -> bool {
    let borrows = |(_, to, clause): (_, &PlayerId, &Clause)| {
        to == player && matches!(clause, Clause::Luxury { luxury: it } if it == luxury)
    };
    ctx.get::<dyn Wealth>().is_some_and(|wealth| wealth.luxury_sources(player, luxury) > 0)
        || agreements.of(player).flat_map(Agreement::clauses).any(borrows)
}

fn price_of(kind: SiteKind, rules: &DiplomacyRules) -> u64 {
    let prices = &rules.ai.prices;
    u64::from(if kind == SiteKind::Settlement { prices.city } else { prices.outpost })
}

/// It pays for the bare site, and nothing for one that it does not know.
fn known_site_price(
    player: &PlayerId,
    site: &SiteId,
    rules: &DiplomacyRules,
    ctx: &Context<'_>,
) -> u64 {
    let known = match <dyn KnownSites>::if_hidden(ctx) {
        Some(known) => known.known_site(player, site),
        None => ctx.get::<dyn Sites>().and_then(|sites| sites.landmark(site)),
    };
    known.map_or(0, |site| price_of(site.kind, rules))
}

/// It asks three times what it would pay, and more for the garrison, the citizens and the stores.
fn own_site_price(
    player: &PlayerId,
    site: &SiteId,
    rules: &DiplomacyRules,
    ctx: &Context<'_>,
) -> u64 {
    let price = || {
        let sites = ctx.get::<dyn Sites>()?;
        let own = sites.landmark(site).filter(|site| site.owner.as_ref() == Some(player))?;
        let garrison = sites.garrison_size(site).saturating_mul(rules.ai.prices.soldier.into());
        let citizens = ctx
            .get::<dyn Cities>()
            .filter(|_| own.kind == SiteKind::Settlement)
            .and_then(|it| it.size(site));
        let citizens = u64::from(citizens.unwrap_or(0)) * u64::from(rules.ai.prices.citizen);
        let stores = sites.site_state(site, ctx.now())?.snapshot.resources.total();
        Some(
            [garrison, citizens, stores]
                .into_iter()
                .fold(3 * price_of(own.kind, rules), u64::saturating_add),
        )
    };
    price().unwrap_or(limits::INTEGER)
}
