//! The format of a recording: a line of JSON for the start, then one for each command, each with
//! the hashes that the game had after it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use warfog_core::{Game, Refusal, Save, Scenario};

use crate::GameModules;

pub const FORMAT: u32 = 1;

/// By module id.
pub type Hashes = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the first line of a recording")]
pub struct Header {
    pub recording: u32,
    /// Without its script.
    pub scenario: Value,
    /// What was loaded over the scenario, if anything.
    pub save: Option<Save>,
    pub hashes: Hashes,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a recorded command")]
pub struct Line {
    pub request: Box<RawValue>,
    pub hashes: Hashes,
}

/// The lines that are not blank, each with its number.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty())
}

impl Header {
    pub fn read(line: &str) -> Result<Self, String> {
        match serde_json::from_str::<Self>(line) {
            Ok(header) if header.recording == FORMAT => Ok(header),
            Ok(_) => Err(format!("this build reads recordings of format {FORMAT}")),
            Err(error) => Err(format!("not a recording: {error}")),
        }
    }

    /// The game as it was when the recording began.
    pub fn start(&self, modules: GameModules) -> Result<Game, String> {
        let scenario = Scenario::from_value(self.scenario.clone()).map_err(|it| it.to_string())?;
        let mut game = modules.start(&scenario).map_err(|error| error.to_string())?;
        if let Some(save) = &self.save {
            game.load(save.as_str()).map_err(|refusal| refusal.to_string())?;
        }
        Ok(game)
    }
}

/// Says how a command's result differs from the recorded one, if it does.
pub fn result_difference(
    game: &Game,
    refusal: Option<Refusal>,
    recorded: &Hashes,
) -> Option<String> {
    let refused = refusal.map(|refusal| format!("it is refused: {refusal}"));
    refused.or_else(|| hash_difference(game, recorded))
}

/// Names the modules whose hashes differ from the recorded ones, if any do.
pub fn hash_difference(game: &Game, recorded: &Hashes) -> Option<String> {
    let actual = game.hash().modules;
    let ids = recorded.keys().chain(actual.keys().filter(|id| !recorded.contains_key(*id)));
    let mut ids: Vec<&str> =
        ids.filter(|id| recorded.get(*id) != actual.get(*id)).map(String::as_str).collect();
    // The kernel's inboxes differ whenever a module's events do, so it is named last.
    ids.sort_by_key(|id| *id == "game");
    (!ids.is_empty()).then(|| format!("the hash differs for {}", ids.join(", ")))
}
