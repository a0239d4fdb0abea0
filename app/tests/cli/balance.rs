//! `warfog balance`, and the options that put bots and seeds into other commands.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has, scouting};

/// Red outnumbers Blue a hundred times, and a game takes a few turns.
fn uneven() -> Value {
    let town = |id, x, owner, soldiers| json!({"id": id, "kind": "settlement", "at": [x, 500], "owner": owner, "garrison": {"spearman": soldiers}});
    json!({
        "name": "<b>Uneven</b>", "modules": ["world", "intelligence"], "players": [{"id": "red"}, {"id": "<blue>", "bot": "easy"}],
        "world": {"map": {"half_width": 6, "half_height": 2}, "sites": [town("kiev", 500, "red", 1000), town("tver", 4500, "<blue>", 10)]},
    })
}

fn with_uneven() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", uneven().to_string());
    sandbox
}

#[test]
fn it_counts_wins_and_draws_and_always_gives_the_same_report() {
    let sandbox = with_uneven();
    let report = sandbox.json("balance a.json --seeds 12 --first-seed 5 --json");
    assert_eq!(
        [&report["games"], &report["draws"], &report["wins"]],
        [&json!(12), &json!(0), &json!({"red": 12, "<blue>": 0})]
    );
    assert_eq!(report["results"][0]["bots"], json!({"red": "normal", "<blue>": "easy"}));
    assert_eq!(
        [&report["results"][11]["seed"], &report["results"][11]["ending"]],
        [&json!(16), &json!("conquest")]
    );
    assert_eq!(report, sandbox.json("balance a.json --seeds 12 --first-seed 5 --json"));
    assert_has(
        &sandbox.run("balance a.json --seeds 12", 0).out,
        &["12 won by conquest", "red (normal)", "75.8-100.0%"],
    );

    let report =
        sandbox.json("balance a.json --seeds 2 --bots passive,hard --swap --turns 4 --json");
    assert_eq!(
        [&report["games"], &report["draws"], &report["wins_by_bot"]],
        [&json!(4), &json!(2), &json!({"hard": 2, "passive": 0})]
    );
    assert_eq!(report["results"][0]["turns"], 4);
    assert_eq!(sandbox.json("balance a.json --seeds 2 --bots easy,easy --swap --json")["games"], 2);
}

#[test]
fn a_team_wins_together_and_culture_wins_too() {
    let (sandbox, mut scenario) = (Sandbox::new(), uneven());
    scenario["players"] =
        json!([{"id": "red", "team": "a"}, {"id": "<blue>"}, {"id": "green", "team": "a"}]);
    sandbox.write("a.json", scenario.to_string());
    assert_eq!(
        sandbox.json("balance a.json --seed 1 --json")["wins"],
        json!({"red": 1, "<blue>": 0, "green": 1})
    );
    let report = sandbox.json("balance golden-age --seed 1 --bots passive,easy --json");
    let game = &report["results"][0];
    assert_eq!(
        [&game["ending"], &game["winners"], &game["treaties"]],
        [&json!("culture"), &json!(["blue"]), &json!(1)]
    );
    assert!(game["riots"].as_u64() > Some(0));
}

#[test]
fn other_rules_are_told_from_noise_and_the_page_stands_alone() {
    let sandbox = with_uneven();
    sandbox
        .write("same.toml", "[world]\nhero_percent = 99\n")
        .write("slow.toml", "[world]\nmarch_ms_per_cell = 900000\n");
    let same = sandbox.json("balance a.json --seeds 12 --against same.toml --json");
    assert_eq!(
        (&same["against"]["beyond_noise"], &same["against"]["results"]),
        (&json!(false), &same["results"])
    );
    let out = sandbox.run("balance a.json --seeds 12 --against slow.toml --html r.html", 0).out;
    assert_has(&out, &["The difference is beyond noise in: turns"]);
    let page = sandbox.read("r.html");
    assert_has(&page, &["&lt;b&gt;Uneven", "&lt;blue&gt;", "beyond noise"]);
    assert_eq!(page.matches("<svg").count(), 4);
    assert!(
        ["<b>", "<blue>", "http", "src=", "<script", "NaN"].iter().all(|part| !page.contains(part))
    );
}

#[test]
fn one_game_is_recorded_by_its_seed() {
    let sandbox = Sandbox::new();
    let all = sandbox.json("balance --seeds 3 --turns 3 --json");
    assert_eq!(
        sandbox.json("balance --seed 2 --turns 3 --record g.log --json")["results"][0],
        all["results"][2]
    );
    assert_has(
        &sandbox.run("replay g.log --as host", 0).out,
        &["p0 orders world.", "3 commands replayed to the same hash"],
    );
}

