//! Sending a march out: the checks, its route and id, and the launch.

use warfog_core::{
    Code, Context, Counts, Effects, MapPoint, Millis, PlayerId, Refusal, Rolls, SiteId, Standing,
    contracts::{KnownSites, Landmark, MarchPlan, SiteKind},
};

use super::{
    launch_counter::trip_name,
    march::{Errand, March, Phase},
    table::MarchTable,
};
use crate::{
    battle::why_not_attack,
    codes,
    events::{MarchStarted, Setback},
    map::{Map, find_route, timed_legs},
    purpose::Destination,
    rules::WorldRules,
    sites::{SiteTable, can_be_owned},
};

/// Marches that one player can have on the map.
const MAX_MARCHES: usize = 100_000;

/// A march that is wanted: by a player, by another module, or as a patrol.
pub(crate) struct Order<'a> {
    pub player: &'a PlayerId,
    pub from: &'a SiteId,
    pub to: Destination,
    /// Where that site is, as far as the player knows.
    pub site_at: Option<MapPoint>,
    pub errand: Errand,
    pub troops: &'a Counts,
    pub hero: bool,
}

/// Refuses an order unless its home is the player's own, and has the troops for it.
pub(crate) fn check_home(
    order: &Order<'_>,
    marches: &MarchTable,
    sites: &SiteTable,
    rules: &WorldRules,
) -> Result<(), Refusal> {
    let home = &sites[sites.find_own(order.from, order.player)?];
    rules.check_army(order.troops)?;
    for (name, wanted) in order.troops.iter() {
        let available = home.garrison.get(name);
        if available < wanted {
            let message = format!("{:?} has {available} of {name:?}, not {wanted}", home.id);
            let refusal = Refusal::new(Code::NOT_ENOUGH_TROOPS, message).with("site", &home.id);
            return Err(refusal.with("troop", name).with("available", available));
        }
    }
    if order.hero && home.heroes == 0 {
        let refusal = Refusal::new(Code::NOT_ENOUGH_TROOPS, format!("{:?} has no hero", home.id));
        return Err(refusal.with("site", &home.id).with("hero", true));
    }
    if marches.count_of(order.player) >= MAX_MARCHES {
        let message = format!("a player has at most {MAX_MARCHES} marches");
        return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", MAX_MARCHES));
    }
    Ok(())
}

/// A site as `player` knows it. Everybody knows that a player who is out of the game owns nothing.
pub(crate) fn known_site(
    player: &PlayerId,
    id: &SiteId,
    sites: &SiteTable,
    ctx: &Context<'_>,
) -> Option<Landmark> {
    let Some(known) = <dyn KnownSites>::if_hidden(ctx) else {
        return sites.get(id).map(|site| site.landmark());
    };
    let mut site = known.known_site(player, id)?;
    let standing = |owner: &PlayerId| ctx.roster().get(owner).map(|member| member.standing);
    site.owner.take_if(|owner| standing(owner) != Some(Standing::Playing));
    Some(site)
}

