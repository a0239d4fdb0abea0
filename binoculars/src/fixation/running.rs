//! The running fixations and the overlays: starting, checking and ending them.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Context, Effects, FieldBox, Millis, SoldierId,
    contracts::{AnnouncedField, Battlefield, Soldier, Weather},
};

use super::{
    held_aims::{Fixation, HeldAim, HeldAims},
    overlay::Overlay,
    sight_line::{OnTarget, StartPlan, line_bounds, trace_held_aim},
};
use crate::{
    equipment::Equipment,
    events::{CancelReason, FixateCancelled, FixateStarted},
    rules::BinocularsRules,
};

/// The answer to the start of a fixation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FixationDue {
    /// When it completes, if it holds.
    pub completes_ms: Millis,
}

#[derive(Debug, Default)]
pub(crate) struct Fixations {
    aims: HeldAims,
    /// When all running fixations are checked next. It means nothing while there are none.
    next_check_ms: Millis,
    /// Whether the rules have changed while aims were held. The next [`Self::fit`] checks them.
    rules_changed: bool,
    /// On an [`AnnouncedField`], a weather under which every running fixation is known to hold.
    checked_under: Option<Weather>,
}

impl Fixations {
    pub fn new(held: BTreeMap<SoldierId, HeldAim>, next_check_ms: Millis) -> Self {
        let mut aims = HeldAims::default();
        held.into_iter().for_each(|(observer, aim)| aims.insert(&observer, aim));
        Self { aims, next_check_ms, rules_changed: false, checked_under: None }
    }

    /// By observer.
    pub fn held_aims(&self) -> &BTreeMap<SoldierId, HeldAim> {
        self.aims.all()
    }

    /// When the running fixations are checked next, if there are any.
    pub fn next_check_ms(&self) -> Option<Millis> {
        self.next_due().map(|_| self.next_check_ms)
    }

    /// Only a running fixation sets the timer. An overlay is checked whenever it is read.
    pub fn next_due(&self) -> Option<Millis> {
        let (completes_ms, _) = self.aims.completions().first()?;
        Some(self.next_check_ms.min(*completes_ms))
    }

    /// Starting a fixation that is running changes nothing, so a client can safely repeat itself.
    pub fn start(
        &mut self,
        StartPlan { observer, hit, fixation }: StartPlan,
        equipment: &Equipment,
        rules: &BinocularsRules,
        fx: &mut Effects<'_>,
    ) -> FixationDue {
        let held = self.aims.get(&observer.id).filter(|aim| aim.is_on(&hit.soldier));
        if let Some(Fixation { completes_ms, .. }) = held.and_then(|aim| aim.fixation) {
            return FixationDue { completes_ms };
        }
        let overlay = held.and_then(|aim| aim.overlay.clone());
        self.note_check(fx);
        self.end_aim(&observer.id, CancelReason::NoTarget, equipment, fx);
        if self.aims.completions().is_empty() {
            self.next_check_ms = fx.now().next_multiple(rules.check_step_ms);
        }
        let aim = HeldAim {
            line_bounds: line_bounds(&observer, &hit),
            target: hit.soldier.id,
            target_life: hit.soldier.life,
            fixation: Some(fixation),
            overlay,
        };
        self.aims.insert(&observer.id, aim);
        let completes_ms = fixation.completes_ms;
        fx.publish(FixateStarted { player: observer.player, soldier: observer.id, completes_ms });
        FixationDue { completes_ms }
    }

    /// Ends a running fixation, and leaves an overlay that an earlier one has earned.
    pub fn cancel(
        &mut self,
        observer: &SoldierId,
        reason: CancelReason,
        equipment: &Equipment,
        fx: &mut Effects<'_>,
    ) {
        let ended = self.end_aim(observer, reason, equipment, fx);
        if let Some(aim) = ended.filter(|aim| aim.overlay.is_some()) {
            self.aims.insert(observer, HeldAim { fixation: None, ..aim });
        }
    }

    /// Ends both the fixation and the overlay.
    pub(super) fn end_aim(
        &mut self,
        observer: &SoldierId,
        reason: CancelReason,
        equipment: &Equipment,
        fx: &mut Effects<'_>,
    ) -> Option<HeldAim> {
        let aim = self.aims.remove(observer)?;
        if let (Some(_), Some(kit)) = (aim.fixation, equipment.kit(observer)) {
            fx.publish(FixateCancelled {
                player: kit.player.clone(),
                soldier: observer.clone(),
                reason,
            });
        }
        Some(aim)
    }

    /// Replaces a completed fixation with its overlay.
    pub(super) fn complete(&mut self, observer: &SoldierId, overlay: Overlay) {
        if let Some(aim) = self.aims.remove(observer) {
            self.aims.insert(observer, HeldAim { fixation: None, overlay: Some(overlay), ..aim });
        }
    }

