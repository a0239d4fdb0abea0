//! Sweeps of what a player who tries can do with all modules. `scenarios/opponent-*.json` has one
//! case of each kind.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use warfog::{
    Game,
    intelligence::{GetContacts, GetForecast, GetReports, GetSite, KnownGarrison},
    requests::GetDigest,
};
use warfog_core::testing::{assert_reloads, play};
use warfog_tests::start;

fn town(id: &str, owner: &str, at: [i32; 2], spearmen: u64) -> Value {
    json!({"id": id, "kind": "settlement", "at": at, "owner": owner, "garrison": {"spearman": spearmen}, "resources": {"gold": 500}})
}

/// Red and pink are a team, and red is at war with blue. Blue's `b` is ten cells east of red's `a`.
fn scenario(seed: u64, preset: &str, blue: u64) -> Value {
    json!({
        "seed": seed, "preset": preset,
        "players": [{"id": "red", "team": "t"}, {"id": "pink", "team": "t"}, {"id": "blue"}, {"id": "green"}],
        "world": {"sites": [
            town("a", "red", [500, 500], 50_000), town("b", "blue", [10_500, 500], blue),
            town("p", "pink", [10_500, 10_500], 100), town("far", "blue", [-25_500, 25_500], 0),
            town("g", "green", [25_500, -25_500], 0),
        ]},
        "diplomacy": {"wars": [["red", "blue"]]},
    })
}

fn march(player: &str, [from, to]: [&str; 2], purpose: &str, spearmen: u64) -> Value {
    json!({"as": player, "do": "world.march", "from": from, "to": to, "purpose": purpose, "troops": {"spearman": spearmen}})
}

fn recon(player: &str, from: &str, target: &str) -> Value {
    json!({"as": player, "do": "intelligence.recon", "from": from, "target": target, "level": 3, "troops": {"spearman": 1}})
}

fn wait(ms: u64) -> Value {
    json!({"as": "host", "do": "game.advance", "by_ms": ms})
}

/// Where red's knowledge of `b` comes from, its head count, and whether the report is shown.
fn known(game: &mut Game) -> Value {
    assert_reloads(game);
    let site = game.query("red", GetSite::new("b")).unwrap();
    json!([site.source, json!(site.garrison)["soldiers"], site.report.is_some()])
}

#[test]
fn allies_and_reports_all_get_the_same_masked_windows() {
    for seed in 0..10 {
        let (mut game, mut windows) = (start(scenario(seed, "competitive", 500)), BTreeSet::new());
        let rules = json!({"intelligence": {"counter_recon_percent": [0, 0]}});
        play(&mut game, json!([{"as": "host", "do": "game.set_rules", "rules": rules}]));
        for (player, from) in [("red", "a"), ("pink", "p")].repeat(3) {
            play(&mut game, json!([recon(player, from, "b"), wait(400_000)]));
            let Some(KnownGarrison::Estimate(size)) =
                game.query(player, GetSite::new("b")).unwrap().garrison
            else {
                panic!()
            };
            play(&mut game, json!([wait(1_500_000)]));
            let report = game.query(player, GetReports::new()).unwrap().pop().unwrap();
            windows.insert(json!([size, report.resources]).to_string());
        }
        assert_eq!(windows.len(), 1, "{windows:?}");
    }
}

