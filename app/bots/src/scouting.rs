//! Sending scouts to the sites that the bot may want to attack.

use warfog_core::{PlayerHandle, contracts::SiteKind};
use warfog_intelligence::StartRecon;
use warfog_world::{MarchState, Purpose};

use crate::{
    forces::{Forces, Mission},
    judgement::Judgement,
    memory::Memory,
    targets::{Survey, Target},
    treaties::Stance,
};

/// It tries so often to learn a town's walls, since a garrison may catch the scouts.
const MAX_RECONS: u8 = 2;
/// It keeps watch on only so many sites for each scout that it has on the way.
const SITES_PER_SCOUT: usize = 2;

/// Sends scouts to the nearest sites that it has no recent look at. Returns how many more it could send.
pub(crate) fn scout(
    player: &mut PlayerHandle<'_>,
    forces: &mut Forces,
    survey: &Survey,
    judgement: &Judgement,
    memory: &mut Memory,
) -> usize {
    let scouts = forces.under_way(Purpose::Scout).chain(forces.under_way(Purpose::Recon));
    let outbound = scouts.filter(|it| it.state == MarchState::Outbound && it.target.is_some());
    let mut free = judgement.scouts.saturating_sub(outbound.count());
    let mut wanted = Vec::from_iter(survey.targets.iter().filter(|target| {
        let is_settled = target.stance == Stance::Unowned && target.is_known;
        target.stance != Stance::TeamMate
            && !is_settled
            && !target.is_avoided
            && target.site.kind != SiteKind::Resource
    }));
    wanted.sort_by_key(|target| {
        let is_goal = memory.goal.as_ref() == Some(&target.site.id);
        let rank = match target.stance {
            Stance::Bound => 5,
            Stance::AtPeace => 2,
            _ => 1,
        } * if target.is_town() { 1 } else { 3 };
        (!is_goal, target.cells * rank)
    });
    for target in wanted.into_iter().take(SITES_PER_SCOUT * judgement.scouts) {
        let is_watched =
            [Purpose::Scout, Purpose::Recon].map(|it| forces.has_sent(it, &target.site.id));
        if free > 0 && is_watched == [false; 2] && needs_look(target, forces, judgement) {
            free -= usize::from(send_scout(player, target, forces, memory));
        }
    }
    free
}

/// A look at an enemy's site is renewed in time, so that it never grows too old.
fn needs_look(target: &Target, forces: &Forces, judgement: &Judgement) -> bool {
    let time_left =
        forces.troops.time_for_cells(judgement.trusted_cells.saturating_sub(target.cells));
    let will_be_old =
        target.stance == Stance::Enemy && target.age.is_some_and(|age| age > time_left);
    !forces.has_sent(Purpose::Attack, &target.site.id) && (!target.is_known || will_be_old)
}

fn send_scout(
    player: &mut PlayerHandle<'_>,
    Target { site, region, stance, age, .. }: &Target,
    forces: &mut Forces,
    memory: &mut Memory,
) -> bool {
    let Some(from) = forces.nearest_base(site.at, *region, |base| !base.spare.is_empty()) else {
        return false;
    };
    let Some(scout) = forces.troops.scout(&forces.bases[from].spare) else { return false };
    let note = memory.sites.entry(site.id.clone()).or_default();
    note.owner.clone_from(&site.owner);
    let reason = match age {
        Some(age) => format!("the last look at {} is {} s old", site.id, age.get() / 1000),
        None => format!("nothing is known of the garrison of {}", site.id),
    };
    let rules = &forces.troops.rules;
    let (turn_ms, max_hold_ms) = (rules.turn_ms, rules.max_hold_ms);
    note.scouts = note.scouts.saturating_add(1);
    let sent = if note.walls.is_none()
        && note.scouts <= MAX_RECONS
        && site.kind == SiteKind::Settlement
    {
        let recon =
            StartRecon::new(forces.bases[from].id().clone(), site.id.as_str(), 2, scout.clone());
        player.command(recon, reason).inspect(|plan| {
            forces.note_departure(from, &scout, false);
            forces.await_arrival(plan);
        })
    } else {
        // The scout must stand there until the next plan. At an enemy's site it keeps watch.
        let watch = forces.troops.time_for_cells(if *stance == Stance::Enemy { 60 } else { 0 });
        let hold_ms = max_hold_ms.into_iter().fold(watch.max(turn_ms.times(2)), Ord::min);
        let mission = Mission::new(Purpose::Scout, from, site.id.clone(), scout);
        forces.send(player, Mission { hold_ms, ..mission }, reason)
    };
    if sent.is_err() {
        note.avoid_until_ms = forces.retry_time();
    }
    sent.is_ok()
}
