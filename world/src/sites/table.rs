//! Every site, by id, by owner, by place, and by when its timer next runs out.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Index,
};

use warfog_core::{
    Area, CELL, Counts, MapPoint, Millis, PlayerId, Refusal, SiteId, contracts::SiteKind,
};

use super::{queue::TrainingQueue, site::Site};
use crate::{rules::WorldRules, timers::Timers};

/// Orders sites by when they were added. It is renumbered by a load, and never leaves the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SiteKey(usize);

#[derive(Default)]
pub(crate) struct SiteTable {
    /// A razed site leaves a gap.
    sites: Vec<Option<Site>>,
    keys: BTreeMap<SiteId, SiteKey>,
    owned: BTreeMap<PlayerId, BTreeSet<SiteKey>>,
    /// Each player's home that has had a protection since the player last attacked.
    protected: BTreeMap<PlayerId, SiteKey>,
    /// Each empty camp, under the player that has beaten it.
    beaten: BTreeSet<(PlayerId, SiteKey)>,
    /// By [`block_of`] their place.
    placed: BTreeSet<([i32; 2], SiteKey)>,
    timers: Timers<SiteKey>,
    resource_points: u64,
    /// A copy of the kernel's setting, since a contract is asked without a context.
    game_hour: Millis,
}

impl SiteTable {
    pub fn key(&self, id: &SiteId) -> Option<SiteKey> {
        self.keys.get(id).copied()
    }

    pub fn get(&self, id: &SiteId) -> Option<&Site> {
        self.key(id).map(|key| &self[key])
    }

    pub fn find(&self, id: &SiteId) -> Result<SiteKey, Refusal> {
        self.key(id).ok_or_else(|| Refusal::not_found("site", id))
    }

    /// Somebody else's site is refused like one that does not exist.
    pub fn find_own(&self, id: &SiteId, player: &PlayerId) -> Result<SiteKey, Refusal> {
        let own = self.key(id).filter(|&key| self[key].owner.as_ref() == Some(player));
        own.ok_or_else(|| Refusal::not_found("site", id))
    }

