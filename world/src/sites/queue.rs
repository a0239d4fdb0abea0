//! The troops that one site has been paid to train.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use warfog_core::{Counts, Millis};

/// Orders are trained one after another. It is saved as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TrainingQueue {
    /// When the first order began. It is 0 while there is none.
    started_ms: Millis,
    orders: VecDeque<QueuedOrder>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct QueuedOrder {
    pub id: String,
    pub troops: Counts,
    /// What was paid.
    pub cost: Counts,
    pub duration_ms: Millis,
}

impl TrainingQueue {
    /// The most orders at one site.
    pub const LIMIT: usize = 100;

    pub fn orders(&self) -> impl ExactSizeIterator<Item = &QueuedOrder> {
        self.orders.iter()
    }

    /// Each order, with when it will be ready.
    pub fn schedule(&self) -> impl Iterator<Item = (&QueuedOrder, Millis)> {
        self.orders.iter().scan(self.started_ms, |time, order| {
            *time = *time + order.duration_ms;
            Some((order, *time))
        })
    }

    pub fn next_ready(&self) -> Option<Millis> {
        self.schedule().next().map(|(_, ready_ms)| ready_ms)
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.orders.iter().position(|order| order.id == id)
    }

    pub(super) fn push(&mut self, order: QueuedOrder, now: Millis) {
        if self.orders.is_empty() {
            self.started_ms = now;
        }
        self.orders.push_back(order);
    }

    /// If it takes out the first order, the next one begins `now`.
    pub(super) fn remove(&mut self, index: usize, now: Millis) -> Option<QueuedOrder> {
        let order = self.orders.remove(index)?;
        if index == 0 {
            self.started_ms = if self.orders.is_empty() { Millis::ZERO } else { now };
        }
        Some(order)
    }
}
