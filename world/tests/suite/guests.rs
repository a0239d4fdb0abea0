use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use serde_json::json;
use warfog_core::{
    ArmyId, Game,
    contracts::{MockTerritory, MockTreaties, Territory, Treaties, TreatyChanged, WarEnded},
    testing::{assert_reloads, assert_survives_damaged_saves, play},
};
use warfog_world::{MarchState, Purpose, StartMarch};

use crate::fixture::*;

/// Red has 25 spearmen stationed beside Tver's 50, for as long as the flag says that it is blue's ally.
fn stationed() -> (Game, ArmyId, Arc<AtomicBool>) {
    let (mut treaties, allied) = (MockTreaties::new(), Arc::new(AtomicBool::new(true)));
    let flag = allied.clone();
    treaties.expect_allies_of().returning(move |player| match player.as_str() {
        "red" if flag.load(Ordering::Relaxed) => vec!["blue".into()],
        _ => Vec::new(),
    });
    let mut game =
        builder().provider::<dyn Treaties>(Box::new(treaties)).start(&scenario(json!({}))).unwrap();
    let guests = send(&mut game, order(Purpose::Station, "tver", "spearman", 25)).march;
    game.advance_to(TRIP_MS).unwrap();
    (game, guests, allied)
}

fn attack_tver(game: &mut Game, archers: u64) {
    host(game, json!({"do": "world.set_garrison", "site": "oslo", "troops": {"archer": archers}}));
    let attack = StartMarch::new(Purpose::Attack, "oslo", "tver", [("archer", archers)]);
    let arrival = game.command("green", attack).unwrap().arrives_ms;
    game.advance_to(arrival).unwrap();
}

#[test]
fn guests_count_for_attackers_and_scouts_and_stay_their_owners() {
    let (mut game, guests, _) = stationed();
    assert_reloads(&mut game);
    assert_survives_damaged_saves(&mut game, 1000.into(), 7);
    assert_eq!(site(&game, "tver").snapshot.troops.get("spearman"), 75);
    assert_eq!(march(&game, &guests).state, MarchState::Stationed);
    play(
        &mut game,
        json!([
            {"as": "blue", "get": "world.sites", "expect": [{"garrison": {"soldiers": 54}, "guests": {"red": {"spearman": 25}}}]},
            {"as": "blue", "do": "world.recall", "march": guests, "expect_error": "not_found"},
            {"as": "red", "do": "world.recall", "march": guests, "expect": {"arrives_ms": 600_000}},
        ]),
    );
    assert_eq!(site(&game, "tver").snapshot.troops.get("spearman"), 50);
    for (to, code) in
        [("oslo", "invalid_target"), ("fort", "invalid_target"), ("den", "invalid_target")]
    {
        assert_eq!(refused(&mut game, order(Purpose::Station, to, "spearman", 1)), code);
    }
    assert_eq!(refused(&mut game, order(Purpose::Attack, "tver", "spearman", 1)), "invalid_target");
}

#[test]
fn guests_bear_their_share_of_the_losses_however_small_each_attack_is() {
    let (mut own, mut guests) = (0, 0);
    let (mut game, army, _) = stationed();
    for _ in 0..40 {
        let before = march(&game, &army).soldiers;
        attack_tver(&mut game, 1);
        guests += before - march(&game, &army).soldiers;
        own = 75 - site(&game, "tver").snapshot.troops.get("spearman") - guests;
    }
    // Each archer kills about half a soldier, and a third of those are guests.
    assert!((3..=12).contains(&guests) && (guests..=22).contains(&own), "{guests} and {own}");
}

#[test]
fn guests_fall_with_the_site() {
    let (mut game, ..) = stationed();
    attack_tver(&mut game, 100_000);
    assert_events(
        &mut game,
        "red",
        "world.station_attacked",
        json!([{"outcome": "raided", "losses": {"spearman": 25}}]),
    );
    let losses = json!({"losses": {"spearman": 50}, "guest_losses": {"spearman": 25}});
    assert_events(&mut game, "blue", "world.defence_ended", json!([losses]));
    assert!(marches(&game).iter().all(|it| it.owner.as_str() == "green"));
}

#[test]
fn guests_go_home_when_the_alliance_or_the_site_is_gone() {
    let (mut game, _, allied) = stationed();
    send(&mut game, order(Purpose::Station, "tver", "archer", 1));
    send(&mut game, order(Purpose::Station, "riga", "archer", 1));
    allied.store(false, Ordering::Relaxed);
    game.act(|fx| fx.send(TreatyChanged::new("blue", "red"))).unwrap();
    let ended = json!({"reason": "alliance_ended"});
    assert_events(&mut game, "red", "world.march_turned_back", json!([ended, ended]));
    host(&mut game, json!({"do": "game.set_team", "player": "pink", "team": null}));
    assert_events(&mut game, "red", "world.march_turned_back", json!([ended, ended, ended]));

    for (step, reason) in [
        (json!({"do": "world.raze", "site": "tver"}), "target_gone"),
        (json!({"do": "world.set_owner", "site": "tver", "owner": "green"}), "new_owner"),
    ] {
        let (mut game, ..) = stationed();
        host(&mut game, step);
        assert_events(&mut game, "red", "world.march_turned_back", json!([{"reason": reason}]));
    }
}

#[test]
fn peace_sends_home_those_on_the_other_sides_land_under_its_rule() {
    let states = |rule: bool| {
        let mut territory = MockTerritory::new();
        territory.expect_owner_of().returning(|cell| (cell.x >= 3).then(|| "blue".into()));
        let builder = builder().provider::<dyn Territory>(Box::new(territory));
        let mut game = builder.start(&scenario(json!({"peace_sends_armies_home": rule}))).unwrap();
        send(&mut game, order(Purpose::Scout, "tver", "archer", 1));
        send(&mut game, order(Purpose::Scout, "den", "archer", 1));
        game.advance_to(100_000).unwrap();
        send(&mut game, order(Purpose::Attack, "tver", "archer", 1));
        game.act(|fx| fx.send(WarEnded::new("blue".into(), "red".into()))).unwrap();
        Vec::from_iter(marches(&game).iter().map(|it| it.state == MarchState::Returning))
    };
    assert_eq!([states(true), states(false)], [[true, false, true], [false; 3]]);
}

#[test]
fn guests_do_not_fight_their_own_ally() {
    let (mut game, ..) = stationed();
    host(&mut game, json!({"do": "game.set_team", "player": "green", "team": "north"}));
    attack_tver(&mut game, 100_000);
    assert_events(
        &mut game,
        "green",
        "world.attack_ended",
        json!([{"enemy_losses": {"spearman": 50}}]),
    );
    assert_events(
        &mut game,
        "red",
        "world.march_turned_back",
        json!([{"reason": "target_friendly"}]),
    );
}
