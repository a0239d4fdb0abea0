//! SQLite: one file, used by one server.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use rusqlite::{OpenFlags, types::ValueRef};

use super::sql::{Connection, Field, Param, Row, StoreError, StoreResult};
use crate::clock::wall_ms;

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self(error.to_string())
    }
}

/// The path of a file that belongs to a database, such as its `-wal`. SQLite follows links.
fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.canonicalize().unwrap_or_else(|_| path.into()).into_os_string();
    name.push(suffix);
    name.into()
}

/// Refuses a WAL that cannot belong to the file beside it. SQLite would delete the WAL of an empty
/// file, and would apply an old WAL to a restored backup, which damages it.
fn check_wal_belongs(path: &Path) -> StoreResult<()> {
    // SQLite's header is 100 bytes long, and has a 2 at offset 18 if the file is in WAL mode.
    const HEADER: u64 = 100;
    // A running server may be in this process, and closing the file would drop its SQLite's locks.
    if !beside(path, "-wal").exists() || is_locked(path) {
        return Ok(());
    }
    let mut header = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        file => _ = file?.take(HEADER).read_to_end(&mut header)?,
    }
    let cause = if header.len() < HEADER as usize {
        "the file is empty or missing, but its -wal file is there, so a database has been lost; \
         put the file back, or delete the -wal file and restore a backup or start a new game"
    } else if header[18] != 2 {
        "the -wal file beside it belongs to another database; if you have restored a backup, \
         move the -wal and -shm files away"
    } else {
        return Ok(());
    };
    Err(StoreError(cause.into()))
}

fn open_or_create(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    // Windows cannot lock a file that is open only for appending.
    options.read(true).write(true).create(true).truncate(false);
    // A database holds every secret of every world.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)
}

/// Creates the database if need be, and keeps other servers off it while the result is open. The
/// system releases the lock however the process ends.
pub fn lock(path: &Path) -> StoreResult<File> {
    check_wal_belongs(path)?;
    open_or_create(path)?;
    // A file of its own, since on some systems this lock would block SQLite's.
    let lock = open_or_create(&beside(path, "-lock"))?;
    // `warfog links` takes the lock for an instant, to see whether a server has it.
    for _ in 0..10 {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
        }
    }
    Err(StoreError("another server is using it; several servers need PostgreSQL".into()))
}

pub fn is_locked(path: &Path) -> bool {
    let lock = File::open(beside(path, "-lock"));
    lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn open(path: &Path) -> StoreResult<rusqlite::Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path is never taken for a URI or for ":memory:".
    let connection = rusqlite::Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(Duration::from_secs(5))?;
    Ok(connection)
}

pub fn connect(path: &Path) -> StoreResult<Box<dyn Connection>> {
    let connection = open(path)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA cache_size = -16384;",
    )?;
    Ok(Box::new(connection))
}

/// Opens a database that a server has made. It creates nothing, and changes no other kind of file.
pub fn open_existing(path: &Path) -> StoreResult<rusqlite::Connection> {
    check_wal_belongs(path)?;
    // Its error says more than SQLite's "unable to open database file".
    path.metadata()?;
    let connection = open(path)?;
    if !connection.table_exists(None, "warfog_schema")? {
        return Err(StoreError("no server has used it".into()));
    }
    Ok(connection)
}

/// `VACUUM INTO` reads in one transaction, which holds up no writer. The `sqlite3` shell's `.backup`
/// starts again after every write, so on a busy database it never ends.
pub fn back_up(path: &Path, to: &Path) -> StoreResult<()> {
    let (source, to) = (open_existing(path)?, std::path::absolute(to)?);
    if let Some(taken) = [to.clone(), beside(&to, "-wal")].iter().find(|file| file.exists()) {
        return Err(StoreError(format!("{taken:?} exists already")));
    }
    // It gets its name only when it is complete, and only its owner can read it.
    let folder = to.parent().unwrap_or(&to);
    let partial = tempfile::Builder::new().prefix(".warfog-backup-").tempfile_in(folder)?;
    let name = partial.path().to_str().ok_or_else(|| StoreError("the path is not UTF-8".into()))?;
    source.execute("VACUUM INTO ?1", [name])?;
    start_new_history(&open(partial.path())?)?;
    partial.as_file().sync_all()?;
    partial.persist_noclobber(&to).map_err(|failure| failure.error)?;
    #[cfg(unix)]
    File::open(folder)?.sync_all()?;
    Ok(())
}

/// Clients may have seen events that came after a backup, so those of a restored one must start from
/// a fresh view. The time is a `history` that the running server cannot reach by counting.
fn start_new_history(backup: &rusqlite::Connection) -> StoreResult<()> {
    // Schema 1 has no `history`, and a backup of it must stay readable for the release that has it.
    if backup.table_exists(None, "warfog_outdated_clients")? {
        backup.execute(
            "UPDATE warfog_worlds SET history = max(history + 1, ?1)",
            [wall_ms() as i64],
        )?;
        backup.execute(
            "INSERT OR IGNORE INTO warfog_outdated_clients SELECT world, id FROM warfog_tokens",
            [],
        )?;
    }
    Ok(())
}

impl Connection for rusqlite::Connection {
    fn run(&mut self, sql: &str, params: &[Param<'_>]) -> StoreResult<Vec<Row>> {
        let mut statement = self.prepare_cached(&sql.replace('$', "?"))?;
        let columns = statement.column_count();
        let values = params.iter().map(|param| match *param {
            Param::Int(number) => number.map_or(ValueRef::Null, ValueRef::Integer),
            Param::Text(text) => text.map_or(ValueRef::Null, ValueRef::from),
            Param::Bytes(bytes) => ValueRef::Blob(bytes),
        });
        let rows = statement.query_map(rusqlite::params_from_iter(values), |row| {
            let field = |column| match row.get_ref(column)? {
                ValueRef::Null => Ok(Field::Null),
                ValueRef::Integer(number) => Ok(Field::Int(number)),
                ValueRef::Blob(bytes) => Ok(Field::Bytes(bytes.to_vec())),
                _ => row.get(column).map(Field::Text),
            };
            (0..columns).map(field).collect::<Result<_, _>>().map(Row::new)
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn script(&mut self, sql: &str) -> StoreResult<()> {
        Ok(self.execute_batch(sql)?)
    }
}

#[cfg(test)]
mod tests {
    /// Before it, a checkpoint that raced with another connection's write could corrupt a database.
    #[test]
    fn the_bundled_sqlite_has_the_wal_reset_fix() {
        assert!(rusqlite::version_number() >= 3_051_003, "{}", rusqlite::version());
    }
}
