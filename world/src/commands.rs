//! World's commands on the map, and their checks. A check changes nothing, and returns what the
//! command will apply. To add a site, the host sends the [`SiteSetup`] itself.

use std::collections::{BTreeMap, VecDeque};

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, ArmyId, Checker, Code, Context, Counts, Leg, Millis, PlayerId, Refusal, SiteId,
    contracts::{HandOverSite, Landmark, MarchPlan},
    events::Conscript,
    limits,
};

use crate::{
    battle::AttackOrder,
    codes,
    map::Map,
    marches::{
        Errand, March, MarchKey, MarchTable, Phase, faster_legs, gathering,
        launch::{self, Order},
        ownership::Transfer,
        pursuit,
    },
    purpose::{Destination, Purpose},
    rules::WorldRules,
    sites::{Site, SiteKey, SiteSetup, SiteTable, can_be_owned, check_contents, check_site},
};

warfog_core::requests! {
    Command "world.march": StartMarch => MarchPlan;
    Command "world.recall": Recall => MarchPlan;
    Command "world.speed_up": SpeedUp => MarchPlan;
    Command "world.add_site": SiteSetup => ();
    Command "world.set_garrison": SetGarrison => ();
    Command "world.adjust": Adjust => ();
    Command "world.set_owner": SetOwner => ();
    Command "world.raze": Raze => ();
}

/// Sends troops out from one of the caller's sites.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false, into)]
#[non_exhaustive]
pub struct StartMarch {
    /// `scout`, `attack`, `gather`, `reinforce`, `intercept` or `station`.
    pub purpose: Purpose,
    /// The site that it leaves.
    #[new(into)]
    pub from: SiteId,
    /// A site; for scouts also a point; for an interception, the id of a visible contact.
    #[new(into)]
    pub to: Destination,
    /// Soldiers by type.
    #[new(into)]
    pub troops: Counts,
    /// Whether the hero goes along.
    #[new(default)]
    #[serde(default)]
    #[setters(generate)]
    pub hero: bool,
    /// How long scouts stand at their target.
    #[new(default)]
    #[serde(default)]
    #[setters(generate)]
    pub hold_ms: Millis,
    /// Whether a won attack takes the site.
    #[new(default)]
    #[serde(default)]
    #[setters(generate)]
    pub capture: bool,
}

/// Turns one of the caller's marches back from where it is, and answers when it will be home.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recall {
    /// The march.
    #[new(into)]
    pub march: ArmyId,
}

/// Makes a march faster for the rest of its way out or home, on a new leg from where it is.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SpeedUp {
    /// The march.
    #[new(into)]
    pub march: ArmyId,
    /// Its new speed as a share of the present one: 200 halves the time left.
    #[schemars(range(min = 101))]
    pub speed_percent: u32,
}

/// Replaces a site's garrison.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false, strip_option)]
#[non_exhaustive]
pub struct SetGarrison {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// Soldiers by type.
    #[new(into)]
    pub troops: Counts,
    /// Whether a hero is there; unchanged by default.
    #[new(default)]
    #[setters(generate)]
    pub hero: Option<bool>,
    /// The walls, 0 to 3; unchanged by default.
    #[new(default)]
    #[setters(generate)]
    pub walls: Option<u8>,
}

/// Adds to or takes from a site's troops and resources. Nothing may fall below zero.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Adjust {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// The change in each troop type.
    #[new(default)]
    #[serde(default)]
    pub troops: BTreeMap<String, i64>,
    /// The change in each resource.
    #[new(default)]
    #[serde(default)]
    pub resources: BTreeMap<String, i64>,
}

impl Adjust {
    /// Sets the change in one troop type.
    #[must_use]
    pub fn troop(mut self, name: &str, change: i64) -> Self {
        self.troops.insert(name.to_owned(), change);
        self
    }

    /// Sets the change in one resource.
    #[must_use]
    pub fn resource(mut self, name: &str, change: i64) -> Self {
        self.resources.insert(name.to_owned(), change);
        self
    }
}

