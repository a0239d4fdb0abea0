//! Changes that are pushed to a WebSocket.

use std::{
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    client::{Client, HOST, Socket},
    process::{Deployment, march, march_from},
};

fn area(size: i32) -> Value {
    json!({"min": [-256, -256], "max": [size - 256, size - 256]})
}

/// A client that keeps a view current.
struct Watcher {
    socket: Socket,
    view: Value,
    /// Every message since the welcome.
    messages: Vec<Value>,
}

impl Watcher {
    fn new(server: &Client, token: &str, query: &str, area: &Value) -> Self {
        let mut watcher =
            Self { socket: server.follow(token, query), view: Value::Null, messages: Vec::new() };
        assert_eq!(watcher.ask(json!({"watch": {"area": area}})), json!({"ok": null}));
        let first = watcher.next_patch();
        assert_eq!((&first[0]["op"], &first[0]["path"]), (&json!("replace"), &json!("")));
        watcher
    }

    fn read(&mut self) -> Value {
        let message = self.socket.try_next().unwrap();
        assert!(message.get("closed").is_none(), "{message}");
        if let Some(changes) = message.get("changes") {
            let patch: json_patch::Patch =
                serde_json::from_value(changes["patch"].clone()).unwrap();
            assert!(!patch.is_empty() && changes["cursor"].is_string());
            json_patch::patch(&mut self.view, &patch).unwrap();
        }
        self.messages.push(message.clone());
        message
    }

    fn read_until(&mut self, keys: &[&str]) -> Value {
        let mut messages = std::iter::repeat_with(|| self.read());
        messages.find(|message| keys.iter().any(|key| message.get(key).is_some())).unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        self.socket.send(request);
        self.read_until(&["ok", "error"])
    }

    fn next_patch(&mut self) -> Value {
        self.read_until(&["changes"])["changes"]["patch"].take()
    }

    fn catch_up(&mut self, server: &Client, token: &str, area: &Value) {
        let view = server.ask(token, json!({"get": "game.view", "area": area})).ok();
        while self.view != view {
            self.next_patch();
        }
    }
}

#[test]
fn pushed_patches_keep_the_view_current_as_the_game_and_the_area_move() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused"]);
    let red = server.token("red");
    let mut watchers = [(&red[..], ""), (HOST, "as=red")]
        .map(|(token, query)| Watcher::new(&server, token, query, &area(20)));
    for (size, mut request) in [
        (20, json!({"do": "game.add_player", "id": "late"})),
        (40, march("red")),
        (10, json!({"do": "game.advance", "by_ms": 30_000})),
    ] {
        request["as"] = if request["do"] == "world.march" { "red" } else { "host" }.into();
        server.ask(HOST, request).ok();
        for watcher in &mut watchers {
            watcher.ask(json!({"watch": {"area": area(size)}}));
            watcher.catch_up(&server, &red, &area(size));
        }
    }
    // Without any request from the watchers.
    server.ask(HOST, json!({"do": "game.advance", "by_ms": 30_000})).ok();
    for watcher in &mut watchers {
        watcher.catch_up(&server, &red, &area(10));
        let is_whole = |message: &&Value| message["changes"]["patch"][0]["path"] == "";
        assert_eq!(watcher.messages.iter().filter(is_whole).count(), 1);
    }
}

#[test]
fn a_players_own_commands_do_not_wait_for_its_regular_turn() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused", "--max-rate", "1000"]);
    let mut watcher = Watcher::new(&server, &server.token("red"), "", &area(8));
    let started = Instant::now();
    let outran_the_turns = (1..100).any(|pushes| {
        watcher.ask(march("red"));
        watcher.next_patch();
        pushes > started.elapsed().as_millis() / 500 + 2
    });
    assert!(outran_the_turns);
}

#[test]
fn a_bad_watch_is_refused_and_changes_nothing_and_null_ends_the_watch() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused"]);
    let red = server.token("red");
    let mut watcher = Watcher::new(&server, &red, "", &area(8));
    let upside_down = json!({"min": [5, 5], "max": [0, 0]});
    for watch in [json!(7), json!({"aera": null}), json!({"area": 1}), json!({"area": upside_down})]
    {
        let reply = watcher.ask(json!({"watch": watch, "request_id": "w"}));
        assert_eq!(reply["error"]["code"], "bad_request", "{watch}: {reply}");
        assert_eq!(reply["request_id"], "w");
        assert!(!reply.to_string().contains("WatchedArea"), "{reply}");
    }
    let as_blue = watcher.ask(json!({"watch": {}, "as": "blue"}));
    assert_eq!(as_blue["error"]["code"], "bad_request");
    server.ask(&red, march("red")).ok();
    watcher.catch_up(&server, &red, &area(8));

    assert_eq!(watcher.ask(json!({"watch": null})), json!({"ok": null}));
    let stopped_at = watcher.messages.len();
    watcher.ask(march("red"));
    watcher.ask(json!({"watch": {}}));
    assert!(watcher.messages[stopped_at..].iter().all(|it| it.get("changes").is_none()));
    assert_eq!(watcher.next_patch()[0]["path"], "");
    assert_eq!(watcher.view, server.get(&red, "game.view"));
}

/// All that `blue` is sent in a paused world while `red` is busy out of its sight, or is not.
fn blues_messages(red_is_busy: bool) -> Vec<Value> {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused", "--keep-seed"]);
    let (red, blue) = (server.token("red"), server.token("blue"));
    let mut watcher = Watcher::new(&server, &blue, "", &area(40));
    for request in [march_from("blue", 1), json!({"watch": {"area": area(30)}})] {
        if red_is_busy {
            let mut reds = Watcher::new(&server, &red, "", &area(20));
            (0..3).for_each(|_| assert!(reds.ask(march("red"))["ok"].is_object()));
        }
        // Long enough for a regular turn, in which there must be nothing to send.
        thread::sleep(Duration::from_millis(600));
        watcher.ask(request);
        watcher.next_patch();
    }
    server.ask(HOST, json!({"do": "game.advance", "by_ms": 1})).ok();
    watcher.next_patch();
    watcher.messages
}

#[test]
fn hidden_activity_changes_no_pushed_message() {
    let busy = thread::spawn(|| blues_messages(true));
    assert_eq!(blues_messages(false), busy.join().unwrap());
}

#[test]
fn hidden_commits_add_no_push_and_move_no_time_in_a_running_world() {
    thread::scope(|scope| {
        for red_is_busy in [false, true] {
            scope.spawn(move || watch_a_running_world(red_is_busy));
        }
    });
}

fn watch_a_running_world(red_is_busy: bool) {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--tick-ms", "50", "--max-rate", "100000"]);
    let (red, blue, is_done) = (server.token("red"), server.token("blue"), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            for _ in (0..2000).take_while(|_| red_is_busy && !is_done.load(SeqCst)) {
                server.ask(&red, march("red")).ok();
            }
        });
        let started = Instant::now();
        let mut watcher = Watcher::new(&server, &blue, "", &area(8));
        let mut times = vec![watcher.view["game"]["time_ms"].as_u64().unwrap()];
        for _ in 0..4 {
            let patch = watcher.next_patch();
            assert_eq!((&patch[0]["path"], &patch[1]), (&json!("/game/time_ms"), &Value::Null));
            times.push(patch[0]["value"].as_u64().unwrap());
        }
        is_done.store(true, SeqCst);
        // A slow machine can make pushes later, but never more frequent.
        assert!(started.elapsed() > Duration::from_millis(3 * 500));
        assert!(times.iter().all(|time| (time - times[0]) % 50 == 0), "{times:?}");
    });
}
