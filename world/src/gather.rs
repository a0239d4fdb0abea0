//! Gathering, and the timers of camps and resource points.
//!
//! Each gatherer takes one unit every `gather_ms_per_unit`. Nothing ticks: the haul is a function
//! of time, and moves into the cargo only when something happens at the site.

use warfog_core::{Counts, Effects, Millis, contracts::SiteKind};

use crate::{
    GatherEnded, Setback, World,
    battle::share,
    march::{MarchKey, Phase},
    site::SiteKey,
};

impl World {
    fn room(&self, key: MarchKey) -> u64 {
        self.rules
            .capacity(&self.marches[key].troops)
            .saturating_sub(self.marches[key].cargo.total())
    }

    fn since(&self, key: MarchKey) -> Millis {
        match self.marches[key].phase {
            Phase::Gathering { since_ms } => since_ms,
            _ => Millis::MAX,
        }
    }

    /// The units that a gatherer could have taken by `time`, were the stock endless.
    fn haul(&self, key: MarchKey, time: Millis) -> u64 {
        ((time - self.since(key)).get() / self.rules.gather_ms_per_unit.get()).min(self.room(key))
    }

    pub(crate) fn full_at(&self, key: MarchKey) -> Millis {
        self.since(key) + self.rules.gather_ms_per_unit.times(self.room(key))
    }

    /// What is left at a site at `time`, and what each gatherer has taken that is not yet in its
    /// cargo. The last units go to the oldest march.
    pub(crate) fn harvest(&self, site: SiteKey, time: Millis) -> (Counts, Vec<(MarchKey, Counts)>) {
        let mut stock = self.sites[site].resources.clone();
        let hauls = self.sites[site].gatherers.iter().map(|&key| {
            let haul = share(&stock, self.haul(key, time));
            stock.remove(&haul);
            (key, haul)
        });
        let hauls = hauls.collect();
        (stock, hauls)
    }

    /// Moves the hauls so far into the cargoes.
    pub(crate) fn settle_harvest(&mut self, site: SiteKey, now: Millis) {
        let (stock, hauls) = self.harvest(site, now);
        self.sites[site].resources = stock;
        for (key, haul) in hauls {
            let since_ms = self.since(key) + self.rules.gather_ms_per_unit.times(haul.total());
            self.marches[key].phase = Phase::Gathering { since_ms };
            self.marches[key].cargo.add(&haul);
        }
    }

    /// When a site refills, expires or is spent, or a gatherer there is full.
    pub(crate) fn site_due(&self, key: SiteKey) -> Option<Millis> {
        let site = &self.sites[key];
        let timer = site.refills_ms().or(site.expires_ms());
        let Some(first_full) = site.gatherers.iter().map(|&march| self.full_at(march)).min() else {
            return timer;
        };
        let is_spent = |time: u64| {
            let hauls = site.gatherers.iter().map(|&march| self.haul(march, time.into()));
            hauls.fold(0, u64::saturating_add) >= site.resources.total()
        };
        let (mut early, mut late) = (0, timer.map_or(first_full, |t| t.min(first_full)).get());
        while early < late {
            let middle = early.midpoint(late);
            (early, late) = if is_spent(middle) { (early, middle) } else { (middle + 1, late) };
        }
        Some(late.into())
    }

    pub(crate) fn tend_site(&mut self, key: SiteKey, fx: &mut Effects<'_>) {
        let now = fx.now();
        self.settle_harvest(key, now);
        let site = &mut self.sites[key];
        let has_come = |time: Option<Millis>| time.is_some_and(|time| time <= now);
        if has_come(site.refills_ms()) {
            site.refill(&self.rules, now);
        } else if has_come(site.expires_ms()) || site.resources.is_empty() {
            site.empty_until(now + self.rules.resource_respawn_ms, None);
        }
        for march in site.gatherers.clone() {
            if self.sites[key].resources.is_empty() || self.room(march) == 0 {
                self.sites[key].gatherers.remove(&march);
                let (site, done) = (self.sites[key].id.clone(), &self.marches[march]);
                let (player, cargo) = (done.owner.clone(), done.cargo.clone());
                fx.publish(GatherEnded { player, march: done.id.clone(), site, cargo });
                self.go_home(march, now);
            }
        }
        self.plan_site(key);
    }

    pub(crate) fn start_gathering(
        &mut self,
        key: MarchKey,
        site: SiteKey,
        now: Millis,
    ) -> Result<(), Setback> {
        if self.sites[site].kind != SiteKind::Resource {
            return Err(Setback::TargetGone);
        }
        if self.sites[site].resources.is_empty() {
            return Err(Setback::TargetEmpty);
        }
        self.stand(key, Phase::Gathering { since_ms: now });
        self.sites[site].gatherers.insert(key);
        self.plan_site(site);
        Ok(())
    }

    /// It keeps what it has gathered.
    pub(crate) fn stop_gathering(&mut self, key: MarchKey, now: Millis) {
        if let Some(site) = self.site_under(&self.marches[key]) {
            self.settle_harvest(site, now);
            self.sites[site].gatherers.remove(&key);
            self.plan_site(site);
        }
    }
}
