//! Sending a march out: the checks, its id, and the launch.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warfog_core::{
    Code, Context, Counts, Effects, MapPoint, Millis, PlayerId, Refusal, Rolls, SiteId,
    contracts::{Diplomacy, MarchPlan, SiteKind},
};

use crate::{
    Destination, MarchStarted, Purpose, Setback, StartMarch, WorldModule,
    march::{Errand, March, Phase},
    route,
    site::{Site, can_be_owned},
};

/// Marches that one player can have on the map.
const MOST_MARCHES: usize = 100_000;

/// How many marches have left each home for each target in the latest millisecond that had any.
/// With that number in it, an id is unique and still depends on nothing that happened elsewhere.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Launches {
    time_ms: Millis,
    counts: BTreeMap<String, u32>,
}

impl Launches {
    fn way(home: &SiteId, target: Option<&SiteId>, at: MapPoint) -> String {
        target.map_or_else(|| format!("{home}||{at}"), |site| format!("{home}|{site}"))
    }

    fn count(&self, way: &str, now: Millis) -> u32 {
        self.counts.get(way).copied().filter(|_| self.time_ms == now).unwrap_or(0)
    }

    fn note(&mut self, way: String, now: Millis) {
        if std::mem::replace(&mut self.time_ms, now) != now {
            self.counts.clear();
        }
        let count = self.counts.entry(way).or_default();
        *count = count.wrapping_add(1);
    }
}

/// What every launch has in common.
pub(crate) struct Order<'a> {
    pub player: &'a PlayerId,
    pub from: &'a SiteId,
    pub troops: &'a Counts,
    pub hero: bool,
}

impl WorldModule {
    pub(crate) fn check_march(
        &self,
        player: &PlayerId,
        command: StartMarch,
        ctx: &Context<'_>,
    ) -> Result<March, Refusal> {
        let StartMarch { purpose, from, to, troops, hero, hold_ms, capture } = command;
        if hold_ms > Millis::ZERO && purpose != Purpose::Scout {
            return Err(Refusal::bad_request("hold_ms: only scouts stand at their target"));
        }
        if capture && purpose != Purpose::Attack {
            return Err(Refusal::bad_request("capture: only an attack takes a site"));
        }
        let errand = match purpose {
            Purpose::Scout => Errand::Scout { hold_ms },
            Purpose::Attack => Errand::Attack { capture },
            Purpose::Gather => Errand::Gather,
            Purpose::Reinforce => Errand::Reinforce,
            Purpose::Recon | Purpose::Patrol => {
                return Err(Refusal::bad_request(
                    "purpose: expected scout, attack, gather or reinforce",
                ));
            }
        };
        let order = Order { player, from: &from, troops: &troops, hero };
        let home = self.check_order(&order)?;
        let target = match &to {
            Destination::Site(site) => Some(&self.sites[self.sites.find(site)?]),
            Destination::Point(_) => None,
        };
        check_target(&errand, home, target, player, ctx)?;
        self.plan_march(&order, &to, errand, ctx.now(), ctx.rolls())
    }

    /// The home of a march, if it has what the order takes.
    pub(crate) fn check_order(&self, order: &Order<'_>) -> Result<&Site, Refusal> {
        let home = &self.sites[self.sites.find_own(order.from, order.player)?];
        self.rules.check_army(order.troops)?;
        for (name, wanted) in order.troops.iter() {
            let available = home.garrison.get(name);
            if available < wanted {
                let message = format!("{:?} has {available} of {name:?}, not {wanted}", home.id);
                let refusal = Refusal::new(Code::NOT_ENOUGH_TROOPS, message).with("site", &home.id);
                return Err(refusal.with("troop", name).with("available", available));
            }
        }
        if order.hero && home.heroes == 0 {
            let refusal =
                Refusal::new(Code::NOT_ENOUGH_TROOPS, format!("{:?} has no hero", home.id));
            return Err(refusal.with("site", &home.id).with("hero", true));
        }
        if self.marches.count_of(order.player) >= MOST_MARCHES {
            let message = format!("a player has at most {MOST_MARCHES} marches");
            return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", MOST_MARCHES));
        }
        Ok(home)
    }

