//! Runs every workload beside its peers, and prints the ratios against the targets.
//!
//! Warfog's side of each comparison is the benchmark of the crate that owns it, included from there,
//! and growth is the code of `warfog bench`.

#[path = "../../../intelligence/benches/kernels/blocked.rs"]
mod blocked;
#[path = "../../../intelligence/benches/kernels/catch_up.rs"]
mod catch_up;
#[path = "../../../intelligence/benches/kernels/crowd.rs"]
mod crowd;
#[expect(dead_code, reason = "the simulator throws the other dice")]
#[path = "../../../app/src/cli/dice.rs"]
mod dice;
#[path = "../../../intelligence/benches/kernels/fog.rs"]
mod fog;
#[path = "../../../app/src/cli/measure.rs"]
mod measure;
mod peers;
#[path = "../../../app/src/cli/plots.rs"]
mod plots;
mod report;
#[path = "../../../world/benches/sight_line/workload.rs"]
mod sight_line;
#[path = "../../../intelligence/benches/kernels/timetable.rs"]
mod timetable;

use std::{env, error::Error, fs, time::Duration};

use criterion::Criterion;

type Bench = fn(&mut Criterion);

const WORKLOADS: [(&str, &[Bench]); 6] = [
    ("fog", &[fog::bench, peers::adam_fov]),
    ("blocked", &[blocked::bench, peers::shadowcast]),
    ("sight_line", &[peers::parry]),
    ("catch_up", &[catch_up::bench]),
    ("crowd", &[crowd::bench, peers::rstar]),
    ("growth", &[]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let (asked, names): (Vec<_>, _) =
        (env::args().skip(1).collect(), WORKLOADS.map(|(name, _)| name));
    if let [flag, players] = asked.as_slice()
        && flag == report::PLAY
    {
        return report::play(players.parse()?);
    }
    if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("{unknown} is none of {}", names.join(", ")).into());
    }
    let wanted = |name: &str| asked.is_empty() || asked.iter().any(|asked| asked == name);

    // Emptied first, so that no ratio mixes two runs.
    let results = env::current_exe()?.with_file_name("peers-results");
    if results.exists() {
        fs::remove_dir_all(&results)?;
    }
    let mut criterion = Criterion::default()
        .output_directory(&results)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .nresamples(2000);
    for (_, benches) in WORKLOADS.iter().filter(|(name, _)| wanted(name)) {
        benches.iter().for_each(|bench| bench(&mut criterion));
    }
    report::ratios(&results);
    if wanted("growth") {
        report::growth()?;
    }
    Ok(())
}
