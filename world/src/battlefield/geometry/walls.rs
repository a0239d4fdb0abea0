//! The walls of a battlefield.

use std::collections::BTreeSet;

use warfog_core::{FieldBox, FieldPoint};

use super::{
    index::SpatialIndex,
    ray::{Ray, RayFraction},
};

/// Boxes that stop sight. A wall is known by its corners, so two that are the same are one.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    boxes: BTreeSet<FieldBox>,
    index: SpatialIndex<FieldBox>,
    revision: u64,
}

impl Walls {
    pub(crate) fn all(&self) -> &BTreeSet<FieldBox> {
        &self.boxes
    }

    /// How often a wall has been added or removed.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The walls that touch `area`, in order.
    pub(crate) fn within(&self, area: FieldBox) -> Vec<FieldBox> {
        let mut walls: Vec<_> =
            self.index.near(area).copied().filter(|wall| wall.touches(area)).collect();
        walls.sort_unstable();
        walls
    }

    pub(crate) fn add(&mut self, wall: FieldBox) {
        if self.boxes.insert(wall) {
            self.revision += 1;
            self.index.insert(wall, &wall);
        }
    }

    pub(crate) fn remove(&mut self, wall: FieldBox) {
        if self.boxes.remove(&wall) {
            self.revision += 1;
            self.index.remove(wall, &wall);
        }
    }

    /// Whether a wall touches the ray anywhere up to `end`, which is at the point `to`.
    #[inline]
    pub(crate) fn block(&self, ray: &Ray, end: RayFraction, to: FieldPoint) -> bool {
        self.index.any_along(ray.origin, to, |wall| ray.enters(wall, end).is_some())
    }

    /// Whether a wall touches the segment.
    pub fn between(&self, from: FieldPoint, to: FieldPoint) -> bool {
        self.block(&Ray::new(from, to), RayFraction::AIM, to)
    }
}

impl FromIterator<FieldBox> for Walls {
    fn from_iter<I: IntoIterator<Item = FieldBox>>(walls: I) -> Self {
        let boxes = BTreeSet::from_iter(walls);
        Self { index: boxes.iter().map(|&wall| (wall, wall)).collect(), boxes, revision: 0 }
    }
}
