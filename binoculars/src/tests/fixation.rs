use warfog_core::{Declaration, Module, events::IdentifyArmy};

use super::*;

#[test]
fn raised_binoculars_narrow_the_view_slow_the_walk_and_forbid_firing() {
    Rig::new("basic").play(json!([
        {"as": "red", "get": "binoculars.state", "expect": {"raised": false, "fov_millidegrees": null, "walk_percent": 100, "can_fire": true}},
        {"as": "red", "do": "binoculars.raise"},
        {"as": "host", "get": "binoculars.state", "soldier": "hawk", "expect": {"raised": true, "fov_millidegrees": 7000, "walk_percent": 50, "can_fire": false}},
        {"as": "red", "do": "binoculars.lower"},
        {"as": "red", "get": "binoculars.state", "expect": {"raised": false, "can_fire": true}},
        {"as": "blue", "do": "binoculars.raise", "expect_error": "no_binoculars"},
        {"as": "blue", "do": "binoculars.aim", "at": HAWK},
        {"as": "blue", "do": "binoculars.fixate_start", "expect_error": "not_raised"},
    ]));
}

#[test]
fn each_tier_shows_its_own_details_and_only_at_the_end() {
    let basic =
        Overlay { nickname: "WOLF".into(), formation: Some("South".into()), ..Overlay::default() };
    let staff =
        Overlay { role: Some("assault".into()), weapon: Some("rifle".into()), ..basic.clone() };
    let (distance_m, sector, time_ms) = (Some(280), Some("D2".into()), Some(1500.into()));
    let registrar = Overlay { distance_m, sector, time_ms, ..staff.clone() };
    for (tier, overlay) in [("basic", basic), ("staff", staff), ("registrar", registrar)] {
        let mut rig = Rig::new(tier);
        assert_eq!(rig.try_at(WOLF_CHEST), Ok(1500));
        rig.wait(1499);
        assert_eq!(
            (rig.state().progress_percent, rig.state().overlay, rig.journal()),
            (Some(99), None, vec![])
        );
        rig.wait(1);
        let entry = &rig.journal()[0];
        assert_eq!(
            (&entry.role, &entry.weapon, entry.tier.as_deref()),
            (&overlay.role, &overlay.weapon, Some(tier))
        );
        assert_eq!((rig.state().progress_percent, rig.state().overlay), (None, Some(overlay)));
    }
}

#[test]
fn a_range_includes_both_ends_and_fog_shortens_only_the_far_one() {
    let (clear, fog) = (Weather::Clear, Weather::Fog);
    for (tier, weather, farthest) in [
        ("basic", clear, 350_000),
        ("basic", fog, 280_000),
        ("staff", clear, 550_000),
        ("staff", fog, 467_500),
        ("registrar", fog, 467_500),
    ] {
        let outcomes = [24_999, 25_000, farthest, farthest + 1].map(|mm| {
            let mut rig = Rig::new(tier);
            rig.scene().weather = weather;
            rig.scene().place("wolf", [330_000 + mm, 20_000, 0]);
            rig.try_at([330_000 + mm, 20_000, 750])
        });
        assert_eq!(
            outcomes,
            [Err("too_close".into()), Ok(1500), Ok(1500), Err("too_far".into())],
            "{tier}"
        );
    }
}

#[test]
fn the_hitbox_must_be_in_the_centre_of_the_view() {
    // At 280 m, 4% of 7 degrees is 1368 mm, and 3% of 6 degrees is 879 mm.
    for (rules, widest) in
        [(json!({}), 1368), (json!({"fov_millidegrees": 6000, "centre_percent": 3}), 879)]
    {
        assert_eq!(
            Rig::with("basic", rules.clone()).try_at([50_000, 20_000 + widest, 750]),
            Ok(1500)
        );
        assert_eq!(
            Rig::with("basic", rules).try_at([50_000, 20_001 + widest, 750]),
            Err("no_target".into())
        );
    }
}

#[test]
fn every_failure_but_the_range_is_refused_in_the_same_words_even_out_of_range() {
    let refusal = |aim: [i32; 3], target: Option<&str>, change: fn(&mut Scene)| {
        let mut rig = Rig::new("basic");
        rig.scene().weather = Weather::Fog;
        rig.scene().place("hawk", [340_000, 20_000, 0]);
        change(&mut rig.scene());
        assert!(rig.try_at(aim).is_err());
        rig.game
            .command("red", StartFixation { target: target.map(Into::into), soldier: None })
            .unwrap_err()
    };
    assert_eq!(refusal(WOLF_CHEST, None, |_| {}).code, codes::TOO_FAR);
    let empty = refusal([0; 3], None, |_| {});
    assert_eq!(empty.code, codes::NO_TARGET);
    for other in [
        refusal(WOLF_CHEST, None, |scene| scene.covered.extend(["wolf".into()])),
        refusal(WOLF_CHEST, None, |scene| scene.smoke = true),
        refusal(WOLF_CHEST, None, |scene| scene.soldier("wolf").alive = false),
        refusal(WOLF_CHEST, None, |scene| scene.soldier("wolf").player = "pink".into()),
        refusal([50_000, 21_700, 750], None, |_| {}),
        refusal(WOLF_CHEST, Some("wolf"), |_| {}),
    ] {
        assert_eq!(other, empty);
    }
}

