//! The tables, in Markdown.

use std::{
    env,
    error::Error,
    fs,
    path::Path,
    process::{Command, Stdio},
};

use serde_json::Value;

use crate::{fog, measure::measure, plots::Plots};

/// Followed by a number of players, it makes this program [`play`].
pub const PLAY: &str = "--play";

/// A criterion group, Warfog's benchmark in it, the other side's, and the target if there is one.
/// Where the other side has several that begin alike, the fastest counts.
const ROWS: &[(&str, &str, &str, Option<f64>)] = &[
    ("fog_pass", "warfog", "adam_fov_rs", Some(50.0)),
    ("fog_pass", "warfog", "counters", Some(5.0)),
    ("fog_pass_mixed", "warfog", "adam_fov_rs", None),
    ("fog_pass_mixed", "warfog", "counters", None),
    ("blocked_10", "warfog", "shadowcast", Some(2.0)),
    ("blocked_1", "warfog", "shadowcast", None),
    ("blocked_30", "warfog", "shadowcast", None),
    ("blocked_10", "warfog", "symmetric-shadowcasting", None),
    ("sight_line", "warfog", "parry3d", Some(2.5)),
    ("sight_line", "query", "parry3d", None),
    ("sight_line_towns", "warfog", "parry3d", None),
    ("catch_up", "warfog", "plain", Some(50.0)),
    ("catch_up", "map_alone", "plain", None),
    ("catch_up", "warfog", "unskipped", None),
    ("catch_up", "idle", "idle_finer", None),
    ("crowd", "warfog", "rstar", Some(5.0)),
    ("crowd", "with_fog", "rstar", None),
    ("crowd", "whole_sample", "rstar", None),
    ("crowd_packed", "warfog", "rstar", None),
    ("crowd_packed", "with_fog", "rstar", None),
    ("crowd_packed", "whole_sample", "rstar", None),
];

fn median_ns(benchmark: &Path) -> Option<f64> {
    let estimates: Value =
        fs::read_to_string(benchmark.join("new/estimates.json")).ok()?.parse().ok()?;
    estimates["median"]["point_estimate"].as_f64()
}

fn fastest_ns(group: &Path, prefix: &str) -> Option<f64> {
    let benchmarks = fs::read_dir(group).ok()?.flatten();
    let alike = benchmarks.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    alike.filter_map(|entry| median_ns(&entry.path())).reduce(f64::min)
}

fn time(ns: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (size, unit) = units.into_iter().find(|(size, _)| ns >= *size).unwrap_or((1.0, "ns"));
    format!("{:.*} {unit}", 2 - (ns / size).log10().clamp(0.0, 2.0) as usize, ns / size)
}

fn megabytes(bytes: f64) -> String {
    format!("{:.1} MB", bytes / 1e6)
}

fn verdict(holds: bool) -> &'static str {
    if holds { "met" } else { "**missed**" }
}

pub fn ratios(results: &Path) {
    println!(
        "\n| Workload | Warfog | Beside | Its cost | Ratio | Target |\n|---|---|---|---|---|---|"
    );
    let row = |name: &str,
               beside: &str,
               costs: [f64; 2],
               show: fn(f64) -> String,
               target: Option<f64>| {
        let ([ours, theirs], ratio) = (costs.map(show), costs[1] / costs[0]);
        let target = target.map(|least| format!("{least}x, {}", verdict(ratio >= least)));
        println!(
            "| {name} | {ours} | {beside} | {theirs} | {ratio:.1}x | {} |",
            target.unwrap_or_default()
        );
    };
    for &(name, ours, theirs, target) in ROWS {
        let group = results.join(name);
        if let Some(costs) = median_ns(&group.join(ours)).zip(fastest_ns(&group, theirs)) {
            let name =
                if ours == "warfog" { format!("`{name}`") } else { format!("`{name}`, `{ours}`") };
            row(&name, &format!("`{theirs}`"), costs.into(), time, target);
        }
    }
    let bytes = [fog::bytes_after_marches(), fog::SIDE * fog::SIDE / 8].map(|bytes| bytes as f64);
    row("`fog_memory`", "a dense bitset", bytes, |bytes| format!("{bytes} B"), Some(30.0));
}

/// Does what `warfog bench --json` does by default.
pub fn play(players: u32) -> Result<(), Box<dyn Error>> {
    // At the largest size the 576 idle turns would take longer than all the rest.
    let report = measure(&Plots::new(players, 32)?, "1", 12, players < 10_000)?;
    if report.loaded_hash != report.hash {
        return Err("the save and the load have changed the game".into());
    }
    println!("{}", serde_json::to_string(&report)?);
    Ok(())
}

/// Plays in a process of its own, for the sake of peak memory.
fn bench(players: &str) -> Result<Value, Box<dyn Error>> {
    let output = Command::new(env::current_exe()?)
        .args([PLAY, players])
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("playing with {players} players: {}", output.status).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// The shorter runs are the more easily disturbed, so they are repeated, and the median counts.
pub fn growth() -> Result<(), Box<dyn Error>> {
    let mut sizes = Vec::new();
    for (players, runs) in [("100", 5), ("1000", 3), ("10000", 1)] {
        sizes.push((0..runs).map(|_| bench(players)).collect::<Result<Vec<_>, _>>()?);
    }
    let figures = |key: &str| {
        [0, 1, 2].map(|size: usize| {
            let mut all = Vec::from_iter(sizes[size].iter().filter_map(|run| run[key].as_f64()));
            all.sort_by(f64::total_cmp);
            all.get(all.len() / 2).copied().unwrap_or(f64::NAN)
        })
    };
    println!("\n| Players | 100 | 1,000 | 10,000 | Steps | Target |\n|---|---|---|---|---|---|");
    for (key, has_target) in [
        ("game_hour_ns", true),
        ("save_ns", true),
        ("load_ns", true),
        ("peak_bytes", true),
        ("sample_ns", false),
        ("turn_ns", false),
        ("command_ns", false),
        ("start_ns", false),
        ("save_bytes", false),
    ] {
        let ([a, b, c], name) = (figures(key), key.trim_end_matches("_ns"));
        let cells = [a, b, c].map(if name == key { megabytes } else { time }).join(" | ");
        let target = has_target.then(|| format!("15x, {}", verdict((b / a).max(c / b) <= 15.0)));
        println!(
            "| `{name}` | {cells} | {:.1}x, {:.1}x | {} |",
            b / a,
            c / b,
            target.unwrap_or_default()
        );
    }
    let [a, b, _] = figures("idle_ns");
    println!("| `idle` | {} | {} |  | {:.1}x |  |", time(a), time(b), b / a);
    let peak = figures("peak_bytes")[1];
    println!(
        "| 1,000 players fit |  | {} |  |  | 256 MB, {} |",
        megabytes(peak),
        verdict(peak <= 256e6)
    );
    Ok(())
}
