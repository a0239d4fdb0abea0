use serde_json::json;
use warfog_core::{contracts::*, testing::scenario, *};
use warfog_intelligence::{IntelligenceModule, SetObservationLevel};

use crate::board::*;

fn sight(milli_cells: u32) -> Sensors {
    Sensors::new().sight(milli_cells)
}

#[test]
fn an_army_or_any_site_sees_as_far_as_its_own_sight_at_the_players_level() {
    let mut board = Board::new(json!({}));
    board.put_army(unit("scout", "red", 0, sight(2999)));
    board.observe();
    assert_eq!(board.row(), "...#####");
    board.game.command("host", SetObservationLevel::new("red", 1)).unwrap();
    board.put_site(site("mine", SiteKind::Resource, "red", 7).sensors(sight(1000)));
    board.put_site(site("den", SiteKind::Camp, "red", 5));
    board.observe();
    assert_eq!(board.row(), "....##..");
}

#[test]
fn stealth_needs_a_detector_on_its_own_cell_and_a_hidden_army_still_sees() {
    let mut board = Board::new(json!({}));
    board.put_army(unit("lookout", "red", 0, sight(7000).stealth(9)));
    board.put_army(unit("weak", "red", 4, sight(2000).detect(1)));
    board.put_army(unit("sonar", "red", 0, sight(2000).detect(2)));
    let mut step = |column, stealth| {
        board.put_army(unit("u-1", "blue", column, Sensors::new().stealth(stealth)));
        board.observe();
        board.headlines().concat()
    };
    let steps = [step(3, 2), step(2, 2), step(3, 2), step(7, 0), step(7, 1)];
    assert_eq!(steps, ["", "spotted u-1", "contact u-1", "spotted u-1", "vanished u-1"]);
    let seen = board.game.query("blue", warfog_intelligence::GetContacts::new()).unwrap();
    assert_eq!(Vec::from_iter(seen.iter().map(|it| it.army.as_str())), ["weak"]);
}

#[test]
fn an_army_vanishes_only_if_it_leaves_the_map_in_sight() {
    for (column, told) in [(2, "vanished raid"), (3, "contact raid")] {
        let mut board = Board::new(json!({}));
        board.put_army(unit("scout", "red", 0, sight(2000)));
        board.put_army(unit("raid", "blue", 1, Sensors::new()));
        board.observe();
        board.put_army(unit("raid", "blue", column, Sensors::new()));
        board.remove_army("raid");
        board.observe();
        assert_eq!(board.headlines(), ["spotted raid", told]);
    }
}

#[test]
fn a_hill_looks_over_a_forest_and_an_aircraft_over_all() {
    let table = json!({"hills": {"bonus": 1000, "elevation": 1}});
    let row = |ground, elevation| {
        let mut board = Board::new(json!({"terrain_blocks_sight": true, "terrain_sight": table}));
        board.set_terrain([0, 0], ground);
        board.set_terrain([2, 0], Terrain::Forest);
        board.set_terrain([4, 0], Terrain::Mountain);
        board.put_army(unit("scout", "red", 0, sight(5000).elevation(elevation)));
        board.observe();
        board.row()
    };
    let rows =
        [(Terrain::Plains, 0), (Terrain::Hills, 0), (Terrain::Plains, 2), (Terrain::Hills, 1)];
    assert_eq!(
        rows.map(|(ground, height)| row(ground, height)),
        ["...#####", ".....###", "......##", ".......#"]
    );
}

#[test]
fn a_change_of_terrain_changes_the_fog_at_once() {
    let mut board = Board::new(json!({"terrain_blocks_sight": true}));
    board.put_army(unit("scout", "red", 0, sight(4000)));
    board.observe();
    board.set_terrain([2, 0], Terrain::Forest);
    assert_eq!(board.row(), "...--###");
    board.set_terrain([2, 0], Terrain::Hills);
    assert_eq!(board.row(), ".....###");
}

#[test]
fn a_misspelt_terrain_is_named_with_its_place() {
    let rules = json!({"intelligence": {"terrain_sight": {"hill": {"bonus": 1}}}});
    let game = Game::builder().module(IntelligenceModule::default());
    let game = game.provider::<dyn WorldMap>(testing::mock_map([], |_| Vec::new()));
    let error =
        game.start(&scenario(json!({"players": [], "rules": rules}))).err().unwrap().to_string();
    assert!(error.contains("terrain_sight.hill") && error.contains("\"hills\""), "{error}");
}
