use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use warfog_core::{
    Game, Millis,
    contracts::{Aim, Diplomacy, MockDiplomacy, MockTracking, Tracking},
    testing::{assert_catches_up, assert_survives_damaged_saves},
};
use warfog_world::{MarchState, Purpose, StartMarch};

use crate::fixture::*;

/// What red's `Tracking` answers for the contact "seen".
type Sight = Arc<Mutex<Option<Aim>>>;

fn start(rules: Value, at_war: bool) -> (Game, Sight) {
    let (mut tracking, mut diplomacy) = (MockTracking::new(), MockDiplomacy::new());
    let sight = Sight::default();
    let shared = sight.clone();
    tracking.expect_aim().returning(move |_, contact, _, _, _| {
        shared.lock().unwrap().clone().filter(|_| contact.as_str() == "seen")
    });
    tracking.expect_next_sample().returning(|now| now.next_multiple(10_000.into()));
    diplomacy.expect_at_war().return_const(at_war);
    let builder = builder().provider::<dyn Tracking>(Box::new(tracking));
    (builder.provider::<dyn Diplomacy>(Box::new(diplomacy)).start(&scenario(rules)).unwrap(), sight)
}

/// Blue sends 20 spearmen straight at Kiev, and red expects them halfway at 150 s.
fn approach(game: &mut Game, sight: &Sight) -> Aim {
    let scouts = StartMarch::new(Purpose::Scout, "tver", [500, 500], [("spearman", 20)]);
    let army = game.command("blue", scouts).unwrap().march;
    let aim = Aim::new(army, vec![([5500, 500].into(), 150_000.into())]);
    *sight.lock().unwrap() = Some(aim.clone());
    aim
}

fn chase(archers: u64) -> StartMarch {
    order(Purpose::Intercept, "seen", "archer", archers)
}

#[test]
fn two_armies_fight_at_the_moment_when_they_are_a_cell_apart() {
    let (mut game, sight) = start(json!({}), true);
    approach(&mut game, &sight);
    assert_eq!(send(&mut game, chase(400)).arrives_ms.get(), 150_000);
    assert_survives_damaged_saves(&mut game, 200_000.into(), 7);
    assert_catches_up(&mut game, 140_000.into(), 9);
    // 400 * 50% * 240 / 4800 fall.
    let report = json!({"time_ms": 135_000, "contact": "seen", "opponent": "blue", "won": true,
                        "at": [5000, 500],
                        "losses": {"archer": 10}, "enemy_losses": {"spearman": 20}});
    assert_events(&mut game, "red", "world.interception_ended", json!([report]));
    let news = json!({"at": [6000, 500], "attacker": "red", "won": false, "enemy_losses": null});
    assert_events(&mut game, "blue", "world.march_intercepted", json!([news]));
    let lost = json!({"at": [6000, 500], "troops": {"spearman": 20}, "hero_lost": null});
    assert_events(&mut game, "blue", "world.march_lost", json!([lost]));
    assert_eq!(Vec::from_iter(marches(&game).iter().map(|it| it.state)), [MarchState::Returning]);
}

#[test]
fn a_defender_that_wins_keeps_its_errand() {
    let (mut game, sight) = start(json!({}), true);
    let army = approach(&mut game, &sight).army;
    send(&mut game, chase(1));
    game.advance_to(140_000).unwrap();
    assert_eq!(march(&game, &army).until_ms.get(), TRIP_MS);
    assert_eq!(event_kinds(&game, "red"), ["world.march_started", "world.march_lost"]);
}

#[test]
fn the_winner_takes_what_a_gatherer_has_gathered() {
    let (mut game, sight) = start(json!({"gather_ms_per_unit": 10_000}), true);
    let gather = StartMarch::new(Purpose::Gather, "tver", "grove", [("worker", 4)]);
    let gatherer = game.command("blue", gather).unwrap();
    game.advance_to(gatherer.arrives_ms).unwrap();
    *sight.lock().unwrap() =
        Some(Aim::new(gatherer.march, vec![([500, 10_500].into(), Millis::ZERO)]));
    send(&mut game, chase(1));
    game.advance_to(gatherer.arrives_ms + 600_000.into()).unwrap();
    // Nine cells take 270 s, and one archer could carry only 5.
    assert_eq!(
        [site(&game, "kiev"), site(&game, "grove")].map(|it| it.snapshot.resources.get("wood")),
        [27, 74]
    );
}

#[test]
fn a_pursuer_learns_nothing_of_what_its_owner_does_not_see() {
    let play = |is_recalled: bool| {
        let (mut game, sight) = start(json!({}), true);
        let army = approach(&mut game, &sight).army;
        *sight.lock().unwrap() = Some(Aim::new(&army, vec![([500, 5500].into(), 200_000.into())]));
        send(&mut game, chase(400));
        game.advance_to(5000).unwrap();
        *sight.lock().unwrap() = None;
        if is_recalled {
            game.command("blue", warfog_world::Recall::new(army)).unwrap();
        }
        game.advance_to(210_000).unwrap();
        assert_events(
            &mut game,
            "red",
            "world.march_turned_back",
            json!([{"time_ms": 200_000, "reason": "target_gone"}]),
        );
        game.request(r#"{"as": "red", "get": "game.view"}"#).to_string()
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn it_steers_anew_at_each_sample() {
    let (mut game, sight) = start(json!({}), true);
    let army = approach(&mut game, &sight).army;
    let pursuer = send(&mut game, chase(400)).march;
    *sight.lock().unwrap() = Some(Aim::new(army, vec![([500, 5500].into(), Millis::ZERO)]));
    let ends = [9999, 10_000].map(|time| {
        game.advance_to(time).unwrap();
        <[i32; 2]>::from(march(&game, &pursuer).to)
    });
    assert_eq!(ends, [[5500, 500], [500, 5500]]);
}

#[test]
fn peace_is_judged_by_what_the_player_knows_and_then_on_meeting() {
    let (mut game, sight) = start(json!({}), false);
    let mut aim = approach(&mut game, &sight);
    assert_eq!(
        refused(&mut game, order(Purpose::Intercept, aim.army.clone(), "archer", 5)),
        "not_found"
    );
    assert_eq!(
        refused(&mut game, order(Purpose::Intercept, [500, 500], "archer", 5)),
        "invalid_target"
    );
    send(&mut game, chase(400));
    aim.owner = Some("blue".into());
    *sight.lock().unwrap() = Some(aim);
    assert_eq!(refused(&mut game, chase(5)), "not_at_war");
    game.advance_to(140_000).unwrap();
    assert_events(&mut game, "red", "world.march_turned_back", json!([{"reason": "at_peace"}]));
    assert_eq!(refused(&mut crate::fixture::game(), chase(5)), "unavailable");
}

#[test]
fn the_slowest_type_sets_the_pace_both_ways() {
    let mut game = game_with_rules(
        json!({"troops": {"archer": {"speed_percent": 150}, "worker": {"speed_percent": 50}}}),
    );
    let mixed = StartMarch::new(Purpose::Scout, "kiev", "tver", [("archer", 1), ("worker", 1)]);
    assert_eq!(send(&mut game, mixed).arrives_ms.get(), 600_000);
    assert_eq!(
        send(&mut game, order(Purpose::Scout, "tver", "archer", 1)).arrives_ms.get(),
        200_000
    );
    game.advance_to(500_000).unwrap();
    assert_events(&mut game, "red", "world.march_returned", json!([{"time_ms": 400_000}]));
}
