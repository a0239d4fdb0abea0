//! Collects a world's changes, and commits them.

use std::{collections::BTreeMap, time::Instant};

use sha2::{Digest, Sha256};
use warfog_core::Game;

use super::{
    game::HostedGame,
    housekeeping::Housekeeping,
    interruption::{Interruption, durable},
};
use crate::{
    clock::SavedClock,
    store::{ClientChanges, Commit, Fence, JournalEntry, Receipt},
    token::{ActiveToken, TokenRecord, digest},
};

/// The digest of an entry's commands and of what they answered.
#[derive(Default)]
pub struct EntryDigest(Sha256);

impl EntryDigest {
    pub fn add(&mut self, command: &str, reply: &str) {
        for part in [command, "\0", reply, "\0"] {
            self.0.update(part);
        }
    }

    pub fn finish(self) -> String {
        hex::encode(self.0.finalize())
    }
}

/// The changes that the next commit writes.
#[derive(Default)]
pub struct Batch {
    commands: Vec<String>,
    entry_digest: EntryDigest,
    pub receipts: BTreeMap<String, Receipt>,
    pub issued: Vec<TokenRecord>,
    pub revoked: Vec<String>,
    pub clock_changed: bool,
}

pub struct PendingWrites {
    pub fence: Fence,
    pub batch: Batch,
    last_entry: u64,
    housekeeping: Housekeeping,
}

impl PendingWrites {
    pub fn new(fence: Fence, last_entry: u64, housekeeping: Housekeeping) -> Self {
        Self { fence, batch: Batch::default(), last_entry, housekeeping }
    }

    /// Adds the command that `game` has just accepted, if there is one.
    pub fn add(&mut self, game: &mut Game, reply: &str, started: Instant) -> bool {
        let commands = game.take_recorded();
        let accepted = !commands.is_empty();
        for command in commands {
            self.batch.entry_digest.add(&command, reply);
            self.batch.commands.push(command);
            self.housekeeping.replay_cost.commands += 1;
            self.housekeeping.replay_cost.work += started.elapsed();
        }
        accepted
    }

    pub fn pending_commands(&self) -> usize {
        self.batch.commands.len()
    }

    pub fn is_empty(&self) -> bool {
        let Batch { commands, issued, revoked, clock_changed, .. } = &self.batch;
        commands.is_empty() && issued.is_empty() && revoked.is_empty() && !clock_changed
    }

    pub fn commit(
        &mut self,
        world: &HostedGame,
        game: &Game,
        clock: SavedClock,
        clients: &ClientChanges,
    ) -> Result<(), Interruption> {
        let Batch { commands, entry_digest, receipts, issued, revoked, .. } =
            std::mem::take(&mut self.batch);
        let entry = (!commands.is_empty()).then(|| {
            self.last_entry += 1;
            let commands = format!("[{}]", commands.join(","));
            JournalEntry {
                number: self.last_entry,
                build: Some(world.shared.build.clone()),
                commands_digest: Some(digest(&commands)),
                commands,
                digest: entry_digest.finish(),
                hashes: self.housekeeping.quick_hashes(game, self.last_entry),
            }
        });
        let commit = Commit {
            entry,
            last_entry: self.last_entry,
            time_ms: game.now().get(),
            clock,
            receipts: &receipts,
            issued: &issued,
            revoked: &revoked,
            clients,
        };
        let (shared, started) = (&world.shared, Instant::now());
        durable(shared.store.commit(self.fence, &commit)?)?;
        shared.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        shared.metrics.commands.inc_by(commands.len() as u64);

        let mut tokens = world.tokens.write();
        for record in issued {
            tokens.insert(record.digest.clone(), ActiveToken::new(record, &shared.settings));
        }
        if !revoked.is_empty() {
            tokens.retain(|_, token| !revoked.contains(&token.record.id));
        }
        Ok(())
    }

    /// Starts the housekeeping that is due, unless something has yet to be committed.
    pub fn do_housekeeping(&mut self, world: &HostedGame, game: &Game) -> Result<(), Interruption> {
        match self.is_empty() {
            true => self.housekeeping.start_due_work(world, self.fence, game, self.last_entry),
            false => Ok(()),
        }
    }

    /// Everything must have been committed.
    pub fn write_last_snapshot(
        &mut self,
        world: &HostedGame,
        game: &Game,
    ) -> Result<(), Interruption> {
        self.housekeeping.write_last_snapshot(world, self.fence, game, self.last_entry)
    }
}
