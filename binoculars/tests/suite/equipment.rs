//! Loot, crafting, wear and repair.

use serde_json::json;
use warfog_binoculars::*;
use warfog_core::{Counts, testing};

use crate::fixture::{Fixture, HAWK, WOLF_CHEST};

#[test]
fn binoculars_wear_out_after_200_fixations_until_repaired() {
    let mut fixture = Fixture::new("basic");
    fixture.play(json!([{"as": "red", "do": "binoculars.repair", "expect_error": "not_worn"}]));
    fixture.try_start(WOLF_CHEST).unwrap();
    fixture.game.command("red", CancelFixation::new()).unwrap();
    (0..200).for_each(|_| fixture.identify("wolf"));
    assert_eq!(fixture.try_start(WOLF_CHEST), Err("worn_out".into()));
    fixture.game.command("host", GrantLoot::new("hawk").materials([("rags", 2)])).unwrap();
    let refusal = fixture.game.command("red", Repair::new()).unwrap_err();
    assert_eq!(
        (refusal.code, &refusal.details["missing"]),
        (codes::NOT_ENOUGH_MATERIALS, &json!({"grease": 1}))
    );
    fixture.game.command("host", GrantLoot::new("hawk").materials([("grease", 1)])).unwrap();
    fixture.game.command("red", Repair::new()).unwrap();
    assert_eq!(
        (fixture.state().binoculars.unwrap().wear, fixture.state().materials),
        (0, [("rags", 1)].into())
    );
    assert!(fixture.try_start(WOLF_CHEST).is_ok());
}

#[test]
fn engineers_and_the_rear_craft_staff_binoculars() {
    for role in ["engineer", "rear"] {
        let parts = json!({"materials": {"hawk": {"lenses": 3, "brass": 1, "leather_strap": 1}}});
        let mut fixture = Fixture::start(parts, json!({})).unwrap();
        fixture
            .play(json!([{"as": "red", "do": "binoculars.craft", "expect_error": "wrong_role"}]));
        fixture.facts().add("hawk", "red", role, HAWK);
        fixture.play(json!([
            {"as": "red", "do": "binoculars.craft", "tier": "registrar", "expect_error": "bad_request"},
            {"as": "red", "do": "binoculars.craft"},
            {"as": "red", "do": "binoculars.craft", "tier": "staff", "expect_error": "not_enough_materials"},
        ]));
        let state = fixture.state();
        assert_eq!(
            (state.binoculars.unwrap().tier, state.materials),
            ("staff".into(), [("lenses", 1)].into())
        );
    }
}

#[test]
fn loot_is_the_hosts_to_grant_and_never_makes_a_soldier_worse_off() {
    let mut fixture = Fixture::new("basic");
    fixture.try_start(WOLF_CHEST).unwrap();
    fixture.play(json!([
        {"as": "red", "do": "binoculars.grant_loot", "soldier": "hawk", "loot": "staff_crate", "expect_error": "forbidden"},
        {"as": "red", "do": "binoculars.equip", "soldier": "hawk", "tier": "staff", "expect_error": "forbidden"},
        {"as": "host", "do": "binoculars.grant_loot", "soldier": "hawk", "expect_error": "bad_request"},
        {"as": "host", "do": "binoculars.grant_loot", "soldier": "hawk", "loot": "gold", "expect_error": "bad_request"},
        {"as": "host", "do": "binoculars.grant_loot", "soldier": "hawk", "tier": "opera", "expect_error": "bad_request"},
        {"as": "host", "do": "binoculars.grant_loot", "soldier": "owl", "loot": "rear_supply", "expect_error": "not_found"},
        {"as": "host", "do": "binoculars.grant_loot", "soldier": "hawk", "loot": "rear_supply"},
        {"as": "red", "get": "binoculars.state", "expect": {"progress_percent": 0}},
        {"as": "host", "do": "binoculars.grant_loot", "soldier": "hawk", "loot": "staff_crate"},
        {"as": "host", "do": "binoculars.grant_loot", "soldier": "hawk", "loot": "recon_company", "materials": {"lenses": 5}},
        {"as": "red", "get": "binoculars.state", "expect": {"raised": false, "binoculars": {"tier": "registrar"}, "materials": {"lenses": 7, "rags": 1}}},
        {"as": "red", "get": "game.events", "kind": "binoculars.loot", "expect": [{"tier": null}, {"tier": "registrar"}, {"tier": null}]},
        {"as": "host", "do": "binoculars.equip", "soldier": "hawk"},
        {"as": "red", "do": "binoculars.raise", "expect_error": "no_binoculars"},
    ]));
}

#[test]
fn materials_are_bounded_in_amount_and_in_kinds() {
    let mut fixture = Fixture::new("basic");
    let mut grant = |materials: Counts| {
        fixture.game.command("host", GrantLoot::new("hawk").materials(materials))
    };
    for _ in 0..2 {
        grant((0..1000).map(|n| (format!("m{n}"), u64::MAX)).collect()).unwrap();
    }
    assert_eq!(grant([("more", 1)].into()).unwrap_err().code.as_str(), "too_large");
    assert_eq!(grant([("", 1)].into()).unwrap_err().code.as_str(), "bad_request");
    testing::assert_reloads(&mut fixture.game);
}

#[test]
fn a_player_can_read_what_crafting_needs() {
    Fixture::new("basic").play(json!([
        {"as": "host", "do": "game.set_rules", "rules": {"binoculars": {"recipes": {"basic": {"lenses": 1}}}}},
        {"as": "red", "get": "binoculars.rules", "expect": {
            "recipes": {"basic": {"lenses": 1}, "staff": {"lenses": 2}}, "craft_roles": ["engineer", "rear"],
        }},
    ]));
}
