//! This server's lease, and which server runs which world. The database decides both.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Mutex, RwLock};
use tokio::sync::watch;

use crate::{
    hosting::{self, HostedGame, Status},
    shared::{Lease, Shared},
    store::{Store, StoreError, StoreResult, WorldRow},
    token::random,
};

/// Another server. It gets a new id whenever it restarts or loses its lease.
#[derive(Clone, PartialEq, Eq)]
pub struct Peer {
    id: String,
    pub address: String,
}

pub enum Location {
    Local(Arc<HostedGame>),
    Remote(Peer),
    /// It exists, and nobody runs it just now.
    Unassigned,
    Unknown,
}

pub struct Cluster {
    shared: Arc<Shared>,
    /// Where the others reach this server.
    pub address: String,
    local: RwLock<BTreeMap<String, Arc<HostedGame>>>,
    /// Every world, with the other server that runs it.
    routes: watch::Sender<BTreeMap<String, Option<Peer>>>,
    /// Whether another server runs a world that has not stopped.
    works_elsewhere: AtomicBool,
    /// Held from reading the list of worlds to acting on it, so that no stale list is acted on.
    refreshing: Mutex<()>,
    /// Whether the lease has been given up. Held while it is renewed.
    left: Mutex<bool>,
}

impl Cluster {
    /// Takes a lease. No world is opened yet.
    pub fn join(shared: &Arc<Shared>, address: String) -> StoreResult<Arc<Self>> {
        let cluster = Self {
            shared: shared.clone(),
            address,
            local: RwLock::default(),
            routes: watch::Sender::default(),
            works_elsewhere: AtomicBool::default(),
            refreshing: Mutex::default(),
            left: Mutex::default(),
        };
        shared.store.end_earlier_leases(&cluster.address)?;
        cluster.take_lease(&shared.store)?;
        Ok(Arc::new(cluster))
    }

    /// Opens the worlds that nobody runs, and from then on keeps the lease and takes worlds over.
    pub fn start(self: &Arc<Self>) -> StoreResult<()> {
        let Shared { store, settings, .. } = &*self.shared;
        if store.is_postgres() {
            // On a connection and a thread of its own, so that no slow world can cost the lease.
            // Its short timeout is what notices a frozen database, and starts the search for another.
            let store = store.with_own_connection(settings.lease().max(Duration::from_secs(2)));
            self.repeat("lease", move |cluster| cluster.renew(&store))?;
            // A restored backup has such leases, and `--paused` must apply to their worlds too.
            self.shared.store.end_expired_leases()?;
        }
        store.take_over_worlds(&self.shared.server())?;
        self.refresh_pausing(settings.paused)?;
        self.repeat("clean-up", |cluster| {
            let shared = &cluster.shared;
            shared.store.background().delete_abandoned_worlds(|| shared.is_stopping())
        })?;
        self.repeat("refresh", |cluster| {
            let shared = &cluster.shared;
            if shared.store.is_postgres() && shared.holds_lease(&shared.server()) {
                shared.store.end_expired_leases()?;
                if !shared.is_stopping() {
                    shared.store.take_over_worlds(&shared.server())?;
                }
            }
            cluster.refresh()
        })
    }

    fn repeat(
        self: &Arc<Self>,
        name: &'static str,
        work: impl Fn(&Self) -> StoreResult<()> + Send + 'static,
    ) -> StoreResult<()> {
        let cluster = self.clone();
        let pause = (self.shared.settings.lease() / 4).min(Duration::from_secs(1));
        let repeat = move || {
            let mut failing = false;
            loop {
                thread::sleep(pause);
                if *cluster.left.lock() {
                    return;
                }
                let result = work(&cluster);
                match (&result, failing) {
                    (Err(error), false) => tracing::error!(cause = ?error.0, "the {name} failed"),
                    (Ok(()), true) => tracing::info!("the {name} works again"),
                    _ => {}
                }
                failing = result.is_err();
                cluster.shared.metrics.storage_failures.inc_by(failing.into());
            }
        };
        thread::Builder::new().name(name.into()).spawn(repeat).map(drop).map_err(no_thread)
    }

    fn take_lease(&self, store: &Store) -> StoreResult<()> {
        let server = hex::encode(random::<12>().map_err(|refusal| StoreError(refusal.message))?);
        let (lease, asked) = (self.shared.settings.lease(), Instant::now());
        store.join(&server, &self.address, lease)?;
        *self.shared.lease.lock() =
            Lease { server, until: store.is_postgres().then(|| asked + lease) };
        Ok(())
    }

    fn renew(&self, store: &Store) -> StoreResult<()> {
        let left = self.left.lock();
        // Counted from before the call, so that it ends here no later than in the database.
        let (lease, asked) = (self.shared.settings.lease(), Instant::now());
        if *left {
            Ok(())
        } else if store.renew(&self.shared.server(), lease)? {
            self.shared.lease.lock().until = Some(asked + lease);
            Ok(())
        } else {
            tracing::warn!("this server has lost its lease and its worlds, and joins again");
            self.shared.lease.lock().until = Some(asked);
            self.take_lease(store)
        }
    }

