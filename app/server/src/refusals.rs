//! The server's own refusals. None names a cause that a player may not know; the log has those.

use warfog_core::{Code, Refusal};

pub const UNAUTHORIZED: Code = Code::new("unauthorized");
pub const METHOD_NOT_ALLOWED: Code = Code::new("method_not_allowed");
pub const REQUEST_ID_REUSED: Code = Code::new("request_id_reused");
pub const RATE_LIMITED: Code = Code::new("rate_limited");
pub const TOO_MANY_CONNECTIONS: Code = Code::new("too_many_connections");
pub const TOO_SLOW: Code = Code::new("too_slow");
pub const BUSY: Code = Code::new("busy");
pub const CATCHING_UP: Code = Code::new("catching_up");
pub const MOVING: Code = Code::new("moving");
pub const NOT_READY: Code = Code::new("not_ready");
pub const SHUTTING_DOWN: Code = Code::new("shutting_down");
pub const STORAGE_FAILED: Code = Code::new("storage_failed");
pub const WORLD_REPLACED: Code = Code::new("world_replaced");
pub const WORLD_STOPPED: Code = Code::new("world_stopped");
pub const INTERNAL: Code = Code::new("internal");

const RETRY: &str = "send the request again with the same request_id";

/// The same for a token that is missing, wrong, revoked, or for another world or none.
pub fn unauthorized() -> Refusal {
    let message = "this needs a valid token, sent as \"Authorization: Bearer TOKEN\"";
    Refusal::new(UNAUTHORIZED, message)
}

pub fn storage_failed() -> Refusal {
    Refusal::new(STORAGE_FAILED, format!("the database has failed; {RETRY}"))
}

pub fn moving() -> Refusal {
    Refusal::new(MOVING, format!("the world is between two servers; {RETRY}"))
}

pub fn shutting_down() -> Refusal {
    Refusal::new(SHUTTING_DOWN, format!("the server is shutting down; {RETRY}"))
}

pub fn busy() -> Refusal {
    Refusal::new(BUSY, format!("the world cannot take the request just now; {RETRY}"))
}

pub fn failed() -> Refusal {
    Refusal::new(INTERNAL, "the request failed; see the log")
}

pub fn too_slow(what: &str) -> Refusal {
    Refusal::new(TOO_SLOW, format!("the client was too slow {what}"))
}

pub fn body_too_large(limit: u32) -> Refusal {
    Refusal::new(Code::TOO_LARGE, format!("the request is larger than the limit of {limit} bytes"))
        .with("limit", limit)
}
