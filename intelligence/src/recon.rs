//! Recon: where scouts are sent, and the report that they file.

use warfog_core::{
    CELL, Code, Context, Effects, Leg, MapPoint, Millis, PlayerId, Refusal,
    contracts::{
        Contact, Intelligence, MarchPlan, Marches, Quarry, ReconSubject, Report, Sites, WatchOrder,
        WatchTarget,
    },
    events::WatchEnded,
};

use crate::{
    IntelligenceModule, ReconCompleted, ReconFailed, ReconStarted, StartRecon, estimate::estimate,
};

impl IntelligenceModule {
    pub(crate) fn check_recon(
        &self,
        player: &PlayerId,
        StartRecon { from, target, level, troops }: StartRecon,
        ctx: &Context<'_>,
    ) -> Result<(WatchOrder, MarchPlan), Refusal> {
        let (sites, marches) = (ctx.need::<dyn Sites>()?, ctx.need::<dyn Marches>()?);
        check_recon_level(level)?;
        let home = sites.landmark(&from).filter(|home| home.owner.as_ref() == Some(player));
        let home = home.ok_or_else(|| Refusal::not_found("site", &from))?;
        let plan = |subject, target| {
            let duration = self.watch_time(subject, level)?;
            let order = WatchOrder::new(
                player.clone(),
                from.clone(),
                troops.clone(),
                target,
                duration,
                level,
            );
            marches.plan(&order, ctx.now(), ctx.rolls()).map(|plan| (order, plan))
        };
        if let Some(site) = sites.landmark(&target.as_str().into()) {
            if site.owner.as_ref() == Some(player) {
                return Err(invalid("the site is the player's own"));
            }
            return plan(ReconSubject::Site(site.kind), WatchTarget::Site(site.id));
        }

        let contact =
            self.contacts(player).into_iter().find(|c| c.visible && c.army.as_str() == target);
        let contact = contact.ok_or_else(|| Refusal::not_found("target", &target))?;
        let reach =
            self.rules.army_radius.max(1) * self.rules.clear_scale(self.observation_level(player));
        let course = known_course(&contact, marches.ms_per_cell());
        let meet_at = |time: Millis| {
            let quarry = Quarry::new(contact.army.clone(), course.position(time), time, reach);
            plan(ReconSubject::Army, WatchTarget::Army(quarry))
        };
        let earliest = earliest_meeting(course, home.at, ctx.now(), marches.ms_per_cell());
        // A detour can make the scouts too late for that, and the end of the course is what is left.
        match meet_at(earliest) {
            Ok((order, plan)) if plan.arrives_ms <= earliest => Ok((order, plan)),
            _ => meet_at(course.ends_ms),
        }
    }

    pub(crate) fn watch_time(&self, subject: ReconSubject, level: u8) -> Result<Millis, Refusal> {
        let duration = self.recon_duration(subject, level);
        duration.ok_or_else(|| invalid("a resource point takes a plain scout march"))
    }

    pub(crate) fn start_recon(
        &mut self,
        (order, plan): (WatchOrder, MarchPlan),
        fx: &mut Effects<'_>,
    ) -> MarchPlan {
        let (player, target) = (order.player.clone(), order.target.id().to_owned());
        fx.publish(ReconStarted { player, march: plan.march.clone(), target, level: order.level });
        fx.send(order);
        plan
    }

    pub(crate) fn file_report(&mut self, watch: &WatchEnded, fx: &mut Effects<'_>) {
        let Some(picture) = self.pictures.get_mut(&watch.player) else { return };
        let (player, march, level) = (watch.player.clone(), watch.march.clone(), watch.level);
        let (id, target) = (format!("recon_{march}"), watch.target.id().to_owned());
        if fx.roster().get(&player).is_none()
            || picture.reports.iter().any(|report| report.id == id)
        {
            return;
        }
        let Some(snapshot) = watch.snapshot.as_ref().filter(|_| (2..=3).contains(&level)) else {
            return fx.publish(ReconFailed { player, march, target });
        };
        let mut report = Report::new(id.clone(), target.clone(), level, fx.now(), snapshot.into());
        if level == 3 {
            let (kind, percent) = (self.rules.estimate, self.rules.resource_estimate_percent);
            let roll = fx.rolls().roll("intelligence.resources").id(&id);
            let window = |(name, amount): (&str, u64)| {
                (name.to_owned(), estimate(kind, percent, roll.id(name), amount))
            };
            report.defence_percent = Some(snapshot.defence_percent);
            report.resources = Some(snapshot.resources.iter().map(window).collect());
        }
        picture.reports.push_back(report);
        picture.keep_reports(self.rules.reports_kept);
        fx.publish(ReconCompleted { player, march, target, level, report: id });
    }
}

pub(crate) fn check_recon_level(level: u8) -> Result<(), Refusal> {
    match level {
        2..=3 => Ok(()),
        _ => Err(Refusal::bad_request(format!("level: expected 2 or 3, found {level}"))),
    }
}

fn invalid(why: &str) -> Refusal {
    Refusal::new(Code::INVALID_TARGET, format!("target: {why}"))
}

fn travel_time(from: MapPoint, to: MapPoint, pace: Millis) -> Millis {
    pace.times(from.distance(to)).get().div_ceil(CELL as u64).max(1).into()
}

/// Where a contact goes if it keeps its heading at the usual pace.
fn known_course(contact: &Contact, pace: Millis) -> Leg {
    let (from, to, starts_ms) = (contact.at, contact.to, contact.seen_ms);
    Leg { from, to, starts_ms, ends_ms: starts_ms + travel_time(from, to, pace) }
}

/// The first moment at which scouts marching straight from `home` can be on `course` with its army,
/// or the end of the course. At an equal pace, scouts that can meet it once can meet it any later.
fn earliest_meeting(course: Leg, home: MapPoint, now: Millis, pace: Millis) -> Millis {
    let (mut early, mut late) = (now.min(course.ends_ms).get(), course.ends_ms.get());
    while early < late {
        let middle = Millis::new(early.midpoint(late));
        if now + travel_time(home, course.position(middle), pace) <= middle {
            late = middle.get();
        } else {
            early = middle.get() + 1;
        }
    }
    late.into()
}
