//! The server's flags.

use std::{net::SocketAddr, time::Duration};

use clap::{
    builder::{BoolishValueParser, NonEmptyStringValueParser},
    value_parser,
};
use tracing::level_filters::LevelFilter;

use crate::origin::{Origin, authority};

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7420";

#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct DatabaseFlag {
    /// A SQLite file, a postgres:// URL, or a PostgreSQL connection string such as "host=db dbname=warfog"
    #[arg(
        long,
        env = "WARFOG_DATABASE",
        hide_env_values = true,
        value_name = "FILE-OR-URL",
        default_value = "warfog.db"
    )]
    pub database: String,
}

/// How a server is set up: the flags of `warfog serve`, each with an environment variable. Flatten
/// it into a `clap` parser.
#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// The IP address and port to listen on; port 0 takes any that is free
    #[arg(long, env = "WARFOG_LISTEN", value_name = "ADDRESS", default_value = DEFAULT_ADDRESS, value_parser = address)]
    pub(crate) listen: SocketAddr,
    #[command(flatten)]
    database: DatabaseFlag,
    /// Pause the worlds that this server starts with, and new ones, until the host resumes them
    #[arg(long, env = "WARFOG_PAUSED", value_parser = BoolishValueParser::new())]
    pub(crate) paused: bool,
    /// Keep a scenario's seed instead of drawing a random one. Players can guess a small seed
    #[arg(long, env = "WARFOG_KEEP_SEED", value_parser = BoolishValueParser::new())]
    pub(crate) keep_seed: bool,
    /// The host's token, in place of the stored one. Prefer the variable: others can read a flag
    #[arg(long, env = "WARFOG_HOST_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    pub(crate) host_token: Option<String>,
    /// A token that reads /metrics and nothing else
    #[arg(long, env = "WARFOG_METRICS_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    pub(crate) metrics_token: Option<String>,
    /// A name by which clients reach the server, beside localhost and its own address
    #[arg(long, env = "WARFOG_ALLOW_HOST", value_name = "NAME", value_delimiter = ',', value_parser = host)]
    pub(crate) allow_host: Vec<String>,
    /// Another site whose pages may call the server, such as `https://play.example.com`
    #[arg(long, env = "WARFOG_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub(crate) allow_origin: Vec<Origin>,
    /// One of off, error, warn, info and debug. The log goes to standard error
    #[arg(long, env = "WARFOG_LOG", value_name = "LEVEL", default_value = "info")]
    pub(crate) log: LevelFilter,

    /// Where the other servers reach this one, if not at --listen
    #[arg(long, env = "WARFOG_ADVERTISE", value_name = "HOST:PORT", value_parser = peer, help_heading = "Several servers")]
    pub(crate) advertise: Option<String>,
    /// How long a server may be silent before another takes its worlds
    #[arg(long, env = "WARFOG_LEASE_MS", value_name = "MS", default_value_t = 10_000, value_parser = value_parser!(u32).range(500..=3_600_000), help_heading = "Several servers")]
    pub(crate) lease_ms: u32,

    /// How often a running world's clock moves
    #[arg(long, env = "WARFOG_TICK_MS", value_name = "MS", default_value_t = 100, value_parser = value_parser!(u32).range(1..=60_000), help_heading = "Clock and storage")]
    pub(crate) tick_ms: u32,
    /// The most commands between two snapshots, ticks included
    #[arg(long, env = "WARFOG_SNAPSHOT_EVERY", value_name = "COUNT", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..), help_heading = "Clock and storage")]
    pub(crate) snapshot_every: u32,
    /// The most requests that share one database commit
    #[arg(long, env = "WARFOG_MAX_GROUP", value_name = "COUNT", default_value_t = 1024, value_parser = value_parser!(u32).range(1..), help_heading = "Clock and storage")]
    pub(crate) max_group: u32,
    /// How long a command's request_id is remembered
    #[arg(long, env = "WARFOG_RETRY_HOURS", value_name = "HOURS", default_value_t = 24, value_parser = value_parser!(u32).range(1..), help_heading = "Clock and storage")]
    pub(crate) retry_hours: u32,
    /// This build's name in the journal, in place of a hash of the program's file. Change it whenever the rules change
    #[arg(long, env = "WARFOG_BUILD", value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = "Clock and storage")]
    pub(crate) build: Option<String>,
    /// How often old request ids are dropped. Only tests cannot wait for the default
    #[arg(long, hide = true, default_value_t = 3_600_000)]
    pub(crate) forget_ms: u32,

    /// The largest request from a player, and the largest WebSocket message
    #[arg(long, env = "WARFOG_MAX_BODY", value_name = "BYTES", default_value_t = 64 << 10, value_parser = value_parser!(u32).range(256..), help_heading = "Limits")]
    pub(crate) max_body: u32,
    /// The largest request from the host, such as a save
    #[arg(long, env = "WARFOG_MAX_HOST_BODY", value_name = "BYTES", default_value_t = 256 << 20, value_parser = value_parser!(u32).range(256..), help_heading = "Limits")]
    pub(crate) max_host_body: u32,
    /// Requests a second for each player's token; twice as many may come at once
    #[arg(long, env = "WARFOG_MAX_RATE", value_name = "COUNT", default_value_t = 50, value_parser = value_parser!(u32).range(1..), help_heading = "Limits")]
    pub(crate) max_rate: u32,
    /// The share of a world's time that one player's requests and watching may take, over all its tokens
    #[arg(long, env = "WARFOG_MAX_SHARE", value_name = "PERCENT", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100), help_heading = "Limits")]
    pub(crate) max_share: u32,
    /// Open connections, WebSockets included
    #[arg(long, env = "WARFOG_MAX_CONNECTIONS", value_name = "COUNT", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=1 << 24), help_heading = "Limits")]
    pub(crate) max_connections: u32,
    /// Open WebSockets for each player's token
    #[arg(long, env = "WARFOG_MAX_SOCKETS", value_name = "COUNT", default_value_t = 16, value_parser = value_parser!(u32).range(1..=1 << 24), help_heading = "Limits")]
    pub(crate) max_sockets: u32,
    /// How long a client may stall while it sends or reads
    #[arg(long, env = "WARFOG_CLIENT_TIMEOUT_MS", value_name = "MS", default_value_t = 30_000, value_parser = value_parser!(u32).range(100..), help_heading = "Limits")]
    pub(crate) client_timeout_ms: u32,
}

impl Settings {
    pub(crate) fn database(&self) -> &str {
        &self.database.database
    }

    pub(crate) fn lease(&self) -> Duration {
        Duration::from_millis(self.lease_ms.into())
    }

    pub(crate) fn tick(&self) -> Duration {
        Duration::from_millis(self.tick_ms.into())
    }

    pub(crate) fn client_timeout(&self) -> Duration {
        Duration::from_millis(self.client_timeout_ms.into())
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.strip_prefix("localhost:").map_or(text.into(), |p| format!("127.0.0.1:{p}"));
    text.parse().map_err(|_| "expected an IP address and a port, such as 127.0.0.1:7420")
}

fn host(text: &str) -> Result<String, &'static str> {
    let host = authority(text).map(|authority| authority.host().to_owned());
    host.ok_or("expected a name such as game.example.com")
}

fn origin(text: &str) -> Result<Origin, &'static str> {
    Origin::parse(text).ok_or("expected one such as https://play.example.com")
}

fn peer(text: &str) -> Result<String, &'static str> {
    let peer = authority(text).filter(|authority| authority.port().is_some());
    peer.map(|_| text.to_ascii_lowercase()).ok_or("expected a host and a port, such as a.lan:7420")
}
