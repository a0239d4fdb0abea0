//! `warfog import-intelligence` and `warfog export-intelligence`.

use std::io::{self, Write};

use anyhow::Context;
use warfog::{
    Actor,
    intelligence::{Export, Import, LineSection},
};

use crate::{
    Verdict,
    args::{self, Start},
    input::{self, text},
    show,
};

pub fn import(args: &args::Import) -> Verdict {
    let (lines, in_file) =
        (text::read(&args.lines, text::DOCUMENT_BYTES)?, || args.lines.display().to_string());
    let tick = lines.parse::<LineSection>().with_context(in_file)?.tick();
    let mut game = input::start(args.scenario.as_deref(), &args.start)?.game;
    if tick > game.now() {
        game.advance_to(tick)
            .with_context(|| format!("cannot advance the game to the tick of {}", in_file()))?;
        show::complain("notice", &format!("the game was advanced to the section's tick, {tick}"));
    }
    let imported = game
        .command(Actor::Host, Import::new(args.player.as_str(), lines))
        .with_context(in_file)?;
    imported.notices.iter().for_each(|notice| show::complain("notice", notice));
    text::write(&args.save, game.save()?.as_str())?;
    Ok(true)
}

pub fn export(args: &args::Export) -> Verdict {
    let game = input::start(None, &Start { load: Some(args.save.clone()), rules: None })?.game;
    let exported = game.query(Actor::Host, Export::new(args.player.as_str()))?;
    exported.notices.iter().for_each(|notice| show::complain("notice", notice));
    io::stdout().write_all(exported.text.as_bytes())?;
    Ok(true)
}
