//! Looking: the aim, and a fixation from its start to its end.

use std::collections::BTreeSet;

use warfog_core::{
    Context, Effects, FieldBox, FieldPoint, Millis, PlayerId, Refusal, SoldierId,
    contracts::{Battlefield, FieldChanged, Hit, JournalEntry, JournalSource, Soldier},
    events::IdentifyArmy,
};

use crate::{
    BinocularsModule, CancelReason, Detail, FixateCancelled, FixateCompleted, FixateStarted,
    FixationDue, Identities, Overlay, Raise, StartFixation, Tier, codes,
    events::Logged,
    optics,
    refusals::{living_soldier, own_soldier, refuse},
    watches::{Fixation, Watch},
};

/// A living soldier that looks through binoculars.
#[derive(Clone, Copy)]
pub(crate) struct Looking<'a> {
    observer: &'a Soldier,
    tier: &'a Tier,
    aim: Option<FieldPoint>,
}

impl Looking<'_> {
    /// The soldier in plain sight under the aim, of whichever side.
    pub fn hit(self, ctx: &Context<'_>) -> Option<Hit> {
        let hit = ctx.require::<dyn Battlefield>().trace(self.observer, self.aim?, ctx.now())?;
        (hit.soldier.alive && !(hit.through_smoke && self.tier.smoke_blocks)).then_some(hit)
    }

    fn enemy(self, ctx: &Context<'_>) -> Option<Hit> {
        self.hit(ctx).filter(|hit| !ctx.roster().allied(&self.observer.player, &hit.soldier.player))
    }
}

impl Watch {
    pub fn is_on(&self, soldier: &Soldier) -> bool {
        self.target == soldier.id && self.life == soldier.life
    }
}

/// What a check has found.
enum Finding {
    /// The aim is off the target, or nobody is looking.
    Lost(CancelReason),
    /// It is on the target, which keeps an overlay; a fixation needs the other conditions too.
    Held { observer: Soldier, hit: Box<Hit>, conditions: Result<(), CancelReason> },
}

impl BinocularsModule {
    pub(crate) fn looking<'a>(&'a self, observer: &'a Soldier) -> Option<Looking<'a>> {
        let kit = self.kits.get(&observer.id).filter(|kit| kit.is_raised_by(observer))?;
        Some(Looking {
            observer,
            tier: self.rules.tiers.get(&kit.pair.as_ref()?.tier)?,
            aim: kit.aim,
        })
    }

    pub(crate) fn check_raise(
        &self,
        player: &PlayerId,
        Raise { soldier }: Raise,
        ctx: &Context<'_>,
    ) -> Result<Soldier, Refusal> {
        let soldier = living_soldier(player, soldier, ctx)?;
        self.carried(&soldier)?;
        Ok(soldier)
    }

    pub(crate) fn raise(&mut self, soldier: Soldier, fx: &mut Effects<'_>) {
        // A death that the field has not announced must end what was begun in the life before.
        self.recheck(&soldier.id, fx);
        self.kit(&soldier).raised_in = Some(soldier.life);
    }

    pub(crate) fn lower(
        &mut self,
        observer: &SoldierId,
        reason: CancelReason,
        fx: &mut Effects<'_>,
    ) {
        self.end_watch(observer, reason, fx);
        if let Some(kit) = self.kits.get_mut(observer) {
            kit.raised_in = None;
        }
    }

    pub(crate) fn aim(&mut self, (soldier, at): (Soldier, FieldPoint), fx: &mut Effects<'_>) {
        self.kit(&soldier).aim = Some(at);
        self.recheck(&soldier.id, fx);
    }

    pub(crate) fn check_start(
        &self,
        player: &PlayerId,
        StartFixation { soldier, target }: StartFixation,
        ctx: &Context<'_>,
    ) -> Result<(Soldier, Hit, Fixation), Refusal> {
        let observer = own_soldier(player, soldier, ctx)?;
        let looking = self.looking(&observer);
        let looking = looking
            .ok_or_else(|| refuse(codes::NOT_RAISED, &observer, "has no binoculars raised"))?;
        if self.carried(&observer)?.wear >= self.rules.wear_limit {
            return Err(refuse(codes::WORN_OUT, &observer, "has binoculars that need a repair"));
        }
        let meant = |hit: &Hit| {
            target.is_none_or(|handle| handle == hit.soldier.silhouette(player, ctx.rolls()))
        };
        let hit = looking.enemy(ctx).filter(meant).ok_or(CancelReason::NoTarget);
        let hit = hit.and_then(|hit| self.conditions(looking, &hit, ctx).map(|()| hit));
        let hit = hit.map_err(|reason| match reason {
            CancelReason::TooClose => {
                Refusal::new(codes::TOO_CLOSE, "the target is too close to focus on")
            }
            CancelReason::TooFar => {
                Refusal::new(codes::TOO_FAR, "the target is too far to make out")
            }
            _ => Refusal::new(codes::NO_TARGET, "no enemy is in the centre of the aim"),
        })?;
        let window_ms = looking.tier.window_extra_ms.unwrap_or(self.rules.window_extra_ms);
        let takes_ms = self.rules.fixation_ms + window_ms.times(hit.soldier.in_window.into());
        Ok((observer, hit, Fixation { started_ms: ctx.now(), completes_ms: ctx.now() + takes_ms }))
    }