#[test]
fn a_handle_names_the_target_for_one_viewer_and_one_life() {
    let mut rig = Rig::new("basic");
    let handle =
        |rig: &Rig, viewer| rig.game.query("host", GetSilhouette::new(viewer, "wolf")).unwrap();
    let (old, pinks) = (handle(&rig, "red"), handle(&rig, "pink"));
    rig.scene().soldier("wolf").life += 1;
    let new = handle(&rig, "red");
    rig.play(json!([
        {"as": "red", "get": "binoculars.silhouette", "viewer": "red", "soldier": "wolf", "expect_error": "forbidden"},
        {"as": "red", "do": "binoculars.raise"},
        {"as": "red", "do": "binoculars.aim", "at": WOLF_CHEST},
        {"as": "red", "do": "binoculars.fixate_start", "target": old, "expect_error": "no_target"},
        {"as": "red", "do": "binoculars.fixate_start", "target": pinks, "expect_error": "no_target"},
        {"as": "red", "do": "binoculars.fixate_start", "target": new, "expect": {"completes_ms": 1500}},
    ]));
}

#[test]
fn a_target_that_slips_behind_cover_unannounced_is_lost_at_the_next_check() {
    let mut rig = Rig::new("basic");
    rig.try_at(WOLF_CHEST).unwrap();
    rig.wait(730);
    rig.scene().covered.insert("wolf".into());
    rig.wait(90);
    rig.scene().covered.clear();
    rig.wait(5000);
    assert_eq!(rig.cancels(), [(800, CancelReason::NoTarget)]);
    assert_eq!((rig.journal(), rig.state().overlay), (vec![], None));
}

#[test]
fn the_end_is_checked_too_when_it_falls_between_two_steps() {
    let mut rig = Rig::new("basic");
    rig.wait(50);
    assert_eq!(rig.try_at(WOLF_CHEST), Ok(1550));
    rig.wait(1499);
    rig.scene().covered.insert("wolf".into());
    rig.wait(100);
    assert_eq!((rig.cancels(), rig.journal()), (vec![(1550, CancelReason::NoTarget)], vec![]));
}

#[test]
fn every_lapse_cancels_at_once_if_announced_and_at_the_next_check_if_not() {
    use CancelReason::*;
    type Lapse = fn(&mut Scene);
    let lapses: [(Lapse, &str, CancelReason); 11] = [
        (|scene| scene.smoke = true, "wolf", NoTarget),
        (|scene| scene.place("wolf", [90_000, 90_000, 0]), "wolf", NoTarget),
        (|scene| scene.place("wolf", [50_000, 21_500, 0]), "wolf", NoTarget),
        (|scene| scene.soldier("wolf").alive = false, "wolf", NoTarget),
        (|scene| scene.soldier("wolf").life += 1, "wolf", NoTarget),
        (|scene| scene.add("zebra", "blue", "scout", WOLF), "zebra", NoTarget),
        (|scene| scene.place("hawk", [400_001, 20_000, 0]), "hawk", TooFar),
        (|scene| scene.place("hawk", [74_999, 20_000, 0]), "hawk", TooClose),
        (|scene| scene.soldier("hawk").alive = false, "hawk", Died),
        (|scene| scene.soldier("hawk").life += 1, "hawk", Died),
        (|scene| drop(scene.soldiers.remove("hawk")), "hawk", Interrupted),
    ];
    for (n, (lapse, changed, reason)) in lapses.into_iter().enumerate() {
        for (announced, time) in [(true, 1010), (false, 1100)] {
            let mut rig = Rig::new("basic");
            rig.try_at(WOLF_CHEST).unwrap();
            rig.wait(1010);
            lapse(&mut rig.scene());
            if announced {
                rig.announce(changed);
            }
            rig.wait(5000);
            assert_eq!((rig.cancels(), rig.journal()), (vec![(time, reason)], vec![]), "lapse {n}");
        }
    }
}

