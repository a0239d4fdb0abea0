//! Plays a generated world with every module, and times it. The peer benchmarks include this file,
//! with `plots` and `dice`, so these three use nothing else of the command line.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use warfog::{Game, GameModules, Millis, Scenario, intelligence::IntelligenceRules};

use super::{dice::Dice, plots::Plots};

/// Each player gives an order once in this many samples, which is two minutes.
const SAMPLES_PER_ORDER: usize = 12;
const TWO_DAYS: Millis = Millis::new(48 * 3_600_000);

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
    /// All the samples, turns and commands of one.
    pub game_hour_ns: u128,
    pub save_ns: u128,
    pub load_ns: u128,
    pub save_bytes: usize,
    /// Of the process, where the system tells it.
    pub peak_bytes: Option<u64>,
    /// Two days in one advance, in a new game where nobody gives orders.
    pub idle_ns: Option<u128>,
    pub hash: String,
    /// After the save and the load, which must not have changed it.
    #[serde(skip)]
    pub loaded_hash: String,
}

#[derive(Default)]
struct Stopwatch {
    total: Duration,
    laps: u32,
}

impl Stopwatch {
    #[expect(
        clippy::disallowed_methods,
        reason = "the time is reported, and never reaches the game"
    )]
    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        (self.total, self.laps) = (self.total + start.elapsed(), self.laps + 1);
        result
    }

    fn mean_ns(&self) -> u128 {
        (self.total / self.laps.max(1)).as_nanos()
    }
}

pub fn measure(plots: &Plots, seed: &str, game_hours: u32, with_idle: bool) -> Result<Report> {
    let mut report = Report { players: plots.players, game_hours, ..Report::default() };
    let [mut start, mut save, mut load, mut idle] = <[Stopwatch; 4]>::default();
    let mut new_game = || -> Result<Game> {
        let scenario = Scenario::from_json(&plots.scenario(seed))?;
        Ok(start.time(|| GameModules::new().start(&scenario))?)
    };

    let mut game = new_game()?;
    play(&mut game, plots, &Dice::new(seed), &mut report)?;
    let (saved, hash) = (save.time(|| game.save())?, game.hash().hash);
    drop(game);
    let loaded = load.time(|| GameModules::new().load(saved.as_str()))?.hash().hash;
    (report.save_bytes, report.peak_bytes) = (saved.as_str().len(), peak_bytes());
    if with_idle {
        let mut game = new_game()?;
        idle.time(|| game.advance_to(TWO_DAYS))?;
        report.idle_ns = Some(idle.mean_ns());
    }
    [report.start_ns, report.save_ns, report.load_ns] = [start, save, load].map(|it| it.mean_ns());
    Ok(Report { hash, loaded_hash: loaded, ..report })
}

/// Advances a sample at a time, as a live server does, with the players' orders in between.
fn play(game: &mut Game, plots: &Plots, dice: &Dice, report: &mut Report) -> Result<()> {
    let (rules, every) =
        (game.context().game_rules().clone(), IntelligenceRules::default().sample_step_ms);
    let [mut commands, mut samples, mut turns, mut lead_ins] = <[Stopwatch; 4]>::default();
    let steps = rules.game_hour_ms.times(report.game_hours.into()).get() / every.get();
    for step in 0..steps as usize {
        for player in (step % SAMPLES_PER_ORDER..plots.players).step_by(SAMPLES_PER_ORDER) {
            for mut request in orders(player, plots, dice) {
                request["as"] = format!("p{player}").into();
                let text = request.to_string();
                report.refused += u32::from(commands.time(|| game.request(&text)).text().is_err());
            }
        }
        let next = game.now() + every;
        if next.floor_to(rules.turn_ms) == next {
            lead_ins.time(|| game.advance_to(next - Millis::new(1)))?;
            turns.time(|| game.advance_to(next))?;
        } else {
            samples.time(|| game.advance_to(next))?;
        }
    }
    let total = commands.total + samples.total + turns.total + lead_ins.total;
    (report.commands, report.game_hour_ns) =
        (commands.laps, (total / report.game_hours).as_nanos());
    [report.command_ns, report.sample_ns, report.turn_ns] =
        [commands, samples, turns].map(|it| it.mean_ns());
    Ok(())
}

/// What a player does next. It keeps about five armies on the map.
fn orders(player: usize, plots: &Plots, dice: &Dice) -> Vec<Value> {
    let (home, near) = (format!("town{player}"), plots.neighbour(player, dice));
    let march = |purpose: &str, to: String, troops: Value| {
        vec![
            json!({"do": "world.march", "purpose": purpose, "from": home, "to": to, "troops": troops}),
        ]
    };
    match (dice.below(16), plots.enemy(player)) {
        (0, _) => march("scout", format!("camp{near}"), json!({"horseman": 2})),
        (1, _) => march("attack", format!("camp{player}"), json!({"spearman": 30})),
        (2, _) => march("gather", format!("mine{player}"), json!({"worker": 5})),
        (3, Some(enemy)) => march("attack", format!("tower{enemy}"), json!({"horseman": 12})),
        (4, _) => vec![json!({"do": "intelligence.recon", "from": home, "level": 2,
            "target": format!("camp{player}"), "troops": {"horseman": 1}})],
        (5..=8, Some(enemy)) => vec![
            json!({"do": "binoculars.raise"}),
            json!({"do": "binoculars.aim", "at": plots.post(enemy, 750)}),
            json!({"do": "binoculars.fixate_start"}),
        ],
        _ => vec![json!({"do": "city-culture.set_luxury_rate", "rate": dice.below(5)})],
    }
}

fn peak_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
