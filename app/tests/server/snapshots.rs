//! Snapshots, hashes and clean-ups that are too large for one step.

use std::hash::{BuildHasher, BuildHasherDefault};

use serde_json::{Value, json};

use crate::{
    client::HOST,
    process::{Deployment, Server, eventually, march, scenario},
};

const PARTS: &str = "SELECT count(*) FROM warfog_snapshot_parts";
const SETS_OF_PARTS: &str = "SELECT count(DISTINCT parts) FROM warfog_snapshot_parts";

/// A save with the section of an absent module, which takes three parts even when compressed.
fn large_save(server: &Server) -> Value {
    #[expect(clippy::disallowed_types, reason = "any noise will do")]
    let noise = BuildHasherDefault::<std::hash::DefaultHasher>::default();
    let noise: String = (0..36_000).map(|n| format!("{:016x}", noise.hash_one(n))).collect();
    let mut save = server.get(HOST, "game.save");
    save["modules"]["absent"] = json!({"version": 1, "state": noise});
    save
}

fn create(server: &Server, world: &str, save: &Value) {
    server.call("POST", "/v1/worlds", HOST, json!({"world": world, "save": save})).ok();
}

fn serve_large_world(deployment: &Deployment, flags: &[&str]) -> Server {
    let server = deployment.serve(flags);
    let save = large_save(&server);
    server.call("DELETE", "/v1/worlds/main", HOST, "").ok();
    create(&server, "main", &save);
    server
}

fn wait_for(deployment: &Deployment, sql: &str, value: &str) {
    eventually(sql, || (deployment.sql(sql) == value).then_some(()));
}

pub fn replace_a_large_snapshot(deployment: Deployment) {
    let deployment = deployment.at_one_address();
    let server = serve_large_world(&deployment, &["--paused", "--snapshot-every", "2"]);
    assert!(deployment.sql(PARTS).parse::<u32>().unwrap() >= 3);
    // What a crash in the middle of a snapshot leaves.
    deployment.sql("INSERT INTO warfog_snapshot_parts SELECT id, 7, 0, 'x' FROM warfog_worlds");
    let red = server.token("red");
    (0..2).for_each(|_| drop(server.ask(&red, march("red")).ok()));
    wait_for(&deployment, "SELECT count(*) FROM warfog_journal", "0");
    wait_for(&deployment, SETS_OF_PARTS, "1");
    let [stored, present] = ["snapshot", "save"]
        .map(|it| server.call("GET", &format!("/v1/worlds/main/{it}"), HOST, ""));
    assert!(stored.status == 200 && stored.text == present.text);

    server.ask(&red, march("red")).ok();
    let hash = server.get(HOST, "game.hash");
    drop(server);
    // An upgrade keeps the old snapshot, through later ones too.
    let mut server = deployment.serve(&["--build", "new"]);
    assert_eq!(server.get(HOST, "game.hash"), hash);
    assert!(server.stop().0.success());
    assert_eq!(deployment.sql(SETS_OF_PARTS), "2");

    deployment.sql("DELETE FROM warfog_snapshot_parts WHERE part = 1");
    let server = deployment.serve(&[]);
    assert!(server.ask(HOST, "{}").message().contains("does not match its recorded hash"));
    let damaged = server.call("GET", "/v1/worlds/main/snapshot", HOST, "");
    assert!(damaged.message().contains("the stored snapshot is damaged"));
}

#[test]
fn a_large_snapshot_is_kept_in_parts_and_replaced_whole() {
    replace_a_large_snapshot(Deployment::sqlite());
}

#[test]
fn a_snapshot_that_fails_or_loses_a_part_leaves_the_old_one_and_the_world_goes_on() {
    for fault in ["SELECT raise(ABORT, 'no room')", "SELECT raise(IGNORE)"] {
        let deployment = Deployment::sqlite();
        let server = serve_large_world(&deployment, &["--paused", "--snapshot-every", "1"]);
        deployment.script(&format!(
            "CREATE TRIGGER fault BEFORE INSERT ON warfog_snapshot_parts WHEN new.part = 1
             BEGIN {fault}; END"
        ));
        let red = server.token("red");
        server.ask(&red, march("red")).ok();
        eventually("the failure", || server.log().contains("housekeeping failed").then_some(()));
        assert_eq!(deployment.sql(SETS_OF_PARTS), "1");
        server.ask(&red, march("red")).ok();
        let hash = server.get(HOST, "game.hash");
        drop(server);
        assert_eq!(deployment.serve(&[]).get(HOST, "game.hash"), hash);
    }
}

#[test]
fn a_hash_from_another_thread_reaches_its_entry_and_is_checked() {
    let deployment = Deployment::sqlite();
    let server = serve_large_world(&deployment, &["--paused"]);
    server.ask(&server.token("red"), march("red")).ok();
    wait_for(&deployment, "SELECT count(hashes) FROM warfog_journal", "1");
    let stored: Value = deployment.sql("SELECT hashes FROM warfog_journal").parse().unwrap();
    assert_eq!(stored, server.get(HOST, "game.hash")["modules"]);
    drop(server);
    deployment.sql("UPDATE warfog_journal SET hashes = json_set(hashes, '$.world', 'other')");
    assert!(deployment.serve(&[]).ask(HOST, "{}").message().contains("hash of \"world\""));
}

#[test]
fn many_old_request_ids_are_all_dropped() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused", "--forget-ms", "1000"]);
    server.ask(HOST, json!({"do": "game.advance", "by_ms": 1, "request_id": "new"})).ok();
    deployment.sql(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 1000)
         INSERT INTO warfog_receipts SELECT id, 'red|' || i, '', 'null', i FROM n, warfog_worlds",
    );
    wait_for(&deployment, "SELECT count(*) FROM warfog_receipts", "1");
}

pub fn cut_short_creation_and_deletion(deployment: Deployment) {
    let server = deployment.serve(&["--paused"]);
    create(&server, "half", &large_save(&server));
    server
        .call("POST", "/v1/worlds", HOST, json!({"world": "b", "scenario": scenario(&["red"])}))
        .ok();
    // As a failed write leaves it, while its server lives.
    deployment.sql("UPDATE warfog_worlds SET is_listed = 0 WHERE name = 'b'");
    server
        .call("POST", "/v1/worlds", HOST, json!({"world": "b", "scenario": scenario(&["red"])}))
        .ok();
    drop(server);
    // As a crash leaves it.
    deployment.sql("UPDATE warfog_worlds SET is_listed = 0 WHERE name = 'half'");
    let server = deployment.serve(&[]);
    let listed = server.call("GET", "/v1/worlds", HOST, "").ok();
    assert_eq!([0, 1, 2].map(|n| listed[n]["world"].as_str()), [Some("b"), Some("main"), None]);
    wait_for(&deployment, "SELECT count(*) FROM warfog_worlds", "2");
    assert_eq!(deployment.sql(PARTS), "0");
}

#[test]
fn nothing_is_left_of_a_world_whose_creation_or_deletion_was_cut_short() {
    cut_short_creation_and_deletion(Deployment::sqlite());
}
