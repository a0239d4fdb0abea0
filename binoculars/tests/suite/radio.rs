//! Boards, a commander's request, and marks.

use serde_json::{Value, json};
use warfog_binoculars::*;

use crate::fixture::{Facts, Fixture, HAWK};

#[test]
fn a_post_reaches_the_squad_of_its_own_side_and_nothing_is_shared_by_itself() {
    let mut fixture = Fixture::new("basic");
    fixture.facts().add("dove", "pink", "rear", [0; 3]);
    let ids = fixture.identify_many(4);
    fixture.play(json!([
        {"as": "pink", "get": "binoculars.board", "expect": []},
        {"as": "red", "do": "binoculars.share", "entries": [], "expect_error": "bad_request"},
        {"as": "red", "do": "binoculars.share", "entries": ids, "expect_error": "bad_request"},
        {"as": "red", "do": "binoculars.share", "entries": [ids[0], ids[0]], "expect_error": "bad_request"},
        {"as": "red", "do": "binoculars.share", "entries": [ids[0], "e0"], "expect_error": "not_found"},
        {"as": "pink", "do": "binoculars.share", "entries": [ids[0]], "expect_error": "not_found"},
        {"as": "red", "do": "binoculars.share", "entries": ids[1..]},
        {"as": "pink", "get": "binoculars.board", "expect": [{"from": "HAWK", "entries": [{"nickname": "E2"}, {"nickname": "E1"}, {"nickname": "E0"}]}]},
        {"as": "pink", "get": "binoculars.journal", "expect": []},
        {"as": "blue", "get": "binoculars.board", "soldier": "wolf", "expect": [], "note": "its squad has the same name"},
    ]));
    fixture.facts().soldier("dove").squad = "second".into();
    fixture.play(json!([
        {"as": "red", "do": "binoculars.share", "entries": [ids[0]]},
        {"as": "pink", "get": "binoculars.board", "expect": []},
    ]));
    assert_eq!(
        (fixture.event_kinds("pink"), fixture.event_kinds("blue")),
        (vec!["shared".into()], vec![])
    );
}

#[test]
fn a_registrar_exports_any_number() {
    let mut fixture = Fixture::new("registrar");
    let ids = fixture.identify_many(12);
    fixture.game.command("red", Share::new(ids)).unwrap();
    assert_eq!(fixture.game.query("red", GetBoard::new()).unwrap()[0].entries, fixture.journal());
}

#[test]
fn a_board_is_bounded_and_stays_with_the_team() {
    let mut fixture = Fixture::with("basic", json!({"board_size": 2}));
    let ids = fixture.identify_many(3);
    for id in ids {
        fixture.game.command("red", Share::new([id])).unwrap();
    }
    let latest = json!([{"entries": [{"nickname": "E0"}]}, {"entries": [{"nickname": "E1"}]}]);
    fixture.play(json!([
        {"as": "red", "get": "binoculars.board", "expect": latest},
        {"as": "host", "do": "game.set_team", "player": "red", "team": null},
        {"as": "red", "get": "binoculars.board", "expect": []},
        {"as": "host", "do": "game.set_team", "player": "blue", "team": "north"},
        {"as": "blue", "get": "binoculars.board", "soldier": "wolf", "expect": latest},
    ]));
}

#[test]
fn a_commander_gets_the_last_five_entries_of_a_scout_in_radio_range() {
    let mut fixture = Fixture::new("basic");
    fixture.identify_many(6);
    fixture.facts().add("eagle", "pink", "commander", [830_000, 20_000, 0]);
    let five = json!(["E5", "E4", "E3", "E2", "E1"].map(|nickname| json!({"nickname": nickname})));
    fixture.play(json!([
        {"as": "pink", "get": "binoculars.scouts", "expect": [{"soldier": "hawk", "nickname": "HAWK"}]},
        {"as": "pink", "do": "binoculars.request_entries", "scout": "hawk", "expect": {"from": "HAWK", "entries": five}},
        {"as": "pink", "get": "binoculars.record", "expect": {"identified": 0, "briefing": {"entries": five}}},
        {"as": "red", "get": "game.events", "kind": "binoculars.entries", "expect": [{"commander": "EAGLE"}]},
        {"as": "red", "do": "binoculars.request_entries", "scout": "hawk", "expect_error": "wrong_role"},
    ]));
}

#[test]
fn every_scout_that_cannot_be_asked_is_refused_like_a_missing_one() {
    let refusal = |change: fn(&mut Facts)| {
        let mut fixture = Fixture::new("basic");
        fixture.facts().add("eagle", "pink", "commander", [830_000, 20_000, 0]);
        change(&mut fixture.facts());
        assert_eq!(fixture.game.query("pink", GetScouts::new()), Ok(vec![]));
        fixture.game.command("pink", RequestEntries::new("hawk")).unwrap_err()
    };
    let missing = refusal(|facts| drop(facts.soldiers.remove("hawk")));
    assert_eq!(missing, refusal(|facts| facts.place("hawk", [329_999, 20_000, 0])));
    assert_eq!(missing, refusal(|facts| facts.soldier("hawk").player = "blue".into()));
    assert_eq!(missing, refusal(|facts| facts.soldier("hawk").alive = false));
    assert_eq!(missing, refusal(|facts| facts.add("hawk", "red", "sniper", HAWK)));
}

#[test]
fn a_mark_tells_the_side_the_role_if_known_and_the_distance_but_no_name() {
    for (tier, role) in [("staff", json!("assault")), ("basic", Value::Null)] {
        let mut fixture = Fixture::new(tier);
        fixture.identify("wolf");
        let id = fixture.journal()[0].entry.clone();
        fixture.play(json!([{"as": "red", "do": "binoculars.mark", "entry": id, "expect_error": "wrong_role"}]));
        fixture.facts().add("hawk", "red", "commander", HAWK);
        let marks = fixture.play(json!([
            {"as": "red", "do": "binoculars.mark", "entry": "wolf", "expect_error": "not_found"},
            {"as": "red", "do": "binoculars.mark", "entry": id},
            {"as": "blue", "get": "binoculars.marks", "expect": []},
            {"as": "pink", "get": "binoculars.marks"},
        ]));
        assert_eq!(
            marks,
            json!([{"time_ms": 1500, "player": "red", "role": role, "distance_m": 280}])
        );
        let events = fixture.play(json!([{"as": "pink", "get": "game.events"}]));
        let event = json!({"seq": 1, "kind": "binoculars.mark_posted", "time_ms": 1500, "player": "red", "role": role, "distance_m": 280});
        assert_eq!(events, json!([event]));
        assert!(fixture.event_kinds("blue").is_empty());
    }
}

#[test]
fn a_mark_with_a_position_tells_where_the_target_was_seen() {
    let mut fixture = Fixture::new("basic");
    fixture.identify("wolf");
    let id = fixture.journal()[0].entry.clone();
    fixture.facts().add("hawk", "red", "commander", HAWK);
    fixture.facts().add("wolf", "blue", "assault", [90_000, 90_000, 0]);
    let place = json!([{"sector": "D2", "at": [50_000, 20_000, 0]}]);
    fixture.play(json!([
        {"as": "red", "do": "binoculars.mark", "entry": id, "with_position": true},
        {"as": "pink", "get": "binoculars.marks", "expect": place},
        {"as": "pink", "get": "game.events", "expect": place},
        {"as": "blue", "get": "binoculars.marks", "expect": []},
    ]));
}
