//! Where scouts are sent, and for how long.

use warfog_core::{
    Area, Code, Context, Counts, Effects, Leg, MapPoint, Millis, PlayerId, Refusal,
    contracts::{
        Contact, Landmark, MarchPlan, MarchSpeeds, Marches, Quarry, ReconSubject, WatchOrder,
        WatchTarget,
    },
};

use crate::{
    contacts::{KnownCourse, Sighting},
    events::ReconStarted,
    rules::IntelligenceRules,
};

/// The order for World, and the march that World would make of it.
pub(crate) type ReconPlan = (WatchOrder, MarchPlan);

/// A recon whose target is yet to be looked up.
pub(crate) struct ReconOrder<'a> {
    pub player: &'a PlayerId,
    pub home: Landmark,
    pub troops: Counts,
    pub level: u8,
    pub rules: &'a IntelligenceRules,
    pub marches: &'a dyn Marches,
}

impl ReconOrder<'_> {
    pub(crate) fn plan_for_site(
        &self,
        site: Landmark,
        ctx: &Context<'_>,
    ) -> Result<ReconPlan, Refusal> {
        if site.owner.as_ref() == Some(self.player) {
            return Err(invalid_target("the site is the player's own"));
        }
        self.plan(
            ReconSubject::Site(site.kind),
            WatchTarget::Site(site.id),
            self.rules.remembers_sites().then_some(site.at),
            ctx,
        )
    }

    /// Sends the scouts to the first point of the army's known course where they can meet it.
    pub(crate) fn plan_for_army(
        &self,
        (contact, sighting): (&Contact, &Sighting),
        observation_level: u8,
        map: Area,
        ctx: &Context<'_>,
    ) -> Result<ReconPlan, Refusal> {
        let reach =
            self.rules.army_radius.max(1) * self.rules.milli_cells_at_level(observation_level);
        let (usual, grid, true_army) =
            (self.marches.ms_per_cell(), ctx.grid(), sighting.true_army());
        let known_as = Some(contact.army.clone()).filter(|known| known != true_army);
        let meet_at = |course: Leg, time: Millis| {
            let mut quarry =
                Quarry::new(true_army.clone(), grid.position(course, time), time, reach);
            quarry.known_as.clone_from(&known_as);
            self.plan(ReconSubject::Army, WatchTarget::Army(quarry), None, ctx)
        };
        let course @ KnownCourse { shown, expected, .. } =
            &KnownCourse::new(contact, sighting, usual, map, grid);
        let pace = ctx.get::<dyn MarchSpeeds>().map_or(usual, |it| it.ms_per_cell_of(&self.troops));
        let earliest = course.earliest_meeting(self.home.at, pace, ctx.now());
        // If they cannot catch it, or a detour makes them too late, they go where it was heading.
        match meet_at(*expected, earliest) {
            Ok((order, plan)) if plan.arrives_ms <= earliest => Ok((order, plan)),
            _ => meet_at(*shown, shown.ends_ms),
        }
    }

    fn plan(
        &self,
        subject: ReconSubject,
        target: WatchTarget,
        remembered_at: Option<MapPoint>,
        ctx: &Context<'_>,
    ) -> Result<ReconPlan, Refusal> {
        let duration = watch_time(self.rules, subject, self.level, ctx)?;
        let (player, home, troops) =
            (self.player.clone(), self.home.id.clone(), self.troops.clone());
        let mut order = WatchOrder::new(player, home, troops, target, duration, self.level);
        order.remembered_at = remembered_at;
        self.marches.plan(&order, ctx.now(), ctx.rolls()).map(|plan| (order, plan))
    }
}

pub(crate) fn send_scouts((order, plan): ReconPlan, fx: &mut Effects<'_>) -> MarchPlan {
    let (player, target) = (order.player.clone(), known_id(&order.target).to_owned());
    fx.publish(ReconStarted { player, march: plan.march.clone(), target, level: order.level });
    fx.send(order);
    plan
}

/// The id by which the scouts' owner knows their target.
pub(super) fn known_id(target: &WatchTarget) -> &str {
    match target {
        WatchTarget::Army(Quarry { known_as: Some(known), .. }) => known.as_str(),
        _ => target.id(),
    }
}

/// How long scouts must watch, without the way there and back.
pub(crate) fn watch_time(
    rules: &IntelligenceRules,
    subject: ReconSubject,
    level: u8,
    ctx: &Context<'_>,
) -> Result<Millis, Refusal> {
    let duration = rules.recon_hours.duration(subject, level, ctx.game_rules().game_hour_ms);
    duration.ok_or_else(|| invalid_target("a resource point takes a plain scout march"))
}

pub(crate) fn check_level(level: u8) -> Result<(), Refusal> {
    match level {
        2..=3 => Ok(()),
        _ => Err(Refusal::bad_request(format!("level: expected 2 or 3, found {level}"))),
    }
}

fn invalid_target(why: &str) -> Refusal {
    Refusal::new(Code::INVALID_TARGET, format!("target: {why}"))
}
