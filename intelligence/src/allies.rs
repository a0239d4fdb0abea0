//! What allies tell each other, and the reports that players pass on.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, Context, Effects, MapPoint, PlayerId,
    contracts::{Army, ShareReport, Treaties, WorldMap},
    events::BattleFought,
};

use crate::{
    events::{AllyAttacked, ReportReceived},
    player_state::Players,
    rules::IntelligenceRules,
};

/// An army of a team-mate, or of an ally by treaty. Its destination is not shown, since an army that
/// follows another would give away where that one goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AlliedArmy {
    /// Its id.
    pub army: ArmyId,
    /// Its owner.
    pub owner: PlayerId,
    /// Where it is.
    pub at: MapPoint,
    /// Its head count.
    pub soldiers: u64,
    /// Whether the hero is with it.
    pub hero: bool,
}

fn allies_of(player: &PlayerId, with_team: bool, ctx: &Context<'_>) -> BTreeSet<PlayerId> {
    let team = ctx.roster().allies(player).filter(|ally| with_team && *ally != player).cloned();
    team.chain(ctx.get::<dyn Treaties>().into_iter().flat_map(|it| it.allies_of(player))).collect()
}

/// By owner, then by id.
pub(crate) fn allied_armies(player: &PlayerId, ctx: &Context<'_>) -> Vec<AlliedArmy> {
    let (allies, map) = (allies_of(player, true, ctx), ctx.require::<dyn WorldMap>());
    let mut armies = Vec::new();
    if !allies.is_empty() && map.revision().is_none() {
        // Such a map has the four required methods alone, and would list all armies for each ally.
        map.armies_at(ctx.now(), &mut armies);
        armies.retain(|army| allies.contains(&army.owner));
    } else {
        armies.extend(allies.iter().flat_map(|ally| map.armies_of(ally, ctx.now())));
    }
    armies.sort_unstable_by(|a, b| (&a.owner, &a.id).cmp(&(&b.owner, &b.id)));
    let shown = |Army { id, owner, at, soldiers, hero, .. }| AlliedArmy {
        army: id,
        owner,
        at: ctx.grid().wrap_point(at),
        soldiers,
        hero,
    };
    armies.into_iter().map(shown).collect()
}

pub(crate) fn tell_of_attack(
    battle: &BattleFought,
    rules: &IntelligenceRules,
    fx: &mut Effects<'_>,
) {
    let Some(ally) = &battle.defender else { return };
    for player in allies_of(ally, rules.team_hears_of_attacks, fx) {
        fx.publish(AllyAttacked {
            player,
            ally: ally.clone(),
            site: battle.site.clone(),
            attacker: battle.attacker.clone(),
            attacker_won: battle.attacker_won,
            defended: battle.defended,
        });
    }
}

/// The copy keeps the time of the watch, so newer knowledge still counts before it.
pub(crate) fn share_report(
    ShareReport { from, to, target, .. }: &ShareReport,
    players: &mut Players,
    rules: &IntelligenceRules,
    fx: &mut Effects<'_>,
) {
    let (Some(giver), Some(receiver)) = (players.get(from), players.get(to)) else { return };
    let Some(mut report) = giver.reports.latest(target).cloned() else { return };
    report.origin.get_or_insert_with(|| from.clone());
    let owners =
        [giver, receiver].map(|it| it.sites.landmark(&target.as_str().into()).map(|it| &it.owner));
    let is_outdated = giver.reports.current(target).is_none()
        || matches!(owners, [Some(theirs), Some(own)] if theirs != own);
    let (player, from, id) = (to.clone(), from.clone(), report.id.clone());
    fx.publish(ReportReceived { player, from, target: target.clone(), report: id });
    let Some(receiver) = players.get_mut(to) else { return };
    if !is_outdated && receiver.battles.at(target).is_some_and(|it| it.time_ms < report.time_ms) {
        receiver.battles.remove(target);
    }
    receiver.reports.add_copy(report, is_outdated, rules);
}
