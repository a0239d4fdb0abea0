//! From the arguments that name a scenario, a save and rules, to a game that is ready to play.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Map;
use warfog::{Actor, Checker, Game, GameModules, Scenario, requests::SetBot};

use super::{
    args::{Level, Start},
    show,
};
use crate::{
    documents::{Document, ReadResult, Sources, read_rules, text_file},
    seats, text,
};

/// A game that is ready to play.
pub struct Started {
    pub game: Game,
    pub scenario: Scenario,
    /// Where the scenario came from, unless the game came from a save alone.
    pub sources: Option<Sources>,
}

impl Started {
    /// Applies `--seed` and `--level`. A new game is started again, since its bots have thought already.
    pub fn choose(
        &mut self,
        seed: Option<&str>,
        Level { level }: &Level,
        loaded: bool,
    ) -> Result<()> {
        if let Some(level) = level {
            seats::check_names("--level", std::slice::from_ref(level), &[])?;
            let bots = self.game.context().roster().iter().filter(|it| it.bot.is_some());
            let bots = Vec::from_iter(bots.map(|it| it.id.clone()));
            ensure!(!bots.is_empty(), "--level: no player of this game has a \"bot\"");
            for player in bots.into_iter().filter(|_| loaded) {
                self.game.command(Actor::Host, SetBot::new(player, Some(level.clone())))?;
            }
            let bots = self.scenario.players.iter_mut().filter_map(|player| player.bot.as_mut());
            bots.for_each(|bot| bot.clone_from(level));
        }
        if let Some(seed) = seed {
            self.scenario.seed = seed.into();
        }
        if !loaded && (seed.is_some() || level.is_some()) {
            self.game = GameModules::new().start(&self.scenario)?;
        }
        Ok(())
    }
}

/// Starts a scenario, a save, or a save with a scenario's modules. Warnings go to standard error.
pub fn start(path: Option<&Path>, Start { rules, load }: &Start) -> Result<Started> {
    let Some(load) = load else { return start_new(Sources::open(path, rules.as_deref())?) };
    let (save, in_save) =
        (text_file::read(load, text_file::SAVE_BYTES)?, || load.display().to_string());
    let mut started = if path.is_some() {
        let mut started = start_new(Sources::open(path, None)?)?;
        started.game.load(&save).with_context(in_save)?;
        started
    } else {
        let game = GameModules::new().load(&save).with_context(in_save)?;
        Started { game, scenario: Scenario::default(), sources: None }
    };
    if let Some(rules) = rules {
        let (document, check) = (Document::read(rules)?, Checker::default());
        let request = [
            ("as", "host".into()),
            ("do", "game.set_rules".into()),
            ("rules", read_rules(&document, &check)?),
        ];
        check.finish().context(document.name.clone())?;
        let request: Map<_, _> =
            request.map(|(key, value)| (key.to_owned(), value)).into_iter().collect();
        started.game.request_value(request.into()).value().context(document.name)?;
    }
    Ok(started)
}

pub fn start_new(sources: Sources) -> Result<Started> {
    let ReadResult { scenario, game, problems } = sources.read()?;
    let (warnings, errors): (Vec<_>, Vec<_>) =
        sources.describe(&problems).into_iter().partition(|(warning, _)| *warning);
    warnings.iter().for_each(|(_, warning)| show::report("warning", warning));
    match scenario.zip(game).filter(|_| errors.is_empty()) {
        Some((scenario, game)) => Ok(Started { game, scenario, sources: Some(sources) }),
        None => Err(anyhow!(
            errors
                .into_iter()
                .map(|(_, error)| text::escape_controls(&error))
                .collect::<Vec<_>>()
                .join("\n")
        )),
    }
}