    pub(crate) fn plan_march(
        &self,
        order: &Order<'_>,
        to: &Destination,
        errand: Errand,
        now: Millis,
        rolls: &Rolls,
    ) -> Result<March, Refusal> {
        let from = self.sites[self.sites.find(order.from)?].at;
        let (target, at) = match to {
            Destination::Site(site) => (Some(site), self.sites[self.sites.find(site)?].at),
            Destination::Point(point) => (None, *point),
        };
        self.map
            .area
            .check_point(at)
            .map_err(|fault| Refusal::bad_request(format!("to: {fault}")))?;
        let corners = route::find(&self.map, from, at)?;
        let way = Launches::way(order.from, target, at);
        let purpose =
            if let Errand::Patrol { .. } = errand { "world.patrol" } else { "world.march" };
        let id = rolls.roll(purpose).id(&way).number(now.get());
        Ok(March {
            id: id.number(self.launches.count(&way, now).into()).token().into(),
            owner: order.player.clone(),
            home: order.from.clone(),
            target: target.cloned(),
            errand,
            troops: order.troops.clone(),
            hero: order.hero,
            cargo: Counts::default(),
            phase: Phase::Outbound,
            legs: route::legs(from, &corners, now, self.rules.march_ms_per_cell),
        })
    }

    pub(crate) fn launch(&mut self, march: March, fx: &mut Effects<'_>) -> MarchPlan {
        let last = march.last_leg();
        self.launches.note(Launches::way(&march.home, march.target.as_ref(), last.to), fx.now());
        if let Some(home) = self.sites.key(&march.home) {
            self.sites[home].garrison.remove(&march.troops);
            self.sites[home].heroes -= u32::from(march.hero);
        }
        fx.publish(MarchStarted {
            player: march.owner.clone(),
            march: march.id.clone(),
            purpose: march.purpose(),
            from: march.home.clone(),
            to: march.target.clone().map_or(last.to.into(), Destination::Site),
            soldiers: march.troops.total(),
            arrives_ms: last.ends_ms,
        });
        let key = self.marches.insert(march);
        self.march_changed(key);
        self.plan_of(key)
    }
}

/// Judges a target by what everybody knows of it. An emptied site passes.
fn check_target(
    errand: &Errand,
    home: &Site,
    target: Option<&Site>,
    player: &PlayerId,
    ctx: &Context<'_>,
) -> Result<(), Refusal> {
    let invalid = |why: &str| Err(Refusal::new(Code::INVALID_TARGET, format!("to: {why}")));
    match (errand, target) {
        (Errand::Scout { .. }, _) => Ok(()),
        (_, None) => invalid("only scouts can go to a point"),
        (Errand::Gather, Some(site)) if site.kind != SiteKind::Resource => {
            invalid("there is something to gather only at a resource point")
        }
        (Errand::Reinforce, Some(site)) if site.owner.as_ref() != Some(player) => {
            Err(Refusal::not_found("site", &site.id))
        }
        (Errand::Reinforce, Some(site)) if site.id == home.id => invalid("they are there already"),
        (Errand::Attack { .. }, Some(site)) if site.kind == SiteKind::Resource => {
            invalid("a resource point is gathered, not attacked")
        }
        (Errand::Attack { capture: true }, Some(site)) if !can_be_owned(site.kind) => {
            invalid("a camp cannot be captured")
        }
        (Errand::Attack { .. }, Some(site)) => match bar_to_attack(player, site, ctx) {
            Some(Setback::AtPeace) => {
                let message =
                    format!("attacking {:?} needs a state of war with its owner", site.id);
                Err(Refusal::new(Code::NOT_AT_WAR, message).with("opponent", &site.owner))
            }
            Some(_) => invalid("the site is the attacker's own or an ally's"),
            None => Ok(()),
        },
        _ => Ok(()),
    }
}

/// Why `player` may not attack a site, if it may not.
pub(crate) fn bar_to_attack(player: &PlayerId, site: &Site, ctx: &Context<'_>) -> Option<Setback> {
    let owner = site.owner.as_ref()?;
    if ctx.roster().allied(player, owner) {
        return Some(Setback::TargetFriendly);
    }
    ctx.get::<dyn Diplomacy>().filter(|wars| !wars.at_war(player, owner)).map(|_| Setback::AtPeace)
}
