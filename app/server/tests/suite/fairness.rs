//! One player's slow requests, beside those of others.

use std::{
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use serde_json::json;
use warfog_core::{Actor, BuildError, Declaration, Game, Module, Scenario};

use crate::server::Server;

warfog_core::plain_requests! {
    /// Takes a second and a half.
    Work;
    /// How often that has been done.
    Count;
}

warfog_core::requests! {
    Command "slow.work": Work => ();
    Query "slow.count": Count => u32;
}

struct Slow(u32);

impl Module for Slow {
    const ID: &'static str = "slow";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.query(|it, _: &Actor, _: Count, _| Ok(it.0)).command(
            |_, _: &Actor, _: Work, _| Ok(()),
            |it, (), _| {
                thread::sleep(Duration::from_millis(1500));
                it.0 += 1;
            },
        );
    }
}

struct Games;

impl warfog_server::Engine for Games {
    fn start(&self, scenario: &Scenario) -> Result<Game, BuildError> {
        Game::builder().module(Slow(0)).start(scenario)
    }

    fn load(&self, save: &str) -> Result<Game, BuildError> {
        Game::builder().module(Slow(0)).load(save)
    }
}

#[test]
fn a_player_over_its_share_waits_with_all_its_tokens_and_others_are_served() {
    const REQUESTS: &str = "/v1/worlds/main/requests";
    let folder = tempfile::tempdir().unwrap();
    // At this share, one `Work` keeps its player waiting for most of a minute.
    let server = Arc::new(Server::start(Games, &folder.path().join("db"), &["--max-share", "1"]));
    server.post(REQUESTS, &json!({"do": "game.add_player", "id": "blue"}));
    let token = |player| {
        let issued = server.post("/v1/worlds/main/tokens", &json!({"player": player}));
        issued["ok"]["token"].as_str().unwrap().to_owned()
    };
    let work = json!({"do": "slow.work"});
    assert_eq!(server.post_as(&token("red"), REQUESTS, &work), json!({"ok": null}));

    let (sender, replies) = mpsc::channel();
    for token in ["red"; 3].map(token).iter().cycle().take(257) {
        let (server, token, work, sender) =
            (server.clone(), token.clone(), work.clone(), sender.clone());
        thread::spawn(move || sender.send(server.post_as(&token, REQUESTS, &work)));
    }
    let refusal = &replies.recv().unwrap()["error"];
    assert_eq!(refusal["code"], "rate_limited");
    assert_eq!(refusal["details"], json!({"limit": 256, "retry_ms": 1000}));
    let count = json!({"get": "slow.count"});
    assert_eq!(server.post_as(&token("blue"), REQUESTS, &count), json!({"ok": 1}));
    assert_eq!(server.post(REQUESTS, &json!({"as": "red", "get": "slow.count"})), json!({"ok": 1}));
}
