//! Databases that earlier builds left open whole. `fixtures/README.md` tells what is in them.

use std::{fs, path::PathBuf, process::Command};

use serde_json::{Value, json};

use crate::{
    client::HOST,
    process::{Deployment, Server, success},
};

/// The folders of `fixtures`.
const SETS: &[&str] = &["schema-1", "schema-2", "schema-3"];

/// Where a corrected rule makes a fixture show something else, as the start of a place that
/// [`differences`] names. The checks of the acknowledged commands have no such exceptions.
const CORRECTED: &[&str] = &[
    // Red has beaten this garrison, and was still shown its report on it.
    "game.view/intelligence/sites/3/",
];

pub struct Frozen {
    pub deployment: Deployment,
    expected: Value,
}

impl Frozen {
    /// Copies a fixture, which is `stopped` or `killed`, into an empty database.
    pub fn restore(deployment: Deployment, set: &str, ending: &str) -> Self {
        let engine =
            if deployment.database.starts_with("postgres") { "postgres" } else { "sqlite" };
        let file = |extension: &str| -> PathBuf {
            let name = format!("tests/server/fixtures/{set}/{engine}-{ending}.{extension}");
            [env!("CARGO_MANIFEST_DIR"), &name].iter().collect()
        };
        if engine == "postgres" {
            let mut psql = Command::new("psql");
            psql.args(["-Xqv", "ON_ERROR_STOP=1", &deployment.database, "-f"]).arg(file("sql"));
            success(psql);
        } else {
            fs::copy(file("db"), &deployment.database).unwrap();
            if ending == "killed" {
                fs::copy(file("db-wal"), format!("{}-wal", deployment.database)).unwrap();
            }
        }
        let expected = serde_json::from_slice(&fs::read(file("json")).unwrap()).unwrap();
        Self { deployment, expected }
    }

    /// A server takes the old one's address, so that it need not wait for that one's lease to end.
    pub fn flags(&self) -> [&str; 2] {
        ["--advertise", self.expected["address"].as_str().unwrap()]
    }

    pub fn serve(&self) -> Server {
        self.deployment.serve(&self.flags())
    }

    pub fn token(&self, name: &str) -> &str {
        self.expected["tokens"][name].as_str().unwrap()
    }

    /// Each request under `key`, with its token and the reply that it got then.
    fn exchanges(&self, key: &str) -> impl Iterator<Item = (&str, &Value, &Value)> {
        let exchanges = self.expected[key].as_array().unwrap().iter();
        exchanges
            .map(|it| (self.token(it["token"].as_str().unwrap()), &it["request"], &it["reply"]))
    }

    /// A retry of each acknowledged command gets the first reply, and changes nothing.
    pub fn check_retries(&self, server: &Server) {
        let before = server.get(HOST, "game.hash");
        for (token, request, reply) in self.exchanges("acknowledged") {
            assert_eq!(server.ask_with_retries(token, request), *reply, "{request}");
        }
        assert_eq!(server.get(HOST, "game.hash"), before, "a retry was applied again");
    }

    /// Every acknowledged command has had its effect once.
    pub fn check_commands(&self, server: &Server) {
        self.check_retries(server);
        for (token, request, reply) in self.exchanges("acknowledged") {
            let count_events = |kind: &str, key: &str, value: &Value| {
                let events = server.get(token, "game.events");
                let events = events.as_array().unwrap().iter();
                events.filter(|event| event["kind"] == kind && event[key] == *value).count()
            };
            let applied = match request["do"].as_str().unwrap() {
                "world.march" | "intelligence.recon" => {
                    count_events("world.march_started", "march", &reply["march"]) == 1
                }
                "game.add_player" => {
                    count_events("game.player_added", "player", &request["id"]) == 1
                }
                "game.advance" => server.time() >= request["to_ms"].as_u64().unwrap(),
                "game.set_rules" => {
                    differences("", &request["rules"], &server.get(HOST, "game.rules")).is_empty()
                }
                "city-culture.set_luxury_rate" => {
                    let view = server.get(token, "game.view");
                    view["city-culture"]["nations"][0]["luxury_rate"] == request["rate"]
                }
                other => panic!("nothing checks {other}"),
            };
            assert!(applied, "{request} is lost or doubled");
        }
    }

    fn check_tokens_and_clock(&self, server: &Server) {
        let spectator = server.call("GET", "/v1/worlds/main", self.token("spectator"), "").ok();
        assert_eq!(spectator["read_seq"], self.expected["read_seq"]);
        assert_eq!(spectator["clock"], self.expected["clock"]);
        assert_eq!((&spectator["as"], &spectator["read_only"]), (&json!("red"), &json!(true)));
        assert_eq!(server.ask(self.token("revoked"), "{}").refusal(), (401, "unauthorized"));
        let tokens = server.call("GET", "/v1/worlds/main/tokens", HOST, "").ok();
        assert_eq!(differences("tokens", &self.expected["token_list"], &tokens), [""; 0]);
    }

    fn check_views(&self, server: &Server) {
        for (token, request, reply) in self.exchanges("shown") {
            let shown = server.ask_with_retries(token, request);
            let mut found = differences(request["get"].as_str().unwrap(), reply, &shown);
            found.retain(|place| !CORRECTED.iter().any(|known| place.starts_with(known)));
            assert!(found.is_empty(), "{found:#?}");
        }
    }
}

/// Where `now` departs from `then`. It may have more keys.
fn differences(place: &str, then: &Value, now: &Value) -> Vec<String> {
    match (then, now) {
        (Value::Object(then), Value::Object(_)) => (then.iter())
            .flat_map(|(key, then)| differences(&format!("{place}/{key}"), then, &now[key]))
            .collect(),
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => (then.iter())
            .zip(now)
            .enumerate()
            .flat_map(|(index, (then, now))| differences(&format!("{place}/{index}"), then, now))
            .collect(),
        _ if then == now => Vec::new(),
        _ => vec![format!("{place}: was {then}, is {now}")],
    }
}

pub fn opens_whole(empty_database: fn() -> Deployment, ending: &str) {
    for set in SETS {
        let frozen = Frozen::restore(empty_database(), set, ending);
        // The second round starts from what this build has made of it, after another SIGKILL.
        for _ in 0..2 {
            let server = frozen.serve();
            frozen.check_commands(&server);
            frozen.check_tokens_and_clock(&server);
            frozen.check_views(&server);
            assert!(!server.log().contains("is now refused"));
        }
    }
}

#[test]
fn a_stopped_servers_database_opens_whole() {
    opens_whole(Deployment::sqlite, "stopped");
}

#[test]
fn a_killed_servers_database_opens_whole() {
    opens_whole(Deployment::sqlite, "killed");
}
