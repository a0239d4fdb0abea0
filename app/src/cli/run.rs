//! `warfog run`: plays scripts.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use warfog::{Key, Mismatch};

use super::{
    args,
    input::{self, Started},
    show::{self, Progress, Timeline},
    verdict::Verdict,
};
use crate::{
    documents::{Recorder, text_file},
    text,
};

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Timeline,
    Json,
    /// One line for each scenario.
    Suite,
}

pub fn run(args: &args::Run) -> Verdict {
    let is_suite = args.scenarios.len() > 1;
    let output = match (args.json, is_suite) {
        (true, _) => Output::Json,
        (false, true) => Output::Suite,
        (false, false) => Output::Timeline,
    };
    if !is_suite {
        return play(args.scenarios.first().map(|path| path.as_path()), args, output);
    }
    ensure!(args.save.is_none() && args.record.is_none(), "--save and --record take one scenario");
    let mut failed = 0;
    for path in &args.scenarios {
        let result = play(Some(path), args, output);
        let passed = matches!(result, Ok(true));
        failed += usize::from(!passed);
        let (name, error) =
            (path.display().to_string(), result.err().map(|error| format!("{error:#}")));
        error.iter().for_each(|error| show::report("error", error));
        if output == Output::Suite {
            writeln!(
                io::stdout(),
                "{} {}",
                if passed { "ok    " } else { "FAILED" },
                text::escape_controls(&name)
            )?;
        } else if error.is_some() {
            writeln!(io::stdout(), "{}", json!({"file": name, "passed": false, "error": error}))?;
        }
    }
    if output == Output::Suite {
        writeln!(io::stdout(), "{} passed, {failed} failed", args.scenarios.len() - failed)?;
    }
    Ok(failed == 0)
}

fn play(path: Option<&Path>, args: &args::Run, output: Output) -> Verdict {
    let mut started = input::start(path, &args.start)?;
    started.choose(args.seed.as_deref(), &args.level, args.start.load.is_some())?;
    let Started { game, scenario, .. } = &mut started;
    let (mut out, timeline) = (
        anstream::stdout().lock(),
        Timeline::follow(
            game,
            args.viewer.as_deref(),
            scenario.script.iter().map(|step| step.request.clone().into()),
        )?,
    );
    let progress = Progress::follow(game, scenario.script.len());
    let loaded = args.start.load.is_some();
    let mut recorder = args
        .record
        .as_ref()
        .map(|path| Recorder::start(path, game, scenario, loaded))
        .transpose()?;
    if output == Output::Timeline {
        timeline.print_title(&mut out, scenario)?;
    }

    let (mut steps, mut failure) = (Vec::new(), None);
    for (index, step) in scenario.script.iter().enumerate() {
        let before = game.now();
        let reply = progress.during(index, || step.send(game));
        recorder.iter_mut().try_for_each(|recorder| recorder.record(game))?;
        match output {
            Output::Timeline => timeline.print_step(&mut out, before, step, &reply)?,
            Output::Json if timeline.may_show(step) => {
                steps.push(json!({"step": index + 1, "request": step.request, "reply": reply}));
            }
            Output::Json => {}
            Output::Suite => drop(timeline.take_entries()),
        }
        if let Err(mismatch) = step.judge(&reply) {
            failure = Some((index, mismatch));
            break;
        }
    }

    if let Some(path) = args.save.as_ref().filter(|_| failure.is_none()) {
        text_file::write(path, game.save()?.as_str())?;
    }
    match output {
        Output::Timeline => show::map(&mut out, game, timeline.viewer())?,
        Output::Json => print_json(&mut out, &started, &timeline, steps, failure.as_ref())?,
        Output::Suite => {}
    }
    if let Some((index, mismatch)) = &failure {
        report_failure(&started, *index, mismatch);
    }
    Ok(failure.is_none())
}

fn print_json(
    out: &mut impl Write,
    Started { game, scenario, sources }: &Started,
    timeline: &Timeline,
    steps: Vec<Value>,
    failure: Option<&(usize, Box<Mismatch>)>,
) -> Result<()> {
    let view = show::view(game, timeline.viewer());
    let result = json!({
        "file": sources.as_ref().map(|sources| &sources.scenario.name),
        "name": scenario.name,
        "passed": failure.is_none(),
        "failure": failure.map(|(index, mismatch)| {
            let Mismatch { place, expected, actual, .. } = &**mismatch;
            json!({"step": index + 1, "place": place, "expected": expected, "actual": actual})
        }),
        "as": timeline.viewer(),
        "steps": steps,
        "events": timeline.take_entries(),
        "view": view,
    });
    Ok(writeln!(out, "{result}")?)
}

pub fn report_failure(
    Started { scenario, sources, .. }: &Started,
    index: usize,
    mismatch: &Mismatch,
) {
    let file = sources.as_ref().map_or_else(String::new, |sources| {
        let (line, _) = sources.scenario.locate(&[&["script".into(), Key::Index(index)]])[0];
        format!("{}:{line}: ", sources.scenario.name)
    });
    let (step, Mismatch { place, expected, actual, .. }) = (&scenario.script[index], mismatch);
    let note = step
        .note
        .as_ref()
        .map_or_else(String::new, |note| format!(" ({})", text::escape_controls(note)));
    let (number, request) = (index + 1, Value::from(step.request.clone()));
    let details = format!(
        "  request:  {request}\n  at:       {place}\n  expected: {expected}\n  actual:   {actual}"
    );
    show::report("failed", &format!("{file}step {number}{note}\n{details}"));
}
