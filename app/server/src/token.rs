//! Tokens, and who a request is from.

use std::sync::Arc;

use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;
use warfog_core::{Actor, Code, PlayerId, Refusal};

use crate::{Settings, rate::Bucket, refusals};

/// Bytes from the system's secure source.
pub fn random<const BYTES: usize>() -> Result<[u8; BYTES], Refusal> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| {
        Refusal::new(refusals::INTERNAL, format!("the system has no random numbers: {error}"))
    })?;
    Ok(bytes)
}

/// 192 random bits, behind a prefix by which a scanner can tell a leaked one.
pub fn secret() -> Result<String, Refusal> {
    Ok(format!("wf_{}", hex::encode(random::<24>()?)))
}

/// SHA-256 in hex. A token is too random to need a slow hash, and comparing digests tells a
/// stopwatch nothing about the token.
pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// What is kept of a player's token.
#[derive(Clone)]
pub struct Grant {
    pub id: String,
    pub digest: String,
    pub player: PlayerId,
    pub read_only: bool,
}

impl Grant {
    /// A new grant, and its token.
    pub fn issue(player: PlayerId, read_only: bool) -> Result<(Self, String), Refusal> {
        let (id, token) = (hex::encode(random::<8>()?), secret()?);
        Ok((Self { id, digest: digest(&token), player, read_only }, token))
    }
}

/// A grant in force, with what is left of its limits.
pub struct Pass {
    pub grant: Grant,
    pub requests: Mutex<Bucket>,
    pub sockets: Arc<Semaphore>,
}

impl Pass {
    pub fn new(grant: Grant, settings: &Settings) -> Arc<Self> {
        let sockets = Arc::new(Semaphore::new(settings.max_sockets as usize));
        Arc::new(Self { grant, requests: Mutex::new(Bucket::new(settings.max_rate)), sockets })
    }
}

#[derive(Clone)]
pub enum Caller {
    Host,
    Player(Arc<Pass>),
}

impl Caller {
    pub fn grant(&self) -> Option<&Grant> {
        match self {
            Self::Host => None,
            Self::Player(pass) => Some(&pass.grant),
        }
    }

    /// Whose token it is.
    pub fn actor(&self) -> Actor {
        self.grant().map_or(Actor::Host, |grant| Actor::Player(grant.player.clone()))
    }

    /// Who the caller acts as, having named `named` in `as`. The refusal is the same whether or not
    /// that player exists.
    pub fn acting_as(&self, named: Option<&str>) -> Result<Actor, Refusal> {
        match (self.grant(), named) {
            (None, Some(named)) => Ok(named.into()),
            (Some(Grant { player, .. }), Some(named)) if named != player.as_str() => Err(
                Refusal::new(Code::FORBIDDEN, format!("as: this token acts only as {player:?}")),
            ),
            _ => Ok(self.actor()),
        }
    }

    pub fn require_host(&self) -> Result<(), Refusal> {
        match self {
            Self::Host => Ok(()),
            Self::Player(_) => Err(Refusal::new(Code::FORBIDDEN, "this needs the host's token")),
        }
    }

    /// Counts one request against the token's rate. The host has no limit.
    pub fn spend(&self) -> Result<(), Refusal> {
        match self {
            Self::Host => Ok(()),
            Self::Player(pass) => pass.requests.lock().spend(),
        }
    }
}
