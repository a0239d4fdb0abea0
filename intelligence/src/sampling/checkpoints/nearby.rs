//! Which armies and sites are near each part of the map between two samples, so that a checkpoint
//! does not look at all of them.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{Area, CELL, Millis};

use crate::{
    fog::ChunkKey,
    sampling::{
        context::SampleContext, map_cache::Origin, sources::each_longest_source,
        terrain_cache::TerrainCache,
    },
};

/// It only grows until the next sample drops it, so it may name things that have gone.
pub(in crate::sampling) struct Nearby {
    /// The last sample, and the next.
    times: [Millis; 2],
    /// Those that may be in each chunk, or see into it.
    origins: BTreeMap<ChunkKey, Vec<Origin>>,
}

impl Nearby {
    /// For the time up to the next sample, which may be the present.
    pub fn new(now: &SampleContext<'_>) -> Self {
        let every = now.rules.sample_step_ms;
        let last = (now.time - Millis::new(1)).floor_to(every);
        let mut nearby = Self { times: [last, last + every], origins: BTreeMap::new() };
        let sites = (0..now.map.seat_count()).map(Origin::Sites);
        for origin in sites.chain(now.map.armies().map(|(slot, _)| Origin::Army(slot))) {
            nearby.add(origin, now);
        }
        nearby
    }

    pub fn covers(&self, time: Millis) -> bool {
        time <= self.times[1]
    }

    /// Adds an army or a player's sites, as the map cache now has them.
    pub fn add(&mut self, origin: Origin, now: &SampleContext<'_>) {
        let terrain = &now.map.terrain;
        each_longest_source(origin, now.map, now.rules, |course, radius| {
            let [first, last] =
                self.times.map(|time| terrain.grid.without_wrap().cell_at(course.position(time)));
            let way = Area::new(first, first).hull(Area::new(last, last));
            for key in chunks(way.grown(radius / CELL as u32 + 1), terrain) {
                self.origins.entry(key).or_default().push(origin);
            }
        });
    }

    /// All that may be in `cells`, or see into them.
    pub(super) fn within(&self, cells: Area, map: &TerrainCache) -> BTreeSet<Origin> {
        chunks(cells, map).filter_map(|key| self.origins.get(&key)).flatten().copied().collect()
    }
}

fn chunks(cells: Area, map: &TerrainCache) -> impl Iterator<Item = ChunkKey> {
    map.parts(cells).flat_map(ChunkKey::covering)
}
