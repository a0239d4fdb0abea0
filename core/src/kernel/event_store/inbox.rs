//! The players' inboxes and the host's log.
//!
//! An event for everyone is stored once, in a shared list, and is merged into an inbox when that is
//! read. The gaps in the numbers of a player's own events show where the shared ones go.

use super::{
    list::{EventList, NewEvent},
    notable::InboxCounts,
};
use crate::{Actor, Entry, GameRules, Roster};

/// The newest of a run of events.
#[derive(Clone, Default)]
pub(super) struct Ring {
    /// How many there have ever been.
    pub count: u64,
    pub kept: EventList,
}

impl Ring {
    /// Returns its number.
    #[inline]
    fn add(&mut self, event: NewEvent<'_>, size: u32) -> u64 {
        self.count += 1;
        if size > 0 {
            self.kept.push(self.count, event);
        }
        self.kept.trim(size as usize);
        self.count
    }
}

#[derive(Clone)]
pub(super) struct Inbox {
    /// Events for everyone that came before this player joined.
    pub missed: u64,
    /// Own events, with their numbers in the inbox.
    pub own: Ring,
}

#[derive(Clone, Default)]
pub(crate) struct Inboxes {
    pub(super) everyone: Ring,
    /// By seat.
    pub(super) players: Vec<Inbox>,
    pub(super) host: Ring,
}

impl Inboxes {
    /// Gives the next seat its inbox.
    pub(super) fn open(&mut self) {
        self.players.push(Inbox { missed: self.everyone.count, own: Ring::default() });
    }

    /// Empties a removed player's inbox.
    pub(super) fn close(&mut self, seat: usize) {
        self.players[seat].own.kept.trim(0);
    }

    /// Returns its number in the host's log.
    #[inline]
    pub(super) fn add_to_log(&mut self, event: NewEvent<'_>, rules: &GameRules) -> u64 {
        self.host.add(event, rules.host_log_size)
    }

    /// Returns its number among the events for everyone.
    pub(super) fn add_broadcast(&mut self, event: NewEvent<'_>, rules: &GameRules) -> u64 {
        self.everyone.add(event, rules.inbox_size)
    }

    /// Returns its number in that inbox, unless the audience has named the player twice.
    #[inline]
    pub(super) fn add_own(
        &mut self,
        seat: usize,
        event: NewEvent<'_>,
        rules: &GameRules,
    ) -> Option<u64> {
        let seq = self.last_seq_of(Some(seat)) + 1;
        let inbox = &mut self.players[seat];
        if inbox.own.kept.newest_head().is_some_and(|last| last.serial == event.serial) {
            return None;
        }
        inbox.own.count += 1;
        inbox.own.kept.push(seq, event);
        inbox.own.kept.trim(rules.inbox_size as usize);
        Some(seq)
    }

    #[inline]
    pub(super) fn counts(&self, seat: usize) -> InboxCounts {
        InboxCounts { own: self.players[seat].own.count, missed: self.players[seat].missed }
    }

    pub(super) fn resize(&mut self, rules: &GameRules) {
        self.host.kept.trim(rules.host_log_size as usize);
        self.everyone.kept.trim(rules.inbox_size as usize);
        self.players.iter_mut().for_each(|inbox| inbox.own.kept.trim(rules.inbox_size as usize));
    }

    /// The number of the reader's newest event, or `None` if it is not on the roster.
    pub(crate) fn last_seq(&self, reader: &Actor, roster: &Roster) -> Option<u64> {
        let Some(player) = reader.player() else { return Some(self.host.count) };
        roster.get(player)?;
        Some(self.last_seq_of(roster.seat(player)))
    }

    /// `seat` is `None` for the host.
    #[inline]
    pub(super) fn last_seq_of(&self, seat: Option<usize>) -> u64 {
        let Some(inbox) = seat.map(|seat| &self.players[seat]) else { return self.host.count };
        inbox.own.count + self.everyone.count - inbox.missed
    }

    /// The events numbered above `after` that are still kept, oldest first. `seat` is `None` for
    /// the host.
    pub(crate) fn read(&self, seat: Option<usize>, after: u64, rules: &GameRules) -> Vec<Entry> {
        let Some(inbox) = seat.map(|seat| &self.players[seat]) else {
            return self.host.kept.after(after);
        };
        let last = self.last_seq_of(seat);
        let after = after
            .max(inbox.own.kept.newest_dropped())
            .max(last.saturating_sub(rules.inbox_size.into()));
        let mut own = inbox.own.kept.after(after);
        let mut shared = self.everyone.kept.newest(last.saturating_sub(after) as usize - own.len());
        let mut entries = Vec::from_iter((after.saturating_add(1)..=last).rev().map_while(|seq| {
            let entry = own.pop_if(|entry| entry.seq == seq).or_else(|| shared.pop())?;
            Some(entry.numbered(seq))
        }));
        entries.reverse();
        entries
    }
}
