//! All the events that a game keeps: the inboxes, the host's log, and the notable ones.

mod inbox;
mod list;
mod loading;
mod notable;
pub(crate) mod saved;
mod saving;

use std::collections::BTreeMap;

use inbox::Inboxes;
use list::NewEvent;
pub(crate) use loading::SavedStore;
use notable::NotableEvents;

use super::event::{Filing, Record};
use crate::{Audience, GameRules, PlayerId, Roster, Standing, requests::Digest};

/// Up to this many events take about 15 MB, which is not worth the time of compressing them.
const PLAIN_EVENTS: u64 = 100_000;

/// A clone shares nearly all of its memory.
#[derive(Clone, Default)]
pub(crate) struct EventStore {
    inboxes: Inboxes,
    notable: NotableEvents,
    /// That of the next event.
    serial: u64,
    /// Where the last event for a player went. A sample has many for one player in a row.
    last_seat: usize,
}

impl EventStore {
    pub(crate) fn new(seats: usize) -> Self {
        let mut store = Self::default();
        (0..seats).for_each(|_| store.open());
        store
    }

    pub(crate) fn inboxes(&self) -> &Inboxes {
        &self.inboxes
    }

    /// Gives the next seat its inbox.
    pub(crate) fn open(&mut self) {
        self.inboxes.open();
        self.notable.open();
    }

    /// Drops a removed player's events.
    pub(crate) fn close(&mut self, seat: usize) {
        self.inboxes.close(seat);
        self.notable.close(seat);
    }

    #[inline]
    pub(crate) fn file(
        &mut self,
        filing: &Filing,
        record: Record<'_>,
        roster: &Roster,
        rules: &GameRules,
    ) {
        let (Filing { kind, audience, is_notable, .. }, serial) = (filing, self.serial);
        self.serial += 1;
        let for_room =
            |room: u64| NewEvent { record, serial, compresses: serial.min(room) > PLAIN_EVENTS };
        if kind.of_record {
            let event = for_room(rules.host_log_size.into());
            let seq = self.inboxes.add_to_log(event, rules);
            if *is_notable {
                self.notable.add(None, seq, event, notable_in_log(rules));
            }
        }
        let event = for_room(roster.seats().len() as u64 * u64::from(rules.inbox_size));
        if *audience == Audience::Everyone {
            let number = self.inboxes.add_broadcast(event, rules);
            if *is_notable {
                self.notable.add_broadcast(number, event);
            }
        }
        for player in audience.named() {
            let Some(seat) = self.seat_of(player, roster) else { continue };
            self.notable.note_own_count(seat, self.inboxes.counts(seat));
            if let Some(seq) = self.inboxes.add_own(seat, event, rules).filter(|_| *is_notable) {
                self.notable.add(Some(seat), seq, event, rules.notable_size);
            }
        }
    }

    /// The seat of a player that has not been removed.
    #[inline]
    fn seat_of(&mut self, player: &PlayerId, roster: &Roster) -> Option<usize> {
        if roster.seats().get(self.last_seat).is_none_or(|member| member.id != *player) {
            self.last_seat = roster.seat(player)?;
        }
        Some(self.last_seat).filter(|seat| roster.seats()[*seat].standing != Standing::Removed)
    }

    pub(crate) fn resize(&mut self, rules: &GameRules) {
        self.inboxes.resize(rules);
        self.notable.resize(rules.notable_size, notable_in_log(rules));
    }

    /// What a player, or the host for `None`, has received after the event numbered `after`.
    pub(crate) fn digest(&self, seat: Option<usize>, after: u64, rules: &GameRules) -> Digest {
        let notable = self.notable.read(seat.map(|seat| (seat, self.inboxes.counts(seat))), after);
        let mut routine = BTreeMap::<String, u64>::new();
        for entry in self.inboxes.read(seat, after, rules) {
            if notable.binary_search_by_key(&entry.seq, |it| it.seq).is_err() {
                *routine.entry(entry.kind().to_owned()).or_default() += 1;
            }
        }
        let last_seq = self.inboxes.last_seq_of(seat);
        let kept = notable.len() as u64 + routine.values().sum::<u64>();
        Digest {
            notable,
            routine,
            not_kept: last_seq.saturating_sub(after).saturating_sub(kept),
            last_seq,
        }
    }
}

/// A host that keeps no log keeps no notable events either.
fn notable_in_log(rules: &GameRules) -> u32 {
    rules.notable_size.min(rules.host_log_size)
}
