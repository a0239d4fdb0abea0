//! Two things that must gain a player nothing: splitting a force, and sitting in an earlier seat.
//! Each is tried in small games of its own, with the standard modules.

use serde_json::{Value, json};

use super::{
    counters::Counters,
    json::{advance, items},
    logged_game::{Checked, LoggedGame},
};
use crate::random::RandomStream;

const ATTACKERS: i64 = 96;
/// Each wave's losses are rounded by a roll. By Hoeffding's bound, 96 such roundings are off by
/// more than this in fewer than one of 10^12 games.
const CHANCE: u64 = 37;

/// Sends one force against a garrison that it cannot beat, once together and once in waves.
pub fn check_splitting(seed: u64, random: &RandomStream, counters: &mut Counters) -> Checked {
    let troop = random.one_of(["spearman", "archer", "worker"]);
    let garrison = json!({"spearman": random.within(3000..=9000), "archer": random.below(2000)});
    let scenario = json!({
        "seed": seed,
        "modules": ["world", "diplomacy"],
        "players": [{"id": "red"}, {"id": "blue"}],
        "rules": {"world": {"retreat_percent": random.one_of([0, 30])}},
        "world": {"sites": [
            {"id": "a", "kind": "settlement", "at": [500, 500], "owner": "red", "garrison": {troop: ATTACKERS}},
            {"id": "b", "kind": "settlement", "at": [2500, 500], "owner": "blue", "garrison": garrison,
             "walls": random.below(4), "hero": random.chance(50)},
        ]},
        "diplomacy": {"wars": [["red", "blue"]]},
    });
    let attack = |wave: i64| -> Checked<_> {
        let mut game = LoggedGame::start(&scenario)?;
        for _ in 0..ATTACKERS / wave {
            game.send(&json!({"as": "red", "do": "world.march", "purpose": "attack", "from": "a", "to": "b", "troops": {troop: wave}}))?;
        }
        game.send(&advance(60_000))?;
        let left = game.get("blue", "world.sites")?[0]["garrison"]["soldiers"].as_u64();
        Ok((game, left.unwrap_or(0)))
    };
    let ((mut together, left_by_one), (mut split, left_by_many)) =
        (attack(ATTACKERS)?, attack(random.one_of([1, 1, 2, 3, 8]))?);
    if left_by_many + CHANCE + 1 < left_by_one {
        let step = json!({"as": "blue", "get": "world.sites", "expect": [{"garrison": {"soldiers": left_by_one}}]});
        return Err(
            split.failure("a force that is split kills more than it does together".into(), &step)
        );
    }
    let relation = json!({"as": "blue", "get": "diplomacy.relation", "opponent": "red"});
    let cause = "a force that is split wearies its enemy more than it does together";
    split.expect(&relation, &together.send(&relation)?, cause)?;
    counters.increment("split attacks");
    Ok(())
}

/// Plays the same orders in `turns` pacing with the seats in both orders. Many marches arrive at
/// once, since each player is as far from the middle as the other.
pub fn check_seats(seed: u64, random: &RandomStream, counters: &mut Counters) -> Checked {
    let home = |player: &str, x: i32| json!({"id": player, "kind": "settlement", "at": [x, 500], "owner": player, "garrison": {"spearman": 40}});
    let mut scenario = json!({
        "seed": seed,
        "modules": ["world", "intelligence", "city-culture", "diplomacy"],
        "players": [{"id": "red"}, {"id": "blue"}],
        "rules": {"game": {"pacing": "turns"}},
        "world": {"sites": [
            home("red", -2500),
            home("blue", 3500),
            {"id": "town", "kind": "settlement", "at": [500, 500], "garrison": {"spearman": random.below(9)}},
            {"id": "camp", "kind": "camp", "at": [500, 2500], "resources": {"gold": 50}},
            {"id": "wood", "kind": "resource", "at": [500, -1500], "resources": {"wood": random.within(1..=99)}},
        ]},
        "diplomacy": {"wars": [["red", "blue"]]},
    });
    let mut first = LoggedGame::start(&scenario)?;
    scenario["players"] = json!([{"id": "blue"}, {"id": "red"}]);
    let mut second = LoggedGame::start(&scenario)?;
    for _ in 0..3 {
        let targets = [(); 2].map(|()| random.one_of(["town", "camp", "wood", "enemy"]));
        let orders = [["red", "blue"], ["blue", "red"]]
            .map(|players| targets.map(|to| order(players, to, random)));
        for game in [&mut first, &mut second] {
            play_round(game, orders.as_flattened())?;
        }
        for player in ["red", "blue"] {
            for query in ["world.sites", "world.marches", "intelligence.sites"] {
                let request = json!({"as": player, "get": query});
                second.expect(
                    &request,
                    &first.send(&request)?,
                    "swapping the seats changes the result",
                )?;
            }
        }
    }
    counters.increment("seat swaps");
    Ok(())
}

fn order([player, enemy]: [&str; 2], to: &str, random: &RandomStream) -> Value {
    json!({
        "as": player, "do": "world.march", "from": player, "to": if to == "enemy" { enemy } else { to },
        "purpose": if to == "wood" { "gather" } else { "attack" },
        "capture": matches!(to, "town" | "enemy"), "troops": {"spearman": random.one_of([5, 10, 20])},
    })
}

/// Each player that still plays gives its orders in its own turn.
fn play_round(game: &mut LoggedGame, orders: &[Value]) -> Checked {
    let roster = game.get("host", "game.players")?;
    for player in items(&roster).iter().filter(|it| it["standing"] == "playing").map(|it| &it["id"])
    {
        for order in orders.iter().filter(|order| order["as"] == *player) {
            game.send(order)?;
        }
        game.send(&json!({"as": player, "do": "game.end_turn"}))?;
    }
    Ok(())
}
