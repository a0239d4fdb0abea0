//! The bodies of the server's own routes and messages. The OpenAPI description is made from them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use warfog_core::{Area, Entry, Pacing, PlayerId, Refusal, Save, requests::Changes};

/// A value as JSON text, or why there is none.
pub type Answer = Result<String, Refusal>;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the server's types have only strings for keys")
}

/// The protocol's reply. `request_id` is JSON text.
pub fn reply(answer: &Answer, request_id: Option<&str>) -> String {
    let id = request_id.map_or_else(String::new, |id| format!(r#","request_id":{id}"#));
    match answer {
        Ok(value) => format!(r#"{{"ok":{value}{id}}}"#),
        Err(refusal) => format!(r#"{{"error":{}{id}}}"#, json(refusal)),
    }
}

/// A world to create, from either a scenario or a save.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateWorld {
    /// Its name in paths: 1 to 64 of a-z, 0-9, `-` and `_`.
    pub world: String,
    /// A scenario. Its script is not played.
    #[schemars(with = "Option<Value>")]
    pub scenario: Option<Box<RawValue>>,
    /// A save, which keeps its seed.
    pub save: Option<Save>,
    /// Whether to keep the scenario's seed; by default, whether the server has `--keep-seed`.
    pub keep_seed: Option<bool>,
    /// Whether it starts paused; by default, whether the server has `--paused`.
    pub paused: Option<bool>,
}

/// A world as the database has it.
#[derive(Serialize, JsonSchema)]
pub struct WorldListing {
    /// Its name.
    pub world: String,
    /// The address of the server that runs it, or null if none does.
    pub server: Option<String>,
    /// The clock at the last commit.
    pub clock: WorldClock,
    /// Why it has stopped, or null.
    pub failure: Option<String>,
}

/// A world's time, and how it passes in `realtime` pacing.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct WorldClock {
    /// The present.
    pub time_ms: u64,
    /// Game time for each unit of real time.
    pub speed: f64,
    /// Whether the clock stands still. Commands are still served.
    pub paused: bool,
}

/// A change to a world's clock. What is left out stays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetClock {
    /// Game time for each unit of real time, in steps of 0.001.
    #[schemars(range(min = 0.001, max = 100_000))]
    pub speed: Option<f64>,
    /// Whether the clock stands still.
    pub paused: Option<bool>,
}

/// A world, and who the caller is in it.
#[derive(Serialize, JsonSchema)]
pub struct Welcome {
    /// The world's name.
    pub world: String,
    /// A player's id, or `host`.
    #[serde(rename = "as")]
    pub actor: String,
    /// Whether the token is a spectator's, which can send no command.
    pub read_only: bool,
    /// Who moves the clock.
    pub pacing: Pacing,
    /// The clock.
    pub clock: WorldClock,
    /// The number of the caller's newest event.
    pub last_seq: u64,
    /// The newest event that the caller has marked as read, on any device; null if it never has.
    pub read_seq: Option<u64>,
    /// It grows whenever past events change: when the host loads a save, or when a journal gives
    /// another result after an upgrade.
    pub history: u64,
}

/// How far a player has read its events.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MarkRead {
    /// The newest event that it has been shown. A lower number than before changes nothing.
    pub seq: u64,
    /// Whose events. The host may name any player.
    #[serde(rename = "as")]
    pub actor: Option<String>,
}

/// How far a player has read, over all its devices.
#[derive(Serialize, JsonSchema)]
pub struct ReadPosition {
    /// The newest event that it has marked as read.
    pub read_seq: u64,
}

/// A token to issue.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IssueToken {
    /// Whose it is.
    pub player: PlayerId,
    /// Whether it is a spectator's, which sees what the player sees and can send no command.
    #[serde(default)]
    pub read_only: bool,
    /// A note for the host, such as the device that it is for: one line of up to 200 bytes.
    pub label: Option<String>,
}

/// A player's token.
#[derive(Serialize, JsonSchema)]
pub struct Token {
    /// What names it when it is revoked. It is no secret.
    pub id: String,
    /// Whose it is.
    pub player: PlayerId,
    /// Whether it is a spectator's.
    pub read_only: bool,
    /// The host's note, or null.
    pub label: Option<String>,
    /// When it was issued, in milliseconds of Unix time; null if that was not recorded.
    pub created_ms: Option<u64>,
    /// The secret, which is given once, when it is issued.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

/// Which events a WebSocket is to carry.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Follow {
    /// The last `seq` that the client has; without it, events start at the oldest kept.
    pub after: Option<u64>,
    /// The `history` of the welcome that those events followed. If the world has another by now, the
    /// socket closes with `world_replaced`.
    pub history: Option<u64>,
    /// Whose events. The host may name any player, and gets its own log by default.
    #[serde(rename = "as")]
    pub actor: Option<String>,
}

/// The first message on a WebSocket that was opened without an `Authorization` header.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    /// A player's token or the host's.
    pub token: String,
}

/// A message on a WebSocket that has the server push `changes`. Its reply is `{"ok": null}`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["watch"]))]
pub struct Watch {
    /// What to watch from now on, or null to stop.
    pub watch: Option<WatchedArea>,
    /// It is copied to the reply.
    #[serde(rename = "request_id")]
    _request_id: Option<Value>,
}

/// The part of `game.view` that a WebSocket keeps current.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with \"area\", or null")]
pub struct WatchedArea {
    /// The cells to cover; the whole map by default.
    pub area: Option<Area>,
}

/// What the server sends on a WebSocket, beside the replies to requests.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Push {
    /// The first message.
    Welcome(#[schemars(with = "Welcome")] Box<RawValue>),
    /// The next events, without gap or repeat.
    Events(Vec<Entry>),
    /// What has changed in the view that the socket watches, since the last such message.
    Changes(Changes),
    /// The host has changed the speed or the pause, or has skipped ahead.
    Clock(WorldClock),
    /// The last message, with the reason.
    Closed(Refusal),
}
