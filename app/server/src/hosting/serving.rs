//! The loop of an open world: apply a group of requests, commit them, and only then reply.

use std::time::{Duration, Instant};

use warfog_core::{PlayerId, Roster};

use super::{
    interruption::{Interruption, catch_panic},
    job::Job,
    open_game::{OpenGame, TIME_SLICE},
    receipts::Receipts,
    turns::Usage,
};
use crate::{refusals, wire::SetClock};

/// How long requests wait for a world to catch up, before they are refused instead.
const CATCH_UP_WAIT: Duration = Duration::from_secs(2);
/// The tick of a world that nobody follows. A request brings it up to date first.
const IDLE_TICK: Duration = Duration::from_secs(1);
/// Ticks that nobody has seen need no commit, since a restart would catch up with them.
const MAX_UNCOMMITTED_TICKS: usize = 100;
/// How often closed sockets and idle accounts are forgotten.
const FORGET_EVERY: Duration = Duration::from_secs(1);

fn has_never_joined(roster: &Roster, player: &PlayerId) -> bool {
    roster.seat(player).is_none()
}

impl OpenGame<'_> {
    /// Pauses the world if it is to start so, or else gives it a moment to catch up.
    pub fn start(&mut self, pause: &mut bool) -> Result<(), Interruption> {
        // An upgrade may have skipped the command that added a player.
        self.revoke_tokens_if(has_never_joined);
        if *pause {
            let _ = self.set_clock(&SetClock { speed: None, paused: Some(true) });
        }
        self.commit_and_send()?;
        *pause = false;
        let started = Instant::now();
        while self.catching_up_to.is_some() && started.elapsed() < CATCH_UP_WAIT {
            self.tick()?;
        }
        Ok(())
    }

    /// Serves until it is told to stop.
    pub fn serve(&mut self) -> Result<(), Interruption> {
        let (shared, queue) = (&self.world.shared, &self.world.queue);
        let (mut lagging, mut forgotten) = (self.catching_up_to.is_some(), Instant::now());
        while !self.world.must_stop() {
            let waiting = queue.wait(if lagging { Instant::now() } else { self.next_work_time() });
            self.prepare(&mut lagging)?;
            self.serve_group(waiting.min(shared.settings.max_group as usize))?;
            self.serve_watchers()?;
            self.writes.do_housekeeping(self.world, &self.game)?;
            if forgotten.elapsed() > FORGET_EVERY {
                self.subscribers.forget_disconnected();
                queue.forget_idle_accounts();
                forgotten = Instant::now();
            }
        }
        if shared.is_stopping() {
            self.writes.batch.clock_changed = true;
            self.commit_and_send()?;
            self.writes.write_last_snapshot(self.world, &self.game)?;
        }
        Ok(())
    }

    /// When there is work even without a request.
    fn next_work_time(&self) -> Instant {
        let tick = self.world.shared.settings.tick();
        let is_followed =
            !self.subscribers.is_empty() && self.runs() || self.subscribers.has_slow_reader();
        let next_tick = self.ticked + if is_followed { tick } else { tick.max(IDLE_TICK) };
        self.subscribers.next_watch_time(Instant::now()).map_or(next_tick, |it| it.min(next_tick))
    }

    /// Brings the tokens and the clock up to date.
    fn prepare(&mut self, lagging: &mut bool) -> Result<(), Interruption> {
        self.world.check_lease(&self.server)?;
        let tokens_to_load = self.world.tokens_to_load.lock().take();
        if let Some(version) = tokens_to_load {
            self.load_tokens(version)?;
        }
        if *lagging || self.ticked.elapsed() >= self.world.shared.settings.tick() {
            *lagging = !self.tick()?;
            self.subscribers.retry_slow_readers();
        }
        Ok(())
    }

    fn load_tokens(&mut self, version: u64) -> Result<(), Interruption> {
        let store = &self.world.shared.store;
        self.world.set_tokens(store.tokens(self.world.id)?);
        // A save may have been loaded since the other process read the roster.
        self.revoke_tokens_if(has_never_joined);
        self.subscribers.close_revoked(self.world);
        self.commit_and_send()?;
        Ok(store.confirm_tokens_loaded(self.world.id, version)?)
    }

    /// Whatever arrives during one commit shares the next, and a single request waits for no other.
    fn serve_group(&mut self, size: usize) -> Result<(), Interruption> {
        let (started, mut receipts) = (Instant::now(), Receipts::default());
        // The one account whose answers are held, if they are all the same account's.
        let mut only_account = None;
        for (job, usage) in std::iter::from_fn(|| self.world.queue.next()).take(size) {
            let holds_others = !self.held.is_empty() && only_account.as_ref() != Some(&job.account);
            // Nobody's answer waits behind a job that is likely to take long.
            let must_commit = holds_others && usage != Usage::Light;
            only_account = (must_commit || !holds_others).then(|| job.account.clone());
            if let Err(interruption) = self.prepare_job(&job, must_commit, &mut receipts) {
                self.held.push((job.reply, Err(refusals::busy())));
                return Err(interruption);
            }
            let (account, job_started) = (job.account.clone(), Instant::now());
            let served = self.serve_job(job, &mut receipts);
            self.world.queue.charge(&account, job_started.elapsed());
            served?;
            // Events are sent from the inboxes, so a group must end before it overflows one.
            let nearly_full =
                self.subscribers.new_events() > self.game.context().game_rules().inbox_size / 2;
            if started.elapsed() > TIME_SLICE || nearly_full && !self.subscribers.is_empty() {
                break;
            }
        }
        let seen = !self.held.is_empty()
            || self.subscribers.is_behind()
            || !self.subscribers.is_empty() && self.subscribers.new_events() > 0;
        if seen || self.writes.pending_commands() >= MAX_UNCOMMITTED_TICKS {
            self.commit_and_send()?;
        }
        Ok(())
    }

    fn prepare_job(
        &mut self,
        job: &Job,
        must_commit: bool,
        receipts: &mut Receipts,
    ) -> Result<(), Interruption> {
        if must_commit {
            self.commit_and_send()?;
        }
        Ok(job.receipt_key().map_or(Ok(()), |key| receipts.look_up(self.world, key))?)
    }

    fn serve_watchers(&mut self) -> Result<(), Interruption> {
        // Each watcher that is due by now sees the tick that was due with it.
        let tick = self.world.shared.settings.tick();
        let now = Instant::now().min(self.ticked + tick - Duration::from_nanos(1));
        if self.subscribers.next_watch_time(now).is_none_or(|time| time > now) {
            return Ok(());
        }
        self.commit_and_send()?;
        let (clock, queue) = (self.shown_clock(), &self.world.queue);
        catch_panic(|| self.subscribers.send_changes(&self.game, clock, queue, now))
            .map_err(Interruption::Fault)
    }
}