/// Judges a target by its [`known_site`]. An emptied site passes, since a refusal would tell the
/// player that it is empty.
pub(crate) fn check_target(
    order: &Order<'_>,
    known: Option<&Landmark>,
    ctx: &Context<'_>,
) -> Result<(), Refusal> {
    let target = match &order.to {
        Destination::Site(site) => Some(known.ok_or_else(|| Refusal::not_found("site", site))?),
        Destination::Point(_) => None,
    };
    let invalid = |why: &str| Err(Refusal::new(Code::INVALID_TARGET, format!("to: {why}")));
    match (&order.errand, target) {
        (Errand::Scout { .. }, _) => Ok(()),
        (_, None) => invalid("only scouts can go to a point"),
        (Errand::Gather, Some(site)) if site.kind != SiteKind::Resource => {
            invalid("there is something to gather only at a resource point")
        }
        (Errand::Reinforce, Some(site)) if site.owner.as_ref() != Some(order.player) => {
            Err(Refusal::not_found("site", &site.id))
        }
        (Errand::Reinforce, Some(site)) if site.id == *order.from => {
            invalid("they are there already")
        }
        (Errand::Station { host }, _)
            if host == order.player || !ctx.allied(order.player, host) =>
        {
            invalid("troops are stationed only at an ally's site")
        }
        (Errand::Attack(_), Some(site)) if site.kind == SiteKind::Resource => {
            invalid("a resource point is gathered, not attacked")
        }
        (Errand::Attack(attack), Some(site)) if attack.capture && !can_be_owned(site.kind) => {
            invalid("a camp cannot be captured")
        }
        (Errand::Attack(_), Some(site)) => {
            match why_not_attack(order.player, site.owner.as_ref(), ctx) {
                Some(Setback::AtPeace) => {
                    let message =
                        format!("attacking {:?} needs a state of war with its owner", site.id);
                    Err(Refusal::new(Code::NOT_AT_WAR, message).with("opponent", &site.owner))
                }
                Some(_) => invalid("the site is the attacker's own or an ally's"),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

/// Refuses to attack a newcomer's home, or to shelter in it. Whoever knows a site may know of its
/// protection.
pub(crate) fn check_protection(
    known: &Landmark,
    sites: &SiteTable,
    now: Millis,
) -> Result<(), Refusal> {
    let site = sites.get(&known.id).filter(|site| site.owner == known.owner && site.at == known.at);
    let Some(until_ms) = site.and_then(|site| site.protection(now)) else { return Ok(()) };
    let message = format!("{:?} is a newcomer's home, and is protected until {until_ms}", known.id);
    Err(Refusal::new(codes::PROTECTED, message).with("until_ms", until_ms))
}

/// The march that an order would start now, with its route and its id.
pub(crate) fn plan(
    order: Order<'_>,
    marches: &MarchTable,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    rolls: &Rolls,
    now: Millis,
) -> Result<March, Refusal> {
    let from = sites[sites.find(order.from)?].at;
    let (target, to) = match order.to {
        Destination::Site(site) => {
            let at = order.site_at.ok_or_else(|| Refusal::not_found("site", &site))?;
            (Some(site), at)
        }
        Destination::Point(point) => (None, point),
    };
    map.terrain.check_point(to).map_err(|fault| Refusal::bad_request(format!("to: {fault}")))?;
    let waypoints = find_route(map, from, to)?;
    let trip = trip_name(order.from, target.as_ref(), to);
    let is_patrol = matches!(order.errand, Errand::Patrol { .. });
    let roll = rolls.roll(if is_patrol { "world.patrol" } else { "world.march" });
    let earlier = marches.launches().count(&trip, now);
    Ok(March {
        id: roll.id(&trip).number(now.get()).number(earlier.into()).token().into(),
        owner: order.player.clone(),
        home: order.from.clone(),
        target,
        errand: order.errand,
        troops: order.troops.clone(),
        hero: order.hero,
        cargo: Counts::default(),
        phase: Phase::Outbound,
        legs: timed_legs(from, &waypoints, now, rules.ms_per_cell(order.troops), map.grid()),
    })
}

/// Takes a planned march's soldiers out of its home's garrison, and puts it on the map.
pub(crate) fn launch(
    march: March,
    marches: &mut MarchTable,
    sites: &mut SiteTable,
    fx: &mut Effects<'_>,
) -> MarchPlan {
    let (last, plan) = (march.last_leg(), march.plan());
    let trip = trip_name(&march.home, march.target.as_ref(), last.to);
    marches.launches_mut().increment(trip, fx.now());
    if let Some(home) = sites.key(&march.home) {
        sites.remove_troops(home, &march.troops, march.hero);
    }
    if matches!(march.errand, Errand::Attack(_) | Errand::Intercept(_)) {
        sites.end_protection(&march.owner);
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
    marches.add(march);
    plan
}
