//! `warfog serve`, and the commands that work on its database.

use warfog::{BuildError, Game, GameModules, Scenario};
use warfog_server::{BackupSettings, Engine, LinkSettings};

use crate::cli::{
    args::{Serve, Start},
    input::{self, Started},
    verdict::Verdict,
};

/// Every module in this program.
struct Installed;

impl Engine for Installed {
    fn start(&self, scenario: &Scenario) -> Result<Game, BuildError> {
        GameModules::new().start(scenario)
    }

    fn load(&self, save: &str) -> Result<Game, BuildError> {
        GameModules::new().load(save)
    }

    fn load_from(&self, save: &mut dyn std::io::Read) -> Result<Game, BuildError> {
        GameModules::new().load_parsed(warfog_core::ParsedSave::read(save)?)
    }
}

pub fn serve(Serve { scenario, rules, level, settings }: Serve) -> Verdict {
    let mut started = input::start(Some(&scenario), &Start { rules, load: None })?;
    started.choose(None, &level, false)?;
    let Started { scenario, game, .. } = started;
    drop(game);
    warfog_server::serve(settings, Installed, &scenario)?;
    Ok(true)
}

pub fn links(settings: &LinkSettings) -> Verdict {
    warfog_server::print_links(settings, Installed)?;
    Ok(true)
}

pub fn backup(settings: &BackupSettings) -> Verdict {
    warfog_server::backup(settings)?;
    Ok(true)
}
