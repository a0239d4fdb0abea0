use serde_json::json;
use warfog_core::{contracts::*, testing::play, *};
use warfog_intelligence::{ExplainSight, Reveal};

use crate::board::*;

#[test]
fn observing_now_reveals_each_step_and_leaves_the_next_sample_where_it_was() {
    let mut board = Board::new(json!({}));
    board.game.advance_to(4000).unwrap();
    for column in [0, 3] {
        board.put_army(unit("scout", "red", column, Sensors::new()));
        board.observe();
    }
    board.put_army(unit("scout", "red", 7, Sensors::new()));
    board.game.advance_to(9999).unwrap();
    assert_eq!(board.row(), "--...###");
    board.game.advance_to(10_000).unwrap();
    assert_eq!(board.row(), "-----#..");
}

#[test]
fn a_scan_shows_armies_for_its_time_and_without_one_it_only_explores() {
    let mut board = Board::new(json!({}));
    board.put_army(unit("plain", "blue", 2, Sensors::new()));
    board.put_army(unit("hidden", "blue", 3, Sensors::new().stealth(1)));
    board.game.command("host", Reveal::new("red", Area::new([0, 0], [2, 0]))).unwrap();
    assert_eq!((board.row().as_str(), board.headlines().len()), ("---#####", 0));
    let scan = Reveal::new("red", Area::new([2, -99], [4, 99])).duration_ms(15_000);
    board.game.command("host", scan).unwrap();
    assert_eq!(board.headlines(), ["spotted plain"]);
    testing::assert_reloads(&mut board.game);
    board.game.advance_to(19_999).unwrap();
    assert_eq!(board.row(), "--...###");
    board.game.advance_to(20_000).unwrap();
    assert_eq!(
        (board.row().as_str(), board.headlines().concat().as_str()),
        ("-----###", "contact plain")
    );
}

#[test]
fn only_the_host_may_control_sight_and_a_wrong_request_names_its_fault() {
    let area = json!({"min": [0, 0], "max": [1, 1]});
    play(
        &mut Board::new(json!({})).game,
        json!([
            {"as": "red", "do": "intelligence.observe_now", "expect_error": "forbidden"},
            {"as": "red", "do": "intelligence.reveal", "player": "red", "area": area, "expect_error": "forbidden"},
            {"as": "red", "get": "intelligence.explain", "player": "red", "at": [0, 0], "expect_error": "forbidden"},
            {"as": "host", "do": "intelligence.reveal", "player": "grey", "area": area, "expect_error": "not_found"},
            {"as": "host", "do": "intelligence.reveal", "player": "red", "area": {"min": [50, 0], "max": [51, 1]}, "expect_error": "bad_request"},
            {"as": "host", "get": "intelligence.explain", "player": "red", "expect_error": "bad_request"},
            {"as": "host", "get": "intelligence.explain", "player": "red", "army": "none", "expect_error": "not_found"},
        ]),
    );
}

#[test]
fn an_explanation_names_the_source_the_cell_that_blocks_and_the_stealth() {
    let mut board = Board::new(json!({"terrain_blocks_sight": true}));
    board.set_terrain([2, 0], Terrain::Forest);
    board.put_army(unit("scout", "red", 0, Sensors::new().sight(4000)));
    board.put_army(unit("u-1", "blue", 1, Sensors::new().stealth(3)));
    let explain = |query| json!(board.game.query("host", query).unwrap());
    let blocked = explain(ExplainSight::at("red", [3900, 100]));
    let source = json!({"id": "scout", "owner": "red", "at": [500, 500], "radius": 4000, "distance": 3000,
        "elevation": 0, "detect": 0, "blocked_by": [2, 0], "observes": false});
    assert_eq!((&blocked["reason"], &blocked["sources"]), (&json!("blocked"), &json!([source])));
    let hidden = explain(ExplainSight::army("red", "u-1"));
    assert_eq!((&hidden["reason"], &hidden["stealth"]), (&json!("stealth"), &json!(3)));
    let reasons =
        [2500, 5500, 8500].map(|x| explain(ExplainSight::at("red", [x, 500]))["reason"].take());
    assert_eq!(reasons, ["in_sight", "out_of_range", "off_map"]);
    assert_eq!(explain(ExplainSight::army("red", "scout"))["reason"], "own_side");
}
