//! `warfog serve`, and the commands that work on its database.

use std::num::NonZeroUsize;

use warfog::{BuildError, Game, GameModules, ParsedSave, Scenario};
use warfog_server::{BackupSettings, Engine, LinkSettings};

use crate::cli::{
    args::{Serve, Start},
    input::{self, Started},
    verdict::Verdict,
};

/// Every module in this program.
struct Installed {
    threads: NonZeroUsize,
}

impl Installed {
    fn with_threads(&self, mut game: Game) -> Game {
        game.set_threads(self.threads);
        game
    }
}

impl Engine for Installed {
    fn start(&self, scenario: &Scenario) -> Result<Game, BuildError> {
        Ok(self.with_threads(GameModules::new().start(scenario)?))
    }

    fn load(&self, save: &str) -> Result<Game, BuildError> {
        Ok(self.with_threads(GameModules::new().load(save)?))
    }

    fn load_from(&self, save: &mut dyn std::io::Read) -> Result<Game, BuildError> {
        Ok(self.with_threads(GameModules::new().load_parsed(ParsedSave::read(save)?)?))
    }
}

pub fn serve(Serve { scenario, rules, level, threads, settings }: Serve) -> Verdict {
    let mut started = input::start(Some(&scenario), &Start { rules, load: None })?;
    started.choose(None, &level, false)?;
    let Started { scenario, game, .. } = started;
    drop(game);
    warfog_server::serve(settings, Installed { threads }, &scenario)?;
    Ok(true)
}

pub fn links(settings: &LinkSettings) -> Verdict {
    warfog_server::print_links(settings, Installed { threads: NonZeroUsize::MIN })?;
    Ok(true)
}

pub fn backup(settings: &BackupSettings) -> Verdict {
    warfog_server::backup(settings)?;
    Ok(true)
}
