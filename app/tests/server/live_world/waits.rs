//! How long one player's cheap commands wait while the world is busy with something else.

use std::{
    sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{mature_world::MatureWorld, peak_megabytes, row};
use crate::{
    client::{Client, HOST, REQUESTS, Socket},
    process::{eventually, scenario},
};

/// The longest wait on each socket, whose command is sent again and again while `meanwhile` runs.
fn longest_wait(mut sockets: Vec<(Socket, Value)>, meanwhile: impl FnOnce()) -> Vec<Duration> {
    static NEXT_ID: AtomicU32 = AtomicU32::new(0);
    let is_done = &AtomicBool::new(false);
    let repeat = |(socket, command): &mut (Socket, Value)| {
        let mut longest = Duration::ZERO;
        while !is_done.load(SeqCst) {
            command["request_id"] = NEXT_ID.fetch_add(1, SeqCst).into();
            let started = Instant::now();
            socket.send(&command);
            socket.next("ok");
            longest = longest.max(started.elapsed());
            thread::sleep(Duration::from_millis(2));
        }
        longest
    };
    thread::scope(|scope| {
        let senders: Vec<_> = sockets.iter_mut().map(|it| scope.spawn(|| repeat(it))).collect();
        let finished = std::panic::catch_unwind(std::panic::AssertUnwindSafe(meanwhile));
        is_done.store(true, SeqCst);
        finished.unwrap();
        senders.into_iter().map(|sender| sender.join().unwrap()).collect()
    })
}

fn bystander(server: &Client, token: &str) -> (Socket, Value) {
    let last_seq = &server.call("GET", "/v1/worlds/main", token, "").ok()["last_seq"];
    let command = json!({"do": "city-culture.set_luxury_rate", "rate": 2});
    (server.follow(token, &format!("after={last_seq}")), command)
}

/// Returns the server's peak memory.
pub fn during_housekeeping(world: &MatureWorld, old_ids: u32) -> u64 {
    let deployment = &world.deployment;
    deployment.sql(&format!(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < {old_ids})
         INSERT INTO warfog_receipts SELECT id, hex(randomblob(16)), hex(randomblob(32)), 'null', i
         FROM n, warfog_worlds"
    ));
    let server =
        world.serve(&["--snapshot-every", "1000", "--forget-ms", "1000", "--max-rate", "1000"]);
    server
        .call("POST", "/v1/worlds", HOST, json!({"world": "b", "scenario": scenario(&["red"])}))
        .ok();
    let bearer = format!("Bearer {HOST}");
    let other = server.upgrade("/v1/worlds/b/events", &[("authorization", &bearer)]).unwrap();
    let other = (other, json!({"do": "game.advance", "by_ms": 1}));
    let waits = longest_wait(vec![bystander(&server, &world.tokens[0]), other], || {
        let is_done = |condition: &str| {
            thread::sleep(Duration::from_millis(200));
            (deployment.sql(&format!("SELECT {condition}")) == "1").then_some(())
        };
        let main = "(SELECT * FROM warfog_worlds WHERE name = 'main')";
        // The first command has started a hash.
        let entry = deployment.sql(&format!("SELECT last_entry FROM {main}"));
        let snapshot = format!("entry > {entry} FROM warfog_snapshots JOIN {main} ON id = world");
        eventually("a snapshot", || is_done(&snapshot));
        let cleaned = format!("min(wall_ms) > {old_ids} FROM warfog_receipts");
        eventually("the clean-up", || is_done(&cleaned));
    });
    let share = world.save_time.div_duration_f64(waits[0]);
    row(
        "The longest wait during a hash, a snapshot and a clean-up",
        format!(
            "{:.0?}, 1/{share:.0} of a whole save; {:.0?} in another world",
            waits[0], waits[1]
        ),
    );
    peak_megabytes(&server)
}

pub fn beside_dear_requests(world: &MatureWorld) {
    let server = world.serve(&["--max-rate", "1000"]);
    let far_march = json!({"do": "world.march", "from": "town1", "to": world.towns.last(),
                           "purpose": "scout", "troops": {"spearman": 1}});
    let queries = ["game.view", "game.changes", "game.events"].map(|name| json!({"get": name}));
    let tokens = ["p1"; 4].map(|player| server.token(player));
    // By the server's metrics, so that the time is the world's and not the network's.
    let ask = |token: &str, request: &Value| {
        let before = server.request_seconds();
        server.try_call("POST", REQUESTS, token, &request.to_string()).unwrap();
        server.request_seconds() - before
    };
    let timed = queries.iter().chain([&far_march]).map(|request| {
        let mut times = [(); 3].map(|()| ask(&tokens[0], request));
        times.sort();
        (times[1], request)
    });
    let (alone, dearest) = timed.max_by_key(|(time, _)| *time).unwrap();
    let waits = longest_wait(vec![bystander(&server, &world.tokens[0])], || {
        let started = Instant::now();
        thread::scope(|scope| {
            for token in tokens.iter().cycle().take(16) {
                let server = &*server;
                scope.spawn(move || {
                    while started.elapsed() < Duration::from_secs(4) {
                        server.try_call("POST", REQUESTS, token, &dearest.to_string()).unwrap();
                    }
                });
            }
        });
    });
    let name = dearest.get("get").unwrap_or(&dearest["do"]).as_str().unwrap();
    row(
        format!("A bystander's longest wait while one player sends `{name}` on 16 connections"),
        format!("{:.0?}; one such request takes {alone:.0?}", waits[0]),
    );
}
