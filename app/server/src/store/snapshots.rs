//! A world's snapshot, from which its journal is replayed.

use std::collections::BTreeMap;

use warfog_core::GameSnapshot;

use super::{
    clients::ClientChanges,
    database::{Fence, Store, Written},
    snapshot_format::{NewSave, Part, SaveRow, StoredSave},
    sql::{Connection, StoreError, StoreResult, params},
};
use crate::wire::json;

pub struct StoredSnapshot {
    /// The last journal entry that it includes.
    pub entry: u64,
    pub save: StoredSave,
}

/// What came out differently in a replay, by the number of the journal entry.
pub type Differences = BTreeMap<u64, Vec<String>>;

impl Store {
    pub fn snapshot(&self, world: u64) -> StoreResult<Option<StoredSnapshot>> {
        let select = "SELECT entry, digest, save, parts FROM warfog_snapshots WHERE world = $1";
        let still = "SELECT entry FROM warfog_snapshots WHERE world = $1 AND parts = $2";
        while let Some(mut row) = self.with(|db| db.first(select, params![world]))? {
            let (entry, digest, text) = (row.int()?, row.text()?, row.text()?);
            let parts = row.optional_int()?;
            let gzip = parts.map_or(Ok(Vec::new()), |parts| self.joined_parts(world, parts))?;
            // Or a newer one has been written meanwhile, and these parts are being deleted.
            if parts.is_none() || self.with(|db| db.first(still, params![world, parts]))?.is_some()
            {
                let save = StoredSave { row: SaveRow { digest, text, parts }, gzip };
                return Ok(Some(StoredSnapshot { entry, save }));
            }
        }
        Ok(None)
    }

    /// Replaces the snapshot in one step at the end, so a crash before that leaves the old one.
    pub fn write_snapshot(
        &self,
        fence: Fence,
        entry: u64,
        snapshot: &GameSnapshot,
        must_stop: impl Fn() -> bool,
    ) -> StoreResult<Written> {
        let Some(save) = self.write_parts(fence, snapshot, must_stop)? else {
            return Ok(Written::Fenced);
        };
        self.fenced_after(fence, entry, |db| replace(db, fence.world, entry, &save))
    }

    /// Stores the result of replaying another build's journal, and keeps that journal with its
    /// snapshot. That takes effect in one transaction, so after a crash the replay starts again.
    pub fn write_upgrade(
        &self,
        fence: Fence,
        entry: u64,
        snapshot: &GameSnapshot,
        differences: &Differences,
        clients: &ClientChanges,
    ) -> StoreResult<Written> {
        // Entries that a crash has left from before the old snapshot are not to be kept.
        let (world, _) = (fence.world, self.delete_replaced(fence, || false)?);
        let Some(save) = self.write_parts(fence, snapshot, || false)? else {
            return Ok(Written::Fenced);
        };
        self.fenced_after(fence, entry, |db| {
            db.run(
                "INSERT INTO warfog_old_snapshots (world, entry, digest, save, parts)
                 SELECT world, entry, digest, save, parts FROM warfog_snapshots WHERE world = $1",
                params![world],
            )?;
            db.run(
                "UPDATE warfog_worlds SET kept_entry = $2 WHERE id = $1",
                params![world, entry],
            )?;
            for (entry, differences) in differences {
                db.run(
                    "UPDATE warfog_journal SET differences = $3 WHERE world = $1 AND entry = $2",
                    params![world, *entry, &json(differences)],
                )?;
            }
            clients.write(db, world)?;
            replace(db, world, entry, &save)
        })
    }

    /// Each part has a transaction of its own. Returns `None` if one was fenced.
    pub(super) fn write_parts(
        &self,
        fence: Fence,
        snapshot: &GameSnapshot,
        must_stop: impl Fn() -> bool,
    ) -> StoreResult<Option<NewSave>> {
        let mut written = Written::Durable;
        let save = NewSave::encode(snapshot, |part| {
            if !must_stop() {
                written = self.fenced(fence, |db| insert_part(db, fence.world, &part))?;
            }
            let goes_on = written == Written::Durable && !must_stop();
            goes_on.then_some(()).ok_or_else(|| StoreError("the snapshot was cut short".into()))
        });
        (written == Written::Durable).then_some(save).transpose()
    }

    fn joined_parts(&self, world: u64, parts: u64) -> StoreResult<Vec<u8>> {
        let sql = "SELECT bytes FROM warfog_snapshot_parts
                   WHERE world = $1 AND parts = $2 AND part = $3";
        let mut joined = Vec::new();
        for number in 0u64.. {
            let part = self.with(|db| db.first(sql, params![world, parts, number]))?;
            let Some(mut part) = part else { break };
            joined.append(&mut part.bytes()?);
        }
        Ok(joined)
    }
}

pub(super) fn insert_part(db: &mut dyn Connection, world: u64, part: &Part<'_>) -> StoreResult<()> {
    let row = *params![world, part.parts, part.number, part.bytes];
    db.insert("warfog_snapshot_parts (world, parts, part, bytes)", &[row])
}

fn replace(db: &mut dyn Connection, world: u64, entry: u64, save: &NewSave) -> StoreResult<()> {
    let save = save.checked_row(db, world)?;
    let sql = "UPDATE warfog_snapshots SET entry = $2, digest = $3, save = $4, parts = $5
               WHERE world = $1";
    db.run(sql, params![world, entry, &save.digest, &save.text, save.parts]).map(drop)
}
