//! The host's routes, and the server's description of them.

use serde_json::{Value, json};

use crate::{
    client::{Client, HOST},
    process::{Deployment, march, scenario},
};

pub fn create_export_and_delete(deployment: &Deployment) {
    let server = deployment.serve(&["--paused"]);
    let create = |body: Value| server.call("POST", "/v1/worlds", HOST, body);
    let hash = |world| {
        let path = format!("/v1/worlds/{world}/requests");
        server.call("POST", &path, HOST, json!({"get": "game.hash"}))
    };
    let (red, odd) = (server.token("red"), "'); DROP TABLE x; -- $1 \u{202e}<b>");
    server.ask(&red, march("red")).ok();
    server.ask(HOST, json!({"do": "game.add_player", "id": odd, "name": "\u{0}\u{1b}[2J"})).ok();
    let odds = server.token(odd);
    let save = server.call("GET", "/v1/worlds/main/save", HOST, "");
    create(json!({"world": "copy", "save": save.json})).ok();
    create(json!({"world": "text", "save": save.text})).ok();
    create(json!({"world": "new", "scenario": scenario(&["green"]), "paused": false})).ok();
    let original = hash("main").ok();
    assert_eq!(hash("text").ok(), original);
    assert_eq!(hash("copy").ok()["modules"]["world"], original["modules"]["world"]);

    for (body, refusal, place) in [
        (json!({"world": "new", "save": save.text}), (409, "already_exists"), "world"),
        (json!({"world": "../x", "save": save.text}), (400, "bad_request"), "world"),
        (json!({"world": "x"}), (400, "bad_request"), "give either"),
        (json!({"world": "x", "save": {"format": 99}}), (400, "bad_request"), "save"),
        (json!({"world": "x", "scenario": {"players": 1}}), (400, "bad_request"), "scenario"),
    ] {
        let response = create(body);
        assert!(
            response.refusal() == refusal && response.message().starts_with(place),
            "{response:?}"
        );
    }

    let mut socket = server.follow(&red, "");
    assert_eq!(server.call("GET", "/v1/worlds/main", &odds, "").ok()["as"], odd);
    server.call("DELETE", "/v1/worlds/main", HOST, "").ok();
    assert_eq!(socket.next("closed")["code"], "not_found");
    assert_eq!(hash("main").refusal(), (404, "not_found"));
    assert_eq!(deployment.sql("SELECT count(*) FROM warfog_tokens"), "0");
    drop(server);

    let server = deployment.serve(&[]);
    let listed = server.call("GET", "/v1/worlds", HOST, "").ok();
    let row = |world: &Value| json!([world["world"], world["clock"]["paused"]]);
    let rows: Value = listed.as_array().unwrap().iter().map(row).collect();
    assert_eq!(rows, json!([["copy", true], ["new", false], ["text", true]]));
    server.call("POST", "/v1/worlds", HOST, json!({"world": "main", "save": save.text})).ok();
    assert_eq!(server.ask(&red, march("red")).refusal(), (401, "unauthorized"));
}

#[test]
fn the_host_creates_lists_exports_and_deletes_worlds() {
    create_export_and_delete(&Deployment::sqlite());
}

#[test]
fn the_description_is_whole_and_names_only_routes_that_exist() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&[]);
    let api = server.call("GET", "/v1/openapi.json", "", "");
    let links: Vec<_> = api.text.split("\"$ref\":\"#").skip(1).collect();
    assert!(links.len() > 100);
    for link in links.iter().map(|rest| rest.split('"').next().unwrap()) {
        assert!(api.json.pointer(link).is_some(), "{link}");
    }
    let march = &api.json["components"]["schemas"]["request.world.march"];
    assert!(march["properties"]["troops"].is_object() && march["x-access"].is_string());
    for (path, methods) in api.json["paths"].as_object().unwrap() {
        for method in ["get", "post", "patch", "put", "delete"] {
            let path = path.replace("{world}", "absent");
            let response = server.call(&method.to_uppercase(), &path, HOST, "");
            let served = !response.message().contains("see /v1/openapi.json");
            assert_eq!(served, methods.get(method).is_some(), "{method} {path}");
        }
    }
}

#[test]
fn a_restart_is_a_new_game_with_a_new_seed_for_the_same_tokens() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused"]);
    let red = server.token("red");
    let seed =
        |server: &Client| server.call("GET", "/v1/worlds/main/save", HOST, "").json["seed"].take();
    let first = seed(&server);
    server.ask(&red, march("red")).ok();
    drop(server);
    // A later start's scenario must not take the place of the first.
    let deployment = deployment.with(&scenario(&["green"]));
    let server = deployment.serve(&["--paused"]);
    server.call("POST", "/v1/worlds/main/restart", HOST, "").ok();
    assert_eq!(server.ask(&red, json!({"get": "world.marches"})).ok(), json!([]));
    assert!(first.is_string() && seed(&server) != first);

    let other = json!({"world": "b", "scenario": scenario(&["red"])});
    server.call("POST", "/v1/worlds", HOST, other).ok();
    assert_eq!(server.call("POST", "/v1/worlds/b/restart", HOST, "").status, 409);
}

#[test]
fn metrics_count_and_take_a_token_of_their_own() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused", "--metrics-token", "for-the-scraper-alone"]);
    server.ask(&server.token("red"), march("red")).ok();
    server.ask("wrong", march("red"));
    assert_eq!((server.metric("commands_total"), server.metric("worlds")), (1, 1));
    assert_eq!(server.metric("answers_total{code=\"unauthorized\"}"), 1);
    assert!(server.call("GET", "/metrics", "for-the-scraper-alone", "").text.ends_with("# EOF\n"));
    assert_eq!(server.call("GET", "/v1/worlds", "for-the-scraper-alone", "").status, 401);
}

#[test]
fn the_host_gets_the_schema_of_the_rules_that_its_world_has() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused"]);
    let route = "/v1/worlds/main/rules/schema";
    let modules = server.call("GET", route, HOST, "").ok()["properties"].take();
    let names = Vec::from_iter(modules.as_object().unwrap().keys());
    assert_eq!(names, ["game", "intelligence", "world"]);
    assert_eq!(modules["world"]["properties"]["patrols_enabled"]["type"], "boolean");
    assert_eq!(server.call("GET", route, &server.token("red"), "").refusal(), (403, "forbidden"));
}
