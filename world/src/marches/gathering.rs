//! Gathering at a resource point.
//!
//! Each gatherer takes one unit every `gather_ms_per_unit`. There is no timer for each unit. What a
//! march has gathered is a function of time, and is loaded into its cargo only when something
//! happens at the site.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{Context, Counts, Effects, Millis, contracts::SiteKind};

use super::{
    march::{March, MarchKey, Phase},
    movement::go_home,
    table::MarchTable,
    ties::player_rank,
};
use crate::{
    events::{GatherEnded, Setback},
    map::Map,
    proportion::proportional_part,
    rules::WorldRules,
    sites::{Site, SiteKey, SiteTable},
};

/// How a site's stock is divided at one moment.
pub(crate) struct Stock {
    /// What nobody has gathered yet.
    pub left: Counts,
    /// What each gatherer has taken that is not yet in its cargo.
    pub gathered: Vec<(MarchKey, Counts)>,
}

/// How fast one march gathers, and how much more it can carry.
struct Progress {
    since_ms: Millis,
    ms_per_unit: Millis,
    free_capacity: u64,
}

impl Progress {
    /// A march that is not gathering makes none.
    fn of(march: &March, rules: &WorldRules) -> Self {
        let (since_ms, ms_per_unit) = match march.phase {
            Phase::Gathering { since_ms, ms_per_unit, .. } => (since_ms, ms_per_unit),
            _ => (Millis::MAX, Millis::MAX),
        };
        let free_capacity = rules.capacity(&march.troops).saturating_sub(march.cargo.total());
        Self { since_ms, ms_per_unit, free_capacity }
    }

    /// The units that it would have by `time` from an endless stock.
    fn units_by(&self, time: Millis) -> u64 {
        ((time - self.since_ms).get() / self.ms_per_unit.get()).min(self.free_capacity)
    }

    fn full_at(&self) -> Millis {
        self.since_ms + self.ms_per_unit.times(self.free_capacity)
    }
}

/// When a gatherer will be full, if the stock lasts.
pub(crate) fn full_at(march: &March, rules: &WorldRules) -> Millis {
    Progress::of(march, rules).full_at()
}

/// The stock of any site at `time`. The last units go to the first of its gatherers.
pub(crate) fn stock(
    site: SiteKey,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    time: Millis,
) -> Stock {
    let mut left = sites.resources_at(site, time);
    let gathered = marches.gatherers(site).map(|key| {
        let taken = proportional_part(&left, Progress::of(&marches[key], rules).units_by(time));
        left.remove(&taken);
        (key, taken)
    });
    let gathered = gathered.collect();
    Stock { left, gathered }
}

/// What each gatherer among `keys`, and each other one at its site, has taken and not yet loaded.
pub(crate) fn gathered_by(
    keys: &[MarchKey],
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    time: Millis,
) -> BTreeMap<MarchKey, Counts> {
    let all = keys.iter().map(|&key| &marches[key]);
    let gatherers = all.filter(|march| matches!(march.phase, Phase::Gathering { .. }));
    let places = BTreeSet::from_iter(gatherers.filter_map(|march| march.reached_site(sites)));
    places.into_iter().flat_map(|site| stock(site, marches, sites, rules, time).gathered).collect()
}

