//! Sites, and the table that holds them.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Index, IndexMut},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use warfog_core::{
    Checker, Context, Counts, MapPoint, Millis, PlayerId, Refusal, SiteId, check_id, check_name,
    contracts::{Landmark, SiteKind, Snapshot},
};

use crate::{SiteSetup, WorldModule, WorldRules, battle, march::MarchKey};

pub(crate) const MOST_WALLS: u8 = 3;

/// Orders sites by when they were added. It is renumbered by a load, and never leaves the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SiteKey(usize);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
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
    pub resources: Counts,
    /// For camps and resource points.
    pub cycle: Option<Cycle>,
    #[serde(skip)]
    pub gatherers: BTreeSet<MarchKey>,
}

/// How a site empties and refills.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cycle {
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
    pub(crate) fn new(setup: SiteSetup, rules: &WorldRules, now: Millis) -> Self {
        let SiteSetup { id, kind, at, name, owner, garrison, hero, walls, resources, expires_ms } =
            setup;
        let cycle = (!can_be_owned(kind) || expires_ms.is_some()).then(|| Cycle {
            full_garrison: garrison.clone(),
            full_resources: resources.clone(),
            expires_ms: expires_ms.or(expiry(kind, rules, now)),
            refills_ms: None,
            beaten_by: None,
        });
        let (name, heroes, gatherers) = (name.map(Arc::from), hero.into(), BTreeSet::new());
        Self { id, kind, at, name, owner, garrison, heroes, walls, resources, cycle, gatherers }
    }

    pub(crate) fn landmark(&self) -> Landmark {
        let mut landmark = Landmark::new(&self.id, self.kind, self.at);
        (landmark.name, landmark.owner) = (self.name.clone(), self.owner.clone());
        landmark
    }

    pub(crate) fn snapshot(&self, rules: &WorldRules) -> Snapshot {
        let mut snapshot = Snapshot::new(self.garrison.clone());
        (snapshot.hero, snapshot.walls) = (self.heroes > 0, self.walls);
        snapshot.defence_percent = battle::defence_percent(rules, snapshot.hero, self.walls);
        snapshot.resources = self.resources.clone();
        snapshot
    }

    pub(crate) fn refills_ms(&self) -> Option<Millis> {
        self.cycle.as_ref()?.refills_ms
    }

    pub(crate) fn expires_ms(&self) -> Option<Millis> {
        self.cycle.as_ref()?.expires_ms
    }

    /// Whatever is left spoils.
    pub(crate) fn empty_until(&mut self, refills_ms: Millis, beaten_by: Option<PlayerId>) {
        if let Some(cycle) = &mut self.cycle {
            (self.garrison, self.resources) = Default::default();
            (cycle.expires_ms, cycle.refills_ms, cycle.beaten_by) =
                (None, Some(refills_ms), beaten_by);
        }
    }

    pub(crate) fn refill(&mut self, rules: &WorldRules, now: Millis) {
        if let Some(cycle) = &mut self.cycle {
            self.garrison = cycle.full_garrison.clone();
            self.resources = cycle.full_resources.clone();
            (cycle.refills_ms, cycle.beaten_by) = (None, None);
            cycle.expires_ms = expiry(self.kind, rules, now);
        }
    }

    /// Reports what this site cannot hold.
    pub(crate) fn check_contents(&self, rules: &WorldRules, check: &Checker) {
        let ensure =
            |holds: bool, key: &str, fault: &str| holds || check.at(key).ensure(holds, fault);
        let garrisons = self.cycle.iter().map(|cycle| &cycle.full_garrison);
        for garrison in garrisons.filter(|full| **full != self.garrison).chain([&self.garrison]) {
            rules.check_troops(garrison, &check.at("garrison"));
        }
        ensure(self.walls <= MOST_WALLS, "walls", "expected 0 to 3");
        let (wild, is_resource) = (!can_be_owned(self.kind), self.kind == SiteKind::Resource);
        ensure(!wild || self.owner.is_none(), "owner", "a camp or a resource point has no owner");
        ensure(!wild || self.heroes == 0, "hero", "a camp or a resource point has no hero");
        let undefended = self.garrison.is_empty() && self.walls == 0;
        ensure(!is_resource || undefended, "garrison", "a resource point has no garrison or walls");
        if ensure(
            is_resource || self.expires_ms().is_none(),
            "expires_ms",
            "only a resource point expires",
        ) {
            ensure(
                wild == self.cycle.is_some(),
                "cycle",
                "exactly camps and resource points refill",
            );
        }
        if let Err(fault) = self.resources.iter().try_for_each(|(name, _)| check_id(name)) {
            check.at("resources").error(fault);
        }
    }
}

