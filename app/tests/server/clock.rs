//! The wall clock, downtime and catching up.

use serde_json::json;

use crate::{
    client::HOST,
    process::{Deployment, eventually, march, scenario},
};

const HOUR: u64 = 3_600_000;

/// As if the server had been down for so long, or the system clock had been set back.
fn pass_time(deployment: &Deployment, world: &str, ms: i64) {
    deployment.sql(&format!(
        "UPDATE warfog_worlds SET wall_ms = wall_ms - ({ms}) WHERE name = '{world}'"
    ));
}

#[test]
fn the_host_sets_speed_and_pause_and_skips_ahead() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused"]);
    let red = server.token("red");
    let mut socket = server.follow(&red, "");
    let arrives = server.ask(&red, march("red")).ok()["arrives_ms"].as_u64().unwrap();
    assert_eq!(server.time(), 0);
    server.set_clock(json!({"paused": false, "speed": 2000}));
    assert_eq!(socket.next("clock")["speed"], 2000.0);
    // Nobody asks, and the arrival is pushed.
    let arrival = eventually("the arrival", || {
        let events = socket.next("events").as_array().unwrap().clone();
        events.into_iter().find(|event| event["kind"] == "world.march_arrived")
    });
    assert_eq!(arrival["time_ms"], arrives);

    let paused =
        server.set_clock(json!({"paused": true, "speed": 0.5}))["time_ms"].as_u64().unwrap();
    server.ask(HOST, json!({"do": "game.advance", "by_ms": HOUR})).ok();
    eventually("the skip", || (socket.next("clock")["time_ms"] == paused + HOUR).then_some(()));
    drop(server);
    pass_time(&deployment, "main", HOUR as i64);
    let server = deployment.serve(&[]);
    let clock = server.call("GET", "/v1/worlds/main", &red, "").ok()["clock"].take();
    assert_eq!(clock, json!({"time_ms": paused + HOUR, "speed": 0.5, "paused": true}));
    server.set_clock(json!({"paused": false}));
    eventually("the clock", || (server.time() > paused + HOUR).then_some(()));
}

#[test]
fn a_world_catches_up_and_a_returning_player_reads_what_happened() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&[]);
    let red = server.token("red");
    server.ask(&red, march("red")).ok();
    let seen = server.follow(&red, "").next("events").as_array().unwrap().len();
    drop(server);
    pass_time(&deployment, "main", 10 * HOUR as i64);
    let server = deployment.serve(&[]);
    assert!(server.time() >= 10 * HOUR);
    let missed = server.follow(&red, &format!("after={seen}")).next("events");
    assert_eq!(missed[0]["seq"], seen + 1);
    assert!(missed.as_array().unwrap().iter().any(|event| event["kind"] == "world.march_returned"));

    drop(server);
    pass_time(&deployment, "main", 10 * HOUR as i64);
    assert!(deployment.serve(&["--paused"]).time() < 20 * HOUR);
}

#[test]
fn a_system_clock_that_jumps_back_does_no_harm() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&[]);
    let shown = eventually("the clock", || Some(server.time()).filter(|time| *time > 0));
    drop(server);
    pass_time(&deployment, "main", -10 * HOUR as i64);
    let server = deployment.serve(&[]);
    let resumed = server.time();
    assert!(resumed >= shown);
    eventually("the clock", || (server.time() > resumed).then_some(()));
    drop(server);
    pass_time(&deployment, "main", 10 * HOUR as i64);
    assert!(deployment.serve(&[]).time() < 10 * HOUR, "the jump was counted as downtime");
}

#[test]
fn the_wall_clock_leaves_a_world_in_turns_alone() {
    let mut turns = scenario(&["red", "blue"]);
    turns["rules"]["game"] = json!({"pacing": "turns"});
    let deployment = Deployment::sqlite().with(&turns);
    let server = deployment.serve(&[]);
    for player in ["red", "blue"] {
        server.ask(&server.token(player), json!({"do": "game.end_turn"})).ok();
    }
    drop(server);
    pass_time(&deployment, "main", 10 * HOUR as i64);
    let server = deployment.serve(&[]);
    assert_eq!(server.time(), 300_000);
    let realtime = json!({"do": "game.set_rules", "rules": {"game": {"pacing": "realtime"}}});
    server.ask(HOST, realtime).ok();
    assert!(eventually("the clock", || Some(server.time()).filter(|t| *t > 300_000)) < 10 * HOUR);
}

#[test]
fn one_worlds_long_catch_up_does_not_hold_up_another() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&[]);
    let mut slow = scenario(&["red"]);
    slow["rules"]["world"] = json!({"patrols_enabled": true});
    slow["rules"]["intelligence"] = json!({"catch_up_limit_ms": null});
    server.call("POST", "/v1/worlds", HOST, json!({"world": "slow", "scenario": slow})).ok();
    server.call("PATCH", "/v1/worlds/slow/clock", HOST, json!({"speed": 100_000})).ok();
    drop(server);
    // A hundred thousand years of patrols, which no machine gets through during this test.
    pass_time(&deployment, "slow", 9000 * HOUR as i64);
    let server = deployment.serve(&[]);
    server.ask_with_retries(&server.token("red"), &march("red"));
    let ask =
        || server.call("POST", "/v1/worlds/slow/requests", HOST, json!({"get": "game.clock"}));
    assert_eq!(ask().refusal(), (503, "catching_up"));
    server.call("PATCH", "/v1/worlds/slow/clock", HOST, json!({"paused": true})).ok();
    assert!(ask().ok()["time_ms"].as_u64().unwrap() > 0);
}

#[test]
fn a_bot_plays_on_after_a_crash_as_if_there_had_been_none() {
    let mut with_bot = scenario(&["red", "blue"]);
    with_bot["players"][1]["bot"] = "hard".into();
    let hashes = [false, true].map(|crashes| {
        let deployment = Deployment::sqlite().with(&with_bot);
        let mut server = deployment.serve(&["--paused", "--keep-seed"]);
        server.ask(HOST, json!({"do": "game.advance", "by_ms": HOUR})).ok();
        if crashes {
            drop(server);
            server = deployment.serve(&[]);
        }
        server.ask(HOST, json!({"do": "game.advance", "by_ms": HOUR})).ok();
        let orders =
            server.ask(HOST, json!({"get": "game.events", "kind": "game.bot_ordered"})).ok();
        assert!(
            orders.as_array().unwrap().iter().any(|order| order["time_ms"].as_u64() > Some(HOUR))
        );
        server.get(HOST, "game.hash")
    });
    assert_eq!(hashes[0], hashes[1]);
}
