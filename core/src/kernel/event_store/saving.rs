//! Writes the events to a save or a hash.

use std::collections::{BTreeMap, btree_map::Entry};

use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeSeq},
};
use serde_json::value::RawValue;

use super::{
    EventStore,
    inbox::Ring,
    list::EventList,
    notable::ByKind,
    saved::{self, Numbered},
};

/// The lists that a save has as one, in the order of their events' numbers.
type Lists<'a> = Vec<&'a EventList>;

/// An event's number, its list and its index there.
fn in_order(lists: &Lists<'_>) -> Vec<(u64, usize, usize)> {
    let places = lists.iter().enumerate().flat_map(|(list, events)| {
        events.heads().enumerate().map(move |(index, head)| (head.number, list, index))
    });
    let mut places = Vec::from_iter(places);
    places.sort_unstable();
    places
}

/// The `events` of a save.
pub(crate) struct EachEventOnce<'a> {
    lists: Vec<Lists<'a>>,
    /// For each event of `lists`, whether no copy of it comes earlier.
    is_first: Vec<bool>,
}

impl Serialize for EachEventOnce<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut events, mut is_first) = (serializer.serialize_seq(None)?, self.is_first.iter());
        for lists in &self.lists {
            let mut readers = Vec::from_iter(lists.iter().map(|list| list.reader()));
            let places = in_order(lists).into_iter().filter(|_| is_first.next() == Some(&true));
            for (_, list, index) in places {
                let record = readers[list].get(index);
                let fields: &RawValue =
                    serde_json::from_slice(record.fields).map_err(S::Error::custom)?;
                let (time_ms, kind) = (record.time_ms, record.kind().into());
                events.serialize_element(&saved::Record { time_ms, kind, fields })?;
            }
        }
        events.end()
    }
}

impl EventStore {
    pub(crate) fn save(&self) -> (EachEventOnce<'_>, saved::Inboxes, saved::NotableEvents) {
        let mut events = EachEventOnce { lists: Vec::new(), is_first: Vec::new() };
        let mut indices = BTreeMap::new();
        let (inboxes, notable) = self.as_saved(true, |lists| {
            let numbered =
                Vec::from_iter(in_order(&lists).into_iter().map(|(number, list, at)| {
                    let next = indices.len() as u64;
                    let index = indices.entry(lists[list].head(at).serial);
                    events.is_first.push(matches!(index, Entry::Vacant(_)));
                    (number, *index.or_insert(next))
                }));
            events.lists.push(lists);
            numbered
        });
        (events, inboxes, notable)
    }

    /// What the state hash covers: everything but the host's events.
    pub(crate) fn hashed(&self) -> impl Serialize + use<> {
        let (inboxes, notable) = self.as_saved(false, |lists| {
            let hashes = Vec::from_iter(lists.iter().map(|list| list.hashes()));
            let places = in_order(&lists).into_iter();
            places.map(|(number, list, index)| (number, hashes[list][index])).collect()
        });
        ((inboxes.everyone, inboxes.players), notable)
    }

    /// `refer` gives what stands for the events of some lists.
    fn as_saved<'a>(
        &'a self,
        with_host: bool,
        mut refer: impl FnMut(Lists<'a>) -> Vec<Numbered>,
    ) -> (saved::Inboxes, saved::NotableEvents) {
        let (inboxes, notable) = (&self.inboxes, &self.notable);
        let unnumbered = |ring: &Ring, kept: Vec<Numbered>| saved::Ring {
            count: ring.count,
            kept: kept.into_iter().map(|(_, event)| event).collect(),
        };
        let everyone = unnumbered(&inboxes.everyone, refer(vec![&inboxes.everyone.kept]));
        let players = Vec::from_iter(inboxes.players.iter().map(|inbox| saved::Inbox {
            missed: inbox.missed,
            dropped: inbox.own.kept.newest_dropped(),
            own: saved::Ring { count: inbox.own.count, kept: refer(vec![&inbox.own.kept]) },
        }));
        let host = refer(Vec::from_iter(with_host.then_some(&inboxes.host.kept)));
        let inboxes = saved::Inboxes { everyone, players, host: unnumbered(&inboxes.host, host) };

        let mut refer = |events: &'a ByKind| refer(events.lists().collect());
        let everyone = refer(notable.everyone());
        let players = Vec::from_iter(notable.players.iter().map(|player| saved::OfPlayer {
            own: refer(&player.own),
            own_counts: player.own_counts.clone(),
        }));
        let host = if with_host { refer(&notable.host) } else { Vec::new() };
        (inboxes, saved::NotableEvents { everyone, players, host })
    }
}
