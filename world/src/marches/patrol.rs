//! Patrols: harmless marches that give the fog something to show.

use warfog_core::{Context, Effects, Grid, MapPoint, Millis, PlayerId, Roll, contracts::SiteKind};

use super::{
    cancel::remove_march,
    launch::{self, Order},
    march::{Errand, March},
    table::MarchTable,
};
use crate::{
    map::Map,
    rules::WorldRules,
    sites::{Site, SiteTable},
};

/// A patrol's home and its target are each drawn from this many of the nearest sites.
const CANDIDATES: usize = 3;

/// When the next patrol may leave. That follows from the clock, so it is not saved.
#[derive(Default)]
pub(crate) struct Patrols {
    next_launch_ms: Option<Millis>,
}

impl Patrols {
    pub fn next_due(&self) -> Option<Millis> {
        self.next_launch_ms
    }

    /// At most how many leave within `span`.
    pub fn launches_in(span: Millis, rules: &WorldRules) -> u64 {
        if rules.patrols_enabled { span.get() / rules.patrol_interval_ms.get() } else { 0 }
    }

    /// Follows the rules in force. If patrols are off, those that are out are removed.
    pub fn fit(
        &mut self,
        marches: &mut MarchTable,
        sites: &mut SiteTable,
        map: &Map,
        rules: &WorldRules,
        fx: &mut Effects<'_>,
    ) {
        self.schedule(rules, fx.now());
        if !rules.patrols_enabled {
            for key in marches.owned_by(&PlayerId::barbarian()).collect::<Vec<_>>() {
                remove_march(key, marches, sites, map, rules, fx);
            }
        }
    }

    /// Sends the patrol that is due, if there is room and a route for one.
    pub fn launch(
        &mut self,
        marches: &mut MarchTable,
        sites: &SiteTable,
        map: &Map,
        rules: &WorldRules,
        ctx: &Context<'_>,
    ) {
        self.schedule(rules, ctx.now());
        if marches.count_of(&PlayerId::barbarian()) < rules.patrol_max_active as usize
            && let Some(march) = plan(marches, sites, map, rules, ctx)
        {
            marches.add(march);
        }
    }

    fn schedule(&mut self, rules: &WorldRules, now: Millis) {
        self.next_launch_ms =
            rules.patrols_enabled.then(|| now.next_multiple(rules.patrol_interval_ms));
    }
}

fn plan(
    marches: &MarchTable,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Option<March> {
    let roll = |what: &str| ctx.rolls().roll("world.patrol_plan").number(ctx.now().get()).id(what);
    let humans: Vec<_> = ctx
        .roster()
        .iter()
        .filter(|member| member.is_human() && sites.has_any(&member.id))
        .collect();
    let own_sites: Vec<_> = sites.owned_by(&roll("player").pick(&humans)?.id).collect();
    let centre = sites[*roll("site").pick(&own_sites)?].at;

    let (least, most) = (rules.patrol_soldiers_min, rules.patrol_soldiers_max);
    let soldiers = u64::from(least) + roll("soldiers").below(u64::from(most - least) + 1);
    let (player, troops) = (&PlayerId::barbarian(), &rules.militia(soldiers));
    let is_ai = |owner: &PlayerId| ctx.roster().get(owner).is_some_and(|member| !member.is_human());
    let homes = sites
        .iter()
        .filter(|site| site.kind == SiteKind::Settlement && site.owner.as_ref().is_none_or(is_ai));
    // The other candidates are tried when water or mountains separate the first pair.
    candidates(homes, centre, roll("home"), map.grid()).into_iter().find_map(|home| {
        let targets = sites.iter().filter(|site| {
            matches!(site.kind, SiteKind::Settlement | SiteKind::Camp) && site.id != home.id
        });
        candidates(targets, centre, roll("target"), map.grid()).into_iter().find_map(|target| {
            let (to, errand) = (target.id.clone().into(), Errand::Patrol { origin: home.at });
            let site_at = Some(target.at);
            let order = Order { player, from: &home.id, to, site_at, errand, troops, hero: false };
            launch::plan(order, marches, sites, map, rules, ctx.rolls(), ctx.now()).ok()
        })
    })
}

/// The sites nearest to `centre`, starting with the one that `roll` picks.
fn candidates<'a>(
    sites: impl Iterator<Item = &'a Site>,
    centre: MapPoint,
    roll: Roll,
    grid: Grid,
) -> Vec<&'a Site> {
    let mut sites: Vec<_> = sites.collect();
    sites.sort_by_cached_key(|site| grid.distance(site.at, centre));
    sites.truncate(CANDIDATES);
    let first = roll.below(sites.len() as u64) as usize;
    sites.rotate_left(first);
    sites
}
