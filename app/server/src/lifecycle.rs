//! A server from its start to its shutdown.

use std::{
    io,
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use parking_lot::{Mutex, RwLock};
use tokio::{net::TcpListener, runtime::Runtime};
use tracing_subscriber::{filter::Targets, prelude::*};
use warfog_core::Scenario;

use crate::{
    banner::{self, FIRST_PLAYERS, FirstTokens},
    cluster::Cluster,
    engine::Engine,
    error::{Error, failed, in_database},
    http,
    metrics::Metrics,
    new_world,
    settings::Settings,
    shared::{Lease, Shared},
    store::{Store, is_postgres},
    system::{allow_many_files, name_this_build, stop_signal},
    token::{TokenRecord, digest, random, secret},
    wire::IssueToken,
};

const SHORT_TOKEN: usize = 20;

/// Serves until the process gets SIGINT or SIGTERM, or on Windows until its console is interrupted or
/// closed. If the database is new, `scenario` becomes the world `main`.
///
/// It starts its own runtime, so call it from outside any. It prints how to connect to standard
/// output, and logs to standard error unless the program has a `tracing` subscriber already.
///
/// # Errors
/// If a setting, the address or the database cannot be used.
pub fn serve(settings: Settings, engine: impl Engine, scenario: &Scenario) -> Result<(), Error> {
    start_log(&settings);
    check(&settings)?;
    // First, before an upgrade can replace the file.
    let build = build_name(&settings)?;
    allow_many_files();
    let runtime = Runtime::new().map_err(failed("cannot start the runtime"))?;
    let listener = runtime.block_on(TcpListener::bind(settings.listen));
    let cannot_listen = failed(format!("cannot listen on {}", settings.listen));
    let listener = listener.map_err(&cannot_listen)?;
    let address = listener.local_addr().map_err(&cannot_listen)?;
    let signal =
        runtime.block_on(async { stop_signal() }).map_err(failed("cannot take signals"))?;

    let in_database = in_database(settings.database());
    let store = Store::open(settings.database(), settings.lease(), runtime.handle().clone());
    let shared = Arc::new(Shared {
        store: store.map_err(&in_database)?,
        engine: Box::new(engine),
        build,
        host_digest: RwLock::default(),
        metrics: Metrics::new(),
        lease: Mutex::new(Lease { server: String::new(), until: Some(Instant::now()) }),
        stopping: false.into(),
        settings,
    });
    let advertised = shared.settings.advertise.clone().unwrap_or_else(|| address.to_string());
    let cluster = Cluster::join(&shared, advertised).map_err(&in_database)?;
    let (host_digest, first_tokens) = initialize(&shared, scenario)?;
    *shared.host_digest.write() = host_digest;
    // At once, since nothing could show the tokens again if a later step failed.
    banner::print(&banner::url(address), first_tokens.as_ref())
        .map_err(failed("cannot write to standard output"))?;
    cluster.start().map_err(&in_database)?;
    tracing::info!(%address, version = env!("CARGO_PKG_VERSION"), build = ?shared.build, "serving");

    let app = http::App::new(&shared, &cluster);
    let connections = runtime.block_on(http::accept(listener, app, signal));
    tracing::info!("shutting down");
    shared.stopping.store(true, Ordering::Relaxed);
    let left = cluster.leave();
    runtime.block_on(connections.close());
    shared.store.close();
    runtime.shutdown_timeout(Duration::from_secs(1));
    let unsaved = left.map_err(&in_database)?;
    if !unsaved.is_empty() {
        return Err(Error(format!("no final snapshot of {unsaved:?}; the journal keeps the rest")));
    }
    Ok(())
}

/// Only this crate's events: those of the libraries below it can quote requests.
fn start_log(settings: &Settings) {
    let own = Targets::new().with_target(env!("CARGO_CRATE_NAME"), settings.log);
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false);
    // A log on a full disk must not take the server with it.
    let lines = lines.log_internal_errors(false);
    let _ = tracing_subscriber::registry().with(lines).with(own).try_init();
}

fn check(settings: &Settings) -> Result<(), Error> {
    let tokens = [
        ("WARFOG_HOST_TOKEN", &settings.host_token),
        ("WARFOG_METRICS_TOKEN", &settings.metrics_token),
    ];
    for (name, token) in tokens {
        let Some(token) = token else { continue };
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error(format!("{name}: a token is printable ASCII, without spaces")));
        } else if token.len() < SHORT_TOKEN {
            tracing::warn!("{name} is short enough to guess; use {SHORT_TOKEN} random characters");
        }
    }
    let unreachable = settings.listen.ip().is_unspecified() && settings.advertise.is_none();
    if unreachable && is_postgres(settings.database()) {
        let message = "other servers cannot reach this one there; add --advertise HOST:PORT";
        return Err(Error(format!("--listen {}: {message}", settings.listen)));
    }
    Ok(())
}

fn build_name(settings: &Settings) -> Result<String, Error> {
    settings.build.clone().map_or_else(name_this_build, Ok).or_else(|error| {
        tracing::warn!(%error, "the program's file cannot be read, so each start counts as a new build");
        random::<8>().map(hex::encode).map_err(|refusal| Error(refusal.message))
    })
}

/// Fills a new database with the first world and its tokens. Returns the digest of the host's token.
fn initialize(
    shared: &Shared,
    scenario: &Scenario,
) -> Result<(String, Option<FirstTokens>), Error> {
    let (Shared { store, settings, .. }, in_database) = (shared, failed("the database"));
    if store.host_digest().map_err(&in_database)?.is_none() {
        let cannot = failed("cannot create the world \"main\"");
        let game = new_world::start_game(shared, scenario, settings.keep_seed).map_err(&cannot)?;
        let mut world = new_world::from_game("main", &game, settings.paused).map_err(&cannot)?;
        let host = settings.host_token.clone().map_or_else(secret, Ok).map_err(&cannot)?;
        let (host_digest, mut tokens) = (digest(&host), FirstTokens::default());
        if settings.host_token.is_none() {
            tokens.host = Some(host);
            let context = game.context();
            for human in
                context.roster().iter().filter(|member| member.is_human()).take(FIRST_PLAYERS)
            {
                let (record, token) = TokenRecord::issue(IssueToken {
                    player: human.id.clone(),
                    read_only: false,
                    label: Some("first start".into()),
                })
                .map_err(&cannot)?;
                world.tokens.push(record.clone());
                tokens.players.push((record, token));
            }
        }
        let scenario = scenario.to_value().to_string();
        if store
            .initialize(&host_digest, &world, &scenario, &shared.server())
            .map_err(&in_database)?
        {
            return Ok((host_digest, Some(tokens)));
        }
    }
    tracing::info!("resuming the database's worlds; a scenario is used only at the first start");
    if let Some(token) = &settings.host_token {
        store.set_host_digest(&digest(token)).map_err(&in_database)?;
        return Ok((digest(token), None));
    }
    Ok((store.host_digest().map_err(&in_database)?.unwrap_or_default(), None))
}
