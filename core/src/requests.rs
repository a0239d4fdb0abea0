//! The kernel's own commands and queries, and what they answer. To add a player, the host sends
//! the [`Player`] itself.

use std::collections::BTreeMap;

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use crate::{
    Area, Entry, GameRules, Member, Millis, Pacing, Player, PlayerId, Rules, Save, json,
    kernel::rules,
};

crate::requests! {
    Command "game.advance": Advance => ();
    Command "game.end_turn": EndTurn => ();
    Command "game.add_player": Player => ();
    Command "game.remove_player": RemovePlayer => ();
    Command "game.set_team": SetTeam => ();
    Command "game.set_bot": SetBot => ();
    Command "game.set_rules": SetRules => ();
    Command "game.reset_module": ResetModule => ();
    Command "game.load": Load => ();
    Command "game.reload": Reload => ();
    Query "game.clock": GetClock => Clock;
    Query "game.players": GetPlayers => Vec<Member>;
    Query "game.player": GetPlayer => Member;
    Query "game.events": GetEvents => Vec<Entry>;
    Query "game.digest": GetDigest => Digest;
    Query "game.view": GetView => GameView;
    Query "game.changes": GetChanges => Changes;
    Query "game.rules": GetRules => Value;
    Query "game.save": GetSave => Save;
    Query "game.hash": GetHash => StateHash;
}

/// Defines requests that have no arguments, each with a `new`. The crate needs `serde` and
/// `schemars`.
///
/// ```
/// warfog_core::plain_requests! {
///     /// The wind just now.
///     GetWind;
/// }
/// ```
#[macro_export]
macro_rules! plain_requests {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {}

        impl $name {
            /// The request.
            pub fn new() -> Self {
                Self {}
            }
        }
    )*};
}

plain_requests! {
    /// Ends the active player's turn. From the host it also declines an open question, and plays
    /// one round of a game without humans.
    EndTurn;
    /// Saves to text, and loads that into fresh modules.
    Reload;
    /// The time, the turn, and who must act.
    GetClock;
    /// The roster, without removed players.
    GetPlayers;
    /// The rules in force, by module id.
    GetRules;
    /// The save document.
    GetSave;
    /// The state hash.
    GetHash;
}

/// Moves the clock forward, by `to_ms` or `by_ms`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Advance {
    /// The moment to reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_ms: Option<Millis>,
    /// The time to let pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_ms: Option<Millis>,
    /// Where the whole advance ends, if this is one chunk of it. The catch-up limit counts back
    /// from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_ms: Option<Millis>,
}

impl Advance {
    /// To a moment.
    pub fn to(time: impl Into<Millis>) -> Self {
        Self { to_ms: Some(time.into()), by_ms: None, target_ms: None }
    }

    /// By a duration.
    pub fn by(duration: impl Into<Millis>) -> Self {
        Self { to_ms: None, by_ms: Some(duration.into()), target_ms: None }
    }

    /// As one chunk of an advance to `target`.
    #[must_use]
    pub fn toward(self, target: impl Into<Millis>) -> Self {
        Self { target_ms: Some(target.into()), ..self }
    }
}

/// Removes a player for good.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RemovePlayer {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
}

/// Moves a player to another team.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetTeam {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
    /// The team, or null for one of its own. It cannot be left out.
    #[serde(deserialize_with = "Option::deserialize")]
    pub team: Option<String>,
}

/// Hands a seat to a bot, or takes it back. A bot starts with an empty memory.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetBot {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
    /// The bot's name, or null for none. It cannot be left out.
    #[serde(deserialize_with = "Option::deserialize")]
    pub bot: Option<String>,
}

/// One entry of the roster.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetPlayer {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
}

/// Changes rules in a running game: all of them, or none if one is refused.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetRules {
    /// As in a scenario, merged over the rules in force.
    pub rules: BTreeMap<String, Value>,
}

impl SetRules {
    /// Puts exactly these rules in force for their module.
    pub fn new<R: Rules>(rules: &R) -> Self {
        Self { rules: [(R::MODULE.into(), rules::patch_of(rules))].into() }
    }
}

/// Returns a module to its empty state. Its rules stay.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ResetModule {
    /// The module's id.
    #[new(into)]
    pub module: String,
}

/// Replaces the game with a saved one.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Load {
    /// The document, or its text as a string.
    pub save: Save,
}

/// The caller's inbox, or the host's log, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetEvents {
    /// Only those with a greater `seq`. Refused with `events_gone` if some of them are not kept.
    #[new(default)]
    pub after: Option<u64>,
    /// Only those whose kind starts with this.
    #[new(default)]
    #[setters(into)]
    pub kind: Option<String>,
    /// At most this many.
    #[new(default)]
    pub limit: Option<u32>,
}

