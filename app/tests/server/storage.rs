//! Crashes, failed writes, snapshots and damage.

use std::{hash::BuildHasher, thread, time::Duration};

use rustix::process::{Resource, Rlimit, getrlimit, prlimit};
use serde_json::json;

use crate::{
    client::HOST,
    players::{BusyPlayers, busy_scenario},
    process::{Deployment, Server, eventually, march, own_address, scenario},
};

pub fn kill_fifty_times(deployment: Deployment) {
    let (deployment, address) = (deployment.with(&busy_scenario()), own_address());
    let flags =
        ["--listen", &address, "--snapshot-every", "60", "--tick-ms", "20", "--max-rate", "1000"];
    let mut server = deployment.serve(&flags);
    let players = BusyPlayers::start(&server);
    #[expect(clippy::disallowed_types, reason = "each run should kill at other moments")]
    let random = std::hash::RandomState::new();
    for kill in 0..50 {
        let roll = random.hash_one(kill);
        players.play(1 + roll % 16);
        thread::sleep(Duration::from_micros((roll >> 8) % 10_000));
        drop(server);
        if kill % 5 == 0 {
            // And once more, while it opens the world.
            let starting = deployment.spawn(deployment.command(&flags));
            thread::sleep(Duration::from_micros((roll >> 32) % 50_000));
            drop(starting);
        }
        server = deployment.serve(&flags);
    }
    players.play(10);
    players.audit(&server);
    assert_ne!(deployment.sql("SELECT entry FROM warfog_snapshots"), "0", "no snapshot was taken");
}

#[test]
fn fifty_kills_under_load_lose_and_double_nothing() {
    kill_fifty_times(Deployment::sqlite());
}

/// `fail(true)` makes writes fail, and `fail(false)` fixes that.
pub fn fail_a_write(deployment: &Deployment, server: Server, fail: impl Fn(&Server, bool)) {
    let red = server.token("red");
    server.ask(&red, march("red")).ok();
    let mut socket = server.follow(&red, "after=1");
    let (before, mut retried) = (server.get(HOST, "game.hash"), march("red"));
    retried["request_id"] = "again".into();

    fail(&server, true);
    let refused = server.ask(&red, &retried);
    assert_eq!(refused.refusal(), (503, "storage_failed"));
    assert_eq!(socket.try_next().unwrap()["closed"], refused.json["error"], "an event got out");
    assert_eq!(server.ask(&red, march("red")).refusal(), (503, "storage_failed"));
    for _ in 0..20 {
        assert_eq!(server.call("GET", "/readyz", "", "").status, 503);
        thread::sleep(Duration::from_millis(25));
    }
    fail(&server, false);
    server.wait_until_ready(true);

    assert_eq!(server.get(HOST, "game.hash"), before);
    let launched = server.ask_with_retries(&red, &retried);
    assert_eq!(server.ask_with_retries(&red, &retried), launched);
    let events = server.follow(&red, "after=1").next("events");
    assert_eq!((&events[0]["march"], &events[1]), (&launched["march"], &json!(null)));
    let after = server.get(HOST, "game.hash");
    drop(server);
    assert_eq!(deployment.serve(&[]).get(HOST, "game.hash"), after);
}

/// No file of the server can be written to, its log included.
pub fn fill_disk(server: &Server, full: bool) {
    let usual = getrlimit(Resource::Fsize);
    let limit = Rlimit { current: if full { Some(0) } else { usual.current }, ..usual };
    prlimit(Some(server.pid()), Resource::Fsize, limit).unwrap();
}

#[test]
fn a_full_disk_gives_an_error_and_the_world_goes_on() {
    let deployment = Deployment::sqlite();
    fail_a_write(&deployment, deployment.serve(&["--paused"]), fill_disk);
}

#[test]
fn a_disk_that_fills_under_load_loses_and_doubles_nothing() {
    let deployment = Deployment::sqlite().with(&busy_scenario());
    let server = deployment.serve(&["--snapshot-every", "60", "--max-rate", "1000"]);
    let players = BusyPlayers::start(&server);
    for _ in 0..3 {
        players.play(30);
        let failures = server.metric("storage_failures_total");
        fill_disk(&server, true);
        eventually("failures", || {
            (server.metric("storage_failures_total") > failures + 1).then_some(())
        });
        fill_disk(&server, false);
    }
    players.play(30);
    players.audit(&server);
}

