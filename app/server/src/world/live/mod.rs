//! An open world: apply a group of requests, commit them, and only then let anything out.

mod tasks;

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use tokio::sync::oneshot;
use warfog_core::{Actor, Code, Game, Pacing, Refusal, requests::Advance};

use super::{
    Halt, Order, Task, World,
    audience::Audience,
    clock::{Clock, wall_ms},
    ledger::{Backlog, Ledger},
    queue::{Job, Queue},
    runner::check_lease,
};
use crate::{
    refusals,
    store::{Opened, Receipt},
    wire::{Answer, SetClock, WorldClock},
};

/// How long the game may work before the queue, or the replies that are held, get their turn.
const SLICE: Duration = Duration::from_millis(50);
/// How long requests wait for a world to catch up, before they are refused instead.
const PATIENCE: Duration = Duration::from_secs(2);
/// The tick of a world that nobody follows. A request brings it up to date first.
const IDLE_TICK: Duration = Duration::from_secs(1);
/// Ticks that nobody has seen need no commit, since a restart would catch up with them.
const UNSEEN_TICKS: usize = 100;

pub struct Live<'w> {
    world: &'w World,
    /// The id under which this server opened it.
    server: String,
    game: Game,
    clock: Clock,
    ledger: Ledger,
    audience: Audience,
    /// Answers that wait for the commit.
    held: Vec<(oneshot::Sender<Answer>, Answer)>,
    ticked: Instant,
    /// The game time that one advance may cover, fitted to what it costs.
    stride_ms: u64,
    /// The time that was due at opening, until it is reached.
    catching_up_to: Option<u64>,
}

impl<'w> Live<'w> {
    pub fn new(
        world: &'w World,
        server: String,
        mut game: Game,
        opened: &Opened,
        backlog: Backlog,
    ) -> Self {
        game.record_commands();
        let clock = Clock::resume(opened.clock, wall_ms());
        Self {
            world,
            server,
            audience: Audience::of(&mut game),
            game,
            catching_up_to: Some(clock.due()),
            clock,
            ledger: Ledger::new(opened.fence, opened.last_entry, backlog),
            held: Vec::new(),
            ticked: Instant::now(),
            stride_ms: 1000,
        }
    }

    /// Pauses the world if it is to start so, or else gives it a moment to catch up.
    pub fn start(&mut self, pause: &mut bool) -> Result<(), Halt> {
        if *pause {
            let _ = self.set_clock(&SetClock { speed: None, paused: Some(true) });
            self.release()?;
            *pause = false;
        }
        let started = Instant::now();
        while self.catching_up_to.is_some() && started.elapsed() < PATIENCE {
            self.tick()?;
        }
        Ok(())
    }

    /// Serves until it is told to stop.
    pub fn serve(&mut self, queue: &Queue) -> Result<(), Halt> {
        let (shared, settings) = (&self.world.shared, &self.world.shared.settings);
        let mut lagging = self.catching_up_to.is_some();
        while !self.world.must_stop() {
            let runs = !self.audience.is_empty() && self.runs();
            let wait = match (lagging, runs || self.audience.is_behind()) {
                (true, _) => Duration::ZERO,
                (false, true) => settings.tick(),
                (false, false) => settings.tick().max(IDLE_TICK),
            };
            let jobs = queue.take(self.ticked + wait, settings.max_group as usize);
            let receipts = self.prepare(&jobs, &mut lagging);
            match receipts {
                Ok(receipts) => self.serve_group(jobs, receipts)?,
                Err(halt) => {
                    self.hold_unserved(jobs);
                    return Err(halt);
                }
            }
        }
        if shared.is_stopping() {
            self.ledger.pending.clock_changed = true;
            self.release()?;
            self.ledger.snapshot(self.world, &self.game)?;
        }
        Ok(())
    }

    /// Refuses whatever has not been made durable, and closes the WebSockets.
    pub fn abandon(mut self, reason: &Refusal) {
        for (reply, _) in self.held.drain(..) {
            let _ = reply.send(Err(reason.clone()));
        }
        self.audience.dismiss_all(reason);
    }

