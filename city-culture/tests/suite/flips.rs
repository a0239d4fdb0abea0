//! Nothing obeys the order to hand a city over here, so the same city is rolled for at every turn.

use serde_json::{Value, json};
use warfog_core::testing::assert_reloads;

use crate::fixture::*;

/// Red's Pskov has two of blue's people, one of whom resists, and more of blue's culture than of
/// red's. It is 9 cells from red's capital and about 12.7 from blue's.
fn start(garrison: u64, [reds, blues]: [u64; 2], capitals: Value) -> Fixture {
    let rules = json!({"culture_flips": true, "quelled_per_police": 0, "level_base": 1_000_000,
                       "buildings": {"palace": {"culture": 0}}, "difficulties": {"regent": {"born_content": 9}}});
    let pskov = json!({"population": 6, "foreign": [{"nation": "blue", "count": 2, "resisting": 1}], "culture": {"blue": 1}});
    let cities = json!({"pskov": pskov, "kiev": {"culture": {"red": reds}, "buildings": capitals},
                        "tver": {"culture": {"blue": blues}, "buildings": capitals}});
    Fixture::with_rules(
        Facts { garrison, ..Facts::three_cities() },
        rules,
        json!({"cities": cities}),
    )
}

fn flips_in(it: &mut Fixture, turns: u64) -> usize {
    it.advance_turns(turns);
    it.event_kinds("blue").iter().filter(|kind| *kind == "city_flipped").count()
}

#[test]
fn cities_flip_as_often_as_the_formula_says() {
    for (garrison, cultures, capitals, expected) in [
        (0, [0, 99], json!([]), 240),
        (0, [0, 99], json!(["palace"]), 170),
        (4, [199, 299], json!([]), 50),
        (24, [0, 99], json!([]), 0),
    ] {
        let found = flips_in(&mut start(garrison, cultures, capitals), 20_000);
        assert!(found.abs_diff(expected) <= 3 * expected.isqrt(), "{found} for {expected}");
    }
}

#[test]
fn the_owner_is_shown_a_risk_that_does_not_depend_on_the_rivals_secrets() {
    let risk = |garrison, blues, capitals| {
        json!(start(garrison, [50, blues], capitals).city("pskov").flip_risk)
    };
    let threat =
        json!({"rival": "blue", "pressure": 6, "causes": ["nationals", "resisters", "culture"]});
    assert_eq!(
        risk(1, 0, json!([])),
        json!({"level": "high", "capital": false, "safe_turns": 0, "threats": [threat],
                                              "remedies": ["garrison", "end_resistance", "culture"], "police_needed": 5})
    );
    assert_eq!(risk(1, 0, json!([])), risk(1, 9000, json!(["palace"])));
    assert_eq!(
        [2, 6].map(|garrison| risk(garrison, 0, json!([]))["level"].clone()),
        ["low", "none"]
    );
    assert_eq!(Fixture::new(Facts::three_cities(), json!({})).city("pskov").flip_risk, None);
}

#[test]
fn a_city_is_safe_for_ten_turns_after_a_gift_or_a_founding_and_one_after_a_conquest() {
    for (captured, turns) in [(false, 10), (true, 1)] {
        let mut it = start(0, [0, 0], json!([]));
        it.set_owner("pskov", "green", captured);
        assert_reloads(&mut it.game);
        it.advance_turns(turns - 1);
        it.expect("pskov", json!({"flip_risk": {"level": "none", "safe_turns": 1}}));
        it.advance_turns(1);
        it.expect("pskov", json!({"flip_risk": {"level": "high", "safe_turns": 0}}));
        it.found("ufa", "red", [5, 5]);
        it.expect("ufa", json!({"flip_risk": {"safe_turns": 10}}));
    }
}

#[test]
fn a_capital_never_flips_and_moves_or_is_lost_with_its_building() {
    let mut it = start(0, [0, 99], json!(["palace"]));
    it.play(json!([
        {"as": "host", "do": "city-culture.set_yields", "city": "pskov", "shields": 200},
        {"as": "red", "do": "city-culture.build", "city": "pskov", "building": "palace"},
    ]));
    let before = flips_in(&mut it, 1);
    assert_eq!(flips_in(&mut it, 2000), before);
    it.expect("pskov", json!({"flip_risk": {"level": "none", "capital": true}}));
    it.expect("kiev", json!({"buildings": [], "flip_risk": {"capital": false}}));
    it.set_owner("tver", "red", true);
    it.expect("tver", json!({"buildings": []}));

    let mut classic =
        Fixture::new(Facts::three_cities(), json!({"cities": {"tver": {"buildings": ["palace"]}}}));
    classic.set_owner("tver", "red", true);
    classic.expect("tver", json!({"buildings": [{"building": "palace"}]}));
}

#[test]
fn foreign_land_counts_from_the_third_cell_on() {
    let facts = Facts::of(&[("kiev", "red", [0, 0]), ("tver", "blue", [3, 0])]);
    let cities = json!({"cities": {"tver": {"culture": {"blue": 10}}}});
    // Of the 20 cells around Kiev, blue holds the three in the column 2.
    let mut it = Fixture::with_rules(facts, json!({"culture_flips": true}), cities);
    it.expect(
        "kiev",
        json!({"flip_risk": {"level": "low", "threats": [{"pressure": 1, "causes": ["land"]}]}}),
    );
    it.facts().garrison = 1;
    it.expect("kiev", json!({"flip_risk": {"level": "none", "remedies": []}}));
}
