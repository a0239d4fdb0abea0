//! Brings a database's schema up to date.

use super::sql::{Connection, StoreError, StoreResult, params};

/// A released step is never edited: a change to the schema is a further step.
pub const STEPS: &[&str] =
    &[include_str!("schema_1.sql"), include_str!("schema_2.sql"), include_str!("schema_3.sql")];

pub fn version(db: &mut dyn Connection) -> StoreResult<u64> {
    let row = db.first("SELECT coalesce(max(version), 0) FROM warfog_schema", &[])?;
    row.map_or(Ok(0), |mut row| row.int())
}

pub fn check_not_newer(version: u64, steps: &[&str]) -> StoreResult<()> {
    let newest = steps.len() as u64;
    if version > newest {
        return Err(StoreError(format!(
            "its schema has version {version}, and this build reads up to {newest}"
        )));
    }
    Ok(())
}

/// Runs the steps that the database has not had, and returns the version that it had. Call it in a
/// transaction.
pub fn migrate(db: &mut dyn Connection, steps: &[&str]) -> StoreResult<u64> {
    db.script("CREATE TABLE IF NOT EXISTS warfog_schema (version BIGINT PRIMARY KEY)")?;
    let version = version(db)?;
    check_not_newer(version, steps)?;
    for (step, version) in steps.iter().zip(1u64..).skip(version as usize) {
        db.script(step)?;
        db.run("INSERT INTO warfog_schema (version) VALUES ($1)", params![version])?;
    }
    Ok(version)
}
