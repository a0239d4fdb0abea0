//! What World does for sight: sensors, changing land, and orders on remembered sites.

use serde_json::json;
use warfog_core::{contracts::*, testing::*, *};
use warfog_world::{Purpose, SetTerrain, StartMarch};

use crate::fixture::{self, *};

#[test]
fn an_army_has_the_greatest_sight_and_detection_of_its_troops_and_the_least_stealth() {
    let mut game = game_with_rules(json!({"troops": {
        "spearman": {"sight": 2000, "detect": 2, "stealth": 1},
        "archer": {"sight": 3000, "stealth": 3, "elevation": 1},
    }}));
    send(&mut game, order(Purpose::Scout, "tver", "archer", 1));
    send(
        &mut game,
        StartMarch::new(Purpose::Scout, "kiev", "tver", [("archer", 1), ("spearman", 1)]),
    );
    host(
        &mut game,
        json!({"do": "world.add_site", "id": "post", "kind": "tower", "at": [0, 0], "owner": "red", "sight": 900, "detect": 4}),
    );
    assert_reloads(&mut game);
    let map = game.context().require::<dyn WorldMap>();
    let archers = Sensors::new().sight(3000).stealth(3).elevation(1);
    let sensors =
        Vec::from_iter(map.armies_of(&"red".into(), game.now()).iter().map(|it| it.sensors));
    assert_eq!(sensors, [archers, archers.detect(2).stealth(1)]);
    assert_eq!(map.sites_of(&"red".into())[2].sensors, Sensors::new().sight(900).detect(4));
}

#[test]
fn land_changes_whole_or_not_at_all_and_is_saved() {
    let mut scenario = fixture::scenario(json!({})).to_value();
    scenario["world"] =
        json!({"map": {"half_width": 2, "half_height": 1, "terrain": [".f^.", "h..~"]}});
    let mut game = builder().start(&testing::scenario(scenario)).unwrap();
    game.command("host", SetTerrain::area(Area::new([-2, -1], [-1, 0]), Terrain::Hills)).unwrap();
    game.command("host", SetTerrain::at([1500, -1], Terrain::Forest)).unwrap();
    for wrong in [
        SetTerrain::area(Area::new([-2, -1], [0, -1]), Terrain::Plains),
        SetTerrain::at([500, 500], Terrain::Ocean),
        SetTerrain::at([2000, 0], Terrain::Forest),
    ] {
        assert_eq!(game.command("host", wrong).unwrap_err().code, Code::BAD_REQUEST);
    }
    assert_reloads(&mut game);
    play(
        &mut game,
        json!([{"as": "red", "get": "world.map", "expect": {"terrain": ["hh^f", "hh.~"]}}]),
    );
}

#[test]
fn an_order_is_judged_by_the_memory_and_settled_on_arrival() {
    let mut memory = MockKnownSites::new();
    memory.expect_are_hidden().return_const(true);
    memory.expect_known_site().returning(|_, id| {
        let site = Landmark::new(id, SiteKind::Settlement, [500, -9500]);
        match id.as_str() {
            "razed" => Some(site.owner("blue")),
            "riga" => Some(Landmark::new(id, SiteKind::Settlement, [6500, -7500]).owner("blue")),
            "tver" => Some(site.owner("pink")),
            _ => None,
        }
    });
    let builder = builder().provider::<dyn KnownSites>(Box::new(memory));
    let mut game = builder.start(&fixture::scenario(json!({}))).unwrap();
    let attack = |site: &str| order(Purpose::Attack, site, "archer", 100);
    assert_eq!(
        ["oslo", "tver"].map(|site| refused(&mut game, attack(site))),
        ["not_found", "invalid_target"]
    );
    for site in ["razed", "riga"] {
        assert_eq!(send(&mut game, attack(site)).arrives_ms.get(), TRIP_MS);
    }
    assert_reloads(&mut game);
    game.advance_to(TRIP_MS).unwrap();
    let reasons = json!([{"reason": "target_gone"}, {"reason": "target_friendly"}]);
    assert_events(&mut game, "red", "world.march_turned_back", reasons);
}
