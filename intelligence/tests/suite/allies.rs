use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use serde_json::{Value, json};
use warfog_core::{contracts::*, events::*, testing::*, *};
use warfog_intelligence::IntelligenceModule;

use crate::fixture::visibility;

/// Each has a tower of radius 2 on the row 0, ten cells from the next. While the flag holds, red
/// gives blue vision, and blue and green are allies. An army of green's stands beside blue's tower.
fn start(rules: Value) -> (Game, Arc<AtomicBool>) {
    let (mut treaties, holds) = (MockTreaties::new(), Arc::new(AtomicBool::new(true)));
    let linked = |pairs: &'static [(&str, &str)]| {
        let holds = holds.clone();
        move |player: &PlayerId| {
            let own = pairs
                .iter()
                .filter(|(it, _)| *it == player.as_str() && holds.load(Ordering::Relaxed));
            own.map(|(_, other)| PlayerId::from(*other)).collect()
        }
    };
    treaties.expect_vision_givers().returning(linked(&[("blue", "red")]));
    treaties.expect_allies_of().returning(linked(&[("blue", "green"), ("green", "blue")]));
    let towers = [("red", 500), ("blue", 10_500), ("green", 20_500), ("grey", -9500)];
    let towers = towers.map(|(id, x)| Landmark::new(id, SiteKind::Tower, [x, 500]).owner(id));
    let mut rules = json!({"intelligence": rules});
    rules["intelligence"]["tower_radius"] = 2.into();
    let players = json!([{"id": "red"}, {"id": "blue", "team": "a"}, {"id": "green"}, {"id": "grey", "team": "a"}]);
    let game = Game::builder()
        .module(IntelligenceModule::default())
        .provider::<dyn WorldMap>(mock_map(towers, |_| {
            vec![Army::new("guard", "green", [11_500, 500], 7)]
        }))
        .provider::<dyn Treaties>(Box::new(treaties))
        .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| {
            it.observe_until(fx.require(), step, fx)
        })
        .wire::<WatchEnded, dyn Intelligence>(|it, watch, fx| it.complete_recon(watch, fx))
        .start(&scenario(json!({"players": players, "rules": rules})));
    (game.unwrap(), holds)
}

#[test]
fn vision_goes_one_way_to_one_player_for_as_long_as_the_treaty_holds() {
    use Visibility::*;
    let (mut game, holds) = start(json!({"share_vision": true}));
    assert_reloads(&mut game);
    let reds_tower =
        |game: &Game| ["blue", "green", "grey"].map(|player| visibility(game, player, [500, 500]));
    assert_eq!(reds_tower(&game), [Observed, Unexplored, Unexplored]);
    assert_eq!(visibility(&game, "red", [10_500, 500]), Unexplored);
    holds.store(false, Ordering::Relaxed);
    game.act(|fx| fx.send(TreatyChanged::new("red", "blue"))).unwrap();
    game.advance_to(10_000).unwrap();
    assert_eq!(reds_tower(&game), [Explored, Unexplored, Unexplored]);
}

#[test]
fn an_allys_army_is_listed_and_is_no_contact_but_only_for_that_ally() {
    let (mut game, _) = start(json!({"share_vision": true}));
    let view =
        |contacts, allied| json!({"intelligence": {"contacts": contacts, "allied_armies": allied}});
    play(
        &mut game,
        json!([
            {"as": "blue", "get": "game.view", "expect": view(json!([]), json!([{"owner": "green", "at": [11_500, 500], "soldiers": 7}]))},
            {"as": "grey", "get": "game.view", "expect": view(json!([{"army": "guard"}]), json!([]))},
        ]),
    );
}

#[test]
fn allies_hear_of_an_attack_and_team_mates_do_under_their_rule() {
    for (rule, told) in [(false, [0, 1, 0]), (true, [0, 1, 1])] {
        let (mut game, _) = start(json!({"team_hears_of_attacks": rule}));
        let battle =
            BattleFought::new("blue".into(), "red".into(), Some("blue".into()), false, true);
        game.act(|fx| fx.publish(battle)).unwrap();
        let news = || requests::GetEvents::new().kind("intelligence.ally_attacked");
        assert_eq!(["red", "green", "grey"].map(|it| game.query(it, news()).unwrap().len()), told);
    }
}

#[test]
fn a_map_passes_on_sites_with_their_age_and_shows_nothing_more() {
    let (mut game, holds) = start(json!({"site_knowledge": "remembered"}));
    game.advance_to(20_000).unwrap();
    holds.store(false, Ordering::Relaxed);
    game.act(|fx| fx.send(TreatyChanged::new("red", "blue"))).unwrap();
    game.advance_to(100_000).unwrap();
    game.act(|fx| fx.send(LandmarkChanged::new("red", None))).unwrap();
    game.act(|fx| fx.send(ShareMap::new("blue", "grey"))).unwrap();
    assert_eq!(
        [500, 10_500].map(|x| visibility(&game, "grey", [x, 500])),
        [Visibility::Explored; 2]
    );
    play(
        &mut game,
        json!([
            {"as": "grey", "get": "intelligence.sites", "expect": [
                {"id": "blue", "source": "memory", "seen_ms": 100_000}, {"id": "grey"}, {"id": "red", "source": "memory", "seen_ms": 20_000}]},
            {"as": "grey", "get": "intelligence.contacts", "expect": []},
        ]),
    );
}

#[test]
fn a_report_keeps_its_age_and_origin_and_does_not_replace_a_newer_one() {
    let (mut game, _) = start(json!({}));
    for (time, player, soldiers) in [(10_000, "red", 5), (20_000, "grey", 9)] {
        game.advance_to(time).unwrap();
        let (target, seen) =
            (WatchTarget::Site("green".into()), Snapshot::new([("archer", soldiers)]));
        game.act(|fx| {
            fx.send(WatchEnded::new(player.into(), player.into(), target, 2, Some(seen)))
        })
        .unwrap();
    }
    for (from, to) in [("red", "blue"), ("blue", "grey"), ("red", "grey")] {
        game.act(|fx| fx.send(ShareReport::new(from, to, "green"))).unwrap();
    }
    assert_reloads(&mut game);
    play(
        &mut game,
        json!([{"as": "grey", "get": "intelligence.reports", "expect": [
        {"time_ms": 10_000, "origin": "red", "garrison": {"soldiers": 5}}, {"time_ms": 20_000, "garrison": {"soldiers": 9}}]}]),
    );
}
