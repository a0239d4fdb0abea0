//! The save document, and loading it.

use std::{borrow::Cow, collections::BTreeMap, fmt, io, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use super::{Game, State};
use crate::{
    Actor, Checker, Code, GameRules, Member, Millis, Player, PlayerId, Preset, Refusal, Roster,
    Rules, Save, json,
    kernel::{
        bot_seats::{BotSeats, SavedMemories},
        event_store::{
            EventStore, SavedStore,
            saved::{Inboxes, NotableEvents, SavedEvents},
        },
        lifecycle::Lifecycle,
        providers::Slot,
        wiring::Wiring,
    },
    limits,
    requests::Load,
};

/// The version of the document. Sections have versions of their own.
pub(super) const FORMAT: usize = 1;

/// Its two large parts are borrowed when it is written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a save document")]
pub(super) struct Document<Sections = BTreeMap<String, Box<RawValue>>, Events = SavedEvents> {
    pub format: usize,
    pub seed: String,
    pub rules: BTreeMap<String, Box<RawValue>>,
    pub players: Vec<Member>,
    pub clock: SavedClock,
    pub modules: Sections,
    pub events: Events,
    pub inboxes: Inboxes,
    pub notable: Option<NotableEvents>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub bots: SavedMemories,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedClock {
    pub time_ms: Millis,
    pub turn: u64,
    pub active: Option<PlayerId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Versioned<'a> {
    pub version: usize,
    #[serde(borrow)]
    pub state: &'a RawValue,
}

/// A save that has been read from a stream, for
/// [`GameBuilder::load_parsed`](crate::GameBuilder::load_parsed). For a long game it takes a
/// fraction of the memory of the text.
///
/// ```
/// # use warfog_core::*;
/// # let game = Game::builder().start(&Scenario::new([Player::new("red")]))?;
/// let mut file = Vec::new();
/// game.snapshot()?.write(&mut file)?;
/// let loaded = Game::builder().load_parsed(ParsedSave::read(file.as_slice())?)?;
/// assert_eq!(loaded.hash(), game.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ParsedSave(Document);

impl ParsedSave {
    /// Reads a save to the end of `reader`.
    ///
    /// # Errors
    /// `bad_save` with the line and the column, if it cannot be read or is not a save.
    pub fn read(reader: impl io::Read) -> Result<Self, Refusal> {
        serde_json::from_reader(io::BufReader::new(reader)).map(Self).map_err(bad_save)
    }

    /// The ids of the modules that have a section, sorted.
    pub fn module_ids(&self) -> Vec<String> {
        self.0.modules.keys().cloned().collect()
    }
}

/// Shows nothing secret.
impl fmt::Debug for ParsedSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParsedSave").field("modules", &self.module_ids()).finish_non_exhaustive()
    }
}

fn bad_save(cause: impl fmt::Display) -> Refusal {
    Refusal::new(Code::BAD_SAVE, format!("the save cannot be loaded: {cause}"))
}

impl Game {
    /// Short for the host's [`Load`] of a save's text.
    ///
    /// # Errors
    /// `bad_save` with the cause, after which the game is as it was.
    pub fn load(&mut self, save: &str) -> Result<(), Refusal> {
        self.command(Actor::Host, Load::new(Save::from_json(save)?))
    }

    pub(crate) fn load_parsed(&mut self, ParsedSave(document): ParsedSave) -> Result<(), Refusal> {
        let check = Checker::default();
        let is_known = is_readable(document.format, FORMAT, &check.at("format"));
        self.restore_document(is_known.then_some(document), &check)?;
        self.finish_command()
    }

    pub(super) fn rules_in_force(&self) -> BTreeMap<String, Box<RawValue>> {
        let mut rules = self.state.rules.clone();
        rules.insert(GameRules::MODULE.into(), json::raw(&self.state.kernel.rules));
        rules
    }

    pub(super) fn restore(&mut self, text: &str) -> Result<(), Refusal> {
        let check = Checker::default();
        self.restore_document(read_document(text, &check), &check)
    }

    /// Builds the saved game from empty modules, and puts the old ones back if it is refused.
    fn restore_document(
        &mut self,
        document: Option<Document>,
        check: &Checker,
    ) -> Result<(), Refusal> {
        let refusal = || bad_save(Refusal::from(check.problems()).message);
        let state = document.and_then(|document| read_envelope(document, &self.wiring, check));
        let state = state.filter(|_| check.errors() == 0).ok_or_else(refusal)?;
        let old_state = std::mem::replace(&mut self.state, state);
        self.state.kernel.threads = old_state.kernel.threads;
        let wiring = Arc::clone(&self.wiring);
        let old_modules: Vec<_> = (wiring.stateful())
            .map(|(slot, _, l)| (slot, std::mem::replace(&mut self.modules[slot], l.empty())))
            .collect();
        for (slot, id, lifecycle) in wiring.stateful() {
            self.read_grid();
            self.restore_module(slot, id, lifecycle, check);
            if check.errors() > 0 {
                self.state = old_state;
                old_modules.into_iter().for_each(|(slot, module)| self.modules[slot] = module);
                return Err(refusal());
            }
        }
        self.fit_all();
        Ok(())
    }

