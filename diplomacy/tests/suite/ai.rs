//! The AI answers and proposes from what it knows.

use serde_json::{Value, json};
use warfog_core::{
    Game, Millis,
    contracts::*,
    events::BattleFought,
    requests::EndTurn,
    testing::{assert_reloads, mock_map, scenario},
};
use warfog_diplomacy::{
    AiStance, DeclareWar, DiplomacyModule, GetStance, PeaceAnswer, ProposePeace, ResolvePeace,
    codes,
};

use crate::fixture::{Fixture, war};

/// Red is an AI at war with blue, with 60 soldiers at home and 40 on the march.
fn against_ai(mut scenario: Value) -> Fixture {
    scenario["players"][0]["ai"] = true.into();
    let fixture = Fixture::new(scenario);
    fixture.facts().garrisons.insert("red", 60);
    fixture.facts().armies.push(Army::new("own", "red", [-5000, 0], 40));
    fixture
}

fn stance(fixture: &Fixture) -> AiStance {
    fixture.game.query("host", GetStance::new("red", "blue")).unwrap()
}

fn contact(owner: Option<&str>, soldiers: u64) -> Contact {
    let size = Estimate { min: soldiers - 10, max: soldiers + 10 };
    let mut contact = Contact::new("seen".into(), 1, [0, 0].into(), size, Millis::ZERO);
    (contact.identified, contact.owner) = (owner.is_some(), owner.map(Into::into));
    contact
}

fn report(target: &str, soldiers: u64) -> Report {
    let garrison = Garrison::from(&Snapshot::new([("spearman", soldiers)]));
    Report::new("recon".into(), target.into(), 2, Millis::ZERO, garrison)
}

#[test]
fn it_answers_at_once_and_tells_only_the_host_why() {
    for (points, answer) in [(0, PeaceAnswer::Accepted), (-1, PeaceAnswer::Refused)] {
        let mut fixture = against_ai(war(points));
        assert_eq!(fixture.game.command("blue", ProposePeace::new("red")), Ok(answer));
        assert_eq!(fixture.relation("blue", "red").at_war, answer == PeaceAnswer::Refused);
        let told = ["host", "blue", "red"]
            .map(|id| fixture.event_kinds(id).contains(&"ai_decided".into()));
        assert_eq!(told, [true, false, false]);
    }
}

#[test]
fn it_counts_identified_contacts_and_reports_of_that_opponent_only() {
    let fixture = against_ai(war(-30));
    fixture.facts().contacts = vec![contact(None, 900), contact(Some("green"), 900)];
    fixture.facts().reports = vec![report("green", 900)];
    let summary = |fixture: &Fixture| {
        let AiStance { own_soldiers, known_soldiers, forces, accepts, .. } = stance(fixture);
        (own_soldiers, known_soldiers, forces, accepts)
    };
    assert_eq!(summary(&fixture), (100, 0, 0, false));
    fixture.facts().contacts.push(contact(Some("blue"), 25));
    assert_eq!(summary(&fixture), (100, 25, -12, false));
    fixture.facts().reports.extend([report("blue", 1), report("blue", 275)]);
    assert_eq!(summary(&fixture), (100, 300, 30, true));
}

#[test]
fn it_counts_a_report_for_the_owner_that_it_remembers() {
    let fixture = against_ai(war(0));
    fixture.facts().reports = vec![report("blue", 7), report("lost", 300)];
    assert_eq!(stance(&fixture).known_soldiers, 7);
    let lost = Landmark::new("lost", SiteKind::Castle, [0, 0]).owner("blue");
    fixture.facts().remembered = Some(vec![lost]);
    assert_eq!(stance(&fixture).known_soldiers, 300);
}

#[test]
fn what_it_has_not_seen_changes_nothing() {
    let plain = stance(&against_ai(war(10)));
    let mut scenario = war(10);
    let weary = json!({"player": "blue", "opponent": "red", "points": 500});
    scenario["diplomacy"]["weariness"].as_array_mut().unwrap().push(weary);
    let fixture = against_ai(scenario);
    fixture.facts().garrisons.insert("blue", 9000);
    fixture.facts().armies.push(Army::new("hidden", "blue", [9000, 0], 9000));
    fixture.facts().modes.insert("blue", 2);
    assert_eq!(stance(&fixture), plain);
}

#[test]
fn it_keeps_its_treaties_and_distrusts_those_who_do_not() {
    let mut fixture = against_ai(war(60));
    assert_eq!(fixture.game.command("blue", ProposePeace::new("red")), Ok(PeaceAnswer::Accepted));
    let breach = |opponent| DeclareWar::new(opponent).break_treaty(true);
    assert_eq!(fixture.game.command("red", breach("blue")).unwrap_err().code, codes::TREATY_ACTIVE);
    fixture.game.command("blue", breach("red")).unwrap();
    let AiStance { weariness, distrust, score, accepts, .. } = stance(&fixture);
    assert_eq!((weariness, distrust, score, accepts), (30, -40, -10, false));
}

