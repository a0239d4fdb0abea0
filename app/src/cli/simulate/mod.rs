//! `warfog simulate`: bots play seeded games while the engine's promises are checked.

mod bots;
mod checks;
mod invent;
mod secrecy;
mod session;
mod table;
mod worlds;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::Path,
};

use anyhow::ensure;
use indicatif::ProgressBar;
use serde_json::json;
use warfog::Rolls;

use crate::cli::{
    Verdict,
    args::{self, Start},
    dice::Dice,
    input::{self, text},
    show,
};

/// How often each thing happened, by event kind, by accepted command or by a label of the simulator's.
type Tally = BTreeMap<String, u64>;

/// What a run must reach for its silence to mean anything.
const COUNTERS: [(&str, &str); 12] = [
    ("commands", "accepted"),
    ("refusals", "refused"),
    ("reloads", "reloads"),
    ("secrecy probes", "probes"),
    ("unseen deaths", "unseen deaths"),
    ("battles", "world.battle_fought"),
    ("sightings", "intelligence.army_spotted"),
    ("reports", "intelligence.recon_completed"),
    ("fixations", "binoculars.fixate_completed"),
    ("riots", "city-culture.disorder_started"),
    ("revolutions", "revolutions"),
    ("treaties", "diplomacy.peace_signed"),
];

pub fn simulate(args: &args::Simulate) -> Verdict {
    let given = args
        .scenario
        .as_deref()
        .map(|path| input::start(Some(path), &Start::default()))
        .transpose()?;
    let (first, seeds) = args.seed.map_or((args.first_seed, args.seeds), |seed| (seed, 1));
    ensure!(first.checked_add(seeds).is_some(), "the last seed is too large");
    let (mut tally, mut digest) = (Tally::new(), Rolls::new("").roll("digest"));
    let bar = ProgressBar::new(seeds);
    for seed in first..first + seeds {
        let dice = Dice::new(&seed.to_string());
        let world = match &given {
            Some(given) => worlds::World::given(&given.scenario, seed),
            None => worlds::World::random(seed, &dice),
        };
        match session::play(world, &dice, args.steps, &mut tally) {
            Ok(hash) => digest = digest.id(hash),
            Err(failure) => {
                bar.finish_and_clear();
                return report(seed, &failure, &args.failures);
            }
        }
        bar.inc(1);
    }
    bar.finish_and_clear();

    let counters = counters(&tally);
    let (mut out, digest) = (io::stdout().lock(), digest.token());
    if args.json {
        let counters = BTreeMap::from_iter(counters);
        writeln!(
            out,
            "{}",
            json!({"passed": true, "seeds": seeds, "reached": counters, "digest": digest})
        )?;
    } else {
        writeln!(out, "{} passed, and reached:", show::counted(seeds as usize, "seed"))?;
        counters.iter().try_for_each(|(label, count)| writeln!(out, "{count:>10} {label}"))?;
        writeln!(out, "Digest of the final hashes: {digest}")?;
    }
    Ok(true)
}

/// The standard counters, then each command and event of the modules that a team has added.
fn counters(tally: &Tally) -> Vec<(&str, u64)> {
    let standard = COUNTERS.map(|(label, key)| (label, tally.get(key).copied().unwrap_or(0)));
    let is_added = |id: &str| id != "game" && !worlds::STANDARD.contains(&id);
    let added =
        tally.iter().filter(|(key, _)| key.split_once('.').is_some_and(|(id, _)| is_added(id)));
    standard.into_iter().chain(added.map(|(key, count)| (key.as_str(), *count))).collect()
}

fn report(seed: u64, failure: &table::Failure, folder: &Path) -> Verdict {
    show::complain("failed", &format!("seed {seed}: {}", failure.cause));
    let path = folder.join(format!("warfog-seed-{seed}.json"));
    text::write(&path, &format!("{:#}\n", failure.scenario))?;
    show::complain("to see it again", &format!("warfog run {}", path.display()));
    Ok(false)
}