#[test]
fn what_the_players_and_the_host_do_cancels_too_and_the_count_starts_anew() {
    use CancelReason::*;
    for (step, reason) in [
        (json!({"as": "red", "do": "binoculars.aim", "at": [50_000, 90_000, 750]}), NoTarget),
        (json!({"as": "red", "do": "binoculars.lower"}), Lowered),
        (json!({"as": "red", "do": "binoculars.fixate_cancel"}), Cancelled),
        (
            json!({"as": "host", "do": "binoculars.equip", "soldier": "hawk", "tier": "staff"}),
            Lowered,
        ),
        (json!({"as": "host", "do": "game.set_team", "player": "blue", "team": "north"}), NoTarget),
    ] {
        let mut rig = Rig::new("basic");
        rig.try_at(WOLF_CHEST).unwrap();
        rig.wait(1499);
        rig.play(
            json!([step, {"as": "host", "do": "game.set_team", "player": "blue", "team": null}]),
        );
        assert_eq!(rig.cancels(), [(1499, reason)]);
        assert_eq!(rig.try_at(WOLF_CHEST), Ok(2999));
        rig.wait(1499);
        assert_eq!(rig.journal(), []);
    }
}

#[test]
fn starting_again_neither_hurries_nor_restarts_a_running_fixation() {
    let mut rig = Rig::new("basic");
    for ms in 0..100 {
        assert_eq!(rig.try_at([50_000, 20_000 + ms, 750]), Ok(1500));
        rig.wait(15);
    }
    assert_eq!(rig.heard("red"), ["fixate_started", "fixate_completed"]);
}

#[test]
fn windows_and_smoke_are_set_for_each_tier() {
    let rules = json!({"window_extra_ms": 400, "tiers": {"registrar": {"window_extra_ms": 0, "smoke_blocks": false}}});
    let outcome = |tier, smoke| {
        let mut rig = Rig::with(tier, rules.clone());
        rig.scene().soldier("wolf").in_window = true;
        rig.scene().smoke = smoke;
        rig.try_at(WOLF_CHEST).ok()
    };
    assert_eq!([outcome("staff", false), outcome("staff", true)], [Some(1900), None]);
    assert_eq!([outcome("registrar", false), outcome("registrar", true)], [Some(1500); 2]);
}

#[test]
fn the_overlay_lasts_while_the_aim_stays_and_does_not_come_back() {
    let mut rig = Rig::new("basic");
    rig.identify("wolf");
    rig.try_at([50_000, 20_100, 900]).unwrap();
    rig.game.command("red", CancelFixation::new()).unwrap();
    rig.wait(60_000);
    assert!(rig.state().overlay.is_some());
    rig.scene().add("zebra", "blue", "scout", WOLF);
    assert_eq!(rig.state().overlay, None, "a name must not show over somebody else");
    rig.announce("zebra");
    rig.scene().soldiers.remove("zebra");
    assert_eq!(rig.state().overlay, None);

    rig.identify("wolf");
    rig.play(json!([
        {"as": "red", "do": "binoculars.aim", "at": [0, 0, 0]},
        {"as": "red", "do": "binoculars.aim", "at": WOLF_CHEST},
        {"as": "red", "get": "binoculars.state", "expect": {"overlay": null}},
    ]));
}

#[test]
fn an_ally_is_named_at_once_and_leaves_no_entry() {
    let mut rig = Rig::new("registrar");
    rig.scene().soldier("wolf").player = "pink".into();
    assert_eq!(rig.try_at(WOLF_CHEST), Err("no_target".into()));
    assert_eq!(
        rig.state().overlay,
        Some(Overlay { nickname: "WOLF".into(), ally: true, ..Overlay::default() })
    );
    rig.wait(5000);
    rig.game.command("red", Lower::new()).unwrap();
    assert_eq!((rig.state().overlay, rig.journal(), rig.heard("red")), (None, vec![], vec![]));
}

#[test]
fn only_completed_fixations_reach_the_host_and_nothing_reaches_other_players() {
    let mut rig = Rig::new("basic");
    rig.try_at(WOLF_CHEST).unwrap();
    rig.game.command("red", CancelFixation::new()).unwrap();
    rig.identify("wolf");
    assert_eq!(
        rig.heard("red"),
        ["fixate_started", "fixate_cancelled", "fixate_started", "fixate_completed"]
    );
    assert!(rig.heard("pink").is_empty() && rig.heard("blue").is_empty());
    rig.play(json!([
        {"as": "red", "get": "game.events", "kind": "binoculars.fixate_completed", "expect": [{"nickname": "WOLF", "identities": null}]},
        {"as": "host", "get": "game.events", "kind": "binoculars.", "expect": [{
            "kind": "binoculars.fixate_completed", "time_ms": 1500, "player": "red", "soldier": "hawk",
            "identities": {"observer_nickname": "HAWK", "target": "wolf", "target_player": "blue", "target_nickname": "WOLF"},
        }]},
    ]));
}