#[test]
fn snapshots_replace_the_journal_now_and_then_and_at_shutdown() {
    let deployment = Deployment::sqlite();
    let mut server = deployment.serve(&["--paused", "--snapshot-every", "5"]);
    let red = server.token("red");
    (0..7).for_each(|_| drop(server.ask(&red, march("red")).ok()));
    let (hash, mut socket) = (server.get(HOST, "game.hash"), server.follow(&red, ""));
    let entries = || deployment.sql("SELECT count(*) FROM warfog_journal");
    eventually("the snapshot", || (entries() == "2").then_some(()));
    let closed = thread::spawn(move || socket.next("closed"));
    assert!(server.stop().0.success());
    assert_eq!(closed.join().unwrap()["code"], "shutting_down");
    assert!(!std::fs::exists(format!("{}-wal", deployment.database)).unwrap());
    assert_eq!(entries(), "0");
    assert_eq!(deployment.serve(&[]).get(HOST, "game.hash"), hash);
}

#[test]
fn damage_stops_that_world_with_its_cause_and_no_other() {
    for (damage, cause) in [
        (
            "UPDATE warfog_journal SET commands = replace(commands, 'man\":1', 'man\":2')",
            "journal entry 1: the replay misses the recorded hash of \"game\"",
        ),
        (
            "UPDATE warfog_journal SET hashes = NULL, commands = replace(commands, '247', '246')",
            "journal entry 1: the replay misses the recorded hash of the commands",
        ),
        ("UPDATE warfog_journal SET commands = '['", "journal entry 1: it is damaged"),
        ("DELETE FROM warfog_journal WHERE entry = 2", "journal entry 2 is missing"),
        (
            "UPDATE warfog_snapshots SET save = replace(save, 'blue', 'teal')",
            "its snapshot does not match its recorded hash",
        ),
    ] {
        let deployment = Deployment::sqlite();
        let server = deployment.serve(&["--paused"]);
        let red = server.token("red");
        (0..2).for_each(|_| drop(server.ask(&red, march("red")).ok()));
        let other = json!({"world": "other", "scenario": scenario(&["red"])});
        server.call("POST", "/v1/worlds", HOST, other).ok();
        drop(server);
        deployment.sql(damage);
        let mut server = deployment.serve(&[]);
        assert!(
            !server.stop().0.success() && server.log().contains("no final snapshot of [\"main\"]")
        );

        let server = deployment.serve(&[]);
        let (players, hosts) = (server.ask(&red, march("red")), server.ask(HOST, "{}"));
        assert_eq!(players.refusal(), (500, "world_stopped"));
        assert_eq!(players.message(), "the world has stopped with an error");
        assert!(hosts.message().contains(cause), "{}", hosts.text);
        let listed = server.call("GET", "/v1/worlds", HOST, "").ok();
        assert!(
            listed[0]["failure"].as_str().unwrap().contains(cause)
                && server.log().contains("ERROR")
        );
        server.call("POST", "/v1/worlds/other/requests", HOST, json!({"get": "game.clock"})).ok();

        let snapshot = server.call("GET", "/v1/worlds/main/snapshot", HOST, "").text;
        server.call("DELETE", "/v1/worlds/main", HOST, "").ok();
        server.call("POST", "/v1/worlds", HOST, json!({"world": "main", "save": snapshot})).ok();
        server.ask(&server.token("red"), march("red")).ok();
    }
}

#[test]
fn a_world_keeps_its_modules_when_it_loads_a_save_that_has_more() {
    let deployment = Deployment::sqlite();
    let mut server = deployment.serve(&["--paused"]);
    let save = server.get(HOST, "game.save");
    let plain = json!({"players": [{"id": "red"}], "modules": ["world"]});
    server.call("DELETE", "/v1/worlds/main", HOST, "").ok();
    server.call("POST", "/v1/worlds", HOST, json!({"world": "main", "scenario": plain})).ok();
    server.ask(HOST, json!({"do": "game.load", "save": save})).ok();
    let hash = server.get(HOST, "game.hash");
    server.stop();
    let server = deployment.serve(&[]);
    assert_eq!(server.get(HOST, "game.hash"), hash);
    let contacts = server.ask(HOST, json!({"as": "red", "get": "intelligence.contacts"}));
    assert_eq!(contacts.refusal(), (400, "unknown_request"));
}
