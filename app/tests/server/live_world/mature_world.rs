//! A generated world whose inboxes are full, in the database of a server that has stopped.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use warfog::{Actor, Game, GameModules, Scenario};

use crate::{
    client::HOST,
    process::{Deployment, Server, success},
};

/// Those that each player has under way together.
const ERRANDS_AT_ONCE: usize = 20;

pub struct MatureWorld {
    pub deployment: Deployment,
    pub inbox_size: u32,
    /// Each player's token, and where its town is.
    pub tokens: Vec<String>,
    pub towns: Vec<[i64; 2]>,
    pub save_bytes: usize,
    /// Of `Game::save`, in this process.
    pub save_time: Duration,
    /// The part of that which cannot leave the world's thread.
    pub snapshot_time: Duration,
}

impl MatureWorld {
    pub fn new(players: usize, inbox_size: u32) -> Self {
        let deployment = Deployment::sqlite();
        let generate = ["generate", "--players", &players.to_string()];
        let mut scenario: Value = success(deployment.tool(&generate)).parse().unwrap();
        scenario["rules"]["game"] = json!({"inbox_size": inbox_size});
        let sites = scenario["world"]["sites"].as_array().unwrap().iter();
        let towns = sites.filter(|site| site["id"].as_str().unwrap().starts_with("town"));
        let towns: Vec<[i64; 2]> =
            towns.map(|it| serde_json::from_value(it["at"].clone()).unwrap()).collect();
        let scenario = Scenario::from_json(&scenario.to_string()).unwrap();
        let mut game = GameModules::new().start(&scenario).unwrap();
        fill_inboxes(&mut game, &towns, inbox_size);

        let started = Instant::now();
        let snapshot = game.snapshot().unwrap();
        let (snapshot_time, save) = (started.elapsed(), snapshot.save());
        let (save_time, save_bytes) = (started.elapsed(), save.as_str().len());
        drop((game, snapshot));
        let mut server = deployment.serve(&["--paused", "--max-host-body", "4000000000"]);
        server.call("DELETE", "/v1/worlds/main", HOST, "").ok();
        let body = format!(r#"{{"world": "main", "save": {}}}"#, save.as_str());
        server.try_call("POST", "/v1/worlds", HOST, &body).unwrap().ok();
        let tokens = (0..players).map(|seat| server.token(&format!("p{seat}"))).collect();
        assert!(server.stop().0.success());
        Self { deployment, inbox_size, tokens, towns, save_bytes, save_time, snapshot_time }
    }

    pub fn players(&self) -> usize {
        self.towns.len()
    }

    pub fn stored_bytes(&self) -> usize {
        let sql = "SELECT coalesce(sum(length(bytes)), 0) FROM warfog_snapshot_parts";
        self.deployment.sql(sql).parse().unwrap()
    }

    /// A server that has opened the world, which is paused.
    pub fn serve(&self, flags: &[&str]) -> Server {
        let usual = [
            "--paused",
            "--log",
            "warn",
            "--max-connections",
            "20000",
            "--client-timeout-ms",
            "900000",
        ];
        let server = self.deployment.serve(&[&usual, flags].concat());
        server.time();
        server
    }
}

/// Sends one soldier `distance` map units from a player's town, and back.
fn errand(seat: usize, [x, y]: [i64; 2], distance: i64) -> Value {
    json!({"do": "world.march", "from": format!("town{seat}"), "to": [x + distance, y],
           "purpose": "scout", "troops": {"spearman": 1}})
}

fn fill_inboxes(game: &mut Game, towns: &[[i64; 2]], inbox_size: u32) {
    let players: Vec<Actor> = (0..towns.len()).map(|seat| format!("p{seat}").into()).collect();
    let is_full = |game: &Game, seat: usize| game.last_seq(&players[seat]) >= inbox_size.into();
    for _ in 0..inbox_size {
        let seats: Vec<_> = (0..towns.len()).filter(|seat| !is_full(game, *seat)).collect();
        if seats.is_empty() {
            return;
        }
        for seat in seats {
            for distance in (10..).take(ERRANDS_AT_ONCE) {
                let mut request = errand(seat, towns[seat], distance);
                request["as"] = players[seat].to_string().into();
                game.request_value(request).text().unwrap();
            }
        }
        game.advance_to(game.now().get() + 10_000).unwrap();
    }
    panic!("the errands do not fill the inboxes");
}
