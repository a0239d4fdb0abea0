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
    app::App,
    auth::{AuthorizedRequest, HostRequest, bearer, require_host},
    body,
    checks::check_request,
    health::{health, readiness},
    locate::{locate, parameter},
    openapi,
    reply::{Reply, ReplyResult, document, ok},
    restart::restart,
    socket, web,
};
use crate::{
    hosting::{Task, WholeStateQuery},
    new_world, refusals,
    store::WorldRow,
    token::{Caller, digest},
    wire::{MarkRead, WorldListing},
};

type Server = State<Arc<App>>;

pub fn router(app: &Arc<App>) -> Router {
    let refuse = |code, message| async move || Reply::from(Refusal::new(code, message));
    Router::new()
        .route("/v1/worlds/{world}", get(describe).delete(delete_world))
        .route("/v1/worlds/{world}/requests", post(request))
        .route("/v1/worlds/{world}/events", get(socket::open))
        .route("/v1/worlds/{world}/read", post(mark_read))
        .route("/v1/worlds/{world}/clock", patch(set_clock))
        .route("/v1/worlds/{world}/restart", post(restart))
        .route("/v1/worlds/{world}/rules/schema", get(rules_schema))
        .route("/v1/worlds/{world}/save", get(export))
        .route("/v1/worlds/{world}/snapshot", get(snapshot))
        .route("/v1/worlds/{world}/tokens", get(list_tokens).post(issue_token))
        .route("/v1/worlds/{world}/tokens/{id}", delete(revoke_token))
        .route_layer(from_fn_with_state(app.clone(), locate))
        .route("/v1/worlds", get(list_worlds).post(create_world))
        .route("/v1/openapi.json", get(describe_api))
        .route("/healthz", get(health))
        .route("/readyz", get(readiness))
        .route("/metrics", get(metrics))
        .route("/", get(async || web::page(web::GAME_SCRIPT)))
        .merge(web::files())
        .fallback(refuse(Code::NOT_FOUND, "there is no such route; see /v1/openapi.json"))
        .method_not_allowed_fallback(refuse(
            refusals::METHOD_NOT_ALLOWED,
            "the route does not take this method; see /v1/openapi.json",
        ))
        .layer(from_fn_with_state(app.clone(), check_request))
        .with_state(app.clone())
}

async fn request(State(app): Server, authorized: AuthorizedRequest, body: Body) -> ReplyResult {
    let text = caller_text(&app, &authorized.caller, body).await?;
    Ok(authorized.send_to_game(&text).await)
}

async fn mark_read(State(app): Server, authorized: AuthorizedRequest, body: Body) -> ReplyResult {
    let caller = &authorized.caller;
    let text = caller_text(&app, caller, body).await?;
    caller.count_request()?;
    let MarkRead { seq, actor } = body::parse(&text)?;
    let reader = caller.acting_as(actor.as_deref())?;
    if caller.record().is_some_and(|record| record.read_only) {
        return Err(Refusal::new(Code::FORBIDDEN, "a read-only token marks nothing as read").into());
    }
    Ok(authorized.ask(Task::MarkRead { reader, seq }).await.into())
}

async fn describe(authorized: AuthorizedRequest) -> ReplyResult {
    authorized.caller.count_request()?;
    Ok(authorized.ask(Task::Describe).await.into())
}

async fn set_clock(
    State(app): Server,
    HostRequest(authorized): HostRequest,
    body: Body,
) -> ReplyResult {
    let change = body::parse(&host_text(&app, body).await?)?;
    Ok(authorized.ask(Task::SetClock(change)).await.into())
}

async fn rules_schema(HostRequest(authorized): HostRequest) -> Reply {
    authorized.ask(Task::RulesSchema).await.into()
}

async fn export(HostRequest(authorized): HostRequest) -> ReplyResult<Response> {
    Ok(document(authorized.ask_whole_state(WholeStateQuery::Save).await?))
}

/// Straight from the database, so that a world that has stopped can be rescued.
async fn snapshot(
    State(app): Server,
    HostRequest(AuthorizedRequest { world, .. }): HostRequest,
) -> ReplyResult<Response> {
    let text = app.blocking(move |app| {
        let snapshot = app.shared.store.snapshot(world.id).map_err(|e| app.storage_failed(&e))?;
        let snapshot = snapshot.ok_or_else(|| Refusal::not_found("snapshot", &world.name))?;
        let damaged = |error| format!("the stored snapshot is damaged: {error}");
        snapshot.save.text().map_err(|error| Refusal::new(refusals::INTERNAL, damaged(error)))
    });
    Ok(document(text.await?))
}

async fn list_tokens(HostRequest(authorized): HostRequest) -> ReplyResult {
    let mut records = authorized.world.token_records();
    records.sort_by(|a, b| (&a.player, &a.id).cmp(&(&b.player, &b.id)));
    ok(&records.into_iter().map(|record| record.shown(None)).collect::<Vec<_>>())
}

async fn issue_token(
    State(app): Server,
    HostRequest(authorized): HostRequest,
    body: Body,
) -> ReplyResult {
    let token = body::parse(&host_text(&app, body).await?)?;
    Ok(authorized.ask(Task::Issue(token)).await.into())
}

async fn revoke_token(HostRequest(authorized): HostRequest, mut parts: Parts) -> Reply {
    authorized.ask(Task::Revoke(parameter(&mut parts, "id").await)).await.into()
}

async fn list_worlds(State(app): Server, headers: HeaderMap) -> ReplyResult {
    require_host(&app, &headers)?;
    let listed = app.blocking(|app| app.shared.store.list().map_err(|e| app.storage_failed(&e)));
    let shown = |WorldRow { name, server, failure, time_ms, clock, .. }| {
        let server = server.map(|(_, address)| address);
        WorldListing { world: name, server, clock: clock.shown(time_ms), failure }
    };
    ok(&listed.await?.into_iter().map(shown).collect::<Vec<_>>())
}

async fn create_world(State(app): Server, headers: HeaderMap, body: Body) -> ReplyResult {
    require_host(&app, &headers)?;
    let text = host_text(&app, body).await?;
    let created = app.blocking(move |app| {
        let (shared, failed) = (&app.shared, |error| app.storage_failed(&error));
        let world = new_world::from_request(shared, body::parse(&text)?)?;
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

async fn delete_world(State(app): Server, HostRequest(authorized): HostRequest) -> ReplyResult {
    authorized.ask(Task::Delete).await?;
    let refreshed = app.blocking(|app| {
        app.refresh();
        Ok(())
    });
    ok(&refreshed.await?)
}

async fn describe_api(State(app): Server) -> ReplyResult<Response> {
    let text = app.blocking(|app| {
        Ok(app.openapi.get_or_init(|| openapi::describe(&*app.shared.engine).to_string()).clone())
    });
    Ok(document(text.await?))
}

async fn metrics(State(app): Server, headers: HeaderMap) -> ReplyResult<Response> {
    if bearer(&headers).is_none_or(|token| Some(digest(token)) != app.metrics_digest) {
        require_host(&app, &headers)?;
    }
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, format)], app.shared.metrics.text()).into_response())
}

/// A body that is refused counts against the token's rate too.
async fn caller_text(app: &App, caller: &Caller, body: Body) -> Result<String, Refusal> {
    let text = body::text(body, caller.record().is_none(), &app.shared.settings).await;
    text.map_err(|refusal| caller.count_request().err().unwrap_or(refusal))
}

async fn host_text(app: &App, body: Body) -> Result<String, Refusal> {
    body::text(body, true, &app.shared.settings).await
}
