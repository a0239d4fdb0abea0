//! The tables, in Markdown.

use std::{error::Error, fs, path::Path};

use serde_json::Value;
use warfog_workloads::fog;

use crate::workspace::bench_game;

/// A criterion group, Warfog's benchmark in it, and the other side's.
/// Where the other side has several that begin alike, the fastest counts.
const ROWS: &[(&str, &str, &str)] = &[
    ("fog_pass", "warfog", "adam_fov_rs"),
    ("fog_pass", "warfog", "counters"),
    ("fog_pass_mixed", "warfog", "adam_fov_rs"),
    ("fog_pass_mixed", "warfog", "counters"),
    ("blocked_10", "warfog", "shadowcast"),
    ("blocked_1", "warfog", "shadowcast"),
    ("blocked_30", "warfog", "shadowcast"),
    ("blocked_10", "warfog", "symmetric-shadowcasting"),
    ("hex_0", "warfog", "hexx"),
    ("hex_10", "warfog", "hexx"),
    ("sight_line", "warfog", "parry3d"),
    ("sight_line", "query", "parry3d"),
    ("sight_line_towns", "warfog", "parry3d"),
    ("catch_up", "warfog", "plain"),
    ("catch_up", "map_alone", "plain"),
    ("catch_up", "warfog", "unskipped"),
    ("catch_up", "idle", "idle_finer"),
    ("crowd", "warfog", "rstar"),
    ("crowd", "with_fog", "rstar"),
    ("crowd", "whole_sample", "rstar"),
    ("crowd_packed", "warfog", "rstar"),
    ("crowd_packed", "with_fog", "rstar"),
    ("crowd_packed", "whole_sample", "rstar"),
    ("threads", "warfog", "one_thread"),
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

pub fn ratios(results: &Path, fog_bytes: Option<f64>) {
    println!("\n| Workload | Warfog | Beside | Its cost | Ratio |\n|---|---|---|---|---|");
    let row = |name: &str, beside: &str, costs: [f64; 2], show: fn(f64) -> String| {
        let ([ours, theirs], ratio) = (costs.map(show), costs[1] / costs[0]);
        println!("| {name} | {ours} | {beside} | {theirs} | {ratio:.1}x |");
    };
    for &(name, ours, theirs) in ROWS {
        let group = results.join(name);
        if let Some(costs) = median_ns(&group.join(ours)).zip(fastest_ns(&group, theirs)) {
            let name =
                if ours == "warfog" { format!("`{name}`") } else { format!("`{name}`, `{ours}`") };
            row(&name, &format!("`{theirs}`"), costs.into(), time);
        }
    }
    for (name, ours) in [("`rts_tick`", "warfog"), ("`rts_tick`, `texture`", "texture")] {
        if let Some(cost) = median_ns(&results.join("rts_tick").join(ours)) {
            println!("| {name} | {} | no peer | | |", time(cost));
        }
    }
    if let Some(bytes) = fog_bytes {
        let costs = [bytes, (fog::SIDE * fog::SIDE / 8) as f64];
        row("`fog_memory`", "a dense bitset", costs, |bytes| format!("{bytes} B"));
    }
}

/// The shorter runs are the more easily disturbed, so they are repeated, and the median counts.
pub fn growth() -> Result<(), Box<dyn Error>> {
    let mut sizes = Vec::new();
    for (players, runs) in [(100, 5), (1000, 3), (10_000, 1)] {
        sizes.push((0..runs).map(|_| bench_game(players)).collect::<Result<Vec<_>, _>>()?);
    }
    let figures = |key: &str| {
        [0, 1, 2].map(|size: usize| {
            let mut all = Vec::from_iter(sizes[size].iter().filter_map(|run| run[key].as_f64()));
            all.sort_by(f64::total_cmp);
            all.get(all.len() / 2).copied().unwrap_or(f64::NAN)
        })
    };
    println!("\n| Players | 100 | 1,000 | 10,000 | Steps |\n|---|---|---|---|---|");
    for key in
        "game_hour_ns save_ns load_ns peak_bytes sample_ns turn_ns command_ns start_ns save_bytes"
            .split(' ')
    {
        let ([a, b, c], name) = (figures(key), key.trim_end_matches("_ns"));
        let cells = [a, b, c].map(if name == key { megabytes } else { time }).join(" | ");
        println!("| `{name}` | {cells} | {:.1}x, {:.1}x |", b / a, c / b);
    }
    let [a, b, _] = figures("idle_ns");
    println!("| `idle` | {} | {} |  | {:.1}x |", time(a), time(b), b / a);
    Ok(())
}
