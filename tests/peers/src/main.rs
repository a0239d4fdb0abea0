//! Runs every workload beside its peers, and prints the ratios.
//!
//! Warfog's side of a comparison is the benchmark of the crate that owns it, or `warfog bench`.
//! Both sides take their inputs from `warfog-workloads`.

mod peers;
mod report;
mod workspace;

use std::{env, error::Error, fs};

use criterion::Criterion;

type Bench = fn(&mut Criterion);

/// Each workload's name, whether Intelligence's benchmark has it, and the peer's benchmark.
const WORKLOADS: [(&str, bool, Option<Bench>); 9] = [
    ("fog", true, Some(peers::adam_fov)),
    ("blocked", true, Some(peers::shadowcast)),
    ("hex", true, Some(peers::hexx)),
    ("sight_line", false, Some(peers::parry)),
    ("catch_up", true, None),
    ("crowd", true, Some(peers::rstar)),
    ("rts", true, None),
    ("threads", true, None),
    ("growth", false, None),
];

fn main() -> Result<(), Box<dyn Error>> {
    let (asked, names): (Vec<_>, _) =
        (env::args().skip(1).collect(), WORKLOADS.map(|(name, ..)| name));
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
        .warm_up_time(workspace::WARM_UP)
        .measurement_time(workspace::MEASUREMENT)
        .sample_size(workspace::SAMPLES)
        .nresamples(workspace::RESAMPLES);
    let mut fog_bytes = None;
    for (name, is_intelligence, peer) in WORKLOADS.into_iter().filter(|(name, ..)| wanted(name)) {
        if is_intelligence {
            fog_bytes = Some(workspace::bench_intelligence(name, &results)?);
        }
        peer.into_iter().for_each(|bench| bench(&mut criterion));
    }
    report::ratios(&results, fog_bytes);
    if wanted("growth") {
        report::growth()?;
    }
    Ok(())
}
