use serde_json::json;
use warfog_core::{
    Counts, Game,
    contracts::HandOverSite,
    testing::{assert_catches_up, assert_survives_damaged_saves, play},
};
use warfog_world::{CancelTraining, Purpose, Train};

use crate::fixture::*;

/// Blue's mill has 200 gold and 300 food, and makes 7 food in each game hour.
fn with_mill() -> Game {
    let mut game = game();
    host(
        &mut game,
        json!({"do": "world.add_site", "id": "mill", "kind": "castle", "at": [1500, 500], "owner": "blue",
                           "resources": {"gold": 200, "food": 300}, "production": {"food": 7}}),
    );
    game
}

fn stores(game: &Game) -> [u64; 2] {
    ["gold", "food"].map(|name| site(game, "mill").snapshot.resources.get(name))
}

#[test]
fn orders_are_paid_at_once_and_trained_one_after_another() {
    let mut game = with_mill();
    let ready = [("spearman", 10), ("archer", 2)]
        .map(|troops| game.command("blue", Train::new("mill", [troops])).unwrap().ready_ms.get());
    assert_eq!((ready, stores(&game)), ([300_000, 360_000], [70, 70]));
    assert_survives_damaged_saves(&mut game, 400_000.into(), 5);
    assert_catches_up(&mut game, 1_000_000.into(), 13);
    assert_events(
        &mut game,
        "blue",
        "world.troops_trained",
        json!([{"time_ms": 300_000}, {"time_ms": 360_000}]),
    );
    assert_eq!((site(&game, "mill").snapshot.troops.total(), stores(&game)), (12, [70, 91]));
}

#[test]
fn cancelling_refunds_all_and_moves_the_next_order_up() {
    let mut game = with_mill();
    let first = game.command("blue", Train::new("mill", [("spearman", 10)])).unwrap();
    game.command("blue", Train::new("mill", [("archer", 2)])).unwrap();
    game.advance_to(100_000).unwrap();
    assert_eq!(
        game.command("blue", CancelTraining::new("mill").order(first.order)),
        Ok(first.cost)
    );
    play(
        &mut game,
        json!([{"as": "blue", "get": "world.sites", "expect": [{}, {"training": [{"ready_ms": 160_000}]}]}]),
    );
    game.command("blue", CancelTraining::new("mill")).unwrap();
    assert_eq!(stores(&game), [200, 300]);
    assert_eq!(game.command("blue", CancelTraining::new("mill")), Ok(Counts::default()));
}

#[test]
fn an_order_that_cannot_be_carried_out_is_refused_whole() {
    let mut game = with_mill();
    host(
        &mut game,
        json!({"do": "game.set_rules", "rules": {"world": {"training": {"worker": null}}}}),
    );
    for (player, troops, code) in [
        ("blue", json!({"archer": 10, "spearman": 6}), "not_enough_resources"),
        ("blue", json!({"spearman": 1_000_000_000_000u64}), "not_enough_resources"),
        ("blue", json!({"worker": 1}), "bad_request"),
        ("blue", json!({"knight": 1}), "bad_request"),
        ("blue", json!({}), "bad_request"),
        ("red", json!({"spearman": 1}), "not_found"),
    ] {
        play(
            &mut game,
            json!([{"as": player, "do": "world.train", "site": "mill", "troops": troops, "expect_error": code}]),
        );
    }
    assert_eq!(stores(&game), [200, 300]);
    play(
        &mut game,
        json!([
            {"as": "blue", "do": "world.train", "site": "mill", "troops": {"horseman": 1}},
            {"as": "host", "do": "game.set_rules", "rules": {"world": {"troops": {"horseman": null}}}, "expect_error": "bad_request"},
            {"as": "red", "get": "world.rules", "expect": {"troops": {"archer": {"attack": 12}}, "training": {"archer": {"train_ms": 30_000}}}},
        ]),
    );
}

#[test]
fn a_queue_hides_nothing_from_raiders_or_a_new_owner() {
    let queued = || {
        let mut game = with_mill();
        game.command("blue", Train::new("mill", [("spearman", 15)])).unwrap();
        game
    };
    let mut game = queued();
    send(&mut game, order(Purpose::Attack, "mill", "archer", 200));
    game.advance_to(30_000).unwrap();
    assert_events(
        &mut game,
        "red",
        "world.attack_ended",
        json!([{"loot": {"gold": 200, "food": 300}}]),
    );
    assert_eq!(stores(&game), [0, 0]);

    let mut game = queued();
    game.act(|fx| fx.send(HandOverSite::new("mill", "red"))).unwrap();
    assert_events(
        &mut game,
        "blue",
        "world.training_cancelled",
        json!([{"refund": {"gold": 150}}]),
    );
    assert_eq!(stores(&game), [200, 300]);
}

#[test]
fn production_counts_each_hour_at_the_length_that_it_had() {
    let mut game = with_mill();
    game.advance_to(899_999).unwrap();
    assert_eq!(stores(&game), [200, 314]);
    host(&mut game, json!({"do": "world.adjust", "site": "mill", "resources": {"food": -314}}));
    game.advance_to(1_200_000).unwrap();
    host(&mut game, json!({"do": "game.set_rules", "rules": {"game": {"game_hour_ms": 1000}}}));
    assert_catches_up(&mut game, 10_000.into(), 3);
    assert_eq!(stores(&game), [200, 14 + 70]);
    host(
        &mut game,
        json!({"do": "world.add_site", "id": "lair", "kind": "camp", "at": [500, 500], "production": {"gold": 1}, "expect_error": "bad_request"}),
    );
}