    pub fn owned_by(&self, player: &PlayerId) -> impl Iterator<Item = SiteKey> + use<'_> {
        self.owned.get(player).into_iter().flatten().copied()
    }

    pub fn beaten_by(&self, player: &PlayerId) -> impl Iterator<Item = SiteKey> + use<'_> {
        let all = (player.clone(), SiteKey(0))..=(player.clone(), SiteKey(usize::MAX));
        self.beaten.range(all).map(|(_, key)| *key)
    }

    /// The sites in `area`, which is on the map, and some around it.
    pub fn around(&self, Area { min, max }: Area) -> impl Iterator<Item = SiteKey> {
        let [[north, west], [south, east]] =
            [min, max].map(|cell| block_of(MapPoint::new(cell.x * CELL, cell.y * CELL)));
        let rows = (north..=south).flat_map(move |row| {
            self.placed.range(([row, west], SiteKey(0))..=([row, east], SiteKey(usize::MAX)))
        });
        rows.map(|(_, key)| *key)
    }

    pub fn has_any(&self, player: &PlayerId) -> bool {
        self.owned_by(player).next().is_some()
    }

    pub fn keys(&self) -> impl Iterator<Item = SiteKey> {
        (0..self.sites.len()).filter(|&index| self.sites[index].is_some()).map(SiteKey)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Site> {
        self.sites.iter().flatten()
    }

    /// The site that is next to refill, expire or have trained troops.
    pub fn next_due(&self) -> Option<(Millis, SiteKey)> {
        self.timers.first()
    }

    /// At most how often resource points expire within `span`.
    pub fn expiries_in(&self, span: Millis, rules: &WorldRules) -> u64 {
        let period = rules.resource_lifetime_ms.map(|life| life + rules.resource_respawn_ms);
        period.map_or(0, |period| span.get() / period.get()).saturating_mul(self.resource_points)
    }

    pub fn insert(&mut self, mut site: Site) -> SiteKey {
        let (key, owner) = (SiteKey(self.sites.len()), site.owner.take());
        self.keys.insert(site.id.clone(), key);
        self.placed.insert((block_of(site.at), key));
        self.resource_points += u64::from(site.kind == SiteKind::Resource);
        self.timers.set(key, site.due());
        self.protected.extend(site.protected_until_ms.and(owner.clone()).map(|owner| (owner, key)));
        self.beaten.extend(site.beaten_by().map(|winner| (winner.clone(), key)));
        self.sites.push(Some(site));
        self.set_owner(key, owner);
        key
    }

    pub fn remove(&mut self, key: SiteKey) {
        self.set_owner(key, None);
        self.forget_winner(key);
        self.timers.set(key, None);
        if let Some(site) = self.sites[key.0].take() {
            self.keys.remove(&site.id);
            self.placed.remove(&(block_of(site.at), key));
            self.resource_points -= u64::from(site.kind == SiteKind::Resource);
        }
    }

    /// Returns the former owner.
    pub fn set_owner(&mut self, key: SiteKey, owner: Option<PlayerId>) -> Option<PlayerId> {
        let former = std::mem::replace(&mut self.site_mut(key).owner, owner.clone());
        if let Some(keys) = former.as_ref().and_then(|former| self.owned.get_mut(former)) {
            keys.remove(&key);
        }
        if let Some(former) = former.as_ref().filter(|it| Some(*it) != owner.as_ref())
            && self.protected.get(former) == Some(&key)
        {
            self.end_protection(former);
        }
        if let Some(owner) = owner {
            self.owned.entry(owner).or_default().insert(key);
        }
        former
    }

    /// Takes the garrison, heroes, walls and resources from an edited copy of the site.
    pub fn replace_contents(&mut self, key: SiteKey, edited: Site, now: Millis) {
        self.store_production(key, now);
        let site = self.site_mut(key);
        (site.garrison, site.resources) = (edited.garrison, edited.resources);
        (site.heroes, site.walls) = (edited.heroes, edited.walls);
    }

    pub fn add_troops(&mut self, key: SiteKey, troops: &Counts, hero: bool) {
        let site = self.site_mut(key);
        site.garrison.add(troops);
        site.heroes = site.heroes.saturating_add(hero.into());
    }

    /// If `hero` is set, the site must have one.
    pub fn remove_troops(&mut self, key: SiteKey, troops: &Counts, hero: bool) {
        let site = self.site_mut(key);
        site.garrison.remove(troops);
        site.heroes -= u32::from(hero);
    }

    pub fn add_resources(&mut self, key: SiteKey, resources: &Counts) {
        self.site_mut(key).resources.add(resources);
    }

    pub fn remove_resources(&mut self, key: SiteKey, resources: &Counts, now: Millis) {
        self.store_production(key, now);
        self.site_mut(key).resources.remove(resources);
    }

    /// A site's stores at `time`, with what it has produced by then.
    pub fn resources_at(&self, key: SiteKey, time: Millis) -> Counts {
        self[key].resources_at(time, self.game_hour.max(Millis::new(1)))
    }

    /// What has been produced until `now` counts by the former length of an hour.
    pub fn set_game_hour(&mut self, game_hour: Millis, now: Millis) {
        if self.game_hour != Millis::ZERO && self.game_hour != game_hour {
            Vec::from_iter(self.keys()).into_iter().for_each(|key| self.store_production(key, now));
        }
        self.game_hour = game_hour;
    }

    fn store_production(&mut self, key: SiteKey, now: Millis) {
        if !self[key].production.is_empty() {
            let (resources, site) = (self.resources_at(key, now), self.site_mut(key));
            (site.resources, site.produced_ms) = (resources, now);
        }
    }

    pub(super) fn change_training<T>(
        &mut self,
        key: SiteKey,
        change: impl FnOnce(&mut TrainingQueue) -> T,
    ) -> T {
        let result = change(&mut self.site_mut(key).training);
        self.timers.set(key, self[key].due());
        result
    }

    /// Ends the protection of a player's home.
    pub fn end_protection(&mut self, player: &PlayerId) {
        if let Some(key) = self.protected.remove(player) {
            self.site_mut(key).protected_until_ms = None;
        }
    }

    /// Its garrison has lost a battle: its heroes are gone, and a camp empties.
    pub fn defeat(&mut self, key: SiteKey, winner: PlayerId, rules: &WorldRules, now: Millis) {
        self.site_mut(key).heroes = 0;
        self.change_cycle(key, |site| site.empty_until(now + rules.camp_respawn_ms, Some(winner)));
    }

    /// A resource point is spent or has expired.
    pub fn deplete(&mut self, key: SiteKey, rules: &WorldRules, now: Millis) {
        self.change_cycle(key, |site| site.empty_until(now + rules.resource_respawn_ms, None));
    }

    pub fn refill(&mut self, key: SiteKey, rules: &WorldRules, now: Millis) {
        self.change_cycle(key, |site| site.refill(rules, now));
    }

    fn change_cycle(&mut self, key: SiteKey, change: impl FnOnce(&mut Site)) {
        self.forget_winner(key);
        change(self.site_mut(key));
        self.timers.set(key, self[key].due());
        self.beaten.extend(self[key].beaten_by().map(|winner| (winner.clone(), key)));
    }

    fn forget_winner(&mut self, key: SiteKey) {
        if let Some(winner) = self[key].beaten_by() {
            self.beaten.remove(&(winner.clone(), key));
        }
    }

    fn site_mut(&mut self, key: SiteKey) -> &mut Site {
        self.sites[key.0].as_mut().expect("a key is dropped with its site")
    }
}

/// The row and the column of the square of 16 by 16 cells that holds a point.
fn block_of(at: MapPoint) -> [i32; 2] {
    [at.y, at.x].map(|axis| axis.div_euclid(16 * CELL))
}

impl Index<SiteKey> for SiteTable {
    type Output = Site;
    fn index(&self, key: SiteKey) -> &Site {
        self.sites[key.0].as_ref().expect("a key is dropped with its site")
    }
}
