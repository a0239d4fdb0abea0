//! What modules announce, and who gets to hear it.

use std::{borrow::Cow, ops::Range};

use schemars::JsonSchema;
use serde::{Serialize, Serializer, de::DeserializeOwned, ser::Error};
use serde_json::{Map, Value, value::RawValue};
use siphasher::sip::SipHasher24;

use crate::{Actor, Millis, PlayerId, json};

/// A fact of the game. It goes to the modules that listen for it, to the inboxes of its audience
/// and to the host's log.
///
/// An event is never redacted. Publish the server's fact for [`Audience::Host`], and an event of
/// another type for each audience that has earned less. It must serialize as an object, with no
/// field named `kind`, `seq` or `time_ms`.
pub trait Event: Serialize + Send + 'static {
    /// Its name on the wire, `<module>.<event>`.
    const KIND: &'static str;
    /// An English sentence for timelines, in which `{field}` stands for a field's value.
    const TEXT: &'static str = "";
    /// Whether it enters the host's log.
    const OF_RECORD: bool = true;
    /// Whether events of this kind are news that a player must not miss. Those are also kept apart
    /// from the inbox, for [`GetDigest`](crate::requests::GetDigest). All others are routine.
    const NOTABLE: bool = false;

    /// Whose inboxes it enters.
    fn audience(&self) -> Audience;

    /// Whether this one is notable, for a kind of which only some are, such as battles with losses.
    fn is_notable(&self) -> bool {
        Self::NOTABLE
    }
}

/// Implements [`Event`](crate::Event) from a kind, a type, an audience and a text. These events
/// enter the host's log. They are routine, unless `notable` says when they are not.
///
/// ```
/// # use warfog_core::{Audience, PlayerId};
/// # #[derive(serde::Serialize)]
/// # struct RainFell { player: PlayerId }
/// # #[derive(serde::Serialize)]
/// # struct StormHit { player: PlayerId, drowned: u32 }
/// warfog_core::events! {
///     "weather.rain_fell": RainFell, |e| Audience::from(&e.player), "it rains on {player}";
///     "weather.storm_hit": StormHit, |e| Audience::from(&e.player), "a storm hits {player}",
///         notable: e.drowned > 0;
/// }
/// ```
#[macro_export]
macro_rules! events {
    ($(
        $kind:literal: $event:ty, |$this:pat_param| $audience:expr, $text:literal
        $(, notable: $notable:expr)?;
    )*) => {
        $(impl $crate::Event for $event {
            const KIND: &'static str = $kind;
            const TEXT: &'static str = $text;
            #[allow(unused_variables)]
            fn audience(&self) -> $crate::Audience {
                let $this = self;
                $audience
            }
            $(
                const NOTABLE: bool = true;
                #[allow(unused_variables)]
                fn is_notable(&self) -> bool {
                    let $this = self;
                    $notable
                }
            )?
        })*
    };
}

/// An order or a notice between modules. It enters no inbox, log or hash.
pub trait Signal: Send + 'static {}

/// The players who receive an event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// No player.
    Host,
    /// One player.
    Player(PlayerId),
    /// Several players. A save holds the event once.
    Players(Vec<PlayerId>),
    /// Everybody on the roster. It costs no more than an event for one.
    Everyone,
}

impl Audience {
    /// The players of the audience, where it names them.
    pub(crate) fn named(&self) -> &[PlayerId] {
        match self {
            Self::Player(player) => std::slice::from_ref(player),
            Self::Players(players) => players,
            Self::Host | Self::Everyone => &[],
        }
    }
}

impl From<&PlayerId> for Audience {
    fn from(player: &PlayerId) -> Self {
        Self::Player(player.clone())
    }
}

impl<'a> FromIterator<&'a PlayerId> for Audience {
    fn from_iter<I: IntoIterator<Item = &'a PlayerId>>(players: I) -> Self {
        Self::Players(players.into_iter().cloned().collect())
    }
}

/// An event as it is stored. Both of its texts are UTF-8, which is checked only when they are read.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub time_ms: Millis,
    pub kind: &'a [u8],
    /// A JSON object.
    pub fields: &'a [u8],
}

impl<'a> Record<'a> {
    pub(crate) fn kind(self) -> &'a str {
        str::from_utf8(self.kind).expect("it was made from a str")
    }

    fn fields(self) -> &'a str {
        str::from_utf8(self.fields).expect("JSON is text")
    }

    /// Stands for it in the state hash. A save may lay its fields out in any way, so the hash is of
    /// their canonical text.
    pub(crate) fn hash(self) -> u64 {
        let fields = serde_json::from_str(self.fields()).expect("they were stored as JSON");
        let text = json::raw(&(self.time_ms, self.kind(), json::canonical(fields)));
        SipHasher24::new().hash(text.get().as_bytes())
    }
}

