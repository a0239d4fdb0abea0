//! Deletes what is no longer needed, a few rows at a time, so that no commit waits long for it.

use super::{
    database::{Fence, Store, Written},
    sql::{Connection, Param, StoreResult, params},
};

/// A table whose rows belong to worlds.
struct Table {
    name: &'static str,
    /// What tells apart the rows of one world.
    key: &'static str,
    /// The rows that one transaction deletes.
    batch: usize,
}

const JOURNAL: Table = Table { name: "warfog_journal", key: "entry", batch: 256 };
const RECEIPTS: Table = Table { name: "warfog_receipts", key: "request", batch: 64 };
const PARTS: Table = Table { name: "warfog_snapshot_parts", key: "parts, part", batch: 4 };

/// Hides a world for good, and frees its name, which cannot hold a `#`.
pub(super) const DISCARD: &str = "UPDATE warfog_worlds
    SET is_listed = 0, name = '#' || id, server = '', epoch = epoch + 1";

impl Table {
    /// `$1` is the world. Returns whether there may be more such rows.
    fn delete_some(
        &self,
        db: &mut dyn Connection,
        condition: &str,
        params: &[Param<'_>],
    ) -> StoreResult<bool> {
        let Self { name, key, batch } = self;
        let sql = format!(
            "DELETE FROM {name} WHERE world = $1 AND ({key}) IN (
               SELECT {key} FROM {name} WHERE world = $1 AND {condition} LIMIT {batch})
             RETURNING world"
        );
        Ok(db.run(&sql, params)?.len() == *batch)
    }
}

impl Store {
    /// Deletes the journal entries that the snapshot includes, and the parts of snapshots that have
    /// been replaced or cut short. No snapshot of the world may be under way.
    pub fn delete_replaced(
        &self,
        fence: Fence,
        must_stop: impl Fn() -> bool,
    ) -> StoreResult<Written> {
        let entries = "entry > (SELECT kept_entry FROM warfog_worlds WHERE id = $1)
                       AND entry <= (SELECT entry FROM warfog_snapshots WHERE world = $1)";
        let parts = "parts NOT IN (
            SELECT coalesce(parts, -1) FROM warfog_snapshots WHERE world = $1
            UNION SELECT coalesce(parts, -1) FROM warfog_old_snapshots WHERE world = $1)";
        self.repeat_fenced(fence, must_stop, |db| {
            Ok(JOURNAL.delete_some(db, entries, params![fence.world])?
                || PARTS.delete_some(db, parts, params![fence.world])?)
        })
    }

    pub fn delete_old_receipts(
        &self,
        fence: Fence,
        before_wall_ms: u64,
        must_stop: impl Fn() -> bool,
    ) -> StoreResult<Written> {
        let params = params![fence.world, before_wall_ms];
        self.repeat_fenced(fence, must_stop, |db| RECEIPTS.delete_some(db, "wall_ms < $2", params))
    }

    /// The world is gone after the first transaction. If deleting its rows then fails, that is left
    /// to [`delete_abandoned_worlds`](Self::delete_abandoned_worlds).
    pub fn delete(&self, fence: Fence) -> StoreResult<Written> {
        let sql = format!("{DISCARD} WHERE id = $1");
        let written = self.fenced(fence, |db| db.run(&sql, params![fence.world]).map(drop))?;
        if written == Written::Durable {
            let _ = self.background().delete_discarded(fence.world, || false);
        }
        Ok(written)
    }

    /// Deletes the worlds whose creation or deletion was cut short.
    pub fn delete_abandoned_worlds(&self, must_stop: impl Fn() -> bool) -> StoreResult<()> {
        let abandoned = "is_listed = 0 AND server NOT IN (SELECT id FROM warfog_servers)";
        let select = format!("SELECT id FROM warfog_worlds WHERE {abandoned}");
        let discard = format!("{DISCARD} WHERE id = $1 AND {abandoned} RETURNING id");
        for mut row in self.with(|db| db.run(&select, &[]))? {
            let world = row.int()?;
            if self.transaction(|db| db.first(&discard, params![world]))?.is_some() {
                self.delete_discarded(world, &must_stop)?;
            }
        }
        Ok(())
    }

    fn delete_discarded(&self, world: u64, must_stop: impl Fn() -> bool) -> StoreResult<()> {
        for table in [PARTS, JOURNAL, RECEIPTS] {
            while self.transaction(|db| table.delete_some(db, "TRUE", params![world]))? {
                if must_stop() {
                    return Ok(());
                }
            }
        }
        self.with(|db| db.run("DELETE FROM warfog_worlds WHERE id = $1", params![world]).map(drop))
    }

    /// Repeats `step`, in a transaction each time, while it returns true.
    fn repeat_fenced(
        &self,
        fence: Fence,
        must_stop: impl Fn() -> bool,
        step: impl Fn(&mut dyn Connection) -> StoreResult<bool>,
    ) -> StoreResult<Written> {
        loop {
            let mut has_more = false;
            let written = self.fenced(fence, |db| step(db).map(|more| has_more = more))?;
            if !has_more || must_stop() {
                return Ok(written);
            }
        }
    }
}
