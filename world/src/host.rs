//! The host's commands for sites and garrisons.

use std::collections::BTreeMap;

use warfog_core::{
    Checker, Code, Context, Counts, Effects, Host, PlayerId, Refusal,
    events::{Conscript, SiteAdded, SiteRazed},
    limits,
};

use crate::{
    Adjust, Raze, SetGarrison, SetOwner, Setback, SiteSetup, WorldModule,
    agenda::Task,
    codes,
    site::{Site, SiteKey, can_be_owned},
};

type Checked<T> = Result<T, Refusal>;

impl WorldModule {
    pub(crate) fn check_add_site(
        &self,
        _: &Host,
        setup: SiteSetup,
        ctx: &Context<'_>,
    ) -> Checked<Site> {
        if self.sites.key(&setup.id).is_some() {
            let message = format!("another site has the id {:?}", setup.id);
            return Err(Refusal::new(Code::ALREADY_EXISTS, message).with("site", setup.id));
        }
        if let Some(owner) = &setup.owner {
            ctx.roster().find(owner)?;
        }
        let (site, check) = (Site::new(setup, &self.rules, ctx.now()), Checker::default());
        self.check_site(&site, ctx, &check);
        check.finish()?;
        Ok(site)
    }

    pub(crate) fn add_site(&mut self, site: Site, fx: &mut Effects<'_>) {
        let owner = site.owner.clone();
        fx.publish(SiteAdded::new(site.landmark()));
        let key = self.sites.insert(site);
        self.plan_site(key);
        self.site_gained(owner.as_ref(), fx);
    }

    pub(crate) fn check_set_garrison(
        &self,
        _: &Host,
        SetGarrison { site, troops, hero, walls }: SetGarrison,
        ctx: &Context<'_>,
    ) -> Checked<(SiteKey, Site)> {
        self.check_restock(self.sites.find(&site)?, ctx, |site| {
            let check = Checker::default().at("troops");
            self.rules.check_troops(&troops, &check);
            check.finish()?;
            site.garrison = troops;
            site.heroes = hero.map_or(site.heroes, u32::from);
            site.walls = walls.unwrap_or(site.walls);
            Ok(())
        })
    }

    pub(crate) fn check_adjust(
        &self,
        _: &Host,
        Adjust { site, troops, resources }: Adjust,
        ctx: &Context<'_>,
    ) -> Checked<(SiteKey, Site)> {
        self.check_restock(self.sites.find(&site)?, ctx, |site| {
            let known = troops.keys().try_for_each(|name| self.rules.check_type(name));
            known.map_err(|fault| Refusal::bad_request(format!("troops: {fault}")))?;
            adjust(&mut site.garrison, &troops, Code::NOT_ENOUGH_TROOPS)?;
            adjust(&mut site.resources, &resources, codes::NOT_ENOUGH_RESOURCES)
        })
    }

    /// A site as it would be after `change`.
    fn check_restock(
        &self,
        key: SiteKey,
        ctx: &Context<'_>,
        change: impl FnOnce(&mut Site) -> Checked<()>,
    ) -> Checked<(SiteKey, Site)> {
        let (mut site, check) = (self.sites[key].clone(), Checker::default());
        site.resources = self.harvest(key, ctx.now()).0;
        change(&mut site)?;
        site.check_contents(&self.rules, &check);
        check.finish()?;
        Ok((key, site))
    }

    pub(crate) fn restock(&mut self, (key, site): (SiteKey, Site), fx: &mut Effects<'_>) {
        self.settle_harvest(key, fx.now());
        self.sites[key] = site;
        self.plan_site(key);
    }

    pub(crate) fn check_set_owner(
        &self,
        _: &Host,
        SetOwner { site, owner }: SetOwner,
        ctx: &Context<'_>,
    ) -> Checked<(SiteKey, Option<PlayerId>)> {
        let key = self.sites.find(&site)?;
        if let Some(owner) = &owner {
            ctx.roster().find(owner)?;
            if !can_be_owned(self.sites[key].kind) {
                return Err(Refusal::new(
                    Code::INVALID_TARGET,
                    "a camp or a resource point has no owner",
                ));
            }
        }
        Ok((key, owner))
    }

    pub(crate) fn set_owner(
        &mut self,
        (key, owner): (SiteKey, Option<PlayerId>),
        fx: &mut Effects<'_>,
    ) {
        self.change_owner(key, owner, false, fx);
    }

    pub(crate) fn check_raze(
        &self,
        _: &Host,
        Raze { site }: Raze,
        _: &Context<'_>,
    ) -> Checked<SiteKey> {
        self.sites.find(&site)
    }

    pub(crate) fn raze(&mut self, key: SiteKey, fx: &mut Effects<'_>) {
        let landmark = self.sites[key].landmark();
        let owner = landmark.owner.clone();
        fx.publish(SiteRazed::new(landmark));
        for march in self.sites[key].gatherers.clone() {
            self.turn_back(march, Setback::TargetGone, fx);
        }
        self.agenda.set(Task::Site(key), None);
        self.sites.remove(key);
        self.site_lost(owner.as_ref(), fx);
    }

    pub(crate) fn conscript(&mut self, order: &Conscript, _: &mut Effects<'_>) {
        if let Some(key) =
            self.sites.key(&order.site).filter(|&key| self.sites[key].owner.is_some())
        {
            self.sites[key].garrison.add(&self.rules.militia(order.soldiers));
        }
    }
}

fn adjust(counts: &mut Counts, changes: &BTreeMap<String, i64>, shortage: Code) -> Checked<()> {
    for (name, &change) in changes {
        let (available, limit) = (counts.get(name), limits::COUNT);
        match available.checked_add_signed(change) {
            Some(amount @ ..=limits::COUNT) => counts.set(name, amount),
            Some(_) => {
                let message = format!("a site holds at most {limit} of {name:?}");
                return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", limit));
            }
            None => {
                let message = format!("the site has {available} of {name:?}, too few for {change}");
                return Err(Refusal::new(shortage, message)
                    .with("name", name)
                    .with("available", available));
            }
        }
    }
    Ok(())
}
