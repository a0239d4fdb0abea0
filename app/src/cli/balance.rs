//! `warfog balance`: bots play a scenario under many seeds.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use warfog::{Checker, GameModules};

use super::{
    args::{self, Start},
    input,
    verdict::Verdict,
};
use crate::{
    balance::{Comparison, Experiment, GameResult, Report, Summary, Trial, html_page, play},
    documents::{Document, Recorder, Sources, read_rules, text_file},
    seats,
};

pub fn balance(args: &args::Balance) -> Verdict {
    seats::check_names("--bots", &args.bots, &[seats::PASSIVE])?;
    let given = args.scenario.as_deref().map(|path| input::start(Some(path), &Start::default()));
    let mut experiment = Experiment::new(given.transpose()?.map(|it| it.scenario), &args.bots)?;
    let seeds = args.seeds.range()?;
    let shifts = if args.swap { experiment.seatings() } else { 1 };
    let trials = seeds.flat_map(|seed| (0..shifts).map(move |shift| Trial { seed, shift }));
    let trials = Vec::from_iter(trials.take(MAX_GAMES + 1));
    ensure!(trials.len() <= MAX_GAMES, "--seeds: one run plays at most {MAX_GAMES} games");
    if let Some(rules) = &args.rules {
        experiment = with_rules(&experiment, trials[0], rules)?;
    }
    let other = args.against.as_deref().map(|rules| with_rules(&experiment, trials[0], rules));
    let other = other.transpose()?;

    let bar = ProgressBar::new((trials.len() * (1 + other.iter().len())) as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?);
    let play_all = |experiment: &Experiment| -> Result<Summary> {
        let results = trials.par_iter().map(|&trial| {
            let result = play_one(experiment, trial, args);
            bar.inc(1);
            result.with_context(|| format!("seed {}", trial.seed))
        });
        Ok(Summary::of(results.collect::<Result<_>>()?))
    };
    let summary = play_all(&experiment)?;
    let against = other.as_ref().map(play_all).transpose()?.map(|it| Comparison::new(&summary, it));
    bar.finish_and_clear();

    let name = |path: &Path| path.display().to_string();
    let title = match &experiment.scenario {
        Some(scenario) => {
            scenario.name.clone().or(args.scenario.as_deref().map(name)).unwrap_or_default()
        }
        None => "Mirrored maps for two".into(),
    };
    let other_rules = args.against.as_deref().map(name).unwrap_or_default();
    let report = Report { title, summary, against, other_rules };
    let text = if args.json { serde_json::to_string(&report)? } else { report.text() };
    writeln!(io::stdout(), "{text}")?;
    if let Some(path) = &args.html {
        text_file::write(path, &html_page(&report))?;
    }
    Ok(true)
}

/// Every game's result is kept until the report is written.
const MAX_GAMES: usize = 100_000;

/// The experiment with a rules file over its own. One trial is started, to find the file's faults.
fn with_rules(experiment: &Experiment, trial: Trial, path: &Path) -> Result<Experiment> {
    let (rules, mut changed) = (Document::read(path)?, experiment.clone());
    changed.rules.push(read_rules(&rules, &Checker::default())?);
    let text = experiment.scenario(trial)?.to_value().to_string();
    let scenario = Document::new("the scenario".into(), &text);
    input::start_new(Sources { scenario, rules: Some(rules) })?;
    Ok(changed)
}

fn play_one(experiment: &Experiment, trial: Trial, args: &args::Balance) -> Result<GameResult> {
    let scenario = experiment.scenario(trial)?;
    let mut game = GameModules::new().start(&scenario)?;
    let recorder =
        args.record.as_deref().map(|path| Recorder::start(path, &mut game, &scenario, false));
    let mut recorder = recorder.transpose()?;
    play(&mut game, trial.seed, args.turns, |game| {
        recorder.iter_mut().try_for_each(|it| it.record(game))
    })
}