#[test]
fn bad_input_names_its_place() {
    let sandbox = with_uneven();
    sandbox
        .write("bad.toml", "[world]\n\nwal_percent = 1\n")
        .write("alone.json", r#"{"players": [{"id": "red"}]}"#);
    for (arguments, fault) in [
        ("balance a.json --against bad.toml", "bad.toml:3"),
        ("balance --rules bad.toml", "bad.toml:3"),
        ("simulate --rules bad.toml", "bad.toml:3"),
        ("balance alone.json", "fewer than two sides"),
        ("balance a.json --bots nromal", r#"--bots: unknown bot "nromal"; did you mean "normal"?"#),
        ("balance a.json --bots easy,easy,hard", "3 are named"),
        ("balance a.json --record g.log", "--seed"),
        ("balance a.json --seeds 100001", "at most 100000"),
        ("run a.json --level hrad", "--level: unknown bot"),
        ("run alone.json --level hard", "no player of this game has a"),
        ("generate --mirror --spacing 9", "even --spacing"),
    ] {
        assert_has(&sandbox.run(arguments, 2).err, &[fault]);
    }
}

#[test]
fn a_mirrored_world_gives_both_players_the_same_start() {
    for (grid, flips_rows) in [("square", false), ("hex_rows", true), ("hex_columns", true)] {
        let world = Sandbox::new().json(&format!("generate --players 2 --spacing 8 --grid {grid} --mirror --preset competitive --bots human,hard"));
        assert_eq!(
            (&world["preset"], &world["players"]),
            (&json!("competitive"), &json!([{"id": "p0"}, {"id": "p1", "bot": "hard"}]))
        );
        let rows: Vec<String> =
            serde_json::from_value(world["world"]["map"]["terrain"].clone()).unwrap();
        let mut mirrored =
            Vec::from_iter(rows.iter().map(|row| row.chars().rev().collect::<String>()));
        flips_rows.then(|| mirrored.reverse());
        assert_eq!(rows, mirrored);
        let sites = world["world"]["sites"].as_array().unwrap();
        let (west, east) = sites.split_at(sites.len() / 2);
        // Each is as far from its town, and holds the same.
        let start = |sites: &[Value]| {
            let offset = |site: &Value| {
                [0, 1].map(|axis| {
                    site["at"][axis]
                        .as_i64()
                        .unwrap()
                        .abs_diff(sites[0]["at"][axis].as_i64().unwrap())
                })
            };
            Vec::from_iter(
                sites
                    .iter()
                    .map(|site| (offset(site), site["garrison"].clone(), site["walls"].clone())),
            )
        };
        assert_eq!((start(west), west.len()), (start(east), 8));
    }
}

#[test]
fn run_takes_a_seed_and_a_level_and_simulate_takes_rules() {
    let sandbox = with_uneven();
    sandbox
        .write("b.json", scouting().to_string())
        .write("r.toml", "[intelligence]\nsettlement_radius = 1\n");
    sandbox.run("run a.json --seed 41 --level hard --save s.json", 0);
    let save: Value = serde_json::from_str(&sandbox.read("s.json")).unwrap();
    assert_eq!(
        [&save["seed"], &save["players"][0]["bot"], &save["players"][1]["bot"]],
        [&json!("41"), &json!(null), &json!("hard")]
    );
    assert_eq!(
        sandbox.json("run --load s.json --level normal --json")["view"]["game"]["players"][1]["bot"],
        "normal"
    );
    for world in ["", "b.json"] {
        let digest = |rules| {
            sandbox.json(&format!("simulate {world} --seed 1 --steps 5 --json {rules}"))["digest"]
                .take()
        };
        assert_ne!(digest(""), digest("--rules r.toml"));
    }
}

#[test]
fn a_pipe_records_each_command_before_it_answers() {
    let sandbox = with_uneven();
    let mut command = sandbox.command("pipe a.json --record g.log");
    let mut pipe = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let requests = [
        json!({"as": "host", "do": "game.advance", "by_ms": 900_000}),
        json!({"as": "red", "do": "game.advance", "by_ms": 1}),
    ];
    writeln!(pipe.stdin.as_mut().unwrap(), "{}\n{}", requests[0], requests[1]).unwrap();
    assert_eq!(BufReader::new(pipe.stdout.take().unwrap()).lines().take(2).count(), 2);
    pipe.kill().unwrap();
    pipe.wait().unwrap();
    assert_has(&sandbox.run("replay g.log", 0).out, &["1 command replayed to the same hash"]);
}

#[test]
fn the_benchmark_times_bots_apart() {
    let report = Sandbox::new().json("bench --players 4 --hours 2 --bots --json");
    assert!(report["bots_ns"].is_u64() && report["commands"].as_u64() > Some(8), "{report}");
}
