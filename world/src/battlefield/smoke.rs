//! Clouds of smoke.

use std::collections::BTreeSet;

use warfog_core::{FieldPoint, Millis};

use super::geometry::{Ray, RayFraction, SpatialIndex, Sphere};

/// A sphere of smoke. The end comes first, so that clouds sort in the order in which they clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cloud {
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
    clouds: BTreeSet<Cloud>,
    index: SpatialIndex<Cloud>,
    added: u64,
}

impl Smoke {
    pub fn add(&mut self, cloud: Cloud) {
        if self.clouds.insert(cloud) {
            self.added += 1;
            self.index.insert(cloud.sphere().bounds(), &cloud);
        }
    }

    pub fn remove_expired(&mut self, now: Millis) {
        while let Some(&cloud) = self.clouds.first().filter(|cloud| cloud.ends_ms <= now) {
            self.clouds.pop_first();
            self.index.remove(cloud.sphere().bounds(), &cloud);
        }
    }

    /// In the order in which they clear. Some may have cleared already.
    pub fn iter(&self) -> impl Iterator<Item = Cloud> {
        self.clouds.iter().copied()
    }

    /// Those that have not cleared, in the order in which they will.
    pub fn present(&self, now: Millis) -> impl Iterator<Item = Cloud> {
        let at = FieldPoint::new(i32::MIN, i32::MIN, i32::MIN);
        self.clouds.range(Cloud { ends_ms: now + Millis::new(1), at, radius_mm: 0 }..).copied()
    }

    /// A value that changes whenever the [`present`](Self::present) clouds do.
    pub fn revision(&self, now: Millis) -> (u64, Option<u64>) {
        (self.added, self.present(now).next().map(|cloud| cloud.ends_ms.get()))
    }

    /// How many clouds have not cleared.
    pub fn count(&self, now: Millis) -> usize {
        self.clouds.len() - self.clouds.iter().take_while(|cloud| cloud.ends_ms <= now).count()
    }

    /// Whether smoke lies on the ray up to `end`, which is at the point `to`.
    #[inline]
    pub fn blocks(&self, ray: &Ray, end: RayFraction, to: FieldPoint, now: Millis) -> bool {
        let blocks = |cloud: &Cloud| now < cloud.ends_ms && ray.crosses(cloud.sphere(), end);
        self.index.any_along(ray.origin, to, blocks)
    }
}
