//! Who is charged for what, and what comes of the points.

use serde_json::json;
use warfog_core::{
    Game,
    contracts::{Army, Diplomacy, Landmark, Sensors, SiteKind, WarMood},
    events::{BattleFought, SiteOwnerChanged},
    requests::GetView,
    testing::{self, assert_reloads},
};
use warfog_diplomacy::{DiplomacyModule, RecordWeariness, WearinessCause};

use crate::fixture::{Fixture, war};

#[test]
fn a_battle_charges_each_side_once_for_what_happened_to_it() {
    // Red attacks blue.
    for (won, defended, civilians, points) in [
        (true, true, [0, 0], [0, 2]),
        (false, true, [0, 0], [2, 2]),
        (true, false, [0, 0], [0, 0]),
        (true, false, [0, 40], [0, 1]),
        (false, true, [3, 5], [3, 3]),
    ] {
        let mut fixture = Fixture::new(war(0));
        let mut battle =
            BattleFought::new("x".into(), "red".into(), Some("blue".into()), won, defended);
        [battle.attacker_losses.civilians, battle.defender_losses.civilians] = civilians;
        fixture.game.act(|fx| fx.publish(battle)).unwrap();
        assert_eq!(fixture.points(), points, "won {won}, defended {defended}, {civilians:?}");
    }
}

#[test]
fn nobody_is_charged_for_a_fight_with_no_player() {
    let mut fixture = Fixture::new(war(0));
    for (attacker, defender) in [("red", None), ("barbarian", Some("red".into()))] {
        let battle = BattleFought::new("x".into(), attacker.into(), defender, false, true);
        fixture.game.act(|fx| fx.publish(battle)).unwrap();
    }
    assert_eq!(fixture.event_kinds("host"), [""; 0]);
}

#[test]
fn only_a_city_taken_by_force_is_a_lost_city() {
    for (kind, captured, size, points) in [
        (SiteKind::Settlement, true, 2, 17),
        (SiteKind::Settlement, true, 1, 16),
        (SiteKind::Settlement, false, 2, 0),
        (SiteKind::Castle, true, 2, 0),
    ] {
        let mut fixture = Fixture::new(war(0));
        fixture.facts().city_size = size;
        let site = Landmark::new("x", kind, [0, 0]).owner("red");
        let change = SiteOwnerChanged::new(site, Some("blue".into()), captured);
        fixture.game.act(|fx| fx.publish(change)).unwrap();
        assert_eq!(fixture.points(), [0, points]);
    }
}

#[test]
fn armies_decide_the_turn_step_and_the_journal_sums_up_its_runs() {
    let mut fixture = Fixture::new(war(40));
    let mut two_turns_with = |armies: &[(&str, i32)]| {
        fixture.facts().armies =
            armies.iter().map(|&(owner, x)| Army::new(owner, owner, [x, 0], 1)).collect();
        fixture.advance_turns(2);
        fixture.points()
    };
    assert_eq!(two_turns_with(&[("red", -1), ("green", -1), ("barbarian", 0)]), [38, 0]);
    assert_eq!(two_turns_with(&[("red", 0), ("red", 5000)]), [40, 0]);
    assert_eq!(two_turns_with(&[("blue", -1)]), [40, 2]);
    assert_eq!(two_turns_with(&[]), [38, 2]);
    fixture
        .game
        .command("host", RecordWeariness::new("red", "blue", WearinessCause::Pillaged))
        .unwrap();
    fixture.advance_turns(1);
    assert_reloads(&mut fixture.game);
    fixture.play(json!([{"as": "red", "get": "diplomacy.relation", "opponent": "blue", "expect": {"journal": [
        {"cause": "quiet_front", "points": -4, "count": 4, "turn": 2, "last_turn": 9},
        {"cause": "army_abroad", "points": 2, "count": 2, "turn": 4, "last_turn": 5},
        {"cause": "pillaged", "points": 1, "count": 1, "turn": 9},
        {"cause": "quiet_front", "points": -1, "count": 1, "turn": 10},
    ]}}]));
}

#[test]
fn the_journal_keeps_its_newest_lines() {
    let mut scenario = war(0);
    scenario["rules"] = json!({"diplomacy": {"journal_size": 2}});
    let mut fixture = Fixture::new(scenario);
    for cause in [WearinessCause::CityLost, WearinessCause::Bombarded, WearinessCause::Bombarded] {
        fixture.game.command("host", RecordWeariness::new("red", "blue", cause)).unwrap();
    }
    let relation = fixture.relation("red", "blue");
    let causes = Vec::from_iter(relation.journal.iter().map(|line| line.cause));
    assert_eq!((relation.points, causes), (19, vec![WearinessCause::Bombarded; 2]));
}

