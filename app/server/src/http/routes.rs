//! The routes, and their handlers.

use std::sync::Arc;

use axum::{
    Router,
    body::Body,
    extract::State,
    http::{HeaderMap, header, request::Parts},
    middleware::from_fn_with_state,
    response::{IntoResponse, Response},
    routing::{delete, get, patch, post},
};
use warfog_core::{Code, Refusal};

use super::{
    App, body, guard, openapi,
    reply::{Replied, Reply, document, ok},
    socket,
    visit::{HostVisit, Visit, bearer, locate, parameter},
    web,
};
use crate::{
    founding, refusals,
    store::Listed,
    token::{Caller, Grant, digest},
    wire::{Token, WorldListing},
    world::{Order, Task, Unfit},
};

type Server = State<Arc<App>>;

/// Parsing more than this would stall the other connections of the thread.
const INLINE_BYTES: usize = 256 << 10;

pub fn router(app: &Arc<App>) -> Router {
    let refuse = |code, message| async move || Reply::from(Refusal::new(code, message));
    Router::new()
        .route("/v1/worlds/{world}", get(describe).delete(delete_world))
        .route("/v1/worlds/{world}/requests", post(request))
        .route("/v1/worlds/{world}/events", get(socket::open))
        .route("/v1/worlds/{world}/clock", patch(set_clock))
        .route("/v1/worlds/{world}/save", get(export))
        .route("/v1/worlds/{world}/snapshot", get(snapshot))
        .route("/v1/worlds/{world}/tokens", get(list_tokens).post(issue_token))
        .route("/v1/worlds/{world}/tokens/{id}", delete(revoke_token))
        .route_layer(from_fn_with_state(app.clone(), locate))
        .route("/v1/worlds", get(list_worlds).post(create_world))
        .route("/v1/openapi.json", get(describe_api))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .merge(web::router())
        .fallback(refuse(Code::NOT_FOUND, "there is no such route; see /v1/openapi.json"))
        .method_not_allowed_fallback(refuse(
            refusals::METHOD_NOT_ALLOWED,
            "the route does not take this method; see /v1/openapi.json",
        ))
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}

async fn request(State(app): Server, visit: Visit, body: Body) -> Replied {
    let text = body::text(body, &visit.caller, &app.shared.settings).await;
    let text = text.map_err(|refusal| visit.caller.spend().err().unwrap_or(refusal))?;
    Ok(play(&visit, &text).await)
}

/// One request of the game's protocol, from a body or a WebSocket.
pub async fn play(visit: &Visit, text: &str) -> Reply {
    let read = || Order::read(text, &visit.caller);
    let order = if text.len() > INLINE_BYTES { tokio::task::block_in_place(read) } else { read() };
    let request_id = match &order {
        Ok(Order { request_id, .. }) | Err(Unfit { request_id, .. }) => request_id.clone(),
    };
    let answer = match visit.caller.spend().and(order.map_err(|unfit| unfit.refusal)) {
        Ok(order) => visit.ask(Task::Request(order)).await,
        Err(refusal) => Err(refusal),
    };
    Reply { answer, request_id }
}

async fn describe(visit: Visit) -> Replied {
    visit.caller.spend()?;
    Ok(visit.ask(Task::Describe).await.into())
}

async fn set_clock(State(app): Server, HostVisit(visit): HostVisit, body: Body) -> Replied {
    let change = body::parse(&host_text(&app, body).await?)?;
    Ok(visit.ask(Task::SetClock(change)).await.into())
}

async fn export(HostVisit(visit): HostVisit) -> Replied<Response> {
    Ok(document(visit.ask(Task::Request(Order::export())).await?))
}

/// Straight from the database, so that a world that has stopped can be rescued.
async fn snapshot(
    State(app): Server,
    HostVisit(Visit { world, .. }): HostVisit,
) -> Replied<Response> {
    let snapshot = app.blocking(move |app| {
        let snapshot = app.shared.store.snapshot(world.id).map_err(|e| app.storage_failed(&e))?;
        snapshot.ok_or_else(|| Refusal::not_found("snapshot", &world.name))
    });
    Ok(document(snapshot.await?.save))
}

async fn list_tokens(HostVisit(visit): HostVisit) -> Replied {
    let mut grants = visit.world.grants();
    grants.sort_by(|a, b| (&a.player, &a.id).cmp(&(&b.player, &b.id)));
    let shown = |Grant { id, player, read_only, .. }| Token { id, player, read_only, token: None };
    ok(&grants.into_iter().map(shown).collect::<Vec<_>>())
}

async fn issue_token(State(app): Server, HostVisit(visit): HostVisit, body: Body) -> Replied {
    let token = body::parse(&host_text(&app, body).await?)?;
    Ok(visit.ask(Task::Issue(token)).await.into())
}

async fn revoke_token(HostVisit(visit): HostVisit, mut parts: Parts) -> Reply {
    visit.ask(Task::Revoke(parameter(&mut parts, "id").await)).await.into()
}

async fn list_worlds(State(app): Server, headers: HeaderMap) -> Replied {
    app.require_host(&headers)?;
    let listed = app.blocking(|app| app.shared.store.list().map_err(|e| app.storage_failed(&e)));
    let shown = |Listed { name, server, failure, time_ms, clock, .. }| {
        let server = server.map(|(_, address)| address);
        WorldListing { world: name, server, clock: clock.shown(time_ms), failure }
    };
    ok(&listed.await?.into_iter().map(shown).collect::<Vec<_>>())
}

async fn create_world(State(app): Server, headers: HeaderMap, body: Body) -> Replied {
    app.require_host(&headers)?;
    let text = host_text(&app, body).await?;
    let created = app.blocking(move |app| {
        let (shared, failed) = (&app.shared, |error| app.storage_failed(&error));
        let world = founding::requested(shared, body::parse(&text)?)?;
        if !shared.store.create(&world, &shared.server()).map_err(failed)? {
            let message = format!("world: {:?} exists already", world.name);
            return Err(Refusal::new(Code::ALREADY_EXISTS, message));
        }
        tracing::info!(world = ?world.name, "created");
        app.refresh();
        let (server, clock) =
            (Some(app.cluster.address.clone()), world.clock.shown(world.clock.due_ms));
        Ok(WorldListing { world: world.name, server, clock, failure: None })
    });
    ok(&created.await?)
}

async fn delete_world(State(app): Server, HostVisit(visit): HostVisit) -> Replied {
    visit.ask(Task::Delete).await?;
    let refreshed = app.blocking(|app| {
        app.refresh();
        Ok(())
    });
    ok(&refreshed.await?)
}

async fn describe_api(State(app): Server) -> Replied<Response> {
    let text = app.blocking(|app| {
        Ok(app.openapi.get_or_init(|| openapi::describe(&*app.shared.engine).to_string()).clone())
    });
    Ok(document(text.await?))
}

/// It is public, so it tells nothing of any world.
async fn health(State(app): Server) -> Replied {
    match (app.shared.is_stopping(), app.shared.holds_lease(&app.shared.server())) {
        (true, _) => Err(refusals::shutting_down().into()),
        (_, false) => Err(refusals::storage_failed().into()),
        _ => ok(&"healthy"),
    }
}

async fn metrics(State(app): Server, headers: HeaderMap) -> Replied<Response> {
    if bearer(&headers).is_none_or(|token| Some(digest(token)) != app.metrics_digest) {
        app.require_host(&headers)?;
    }
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, format)], app.shared.metrics.text()).into_response())
}

async fn host_text(app: &App, body: Body) -> Result<String, Refusal> {
    body::text(body, &Caller::Host, &app.shared.settings).await
}