    /// Starts and stops worlds until this server runs those that the database gives it.
    pub fn refresh(&self) -> StoreResult<()> {
        self.refresh_pausing(false)
    }

    fn refresh_pausing(&self, pause: bool) -> StoreResult<()> {
        let (_refreshing, shared) = (self.refreshing.lock(), &self.shared);
        if shared.is_stopping() {
            return Ok(());
        }
        let (listed, server) = (shared.store.list()?, shared.server());
        if shared.settings.host_token.is_none()
            && let Some(digest) = shared.store.host_digest()?
        {
            *shared.host_digest.write() = digest;
        }
        let is_own = |world: &WorldRow| world.server.as_ref().is_some_and(|(id, _)| *id == server);
        let own = listed.iter().filter(|world| is_own(world));
        let own: BTreeMap<_, _> = own.map(|world| (world.id, &world.name)).collect();
        self.local.write().retain(|_, world| {
            let stays = own.contains_key(&world.id) && !world.has_ended();
            if !stays {
                world.stop();
            }
            stays
        });
        let works = |world: &WorldRow| world.server.is_some() && world.failure.is_none();
        let works_elsewhere = listed.iter().any(|world| works(world) && !is_own(world));
        self.works_elsewhere.store(works_elsewhere, Ordering::Relaxed);
        for row in &listed {
            if let Some((world, version)) = self.local.read().get(&row.name).zip(row.tokens_to_load)
            {
                world.load_tokens(version);
            }
        }
        let routes = listed.iter().map(|world| {
            let peer = world.server.clone().filter(|_| !is_own(world));
            (world.name.clone(), peer.map(|(id, address)| Peer { id, address }))
        });
        let routes = routes.collect();
        if self.routes.send_if_modified(|old| std::mem::replace(old, routes) != *old)
            && self.routes.borrow().values().flatten().any(|peer| peer.address == self.address)
        {
            tracing::warn!("another server has this one's address; give each its own --advertise");
        }

        // If one world cannot be started, the others still are.
        let mut result = Ok(());
        for (id, name) in own.into_iter().filter(|(_, name)| !self.local.read().contains_key(*name))
        {
            let tokens = shared.store.tokens(id);
            match tokens.and_then(|g| hosting::spawn(shared, id, name, g, pause).map_err(no_thread))
            {
                Ok(world) => drop(self.local.write().insert(name.clone(), world)),
                Err(error) => result = Err(error),
            }
        }
        result
    }

    /// Where the world ran at the last refresh.
    pub fn locate(&self, name: &str) -> Location {
        if let Some(world) = self.local.read().get(name).filter(|world| !world.has_ended()) {
            return Location::Local(world.clone());
        }
        match self.routes.borrow().get(name) {
            Some(Some(peer)) => Location::Remote(peer.clone()),
            Some(None) => Location::Unassigned,
            None => Location::Unknown,
        }
    }

    /// The status of the worlds as a whole. One broken world must not take the others out of service,
    /// while a failing database affects them all.
    pub fn status(&self) -> Status {
        let local: Vec<_> = self.local.read().values().map(|world| world.status()).collect();
        let (world_count, elsewhere) =
            (self.routes.borrow().len(), self.works_elsewhere.load(Ordering::Relaxed));
        let is_unassigned =
            || self.routes.borrow().values().flatten().count() + local.len() < world_count;
        if local.contains(&Status::StorageFailed) {
            Status::StorageFailed
        } else if local.contains(&Status::Serving) || elsewhere || world_count == 0 {
            Status::Serving
        } else if local.contains(&Status::Opening) || is_unassigned() {
            Status::Opening
        } else {
            Status::Broken
        }
    }

    /// Waits until `peer` has lost the world. This ends a request to a server that has frozen.
    pub async fn moved(&self, name: &str, peer: &Peer) {
        let mut routes = self.routes.subscribe();
        let lost = |routes: &BTreeMap<_, Option<Peer>>| {
            routes.get(name).is_some_and(|at| at.as_ref() != Some(peer))
        };
        let _ = routes.wait_for(lost).await;
    }

    /// Lets every world take its snapshot, then frees them for the other servers. Returns the names
    /// of those that could not take one.
    pub fn leave(&self) -> StoreResult<Vec<String>> {
        let _refreshing = self.refreshing.lock();
        let worlds: Vec<_> = self.local.read().values().cloned().collect();
        worlds.iter().for_each(|world| world.stop());
        while !worlds.iter().all(|world| world.has_ended()) {
            thread::sleep(Duration::from_millis(10));
        }
        *self.left.lock() = true;
        let (store, server) = (&self.shared.store, self.shared.server());
        let unsaved = store.with_journal(&server)?;
        store.leave(&server).map(|()| unsaved)
    }
}

fn no_thread(error: std::io::Error) -> StoreError {
    StoreError(format!("cannot start a thread: {error}"))
}
