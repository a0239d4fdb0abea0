//! Every march, with the indexes and timers that must follow each change of one.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::Index,
};

use warfog_core::{
    Actor, ArmyId, Counts, Grid, Leg, Millis, PlayerId, Refusal, SiteId, contracts::MapChange,
};

use super::{
    changes::{Change, ChangeLog},
    gathering_sites::GatheringSites,
    launch_counter::LaunchCounter,
    march::{Errand, March, MarchKey, Phase, Pursuit},
    pursuers::Pursuers,
};
use crate::{battle::AttackOrder, rules::WorldRules, sites::SiteKey, timers::Timers};

#[derive(Default)]
pub(crate) struct MarchTable {
    marches: BTreeMap<MarchKey, March>,
    next_key: u64,
    keys: BTreeMap<ArmyId, MarchKey>,
    owned: BTreeMap<PlayerId, BTreeSet<MarchKey>>,
    /// Pairs of an army and scouts that follow it.
    followers: BTreeSet<(MarchKey, MarchKey)>,
    /// A resource point, and the rank and the key of a march that gathers there.
    gatherers: BTreeSet<(SiteKey, u32, MarchKey)>,
    pub gathering_sites: GatheringSites,
    /// A site, and a march that is stationed there.
    guests: BTreeSet<(SiteKey, MarchKey)>,
    pub(super) pursuers: Pursuers,
    /// Players who have lost their last site in this millisecond, while marches are still due.
    pub(super) without_sites: BTreeSet<PlayerId>,
    timers: Timers<MarchKey>,
    changes: ChangeLog,
    launches: LaunchCounter,
}

impl MarchTable {
    pub fn key(&self, id: &ArmyId) -> Option<MarchKey> {
        self.keys.get(id).copied()
    }

    /// Somebody else's march is refused like one that does not exist.
    pub fn find(&self, id: &ArmyId, actor: &Actor) -> Result<MarchKey, Refusal> {
        let own = self.key(id).filter(|&key| actor.speaks_for(Some(&self[key].owner)));
        own.ok_or_else(|| Refusal::not_found("march", id))
    }