#[test]
fn a_battle_report_outlasts_passing_scouts_sign_ups_and_lone_attackers() {
    let floods: [&dyn Fn(u64) -> Value; 3] = [
        &|_| march("red", ["a", "b"], "scout", 1),
        &|number| json!({"as": "host", "do": "game.add_player", "id": format!("new{number}")}),
        &|_| json!({"as": "red", "do": "world.march", "from": "a", "to": "b", "purpose": "attack", "troops": {"worker": 1}}),
    ];
    for flood in floods {
        let mut scenario = scenario(7, "classic", 5000);
        scenario["world"]["sites"][0]["garrison"]["worker"] = 300.into();
        scenario["rules"] = json!({"game": {"inbox_size": 100, "notable_size": 5}});
        let mut game = start(scenario);
        play(&mut game, json!([march("red", ["a", "b"], "attack", 100), wait(300_000)]));
        play(&mut game, (0..300).map(flood).chain([wait(600_000)]).collect());
        assert_reloads(&mut game);
        let digest = game.query("blue", GetDigest::new()).unwrap();
        let notable =
            Vec::from_iter(digest.notable.iter().map(|entry| (entry.kind(), entry.time().get())));
        assert_eq!(notable, [("world.defence_ended", 300_000)]);
        assert!(digest.not_kept > 0 && digest.routine.values().sum::<u64>() == 100);
    }
}

#[test]
fn after_its_own_battle_a_player_knows_what_the_survivors_could_tell() {
    let mut outcomes = BTreeSet::new();
    for (seed, retreat_percent) in (0..16).flat_map(|seed| [(seed, 0), (seed, 30)]) {
        let mut scenario = scenario(seed, "classic", 100);
        scenario["rules"] = json!({"world": {"retreat_percent": retreat_percent}});
        let mut game = start(scenario);
        play(
            &mut game,
            json!([
                recon("red", "a", "b"),
                wait(1_800_000),
                march("red", ["a", "b"], "attack", 120),
                wait(600_000)
            ]),
        );
        let left = play(&mut game, json!([{"as": "blue", "get": "world.sites"}]))[0]["garrison"]["soldiers"].clone();
        let has_survivors = left == 0 || retreat_percent > 0;
        assert_eq!(
            known(&mut game),
            if has_survivors {
                json!(["battle", left, false])
            } else {
                json!(["report", 100, true])
            }
        );
        let forecast = game.query("red", GetForecast::new("b", [("spearman", 60)])).unwrap();
        outcomes.insert((forecast.win_percent, forecast.loot.is_some()));

        // A new report counts again, and a lost attack shows that a beaten site is manned again.
        play(
            &mut game,
            json!([{"as": "host", "do": "world.set_garrison", "site": "b", "troops": {"spearman": 900}}]),
        );
        if left == 0 {
            play(&mut game, json!([march("red", ["a", "b"], "attack", 1), wait(600_000)]));
            assert_eq!(known(&mut game), json!(["unknown", null, false]));
        }
        play(&mut game, json!([recon("red", "a", "b"), wait(1_800_000)]));
        let now = play(&mut game, json!([{"as": "blue", "get": "world.sites"}]));
        assert_eq!(known(&mut game), json!(["report", now[0]["garrison"]["soldiers"], true]));
    }
    assert_eq!(outcomes, [(Some(20), true), (Some(50), true), (Some(100), false)].into());
}

#[test]
fn a_report_says_nothing_once_its_site_has_had_another_owner() {
    let owner = |owner: Option<&str>| json!({"as": "host", "do": "world.set_owner", "site": "b", "owner": owner});
    let mut founding = town("b", "blue", [10_500, 500], 7);
    (founding["as"], founding["do"]) = ("host".into(), "world.add_site".into());
    for steps in [
        json!([owner(Some("green"))]),
        json!([owner(None)]),
        json!([owner(Some("red")), owner(Some("blue"))]),
        json!([{"as": "host", "do": "world.raze", "site": "b"}, founding]),
    ] {
        let mut game = start(scenario(7, "classic", 100));
        play(&mut game, json!([recon("red", "a", "b"), wait(1_800_000)]));
        play(&mut game, steps);
        assert_eq!(known(&mut game), json!(["unknown", null, false]));
        play(
            &mut game,
            json!([
                {"as": "red", "get": "intelligence.forecast", "site": "b", "troops": {"spearman": 9}, "expect": {"win_percent": null}},
                {"as": "host", "get": "diplomacy.stance", "player": "red", "opponent": "green", "expect": {"known_soldiers": 0}},
                {"as": "red", "get": "intelligence.reports", "expect": [{"target": "b"}]},
            ]),
        );
    }
}