    /// To ask again for a running fixation changes nothing, so a client can safely repeat itself.
    pub(crate) fn start(
        &mut self,
        (observer, hit, fixation): (Soldier, Hit, Fixation),
        fx: &mut Effects<'_>,
    ) -> FixationDue {
        let overlay = match self.watches.get(&observer.id).filter(|watch| watch.is_on(&hit.soldier))
        {
            Some(&Watch { fixation: Some(Fixation { completes_ms, .. }), .. }) => {
                return FixationDue { completes_ms };
            }
            Some(watch) => watch.overlay.clone(),
            None => None,
        };
        self.end_watch(&observer.id, CancelReason::NoTarget, fx);
        if self.watches.completions().is_empty() {
            self.next_check_ms = fx.now().next_multiple(self.rules.check_step_ms);
        }
        let (stretch, completes_ms) = (stretch(&observer, &hit), fixation.completes_ms);
        let (target, life) = (hit.soldier.id, hit.soldier.life);
        self.watches
            .put(&observer.id, Watch { target, life, stretch, fixation: Some(fixation), overlay });
        fx.publish(FixateStarted { player: observer.player, soldier: observer.id, completes_ms });
        FixationDue { completes_ms }
    }

    /// Ends a running fixation, and leaves an overlay that an earlier one has earned.
    pub(crate) fn cancel(
        &mut self,
        observer: &SoldierId,
        reason: CancelReason,
        fx: &mut Effects<'_>,
    ) {
        if let Some(watch) =
            self.end_watch(observer, reason, fx).filter(|watch| watch.overlay.is_some())
        {
            self.watches.put(observer, Watch { fixation: None, ..watch });
        }
    }

    pub(crate) fn end_watch(
        &mut self,
        observer: &SoldierId,
        reason: CancelReason,
        fx: &mut Effects<'_>,
    ) -> Option<Watch> {
        let watch = self.watches.take(observer)?;
        if let (Some(_), Some(kit)) = (watch.fixation, self.kits.get(observer)) {
            fx.publish(FixateCancelled {
                player: kit.player.clone(),
                soldier: observer.clone(),
                reason,
            });
        }
        Some(watch)
    }

    /// Only a running fixation sets the timer. An overlay is checked whenever it is read.
    pub(crate) fn next_due(&self) -> Option<Millis> {
        self.watches
            .completions()
            .first()
            .map(|(completes_ms, _)| self.next_check_ms.min(*completes_ms))
    }

    pub(crate) fn run_due(&mut self, fx: &mut Effects<'_>) {
        let now = fx.now();
        let is_step = self.next_check_ms <= now;
        if is_step {
            self.next_check_ms = now.next_multiple(self.rules.check_step_ms);
        }
        let due = self
            .watches
            .completions()
            .iter()
            .take_while(|(completes_ms, _)| is_step || *completes_ms <= now);
        for (completes_ms, id) in Vec::from_iter(due.cloned()) {
            if let Some((observer, target)) = self.recheck(&id, fx).filter(|_| completes_ms <= now)
            {
                self.complete(&observer, &target, fx);
            }
        }
    }

    pub(crate) fn field_changed(&mut self, change: &FieldChanged, fx: &mut Effects<'_>) {
        match change {
            FieldChanged::Soldier(id, bounds) => {
                self.follow_fate(id, fx);
                self.recheck_around(id, fx);
                self.end_blocked(*bounds, fx);
            }
            FieldChanged::Cover(bounds) => self.end_blocked(*bounds, fx),
            _ => self.recheck_all(fx),
        }
    }

    /// Former enemies can no longer be fixated, in either direction.
    pub(crate) fn team_changed(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        for soldier in fx.require::<dyn Battlefield>().soldiers_of(player) {
            self.recheck_around(&soldier.id, fx);
        }
    }

    pub(crate) fn recheck_all(&mut self, fx: &mut Effects<'_>) {
        for observer in Vec::from_iter(self.watches.all().keys().cloned()) {
            self.recheck(&observer, fx);
        }
    }

    /// Checks a soldier's own watch, and those that are on it.
    fn recheck_around(&mut self, id: &SoldierId, fx: &mut Effects<'_>) {
        for observer in Vec::from_iter(self.watches.on_target(id).chain([id]).cloned()) {
            self.recheck(&observer, fx);
        }
    }

    /// Ends the watches that something new within `bounds` has come in front of. It leaves the range
    /// alone: were a fog that rose since the last check noticed now, the time of the cancel would
    /// betray a soldier who moves unseen beside the line.
    fn end_blocked(&mut self, bounds: FieldBox, fx: &mut Effects<'_>) {
        for id in BTreeSet::from_iter(self.watches.crossing(bounds).cloned()) {
            let finding = self.watches.get(&id).map(|watch| self.examine(&id, watch, fx));
            if let Some(Finding::Lost(reason)) = finding {
                self.end_watch(&id, reason, fx);
            }
        }
    }

