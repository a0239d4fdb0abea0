//! `Replay` shows each moment as the game was, in whatever order it is asked.

use serde_json::{Value, json};
use warfog::{Game, GameModules, Replay, Scenario};

/// Plays commands, and writes them down as `--record` does.
fn record(scenario: &Value, commands: &[Value]) -> String {
    let mut game = start(scenario);
    let mut lines =
        vec![json!({"recording": 1, "scenario": scenario, "hashes": game.hash().modules})];
    for request in commands {
        game.request_value(request.clone()).value().unwrap();
        lines.push(json!({"request": request, "hashes": game.hash().modules}));
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn start(scenario: &Value) -> Game {
    GameModules::standard().start(&Scenario::from_value(scenario.clone()).unwrap()).unwrap()
}

fn built_in(text: &str) -> Value {
    let mut scenario: Value = serde_json::from_str(text).unwrap();
    scenario["script"] = json!([]);
    scenario
}

fn ask(replay: &mut Replay, query: &Value) -> Value {
    serde_json::from_str::<Value>(&replay.request(&query.to_string())).unwrap()["ok"].take()
}

fn hash_at(replay: &mut Replay, at_ms: u64) -> Value {
    ask(replay, &json!({"at_ms": at_ms, "as": "host", "get": "game.hash"}))["hash"].take()
}

#[test]
fn any_moment_inside_an_advance_has_the_hash_of_live_play() {
    let scenario = built_in(include_str!("../scenarios/two-fords.json"));
    let advance = json!({"as": "host", "do": "game.advance", "by_ms": 2000});
    let recording = record(&scenario, &vec![advance; 40]);
    let mut replay = Replay::open(&recording, GameModules::standard()).unwrap();
    for at_ms in [79_999, 0, 1, 2500, 2600, 4000, 3999, 61_234, 80_000] {
        let mut live = start(&scenario);
        live.advance_to(at_ms).unwrap();
        assert_eq!(hash_at(&mut replay, at_ms), live.hash().hash, "at {at_ms}");
    }
    assert_eq!(hash_at(&mut replay, u64::MAX), hash_at(&mut replay, 80_000));

    // The first of these was ordered before the recording's first line.
    let outline = ask(&mut replay, &json!({"get": "replay.outline"}));
    assert_eq!(outline["difference"], Value::Null);
    for at_ms in [0, 80_000] {
        let marches =
            ask(&mut replay, &json!({"at_ms": at_ms, "as": "blue", "get": "world.marches"}));
        let last = marches.as_array().unwrap().last().unwrap();
        assert!(outline["reasons"][last["march"].as_str().unwrap()].is_string(), "{last}");
    }
}

#[test]
fn turns_are_stops_and_a_load_does_not_turn_the_position_back() {
    let scenario = built_in(include_str!("../scenarios/four-winds.json"));
    let (game, end) = (start(&scenario), json!({"as": "host", "do": "game.end_turn"}));
    let load = json!({"as": "host", "do": "game.load", "save": game.save().unwrap()});
    let recording = record(&scenario, &[end.clone(), end.clone(), load, end]);
    let mut replay = Replay::open(&recording, GameModules::standard()).unwrap();
    let stops = ask(&mut replay, &json!({"get": "replay.outline"}))["stops_ms"].take();
    let turn = |at_ms| {
        ask(&mut replay, &json!({"at_ms": at_ms, "as": "host", "get": "game.clock"}))["turn"].take()
    };
    assert_eq!(Vec::from_iter(stops.as_array().unwrap().iter().rev().map(turn)), [2, 1, 2, 1]);
}

#[test]
fn a_recording_that_cannot_be_read_names_its_line() {
    let advance = json!({"as": "host", "do": "game.advance", "by_ms": 5});
    let recording = record(&json!({"players": []}), &[advance]);
    let fault = |text: &str| Replay::open(text, GameModules::standard()).err().unwrap().message;
    assert!(fault("").starts_with("line 1: not a recording"));
    assert!(fault(&recording[..recording.len() - 9]).starts_with("line 2: "));

    let header = recording.lines().next().unwrap();
    let mut empty = Replay::open(header, GameModules::standard()).unwrap();
    assert_eq!(ask(&mut empty, &json!({"get": "replay.outline"}))["length_ms"], 0);
}

#[test]
fn a_recording_that_plays_otherwise_opens_whole_and_says_from_where() {
    let advance = |by_ms| json!({"as": "host", "do": "game.advance", "by_ms": by_ms});
    let recording = record(&json!({"players": []}), &[advance(3), advance(5), advance(7)]);
    for (changed, length_ms, cause) in [("6", 16, "the hash differs"), ("-1", 10, "it is refused")]
    {
        let text = recording.replace(r#""by_ms":5"#, &format!(r#""by_ms":{changed}"#));
        let mut replay = Replay::open(&text, GameModules::standard()).unwrap();
        let outline = ask(&mut replay, &json!({"get": "replay.outline"}));
        assert_eq!([&outline["difference"]["from_ms"], &outline["length_ms"]], [3, length_ms]);
        let message = outline["difference"]["message"].as_str().unwrap();
        assert!(message.starts_with("line 3: ") && message.contains(cause), "{message}");
        for at_ms in [length_ms, 2, 9] {
            let clock =
                ask(&mut replay, &json!({"at_ms": at_ms, "as": "host", "get": "game.clock"}));
            assert_eq!(clock["time_ms"], at_ms);
        }
    }
}

#[test]
fn a_recording_of_the_first_release_opens_whole() {
    let recording = include_str!("../../tests/fixtures/547dc5b/two-fords.recording.log");
    let mut replay = Replay::open(recording, GameModules::standard()).unwrap();
    assert_eq!(ask(&mut replay, &json!({"get": "replay.outline"}))["length_ms"], 260_000);
    // In that release, Amber took Blue's last town at 3:53.690.
    let standings = [233_690, 233_689].map(|at_ms| {
        let blue = json!({"at_ms": at_ms, "as": "host", "get": "game.player", "player": "blue"});
        ask(&mut replay, &blue)["standing"].take()
    });
    assert_eq!(standings, ["eliminated", "playing"]);
}
