//! Which world a request is for, where that runs, and whose token the request has.

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, RawPathParams, Request, State},
    http::{HeaderMap, header, request::Parts},
    middleware::Next,
    response::Response,
};
use warfog_core::Refusal;

use super::{
    App, forward,
    reply::{Replied, Reply},
};
use crate::{
    cluster::Place,
    founding::is_world_name,
    refusals,
    token::{Caller, digest},
    wire::Answer,
    world::{Task, World},
};

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

impl App {
    /// For routes that belong to no world, where a player's token means nothing.
    pub(super) fn require_host(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let is_host = bearer(headers).is_some_and(|token| digest(token) == self.host_digest);
        is_host.then_some(()).ok_or_else(refusals::unauthorized)
    }
}

/// The world in the path, which runs on this server or does not exist.
#[derive(Clone)]
pub struct Target {
    name: String,
    world: Option<Arc<World>>,
}

/// Passes the request on if another server runs its world.
pub async fn locate(
    State(app): State<Arc<App>>,
    request: Request,
    next: Next,
) -> Replied<Response> {
    let (mut parts, body) = request.into_parts();
    let name = parameter(&mut parts, "world").await;
    let forwarded = parts.headers.contains_key(forward::FORWARDED);
    let mut place = app.cluster.place(&name);
    let in_doubt = match place {
        Place::Here(_) => false,
        Place::There(_) => forwarded,
        Place::Between => true,
        Place::Nowhere => app.shared.store.is_shared() && is_world_name(&name),
    };
    if in_doubt {
        if app.require_host(&parts.headers).is_ok() || app.lookups.lock().spend().is_ok() {
            app.blocking(|app| app.cluster.survey().map_err(|e| app.storage_failed(&e))).await?;
            place = app.cluster.place(&name);
        } else if matches!(place, Place::Nowhere) {
            return Err(refusals::busy().into());
        }
    }
    let mut request = Request::from_parts(parts, body);
    let world = match place {
        Place::Here(world) => Some(world),
        Place::Nowhere => None,
        Place::There(peer) if !forwarded => {
            return Ok(forward::pass_on(app, name, peer, request).await?);
        }
        Place::There(_) | Place::Between => return Err(refusals::moving().into()),
    };
    request.extensions_mut().insert(Target { name, world });
    Ok(next.run(request).await)
}

/// Empty if it is not text.
pub async fn parameter(parts: &mut Parts, name: &str) -> String {
    let all = RawPathParams::from_request_parts(parts, &()).await.ok();
    let found = all.iter().flatten().find(|(key, _)| *key == name);
    found.map(|(_, value)| value.to_owned()).unwrap_or_default()
}

/// A caller that a world knows.
#[derive(Clone)]
pub struct Visit {
    pub world: Arc<World>,
    pub caller: Caller,
}

impl Visit {
    /// Only the host learns that a world does not exist.
    pub fn new(app: &App, Target { name, world }: Target, token: &str) -> Result<Self, Refusal> {
        let digest = digest(token);
        if digest == app.host_digest {
            let world = world.ok_or_else(|| Refusal::not_found("world", name))?;
            return Ok(Self { world, caller: Caller::Host });
        }
        let world = world.ok_or_else(refusals::unauthorized)?;
        let caller = Caller::Player(world.pass(&digest).ok_or_else(refusals::unauthorized)?);
        Ok(Self { world, caller })
    }

    pub async fn ask(&self, task: Task) -> Answer {
        self.world.ask(self.caller.clone(), task).await
    }
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Reply;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Replied<Self> {
        let found = parts.extensions.remove::<Target>().zip(bearer(&parts.headers));
        let (target, token) = found.ok_or_else(refusals::unauthorized)?;
        Ok(Self::new(app, target, token)?)
    }
}

/// A [`Visit`] by the host.
pub struct HostVisit(pub Visit);

impl FromRequestParts<Arc<App>> for HostVisit {
    type Rejection = Reply;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Replied<Self> {
        let visit = Visit::from_request_parts(parts, app).await?;
        visit.caller.require_host()?;
        Ok(Self(visit))
    }
}
