//! Opening a database, and running transactions in it.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use tokio::runtime::Handle;

use super::{
    migrations::{self, STEPS},
    pool::Pool,
    postgres::{Connector, is_postgres},
    sql::{Connection, StoreError, StoreResult, params},
    sqlite,
};

const POSTGRES_CONNECTIONS: u64 = 8;
const POSTGRES_BACKGROUND_CONNECTIONS: u64 = 4;
/// Long enough for a large snapshot, and an end to waiting for a database that has vanished.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(30);
/// The Unix time in milliseconds, by PostgreSQL's clock.
pub const NOW_MS: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

/// A fencing token. Opening a world raises its epoch, and a write with an older one is refused.
#[derive(Clone, Copy)]
pub struct Fence {
    pub world: u64,
    pub epoch: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Written {
    Durable,
    /// Nothing was written: the world has been opened since, or deleted, or the database has lost
    /// its newest entries in a failover.
    Fenced,
}

#[derive(Clone)]
enum Backend {
    Sqlite(PathBuf),
    Postgres(Arc<Connector>),
}

impl Backend {
    fn new(database: &str, lease: Duration, runtime: Handle) -> StoreResult<Self> {
        match is_postgres(database) {
            // An earlier version took any connection string for a file's name.
            true if Path::new(database).is_file() => Err(StoreError(
                "it is a PostgreSQL connection string, but a SQLite file has that name too; rename the file".into(),
            )),
            true => Ok(Self::Postgres(Connector::new(database, lease, runtime)?.into())),
            false if database.contains("://") => Err(StoreError("expected a file's path or a postgres:// URL".into())),
            false if may_hold_password(database) && !Path::new(database).exists() => Err(StoreError(
                "it looks like a connection string; expected a file's path, a postgres:// URL or key=value pairs".into(),
            )),
            false => Ok(Self::Sqlite(database.into())),
        }
    }
}

/// Whether a name has the form of `user:password@host`, or of several `key=value` pairs.
fn may_hold_password(name: &str) -> bool {
    let is_explicit_path = Path::new(name).is_absolute() || name.starts_with('.');
    let has_login = name.split_once('@').is_some_and(|(login, _)| login.contains(':'));
    !is_explicit_path && (has_login || name.matches('=').count() > 1)
}

pub struct Store {
    backend: Backend,
    pool: Pool,
    background: Option<Box<Store>>,
    statement_timeout: Duration,
    _lock: Option<File>,
}

impl Store {
    /// Opens a database for a server, and brings its schema up to date.
    pub fn open(database: &str, lease: Duration, runtime: Handle) -> StoreResult<Self> {
        let backend = Backend::new(database, lease, runtime)?;
        let store = match &backend {
            Backend::Postgres(_) => Self {
                background: Some(
                    Self::new(backend.clone(), POSTGRES_BACKGROUND_CONNECTIONS).into(),
                ),
                ..Self::new(backend, POSTGRES_CONNECTIONS)
            },
            // SQLite lets one connection write at a time, so more would only wait elsewhere.
            Backend::Sqlite(path) => {
                Self { _lock: Some(sqlite::lock(path)?), ..Self::new(backend, 1) }
            }
        };
        store.check_encoding()?;
        let had_steps = store.migrate(STEPS)?;
        // A server that has just crashed still has its lease, so this cannot be an error.
        if store.is_postgres()
            && (1..STEPS.len() as u64).contains(&had_steps)
            && store.has_running_server()?
        {
            tracing::warn!("a server of an older version may still be running; if so, stop it");
        }
        Ok(store)
    }

    /// Opens a database that a server of this version has used, and may be using. It migrates
    /// nothing, since an older version could not open the result.
    pub fn open_existing(database: &str, runtime: Handle) -> StoreResult<Self> {
        let store = Self::new(Backend::new(database, STATEMENT_TIMEOUT, runtime)?, 1);
        if let Backend::Sqlite(path) = &store.backend {
            sqlite::open_existing(path)?;
        }
        store.check_encoding()?;
        let version = store.with(migrations::version)?;
        migrations::check_not_newer(version, STEPS)?;
        if version < STEPS.len() as u64 {
            return Err(StoreError(
                "it is from an older version; start this version's server on it first".into(),
            ));
        }
        Ok(store)
    }

    fn new(backend: Backend, connections: u64) -> Self {
        let pool = Pool::new(connections);
        Self { backend, pool, background: None, statement_timeout: STATEMENT_TIMEOUT, _lock: None }
    }

    /// The same database, for work that must not take the connections that commits need.
    pub fn background(&self) -> &Self {
        self.background.as_deref().unwrap_or(self)
    }

    /// The same database through a connection of its own, for short work that must not queue.
    pub fn with_own_connection(&self, timeout: Duration) -> Self {
        Self {
            statement_timeout: timeout.min(STATEMENT_TIMEOUT),
            ..Self::new(self.backend.clone(), 1)
        }
    }

