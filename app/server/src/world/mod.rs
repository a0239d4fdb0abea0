//! A world that this server runs. Each has a thread of its own, so none can hold up another.

mod audience;
mod clock;
mod ledger;
mod live;
mod order;
mod queue;
mod replay;
mod runner;

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Instant,
};

pub use audience::Outbox;
pub use clock::SavedClock;
pub use order::{Order, Unfit};
use parking_lot::RwLock;
use tokio::sync::{Semaphore, oneshot};
use warfog_core::Actor;

use self::queue::{Job, Queue};
use crate::{
    refusals,
    shared::Shared,
    store::StoreError,
    token::{Caller, Grant, Pass},
    wire::{Answer, IssueToken, SetClock},
};

/// Requests that may wait for one world.
const QUEUE: usize = 16_384;

/// What a world can be asked to do. Whoever sends one has checked that the caller may.
pub enum Task {
    Request(Order),
    Follow { reader: Actor, after: Option<u64>, outbox: Outbox },
    Describe,
    SetClock(SetClock),
    Issue(IssueToken),
    Revoke(String),
    Delete,
}

/// Why a world's game is no longer served from memory.
enum Halt {
    /// Memory may be ahead of the database, or behind it.
    Storage(StoreError),
    /// A request made a module panic or run away. The database is as it was before.
    Fault(String),
    /// Opening it again would end the same way.
    Broken(String),
    /// Another server has it.
    Fenced,
    Deleted,
    Stopped,
}

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        Self::Storage(error)
    }
}

pub struct World {
    pub id: u64,
    pub name: String,
    /// By the token's digest.
    passes: RwLock<BTreeMap<String, Arc<Pass>>>,
    /// `None` only wakes the thread.
    jobs: mpsc::Sender<Option<Job>>,
    room: Arc<Semaphore>,
    stop: AtomicBool,
    ended: AtomicBool,
    shared: Arc<Shared>,
}

impl World {
    /// Starts the thread, which opens the world. With `pause` it does not catch up.
    pub fn spawn(
        shared: &Arc<Shared>,
        id: u64,
        name: &str,
        grants: Vec<Grant>,
        pause: bool,
    ) -> io::Result<Arc<Self>> {
        let (jobs, receiver) = mpsc::channel();
        let world = Arc::new(Self {
            id,
            name: name.to_owned(),
            passes: RwLock::default(),
            jobs,
            room: Arc::new(Semaphore::new(QUEUE)),
            stop: AtomicBool::new(false),
            ended: AtomicBool::new(false),
            shared: shared.clone(),
        });
        world.set_grants(grants);
        let own = world.clone();
        thread::Builder::new().name("world".into()).stack_size(8 << 20).spawn(move || {
            runner::run(&own, Queue::new(receiver), pause);
            own.ended.store(true, Ordering::Release);
        })?;
        Ok(world)
    }

    pub fn pass(&self, digest: &str) -> Option<Arc<Pass>> {
        self.passes.read().get(digest).cloned()
    }

    pub fn grants(&self) -> Vec<Grant> {
        self.passes.read().values().map(|pass| pass.grant.clone()).collect()
    }

    /// The answer comes once all that it shows is durable.
    pub async fn ask(&self, caller: Caller, task: Task) -> Answer {
        let place = self.room.clone().try_acquire_owned().map_err(|_| refusals::busy())?;
        let ((reply, answer), start) = (oneshot::channel(), Instant::now());
        // If the thread has ended, the job is dropped and the wait below ends at once.
        let _ = self.jobs.send(Some(Job { caller, task, reply, _place: place }));
        let answer = answer.await.unwrap_or_else(|_| Err(self.farewell()));
        self.shared.metrics.request_seconds.observe(start.elapsed().as_secs_f64());
        answer
    }

    /// Asks the thread to end. It first takes a snapshot if the server is shutting down.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Release);
        let _ = self.jobs.send(None);
    }

    pub fn has_ended(&self) -> bool {
        self.ended.load(Ordering::Acquire)
    }

    fn must_stop(&self) -> bool {
        self.stop.load(Ordering::Acquire)
    }

    fn farewell(&self) -> warfog_core::Refusal {
        if self.shared.is_stopping() { refusals::shutting_down() } else { refusals::moving() }
    }

    fn admits(&self, caller: &Caller) -> bool {
        caller.grant().is_none_or(|grant| self.passes.read().contains_key(&grant.digest))
    }

    /// Tokens that stay keep what they have used of their limits.
    fn set_grants(&self, grants: Vec<Grant>) {
        let mut passes = self.passes.write();
        let mut old = std::mem::take(&mut *passes);
        passes.extend(grants.into_iter().map(|grant| {
            let digest = grant.digest.clone();
            let pass = old.remove(&digest);
            (digest, pass.unwrap_or_else(|| Pass::new(grant, &self.shared.settings)))
        }));
    }
}
