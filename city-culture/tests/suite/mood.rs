//! Mood follows every change at once.

use serde_json::json;
use warfog_city_culture::GetCalmingRate;
use warfog_core::{contracts::WarMood, testing::assert_reloads};

use crate::fixture::{Facts, Fixture};

#[test]
fn a_new_citizen_brings_a_warning_a_turn_before_the_disorder() {
    let section = json!({"cities": {"kiev": {"population": 2, "food": 20}}});
    let mut fixture = Fixture::new(Facts::three_cities(), section);
    fixture.advance_turns(1);
    assert_eq!((fixture.mood("kiev"), fixture.city("kiev").disorder), ([0, 2, 1], false));
    assert_eq!(fixture.event_kinds("red"), ["city_grew", "unrest_warned"]);
    fixture.advance_turns(3);
    fixture.expect("kiev", json!({"population": 3, "disorder": true}));
    assert_eq!(fixture.event_kinds("red"), ["city_grew", "unrest_warned", "disorder_started"]);
    assert_eq!(fixture.event_kinds("blue"), [""; 0]);
}

#[test]
fn a_new_luxury_counts_at_once_and_each_kind_once() {
    let section = json!({
        "cities": {"kiev": {"population": 4}},
        "deposits": [{"luxury": "furs", "at": [1500, 500]}, {"luxury": "furs", "at": [500, 1500]}],
    });
    let mut fixture = Fixture::new(Facts::three_cities(), section);
    let mut change = |verb: &str, luxury: &str| {
        fixture.play(json!([{"as": "host", "do": format!("city-culture.{verb}"), "player": "red", "luxury": luxury}]));
        fixture.mood("kiev")
    };
    assert_eq!(change("grant_luxury", "furs"), [1, 1, 2]);
    assert_eq!(change("grant_luxury", "silks"), [2, 0, 2]);
    assert_eq!(change("revoke_luxury", "silks"), [1, 1, 2]);
}

#[test]
fn a_marketplace_makes_eight_luxuries_count_1_2_4_6_9_12_16_and_20() {
    let section = json!({"cities": {"kiev": {"buildings": ["marketplace"]}}});
    let mut fixture = Fixture::new(Facts::three_cities(), section);
    let totals = ["a", "b", "c", "d", "e", "f", "g", "h"].map(|luxury| {
        fixture.play(json!([{"as": "host", "do": "city-culture.grant_luxury", "player": "red", "luxury": luxury}]));
        fixture.city("kiev").mood.causes.iter().map(|cause| cause.faces).sum::<i64>()
    });
    assert_eq!(totals, [1, 2, 4, 6, 9, 12, 16, 20]);
}

#[test]
fn an_obsolete_building_keeps_only_its_culture() {
    let city = json!({"population": 6, "buildings": ["hanging_gardens"]});
    let section = json!({"cities": {"kiev": city, "pskov": {"population": 3}}});
    let mut fixture = Fixture::new(Facts::three_cities(), section);
    assert_eq!([fixture.mood("kiev"), fixture.mood("pskov")], [[0, 5, 1], [0, 3, 0]]);
    fixture.play(json!([{"as": "host", "do": "city-culture.grant_tech", "player": "red", "tech": "steam_power"}]));
    assert_eq!([fixture.mood("kiev"), fixture.mood("pskov")], [[0, 2, 4], [0, 2, 1]]);
    fixture.expect("kiev", json!({"income": 4, "buildings": [{"obsolete": true, "culture": 4}]}));
}

#[test]
fn a_global_effect_leaves_with_its_city_whether_that_is_taken_or_razed() {
    let big = json!({"population": 5});
    let section =
        json!({"cities": {"kiev": big, "tver": big, "pskov": {"buildings": ["hanging_gardens"]}}});
    let mut fixture = Fixture::new(Facts::three_cities(), section);
    let content = |fixture: &Fixture| ["kiev", "tver"].map(|city| fixture.mood(city)[1]);
    assert_eq!(content(&fixture), [3, 2]);
    fixture.set_owner("pskov", "blue", true);
    assert_eq!(content(&fixture), [2, 3]);
    fixture.raze("pskov");
    assert_eq!(content(&fixture), [2, 2]);
}