    pub fn owned_by(&self, player: &PlayerId) -> impl Iterator<Item = MarchKey> + use<'_> {
        self.owned.get(player).into_iter().flatten().copied()
    }

    pub fn count_of(&self, player: &PlayerId) -> usize {
        self.owned.get(player).map_or(0, BTreeSet::len)
    }

    pub fn iter(&self) -> impl Iterator<Item = (MarchKey, &March)> {
        self.marches.iter().map(|(key, march)| (*key, march))
    }

    /// The scouts that follow an army, oldest first.
    pub fn followers(&self, army: MarchKey) -> Vec<MarchKey> {
        let pairs = self.followers.range((army, MarchKey(0))..=(army, MarchKey(u64::MAX)));
        pairs.map(|(_, key)| *key).collect()
    }

    /// The marches that gather at a site, by rank and then oldest first.
    pub fn gatherers(&self, site: SiteKey) -> impl Iterator<Item = MarchKey> + use<'_> {
        let all = (site, 0, MarchKey(0))..=(site, u32::MAX, MarchKey(u64::MAX));
        self.gatherers.range(all).map(|(.., key)| *key)
    }

    /// The marches that are stationed at a site, oldest first.
    pub fn guests(&self, site: SiteKey) -> impl Iterator<Item = MarchKey> + use<'_> {
        self.guests.range((site, MarchKey(0))..=(site, MarchKey(u64::MAX))).map(|(_, key)| *key)
    }

    /// The players that have sent troops to be stationed with `ally`.
    pub fn stationing_with(&self, ally: &PlayerId) -> BTreeSet<PlayerId> {
        let is_guest = |it: &&March| matches!(&it.errand, Errand::Station { host } if host == ally);
        self.marches.values().filter(is_guest).map(|march| march.owner.clone()).collect()
    }

    /// Whether a pursuer's timer must be worked out again before the clock moves on.
    pub fn has_unscheduled_pursuers(&self) -> bool {
        !self.pursuers.unscheduled.is_empty()
    }

    /// The sites at which somebody gathers.
    pub fn gathered_sites(&self) -> BTreeSet<SiteKey> {
        self.gatherers.iter().map(|(site, ..)| *site).collect()
    }

    /// The march whose leg or phase ends next.
    pub fn next_due(&self) -> Option<(Millis, MarchKey)> {
        self.timers.first()
    }

    /// The marches whose leg or phase has ended by `now`, oldest first.
    pub fn due_by(&self, now: Millis) -> impl Iterator<Item = MarchKey> {
        self.timers.due_by(now)
    }

    pub(super) fn is_due(&self, key: MarchKey, now: Millis) -> bool {
        self.timers.get(key).is_some_and(|due| due <= now)
    }

    /// Counts the changes of marches, and of who owns which sites.
    pub fn revision(&self) -> u64 {
        self.changes.revision()
    }

    /// What has changed after `revision`, as it is at `time`, if all of that is still known.
    pub fn changes_since(
        &self,
        revision: u64,
        rules: &WorldRules,
        grid: Grid,
        time: Millis,
    ) -> Option<impl Iterator<Item = MapChange>> {
        Some(self.changes.since(revision)?.map(move |change| match change {
            Change::SitesOf(player) => MapChange::SitesOf(player.clone()),
            Change::Army(key, id) => match self.marches.get(key) {
                Some(march) => MapChange::Army(march.army(rules, grid, time)),
                None => MapChange::ArmyLeft(id.clone()),
            },
        }))
    }

    /// Observers read one log, so a player's gain or loss of a site goes into it too.
    pub(super) fn log_sites_changed(&mut self, player: &PlayerId) {
        self.changes.push(Change::SitesOf(player.clone()));
    }

    /// Makes observers read the whole map again.
    pub fn log_all_changed(&mut self) {
        self.changes.skip();
    }

    pub(super) fn launches(&self) -> &LaunchCounter {
        &self.launches
    }

    pub(super) fn launches_mut(&mut self) -> &mut LaunchCounter {
        &mut self.launches
    }

    /// Puts a new march on the map.
    pub(super) fn add(&mut self, march: March) -> MarchKey {
        let key = self.insert_unlogged(march);
        self.changes.push(Change::Army(key, self[key].id.clone()));
        key
    }

    /// For a load, after which observers read everything anyway.
    pub(super) fn insert_unlogged(&mut self, march: March) -> MarchKey {
        let key = MarchKey(self.next_key);
        self.next_key += 1;
        self.keys.insert(march.id.clone(), key);
        self.owned.entry(march.owner.clone()).or_default().insert(key);
        self.timers.set(key, march.due());
        self.pursuers.add(key, &march);
        self.marches.insert(key, march);
        key
    }

    /// It must have no followers left, and must have stopped gathering or being a guest.
    pub(super) fn remove(&mut self, key: MarchKey) -> March {
        self.unfollow(key);
        self.timers.set(key, None);
        let march = self.marches.remove(&key).expect("a key is dropped with its march");
        self.changes.push(Change::Army(key, march.id.clone()));
        self.keys.remove(&march.id);
        self.pursuers.remove(key, &march);
        if let Some(keys) = self.owned.get_mut(&march.owner) {
            keys.remove(&key);
        }
        march
    }

    pub fn set_course(&mut self, key: MarchKey, phase: Phase, legs: VecDeque<Leg>) {
        self.unfollow(key);
        let march = self.march_mut(key);
        (march.phase, march.legs) = (phase, legs);
        self.course_changed(key);
    }

    /// Stops a march at the end of its leg.
    pub(super) fn stand(&mut self, key: MarchKey, phase: Phase) {
        self.set_course(key, phase, [Leg::standing(self[key].leg().to)].into());
    }

    pub(super) fn start_next_leg(&mut self, key: MarchKey) {
        self.march_mut(key).legs.pop_front();
        self.course_changed(key);
    }

    pub(super) fn set_home(&mut self, key: MarchKey, home: SiteId) {
        self.march_mut(key).home = home;
    }

    /// The caller goes on to set a new course or to remove the march, which tells observers.
    pub(super) fn apply_battle(&mut self, key: MarchKey, losses: &Counts, loot: &Counts) {
        let march = self.march_mut(key);
        march.troops.remove(losses);
        march.cargo.add(loot);
    }

    /// Indexes scouts under their [`March::followed_army`], and returns that army's key.
    pub(super) fn follow(&mut self, key: MarchKey) -> Option<MarchKey> {
        let army = self.key(self[key].followed_army()?)?;
        self.followers.insert((army, key));
        Some(army)
    }

    pub(super) fn unfollow(&mut self, key: MarchKey) {
        if let Some(army) = self[key].followed_army().and_then(|army| self.key(army)) {
            self.followers.remove(&(army, key));
        }
    }

    pub(super) fn add_gatherer(&mut self, site: SiteKey, key: MarchKey) {
        self.gatherers.insert((site, self.gathering_rank(key), key));
    }

    pub(super) fn remove_gatherer(&mut self, site: SiteKey, key: MarchKey) {
        self.gatherers.remove(&(site, self.gathering_rank(key), key));
    }

    fn gathering_rank(&self, key: MarchKey) -> u32 {
        if let Phase::Gathering { rank, .. } = self[key].phase { rank } else { 0 }
    }

    pub(super) fn attack_order_mut(&mut self, key: MarchKey) -> Option<&mut AttackOrder> {
        if let Errand::Attack(order) = &mut self.march_mut(key).errand { Some(order) } else { None }
    }

    pub(super) fn pursuit_mut(&mut self, key: MarchKey) -> Option<&mut Pursuit> {
        self.pursuers.unscheduled.insert(key);
        if let Errand::Intercept(it) = &mut self.march_mut(key).errand { Some(it) } else { None }
    }

    pub(super) fn add_guest(&mut self, site: SiteKey, key: MarchKey) {
        self.guests.insert((site, key));
    }

    pub(super) fn remove_guest(&mut self, site: SiteKey, key: MarchKey) {
        self.guests.remove(&(site, key));
    }

    /// Takes soldiers from a march that keeps its course.
    pub(super) fn remove_fallen(&mut self, key: MarchKey, fallen: &Counts) {
        self.march_mut(key).troops.remove(fallen);
        self.changes.push(Change::Army(key, self[key].id.clone()));
    }

    pub(super) fn take_cargo(&mut self, key: MarchKey) -> Counts {
        std::mem::take(&mut self.march_mut(key).cargo)
    }

    /// For a gatherer or a pursuer, whose timer depends on other marches too.
    pub(super) fn set_timer(&mut self, key: MarchKey, time: Millis) {
        self.timers.set(key, Some(time));
    }

    /// Adds gathered units to the cargo. The time spent on a unit that is not finished still counts.
    pub(super) fn load_gathered(&mut self, key: MarchKey, gathered: &Counts) {
        let march = self.march_mut(key);
        march.cargo.add(gathered);
        if let Phase::Gathering { since_ms, ms_per_unit, .. } = &mut march.phase {
            *since_ms = *since_ms + ms_per_unit.times(gathered.total());
        }
    }

    /// Brings the timers, the log and the march's followers up to date with its course.
    fn course_changed(&mut self, key: MarchKey) {
        let (leg, mut changed) = (self[key].leg(), vec![key]);
        while let Some(key) = changed.pop() {
            self.timers.set(key, self[key].due());
            self.pursuers.course_changed(key, &self.marches[&key]);
            self.changes.push(Change::Army(key, self[key].id.clone()));
            for follower in self.followers(key) {
                // Scouts may follow each other in a circle. Without this check that would never end.
                if std::mem::replace(&mut self.march_mut(follower).legs[0], leg) != leg {
                    changed.push(follower);
                }
            }
        }
    }

    fn march_mut(&mut self, key: MarchKey) -> &mut March {
        self.marches.get_mut(&key).expect("a key is dropped with its march")
    }
}

impl Index<MarchKey> for MarchTable {
    type Output = March;
    fn index(&self, key: MarchKey) -> &March {
        &self.marches[&key]
    }
}
