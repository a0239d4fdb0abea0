//! Many armies close together, in teams that pool their sight, on one thread and on several.

use std::{
    collections::{BTreeMap, BTreeSet},
    num::NonZeroUsize,
};

use serde_json::{Value, json};
use warfog_core::{contracts::*, events::*, requests::*, testing::*, *};
use warfog_intelligence::*;

use crate::fixture::map;

const PLAYERS: u64 = 8;
const STEP: u64 = 10_000;

/// Most of them mill about in the middle. A few grow, hide or change hands.
fn armies(ms: u64) -> Vec<Army> {
    let army = |number: u64| {
        let (roll, step) = (Rolls::new("crowd").roll("army").number(number), ms / STEP);
        let half = if number.is_multiple_of(5) { 30_000 } else { 12_000 };
        let at = ["x", "y"].map(|axis| {
            (roll.id(axis).below(2 * half) + roll.id(axis).number(step).below(1500)) as i32
                - half as i32
        });
        let changes = |what: &str| u64::from(roll.id(what).number(step).chance(5));
        let owner = format!("p{}", (number + changes("owner")) % PLAYERS);
        let army = Army::new(
            format!("a{number}").as_str(),
            owner.as_str(),
            at,
            10 + 500 * changes("size"),
        );
        army.sensors(Sensors::new().stealth(changes("stealth") as u16))
    };
    (0..1100).map(army).collect()
}

fn start() -> Game {
    let mut map = map(armies);
    map.expect_revision().return_const(None);
    let team = |seat: u64| (seat < 6).then(|| format!("team{}", seat % 2));
    let players =
        Value::from_iter((0..PLAYERS).map(|n| json!({"id": format!("p{n}"), "team": team(n)})));
    let rules = json!({"game": {"inbox_size": 40, "host_log_size": 40}, "intelligence": {"share_vision": true}});
    Game::builder()
        .module(IntelligenceModule::default())
        .provider::<dyn WorldMap>(Box::new(map))
        .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| {
            it.observe_until(fx.require(), step, fx)
        })
        .start(&scenario(json!({"players": players, "rules": rules})))
        .unwrap()
}

/// Takes one more sample, after whatever happens at that step.
fn play_step(game: &mut Game, step: u64) {
    let before = match step {
        3 => json!([{"as": "host", "do": "game.set_team", "player": "p6", "team": "team0"}]),
        4 => json!([{"as": "host", "do": "game.remove_player", "player": "p0"}]),
        5 => json!([{"as": "host", "do": "game.set_team", "player": "p3", "team": null}]),
        _ => json!([]),
    };
    play(game, before);
    game.advance_to(step * STEP).unwrap();
}

#[test]
fn each_player_sees_what_its_teams_armies_do_and_keeps_its_own_explored_cells() {
    let (mut game, grid) = (start(), Grid::SQUARE);
    let mut explored = BTreeMap::<PlayerId, BTreeSet<Cell>>::new();
    for step in 0..=6 {
        play_step(&mut game, step);
        if step == 4 {
            game.command("host", Reload::new()).unwrap();
        }
        let (armies, roster) = (armies(step * STEP), game.context().roster());
        for player in roster.iter().map(|member| &member.id) {
            let (own, foreign): (Vec<_>, Vec<_>) =
                armies.iter().partition(|it| roster.allied(player, &it.owner));
            let observed = BTreeSet::from_iter(own.iter().flat_map(|army| {
                let near = Area::new(grid.cell_at(army.at), grid.cell_at(army.at)).grown(1);
                near.cells().filter(|cell| grid.is_within(army.at, grid.centre(*cell), 1000))
            }));
            let explored = explored.entry(player.clone()).or_default();
            explored.extend(&observed);
            if step == 0 {
                // This sample is taken with the first advance.
                continue;
            }
            let fog = Area::of_map(32, 32).rows(|cell| {
                ['#', '-', '.']
                    [usize::from(explored.contains(&cell)) + usize::from(observed.contains(&cell))]
            });
            assert_eq!(game.query(player, GetFog::new()).unwrap().rows, fog, "{player} at {step}");

            let is_seen =
                |it: &&Army| it.sensors.stealth == 0 && observed.contains(&grid.cell_at(it.at));
            let seen =
                BTreeMap::from_iter(foreign.into_iter().filter(is_seen).map(|it| (&it.id, it)));
            let mut contacts = game.query(player, GetContacts::new()).unwrap();
            contacts.retain(|contact| contact.visible);
            assert!(contacts.len() == seen.len() && seen.len() > 100, "{player} at {step}");
            for contact in contacts {
                let army = seen[&contact.army];
                assert!(
                    contact.at == army.at && (contact.min..=contact.max).contains(&army.soldiers),
                    "{contact:?}"
                );
                assert!(contact.owner.is_none_or(|owner| owner == army.owner));
            }
        }
    }
}

#[test]
fn threads_change_nothing() {
    let [one, three] = [1, 3].map(|threads| {
        let mut game = start();
        game.set_threads(NonZeroUsize::new(threads).unwrap());
        game.command("host", Reload::new()).unwrap();
        assert_eq!(game.context().threads(), threads);
        (1..=5).for_each(|step| play_step(&mut game, step));
        game.save().unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn a_team_saves_its_sight_once() {
    let mut game = start();
    (1..=3).for_each(|step| play_step(&mut game, step));
    let save = game.save().unwrap();
    game.load(save.as_str()).unwrap();
    assert_eq!(game.save().unwrap(), save);

    let tree: Value = save.as_str().parse().unwrap();
    let players = &tree["modules"]["intelligence"]["state"]["players"];
    let part = |player: &str| {
        (players[player]["sight_of"].as_str(), players[player]["explored"] != json!([]))
    };
    // The last has joined late, and so has explored other cells.
    assert_eq!(
        ["p0", "p2", "p6"].map(part),
        [(None, true), (Some("p0"), false), (Some("p0"), true)]
    );
    for other in ["p2", "nobody"] {
        let damaged =
            save.as_str().replace(r#""sight_of":"p0""#, &format!(r#""sight_of":"{other}""#));
        let refusal = game.load(&damaged).unwrap_err();
        assert!(refusal.message.contains("players.p2.sight_of: "), "{refusal}");
    }
}