    fn restore_module(&mut self, slot: Slot, id: &str, lifecycle: &dyn Lifecycle, check: &Checker) {
        let in_rules = check.at("rules").at(id);
        let rules = match self.state.rules.get(id) {
            Some(saved) => json::decode_text(saved.get(), &in_rules),
            None => Some(lifecycle.preset_rules(Preset::Classic)),
        };
        let Some(rules) = rules.and_then(|rules| lifecycle.read_rules(rules, None, &in_rules))
        else {
            return;
        };
        let text = lifecycle.set_rules(self.modules[slot].as_mut(), rules);
        self.state.rules.insert(id.to_owned(), text);

        let check = check.at("modules").at(id);
        if let Some(section) = self.state.kept.remove(id)
            && let Some(state) = migrated(section.get(), lifecycle, &check)
        {
            self.run(slot, |module, fx| lifecycle.restore(module, &state, fx, &check.at("state")));
        }
    }
}

fn read_document(text: &str, check: &Checker) -> Option<Document> {
    #[derive(Deserialize)]
    #[serde(expecting = "a save document")]
    struct Format {
        format: usize,
    }
    let Format { format } = json::decode_text(text, check)?;
    is_readable(format, FORMAT, &check.at("format")).then_some(())?;
    json::decode_text(text, check)
}

/// Reads all but the modules' sections, which it leaves in `kept`.
fn read_envelope(mut document: Document, wiring: &Wiring, check: &Checker) -> Option<State> {
    let own = document.rules.remove(GameRules::MODULE);
    let own = json::decode_text(own.as_deref().map_or("null", RawValue::get), check)?;
    let own = GameRules::read(own, None, &check.at("rules"))?;

    let mut roster = Roster::default();
    for (seat, member) in document.players.into_iter().enumerate() {
        let Member { id, name, team, ai, bot, standing } = member;
        if let Err(refusal) = roster.add(Player { id, name: Some(name), team, ai, bot }, standing) {
            check.at("players").at(seat).error(refusal.message);
        }
    }
    let (SavedClock { time_ms, turn, active }, clock) = (document.clock, check.at("clock"));
    clock.ensure(time_ms.get() <= limits::END_OF_TIME_MS, "it is past the end of time");
    clock.ensure((1..=time_ms.get() + 1).contains(&turn), "the turn does not fit the time");
    let active = active.filter(|player| roster.check(player, &clock.at("active")));

    let seats = roster.seats().len();
    let mut state = State::new(&document.seed, roster, own);
    state.kernel.active = active.and_then(|player| state.kernel.roster.seat(&player));
    (state.kernel.now, state.kernel.turn) = (time_ms, turn);
    state.bots = BotSeats::read(&state.kernel.roster, document.bots, &wiring.bots, check);
    (state.rules, state.kept) = (document.rules, document.modules);
    let Document { events, inboxes, notable, .. } = document;
    let (saved, rules) = (SavedStore { events, inboxes, notable }, &state.kernel.rules);
    let is_notable = |kind: &str| wiring.events.get(kind).is_some_and(|it| it.is_notable);
    state.events = EventStore::restore(saved, seats, time_ms, rules, is_notable, check)?;
    Some(state)
}

fn is_readable(version: usize, newest: usize, check: &Checker) -> bool {
    let newer = format!("version {version} is newer than this build, which reads up to {newest}");
    check.ensure(version > 0, "versions count from 1") && check.ensure(version <= newest, newer)
}

/// A section's state, passed through the migrations that it has not had.
fn migrated<'a>(
    section: &'a str,
    lifecycle: &dyn Lifecycle,
    check: &Checker,
) -> Option<Cow<'a, str>> {
    let Versioned { version, state } = json::decode_text(section, check)?;
    let migrations = lifecycle.migrations();
    is_readable(version, migrations.len() + 1, &check.at("version")).then_some(())?;
    if version > migrations.len() {
        return Some(state.get().into());
    }
    let mut state: Value = json::decode_text(state.get(), check)?;
    for (index, migrate) in migrations.iter().enumerate().skip(version - 1) {
        let failed = |cause| format!("migrating from version {}: {cause}", index + 1);
        check.accept(migrate(&mut state).map_err(failed))?;
    }
    Some(state.to_string().into())
}
