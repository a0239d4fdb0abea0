use serde_json::{Value, json};
use warfog_core::{contracts::*, *};

use crate::board::*;

/// Red's warnings while an army goes from `from` to `to` in 100 s, past its town at [500, 500].
fn warnings(rules: Value, from: [i32; 2], to: [i32; 2]) -> Vec<Value> {
    let mut board = Board::new(rules);
    board.put_site(site("kiev", SiteKind::Settlement, "red", 0));
    let leg =
        Leg { from: from.into(), to: to.into(), starts_ms: 0.into(), ends_ms: 100_000.into() };
    board.put_army(Army::new("raid", "blue", from, 9).on_leg(leg, Millis::ZERO));
    board.game.advance_to(200_000).unwrap();
    let told = board.news().into_iter().filter(|it| it["kind"] == "intelligence.attack_warning");
    told.map(|it| json!([it["time_ms"], it["site"], it["arrives_ms"]])).collect()
}

#[test]
fn a_contact_that_heads_for_a_site_brings_one_warning_with_its_arrival() {
    let on = json!({"attack_warnings": true});
    assert_eq!(warnings(on.clone(), [7500, 500], [500, 500]), [json!([30_000, "kiev", 100_000])]);
    assert!(warnings(on, [7500, 500], [2500, 500]).is_empty());
    assert!(warnings(json!({}), [7500, 500], [500, 500]).is_empty());
}

#[test]
fn under_bearing_a_warning_does_not_tell_where_the_leg_ends() {
    let rules = json!({"attack_warnings": true, "contact_detail": "bearing"});
    let [attack, feint] = [[7500, 500], [9500, 2500]]
        .map(|[from, to]| warnings(rules.clone(), [from, 500], [to, 500]));
    assert_eq!(
        (attack, feint),
        (vec![json!([30_000, "kiev", 101_425])], vec![json!([60_000, "kiev", 131_425])])
    );
    assert!(warnings(rules, [3500, -3500], [7500, -3500]).is_empty());
}

#[test]
fn every_army_that_is_seen_on_its_way_to_a_site_is_announced_about_on_time() {
    for seed in 0..200 {
        let roll = Rolls::new("warnings").roll("from").number(seed);
        let from = [7900, roll.below(15_000) as i32 - 7500];
        let from = if roll.id("turned").chance(50) { [from[1], -from[0]] } else { from };
        for (detail, slack) in [("exact", 0), ("bearing", 10_000)] {
            let told = warnings(
                json!({"attack_warnings": true, "contact_detail": detail}),
                from,
                [500, 500],
            );
            assert_eq!(told.len(), 1, "{detail} from {from:?}");
            assert!(told[0][2].as_u64().unwrap().abs_diff(100_000) <= slack, "{told:?}");
        }
    }
}
