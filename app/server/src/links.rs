//! `warfog links`. It works on the database, so it needs no token and no running server.

use std::{
    io::{self, Write},
    net::SocketAddr,
    thread,
    time::{Duration, Instant},
};

use tokio::runtime::Runtime;
use warfog_core::{Game, PlayerId};

use crate::{
    banner::{self, FIRST_PLAYERS, FIRST_WORLD},
    engine::Engine,
    error::{Error, failed, in_database},
    hosting::read_game,
    settings::{DEFAULT_ADDRESS, DatabaseFlag},
    store::{Store, StoreResult, WorldRow},
    token::{TokenRecord, digest, secret},
    wire::IssueToken,
};

/// How long a running server may take to load the new tokens.
const LOAD_TIMEOUT: Duration = Duration::from_secs(10);

/// The arguments of `warfog links`. Flatten it into a `clap` parser.
#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct LinkSettings {
    /// A player to make a link for; it can be repeated. By default, the first eight human players
    #[arg(long, value_name = "ID")]
    player: Vec<String>,
    /// Make the host's link. Its old token stops working. Players then get links only by --player
    #[arg(long)]
    host: bool,
    /// Make spectators' links, which can send no command
    #[arg(long)]
    read_only: bool,
    /// The players' world
    #[arg(long, value_name = "NAME", default_value = FIRST_WORLD)]
    world: String,
    /// A note that the list of tokens shows
    #[arg(long, value_name = "TEXT", default_value = "command line")]
    label: String,
    /// Where browsers reach the server, such as `https://game.example.com`. By default, its address
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    #[command(flatten)]
    database: DatabaseFlag,
}

/// Issues tokens, and prints them to standard output as links to the browser client. If a server is
/// running, it waits until that one accepts them.
///
/// It starts its own runtime, so call it from outside any.
///
/// # Errors
/// If the database cannot be used, or has no such world or player.
pub fn print_links(settings: &LinkSettings, engine: impl Engine) -> Result<(), Error> {
    if settings.host && settings.read_only && settings.player.is_empty() {
        return Err(Error("--read-only: the host's token cannot be; add --player".into()));
    }
    let runtime = Runtime::new().map_err(failed("cannot start the runtime"))?;
    let database = &settings.database.database;
    let in_database = in_database(database);
    let store = Store::open_existing(database, runtime.handle().clone()).map_err(&in_database)?;
    if store.host_digest().map_err(&in_database)?.is_none() {
        return Err(Error("the database has no world yet; start the server first".into()));
    }
    let worlds = store.list().map_err(&in_database)?;
    let world = worlds.iter().find(|world| world.name == settings.world);
    let url = settings.url.clone().unwrap_or_else(|| default_url(world));
    let (url, mut text) = (url.trim_end_matches('/'), String::new());

    let names: Vec<_> = worlds.iter().map(|world| &world.name).collect();
    let absent = || Error(format!("--world: {:?} is not among {names:?}", settings.world));
    // The host needs its token even if it has deleted the first world.
    if world.is_none() && settings.world != FIRST_WORLD {
        return Err(absent());
    }
    if !settings.host || !settings.player.is_empty() {
        let world = world.ok_or_else(absent)?;
        let game = read_game(&store, &engine, world.id);
        let game = game.map_err(failed(format!("the world {:?}", world.name)))?;
        let mut records = Vec::new();
        for player in players(settings, &game)? {
            let (read_only, label) = (settings.read_only, Some(settings.label.clone()));
            let issued = TokenRecord::issue(IssueToken { player, read_only, label });
            let (record, token) = issued.map_err(|refusal| Error(refusal.message))?;
            text += &banner::player_link(url, &world.name, &record, &token);
            records.push(record);
        }
        store.add_tokens(world.id, &records).map_err(&in_database)?;
    }
    if settings.host {
        let token = secret().map_err(|refusal| Error(refusal.message))?;
        store.set_host_digest(&digest(&token)).map_err(&in_database)?;
        text += &banner::host_link(url, &settings.world, &token);
        text += &format!("\n  export WARFOG_HOST_TOKEN={token}\n\n");
        text += "A server that is started with WARFOG_HOST_TOKEN set uses that token instead.\n";
    }
    // The tokens are stored by now, so they are printed whatever else fails.
    if !wait_until_loaded(&store).unwrap_or(false) {
        text += "The server has not loaded these tokens yet. They work as soon as it has.\n";
    }
    io::stdout().write_all(text.as_bytes()).map_err(failed("cannot write to standard output"))
}

fn players(settings: &LinkSettings, game: &Game) -> Result<Vec<PlayerId>, Error> {
    let roster = game.context().roster();
    if settings.player.is_empty() {
        let humans = roster.iter().filter(|member| member.is_human()).take(FIRST_PLAYERS);
        let humans: Vec<_> = humans.map(|member| member.id.clone()).collect();
        let none = || Error("the world has no human player; name one with --player".into());
        return (!humans.is_empty()).then_some(humans).ok_or_else(none);
    }
    let find = |id: &String| roster.find(&id.as_str().into()).map(|member| member.id.clone());
    let found = settings.player.iter().map(find).collect::<Result<_, _>>();
    found.map_err(|refusal| Error(format!("--player: {}", refusal.message)))
}

fn default_url(world: Option<&WorldRow>) -> String {
    let server = world.and_then(|world| world.server.as_ref());
    let address = server.map_or(DEFAULT_ADDRESS, |(_, address)| address);
    address.parse::<SocketAddr>().map_or_else(|_| format!("http://{address}"), banner::url)
}

fn wait_until_loaded(store: &Store) -> StoreResult<bool> {
    let deadline = Instant::now() + LOAD_TIMEOUT;
    let is_behind = |world: &WorldRow| world.tokens_to_load.is_some() && world.failure.is_none();
    while store.has_running_server()? && store.list()?.iter().any(is_behind) {
        if Instant::now() > deadline {
            return Ok(false);
        }
        thread::sleep(Duration::from_millis(50));
    }
    Ok(true)
}
