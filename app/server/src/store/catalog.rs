//! The list of worlds.

use warfog_core::GameSnapshot;

use super::{
    cleanup::DISCARD,
    database::{Fence, Store, Written},
    journal::read_clock,
    snapshot_format::NewSave,
    snapshots::insert_part,
    sql::{Connection, Row, StoreResult, params},
    tokens::insert_tokens,
};
use crate::{clock::SavedClock, token::TokenRecord};

pub struct NewWorld {
    pub id: u64,
    pub name: String,
    /// A JSON array of ids.
    pub modules: String,
    pub snapshot: GameSnapshot,
    pub clock: SavedClock,
    pub tokens: Vec<TokenRecord>,
}

pub struct WorldRow {
    pub id: u64,
    pub name: String,
    /// The id and the address of the server that holds it.
    pub server: Option<(String, String)>,
    pub failure: Option<String>,
    pub time_ms: u64,
    pub clock: SavedClock,
    /// A JSON array of ids.
    pub modules: String,
    pub last_entry: u64,
    /// The version of its tokens, if its server has not loaded that one yet.
    pub tokens_to_load: Option<u64>,
}

impl Store {
    /// Stores the host's token, and the first world with its scenario. Returns false if another server was first.
    pub fn initialize(
        &self,
        host_digest: &str,
        world: &NewWorld,
        scenario: &str,
        server: &str,
    ) -> StoreResult<bool> {
        let sql = "INSERT INTO warfog_settings (name, value) VALUES ('host_token', $1)
                   ON CONFLICT DO NOTHING RETURNING name";
        let is_first = self.transaction(|db| {
            if db.first(sql, params![host_digest])?.is_none()
                || !insert_unlisted(db, world, server)?
            {
                return Ok(false);
            }
            let key = scenario_key(world.id);
            db.insert("warfog_settings (name, value)", &[*params![&key, scenario]])?;
            let save = NewSave::encode(&world.snapshot, |part| insert_part(db, world.id, &part))?;
            add_to_list(db, world, &save).map(|()| true)
        })?;
        if !self.is_postgres() {
            // Until then the file alone would pass for a new database. The tokens are stored by now
            // and must be printed, so a failure is left to SQLite's next checkpoint.
            let _ = self.with(|db| db.run("PRAGMA wal_checkpoint", &[]));
        }
        Ok(is_first)
    }

    /// Only the first world has one, and not if an earlier release has made the database.
    pub fn scenario(&self, world: u64) -> StoreResult<Option<String>> {
        let (sql, key) = ("SELECT value FROM warfog_settings WHERE name = $1", scenario_key(world));
        self.with(|db| db.first(sql, params![&key])?.map(|mut row| row.text()).transpose())
    }

    /// Returns false if the name is taken.
    pub fn create(&self, world: &NewWorld, server: &str) -> StoreResult<bool> {
        // An earlier attempt that failed half way must not keep the name.
        let discard = format!("{DISCARD} WHERE name = $1 AND is_listed = 0");
        let has_name = self.transaction(|db| {
            db.run(&discard, params![&world.name])?;
            insert_unlisted(db, world, server)
        })?;
        if !has_name {
            return Ok(false);
        }
        let fence = Fence { world: world.id, epoch: 0 };
        let Some(save) = self.background().write_parts(fence, &world.snapshot, || false)? else {
            return Ok(false);
        };
        Ok(self.fenced(fence, |db| add_to_list(db, world, &save))? == Written::Durable)
    }

    /// The names of a server's worlds that have commands beyond their snapshot.
    pub fn with_journal(&self, server: &str) -> StoreResult<Vec<String>> {
        let sql = "SELECT name FROM warfog_worlds JOIN warfog_snapshots ON world = id
                   WHERE server = $1 AND entry < last_entry ORDER BY name";
        self.with(|db| db.run(sql, params![server])?.iter_mut().map(Row::text).collect())
    }

    pub fn list(&self) -> StoreResult<Vec<WorldRow>> {
        let sql = "SELECT w.id, name, s.id, address, failure, time_ms,
                          due_ms, wall_ms, speed_permille, paused, modules, last_entry,
                          nullif(tokens_version, tokens_loaded)
                   FROM warfog_worlds w LEFT JOIN warfog_servers s ON s.id = w.server
                   WHERE is_listed = 1 ORDER BY name";
        let rows = self.with(|db| db.run(sql, &[]))?;
        let listed = rows.into_iter().map(|mut row| {
            Ok(WorldRow {
                id: row.int()?,
                name: row.text()?,
                server: row.optional_text()?.zip(row.optional_text()?),
                failure: row.optional_text()?,
                time_ms: row.int()?,
                clock: read_clock(&mut row)?,
                modules: row.text()?,
                last_entry: row.int()?,
                tokens_to_load: row.optional_int()?,
            })
        });
        listed.collect()
    }
}

fn scenario_key(world: u64) -> String {
    format!("scenario of {world}")
}

/// Returns false if the name is taken.
fn insert_unlisted(db: &mut dyn Connection, world: &NewWorld, server: &str) -> StoreResult<bool> {
    let NewWorld { id, name, modules, clock, .. } = world;
    let SavedClock { due_ms, wall_ms, speed_permille, paused } = *clock;
    let inserted = db.first(
        "INSERT INTO warfog_worlds
           (id, name, modules, server, epoch, last_entry,
            time_ms, due_ms, wall_ms, speed_permille, paused, is_listed)
         VALUES ($1, $2, $3, $4, 0, 0, $5, $5, $6, $7, $8, 0) ON CONFLICT DO NOTHING RETURNING id",
        params![*id, name, modules, server, due_ms, wall_ms, speed_permille, paused],
    )?;
    Ok(inserted.is_some())
}

fn add_to_list(db: &mut dyn Connection, world: &NewWorld, save: &NewSave) -> StoreResult<()> {
    let save = save.checked_row(db, world.id)?;
    let row = *params![world.id, 0u64, &save.digest, &save.text, save.parts];
    db.insert("warfog_snapshots (world, entry, digest, save, parts)", &[row])?;
    db.run("UPDATE warfog_worlds SET is_listed = 1 WHERE id = $1", params![world.id])?;
    insert_tokens(db, world.id, &world.tokens)
}
