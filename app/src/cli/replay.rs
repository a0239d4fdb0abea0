//! `warfog replay` and `view`: a recording played again, to check it or to study it.

use std::io::Write;

use anyhow::{Context, anyhow};
use serde_json::Value;
use warfog::{GameModules, Replay};

use super::{
    args,
    show::{self, Timeline},
    verdict::Verdict,
};
use crate::{
    documents::text_file,
    recording::{Header, Line, hash_difference, numbered_lines, result_difference},
    text,
};

pub fn view(args::View { recording, listen }: &args::View) -> Verdict {
    let text = text_file::read(recording, text_file::SAVE_BYTES)?;
    let mut replay = Replay::open(&text, GameModules::new())
        .map_err(|refusal| anyhow!("{}: {}", recording.display(), refusal.message))?;
    let outline: Value = serde_json::from_str(&replay.request(r#"{"get": "replay.outline"}"#))?;
    if let Some(message) = outline["ok"]["difference"]["message"].as_str() {
        show::report("warning", &format!("{}: {message}", recording.display()));
    }
    warfog_server::serve_replay(*listen, move |query| replay.request(query))?;
    Ok(true)
}

/// Names the first module and step that differ.
pub fn replay(args: &args::Replay) -> Verdict {
    let text = text_file::read(&args.recording, text_file::SAVE_BYTES)?;
    let place = |line: usize| format!("{}:{line}", args.recording.display());
    let mut lines = numbered_lines(&text);
    let (first, header) = lines.next().unwrap_or((1, ""));
    let at_start = |cause| anyhow!("{}: {cause}", place(first));
    let header = Header::read(header).map_err(at_start)?;
    let mut game = header.start(GameModules::new()).map_err(at_start)?;

    let mut out = anstream::stdout().lock();
    let coming = lines
        .clone()
        .filter_map(|(_, line)| Some(serde_json::from_str::<Value>(line).ok()?["request"].take()));
    let timeline = args
        .viewer
        .as_deref()
        .map(|viewer| Timeline::follow(&mut game, Some(viewer), coming))
        .transpose()?;
    let mut difference =
        hash_difference(&game, &header.hashes).map(|how| format!("at the start, {how}"));
    // Another build has made such a recording. It cannot be checked, but a viewer still sees all of it.
    let shows_all = difference.is_some() && timeline.is_some();
    let mut steps = 0;
    for (number, line) in lines.take(args.until.unwrap_or(usize::MAX)) {
        if difference.is_some() && !shows_all {
            break;
        }
        let line: Line = serde_json::from_str(line).with_context(|| place(number))?;
        steps += 1;
        let (place, request) = (place(number), &line.request);
        let refusal = game.request(request.get()).text().err().cloned();
        difference = difference.or_else(|| {
            let how = result_difference(&game, refusal, &line.hashes)?;
            Some(format!("at step {steps} ({place}), {how}\n  {request}"))
        });
        timeline.iter().try_for_each(|timeline| timeline.print_events(&mut out))?;
    }
    if let Some(timeline) = &timeline {
        show::map(&mut out, &game, timeline.viewer())?;
    }
    match &difference {
        Some(difference) => show::report("the replay differs", difference),
        None => writeln!(
            out,
            "{} replayed to the same hash, {}",
            text::counted(steps, "command"),
            game.hash().hash
        )?,
    }
    Ok(difference.is_none())
}
