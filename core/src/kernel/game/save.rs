//! The save document, loading, and the state hash.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use siphasher::sip128::SipHasher24;

use super::{Game, State};
use crate::{
    Actor, Checker, Code, GameRules, Member, Millis, Player, PlayerId, Preset, Refusal, Roster,
    Rules, Save, json,
    kernel::{
        bot_seats::{BotSeats, SavedMemories},
        event::Record,
        event_store::{EventStore, SavedEvents},
        inbox::Inboxes,
        lifecycle::Lifecycle,
        notable::NotableEvents,
        providers::Slot,
        wiring::Wiring,
    },
    limits,
    requests::{Load, StateHash},
};

/// The version of the document. Sections have versions of their own.
const FORMAT: usize = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a save document")]
struct Document {
    format: usize,
    seed: String,
    rules: BTreeMap<String, Box<RawValue>>,
    players: Vec<Member>,
    clock: SavedClock,
    modules: BTreeMap<String, Box<RawValue>>,
    events: Vec<Arc<Record>>,
    inboxes: Inboxes<usize>,
    notable: Option<NotableEvents<usize>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    bots: SavedMemories,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedClock {
    time_ms: Millis,
    turn: u64,
    active: Option<PlayerId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Versioned<'a> {
    version: usize,
    #[serde(borrow)]
    state: &'a RawValue,
}

impl Game {
    /// The whole game as one document.
    ///
    /// # Errors
    /// `halted` if the game has stopped, since its state may then be inconsistent.
    pub fn save(&self) -> Result<Save, Refusal> {
        self.check_running()?;
        let SavedEvents { events, inboxes, notable } = self.state.events.save();
        Ok(Save(json::raw(&Document {
            format: FORMAT,
            seed: self.state.kernel.seed.clone(),
            rules: self.rules_in_force(),
            players: self.state.kernel.roster.seats().to_vec(),
            clock: self.saved_clock(),
            modules: self.sections(),
            events,
            inboxes,
            notable,
            bots: self.state.bots.save(&self.state.kernel.roster),
        })))
    }

    /// Short for the host's [`Load`] of a save's text.
    ///
    /// # Errors
    /// `bad_save` with the cause, after which the game is as it was.
    pub fn load(&mut self, save: &str) -> Result<(), Refusal> {
        self.command(Actor::Host, Load::new(Save::from_json(save)?))
    }

    /// A hash of the whole state, and one for each part. The host's log is not in it. It does not
    /// depend on the order of the keys or the spaces in a save that was loaded.
    pub fn hash(&self) -> StateHash {
        let digest = |text: Box<RawValue>| {
            format!("{:032x}", SipHasher24::new().hash(text.get().as_bytes()).as_u128())
        };
        let State { kernel, events, bots, rules, kept, .. } = &self.state;
        let mut modules = BTreeMap::new();
        for (id, section) in self.sections() {
            let text = json::raw(&(rules.get(&id), section));
            // The text of an absent module is still the save's own.
            let text = if kept.contains_key(&id) { json::canonical(&text) } else { text };
            modules.insert(id, digest(text));
        }
        let own_rules = GameRules { host_log_size: 0, ..kernel.rules.clone() };
        let own =
            (&kernel.seed, own_rules, kernel.roster.seats(), self.saved_clock(), events.hashed());
        modules.insert(GameRules::MODULE.into(), digest(json::raw(&own)));
        let memories = bots.save(&kernel.roster);
        if !memories.is_empty() {
            modules.insert("game.bots".into(), digest(json::raw(&memories)));
        }
        StateHash { hash: digest(json::raw(&modules)), modules }
    }

    pub(super) fn rules_in_force(&self) -> BTreeMap<String, Box<RawValue>> {
        let mut rules = self.state.rules.clone();
        rules.insert(GameRules::MODULE.into(), json::raw(&self.state.kernel.rules));
        rules
    }

    fn saved_clock(&self) -> SavedClock {
        let kernel = &self.state.kernel;
        let active = kernel.active.map(|seat| kernel.roster.seats()[seat].id.clone());
        SavedClock { time_ms: kernel.now, turn: kernel.turn, active }
    }

    fn sections(&self) -> BTreeMap<String, Box<RawValue>> {
        let mut sections = self.state.kept.clone();
        for (slot, id, lifecycle) in self.wiring.stateful() {
            let (version, state) =
                (lifecycle.migrations().len() + 1, lifecycle.save(self.module_in(slot)));
            sections.insert(id.to_owned(), json::raw(&Versioned { version, state: &state }));
        }
        sections
    }

    /// Builds the saved game from empty modules, and puts the old ones back if it is refused.
    pub(super) fn restore(&mut self, text: &str) -> Result<(), Refusal> {
        let check = Checker::default();
        let refusal = || {
            let cause = Refusal::from(check.problems()).message;
            Refusal::new(Code::BAD_SAVE, format!("the save cannot be loaded: {cause}"))
        };
        let state = read_envelope(text, &self.wiring, &check);
        let state = state.filter(|_| check.errors() == 0).ok_or_else(refusal)?;
        let old_state = std::mem::replace(&mut self.state, state);
        let wiring = Arc::clone(&self.wiring);
        let old_modules: Vec<_> = (wiring.stateful())
            .map(|(slot, _, l)| (slot, std::mem::replace(&mut self.modules[slot], l.empty())))
            .collect();
        for (slot, id, lifecycle) in wiring.stateful() {
            self.read_grid();
            self.restore_module(slot, id, lifecycle, &check);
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

/// Reads all but the modules' sections, which it leaves in `kept`.
fn read_envelope(text: &str, wiring: &Wiring, check: &Checker) -> Option<State> {
    #[derive(Deserialize)]
    #[serde(expecting = "a save document")]
    struct Format {
        format: usize,
    }
    let Format { format } = json::decode_text(text, check)?;
    is_readable(format, FORMAT, &check.at("format")).then_some(())?;
    let mut document: Document = json::decode_text(text, check)?;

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
    let (saved, rules) = (SavedEvents { events, inboxes, notable }, &state.kernel.rules);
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
