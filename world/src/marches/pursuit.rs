//! Chasing an army. The pursuer steers by what its owner knows, and only a meeting is decided by
//! where the army really is.

use warfog_core::{
    ArmyId, CELL, Code, Context, Effects, MapPoint, Millis, Refusal,
    contracts::{Aim, Tracking},
};

use super::{
    cancel::turn_back,
    field_battle::fight,
    launch::{self, Order},
    march::{Errand, March, MarchKey, Phase, Pursuit},
    meeting::{are_in_range, first_meeting},
    table::MarchTable,
};
use crate::{
    battle::why_not_attack,
    events::Setback,
    map::{Map, find_route, timed_legs},
    purpose::Destination,
    rules::WorldRules,
    sites::SiteTable,
};

/// A pursuer keeps its route while the meeting point moves by no more milli-cells than this.
const TOLERANCE: u32 = 100;

/// The march that would start after the contact which `order` has as its destination.
pub(crate) fn plan(
    order: Order<'_>,
    marches: &MarchTable,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Result<March, Refusal> {
    let invalid = |why: &str| Refusal::new(Code::INVALID_TARGET, format!("to: {why}"));
    let Destination::Site(id) = &order.to else {
        return Err(invalid("an interception needs the id of a contact"));
    };
    let (contact, tracking, now) =
        (ArmyId::from(id.as_str()), ctx.need::<dyn Tracking>()?, ctx.now());
    let (from, pace) = (sites[sites.find(order.from)?].at, rules.ms_per_cell(order.troops));
    let aim = tracking.aim(order.player, &contact, from, pace, now);
    let Aim { army, places, owner, .. } =
        aim.ok_or_else(|| Refusal::not_found("contact", &contact))?;
    match why_not_attack(order.player, owner.as_ref(), ctx) {
        Some(Setback::AtPeace) => {
            let message = format!("attacking {contact:?} needs a state of war with its owner");
            return Err(Refusal::new(Code::NOT_AT_WAR, message).with("opponent", &owner));
        }
        Some(_) => return Err(invalid("the army is an ally's")),
        None => {}
    }
    let mut plan = Err(Refusal::not_found("contact", &contact));
    for (place, expected_ms) in places {
        let (army, contact, steers_ms) = (army.clone(), contact.clone(), tracking.next_sample(now));
        let waits_until_ms = expected_ms.max(steers_ms);
        let errand = Errand::Intercept(Pursuit { army, contact, steers_ms, waits_until_ms });
        let order = Order { to: place.into(), errand, ..order };
        plan = launch::plan(order, marches, sites, map, rules, ctx.rolls(), now);
        if plan.is_ok() {
            break;
        }
    }
    plan
}

/// A pursuer's timer has run out. It does one thing, and is due again if there is another.
pub(super) fn run(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    let (march, now) = (&marches[key], fx.now());
    let Some(pursuit) = march.pursuit() else { return };
    let is_in_range =
        |it: &MarchKey| are_in_range([march.leg(), marches[*it].leg()], now, map.grid());
    if let Some(target) = marches.key(&pursuit.army).filter(is_in_range) {
        if let Err(setback) = fight([key, target], marches, sites, map, rules, fx) {
            turn_back(key, setback, marches, sites, map, rules, fx);
        }
    } else if pursuit.steers_ms <= now {
        steer(key, marches, map, rules, fx);
    } else if march.phase != Phase::Outbound {
        turn_back(key, Setback::TargetGone, marches, sites, map, rules, fx);
    } else if march.legs.len() > 1 {
        marches.start_next_leg(key);
    } else {
        marches.stand(key, Phase::Waiting { until_ms: pursuit.waits_until_ms.max(now) });
    }
}

/// Heads for the meeting point anew, if the target is in sight and there is a way.
fn steer(
    key: MarchKey,
    marches: &mut MarchTable,
    map: &Map,
    rules: &WorldRules,
    ctx: &Context<'_>,
) {
    let (march, now, grid) = (&marches[key], ctx.now(), map.grid());
    let (from, pace) = (grid.position(march.leg(), now), rules.ms_per_cell(&march.troops));
    let (tracking, end) = (ctx.get::<dyn Tracking>(), march.last_leg().to);
    let aim = || tracking?.aim(&march.owner, &march.pursuit()?.contact, from, pace, now);
    let route = |(place, expected_ms): (MapPoint, Millis)| {
        if grid.is_within(end, place, TOLERANCE) {
            return Some((None, expected_ms));
        }
        map.terrain.check_point(place).ok()?;
        Some((Some(find_route(map, from, place).ok()?), expected_ms))
    };
    let found = aim().and_then(|aim| aim.places.into_iter().find_map(route));
    let steers_ms = tracking.map_or(Millis::MAX, |it| it.next_sample(now).max(now + 1.into()));
    let is_waiting = march.phase != Phase::Outbound;
    let Some(pursuit) = marches.pursuit_mut(key) else { return };
    pursuit.steers_ms = steers_ms;
    let Some((waypoints, expected_ms)) = found else { return };
    let until_ms = expected_ms.max(steers_ms);
    pursuit.waits_until_ms = until_ms;
    if let Some(waypoints) = waypoints {
        marches.set_course(key, Phase::Outbound, timed_legs(from, &waypoints, now, pace, grid));
    } else if is_waiting {
        marches.stand(key, Phase::Waiting { until_ms });
    }
}

/// Sets the timers of the pursuers whose course, or whose target's, has changed.
pub(crate) fn schedule(marches: &mut MarchTable, map: &Map, rules: &WorldRules, now: Millis) {
    // Armies are compared once for each milli-cell of the usual pace.
    let step = Millis::new(rules.march_ms_per_cell.get().div_ceil(CELL as u64));
    for key in std::mem::take(&mut marches.pursuers.unscheduled) {
        let march = &marches[key];
        let Some(pursuit) = march.pursuit() else { continue };
        let until = march.due().unwrap_or(now).min(pursuit.steers_ms);
        let meeting = marches.key(&pursuit.army).and_then(|target| {
            first_meeting([march.leg(), marches[target].leg()], [now, until], step, map.grid())
        });
        marches.set_timer(key, meeting.unwrap_or(until));
    }
}

/// The same for all, after a load or a change of rules.
pub(crate) fn schedule_all(marches: &mut MarchTable, map: &Map, rules: &WorldRules, now: Millis) {
    marches.pursuers.unschedule_all();
    schedule(marches, map, rules, now);
}
