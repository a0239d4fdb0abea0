//! Rebuilds a game from its snapshot and its journal.
//!
//! Under the build that wrote it, a journal must give exactly what it recorded. Another build may
//! have corrected a rule, so there a difference is reported and the replay goes on.

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
    time::Instant,
};

use serde::Deserialize;
use serde_json::value::RawValue;
use warfog_core::{
    Code, Command, Game, Player, Scenario,
    requests::{Advance, Load},
};

use super::{housekeeping::ReplayCost, interruption::Interruption, pending::EntryDigest};
use crate::{
    engine::Engine,
    store::{Differences, JournalEntry, Store, StoredSave},
    token::digest,
};

pub struct Journal<'a> {
    pub store: &'a Store,
    pub world: u64,
    /// A JSON array of ids.
    pub modules: &'a str,
    pub last_entry: u64,
}

pub struct Replay {
    pub game: Game,
    pub cost: ReplayCost,
    /// Whether its snapshot was.
    pub is_small: bool,
    /// The other builds that wrote entries.
    pub other_builds: BTreeSet<String>,
    pub differences: Differences,
    /// Once a module's state differs it usually stays so, and only the first time is reported.
    differing_modules: BTreeSet<String>,
}

impl Journal<'_> {
    pub fn replay(
        &self,
        engine: &dyn Engine,
        build: &str,
        must_stop: impl Fn() -> bool,
    ) -> Result<Replay, Interruption> {
        let snapshot = self.store.snapshot(self.world)?;
        let snapshot =
            snapshot.ok_or_else(|| Interruption::Broken("its snapshot is missing".into()))?;
        if !snapshot.save.matches_its_digest() {
            return Err(Interruption::Broken(
                "its snapshot does not match its recorded hash".into(),
            ));
        }
        let loaded = load(engine, &snapshot.save, self.modules);
        let mut replay = Replay {
            game: loaded.map_err(|error| Interruption::Broken(format!("its snapshot: {error}")))?,
            cost: ReplayCost::default(),
            is_small: snapshot.save.is_small(),
            other_builds: BTreeSet::new(),
            differences: Differences::new(),
            differing_modules: BTreeSet::new(),
        };

        drop(snapshot.save);
        let (mut done, started) = (snapshot.entry, Instant::now());
        while done < self.last_entry {
            let entries = self.store.entries(self.world, done)?;
            let missing =
                |number| Interruption::Broken(format!("journal entry {number} is missing"));
            if entries.is_empty() {
                return Err(missing(done + 1));
            }
            for entry in entries {
                done += 1;
                if entry.number != done {
                    return Err(missing(done));
                }
                if must_stop() {
                    return Err(Interruption::Stopped);
                }
                let broken = |cause| Interruption::Broken(format!("journal entry {done}: {cause}"));
                replay.apply(&entry, build).map_err(broken)?;
            }
        }
        replay.cost.work = started.elapsed();
        Ok(replay)
    }
}

/// The game of a world that another process may be running. It writes nothing.
pub fn read_game(store: &Store, engine: &dyn Engine, world: u64) -> Result<Game, String> {
    let attempt = || {
        let found = store.list()?.into_iter().find(|row| row.id == world);
        let row = found.ok_or(Interruption::Deleted)?;
        let journal = Journal { store, world, modules: &row.modules, last_entry: row.last_entry };
        journal.replay(engine, "", || false)
    };
    // A snapshot that is written meanwhile deletes the entries that are being read.
    match attempt().or_else(|_| attempt()).or_else(|_| attempt()) {
        Ok(replay) => Ok(replay.game),
        Err(Interruption::Storage(error)) => Err(error.0),
        Err(Interruption::Broken(cause)) => Err(cause),
        Err(_) => Err("it has been deleted".into()),
    }
}

/// A save has no section for a module without state, and may keep one for a module that the world
/// does not run. The journal replays only with exactly the modules that wrote it.
fn load(engine: &dyn Engine, save: &StoredSave, modules: &str) -> Result<Game, Box<dyn Error>> {
    let modules: Vec<String> = serde_json::from_str(modules)?;
    let loaded = engine.load_from(&mut save.reader());
    if let Some(game) = loaded.ok().filter(|game| game.module_ids() == modules) {
        return Ok(game);
    }
    let mut game = engine.start(&Scenario::new([Player::new("player")]).modules(modules))?;
    game.load(&save.text()?)?;
    Ok(game)
}

/// What the log may say of a command. Its arguments can be secret, or a whole save.
#[derive(Deserialize)]
struct CommandSummary {
    #[serde(rename = "as")]
    actor: String,
    #[serde(rename = "do")]
    name: String,
}

impl Replay {
    fn apply(&mut self, entry: &JournalEntry, build: &str) -> Result<(), String> {
        if entry.build.as_deref() != Some(build) {
            self.other_builds.insert(entry.build.clone().unwrap_or_else(|| "unrecorded".into()));
        }
        let is_upgrade = !self.other_builds.is_empty();
        if is_upgrade
            && entry.commands_digest.as_ref().is_some_and(|it| *it != digest(&entry.commands))
        {
            return Err("it is damaged: its commands do not match their recorded hash".into());
        }
        let differences = self.run(entry)?;
        match differences.first() {
            None => return Ok(()),
            Some(difference) if !is_upgrade => return Err(difference.clone()),
            Some(_) => {}
        }
        for difference in &differences {
            let outcome =
                "this build gives another result; the replay goes on, and skips what is refused";
            tracing::warn!(entry = entry.number, ?difference, "{outcome}");
        }
        self.differences.insert(entry.number, differences);
        Ok(())
    }

    /// Returns how the result differs from the recorded one. A refused command is skipped.
    fn run(&mut self, entry: &JournalEntry) -> Result<Vec<String>, String> {
        let damaged = |error| format!("it is damaged: {error}");
        let commands: Vec<&RawValue> = serde_json::from_str(&entry.commands).map_err(damaged)?;
        let (mut entry_digest, mut differences) = (EntryDigest::default(), Vec::new());
        self.cost.commands += commands.len();
        for (command, number) in commands.iter().map(|command| command.get()).zip(1..) {
            match self.game.request(command).text() {
                Ok(reply) => entry_digest.add(command, reply),
                // Unlike any other refusal, this one leaves the game half changed.
                Err(refusal) if refusal.code == Code::HALTED => {
                    return Err(format!("command {number} halts the game: {refusal}"));
                }
                Err(refusal) => {
                    let CommandSummary { actor, name } =
                        serde_json::from_str(command).map_err(damaged)?;
                    // Without it, every later command would meet another game, or another time.
                    if name == Load::NAME
                        || name == Advance::NAME && refusal.code == Code::TOO_LARGE
                    {
                        return Err(format!(
                            "command {number}, {name}, is refused and cannot be skipped: {refusal}"
                        ));
                    }
                    differences.push(format!(
                        "command {number} is now refused ({name} as {actor}): {refusal}"
                    ));
                }
            }
        }
        let none_refused = differences.is_empty();
        if let Some(hashes) = &entry.hashes {
            let recorded: BTreeMap<String, String> =
                serde_json::from_str(hashes).map_err(damaged)?;
            let found = self.game.hash().modules;
            for id in recorded.keys().chain(found.keys()) {
                if recorded.get(id) != found.get(id) && self.differing_modules.insert(id.clone()) {
                    differences.push(format!("the replay misses the recorded hash of {id:?}"));
                }
            }
        }
        if none_refused && entry_digest.finish() != entry.digest {
            differences.push(
                "the replay misses the recorded hash of the commands and their replies".into(),
            );
        }
        Ok(differences)
    }
}