#[test]
fn a_jammed_target_shows_in_the_overlay_and_reaches_neither_the_journal_nor_the_map() {
    #[derive(Default)]
    struct Map(Vec<IdentifyArmy>);
    impl Module for Map {
        const ID: &'static str = "map";
        fn declare(module: &mut Declaration<'_, Self>) {
            module.on(|map, order: &IdentifyArmy, _| map.0.push(order.clone()));
        }
    }
    let mut rig = Rig::new("basic");
    let builder = mock(&rig.scene).module(BinocularsModule::default()).module(Map::default());
    rig.game = builder.load(rig.game.save().unwrap().as_str()).unwrap();
    let orders = |rig: &mut Rig| rig.game.act_on_module(|map: &mut Map, _| map.0.clone()).unwrap();
    rig.scene().soldier("wolf").army = Some("column".into());
    rig.scene().jammed = true;
    rig.identify("wolf");
    assert_eq!(rig.state().overlay.unwrap().nickname, "WOLF");
    assert_eq!((rig.journal(), orders(&mut rig)), (vec![], vec![]));
    rig.play(json!([
        {"as": "red", "get": "game.events", "kind": "binoculars.fixate_completed", "expect": [{"entry": null, "nickname": null}]},
        {"as": "host", "get": "game.events", "kind": "binoculars.", "expect": [{"identities": {"target": "wolf"}}]},
    ]));
    rig.scene().jammed = false;
    rig.identify("wolf");
    assert_eq!(orders(&mut rig), [IdentifyArmy::new("red".into(), "column".into())]);
}

#[test]
fn idle_binoculars_cost_nothing_in_48_hours_even_with_an_overlay() {
    let mut rig = Rig::new("basic");
    rig.identify("wolf");
    rig.scene().traces = 0;
    let steps = Arc::new(Mutex::new(0));
    let counter = steps.clone();
    rig.game.stream_progress(move |_, _| *counter.lock().unwrap() += 1);
    rig.wait(48 * 3_600_000);
    assert_eq!((rig.scene().traces, *steps.lock().unwrap()), (0, 1));
    assert!(rig.state().overlay.is_some());
}

#[test]
fn a_change_elsewhere_on_the_field_traces_nothing() {
    let mut rig = Rig::new("basic");
    rig.try_at(WOLF_CHEST).unwrap();
    rig.scene().traces = 0;
    rig.scene().add("far", "blue", "scout", [200_000, 30_000, 0]);
    rig.announce("far");
    rig.send(FieldChanged::Cover(FieldBox::new([331_000, 0, 0], [332_000, 50_000, 3000])));
    assert_eq!(rig.scene().traces, 0);
    rig.send(FieldChanged::Cover(FieldBox::new([200_000, 0, 0], [201_000, 50_000, 3000])));
    rig.send(FieldChanged::Everything);
    assert_eq!(rig.scene().traces, 2);
}

#[test]
fn neither_a_passer_by_nor_a_reload_brings_a_cancel_forward() {
    let mut rig = Rig::new("basic");
    rig.scene().place("hawk", [340_000, 20_000, 0]);
    rig.try_at(WOLF_CHEST).unwrap();
    rig.wait(730);
    rig.scene().weather = Weather::Fog;
    rig.scene().add("zebra", "blue", "scout", [200_000, 21_000, 0]);
    rig.announce("zebra");
    testing::assert_reloads(&mut rig.game);
    rig.wait(5000);
    assert_eq!(rig.cancels(), [(800, CancelReason::TooFar)]);
}

#[test]
fn a_player_acts_for_its_own_soldiers_only() {
    let mut rig = Rig::new("basic");
    rig.scene().add("owl", "red", "scout", [0; 3]);
    let refusal =
        |rig: &mut Rig| rig.game.command("red", Raise::new().soldier("wolf")).unwrap_err();
    let hidden = refusal(&mut rig);
    rig.scene().soldiers.remove("wolf");
    assert_eq!(hidden, refusal(&mut rig));
    rig.scene().soldier("owl").alive = false;
    rig.play(json!([
        {"as": "red", "do": "binoculars.raise", "expect_error": "bad_request"},
        {"as": "red", "do": "binoculars.raise", "soldier": "hawk"},
        {"as": "red", "do": "binoculars.raise", "soldier": "owl", "expect_error": "soldier_dead"},
        {"as": "pink", "do": "binoculars.raise", "expect_error": "not_found"},
        {"as": "pink", "get": "binoculars.state", "soldier": "hawk", "expect_error": "not_found"},
        {"as": "host", "get": "binoculars.state", "expect_error": "bad_request"},
    ]));
}
