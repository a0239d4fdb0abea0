//! Checks that a provider of `WorldMap` keeps its promises.

use std::collections::{BTreeMap, BTreeSet};

use super::audit::{Ids, audit_module, promise, same};
use crate::{
    Area, ArmyId, Cell, Context, Grid, Millis, PlayerId,
    contracts::{Army, Landmark, MapChange, Terrain, WorldMap},
    events::TerrainChanged,
    limits,
};

/// A module that checks the game's [`WorldMap`] before each step of the clock, and panics with the
/// promise that it breaks. Add it to a test's game, and play.
///
/// It checks the size and that the terrain changes only as announced, that each site has one owner, that armies are
/// appended, stand on their legs and never share or reuse an id, that `armies_of` agrees with
/// `armies_at`, and that `revision` and `changes_since` leave nothing out.
///
/// ```should_panic
/// # use warfog_core::{contracts::*, testing::*, *};
/// let twins = |_| vec![Army::new("first", "red", [0, 0], 5); 2];
/// // WorldMap breaks a promise at 0 ms: the army "first" stands twice
/// let _ = Game::builder()
///     .provider::<dyn WorldMap>(mock_map([], twins))
///     .module(WorldMapAudit::default())
///     .start(&Scenario::new([Player::new("red")]));
/// ```
#[derive(Default)]
pub struct WorldMapAudit {
    last: Option<Reading>,
    ids: Ids,
}

audit_module!(WorldMapAudit, "world-map-audit", WorldMap, |audit, change: &TerrainChanged, fx| {
    let land = audit.last.iter_mut().flat_map(|last| &mut last.land);
    for (cell, terrain) in land.filter(|(cell, _)| fx.grid().covers(change.area, *cell)) {
        *terrain = fx.require::<dyn WorldMap>().terrain(*cell);
    }
});

/// All that the map says of one moment.
struct Reading {
    land: Vec<(Cell, Terrain)>,
    revision: Option<u64>,
    sites: BTreeMap<PlayerId, Vec<Landmark>>,
    armies: BTreeMap<ArmyId, Army>,
}

impl WorldMapAudit {
    fn check(&mut self, map: &dyn WorldMap, to: Millis, ctx: &Context<'_>) -> Result<(), String> {
        let (now, most) = (ctx.now(), limits::HALF_MAP);
        for half in [map.half_width(), map.half_height()] {
            promise!((1..=most).contains(&half), "a half size is {half}, and not 1 to {most}");
        }
        for time in [now, Millis::new(now.get().midpoint(to.get())), to] {
            let reading = self.read(map, time, ctx)?;
            if let Some(last) = self.last.take() {
                last.leads_to(&reading, map, time, ctx.grid())?;
            }
            self.last = Some(reading);
        }
        Ok(())
    }

    fn read(
        &mut self,
        map: &dyn WorldMap,
        time: Millis,
        ctx: &Context<'_>,
    ) -> Result<Reading, String> {
        let earlier = Army::new("an earlier entry", "nobody", [0, 0], 1);
        let mut listed = vec![earlier.clone()];
        map.armies_at(time, &mut listed);
        promise!(listed.first() == Some(&earlier), "armies_at must append, and not clear the list");
        let listed = listed.split_off(1);
        self.ids.note("army", listed.iter().map(|army| army.id.as_str()))?;
        let armies = by_id(listed);
        let placed = armies.values().map(|army| moved(army, time, ctx.grid()));
        same("an army must be where its leg has it", placed, armies.values().cloned())?;

        let players = || ctx.roster().iter().map(|member| &member.id);
        let owners = armies.values().map(|army| &army.owner);
        for player in players().chain(owners).collect::<BTreeSet<_>>() {
            let own = armies.values().filter(|army| army.owner == *player);
            let found = by_id(map.armies_of(player, time));
            same("armies_of must agree with armies_at", own, found.values())?;
        }

        let (mut sites, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for player in players() {
            let mut own = map.sites_of(player);
            own.sort_by(|a, b| a.id.cmp(&b.id));
            for Landmark { id, owner, .. } in &own {
                let is_own = owner.as_ref().is_none_or(|owner| owner == player);
                promise!(is_own && taken.insert(id.clone()), "the site {id:?} has two owners");
            }
            sites.insert(player.clone(), own);
        }
        let land = survey(map.area()).map(|cell| (cell, map.terrain(cell))).collect();
        Ok(Reading { land, revision: map.revision(), sites, armies })
    }
}

impl Reading {
    /// Whether an observer that trusts the revision gets from this reading to the next.
    fn leads_to(
        mut self,
        next: &Self,
        map: &dyn WorldMap,
        time: Millis,
        grid: Grid,
    ) -> Result<(), String> {
        let promise = "the size and the terrain must never change, but as TerrainChanged says";
        same(promise, &self.land, &next.land)?;
        let (Some(before), Some(after)) = (self.revision, next.revision) else { return Ok(()) };
        let mut changes = Vec::new();
        if before != after && !map.changes_since(before, time, &mut changes) {
            return Ok(());
        }
        for change in changes {
            match change {
                MapChange::Army(army) => drop(self.armies.insert(army.id.clone(), army)),
                MapChange::ArmyLeft(id) => drop(self.armies.remove(&id)),
                MapChange::SitesOf(player) => drop(self.sites.remove(&player)),
            }
        }
        let promise = if before == after {
            "the revision must change when a site does, or an army other than along its leg"
        } else {
            "changes_since must list every change"
        };
        let armies = self.armies.values().map(|army| moved(army, time, grid));
        same(promise, armies, next.armies.values().cloned())?;
        for (player, sites) in &self.sites {
            next.sites.get(player).map_or(Ok(()), |found| same(promise, sites, found))?;
        }
        Ok(())
    }
}

fn by_id(armies: Vec<Army>) -> BTreeMap<ArmyId, Army> {
    armies.into_iter().map(|army| (army.id.clone(), army)).collect()
}

fn moved(army: &Army, time: Millis, grid: Grid) -> Army {
    Army { at: army.leg.map_or(army.at, |leg| grid.position(leg, time)), ..army.clone() }
}

/// Up to 16 by 16 cells spread over the map, since it is read at every step.
fn survey(Area { min, max }: Area) -> impl Iterator<Item = Cell> {
    let spread = |low: i32, high: i32| (low..=high).step_by((high - low) as usize / 16 + 1);
    spread(min.y, max.y).flat_map(move |y| spread(min.x, max.x).map(move |x| Cell::new(x, y)))
}