/// The constants of an [`Event`].
pub(crate) struct Kind {
    pub name: &'static str,
    pub text: &'static str,
    pub of_record: bool,
}

/// What an event, unlike a signal, leaves in inboxes and the log.
pub(crate) struct Filing {
    pub kind: &'static Kind,
    /// Where its fields are in the bus's buffer.
    pub fields: Range<usize>,
    pub audience: Audience,
    pub is_notable: bool,
}

impl Filing {
    /// Writes the event's fields to the end of `buffer`.
    #[inline]
    pub(crate) fn of<E: Event>(event: &E, buffer: &mut Vec<u8>) -> Self {
        let start = buffer.len();
        json::write(&mut *buffer, event);
        assert!(buffer[start] == b'{', "the event {} must be an object", E::KIND);
        if cfg!(debug_assertions) {
            let tree = json::tree(event);
            let reserved =
                ["kind", "seq", "time_ms"].into_iter().find(|key| tree.get(key).is_some());
            assert_eq!(reserved, None, "the event {} has a field with a reserved name", E::KIND);
        }
        Self {
            kind: const { &Kind { name: E::KIND, text: E::TEXT, of_record: E::OF_RECORD } },
            fields: start..buffer.len(),
            audience: event.audience(),
            is_notable: event.is_notable(),
        }
    }
}

/// An event in an inbox or in the host's log: `{seq, time_ms, kind, ...fields}` on the wire.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) seq: u64,
    time_ms: Millis,
    /// Its kind, and then its fields.
    text: String,
    kind_length: usize,
}

impl Entry {
    pub(crate) fn new(seq: u64, record: Record<'_>) -> Self {
        let text = [record.kind(), record.fields()].concat();
        Self { seq, time_ms: record.time_ms, text, kind_length: record.kind.len() }
    }

    pub(crate) fn numbered(self, seq: u64) -> Self {
        Self { seq, ..self }
    }

    fn fields_text(&self) -> &str {
        &self.text[self.kind_length..]
    }

    /// Its number in that inbox, from 1 and without gaps.
    pub fn seq(&self) -> u64 {
        self.seq
    }

    /// When it happened.
    pub fn time(&self) -> Millis {
        self.time_ms
    }

    /// Its [`Event::KIND`].
    pub fn kind(&self) -> &str {
        &self.text[..self.kind_length]
    }

    /// Its own fields.
    pub fn fields(&self) -> Map<String, Value> {
        serde_json::from_str(self.fields_text()).unwrap_or_default()
    }

    /// The typed event, if it is an `E`.
    pub fn decode<E: Event + DeserializeOwned>(&self) -> Option<E> {
        (self.kind() == E::KIND).then(|| serde_json::from_str(self.fields_text()).ok())?
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (seq, time, kind) = (self.seq, self.time().get(), Value::from(self.kind()));
        let head = format!(r#""seq":{seq},"time_ms":{time},"kind":{kind}"#);
        let text = json::with_head(&head, self.fields_text());
        RawValue::from_string(text).map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl JsonSchema for Entry {
    fn schema_name() -> Cow<'static, str> {
        "Entry".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "An event, with the fields of its kind beside these.",
            "type": "object",
            "properties": {
                "seq": {"type": "integer", "minimum": 1},
                "time_ms": {"type": "integer", "minimum": 0},
                "kind": {"type": "string"}
            },
            "required": ["seq", "time_ms", "kind"]
        })
    }
}

/// An event at the moment it is filed, as [`Game::stream_events`](crate::Game::stream_events)
/// hands it to the host.
pub struct Filed<'a> {
    pub(crate) filing: &'a Filing,
    pub(crate) record: Record<'a>,
    pub(crate) last_seq: &'a dyn Fn(&Actor) -> Option<u64>,
}

impl Filed<'_> {
    /// Whose inboxes it entered.
    pub fn audience(&self) -> &Audience {
        &self.filing.audience
    }

    /// Its [`Event::TEXT`].
    pub fn text(&self) -> &'static str {
        self.filing.kind.text
    }

    /// The entry that it made in the inbox or the log of `reader`, if it made one.
    pub fn entry_for(&self, reader: &Actor) -> Option<Entry> {
        let received = reader.player().map_or(self.filing.kind.of_record, |player| {
            *self.audience() == Audience::Everyone || self.audience().named().contains(player)
        });
        let seq = received.then(|| (self.last_seq)(reader))??;
        Some(Entry::new(seq, self.record))
    }
}
