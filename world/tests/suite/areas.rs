//! Finding the sites of an area, and telling where armies can go.

use proptest::prelude::*;
use serde_json::json;
use warfog_core::{
    Area, Game,
    contracts::{Sites, SitesByArea},
    testing::{play, scenario},
};
use warfog_world::{GetRegion, WorldModule};

fn start(world: serde_json::Value) -> Game {
    let scenario = scenario(json!({"players": [], "world": world}));
    Game::builder().module(WorldModule::default()).start(&scenario).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn an_area_has_the_sites_that_a_scan_of_all_finds(
        grid in prop::sample::select(vec!["square", "hex_rows", "hex_columns"]),
        wrap in prop::sample::select(vec!["none", "x", "xy"]),
        points in prop::collection::vec([-20_000..20_000, -18_000..18_000], 200),
        areas in prop::collection::vec(([-50..50, -50..50], [-2..45, -2..45]), 40),
    ) {
        let mut game = start(json!({"map": {"half_width": 20, "half_height": 18, "grid": grid, "wrap": wrap}}));
        play(&mut game, json!([{"as": "host", "do": "world.add_site", "id": "gone", "kind": "tower", "at": [0, 0]},
                               {"as": "host", "do": "world.raze", "site": "gone"}]));
        for (index, at) in points.into_iter().enumerate() {
            // On hexes a few are off the map, and are refused.
            game.request_value(json!({"as": "host", "do": "world.add_site", "id": index.to_string(), "kind": "tower", "at": at}));
        }
        let ctx = game.context();
        for ([x, y], [width, height]) in areas {
            let (area, mut all) = (Area::new([x, y], [x + width, y + height]), ctx.require::<dyn Sites>().landmarks());
            prop_assert!(all.len() > 150);
            all.retain(|site| ctx.grid().covers(area, ctx.grid().cell_at(site.at)));
            prop_assert_eq!(ctx.require::<dyn SitesByArea>().landmarks_in(area), all);
        }
    }
}

#[test]
fn two_points_share_a_region_if_an_army_can_march_between_them() {
    let game =
        start(json!({"map": {"half_width": 2, "half_height": 1, "terrain": ["..^.", ".~.."]}}));
    let region = |at: [i32; 2]| game.query("host", GetRegion::new(at)).unwrap();
    assert_eq!(region([-1500, 500]), region([-500, -500]));
    assert_ne!(region([-500, -500]), region([500, 500]), "a corner is no way through");
    assert_eq!([[500, -500], [-500, 500], [i32::MAX, i32::MIN]].map(region), [None; 3]);
}
