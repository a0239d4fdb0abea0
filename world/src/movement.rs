//! A march's changes of course: standing, turning home, speeding up, leaving the map.

use std::collections::VecDeque;

use warfog_core::{
    Actor, Context, Effects, Host, Leg, MapPoint, Millis, PlayerId, Refusal, contracts::MarchPlan,
};

use crate::{
    MarchLost, MarchTurnedBack, Recall, Setback, SpeedUp, WorldModule,
    agenda::Task,
    codes,
    march::{Errand, March, MarchKey, Phase},
    route,
    site::SiteKey,
};

impl WorldModule {
    /// Brings the agenda, observers and followers up to date with a march.
    pub(crate) fn march_changed(&mut self, key: MarchKey) {
        let (leg, mut changed) = (self.marches[key].leg(), vec![key]);
        while let Some(key) = changed.pop() {
            self.agenda.set(Task::March(key), self.marches[key].due());
            self.changes.army(key, &self.marches[key].id);
            for follower in self.marches.followers(key) {
                // Scouts may follow each other in a ring, which this check ends.
                if std::mem::replace(&mut self.marches[follower].legs[0], leg) != leg {
                    changed.push(follower);
                }
            }
        }
    }

    pub(crate) fn set_course(&mut self, key: MarchKey, phase: Phase, legs: VecDeque<Leg>) {
        self.marches.unfollow(key);
        (self.marches[key].phase, self.marches[key].legs) = (phase, legs);
        self.march_changed(key);
    }

    /// Stops a march at the end of its leg.
    pub(crate) fn stand(&mut self, key: MarchKey, phase: Phase) {
        self.set_course(key, phase, [Leg::standing(self.marches[key].leg().to)].into());
    }

    pub(crate) fn plan_of(&self, key: MarchKey) -> MarchPlan {
        MarchPlan::new(&self.marches[key].id, self.marches[key].last_leg().ends_ms)
    }

    /// Sends a march home with its errand undone.
    pub(crate) fn turn_back(&mut self, key: MarchKey, reason: Setback, fx: &mut Effects<'_>) {
        let march = &self.marches[key];
        fx.publish(MarchTurnedBack {
            player: march.owner.clone(),
            march: march.id.clone(),
            reason,
        });
        self.abandon_errand(key, fx);
        self.go_home(key, fx.now());
    }

    fn abandon_errand(&mut self, key: MarchKey, fx: &mut Effects<'_>) {
        match self.marches[key].phase {
            Phase::Gathering { .. } => self.stop_gathering(key, fx.now()),
            Phase::Returning => {}
            _ => self.end_watch(key, None, fx),
        }
    }

    /// Heads for home, or for the owner's nearest site if that is lost.
    pub(crate) fn go_home(&mut self, key: MarchKey, now: Millis) {
        let march = &self.marches[key];
        let from = march.leg().position(now);
        let corners = match march.errand {
            Errand::Patrol { origin } => {
                route::find(&self.map, from, origin).unwrap_or_else(|_| vec![origin])
            }
            _ => {
                let (home, corners) = self.way_home(march, from);
                self.marches[key].home = self.sites[home].id.clone();
                corners
            }
        };
        let legs = route::legs(from, &corners, now, self.rules.march_ms_per_cell);
        self.set_course(key, Phase::Returning, legs);
    }

    fn way_home(&self, march: &March, from: MapPoint) -> (SiteKey, Vec<MapPoint>) {
        let way =
            |site: SiteKey| Some((site, route::find(&self.map, from, self.sites[site].at).ok()?));
        self.sites.find_own(&march.home, &march.owner).ok().and_then(way).unwrap_or_else(|| {
            let mut sites: Vec<_> = self.sites.owned_by(&march.owner).collect();
            sites.sort_by_key(|&site| from.distance(self.sites[site].at));
            // An army cut off from every site crosses in a straight line, since it may not vanish.
            // There is a site: the marches of a player without one are disbanded.
            let straight = || (sites[0], vec![self.sites[sites[0]].at]);
            sites.iter().copied().find_map(way).unwrap_or_else(straight)
        })
    }

    /// Takes a march off the map. Those who followed it go home.
    pub(crate) fn remove_march(&mut self, key: MarchKey, fx: &mut Effects<'_>) -> March {
        for follower in self.marches.followers(key) {
            // One that is about to be disbanded as well has nowhere to go.
            if self.sites.owned_by(&self.marches[follower].owner).next().is_some() {
                self.turn_back(follower, Setback::TargetGone, fx);
            } else {
                self.marches.unfollow(follower);
            }
        }
        self.agenda.set(Task::March(key), None);
        self.changes.army(key, &self.marches[key].id);
        self.marches.remove(key)
    }

    pub(crate) fn lose_march(&mut self, key: MarchKey, fx: &mut Effects<'_>) {
        let march = &self.marches[key];
        fx.publish(MarchLost { player: march.owner.clone(), march: march.id.clone() });
        self.abandon_errand(key, fx);
        self.remove_march(key, fx);
    }

    pub(crate) fn check_recall(
        &self,
        player: &PlayerId,
        Recall { march }: Recall,
        _: &Context<'_>,
    ) -> Result<MarchKey, Refusal> {
        let key = self.marches.find(&march, &player.into())?;
        if self.marches[key].phase == Phase::Returning {
            return Err(Refusal::new(
                codes::ALREADY_RETURNING,
                format!("{march:?} is on its way home"),
            ));
        }
        Ok(key)
    }

    pub(crate) fn recall(&mut self, key: MarchKey, fx: &mut Effects<'_>) -> MarchPlan {
        self.turn_back(key, Setback::Recalled, fx);
        self.plan_of(key)
    }

    pub(crate) fn check_speed_up(
        &self,
        _: &Host,
        SpeedUp { march, speed_percent }: SpeedUp,
        ctx: &Context<'_>,
    ) -> Result<(MarchKey, VecDeque<Leg>), Refusal> {
        let key = self.marches.find(&march, &Actor::Host)?;
        if speed_percent <= 100 {
            let fault = format!("speed_percent: expected 101 or more, found {speed_percent}");
            return Err(Refusal::bad_request(fault));
        }
        if !self.marches[key].is_under_way() {
            return Err(Refusal::new(codes::NOT_MOVING, format!("{march:?} stands at its target")));
        }
        let (now, mut starts_ms) = (ctx.now(), ctx.now());
        let faster = self.marches[key].legs.iter().map(|leg| {
            let left = (leg.ends_ms - leg.starts_ms.max(now)).get();
            let duration = (left * 100).div_ceil(speed_percent.into()).max(1);
            let ends_ms = starts_ms + duration.into();
            let starts_ms = std::mem::replace(&mut starts_ms, ends_ms);
            Leg { from: leg.position(now), to: leg.to, starts_ms, ends_ms }
        });
        Ok((key, faster.collect()))
    }

    pub(crate) fn speed_up(
        &mut self,
        (key, legs): (MarchKey, VecDeque<Leg>),
        _: &mut Effects<'_>,
    ) -> MarchPlan {
        self.set_course(key, self.marches[key].phase, legs);
        self.plan_of(key)
    }
}