    /// Lowers the binoculars of a soldier that has died, and forgets those of one that has gone.
    fn follow_fate(&mut self, id: &SoldierId, fx: &mut Effects<'_>) {
        let Some(kit) = self.kits.get(id) else { return };
        match fx.require::<dyn Battlefield>().soldier(id) {
            None => self.dismiss(id, fx),
            Some(soldier) if !kit.is_raised_by(&soldier) => self.lower(id, CancelReason::Died, fx),
            Some(_) => {}
        }
    }

    /// Checks an observer's watch, and ends what has lapsed. If a fixation is left running, it
    /// returns the observer and the target.
    fn recheck(&mut self, id: &SoldierId, fx: &mut Effects<'_>) -> Option<(Soldier, Soldier)> {
        let watch = self.watches.get(id)?;
        let is_running = watch.fixation.is_some();
        match self.examine(id, watch, fx) {
            Finding::Lost(reason) => {
                self.end_watch(id, reason, fx);
                None
            }
            Finding::Held { observer, hit, conditions } => {
                let stretch = stretch(&observer, &hit);
                if stretch != watch.stretch {
                    self.watches.put(id, Watch { stretch, ..watch.clone() });
                }
                if let (true, Err(reason)) = (is_running, conditions) {
                    self.cancel(id, reason, fx);
                }
                (is_running && conditions.is_ok()).then_some((observer, hit.soldier))
            }
        }
    }

    fn examine(&self, id: &SoldierId, watch: &Watch, ctx: &Context<'_>) -> Finding {
        let Some(observer) = ctx.require::<dyn Battlefield>().soldier(id) else {
            return Finding::Lost(CancelReason::Interrupted);
        };
        let Some(looking) = self.looking(&observer) else {
            return Finding::Lost(CancelReason::Died);
        };
        let Some(hit) = looking.enemy(ctx).filter(|hit| watch.is_on(&hit.soldier)) else {
            return Finding::Lost(CancelReason::NoTarget);
        };
        let conditions = self.conditions(looking, &hit, ctx);
        Finding::Held { observer, hit: hit.into(), conditions }
    }

    fn conditions(
        &self,
        looking: Looking<'_>,
        hit: &Hit,
        ctx: &Context<'_>,
    ) -> Result<(), CancelReason> {
        let reach_mm =
            optics::reach_mm(looking.tier, ctx.require::<dyn Battlefield>().weather(ctx.now()));
        let aim = looking.aim.ok_or(CancelReason::NoTarget)?;
        optics::judge(looking.observer, aim, hit, reach_mm, &self.rules)
    }

    /// The grant: the one place where a fixation gives a name away.
    fn complete(&mut self, observer: &Soldier, target: &Soldier, fx: &mut Effects<'_>) {
        let Some(watch) = self.watches.take(&observer.id) else { return };
        let Some(pair) = self.kit(observer).pair.as_mut() else { return };
        pair.wear = pair.wear.saturating_add(1);
        let tier = pair.tier.clone();
        let Some(Tier { shows, .. }) = self.rules.tiers.get(&tier) else { return };

        let known = |detail, text: &String| shows.contains(&detail).then(|| text.clone());
        let mut entry =
            self.sighting(JournalSource::Binoculars, observer, &target.id, target.at, fx);
        entry.nickname = target.card.nickname.clone();
        entry.formation = known(Detail::Formation, &target.card.formation);
        entry.role = known(Detail::Role, &target.card.role);
        entry.weapon = known(Detail::Weapon, &target.card.weapon);
        entry.tier = Some(tier.clone());
        let overlay = Some(overlay(&entry, shows));
        self.watches.put(&observer.id, Watch { fixation: None, overlay, ..watch });

        let is_written = !fx.require::<dyn Battlefield>().is_jammed(target.at);
        let completed = FixateCompleted {
            player: observer.player.clone(),
            soldier: observer.id.clone(),
            tier,
            entry: is_written.then(|| entry.entry.clone()),
            nickname: is_written.then(|| entry.nickname.clone()),
            identities: None,
        };
        fx.publish(completed.clone());
        fx.publish(Logged(FixateCompleted {
            identities: Some(Identities::of(observer, target)),
            ..completed
        }));
        if is_written {
            self.write(&observer.player, entry, fx);
            if let Some(army) = &target.army {
                fx.send(IdentifyArmy::new(observer.player.clone(), army.clone()));
            }
        }
    }
}

fn stretch(observer: &Soldier, hit: &Hit) -> FieldBox {
    FieldBox::spanning(observer.eyes, hit.at).widened(1)
}

fn overlay(entry: &JournalEntry, shows: &BTreeSet<Detail>) -> Overlay {
    let JournalEntry { nickname, formation, role, weapon, distance_m, sector, time_ms, .. } =
        entry.clone();
    Overlay {
        nickname,
        ally: false,
        formation,
        role,
        weapon,
        distance_m: shows.contains(&Detail::Distance).then_some(distance_m),
        sector: shows.contains(&Detail::Sector).then_some(sector),
        time_ms: shows.contains(&Detail::Time).then_some(time_ms),
    }
}
