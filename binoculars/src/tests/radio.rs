use super::*;

#[test]
fn a_post_reaches_the_squad_of_its_own_side_and_nothing_is_shared_by_itself() {
    let mut rig = Rig::new("basic");
    rig.scene().add("dove", "pink", "rear", [0; 3]);
    let ids = rig.identify_crowd(4);
    rig.play(json!([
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
    rig.scene().soldier("dove").squad = "second".into();
    rig.play(json!([
        {"as": "red", "do": "binoculars.share", "entries": [ids[0]]},
        {"as": "pink", "get": "binoculars.board", "expect": []},
    ]));
    assert_eq!((rig.heard("pink"), rig.heard("blue")), (vec!["shared".into()], vec![]));
}

#[test]
fn a_registrar_exports_any_number() {
    let mut rig = Rig::new("registrar");
    let ids = rig.identify_crowd(12);
    rig.game.command("red", Share::new(ids)).unwrap();
    assert_eq!(rig.game.query("red", GetBoard::new()).unwrap()[0].entries, rig.journal());
}

#[test]
fn a_board_is_bounded_and_stays_with_the_team() {
    let mut rig = Rig::with("basic", json!({"board_size": 2}));
    let ids = rig.identify_crowd(3);
    for id in ids {
        rig.game.command("red", Share::new([id])).unwrap();
    }
    let latest = json!([{"entries": [{"nickname": "E0"}]}, {"entries": [{"nickname": "E1"}]}]);
    rig.play(json!([
        {"as": "red", "get": "binoculars.board", "expect": latest},
        {"as": "host", "do": "game.set_team", "player": "red", "team": null},
        {"as": "red", "get": "binoculars.board", "expect": []},
        {"as": "host", "do": "game.set_team", "player": "blue", "team": "north"},
        {"as": "blue", "get": "binoculars.board", "soldier": "wolf", "expect": latest},
    ]));
}

#[test]
fn a_commander_gets_the_last_five_entries_of_a_scout_in_radio_range() {
    let mut rig = Rig::new("basic");
    rig.identify_crowd(6);
    rig.scene().add("eagle", "pink", "commander", [830_000, 20_000, 0]);
    let five = json!(["E5", "E4", "E3", "E2", "E1"].map(|nickname| json!({"nickname": nickname})));
    rig.play(json!([
        {"as": "pink", "get": "binoculars.scouts", "expect": [{"soldier": "hawk", "nickname": "HAWK"}]},
        {"as": "pink", "do": "binoculars.request_entries", "scout": "hawk", "expect": {"from": "HAWK", "entries": five}},
        {"as": "pink", "get": "binoculars.record", "expect": {"identified": 0, "briefing": {"entries": five}}},
        {"as": "red", "get": "game.events", "kind": "binoculars.entries", "expect": [{"commander": "EAGLE"}]},
        {"as": "red", "do": "binoculars.request_entries", "scout": "hawk", "expect_error": "wrong_role"},
    ]));
}

#[test]
fn every_scout_that_cannot_be_asked_is_refused_like_a_missing_one() {
    let refusal = |change: fn(&mut Scene)| {
        let mut rig = Rig::new("basic");
        rig.scene().add("eagle", "pink", "commander", [830_000, 20_000, 0]);
        change(&mut rig.scene());
        assert_eq!(rig.game.query("pink", GetScouts::new()), Ok(vec![]));
        rig.game.command("pink", RequestEntries::new("hawk")).unwrap_err()
    };
    let missing = refusal(|scene| drop(scene.soldiers.remove("hawk")));
    assert_eq!(missing, refusal(|scene| scene.place("hawk", [329_999, 20_000, 0])));
    assert_eq!(missing, refusal(|scene| scene.soldier("hawk").player = "blue".into()));
    assert_eq!(missing, refusal(|scene| scene.soldier("hawk").alive = false));
    assert_eq!(missing, refusal(|scene| scene.add("hawk", "red", "sniper", HAWK)));
}

#[test]
fn a_mark_tells_the_side_the_role_if_known_and_the_distance_but_no_name() {
    for (tier, role) in [("staff", json!("assault")), ("basic", Value::Null)] {
        let mut rig = Rig::new(tier);
        rig.identify("wolf");
        let id = rig.journal()[0].entry.clone();
        rig.play(json!([{"as": "red", "do": "binoculars.mark", "entry": id, "expect_error": "wrong_role"}]));
        rig.scene().add("hawk", "red", "commander", HAWK);
        let marks = rig.play(json!([
            {"as": "red", "do": "binoculars.mark", "entry": "wolf", "expect_error": "not_found"},
            {"as": "red", "do": "binoculars.mark", "entry": id},
            {"as": "blue", "get": "binoculars.marks", "expect": []},
            {"as": "pink", "get": "binoculars.marks"},
        ]));
        assert_eq!(
            marks,
            json!([{"time_ms": 1500, "player": "red", "role": role, "distance_m": 280}])
        );
        let events = rig.play(json!([{"as": "pink", "get": "game.events"}]));
        let event = json!({"seq": 1, "kind": "binoculars.mark_posted", "time_ms": 1500, "player": "red", "role": role, "distance_m": 280});
        assert_eq!(events, json!([event]));
        assert!(rig.heard("blue").is_empty());
    }
}