#[test]
fn war_mood_has_a_share_for_each_present_enemy() {
    let grudge =
        |opponent, points| json!({"player": "red", "opponent": opponent, "points": points});
    let fixture = Fixture::new(json!({
        "players": (["red", "a", "b", "c", "d", "e"].map(|id| json!({"id": id}))),
        "diplomacy": {
            "wars": (["a", "b", "c", "d"].map(|opponent| ["red", opponent])),
            "weariness": [grudge("a", 31), grudge("b", 121), grudge("c", -1), grudge("d", 30), grudge("e", 200)],
        },
    }));
    let mood =
        |mode| fixture.game.context().require::<dyn Diplomacy>().war_mood(&"red".into(), 11, mode);
    let expected = |weariness: &[(&str, u32)]| {
        WarMood::new(
            weariness.iter().map(|&(id, n)| (id.into(), n)).collect(),
            vec![("c".into(), 2)],
        )
    };
    assert_eq!(mood(0), expected(&[]));
    assert_eq!(mood(1), expected(&[("a", 2), ("b", 11)]));
    assert_eq!(mood(2), expected(&[("a", 5), ("b", 11)]));
}

#[test]
fn a_revolution_is_checked_after_the_points_move_and_only_at_war() {
    let revolts = |mode, points, at_war: bool| {
        let mut scenario = war(points);
        scenario["diplomacy"]["wars"] = json!(Vec::from_iter(at_war.then_some(["red", "blue"])));
        let mut fixture = Fixture::new(scenario);
        fixture.facts().modes.insert("red", mode);
        fixture.advance_turns(1);
        fixture.facts().revolts.clone()
    };
    assert_eq!(revolts(2, 92, true), ["red"]);
    for (mode, points, at_war) in [(2, 91, true), (1, 500, true), (0, 500, true), (2, 500, false)] {
        assert_eq!(revolts(mode, points, at_war), [""; 0], "{mode} {points} {at_war}");
    }
}

#[test]
fn the_other_sides_points_show_in_nothing() {
    let red_gets = |blue_points: i64| {
        let mut fixture = Fixture::new(json!({
            "players": [{"id": "red"}, {"id": "blue"}],
            "diplomacy": {"weariness": [{"player": "blue", "opponent": "red", "points": blue_points}]},
        }));
        fixture
            .game
            .command("host", RecordWeariness::new("red", "blue", WearinessCause::UnitAttacked))
            .unwrap();
        [1, 1, 1, 40].map(|turns| {
            fixture.advance_turns(turns);
            let view = serde_json::to_string(&fixture.game.query("red", GetView::new())).unwrap();
            (view, fixture.relation("red", "blue"), fixture.event_kinds("red"))
        })
    };
    assert_eq!(red_gets(0), red_gets(95));
}

#[test]
fn a_pair_that_has_nothing_left_is_forgotten() {
    let mut fixture = Fixture::new(war(0));
    let before = fixture.game.hash().modules["diplomacy"].clone();
    fixture
        .game
        .command("host", RecordWeariness::new("red", "green", WearinessCause::UnitAttacked))
        .unwrap();
    fixture.advance_turns(1);
    assert_ne!(fixture.game.hash().modules["diplomacy"], before);
    fixture.advance_turns(1);
    assert_eq!(fixture.game.hash().modules["diplomacy"], before);
}

#[test]
fn it_works_with_no_neighbour_at_all() {
    let mut scenario = war(50);
    scenario["players"][0]["ai"] = true.into();
    let builder = Game::builder().module(DiplomacyModule::default());
    testing::play(
        &mut builder.start(&testing::scenario(scenario)).unwrap(),
        json!([
            {"as": "host", "do": "diplomacy.record", "player": "red", "opponent": "blue", "kind": "city_lost", "size": 1},
            {"as": "host", "do": "game.advance", "by_ms": 300_000},
            {"as": "red", "get": "diplomacy.relation", "opponent": "blue", "expect": {"points": 65, "level": 2}},
            {"as": "blue", "do": "diplomacy.propose_peace", "opponent": "red", "expect": "accepted"},
        ]),
    );
}

#[test]
fn battles_at_one_site_charge_its_defender_once_a_turn_for_each_opponent() {
    let mut fixture = Fixture::new(war(0));
    let attack = |fixture: &mut Fixture, attacker: &str, site: &str| {
        let mut battle =
            BattleFought::new(site.into(), attacker.into(), Some("blue".into()), false, true);
        battle.defender_losses.civilians = 1;
        fixture.game.act(|fx| fx.publish(battle)).unwrap();
        assert_reloads(&mut fixture.game);
        fixture.relation("blue", attacker).points
    };
    let waves = [("red", "x"), ("red", "x"), ("red", "y"), ("green", "x"), ("red", "y")];
    assert_eq!(waves.map(|(attacker, site)| attack(&mut fixture, attacker, site)), [3, 3, 6, 3, 6]);
    assert_eq!(fixture.points()[0], 8, "the attacker pays for each of its defeats");
    fixture.advance_turns(1);
    assert_eq!(attack(&mut fixture, "red", "x"), 9);
}

#[test]
fn an_invader_with_stealth_does_not_show_in_the_points_of_the_invaded() {
    let points = [None, Some(1), Some(0)].map(|stealth| {
        let mut fixture = Fixture::new(war(40));
        let invader =
            |level| Army::new("spy", "blue", [-500, 0], 1).sensors(Sensors::new().stealth(level));
        fixture.facts().armies.extend(stealth.map(invader));
        fixture.advance_turns(3);
        fixture.points()[0]
    });
    assert_eq!(points, [37, 37, 40]);
}
