//! A recording: a line of JSON for the start, then one for each command, each with the hashes that
//! the game had after it.

use std::{collections::BTreeMap, fs::File, io::Write, path::Path};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use warfog::{Game, Save, Scenario};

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

/// Writes each line at once, so that a game that is cut short has its recording too.
pub struct Recorder {
    file: File,
    name: String,
}

impl Recorder {
    pub fn start(path: &Path, game: &mut Game, scenario: &Scenario, loaded: bool) -> Result<Self> {
        game.record_commands();
        let mut scenario = scenario.clone().modules(game.module_ids());
        scenario.script.clear();
        let save = loaded.then(|| game.save()).transpose()?;
        let name = path.display().to_string();
        let file = File::create(path).with_context(|| format!("cannot write {name}"))?;
        let mut recorder = Self { file, name };
        recorder.push(&Header {
            recording: FORMAT,
            scenario: scenario.to_value(),
            save,
            hashes: game.hash().modules,
        })?;
        Ok(recorder)
    }

    /// Call it after every request.
    pub fn record(&mut self, game: &mut Game) -> Result<()> {
        for request in game.take_recorded() {
            self.push(&Line {
                request: RawValue::from_string(request)?,
                hashes: game.hash().modules,
            })?;
        }
        Ok(())
    }

    fn push(&mut self, line: &impl Serialize) -> Result<()> {
        // The save section of a module that is not installed is copied as it was, and may have line
        // breaks between its tokens.
        let text = serde_json::to_string(line)?.replace(['\n', '\r'], " ") + "\n";
        self.file.write_all(text.as_bytes()).with_context(|| format!("cannot write {}", self.name))
    }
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
