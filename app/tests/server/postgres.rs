//! What needs PostgreSQL: the same promises as on SQLite, and several servers.

use std::thread;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{
    client::{Client, HOST, REQUESTS},
    database_proxy::DatabaseProxy,
    frozen,
    players::{BusyPlayers, busy_scenario},
    process::{Deployment, Server, eventually, march, refusal, scenario},
    startup, storage, tokens, upgrade, worlds,
};

const SHORT_LEASE: &[&str] = &["--lease-ms", "5000", "--max-rate", "1000"];
const LONG_LEASE: &[&str] = &["--lease-ms", "600000", "--paused"];

fn running_server(server: &Client) -> Value {
    server.call("GET", "/v1/worlds", HOST, "").ok()[0]["server"].take()
}

fn moves_to(server: &Server) {
    eventually("the takeover", || (running_server(server) == server.address).then_some(()));
}

fn marches(server: &Client, token: &str) -> usize {
    server.get(token, "world.marches").as_array().unwrap().len()
}

/// Runs `action` before each row enters the journal, until the trigger is dropped.
fn before_each_entry(deployment: &Deployment, action: &str) {
    deployment.sql(&format!(
        "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql
           AS $$ BEGIN {action}; RETURN NEW; END $$;
         CREATE TRIGGER fault BEFORE INSERT ON warfog_journal FOR EACH ROW EXECUTE FUNCTION fault()"
    ));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_serves_one_world_while_the_snapshot_of_another_is_stuck() {
    let deployment = Deployment::postgres();
    let server = deployment.serve(&["--paused", "--snapshot-every", "1"]);
    let other = json!({"world": "b", "scenario": crate::process::scenario(&["red"])});
    server.call("POST", "/v1/worlds", HOST, other).ok();
    deployment.script(
        "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
           PERFORM pg_sleep(25) FROM warfog_worlds WHERE id = new.world AND name = 'main';
           RETURN new; END $$;
         CREATE TRIGGER stall BEFORE UPDATE ON warfog_snapshots
           FOR EACH ROW EXECUTE FUNCTION stall()",
    );
    let advance = json!({"do": "game.advance", "by_ms": 1});
    server.ask(HOST, &advance).ok();
    let sleeping = "SELECT count(*) FROM pg_stat_activity
                    WHERE datname = current_database() AND wait_event = 'PgSleep'";
    eventually("the stall", || (deployment.sql(sleeping) == "1").then_some(()));
    (0..20).for_each(|_| drop(server.call("POST", "/v1/worlds/b/requests", HOST, &advance).ok()));
    eventually("a snapshot", || (server.metric("snapshots_total") > 0).then_some(()));
    assert_eq!((server.time(), deployment.sql(sleeping)), (1, "1".into()));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_keeps_large_snapshots_in_parts() {
    crate::snapshots::replace_a_large_snapshot(Deployment::postgres());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_leaves_nothing_of_a_world_that_was_cut_short() {
    crate::snapshots::cut_short_creation_and_deletion(Deployment::postgres().at_one_address());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_host_creates_lists_exports_and_deletes_worlds() {
    worlds::create_export_and_delete(&Deployment::postgres());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_database_of_version_one_still_opens() {
    startup::open_version_one(&Deployment::postgres());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_stopped_servers_database_opens_whole() {
    frozen::opens_whole(Deployment::postgres, "stopped");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_killed_servers_database_opens_whole() {
    frozen::opens_whole(Deployment::postgres, "killed");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_command_that_is_now_refused_is_skipped_logged_and_kept() {
    upgrade::skip_a_refused_command(Deployment::postgres());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_crash_during_the_upgrade_loses_and_doubles_nothing() {
    let fail = "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql
                  AS $$ BEGIN RAISE 'no snapshot now'; END $$;
                CREATE TRIGGER fault BEFORE UPDATE ON warfog_snapshots EXECUTE FUNCTION fault()";
    upgrade::crash_during_the_upgrade(Deployment::postgres(), fail, "DROP FUNCTION fault CASCADE");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn tokens_links_and_read_positions_work_as_on_sqlite() {
    tokens::label_tokens(Deployment::postgres().at_one_address());
    tokens::make_links_while_serving(Deployment::postgres().at_one_address());
    tokens::keep_read_positions(Deployment::postgres().at_one_address());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_database_that_is_not_utf_8_is_refused_untouched() {
    for encoding in ["LATIN1", "SQL_ASCII"] {
        let mut deployment = Deployment::postgres();
        let name = deployment.database.rsplit('/').next().unwrap();
        deployment
            .sql(&format!("CREATE DATABASE \"{name}2\" TEMPLATE template0 ENCODING '{encoding}'"));
        deployment.database += "2";
        assert!(refusal(deployment.command(&[])).contains(&format!("its encoding is {encoding}")));
        assert_eq!(
            deployment.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"),
            "0"
        );
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_backup_that_is_restored_at_another_address_starts_paused() {
    let deployment = Deployment::postgres();
    drop(deployment.serve(&[]));
    deployment.sql(
        "UPDATE warfog_servers SET expires_ms = expires_ms - 3600000;
                    UPDATE warfog_worlds SET wall_ms = wall_ms - 3600000",
    );
    assert!(deployment.serve(&["--paused"]).time() < 3_600_000);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn fifty_kills_under_load_lose_and_double_nothing() {
    storage::kill_fifty_times(Deployment::postgres());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_refused_write_gives_an_error_and_the_world_goes_on() {
    let deployment = Deployment::postgres();
    storage::fail_a_write(&deployment, deployment.serve(&["--paused"]), |_, full| match full {
        true => before_each_entry(&deployment, "RAISE disk_full"),
        false => drop(deployment.sql("DROP FUNCTION fault CASCADE")),
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_lost_database_gives_an_error_and_the_world_goes_on() {
    let deployment = Deployment::postgres();
    let proxy = DatabaseProxy::to(&deployment.database);
    let server = deployment.serve(&["--paused", "--database", &proxy.url, "--lease-ms", "5000"]);
    storage::fail_a_write(&deployment, server, |server, lost| {
        if !lost {
            let unhealthy = || server.call("GET", "/healthz", "", "").status == 503;
            eventually("the lease to run out", || unhealthy().then_some(()));
        }
        proxy.cut(lost);
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_commit_whose_answer_is_lost_is_applied_once() {
    let deployment = Deployment::postgres();
    let proxy = DatabaseProxy::to(&deployment.database);
    let server = deployment.serve(&["--paused", "--database", &proxy.url]);
    let (red, mut request) = (server.token("red"), march("red"));
    request["request_id"] = 1.into();
    proxy.lose_commit();
    assert_eq!(server.ask(&red, &request).refusal(), (503, "storage_failed"));
    assert_eq!(marches(&server, &red), 1);
    assert_eq!(
        server.ask_with_retries(&red, &request)["march"],
        server.get(&red, "world.marches")[0]["march"]
    );
    assert_eq!(marches(&server, &red), 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn servers_that_start_together_make_one_world_and_pass_requests_on() {
    let deployment = Deployment::postgres();
    let [one, two] = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| deployment.serve(LONG_LEASE))).map(|it| it.join().unwrap())
    });
    let (mut near, far) = if running_server(&one) == one.address { (one, two) } else { (two, one) };
    assert_eq!(deployment.sql("SELECT count(*) FROM warfog_worlds"), "1");
    let red = far.token("red");
    far.wait_until_ready(true);
    let mut socket = far.follow(&red, "");
    far.ask(&red, march("red")).ok();
    assert_eq!(socket.next("events"), near.get(&red, "game.events"));
    assert_eq!((near.metric("commands_total"), far.metric("commands_total")), (1, 0));
    assert_eq!(far.ask("wrong", march("red")).refusal(), (401, "unauthorized"));
    assert_eq!(far.ask(&red, json!({"get": "game.save"})).refusal(), (403, "forbidden"));
    assert_eq!(far.ask(&red, " ".repeat(100_000)).refusal(), (413, "too_large"));

    far.call("POST", "/v1/worlds", HOST, json!({"world": "new", "scenario": scenario(&["a"])}))
        .ok();
    near.call("GET", "/v1/worlds/new", HOST, "").ok();
    near.call("DELETE", "/v1/worlds/new", HOST, "").ok();
    assert_eq!(near.call("GET", "/v1/worlds/new", HOST, "").refusal(), (404, "not_found"));

    // A server that shuts down hands over without waiting for its lease.
    let closed = thread::spawn(move || socket.next("closed"));
    assert!(near.stop().0.success());
    assert_eq!(closed.join().unwrap()["code"], "shutting_down");
    moves_to(&far);
    assert_eq!(marches(&far, &red), 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_world_of_a_killed_server_moves_under_load() {
    let deployment = Deployment::postgres().with(&busy_scenario());
    let (first, second) = (deployment.serve(SHORT_LEASE), deployment.serve(SHORT_LEASE));
    let players = BusyPlayers::start(&second);
    players.play(50);
    assert_eq!(running_server(&second), first.address);
    drop(first);
    moves_to(&second);
    players.play(50);
    players.audit(&second);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_world_of_a_frozen_server_moves_under_load() {
    let deployment = Deployment::postgres().with(&busy_scenario());
    let (first, second) = (deployment.serve(SHORT_LEASE), deployment.serve(SHORT_LEASE));
    let players = BusyPlayers::start(&second);
    players.play(50);
    assert_eq!(running_server(&second), first.address);
    first.signal(Signal::STOP);
    moves_to(&second);
    players.play(50);
    first.signal(Signal::CONT);
    eventually("the old one to let go", || (first.metric("worlds") == 0).then_some(()));
    players.play(50);
    assert_eq!(running_server(&first), second.address);
    players.audit(&first);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_server_frozen_in_the_middle_of_a_write_cannot_finish_it() {
    let deployment = Deployment::postgres();
    let flags = [SHORT_LEASE, &["--paused"]].concat();
    let (first, second) = (deployment.serve(&flags), deployment.serve(&flags));
    let red = first.token("red");
    deployment.sql("CREATE TABLE gate AS SELECT 1");
    before_each_entry(
        &deployment,
        "WHILE EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.05); END LOOP",
    );
    let (client, token) = (first.clone(), red.clone());
    let write = thread::spawn(move || client.ask(&token, march("red")));
    let waiting = "SELECT count(*) FROM pg_stat_activity
                   WHERE wait_event = 'PgSleep' AND datname = current_database()";
    eventually("the write", || (deployment.sql(waiting) == "1").then_some(()));
    first.signal(Signal::STOP);
    deployment.sql("DELETE FROM gate");
    moves_to(&second);
    assert_eq!(marches(&second, &red), 0);
    first.signal(Signal::CONT);
    assert_eq!(write.join().unwrap().status, 503);
    assert_eq!(marches(&first, &red), 0);
    assert_eq!(deployment.sql("SELECT count(*) FROM warfog_journal"), "0");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_fence_stops_a_server_that_still_believes_in_its_lease() {
    let deployment = Deployment::postgres();
    let first = deployment.serve(LONG_LEASE);
    let red = first.token("red");
    // What a takeover does to the fence, with the lease left as it is.
    deployment.sql("UPDATE warfog_worlds SET epoch = epoch + 1");
    let refused = first.call("POST", REQUESTS, &red, march("red"));
    assert_eq!(refused.refusal(), (503, "moving"));
    assert_eq!(deployment.sql("SELECT count(*) FROM warfog_journal"), "0");
    assert_eq!(marches(&first, &red), 0);
}
