use serde_json::{Value, json};
use warfog_core::{contracts::*, testing::play, *};
use warfog_intelligence::IntelligenceModule;
use warfog_workloads::timetable::{Change, Timetable};

use crate::board::*;

fn known(board: &mut Board) -> Value {
    let sites = play(&mut board.game, json!([{"as": "red", "get": "intelligence.sites"}]));
    let line = |it: &Value| json!([it["id"], it["owner"], it["source"], it["seen_ms"]]);
    sites.as_array().unwrap().iter().map(line).collect()
}

fn scout(board: &mut Board, column: i32, time_ms: u64) {
    board.put_army(unit("scout", "red", column, Sensors::new().sight(2000)));
    board.game.advance_to(time_ms).unwrap();
}

#[test]
fn what_happens_under_the_fog_is_learnt_when_the_player_looks() {
    let mut board = Board::new(json!({"site_knowledge": "remembered"}));
    board.put_site(site("tver", SiteKind::Settlement, "blue", 5));
    board.put_site(site("keep", SiteKind::Tower, "blue", 6));
    assert_eq!(known(&mut board), json!([]));
    scout(&mut board, 5, 20_000);
    assert_eq!(board.headlines(), ["discovered keep", "discovered tver"]);
    scout(&mut board, 0, 50_000);

    board.put_site(site("tver", SiteKind::Settlement, "khan", 5));
    board.put_site(site("new", SiteKind::Castle, "blue", 7));
    board.raze("keep");
    testing::assert_reloads(&mut board.game);
    assert_eq!(
        known(&mut board),
        json!([["keep", "blue", "memory", 20_000], ["tver", "blue", "memory", 20_000]])
    );
    assert!(board.headlines().is_empty());
    scout(&mut board, 5, 60_000);
    assert_eq!(board.headlines(), ["gone keep", "discovered new", "changed tver"]);
    assert_eq!(
        known(&mut board),
        json!([["new", "blue", "sight", null], ["tver", "khan", "sight", null]])
    );
    testing::assert_survives_damaged_saves(&mut board.game, 20_000.into(), 3);
}

#[test]
fn an_army_that_turns_back_learns_only_what_stands_where_it_is() {
    let mut board = Board::new(json!({"site_knowledge": "remembered"}));
    let tver = site("tver", SiteKind::Settlement, "blue", 5);
    board.put_site(tver.clone());
    scout(&mut board, 5, 10_000);
    scout(&mut board, 0, 20_000);
    board.put_site(site("tver", SiteKind::Settlement, "blue", 8));
    assert_eq!(board.headlines(), ["discovered tver"]);
    for (at, news) in [(MapPoint::new(0, 0), vec![]), (tver.at, vec!["gone tver"])] {
        board.game.act(|fx| fx.send(events::TurnedBackAtSite::new("red", "tver", at))).unwrap();
        assert_eq!(board.headlines(), news);
    }
    assert_eq!(known(&mut board), json!([]));
}

#[test]
fn a_site_never_seen_is_refused_like_one_that_does_not_exist() {
    let [with, without] = [true, false].map(|exists| {
        let mut board = Board::new(json!({"site_knowledge": "remembered"}));
        exists.then(|| board.put_site(site("tver", SiteKind::Settlement, "blue", 5)));
        scout(&mut board, 0, 10_000);
        board
            .game
            .request(r#"{"as": "red", "get": "intelligence.site", "site": "tver"}"#)
            .to_string()
    });
    assert!(with == without && with.contains("not_found"), "{with}");
}

#[test]
fn the_save_grows_with_the_sites_seen_and_not_with_players_times_sites() {
    let bytes = |side: i32| {
        let ids = Vec::from_iter((0..side * side).map(|number| format!("p{number}")));
        let towns = ids.iter().zip(0..).map(|(id, number)| {
            let at = [number % side, number / side].map(|it| it * 4000);
            let town = Landmark::new(id.as_str(), SiteKind::Settlement, at);
            (Millis::ZERO, Change::Site(id.as_str().into(), town))
        });
        let players = Value::from_iter(ids.iter().map(|id| json!({"id": id})));
        let rules = json!({"intelligence": {"site_knowledge": "remembered"}});
        let game = Timetable::new(200, towns.collect()).observed_by(IntelligenceModule::default());
        let mut game =
            game.start(&testing::scenario(json!({"players": players, "rules": rules}))).unwrap();
        game.advance_to(60_000).unwrap();
        let sites = game
            .query(ids[side as usize + 1].as_str(), warfog_intelligence::GetSites::new())
            .unwrap();
        assert_eq!(sites.len(), 6);
        game.save().unwrap().as_str().len()
    };
    let (hundred, nine_hundred) = (bytes(10), bytes(30));
    assert!(nine_hundred < 11 * hundred, "{hundred} and {nine_hundred}");
}

#[test]
fn a_site_leaves_sight_with_the_last_source_even_if_the_rule_of_sight_changes_too() {
    let mut board = Board::new(json!({"site_knowledge": "remembered"}));
    board.put_site(site("tver", SiteKind::Castle, "blue", 1));
    board.put_army(unit("scout", "red", 0, Sensors::new()));
    board.observe();
    board.remove_army("scout");
    warfog_core::testing::play(
        &mut board.game,
        json!([
            {"as": "host", "do": "game.set_rules", "rules": {"intelligence": {"terrain_blocks_sight": true}}},
            {"as": "host", "do": "game.advance", "by_ms": 10_000},
            {"as": "red", "get": "intelligence.site", "site": "tver", "expect": {"source": "memory"}},
        ]),
    );
}
