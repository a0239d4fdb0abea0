//! The players' inboxes and the host's log.
//!
//! An event for everyone is stored once, in a shared list, and is merged into an inbox when that is
//! read. The gaps in the numbers of a player's own events show where the shared ones go.

use std::{collections::VecDeque, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{event::Record, notable::InboxCounts};
use crate::{Actor, Checker, Entry, GameRules, Roster, limits};

/// The newest of a numbered run of events.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ring<T> {
    /// How many there have ever been.
    count: u64,
    kept: VecDeque<T>,
}

impl<T> Ring<T> {
    fn new() -> Self {
        Self { count: 0, kept: VecDeque::new() }
    }

    fn push(&mut self, item: T) {
        self.count += 1;
        self.kept.push_back(item);
    }

    /// Returns the newest of those that it dropped.
    fn trim(&mut self, size: u32) -> Option<T> {
        let excess = self.kept.len().saturating_sub(size as usize);
        self.kept.drain(..excess).next_back()
    }

    fn map<U>(&self, change: impl FnMut(&T) -> Option<U>) -> Option<Ring<U>> {
        Some(Ring { count: self.count, kept: self.kept.iter().map(change).collect::<Option<_>>()? })
    }

    fn is_valid(&self) -> bool {
        (self.kept.len() as u64..=limits::INTEGER / 4).contains(&self.count)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Inbox<R> {
    /// Events for everyone that came before this player joined.
    missed: u64,
    /// The number of the newest own event that has been dropped.
    dropped: u64,
    /// Own events with their numbers.
    own: Ring<(u64, R)>,
}

impl<R> Inbox<R> {
    fn map<U>(&self, mut change: impl FnMut(&R) -> Option<U>) -> Option<Inbox<U>> {
        let own = self.own.map(|(seq, record)| Some((*seq, change(record)?)))?;
        Some(Inbox { missed: self.missed, dropped: self.dropped, own })
    }

    fn trim(&mut self, size: u32) {
        if let Some((seq, _)) = self.own.trim(size) {
            self.dropped = seq;
        }
    }
}

/// `R` is how an event is referred to: a pointer in memory, an index in a save.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Inboxes<R = Arc<Record>> {
    everyone: Ring<R>,
    /// By seat.
    players: Vec<Inbox<R>>,
    host: Ring<R>,
}

impl<R> Inboxes<R> {
    pub(super) fn map<U>(&self, mut change: impl FnMut(&R) -> Option<U>) -> Option<Inboxes<U>> {
        let everyone = self.everyone.map(&mut change)?;
        let players = self.players.iter().map(|inbox| inbox.map(&mut change));
        let players = players.collect::<Option<_>>()?;
        Some(Inboxes { everyone, players, host: self.host.map(change)? })
    }

    fn last_of(&self, inbox: &Inbox<R>) -> u64 {
        inbox.own.count + self.everyone.count - inbox.missed
    }
}

impl Inboxes {
    pub(super) fn new() -> Self {
        Self { everyone: Ring::new(), players: Vec::new(), host: Ring::new() }
    }

    /// Gives the next seat its inbox.
    pub(super) fn open(&mut self) {
        self.players.push(Inbox { missed: self.everyone.count, dropped: 0, own: Ring::new() });
    }

    /// Empties a removed player's inbox.
    pub(super) fn close(&mut self, seat: usize) {
        self.players[seat].trim(0);
    }

    /// Returns its number in the host's log.
    pub(super) fn add_to_log(&mut self, record: &Arc<Record>, rules: &GameRules) -> u64 {
        self.host.push(record.clone());
        self.host.trim(rules.host_log_size);
        self.host.count
    }

    /// Returns its number among the events for everyone.
    pub(super) fn add_broadcast(&mut self, record: &Arc<Record>, rules: &GameRules) -> u64 {
        self.everyone.push(record.clone());
        self.everyone.trim(rules.inbox_size);
        self.everyone.count
    }

    /// Returns its number in that inbox, unless the audience has named the player twice.
    pub(super) fn add_own(
        &mut self,
        seat: usize,
        record: &Arc<Record>,
        rules: &GameRules,
    ) -> Option<u64> {
        let seq = self.last_of(&self.players[seat]) + 1;
        let inbox = &mut self.players[seat];
        if inbox.own.kept.back().is_some_and(|(_, last)| Arc::ptr_eq(last, record)) {
            return None;
        }
        inbox.own.push((seq, record.clone()));
        inbox.trim(rules.inbox_size);
        Some(seq)
    }

