//! What every part of one server has in common.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use parking_lot::Mutex;

use crate::{Engine, Settings, metrics::Metrics, store::Store};

pub struct Shared {
    pub settings: Settings,
    pub engine: Box<dyn Engine>,
    pub store: Store,
    pub metrics: Metrics,
    pub lease: Mutex<Lease>,
    pub stopping: AtomicBool,
}

pub struct Lease {
    /// This server's id. It takes a new one whenever it has lost its lease.
    pub server: String,
    /// Until when no other server can take its worlds; for ever if it has the database to itself.
    pub until: Option<Instant>,
}

impl Shared {
    pub fn server(&self) -> String {
        self.lease.lock().server.clone()
    }

    /// The fence guards writes. This keeps a server that was cut off from answering out of a stale
    /// memory, in which a revoked token would still work.
    pub fn holds_lease(&self, server: &str) -> bool {
        let lease = self.lease.lock();
        lease.server == server && lease.until.is_none_or(|until| Instant::now() < until)
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }
}
