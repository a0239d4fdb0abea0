//! Training soldiers, and gathering what that takes.

use warfog_core::{Counts, Millis, PlayerHandle, contracts::SiteKind, limits};
use warfog_intelligence::GetSite;
use warfog_world::{Purpose, Train, Training};

use crate::{
    forces::{Base, Forces, Mission},
    memory::Memory,
    targets::Survey,
    troops::{Troops, scaled},
};

/// It gathers no farther from a base than this many cells.
const GATHER_CELLS: u64 = 16;
/// The units that one party of gatherers should carry.
const LOAD: u64 = 600;

/// The strength that its best base can train in a turn, from that base's production.
pub(crate) fn growth(Forces { bases, troops, .. }: &Forces) -> u64 {
    let rules = &troops.rules;
    // Over many hours, so that a town which trains a soldier every few hours counts too.
    let (hours, most) =
        (64, bases.iter().map(|it| &it.site.production).max_by_key(|it| it.total()));
    let stores = most.into_iter().flat_map(Counts::iter).map(|(name, each)| (name, each * hours));
    let time = rules.game_hour_ms.times(hours);
    let trained = best_order(&stores.collect(), time, troops).map(|order| troops.defence(&order));
    scaled(trained.unwrap_or(0), rules.turn_ms.get(), time.get())
}

/// Keeps each base's queue filled for the next two turns, as far as its stores go.
pub(crate) fn train(player: &mut PlayerHandle<'_>, Forces { bases, troops, now, .. }: &Forces) {
    let turn_ms = troops.rules.turn_ms;
    for Base { site, .. } in bases {
        if site.training.last().is_some_and(|order| order.ready_ms > *now + turn_ms) {
            continue;
        }
        let queued = site.training.iter().map(|order| order.troops.total()).sum::<u64>();
        let has_room =
            |order: &Counts| site.garrison.soldiers + queued + order.total() <= limits::COUNT;
        if let Some(order) = best_order(&site.resources, turn_ms, troops).filter(has_room) {
            let train = Train::new(site.landmark.id.clone(), order);
            player.command(train, "these are the strongest soldiers for its stores").ok();
        }
    }
}

/// The strongest soldiers of one type that `stores` pay for, and that are ready in about `time`.
fn best_order(stores: &Counts, time: Millis, troops: &Troops) -> Option<Counts> {
    let orders = troops.rules.training.iter().map(|(name, row)| {
        let (count, kind) = (affordable(row, stores, time), troops.of(name));
        (scaled(count, (kind.attack + kind.defence).into(), 1), name, count)
    });
    let (_, name, count) = orders.filter(|(strength, ..)| *strength > 0).max()?;
    Some([(name.as_str(), count)].into())
}

fn affordable(row: &Training, stores: &Counts, time: Millis) -> u64 {
    let in_time = time.get().div_ceil(row.train_ms.get().max(1));
    row.cost.iter().map(|(name, each)| stores.get(name) / each).fold(in_time, u64::min)
}

/// Sends carriers to each near resource point that may have something to train with.
pub(crate) fn gather(
    player: &mut PlayerHandle<'_>,
    forces: &mut Forces,
    survey: &Survey,
    memory: &mut Memory,
) {
    let points = survey.targets.iter().filter(|it| it.site.kind == SiteKind::Resource);
    for point in points.filter(|it| !it.is_avoided && it.cells <= GATHER_CELLS) {
        let (site, kinds) = (&point.site, &forces.troops);
        let mut marches = forces.marches.iter();
        if marches.any(|it| it.purpose == Purpose::Gather && it.target.as_ref() == Some(&site.id)) {
            continue;
        }
        // Without civilians, a base that has nothing to train sends a few soldiers.
        let party = |base: &Base| match kinds.civilians(&base.spare) {
            none if none.is_empty() && base.site.training.is_empty() && !base.is_threatened => {
                kinds.carriers(&base.spare, LOAD.min(kinds.carry(&base.spare) / 5))
            }
            civilians => kinds.carriers(&civilians, LOAD),
        };
        let is_able = |base: &Base| {
            forces.cells_between(base.at(), site.at) <= GATHER_CELLS
                && kinds.carry(&party(base)) >= LOAD / 15
        };
        let Some(from) = forces.nearest_base(site.at, point.region, is_able) else { continue };
        let stock = player.query(GetSite::new(site.id.clone())).ok().and_then(|it| it.resources);
        let is_used = |name| kinds.rules.training.values().any(|row| row.cost.get(name) > 0);
        let mission =
            Mission::new(Purpose::Gather, from, site.id.clone(), party(&forces.bases[from]));
        if stock.as_ref().is_some_and(|stock| !stock.iter().any(|(name, _)| is_used(name)))
            || forces.send(player, mission, format!("{} may pay for soldiers", site.id)).is_err()
        {
            memory.sites.entry(site.id.clone()).or_default().avoid_until_ms = forces.retry_time();
        }
    }
}
