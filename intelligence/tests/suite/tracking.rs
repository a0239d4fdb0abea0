use serde_json::json;
use warfog_core::{contracts::*, events::*, testing::scenario, *};
use warfog_intelligence::{GetForecast, IntelligenceModule, Knowledge};

use crate::fixture::{contacts, map};

/// 50 of blue's march south along x = 3500 from [3500, 500], and take `ms_per_cell` for a cell. The
/// usual time is 30 s.
fn start(detail: &str, ms_per_cell: u64) -> (Game, ArmyId) {
    let (from, to) = ([3500, 500].into(), [3500, 20_500].into());
    let leg = Leg { from, to, starts_ms: Millis::ZERO, ends_ms: (20 * ms_per_cell).into() };
    let mut map = map(move |ms| vec![Army::new("column", "blue", from, 50).on_leg(leg, ms.into())]);
    map.expect_revision().return_const(None);
    let mut marches = MockMarches::new();
    marches.expect_ms_per_cell().return_const(Millis::new(30_000));
    marches.expect_militia().returning(|soldiers| [("spearman", soldiers)].into());
    marches
        .expect_forecast()
        .returning(|_, _, it| Ok(Odds::new(it.troops.total() as u32, Counts::default())));
    let mut game = Game::builder()
        .module(IntelligenceModule::default())
        .provider::<dyn WorldMap>(Box::new(map))
        .provider::<dyn Marches>(Box::new(marches))
        .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| it.observe_until(fx.require(), step, fx))
        .start(&scenario(json!({"players": [{"id": "red"}, {"id": "blue"}], "rules": {"intelligence": {"contact_detail": detail}}})))
        .unwrap();
    testing::assert_reloads(&mut game);
    let contact = contacts(&game).remove(0).army;
    (game, contact)
}

/// The first place that troops from `from` are sent to, to the nearest ten milli-cells.
fn meeting(detail: &str, target_ms: u64, from: [i32; 2], own_ms: u64) -> [i32; 2] {
    let (game, contact) = start(detail, target_ms);
    let tracking = game.context().require::<dyn Tracking>();
    let aim =
        tracking.aim(&"red".into(), &contact, from.into(), own_ms.into(), Millis::ZERO).unwrap();
    assert_eq!(aim.army.as_str(), "column");
    <[i32; 2]>::from(aim.places[0].0).map(|it| (it + 5) / 10 * 10)
}

#[test]
fn the_meeting_point_follows_from_the_observed_heading_and_pace() {
    for detail in ["exact", "bearing"] {
        // The sides of the triangle are 3, 4 and 5 cells.
        assert_eq!(meeting(detail, 30_000, [500, 500], 24_000), [3500, 4500]);
        assert_eq!(meeting(detail, 60_000, [500, 500], 48_000), [3500, 4500]);
        // Slower troops can meet it only on its way toward them.
        assert_eq!(meeting(detail, 20_000, [3500, 8500], 60_000), [3500, 6500]);
    }
}

#[test]
fn troops_that_cannot_catch_it_go_where_it_is_shown_to_be_heading() {
    assert_eq!(meeting("exact", 20_000, [500, 500], 30_000), [3500, 20_500]);
    assert_eq!(meeting("bearing", 20_000, [500, 500], 30_000), [3500, 1500]);
}

#[test]
fn only_a_visible_contact_has_an_aim_and_a_forecast_under_its_known_id() {
    let (mut game, contact) = start("bearing", 30_000);
    let forecast = |game: &Game, id: &str| game.query("red", GetForecast::new(id, [("archer", 1)]));
    let has_aim = |game: &Game, id: &str| {
        let tracking = game.context().require::<dyn Tracking>();
        tracking.aim(&"red".into(), &id.into(), [500, 500].into(), 1.into(), game.now()).is_some()
    };
    let (seen, size) = (forecast(&game, contact.as_str()).unwrap(), contacts(&game).remove(0));
    assert_eq!(
        (seen.source, seen.win_percent),
        (Knowledge::Sight, Some(size.min.midpoint(size.max) as u32))
    );
    assert_eq!(forecast(&game, "column"), forecast(&game, "nothing"));
    assert!(has_aim(&game, contact.as_str()) && !has_aim(&game, "column"));
    game.advance_to(200_000).unwrap();
    assert!(!has_aim(&game, contact.as_str()) && forecast(&game, contact.as_str()).is_err());
}
