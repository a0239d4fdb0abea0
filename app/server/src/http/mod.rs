//! The server as clients see it.

mod body;
mod connections;
mod forward;
mod guard;
mod openapi;
mod reply;
mod routes;
mod socket;
mod visit;
mod web;

use std::sync::{Arc, OnceLock};

pub use connections::accept;
use parking_lot::Mutex;
use warfog_core::Refusal;

use crate::{
    cluster::Cluster, rate::Bucket, refusals, shared::Shared, store::StoreError, token::digest,
};

pub struct App {
    shared: Arc<Shared>,
    cluster: Arc<Cluster>,
    host_digest: String,
    metrics_digest: Option<String>,
    peers: forward::Peers,
    /// Anybody can ask for a world that does not exist, and each time costs a query.
    lookups: Mutex<Bucket>,
    openapi: OnceLock<String>,
}

impl App {
    pub fn new(shared: &Arc<Shared>, cluster: &Arc<Cluster>, host_digest: String) -> Arc<Self> {
        Arc::new(Self {
            shared: shared.clone(),
            cluster: cluster.clone(),
            host_digest,
            metrics_digest: shared.settings.metrics_token.as_deref().map(digest),
            peers: forward::peers(&shared.settings),
            lookups: Mutex::new(Bucket::new(shared.settings.max_rate)),
            openapi: OnceLock::new(),
        })
    }

    /// Runs what would stall other connections: the database, or building a game.
    async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let app = self.clone();
        let panicked = |_| Refusal::new(refusals::INTERNAL, "the request failed; see the log");
        tokio::task::spawn_blocking(move || work(&app)).await.map_err(panicked)?
    }

    /// After a world has come or gone. That has happened even if this fails, and the next survey
    /// makes up for it.
    fn refresh(&self) {
        if let Err(error) = self.cluster.survey() {
            self.storage_failed(&error);
        }
    }

    fn storage_failed(&self, error: &StoreError) -> Refusal {
        tracing::error!(cause = ?error.0, "the database failed");
        self.shared.metrics.storage_failures.inc();
        refusals::storage_failed()
    }
}
