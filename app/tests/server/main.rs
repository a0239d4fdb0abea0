//! `warfog serve`, tested as the real program on loopback.
//!
//! The tests in the `postgres` files need PostgreSQL, so they are ignored by default and fail without
//! it. `.ci/suites/postgres` runs them.

#![cfg(all(target_os = "linux", feature = "cli"))]
#![allow(clippy::disallowed_methods, reason = "the server under test runs in real time")]

mod client;
mod database_proxy;
mod players;
mod postgres_cluster;
mod process;

mod backup;
mod clock;
mod frozen;
mod health;
mod limits;
mod live_world;
mod load;
mod postgres;
mod postgres_failover;
mod postgres_tls;
mod protocol;
mod secrecy;
mod snapshots;
mod startup;
mod storage;
mod tokens;
mod upgrade;
mod watching;
mod worlds;
