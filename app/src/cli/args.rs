//! The command line.

use std::num::NonZeroUsize;
use std::{ops::Range, path::PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, ValueEnum};
use serde::de::DeserializeOwned;
use warfog::{CellShape, Preset, Wrap};

/// Plays, checks and serves Warfog scenarios. Without a command it plays the built-in one.
#[derive(Parser)]
#[command(name = "warfog", version, after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    pub action: Option<Action>,
}

const AFTER_HELP: &str = "\
Examples:
  warfog run --as blue               the built-in scenario, as the other side sees it
  warfog run tests/*.json            a designer's test suite
  warfog run a.toml --save game.json
  warfog render game.json --as red > red.svg
  warfog import-map valley.tmx > valley.json
  warfog pipe a.toml < requests.jsonl
  warfog serve a.toml                put it online, on this machine

Exit status: 0 if all is well, 1 if a check has failed, 2 if the input cannot be used.";

fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".into(), |text, line| format!("{text}\n  warfog {line}"))
}

#[derive(Subcommand)]
pub enum Action {
    /// Play a scenario's script, and show the timeline and the map as one player sees them
    #[command(after_help = examples(&[
        "run a.json --as blue",
        "run a.json --rules hard.toml --save game.json",
        "run tests/*.json",
    ]))]
    Run(Run),
    /// Set a scenario up, then answer each line of JSON on standard input with one line
    #[command(after_help = examples(&["pipe a.json < requests.jsonl", "pipe --load game.json"]))]
    Pipe(Pipe),
    /// Serve worlds over HTTP and WebSocket, and keep them in SQLite or PostgreSQL
    #[command(after_help = examples(&[
        "serve a.json",
        "serve a.json --listen 127.0.0.1:8080 --database worlds.db",
    ]))]
    Serve(Box<Serve>),
    /// Print new links with tokens for a server's players, or for its host
    #[command(after_help = examples(&["links", "links --player red --read-only", "links --host"]))]
    Links(warfog_server::LinkSettings),
    /// Copy a server's SQLite database to a new file, even while the server runs
    #[command(after_help = examples(&["backup backup.db", "backup backup.db --database worlds.db"]))]
    Backup(warfog_server::BackupSettings),
    /// List every problem in scenarios, without playing them
    #[command(after_help = examples(&["check a.json b.toml", "check --rules hard.toml"]))]
    Check(Check),
    /// Play a recording again and verify its hashes
    #[command(after_help = examples(&["replay game.log", "replay game.log --as blue --until 9"]))]
    Replay(Replay),
    /// Study a recording in the browser, through any player's eyes and beside the truth
    #[command(after_help = examples(&["view game.log"]))]
    View(View),
    /// Play seeded games with random commands, and check for leaks, drift and lost state
    #[command(after_help = examples(&["simulate --seeds 2000", "simulate a.json --seed 17"]))]
    Simulate(Simulate),
    /// Let bots play a scenario under many seeds, and report who wins and how
    #[command(after_help = examples(&[
        "balance a.json --seeds 200 --html report.html",
        "balance a.json --against cheap-archers.toml",
        "balance --bots hard,normal --swap",
        "balance a.json --seed 17 --record game.log",
    ]))]
    Balance(Balance),
    /// Print a seeded scenario of any size, with terrain, for all five modules
    #[command(after_help = examples(&[
        "generate --players 1000 > large.json",
        "generate --players 2 --mirror --preset competitive --bots human,hard > duel.json",
    ]))]
    Generate(Generate),
    /// Play a generated world, and print what it costs in time and memory
    #[command(after_help = examples(&["bench --players 1000 --hours 24"]))]
    Bench(Bench),
    /// Print the default rules, or a preset's, with their meanings, as a TOML file for --rules
    #[command(after_help = examples(&["rules intelligence > rules.toml", "rules --preset competitive"]))]
    Rules(Rules),
    /// Print a JSON Schema, or the protocol as types for TypeScript or C#
    #[command(after_help = examples(&["schema scenario > scenario.schema.json", "schema protocol --modules host-map,intelligence", "schema typescript > protocol.d.ts", "schema csharp --namespace MyGame.Protocol > Protocol.cs"]))]
    Schema(Schema),
    /// Print one player's map from a scenario or a save, as SVG
    #[command(after_help = examples(&[
        "render a.json --as red > red.svg",
        "render game.json --as host --whole-map > all.svg",
    ]))]
    Render(Render),
    /// Print a scenario made from a Tiled map
    #[command(after_help = examples(&[
        "import-map valley.tmx --mapping mapping.toml > valley.json",
        "import-map valley.tmx --base valley.json > next.json",
    ]))]
    ImportMap(ImportMap),
    /// Read one player's section in the line format into a game, and save that
    #[command(after_help = examples(&[
        "import-intelligence red.txt --as red --scenario a.json --save game.json",
    ]))]
    ImportIntelligence(Import),
    /// Print one player's section of a save in the line format
    #[command(after_help = examples(&["export-intelligence game.json --as red > red.txt"]))]
    ExportIntelligence(Export),
    /// Print a script that completes this program's commands and options in a shell
    #[command(after_help = examples(&[
        "completions bash > ~/.local/share/bash-completion/completions/warfog",
        "completions fish > ~/.config/fish/completions/warfog.fish",
    ]))]
    Completions(Completions),
}

impl Default for Action {
    fn default() -> Self {
        Self::Run(Run::default())
    }
}

/// What a game starts from, beside its scenario.
#[derive(clap::Args, Default)]
pub struct Start {
    /// Rules in JSON or TOML, laid over the scenario's or the save's
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Start from this save. A scenario then gives only the modules and the script
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

#[derive(clap::Args, Default)]
pub struct Level {
    /// The bot for every seat that has one: easy, normal or hard
    #[arg(long, value_name = "BOT")]
    pub level: Option<String>,
}

#[derive(clap::Args, Default)]
pub struct Run {
    /// JSON or TOML. Several are run as a test suite; none means the built-in one
    #[arg(value_name = "SCENARIO")]
    pub scenarios: Vec<PathBuf>,
    #[command(flatten)]
    pub start: Start,
    /// Play with this seed instead of the scenario's
    #[arg(long, conflicts_with = "load", allow_negative_numbers = true)]
    pub seed: Option<String>,
    #[command(flatten)]
    pub level: Level,
    /// Whose view to show: a player, or "host"; the first player by default
    #[arg(long = "as", value_name = "PLAYER")]
    pub viewer: Option<String>,
    /// Print one line of JSON for each scenario
    #[arg(long)]
    pub json: bool,
    /// Save the game here once the script has passed
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Record the commands and hashes here, for `warfog replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Pipe {
    /// JSON or TOML. Its script is not played
    #[arg(required_unless_present = "load")]
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub start: Start,
    #[command(flatten)]
    pub level: Level,
    /// Record the commands and hashes here, for `warfog replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Serve {
    /// JSON or TOML, or a built-in game: two-fords, golden-age or four-winds. At the first start it
    /// becomes the world "main"
    #[arg(env = "WARFOG_SCENARIO", default_value = "two-fords")]
    pub scenario: PathBuf,
    /// Rules in JSON or TOML, laid over the scenario's
    #[arg(long, env = "WARFOG_RULES", value_name = "FILE")]
    pub rules: Option<PathBuf>,
    #[command(flatten)]
    pub level: Level,
    /// Threads that each world may use for sampling; results stay the same
    #[arg(long, env = "WARFOG_THREADS", default_value = "1")]
    pub threads: NonZeroUsize,
    #[command(flatten)]
    pub settings: warfog_server::Settings,
}

#[derive(clap::Args)]
pub struct Check {
    /// JSON or TOML
    #[arg(value_name = "SCENARIO", required_unless_present = "rules")]
    pub scenarios: Vec<PathBuf>,
    /// Rules in JSON or TOML, laid over each scenario's
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Replay {
    /// What `--record` wrote
    pub recording: PathBuf,
    /// Also show the timeline and the map of this player, or of "host"
    #[arg(long = "as", value_name = "PLAYER")]
    pub viewer: Option<String>,
    /// Stop after this many commands
    #[arg(long, value_name = "STEP")]
    pub until: Option<usize>,
}

#[derive(clap::Args)]
pub struct View {
    /// What `--record` wrote, or what a solo game has saved as its recording
    pub recording: PathBuf,
    /// The address to serve it on; port 0 is any free one
    #[arg(long, default_value = "127.0.0.1:0", value_name = "ADDRESS")]
    pub listen: std::net::SocketAddr,
}

#[derive(clap::Args)]
pub struct Seeds {
    /// How many seeds to play
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    pub seeds: u64,
    /// The first of them
    #[arg(long, default_value_t = 0, value_name = "SEED")]
    pub first_seed: u64,
    /// Play this seed alone
    #[arg(long, conflicts_with_all = ["seeds", "first_seed"])]
    pub seed: Option<u64>,
}

impl Seeds {
    pub fn range(&self) -> Result<Range<u64>> {
        let (first, count) = self.seed.map_or((self.first_seed, self.seeds), |seed| (seed, 1));
        Ok(first..first.checked_add(count).context("the last seed is too large")?)
    }
}

#[derive(clap::Args)]
pub struct Balance {
    /// JSON or TOML, or a built-in game. Without one, each seed gets a mirrored map for two
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub seeds: Seeds,
    /// A game is drawn after this many turns
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    pub turns: u64,
    /// Who plays the seats, in order and repeated: bots, or "passive". By default a seat has its
    /// own bot, or else normal
    #[arg(long, value_name = "BOT,...", value_delimiter = ',')]
    pub bots: Vec<String>,
    /// Play each seed again with the bots moved on by a seat, until each has had every seat
    #[arg(long)]
    pub swap: bool,
    /// Rules in JSON or TOML, laid over the scenario's
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Play the same seeds with these rules on top, and say whether that changes more than noise
    #[arg(long, value_name = "RULES")]
    pub against: Option<PathBuf>,
    /// Print the report as one line of JSON, with every game's result
    #[arg(long)]
    pub json: bool,
    /// Also write the report here, as one page with plots
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Record the game of --seed here, for `warfog replay`
    #[arg(long, value_name = "FILE", requires = "seed", conflicts_with_all = ["swap", "against", "seeds", "first_seed"])]
    pub record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Simulate {
    /// Play this scenario under each seed, instead of random worlds
    pub scenario: Option<PathBuf>,
    /// Rules in JSON or TOML, laid over the scenario's or each random world's
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    #[command(flatten)]
    pub seeds: Seeds,
    /// Moves in each game
    #[arg(long, default_value_t = 80, value_parser = clap::value_parser!(u32).range(1..))]
    pub steps: u32,
    /// Where to write the scenario that reproduces a failure
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    pub failures: PathBuf,
    /// Write each game into this folder, as a scenario whose script ends by checking its hash
    #[arg(long, value_name = "FOLDER")]
    pub keep: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Generate {
    /// Each has a town, a tower, a camp, a mine and a soldier
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=warfog::limits::PLAYERS as i64))]
    pub players: u32,
    /// Cells along the side of each player's plot of land
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u32).range(8..=256))]
    pub spacing: u32,
    /// The shape of the cells: square, hex_rows or hex_columns
    #[arg(long, default_value = "square", value_parser = named::<CellShape>)]
    pub grid: CellShape,
    /// Which edges of the map are joined: none, x or xy
    #[arg(long, default_value = "none", value_parser = named::<Wrap>)]
    pub wrap: Wrap,
    /// The same seed gives the same world
    #[arg(long, default_value = "1")]
    pub seed: String,
    /// The rules that lie under its own: classic or competitive
    #[arg(long, value_name = "NAME", default_value = "classic", value_parser = named::<Preset>)]
    pub preset: Preset,
    /// Who plays the seats, in order and repeated: bots, "passive" or "human". With this or
    /// --mirror, towns produce, there are more to take, and culture can win
    #[arg(long, value_name = "BOT,...", value_delimiter = ',', num_args = 0..=1, default_missing_value = "normal")]
    pub bots: Vec<String>,
    /// Give every player the same land and the same start, mirrored
    #[arg(long)]
    pub mirror: bool,
    /// Put the players into teams of this size, which share their vision
    #[arg(long, value_name = "PLAYERS", default_value = "1")]
    pub team_size: NonZeroUsize,
}

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    pub world: Generate,
    /// Game hours to play; one is a turn, and 30 fog samples
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub hours: u32,
    /// Also time 48 real hours of the same world without orders
    #[arg(long)]
    pub idle: bool,
    /// First fill every player's inbox, as a day of play would
    #[arg(long, conflicts_with = "bots")]
    pub mature: bool,
    /// First let so many more players join and leave
    #[arg(long, value_name = "PLAYERS", default_value_t = 0, conflicts_with = "bots")]
    pub departed: u32,
    /// Threads for sampling; results stay the same
    #[arg(long, default_value = "1")]
    pub threads: NonZeroUsize,
    /// Print one line of JSON, with times in nanoseconds
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Rules {
    /// Only this module's, or "game" for the kernel's
    pub module: Option<String>,
    /// The rules of this preset: classic or competitive
    #[arg(long, value_name = "NAME", default_value = "classic")]
    pub preset: String,
    /// Print the values alone, as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Schema {
    /// Which one; by default both JSON Schemas, under their names
    pub subject: Option<Subject>,
    /// Describe a game of these modules; by default, all but host-map, and for types that too
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    pub modules: Option<Vec<String>>,
    /// The namespace of the C# types
    #[arg(long, default_value = "Warfog.Protocol", value_parser = namespace)]
    pub namespace: String,
}

fn namespace(text: &str) -> Result<String, &'static str> {
    let is_name = |part: &str| {
        part.starts_with(char::is_alphabetic)
            && part.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    let is_valid = text.split('.').all(is_name) && text != "Warfog";
    is_valid.then(|| text.into()).ok_or("expected names with dots between, such as MyGame.Protocol")
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Subject {
    /// Scenario files
    Scenario,
    /// Requests, replies, events and views
    Protocol,
    /// The protocol as TypeScript declarations
    Typescript,
    /// The protocol as C# classes, for the Unity and .NET package
    Csharp,
}

#[derive(clap::Args)]
pub struct Render {
    /// A save, or a scenario, whose script is played first; none means the built-in one
    pub file: Option<PathBuf>,
    /// Whose map to draw: a player's, or the host's with "host"; the first player's by default
    #[arg(long = "as", value_name = "PLAYER")]
    pub viewer: Option<String>,
    /// Draw all of a large map, and not only the part that the player has explored
    #[arg(long)]
    pub whole_map: bool,
    /// Write each cell's [i, j] on it, as far as there is room
    #[arg(long)]
    pub coordinates: bool,
    /// Also draw why the player sees a point or an army, or does not: "X,Y" in milli-cells, or the
    /// army's true id. Such a picture can show secrets
    #[arg(long, value_name = "X,Y|ARMY", allow_hyphen_values = true)]
    pub explain: Option<String>,
}

#[derive(clap::Args)]
pub struct ImportMap {
    /// A TMX file
    pub map: PathBuf,
    /// The terrain of classes and tiles, and the kinds of objects, in TOML or JSON
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// The map's .tiled-project, which has the default members of classes and the names of enums
    #[arg(long, value_name = "FILE")]
    pub project: Option<PathBuf>,
    /// Keep all of this scenario but its map and its sites
    #[arg(long, value_name = "SCENARIO")]
    pub base: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Completions {
    /// Which one
    pub shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct Import {
    /// The section
    pub lines: PathBuf,
    /// Whose it is
    #[arg(long = "as", value_name = "PLAYER")]
    pub player: String,
    /// Import into a new game of this scenario
    #[arg(long, value_name = "FILE", required_unless_present = "load")]
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub start: Start,
    /// Where to save the game. A new one is first advanced, unobserved, to the section's tick
    #[arg(long, value_name = "FILE")]
    pub save: PathBuf,
}

#[derive(clap::Args)]
pub struct Export {
    /// A saved game
    pub save: PathBuf,
    /// Whose section
    #[arg(long = "as", value_name = "PLAYER")]
    pub player: String,
}

/// Reads a value by the name that it has in a scenario.
fn named<T: DeserializeOwned>(name: &str) -> serde_json::Result<T> {
    serde_json::from_value(name.into())
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        let program = Args::command();
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help.lines().filter(|it| it.starts_with("  warfog")).collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                let line = example.trim().split("  ").next().unwrap();
                let words = line.split(' ').take_while(|word| !["<", ">"].contains(word));
                Args::try_parse_from(words).unwrap_or_else(|error| panic!("{line}: {error}"));
            }
        }
    }
}
