//! The module alone, over a mocked map.

use serde_json::json;
use warfog_core::{contracts::*, requests::GetEvents, testing::*, *};
use warfog_weather::{GetReport, Sky, Weather};

/// Red has a tower, and blue has none.
fn start() -> Game {
    let tower = Landmark::new("watch", SiteKind::Tower, [500, 500]).owner("red");
    Game::builder()
        .module(Weather::default())
        .provider::<dyn WorldMap>(mock_map([tower], |_| Vec::new()))
        .start(&Scenario::new([Player::new("red"), Player::new("blue")]))
        .unwrap()
}

#[test]
fn only_a_tower_gives_the_forecast_and_it_comes_true() {
    let mut game = start();
    for _ in 0..20 {
        assert_eq!(game.query("blue", GetReport {}).unwrap().forecast, None);
        let report = game.query("red", GetReport {}).unwrap();
        game.advance_to(report.until_ms).unwrap();
        assert_eq!(Some(game.query("blue", GetReport {}).unwrap().sky), report.forecast);
    }
    assert!(game.query("blue", GetEvents::new().kind("weather.")).unwrap().len() > 3);
}

#[test]
fn only_the_host_sets_the_sky() {
    let steps = json!([
        {"as": "red", "do": "weather.set_sky", "sky": "fog", "expect_error": "forbidden"},
        {"as": "host", "do": "weather.set_sky", "sky": "fog", "for_ms": 0, "expect_error": "bad_request"},
        {"as": "host", "do": "weather.set_sky", "sky": "fog", "for_ms": 5},
        {"as": "blue", "get": "weather.report", "expect": {"sky": "fog", "until_ms": 5}},
        {"as": "blue", "get": "game.events", "expect": [{"kind": "weather.sky_changed", "sight_percent": 40}]},
    ]);
    play(&mut start(), steps);
}

#[test]
fn saves_hold() {
    let mut game = start();
    assert_catches_up(&mut game, 3_600_000.into(), 7);
    assert_survives_damaged_saves(&mut game, 60_000.into(), 1);

    load_section(&mut game, "weather", 1, json!({"foggy": true, "until_ms": 4_000_000})).unwrap();
    let report = game.query("red", GetReport {}).unwrap();
    assert_eq!((report.sky, report.until_ms.get()), (Sky::Fog, 4_000_000));
    assert!(load_section(&mut game, "weather", 1, json!({"foggy": "very"})).is_err());
}
