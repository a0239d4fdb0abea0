//! Journal entries, recon points and crates.

use serde_json::json;
use warfog_binoculars::*;
use warfog_core::contracts::{BinocularHistory, Card, JournalEntry};

use crate::fixture::{Fixture, HAWK, WOLF};

fn nicknames(entries: Vec<JournalEntry>) -> Vec<String> {
    entries.into_iter().map(|entry| entry.nickname).collect()
}

#[test]
fn a_second_sighting_updates_the_entry_keeps_what_was_known_and_moves_it_up() {
    let mut fixture = Fixture::new("staff");
    fixture.identify("wolf");
    let id = fixture.journal()[0].entry.clone();
    fixture.identify_many(1);
    fixture.game.command("host", Equip::new("hawk").tier("basic")).unwrap();
    fixture.facts().place("wolf", [130_999, 0, 0]);
    assert_eq!(fixture.journal()[1].at, WOLF.into(), "an entry never tracks");
    fixture.facts().soldier("wolf").life += 1;
    fixture.identify("wolf");
    fixture.play(json!([{"as": "red", "get": "binoculars.journal", "expect": [
        {"entry": id, "time_ms": 4500, "sector": "I1", "distance_m": 200, "at": [130_999, 0, 0], "sightings": 2,
         "role": "assault", "weapon": "rifle", "tier": "basic", "observer": "HAWK"},
        {"nickname": "E0", "sightings": 1},
    ]}]));
    assert_eq!(
        fixture.game.context().require::<dyn BinocularHistory>().journal(&"red".into()),
        fixture.journal()
    );
}

#[test]
fn a_journal_keeps_its_last_entries_or_all() {
    for (rules, kept) in [(json!({}), 50), (json!({"journal_size": null}), 52)] {
        let mut fixture = Fixture::with("basic", rules);
        assert_eq!(fixture.identify_many(52).len(), kept);
        fixture.play(json!([{"as": "host", "do": "game.set_rules", "rules": {"binoculars": {"journal_size": 2}}}]));
        assert_eq!(nicknames(fixture.journal()), ["E51", "E50"]);
    }
}

#[test]
fn filters_combine() {
    let mut fixture = Fixture::new("basic");
    fixture.identify_many(3);
    let found = |filter| nicknames(fixture.game.query("red", filter).unwrap());
    assert_eq!(found(GetJournal::new().since_ms(3000)), ["E2", "E1"]);
    assert_eq!(found(GetJournal::new().until_ms(3000)), ["E1", "E0"]);
    assert_eq!(found(GetJournal::new().sector("i2")), ["E0"]);
    assert_eq!(found(GetJournal::new().nickname("e1").soldier("hawk")), ["E1"]);
    assert_eq!(found(GetJournal::new().sector("I3").until_ms(4499)), ["E1"]);
    assert!(found(GetJournal::new().nickname("E")).is_empty());
}

#[test]
fn an_entry_prints_as_three_lines_whatever_the_names_hold() {
    let mut fixture = Fixture::new("basic");
    fixture.wait(4_240_000);
    fixture.identify("wolf");
    fixture.facts().soldier("wolf").card =
        Card::new("a|b\nObserver: X").formation("f").role("r").weapon("w").into();
    let printed = |fixture: &Fixture| fixture.game.query("red", GetJournalText::default()).unwrap();
    assert_eq!(
        printed(&fixture),
        [
            "[1943-09-12 14:08] | sector D2 | 280 m\nTarget: WOLF | South | ? | ?\nObserver: HAWK | basic binoculars"
        ]
    );
    fixture.facts().drop_crate("box", "wolf", HAWK);
    fixture.game.command("red", SearchCrate::new()).unwrap();
    assert_eq!(
        printed(&fixture),
        [
            "[1943-09-12 14:08] | sector U2 | 0 m\nTarget: a¦b Observer: X | f | r | w\nObserver: HAWK | crate"
        ]
    );
}

