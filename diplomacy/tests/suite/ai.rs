//! The AI answers and proposes from what it knows.

use serde_json::{Value, json};
use warfog_core::{
    Millis,
    contracts::{Army, Contact, Estimate, Garrison, Report, Snapshot},
    requests::EndTurn,
    testing::assert_reloads,
};
use warfog_diplomacy::{
    AiStance, DeclareWar, GetStance, PeaceAnswer, ProposePeace, ResolvePeace, codes,
};

use crate::table::{Table, war};

/// Red is an AI at war with blue, with 60 soldiers at home and 40 on the march.
fn against_ai(mut scenario: Value) -> Table {
    scenario["players"][0]["ai"] = true.into();
    let table = Table::new(scenario);
    table.facts().garrisons.insert("red", 60);
    table.facts().armies.push(Army::new("own", "red", [-5000, 0], 40));
    table
}

fn stance(table: &Table) -> AiStance {
    table.game.query("host", GetStance::new("red", "blue")).unwrap()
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
        let mut table = against_ai(war(points));
        assert_eq!(table.game.command("blue", ProposePeace::new("red")), Ok(answer));
        assert_eq!(table.relation("blue", "red").at_war, answer == PeaceAnswer::Refused);
        let told = ["host", "blue", "red"].map(|id| table.heard(id).contains(&"ai_decided".into()));
        assert_eq!(told, [true, false, false]);
    }
}

#[test]
fn it_counts_identified_contacts_and_reports_of_that_opponent_only() {
    let table = against_ai(war(-30));
    table.facts().contacts = vec![contact(None, 900), contact(Some("green"), 900)];
    table.facts().reports = vec![report("green", 900)];
    let summary = |table: &Table| {
        let AiStance { own_soldiers, known_soldiers, forces, accepts, .. } = stance(table);
        (own_soldiers, known_soldiers, forces, accepts)
    };
    assert_eq!(summary(&table), (100, 0, 0, false));
    table.facts().contacts.push(contact(Some("blue"), 25));
    assert_eq!(summary(&table), (100, 25, -12, false));
    table.facts().reports.extend([report("blue", 1), report("blue", 275)]);
    assert_eq!(summary(&table), (100, 300, 30, true));
}

#[test]
fn what_it_has_not_seen_changes_nothing() {
    let plain = stance(&against_ai(war(10)));
    let mut scenario = war(10);
    let weary = json!({"player": "blue", "opponent": "red", "points": 500});
    scenario["diplomacy"]["weariness"].as_array_mut().unwrap().push(weary);
    let table = against_ai(scenario);
    table.facts().garrisons.insert("blue", 9000);
    table.facts().armies.push(Army::new("hidden", "blue", [9000, 0], 9000));
    table.facts().modes.insert("blue", 2);
    assert_eq!(stance(&table), plain);
}

#[test]
fn it_keeps_its_treaties_and_distrusts_those_who_do_not() {
    let mut table = against_ai(war(60));
    assert_eq!(table.game.command("blue", ProposePeace::new("red")), Ok(PeaceAnswer::Accepted));
    let breach = |opponent| DeclareWar::new(opponent).break_treaty(true);
    assert_eq!(table.game.command("red", breach("blue")).unwrap_err().code, codes::TREATY_ACTIVE);
    table.game.command("blue", breach("red")).unwrap();
    let AiStance { weariness, distrust, score, accepts, .. } = stance(&table);
    assert_eq!((weariness, distrust, score, accepts), (30, -40, -10, false));
}

#[test]
fn it_proposes_from_level_2_under_a_government_that_feels_it() {
    for (mode, points, proposes) in [(1, 62, true), (2, 62, true), (2, 61, false), (0, 500, false)]
    {
        let mut table = against_ai(war(points));
        table.facts().modes.insert("red", mode);
        table.turns(1);
        assert_eq!(table.heard("blue") == ["peace_proposed"], proposes, "{mode} {points}");
    }
}

#[test]
fn in_its_turn_it_asks_each_human_in_order_and_then_finishes() {
    let weary = |opponent| json!({"player": "red", "opponent": opponent, "points": 70});
    let mut table = Table::new(json!({
        "players": [{"id": "blue"}, {"id": "red", "ai": true}, {"id": "green"}],
        "rules": {"game": {"pacing": "turns"}},
        "diplomacy": {"wars": [["red", "blue"], ["red", "green"]], "weariness": [weary("blue"), weary("green")]},
    }));
    table.facts().modes.insert("red", 1);
    table.game.command("blue", EndTurn::new()).unwrap();
    for (asked, accept) in [("blue", false), ("green", true)] {
        assert_eq!(table.clock(), (1, Some(asked.into())));
        assert_reloads(&mut table.game);
        table.game.command(asked, ResolvePeace::new("red", accept)).unwrap();
    }
    let started = |player| json!({"player": player, "turn": 1});
    table.play(json!([{"as": "host", "get": "game.events", "kind": "game.turn_started", "expect": (["blue", "red", "green"].map(started))}]));
    table.game.command("green", EndTurn::new()).unwrap();
    assert_eq!(table.clock(), (2, Some("blue".into())));
    assert_eq!(["blue", "green"].map(|id| table.relation(id, "red").at_war), [true, false]);
}