/// Hands a site over peacefully, with all that is in it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetOwner {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// Its new owner, or null for none. It cannot be left out.
    #[serde(deserialize_with = "Option::deserialize")]
    pub owner: Option<PlayerId>,
}

/// Takes a site off the map, with all that is in it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Raze {
    /// The site.
    #[new(into)]
    pub site: SiteId,
}

pub(crate) fn check_march(
    player: &PlayerId,
    command: StartMarch,
    marches: &MarchTable,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Result<March, Refusal> {
    let target = match &command.to {
        Destination::Site(site) => launch::known_site(player, site, sites, ctx),
        Destination::Point(_) => None,
    };
    let (errand, site_at) =
        (errand_of(&command, target.as_ref(), rules)?, target.as_ref().map(|site| site.at));
    let StartMarch { purpose, from, to, troops, hero, .. } = command;
    let order = Order { player, from: &from, to, site_at, errand, troops: &troops, hero };
    launch::check_home(&order, marches, sites, rules)?;
    if purpose == Purpose::Intercept {
        return pursuit::plan(order, marches, sites, map, rules, ctx);
    }
    launch::check_target(&order, target.as_ref(), ctx)?;
    if let Some(target) =
        target.as_ref().filter(|_| matches!(purpose, Purpose::Attack | Purpose::Station))
    {
        launch::check_protection(target, sites, ctx.now())?;
    }
    launch::plan(order, marches, sites, map, rules, ctx.rolls(), ctx.now())
}

fn errand_of(
    &StartMarch { purpose, hold_ms, capture, .. }: &StartMarch,
    target: Option<&Landmark>,
    rules: &WorldRules,
) -> Result<Errand, Refusal> {
    if hold_ms > Millis::ZERO && purpose != Purpose::Scout {
        return Err(Refusal::bad_request("hold_ms: only scouts stand at their target"));
    }
    if let Some(limit) = rules.max_hold_ms.filter(|limit| hold_ms > *limit) {
        let message = format!("hold_ms: scouts stand for at most {limit}, not {hold_ms}");
        return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", limit));
    }
    if capture && purpose != Purpose::Attack {
        return Err(Refusal::bad_request("capture: only an attack takes a site"));
    }
    let owner = target.and_then(|site| site.owner.clone());
    match purpose {
        Purpose::Scout => Ok(Errand::Scout { hold_ms }),
        // An interception gets its own errand once its contact has been looked up.
        Purpose::Attack | Purpose::Intercept => Ok(Errand::Attack(AttackOrder {
            capture,
            sent_against: owner,
            ..AttackOrder::default()
        })),
        Purpose::Station => Ok(Errand::Station { host: owner.unwrap_or_else(PlayerId::barbarian) }),
        Purpose::Gather => Ok(Errand::Gather),
        Purpose::Reinforce => Ok(Errand::Reinforce),
        Purpose::Recon | Purpose::Patrol => Err(Refusal::bad_request(
            "purpose: expected scout, attack, gather or reinforce, or intercept or station",
        )),
    }
}

pub(crate) fn check_recall(
    player: &PlayerId,
    Recall { march }: Recall,
    marches: &MarchTable,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Result<MarchKey, Refusal> {
    let key = marches.find(&march, &player.into())?;
    if marches[key].phase == Phase::Returning {
        let message = format!("{march:?} is on its way home");
        return Err(Refusal::new(codes::ALREADY_RETURNING, message));
    }
    if marches[key].is_committed(rules, ctx.grid(), ctx.now()) {
        let limit = rules.attack_commit_cells;
        let message = format!("{march:?} is within {limit} cells of its target, and attacks");
        return Err(Refusal::new(codes::COMMITTED, message).with("limit", limit));
    }
    Ok(key)
}

pub(crate) fn check_speed_up(
    SpeedUp { march, speed_percent }: SpeedUp,
    marches: &MarchTable,
    ctx: &Context<'_>,
) -> Result<(MarchKey, VecDeque<Leg>), Refusal> {
    let key = marches.find(&march, &Actor::Host)?;
    if speed_percent <= 100 {
        let fault = format!("speed_percent: expected 101 or more, found {speed_percent}");
        return Err(Refusal::bad_request(fault));
    }
    if !marches[key].is_travelling() {
        return Err(Refusal::new(codes::NOT_MOVING, format!("{march:?} stands at its target")));
    }
    Ok((key, faster_legs(&marches[key], speed_percent, ctx.grid(), ctx.now())))
}

pub(crate) fn check_add_site(
    setup: SiteSetup,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Result<Site, Refusal> {
    if sites.key(&setup.id).is_some() {
        let message = format!("another site has the id {:?}", setup.id);
        return Err(Refusal::new(Code::ALREADY_EXISTS, message).with("site", setup.id));
    }
    if let Some(owner) = &setup.owner {
        ctx.roster().find(owner)?;
    }
    let (site, check) = (Site::new(setup, rules, ctx.now()), Checker::default());
    check_site(&site, map, rules, ctx, &check);
    check.finish()?;
    Ok(site)
}

pub(crate) fn check_set_garrison(
    SetGarrison { site, troops, hero, walls }: SetGarrison,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    now: Millis,
) -> Result<(SiteKey, Site), Refusal> {
    edited_copy(&site, marches, sites, rules, now, |site| {
        let check = Checker::default().at("troops");
        rules.check_troops(&troops, &check);
        check.finish()?;
        site.garrison = troops;
        site.heroes = hero.map_or(site.heroes, u32::from);
        site.walls = walls.unwrap_or(site.walls);
        Ok(())
    })
}

pub(crate) fn check_adjust(
    Adjust { site, troops, resources }: Adjust,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    now: Millis,
) -> Result<(SiteKey, Site), Refusal> {
    edited_copy(&site, marches, sites, rules, now, |site| {
        let known = troops.keys().try_for_each(|name| rules.check_troop_type(name));
        known.map_err(|fault| Refusal::bad_request(format!("troops: {fault}")))?;
        adjust(&mut site.garrison, &troops, Code::NOT_ENOUGH_TROOPS)?;
        adjust(&mut site.resources, &resources, codes::NOT_ENOUGH_RESOURCES)
    })
}

/// A site as it would be after `edit`, if it can hold that.
fn edited_copy(
    id: &SiteId,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
    now: Millis,
    edit: impl FnOnce(&mut Site) -> Result<(), Refusal>,
) -> Result<(SiteKey, Site), Refusal> {
    let key = sites.find(id)?;
    let (mut site, check) = (sites[key].clone(), Checker::default());
    site.resources = gathering::stock(key, marches, sites, rules, now).left;
    edit(&mut site)?;
    check_contents(&site, rules, &check);
    check.finish()?;
    Ok((key, site))
}

fn adjust(
    counts: &mut Counts,
    changes: &BTreeMap<String, i64>,
    shortage: Code,
) -> Result<(), Refusal> {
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

pub(crate) fn check_set_owner(
    SetOwner { site, owner }: SetOwner,
    sites: &SiteTable,
    ctx: &Context<'_>,
) -> Result<Transfer, Refusal> {
    let site = sites.find(&site)?;
    if let Some(owner) = &owner {
        ctx.roster().find(owner)?;
        if !can_be_owned(sites[site].kind) {
            let message = "a camp or a resource point has no owner";
            return Err(Refusal::new(Code::INVALID_TARGET, message));
        }
    }
    Ok(Transfer { site, owner, captured: false })
}

/// Another module's order. It is dropped if the site is gone or has no owner.
pub(crate) fn conscript(order: &Conscript, sites: &mut SiteTable, rules: &WorldRules) {
    if let Some(key) = sites.key(&order.site).filter(|&key| sites[key].owner.is_some()) {
        sites.add_troops(key, &rules.militia(order.soldiers), false);
    }
}

/// Another module's order, unless the site is gone or protected, or the player has been removed.
pub(crate) fn check_hand_over(
    order: &HandOverSite,
    sites: &SiteTable,
    ctx: &Context<'_>,
) -> Option<Transfer> {
    let site = sites.key(&order.site).filter(|&site| sites[site].can_be_handed_over(ctx.now()))?;
    let owner = Some(ctx.roster().get(&order.to)?.id.clone());
    Some(Transfer { site, owner, captured: false })
}
