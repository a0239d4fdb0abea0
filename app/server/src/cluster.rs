//! This server's lease, and which server runs which world. The database decides both.

use std::{
    collections::BTreeMap,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Mutex, RwLock};
use tokio::sync::watch;

use crate::{
    shared::{Lease, Shared},
    store::{Listed, Store, StoreError, Stored},
    token::random,
    world::World,
};

/// Another server, in one of its lives.
#[derive(Clone, PartialEq, Eq)]
pub struct Peer {
    id: String,
    pub address: String,
}

pub enum Place {
    Here(Arc<World>),
    There(Peer),
    /// It exists, and nobody runs it just now.
    Between,
    Nowhere,
}

pub struct Cluster {
    shared: Arc<Shared>,
    /// Where the others reach this server.
    pub address: String,
    here: RwLock<BTreeMap<String, Arc<World>>>,
    /// Every world, with the other server that runs it.
    routes: watch::Sender<BTreeMap<String, Option<Peer>>>,
    /// Held from reading the list of worlds to acting on it, so that no stale list is acted on.
    surveying: Mutex<()>,
    /// Whether the lease has been given up. Held while it is renewed.
    left: Mutex<bool>,
}

impl Cluster {
    /// Takes a lease. No world is opened yet.
    pub fn join(shared: &Arc<Shared>, address: String) -> Stored<Arc<Self>> {
        let cluster = Self {
            shared: shared.clone(),
            address,
            here: RwLock::default(),
            routes: watch::Sender::default(),
            surveying: Mutex::default(),
            left: Mutex::default(),
        };
        shared.store.evict(&cluster.address)?;
        cluster.take_lease(&shared.store)?;
        Ok(Arc::new(cluster))
    }

    /// Opens the worlds that nobody runs, and from then on keeps the lease and takes worlds over.
    pub fn start(self: &Arc<Self>) -> Stored<()> {
        let Shared { store, settings, .. } = &*self.shared;
        if store.is_shared() {
            // On a connection and a thread of its own, so that no slow world can cost the lease.
            let store = store.aside();
            self.repeat("lease", move |cluster| cluster.renew(&store))?;
        }
        store.adopt(&self.shared.server())?;
        self.survey_pausing(settings.paused)?;
        self.repeat("survey", |cluster| {
            let shared = &cluster.shared;
            if shared.store.is_shared() && shared.holds_lease(&shared.server()) {
                shared.store.end_expired_leases()?;
                if !shared.is_stopping() {
                    shared.store.adopt(&shared.server())?;
                }
            }
            cluster.survey()
        })
    }

    fn repeat(
        self: &Arc<Self>,
        name: &'static str,
        work: impl Fn(&Self) -> Stored<()> + Send + 'static,
    ) -> Stored<()> {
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

    fn take_lease(&self, store: &Store) -> Stored<()> {
        let server = hex::encode(random::<12>().map_err(|refusal| StoreError(refusal.message))?);
        let (lease, asked) = (self.shared.settings.lease(), Instant::now());
        store.join(&server, &self.address, lease)?;
        *self.shared.lease.lock() =
            Lease { server, until: store.is_shared().then(|| asked + lease) };
        Ok(())
    }

    fn renew(&self, store: &Store) -> Stored<()> {
        let left = self.left.lock();
        // Counted from before the call, so that it ends here no later than in the database.
        let (lease, asked) = (self.shared.settings.lease(), Instant::now());
        if *left {
            Ok(())
        } else if store.renew(&self.shared.server(), lease)? {
            self.shared.lease.lock().until = Some(asked + lease);
            Ok(())
        } else {
            tracing::warn!("this server has lost its lease and its worlds, and joins anew");
            self.shared.lease.lock().until = Some(asked);
            self.take_lease(store)
        }
    }

    /// Starts and stops worlds until this server runs those that the database gives it.
    pub fn survey(&self) -> Stored<()> {
        self.survey_pausing(false)
    }

    fn survey_pausing(&self, pause: bool) -> Stored<()> {
        let (_surveying, shared) = (self.surveying.lock(), &self.shared);
        if shared.is_stopping() {
            return Ok(());
        }
        let (listed, server) = (shared.store.list()?, shared.server());
        let is_own = |world: &Listed| world.server.as_ref().is_some_and(|(id, _)| *id == server);
        let own = listed.iter().filter(|world| is_own(world));
        let own: BTreeMap<_, _> = own.map(|world| (world.id, &world.name)).collect();
        self.here.write().retain(|_, world| {
            let stays = own.contains_key(&world.id) && !world.has_ended();
            if !stays {
                world.stop();
            }
            stays
        });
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

        // One world that cannot be started must not keep the rest from it.
        let mut result = Ok(());
        for (id, name) in own.into_iter().filter(|(_, name)| !self.here.read().contains_key(*name))
        {
            let grants = shared.store.grants(id);
            match grants.and_then(|g| World::spawn(shared, id, name, g, pause).map_err(no_thread)) {
                Ok(world) => drop(self.here.write().insert(name.clone(), world)),
                Err(error) => result = Err(error),
            }
        }
        result
    }

    /// By the last survey.
    pub fn place(&self, name: &str) -> Place {
        if let Some(world) = self.here.read().get(name).filter(|world| !world.has_ended()) {
            return Place::Here(world.clone());
        }
        match self.routes.borrow().get(name) {
            Some(Some(peer)) => Place::There(peer.clone()),
            Some(None) => Place::Between,
            None => Place::Nowhere,
        }
    }

    /// Ends once `peer` has lost the world, which is how a wait for a frozen server ends.
    pub async fn moved(&self, name: &str, peer: &Peer) {
        let mut routes = self.routes.subscribe();
        let lost = |routes: &BTreeMap<_, Option<Peer>>| {
            routes.get(name).is_some_and(|at| at.as_ref() != Some(peer))
        };
        let _ = routes.wait_for(lost).await;
    }

    /// Lets every world take its snapshot, then frees them for the other servers. Returns the names
    /// of those that could not take one.
    pub fn leave(&self) -> Stored<Vec<String>> {
        let _surveying = self.surveying.lock();
        let worlds: Vec<_> = self.here.read().values().cloned().collect();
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
