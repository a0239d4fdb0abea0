//! A client that can also send what no ordinary one would.

use std::{
    fmt::Debug,
    io::{self, Read, Write},
    net::TcpStream,
    str::FromStr,
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

use crate::process::{TIMEOUT, eventually};

pub const HOST: &str = "the-token-of-the-host-in-these-tests";
pub const REQUESTS: &str = "/v1/worlds/main/requests";

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub text: String,
    pub json: Value,
}

impl Response {
    pub fn read(stream: &mut TcpStream) -> io::Result<Self> {
        let mut all = String::new();
        stream.read_to_string(&mut all)?;
        let (head, text) = all.split_once("\r\n\r\n").ok_or(io::ErrorKind::UnexpectedEof)?;
        let (status, json) = (head[9..12].parse().unwrap(), serde_json::from_str(text));
        Ok(Self {
            status,
            head: head.to_lowercase(),
            text: text.into(),
            json: json.unwrap_or_default(),
        })
    }

    #[track_caller]
    pub fn ok(mut self) -> Value {
        assert!(self.status == 200 && self.json.get("ok").is_some(), "{}", self.text);
        self.json["ok"].take()
    }

    /// The status and the error's code.
    pub fn refusal(&self) -> (u16, &str) {
        (self.status, self.json["error"]["code"].as_str().unwrap_or("none"))
    }

    pub fn message(&self) -> &str {
        self.json["error"]["message"].as_str().unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct Client {
    pub address: String,
}

impl Client {
    pub fn connect(&self) -> io::Result<TcpStream> {
        let stream = TcpStream::connect(&self.address)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    /// `headers` are whole lines, among them `Host`.
    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &str,
        body: &[u8],
    ) -> io::Result<Response> {
        let (mut stream, length) = (self.connect()?, body.len());
        let head = format!(
            "{method} {path} HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\
             Connection: close\r\n\r\n"
        );
        stream.write_all(&[head.as_bytes(), body].concat())?;
        Response::read(&mut stream)
    }

    /// Without a token if it is empty.
    pub fn headers(&self, token: &str) -> String {
        let bearer = format!("Authorization: Bearer {token}\r\n");
        format!("Host: {}\r\n{}", self.address, if token.is_empty() { "" } else { &bearer })
    }

    pub fn try_call(
        &self,
        method: &str,
        path: &str,
        token: &str,
        body: &str,
    ) -> io::Result<Response> {
        self.send(method, path, &self.headers(token), body.as_bytes())
    }

    pub fn call(&self, method: &str, path: &str, token: &str, body: impl ToString) -> Response {
        self.try_call(method, path, token, &body.to_string()).unwrap()
    }

    /// A request to the world `main`.
    pub fn ask(&self, token: &str, request: impl ToString) -> Response {
        self.call("POST", REQUESTS, token, request)
    }

    /// Asks as a client should: again and again while the server says so.
    pub fn ask_with_retries(&self, token: &str, request: &Value) -> Value {
        eventually("an answer", || Some(self.ask(token, request)).filter(|it| it.status != 503))
            .ok()
    }

    pub fn get(&self, token: &str, query: &str) -> Value {
        self.ask_with_retries(token, &json!({"get": query}))
    }

    pub fn token(&self, player: &str) -> String {
        let issued = self.call("POST", "/v1/worlds/main/tokens", HOST, json!({"player": player}));
        issued.ok()["token"].as_str().unwrap().into()
    }

    pub fn set_clock(&self, change: Value) -> Value {
        self.call("PATCH", "/v1/worlds/main/clock", HOST, change).ok()
    }

    pub fn time(&self) -> u64 {
        self.get(HOST, "game.clock")["time_ms"].as_u64().unwrap()
    }

    /// The ids of the marches that a player has launched, by its events.
    pub fn started_marches(&self, token: &str) -> Vec<Value> {
        let events = self.get(token, "game.events");
        let started =
            events.as_array().unwrap().iter().filter(|it| it["kind"] == "world.march_started");
        started.map(|event| event["march"].clone()).collect()
    }

    pub fn wait_until_ready(&self, is_ready: bool) {
        let status = if is_ready { 200 } else { 503 };
        eventually("/readyz", || {
            (self.call("GET", "/readyz", "", "").status == status).then_some(())
        });
    }

    pub fn metric(&self, name: &str) -> u64 {
        self.metric_as(name)
    }

    /// The total time from worlds' queues to their replies.
    pub fn request_seconds(&self) -> Duration {
        Duration::from_secs_f64(self.metric_as("request_seconds_sum"))
    }

    fn metric_as<T: Default + FromStr<Err: Debug>>(&self, name: &str) -> T {
        let text = self.call("GET", "/metrics", HOST, "").text;
        let value = text.lines().find_map(|line| line.strip_prefix(&format!("warfog_{name} ")));
        value.map_or_else(T::default, |value| value.parse().unwrap())
    }

    /// The error is the handshake's HTTP status, or 0 if there was none.
    pub fn upgrade(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Socket, u16> {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, self.connect().map_err(|_| 0u16)?) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(_) => Err(0),
        }
    }

    /// Opens a WebSocket to `main` as a browser does, and reads its first message.
    pub fn try_follow(&self, token: &str, query: &str) -> Option<(Socket, Value)> {
        let mut socket = self.upgrade(&format!("/v1/worlds/main/events?{query}"), &[]).ok()?;
        socket.0.send(json!({"token": token}).to_string().into()).ok()?;
        let first = socket.try_next()?;
        Some((socket, first))
    }

    pub fn follow(&self, token: &str, query: &str) -> Socket {
        let (socket, first) = self.try_follow(token, query).unwrap();
        assert!(first.get("welcome").is_some(), "{first}");
        socket
    }
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn send(&mut self, message: impl ToString) {
        self.0.send(message.to_string().into()).unwrap();
    }

    /// `None` once it is closed.
    pub fn try_next(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = self.0.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    /// What the next message that has this key holds under it.
    #[track_caller]
    pub fn next(&mut self, key: &str) -> Value {
        let mut last = Value::Null;
        while let Some(message) = self.try_next() {
            last = message;
            if let Some(value) = last.get_mut(key) {
                return value.take();
            }
        }
        panic!("the socket closed without {key:?}, after {last}");
    }

    /// The events up to the one numbered `last`.
    pub fn events_until(&mut self, last: u64) -> Vec<Value> {
        let mut events: Vec<Value> = Vec::new();
        while events.last().is_none_or(|event| event["seq"].as_u64().unwrap() < last) {
            events.extend(self.next("events").as_array().unwrap().iter().cloned());
        }
        events
    }
}
