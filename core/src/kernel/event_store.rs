//! All the events that a game keeps: the inboxes, the host's log, and the notable ones.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::{
    event::{Filing, Record},
    inbox::Inboxes,
    notable::NotableEvents,
};
use crate::{Audience, Checker, GameRules, Millis, Roster, Standing, requests::Digest};

pub(crate) struct EventStore {
    inboxes: Inboxes,
    notable: NotableEvents,
}

/// Each event once, and the rest as indices into that list.
pub(crate) struct SavedEvents {
    pub events: Vec<Arc<Record>>,
    pub inboxes: Inboxes<usize>,
    /// The first release has none.
    pub notable: Option<NotableEvents<usize>>,
}

impl EventStore {
    pub(crate) fn new(seats: usize) -> Self {
        let mut store = Self { inboxes: Inboxes::new(), notable: NotableEvents::new() };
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

    pub(crate) fn file(&mut self, filing: &Filing, roster: &Roster, rules: &GameRules) {
        let Filing { record, audience, of_record, is_notable, .. } = filing;
        if *of_record {
            let seq = self.inboxes.add_to_log(record, rules);
            if *is_notable {
                self.notable.add(None, seq, record, notable_in_log(rules));
            }
        }
        if *audience == Audience::Everyone {
            let number = self.inboxes.add_broadcast(record, rules);
            if *is_notable {
                self.notable.add_broadcast(number, record);
            }
        }
        let seats = audience.named().iter().filter_map(|player| roster.seat(player));
        for seat in seats.filter(|&seat| roster.seats()[seat].standing != Standing::Removed) {
            self.notable.note_own_count(seat, self.inboxes.counts(seat));
            if let Some(seq) = self.inboxes.add_own(seat, record, rules).filter(|_| *is_notable) {
                self.notable.add(Some(seat), seq, record, rules.notable_size);
            }
        }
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

    /// What the state hash covers: everything but the host's events.
    pub(crate) fn hashed(&self) -> impl Serialize {
        let notable = self.notable.map(|record| Some(record.hash()));
        (self.inboxes.hashed(), notable.map(NotableEvents::without_host))
    }

    pub(crate) fn save(&self) -> SavedEvents {
        let (mut events, mut indices) = (Vec::new(), BTreeMap::new());
        let mut index_of = |record: &Arc<Record>| {
            Some(*indices.entry(Arc::as_ptr(record)).or_insert_with(|| {
                events.push(record.clone());
                events.len() - 1
            }))
        };
        let inboxes = self.inboxes.map(&mut index_of).expect("every event was given an index");
        let notable = self.notable.map(index_of);
        SavedEvents { events, inboxes, notable }
    }

    /// A save without notable events gets those of its own events whose kind `is_notable`.
    pub(crate) fn restore(
        SavedEvents { events, inboxes, notable }: SavedEvents,
        seats: usize,
        now: Millis,
        rules: &GameRules,
        is_notable: impl Fn(&str) -> bool,
        check: &Checker,
    ) -> Option<Self> {
        for (index, event) in events.iter().enumerate() {
            if event.time_ms > now || !event.fields.get().starts_with('{') {
                check.at("events").at(index).error("it lies in the future, or has no fields");
            }
        }
        let inboxes = Inboxes::restore(&events, &inboxes, seats, &check.at("inboxes"))?;
        let Some(saved) = notable else {
            let mut notable = NotableEvents::new();
            (0..seats).for_each(|_| notable.open());
            for (seat, seq, record) in inboxes.own_events().filter(|(.., it)| is_notable(&it.kind))
            {
                notable.add(seat, seq, record, u32::MAX);
            }
            notable.resize(rules.notable_size, notable_in_log(rules));
            return Some(Self { inboxes, notable });
        };
        let counts = Vec::from_iter((0..seats).map(|seat| inboxes.counts(seat)));
        let fits = saved.fits(&counts, inboxes.broadcasts(), inboxes.last_seq_of(None));
        let notable = saved.map(|index| events.get(*index).cloned()).filter(|_| fits);
        check.at("notable").ensure(notable.is_some(), "it does not fit the events and the inboxes");
        Some(Self { inboxes, notable: notable? })
    }
}

/// A host that keeps no log keeps no notable events either.
fn notable_in_log(rules: &GameRules) -> u32 {
    rules.notable_size.min(rules.host_log_size)
}
