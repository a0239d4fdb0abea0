//! What the rest of the server holds of a world: its tokens, and the queue to its thread.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use parking_lot::{Mutex, RwLock};
use tokio::sync::oneshot;

use super::{
    interruption::{Interruption, durable},
    job::{Job, Task},
    queue::Queue,
};
use crate::{
    refusals,
    shared::Shared,
    store::{Fence, StoreError},
    token::{ActiveToken, Caller, TokenRecord},
    wire::Answer,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Opening,
    Serving,
    /// It is being opened again, until the database takes writes.
    StorageFailed,
    /// It has stopped with an error.
    Broken,
}

pub struct HostedGame {
    pub id: u64,
    pub name: String,
    /// By the token's digest.
    pub(super) tokens: RwLock<BTreeMap<String, Arc<ActiveToken>>>,
    pub(super) queue: Queue,
    status: Mutex<Status>,
    /// A version of the stored tokens that the thread is to load.
    pub(super) tokens_to_load: Mutex<Option<u64>>,
    stop: AtomicBool,
    ended: AtomicBool,
    pub(super) shared: Arc<Shared>,
}

impl HostedGame {
    pub(super) fn new(shared: &Arc<Shared>, id: u64, name: &str) -> Arc<Self> {
        Arc::new(Self {
            id,
            name: name.to_owned(),
            tokens: RwLock::default(),
            queue: Queue::new(shared.settings.max_share),
            status: Mutex::new(Status::Opening),
            tokens_to_load: Mutex::default(),
            stop: AtomicBool::new(false),
            ended: AtomicBool::new(false),
            shared: shared.clone(),
        })
    }

    pub fn token(&self, digest: &str) -> Option<Arc<ActiveToken>> {
        self.tokens.read().get(digest).cloned()
    }

    pub fn token_records(&self) -> Vec<TokenRecord> {
        self.tokens.read().values().map(|token| token.record.clone()).collect()
    }

    /// The answer comes only when everything that it shows has been committed.
    pub async fn ask(&self, caller: Caller, task: Task) -> Answer {
        let ((reply, answer), start) = (oneshot::channel(), Instant::now());
        self.queue.add(Job::new(caller, task, reply))?;
        let answer = answer.await.unwrap_or_else(|_| Err(self.unavailable()));
        self.shared.metrics.request_seconds.observe(start.elapsed().as_secs_f64());
        answer
    }

    /// Asks the thread to end. It first takes a snapshot if the server is shutting down.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Release);
        self.queue.wake();
    }

    /// Asks the thread to read the tokens again, since another process has changed them.
    pub fn load_tokens(&self, version: u64) {
        *self.tokens_to_load.lock() = Some(version);
        self.queue.wake();
    }

    pub fn status(&self) -> Status {
        *self.status.lock()
    }

    pub(super) fn set_status(&self, status: Status) {
        *self.status.lock() = status;
    }

    pub fn has_ended(&self) -> bool {
        self.ended.load(Ordering::Acquire)
    }

    pub(super) fn mark_ended(&self) {
        self.queue.close();
        self.ended.store(true, Ordering::Release);
    }

    pub(super) fn must_stop(&self) -> bool {
        self.stop.load(Ordering::Acquire)
    }

    /// The refusal for a request that arrives after the thread has ended.
    pub(super) fn unavailable(&self) -> warfog_core::Refusal {
        if self.shared.is_stopping() { refusals::shutting_down() } else { refusals::moving() }
    }

    /// Whether the caller's token is still valid.
    pub(super) fn accepts(&self, caller: &Caller) -> bool {
        match caller {
            Caller::Host(digest) => self.shared.is_host(digest),
            Caller::Player(token) => self.tokens.read().contains_key(&token.record.digest),
        }
    }

    /// Tokens that stay keep what they have used of their limits.
    pub(super) fn set_tokens(&self, records: Vec<TokenRecord>) {
        let mut tokens = self.tokens.write();
        let mut old = std::mem::take(&mut *tokens);
        tokens.extend(records.into_iter().map(|record| {
            let digest = record.digest.clone();
            let token = old.remove(&digest);
            (digest, token.unwrap_or_else(|| ActiveToken::new(record, &self.shared.settings)))
        }));
    }

    pub(super) fn check_lease(&self, server: &str) -> Result<(), Interruption> {
        let expired = || StoreError("this server's lease has run out".into()).into();
        self.shared.holds_lease(server).then_some(()).ok_or_else(expired)
    }

    /// Gives [`Interruption::Deleted`] if it has worked.
    pub(super) fn delete(&self, fence: Fence) -> Interruption {
        let deleted = self.shared.store.delete(fence).map_err(Interruption::from).and_then(durable);
        deleted.err().unwrap_or_else(|| {
            self.set_tokens(Vec::new());
            self.stop();
            Interruption::Deleted
        })
    }
}
