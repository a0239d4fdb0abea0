//! Gathering at the grove, which has 101 wood. A worker carries 40, and a march takes one a second.

use serde_json::json;
use warfog_core::{ArmyId, Game};
use warfog_world::{Purpose::*, *};

use crate::fixture::*;

fn gather(game: &mut Game, workers: u64) -> ArmyId {
    send(game, order(Gather, "grove", "worker", workers)).march
}

fn wood_at(game: &Game, id: &str) -> u64 {
    site(game, id).snapshot.resources.get("wood")
}

fn assert_ended(game: &mut Game, expected: &[(u64, u64)]) {
    let events =
        expected.iter().map(|(time, wood)| json!({"time_ms": time, "cargo": {"wood": wood}}));
    assert_events(game, "red", "world.gather_ended", events.collect());
}

#[test]
fn a_march_gathers_until_it_is_full() {
    let mut game = game();
    let id = gather(&mut game, 1);
    game.advance_to(312_999).unwrap();
    let view = march(&game, &id);
    assert_eq!((view.cargo.get("wood"), view.until_ms.get()), (12, 340_000));
    assert_eq!((wood_at(&game, "grove"), site(&game, "grove").gatherers), (89, vec!["red".into()]));
    game.advance_to(640_000).unwrap();
    assert_ended(&mut game, &[(340_000, 40)]);
    assert_eq!([wood_at(&game, "kiev"), wood_at(&game, "grove")], [40, 61]);
    assert!(site(&game, "grove").gatherers.is_empty());
}

#[test]
fn the_last_unit_goes_to_the_older_march_and_the_spent_point_refills() {
    let mut game = game();
    gather(&mut game, 2);
    gather(&mut game, 2);
    game.advance_to(3_950_999).unwrap();
    assert_ended(&mut game, &[(351_000, 51), (351_000, 50)]);
    assert_eq!(wood_at(&game, "grove"), 0);
    game.advance_to(3_951_000).unwrap();
    assert_eq!(wood_at(&game, "grove"), 101);
    assert_eq!(site(&game, "grove").expires_ms, Some((3_951_000 + 14_400_000).into()));
}

#[test]
fn expiry_ends_the_gathering_and_the_rest_is_lost() {
    let mut game =
        game_with_rules(json!({"resource_lifetime_ms": 310_500, "resource_respawn_ms": 400_000}));
    gather(&mut game, 1);
    game.advance_to(700_000).unwrap();
    assert_ended(&mut game, &[(310_500, 10)]);
    assert_eq!([wood_at(&game, "kiev"), wood_at(&game, "grove")], [10, 0]);
    assert_eq!(site(&game, "grove").refills_ms, Some(710_500.into()));
}

#[test]
fn a_recall_or_a_razing_keeps_what_was_gathered() {
    let mut game = game();
    let first = gather(&mut game, 2);
    gather(&mut game, 2);
    game.advance_to(305_000).unwrap();
    game.command("red", Recall::new(first)).unwrap();
    game.advance_to(320_000).unwrap();
    game.command("host", Raze::new("grove")).unwrap();
    game.advance_to(620_000).unwrap();
    assert_events(
        &mut game,
        "red",
        "world.march_turned_back",
        json!([{"reason": "recalled"}, {"reason": "target_gone"}]),
    );
    assert_eq!(wood_at(&game, "kiev"), 5 + 20);
}

#[test]
fn the_host_adjusts_the_stock_that_is_left() {
    let mut game = game();
    gather(&mut game, 5);
    game.advance_to(330_500).unwrap();
    let take = |wood: i64| Adjust::new("grove").resource("wood", -wood);
    assert_eq!(game.command("host", take(72)).unwrap_err().code, codes::NOT_ENOUGH_RESOURCES);
    game.command("host", take(61)).unwrap();
    game.advance_to(400_000).unwrap();
    assert_ended(&mut game, &[(340_000, 40)]);
}

#[test]
fn gathering_keeps_the_rate_at_which_it_began_and_follows_a_new_capacity() {
    let mut game = game();
    gather(&mut game, 1);
    game.advance_to(1000).unwrap();
    gather(&mut game, 1);
    game.advance_to(TRIP_MS).unwrap();
    let rules = json!({"gather_ms_per_unit": 100, "troops": {"worker": {"carry": 20}}});
    host(&mut game, json!({"do": "game.set_rules", "rules": {"world": rules}}));
    game.advance_to(400_000).unwrap();
    assert_ended(&mut game, &[(303_000, 20), (320_000, 20)]);
}

#[test]
fn the_stock_lasts_longer_for_each_of_several_that_leave_at_once() {
    let mut game = game();
    let [first, second, _] = [3, 3, 3].map(|workers| gather(&mut game, workers));
    game.advance_to(310_000).unwrap();
    [first, second].into_iter().for_each(|id| _ = game.command("red", Recall::new(id)).unwrap());
    game.advance_to(400_000).unwrap();
    assert_ended(&mut game, &[(381_000, 81)]);
}

/// A load sets every gatherer's timer afresh, while a running game puts that off.
#[test]
fn crowds_gather_as_if_every_timer_were_set_at_each_arrival() {
    for seed in 0..6 {
        let roll = |what: &str, n: u64, bound| {
            warfog_core::Rolls::new("crowd").roll(what).number(seed).number(n).below(bound)
        };
        let [plain, reloaded] = [false, true].map(|reloading| {
            let mut game = game_with_rules(json!({"gather_ms_per_unit": 1000 + 1000 * (seed % 3)}));
            host(
                &mut game,
                json!({"do": "world.adjust", "site": "kiev", "troops": {"worker": 99}}),
            );
            let stock = json!({"wood": roll("wood", 0, 400), "gold": roll("gold", 0, 200)});
            host(&mut game, json!({"do": "world.adjust", "site": "grove", "resources": stock}));
            let arrivals = Vec::from_iter((0..16).map(|n| {
                gather(&mut game, 1 + roll("workers", n, 2));
                let arrives_ms = game.now().get() + 300_000;
                let gap = [0, 0, 300, 9000][roll("gap", n, 4) as usize];
                game.advance_to(game.now().get() + gap).unwrap();
                arrives_ms
            }));
            for time in arrivals.into_iter().filter(|_| reloading) {
                game.advance_to(time).unwrap();
                warfog_core::testing::assert_reloads(&mut game);
            }
            game.advance_to(600_000).unwrap();
            assert!(event_kinds(&game, "red").contains(&"world.gather_ended".to_owned()));
            game.hash()
        });
        assert_eq!(plain, reloaded, "seed {seed}");
    }
}
