//! Which server holds which world. Only the database's clock is consulted, so the servers' clocks
//! need not agree.

use std::time::Duration;

use super::{
    database::{NOW_MS, Store},
    sql::{StoreResult, params},
};

impl Store {
    /// Ends the leases that a server held before it restarted, so that it need not wait for them.
    pub fn end_earlier_leases(&self, address: &str) -> StoreResult<()> {
        self.with(|db| match self.is_postgres() {
            true => db.run("DELETE FROM warfog_servers WHERE address = $1", params![address]),
            false => db.run("DELETE FROM warfog_servers", &[]),
        })?;
        Ok(())
    }

    pub fn join(&self, server: &str, address: &str, lease: Duration) -> StoreResult<()> {
        let now = if self.is_postgres() { NOW_MS } else { "0" };
        let sql = format!(
            "INSERT INTO warfog_servers (id, address, expires_ms) VALUES ($1, $2, {now} + $3)"
        );
        self.with(|db| db.run(&sql, params![server, address, lease.as_millis() as u64]).map(drop))
    }

    /// Returns false if the lease has been ended. That is final, since renewing and ending are
    /// writes to one row.
    pub fn renew(&self, server: &str, lease: Duration) -> StoreResult<bool> {
        let sql = format!(
            "UPDATE warfog_servers SET expires_ms = {NOW_MS} + $2 WHERE id = $1 RETURNING id"
        );
        self.with(|db| Ok(db.first(&sql, params![server, lease.as_millis() as u64])?.is_some()))
    }

    /// Finds out whether the database takes writes. SQLite would skip a write that changed nothing.
    pub fn test_write(&self, server: &str) -> StoreResult<()> {
        let sql = "UPDATE warfog_servers SET expires_ms = expires_ms + 1 WHERE id = $1";
        self.with(|db| db.run(sql, params![server]).map(drop))
    }

    pub fn end_expired_leases(&self) -> StoreResult<()> {
        let sql = format!("DELETE FROM warfog_servers WHERE expires_ms < {NOW_MS}");
        self.with(|db| db.run(&sql, &[]).map(drop))
    }

    pub fn leave(&self, server: &str) -> StoreResult<()> {
        self.with(|db| {
            db.run("DELETE FROM warfog_servers WHERE id = $1", params![server]).map(drop)
        })
    }

    /// Takes every world whose server has no lease. A row that is locked waits for the next call.
    pub fn take_over_worlds(&self, server: &str) -> StoreResult<()> {
        let unlocked = if self.is_postgres() { "FOR UPDATE SKIP LOCKED" } else { "" };
        let sql = format!(
            "UPDATE warfog_worlds SET server = $1, epoch = epoch + 1 WHERE id IN (
               SELECT id FROM warfog_worlds
               WHERE is_listed = 1 AND server NOT IN (SELECT id FROM warfog_servers) {unlocked})"
        );
        self.transaction(|db| db.run(&sql, params![server]).map(drop))
    }
}
