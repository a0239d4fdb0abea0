//! What a world has done that is not durable yet, and the writing of it.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use sha2::{Digest, Sha256};
use warfog_core::Game;

use super::{Halt, SavedClock, World, clock::wall_ms};
use crate::{
    store::{Commit, Entry, Fence, Receipt, Snapshot, Written},
    token::{Grant, Pass},
    wire::json,
};

/// Hashing and saving read the whole state, so each gets one part in this many of the time.
const OVERHEAD_SHARE: u32 = 20;
/// A snapshot is due once a replay would take about this long.
const REPLAY_TIME: Duration = Duration::from_secs(3);

/// The digest of an entry's commands and of what they answered.
#[derive(Default)]
pub struct Trace(Sha256);

impl Trace {
    pub fn note(&mut self, command: &str, reply: &str) {
        for part in [command, "\0", reply, "\0"] {
            self.0.update(part);
        }
    }

    pub fn finish(self) -> String {
        hex::encode(self.0.finalize())
    }
}

#[derive(Default)]
pub struct Pending {
    commands: Vec<String>,
    trace: Trace,
    pub receipts: BTreeMap<String, Receipt>,
    pub issued: Vec<Grant>,
    pub revoked: Vec<String>,
    pub clock_changed: bool,
}

/// What a replay from the last snapshot would have to do.
#[derive(Clone, Copy, Default)]
pub struct Backlog {
    pub commands: usize,
    pub work: Duration,
}

pub struct Ledger {
    pub fence: Fence,
    pub pending: Pending,
    last_entry: u64,
    backlog: Backlog,
    next_hash: Instant,
    last_forgetting: Instant,
    snapshot_cost: Duration,
}

impl Ledger {
    pub fn new(fence: Fence, last_entry: u64, backlog: Backlog) -> Self {
        let (pending, now) = (Pending::default(), Instant::now());
        // After a long outage every receipt is old, and its client has had no chance to retry yet.
        let last_forgetting = now;
        let (next_hash, snapshot_cost) = (now, Duration::ZERO);
        Self { fence, pending, last_entry, backlog, next_hash, last_forgetting, snapshot_cost }
    }

    /// Notes the command that `game` has just accepted, if there is one.
    pub fn note(&mut self, game: &mut Game, reply: &str, started: Instant) -> bool {
        let commands = game.take_recorded();
        let accepted = !commands.is_empty();
        for command in commands {
            self.pending.trace.note(&command, reply);
            self.pending.commands.push(command);
            self.backlog.commands += 1;
            self.backlog.work += started.elapsed();
        }
        accepted
    }

    pub fn pending_commands(&self) -> usize {
        self.pending.commands.len()
    }

    pub fn is_settled(&self) -> bool {
        let Pending { commands, issued, revoked, clock_changed, .. } = &self.pending;
        commands.is_empty() && issued.is_empty() && revoked.is_empty() && !clock_changed
    }

    pub fn commit(&mut self, world: &World, game: &Game, clock: SavedClock) -> Result<(), Halt> {
        let Pending { commands, trace, receipts, issued, revoked, .. } =
            std::mem::take(&mut self.pending);
        let entry = (!commands.is_empty()).then(|| {
            self.last_entry += 1;
            let (commands, hashes) = (format!("[{}]", commands.join(",")), self.hashes(game));
            Entry { number: self.last_entry, commands, digest: trace.finish(), hashes }
        });
        let commit = Commit {
            entry,
            last_entry: self.last_entry,
            time_ms: game.now().get(),
            clock,
            receipts: &receipts,
            issued: &issued,
            revoked: &revoked,
        };
        let (shared, started) = (&world.shared, Instant::now());
        held(shared.store.commit(self.fence, &commit)?)?;
        shared.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        shared.metrics.commands.inc_by(commands.len() as u64);

        let mut passes = world.passes.write();
        for grant in issued {
            passes.insert(grant.digest.clone(), Pass::new(grant, &shared.settings));
        }
        if !revoked.is_empty() {
            passes.retain(|_, pass| !revoked.contains(&pass.grant.id));
        }
        Ok(())
    }

    fn hashes(&mut self, game: &Game) -> Option<String> {
        let started = Instant::now();
        (started >= self.next_hash).then(|| {
            let hashes = json(&game.hash().modules);
            self.backlog.work += started.elapsed();
            self.next_hash = started + started.elapsed() * OVERHEAD_SHARE;
            hashes
        })
    }

    /// Does the housekeeping that is due. The ledger must be settled.
    pub fn tidy(&mut self, world: &World, game: &Game) -> Result<(), Halt> {
        let shared = &world.shared;
        let mut result = Ok(());
        if self.backlog.commands >= shared.settings.snapshot_every as usize
            || self.backlog.work >= REPLAY_TIME.max(self.snapshot_cost * OVERHEAD_SHARE / 2)
        {
            result = self.snapshot(world, game);
        } else if self.last_forgetting.elapsed().as_millis() >= shared.settings.forget_ms.into() {
            self.last_forgetting = Instant::now();
            let before =
                wall_ms().saturating_sub(u64::from(shared.settings.retry_hours) * 3_600_000);
            result =
                shared.store.forget_receipts(self.fence, before).map_err(Halt::from).and_then(held);
        }
        // The journal has everything, so the world can go on.
        if let Err(Halt::Storage(error)) = &result {
            shared.metrics.storage_failures.inc();
            tracing::warn!(cause = ?error.0, "housekeeping failed, and waits for its next turn");
            return Ok(());
        }
        result
    }

    /// The ledger must be settled.
    pub fn snapshot(&mut self, world: &World, game: &Game) -> Result<(), Halt> {
        let started = Instant::now();
        self.backlog = Backlog::default();
        let save = game.save().map_err(|refusal| Halt::Fault(refusal.message))?;
        let snapshot = Snapshot::new(self.last_entry, save.as_str());
        held(world.shared.store.write_snapshot(self.fence, &snapshot)?)?;
        self.snapshot_cost = started.elapsed();
        world.shared.metrics.snapshots.inc();
        tracing::debug!(entry = self.last_entry, bytes = snapshot.save.len(), "snapshot written");
        Ok(())
    }
}

pub(super) fn held(written: Written) -> Result<(), Halt> {
    match written {
        Written::Durable => Ok(()),
        Written::Fenced => Err(Halt::Fenced),
    }
}
