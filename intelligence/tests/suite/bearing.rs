//! What a contact gives away: under `bearing`, under `masked`, and when its army changes hands.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use warfog_core::{contracts::*, events::IdentifyArmy, requests::*, testing::*, *};

use crate::fixture::*;

fn bearing() -> Value {
    json!({"contact_detail": "bearing", "estimate": "masked", "identify_percent": 0})
}

#[test]
fn a_contact_shows_its_cell_and_the_next_in_its_direction() {
    for (to, next) in [
        ([20_000, 7000], [1, 0]),
        ([20_000, 12_000], [1, 1]),
        ([1790, -20_000], [0, -1]),
        ([-9000, 9000], [-1, 1]),
        ([1801, 2100], [1, 0]),
        ([1800, 2100], [0, 0]),
    ] {
        let leg = Leg {
            from: [1800, 2100].into(),
            to: to.into(),
            starts_ms: 0.into(),
            ends_ms: 900_000.into(),
        };
        let game = start(1, bearing(), move |ms| {
            vec![Army::new("a", "blue", [0, 0], 9).on_leg(leg, ms.into())]
        });
        let Contact { at, to, .. } = contacts(&game)[0];
        assert_eq!(
            [at, to],
            [[1500, 2500], [1500 + 1000 * next[0], 2500 + 1000 * next[1]]].map(MapPoint::from)
        );
    }
}

#[test]
fn each_observation_has_a_new_id_and_leaves_the_last_marker_alone() {
    let mut game = start(1, bearing(), there_and_back);
    for time in [100_000, 200_000, 300_000] {
        game.advance_to(time).unwrap();
        assert_reloads(&mut game);
    }
    game.act(|fx| fx.send(IdentifyArmy::new("red".into(), "column".into()))).unwrap();
    let [marker, open] = <[Contact; 2]>::try_from(contacts(&game)).unwrap();
    assert!(marker.army != open.army && !marker.visible && open.visible);
    assert_eq!([&marker.owner, &open.owner], [&None, &Some("blue".into())]);
    assert_eq!(
        [&marker.event_id, &open.event_id],
        [&format!("{}#1", marker.army), &format!("{}#1", open.army)]
    );
    let sent = json!([
        game.query("red", GetView::new()).unwrap(),
        game.query("red", GetEvents::new()).unwrap()
    ]);
    assert!(!sent.to_string().contains("column"));
}

#[test]
fn the_order_of_contacts_and_events_does_not_follow_the_true_ids() {
    let firsts = BTreeSet::from_iter((0..20).map(|seed| {
        let armies = |_| {
            vec![Army::new("a", "blue", [1500, 500], 1), Army::new("b", "blue", [2500, 500], 1)]
        };
        let game = start(seed, bearing(), armies);
        let first = game.query("red", GetEvents::new()).unwrap()[0].fields()["at"][0].as_i64();
        assert_eq!(first, Some(contacts(&game)[0].at.x.into()));
        first
    }));
    assert_eq!(firsts.len(), 2);
}

#[test]
fn any_number_of_looks_under_masked_gives_one_window() {
    for seed in 0..20 {
        let blinks =
            |ms| vec![Army::new("a", "blue", [if ms % 20_000 == 0 { 500 } else { 9500 }, 500], 50)];
        let mut game = start(seed, json!({"estimate": "masked"}), blinks);
        game.advance_to(1_000_000).unwrap();
        let looks = game.query("red", GetEvents::new().kind("intelligence.army_spotted")).unwrap();
        let windows = BTreeSet::from_iter(
            looks.iter().map(|it| ["min", "max"].map(|key| it.fields()[key].as_u64())),
        );
        assert_eq!((looks.len(), windows.len()), (51, 1));
    }
}

#[test]
fn an_army_that_changes_hands_is_a_new_observation_even_across_a_reload() {
    for (identify_percent, owners) in [(0, [None, None]), (100, [Some("blue"), Some("khan")])] {
        let turns =
            |ms| vec![Army::new("a", if ms < 20_000 { "blue" } else { "khan" }, [1500, 500], 50)];
        let mut game = start(1, json!({"identify_percent": identify_percent}), turns);
        for (number, owner) in (1..).zip(owners) {
            game.advance_to(10_000 * number).unwrap();
            assert_reloads(&mut game);
            let [contact] = <[Contact; 1]>::try_from(contacts(&game)).unwrap();
            assert_eq!(
                (contact.event_id, contact.owner),
                (format!("a#{number}"), owner.map(Into::into))
            );
        }
        assert!(event_lines(&game).contains(&"20 contact a#1".into()));
    }
}

#[test]
fn a_change_of_detail_ends_the_observations_that_are_open() {
    let mut game = start(1, json!({}), |_| vec![Army::new("a", "blue", [1234, 500], 50)]);
    play(
        &mut game,
        json!([
            {"as": "host", "do": "game.set_rules", "rules": {"intelligence": bearing()}},
            {"as": "host", "do": "game.advance", "by_ms": 10_000},
            {"as": "red", "get": "intelligence.contacts", "expect": [{"army": "a", "visible": false}, {"at": [1500, 500], "visible": true}]},
        ]),
    );
}

#[test]
fn an_army_that_steps_in_and_out_of_sight_is_counted_once() {
    let blinks =
        |ms| vec![Army::new("a", "blue", [if ms % 20_000 == 0 { 500 } else { 9500 }, 500], 1)];
    let mut game = start(1, json!({"contact_detail": "bearing", "identify_percent": 100}), blinks);
    game.advance_to(200_000).unwrap();
    let known =
        game.context().require::<dyn KnownForces>().in_armies(&"red".into(), &"blue".into());
    assert_eq!((contacts(&game).len(), known), (11, 1));
}
