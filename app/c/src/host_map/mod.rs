//! The map of a game that has its own world, kept as data that the game sends.
//!
//! Intelligence could instead call back into the game at each sample. Data needs no callback, which
//! ahead-of-time runtimes make awkward, and is saved and replayed like everything else.

mod commands;
mod march;
mod setup;

use std::collections::{BTreeMap, BTreeSet};

use march::March;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use setup::{HostMapSetup, Site};
use warfog::{
    Area, ArmyId, Cell, Checker, Context, Declaration, Effects, Millis, Module, PlayerId, Rules,
    Section, SiteId, Stage, Stateful,
    contracts::{Army, Landmark, Terrain, WorldMap},
};

pub(crate) struct HostMap {
    area: Area,
    /// Row by row from the north. Empty if it is all plains.
    terrain: Vec<Terrain>,
    sites: BTreeMap<SiteId, Site>,
    marches: BTreeMap<ArmyId, March>,
    owned: BTreeMap<PlayerId, BTreeSet<SiteId>>,
    /// When each march next appears, turns or leaves.
    agenda: BTreeSet<(Millis, ArmyId)>,
    /// The moment of the last change. Every march is still on the leg that it was on then.
    changed_ms: Millis,
    revision: u64,
}

impl Default for HostMap {
    fn default() -> Self {
        let (area, (terrain, sites, marches, owned, agenda, changed_ms, revision)) =
            (HostMapSetup::default().area(), Default::default());
        Self { area, terrain, sites, marches, owned, agenda, changed_ms, revision }
    }
}

impl HostMap {
    fn put_site(&mut self, site: Site) {
        self.remove_site(&site.id);
        if let Some(owner) = &site.owner {
            self.owned.entry(owner.clone()).or_default().insert(site.id.clone());
        }
        self.sites.insert(site.id.clone(), site);
    }

    fn remove_site(&mut self, id: &SiteId) {
        let owner = self.sites.remove(id).and_then(|site| site.owner);
        if let Some(owned) = owner.and_then(|owner| self.owned.get_mut(&owner)) {
            owned.remove(id);
        }
    }

    /// Call it after `touch`.
    fn put_march(&mut self, march: March) {
        self.remove_march(&march.id);
        if !march.has_left(self.changed_ms) {
            let next = march.next_change(self.changed_ms);
            self.agenda.extend(next.map(|time| (time, march.id.clone())));
            self.marches.insert(march.id.clone(), march);
        }
    }

    fn remove_march(&mut self, id: &ArmyId) {
        let next = self.marches.remove(id).and_then(|march| march.next_change(self.changed_ms));
        if let Some(time) = next {
            self.agenda.remove(&(time, id.clone()));
        }
    }

    /// Begins a change at `now`, by bringing every march that is due up to it.
    fn touch(&mut self, now: Millis) {
        (self.changed_ms, self.revision) = (now, self.revision + 1);
        while self.agenda.first().is_some_and(|(time, _)| *time <= now) {
            if let Some(march) =
                self.agenda.pop_first().and_then(|(_, id)| self.marches.remove(&id))
            {
                self.put_march(march);
            }
        }
    }
}

impl Module for HostMap {
    const ID: &'static str = "host-map";

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .provides::<dyn WorldMap>(|map| map)
            .command(Self::check_update, Self::update)
            .command(Self::check_recon, |_, watch, fx| fx.send(watch))
            .timer(
                Stage::World,
                |map, _| map.agenda.first().map(|(time, _)| *time),
                |map, fx| map.touch(fx.now()),
            );
    }
}

/// The host's map has no settings.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct HostMapRules {}

impl Rules for HostMapRules {
    const MODULE: &'static str = HostMap::ID;
}

impl Stateful for HostMap {
    type Rules = HostMapRules;
    type Setup = HostMapSetup;

    fn set_rules(&mut self, _: HostMapRules) {}

    fn set_up(&mut self, setup: HostMapSetup, ctx: &Context<'_>, check: &Checker) {
        self.read(setup, ctx.now(), check);
    }

    fn save(&self) -> impl Serialize {
        self.to_setup()
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(setup) = section.read(check) {
            self.read(setup, ctx.now(), check);
        }
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        self.touch(fx.now());
    }
}

impl WorldMap for HostMap {
    fn half_width(&self) -> i32 {
        -self.area.min.x
    }

    fn half_height(&self) -> i32 {
        -self.area.min.y
    }

    fn sites_of(&self, player: &PlayerId) -> Vec<Landmark> {
        let sites = self.owned.get(player).into_iter().flatten().map(|id| &self.sites[id]);
        sites.map(|site| Landmark::new(&site.id, site.kind, site.at).owner(player)).collect()
    }

    fn armies_at(&self, time: Millis, armies: &mut Vec<Army>) {
        armies.extend(self.marches.values().filter_map(|march| march.army(self.changed_ms, time)));
    }

    fn terrain(&self, cell: Cell) -> Terrain {
        if self.terrain.is_empty() || !self.area.contains(cell) {
            return Terrain::Plains;
        }
        let (column, row) = (cell.x - self.area.min.x, cell.y - self.area.min.y);
        self.terrain[row as usize * self.area.width() as usize + column as usize]
    }

    fn revision(&self) -> Option<u64> {
        Some(self.revision)
    }
}