#[test]
fn an_ai_counts_a_garrison_in_sight_and_a_beaten_one_makes_peace_whatever_it_sees() {
    for (seed, preset, x) in (0..4).flat_map(|seed| {
        [(seed, "classic", 14_500), (seed, "competitive", 14_500), (seed, "classic", 30_500)]
    }) {
        let mut scenario = scenario(seed, preset, 100);
        (scenario["players"][2]["ai"], scenario["diplomacy"]["wars"]) = (true.into(), json!([]));
        scenario["world"]["sites"][3]["at"] = json!([x, 500]);
        let (mut game, mut attack) = (start(scenario), march("red", ["a", "b"], "attack", 5000));
        attack["capture"] = true.into();
        let offer = |answer| json!({"as": "red", "do": "diplomacy.propose_peace", "opponent": "blue", "expect": answer});
        let stance = play(
            &mut game,
            json!([
                {"as": "red", "do": "diplomacy.declare_war", "opponent": "blue"}, offer("refused"), attack, wait(1_200_000),
                {"as": "host", "get": "diplomacy.stance", "player": "blue", "opponent": "red"},
            ]),
        );
        let known = stance["known_soldiers"].as_u64().unwrap();
        assert!(if x == 14_500 { (3900..6300).contains(&known) } else { known == 100 }, "{known}");
        play(&mut game, json!([offer("accepted")]));
    }
}

#[test]
fn under_bearing_scouts_are_sent_by_the_id_of_a_contact_and_never_learn_the_true_one() {
    for seed in 0..5 {
        let mut game = start(scenario(seed, "competitive", 100));
        let mut passing = march("blue", ["b", "b"], "scout", 50);
        passing["to"] = json!([-30_500, 1500 + 300 * seed]);
        let army = play(&mut game, json!([passing]))["march"].as_str().unwrap().to_owned();
        play(&mut game, json!([wait(200_000)]));
        let known_as = game.query("red", GetContacts::new()).unwrap()[0].army.to_string();
        let mut by_true_id = recon("red", "a", &army);
        by_true_id["expect_error"] = "not_found".into();
        play(&mut game, json!([by_true_id, recon("red", "a", &known_as), wait(200_000)]));
        assert_reloads(&mut game);
        play(
            &mut game,
            json!([wait(900_000), {"as": "red", "get": "intelligence.reports", "expect": [{"target": known_as, "garrison": {"soldiers": 50}}]}]),
        );
        for query in ["game.view", "game.events"] {
            assert!(
                !play(&mut game, json!([{"as": "red", "get": query}])).to_string().contains(&army)
            );
        }
    }
}

#[test]
fn a_stream_of_lone_raiders_does_not_displace_news() {
    let mut scenario = scenario(1, "classic", 0);
    scenario["rules"] = json!({"game": {"notable_size": 3}});
    let mut game = start(scenario);
    play(&mut game, json!([recon("red", "a", "b"), wait(1_800_000)]));
    let before = game.query("blue", GetDigest::new()).unwrap().notable;
    for _ in 0..20 {
        play(&mut game, json!([march("red", ["a", "b"], "attack", 1), wait(300_000)]));
    }
    let after = game.query("blue", GetDigest::new()).unwrap();
    assert_eq!((json!(after.notable), after.routine["world.defence_ended"]), (json!(before), 20));
}

#[test]
fn an_army_that_could_not_have_lost_by_the_report_proves_it_wrong() {
    let mut game = start(scenario(1, "classic", 1));
    let reinforced = json!({"as": "host", "do": "world.set_garrison", "site": "b", "troops": {"spearman": 900_000}});
    play(&mut game, json!([recon("red", "a", "b"), wait(1_800_000), reinforced]));
    assert_eq!(known(&mut game), json!(["report", 1, true]));
    play(&mut game, json!([march("red", ["a", "b"], "attack", 100), wait(600_000)]));
    assert_eq!(known(&mut game), json!(["unknown", null, false]));
}