    fn hold_unserved(&mut self, jobs: impl IntoIterator<Item = Job>) {
        self.held.extend(jobs.into_iter().map(|job| (job.reply, Err(refusals::busy()))));
    }

    /// Brings the clock up to date, and finds which of the commands have been applied before.
    fn prepare(
        &mut self,
        jobs: &[Job],
        lagging: &mut bool,
    ) -> Result<BTreeMap<String, Receipt>, Halt> {
        check_lease(self.world, &self.server)?;
        if *lagging || self.ticked.elapsed() >= self.world.shared.settings.tick() {
            *lagging = !self.tick()?;
        }
        let requests = jobs.iter().filter_map(|job| match &job.task {
            Task::Request(Order { once: Some(once), .. }) => Some(once.request.as_str()),
            _ => None,
        });
        Ok(self.world.shared.store.receipts(self.world.id, &requests.collect::<Vec<_>>())?)
    }

    fn serve_group(
        &mut self,
        jobs: Vec<Job>,
        mut known: BTreeMap<String, Receipt>,
    ) -> Result<(), Halt> {
        let (mut jobs, mut started) = (jobs.into_iter(), Instant::now());
        while let Some(job) = jobs.next() {
            let mut result = self.serve_job(job, &mut known);
            // Events are sent from the inboxes, so a group must end before it overflows one.
            let crowded = self.audience.news() > self.game.context().game_rules().inbox_size / 2;
            if result.is_ok() && (started.elapsed() > SLICE || crowded && !self.audience.is_empty())
            {
                result = self.release();
                started = Instant::now();
            }
            if result.is_err() {
                self.hold_unserved(jobs);
                return result;
            }
        }
        let seen = !self.held.is_empty()
            || self.audience.is_behind()
            || !self.audience.is_empty() && self.audience.news() > 0;
        if seen || self.ledger.pending_commands() >= UNSEEN_TICKS {
            self.release()?;
            self.ledger.tidy(self.world, &self.game)?;
        }
        Ok(())
    }

    /// The one place where anything leaves the world.
    fn release(&mut self) -> Result<(), Halt> {
        if !self.ledger.is_settled() {
            let revokes = !self.ledger.pending.revoked.is_empty();
            self.ledger.commit(self.world, &self.game, self.clock.save(wall_ms()))?;
            if revokes {
                self.audience.dismiss_revoked(self.world);
            }
        }
        for (reply, answer) in self.held.drain(..) {
            let _ = reply.send(answer);
        }
        self.audience.publish(&self.game, self.shown_clock());
        Ok(())
    }

    fn runs(&self) -> bool {
        !self.clock.is_paused() && self.pacing() == Pacing::Realtime
    }

    fn pacing(&self) -> Pacing {
        self.game.context().game_rules().pacing
    }

    fn shown_clock(&self) -> WorldClock {
        self.clock.shown(self.game.now().get())
    }

    /// Advances by one stride toward the time that is due, and says whether it got there.
    fn tick(&mut self) -> Result<bool, Halt> {
        self.ticked = Instant::now();
        let now = self.game.now().get();
        if !self.runs() {
            self.clock.set(now);
            self.catching_up_to = None;
            return Ok(true);
        }
        let due = self.clock.due().max(now);
        let to = due.min(now + self.stride_ms);
        if to > now {
            match self.game.command(Actor::Host, Advance::to(to).toward(due)) {
                Err(refusal) if refusal.code == Code::TOO_LARGE && to > now + 1 => {
                    self.stride_ms = (to - now) / 2;
                    return Ok(false);
                }
                Err(refusal) => return Err(Halt::Broken(format!("its clock failed: {refusal}"))),
                Ok(()) => self.ledger.note(&mut self.game, "null", self.ticked),
            };
            if self.ticked.elapsed() > SLICE * 2 {
                self.stride_ms = (to - now).div_ceil(2);
            } else if self.ticked.elapsed() < SLICE && to < due {
                self.stride_ms *= 2;
            }
        }
        self.catching_up_to = self.catching_up_to.filter(|target| to < *target);
        Ok(to == due)
    }
}
