//! Founding, capture, and keeping in step with the rest of the game.

use serde_json::json;
use warfog_city_culture::GetCity;
use warfog_core::{
    Code,
    contracts::{Cities, Revolt, Territory, WarEnded},
    testing::assert_reloads,
};

use crate::fixture::{Facts, Fixture};

/// Blue has just taken `pskov`, of ten citizens, from red, whose culture was 300.
fn conquered(facts: Facts, blue_culture: u64) -> Fixture {
    let section = json!({"cities": {
        "kiev": {"culture": {"red": 200}},
        "pskov": {"population": 10, "culture": {"red": 100}, "specialists": {"taxman": 8}},
        "tver": {"culture": {"blue": blue_culture}},
    }});
    let mut fixture = Fixture::new(facts, section);
    fixture.set_owner("pskov", "blue", true);
    fixture
}

#[test]
fn fewer_resist_a_captor_of_greater_culture() {
    let resisting = |culture| conquered(Facts::three_cities(), culture).city("pskov").resisting;
    assert_eq!([100, 300, 900].map(resisting), [9, 6, 4]);
}

#[test]
fn the_garrison_quells_one_resister_for_each_police_unit() {
    let mut fixture = conquered(Facts::three_cities(), 300);
    let citizens = json!([{"nation": "red", "count": 10, "resisting": 6}]);
    fixture.expect("pskov", json!({"citizens": citizens, "specialists": {"taxman": 0}}));
    let after_a_turn_with = [0, 4, 4].map(|garrison| {
        fixture.facts().garrison = garrison;
        fixture.advance_turns(1);
        fixture.city("pskov").resisting
    });
    assert_eq!(after_a_turn_with, [6, 2, 0]);
    let heard =
        fixture.event_kinds("blue").into_iter().filter(|kind| kind.starts_with("resistance"));
    assert_eq!(Vec::from_iter(heard), ["resistance_started", "resistance_ended"]);
}

#[test]
fn peace_ends_a_resistance_at_once_if_announced_and_else_at_the_boundary() {
    for announced in [true, false] {
        let mut fixture = conquered(Facts { war: Some(true), ..Facts::three_cities() }, 300);
        fixture.advance_turns(1);
        assert_eq!(fixture.city("pskov").resisting, 6);
        fixture.facts().war = Some(false);
        if announced {
            fixture.game.act(|fx| fx.send(WarEnded::new("red".into(), "blue".into()))).unwrap();
        } else {
            fixture.advance_turns(1);
        }
        assert_eq!(fixture.city("pskov").resisting, 0);
    }
}

#[test]
fn a_liberated_city_is_as_it_was() {
    let mut fixture = conquered(Facts::three_cities(), 300);
    fixture.set_owner("pskov", "red", true);
    let citizens = json!([{"nation": "red", "count": 10, "resisting": 0}]);
    fixture.expect("pskov", json!({"citizens": citizens, "culture": 100, "level": 3}));
}

#[test]
fn a_settlement_is_a_city_only_while_it_has_an_owner() {
    let section = json!({"cities": {"uglich": {"population": 4, "buildings": ["temple"]}}});
    let mut fixture =
        Fixture::new(Facts::of(&[("uglich", "", [0, 0]), ("ryazan", "", [5, 5])]), section);
    let code = |fixture: &Fixture| {
        fixture.game.query("host", GetCity::new("uglich")).err().map(|e| e.code)
    };
    assert_eq!(code(&fixture), Some(Code::NOT_FOUND));
    fixture.set_owner("uglich", "red", true);
    fixture.set_owner("ryazan", "red", true);
    assert_eq!(fixture.event_kinds("red"), ["city_founded"; 2]);
    fixture.advance_turns(1);
    fixture.expect("uglich", json!({"citizens": [{"nation": "red", "count": 4}], "culture": 2}));
    fixture.expect("ryazan", json!({"population": 1}));

    fixture.set_owner("uglich", "", false);
    fixture.advance_turns(5);
    assert_reloads(&mut fixture.game);
    assert_eq!(code(&fixture), Some(Code::NOT_FOUND));
    fixture.set_owner("uglich", "blue", true);
    assert_eq!(fixture.event_kinds("blue"), [""; 0]);
    let citizens = json!([{"nation": "red", "count": 4, "resisting": 0}]);
    fixture.expect("uglich", json!({"citizens": citizens, "culture_by_player": {"red": 2}}));
}

