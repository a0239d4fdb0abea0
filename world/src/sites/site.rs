//! One site, and how it empties and refills.

use std::sync::Arc;

use warfog_core::{
    Counts, MapPoint, Millis, PlayerId, SiteId,
    contracts::{Landmark, Sensors, SiteKind, Snapshot},
};

use super::{queue::TrainingQueue, setup::SiteSetup};
use crate::rules::WorldRules;

/// The table lends it read-only. Every change goes through the table, which keeps indexes of it.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub id: SiteId,
    pub kind: SiteKind,
    pub at: MapPoint,
    pub name: Option<Arc<str>>,
    pub owner: Option<PlayerId>,
    pub garrison: Counts,
    /// A count, so that none is lost when a second one marches in.
    pub heroes: u32,
    pub walls: u8,
    /// At a resource point this includes what gatherers have taken and not yet loaded.
    pub resources: Counts,
    pub sight: Option<u32>,
    pub detect: u16,
    /// What each game hour adds to `resources`.
    pub production: Counts,
    /// `resources` has all that was produced until this moment. It is 0 without production.
    pub(super) produced_ms: Millis,
    pub training: TrainingQueue,
    /// Nobody can attack it before this.
    pub protected_until_ms: Option<Millis>,
    /// For camps and resource points.
    pub(super) cycle: Option<RefillCycle>,
}

/// What a site refills to, and when it next empties or refills.
#[derive(Clone, Debug)]
pub(super) struct RefillCycle {
    pub full_garrison: Counts,
    pub full_resources: Counts,
    pub expires_ms: Option<Millis>,
    /// Set while it stands empty.
    pub refills_ms: Option<Millis>,
    pub beaten_by: Option<PlayerId>,
}

pub(crate) fn can_be_owned(kind: SiteKind) -> bool {
    !matches!(kind, SiteKind::Camp | SiteKind::Resource)
}

impl Site {
    pub fn new(setup: SiteSetup, rules: &WorldRules, now: Millis) -> Self {
        let SiteSetup {
            id,
            kind,
            at,
            name,
            owner,
            garrison,
            hero,
            walls,
            resources,
            expires_ms,
            sight,
            detect,
            production,
        } = setup;
        let cycle = (!can_be_owned(kind) || expires_ms.is_some()).then(|| RefillCycle {
            full_garrison: garrison.clone(),
            full_resources: resources.clone(),
            expires_ms: expires_ms.or(expiry(kind, rules, now)),
            refills_ms: None,
            beaten_by: None,
        });
        let (name, heroes) = (name.map(Arc::from), hero.into());
        let produced_ms = if production.is_empty() { Millis::ZERO } else { now };
        Self {
            id,
            kind,
            at,
            name,
            owner,
            garrison,
            heroes,
            walls,
            resources,
            sight,
            detect,
            production,
            produced_ms,
            training: TrainingQueue::default(),
            protected_until_ms: None,
            cycle,
        }
    }

    pub fn landmark(&self) -> Landmark {
        let mut landmark = Landmark::new(&self.id, self.kind, self.at);
        (landmark.name, landmark.owner) = (self.name.clone(), self.owner.clone());
        landmark
    }

    pub fn sensors(&self) -> Sensors {
        let mut sensors = Sensors::new().detect(self.detect);
        sensors.sight = self.sight;
        sensors
    }

    pub fn snapshot(&self, rules: &WorldRules) -> Snapshot {
        let mut snapshot = Snapshot::new(self.garrison.clone());
        (snapshot.hero, snapshot.walls) = (self.heroes > 0, self.walls);
        snapshot.defence_percent = rules.bonus_percent(snapshot.hero, self.walls);
        snapshot.resources = self.resources.clone();
        snapshot
    }

    pub fn refills_ms(&self) -> Option<Millis> {
        self.cycle.as_ref()?.refills_ms
    }

    pub fn expires_ms(&self) -> Option<Millis> {
        self.cycle.as_ref()?.expires_ms
    }

    pub fn beaten_by(&self) -> Option<&PlayerId> {
        self.cycle.as_ref()?.beaten_by.as_ref()
    }

    /// The garrison that it refills to, if it refills.
    pub fn full_garrison(&self) -> Option<&Counts> {
        self.cycle.as_ref().map(|cycle| &cycle.full_garrison)
    }

    /// When its protection ends, if it has one at `now`.
    pub fn protection(&self, now: Millis) -> Option<Millis> {
        self.protected_until_ms.filter(|until| now < *until)
    }

    pub fn can_be_handed_over(&self, now: Millis) -> bool {
        can_be_owned(self.kind) && self.protection(now).is_none()
    }

    /// Its stores at `time`. Production has no timer: it arrives on each multiple of `game_hour`.
    pub(super) fn resources_at(&self, time: Millis, game_hour: Millis) -> Counts {
        let mut resources = self.resources.clone();
        for (name, each) in self.production.iter() {
            let [first, last] = [self.produced_ms, time].map(|it| it.get() / game_hour.get());
            let produced = each.saturating_mul(last.saturating_sub(first));
            resources.set(name, resources.get(name).saturating_add(produced));
        }
        resources
    }

    /// When it next refills, expires or has trained troops.
    pub(super) fn due(&self) -> Option<Millis> {
        self.refills_ms().or(self.expires_ms()).or(self.training.next_ready())
    }

    /// Whatever is left in it is lost. This does nothing to a site that does not refill.
    pub(super) fn empty_until(&mut self, refills_ms: Millis, beaten_by: Option<PlayerId>) {
        if let Some(cycle) = &mut self.cycle {
            (self.garrison, self.resources) = Default::default();
            (cycle.expires_ms, cycle.refills_ms, cycle.beaten_by) =
                (None, Some(refills_ms), beaten_by);
        }
    }

    pub(super) fn refill(&mut self, rules: &WorldRules, now: Millis) {
        if let Some(cycle) = &mut self.cycle {
            self.garrison = cycle.full_garrison.clone();
            self.resources = cycle.full_resources.clone();
            (cycle.refills_ms, cycle.beaten_by) = (None, None);
            cycle.expires_ms = expiry(self.kind, rules, now);
        }
    }
}

fn expiry(kind: SiteKind, rules: &WorldRules, now: Millis) -> Option<Millis> {
    rules.resource_lifetime_ms.filter(|_| kind == SiteKind::Resource).map(|lifetime| now + lifetime)
}
