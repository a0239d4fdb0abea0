//! The scheduler. Live play and catch-up are this one loop.

use std::sync::Arc;

use super::Game;
use crate::{Code, Millis, Refusal, Stage, events::WorldAdvancing, limits};

impl Game {
    /// Refuses an advance from now to `to` that is impossible or would not end.
    pub(super) fn check_advance(&self, to: Millis) -> Result<(), Refusal> {
        let (now, span) = (self.now(), to - self.now());
        if to < now {
            let message = format!("the clock stands at {now} and cannot go back to {to}");
            return Err(Refusal::new(Code::TIME_IN_PAST, message).with("time_ms", now));
        }
        let too_large = |what: &str, limit: u64, unit: &str| {
            Err(Refusal::new(Code::TOO_LARGE, format!("{what} {limit} {unit}"))
                .with("limit", limit))
        };
        if span.get() > limits::ADVANCE_MS {
            return too_large("one advance goes at most", limits::ADVANCE_MS, "ms");
        }
        if to.get() > limits::END_OF_TIME_MS {
            return too_large("the clock ends at", limits::END_OF_TIME_MS, "ms");
        }
        let turns = span.get() / self.state.kernel.rules.turn_ms.get();
        let turn_steps = self.wiring.turn_steps.iter().map(|(_, slot, _)| (*slot, turns));
        let (interval, thoughts) = self.thoughts_in(span);
        let own_steps = self.wiring.steps.iter().map(|(slot, steps)| {
            let steps_in = |span| steps(self.module_in(*slot), span);
            // A module skips nothing that comes before a bot's thought.
            (*slot, steps_in(span).max(steps_in(interval).saturating_mul(thoughts)))
        });
        let steps = turn_steps.chain(own_steps).map(|(slot, n)| (self.wiring.modules[slot].id, n));
        let mut steps = steps.chain([("a bot", thoughts)]);
        match steps.find(|(_, steps)| *steps > limits::ADVANCE_STEPS) {
            None => Ok(()),
            Some((module, steps)) => {
                let cost =
                    format!("{span} take {steps} steps of {module}; one advance takes at most");
                too_large(&cost, limits::ADVANCE_STEPS, "steps")
            }
        }
    }

    /// Moves the clock to `to`, stopping wherever something is due. `target` is the end of the
    /// whole advance that this is a part of.
    pub(super) fn move_clock(&mut self, to: Millis, target: Millis) {
        while self.now() < to && self.state.halted.is_none() {
            let (from, turn_ms) = (self.now(), self.state.kernel.rules.turn_ms);
            let boundary =
                (!self.wiring.turn_steps.is_empty()).then(|| from.next_multiple(turn_ms));
            let ctx = self.context();
            let timers = self.wiring.timers.iter();
            let due = timers.filter_map(|timer| (timer.due)(self.module_in(timer.slot), &ctx));
            let thought = self.next_thought();
            let due = due.chain(boundary).chain(thought);
            let next = due.fold(to, Millis::min).max(from + Millis::new(1));

            // A bot is never away, so for observers the advance ends at its next thought.
            self.announce(next, thought.map_or(target, |thought| thought.min(target)));
            let at_boundary = next.floor_to(turn_ms) == next;
            let boundaries = next.get() / turn_ms.get() - from.get() / turn_ms.get();
            self.state.kernel.turn += boundaries - u64::from(at_boundary);
            self.state.kernel.now = next;
            self.run_instant(at_boundary);
            self.run_due_bots();
            if let Some(sink) = &mut self.progress_sink {
                sink(next, target);
            }
        }
    }

    /// Lets observers cover the time up to `to` while everything still stands at the old moment.
    pub(super) fn announce(&mut self, to: Millis, target: Millis) {
        self.deliver(&WorldAdvancing { to, target }, self.now());
        self.deliver_all();
    }

    /// Runs whatever is due now, by stage and module id, and delivers events after each.
    pub(super) fn run_instant(&mut self, at_boundary: bool) {
        let wiring = Arc::clone(&self.wiring);
        let turn_steps = if at_boundary { wiring.turn_steps.as_slice() } else { &[] };
        let mut turn_steps = turn_steps.iter().peekable();
        let (mut turn_pending, mut runs) = (at_boundary, 0);
        while self.state.halted.is_none() {
            let ctx = self.context();
            let timer = (wiring.timers.iter())
                .filter(|t| {
                    (t.due)(self.module_in(t.slot), &ctx).is_some_and(|due| due <= ctx.now())
                })
                .min_by_key(|timer| (timer.stage, timer.slot));
            let turn_step = turn_steps.next_if(|(stage, slot, _)| {
                timer.is_none_or(|t| (*stage, *slot) < (t.stage, t.slot))
            });
            let (stage, slot, run) = match (turn_step, timer) {
                (Some((stage, slot, run)), _) => (*stage, *slot, run),
                (None, Some(timer)) => (timer.stage, timer.slot, &timer.run),
                (None, None) => break,
            };
            if stage >= Stage::Culture {
                self.state.kernel.turn += u64::from(std::mem::take(&mut turn_pending));
            }
            self.run(slot, run);
            self.deliver_all();
            runs += 1;
            if runs > limits::CASCADE_SIZE {
                self.halt(format!("a timer of {} stays due", wiring.modules[slot].id));
            }
        }
        self.state.kernel.turn += u64::from(turn_pending);
    }
}
