//! One connection to PostgreSQL.

use std::{error::Error, time::Duration};

use tokio::{runtime::Handle, sync::watch, task::AbortHandle, time::timeout};
use tokio_postgres::{
    Client,
    types::{ToSql, Type},
};

use crate::store::sql::{Connection, Field, Param, Row, StoreError, StoreResult};

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        // The detail of a database's error can quote a whole row, secrets included.
        Self(match (error.as_db_error(), error.source()) {
            (Some(refusal), _) => refusal.message().to_owned(),
            (None, Some(cause)) => format!("{error}: {cause}"),
            (None, None) => error.to_string(),
        })
    }
}

pub async fn within<T>(
    limit: Duration,
    work: impl Future<Output = StoreResult<T>>,
) -> StoreResult<T> {
    timeout(limit, work).await.map_err(|_| StoreError(format!("no answer within {limit:?}")))?
}

pub struct Session {
    pub client: Client,
    /// The task that reads and writes the socket.
    pub driver: AbortHandle,
    pub runtime: Handle,
    pub statement_timeout: Duration,
    /// Its position among the hosts of the connection string.
    pub host: usize,
    /// The host that took the newest connection.
    pub primary: watch::Receiver<usize>,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.driver.abort();
    }
}

impl Session {
    /// Gives up early after a failover, or each pooled connection to a frozen host would cost a
    /// whole timeout.
    fn wait<T>(
        &self,
        work: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> StoreResult<T> {
        let mut primary = self.primary.clone();
        self.runtime.block_on(within(self.statement_timeout, async {
            tokio::select! {
                result = work => Ok(result?),
                Ok(_) = primary.wait_for(|primary| *primary != self.host) => {
                    Err(StoreError("another of its hosts has become the primary".into()))
                }
            }
        }))
    }
}

impl Connection for Session {
    fn run(&mut self, sql: &str, params: &[Param<'_>]) -> StoreResult<Vec<Row>> {
        let typed = params.iter().map(|param| -> (&(dyn ToSql + Sync), Type) {
            match param {
                Param::Int(number) => (number, Type::INT8),
                Param::Text(text) => (text, Type::TEXT),
                Param::Bytes(bytes) => (bytes, Type::BYTEA),
            }
        });
        let typed: Vec<_> = typed.collect();
        let rows = self.wait(self.client.query_typed(sql, &typed))?;
        let read = |row: &tokio_postgres::Row| {
            let fields = row.columns().iter().enumerate().map(|(index, column)| {
                let field = match *column.type_() {
                    Type::INT8 => row.try_get::<_, Option<_>>(index)?.map(Field::Int),
                    Type::BYTEA => row.try_get::<_, Option<_>>(index)?.map(Field::Bytes),
                    _ => row.try_get::<_, Option<_>>(index)?.map(Field::Text),
                };
                Ok(field.unwrap_or(Field::Null))
            });
            fields.collect::<StoreResult<_>>().map(Row::new)
        };
        rows.iter().map(read).collect()
    }

    fn script(&mut self, sql: &str) -> StoreResult<()> {
        self.wait(self.client.batch_execute(sql))
    }

    fn is_closed(&self) -> bool {
        self.client.is_closed() || *self.primary.borrow() != self.host
    }
}
