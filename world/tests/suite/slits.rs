//! A soldier of whom only a part shows.

use serde_json::{Value, json};
use warfog_core::{
    Game,
    contracts::{BinocularAim, BinocularAims, MockBinocularAims},
    testing::{play, scenario},
};
use warfog_world::{GetField, WorldModule};

/// Red's Hawk is 200 m east of blue's Wolf. A wall just in front of Wolf has a slit from `low` to
/// `high` along one axis.
fn behind_slit(axis: usize, [low, high]: [i32; 2], aim: Option<BinocularAim>) -> Game {
    let wall = |end: &str, at: i32| -> Value {
        let mut wall = json!({"min": [51_000, 10_000, 0], "max": [51_010, 30_000, 3000]});
        wall[end][axis] = at.into();
        wall
    };
    let mut aims = MockBinocularAims::new();
    aims.expect_aim_of().return_const(aim);
    let soldiers = json!([{"id": "hawk", "player": "red", "at": [250_000, 20_000, 0]}, {"id": "wolf", "player": "blue", "at": [50_000, 20_000, 0]}]);
    let field = json!({"soldiers": soldiers, "walls": [wall("max", low), wall("min", high)]});
    Game::builder()
        .module(WorldModule::default())
        .provider::<dyn BinocularAims>(Box::new(aims))
        .start(&scenario(
            json!({"players": [{"id": "red"}, {"id": "blue"}], "world": {"field": field}}),
        ))
        .unwrap()
}

fn is_seen(game: &Game) -> bool {
    game.query("red", GetField::new()).unwrap().silhouettes.iter().any(|it| it.in_sight)
}

#[test]
fn a_slit_of_26_cm_shows_a_standing_soldier_wherever_it_crosses_him() {
    for low in (10..1800).step_by(37) {
        assert!(is_seen(&behind_slit(2, [low, low + 260], None)), "from {low} mm up");
    }
    for low in (19_500..20_240).step_by(37) {
        assert!(is_seen(&behind_slit(1, [low, low + 260], None)), "from {low} mm across");
    }
    assert!(
        !is_seen(&behind_slit(2, [1810, 2070], None))
            && !is_seen(&behind_slit(1, [20_260, 20_520], None))
    );
}

#[test]
fn a_soldier_under_binoculars_is_in_sight_through_any_slit_and_through_smoke_if_they_see_through_it()
 {
    let aim = |z, through_smoke| Some(BinocularAim::new([51_000, 20_000, z].into(), through_smoke));
    let seen = [None, aim(1100, false), aim(1300, false)]
        .map(|aim| is_seen(&behind_slit(2, [1090, 1110], aim)));
    assert_eq!(seen, [false, true, false]);
    for through_smoke in [false, true] {
        let mut game = behind_slit(2, [1090, 1110], aim(1100, through_smoke));
        play(
            &mut game,
            json!([{"as": "host", "do": "world.smoke", "at": [90_000, 20_000, 0], "radius_mm": 9000, "duration_ms": 9}]),
        );
        assert_eq!(is_seen(&game), through_smoke);
    }
}
