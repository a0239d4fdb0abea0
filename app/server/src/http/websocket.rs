//! The WebSocket protocol: the handshake, and messages over a connection.

use axum::{
    body::{Body, Bytes},
    extract::{FromRequestParts, ws::WebSocketUpgrade},
    http::{HeaderValue, StatusCode, header, request::Parts},
    response::Response,
};
use futures_util::{SinkExt, StreamExt};
use hyper::{
    body::Buf,
    upgrade::{OnUpgrade, Upgraded},
};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::WebSocketStream;
use tungstenite::{
    Message, Result,
    handshake::derive_accept_key,
    protocol::{
        Role, WebSocketConfig,
        frame::{
            FrameHeader,
            coding::{Data, OpCode},
        },
    },
};
use warfog_core::Refusal;

const BUFFER_BYTES: usize = 4096;

/// A request for a WebSocket that can be granted.
pub struct Handshake {
    upgrade: OnUpgrade,
    accept_key: HeaderValue,
}

impl Handshake {
    pub async fn read(parts: &mut Parts) -> Result<Self, Refusal> {
        let refusal =
            |cause: &str| Refusal::bad_request(format!("this route is a WebSocket: {cause}"));
        // Axum checks the request, but its own socket gives no access to the connection.
        let upgrade = parts.extensions.get::<OnUpgrade>().cloned();
        let checked = WebSocketUpgrade::from_request_parts(parts, &()).await;
        checked.map(drop).map_err(|rejection| refusal(&rejection.body_text()))?;
        let key = parts.headers.get(header::SEC_WEBSOCKET_KEY);
        let accept_key = key.and_then(|key| derive_accept_key(key.as_bytes()).parse().ok());
        let handshake = upgrade.zip(accept_key);
        let (upgrade, accept_key) = handshake.ok_or_else(|| refusal("it needs HTTP/1.1"))?;
        Ok(Self { upgrade, accept_key })
    }

    /// `serve` gets the socket once the response has been sent.
    pub fn accept<F: Future<Output = ()> + Send>(
        self,
        max_message_bytes: usize,
        serve: impl FnOnce(WebSocket) -> F + Send + 'static,
    ) -> Response {
        let limit = Some(max_message_bytes);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let config = Some(config.read_buffer_size(BUFFER_BYTES).write_buffer_size(0));
        tokio::spawn(async move {
            let Ok(connection) = self.upgrade.await.map(TokioIo::new) else { return };
            let stream = WebSocketStream::from_raw_socket(connection, Role::Server, config).await;
            serve(WebSocket { stream, unsent: Default::default() }).await;
        });
        let mut response = Response::new(Body::empty());
        *response.status_mut() = StatusCode::SWITCHING_PROTOCOLS;
        response.headers_mut().extend([
            (header::CONNECTION, HeaderValue::from_static("upgrade")),
            (header::UPGRADE, HeaderValue::from_static("websocket")),
            (header::SEC_WEBSOCKET_ACCEPT, self.accept_key),
        ]);
        response
    }
}

pub struct WebSocket {
    stream: WebSocketStream<TokioIo<Upgraded>>,
    /// What is left of a large message's header and text. It outlasts a cancelled `send`.
    unsent: [Bytes; 2],
}

impl WebSocket {
    /// After a cancelled `send`, call it only once another has ended, since it can write a pong.
    pub async fn receive(&mut self) -> Option<Result<Message>> {
        self.stream.next().await
    }

    /// A large text goes past the library's buffer, which never shrinks. Each socket would otherwise
    /// keep the memory of a whole view.
    pub async fn send(&mut self, message: Message) -> Result<()> {
        self.write_unsent().await?;
        match message {
            Message::Text(text) if text.len() > BUFFER_BYTES => {
                self.stream.flush().await?;
                let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..Default::default() };
                let mut header_bytes = Vec::new();
                header.format(text.len() as u64, &mut header_bytes)?;
                self.unsent = [header_bytes.into(), text.into()];
                self.write_unsent().await
            }
            message => self.stream.send(message).await,
        }
    }

    async fn write_unsent(&mut self) -> Result<()> {
        let [header, text] = &mut self.unsent;
        self.stream.get_mut().write_all_buf(&mut header.chain(text)).await?;
        self.unsent = Default::default();
        Ok(())
    }
}