pub(super) fn start(
    key: MarchKey,
    site: SiteKey,
    marches: &mut MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Result<(), Setback> {
    if sites[site].kind != SiteKind::Resource {
        return Err(Setback::TargetGone);
    }
    if sites[site].resources.is_empty() {
        return Err(Setback::TargetEmpty);
    }
    let rank = player_rank(&marches[key].owner, ctx, |roll| roll.id(&sites[site].id));
    let (since_ms, ms_per_unit) = (ctx.now(), rules.gather_ms_per_unit);
    marches.stand(key, Phase::Gathering { since_ms, ms_per_unit, rank });
    marches.add_gatherer(site, key);
    match marches.gathering_sites.join(site, sites[site].resources.total(), ms_per_unit, since_ms) {
        Some(spent_ms) => marches.set_timer(key, full_at(&marches[key], rules).min(spent_ms)),
        None => schedule(site, marches, sites, rules),
    }
    Ok(())
}

/// A gatherer is full, or there is nothing left.
pub(super) fn finish(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    map: &Map,
    rules: &WorldRules,
    fx: &mut Effects<'_>,
) {
    stop(key, marches, sites, rules, fx.now());
    let march = &marches[key];
    if let Some(site) = march.target.clone() {
        let (player, cargo) = (march.owner.clone(), march.cargo.clone());
        fx.publish(GatherEnded { player, march: march.id.clone(), site, cargo });
    }
    go_home(key, marches, sites, map, rules, fx.now());
}

/// The march keeps what it has gathered.
pub(super) fn stop(
    key: MarchKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    rules: &WorldRules,
    now: Millis,
) {
    let Some(site) = marches[key].reached_site(sites) else { return };
    let since_ms = Progress::of(&marches[key], rules).since_ms;
    if marches.gathering_sites.leave_after_another(site, since_ms, now) {
        return marches.remove_gatherer(site, key);
    }
    load_cargoes(site, marches, sites, rules, now);
    marches.remove_gatherer(site, key);
    if sites[site].resources.is_empty() && sites[site].refills_ms().is_none() {
        sites.deplete(site, rules, now);
    }
    schedule(site, marches, sites, rules);
    marches.gathering_sites.loaded(site, now);
}

/// A site's own timer has run out. Gatherers keep what they have taken until now.
pub(crate) fn refill_or_expire(
    site: SiteKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    rules: &WorldRules,
    now: Millis,
) {
    load_cargoes(site, marches, sites, rules, now);
    match sites[site].refills_ms() {
        Some(_) => sites.refill(site, rules, now),
        None => sites.deplete(site, rules, now),
    }
    schedule(site, marches, sites, rules);
}

/// Gives a site the contents of an edited copy. Gatherers keep what they have taken until now.
pub(crate) fn replace_contents(
    site: SiteKey,
    edited: Site,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    rules: &WorldRules,
    now: Millis,
) {
    load_cargoes(site, marches, sites, rules, now);
    sites.replace_contents(site, edited, now);
    schedule(site, marches, sites, rules);
}

/// Sets every gatherer's timer, after a load or a change of what soldiers can carry.
pub(crate) fn schedule_all(marches: &mut MarchTable, sites: &SiteTable, rules: &WorldRules) {
    for site in marches.gathered_sites() {
        schedule(site, marches, sites, rules);
    }
}

/// Moves what has been gathered so far from the site into the cargoes.
pub(super) fn load_cargoes(
    site: SiteKey,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    rules: &WorldRules,
    now: Millis,
) {
    for (key, gathered) in stock(site, marches, sites, rules, now).gathered {
        sites.remove_resources(site, &gathered, now);
        marches.load_gathered(key, &gathered);
    }
}

/// Sets the timer of each gatherer at a site to when it is full or the stock is spent.
pub(crate) fn schedule(
    site: SiteKey,
    marches: &mut MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
) {
    let gatherers: Vec<_> =
        marches.gatherers(site).map(|key| (key, Progress::of(&marches[key], rules))).collect();
    let all_full = gatherers.iter().map(|(_, it)| it.full_at()).max().unwrap_or_default();
    let stock = sites[site].resources.total();
    let is_spent = |time: u64| {
        let units = gatherers.iter().map(|(_, progress)| progress.units_by(time.into()));
        units.fold(0, u64::saturating_add) >= stock
    };
    // A binary search for the first moment at which it is spent.
    let (mut low, mut high) = (0, all_full.get());
    if !is_spent(high) {
        [low, high] = [Millis::MAX.get(); 2];
    }
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if is_spent(middle) { (low, middle) } else { (middle + 1, high) };
    }
    for (key, progress) in &gatherers {
        marches.set_timer(*key, progress.full_at().min(high.into()));
    }
    let paces = gatherers.iter().map(|(_, progress)| (progress.since_ms, progress.ms_per_unit));
    marches.gathering_sites.scheduled(site, high.into(), paces);
}
