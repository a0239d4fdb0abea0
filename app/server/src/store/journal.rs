//! One world's journal and receipts. Every write is fenced.

use std::collections::BTreeMap;

use super::{
    clients::ClientChanges,
    database::{Fence, Store, Written},
    sql::{Param, ROWS_PER_STATEMENT, Row, StoreResult, params, placeholders},
    tokens::insert_tokens,
};
use crate::{clock::SavedClock, token::TokenRecord};

pub struct OpenedWorld {
    pub fence: Fence,
    /// A JSON array of ids.
    pub modules: String,
    pub last_entry: u64,
    pub clock: SavedClock,
}

pub struct JournalEntry {
    pub number: u64,
    /// A JSON array of requests.
    pub commands: String,
    /// Of the commands and their replies.
    pub digest: String,
    /// Of each module's state, as a JSON object, if they were taken.
    pub hashes: Option<String>,
    /// Entries of the first schema have neither of these.
    pub build: Option<String>,
    pub commands_digest: Option<String>,
}

/// The stored reply to a command that had a `request_id`.
#[derive(Clone)]
pub struct Receipt {
    /// Of the request, to tell a retry from another use of its id.
    pub digest: String,
    pub reply: String,
}

/// What becomes durable together.
pub struct Commit<'a> {
    pub entry: Option<JournalEntry>,
    pub last_entry: u64,
    pub time_ms: u64,
    pub clock: SavedClock,
    pub receipts: &'a BTreeMap<String, Receipt>,
    pub issued: &'a [TokenRecord],
    pub revoked: &'a [String],
    pub clients: &'a ClientChanges,
}

impl Store {
    /// Raises the epoch. That also blocks an earlier write of this server, which timed out but may
    /// still arrive. Returns `None` if the world is not this server's.
    pub fn open_world(&self, world: u64, server: &str) -> StoreResult<Option<OpenedWorld>> {
        let sql = "UPDATE warfog_worlds SET epoch = epoch + 1, failure = NULL
                   WHERE id = $1 AND server = $2
                   RETURNING epoch, modules, last_entry, due_ms, wall_ms, speed_permille, paused";
        let Some(mut row) = self.transaction(|db| db.first(sql, params![world, server]))? else {
            return Ok(None);
        };
        let fence = Fence { world, epoch: row.int()? };
        let (modules, last_entry) = (row.text()?, row.int()?);
        Ok(Some(OpenedWorld { fence, modules, last_entry, clock: read_clock(&mut row)? }))
    }

    /// The next few entries, so that a long journal neither fills memory nor holds a connection.
    pub fn entries(&self, world: u64, after: u64) -> StoreResult<Vec<JournalEntry>> {
        let sql =
            "SELECT entry, commands, digest, hashes, build, commands_digest FROM warfog_journal
                   WHERE world = $1 AND entry > $2 ORDER BY entry LIMIT 100";
        let rows = self.with(|db| db.run(sql, params![world, after]))?;
        let entries = rows.into_iter().map(|mut row| {
            Ok(JournalEntry {
                number: row.int()?,
                commands: row.text()?,
                digest: row.text()?,
                hashes: row.optional_text()?,
                build: row.optional_text()?,
                commands_digest: row.optional_text()?,
            })
        });
        entries.collect()
    }

    pub fn receipts(
        &self,
        world: u64,
        requests: &[String],
    ) -> StoreResult<BTreeMap<String, Receipt>> {
        let mut found = BTreeMap::new();
        for requests in requests.chunks(ROWS_PER_STATEMENT) {
            let sql = format!(
                "SELECT request, digest, reply FROM warfog_receipts
                 WHERE world = $1 AND request IN ({})",
                placeholders(2, requests.len())
            );
            let params: Vec<Param<'_>> =
                [world.into()].into_iter().chain(requests.iter().map(Param::from)).collect();
            for mut row in self.with(|db| db.run(&sql, &params))? {
                found.insert(row.text()?, Receipt { digest: row.text()?, reply: row.text()? });
            }
        }
        Ok(found)
    }

    pub fn commit(
        &self,
        Fence { world, epoch }: Fence,
        commit: &Commit<'_>,
    ) -> StoreResult<Written> {
        let Commit { entry, last_entry, time_ms, clock, receipts, issued, revoked, clients } =
            commit;
        let SavedClock { due_ms, wall_ms, speed_permille, paused } = *clock;
        // After a failover to a standby that lagged, the next entry would leave a gap.
        let previous_entry = last_entry - u64::from(entry.is_some());
        self.transaction(|db| {
            let held = db.first(
                "UPDATE warfog_worlds SET last_entry = $3, time_ms = $4, due_ms = $5, wall_ms = $6,
                   speed_permille = $7, paused = $8
                 WHERE id = $1 AND epoch = $2 AND last_entry = $9 RETURNING id",
                params![
                    world,
                    epoch,
                    *last_entry,
                    *time_ms,
                    due_ms,
                    wall_ms,
                    speed_permille,
                    paused,
                    previous_entry
                ],
            )?;
            if held.is_none() {
                return Ok(Written::Fenced);
            }
            if let Some(entry) = entry {
                let JournalEntry { number, commands, digest, hashes, build, commands_digest } = entry;
                let [hashes, build, commands_digest] = [hashes, build, commands_digest].map(Option::as_deref);
                db.insert(
                    "warfog_journal (world, entry, commands, digest, hashes, build, commands_digest)",
                    &[*params![world, *number, commands, digest, hashes, build, commands_digest]],
                )?;
            }
            let rows = receipts.iter().map(|(request, Receipt { digest, reply })| {
                *params![world, request, digest, reply, wall_ms]
            });
            let rows: Vec<_> = rows.collect();
            db.insert("warfog_receipts (world, request, digest, reply, wall_ms)", &rows)?;
            clients.write(db, world)?;
            insert_tokens(db, world, issued)?;
            for id in *revoked {
                db.run(
                    "DELETE FROM warfog_tokens WHERE world = $1 AND id = $2",
                    params![world, id],
                )?;
            }
            Ok(Written::Durable)
        })
    }

    /// Finds out whether the journal takes writes, and leaves it as it is.
    pub fn test_journal_write(&self, fence: Fence) -> StoreResult<Written> {
        // Real entries are numbered from 1.
        let row = params![fence.world, 0u64];
        self.fenced(fence, |db| {
            db.run("INSERT INTO warfog_journal (world, entry, commands, digest) VALUES ($1, $2, '', '')", row)?;
            db.run("DELETE FROM warfog_journal WHERE world = $1 AND entry = $2", row).map(drop)
        })
    }

    /// For hashes that were not ready when their entry was committed.
    pub fn add_hashes(&self, fence: Fence, entry: u64, hashes: &str) -> StoreResult<Written> {
        let sql = "UPDATE warfog_journal SET hashes = $3 WHERE world = $1 AND entry = $2";
        self.fenced(fence, |db| db.run(sql, params![fence.world, entry, hashes]).map(drop))
    }

    pub fn record_failure(&self, fence: Fence, cause: &str) -> StoreResult<Written> {
        let (sql, cause) =
            ("UPDATE warfog_worlds SET failure = $2 WHERE id = $1", cause.replace('\0', " "));
        self.fenced(fence, |db| db.run(sql, params![fence.world, &cause]).map(drop))
    }
}

pub(super) fn read_clock(row: &mut Row) -> StoreResult<SavedClock> {
    let (due_ms, wall_ms, speed_permille) = (row.int()?, row.int()?, row.int()?);
    Ok(SavedClock { due_ms, wall_ms, speed_permille, paused: row.int()? != 0 })
}
