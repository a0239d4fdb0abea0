//! One watching client for each player, all on one thread.
//!
//! They read frames themselves, since a WebSocket library would keep a whole view's memory for each.

use std::{cell::RefCell, fmt, rc::Rc, time::Duration};

use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{
        TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    runtime,
    task::{LocalSet, spawn_local},
    time::{Instant, sleep, sleep_until},
};

use super::{cpu_times, mature_world::MatureWorld};
use crate::process::Server;

const CONNECTING_AT_ONCE: usize = 100;
const TIME_BETWEEN_ORDERS: Duration = Duration::from_secs(120);
/// So that the first pushes of the running clock are not measured.
const WARM_UP: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Figures {
    clients: usize,
    time: Duration,
    server_cpu: Duration,
    world_cpu: Duration,
    /// From each push of changes to the client's next.
    gaps: Vec<Duration>,
    pushes: usize,
    bytes: usize,
    order_waits: Vec<Duration>,
}

impl fmt::Display for Figures {
    #[expect(clippy::float_arithmetic, reason = "these are measurements")]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percentile_99 = |times: &[Duration]| {
            let mut times = times.to_vec();
            times.sort();
            times[times.len() * 99 / 100]
        };
        write!(
            f,
            "{:.2} cores, {:.2} of them the world's thread; \
             {:.2} pushes a second each, of {} bytes; 99% within {:.0?} of the last; \
             99% of orders answered in {:.0?}",
            self.server_cpu.div_duration_f64(self.time),
            self.world_cpu.div_duration_f64(self.time),
            self.pushes as f64 / self.clients as f64 / self.time.as_secs_f64(),
            self.bytes / self.pushes,
            percentile_99(&self.gaps),
            percentile_99(&self.order_waits),
        )
    }
}

/// Connects every player, starts the clock, and measures for `time`.
pub fn watch(server: &Server, world: &MatureWorld, time: Duration) -> Figures {
    let runtime = runtime::Builder::new_current_thread().enable_all().build().unwrap();
    LocalSet::new().block_on(&runtime, async {
        let (figures, mut clients) = (Rc::new(RefCell::new(Figures::default())), Vec::new());
        let last_seq = |token| server.call("GET", "/v1/worlds/main", token, "").ok()["last_seq"].take();
        let players = world.tokens.iter().zip(&world.towns).enumerate();
        let players = players.map(|(seat, (token, town))| (seat, token, last_seq(token), *town));
        for players in Vec::from_iter(players).chunks(CONNECTING_AT_ONCE) {
            let connecting = players.iter().cloned().map(|(seat, token, after, town)| {
                (seat, spawn_local(connect(server.address.clone(), token.clone(), after, town)))
            });
            for (seat, connected) in Vec::from_iter(connecting) {
                let (reader, writer) = connected.await.unwrap();
                let ordered = Rc::new(RefCell::new(Instant::now()));
                let reading = spawn_local(read(reader, ordered.clone(), figures.clone()));
                let order = json!({"do": "world.march", "purpose": "scout", "troops": {"spearman": 1},
                                   "from": format!("town{seat}"), "to": format!("camp{seat}")});
                clients.push((writer, order, ordered, reading));
            }
        }
        server.set_clock(json!({"paused": false}));
        sleep(WARM_UP).await;

        let (started, cpu_before, _) = (Instant::now(), cpu_times(server), figures.take());
        let pause = TIME_BETWEEN_ORDERS / world.players() as u32;
        let orders = time.div_duration_f64(pause) as usize;
        for (number, (writer, order, ordered, _)) in clients.iter_mut().take(orders).enumerate() {
            sleep_until(started + pause * number as u32).await;
            order["request_id"] = format!("order-{number}").into();
            ordered.replace(Instant::now());
            send(writer, order).await;
        }
        sleep_until(started + time).await;
        assert!(clients.iter().all(|(.., reading)| !reading.is_finished()), "a client has failed");
        let (time, cpu) = (started.elapsed(), cpu_times(server));
        let [server_cpu, world_cpu] = [0, 1].map(|index| cpu[index] - cpu_before[index]);
        Figures { clients: clients.len(), time, server_cpu, world_cpu, ..figures.take() }
    })
}

/// Returns once the client has the whole view of the 128x128 cells around its town.
async fn connect(
    address: String,
    token: String,
    after: Value,
    town: [i64; 2],
) -> (BufReader<OwnedReadHalf>, OwnedWriteHalf) {
    let (reader, mut writer) = TcpStream::connect(address).await.unwrap().into_split();
    let request = format!(
        "GET /v1/worlds/main/events?after={after} HTTP/1.1\r\nHost: localhost\r\n\
         Authorization: Bearer {token}\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
    );
    writer.write_all(request.as_bytes()).await.unwrap();
    let (mut reader, mut head) = (BufReader::new(reader), String::new());
    while !head.ends_with("\r\n\r\n") {
        assert!(reader.read_line(&mut head).await.unwrap() > 0);
    }
    assert!(head.starts_with("HTTP/1.1 101"), "{head}");
    let [min, max] = [-64, 63].map(|offset| town.map(|at| at.div_euclid(1000) + offset));
    send(&mut writer, &json!({"watch": {"area": {"min": min, "max": max}}})).await;
    while !receive(&mut reader).await.starts_with(br#"{"changes""#) {}
    (reader, writer)
}

async fn read(
    mut reader: BufReader<OwnedReadHalf>,
    ordered: Rc<RefCell<Instant>>,
    figures: Rc<RefCell<Figures>>,
) {
    let mut last_push = None;
    loop {
        let message = receive(&mut reader).await;
        let mut figures = figures.borrow_mut();
        if message.starts_with(br#"{"changes""#) {
            figures.gaps.extend(last_push.replace(Instant::now()).map(|last| last.elapsed()));
            figures.pushes += 1;
            figures.bytes += message.len();
        } else if message.starts_with(br#"{"ok""#) || is_unreachable(&message) {
            figures.order_waits.push(ordered.borrow().elapsed());
        }
    }
}

/// A few camps lie beyond water.
fn is_unreachable(message: &[u8]) -> bool {
    message.starts_with(br#"{"error":{"code":"no_route""#)
}

async fn send(writer: &mut OwnedWriteHalf, message: &Value) {
    let (text, is_masked, mask) = (message.to_string(), 0x80, [0; 4]);
    let length = match text.len() {
        length @ ..126 => vec![is_masked | length as u8],
        length => [&[is_masked | 126], &(length as u16).to_be_bytes()[..]].concat(),
    };
    writer.write_all(&[&[0x81][..], &length, &mask, text.as_bytes()].concat()).await.unwrap();
}

async fn receive(reader: &mut BufReader<OwnedReadHalf>) -> Vec<u8> {
    let length = match reader.read_u16().await.unwrap() & 0x7f {
        126 => reader.read_u16().await.unwrap().into(),
        127 => reader.read_u64().await.unwrap() as usize,
        length => length.into(),
    };
    let mut message = vec![0; length];
    reader.read_exact(&mut message).await.unwrap();
    let is_refusal = message.starts_with(br#"{"error""#) || message.starts_with(br#"{"closed""#);
    assert!(!is_refusal || is_unreachable(&message), "{}", String::from_utf8_lossy(&message));
    message
}
