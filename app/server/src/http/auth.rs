//! Checks the token of a request.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use tokio::{sync::oneshot, task::spawn_blocking};
use warfog_core::Refusal;

use super::{
    app::App,
    reply::{Reply, ReplyResult},
};
use crate::{
    hosting::{GameRequest, HostedGame, RefusedRequest, Task, WholeStateQuery},
    refusals,
    token::{Caller, digest},
    wire::Answer,
};

/// Parsing more than this would stall the other connections of the thread.
const INLINE_BYTES: usize = 256 << 10;

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// For routes that belong to no world, where a player's token means nothing.
pub fn require_host(app: &App, headers: &HeaderMap) -> Result<(), Refusal> {
    let is_host = bearer(headers).is_some_and(|token| app.shared.is_host(&digest(token)));
    is_host.then_some(()).ok_or_else(refusals::unauthorized)
}

/// The world in the path, which runs on this server or does not exist.
#[derive(Clone)]
pub struct Target {
    pub name: String,
    pub world: Option<Arc<HostedGame>>,
}

/// A request whose token is valid in its world.
#[derive(Clone)]
pub struct AuthorizedRequest {
    pub world: Arc<HostedGame>,
    pub caller: Caller,
}

impl AuthorizedRequest {
    /// Only the host learns that a world does not exist.
    pub fn new(app: &App, Target { name, world }: Target, token: &str) -> Result<Self, Refusal> {
        let digest = digest(token);
        if app.shared.is_host(&digest) {
            let world = world.ok_or_else(|| Refusal::not_found("world", name))?;
            return Ok(Self { world, caller: Caller::Host(digest.into()) });
        }
        let world = world.ok_or_else(refusals::unauthorized)?;
        let caller = Caller::Player(world.token(&digest).ok_or_else(refusals::unauthorized)?);
        Ok(Self { world, caller })
    }

    pub async fn ask(&self, task: Task) -> Answer {
        self.world.ask(self.caller.clone(), task).await
    }

    pub async fn ask_whole_state(&self, query: WholeStateQuery) -> Answer {
        let (sender, snapshot) = oneshot::channel();
        self.ask(Task::Snapshot(sender)).await?;
        let snapshot = snapshot.await.map_err(|_| refusals::busy())?;
        spawn_blocking(move || query.answer(&snapshot)).await.map_err(|_| refusals::failed())
    }

    /// Sends one request of the game's protocol, from a body or a WebSocket.
    pub async fn send_to_game(&self, text: &str) -> Reply {
        let read = || GameRequest::read(text, &self.caller);
        let request =
            if text.len() > INLINE_BYTES { tokio::task::block_in_place(read) } else { read() };
        let request_id = match &request {
            Ok(GameRequest { request_id, .. }) | Err(RefusedRequest { request_id, .. }) => {
                request_id.clone()
            }
        };
        let answer =
            match self.caller.count_request().and(request.map_err(|refused| refused.refusal)) {
                Ok(GameRequest { whole_state: Some(query), .. }) => {
                    self.ask_whole_state(query).await
                }
                Ok(request) => self.ask(Task::Request(request)).await,
                Err(refusal) => Err(refusal),
            };
        Reply { answer, request_id }
    }
}

impl FromRequestParts<Arc<App>> for AuthorizedRequest {
    type Rejection = Reply;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ReplyResult<Self> {
        let found = parts.extensions.remove::<Target>().zip(bearer(&parts.headers));
        let (target, token) = found.ok_or_else(refusals::unauthorized)?;
        Ok(Self::new(app, target, token)?)
    }
}

/// An [`AuthorizedRequest`] by the host.
pub struct HostRequest(pub AuthorizedRequest);

impl FromRequestParts<Arc<App>> for HostRequest {
    type Rejection = Reply;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ReplyResult<Self> {
        let authorized = AuthorizedRequest::from_request_parts(parts, app).await?;
        authorized.caller.require_host()?;
        Ok(Self(authorized))
    }
}
