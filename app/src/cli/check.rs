//! `warfog check`: every problem of a scenario at once.

use std::io::{self, Write};

use anyhow::Result;
use warfog::{Checker, Game, Problem, Scenario};

use crate::cli::{
    Verdict, args,
    input::{self, Document, Reading, Sources},
    show,
};

pub fn check(args: &args::Check) -> Verdict {
    let rules = args.rules.as_deref();
    let alone = args.scenarios.is_empty().then(|| {
        let scenario = Document::new("defaults".into(), r#"{"players": []}"#);
        Ok(Sources { scenario, rules: rules.map(Document::read).transpose()? })
    });
    let (mut out, mut errors, mut warnings, mut cut_short) = (io::stdout().lock(), 0, 0, false);
    for sources in args.scenarios.iter().map(|path| Sources::open(Some(path), rules)).chain(alone) {
        let problems = sources.and_then(|sources| problems(&sources));
        for (is_warning, text) in
            problems.unwrap_or_else(|error| vec![(false, format!("{error:#}"))])
        {
            let (count, label) =
                if is_warning { (&mut warnings, "warning") } else { (&mut errors, "error") };
            *count += 1;
            cut_short |= text.ends_with(" more problems");
            writeln!(out, "{label}: {}", show::plain(&text))?;
        }
    }
    let at_least = if cut_short { "at least " } else { "" };
    writeln!(
        out,
        "{at_least}{}, {}",
        show::counted(errors, "error"),
        show::counted(warnings, "warning")
    )?;
    Ok(errors == 0)
}

fn problems(sources: &Sources) -> Result<Vec<(bool, String)>> {
    let Reading { scenario, game, mut problems } = sources.read()?;
    if let Some(scenario) = scenario {
        // The script needs only the modules' requests, so it is checked even if the rest has faults.
        let mut bare = Scenario::default();
        bare.modules.clone_from(&scenario.modules);
        let game = game.or_else(|| warfog::GameModules::new().start(&bare).ok());
        problems.extend(game.map(|game| script_problems(&scenario, &game)).unwrap_or_default());
    }
    Ok(sources.describe(&problems))
}

/// Steps that expect a refusal may be as wrong as they like.
fn script_problems(scenario: &Scenario, game: &Game) -> Vec<Problem> {
    let (check, mut actors) = (Checker::default().at("script"), vec!["host"]);
    actors.extend(scenario.players.iter().map(|player| player.id.as_str()));
    let mut roster_known = true;
    for (index, step) in
        scenario.script.iter().enumerate().filter(|(_, step)| step.expect_error.is_none())
    {
        let (check, text) =
            (check.at(index), |key: &str| step.request.get(key).and_then(|value| value.as_str()));
        game.check_request(&step.request, &check);
        if let Some(actor) = text("as").filter(|actor| roster_known && !actors.contains(actor)) {
            check.at("as").unknown("player", actor, &actors);
        }
        actors.extend(text("id").filter(|_| text("do") == Some("game.add_player")));
        roster_known &= text("do") != Some("game.load");
    }
    input::found(&check)
}
