use serde_json::{Value, json};
use warfog_core::{requests::*, testing::*, *};

use crate::tally::{TallyRules, start, try_start};

fn rules(game: &Game) -> Value {
    game.query("host", GetRules::new()).unwrap()["tally"].clone()
}

#[test]
fn rules_merge_key_by_key_and_stay_so_after_a_reload() {
    let patch = json!({"limit_ms": null, "prizes": {"cup": {"gold": 5.0}, "medal": null, "star": {"fame": 9}}});
    let mut game = start(json!({"rules": {"tally": patch}}));
    assert_reloads(&mut game);
    let prizes = json!({"cup": {"gold": 5, "fame": 2}, "star": {"gold": 0, "fame": 9}});
    assert_eq!(rules(&game), json!({"step": 1, "limit_ms": null, "prizes": prizes}));

    let replace = json!({"tally": {"prizes": {"replace": true, "ring": {}}}});
    play(&mut game, json!([{"as": "host", "do": "game.set_rules", "rules": replace}]));
    assert_eq!(
        rules(&game),
        json!({"step": 1, "limit_ms": null, "prizes": {"ring": {"gold": 0, "fame": 0}}})
    );

    game.command("host", SetRules::new(&TallyRules::default())).unwrap();
    assert_eq!(rules(&game), rules(&start(json!({}))));
}

#[test]
fn a_refused_change_of_rules_applies_no_part_of_it() {
    let mut game = start(json!({}));
    let (before, patch) = (game.hash(), json!({"game": {"turn_ms": 5}, "tally": {"step": 10}}));
    play(
        &mut game,
        json!([{"as": "host", "do": "game.set_rules", "rules": patch, "expect_error": "bad_request"}]),
    );
    assert_eq!(game.hash(), before);
}

#[test]
fn every_fault_of_a_scenario_is_listed_with_its_place() {
    let rules = json!({"game": {"turn": 5, "turn_ms": 0, "pacing": "turn"}, "taly": {}, "tally": {"prizes": {"cup": {"glod": 1}}}});
    let error =
        try_start(json!({"rules": rules, "tally": {"total": 1001}, "plyers": []})).unwrap_err();
    assert_eq!(
        error.to_string().lines().collect::<Vec<_>>(),
        [
            r#"rules.game.pacing: unknown value "turn"; did you mean "turns"?"#,
            r#"rules.game.turn: unknown key "turn"; did you mean "turn_ms"?"#,
            "rules.game.turn_ms: expected 1 to 31536000000, found 0",
            r#"rules.taly: unknown key "taly"; did you mean "tally"?"#,
            r#"plyers: unknown key "plyers"; did you mean "players"?"#,
            r#"rules.tally.prizes.cup.glod: unknown key "glod"; did you mean "gold"?"#,
            "tally.total: expected 0 to 1000, found 1001",
        ]
    );
}

#[test]
fn a_scenario_needs_only_players_and_reads_back_as_written() {
    let fault = |text| Scenario::from_json(text).unwrap_err().to_string();
    assert_eq!(fault("{}"), r#"missing key "players""#);
    assert_eq!(fault(r#"{"format": 2}"#), "format: this build reads format 1, not 2");
    let step = json!({"as": "red", "get": "x", "expect": null, "note": "n"});
    let full = scenario(
        json!({"seed": 7, "name": "n", "players": [{"id": "red"}], "tally": {}, "script": [step]}),
    );
    assert_eq!(
        (full.seed.as_str(), Scenario::from_value(full.to_value()).as_ref()),
        ("7", Ok(&full))
    );
}

#[test]
fn a_preset_lies_under_the_scenarios_own_rules() {
    let mut game = start(json!({"preset": "competitive", "rules": {"tally": {"step": 3}}}));
    assert_reloads(&mut game);
    assert_eq!(json!([rules(&game)["step"], rules(&game)["limit_ms"]]), json!([3, null]));
    assert_eq!(start(json!({"preset": "classic"})).hash(), start(json!({})).hash());

    let scenario = Scenario::default().preset(Preset::Competitive);
    assert_eq!(Scenario::from_value(scenario.to_value()), Ok(scenario));
    let fault = Scenario::from_value(json!({"players": [], "preset": "competitve"})).unwrap_err();
    assert_eq!(
        fault.to_string(),
        r#"preset: unknown value "competitve"; did you mean "competitive"?"#
    );
}

#[test]
fn an_added_setting_is_shown_and_can_be_reset_although_a_save_leaves_its_default_out() {
    let mut game = start(json!({"rules": {"game": {"notable_size": 7}}}));
    assert!(game.save().unwrap().as_str().contains(r#""notable_size":7"#));
    game.command("host", SetRules::new(&GameRules::default())).unwrap();
    assert!(!game.save().unwrap().as_str().contains("notable_size"));
    assert_eq!(game.query("host", GetRules::new()).unwrap()["game"]["notable_size"], 1000);
}