    /// The fixations to check now, each with its time of completion: those that complete, and all
    /// others at a periodic check that could find anything. It schedules the next such check.
    pub(super) fn take_due(
        &mut self,
        equipment: &Equipment,
        rules: &BinocularsRules,
        ctx: &Context<'_>,
    ) -> Vec<(Millis, SoldierId)> {
        let (now, mut takes_all) = (ctx.now(), false);
        if self.next_check_ms <= now {
            self.next_check_ms = now.next_multiple(rules.check_step_ms);
            let weather = announced_weather(ctx);
            takes_all =
                std::mem::replace(&mut self.checked_under, weather) != weather || weather.is_none();
            let holds = |(id, aim): (&SoldierId, &HeldAim)| {
                aim.fixation.is_none()
                    || trace_held_aim(id, aim, equipment, rules, ctx)
                        .is_ok_and(|it| it.centre_and_range.is_ok())
            };
            debug_assert!(
                takes_all || self.aims.all().iter().all(holds),
                "a change was not announced"
            );
        }
        let all = self.aims.completions().iter();
        all.take_while(|(completes_ms, _)| takes_all || *completes_ms <= now).cloned().collect()
    }

    /// One fixation is being checked, under the present weather.
    fn note_check(&mut self, ctx: &Context<'_>) {
        self.checked_under.take_if(|weather| announced_weather(ctx) != Some(*weather));
    }

    /// Checks an observer's held aim, and ends what no longer meets its conditions. If a fixation is
    /// still running, it returns the observer and the target.
    pub fn recheck(
        &mut self,
        id: &SoldierId,
        equipment: &Equipment,
        rules: &BinocularsRules,
        fx: &mut Effects<'_>,
    ) -> Option<(Soldier, Soldier)> {
        self.note_check(fx);
        let aim = self.aims.get(id)?;
        let is_running = aim.fixation.is_some();
        match trace_held_aim(id, aim, equipment, rules, fx) {
            Err(reason) => {
                self.end_aim(id, reason, equipment, fx);
                None
            }
            Ok(OnTarget { observer, hit, centre_and_range }) => {
                let line_bounds = line_bounds(&observer, &hit);
                if line_bounds != aim.line_bounds {
                    self.aims.insert(id, HeldAim { line_bounds, ..aim.clone() });
                }
                if let (true, Err(reason)) = (is_running, centre_and_range) {
                    self.cancel(id, reason, equipment, fx);
                }
                (is_running && centre_and_range.is_ok()).then_some((observer, hit.soldier))
            }
        }
    }

    pub(super) fn recheck_all(
        &mut self,
        equipment: &Equipment,
        rules: &BinocularsRules,
        fx: &mut Effects<'_>,
    ) {
        for observer in Vec::from_iter(self.aims.all().keys().cloned()) {
            self.recheck(&observer, equipment, rules, fx);
        }
    }

    /// Checks the aims that are on a soldier, and its own.
    pub(super) fn recheck_involving(
        &mut self,
        soldier: &SoldierId,
        equipment: &Equipment,
        rules: &BinocularsRules,
        fx: &mut Effects<'_>,
    ) {
        for observer in Vec::from_iter(self.aims.on_target(soldier).chain([soldier]).cloned()) {
            self.recheck(&observer, equipment, rules, fx);
        }
    }

    /// Ends the aims that something new within `bounds` blocks.
    ///
    /// It ignores the range. Suppose that fog has risen since the last check, and a hidden soldier
    /// moves near the line: a cancel at that moment would reveal the soldier.
    pub(super) fn end_blocked(
        &mut self,
        bounds: FieldBox,
        equipment: &Equipment,
        rules: &BinocularsRules,
        fx: &mut Effects<'_>,
    ) {
        for id in BTreeSet::from_iter(self.aims.crossing(bounds).cloned()) {
            let Some(aim) = self.aims.get(&id) else { continue };
            if let Err(reason) = trace_held_aim(&id, aim, equipment, rules, fx) {
                self.end_aim(&id, reason, equipment, fx);
            }
        }
    }

    pub fn note_rules_change(&mut self) {
        self.rules_changed = !self.aims.all().is_empty();
    }

    /// Ends the aims that cannot go on. Sight lines are traced only after a change of rules: if a
    /// reload traced them, it could end a fixation sooner than play without the reload does.
    pub fn fit(&mut self, equipment: &Equipment, rules: &BinocularsRules, fx: &mut Effects<'_>) {
        let battlefield = fx.require::<dyn Battlefield>();
        self.checked_under = None;
        // A check is overdue only if the game went on without this module, so checks were missed.
        let is_overdue = self.next_check_ms <= fx.now();
        let interrupted = self.aims.all().iter().filter(|(_, aim)| {
            (is_overdue && aim.fixation.is_some()) || battlefield.soldier(&aim.target).is_none()
        });
        for observer in Vec::from_iter(interrupted.map(|(observer, _)| observer.clone())) {
            self.end_aim(&observer, CancelReason::Interrupted, equipment, fx);
        }
        if std::mem::take(&mut self.rules_changed) {
            self.next_check_ms = fx.now().next_multiple(rules.check_step_ms);
            self.recheck_all(equipment, rules, fx);
        }
    }
}

/// The weather, if every other change of the battlefield is announced.
fn announced_weather(ctx: &Context<'_>) -> Option<Weather> {
    ctx.get::<dyn AnnouncedField>().map(|_| ctx.require::<dyn Battlefield>().weather(ctx.now()))
}