#[test]
fn the_contracts_answer_from_the_present_state() {
    let section = json!({"nations": {"red": {"government": "democracy"}}, "cities": {"kiev": {"population": 7}}});
    let mut fixture = Fixture::new(Facts::three_cities(), section);
    let answers = |fixture: &Fixture| {
        let ctx = fixture.game.context();
        let (cities, territory) = (ctx.require::<dyn Cities>(), ctx.require::<dyn Territory>());
        let holder = territory.owner_of([1, 1].into());
        (cities.size(&"kiev".into()), cities.weariness_mode(&"red".into()), holder)
    };
    assert_eq!(answers(&fixture), (Some(7), 2, Some("red".into())));
    for _ in 0..2 {
        fixture.game.act(|fx| fx.send(Revolt::new("red".into()))).unwrap();
    }
    fixture.raze("kiev");
    assert_eq!(answers(&fixture), (None, 0, None));
    fixture.advance_turns(4);
    assert_eq!(fixture.event_kinds("red"), ["anarchy_started", "government_changed"]);
}

#[test]
fn players_come_and_go() {
    let mut fixture = Fixture::new(Facts::three_cities(), json!({}));
    fixture.play(json!([{"as": "host", "do": "game.add_player", "id": "gold"}]));
    fixture.found("vyatka", "gold", [-5, -5]);
    assert_eq!(fixture.event_kinds("gold"), ["city_founded"]);
    fixture.play(json!([
        {"as": "gold", "get": "city-culture.nation", "expect": {"government": "despotism", "cities": ["vyatka"]}},
        {"as": "host", "do": "game.remove_player", "player": "red"},
        {"as": "host", "get": "city-culture.nation", "player": "red", "expect_error": "not_found"},
        {"as": "host", "get": "city-culture.territory", "at": [0, 0], "expect": {"owner": null}},
    ]));
    assert_reloads(&mut fixture.game);
}

#[test]
fn new_rules_apply_at_once_but_cannot_drop_a_row_in_use() {
    let section = json!({
        "nations": {"red": {"luxury_rate": 9}},
        "cities": {"kiev": {"culture": {"red": 9}, "buildings": ["temple"]}},
    });
    let mut fixture = Fixture::new(Facts::three_cities(), section);
    let set =
        |rules| json!({"as": "host", "do": "game.set_rules", "rules": {"city-culture": rules}});
    let dropped = fixture.game.request_value(set(json!({"buildings": {"temple": null}})));
    let cause =
        r#"rules.city-culture.buildings.temple: this row cannot be removed: "kiev" uses it"#;
    assert_eq!(dropped.text().unwrap_err().message, cause);
    fixture.play(json!([
        set(json!({"level_base": 3, "max_luxury_rate": 4, "buildings": {"library": null}})),
        {"as": "red", "get": "city-culture.territory", "at": [3500, 500], "expect": {"owner": "red"}},
        {"as": "red", "get": "city-culture.nation", "expect": {"luxury_rate": 4}},
    ]));
    assert_reloads(&mut fixture.game);
}

#[test]
fn a_reset_leaves_each_city_as_newly_founded() {
    let city = json!({"population": 5, "culture": {"red": 50}, "buildings": ["hanging_gardens"]});
    let mut fixture = Fixture::new(Facts::three_cities(), json!({"cities": {"kiev": city}}));
    fixture.play(json!([
        {"as": "host", "do": "game.reset_module", "module": "city-culture"},
        {"as": "red", "get": "city-culture.territory", "at": [2500, 500], "expect": {"owner": null}},
        {"as": "blue", "do": "city-culture.build", "city": "tver", "building": "hanging_gardens"},
    ]));
    fixture.expect("kiev", json!({"population": 1, "level": 1, "buildings": []}));
}