/// What the caller has missed: its notable events, and a count of the rest.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetDigest {
    /// Only the events with a greater `seq`.
    #[new(default)]
    pub after: Option<u64>,
}

/// The caller's events after a given one. Each is in exactly one of the three parts.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Digest {
    /// The notable ones, oldest first, whether or not they are still in the inbox.
    pub notable: Vec<Entry>,
    /// How many others of each kind are in the inbox.
    pub routine: BTreeMap<String, u64>,
    /// How many are no longer kept.
    pub not_kept: u64,
    /// The number of the caller's newest event, from which to read on.
    pub last_seq: u64,
}

/// All that every module shows the caller: enough to reconnect.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetView {
    /// The cells to cover; the whole map by default.
    #[new(default)]
    pub area: Option<Area>,
}

/// What has changed in the caller's `game.view` since an earlier reply.
///
/// ```
/// # use warfog_core::{requests::*, *};
/// # let mut game = Game::builder().start(&Scenario::new([Player::new("red")]))?;
/// let whole = game.query("red", GetChanges::new())?;
/// game.advance_to(500)?;
/// let changes = game.query("red", GetChanges::new().since(whole.cursor))?;
/// assert_eq!(changes.patch(), r#"[{"op":"replace","path":"/game/time_ms","value":500}]"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GetChanges {
    /// The cells to cover; the whole map by default. It may differ from the earlier request's.
    #[new(default)]
    pub area: Option<Area>,
    /// The `cursor` of the earlier reply. Without it, or if it can no longer be used, the patch
    /// replaces the whole document.
    #[new(default)]
    #[setters(into)]
    pub since: Option<String>,
}

/// The way from an earlier `game.view` to the present one.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Changes {
    /// An opaque name for the present view, to send as `since`.
    pub cursor: String,
    /// A JSON Patch (RFC 6902), to apply to the view that `since` stood for.
    #[schemars(with = "Vec<PatchOperation>")]
    pub(crate) patch: Box<RawValue>,
}

impl Changes {
    /// The JSON Patch (RFC 6902) as text. It has only `add`, `remove` and `replace`.
    pub fn patch(&self) -> &str {
        self.patch.get()
    }

    /// Whether the view is the one that `since` stood for.
    pub fn is_empty(&self) -> bool {
        self.patch() == "[]"
    }
}

/// One step of a JSON Patch. Its `path` is a JSON Pointer, which is empty for the whole document.
#[derive(JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case")]
#[expect(dead_code, reason = "it only describes the text of a patch")]
enum PatchOperation {
    /// Adds a member to an object, or inserts an item into an array.
    Add { path: String, value: Value },
    /// Removes a member or an item.
    Remove { path: String },
    /// Replaces a value.
    Replace { path: String, value: Value },
}

/// The time, the turn, and who must act.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Clock {
    /// The present.
    pub time_ms: Millis,
    /// The turn, from 1.
    pub turn: u64,
    /// Who must act in `turns` pacing, else null.
    pub active: Option<PlayerId>,
}

/// The hash of a game's state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StateHash {
    /// Of the whole.
    pub hash: String,
    /// Of each module's rules and section, under `game` of the roster, clock and inboxes, and under
    /// `game.bots` of the bots' memories, if there are any.
    pub modules: BTreeMap<String, String>,
}

/// The kernel's part of a [`GameView`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct KernelView {
    /// The present.
    pub time_ms: Millis,
    /// The turn, from 1.
    pub turn: u64,
    /// Who must act in `turns` pacing, else null.
    pub active: Option<PlayerId>,
    /// Who moves the clock.
    pub pacing: Pacing,
    /// The number of the caller's newest event, from which to read on.
    pub last_seq: u64,
    /// The roster.
    pub players: Vec<Member>,
}

/// All that a game shows one caller: `game`, and each module's part under its id.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct GameView {
    /// The kernel's part.
    pub game: KernelView,
    #[schemars(skip)]
    pub(crate) modules: BTreeMap<&'static str, Box<RawValue>>,
}

impl GameView {
    /// The part of the module with this id, if it has one of type `V`.
    pub fn module<V: DeserializeOwned>(&self, id: &str) -> Option<V> {
        serde_json::from_str(self.modules.get(id)?.get()).ok()
    }
}

impl Serialize for GameView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = json::raw(&self.game);
        serializer.collect_map([(&GameRules::MODULE, &game)].into_iter().chain(&self.modules))
    }
}