#[test]
fn a_continental_effect_stays_on_its_continent() {
    let facts = Facts::of(&[("a", "red", [0, 0]), ("b", "red", [9, 9]), ("c", "red", [-11, 0])]);
    let big = json!({"population": 9});
    let wonders = json!({"population": 9, "buildings": ["grand_cathedral", "hanging_gardens"]});
    let fixture = Fixture::new(facts, json!({"cities": {"a": wonders, "b": big, "c": big}}));
    assert_eq!(["a", "b", "c"].map(|city| fixture.mood(city)[1]), [7, 5, 3]);
}

#[test]
fn every_cause_is_listed_in_order_with_its_parts_and_survives_a_load() {
    let war_mood =
        WarMood::new(vec![("blue".into(), 6), ("green".into(), 3)], vec![("green".into(), 3)]);
    let mut facts = Facts { garrison: 9, war: Some(true), ..Facts::three_cities() };
    facts.war_mood[0] = war_mood;
    let section = json!({
        "nations": {"red": {"luxury_rate": 3, "luxuries": ["furs", "gems", "wines"]}},
        "cities": {
            "kiev": {
                "population": 12, "commerce": 19, "hurry_timer": 21, "draft_timer": 20,
                "buildings": ["temple", "colosseum", "marketplace", "police_station"],
                "specialists": {"entertainer": 2, "scientist": 1},
                "foreign": [{"nation": "blue", "count": 4, "resisting": 1}, {"nation": "barbarian", "count": 2}],
            },
            "pskov": {"buildings": ["hanging_gardens", "universal_suffrage"]},
        },
    });
    let mut fixture = Fixture::new(facts, section);
    let mood = json!({"mood": {
        "born": {"happy": 0, "content": 2, "unhappy": 6},
        "causes": [
            {"cause": "building", "pool": "content", "faces": 3,
                "sources": [{"building": "colosseum", "faces": 2}, {"building": "temple", "faces": 1}]},
            {"cause": "remote_building", "faces": 1, "sources": [{"building": "hanging_gardens"}]},
            {"cause": "police", "faces": 2},
            {"cause": "hurry", "pool": "happy", "faces": -2},
            {"cause": "draft", "faces": -1},
            {"cause": "luxury_spending", "faces": 5},
            {"cause": "entertainers", "faces": 2},
            {"cause": "luxuries", "faces": 3, "sources": [{"luxury": "furs"}, {}, {}]},
            {"cause": "marketplace", "faces": 1},
            {"cause": "war_weariness", "faces": -5, "sources": [
                {"opponent": "blue", "faces": -6}, {"opponent": "green", "faces": -3},
                {"relief": "police_station", "faces": 3}, {"relief": "universal_suffrage", "faces": 1},
            ]},
            {"cause": "war_enthusiasm", "faces": 3},
            {"cause": "homeland_war", "faces": -3, "sources": [{"opponent": "blue"}]},
            {"cause": "barbarian_origin", "faces": -2},
        ],
        "cancellations": [
            {"negative": "barbarian_origin", "positive": "war_enthusiasm", "faces": 2},
            {"negative": "homeland_war", "positive": "war_enthusiasm", "faces": 1},
            {"negative": "homeland_war", "positive": "marketplace", "faces": 1},
            {"negative": "homeland_war", "positive": "luxuries", "faces": 1},
            {"negative": "war_weariness", "positive": "luxuries", "faces": 2},
            {"negative": "war_weariness", "positive": "entertainers", "faces": 2},
            {"negative": "war_weariness", "positive": "luxury_spending", "faces": 1},
            {"negative": "draft", "positive": "luxury_spending"},
            {"negative": "hurry", "positive": "luxury_spending"},
        ],
        "transitions": [
            {"from": "unhappy", "to": "content", "count": 6, "causes": ["building", "remote_building", "police"]},
            {"from": "content", "to": "happy", "count": 1, "causes": ["luxury_spending"]},
        ],
        "happy": 1, "content": 7, "unhappy": 0,
    }});
    fixture.expect("kiev", mood.clone());
    assert_reloads(&mut fixture.game);
    fixture.expect("kiev", mood);
}

