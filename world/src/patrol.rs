//! Patrols: harmless marches that give the fog something to show.

use warfog_core::{Context, Effects, MapPoint, PlayerId, Roll, contracts::SiteKind};

use crate::{
    WorldModule,
    agenda::Task,
    launch::Order,
    march::{Errand, March},
    site::Site,
};

/// A patrol's ends are drawn from this many of the nearest candidates.
const NEAREST: usize = 3;

impl WorldModule {
    /// The schedule follows from the clock, so it needs no saving.
    pub(crate) fn fit_patrols(&mut self, fx: &mut Effects<'_>) {
        let next = fx.now().next_multiple(self.rules.patrol_interval_ms);
        self.agenda.set(Task::Patrol, self.rules.patrols_enabled.then_some(next));
        if !self.rules.patrols_enabled {
            for key in self.marches.owned_by(&PlayerId::barbarian()).collect::<Vec<_>>() {
                self.remove_march(key, fx);
            }
        }
    }

    pub(crate) fn send_patrol(&mut self, fx: &mut Effects<'_>) {
        self.fit_patrols(fx);
        if self.marches.count_of(&PlayerId::barbarian()) < self.rules.patrol_max_active as usize
            && let Some(march) = self.plan_patrol(fx)
        {
            let key = self.marches.insert(march);
            self.march_changed(key);
        }
    }

    fn plan_patrol(&self, ctx: &Context<'_>) -> Option<March> {
        let roll =
            |what: &str| ctx.rolls().roll("world.patrol_plan").number(ctx.now().get()).id(what);
        let humans = ctx.roster().iter().filter(|member| !member.ai);
        let settled: Vec<_> =
            humans.filter(|m| self.sites.owned_by(&m.id).next().is_some()).collect();
        let sites: Vec<_> = self.sites.owned_by(&roll("player").pick(&settled)?.id).collect();
        let near = self.sites[*roll("site").pick(&sites)?].at;

        let (least, most) = (self.rules.patrol_soldiers_min, self.rules.patrol_soldiers_max);
        let soldiers = u64::from(least) + roll("soldiers").below(u64::from(most - least) + 1);
        let (player, troops) = (&PlayerId::barbarian(), &self.rules.militia(soldiers));
        let is_ai = |owner: &PlayerId| ctx.roster().get(owner).is_some_and(|member| member.ai);
        let homes = self.nearest(near, roll("home"), |site| {
            site.kind == SiteKind::Settlement && site.owner.as_ref().is_none_or(is_ai)
        });
        // Later candidates stand in when water or mountains part the first.
        homes.into_iter().find_map(|home| {
            let targets = self.nearest(near, roll("target"), |site| {
                matches!(site.kind, SiteKind::Settlement | SiteKind::Camp) && site.id != home.id
            });
            let order = Order { player, from: &home.id, troops, hero: false };
            targets.into_iter().find_map(|target| {
                let errand = Errand::Patrol { origin: home.at };
                self.plan_march(&order, &target.id.clone().into(), errand, ctx.now(), ctx.rolls())
                    .ok()
            })
        })
    }

    /// The nearest sites that `fit`, starting with the one that `roll` picks.
    fn nearest(&self, to: MapPoint, roll: Roll, fits: impl Fn(&Site) -> bool) -> Vec<&Site> {
        let mut sites: Vec<_> = self.sites.iter().filter(|site| fits(site)).collect();
        sites.sort_by_cached_key(|site| site.at.distance(to));
        sites.truncate(NEAREST);
        let first = roll.below(sites.len() as u64) as usize;
        sites.rotate_left(first);
        sites
    }
}
