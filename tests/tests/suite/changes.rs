//! `game.changes` in games of all modules: the patches always lead to `game.view`.

use serde_json::{Value, json};
use warfog::{contracts::WorldMap, requests::*, *};
use warfog_tests::Client;

/// A number below `bound` that follows from the seed and the step.
fn roll(seed: u64, step: u64, what: &str, bound: u64) -> u64 {
    Rolls::new("changes").roll(what).number(seed).number(step).below(bound)
}

/// Bots fight over a small world, while the host changes what they do not.
fn start(seed: u64) -> Game {
    let site = |id: &str, kind: &str, at: [i32; 2]| json!({"id": id, "kind": kind, "at": at, "garrison": {"spearman": 8}, "resources": {"gold": 300}});
    let home = |id: &str, at: [i32; 2]| {
        json!({"id": id, "kind": "settlement", "at": at, "owner": id, "garrison": {"spearman": 90, "horseman": 20, "worker": 20},
               "production": {"gold": 60, "food": 120}, "resources": {"gold": 200, "food": 400}})
    };
    let city = json!({"population": 4, "buildings": ["palace", "temple"], "food": 2, "shields": 12, "commerce": 12});
    let (grid, wrap) = [("square", "none"), ("hex_rows", "xy")][seed as usize % 2];
    let site_knowledge = ["public", "remembered"][seed as usize % 2];
    warfog_tests::start(json!({
        "seed": seed,
        "rules": {"intelligence": {"site_knowledge": site_knowledge}, "world": {"camp_respawn_ms": 900_000}},
        "players": [{"id": "red", "bot": "hard"}, {"id": "blue", "bot": "hard"}, {"id": "green", "bot": "normal"}],
        "city-culture": {"cities": {"red": city, "blue": city, "green": city, "free": {"population": 2}},
                         "deposits": [{"luxury": "silk", "at": [2500, 1500]}]},
        "world": {"map": {"half_width": 20, "half_height": 12, "grid": grid, "wrap": wrap}, "sites": [
            home("red", [-12_500, 500]), home("blue", [11_500, 500]), home("green", [500, 8500]),
            site("free", "settlement", [500, 500]), site("den", "camp", [-5500, -7500]),
            {"id": "mine", "kind": "resource", "at": [5500, -7500], "resources": {"gold": 900}},
        ]},
    }))
}

fn host_command(kind: u64, n: u64) -> Value {
    let (cell, mm) = (n as i64 % 9 - 4, n % 5 * 1000);
    let (wall, player) = ([[mm, 0, 0], [mm + 400, 900, 900]], format!("guest{}", n % 3));
    let mut command = match kind {
        0 => json!({"do": "game.reload"}),
        1 => json!({"do": "game.add_player", "id": player}),
        2 => json!({"do": "game.remove_player", "player": player}),
        3 => {
            json!({"do": "game.set_team", "player": "green", "team": (n.is_multiple_of(2)).then_some("west")})
        }
        4 => json!({"do": "world.set_terrain", "at": [cell * 1000, 4500], "terrain": "forest"}),
        5 | 6 => json!({"do": "world.add_wall", "min": wall[0], "max": wall[1]}),
        7 => json!({"do": "world.remove_wall", "min": wall[0], "max": wall[1]}),
        8 => json!({"do": "world.smoke", "at": wall[0], "radius_mm": 900, "duration_ms": 200_000}),
        _ => {
            json!({"do": "world.set_owner", "site": "free", "owner": (["red", "blue"][n as usize % 2])})
        }
    };
    command["as"] = "host".into();
    command
}

#[test]
fn patches_lead_to_the_view_through_random_games_with_reloads_and_moving_areas() {
    let mut paths = std::collections::BTreeSet::new();
    for seed in 0..2 {
        let mut game = start(seed);
        let map = game.context().require::<dyn WorldMap>().area();
        let mut clients = ["red", "red", "blue", "host"].map(Client::new);
        for step in 0..60 {
            let roll = |what: &str, bound| roll(seed, step, what, bound);
            if roll("acts", 2) == 0 {
                let reply = game.request_value(host_command(roll("kind", 10), roll("n", 90)));
                let may_fail = [Code::NOT_FOUND, Code::ALREADY_EXISTS];
                assert!(reply.text().err().is_none_or(|it| may_fail.contains(&it.code)), "{reply}");
            }
            game.command("host", Advance::by([500, 20_000, 300_000][roll("wait", 3) as usize]))
                .unwrap();
            if roll("pans", 3) == 0 {
                let corner = [roll("x", 30), roll("y", 20)].map(|cell| cell as i32 - 30);
                let area = Area::new(corner, corner.map(|cell| cell + 39));
                clients[roll("who", 3) as usize].area =
                    Some(area).filter(|it| it.intersect(map).width() > 0);
            }
            // The second client of red is the slower one.
            for (_, client) in (0..).zip(&mut clients).filter(|(n, _)| *n != 1 || step % 5 == 0) {
                for path in client.update(&game) {
                    paths.insert(Vec::from_iter(path.split('/').take(3)).join("/"));
                }
            }
        }
    }
    let expected = "/game/players /world/map /world/marches /world/field /world/field_walls /intelligence/fog \
        /intelligence/sites /intelligence/reports /intelligence/contacts /city-culture/borders \
        /city-culture/deposits /diplomacy/relations";
    let missed = Vec::from_iter(expected.split_whitespace().filter(|path| !paths.contains(*path)));
    assert!(missed.is_empty() && paths.contains(""), "no patch changed {missed:?}");
}

#[test]
fn a_patch_is_small_when_little_has_changed() {
    let (mut game, mut client) = (start(0), Client::new("red"));
    game.command("host", SetBot::new("red", None)).unwrap();
    client.update(&game);
    game.advance_to(500).unwrap();
    let paths = client.update(&game);
    let has_moved = |path: &String| path.starts_with("/world/marches/") && path.contains("/at");
    assert_eq!(Vec::from_iter(paths.into_iter().filter(|it| !has_moved(it))), ["/game/time_ms"]);
}
