//! `warfog simulate`: plays seeded games with random commands, and reports what they reached.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use warfog::Checker;

use super::{
    args::{self, Start},
    input, show,
    verdict::Verdict,
};
use crate::{
    documents::{Document, Sources, read_rules, text_file},
    simulate::{Failure, Findings, Simulation},
    text,
};

pub fn simulate(args: &args::Simulate) -> Verdict {
    let start = Start { rules: args.rules.clone(), load: None };
    let given =
        args.scenario.as_deref().map(|path| input::start(Some(path), &start)).transpose()?;
    let rules = args.rules.as_deref().filter(|_| given.is_none()).map(checked_rules).transpose()?;
    let range = args.seeds.range()?;
    let (scenario, seeds) = (given.as_ref().map(|given| &given.scenario), range.end - range.start);
    let mut simulation = Simulation::new(scenario, rules, args.steps);
    if let Some(folder) = &args.keep {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
    }
    let bar = ProgressBar::new(seeds);
    for seed in range {
        let games = match simulation.play(seed) {
            Ok(games) => games,
            Err(failure) => {
                bar.finish_and_clear();
                return report_failure(seed, &failure, &args.failures);
            }
        };
        if let Some(folder) = &args.keep {
            for (number, game) in (1..).zip(games) {
                let path = folder.join(format!("warfog-seed-{seed}-game-{number}.json"));
                text_file::write(&path, &format!("{}\n", game.scenario))?;
            }
        }
        bar.inc(1);
    }
    bar.finish_and_clear();

    let counters = simulation.reached();
    let (mut out, digest) = (io::stdout().lock(), simulation.digest());
    if args.json {
        let (counters, inferred) =
            (BTreeMap::from_iter(counters), BTreeMap::from(simulation.inferred()));
        writeln!(
            out,
            "{}",
            json!({"passed": true, "seeds": seeds, "reached": counters, "inferred": inferred, "digest": digest})
        )?;
    } else {
        writeln!(out, "{} passed, and reached:", text::counted(seeds as usize, "seed"))?;
        counters.iter().try_for_each(|(label, count)| writeln!(out, "{count:>10} {label}"))?;
        write_inferred(&mut out, simulation.inferred())?;
        writeln!(out, "Digest of the final hashes: {digest}")?;
    }
    Ok(true)
}

/// The rules of a file, once a game of every module has started with them.
fn checked_rules(path: &Path) -> Result<Value> {
    let rules = Document::read(path)?;
    let patch = read_rules(&rules, &Checker::default())?;
    let scenario = Document::new("built-in".into(), r#"{"players": []}"#);
    input::start_new(Sources { scenario, rules: Some(rules) })?;
    Ok(patch)
}

fn write_inferred(
    out: &mut impl Write,
    [(name, plain), (other, strict)]: [(&str, Findings); 2],
) -> io::Result<()> {
    writeln!(out, "A player that puts its sightings together worked out:")?;
    writeln!(out, "{name:>10} {other:>12}")?;
    let rows = |it: Findings| {
        let allowed =
            [("looks", it.looks), ("owners named by cell and direction", it.owners_by_direction)];
        allowed.into_iter().chain(it.beyond_guarantees())
    };
    rows(plain).zip(rows(strict)).try_for_each(|((label, plain), (_, strict))| {
        writeln!(out, "{plain:>10} {strict:>12} {label}")
    })
}

fn report_failure(seed: u64, failure: &Failure, folder: &Path) -> Verdict {
    show::report("failed", &format!("seed {seed}: {}", failure.cause));
    let path = folder.join(format!("warfog-seed-{seed}.json"));
    text_file::write(&path, &format!("{:#}\n", failure.scenario))?;
    show::report("to see it again", &format!("warfog run {}", path.display()));
    Ok(false)
}
