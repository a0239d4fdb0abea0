//! A request of the game's protocol, bound to the identity of its token.

use serde::Deserialize;
use serde_json::Value;
use warfog_core::{
    Actor, Code, Command, GameSnapshot, Query, Refusal,
    requests::{GetHash, GetSave, Load},
};

use crate::{
    token::{Caller, digest},
    wire::json,
};

const REQUEST_ID_BYTES: usize = 200;

pub struct GameRequest {
    /// For the game, with `as` filled in.
    pub(super) text: String,
    pub(super) actor: Actor,
    pub(super) is_load: bool,
    pub(super) retry_key: Option<RetryKey>,
    pub whole_state: Option<WholeStateQuery>,
    /// As JSON text.
    pub request_id: Option<String>,
}

/// A query of the host that reads the whole game, and is answered outside the world's thread.
#[derive(Clone, Copy)]
pub enum WholeStateQuery {
    Save,
    Hash,
}

impl WholeStateQuery {
    /// Anything irregular is left for the game to refuse.
    fn read(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Plain {
            get: String,
            #[serde(rename = "as")]
            actor: Actor,
            #[serde(rename = "note", default)]
            _note: String,
            #[serde(rename = "request_id")]
            _request_id: Option<Value>,
        }
        let Plain { get, actor, .. } = serde_json::from_str(text).ok()?;
        match (actor, get.as_str()) {
            (Actor::Host, GetSave::NAME) => Some(Self::Save),
            (Actor::Host, GetHash::NAME) => Some(Self::Hash),
            _ => None,
        }
    }

    pub fn answer(self, snapshot: &GameSnapshot) -> String {
        match self {
            Self::Save => json(&snapshot.save()),
            Self::Hash => json(&snapshot.hash()),
        }
    }
}

/// Identifies a command, so that a retry of it is recognised.
pub(super) struct RetryKey {
    /// The `request_id`, prefixed with the token's owner, so that nobody can read another's reply or
    /// use up another's id.
    pub request: String,
    pub digest: String,
}

/// A request that is refused before it reaches the game.
pub struct RefusedRequest {
    pub refusal: Refusal,
    pub request_id: Option<String>,
}

impl From<Refusal> for RefusedRequest {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, request_id: None }
    }
}

/// As JSON text.
pub fn read_request_id(id: Option<Value>) -> Result<Option<String>, Refusal> {
    let id = id.filter(|id| !id.is_null()).map(|id| id.to_string());
    if id.as_ref().is_some_and(|id| id.len() > REQUEST_ID_BYTES) {
        let message = format!("request_id: it has at most {REQUEST_ID_BYTES} bytes");
        return Err(Refusal::bad_request(message));
    }
    Ok(id)
}

impl GameRequest {
    /// A repeated key is left for the game to refuse, so no second `as` gets past.
    pub fn read(text: &str, caller: &Caller) -> Result<Self, RefusedRequest> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let parsed = serde_json::from_str(text)
            .map_err(|error| Refusal::bad_request(format!("not valid JSON: {error}")))?;
        let (Value::Object(mut request), Some(rest)) = (parsed, text.strip_prefix('{')) else {
            return Err(Refusal::bad_request("a request is a JSON object").into());
        };
        let is_empty = request.is_empty();
        let request_id = read_request_id(request.remove("request_id"))?;
        let refused = |refusal| RefusedRequest { refusal, request_id: request_id.clone() };
        let named = match request.get("as") {
            None => None,
            Some(Value::String(named)) => Some(named.as_str()),
            Some(_) => return Err(refused(Refusal::bad_request("as: expected a string"))),
        };
        let actor = caller.acting_as(named).map_err(refused)?;
        let name = Value::from(actor.to_string());
        let is_command = request.contains_key("do");
        if is_command && caller.record().is_some_and(|record| record.read_only) {
            return Err(refused(Refusal::new(
                Code::FORBIDDEN,
                "a read-only token sends no command",
            )));
        }
        let text = match named {
            Some(_) => text.to_owned(),
            None => format!(r#"{{"as":{name}{}{rest}"#, if is_empty { "" } else { "," }),
        };
        let is_load = request.get("do").is_some_and(|name| name == Load::NAME);
        request.insert("as".into(), name);
        let retry_key = request_id.as_ref().filter(|_| is_command).map(|id| {
            let mut request = Value::Object(request);
            request.sort_all_objects();
            // A player's id cannot contain `|`.
            RetryKey {
                request: format!("{}|{id}", caller.actor()),
                digest: digest(&request.to_string()),
            }
        });
        let whole_state = (actor == Actor::Host).then(|| WholeStateQuery::read(&text)).flatten();
        Ok(Self { text, actor, is_load, retry_key, whole_state, request_id })
    }
}
