//! Gathering, and the timers of camps and resource points.
//!
//! Each gatherer takes one unit every `gather_ms_per_unit`. Nothing ticks: the haul is a function
//! of time, and moves into the cargo only when something happens at the site.

use warfog_core::{Counts, Effects, Millis, contracts::SiteKind};

use crate::{
    GatherEnded, Setback, WorldModule,
    agenda::Task,
    battle::share,
    march::{MarchKey, Phase},
    site::SiteKey,
};

impl WorldModule {
    fn room(&self, key: MarchKey) -> u64 {
        self.rules
            .capacity(&self.marches[key].troops)
            .saturating_sub(self.marches[key].cargo.total())
    }

    /// When a gatherer's haul starts, and what a unit takes.
    fn pace(&self, key: MarchKey) -> (Millis, Millis) {
        match self.marches[key].phase {
            Phase::Gathering { since_ms, ms_per_unit } => (since_ms, ms_per_unit),
            _ => (Millis::MAX, Millis::MAX),
        }
    }

    /// The units that a gatherer could have taken by `time`, were the stock endless.
    fn haul(&self, key: MarchKey, time: Millis) -> u64 {
        let (since, per_unit) = self.pace(key);
        ((time - since).get() / per_unit.get()).min(self.room(key))
    }

    pub(crate) fn full_at(&self, key: MarchKey) -> Millis {
        let (since, per_unit) = self.pace(key);
        since + per_unit.times(self.room(key))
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
            let (since, ms_per_unit) = self.pace(key);
            let since_ms = since + ms_per_unit.times(haul.total());
            self.marches[key].phase = Phase::Gathering { since_ms, ms_per_unit };
            self.marches[key].cargo.add(&haul);
        }
    }

    /// Puts a site's refill or expiry on the agenda, and the end of each gatherer there.
    pub(crate) fn plan_site(&mut self, key: SiteKey) {
        let site = &self.sites[key];
        self.agenda.set(Task::Site(key), site.refills_ms().or(site.expires_ms()));
        let is_spent = |time: u64| {
            let hauls = site.gatherers.iter().map(|&march| self.haul(march, time.into()));
            hauls.fold(0, u64::saturating_add) >= site.resources.total()
        };
        let all_full = site.gatherers.iter().map(|&march| self.full_at(march)).max();
        let (mut early, mut spent) = (0, all_full.unwrap_or_default().get());
        while early < spent {
            let middle = early.midpoint(spent);
            (early, spent) = if is_spent(middle) { (early, middle) } else { (middle + 1, spent) };
        }
        for &march in &site.gatherers {
            self.agenda.set(Task::March(march), Some(self.full_at(march).min(spent.into())));
        }
    }

    /// A site refills or expires.
    pub(crate) fn tend_site(&mut self, key: SiteKey, now: Millis) {
        self.settle_harvest(key, now);
        let site = &mut self.sites[key];
        match site.refills_ms() {
            Some(_) => site.refill(&self.rules, now),
            None => site.empty_until(now + self.rules.resource_respawn_ms, None),
        }
        self.plan_site(key);
    }

    /// A gatherer is full, or there is nothing left.
    pub(crate) fn finish_gathering(&mut self, key: MarchKey, fx: &mut Effects<'_>) {
        self.stop_gathering(key, fx.now());
        let march = &self.marches[key];
        if let Some(site) = march.target.clone() {
            let (player, cargo) = (march.owner.clone(), march.cargo.clone());
            fx.publish(GatherEnded { player, march: march.id.clone(), site, cargo });
        }
        self.go_home(key, fx.now());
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
        self.stand(
            key,
            Phase::Gathering { since_ms: now, ms_per_unit: self.rules.gather_ms_per_unit },
        );
        self.sites[site].gatherers.insert(key);
        self.plan_site(site);
        Ok(())
    }

    /// It keeps what it has gathered.
    pub(crate) fn stop_gathering(&mut self, key: MarchKey, now: Millis) {
        if let Some(site) = self.site_under(&self.marches[key]) {
            self.settle_harvest(site, now);
            let point = &mut self.sites[site];
            point.gatherers.remove(&key);
            if point.resources.is_empty() && point.refills_ms().is_none() {
                point.empty_until(now + self.rules.resource_respawn_ms, None);
            }
            self.plan_site(site);
        }
    }
}