#[test]
fn war_faces_are_kept_within_the_citys_size_after_relief() {
    let facts = Facts { war: Some(true), ..Facts::three_cities() };
    let section = json!({"cities": {"kiev": {"population": 8, "buildings": ["police_station"]}}});
    let mut fixture = Fixture::new(facts, section);
    let each = |faces| ["blue", "green"].map(|opponent| (opponent.into(), faces)).to_vec();
    fixture.facts().war_mood[0] = WarMood::new(each(8), each(5));
    let capped = |cause, faces, by| json!({"cause": cause, "faces": faces, "sources": by});
    fixture.expect(
        "kiev",
        json!({"mood": {"causes": [
            capped("war_weariness", -8, json!([{}, {}, {"faces": 2}, {"limit": 8, "faces": 6}])),
            capped("war_enthusiasm", 8, json!([{}, {}, {"limit": 8, "faces": -2}])),
        ]}}),
    );
    fixture.facts().war_mood[0] = WarMood::new(vec![("blue".into(), 1)], vec![]);
    fixture.expect("kiev", json!({"mood": {"causes": []}}));
}

#[test]
fn fourteen_invented_governments_feel_a_war_by_their_mode_and_one_has_relief() {
    let by_mode = [
        &["band", "clan", "horde", "khanate", "junta", "synod", "hive"][..],
        &["league", "estates"],
        &["veche", "moot", "forum", "commune", "lottery"],
    ];
    let mut governments = json!({"replace": true});
    for (mode, names) in by_mode.iter().enumerate() {
        names.iter().for_each(|name| governments[name] = json!({"weariness": mode}));
    }
    let tribune = json!({"weariness_relief": "local", "requires_government": "forum"});
    let rules = json!({
        "governments": governments, "default_government": "clan", "anarchy_government": "band",
        "buildings": {"replace": true, "tribune": tribune},
    });
    for (names, faces) in by_mode.into_iter().zip([0, -6, -12]) {
        for name in names {
            let war_mood =
                [0, 6, 12].map(|faces| WarMood::new(vec![("blue".into(), faces)], vec![]));
            let facts = Facts { war: Some(true), war_mood, ..Facts::three_cities() };
            let section = json!({
                "nations": {"red": {"government": name}},
                "cities": {"kiev": {"population": 12, "buildings": ["tribune"]}},
            });
            let causes =
                Fixture::with_rules(facts, rules.clone(), section).city("kiev").mood.causes;
            let relief = if *name == "forum" { 3 } else { 0 };
            assert_eq!(causes.iter().map(|c| c.faces).sum::<i64>(), faces + relief, "{name}");
        }
    }
}

#[test]
fn without_diplomacy_no_war_is_felt() {
    let city = json!({"population": 2, "foreign": [{"nation": "blue", "count": 2}]});
    let mut fixture = Fixture::new(Facts::three_cities(), json!({"cities": {"kiev": city}}));
    fixture.expect("kiev", json!({"mood": {"content": 2, "causes": []}}));
}

#[test]
fn the_calming_rate_is_the_lowest_that_leaves_no_unrest() {
    let section = json!({"cities": {
        "kiev": {"population": 5, "commerce": 10},
        "pskov": {"population": 3, "commerce": 2},
        "tver": {"population": 3},
    }});
    let mut fixture = Fixture::new(Facts::three_cities(), section);
    let rates = ["red", "blue", "green"].map(|id| fixture.game.query(id, GetCalmingRate::new()));
    assert_eq!(rates, [Ok(Some(5)), Ok(None), Ok(Some(0))]);
    for (rate, unrest) in [(2, [true, true]), (4, [false, true]), (5, [false, false])] {
        fixture.play(json!([{"as": "red", "do": "city-culture.set_luxury_rate", "rate": rate}]));
        assert_eq!(["kiev", "pskov"].map(|city| fixture.city(city).mood.unrest), unrest);
    }
}
