//! What the store asks of a database. Both kinds run the same statements.

/// Why a database could not do what was asked. It is for the log and the host, never for a player.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(pub String);

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
    }
}

pub type StoreResult<T> = Result<T, StoreError>;

/// A bound value. Text from outside reaches a statement in no other way.
#[derive(Clone, Copy)]
pub enum Param<'a> {
    Int(Option<i64>),
    Text(Option<&'a str>),
    Bytes(&'a [u8]),
}

impl From<Option<u64>> for Param<'_> {
    fn from(number: Option<u64>) -> Self {
        Self::Int(number.map(|number| i64::try_from(number).unwrap_or(i64::MAX)))
    }
}

impl From<u64> for Param<'_> {
    fn from(number: u64) -> Self {
        Some(number).into()
    }
}

impl From<bool> for Param<'_> {
    fn from(flag: bool) -> Self {
        Self::Int(Some(flag.into()))
    }
}

impl<'a> From<&'a str> for Param<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Some(text))
    }
}

impl<'a> From<&'a String> for Param<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(Some(text))
    }
}

impl<'a> From<Option<&'a str>> for Param<'a> {
    fn from(text: Option<&'a str>) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a [u8]> for Param<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::Bytes(bytes)
    }
}

macro_rules! params {
    ($($value:expr),*) => { &[$($crate::store::sql::Param::from($value)),*] };
}
pub(crate) use params;

pub enum Field {
    Null,
    Int(i64),
    Text(String),
    Bytes(Vec<u8>),
}

/// A result row, read from left to right.
pub struct Row(std::vec::IntoIter<Field>);

impl Row {
    pub fn new(fields: Vec<Field>) -> Self {
        Self(fields.into_iter())
    }

    pub fn int(&mut self) -> StoreResult<u64> {
        self.optional_int()?.ok_or_else(|| damaged("a count"))
    }

    pub fn optional_int(&mut self) -> StoreResult<Option<u64>> {
        match self.0.next() {
            Some(Field::Int(number @ 0..)) => Ok(Some(number.unsigned_abs())),
            Some(Field::Null) => Ok(None),
            _ => Err(damaged("a count")),
        }
    }

    pub fn text(&mut self) -> StoreResult<String> {
        self.optional_text()?.ok_or_else(|| damaged("text"))
    }

    pub fn bytes(&mut self) -> StoreResult<Vec<u8>> {
        match self.0.next() {
            Some(Field::Bytes(bytes)) => Ok(bytes),
            Some(Field::Text(text)) => Ok(text.into_bytes()),
            _ => Err(damaged("bytes")),
        }
    }

    pub fn optional_text(&mut self) -> StoreResult<Option<String>> {
        match self.0.next() {
            Some(Field::Text(text)) => Ok(Some(text)),
            Some(Field::Null) => Ok(None),
            _ => Err(damaged("text")),
        }
    }
}

fn damaged(expected: &str) -> StoreError {
    StoreError(format!("the database is damaged: a column does not hold {expected}"))
}

pub trait Connection: Send {
    /// Runs one statement with the parameters `$1`, `$2` and so on.
    fn run(&mut self, sql: &str, params: &[Param<'_>]) -> StoreResult<Vec<Row>>;

    /// Runs statements that have neither parameters nor results.
    fn script(&mut self, sql: &str) -> StoreResult<()>;

    /// Whether the other end is known to have gone.
    fn is_closed(&self) -> bool {
        false
    }
}

/// Rows in one statement, well within both databases' limits on parameters.
pub const ROWS_PER_STATEMENT: usize = 256;

impl dyn Connection + '_ {
    pub fn first(&mut self, sql: &str, params: &[Param<'_>]) -> StoreResult<Option<Row>> {
        Ok(self.run(sql, params)?.into_iter().next())
    }

    /// Inserts many rows with few round trips. `into` names the table and its columns.
    pub fn insert<const N: usize>(
        &mut self,
        into: &str,
        rows: &[[Param<'_>; N]],
    ) -> StoreResult<()> {
        self.insert_with(into, rows, "")
    }

    pub fn insert_with<const N: usize>(
        &mut self,
        into: &str,
        rows: &[[Param<'_>; N]],
        on_conflict: &str,
    ) -> StoreResult<()> {
        for rows in rows.chunks(ROWS_PER_STATEMENT) {
            let values = (0..rows.len()).map(|row| format!("({})", placeholders(row * N + 1, N)));
            let values = values.collect::<Vec<_>>().join(",");
            self.run(
                &format!("INSERT INTO {into} VALUES {values} {on_conflict}"),
                rows.as_flattened(),
            )?;
        }
        Ok(())
    }
}

/// `count` parameters, numbered from `first`.
pub fn placeholders(first: usize, count: usize) -> String {
    (first..first + count).map(|number| format!("${number}")).collect::<Vec<_>>().join(",")
}
