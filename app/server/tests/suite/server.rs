//! A server on a thread of the test's process.

use std::{
    io::{Read, Write},
    net::TcpStream,
    path::Path,
    sync::atomic::{AtomicU8, Ordering},
    thread,
    time::Duration,
};

use clap::Parser;
use serde_json::Value;
use warfog_core::{Player, Scenario};
use warfog_server::Engine;

/// Reads flags as a program that flattens them into its own would.
pub fn parse<T: clap::Args>(flags: &[&str]) -> T {
    #[derive(Parser)]
    struct Program<T: clap::Args> {
        #[command(flatten)]
        flags: T,
    }
    Program::parse_from([&["test"], flags].concat()).flags
}

pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let mut attempts = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    attempts.find_map(|_| attempt()).expect("it never came about")
}

pub struct Server {
    address: String,
}

impl Server {
    /// It runs until the process ends. Its world has the player `red`, and is paused.
    pub fn start(engine: impl Engine, database: &Path, flags: &[&str]) -> Self {
        static COUNT: AtomicU8 = AtomicU8::new(1);
        let [_, _, high, low] = std::process::id().to_be_bytes();
        let address = format!("127.{high}.{low}.{}:17419", COUNT.fetch_add(1, Ordering::Relaxed));
        let place = ["--listen", &address, "--database", database.to_str().unwrap()];
        let settings =
            parse(&[&place, flags, &["--host-token", "host", "--paused", "--log", "off"]].concat());
        let scenario = Scenario::new([Player::new("red")]);
        thread::spawn(move || warfog_server::serve(settings, engine, &scenario).unwrap());
        Self { address }
    }

    /// With the host's token.
    pub fn post(&self, path: &str, body: &Value) -> Value {
        self.post_as("host", path, body)
    }

    pub fn post_as(&self, token: &str, path: &str, body: &Value) -> Value {
        let (mut stream, body) =
            (eventually(|| TcpStream::connect(&self.address).ok()), body.to_string());
        let head = format!("Host: localhost\r\nAuthorization: Bearer {token}\r\nConnection: close");
        let length = body.len();
        let request =
            format!("POST {path} HTTP/1.1\r\n{head}\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}
