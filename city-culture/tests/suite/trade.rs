use serde_json::json;
use warfog_core::{
    Cell,
    contracts::{LuxuryLoan, MapShared, TransferGold, Visibility, Wealth},
};

use crate::fixture::*;

#[test]
fn a_lender_goes_without_its_last_source_and_cannot_lend_one_that_it_has_lost() {
    let facts =
        Facts::of(&[("kiev", "red", [0, 0]), ("tver", "blue", [9, 0]), ("ufa", "green", [0, 9])]);
    let section = json!({"deposits": [{"luxury": "furs", "at": [1500, 500]}], "nations": {"red": {"luxuries": ["furs"]}}});
    let mut it = Fixture::new(facts, section);
    let have_furs =
        |it: &Fixture| ["kiev", "tver", "ufa"].map(|city| it.city(city).luxuries == ["furs"]);
    assert_eq!(it.game.context().require::<dyn Wealth>().luxury_sources(&"red".into(), "furs"), 2);
    it.facts().loans.push(LuxuryLoan::new("red", "blue", "furs"));
    assert_eq!(have_furs(&it), [true, true, false]);
    it.facts().loans.push(LuxuryLoan::new("red", "green", "furs"));
    assert_eq!(have_furs(&it), [false, true, true]);
    it.play(json!([{"as": "host", "do": "city-culture.revoke_luxury", "player": "red", "luxury": "furs"}]));
    assert_eq!(have_furs(&it), [false, true, false]);
}

#[test]
fn gold_moves_only_if_it_is_there() {
    let mut it = Fixture::new(Facts::three_cities(), json!({"nations": {"red": {"treasury": 50}}}));
    for (to, amount) in [("blue", 30), ("blue", 21), ("nobody", 1)] {
        it.game.act(|fx| fx.send(TransferGold::new("red", to, amount))).unwrap();
    }
    let wealth = it.game.context().require::<dyn Wealth>();
    assert_eq!(["red", "blue"].map(|player| wealth.gold(&player.into())), [20, 30]);
}

#[test]
fn a_map_replaces_what_its_receiver_remembered_before_its_fog_was_reset() {
    let (mut facts, cell) = (Facts::three_cities(), Cell::new(9, 1));
    facts.sight = Some([(cell, Visibility::Explored)].into());
    let mut it = Fixture::new(facts, json!({}));
    it.raze("tver");
    let holder = |owner: Option<&str>| json!([{"as": "red", "get": "city-culture.territory", "at": [9500, 1500], "expect": {"owner": owner}}]);
    it.play(holder(Some("blue")));
    it.game.act(|fx| fx.send(MapShared::new("green", "red", vec![cell]))).unwrap();
    it.play(holder(None));
}
