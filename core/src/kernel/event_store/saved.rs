//! The events in a save: each once in `events`, and the inboxes as indices into that list.

use std::{borrow::Cow, collections::VecDeque, fmt};

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::value::RawValue;

use super::{
    PLAIN_EVENTS,
    list::{EventList, NewEvent},
};
use crate::{Checker, Millis, kernel::event, limits};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record<'a, Fields> {
    pub time_ms: Millis,
    pub kind: Cow<'a, str>,
    pub fields: Fields,
}

/// A save's `events`. They are packed as they are read, since they are most of a long game.
pub(crate) struct SavedEvents(pub(super) EventList);

impl<'de> Deserialize<'de> for SavedEvents {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = SavedEvents;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a sequence")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut seq: A) -> Result<SavedEvents, A::Error> {
                let mut list = EventList::default();
                while let Some(saved) = seq.next_element::<Record<'_, Box<RawValue>>>()? {
                    let (kind, fields) = (saved.kind.as_bytes(), saved.fields.get().as_bytes());
                    let record = event::Record { time_ms: saved.time_ms, kind, fields };
                    let serial = list.len() as u64;
                    list.push(
                        serial,
                        NewEvent { record, serial, compresses: serial > PLAIN_EVENTS },
                    );
                }
                Ok(SavedEvents(list))
            }
        }

        deserializer.deserialize_seq(Visitor)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ring<T> {
    pub count: u64,
    pub kept: Vec<T>,
}

impl<T> Ring<T> {
    fn is_valid(&self) -> bool {
        (self.kept.len() as u64..=limits::INTEGER / 4).contains(&self.count)
    }
}

/// An event's number, and its index. The state hash has the event's hash in place of its index.
pub(super) type Numbered = (u64, u64);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Inbox {
    pub missed: u64,
    pub dropped: u64,
    pub own: Ring<Numbered>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Inboxes {
    pub(super) everyone: Ring<u64>,
    pub(super) players: Vec<Inbox>,
    pub(super) host: Ring<u64>,
}

impl Inboxes {
    /// Whether they fit a game with so many seats and events. If not, that is reported.
    pub(super) fn check(&self, seats: usize, events: u64, check: &Checker) -> bool {
        let errors = check.errors();
        let is_valid = self.everyone.is_valid() && self.host.is_valid();
        if !check.ensure(is_valid, "a count does not fit the events kept") {
            return false;
        }
        check.ensure(self.players.len() == seats, "there is not one inbox for each player");
        for (seat, inbox) in self.players.iter().enumerate() {
            let is_valid = inbox.own.is_valid() && inbox.missed <= self.everyone.count && {
                let numbers = inbox.own.kept.iter().map(|(seq, _)| *seq);
                let end = self.last_of(inbox) + 1;
                [inbox.dropped].into_iter().chain(numbers).chain([end]).is_sorted_by(|a, b| a < b)
            };
            if !is_valid {
                check.at("players").at(seat).error("its events are not numbered in order");
            }
        }
        let own = self.players.iter().flat_map(|inbox| &inbox.own.kept).map(|(_, index)| index);
        let is_saved = own.chain(&self.everyone.kept).chain(&self.host.kept).all(|it| *it < events);
        check.ensure(is_saved, "it refers to an event that is not in the save");
        check.errors() == errors
    }

    fn last_of(&self, inbox: &Inbox) -> u64 {
        inbox.own.count + self.everyone.count - inbox.missed
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NotableEvents {
    pub(super) everyone: Vec<Numbered>,
    pub(super) players: Vec<OfPlayer>,
    pub(super) host: Vec<Numbered>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OfPlayer {
    pub own: Vec<Numbered>,
    pub own_counts: VecDeque<(u64, u64)>,
}

impl NotableEvents {
    /// Whether it fits inboxes that have been checked, and so many events.
    pub(super) fn fits(&self, inboxes: &Inboxes, events: u64) -> bool {
        let broadcasts = inboxes.everyone.count;
        let is_valid = |list: &[Numbered], last: u64| {
            rises_to(list, last) && list.iter().all(|(_, index)| *index < events)
        };
        let fits = |(player, inbox): (&OfPlayer, &Inbox)| {
            let counts = player.own_counts.iter().map(|(_, count)| *count);
            is_valid(&player.own, inboxes.last_of(inbox))
                && rises_to(&player.own_counts, broadcasts)
                && counts.chain([inbox.own.count]).is_sorted()
        };
        is_valid(&self.everyone, broadcasts)
            && is_valid(&self.host, inboxes.host.count)
            && self.players.len() == inboxes.players.len()
            && self.players.iter().zip(&inboxes.players).all(fits)
    }
}

/// Whether the numbers rise, from 1 or more to at most `last`.
fn rises_to<'a>(list: impl IntoIterator<Item = &'a (u64, u64)>, last: u64) -> bool {
    let numbers = list.into_iter().map(|(number, _)| *number);
    [0].into_iter().chain(numbers).chain([last + 1]).is_sorted_by(|a, b| a < b)
}