fn expiry(kind: SiteKind, rules: &WorldRules, now: Millis) -> Option<Millis> {
    rules.resource_lifetime_ms.filter(|_| kind == SiteKind::Resource).map(|lifetime| now + lifetime)
}

impl WorldModule {
    /// Reports what is wrong with a site from a scenario, a save or the host.
    pub(crate) fn check_site(&self, site: &Site, ctx: &Context<'_>, check: &Checker) {
        check.at("id").accept(check_id(site.id.as_str()));
        check.at("name").accept(check_name(site.name.as_deref().unwrap_or_default()));
        check.at("at").accept(self.map.area.check_point(site.at));
        if let Some(owner) = &site.owner {
            ctx.roster().check(owner, &check.at("owner"));
        }
        site.check_contents(&self.rules, check);
    }

    /// Adds a site from a document even if it has faults, so that references to it add no more.
    pub(crate) fn admit_site(&mut self, site: Site, ctx: &Context<'_>, check: &Checker) {
        self.check_site(&site, ctx, check);
        if self.sites.key(&site.id).is_some() {
            check.at("id").error(format!("another site has the id {:?}", site.id));
        } else {
            self.sites.insert(site);
        }
    }
}

#[derive(Default)]
pub(crate) struct SiteTable {
    /// A razed site leaves a gap.
    sites: Vec<Option<Site>>,
    keys: BTreeMap<SiteId, SiteKey>,
    owned: BTreeMap<PlayerId, BTreeSet<SiteKey>>,
    pub resource_points: u64,
}

impl SiteTable {
    pub(crate) fn insert(&mut self, mut site: Site) -> SiteKey {
        let (key, owner) = (SiteKey(self.sites.len()), site.owner.take());
        self.keys.insert(site.id.clone(), key);
        self.resource_points += u64::from(site.kind == SiteKind::Resource);
        self.sites.push(Some(site));
        self.set_owner(key, owner);
        key
    }

    pub(crate) fn remove(&mut self, key: SiteKey) {
        self.set_owner(key, None);
        if let Some(site) = self.sites[key.0].take() {
            self.keys.remove(&site.id);
            self.resource_points -= u64::from(site.kind == SiteKind::Resource);
        }
    }

    /// Returns the former owner.
    pub(crate) fn set_owner(&mut self, key: SiteKey, owner: Option<PlayerId>) -> Option<PlayerId> {
        let former = std::mem::replace(&mut self[key].owner, owner.clone());
        if let Some(keys) = former.as_ref().and_then(|former| self.owned.get_mut(former)) {
            keys.remove(&key);
        }
        if let Some(owner) = owner {
            self.owned.entry(owner).or_default().insert(key);
        }
        former
    }

    pub(crate) fn key(&self, id: &SiteId) -> Option<SiteKey> {
        self.keys.get(id).copied()
    }

    pub(crate) fn get(&self, id: &SiteId) -> Option<&Site> {
        self.key(id).map(|key| &self[key])
    }

    pub(crate) fn find(&self, id: &SiteId) -> Result<SiteKey, Refusal> {
        self.key(id).ok_or_else(|| Refusal::not_found("site", id))
    }

    /// Somebody else's site is refused like one that does not exist.
    pub(crate) fn find_own(&self, id: &SiteId, player: &PlayerId) -> Result<SiteKey, Refusal> {
        let own = self.key(id).filter(|&key| self[key].owner.as_ref() == Some(player));
        own.ok_or_else(|| Refusal::not_found("site", id))
    }

    pub(crate) fn owned_by(&self, player: &PlayerId) -> impl Iterator<Item = SiteKey> + use<'_> {
        self.owned.get(player).into_iter().flatten().copied()
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = SiteKey> {
        (0..self.sites.len()).filter(|&index| self.sites[index].is_some()).map(SiteKey)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Site> {
        self.sites.iter().flatten()
    }
}

impl Index<SiteKey> for SiteTable {
    type Output = Site;
    fn index(&self, key: SiteKey) -> &Site {
        self.sites[key.0].as_ref().expect("a key is dropped with its site")
    }
}

impl IndexMut<SiteKey> for SiteTable {
    fn index_mut(&mut self, key: SiteKey) -> &mut Site {
        self.sites[key.0].as_mut().expect("a key is dropped with its site")
    }
}
