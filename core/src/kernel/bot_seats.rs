//! The seats that bots play, and what each remembers.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::value::RawValue;

use super::bot::{AnyBot, AnyMemory};
use crate::{Checker, GameRules, Millis, PlayerId, Roster, unknown_name};

/// The bots that a game was built with, by name.
pub(crate) type InstalledBots = BTreeMap<String, Arc<dyn AnyBot>>;

/// The memories in a save.
pub(crate) type SavedMemories = BTreeMap<PlayerId, Box<RawValue>>;

pub(crate) fn find_bot(installed: &InstalledBots, name: &str) -> Result<Arc<dyn AnyBot>, String> {
    installed.get(name).cloned().ok_or_else(|| unknown_name("bot", name, installed.keys()))
}

/// The seats of one bot.
struct Group {
    bot: Arc<dyn AnyBot>,
    /// A memory is `None` while its seat is running.
    memories: BTreeMap<usize, Option<AnyMemory>>,
}

/// By the bot's name, so that finding the next thought costs no more with a thousand seats.
#[derive(Default)]
pub(crate) struct BotSeats(BTreeMap<String, Group>);

impl BotSeats {
    /// The seats of a roster, with their saved memories. A seat without one starts afresh.
    pub(crate) fn read(
        roster: &Roster,
        mut saved: SavedMemories,
        installed: &InstalledBots,
        check: &Checker,
    ) -> Self {
        let mut seats = Self::default();
        for (seat, member) in roster.seats().iter().enumerate() {
            let Some(name) = &member.bot else { continue };
            let (text, place) = (saved.remove(&member.id), check.at("players").at(seat).at("bot"));
            let Some(bot) = place.accept(find_bot(installed, name)) else { continue };
            let place = check.at("bots").at(member.id.as_str());
            let memory = text.and_then(|text| bot.read_memory(text.get(), &place));
            seats.insert(seat, name, bot, memory);
        }
        for player in saved.keys() {
            check.at("bots").at(player.as_str()).error("no bot plays this seat");
        }
        seats
    }

    pub(crate) fn save(&self, roster: &Roster) -> SavedMemories {
        let memories = self.0.values().flat_map(|Group { bot, memories }| {
            memories.iter().filter_map(|(seat, memory)| {
                Some((roster.seats()[*seat].id.clone(), bot.write_memory(memory.as_deref()?)))
            })
        });
        memories.collect()
    }

    pub(crate) fn insert(
        &mut self,
        seat: usize,
        name: &str,
        bot: Arc<dyn AnyBot>,
        memory: Option<AnyMemory>,
    ) {
        let memory = memory.unwrap_or_else(|| bot.empty_memory());
        let group = self.0.entry(name.into()).or_insert(Group { bot, memories: BTreeMap::new() });
        group.memories.insert(seat, Some(memory));
    }

    pub(crate) fn remove(&mut self, seat: usize) {
        self.0.retain(|_, group| {
            group.memories.remove(&seat);
            !group.memories.is_empty()
        });
    }

    /// A seat's bot and its memory, unless it has none or is running.
    pub(crate) fn take(&mut self, seat: usize) -> Option<(Arc<dyn AnyBot>, AnyMemory)> {
        (self.0.values_mut())
            .find_map(|group| Some((group.memories.get_mut(&seat)?.take()?, &group.bot)))
            .map(|(memory, bot)| (bot.clone(), memory))
    }

    pub(crate) fn put_back(&mut self, seat: usize, memory: AnyMemory) {
        if let Some(slot) = self.0.values_mut().find_map(|group| group.memories.get_mut(&seat)) {
            *slot = Some(memory);
        }
    }

    /// The shortest time between two thoughts of one seat.
    pub(crate) fn shortest_interval(&self, rules: &GameRules) -> Option<Millis> {
        self.0.values().map(|group| group.bot.interval(rules)).min()
    }

    /// When a bot next thinks after `time`.
    pub(crate) fn next_thought(&self, time: Millis, rules: &GameRules) -> Option<Millis> {
        self.0.values().map(|group| time.next_multiple(group.bot.interval(rules))).min()
    }

    /// The seats that think at `time`.
    pub(crate) fn due_at(&self, time: Millis, rules: &GameRules) -> Vec<usize> {
        let due = self.0.values().filter(|group| time.floor_to(group.bot.interval(rules)) == time);
        due.flat_map(|group| group.memories.keys().copied()).collect()
    }
}
