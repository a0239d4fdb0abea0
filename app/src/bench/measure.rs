//! One run of the benchmark, and its figures.

use std::{fs, num::NonZeroUsize};

use anyhow::{Result, ensure};
use serde::Serialize;
use warfog::{
    Game, GameModules, Member, Millis, Module, Scenario, intelligence::IntelligenceRules,
    world::WorldModule,
};

use super::{
    bot_orders::{BotOrders, TimedRequests},
    orders::next_orders,
    preparation::{add_departed, fill_inboxes},
    stopwatch::Stopwatch,
};
use crate::{
    random::RandomStream,
    worldgen::{Layout, WorldOptions, scenario_json},
};

/// Each player gives an order once in this many samples, which is two minutes.
const SAMPLES_PER_ORDER: usize = 12;
const TWO_DAYS: Millis = Millis::new(48 * 3_600_000);

pub struct Run {
    pub game_hours: u32,
    pub with_idle: bool,
    pub is_mature: bool,
    /// The players who join and leave before it is timed.
    pub departed: u32,
    pub threads: NonZeroUsize,
}

/// Times are means, in nanoseconds.
#[derive(Default, Serialize)]
pub struct Report {
    pub players: usize,
    pub game_hours: u32,
    pub commands: u32,
    pub refused: u32,
    pub start_ns: u128,
    /// An advance of one sample, with the arrivals and battles that fall into it.
    pub sample_ns: u128,
    /// The millisecond of a turn boundary, which has a sample too.
    pub turn_ns: u128,
    /// From the request's text to the reply's.
    pub command_ns: u128,
    /// All the samples, turns and commands of one game hour.
    pub game_hour_ns: u128,
    /// What bots add to that. The times above are then those of players who give the same orders.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bots_ns: Option<u128>,
    /// The part of a save that cannot be left to another thread.
    pub snapshot_ns: u128,
    pub save_ns: u128,
    pub load_ns: u128,
    pub save_bytes: usize,
    /// The process's memory at the end of play, on systems that report it.
    pub live_bytes: Option<u64>,
    /// Its peak, with the save and the load.
    pub peak_bytes: Option<u64>,
    /// Two days in one advance, in a new game where nobody gives orders.
    pub idle_ns: Option<u128>,
    pub hash: String,
    /// After the save and the load, which must not have changed it.
    #[serde(skip)]
    pub loaded_hash: String,
}

pub fn measure(
    layout: &Layout,
    options: &WorldOptions<'_>,
    seed: &str,
    &Run { game_hours, with_idle, is_mature, departed, threads }: &Run,
) -> Result<Report> {
    let mut report = Report { players: layout.players, game_hours, ..Report::default() };
    let [mut start, mut snapshot, mut save, mut load, mut idle] = <[Stopwatch; 5]>::default();
    let new_scenario = || Scenario::from_json(&scenario_json(layout, seed, options));
    let mut new_game = || -> Result<Game> {
        let scenario = new_scenario()?;
        let mut game = start.time(|| GameModules::new().start(&scenario))?;
        game.set_threads(threads);
        Ok(game)
    };

    let mut game = new_game()?;
    let seats = game.context().roster().seats();
    let humans = Vec::from_iter(seats.iter().map(Member::is_human));
    let has_bots = seats.iter().any(|member| member.bot.is_some());
    let orders = has_bots.then(|| BotOrders::follow(&mut game)).transpose()?;
    add_departed(&mut game, departed)?;
    fill_inboxes(&mut game, if is_mature { layout.players } else { 0 })?;
    let players = Players { layout, seed, humans };
    play(&mut game, &players, TimedRequests::new(), &mut report)?;
    if let Some(orders) = orders {
        let (mut scenario, with_bots_ns) = (new_scenario()?, report.game_hour_ns);
        scenario.players.iter_mut().for_each(|player| player.bot = None);
        let mut without_bots = GameModules::new().start(&scenario)?;
        without_bots.set_threads(threads);
        play(&mut without_bots, &players, orders.into_requests(), &mut report)?;
        let [with, without] =
            [&game, &without_bots].map(|it| it.hash().modules.remove(WorldModule::ID));
        ensure!(with == without, "the bots' orders give another world when players send them");
        report.bots_ns = Some(with_bots_ns.saturating_sub(report.game_hour_ns));
    }
    report.live_bytes = memory_bytes("VmRSS:");
    snapshot.time(|| game.snapshot())?;
    let (saved, hash) = (save.time(|| game.save())?, game.hash().hash);
    drop(game);
    let loaded = load.time(|| GameModules::new().load(saved.as_str()))?.hash().hash;
    (report.save_bytes, report.peak_bytes) = (saved.as_str().len(), memory_bytes("VmHWM:"));
    if with_idle {
        let mut game = new_game()?;
        idle.time(|| game.advance_to(TWO_DAYS))?;
        report.idle_ns = Some(idle.mean_ns());
    }
    [report.start_ns, report.snapshot_ns, report.save_ns, report.load_ns] =
        [start, snapshot, save, load].map(|it| it.mean_ns());
    Ok(Report { hash, loaded_hash: loaded, ..report })
}

/// The seats for which the benchmark makes up orders.
struct Players<'a> {
    layout: &'a Layout,
    seed: &'a str,
    humans: Vec<bool>,
}

/// Advances a sample at a time, as a live server does, with the players' orders and the `given`
/// ones in between.
fn play(
    game: &mut Game,
    Players { layout, seed, humans }: &Players<'_>,
    mut given: TimedRequests,
    report: &mut Report,
) -> Result<()> {
    let (rules, sample_step) =
        (game.context().game_rules().clone(), IntelligenceRules::default().sample_step_ms);
    let [mut commands, mut samples, mut turns, mut before_turns] = <[Stopwatch; 4]>::default();
    let (random, mut refused) = (RandomStream::new(seed), 0);
    let mut send = |game: &mut Game, text: &str| {
        refused += u32::from(commands.time(|| game.request(text)).text().is_err());
    };
    // The bots' first orders are a part of the start.
    while let Some((_, text)) = given.pop_front_if(|(time, _)| *time == game.now()) {
        game.request(&text);
    }
    let steps = rules.game_hour_ms.times(report.game_hours.into()).get() / sample_step.get();
    for step in 0..steps as usize {
        let due = (step % SAMPLES_PER_ORDER..layout.players).step_by(SAMPLES_PER_ORDER);
        for player in due.filter(|player| humans[*player]) {
            for mut request in next_orders(player, layout, &random) {
                request["as"] = format!("p{player}").into();
                send(game, &request.to_string());
            }
        }
        let next = game.now() + sample_step;
        if next.floor_to(rules.turn_ms) == next {
            before_turns.time(|| game.advance_to(next - Millis::new(1)))?;
            turns.time(|| game.advance_to(next))?;
        } else {
            samples.time(|| game.advance_to(next))?;
        }
        while let Some((_, text)) = given.pop_front_if(|(time, _)| *time == next) {
            send(game, &text);
        }
    }
    report.refused = refused;
    let total = commands.total + samples.total + turns.total + before_turns.total;
    (report.commands, report.game_hour_ns) =
        (commands.laps, (total / report.game_hours).as_nanos());
    [report.command_ns, report.sample_ns, report.turn_ns] =
        [commands, samples, turns].map(|it| it.mean_ns());
    Ok(())
}

fn memory_bytes(key: &str) -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(key))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
