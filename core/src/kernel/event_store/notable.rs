//! The notable events of each player and of the host, kept where routine ones cannot displace them.
//!
//! A notable event for everyone is stored once. Its number in a player's inbox depends on how many
//! own events that player had by then, so a player's next own event notes that count.

use std::collections::VecDeque;

use super::list::{EventList, NewEvent};
use crate::Entry;

/// How many notable events for everyone are kept.
const BROADCASTS_KEPT: u32 = 100;

/// A list for each kind of event.
#[derive(Clone, Default)]
pub(super) struct ByKind(Vec<(Box<[u8]>, EventList)>);

impl ByKind {
    pub(super) fn push(&mut self, number: u64, event: NewEvent<'_>) {
        let index = self.0.iter().position(|(kind, _)| **kind == *event.record.kind);
        let index = index.unwrap_or_else(|| {
            self.0.reserve_exact(1);
            self.0.push((event.record.kind.into(), EventList::default()));
            self.0.len() - 1
        });
        self.0[index].1.push(number, event);
    }

    pub(super) fn lists(&self) -> impl Iterator<Item = &EventList> {
        self.0.iter().map(|(_, list)| list)
    }

    /// Drops the oldest events of the most numerous kind. So an opponent that can cause many of one
    /// kind, such as declarations of war, displaces no others.
    fn trim(&mut self, size: u32) {
        for _ in size as usize..self.lists().map(EventList::len).sum() {
            let lists = self.0.iter_mut().map(|(_, list)| list).filter(|list| list.len() > 0);
            if let Some(list) = lists.max_by_key(|list| (list.len(), !list.head(0).number)) {
                list.trim(list.len() - 1);
            }
        }
    }

    fn after(&self, after: u64) -> impl Iterator<Item = Entry> {
        self.lists().flat_map(move |list| list.after(after))
    }
}

#[derive(Clone, Default)]
pub(super) struct NotableEvents {
    /// Numbered among all events for everyone.
    everyone: ByKind,
    /// The numbers in `everyone`, in order.
    broadcasts: Vec<u64>,
    /// By seat.
    pub players: Vec<OfPlayer>,
    pub host: ByKind,
}

#[derive(Clone, Default)]
pub(super) struct OfPlayer {
    pub own: ByKind,
    /// `(n, count)`: the player had `count` own events when the kept broadcasts up to `n` came.
    pub own_counts: VecDeque<(u64, u64)>,
}

/// Where a player's inbox stands.
#[derive(Clone, Copy)]
pub(super) struct InboxCounts {
    /// Its own events so far.
    pub own: u64,
    /// Events for everyone that came before it joined.
    pub missed: u64,
}

impl NotableEvents {
    pub(super) fn new(everyone: ByKind, players: Vec<OfPlayer>, host: ByKind) -> Self {
        Self { broadcasts: numbers(&everyone), everyone, players, host }
    }

    pub(super) fn everyone(&self) -> &ByKind {
        &self.everyone
    }

    pub(super) fn open(&mut self) {
        self.players.push(OfPlayer::default());
    }

    pub(super) fn close(&mut self, seat: usize) {
        self.players[seat].own = ByKind::default();
    }

    pub(super) fn add_broadcast(&mut self, number: u64, event: NewEvent<'_>) {
        self.everyone.push(number, event);
        self.everyone.trim(BROADCASTS_KEPT);
        self.broadcasts = numbers(&self.everyone);
    }

    /// `seat` is `None` for the host.
    pub(super) fn add(&mut self, seat: Option<usize>, seq: u64, event: NewEvent<'_>, size: u32) {
        let list = seat.map_or(&mut self.host, |seat| &mut self.players[seat].own);
        list.push(seq, event);
        list.trim(size);
    }

    /// Call it before each own event of a player, notable or not.
    #[inline]
    pub(super) fn note_own_count(&mut self, seat: usize, inbox: InboxCounts) {
        let Some(&newest) = self.broadcasts.last() else { return };
        let (everyone, counts) = (&self.broadcasts, &mut self.players[seat].own_counts);
        if newest > counts.back().map_or(inbox.missed, |(noted, _)| *noted) {
            let mut previous = 0;
            counts.retain(|(noted, _)| {
                let after = std::mem::replace(&mut previous, *noted);
                let first = everyone.get(everyone.partition_point(|number| *number <= after));
                first.is_some_and(|number| number <= noted)
            });
            counts.push_back((newest, inbox.own));
        }
    }

    pub(super) fn resize(&mut self, player_size: u32, host_size: u32) {
        self.players.iter_mut().for_each(|player| player.own.trim(player_size));
        self.host.trim(host_size);
    }

    /// Those of a player, or of the host, that are numbered above `after`, oldest first.
    pub(super) fn read(&self, reader: Option<(usize, InboxCounts)>, after: u64) -> Vec<Entry> {
        let own = reader.map_or(&self.host, |(seat, _)| &self.players[seat].own);
        let mut entries = Vec::from_iter(own.after(after));
        if let Some((seat, inbox)) = reader {
            let counts = &self.players[seat].own_counts;
            for entry in self.everyone.after(inbox.missed) {
                let noted = counts.get(counts.partition_point(|(noted, _)| *noted < entry.seq));
                let seq = noted.map_or(inbox.own, |(_, count)| *count) + entry.seq - inbox.missed;
                entries.extend((seq > after).then(|| entry.numbered(seq)));
            }
        }
        entries.sort_by_key(Entry::seq);
        entries
    }
}

fn numbers(events: &ByKind) -> Vec<u64> {
    let mut numbers = Vec::from_iter(events.lists().flat_map(EventList::heads).map(|it| it.number));
    numbers.sort_unstable();
    numbers
}