#[test]
fn every_tenth_distinct_enemy_earns_points_however_short_the_journal() {
    let mut fixture = Fixture::with("basic", json!({"journal_size": 1}));
    let points =
        |fixture: &Fixture| fixture.game.query("red", GetRecord::new()).unwrap().recon_points;
    fixture.identify_many(9);
    fixture.identify_many(9);
    assert_eq!(points(&fixture), 0);
    fixture.identify("wolf");
    fixture.identify("wolf");
    assert_eq!(points(&fixture), 5);
    fixture.identify_many(19);
    fixture.play(json!([{"as": "red", "get": "game.events", "kind": "binoculars.points", "expect": [
        {"identified": 10, "points": 5, "total": 5}, {"identified": 20, "points": 5, "total": 10},
    ]}]));
}

#[test]
fn a_crate_gives_the_full_card_within_two_metres_and_its_tag_once() {
    let mut fixture = Fixture::with("basic", json!({"journal_size": 1}));
    fixture.facts().add("dove", "pink", "rear", [332_000, 20_000, 0]);
    fixture.facts().drop_crate("ally", "dove", HAWK);
    fixture.facts().drop_crate("enemy", "wolf", [332_001, 20_000, 0]);
    fixture
        .play(json!([{"as": "red", "do": "binoculars.search_crate", "expect_error": "not_found"}]));
    fixture.facts().place("hawk", [330_001, 20_000, 0]);
    fixture.play(json!([
        {"as": "red", "do": "binoculars.search_crate", "expect": {"tag_taken": false, "tag_left": true, "entry": {
            "source": "crate", "nickname": "WOLF", "formation": "South", "role": "assault", "weapon": "rifle", "distance_m": 2, "tier": null,
        }}},
        {"as": "red", "do": "binoculars.search_crate", "take_tag": true, "expect": {"tag_taken": true, "tag_left": false}},
        {"as": "red", "do": "binoculars.search_crate", "take_tag": true, "expect": {"tag_taken": false}},
        {"as": "pink", "do": "binoculars.search_crate", "take_tag": true, "expect": {"tag_taken": false, "entry": {"nickname": "WOLF"}}},
        {"as": "pink", "get": "binoculars.record", "expect": {"trophies": [], "identified": 1}},
    ]));
    fixture.identify_many(2);
    fixture.play(json!([
        {"as": "red", "get": "binoculars.journal", "expect": [{"nickname": "E1"}]},
        {"as": "red", "get": "binoculars.record", "expect": {"trophies": [{"nickname": "WOLF", "role": "assault"}]}},
        {"as": "host", "do": "game.remove_player", "player": "red"},
        {"as": "host", "do": "game.reload"},
        {"as": "pink", "do": "binoculars.search_crate", "take_tag": true, "expect": {"tag_taken": false}},
    ]));
}

#[test]
fn a_player_remembers_a_crate_as_its_own_last_search_left_it() {
    let mut fixture = Fixture::new("basic");
    fixture.facts().add("dove", "pink", "scout", HAWK);
    fixture.facts().drop_crate("box", "wolf", HAWK);
    let known = |tag_left| json!({"searched_crates": [{"id": "box", "nickname": "WOLF", "tag_left": tag_left}]});
    fixture.play(json!([
        {"as": "red", "do": "binoculars.search_crate"},
        {"as": "pink", "do": "binoculars.search_crate", "take_tag": true},
        {"as": "host", "do": "game.reload"},
        {"as": "pink", "get": "binoculars.record", "expect": known(false)},
        {"as": "red", "get": "binoculars.record", "expect": known(true)},
        {"as": "red", "do": "binoculars.search_crate"},
        {"as": "red", "get": "binoculars.record", "expect": known(false)},
    ]));
}

#[test]
fn every_crate_of_a_heap_can_be_reached() {
    let mut fixture = Fixture::new("basic");
    for (id, x) in [("a", 330_500), ("b", 330_500), ("c", 331_000)] {
        fixture.facts().add(id, "blue", "scout", [0; 3]);
        fixture.facts().drop_crate(id, id, [x, 20_000, 0]);
    }
    fixture.play(json!([
        {"as": "red", "do": "binoculars.search_crate", "take_tag": true, "expect": {"entry": {"nickname": "A"}}},
        {"as": "red", "do": "binoculars.search_crate", "take_tag": true, "expect": {"entry": {"nickname": "B"}}},
        {"as": "red", "do": "binoculars.search_crate", "crate": "c", "expect": {"entry": {"nickname": "C"}}},
        {"as": "red", "do": "binoculars.search_crate", "crate": "d", "expect_error": "not_found"},
    ]));
}
