//! The notable events of each player and of the host, kept where routine ones cannot displace them.
//!
//! A notable event for everyone is stored once. Its number in a player's inbox depends on how many
//! own events that player had by then, so a player's next own event notes that count.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{Entry, kernel::event::Record};

/// How many notable events for everyone are kept.
const BROADCASTS_KEPT: u32 = 100;

/// Events with their numbers, oldest first.
type Numbered<R> = VecDeque<(u64, R)>;

/// `R` is how an event is referred to: a pointer in memory, an index in a save.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NotableEvents<R = Arc<Record>> {
    /// Numbered among all events for everyone.
    everyone: Numbered<R>,
    /// By seat.
    players: Vec<OfPlayer<R>>,
    host: Numbered<R>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OfPlayer<R> {
    own: Numbered<R>,
    /// `(n, count)`: the player had `count` own events when the kept broadcasts up to `n` came.
    own_counts: VecDeque<(u64, u64)>,
}

/// Where a player's inbox stands.
#[derive(Clone, Copy)]
pub(super) struct InboxCounts {
    /// Its own events so far.
    pub own: u64,
    /// Events for everyone that came before it joined.
    pub missed: u64,
}

impl<R> NotableEvents<R> {
    pub(super) fn new() -> Self {
        Self { everyone: VecDeque::new(), players: Vec::new(), host: VecDeque::new() }
    }

    pub(super) fn map<U>(
        &self,
        mut change: impl FnMut(&R) -> Option<U>,
    ) -> Option<NotableEvents<U>> {
        let mut list = |list: &Numbered<R>| -> Option<Numbered<U>> {
            list.iter().map(|(number, record)| Some((*number, change(record)?))).collect()
        };
        let everyone = list(&self.everyone)?;
        let players = self.players.iter().map(|player| {
            Some(OfPlayer { own: list(&player.own)?, own_counts: player.own_counts.clone() })
        });
        let players = players.collect::<Option<_>>()?;
        Some(NotableEvents { everyone, players, host: list(&self.host)? })
    }

    pub(super) fn without_host(self) -> Self {
        Self { host: VecDeque::new(), ..self }
    }

    /// Whether it fits inboxes with these counts, after `broadcasts` events for everyone and
    /// `logged` for the host.
    pub(super) fn fits(&self, inboxes: &[InboxCounts], broadcasts: u64, logged: u64) -> bool {
        let fits = |(player, inbox): (&OfPlayer<R>, &InboxCounts)| {
            let counts = player.own_counts.iter().map(|(_, count)| *count);
            rises_to(&player.own, inbox.own + broadcasts - inbox.missed)
                && rises_to(&player.own_counts, broadcasts)
                && counts.chain([inbox.own]).is_sorted()
        };
        rises_to(&self.everyone, broadcasts)
            && rises_to(&self.host, logged)
            && self.players.len() == inboxes.len()
            && self.players.iter().zip(inboxes).all(fits)
    }
}

impl NotableEvents {
    pub(super) fn open(&mut self) {
        self.players.push(OfPlayer { own: VecDeque::new(), own_counts: VecDeque::new() });
    }

    pub(super) fn close(&mut self, seat: usize) {
        self.players[seat].own.clear();
    }

    pub(super) fn add_broadcast(&mut self, number: u64, record: &Arc<Record>) {
        self.everyone.push_back((number, record.clone()));
        trim(&mut self.everyone, BROADCASTS_KEPT);
    }

    /// `seat` is `None` for the host.
    pub(super) fn add(&mut self, seat: Option<usize>, seq: u64, record: &Arc<Record>, size: u32) {
        let list = seat.map_or(&mut self.host, |seat| &mut self.players[seat].own);
        list.push_back((seq, record.clone()));
        trim(list, size);
    }

    /// Call it before each own event of a player, notable or not.
    pub(super) fn note_own_count(&mut self, seat: usize, inbox: InboxCounts) {
        let (everyone, counts) = (&self.everyone, &mut self.players[seat].own_counts);
        let Some((newest, _)) = everyone.back() else { return };
        if *newest > counts.back().map_or(inbox.missed, |(noted, _)| *noted) {
            let mut previous = 0;
            counts.retain(|(noted, _)| {
                let after = std::mem::replace(&mut previous, *noted);
                let first = everyone.get(everyone.partition_point(|(number, _)| *number <= after));
                first.is_some_and(|(number, _)| number <= noted)
            });
            counts.push_back((*newest, inbox.own));
        }
    }

    pub(super) fn resize(&mut self, player_size: u32, host_size: u32) {
        self.players.iter_mut().for_each(|player| trim(&mut player.own, player_size));
        trim(&mut self.host, host_size);
    }

    /// Those of a player, or of the host, that are numbered above `after`, oldest first.
    pub(super) fn read(&self, reader: Option<(usize, InboxCounts)>, after: u64) -> Vec<Entry> {
        let entry =
            |(seq, record): &(u64, Arc<Record>)| Entry { seq: *seq, record: record.clone() };
        let own = reader.map_or(&self.host, |(seat, _)| &self.players[seat].own);
        let mut entries = Vec::from_iter(own.iter().map(entry));
        if let Some((seat, inbox)) = reader {
            let counts = &self.players[seat].own_counts;
            for (number, record) in self.everyone.iter().filter(|(it, _)| *it > inbox.missed) {
                let noted = counts.get(counts.partition_point(|(noted, _)| noted < number));
                let seq = noted.map_or(inbox.own, |(_, count)| *count) + number - inbox.missed;
                entries.push(Entry { seq, record: record.clone() });
            }
        }
        entries.retain(|entry| entry.seq > after);
        entries.sort_by_key(Entry::seq);
        entries
    }
}

/// Drops the oldest events of the most numerous kind. So an opponent that can cause many of one
/// kind, such as declarations of war, displaces no others.
fn trim(list: &mut Numbered<Arc<Record>>, size: u32) {
    let excess = list.len().saturating_sub(size as usize);
    if excess == 0 {
        return;
    }
    let mut by_kind = BTreeMap::<&str, VecDeque<u64>>::new();
    for (seq, record) in list.iter() {
        by_kind.entry(&record.kind).or_default().push_back(*seq);
    }
    let mut dropped = Vec::from_iter((0..excess).filter_map(|_| {
        let order = |seqs: &&mut VecDeque<u64>| (seqs.len(), seqs.front().map(|seq| !seq));
        by_kind.values_mut().max_by_key(order)?.pop_front()
    }));
    dropped.sort_unstable();
    list.retain(|(seq, _)| dropped.binary_search(seq).is_err());
}

/// Whether the numbers rise, from 1 or more to at most `last`.
fn rises_to<T>(list: &Numbered<T>, last: u64) -> bool {
    let numbers = list.iter().map(|(number, _)| *number);
    [0].into_iter().chain(numbers).chain([last + 1]).is_sorted_by(|a, b| a < b)
}
