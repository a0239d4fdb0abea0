use serde_json::json;
use warfog_core::testing::*;

use crate::tally::{Say, start};

#[test]
fn a_bad_request_is_answered_with_its_place_and_cause() {
    let deep = "[".repeat(100_000);
    let cases = [
        ("", "bad_request", "not valid JSON"),
        (&deep, "bad_request", "recursion limit"),
        ("[]", "bad_request", "a request is a JSON object"),
        (r#"{"get": "game.clock"}"#, "bad_request", r#"missing key "as""#),
        (
            r#"{"as": "red", "as": "host", "get": "game.save"}"#,
            "bad_request",
            r#""as" is given twice"#,
        ),
        (r#"{"as": "red", "get": "game.clock", "do": "x"}"#, "bad_request", "either"),
        (r#"{"as": "red", "do": "tally.sya"}"#, "unknown_request", r#"did you mean "tally.say""#),
        (r#"{"as": "red", "do": "game.clock"}"#, "unknown_request", r#"goes with "get""#),
        (r#"{"as": "green", "get": "game.clock"}"#, "not_found", r#"player "green""#),
        (r#"{"as": "red", "do": "game.advance", "nonsense": 1}"#, "forbidden", "only the host"),
        (r#"{"as": "host", "get": "tally.total"}"#, "bad_request", "needs a player"),
        (
            r#"{"as": "red", "do": "tally.say", "txet": ""}"#,
            "bad_request",
            r#"did you mean "text""#,
        ),
        (
            r#"{"as": "red", "do": "tally.say", "to": ["red", 1]}"#,
            "bad_request",
            "to[1]: invalid type",
        ),
        (
            r#"{"as": "red", "do": "tally.say", "echoes": 1.5}"#,
            "bad_request",
            "expected a whole number",
        ),
        (
            r#"{"as": "red", "do": "tally.say", "echoes": 1e300}"#,
            "bad_request",
            "echoes: 1e+300 is beyond",
        ),
    ];
    let mut game = start(json!({}));
    let before = game.hash();
    for (request, code, cause) in cases {
        let refusal = game.request(request).value().unwrap_err();
        assert!(refusal.code.as_str() == code && refusal.message.contains(cause), "{refusal}");
    }
    assert_eq!(game.hash(), before);
}

#[test]
fn a_request_id_is_echoed_and_whole_floats_are_numbers() {
    let mut game = start(json!({}));
    let reply =
        game.request(r#"{"as": "red", "do": "tally.say", "echoes": 2.0, "request_id": "r1"}"#);
    assert_eq!(reply.to_string(), r#"{"ok":1,"request_id":"r1"}"#);
    assert!(game.request(r#"{"request_id": 7}"#).to_string().ends_with(r#"},"request_id":7}"#));
}

#[test]
fn expectations_match_by_named_keys_and_whole_arrays() {
    let mut game = start(json!({}));
    let mut verdict = |expect| {
        let step = json!({"as": "red", "get": "game.players", "expect": expect});
        let step = scenario(json!({"players": [], "script": [step]})).script.remove(0);
        step.judge(&step.send(&mut game)).map_err(|mismatch| mismatch.place)
    };
    assert_eq!(verdict(json!([{"id": "red", "team": null, "absent": null}, {}])), Ok(()));
    assert_eq!(verdict(json!([{}, {"ai": true}])), Err("ok[1].ai".into()));
    assert_eq!(verdict(json!([{"name": null}, {}])), Err("ok[0].name".into()));
    assert_eq!(verdict(json!([{}])), Err("ok".into()));
    assert_eq!(verdict(json!(null)), Err("ok".into()));
}

#[test]
fn the_roster_changes_in_a_running_game_and_never_reuses_an_id() {
    let mut game = start(json!({}));
    play(
        &mut game,
        json!([
            {"as": "host", "do": "game.add_player", "id": "host", "expect_error": "bad_request"},
            {"as": "host", "do": "game.add_player", "id": "barbarian", "expect_error": "bad_request"},
            {"as": "host", "do": "game.add_player", "id": "зелёный", "team": "north", "ai": true},
            {"as": "host", "do": "game.set_team", "player": "red", "team": "north"},
            {"as": "host", "do": "game.remove_player", "player": "blue"},
            {"as": "host", "do": "game.reload"},
            {"as": "host", "do": "game.add_player", "id": "blue", "expect_error": "already_exists"},
            {"as": "blue", "get": "game.clock", "expect_error": "not_found"},
            {"as": "red", "get": "game.players", "expect": [{"id": "red", "team": "north"}, {"name": "зелёный", "ai": true}]},
        ]),
    );
    assert!(game.context().roster().allied(&"red".into(), &"зелёный".into()));
    assert!(!game.context().roster().allied(&"red".into(), &"blue".into()));
}

#[test]
fn accepted_commands_replay_to_the_same_hash() {
    let (mut game, mut twin) = (start(json!({})), start(json!({})));
    game.record_commands();
    game.command("red", Say { text: "hello".into(), ..Say::default() }).unwrap();
    game.advance_to(700_000).unwrap();
    game.advance_to(1).unwrap_err();
    game.request(r#"{"as": "host", "do": "game.reload"}"#).value().unwrap();
    assert_ne!(game.hash().modules["tally"], twin.hash().modules["tally"]);
    let log = game.take_recorded();
    log.iter().for_each(|line| drop(twin.request(line).value().unwrap()));
    assert_eq!((log.len(), game.hash()), (3, twin.hash()));
}
