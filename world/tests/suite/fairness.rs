//! Attacks that have become void, dead heats, and the rules for real opponents.

use serde_json::{Value, json};
use warfog_core::{
    Game,
    contracts::{Marches, MockDiplomacy, Snapshot, WarEnded},
    testing::{self, assert_reloads, play},
};
use warfog_world::{Purpose::*, *};

use crate::fixture::*;

fn always_at_war() -> Game {
    let mut diplomacy = MockDiplomacy::new();
    diplomacy.expect_at_war().return_const(true);
    game_with_diplomacy(diplomacy)
}

#[test]
fn an_attack_is_void_after_peace_with_whoever_owned_its_target_then_or_owns_it_on_arrival() {
    // Each step is a peace with a player, or a new owner of the target.
    for (steps, is_void) in [
        (&[("peace", "blue")][..], true),
        (&[("peace", "green")], false),
        (&[("peace", "blue"), ("owner", "green")], true),
        (&[("peace", "green"), ("owner", "green")], true),
        (&[("owner", "green"), ("peace", "blue")], false),
    ] {
        let mut game = always_at_war();
        host(
            &mut game,
            json!({"do": "world.add_site", "id": "spare", "kind": "tower", "at": [0, 0], "owner": "blue"}),
        );
        send(&mut game, order(Attack, "tver", "archer", 1000));
        for &(what, player) in steps {
            if what == "peace" {
                game.act(|fx| fx.send(WarEnded::new(player.into(), "red".into()))).unwrap();
            } else {
                host(&mut game, json!({"do": "world.set_owner", "site": "tver", "owner": player}));
            }
            assert_reloads(&mut game);
        }
        send(&mut game, order(Attack, "tver", "archer", 1000));
        game.advance_to(TRIP_MS).unwrap();
        let turned_back = if is_void { json!([{"reason": "at_peace"}]) } else { json!([]) };
        assert_events(&mut game, "red", "world.march_turned_back", turned_back);
        assert_events(
            &mut game,
            "host",
            "world.battle_fought",
            json!(vec![json!({}); 2 - usize::from(is_void)]),
        );
    }
}

#[test]
fn without_diplomacy_an_attack_turns_home_from_another_players_site() {
    let owners = [None, Some("blue"), Some("green")];
    for (first, last) in owners.into_iter().flat_map(|first| owners.map(|last| (first, last))) {
        let mut game = game();
        host(
            &mut game,
            json!({"do": "world.add_site", "id": "x", "kind": "castle", "at": [500, 1500], "owner": first}),
        );
        send(&mut game, order(Attack, "x", "archer", 10));
        for owner in [Some("green"), last] {
            host(&mut game, json!({"do": "world.set_owner", "site": "x", "owner": owner}));
            assert_reloads(&mut game);
        }
        game.advance_to(TRIP_MS).unwrap();
        let expected = if last.is_some() && last != first {
            json!([{"reason": "new_owner"}])
        } else {
            json!([])
        };
        assert_events(&mut game, "red", "world.march_turned_back", expected);
    }
}

/// Red and blue are each two cells from an empty town and a resource point.
fn facing(seed: u64, pacing: &str) -> Game {
    let home = |id: &str, x: i32| json!({"id": id, "kind": "castle", "at": [x, 500], "owner": id, "garrison": {"spearman": 900}});
    let scenario = json!({
        "seed": seed, "players": [{"id": "red"}, {"id": "blue"}], "rules": {"game": {"pacing": pacing}},
        "world": {"sites": [
            home("red", -1500), home("blue", 2500), {"id": "town", "kind": "castle", "at": [500, 500]},
            {"id": "grove", "kind": "resource", "at": [500, 500], "resources": {"wood": 3}},
        ]},
    });
    builder().start(&testing::scenario(scenario)).unwrap()
}

