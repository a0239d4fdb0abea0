//! Counting soldiers, from no more than the AI player may know.

use warfog_core::{
    Context, PlayerId,
    contracts::{Estimate, Intelligence, KnownForces, KnownSites, Landmark, Sites, WorldMap},
    limits,
};

fn total(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, |sum, count| sum.saturating_add(count).min(limits::INTEGER))
}

/// Its garrisons and its armies.
pub(super) fn own_soldiers(player: &PlayerId, ctx: &Context<'_>) -> u64 {
    let Some(map) = ctx.get::<dyn WorldMap>() else { return 0 };
    let sites = ctx.get::<dyn Sites>();
    let garrisons =
        map.sites_of(player).into_iter().filter_map(|site| Some(sites?.garrison_size(&site.id)));
    total(garrisons.chain(map.armies_of(player, ctx.now()).into_iter().map(|army| army.soldiers)))
}

/// The opponent's soldiers that `player` has seen or has reports of.
pub(super) fn known_soldiers(player: &PlayerId, opponent: &PlayerId, ctx: &Context<'_>) -> u64 {
    let owned = || known_sites_of(player, opponent, ctx);
    if let Some(known) = ctx.get::<dyn KnownForces>() {
        let garrisons = owned().into_iter().map(|site| {
            let soldiers = ctx.get::<dyn Sites>().map(|sites| sites.garrison_size(&site.id));
            known.in_garrison(player, &site, soldiers, ctx.rolls())
        });
        return total(garrisons.chain([known.in_armies(player, opponent)]));
    }
    // A host's own provider of `Intelligence` need not come with `KnownForces`.
    let Some(intelligence) = ctx.get::<dyn Intelligence>() else { return 0 };
    let contacts = intelligence.contacts(player).into_iter();
    let armies = contacts
        .filter(|contact| contact.owner.as_ref() == Some(opponent))
        .map(|contact| Estimate { min: contact.min, max: contact.max }.middle());
    let reports =
        owned().into_iter().filter_map(|site| intelligence.latest_report(player, site.id.as_str()));
    total(armies.chain(reports.map(|report| report.garrison.soldiers)))
}

/// The sites that `player` takes to be the opponent's.
fn known_sites_of(player: &PlayerId, opponent: &PlayerId, ctx: &Context<'_>) -> Vec<Landmark> {
    let Some(known) = <dyn KnownSites>::if_hidden(ctx) else {
        return ctx.get::<dyn WorldMap>().map(|map| map.sites_of(opponent)).unwrap_or_default();
    };
    let mut sites = known.known_sites(player);
    sites.retain(|site| site.owner.as_ref() == Some(opponent));
    sites
}
