//! `warfog bench`: plays a generated world with every module, and times it.

use std::io::{self, Write};

use super::{args, generate::read_world, show, verdict::Verdict};
use crate::{
    bench::{Report, Run, measure},
    text,
};

pub fn bench(args: &args::Bench) -> Verdict {
    let (layout, options) = read_world(&args.world)?;
    let run = Run {
        game_hours: args.hours,
        with_idle: args.idle,
        is_mature: args.mature,
        departed: args.departed,
        threads: args.threads,
    };
    let report = measure(&layout, &options, &args.world.seed, &run)?;
    let text = if args.json { serde_json::to_string(&report)? } else { summary(&report) };
    writeln!(io::stdout(), "{text}")?;
    let Report { hash, loaded_hash: loaded, .. } = report;
    if loaded != hash {
        show::report("error", &format!("the loaded game has the hash {loaded}, not {hash}"));
    }
    Ok(loaded == hash)
}

fn summary(report: &Report) -> String {
    let tenths = |amount: u128, unit: u128, name: &str| {
        let tenths = (amount * 10 + unit / 2) / unit;
        format!("{:>7}.{} {name}", tenths / 10, tenths % 10)
    };
    let time =
        |ns| if ns < 1_000_000 { tenths(ns, 1000, "us") } else { tenths(ns, 1_000_000, "ms") };
    let size = |bytes| tenths(bytes, 1_000_000, "MB");
    let rows = [
        ("start", Some(time(report.start_ns))),
        ("per sample", Some(time(report.sample_ns))),
        ("per turn", Some(time(report.turn_ns))),
        ("per command", Some(time(report.command_ns))),
        ("per game hour", Some(time(report.game_hour_ns))),
        ("bots add", report.bots_ns.map(time)),
        ("snapshot", Some(time(report.snapshot_ns))),
        ("save", Some(time(report.save_ns))),
        ("load", Some(time(report.load_ns))),
        ("idle 48 hours", report.idle_ns.map(time)),
        ("save size", Some(size(report.save_bytes as u128))),
        ("memory", report.live_bytes.map(|bytes| size(bytes.into()))),
        ("peak memory", report.peak_bytes.map(|bytes| size(bytes.into()))),
    ];
    let rows =
        rows.into_iter().filter_map(|(name, value)| Some(format!("  {name:<14}{}\n", value?)));
    format!(
        "{}, {}, {} ({} refused)\n{}hash {}",
        text::counted(report.players, "player"),
        text::counted(report.game_hours as usize, "game hour"),
        text::counted(report.commands as usize, "command"),
        report.refused,
        rows.collect::<String>(),
        report.hash
    )
}