    pub fn has_running_server(&self) -> StoreResult<bool> {
        if let Backend::Sqlite(path) = &self.backend {
            return Ok(sqlite::is_locked(path));
        }
        let sql = format!("SELECT id FROM warfog_servers WHERE expires_ms >= {NOW_MS}");
        self.with(|db| Ok(db.first(&sql, &[])?.is_some()))
    }

    /// In another encoding, one player's name could make every later write of its world fail.
    fn check_encoding(&self) -> StoreResult<()> {
        let sql = if self.is_postgres() {
            "SELECT current_setting('server_encoding')"
        } else {
            "PRAGMA encoding"
        };
        match self.with(|db| db.first(sql, &[])?.map(|mut row| row.text()).transpose())? {
            Some(encoding) if encoding.replace('-', "") != "UTF8" => Err(StoreError(format!(
                "its encoding is {encoding}, and the server needs UTF-8; create a database in UTF-8, \
                 and restore a dump of this one into it if it holds worlds"
            ))),
            _ => Ok(()),
        }
    }

    /// Whether other servers may be using it too.
    pub fn is_postgres(&self) -> bool {
        matches!(self.backend, Backend::Postgres(_))
    }

    /// SQLite then moves its WAL into the database, which leaves one file that can be moved.
    pub fn close(&self) {
        self.pool.close();
        self.background.iter().for_each(|store| store.close());
    }

    pub(super) fn with<T>(
        &self,
        work: impl FnOnce(&mut dyn Connection) -> StoreResult<T>,
    ) -> StoreResult<T> {
        let mut loan = self.pool.borrow();
        let open = loan.connection.take().filter(|open| !open.is_closed());
        let mut connection = match (open, &self.backend) {
            (Some(open), _) => open,
            (None, Backend::Sqlite(path)) => sqlite::connect(path)?,
            (None, Backend::Postgres(postgres)) => postgres.connect(self.statement_timeout)?,
        };
        // After an error the connection is dropped, which rolls back whatever it had begun.
        let result = work(connection.as_mut())?;
        loan.connection = Some(connection);
        Ok(result)
    }

    pub(super) fn transaction<T>(
        &self,
        work: impl FnOnce(&mut dyn Connection) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.with(|db| {
            db.script(if self.is_postgres() { "BEGIN" } else { "BEGIN IMMEDIATE" })?;
            let result = work(db)?;
            db.script("COMMIT")?;
            Ok(result)
        })
    }

    /// Does `work` in one transaction, unless the world has been opened again since.
    pub(super) fn fenced(
        &self,
        fence: Fence,
        work: impl FnOnce(&mut dyn Connection) -> StoreResult<()>,
    ) -> StoreResult<Written> {
        self.fenced_after(fence, 0, work)
    }

    /// As [`fenced`](Self::fenced), for work that relies on the journal reaching `entry`.
    pub(super) fn fenced_after(
        &self,
        Fence { world, epoch }: Fence,
        entry: u64,
        work: impl FnOnce(&mut dyn Connection) -> StoreResult<()>,
    ) -> StoreResult<Written> {
        // The update locks the world's row, so nobody can raise the epoch before the work is done.
        let sql = "UPDATE warfog_worlds SET epoch = $2
                   WHERE id = $1 AND epoch = $2 AND last_entry >= $3 RETURNING id";
        self.transaction(|db| match db.first(sql, params![world, epoch, entry])? {
            Some(_) => work(db).map(|()| Written::Durable),
            None => Ok(Written::Fenced),
        })
    }

    /// Returns how many steps the database had had before.
    fn migrate(&self, steps: &[&str]) -> StoreResult<u64> {
        self.transaction(|db| {
            if self.is_postgres() {
                // Servers that start together take turns. The key spells "warfog".
                db.script("SELECT pg_advisory_xact_lock(x'776172666f67'::bigint)")?;
            }
            migrations::migrate(db, steps)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_migrations_run_once_and_whole_or_not_at_all() {
        let (folder, runtime) =
            (tempfile::tempdir().unwrap(), tokio::runtime::Runtime::new().unwrap());
        let path = folder.path().join("warfog.db");
        let store =
            Store::open(path.to_str().unwrap(), Duration::ZERO, runtime.handle().clone()).unwrap();
        let next = [STEPS, &["CREATE TABLE added (id BIGINT)"]].concat();
        assert!(store.migrate(&[&next[..], &["not SQL"]].concat()).is_err());
        store.migrate(STEPS).unwrap();
        store.migrate(&next).unwrap();
        store.migrate(&next).unwrap();
        store.with(|db| db.run("SELECT id FROM added", &[])).unwrap();
        assert!(store.migrate(STEPS).unwrap_err().0.contains("this build reads up to"));
    }
}
