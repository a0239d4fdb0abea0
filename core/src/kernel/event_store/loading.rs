//! Builds the events of a game from those of a save.

use super::{
    EventStore, PLAIN_EVENTS,
    inbox::{Inbox, Inboxes, Ring},
    list::{EventList, NewEvent, Reader},
    notable::{ByKind, NotableEvents, OfPlayer},
    notable_in_log,
    saved::{self, Numbered, SavedEvents},
};
use crate::{Checker, GameRules, Millis};

/// A save's events, with what refers to them.
pub(crate) struct SavedStore {
    pub events: SavedEvents,
    pub inboxes: saved::Inboxes,
    /// The first release has none.
    pub notable: Option<saved::NotableEvents>,
}

impl EventStore {
    /// A save without notable events gets those of its own events whose kind `is_notable`.
    pub(crate) fn restore(
        SavedStore { events: SavedEvents(events), inboxes, notable }: SavedStore,
        seats: usize,
        now: Millis,
        rules: &GameRules,
        is_notable: impl Fn(&str) -> bool,
        check: &Checker,
    ) -> Option<Self> {
        let (mut reader, count) = (events.reader(), events.len() as u64);
        let mut are_notable = Vec::new();
        for index in 0..events.len() {
            let event = reader.get(index);
            if event.time_ms > now || !event.fields.starts_with(b"{") {
                check.at("events").at(index).error("it lies in the future, or has no fields");
            }
            are_notable.extend(notable.is_none().then(|| is_notable(event.kind())));
        }
        inboxes.check(seats, count, &check.at("inboxes")).then_some(())?;
        let is_new = notable.is_none();
        let notable = notable.unwrap_or_else(|| notable_among(&inboxes, &are_notable));
        let fits = notable.fits(&inboxes, count);
        check
            .at("notable")
            .ensure(fits, "it does not fit the events and the inboxes")
            .then_some(())?;

        let mut copier = Copier { reader, compresses: count > PLAIN_EVENTS };
        let (inboxes, mut notable) = (copier.inboxes(inboxes), copier.notable(notable));
        if is_new {
            notable.resize(rules.notable_size, notable_in_log(rules));
        }
        Some(Self { inboxes, notable, serial: count, last_seat: 0 })
    }
}

fn numbered(ring: &saved::Ring<u64>) -> impl Iterator<Item = Numbered> {
    (ring.count - ring.kept.len() as u64 + 1..).zip(ring.kept.iter().copied())
}

fn notable_among(inboxes: &saved::Inboxes, are_notable: &[bool]) -> saved::NotableEvents {
    let is_notable = |(_, index): &Numbered| are_notable[*index as usize];
    let of_player = |inbox: &saved::Inbox| saved::OfPlayer {
        own: inbox.own.kept.iter().copied().filter(is_notable).collect(),
        own_counts: Default::default(),
    };
    saved::NotableEvents {
        everyone: Vec::new(),
        players: inboxes.players.iter().map(of_player).collect(),
        host: numbered(&inboxes.host).filter(is_notable).collect(),
    }
}

/// Copies a save's events to the lists that refer to them.
struct Copier<'a> {
    reader: Reader<'a>,
    compresses: bool,
}

impl Copier<'_> {
    fn event(&mut self, index: u64) -> NewEvent<'_> {
        let record = self.reader.get(index as usize);
        NewEvent { record, serial: index, compresses: self.compresses }
    }

    fn ring(
        &mut self,
        count: u64,
        dropped: u64,
        events: impl IntoIterator<Item = Numbered>,
    ) -> Ring {
        let mut kept = EventList::after_number(dropped);
        events.into_iter().for_each(|(number, index)| kept.push(number, self.event(index)));
        Ring { count, kept }
    }

    fn inboxes(&mut self, saved::Inboxes { everyone, players, host }: saved::Inboxes) -> Inboxes {
        let [everyone, host] = [everyone, host].map(|it| self.ring(it.count, 0, numbered(&it)));
        let inbox = |saved::Inbox { missed, dropped, own }| Inbox {
            missed,
            own: self.ring(own.count, dropped, own.kept),
        };
        Inboxes { everyone, players: players.into_iter().map(inbox).collect(), host }
    }

    fn by_kind(&mut self, events: Vec<Numbered>) -> ByKind {
        let mut lists = ByKind::default();
        events.into_iter().for_each(|(number, index)| lists.push(number, self.event(index)));
        lists
    }

    fn notable(&mut self, saved: saved::NotableEvents) -> NotableEvents {
        let [everyone, host] = [saved.everyone, saved.host].map(|events| self.by_kind(events));
        let player =
            |saved::OfPlayer { own, own_counts }| OfPlayer { own: self.by_kind(own), own_counts };
        NotableEvents::new(everyone, saved.players.into_iter().map(player).collect(), host)
    }
}
