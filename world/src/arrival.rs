//! What a march does when its time comes: the next leg, its errand, or the end of the way.

use warfog_core::{Effects, Millis};

use crate::{
    MarchArrived, MarchReturned, Setback, WorldModule,
    march::{Errand, March, MarchKey, Phase},
    site::SiteKey,
};

impl WorldModule {
    pub(crate) fn move_on(&mut self, key: MarchKey, fx: &mut Effects<'_>) {
        let march = &mut self.marches[key];
        match march.phase {
            Phase::Outbound | Phase::Returning if march.legs.len() > 1 => {
                march.legs.pop_front();
                self.march_changed(key);
            }
            Phase::Outbound => {
                if let Err(setback) = self.arrive(key, fx) {
                    self.turn_back(key, setback, fx);
                }
            }
            Phase::Returning => self.come_home(key, fx),
            Phase::Waiting { .. } => self.look_for_quarry(key, fx),
            Phase::Holding { .. } => self.finish_hold(key, fx),
            Phase::Gathering { .. } => self.finish_gathering(key, fx),
        }
    }

    /// The site that a march has reached, unless it has been razed. A new one of the same id
    /// elsewhere does not count.
    pub(crate) fn site_under(&self, march: &March) -> Option<SiteKey> {
        self.sites.key(march.target.as_ref()?).filter(|&site| self.sites[site].at == march.leg().to)
    }

    fn arrive(&mut self, key: MarchKey, fx: &mut Effects<'_>) -> Result<(), Setback> {
        let (march, now) = (&self.marches[key], fx.now());
        let site = self.site_under(march).ok_or(Setback::TargetGone);
        let arrived = MarchArrived {
            player: march.owner.clone(),
            march: march.id.clone(),
            at: march.leg().to,
        };
        match march.errand {
            Errand::Patrol { .. } => {
                self.go_home(key, now);
                return Ok(());
            }
            Errand::Attack { capture } => return self.attack(key, site?, capture, fx),
            _ if march.target.is_some() && site.is_err() => return Err(Setback::TargetGone),
            Errand::Gather => self.start_gathering(key, site?, now)?,
            Errand::Reinforce if self.sites[site?].owner.as_ref() != Some(&march.owner) => {
                return Err(Setback::TargetGone);
            }
            Errand::Reinforce => drop(self.join_garrison(key, site?, fx)),
            Errand::Scout { hold_ms: Millis::ZERO } => self.go_home(key, now),
            Errand::Scout { hold_ms } => {
                self.stand(key, Phase::Holding { until_ms: now + hold_ms })
            }
            Errand::Watch { .. } => self.begin_watch(key, now),
        }
        fx.publish(arrived);
        Ok(())
    }

    fn come_home(&mut self, key: MarchKey, fx: &mut Effects<'_>) {
        let march = &self.marches[key];
        let home = self.sites.find_own(&march.home, &march.owner).ok();
        if march.is_patrol() {
            self.remove_march(key, fx);
        } else if let Some(home) = home {
            let March { owner, id, home, troops, cargo, .. } = self.join_garrison(key, home, fx);
            fx.publish(MarchReturned { player: owner, march: id, site: home, troops, cargo });
        } else {
            self.go_home(key, fx.now());
        }
    }

    pub(crate) fn join_garrison(
        &mut self,
        key: MarchKey,
        site: SiteKey,
        fx: &mut Effects<'_>,
    ) -> March {
        let march = self.remove_march(key, fx);
        let site = &mut self.sites[site];
        site.garrison.add(&march.troops);
        site.resources.add(&march.cargo);
        site.heroes = site.heroes.saturating_add(march.hero.into());
        march
    }
}
