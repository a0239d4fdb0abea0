//! Scouts that another module has sent to watch a site or follow an army.

use warfog_core::{
    Effects, Millis, Refusal, Rolls,
    contracts::{Snapshot, WatchOrder, WatchTarget},
    events::WatchEnded,
};

use crate::{
    Destination, Setback, WorldModule, battle,
    launch::Order,
    march::{Errand, March, MarchKey, Phase},
};

impl WorldModule {
    pub(crate) fn plan_watch(
        &self,
        watch: &WatchOrder,
        now: Millis,
        rolls: &Rolls,
    ) -> Result<March, Refusal> {
        let order =
            Order { player: &watch.player, from: &watch.from, troops: &watch.troops, hero: false };
        self.check_order(&order)?;
        let to = match &watch.target {
            WatchTarget::Army(quarry) => Destination::Point(quarry.at),
            site => Destination::from(site.id()),
        };
        let (target, duration_ms, level) = (watch.target.clone(), watch.duration, watch.level);
        self.plan_march(&order, &to, Errand::Watch { target, duration_ms, level }, now, rolls)
    }

    /// The sender has checked the order through the contract, so one that fails now is dropped.
    pub(crate) fn start_watch(&mut self, order: &WatchOrder, fx: &mut Effects<'_>) {
        if let Ok(march) = self.plan_watch(order, fx.now(), fx.rolls()) {
            self.launch(march, fx);
        }
    }

    /// Scouts have reached the place where they were sent.
    pub(crate) fn begin_watch(&mut self, key: MarchKey, now: Millis) {
        let Errand::Watch { target, duration_ms, .. } = &self.marches[key].errand else { return };
        let phase = match target {
            WatchTarget::Army(quarry) if self.quarry_in_reach(key, now).is_none() => {
                Phase::Waiting { until_ms: quarry.expected_ms.max(now) }
            }
            WatchTarget::Army(_) => Phase::Waiting { until_ms: now },
            _ => Phase::Holding { until_ms: now + *duration_ms },
        };
        self.stand(key, phase);
    }

    fn quarry_in_reach(&self, key: MarchKey, now: Millis) -> Option<(MarchKey, Millis)> {
        let scouts = &self.marches[key];
        let Errand::Watch { target: WatchTarget::Army(quarry), duration_ms, .. } = &scouts.errand
        else {
            return None;
        };
        let army = self.marches.key(&quarry.army).filter(|army| *army != key)?;
        let distance = self.marches[army].leg().position(now).distance(scouts.leg().to);
        (distance <= quarry.reach.into()).then_some((army, *duration_ms))
    }

    /// Scouts that find their army fall in with it, and share its leg until the watch ends.
    pub(crate) fn look_for_quarry(&mut self, key: MarchKey, fx: &mut Effects<'_>) {
        let Some((army, duration)) = self.quarry_in_reach(key, fx.now()) else {
            return self.turn_back(key, Setback::TargetGone, fx);
        };
        let phase = Phase::Holding { until_ms: fx.now() + duration };
        self.set_course(key, phase, [self.marches[army].leg()].into());
        self.marches.follow(key);
    }

    pub(crate) fn finish_hold(&mut self, key: MarchKey, fx: &mut Effects<'_>) {
        let march = &self.marches[key];
        let snapshot = match march.quarry().and_then(|army| self.marches.key(army)) {
            Some(army) => Some(self.army_snapshot(&self.marches[army])),
            None => self.site_under(march).map(|site| self.sites[site].snapshot(&self.rules)),
        };
        self.end_watch(key, snapshot, fx);
        self.go_home(key, fx.now());
    }

    /// Tells the sender how a watch went. It does nothing for other errands.
    pub(crate) fn end_watch(
        &self,
        key: MarchKey,
        snapshot: Option<Snapshot>,
        fx: &mut Effects<'_>,
    ) {
        let March { owner, id, errand, .. } = &self.marches[key];
        if let Errand::Watch { target, level, .. } = errand {
            fx.send(WatchEnded::new(owner.clone(), id.clone(), target.clone(), *level, snapshot));
        }
    }

    fn army_snapshot(&self, march: &March) -> Snapshot {
        let mut snapshot = Snapshot::new(march.troops.clone());
        (snapshot.hero, snapshot.resources) = (march.hero, march.cargo.clone());
        snapshot.defence_percent = battle::defence_percent(&self.rules, march.hero, 0);
        snapshot
    }
}
