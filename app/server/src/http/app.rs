//! The state that the handlers share.

use std::{
    sync::{Arc, OnceLock},
    time::Instant,
};

use axum::body::Body;
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::{TokioExecutor, TokioTimer},
};
use parking_lot::Mutex;
use warfog_core::Refusal;

use crate::{
    cluster::Cluster, rate::RateLimiter, refusals, settings::Settings, shared::Shared,
    store::StoreError, token::digest,
};

pub struct App {
    pub(super) shared: Arc<Shared>,
    pub(super) cluster: Arc<Cluster>,
    pub(super) metrics_digest: Option<String>,
    /// For requests to the other servers.
    pub(super) peers: Client<HttpConnector, Body>,
    /// Anybody can ask for a world that does not exist, and each time costs a query.
    pub(super) lookups: Mutex<RateLimiter>,
    pub(super) openapi: OnceLock<String>,
    /// When `/readyz` last tried a write, and whether it worked.
    pub(super) last_test_write: Arc<tokio::sync::Mutex<Option<(Instant, bool)>>>,
}

impl App {
    pub fn new(shared: &Arc<Shared>, cluster: &Arc<Cluster>) -> Arc<Self> {
        Arc::new(Self {
            shared: shared.clone(),
            cluster: cluster.clone(),
            metrics_digest: shared.settings.metrics_token.as_deref().map(digest),
            peers: peer_client(&shared.settings),
            lookups: Mutex::new(RateLimiter::new(shared.settings.max_rate)),
            openapi: OnceLock::new(),
            last_test_write: Arc::default(),
        })
    }

    /// Runs what would stall other connections: the database, or building a game.
    pub(super) async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let app = self.clone();
        tokio::task::spawn_blocking(move || work(&app)).await.map_err(|_| refusals::failed())?
    }

    /// Call it after creating or deleting a world. A failure is only logged, since the change has
    /// been made and the next periodic refresh will see it.
    pub(super) fn refresh(&self) {
        if let Err(error) = self.cluster.refresh() {
            self.storage_failed(&error);
        }
    }

    pub(super) fn storage_failed(&self, error: &StoreError) -> Refusal {
        tracing::error!(cause = ?error.0, "the database failed");
        self.shared.metrics.storage_failures.inc();
        refusals::storage_failed()
    }
}

fn peer_client(settings: &Settings) -> Client<HttpConnector, Body> {
    let mut connector = HttpConnector::new();
    connector.set_nodelay(true);
    connector.set_connect_timeout(Some(settings.lease()));
    // An idle connection is dropped here before the other end closes it.
    let idle = settings.client_timeout() / 2;
    let mut client = Client::builder(TokioExecutor::new());
    client.pool_timer(TokioTimer::new()).pool_idle_timeout(idle).build(connector)
}
