use serde_json::{Value, json};
use warfog_core::{contracts::*, events::*, requests::GetEvents, testing::*, *};
use warfog_intelligence::IntelligenceModule;

/// Of 1000 watches of blue's Tver by scouts with this chance to beat it, how many are caught. Two
/// end in each turn, and share their fate.
fn caught(rules: Value, level: u8, win_percent: u32, garrison: u64) -> usize {
    let (mut marches, mut sites) = (MockMarches::new(), MockSites::new());
    marches.expect_ms_per_cell().return_const(Millis::new(30_000));
    marches.expect_forecast().return_const(Ok(Odds::new(win_percent, Counts::default())));
    sites
        .expect_landmark()
        .return_const(Landmark::new("tver", SiteKind::Settlement, [500, 500]).owner("blue"));
    let mut game = Game::builder()
        .module(IntelligenceModule::default())
        .provider::<dyn WorldMap>(mock_map([], |_| Vec::new()))
        .provider::<dyn Marches>(Box::new(marches))
        .provider::<dyn Sites>(Box::new(sites))
        .wire::<WatchEnded, dyn Intelligence>(|it, watch, fx| it.complete_recon(watch, fx))
        .start(&scenario(
            json!({"players": [{"id": "red"}, {"id": "blue"}], "rules": {"game": {"turn_ms": 1000}, "intelligence": rules}}),
        ))
        .unwrap();
    for number in 0..1000 {
        let (target, seen) =
            (WatchTarget::Site("tver".into()), Snapshot::new([("spearman", garrison)]));
        let mut watch =
            WatchEnded::new("red".into(), format!("m{number}").into(), target, level, Some(seen));
        watch.scouts = [("spearman", 1)].into();
        game.advance_to(number / 2 * 1000).unwrap();
        game.act(|fx| fx.send(watch)).unwrap();
    }
    let count =
        |player: &str, kind: &str| game.query(player, GetEvents::new().kind(kind)).unwrap().len();
    let caught = count("blue", "");
    assert_eq!(count("blue", "intelligence.recon_detected"), caught);
    assert_eq!(
        [count("red", "intelligence.recon_failed"), count("red", "intelligence.recon_completed")],
        [caught, 1000 - caught]
    );
    assert_eq!(caught % 2, 0);
    caught
}

#[test]
fn the_chance_grows_with_the_level_and_with_the_garrisons_strength() {
    for (level, win_percent, expected) in [(3, 0, 900), (2, 0, 600), (3, 50, 450), (2, 90, 60)] {
        let found = caught(json!({"counter_recon_percent": [60, 90]}), level, win_percent, 200);
        assert!(found.abs_diff(expected) < 70, "level {level} at {win_percent}%: {found}");
    }
}

#[test]
fn nobody_is_caught_by_default_or_at_an_empty_site() {
    assert_eq!(caught(json!({}), 3, 0, 200), 0);
    assert_eq!(caught(json!({"counter_recon_percent": [100, 100]}), 3, 0, 0), 0);
}
