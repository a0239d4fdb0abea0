//! What a fast army sees at its checkpoints, and who sees it there.

use std::collections::BTreeMap;

use warfog_core::{Area, CELL, MapPoint};

use super::{
    fast_legs::{FastLeg, Tick},
    nearby::Nearby,
};
use crate::{
    fog::CellSet,
    indexes::{ArmySlot, Seat},
    sampling::{
        context::SampleContext,
        drawing::FogDrawer,
        map_cache::{CachedArmy, Origin},
    },
};

/// What one player has seen.
#[derive(Default)]
pub(in crate::sampling) struct Glimpse {
    /// Each army, where it was last seen.
    pub armies: BTreeMap<ArmySlot, MapPoint>,
    pub cells: CellSet,
}

type Seen = BTreeMap<Seat, Glimpse>;

/// Who sees what at the checkpoints that `armies` have in this millisecond.
pub(in crate::sampling) fn look_from_checkpoints(
    armies: &[(ArmySlot, FastLeg)],
    nearby: &Nearby,
    drawer: &FogDrawer,
    now: &SampleContext<'_>,
) -> Seen {
    let ticks = |(slot, leg): &(ArmySlot, FastLeg)| {
        Vec::from_iter(leg.checkpoints(now.time).map(|tick| (tick, *slot)))
    };
    let (mut checkpoints, mut seen) = (Vec::from_iter(armies.iter().flat_map(ticks)), Seen::new());
    checkpoints.sort_unstable();
    for (tick, slot) in checkpoints {
        let Some(army) = now.map.army(slot) else { continue };
        let at = tick.position(&army.course.leg);
        let checkpoint = Checkpoint { tick, slot, army, at, nearby, drawer, now };
        checkpoint.find_viewers(&mut seen);
        checkpoint.look_around(&mut seen);
    }
    seen
}

struct Checkpoint<'a> {
    tick: Tick,
    slot: ArmySlot,
    army: &'a CachedArmy,
    at: MapPoint,
    nearby: &'a Nearby,
    drawer: &'a FogDrawer,
    now: &'a SampleContext<'a>,
}

impl Checkpoint<'_> {
    fn find_viewers(&self, seen: &mut Seen) {
        let SampleContext { rules, map, resolver, .. } = *self.now;
        let (cell, sharing) = (map.terrain.grid.cell_at(self.at), resolver.sharing());
        for origin in self.nearby.within(Area::new(cell, cell), &map.terrain) {
            let viewers = map.owner_of(origin).into_iter().flat_map(|it| sharing.viewers_of(it));
            for &viewer in viewers.filter(|it| self.is_foreign(self.army, **it)) {
                resolver.each_source(viewer, origin, map, rules, |course, sensor| {
                    let (source, stealth) = (
                        sensor.at(self.tick.position(&course.leg), &map.terrain),
                        self.army.sensors.stealth,
                    );
                    if source.detect >= stealth
                        && self.drawer.observes(source, cell, map.terrain.grid)
                    {
                        seen.entry(viewer).or_default().armies.insert(self.slot, self.at);
                    }
                });
            }
        }
        let scans = resolver
            .scans
            .all(self.now.time)
            .filter(|(_, scan)| map.terrain.grid.covers(scan.area, cell));
        for &viewer in scans.flat_map(|(owner, _)| sharing.viewers_of(owner)) {
            if self.army.sensors.stealth == 0 && self.is_foreign(self.army, viewer) {
                seen.entry(viewer).or_default().armies.insert(self.slot, self.at);
            }
        }
    }

    fn look_around(&self, seen: &mut Seen) {
        let SampleContext { rules, map, resolver, .. } = *self.now;
        let (grid, Some(owner)) = (map.terrain.grid, self.army.seat) else { return };
        let cell = grid.cell_at(self.at);
        for &viewer in resolver.sharing().viewers_of(owner) {
            let seen = seen.entry(viewer).or_default();
            resolver.each_source(viewer, Origin::Army(self.slot), map, rules, |_, sensor| {
                let source = sensor.at(self.at, &map.terrain);
                let observed = self.drawer.cells_of(source);
                let around = Area::new(cell, cell).grown(source.radius / CELL as u32 + 1);
                seen.cells.merge(&observed);
                for origin in self.nearby.within(around, &map.terrain) {
                    let Origin::Army(slot) = origin else { continue };
                    let other = map.army(slot).filter(|it| {
                        self.is_foreign(it, viewer) && it.sensors.stealth <= source.detect
                    });
                    let at = other.map(|other| self.tick.position(&other.course.leg));
                    seen.armies.extend(
                        at.filter(|at| observed.contains(grid.cell_at(*at))).map(|at| (slot, at)),
                    );
                }
            });
        }
    }

    fn is_foreign(&self, army: &CachedArmy, viewer: Seat) -> bool {
        self.now.resolver.sharing().is_foreign(army.seat, viewer)
    }
}
