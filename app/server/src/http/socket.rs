//! A WebSocket: one reader's events and changes, and requests with their replies.

use std::{collections::BTreeMap, pin::Pin, sync::Arc};

use axum::{
    Extension,
    extract::{Query, State},
    http::{header, request::Parts},
    response::Response,
};
use futures_util::FutureExt;
use serde_json::value::RawValue;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, interval_at, timeout},
};
use tungstenite::{
    Message,
    protocol::{CloseFrame, frame::coding::CloseCode},
};
use warfog_core::{Actor, Code, Refusal};

use super::{
    app::App,
    auth::{AuthorizedRequest, Target, bearer},
    body,
    connection::Connection,
    reply::{Reply, ReplyResult, status_of},
    websocket::{Handshake, WebSocket},
};
use crate::{
    hosting::{Outbox, SocketId, Task, read_request_id},
    metrics::GaugeGuard,
    refusals,
    token::Caller,
    wire::{self, Follow, Push, SignIn, Watch, json},
};

/// Messages that may wait for one client. The rest of its events wait in its inbox.
const OUTBOX_SIZE: usize = 4;

/// Why a socket ends: a reason to tell the client, or none if the client has gone.
type Ending = Option<Refusal>;

pub async fn open(
    State(app): State<Arc<App>>,
    Extension(target): Extension<Target>,
    Extension(connection): Extension<Connection>,
    mut parts: Parts,
) -> ReplyResult<Response> {
    let Parts { headers, uri, .. } = &parts;
    let authorized = headers.contains_key(header::AUTHORIZATION).then(|| {
        AuthorizedRequest::new(
            &app,
            target.clone(),
            bearer(headers).ok_or_else(refusals::unauthorized)?,
        )
    });
    let authorized = authorized.transpose()?;
    let Query(follow) = Query::<Follow>::try_from_uri(uri)
        .map_err(|rejection| Refusal::bad_request(rejection.body_text()))?;
    if let Some(authorized) = &authorized {
        authorized.caller.acting_as(follow.actor.as_deref())?;
    }
    let handshake = Handshake::read(&mut parts).await?;
    Ok(handshake.accept(app.shared.settings.max_body as usize, async move |socket| {
        let _held = (connection, GaugeGuard::new(&app.shared.metrics.sockets));
        let mut client = Client { app, socket };
        let Err(ending) = client.serve(target, authorized, follow).await;
        if let Some(reason) = ending {
            client.close(reason).await;
        }
    }))
}

async fn answer(
    authorized: &AuthorizedRequest,
    reader: &Actor,
    socket: SocketId,
    text: String,
) -> Reply {
    let keys: BTreeMap<String, &RawValue> =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
    // A module's request may have an argument of that name.
    if !keys.contains_key("watch") || keys.contains_key("do") || keys.contains_key("get") {
        return authorized.send_to_game(&text).await;
    }
    let id = read_request_id(keys.get("request_id").and_then(|id| id.get().parse().ok()));
    let request_id = id.clone().unwrap_or_default();
    let answer = async {
        authorized.caller.count_request().and(id)?;
        let Watch { watch: watched, .. } = body::parse(&text)?;
        authorized.ask(Task::Watch { reader: reader.clone(), socket, watched }).await
    };
    Reply { answer: answer.await, request_id }
}

struct Client {
    app: Arc<App>,
    socket: WebSocket,
}

