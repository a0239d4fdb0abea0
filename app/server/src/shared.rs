//! The state that all threads of one server share.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use parking_lot::{Mutex, RwLock};

use crate::{engine::Engine, metrics::Metrics, settings::Settings, store::Store};

pub struct Shared {
    pub settings: Settings,
    pub engine: Box<dyn Engine>,
    /// The name of this build in the journal.
    pub build: String,
    /// Of the host's token. `warfog links --host` can replace it while the server runs.
    pub host_digest: RwLock<String>,
    pub store: Store,
    pub metrics: Metrics,
    pub lease: Mutex<Lease>,
    pub stopping: AtomicBool,
}

pub struct Lease {
    /// This server's id. It takes a new one whenever it has lost its lease.
    pub server: String,
    /// No other server can take its worlds before this time. `None` on SQLite, which has no others.
    pub until: Option<Instant>,
}

impl Shared {
    pub fn server(&self) -> String {
        self.lease.lock().server.clone()
    }

    /// The database refuses the writes of a server that has lost its worlds. This check stops its
    /// reads too, since it would answer from old state, in which a revoked token still works.
    pub fn holds_lease(&self, server: &str) -> bool {
        let lease = self.lease.lock();
        lease.server == server && lease.until.is_none_or(|until| Instant::now() < until)
    }

    pub fn is_host(&self, digest: &str) -> bool {
        *self.host_digest.read() == digest
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }
}
