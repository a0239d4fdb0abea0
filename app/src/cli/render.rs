//! `warfog render`: one viewer's map as SVG.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, de::IgnoredAny};
use warfog::{
    Actor, Game, GameModules, Scenario,
    intelligence::{ExplainSight, SightExplanation},
};

use super::{
    args,
    input::{self, Started},
    run,
    show::{self, Progress},
    verdict::Verdict,
};
use crate::{
    documents::{Document, Sources, text_file},
    render::{self, MapData},
};

pub fn render(args: &args::Render) -> Verdict {
    let mut started = start(args.file.as_deref())?;
    let Started { game, scenario, .. } = &mut started;
    let requests = scenario.script.iter().map(|step| step.request.clone().into());
    let viewer = show::viewer(game, args.viewer.as_deref(), requests)?;
    let progress = Progress::follow(game, scenario.script.len());
    let failure = scenario.script.iter().enumerate().find_map(|(index, step)| {
        Some((index, step.judge(&progress.during(index, || step.send(game))).err()?))
    });
    if let Some((index, mismatch)) = failure {
        run::report_failure(&started, index, &mismatch);
        return Ok(false);
    }
    let explanation =
        args.explain.as_deref().map(|it| explain(game, &viewer, it).context("--explain"));
    let data = MapData::read(game, viewer, explanation.transpose()?)?;
    let svg = render::draw(&data, scenario.name.as_deref(), args.whole_map, args.coordinates)?;
    io::stdout().write_all(svg.as_bytes())?;
    Ok(true)
}

/// `subject` is a point if it reads as one, and otherwise an army.
fn explain(game: &Game, viewer: &Actor, subject: &str) -> Result<SightExplanation> {
    let player = viewer.player().context("the host sees everything; name a player with --as")?;
    let point = subject
        .split_once(',')
        .and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    let query =
        point.map_or(ExplainSight::army(player, subject), |at| ExplainSight::at(player, at));
    Ok(game.query(Actor::Host, query)?)
}

/// Starts a scenario or loads a save, whichever the file holds.
fn start(path: Option<&Path>) -> Result<Started> {
    /// Every save has this key, and no scenario.
    #[derive(Deserialize)]
    struct Save {
        inboxes: Option<IgnoredAny>,
    }
    // A path that leads to no file may name a built-in scenario.
    let Some(path) = path.filter(|path| path.exists() && !path.is_dir()) else {
        return input::start(path, &args::Start::default());
    };
    let (text, name) = (text_file::read(path, text_file::SAVE_BYTES)?, path.display().to_string());
    if serde_json::from_str(&text).is_ok_and(|save: Save| save.inboxes.is_some()) {
        let game = GameModules::new().load(&text).context(name)?;
        return Ok(Started { game, scenario: Scenario::default(), sources: None });
    }
    let limit = text_file::DOCUMENT_BYTES;
    ensure!(text.len() as u64 <= limit, "{name}: it is no save, and over {} MiB", limit >> 20);
    input::start_new(Sources { scenario: Document::new(name, &text), rules: None })
}