    pub(super) fn counts(&self, seat: usize) -> InboxCounts {
        InboxCounts { own: self.players[seat].own.count, missed: self.players[seat].missed }
    }

    pub(super) fn broadcasts(&self) -> u64 {
        self.everyone.count
    }

    /// The host's log and each player's own events, each with the reader's seat and its number.
    pub(super) fn own_events(&self) -> impl Iterator<Item = (Option<usize>, u64, &Arc<Record>)> {
        let first = self.host.count - self.host.kept.len() as u64 + 1;
        let logged = (first..).zip(&self.host.kept).map(|(seq, record)| (None, seq, record));
        logged.chain(self.players.iter().enumerate().flat_map(|(seat, inbox)| {
            inbox.own.kept.iter().map(move |(seq, record)| (Some(seat), *seq, record))
        }))
    }

    pub(super) fn resize(&mut self, rules: &GameRules) {
        self.host.trim(rules.host_log_size);
        self.everyone.trim(rules.inbox_size);
        self.players.iter_mut().for_each(|inbox| inbox.trim(rules.inbox_size));
    }

    /// The number of the reader's newest event, or `None` if it is not on the roster.
    pub(crate) fn last_seq(&self, reader: &Actor, roster: &Roster) -> Option<u64> {
        let Some(player) = reader.player() else { return Some(self.host.count) };
        roster.get(player)?;
        Some(self.last_seq_of(roster.seat(player)))
    }

    /// `seat` is `None` for the host.
    pub(super) fn last_seq_of(&self, seat: Option<usize>) -> u64 {
        seat.map_or(self.host.count, |seat| self.last_of(&self.players[seat]))
    }

    /// The events numbered above `after` that are still kept, oldest first. `seat` is `None` for
    /// the host.
    pub(crate) fn read(&self, seat: Option<usize>, after: u64, rules: &GameRules) -> Vec<Entry> {
        let entry = |(seq, record): (u64, &Arc<Record>)| Entry { seq, record: record.clone() };
        let down_from = |last: u64| (after.saturating_add(1)..=last).rev();
        let mut entries: Vec<Entry> = match seat {
            None => {
                down_from(self.host.count).zip(self.host.kept.iter().rev()).map(entry).collect()
            }
            Some(seat) => {
                let inbox = &self.players[seat];
                let mut own = inbox.own.kept.iter().rev().peekable();
                let mut shared = self.everyone.kept.iter().rev();
                down_from(self.last_of(inbox))
                    .take(rules.inbox_size as usize)
                    .take_while(|seq| *seq > inbox.dropped)
                    .map_while(|seq| match own.next_if(|(number, _)| *number == seq) {
                        Some((_, record)) => Some((seq, record)),
                        None => Some((seq, shared.next()?)),
                    })
                    .map(entry)
                    .collect()
            }
        };
        entries.reverse();
        entries
    }

    /// What the state hash covers: everything but the host's log.
    pub(super) fn hashed(&self) -> impl Serialize {
        let hash = |record: &Arc<Record>| Some(record.hash());
        let players = self.players.iter().map(|inbox| inbox.map(hash));
        (self.everyone.map(hash), Vec::from_iter(players))
    }

    pub(super) fn restore(
        events: &[Arc<Record>],
        saved: &Inboxes<usize>,
        seats: usize,
        check: &Checker,
    ) -> Option<Self> {
        let errors = check.errors();
        let is_valid = saved.everyone.is_valid() && saved.host.is_valid();
        check.ensure(is_valid, "a count does not fit the events kept").then_some(())?;
        check.ensure(saved.players.len() == seats, "there is not one inbox for each player");
        for (seat, inbox) in saved.players.iter().enumerate() {
            let is_valid = inbox.own.is_valid() && inbox.missed <= saved.everyone.count && {
                let numbers = inbox.own.kept.iter().map(|(seq, _)| *seq);
                let end = saved.last_of(inbox) + 1;
                [inbox.dropped].into_iter().chain(numbers).chain([end]).is_sorted_by(|a, b| a < b)
            };
            if !is_valid {
                check.at("players").at(seat).error("its events are not numbered in order");
            }
        }
        let inboxes = saved.map(|index| events.get(*index).cloned());
        check.ensure(inboxes.is_some(), "it refers to an event that is not in the save");
        inboxes.filter(|_| check.errors() == errors)
    }
}
