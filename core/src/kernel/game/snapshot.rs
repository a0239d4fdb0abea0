//! A game's state at one moment, from which another thread can make its save or its hash.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    hash::Hasher,
    io::{self, BufWriter, Write},
};

use serde::Serialize;
use serde_json::value::RawValue;
use siphasher::sip128::{Hasher128, SipHasher24};

use super::{
    Game,
    save::{Document, FORMAT, SavedClock, Versioned},
};
use crate::{
    GameRules, Member, Refusal, Rules, Save, json,
    kernel::{bot_seats::SavedMemories, event_store::EventStore},
    requests::StateHash,
};

/// A game as it was at [`Game::snapshot`]. It holds every secret, so it is the host's alone.
///
/// ```
/// # use warfog_core::*;
/// # let mut game = Game::builder().start(&Scenario::new([Player::new("red")]))?;
/// let (snapshot, hash) = (game.snapshot()?, game.hash());
/// let saving = std::thread::spawn(move || snapshot.save());
/// game.advance_to(5000)?;
///
/// let loaded = Game::builder().load(saving.join().unwrap().as_str())?;
/// assert_eq!(loaded.hash(), hash);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GameSnapshot {
    seed: String,
    own_rules: GameRules,
    /// By module, the kernel included.
    rules: BTreeMap<String, Box<RawValue>>,
    players: Vec<Member>,
    clock: SavedClock,
    sections: BTreeMap<String, Box<RawValue>>,
    /// The modules that have a section, and are not in the game.
    absent: BTreeSet<String>,
    events: EventStore,
    bots: SavedMemories,
}

impl Game {
    /// The quick part of a save or a hash. It writes the modules' sections, and shares the events,
    /// which are most of a long game.
    ///
    /// # Errors
    /// `halted` if the game has stopped, since its state may then be inconsistent.
    pub fn snapshot(&self) -> Result<GameSnapshot, Refusal> {
        self.check_running().map(|()| self.snapshot_as_it_stands())
    }

    /// The whole game as one document.
    ///
    /// # Errors
    /// As for [`snapshot`](Self::snapshot).
    pub fn save(&self) -> Result<Save, Refusal> {
        Ok(self.snapshot()?.save())
    }

    /// A hash of the whole state, and one for each part. The host's log is not in it. It does not
    /// depend on the order of the keys or the spaces in a save that was loaded.
    pub fn hash(&self) -> StateHash {
        self.snapshot_as_it_stands().hash()
    }

    fn snapshot_as_it_stands(&self) -> GameSnapshot {
        let (state, kernel) = (&self.state, &self.state.kernel);
        let mut sections = state.kept.clone();
        for (slot, id, lifecycle) in self.wiring.stateful() {
            let (version, state) =
                (lifecycle.migrations().len() + 1, lifecycle.save(self.module_in(slot)));
            sections.insert(id.to_owned(), json::raw(&Versioned { version, state: &state }));
        }
        let active = kernel.active.map(|seat| kernel.roster.seats()[seat].id.clone());
        GameSnapshot {
            seed: kernel.seed.clone(),
            own_rules: kernel.rules.clone(),
            rules: self.rules_in_force(),
            players: kernel.roster.seats().to_vec(),
            clock: SavedClock { time_ms: kernel.now, turn: kernel.turn, active },
            sections,
            absent: state.kept.keys().cloned().collect(),
            events: state.events.clone(),
            bots: state.bots.save(&kernel.roster),
        }
    }
}

impl GameSnapshot {
    /// What [`Game::save`] gave at that moment.
    pub fn save(&self) -> Save {
        Save(json::raw(&self.document()))
    }

    /// Writes the text of [`save`](Self::save) without holding all of it in memory.
    ///
    /// # Errors
    /// Those of `writer`.
    pub fn write(&self, writer: impl Write) -> io::Result<()> {
        let mut writer = BufWriter::new(writer);
        serde_json::to_writer(&mut writer, &self.document())?;
        writer.flush()
    }

    /// What [`Game::hash`] gave at that moment.
    pub fn hash(&self) -> StateHash {
        let mut modules = BTreeMap::new();
        for (id, section) in &self.sections {
            let part = (self.rules.get(id), section);
            // The text of an absent module is still the save's own.
            let is_absent = self.absent.contains(id);
            let hash =
                if is_absent { digest(&json::canonical(&json::raw(&part))) } else { digest(&part) };
            modules.insert(id.clone(), hash);
        }
        let own_rules = GameRules { host_log_size: 0, ..self.own_rules.clone() };
        let own = (&self.seed, own_rules, &self.players, &self.clock, self.events.hashed());
        modules.insert(GameRules::MODULE.into(), digest(&own));
        if !self.bots.is_empty() {
            modules.insert("game.bots".into(), digest(&self.bots));
        }
        StateHash { hash: digest(&modules), modules }
    }

    fn document(&self) -> impl Serialize {
        let (events, inboxes, notable) = self.events.save();
        Document {
            format: FORMAT,
            seed: self.seed.clone(),
            rules: self.rules.clone(),
            players: self.players.clone(),
            clock: self.clock.clone(),
            modules: &self.sections,
            events,
            inboxes,
            notable: Some(notable),
            bots: self.bots.clone(),
        }
    }
}

/// Shows nothing secret.
impl fmt::Debug for GameSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameSnapshot").field("now", &self.clock.time_ms).finish_non_exhaustive()
    }
}

/// The hash of a value's JSON text.
fn digest(value: &impl Serialize) -> String {
    struct Hashing(SipHasher24);

    impl Write for Hashing {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut hashing = Hashing(SipHasher24::new());
    json::write(BufWriter::new(&mut hashing), value);
    format!("{:032x}", hashing.0.finish128().as_u128())
}
