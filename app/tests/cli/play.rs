use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::sandbox::*;

#[test]
fn the_built_in_scenario_prints_its_timeline() {
    let output = Sandbox::new().run("", 0);
    assert_has(
        &output.out,
        &[
            "red spots an army",
            "barbarian",
            "loses sight",
            "level 3 report",
            "red attacks rzhev",
            "The map at",
        ],
    );
    assert!(
        output.err.lines().all(|line| line.starts_with("progress")) && !output.out.contains('\x1b'),
        "{output:?}"
    );
}

#[test]
fn a_player_is_shown_only_its_own_steps_events_and_map() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", scouting().to_string());
    let (red, blue) =
        (sandbox.run("run a.json", 0).out, sandbox.run("run a.json --as синий", 0).out);
    assert_has(&red, &["0:07:20  red spots an army", "! [5834, 500]", "unknown, out of sight"]);
    assert_has(&blue, &["a secret plan", "sends 50 soldiers", "@ [5834, 500]"]);
    assert!(!red.contains("secret") && !red.contains("sends") && !blue.contains("spots"));

    let json = sandbox.json("run a.json --json");
    assert_eq!((&json["passed"], &json["steps"][0]["step"]), (&json!(true), &json!(3)));
    assert_eq!(json["events"][0]["kind"], "intelligence.army_spotted");
    assert_eq!(json["view"]["intelligence"]["contacts"][0]["at"], json!([5834, 500]));
    assert_has(&sandbox.run("run a.json --as rde", 2).err, &[r#"did you mean "red"?"#]);
}

#[test]
fn a_failed_expectation_names_the_step_and_both_values_and_saves_nothing() {
    let (sandbox, mut wrong) = (Sandbox::new(), scouting());
    wrong["script"][2]["expect"][0]["at"][0] = 1.into();
    sandbox
        .write("good.json", scouting().to_string())
        .write("wrong.json", format!("{wrong:#}"))
        .write("broken.json", "{");
    let output = sandbox.run("run wrong.json --save game.json", 1);
    assert_has(
        &output.err,
        &["wrong.json:", "step 3", "ok[0].at[0]", "expected: 1", "actual:   5834"],
    );
    assert!(!sandbox.0.path().join("game.json").exists());

    let suite = sandbox.run("run wrong.json broken.json good.json", 1);
    assert_eq!(
        suite.out,
        "FAILED wrong.json\nFAILED broken.json\nok     good.json\n1 passed, 2 failed\n"
    );
    sandbox.run("run good.json good.json", 0);
}

#[test]
fn a_saved_game_goes_on_where_it_stopped() {
    let (sandbox, mut rest) = (Sandbox::new(), scouting());
    rest["script"] = json!([
        {"as": "host", "do": "game.advance", "by_ms": 10000},
        {"as": "red", "get": "intelligence.contacts", "expect": [{"at": [5500, 500], "seen_ms": 450000}]},
    ]);
    sandbox.write("a.json", scouting().to_string()).write("rest.json", rest.to_string());
    sandbox.run("run a.json --save game.json", 0);
    assert_has(
        &sandbox.run("run --load game.json", 0).out,
        &["The map at 0:07:20", "! [5834, 500]"],
    );
    sandbox.run("run rest.json --load game.json --save game.json", 0);
    assert_eq!(sandbox.json("run --load game.json --json")["view"]["game"]["time_ms"], 450000);

    sandbox.write("cut.json", &sandbox.read("game.json").as_bytes()[..40]);
    assert_has(&sandbox.run("run --load cut.json", 2).err, &["cut.json", "damaged"]);
    assert_has(
        &sandbox.run("run a.json --save no/folder.json", 2).err,
        &["cannot write no/folder.json"],
    );
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_old_file_whole_and_is_private() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let sandbox = Sandbox::new();
    let path = |name: &str| sandbox.0.path().join(name);
    warfog::write_atomically(path("game.json"), "old").unwrap();
    // A second name for the old file sees any write into it.
    fs::hard_link(path("game.json"), path("reader")).unwrap();
    std::os::unix::fs::symlink("game.json", path("link")).unwrap();
    warfog::write_atomically(path("link"), "new").unwrap();
    assert_eq!([sandbox.read("reader"), sandbox.read("game.json")], ["old", "new"]);
    assert_eq!(fs::metadata(path("game.json")).unwrap().permissions().mode() & 0o077, 0);
    assert_eq!(fs::read_dir(sandbox.0.path()).unwrap().count(), 3);
}

#[test]
fn a_pipe_answers_each_line_at_once_and_goes_on_after_a_bad_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", scouting().to_string());
    let mut child = sandbox
        .command("pipe a.json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut requests, mut replies) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &[u8]| {
        requests.write_all(&[line, b"\r\n"].concat()).unwrap();
        serde_json::from_str::<Value>(&replies.next().unwrap().unwrap()).unwrap()
    };
    for bad in [&b"{"[..], b"", b"\xff\xfe"] {
        assert_eq!(ask(bad)["error"]["code"], "bad_request");
    }
    assert_eq!(ask(&vec![b' '; 65 << 20])["error"]["code"], "too_large");
    let reply = ask(br#"{"as": "red", "get": "game.clock", "request_id": "a"}"#);
    assert_eq!(reply, json!({"ok": {"time_ms": 0, "turn": 1, "active": null}, "request_id": "a"}));
    drop(requests);
    assert!(child.wait().unwrap().success());
}

#[test]
fn names_cannot_send_control_codes_to_the_terminal() {
    let (sandbox, mut scenario) = (Sandbox::new(), scouting());
    let name = json!("\u{1b}[2J\u{9b}1m\u{202e}");
    (scenario["name"], scenario["script"][1]["note"]) = (name.clone(), name.clone());
    scenario["world"]["sites"][0]["name"] = name.clone();
    scenario["script"][2]["expect"] = name;
    let output = sandbox
        .write("a.json", scenario.to_string())
        .command("run a.json")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(printed.matches(r"\u{1b}[2J\u{9b}1m\u{202e}").count(), 3);
    assert!(!printed.contains("\x1b[2J") && !printed.contains(['\u{9b}', '\u{202e}']));
}

#[test]
fn importing_into_a_new_game_spots_nobody_on_the_way_to_the_tick() {
    let (sandbox, mut scenario) = (Sandbox::new(), scouting());
    scenario["players"][1]["ai"] = true.into();
    scenario["rules"] = json!({"game": {"pacing": "turns"}, "world": {"patrols_enabled": true}});
    sandbox.write("a.json", scenario.to_string());
    sandbox.write("red.txt", format!("tick=3600000\nobzor=0\ngrid=64x64:{}", "0".repeat(1024)));
    sandbox.run("import-intelligence red.txt --scenario a.json --as red --save new.json", 0);
    let save = sandbox.read("new.json");
    assert_has(&save, &[r#""pacing":"turns""#, r#""catch_up_limit_ms":172800000"#, "barbarian"]);
    assert!(!save.contains("army_spotted"));
}

#[test]
fn a_section_moves_from_one_game_to_another() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", scouting().to_string()).run("run a.json --save game.json", 0);
    let lines = sandbox.run("export-intelligence game.json --as red", 0).out + "report=kept\n";
    assert!(
        lines.starts_with("tick=440000\nobzor=0\ngrid=64x64:")
            && lines.contains("|5834|500|500|500|")
    );
    sandbox
        .write("red.txt", lines.replace('\n', "\r\n"))
        .write("bad.txt", lines.replace("obzor=0", "obzor=x"));
    let imported =
        sandbox.run("import-intelligence red.txt --scenario a.json --as red --save new.json", 0);
    assert_has(&imported.err, &["advanced to the section's tick", "1 report= lines kept"]);
    assert_eq!(sandbox.run("export-intelligence new.json --as red", 0).out, lines);
    assert_has(
        &sandbox
            .run("import-intelligence bad.txt --load game.json --as red --save game.json", 2)
            .err,
        &["bad.txt: line 2"],
    );
}

#[test]
fn the_built_in_games_are_won_by_their_scripts_and_a_file_hides_their_name() {
    let sandbox = Sandbox::new();
    assert_has(&sandbox.run("run two-fords", 0).out, &["blue is eliminated"]);
    assert_has(&sandbox.run("run golden-age", 0).out, &["amber wins by culture"]);
    assert_has(&sandbox.run("run four-winds", 0).out, &["amber attacks lyubech: captured"]);

    let soldiers = json!([{"id": "crow", "player": "red", "at": [0, 0, 0]}]);
    let field = json!({"soldiers": soldiers, "fallen": ["crow"], "firing": ["crew", "crow"]});
    let own = json!({"players": [{"id": "red"}], "world": {"field": field}});
    let faults =
        ["firing[0]: unknown soldier \"crew\"", "firing[1]: soldier \"crow\" is among the"];
    assert_has(&sandbox.write("two-fords", own.to_string()).run("run two-fords", 2).err, &faults);
}