impl Client {
    async fn serve(
        &mut self,
        target: Target,
        authorized: Option<AuthorizedRequest>,
        Follow { after, history, actor }: Follow,
    ) -> Result<std::convert::Infallible, Ending> {
        let authorized = match authorized {
            Some(authorized) => authorized,
            None => self.sign_in(target).await?,
        };
        authorized.caller.count_request()?;
        let _permit = match &authorized.caller {
            Caller::Host(_) => None,
            Caller::Player(token) => {
                Some(token.sockets.clone().try_acquire_owned().map_err(|_| {
                    let limit = self.app.shared.settings.max_sockets;
                    let message = format!("this token is at its limit of {limit} WebSockets");
                    Refusal::new(refusals::TOO_MANY_CONNECTIONS, message).with("limit", limit)
                })?)
            }
        };
        let reader = authorized.caller.acting_as(actor.as_deref())?;
        let ((messages, mut pushed), (closing, closed)) =
            (mpsc::channel(OUTBOX_SIZE), oneshot::channel());
        let socket = SocketId::unique();
        let outbox = Outbox { socket, messages, closing };
        let follow = Task::Follow { reader: reader.clone(), after, history, outbox };
        let welcome = authorized.ask(follow).await?;
        let welcome = RawValue::from_string(welcome).map_err(|_| None)?;
        self.send(json(&Push::Welcome(welcome)).into()).await?;

        let time_limit = self.app.shared.settings.client_timeout();
        let (mut pings, mut heard) = (interval_at(Instant::now() + time_limit, time_limit), true);
        pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        // One request at a time, so replies come in order and a client cannot pile up work.
        let mut in_flight: Option<Pin<Box<dyn Future<Output = Reply> + Send + '_>>> = None;
        loop {
            tokio::select! {
                biased;
                Some(reply) = async { Some(in_flight.as_mut()?.await) } => {
                    in_flight = None;
                    self.reply(reply).await?;
                }
                message = pushed.recv() => {
                    let Some(text) = message else { break };
                    // The reply to the request that caused it may have come since the check above.
                    if let Some(reply) = in_flight.as_mut().and_then(FutureExt::now_or_never) {
                        in_flight = None;
                        self.reply(reply).await?;
                    }
                    self.send(text.into()).await?;
                }
                text = self.receive(), if in_flight.is_none() => {
                    heard = true;
                    if let Some(text) = text? {
                        in_flight = Some(Box::pin(answer(&authorized, &reader, socket, text)));
                    }
                }
                _ = pings.tick(), if in_flight.is_none() => {
                    if !std::mem::take(&mut heard) {
                        return Err(Some(refusals::too_slow("to read, and missed a ping")));
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
            }
        }
        if let Some(in_flight) = in_flight {
            self.reply(in_flight.await).await?;
        }
        Err(Some(closed.await.unwrap_or_else(|_| refusals::moving())))
    }

    /// A browser can set no header on a WebSocket, and a token in the URL would end up in logs.
    async fn sign_in(&mut self, target: Target) -> Result<AuthorizedRequest, Ending> {
        let time_limit = self.app.shared.settings.client_timeout();
        let first = async {
            loop {
                if let Some(text) = self.receive().await? {
                    return Ok::<_, Ending>(text);
                }
            }
        };
        let text =
            timeout(time_limit, first).await.map_err(|_| refusals::too_slow("to sign in"))??;
        let expected = r#"the first message is {"token": "TOKEN"}"#;
        let SignIn { token } =
            body::parse(&text).map_err(|_| Refusal::new(refusals::UNAUTHORIZED, expected))?;
        Ok(AuthorizedRequest::new(&self.app, target, &token)?)
    }

    /// The next message's text, or `None` for a ping or a pong.
    async fn receive(&mut self) -> Result<Option<String>, Ending> {
        match self.socket.receive().await.ok_or(None)? {
            Ok(Message::Text(text)) => Ok(Some(text.as_str().to_owned())),
            Ok(Message::Binary(_)) => Err(Some(Refusal::bad_request("messages are text"))),
            // After a close the library answers it, and then ends the stream.
            Ok(_) => Ok(None),
            Err(tungstenite::Error::Capacity(_)) => {
                Err(Some(refusals::body_too_large(self.app.shared.settings.max_body)))
            }
            Err(tungstenite::Error::Utf8(_)) => {
                Err(Some(Refusal::bad_request("messages are UTF-8")))
            }
            Err(_) => Err(None),
        }
    }

    async fn reply(&mut self, Reply { answer, request_id }: Reply) -> Result<(), Ending> {
        let code = answer.as_ref().map_or_else(|refusal| refusal.code.as_str(), |_| "ok");
        self.app.shared.metrics.count_answer(code);
        self.send(wire::reply(&answer, request_id.as_deref()).into()).await
    }

    async fn send(&mut self, message: Message) -> Result<(), Ending> {
        let sent = timeout(self.app.shared.settings.client_timeout(), self.socket.send(message));
        sent.await.map_err(|_| refusals::too_slow("to read"))?.map_err(|_| None)
    }

    async fn close(mut self, reason: Refusal) {
        self.app.shared.metrics.count_answer(reason.code.as_str());
        let code = match status_of(&reason.code).is_server_error() {
            true => CloseCode::Again,
            false if reason.code == Code::TOO_LARGE => CloseCode::Size,
            false => CloseCode::Policy,
        };
        let frame = CloseFrame { code, reason: reason.code.as_str().into() };
        let time_limit = self.app.shared.settings.client_timeout();
        let closing = async {
            self.socket.send(json(&Push::Closed(reason)).into()).await?;
            self.socket.send(Message::Close(Some(frame))).await?;
            // Dropping a socket with unread input resets it, which could lose the reason.
            while let Some(Ok(_)) = self.socket.receive().await {}
            Ok::<_, tungstenite::Error>(())
        };
        let _ = timeout(time_limit * 2, closing).await;
    }
}