#[test]
fn a_load_fits_the_cities_to_the_map_as_it_stands() {
    let mut fixture =
        Fixture::new(Facts::three_cities(), json!({"cities": {"pskov": {"population": 3}}}));
    fixture.facts().sites =
        Facts::of(&[("pskov", "blue", [0, 9]), ("uglich", "red", [5, 5])]).sites;
    fixture.play(json!([
        {"as": "host", "do": "game.reload"},
        {"as": "red", "get": "city-culture.nation", "expect": {"cities": ["uglich"]}},
        {"as": "blue", "get": "city-culture.nation", "expect": {"cities": ["pskov"]}},
    ]));
    fixture.expect("pskov", json!({"citizens": [{"nation": "red", "count": 3}]}));
}

#[test]
fn a_city_yields_in_proportion_to_those_who_do_not_resist_and_cannot_hurry_while_any_do() {
    for resisting in 0..=10 {
        let facts = Facts { war: Some(true), ..Facts::three_cities() };
        let rules = json!({"resistance_even_percent": resisting * 10, "difficulties": {"regent": {"born_content": 99}}, "homeland_war_faces": 0});
        let section = json!({
            "nations": {"red": {"government": "republic", "treasury": 1000}},
            "cities": {"tver": {"population": 10, "food": 10, "shields": 20, "commerce": 55}},
        });
        let (mut fixture, working) = (Fixture::with_rules(facts, rules, section), 10 - resisting);
        fixture.set_owner("tver", "red", true);
        fixture.play(json!([{"as": "red", "do": "city-culture.build", "city": "tver", "building": "library"}]));
        fixture.advance_turns(1);
        let reduced = (resisting > 0).then(|| json!({"food": working, "shields": 2 * working}));
        fixture.expect(
            "tver",
            json!({"food_stock": working, "shield_stock": 2 * working, "reduced_yields": reduced}),
        );
        let mut hurry = json!({"as": "red", "do": "city-culture.hurry", "city": "tver"});
        if resisting > 0 {
            hurry["expect_error"] = "cannot_hurry".into();
        }
        fixture.play(json!([{"as": "red", "get": "city-culture.nation", "expect": {"treasury": 1000 + 55 * working / 10}}, hurry]));
    }
}

#[test]
fn anarchy_stops_taxes_and_building_only_by_the_rule_and_only_while_it_lasts() {
    for (stops, turns) in
        [false, true].into_iter().flat_map(|stops| (1..=6u64).map(move |it| (stops, it)))
    {
        let section = json!({"cities": {"kiev": {"food": 1, "shields": 3, "commerce": 5}}});
        let mut fixture = Fixture::with_rules(
            Facts::three_cities(),
            json!({"anarchy_stops_taxes_and_building": stops}),
            section,
        );
        fixture.play(json!([
            {"as": "red", "do": "city-culture.build", "city": "kiev", "building": "temple"},
            {"as": "red", "do": "city-culture.change_government", "government": "monarchy"},
        ]));
        fixture.advance_turns(turns);
        let worked = if stops { turns.saturating_sub(4) } else { turns };
        fixture.expect("kiev", json!({"food_stock": turns, "shield_stock": 3 * worked}));
        fixture.play(json!([{"as": "red", "get": "city-culture.nation", "expect": {"treasury": 5 * worked}}]));
    }
}

#[test]
fn a_draft_tells_a_host_with_its_own_sites_where_to_add_the_soldiers() {
    let section = json!({"cities": {"kiev": {"population": 9}}});
    Fixture::with_rules(Facts::three_cities(), json!({"draft_soldiers": 3}), section).play(json!([
        {"as": "red", "do": "city-culture.draft", "city": "kiev"},
        {"as": "host", "get": "game.events", "expect": [{"kind": "city-culture.citizen_drafted", "player": "red", "city": "kiev", "soldiers": 3}]},
    ]));
}
