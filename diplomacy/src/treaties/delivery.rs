//! Whether a player has what a clause promises, and handing it over. Other modules hold all of it.

use warfog_core::{
    Context, Effects, PlayerId, Refusal, SiteId,
    contracts::{
        HandOverSite, KnowledgeSharing, ShareMap, ShareReport, SiteTransfers, TransferGold, Wealth,
        WorldMap,
    },
};

use crate::{
    codes,
    state::State,
    terms::{Clause, Terms},
};

/// Refuses clauses that no module of this game carries out.
pub(super) fn require_contracts(terms: &Terms, ctx: &Context<'_>) -> Result<(), Refusal> {
    terms.clauses().try_for_each(|clause| match clause {
        Clause::Peace {} | Clause::Alliance {} => Ok(()),
        Clause::Vision {} | Clause::Map {} | Clause::Report { .. } => {
            ctx.need::<dyn KnowledgeSharing>().map(drop)
        }
        Clause::Gold { .. } | Clause::Luxury { .. } => ctx.need::<dyn Wealth>().map(drop),
        Clause::Site { .. } => {
            ctx.need::<dyn SiteTransfers>().and(ctx.need::<dyn WorldMap>()).map(drop)
        }
    })
}

/// Refuses unless `giver` can give all of `clauses`, which are the list `key` of a treaty.
pub(super) fn require_deliverable(
    giver: &PlayerId,
    clauses: &[Clause],
    key: &str,
    state: &State,
    ctx: &Context<'_>,
) -> Result<(), Refusal> {
    let sites = clauses.iter().filter(|clause| matches!(clause, Clause::Site { .. })).count();
    for (index, clause) in clauses.iter().enumerate() {
        let lack = match clause {
            Clause::Peace {} | Clause::Alliance {} | Clause::Vision {} | Clause::Map {} => None,
            Clause::Report { target } => {
                let has = ctx.need::<dyn KnowledgeSharing>()?.has_report(giver, target);
                (!has).then(|| format!("has no report on {target:?}"))
            }
            Clause::Gold { amount } => {
                let gold = ctx.need::<dyn Wealth>()?.gold(giver);
                (gold < *amount).then(|| format!("has {gold} gold, not {amount}"))
            }
            Clause::Luxury { luxury } => {
                let lent = state.agreements.lent_by(giver).filter(|it| *it == luxury).count();
                let sources = ctx.need::<dyn Wealth>()?.luxury_sources(giver, luxury);
                (sources <= lent).then(|| format!("has no source of {luxury:?} left to lend"))
            }
            Clause::Site { site } => why_not_site(giver, site, sites, state, ctx)?,
        };
        if let Some(lack) = lack {
            let message = format!("{key}[{index}]: {giver:?} {lack}");
            return Err(Refusal::new(codes::CANNOT_GIVE, message).with("clause", clause));
        }
    }
    Ok(())
}

/// `given` is how many sites the treaty takes from `giver`.
fn why_not_site(
    giver: &PlayerId,
    site: &SiteId,
    given: usize,
    state: &State,
    ctx: &Context<'_>,
) -> Result<Option<String>, Refusal> {
    let own = ctx.need::<dyn WorldMap>()?.sites_of(giver);
    Ok(if own.iter().all(|it| it.id != *site) {
        Some(format!("has no site {site:?}"))
    } else if state.traded_sites.contains_key(site)
        || !ctx.need::<dyn SiteTransfers>()?.can_hand_over(site, ctx.now())
    {
        Some(format!("cannot hand over {site:?} yet"))
    } else {
        (own.len() <= given).then(|| "must keep at least one site".into())
    })
}

/// Hands over what is given once. Lasting clauses are read through the contract `Treaties`.
pub(super) fn deliver(
    giver: &PlayerId,
    receiver: &PlayerId,
    clause: &Clause,
    fx: &mut Effects<'_>,
) {
    match clause {
        Clause::Map {} => fx.send(ShareMap::new(giver, receiver)),
        Clause::Report { target } => fx.send(ShareReport::new(giver, receiver, target)),
        Clause::Gold { amount } => fx.send(TransferGold::new(giver, receiver, *amount)),
        Clause::Site { site } => fx.send(HandOverSite::new(site, receiver)),
        Clause::Peace {} | Clause::Alliance {} | Clause::Vision {} | Clause::Luxury { .. } => {}
    }
}
