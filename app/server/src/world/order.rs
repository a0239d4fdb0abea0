//! A request of the game's protocol, bound to the identity of its token.

use serde_json::Value;
use warfog_core::{Code, Command, Refusal, requests::Load};

use crate::token::{Caller, digest};

const REQUEST_ID_BYTES: usize = 200;

pub struct Order {
    /// For the game, with `as` filled in.
    pub(super) text: String,
    pub(super) is_load: bool,
    pub(super) once: Option<Once>,
    /// As JSON text.
    pub request_id: Option<String>,
}

/// What tells a retry of a command.
pub(super) struct Once {
    /// Each player has its own ids, and the host its own whoever it acts as, so nobody can read or
    /// block another's.
    pub request: String,
    pub digest: String,
}

/// A request that goes no further.
pub struct Unfit {
    pub refusal: Refusal,
    pub request_id: Option<String>,
}

impl From<Refusal> for Unfit {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, request_id: None }
    }
}

impl Order {
    /// A key that stands twice is left for the game to refuse, so no second `as` gets past.
    pub fn read(text: &str, caller: &Caller) -> Result<Self, Unfit> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let parsed = serde_json::from_str(text)
            .map_err(|error| Refusal::bad_request(format!("not valid JSON: {error}")))?;
        let (Value::Object(mut request), Some(rest)) = (parsed, text.strip_prefix('{')) else {
            return Err(Refusal::bad_request("a request is a JSON object").into());
        };
        let is_empty = request.is_empty();
        let request_id = request.remove("request_id").filter(|id| !id.is_null());
        let request_id = request_id.map(|id| id.to_string());
        if request_id.as_ref().is_some_and(|id| id.len() > REQUEST_ID_BYTES) {
            let message = format!("request_id: it has at most {REQUEST_ID_BYTES} bytes");
            return Err(Refusal::bad_request(message).into());
        }
        let unfit = |refusal| Unfit { refusal, request_id: request_id.clone() };
        let named = match request.get("as") {
            None => None,
            Some(Value::String(named)) => Some(named.as_str()),
            Some(_) => return Err(unfit(Refusal::bad_request("as: expected a string"))),
        };
        let actor = Value::from(caller.acting_as(named).map_err(unfit)?.to_string());
        let is_command = request.contains_key("do");
        if is_command && caller.grant().is_some_and(|grant| grant.read_only) {
            return Err(unfit(Refusal::new(Code::FORBIDDEN, "a read-only token sends no command")));
        }
        let text = match named {
            Some(_) => text.to_owned(),
            None => format!(r#"{{"as":{actor}{}{rest}"#, if is_empty { "" } else { "," }),
        };
        let is_load = request.get("do").is_some_and(|name| name == Load::NAME);
        request.insert("as".into(), actor);
        let once = request_id.as_ref().filter(|_| is_command).map(|id| {
            let mut request = Value::Object(request);
            request.sort_all_objects();
            // No player's id holds a bar.
            Once {
                request: format!("{}|{id}", caller.actor()),
                digest: digest(&request.to_string()),
            }
        });
        Ok(Self { text, is_load, once, request_id })
    }

    pub fn export() -> Self {
        let text = r#"{"as":"host","get":"game.save"}"#.to_owned();
        Self { text, is_load: false, once: None, request_id: None }
    }
}
