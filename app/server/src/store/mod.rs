//! Everything that must outlive the process. Every call blocks.

mod catalog;
mod cleanup;
mod clients;
mod database;
mod journal;
mod leases;
mod migrations;
mod pool;
mod postgres;
mod snapshot_format;
mod snapshots;
mod sql;
mod sqlite;
mod tokens;

pub use catalog::{NewWorld, WorldRow};
pub use clients::{ClientChanges, Clients};
pub use database::{Fence, Store, Written};
pub use journal::{Commit, JournalEntry, OpenedWorld, Receipt};
pub use postgres::is_postgres;
pub use snapshot_format::StoredSave;
pub use snapshots::Differences;
pub use sql::{StoreError, StoreResult};
pub use sqlite::back_up;
