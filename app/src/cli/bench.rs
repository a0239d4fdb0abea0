//! `warfog bench`: plays a generated world with every module, and times it.

use std::io::{self, Write};

use crate::cli::{
    Verdict, args,
    measure::{Report, measure},
    plots::Plots,
    show,
};

pub fn bench(args: &args::Bench) -> Verdict {
    let plots = Plots::new(args.world.players, args.world.spacing)?;
    let report = measure(&plots, &args.world.seed, args.hours, args.idle)?;
    let text = if args.json { serde_json::to_string(&report)? } else { report.table() };
    writeln!(io::stdout(), "{text}")?;
    let Report { hash, loaded_hash: loaded, .. } = report;
    if loaded != hash {
        show::complain("error", &format!("the loaded game has the hash {loaded}, not {hash}"));
    }
    Ok(loaded == hash)
}

impl Report {
    fn table(&self) -> String {
        let tenths = |amount: u128, unit: u128, name: &str| {
            let tenths = (amount * 10 + unit / 2) / unit;
            format!("{:>7}.{} {name}", tenths / 10, tenths % 10)
        };
        let time =
            |ns| if ns < 1_000_000 { tenths(ns, 1000, "us") } else { tenths(ns, 1_000_000, "ms") };
        let size = |bytes| tenths(bytes, 1_000_000, "MB");
        let rows = [
            ("start", Some(time(self.start_ns))),
            ("per sample", Some(time(self.sample_ns))),
            ("per turn", Some(time(self.turn_ns))),
            ("per command", Some(time(self.command_ns))),
            ("per game hour", Some(time(self.game_hour_ns))),
            ("save", Some(time(self.save_ns))),
            ("load", Some(time(self.load_ns))),
            ("idle 48 hours", self.idle_ns.map(time)),
            ("save size", Some(size(self.save_bytes as u128))),
            ("peak memory", self.peak_bytes.map(|bytes| size(bytes.into()))),
        ];
        let rows =
            rows.into_iter().filter_map(|(name, value)| Some(format!("  {name:<14}{}\n", value?)));
        format!(
            "{}, {}, {} ({} refused)\n{}hash {}",
            show::counted(self.players, "player"),
            show::counted(self.game_hours as usize, "game hour"),
            show::counted(self.commands as usize, "command"),
            self.refused,
            rows.collect::<String>(),
            self.hash
        )
    }
}
