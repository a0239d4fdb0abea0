//! A queue of things by the time at which each is next due.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::Millis;

/// At most one time for each key. It is a cache: every time follows from the saved state.
pub(crate) struct Timers<K> {
    queue: BTreeSet<(Millis, K)>,
    times: BTreeMap<K, Millis>,
}

impl<K> Default for Timers<K> {
    fn default() -> Self {
        Self { queue: BTreeSet::new(), times: BTreeMap::new() }
    }
}

impl<K: Copy + Ord> Timers<K> {
    /// Replaces the time of `key`, or clears it.
    pub fn set(&mut self, key: K, due: Option<Millis>) {
        let former = match due {
            Some(due) => self.times.insert(key, due),
            None => self.times.remove(&key),
        };
        if let Some(former) = former {
            self.queue.remove(&(former, key));
        }
        self.queue.extend(due.map(|due| (due, key)));
    }

    /// The keys whose time has come, in the order of [`first`](Self::first).
    pub fn due_by(&self, now: Millis) -> impl Iterator<Item = K> {
        self.queue.iter().take_while(move |(due, _)| *due <= now).map(|(_, key)| *key)
    }

    pub fn get(&self, key: K) -> Option<Millis> {
        self.times.get(&key).copied()
    }

    /// The earliest time. Of two equal times, the lesser key comes first.
    pub fn first(&self) -> Option<(Millis, K)> {
        self.queue.first().copied()
    }
}
