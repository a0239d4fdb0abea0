//! When the stock of each resource point runs out.
//!
//! Finding that moment takes a pass over all its gatherers. So when one comes or goes, the pass is
//! put off until the earliest moment at which it could matter. All of this is a cache.

use std::collections::BTreeMap;

use warfog_core::Millis;

use crate::{sites::SiteKey, timers::Timers};

#[derive(Default)]
pub(crate) struct GatheringSites {
    sites: BTreeMap<SiteKey, GatheringSite>,
    /// When the timers of a site's gatherers must be set again.
    outdated: Timers<SiteKey>,
}

struct GatheringSite {
    /// When the stock runs out according to the gatherers' timers; `MAX` if it lasts.
    spent_ms: Millis,
    /// When the cargoes were loaded, if the timers have been set since, and only once.
    loaded_ms: Option<Millis>,
    gatherers: u64,
    /// Of the moments since which they gather.
    since_sum: u128,
    least_ms_per_unit: Millis,
}

impl GatheringSite {
    fn add(&mut self, since_ms: Millis, ms_per_unit: Millis) {
        self.gatherers += 1;
        self.since_sum += u128::from(since_ms.get());
        self.least_ms_per_unit = self.least_ms_per_unit.min(ms_per_unit);
    }

    /// When `stock` would run out if all gathered at the fastest rate, and none became full.
    fn earliest_spent(&self, stock: u64) -> Millis {
        let work = u128::from(stock) * u128::from(self.least_ms_per_unit.get());
        let time = (work + self.since_sum) / u128::from(self.gatherers);
        u64::try_from(time).map_or(Millis::MAX, Millis::from)
    }
}

impl GatheringSites {
    /// The next site whose gatherers need their timers set, and when.
    pub fn next_outdated(&self) -> Option<(Millis, SiteKey)> {
        self.outdated.first()
    }

    /// All timers of a site have been set. `paces` has each gatherer's start and time for a unit.
    pub(super) fn scheduled(
        &mut self,
        key: SiteKey,
        spent_ms: Millis,
        paces: impl Iterator<Item = (Millis, Millis)>,
    ) {
        let (loaded_ms, least_ms_per_unit) = (None, Millis::MAX);
        let mut site =
            GatheringSite { spent_ms, loaded_ms, gatherers: 0, since_sum: 0, least_ms_per_unit };
        paces.for_each(|(since_ms, ms_per_unit)| site.add(since_ms, ms_per_unit));
        self.outdated.set(key, None);
        if site.gatherers == 0 {
            self.sites.remove(&key);
        } else {
            self.sites.insert(key, site);
        }
    }

    /// The cargoes were loaded at `now`, and the timers have just been set.
    pub(super) fn loaded(&mut self, key: SiteKey, now: Millis) {
        self.sites.entry(key).and_modify(|site| site.loaded_ms = Some(now));
    }

    /// Counts a gatherer that starts now, and returns when the others' timers have the stock run
    /// out. `None` if there are no others.
    pub(super) fn join(
        &mut self,
        key: SiteKey,
        stock: u64,
        ms_per_unit: Millis,
        now: Millis,
    ) -> Option<Millis> {
        let site = self.sites.get_mut(&key)?;
        site.add(now, ms_per_unit);
        // It changes nothing for the others until it has its first unit.
        let (matters_ms, spent_ms) =
            (site.earliest_spent(stock).max(now + ms_per_unit), site.spent_ms);
        self.outdate(key, matters_ms);
        Some(spent_ms)
    }

    /// Takes a gatherer away if another has left in this millisecond, and returns whether it did.
    /// The cargoes are then loaded already, and the stock can only last longer.
    pub(super) fn leave_after_another(&mut self, key: SiteKey, since: Millis, now: Millis) -> bool {
        let site = self.sites.get_mut(&key);
        let Some(site) = site.filter(|it| it.loaded_ms == Some(now) && it.gatherers > 1) else {
            return false;
        };
        site.gatherers -= 1;
        site.since_sum -= u128::from(since.get());
        // Otherwise there is no stock, and all the others are due.
        if let spent_ms = site.spent_ms
            && spent_ms > now
        {
            self.outdate(key, spent_ms);
        }
        true
    }

    fn outdate(&mut self, key: SiteKey, time: Millis) {
        if time < self.outdated.get(key).unwrap_or(Millis::MAX) {
            self.outdated.set(key, Some(time));
        }
    }
}
