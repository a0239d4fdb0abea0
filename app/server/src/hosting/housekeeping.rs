//! A world's snapshots, the hashes of its state, and the clean-up of its request ids.
//!
//! The world's thread only decides when each is due, and takes a [`GameSnapshot`]. Other threads do the rest.

use std::time::{Duration, Instant};

use warfog_core::{Game, GameSnapshot};

use super::{
    background::{Background, Outcome},
    game::HostedGame,
    interruption::{Interruption, durable},
};
use crate::{
    clock::wall_ms,
    shared::Shared,
    store::{Fence, StoreResult, Written},
    wire::json,
};

/// Hashing and saving read the whole state, so each may take about 1/20 of the time.
const OVERHEAD_SHARE: u32 = 20;
/// A snapshot is due once a replay would take about this long.
const REPLAY_TIME: Duration = Duration::from_secs(3);
/// A hash that is this quick costs less than another thread and another transaction would.
const QUICK_HASH: Duration = Duration::from_millis(1);

/// What a replay from the last snapshot would have to do.
#[derive(Clone, Copy, Default)]
pub struct ReplayCost {
    pub commands: usize,
    pub work: Duration,
}

pub struct Housekeeping {
    pub replay_cost: ReplayCost,
    saving: Background,
    snapshot_cost: Duration,
    hashing: Background,
    is_hash_quick: bool,
    /// The newest entry that needs no hash.
    hashed_entry: u64,
    hash_started: Instant,
    hash_cost: Duration,
    cleaning: Background,
    last_cleanup: Instant,
}

impl Housekeeping {
    pub fn new(last_entry: u64, replay_cost: ReplayCost, is_small: bool) -> Self {
        Self {
            replay_cost,
            saving: Background::default(),
            snapshot_cost: Duration::ZERO,
            hashing: Background::default(),
            is_hash_quick: is_small,
            hashed_entry: last_entry,
            hash_started: Instant::now(),
            hash_cost: Duration::ZERO,
            cleaning: Background::default(),
            // After a long outage every receipt is old, and its client has had no chance to retry yet.
            last_cleanup: Instant::now(),
        }
    }

    /// The hashes for an entry that is about to be committed, if they are due and quick.
    pub fn quick_hashes(&mut self, game: &Game, entry: u64) -> Option<String> {
        (self.is_hash_quick && self.is_hash_due()).then(|| {
            (self.hashed_entry, self.hash_started) = (entry, Instant::now());
            let hashes = json(&game.hash().modules);
            self.note_hash_cost(self.hash_started.elapsed());
            hashes
        })
    }

    /// Starts what is due. `game` must be exactly as the stored journal leaves it at `entry`.
    pub fn start_due_work(
        &mut self,
        world: &HostedGame,
        fence: Fence,
        game: &Game,
        entry: u64,
    ) -> Result<(), Interruption> {
        self.collect_outcomes(&world.shared)?;
        let settings = &world.shared.settings;
        let is_snapshot_due = self.replay_cost.commands >= settings.snapshot_every as usize
            || self.replay_cost.commands > 0
                && self.replay_cost.work
                    >= REPLAY_TIME.max(self.snapshot_cost * OVERHEAD_SHARE / 2);
        if self.saving.is_idle() && is_snapshot_due {
            let (shared, snapshot) = (world.shared.clone(), snapshot_of(game)?);
            (self.replay_cost, self.hashed_entry) = (ReplayCost::default(), entry);
            let save = move |stop: &dyn Fn() -> bool| save(&shared, fence, entry, snapshot, stop);
            self.saving.start("snapshot", save);
        } else if self.saving.is_idle()
            && entry > self.hashed_entry
            && !self.is_hash_quick
            && self.is_hash_due()
        {
            (self.hashed_entry, self.hash_started) = (entry, Instant::now());
            let (shared, snapshot) = (world.shared.clone(), snapshot_of(game)?);
            self.hash_cost = self.hash_started.elapsed();
            self.hashing.start("hash", move |_| {
                shared.store.background().add_hashes(fence, entry, &json(&snapshot.hash().modules))
            });
        }
        if self.cleaning.is_idle()
            && self.last_cleanup.elapsed().as_millis() >= settings.forget_ms.into()
        {
            self.last_cleanup = Instant::now();
            let before = wall_ms().saturating_sub(u64::from(settings.retry_hours) * 3_600_000);
            let shared = world.shared.clone();
            self.cleaning.start("clean-up", move |stop| {
                shared.store.background().delete_old_receipts(fence, before, stop)
            });
        }
        Ok(())
    }

    /// For a shutdown. Everything must have been committed.
    pub fn write_last_snapshot(
        &mut self,
        world: &HostedGame,
        fence: Fence,
        game: &Game,
        entry: u64,
    ) -> Result<(), Interruption> {
        for work in [&mut self.saving, &mut self.cleaning, &mut self.hashing] {
            work.stop_and_wait();
        }
        durable(save(&world.shared, fence, entry, snapshot_of(game)?, &|| false)?)
    }

    fn is_hash_due(&self) -> bool {
        self.hashing.is_idle() && self.hash_started.elapsed() >= self.hash_cost * OVERHEAD_SHARE
    }

    fn note_hash_cost(&mut self, cost: Duration) {
        (self.hash_cost, self.is_hash_quick) = (cost, cost < QUICK_HASH);
        self.replay_cost.work += cost;
    }

    fn collect_outcomes(&mut self, shared: &Shared) -> Result<(), Interruption> {
        let outcomes @ [saved, hashed, _] =
            &[&mut self.saving, &mut self.hashing, &mut self.cleaning]
                .map(Background::take_outcome);
        if let Some(Outcome { time, .. }) = saved {
            self.snapshot_cost = *time;
        }
        if let Some(Outcome { time, .. }) = hashed {
            self.note_hash_cost(self.hash_cost + *time);
        }
        for outcome in outcomes.iter().flatten() {
            match &outcome.result {
                Ok(()) => {}
                // The journal has everything, so the world can go on.
                Err(Interruption::Storage(error)) => {
                    shared.metrics.storage_failures.inc();
                    tracing::warn!(cause = ?error.0, "housekeeping failed, and waits for its next turn");
                }
                Err(_) => return Err(Interruption::Fenced),
            }
        }
        Ok(())
    }
}

fn snapshot_of(game: &Game) -> Result<GameSnapshot, Interruption> {
    game.snapshot().map_err(|refusal| Interruption::Fault(refusal.message))
}

fn save(
    shared: &Shared,
    fence: Fence,
    entry: u64,
    snapshot: GameSnapshot,
    must_stop: &dyn Fn() -> bool,
) -> StoreResult<Written> {
    let store = shared.store.background();
    let written = store.write_snapshot(fence, entry, &snapshot, must_stop);
    drop(snapshot);
    if matches!(written, Ok(Written::Durable)) {
        shared.metrics.snapshots.inc();
        tracing::debug!(entry, "snapshot written");
    }
    // After a failure too, since its parts may be what fills the disk.
    let deleted = store.delete_replaced(fence, must_stop);
    if written? == Written::Fenced { Ok(Written::Fenced) } else { deleted }
}
