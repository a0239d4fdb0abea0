//! Smoke, crates, radio masts and jamming zones.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use warfog_core::{FieldPoint, Millis, PlayerId, contracts::Crate};

use super::{
    around,
    geometry::{Along, Index, Ray, Sphere},
};

/// A sphere of smoke. The end comes first, so that clouds sort in the order in which they clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cloud {
    pub ends_ms: Millis,
    pub at: FieldPoint,
    pub radius_mm: u32,
}

impl Cloud {
    pub fn sphere(self) -> Sphere {
        Sphere { centre: self.at, radius_mm: self.radius_mm }
    }
}

#[derive(Debug, Default)]
pub(super) struct Smoke {
    pub clouds: BTreeSet<Cloud>,
    index: Index<Cloud>,
}

impl Smoke {
    pub fn add(&mut self, cloud: Cloud) {
        if self.clouds.insert(cloud) {
            self.index.insert(cloud.sphere().bounds(), &cloud);
        }
    }

    pub fn sweep(&mut self, now: Millis) {
        while let Some(&cloud) = self.clouds.first().filter(|cloud| cloud.ends_ms <= now) {
            self.clouds.pop_first();
            self.index.remove(cloud.sphere().bounds(), &cloud);
        }
    }

    /// How many clouds have not cleared.
    pub fn count(&self, now: Millis) -> usize {
        self.clouds.len() - self.clouds.iter().take_while(|cloud| cloud.ends_ms <= now).count()
    }

    /// Whether smoke lies on the ray up to `end`, which is at the point `to`.
    #[inline]
    pub fn veils(&self, ray: &Ray, end: Along, to: FieldPoint, now: Millis) -> bool {
        let veils = |cloud: &Cloud| now < cloud.ends_ms && ray.crosses(cloud.sphere(), end);
        self.index.any_along(ray.origin, to, veils)
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Dropped {
    pub contents: Crate,
    pub ends_ms: Option<Millis>,
}

impl Dropped {
    pub fn lies(&self, now: Millis) -> bool {
        self.ends_ms.is_none_or(|end| now < end)
    }
}

#[derive(Debug, Default)]
pub(super) struct Crates {
    /// Oldest first.
    pub dropped: VecDeque<Arc<Dropped>>,
    index: Index<Arc<Dropped>>,
}

impl Crates {
    pub fn add(&mut self, dropped: Arc<Dropped>) {
        self.index.insert(dropped.contents.at.into(), &dropped);
        self.dropped.push_back(dropped);
    }

    pub fn trim(&mut self, kept: u32) {
        while self.dropped.len() > kept as usize {
            self.remove_oldest();
        }
    }

    pub fn sweep(&mut self, now: Millis) {
        while self.dropped.front().is_some_and(|oldest| !oldest.lies(now)) {
            self.remove_oldest();
        }
    }

    pub fn near(
        &self,
        at: FieldPoint,
        radius_mm: u64,
        now: Millis,
    ) -> impl Iterator<Item = &Crate> {
        let lying = self.index.near(around(at, radius_mm)).filter(move |dropped| dropped.lies(now));
        lying.map(|dropped| &dropped.contents).filter(move |found| found.at.within(at, radius_mm))
    }

    fn remove_oldest(&mut self) {
        if let Some(oldest) = self.dropped.pop_front() {
            self.index.remove(oldest.contents.at.into(), &oldest);
        }
    }
}

impl FromIterator<Arc<Dropped>> for Crates {
    fn from_iter<I: IntoIterator<Item = Arc<Dropped>>>(dropped: I) -> Self {
        let dropped = VecDeque::from_iter(dropped);
        Self { index: dropped.iter().map(|d| (d.contents.at.into(), d.clone())).collect(), dropped }
    }
}

#[derive(Debug, Default)]
pub(super) struct Masts {
    pub owners: BTreeMap<String, PlayerId>,
    by_player: BTreeMap<PlayerId, BTreeMap<String, FieldPoint>>,
}

impl Masts {
    pub fn add(&mut self, id: String, player: PlayerId, at: FieldPoint) {
        self.owners.insert(id.clone(), player.clone());
        self.by_player.entry(player).or_default().insert(id, at);
    }

    pub fn remove(&mut self, id: &str) {
        if let Some(masts) = self.owners.remove(id).and_then(|owner| self.by_player.get_mut(&owner))
        {
            masts.remove(id);
        }
    }

    pub fn remove_all_of(&mut self, player: &PlayerId) {
        for id in self.by_player.remove(player).unwrap_or_default().keys() {
            self.owners.remove(id);
        }
    }

    pub fn of_player(&self, player: &PlayerId) -> impl Iterator<Item = (&String, &FieldPoint)> {
        self.by_player.get(player).into_iter().flatten()
    }

    /// Every mast, by player and id.
    pub fn iter(&self) -> impl Iterator<Item = (&PlayerId, &String, &FieldPoint)> {
        let players = self.by_player.iter();
        players.flat_map(|(player, masts)| masts.iter().map(move |(id, at)| (player, id, at)))
    }
}

#[derive(Debug, Default)]
pub(super) struct Jamming {
    pub zones: BTreeMap<String, Sphere>,
    index: Index<Sphere>,
}

impl Jamming {
    pub fn add(&mut self, id: String, zone: Sphere) {
        self.index.insert(zone.bounds(), &zone);
        self.zones.insert(id, zone);
    }

    pub fn remove(&mut self, id: &str) {
        if let Some(zone) = self.zones.remove(id) {
            self.index.remove(zone.bounds(), &zone);
        }
    }

    pub fn covers(&self, at: FieldPoint) -> bool {
        self.index.near(at.into()).any(|zone| zone.contains(at))
    }
}