#[test]
fn it_proposes_from_level_2_under_a_government_that_it_affects() {
    for (mode, points, proposes) in [(1, 62, true), (2, 62, true), (2, 61, false), (0, 500, false)]
    {
        let mut fixture = against_ai(war(points));
        fixture.facts().modes.insert("red", mode);
        fixture.advance_turns(1);
        assert_eq!(fixture.event_kinds("blue") == ["peace_proposed"], proposes, "{mode} {points}");
    }
}

#[test]
fn in_its_turn_it_asks_each_human_in_order_and_then_finishes() {
    let weary = |opponent| json!({"player": "red", "opponent": opponent, "points": 70});
    let mut fixture = Fixture::new(json!({
        "players": [{"id": "blue"}, {"id": "red", "ai": true}, {"id": "green"}],
        "rules": {"game": {"pacing": "turns"}},
        "diplomacy": {"wars": [["red", "blue"], ["red", "green"]], "weariness": [weary("blue"), weary("green")]},
    }));
    fixture.facts().modes.insert("red", 1);
    fixture.game.command("blue", EndTurn::new()).unwrap();
    for (asked, accept) in [("blue", false), ("green", true)] {
        assert_eq!(fixture.clock(), (1, Some(asked.into())));
        assert_reloads(&mut fixture.game);
        fixture.game.command(asked, ResolvePeace::new("red", accept)).unwrap();
    }
    let started = |player| json!({"player": player, "turn": 1});
    fixture.play(json!([{"as": "host", "get": "game.events", "kind": "game.turn_started", "expect": (["blue", "red", "green"].map(started))}]));
    fixture.game.command("green", EndTurn::new()).unwrap();
    assert_eq!(fixture.clock(), (2, Some("blue".into())));
    assert_eq!(["blue", "green"].map(|id| fixture.relation(id, "red").at_war), [true, false]);
}

#[test]
fn it_accepts_every_peace_that_it_would_offer() {
    for (mode, points) in [0, 1, 2].into_iter().flat_map(|mode| [60, 61, 130].map(|it| (mode, it)))
    {
        let mut scenario = war(points);
        scenario["rules"] = json!({"diplomacy": {"ai": {"accept_from": 1000}}});
        let fixture = against_ai(scenario);
        fixture.facts().modes.insert("red", mode);
        assert_eq!(stance(&fixture).accepts, mode > 0 && points > 60, "{mode} {points}");
    }
}

#[test]
fn after_a_refusal_it_waits_five_turns_but_not_into_the_next_war() {
    let mut fixture = against_ai(war(500));
    fixture.facts().modes.insert("red", 1);
    let mut asked = Vec::new();
    for turn in 2..=14 {
        fixture.advance_turns(1);
        if fixture.game.command("blue", ResolvePeace::new("red", false)).is_ok() {
            asked.push(turn);
        }
        if turn == 8 {
            fixture.game.command("blue", ProposePeace::new("red")).unwrap();
            fixture.game.command("blue", DeclareWar::new("red").break_treaty(true)).unwrap();
        }
        assert_reloads(&mut fixture.game);
    }
    assert_eq!(asked, [2, 7, 9, 14]);
}

#[test]
fn it_takes_an_unseen_enemy_to_be_as_strong_as_all_that_it_has_lost_to_it() {
    let mut fixture = against_ai(war(-30));
    for (lost, known, accepts) in [(100, 0, false), (200, 300, true)] {
        let mut battle =
            BattleFought::new("x".into(), "blue".into(), Some("red".into()), true, false);
        battle.defender_losses.troops = [("spearman", lost)].into();
        fixture.game.act(|fx| fx.publish(battle)).unwrap();
        assert_reloads(&mut fixture.game);
        assert_eq!((stance(&fixture).known_soldiers, stance(&fixture).accepts), (known, accepts));
    }
}

#[test]
fn it_counts_what_a_provider_of_known_forces_tells_it() {
    let (mut known, mut sites) = (MockKnownForces::new(), MockSites::new());
    known.expect_in_armies().return_const(7u64);
    known.expect_in_garrison().returning(|_, _, soldiers, _| soldiers.unwrap() / 10 * 10);
    sites.expect_garrison_size().return_const(44u64);
    let town = Landmark::new("tver", SiteKind::Settlement, [0, 0]).owner("blue");
    let game = Game::builder()
        .module(DiplomacyModule::default())
        .provider::<dyn WorldMap>(mock_map([town], |_| Vec::new()))
        .provider::<dyn Sites>(Box::new(sites))
        .provider::<dyn KnownForces>(Box::new(known))
        .start(&scenario(war(0)))
        .unwrap();
    assert_eq!(game.query("host", GetStance::new("red", "blue")).unwrap().known_soldiers, 47);
}
