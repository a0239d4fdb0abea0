use serde_json::json;
use warfog_core::{
    Game, Player, Refusal,
    contracts::{Landmark, MockTerritory, SiteTransfers, Sites, Territory},
    testing::{assert_reloads, play, scenario as read},
};
use warfog_world::{Purpose, Settle, StartMarch};

use crate::fixture::*;

fn settle(game: &mut Game, player: &str) -> Result<Landmark, Refusal> {
    game.command("host", Player::new(player)).unwrap();
    game.command("host", Settle::new(player))
}

#[test]
fn newcomers_fill_the_free_land_that_can_be_reached_until_there_is_no_room() {
    for (grid, wrap) in [("square", "none"), ("hex_rows", "none"), ("hex_columns", "x")] {
        let mut territory = MockTerritory::new();
        territory.expect_owner_of().returning(|cell| (cell.y < -10).then(|| "red".into()));
        // The land from x = 9 on is cut off by water.
        let terrain = vec![".".repeat(23) + "oo" + &".".repeat(5) + "oo"; 32];
        let mut game = builder().provider::<dyn Territory>(Box::new(territory)).start(&read(json!({
            "players": [{"id": "red"}],
            "rules": {"world": {"settling": {"min_distance": 5}}},
            "world": {"map": {"half_width": 16, "half_height": 16, "grid": grid, "wrap": wrap, "terrain": terrain},
                      "sites": [{"id": "kiev", "kind": "settlement", "at": [500, 500], "owner": "red"}]},
        }))).unwrap();
        let refusal = (0..100).find_map(|number| settle(&mut game, &format!("new-{number}")).err());
        assert_eq!(refusal.unwrap().code.as_str(), "no_room");

        let (grid, sites) =
            (game.context().grid(), game.context().require::<dyn Sites>().landmarks());
        assert!(sites.len() > 12, "{}", sites.len());
        for (index, home) in sites.iter().enumerate().skip(1) {
            let nearest =
                sites[..index].iter().map(|other| grid.distance(home.at, other.at)).min().unwrap();
            let cell = grid.cell_at(home.at);
            assert!((5000..8000).contains(&nearest) && cell.x < 7 && cell.y >= -10, "{home:?}");
        }
    }
}

#[test]
fn a_home_is_protected_until_its_time_or_its_owners_first_attack() {
    let start = || {
        let mut game = game_with_rules(json!({"settling": {"protection_ms": 50_000}}));
        assert_eq!(settle(&mut game, "grey").unwrap().id.as_str(), "grey-home");
        assert_reloads(&mut game);
        game
    };
    let attack = || order(Purpose::Attack, "grey-home", "archer", 9);
    let mut game = start();
    play(
        &mut game,
        json!([
            {"as": "grey", "get": "world.sites", "expect": [{"garrison": {"soldiers": 20}, "protected_until_ms": 50_000}]},
            {"as": "host", "do": "world.settle", "player": "grey", "expect_error": "already_exists"},
            {"as": "grey", "do": "world.march", "purpose": "scout", "from": "grey-home", "to": "kiev", "troops": {"spearman": 1}},
            {"as": "host", "do": "game.advance", "to_ms": 49_999},
        ]),
    );
    assert_eq!(refused(&mut game, attack()), "protected");
    assert!(
        !game
            .context()
            .require::<dyn SiteTransfers>()
            .can_hand_over(&"grey-home".into(), game.now())
    );
    game.advance_to(50_000).unwrap();
    send(&mut game, attack());

    let mut game = start();
    game.command("grey", StartMarch::new(Purpose::Attack, "grey-home", "den", [("spearman", 1)]))
        .unwrap();
    send(&mut game, attack());

    let mut game = start();
    host(&mut game, json!({"do": "game.set_team", "player": "grey", "team": "north"}));
    assert_eq!(refused(&mut game, order(Purpose::Station, "grey-home", "archer", 9)), "protected");
}
