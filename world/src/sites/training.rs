//! Training troops: the commands, and the end of an order.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Code, Context, Counts, Effects, Millis, PlayerId, Refusal, SiteId, limits};

use super::{
    queue::{QueuedOrder, TrainingQueue},
    table::{SiteKey, SiteTable},
};
use crate::{
    codes,
    events::{TrainingCancelled, TroopsTrained},
    rules::WorldRules,
};

warfog_core::requests! {
    Command "world.train": Train => TrainingOrder;
    Command "world.cancel_training": CancelTraining => Counts;
}

/// Pays for troops from the stores of one of the caller's sites, and queues them there.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Train {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// Soldiers by type.
    #[new(into)]
    pub troops: Counts,
}

/// Cancels training at one of the caller's sites, and answers what has gone back into its stores.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false, into, strip_option)]
#[non_exhaustive]
pub struct CancelTraining {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// The order; all of them by default.
    #[new(default)]
    #[setters(generate)]
    pub order: Option<String>,
}

/// Troops that have been paid for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainingOrder {
    /// Its id.
    pub order: String,
    /// Soldiers by type.
    pub troops: Counts,
    /// What was paid.
    pub cost: Counts,
    /// When they all join the garrison, unless an earlier order is cancelled.
    pub ready_ms: Millis,
}

/// A site's orders, the next to be ready first.
pub(crate) fn orders(queue: &TrainingQueue) -> impl Iterator<Item = TrainingOrder> {
    queue.schedule().map(|(QueuedOrder { id, troops, cost, .. }, ready_ms)| TrainingOrder {
        order: id.clone(),
        troops: troops.clone(),
        cost: cost.clone(),
        ready_ms,
    })
}

pub(crate) fn check_train(
    player: &PlayerId,
    Train { site: id, troops }: Train,
    sites: &SiteTable,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Result<(SiteKey, QueuedOrder), Refusal> {
    let site = sites.find_own(&id, player)?;
    let (cost, duration_ms) = price(&troops, &sites.resources_at(site, ctx.now()), rules)?;
    let (queue, limit) = (&sites[site].training, TrainingQueue::LIMIT);
    if queue.orders().len() >= limit {
        let message = format!("a site has at most {limit} orders to train");
        return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", limit));
    }
    let mut all = sites[site].garrison.clone();
    queue.orders().for_each(|order| all.add(&order.troops));
    if let Some((name, _)) = troops.iter().find(|(name, n)| all.get(name) + n > limits::COUNT) {
        let message = format!("a site holds at most {} of {name:?}", limits::COUNT);
        return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", limits::COUNT));
    }
    if duration_ms.get() > limits::ADVANCE_MS {
        let message = "troops: they would take over ten years to train";
        return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", limits::ADVANCE_MS));
    }
    let roll = ctx.rolls().roll("world.training").id(&id).number(ctx.now().get());
    let mut ids = (0..).map(|number| roll.number(number).token());
    let id = ids.find(|id| queue.position(id).is_none()).unwrap_or_default();
    Ok((site, QueuedOrder { id, troops, cost, duration_ms }))
}

/// What `troops` cost and how long they take, if `stores` can pay for them.
fn price(
    troops: &Counts,
    stores: &Counts,
    rules: &WorldRules,
) -> Result<(Counts, Millis), Refusal> {
    if troops.is_empty() {
        return Err(Refusal::bad_request("troops: an order needs at least one soldier"));
    }
    rules.check_army(troops)?;
    let (mut left, mut duration) = (stores.clone(), Millis::ZERO);
    for (troop, count) in troops.iter() {
        let row = rules.training.get(troop).ok_or_else(|| {
            Refusal::bad_request(format!("troops: {troop:?} has no row in the table \"training\""))
        })?;
        duration = duration + row.train_ms.times(count);
        for (name, each) in row.cost.iter() {
            let rest = left.get(name).checked_sub(each.saturating_mul(count)).ok_or_else(|| {
                let available = stores.get(name);
                let message =
                    format!("the site has {available} of {name:?}, too few for these troops");
                let refusal = Refusal::new(codes::NOT_ENOUGH_RESOURCES, message);
                refusal.with("name", name).with("available", available)
            })?;
            left.set(name, rest);
        }
    }
    let mut cost = stores.clone();
    cost.remove(&left);
    Ok((cost, duration))
}

pub(crate) fn train(
    (site, order): (SiteKey, QueuedOrder),
    sites: &mut SiteTable,
    now: Millis,
) -> TrainingOrder {
    sites.remove_resources(site, &order.cost, now);
    sites.change_training(site, |queue| queue.push(order, now));
    orders(&sites[site].training).last().expect("an order has just been queued")
}

/// Returns the site, and the order's place in its queue unless all are meant.
pub(crate) fn check_cancel(
    player: &PlayerId,
    CancelTraining { site, order }: CancelTraining,
    sites: &SiteTable,
) -> Result<(SiteKey, Option<usize>), Refusal> {
    let site = sites.find_own(&site, player)?;
    let find = |id: String| {
        sites[site].training.position(&id).ok_or_else(|| Refusal::not_found("order", &id))
    };
    Ok((site, order.map(find).transpose()?))
}

/// Cancels one order or all, and returns the refund.
pub(crate) fn cancel(
    site: SiteKey,
    index: Option<usize>,
    sites: &mut SiteTable,
    fx: &mut Effects<'_>,
) -> Counts {
    let (mut refund, now) = (Counts::default(), fx.now());
    let count = index.map_or(sites[site].training.orders().len(), |_| 1);
    for _ in 0..count {
        let removed = sites.change_training(site, |queue| queue.remove(index.unwrap_or(0), now));
        let Some(QueuedOrder { id: order, troops, cost, .. }) = removed else { break };
        sites.add_resources(site, &cost);
        refund.add(&cost);
        if let Some(player) = sites[site].owner.clone() {
            let site = sites[site].id.clone();
            fx.publish(TrainingCancelled { player, site, order, troops, refund: cost });
        }
    }
    refund
}

/// The first order of a site is ready.
pub(crate) fn finish(site: SiteKey, sites: &mut SiteTable, fx: &mut Effects<'_>) {
    let ready_ms = sites[site].training.next_ready().unwrap_or(fx.now());
    let Some(order) = sites.change_training(site, |queue| queue.remove(0, ready_ms)) else {
        return;
    };
    sites.add_troops(site, &order.troops, false);
    if let Some(player) = sites[site].owner.clone() {
        let site = sites[site].id.clone();
        fx.publish(TroopsTrained { player, site, order: order.id, troops: order.troops });
    }
}
