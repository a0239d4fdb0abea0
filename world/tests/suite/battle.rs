//! Attacks: the odds, the losses, the loot and who is told.

use serde_json::json;
use warfog_core::{
    Counts,
    contracts::{Marches, Snapshot},
};
use warfog_world::{Purpose::*, *};

use crate::fixture::*;

#[test]
fn the_forecast_counts_heroes_and_walls() {
    let game = game();
    let world = game.context().require::<dyn Marches>();
    let percent = |hero, defender: Snapshot| {
        world.forecast(&[("archer", 100)].into(), hero, &defender).unwrap().win_percent
    };
    // A is 1200, or 1440 with the hero. D is 600, 720 with the hero, and 1020 with two walls too.
    let garrison = || Snapshot::new([("spearman", 50)]);
    assert_eq!(percent(false, garrison()), 80);
    assert_eq!(percent(true, garrison()), 85);
    assert_eq!(percent(false, garrison().hero(true)), 74);
    assert_eq!(percent(false, garrison().hero(true).walls(2)), 58);
    assert_eq!(percent(false, Snapshot::new([("worker", 900)]).walls(3)), 100);
}

#[test]
fn attacks_are_won_as_often_as_the_forecast_says() {
    let wins = (0..200).filter(|seed| {
        let mut game = builder().start(&scenario(json!({})).seed(seed)).unwrap();
        send(&mut game, order(Attack, "tver", "archer", 100));
        game.advance_to(TRIP_MS).unwrap();
        site(&game, "tver").snapshot.troops.is_empty()
    });
    // 80% of 200, within three standard deviations.
    let wins = wins.count();
    assert!((143..=177).contains(&wins), "{wins}");
}

#[test]
fn a_raid_wipes_out_the_garrison_and_brings_loot_home() {
    let mut game = game();
    send(&mut game, order(Attack, "tver", "archer", 1000));
    game.advance_to(2 * TRIP_MS).unwrap();
    // 12000 against 600 loses 1000 * 50% / 20 soldiers. The other 975 carry 5 each, shared 3 to 1.
    let (fallen, garrison) = (json!({"archer": 25}), json!({"spearman": 50, "worker": 4}));
    let loot = json!({"food": 3656, "wood": 1219});
    assert_events(
        &mut game,
        "red",
        "world.attack_ended",
        json!([{"outcome": "raided", "losses": fallen, "enemy_losses": garrison, "loot": loot}]),
    );
    assert_events(
        &mut game,
        "blue",
        "world.",
        json!([{"kind": "world.defence_ended", "attacker": "red", "losses": garrison, "enemy_losses": fallen, "loot": loot}]),
    );
    assert_events(
        &mut game,
        "host",
        "world.battle_fought",
        json!([{"attacker_won": true, "defended": true, "defender_losses": {"civilians": 4}}]),
    );
    let [kiev, tver] = ["kiev", "tver"].map(|id| site(&game, id).snapshot);
    assert_eq!((kiev.troops.get("archer"), tver.troops), (1975, Counts::default()));
    assert_eq!(kiev.resources, [("food", 3656), ("wood", 1219)].into());
    assert_eq!(tver.resources, [("food", 26_344), ("wood", 8781)].into());
}

#[test]
fn capturing_a_players_last_site_eliminates_it_and_disbands_its_marches() {
    let mut game = game();
    let scouts = StartMarch::new(Scout, "tver", "den", [("worker", 4)]);
    game.command("blue", scouts).unwrap();
    send(&mut game, order(Attack, "tver", "archer", 1000).capture(true).hero(true));
    game.advance_to(TRIP_MS).unwrap();
    // With the hero it is 14400 against 600: 1000 * 50% / 24 is 20.8, rounded up.
    let tver = site(&game, "tver").snapshot;
    assert_eq!((tver.troops, tver.hero), ([("archer", 979)].into(), true));
    assert_eq!(tver.resources.total(), 40_000);
    assert!(marches(&game).is_empty());
    assert_events(
        &mut game,
        "red",
        "world.site_owner_changed",
        json!([{"from": "blue", "captured": true}]),
    );
    assert_eq!(
        event_kinds(&game, "blue")[1..],
        [
            "world.defence_ended",
            "world.site_owner_changed",
            "game.player_eliminated",
            "world.march_lost"
        ]
    );
}

#[test]
fn an_attacker_that_is_wiped_out_learns_only_that_its_march_is_lost() {
    let mut game = game();
    send(&mut game, order(Attack, "tver", "archer", 2).hero(true));
    game.advance_to(3 * TRIP_MS).unwrap();
    assert_eq!(event_kinds(&game, "red"), ["world.march_started", "world.march_lost"]);
    let lost = json!({"purpose": "attack", "home": "kiev", "target": "tver",
                      "troops": {"archer": 2}, "hero_lost": true});
    assert_events(&mut game, "red", "world.march_lost", json!([lost]));
    assert_events(
        &mut game,
        "blue",
        "world.defence_ended",
        json!([{"outcome": "repelled", "enemy_losses": {"archer": 2}}]),
    );
    // 28.8 against 600 costs the garrison 54 * 50% * 0.048 = 1.3 soldiers, which this seed rounds down.
    assert_eq!(site(&game, "tver").snapshot.troops.total(), 53);
    assert!(!site(&game, "kiev").snapshot.hero);
}

#[test]
fn a_share_of_a_beaten_attacker_retreats_and_captures_nothing() {
    let mut game = game_with_rules(json!({"retreat_percent": 35}));
    send(&mut game, order(Attack, "tver", "worker", 10).capture(true));
    game.advance_to(2 * TRIP_MS).unwrap();
    assert_events(
        &mut game,
        "red",
        "world.attack_ended",
        json!([{"outcome": "repelled", "losses": {"worker": 7}}]),
    );
    assert_eq!(site(&game, "kiev").snapshot.troops.get("worker"), 3);
    assert_events(&mut game, "host", "world.site_owner_changed", json!([]));
}

#[test]
fn a_beaten_camp_stands_empty_and_refills_before_a_march_of_the_same_moment_arrives() {
    let mut game = game_with_rules(json!({"camp_respawn_ms": 5000}));
    for time in [0, 4999, 5000] {
        game.advance_to(time).unwrap();
        send(&mut game, order(Attack, "den", "archer", 500));
    }
    game.advance_to(TRIP_MS).unwrap();
    let den = site(&game, "den");
    assert_eq!((den.refills_ms, den.beaten_by), (Some(305_000.into()), Some("red".into())));
    game.advance_to(305_000).unwrap();
    assert_events(
        &mut game,
        "red",
        "world.march_turned_back",
        json!([{"time_ms": 304_999, "reason": "target_empty"}]),
    );
    let raid =
        |time| json!({"time_ms": time, "enemy_losses": {"spearman": 5}, "loot": {"gold": 70}});
    assert_events(&mut game, "red", "world.attack_ended", json!([raid(300_000), raid(305_000)]));
}

#[test]
fn a_beaten_garrison_tells_of_its_hero() {
    let mut game = game();
    let garrison = warfog_world::SetGarrison::new("tver", [("spearman", 50)]).hero(true);
    game.command("host", garrison).unwrap();
    send(&mut game, order(Attack, "tver", "archer", 2));
    send(&mut game, order(Attack, "tver", "archer", 1000));
    game.advance_to(TRIP_MS).unwrap();
    let expected = json!([{"outcome": "repelled", "hero_lost": null}, {"hero_lost": true}]);
    assert_events(&mut game, "blue", "world.defence_ended", expected);
}