/// Each player sends 300 soldiers on each of its errands, and a turn's time passes.
fn play_round(game: &mut Game, errands: [&[Value]; 2]) {
    let in_turns = game.context().game_rules().pacing == warfog_core::Pacing::Turns;
    for (player, errands) in ["red", "blue"].into_iter().zip(errands) {
        for mut step in errands.iter().cloned() {
            (step["as"], step["do"], step["from"]) =
                (player.into(), "world.march".into(), player.into());
            step["troops"] = step.get("troops").cloned().unwrap_or(json!({"spearman": 300}));
            play(game, json!([step]));
        }
        if in_turns {
            play(game, json!([{"as": player, "do": "game.end_turn"}]));
        }
    }
    if !in_turns {
        game.advance_to(TRIP_MS).unwrap();
    }
    assert_reloads(game);
}

fn capture(site: &str) -> Value {
    json!({"purpose": "attack", "to": site, "capture": true})
}

#[test]
fn in_turns_a_roll_decides_a_dead_heat_and_in_real_time_the_first_order() {
    let red_wins = |pacing| {
        (0..200).fold([0, 0], |[towns, last_units], seed| {
            let (mut game, errands) = (
                facing(seed, pacing),
                [capture("town"), json!({"purpose": "gather", "to": "grove"})],
            );
            play_round(&mut game, [&errands; 2]);
            let own = game.query("red", GetOwnSites::new()).unwrap();
            [towns + own.len() as u64 - 1, last_units + own[0].resources.get("wood") - 1]
        })
    };
    assert_eq!(red_wins("realtime"), [200, 200]);
    assert!(
        red_wins("turns").iter().all(|wins| (75..=125).contains(wins)),
        "{:?}",
        red_wins("turns")
    );
}

#[test]
fn elimination_waits_for_all_arrivals_of_the_millisecond() {
    // Scouts and gatherers of both reach a point or their lost home in that millisecond too.
    let scouts = |x: i32| json!({"purpose": "scout", "to": [x, 500], "troops": {"spearman": 1}});
    for (seed, pacing) in (0..12).flat_map(|seed| [(seed, "turns"), (seed, "realtime")]) {
        let attack = |site| json!({"purpose": "attack", "to": site, "capture": true, "troops": {"spearman": 898}});
        let mut game = facing(seed, pacing);
        play_round(
            &mut game,
            [
                &[scouts(500), attack("blue"), scouts(2500)],
                &[scouts(500), scouts(-1500), attack("red")],
            ],
        );
        assert_events(&mut game, "host", "game.player_", json!([]));
        assert_events(&mut game, "host", "world.site_owner_changed", json!([{}, {}]));
        assert_eq!(marches(&game), [], "all are home in their new sites");

        let mut game = facing(seed, pacing);
        let away = json!({"purpose": "scout", "to": [-1500, 500], "troops": {"spearman": 900}});
        play_round(&mut game, [&[capture("blue")], &[away]]);
        assert_events(
            &mut game,
            "host",
            "game.player_",
            json!([{"kind": "game.player_eliminated", "player": "blue", "time_ms": 120_000}]),
        );
        assert_eq!(marches(&game), []);
    }
}

#[test]
fn by_the_rule_a_force_without_attack_strength_takes_nothing_and_learns_nothing() {
    for target in ["tver", "oslo", "den"] {
        let mut game = game_with_rules(json!({"attack_needs_strength": true}));
        send(&mut game, order(Attack, target, "worker", 10));
        game.advance_to(TRIP_MS + 9).unwrap();
        assert_events(
            &mut game,
            "red",
            "world.march_turned_back",
            json!([{"reason": "no_strength"}]),
        );
        assert_events(&mut game, "host", "world.battle_fought", json!([]));
        let empty = Snapshot::new([("worker", 5)]).resources([("gold", 9)]);
        let odds = game
            .context()
            .require::<dyn Marches>()
            .forecast(&[("worker", 10)].into(), true, &empty)
            .unwrap();
        assert_eq!((odds.win_percent, odds.loot.total()), (0, 0));
    }
}

#[test]
fn a_hold_longer_than_the_limit_is_refused() {
    let mut game = game_with_rules(json!({"max_hold_ms": 5000}));
    send(&mut game, order(Scout, "tver", "archer", 1).hold_ms(5000));
    assert_eq!(refused(&mut game, order(Scout, "tver", "archer", 1).hold_ms(5001)), "too_large");
}
