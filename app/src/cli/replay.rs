//! `warfog replay`: plays a recording again, and names the first module and step that differ.

use std::io::Write;

use anyhow::{Context, ensure};
use serde_json::Value;
use warfog::{Game, GameModules, Scenario};

use crate::cli::{
    Verdict, args,
    input::text,
    recording::{FORMAT, Hashes, Header, Line},
    show::{self, Timeline},
};

pub fn replay(args: &args::Replay) -> Verdict {
    let text = text::read(&args.recording, text::SAVE_BYTES)?;
    let place = |line: usize| format!("{}:{line}", args.recording.display());
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (first, header) = lines.next().unwrap_or((1, ""));
    let header: Header = serde_json::from_str(header)
        .with_context(|| format!("{}: not a recording", place(first)))?;
    ensure!(
        header.recording == FORMAT,
        "{}: this build reads recordings of format {FORMAT}",
        place(first)
    );
    let scenario = Scenario::from_value(header.scenario).with_context(|| place(first))?;
    let mut game = GameModules::new().start(&scenario).with_context(|| place(first))?;
    if let Some(save) = &header.save {
        game.load(save.as_str()).with_context(|| place(first))?;
    }

    let mut out = anstream::stdout().lock();
    let coming = lines
        .clone()
        .filter_map(|(_, line)| Some(serde_json::from_str::<Value>(line).ok()?["request"].take()));
    let timeline = args
        .viewer
        .as_deref()
        .map(|viewer| Timeline::follow(&mut game, Some(viewer), coming))
        .transpose()?;
    let mut difference = differing(&game, &header.hashes).map(|how| format!("at the start, {how}"));
    let mut steps = 0;
    for (number, line) in lines.take(args.until.unwrap_or(usize::MAX)) {
        if difference.is_some() {
            break;
        }
        let Line { request, hashes } = serde_json::from_str(line).with_context(|| place(number))?;
        steps += 1;
        let refused = game
            .request(request.get())
            .text()
            .err()
            .map(|refusal| format!("it is refused: {refusal}"));
        let how = refused.or_else(|| differing(&game, &hashes));
        difference =
            how.map(|how| format!("at step {steps} ({}), {how}\n  {request}", place(number)));
        timeline.iter().try_for_each(|timeline| timeline.print_events(&mut out))?;
    }
    if let Some(timeline) = &timeline {
        show::map(&mut out, &game, timeline.viewer())?;
    }
    match &difference {
        Some(difference) => show::complain("the replay differs", difference),
        None => writeln!(
            out,
            "{} replayed to the same hash, {}",
            show::counted(steps, "command"),
            game.hash().hash
        )?,
    }
    Ok(difference.is_none())
}

fn differing(game: &Game, recorded: &Hashes) -> Option<String> {
    let actual = game.hash().modules;
    let ids = recorded.keys().chain(actual.keys().filter(|id| !recorded.contains_key(*id)));
    let mut ids: Vec<&str> =
        ids.filter(|id| recorded.get(*id) != actual.get(*id)).map(String::as_str).collect();
    // The kernel's inboxes differ whenever a module's events do, so it is named last.
    ids.sort_by_key(|id| *id == "game");
    (!ids.is_empty()).then(|| format!("the hash differs for {}", ids.join(", ")))
}
