//! The sites and the marches on the host's map.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{
    ArmyId, Checker, Effects, Grid, Millis, PlayerId, SiteId, TerrainGrid,
    contracts::{Army, Landmark, MapChange},
    events::ArmyLeftMap,
};

use super::{
    change_log::{ChangeLog, Changed},
    march::March,
    site::Site,
};

#[derive(Default)]
pub(super) struct Contents {
    grid: Grid,
    sites: BTreeMap<SiteId, Site>,
    marches: BTreeMap<ArmyId, March>,
    owned: BTreeMap<PlayerId, BTreeSet<SiteId>>,
    /// When each march next appears, turns or leaves.
    due: BTreeSet<(Millis, ArmyId)>,
    /// The moment of the last change. Every march is still on the leg that it was on then.
    changed_ms: Millis,
    changes: ChangeLog,
    /// The armies that have left, until they are announced.
    departed: Vec<Army>,
}

/// Reports the faults of the lists under the keys `sites` and `marches`.
pub(super) fn check_lists(sites: &[Site], marches: &[March], map: &TerrainGrid, check: &Checker) {
    let mut listed = BTreeSet::new();
    let mut check_once = |list, id: &str, check: &Checker| {
        let is_first = listed.insert((list, id.to_owned()));
        check.at("id").ensure(is_first, format_args!("{id:?} is listed twice"));
    };
    for (index, site) in sites.iter().enumerate() {
        let check = check.at("sites").at(index);
        check_once("sites", site.id.as_str(), &check);
        site.check(map, &check);
    }
    for (index, march) in marches.iter().enumerate() {
        let check = check.at("marches").at(index);
        check_once("marches", march.id.as_str(), &check);
        march.check(map, &check);
    }
}

impl Contents {
    pub(super) fn new(grid: Grid) -> Self {
        Self { grid, ..Self::default() }
    }

    pub(super) fn next_due(&self) -> Option<Millis> {
        self.due.first().map(|(time, _)| *time)
    }

    /// Puts every march on the leg that it is on `now`, and drops those that have left.
    pub(super) fn advance_to(&mut self, now: Millis) {
        self.changed_ms = now;
        while self.next_due().is_some_and(|time| time <= now) {
            if let Some(march) = self.due.pop_first().and_then(|(_, id)| self.marches.remove(&id)) {
                self.insert_march(march);
            }
        }
    }

    /// Adds sites and marches at `now`. Each replaces one of the same id.
    pub(super) fn put(&mut self, sites: Vec<Site>, marches: Vec<March>, now: Millis) {
        self.advance_to(now);
        for site in sites {
            self.remove_site(&site.id);
            if let Some(owner) = &site.owner {
                self.owned.entry(owner.clone()).or_default().insert(site.id.clone());
                self.changes.push(Changed::SitesOf(owner.clone()));
            }
            self.sites.insert(site.id.clone(), site);
        }
        for march in marches {
            self.take_march(&march.id);
            self.insert_march(march);
        }
    }

    pub(super) fn remove_site(&mut self, id: &SiteId) {
        if let Some(owner) = self.sites.remove(id).and_then(|site| site.owner) {
            if let Some(owned) = self.owned.get_mut(&owner) {
                owned.remove(id);
            }
            self.changes.push(Changed::SitesOf(owner));
        }
    }

    pub(super) fn remove_march(&mut self, id: &ArmyId, now: Millis) {
        if let Some(march) = self.take_march(id) {
            self.departed.extend(march.army(self.grid, now, now));
            self.changes.push(Changed::March(march.id));
        }
    }

    fn take_march(&mut self, id: &ArmyId) -> Option<March> {
        let march = self.marches.remove(id)?;
        if let Some(time) = march.next_change(self.changed_ms) {
            self.due.remove(&(time, id.clone()));
        }
        Some(march)
    }

    fn insert_march(&mut self, march: March) {
        self.changes.push(Changed::March(march.id.clone()));
        if march.has_left(self.changed_ms) {
            self.departed.extend(march.army(self.grid, self.changed_ms, self.changed_ms));
        } else {
            let next = march.next_change(self.changed_ms);
            self.due.extend(next.map(|time| (time, march.id.clone())));
            self.marches.insert(march.id.clone(), march);
        }
    }

    pub(super) fn announce_departures(&mut self, fx: &mut Effects<'_>) {
        self.departed.drain(..).for_each(|army| fx.send(ArmyLeftMap::new(army)));
    }

    pub(super) fn site(&self, id: &SiteId) -> Option<&Site> {
        self.sites.get(id)
    }

    pub(super) fn sites(&self) -> impl Iterator<Item = &Site> {
        self.sites.values()
    }

    pub(super) fn marches(&self) -> impl Iterator<Item = &March> {
        self.marches.values()
    }

    pub(super) fn sites_of(&self, player: &PlayerId) -> Vec<Landmark> {
        let sites = self.owned.get(player).into_iter().flatten().map(|id| &self.sites[id]);
        sites.map(Site::landmark).collect()
    }

    pub(super) fn armies_at(&self, time: Millis) -> impl Iterator<Item = Army> {
        self.marches().filter_map(move |march| march.army(self.grid, self.changed_ms, time))
    }

    pub(super) fn revision(&self) -> u64 {
        self.changes.revision()
    }

    pub(super) fn changes_since(
        &self,
        revision: u64,
        time: Millis,
    ) -> Option<impl Iterator<Item = MapChange>> {
        Some(self.changes.since(revision)?.into_iter().map(move |changed| match changed {
            Changed::SitesOf(player) => MapChange::SitesOf(player.clone()),
            Changed::March(id) => {
                let army = self
                    .marches
                    .get(id)
                    .and_then(|march| march.army(self.grid, self.changed_ms, time));
                army.map_or_else(|| MapChange::ArmyLeft(id.clone()), MapChange::Army)
            }
        }))
    }
}
