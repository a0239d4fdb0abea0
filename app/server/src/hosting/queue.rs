//! The jobs that wait for a world, shared between the connections and the world's thread.

use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use warfog_core::Refusal;

use super::{
    job::{Account, Job},
    turns::{Turns, Usage},
};
use crate::refusals;

/// Jobs that may wait for one world.
const QUEUE_SIZE: usize = 16_384;
/// Those that may be one player's.
const JOBS_OF_A_PLAYER: usize = 256;

struct State {
    turns: Turns<Job>,
    is_woken: bool,
    is_closed: bool,
}

pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

impl Queue {
    pub fn new(share_percent: u32) -> Self {
        let state = State { turns: Turns::new(share_percent), is_woken: false, is_closed: false };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    /// A closed queue drops the job, which ends its sender's wait.
    pub fn add(&self, job: Job) -> Result<(), Refusal> {
        let mut state = self.state.lock();
        if !job.account.is_host && state.turns.waiting_of(&job.account) >= JOBS_OF_A_PLAYER {
            let message = format!("this player has {JOBS_OF_A_PLAYER} requests waiting");
            // A constant, since the true time would tell how long the player's requests took.
            let refusal = Refusal::new(refusals::RATE_LIMITED, message).with("retry_ms", 1000);
            return Err(refusal.with("limit", JOBS_OF_A_PLAYER));
        } else if state.turns.waiting() >= QUEUE_SIZE {
            return Err(refusals::busy());
        } else if !state.is_closed {
            state.turns.add(job.account.clone(), job, Instant::now());
            self.changed.notify_one();
        }
        Ok(())
    }

    /// Ends the thread's wait, or its next one.
    pub fn wake(&self) {
        self.state.lock().is_woken = true;
        self.changed.notify_one();
    }

    pub fn close(&self) {
        let mut state = self.state.lock();
        state.is_closed = true;
        state.turns.take_all();
    }

    /// Waits until a job can be served, or until `deadline`. Returns how many jobs there are.
    pub fn wait(&self, deadline: Instant) -> usize {
        let mut state = self.state.lock();
        loop {
            let now = Instant::now();
            let until = state.turns.ready_at(now).map_or(deadline, |ready| ready.min(deadline));
            if std::mem::take(&mut state.is_woken) || until <= now {
                return state.turns.waiting();
            }
            self.changed.wait_until(&mut state, until);
        }
    }

    pub fn next(&self) -> Option<(Job, Usage)> {
        self.state.lock().turns.next(Instant::now())
    }

    /// For a world that can only refuse them.
    pub fn take_all(&self, deadline: Instant) -> Vec<Job> {
        self.wait(deadline);
        self.state.lock().turns.take_all()
    }

    /// The receipts that the waiting commands will look for.
    pub fn receipt_keys(&self, most: usize) -> Vec<String> {
        let state = self.state.lock();
        state.turns.jobs().filter_map(Job::receipt_key).take(most).map(str::to_owned).collect()
    }

    pub fn has_light_job(&self) -> bool {
        self.state.lock().turns.has_light_job(Instant::now())
    }

    pub fn usage(&self, account: &Account) -> Usage {
        self.state.lock().turns.usage(account, Instant::now())
    }

    pub fn charge(&self, account: &Account, work: Duration) {
        self.state.lock().turns.charge(account, work, Instant::now());
    }

    pub fn forget_idle_accounts(&self) {
        self.state.lock().turns.forget_idle_accounts(Instant::now());
    }
}
