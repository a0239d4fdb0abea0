//! One march.

use std::collections::VecDeque;

use warfog_core::{
    ArmyId, CELL, Counts, Grid, Leg, MapPoint, Millis, PlayerId, SiteId,
    contracts::{Army, MarchPlan, Snapshot, WatchTarget},
    events::WatchEnded,
};

use crate::{
    battle::AttackOrder,
    purpose::Purpose,
    rules::WorldRules,
    sites::{SiteKey, SiteTable},
};

/// Orders marches by launch. It counts other players' launches, so it never leaves the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MarchKey(pub(super) u64);

/// Others get only `&March`. Every change goes through the table of marches, which logs it.
#[derive(Clone, Debug)]
pub(crate) struct March {
    pub id: ArmyId,
    pub owner: PlayerId,
    /// The site that it left, or the one that it returns to since that was lost.
    pub home: SiteId,
    /// The site that it was sent to, if not to a point.
    pub target: Option<SiteId>,
    pub errand: Errand,
    pub troops: Counts,
    pub hero: bool,
    pub cargo: Counts,
    pub phase: Phase,
    /// The leg that it is on, then the rest of its route. Never empty.
    pub legs: VecDeque<Leg>,
}

/// A march's [`Purpose`], with the details of its order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Errand {
    Scout {
        hold_ms: Millis,
    },
    Attack(AttackOrder),
    Gather,
    Reinforce,
    Watch {
        target: WatchTarget,
        duration_ms: Millis,
        level: u8,
    },
    /// It goes back to where it started, whatever has become of its home.
    Patrol {
        origin: MapPoint,
    },
    Intercept(Pursuit),
    Station {
        /// The ally whose site it was sent to.
        host: PlayerId,
    },
}

/// The chase of an army.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pursuit {
    /// The army's true id.
    pub army: ArmyId,
    /// The id by which the pursuer's owner knows it.
    pub contact: ArmyId,
    /// When the pursuer next steers by what its owner sees.
    pub steers_ms: Millis,
    /// How long it waits at the end of its route.
    pub waits_until_ms: Millis,
}

/// How far a march has got with its errand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Outbound,
    /// It waits for the army that it is to follow or to intercept.
    Waiting {
        until_ms: Millis,
    },
    /// Scouts stand at their target, or follow an army.
    Holding {
        until_ms: Millis,
    },
    /// What it has gathered before `since_ms` is in its cargo. It keeps the rate at which it began.
    Gathering {
        since_ms: Millis,
        ms_per_unit: Millis,
        /// The last units go to the lowest rank, and within a rank to the oldest march.
        rank: u32,
    },
    Returning,
    /// It defends the site that it has reached.
    Stationed {
        since_ms: Millis,
    },
}

impl March {
    pub fn leg(&self) -> Leg {
        self.legs[0]
    }

    pub fn last_leg(&self) -> Leg {
        self.legs[self.legs.len() - 1]
    }

    pub fn is_travelling(&self) -> bool {
        matches!(self.phase, Phase::Outbound | Phase::Returning)
    }

    /// Whether it is an attack that is too near its target to be recalled.
    pub fn is_committed(&self, rules: &WorldRules, grid: Grid, now: Millis) -> bool {
        let limit = u64::from(rules.attack_commit_cells) * CELL as u64;
        let is_attacking = self.purpose() == Purpose::Attack && self.phase == Phase::Outbound;
        // In a straight line, which is how far it sees.
        is_attacking
            && limit > 0
            && grid.distance(grid.position(self.leg(), now), self.last_leg().to) <= limit
    }

    pub fn is_patrol(&self) -> bool {
        matches!(self.errand, Errand::Patrol { .. })
    }

    /// The army that it is following.
    pub fn followed_army(&self) -> Option<&ArmyId> {
        match (&self.errand, self.phase) {
            (Errand::Watch { target: WatchTarget::Army(quarry), .. }, Phase::Holding { .. }) => {
                Some(&quarry.army)
            }
            _ => None,
        }
    }

    /// The chase that it is on, unless it has turned home.
    pub fn pursuit(&self) -> Option<&Pursuit> {
        match &self.errand {
            Errand::Intercept(pursuit) if self.phase != Phase::Returning => Some(pursuit),
            _ => None,
        }
    }

    /// When its leg or its phase ends. A gatherer's end also depends on the other gatherers, so
    /// `gathering` works it out.
    pub fn due(&self) -> Option<Millis> {
        match self.phase {
            Phase::Outbound | Phase::Returning => Some(self.leg().ends_ms),
            Phase::Waiting { until_ms } | Phase::Holding { until_ms } => Some(until_ms),
            Phase::Gathering { .. } | Phase::Stationed { .. } => None,
        }
    }

    pub fn purpose(&self) -> Purpose {
        match self.errand {
            Errand::Scout { .. } => Purpose::Scout,
            Errand::Attack(_) => Purpose::Attack,
            Errand::Gather => Purpose::Gather,
            Errand::Reinforce => Purpose::Reinforce,
            Errand::Watch { .. } => Purpose::Recon,
            Errand::Patrol { .. } => Purpose::Patrol,
            Errand::Intercept(_) => Purpose::Intercept,
            Errand::Station { .. } => Purpose::Station,
        }
    }

    pub fn army(&self, rules: &WorldRules, grid: Grid, time: Millis) -> Army {
        let army = Army::new(&self.id, &self.owner, self.leg().to, self.troops.total());
        army.hero(self.hero).sensors(rules.sensors(&self.troops)).on_leg_in(grid, self.leg(), time)
    }

    /// Its id, and when its route ends.
    pub fn plan(&self) -> MarchPlan {
        MarchPlan::new(&self.id, self.last_leg().ends_ms)
    }

    /// What scouts find out about it.
    pub fn snapshot(&self, rules: &WorldRules) -> Snapshot {
        let mut snapshot = Snapshot::new(self.troops.clone());
        (snapshot.hero, snapshot.resources) = (self.hero, self.cargo.clone());
        snapshot.defence_percent = rules.bonus_percent(self.hero, 0);
        snapshot
    }

    /// The target site that it has reached, unless that has been razed. A new site with the same id
    /// elsewhere does not count.
    pub fn reached_site(&self, sites: &SiteTable) -> Option<SiteKey> {
        sites.key(self.target.as_ref()?).filter(|&site| sites[site].at == self.leg().to)
    }

    /// The signal for the module that ordered it, if its errand is a watch.
    pub fn watch_ended(&self, seen: Option<Snapshot>) -> Option<WatchEnded> {
        let Errand::Watch { target, level, .. } = &self.errand else { return None };
        let mut ended =
            WatchEnded::new(self.owner.clone(), self.id.clone(), target.clone(), *level, seen);
        ended.scouts = self.troops.clone();
        Some(ended)
    }
}
