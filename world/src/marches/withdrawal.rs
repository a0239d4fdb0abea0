//! The marches that go home when a war or an alliance ends.

use warfog_core::{Effects, PlayerId, contracts::Territory};

use super::{
    cancel::turn_back,
    march::{Errand, March, Phase},
    table::MarchTable,
};
use crate::{events::Setback, map::Map, rules::WorldRules, sites::SiteTable};

/// Turns back those of a player's marches that are stationed with somebody who is no longer its
/// ally, or are on their way there.
pub(crate) fn leave_former_allies(
    player: &PlayerId,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    for key in Vec::from_iter(marches.owned_by(player)) {
        if let Errand::Station { host } = &marches[key].errand
            && marches[key].phase != Phase::Returning
            && !fx.allied(player, host)
        {
            turn_back(key, Setback::AllianceEnded, marches, sites, map, rules, fx);
        }
    }
}

/// Turns back each side's marches that stand on the other's land, or were sent to attack it.
pub(crate) fn leave_former_enemy(
    [a, b]: [&PlayerId; 2],
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    let (territory, grid, now) = (fx.get::<dyn Territory>(), map.grid(), fx.now());
    let may_stay = fx.allied(a, b);
    for (player, other) in [(a, b), (b, a)] {
        let land = |it: &March| territory?.owner_of(grid.cell_at(grid.position(it.leg(), now)));
        let must_leave = |march: &March| match (&march.errand, march.phase) {
            (_, Phase::Returning | Phase::Stationed { .. }) => false,
            (Errand::Attack(order), _) if order.sent_against.as_ref() == Some(other) => true,
            _ => !may_stay && land(march).as_ref() == Some(other),
        };
        for key in Vec::from_iter(marches.owned_by(player)) {
            if must_leave(&marches[key]) {
                turn_back(key, Setback::AtPeace, marches, sites, map, rules, fx);
            }
        }
    }
}
