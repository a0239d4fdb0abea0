//! Troops that are stationed at an ally's site. They stay on the map as their owner's march, and
//! fight as a part of the garrison.

use warfog_core::{Context, Counts, Millis, Roll, contracts::Snapshot};

use super::{
    march::{Errand, MarchKey, Phase},
    table::MarchTable,
};
use crate::{
    events::Setback,
    proportion::rolled_part,
    rules::WorldRules,
    sites::{SiteKey, SiteTable},
};

/// All that an attacker or a scout finds at a site.
pub(crate) fn defenders(
    site: SiteKey,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    now: Millis,
) -> Snapshot {
    let mut snapshot = sites[site].snapshot(rules);
    for guest in marches.guests(site).map(|key| &marches[key]) {
        snapshot.troops.add(&guest.troops);
        snapshot.hero |= guest.hero;
    }
    snapshot.defence_percent = rules.bonus_percent(snapshot.hero, snapshot.walls);
    if !sites[site].production.is_empty() {
        snapshot.resources = sites.resources_at(site, now);
    }
    snapshot
}

/// A march has reached the site where it is to be stationed.
pub(super) fn start(
    key: MarchKey,
    site: SiteKey,
    marches: &mut MarchTable,
    sites: &SiteTable,
    ctx: &Context<'_>,
) -> Result<(), Setback> {
    match &marches[key].errand {
        Errand::Station { host } if sites[site].owner.as_ref() == Some(host) => {
            marches.stand(key, Phase::Stationed { since_ms: ctx.now() });
            marches.add_guest(site, key);
            Ok(())
        }
        _ => Err(Setback::TargetGone),
    }
}

/// Divides a site's fallen between its garrison and each of its guests, by how many of each type
/// they have. Rounding is rolled, so that nobody gains by coming in small parties.
pub(super) fn share_losses(
    site: SiteKey,
    fallen: &Counts,
    roll: Roll,
    marches: &MarchTable,
    sites: &SiteTable,
) -> (Counts, Vec<(MarchKey, Counts)>) {
    let mut guests = Vec::from_iter(marches.guests(site).map(|key| (key, Counts::default())));
    let mut own = fallen.clone();
    for (troop, count) in fallen.iter().filter(|_| marches.guests(site).next().is_some()) {
        let parties = guests.iter().map(|(key, _)| &marches[*key]);
        let parties = parties.map(|guest| (guest.id.as_str(), guest.troops.get(troop)));
        let parties = parties.chain([("", sites[site].garrison.get(troop))]).collect();
        let shares = rolled_part(&parties, count, roll.id("guests").id(troop));
        for (key, losses) in &mut guests {
            losses.set(troop, shares.get(marches[*key].id.as_str()));
        }
        own.set(troop, shares.get(""));
    }
    (own, guests)
}
