//! World's save section.

use serde::{Deserialize, Serialize};
use warfog_core::{
    Checker, Context, Counts, check_id,
    contracts::{SiteKind, WatchTarget},
};

use crate::{
    MapSetup, WorldModule, WorldRules,
    field::SavedField,
    launch::Launches,
    map::Map,
    march::{Errand, March, MarchKey, Phase},
    site::Site,
};

/// Sites stand in the order they were added, and marches in the order of their launch.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved<S = Site, M = March> {
    map: MapSetup,
    sites: Vec<S>,
    marches: Vec<M>,
    launches: Launches,
    field: SavedField,
}

impl WorldModule {
    pub(crate) fn saved(&self) -> Saved<&Site, &March> {
        Saved {
            map: self.map.to_setup(),
            sites: self.sites.iter().collect(),
            marches: self.marches.iter().map(|(_, march)| march).collect(),
            launches: self.launches.clone(),
            field: self.field.save(),
        }
    }

    pub(crate) fn read_saved(&mut self, saved: Saved, ctx: &Context<'_>, check: &Checker) {
        self.map = Map::read(&saved.map, &check.at("map"));
        self.launches = saved.launches;
        self.field.restore(saved.field, ctx, &check.at("field"));
        for (index, site) in saved.sites.into_iter().enumerate() {
            self.admit_site(site, ctx, &check.at("sites").at(index));
        }
        let mut keys = Vec::new();
        for (index, march) in saved.marches.into_iter().enumerate() {
            let check = check.at("marches").at(index);
            self.rules.check_troops(&march.troops, &check.at("troops"));
            if check.accept(self.check_saved_march(&march)).is_some() {
                keys.push((self.marches.insert(march), index));
            }
        }
        for (key, index) in keys {
            if !self.resume(key) {
                check.at("marches").at(index).error("what it is busy with is not there");
            }
        }
    }

    fn check_saved_march(&self, march: &March) -> Result<(), String> {
        let ensure = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(fault.to_owned()) };
        check_id(march.id.as_str())?;
        ensure(self.marches.key(&march.id).is_none(), "another march has its id")?;
        ensure(!march.troops.is_empty(), "it has no soldiers")?;
        let has_home = self.sites.owned_by(&march.owner).next().is_some();
        ensure(
            if march.is_patrol() { march.owner.is_barbarian() } else { has_home },
            "it has no home",
        )?;
        ensure(
            march.legs.len() == 1 || march.is_under_way() && !march.legs.is_empty(),
            "it has no leg",
        )?;
        for leg in &march.legs {
            self.map.area.check_point(leg.from).and(self.map.area.check_point(leg.to))?;
            ensure(leg.starts_ms <= leg.ends_ms, "a leg ends before it starts")?;
        }
        if let Errand::Patrol { origin } = march.errand {
            self.map.area.check_point(origin)?;
        }
        let fits = match march.phase {
            Phase::Outbound | Phase::Returning => true,
            Phase::Waiting { .. } => {
                matches!(march.errand, Errand::Watch { target: WatchTarget::Army(_), .. })
            }
            Phase::Holding { .. } => {
                matches!(march.errand, Errand::Scout { .. } | Errand::Watch { .. })
            }
            Phase::Gathering { ms_per_unit, .. } => {
                march.errand == Errand::Gather && ms_per_unit.get() > 0
            }
        };
        ensure(fits, "its phase does not fit its errand")
    }

    /// Ties a march again to the army that it follows or the point where it gathers.
    fn resume(&mut self, key: MarchKey) -> bool {
        if self.marches[key].quarry().is_some() {
            return self.marches.follow(key).is_some_and(|army| army != key);
        }
        if let Phase::Gathering { .. } = self.marches[key].phase {
            let site = self.site_under(&self.marches[key]);
            let point = site.filter(|&site| self.sites[site].kind == SiteKind::Resource);
            return point.is_some_and(|site| self.sites[site].gatherers.insert(key));
        }
        true
    }

    /// Reports the first troop type that is on the map and not in `rules`.
    pub(crate) fn check_troops_in_use(&self, rules: &WorldRules, check: &Checker) {
        let refills =
            self.sites.iter().filter_map(|site| Some(&site.cycle.as_ref()?.full_garrison));
        let garrisons = self.sites.iter().map(|site| &site.garrison).chain(refills);
        let armies = self.marches.iter().map(|(_, march)| &march.troops);
        let mut in_use = garrisons.chain(armies).flat_map(Counts::iter).map(|(name, _)| name);
        if let Some(name) = in_use.find(|name| !rules.troops.contains_key(*name)) {
            check.at("troops").at(name).error("it cannot be removed while there are such soldiers");
        }
    }
}
