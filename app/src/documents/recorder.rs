//! Writes a game's commands to a recording.

use std::{fs::File, io::Write, path::Path};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::value::RawValue;
use warfog::{Game, Scenario};

use crate::recording::{FORMAT, Header, Line};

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
