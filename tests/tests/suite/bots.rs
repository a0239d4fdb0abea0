//! The standard bot, in small games that each call for one of its skills.

use std::fs;

use serde_json::{Value, json};
use warfog::{events::BotOrdered, requests::*, *};
use warfog_core::testing::{assert_catches_up, assert_survives_damaged_saves, play};
use warfog_tests::start;

const LEVELS: [&str; 3] = ["easy", "normal", "hard"];
const TURN: u64 = 300_000;

fn town(id: &str, x: i32, owner: Option<&str>, spearmen: u64) -> Value {
    json!({"id": id, "kind": "settlement", "at": [x * 1000 + 500, 500], "owner": owner, "garrison": {"spearman": spearmen}})
}

/// The bot Blue is at war with the human Red.
fn war(level: &str, sites: Value) -> Value {
    json!({
        "seed": 1, "preset": "competitive", "players": [{"id": "red"}, {"id": "blue", "bot": level}],
        "world": {"sites": sites}, "diplomacy": {"wars": [["red", "blue"]]},
    })
}

fn built_in(name: &str) -> Value {
    let text = fs::read_to_string(warfog_tests::path(&format!("../app/scenarios/{name}.json")));
    serde_json::from_str(&text.unwrap()).unwrap()
}

fn orders(game: &Game) -> Vec<(u64, BotOrdered)> {
    let log = game.query("host", GetEvents::new()).unwrap();
    log.iter().filter_map(|entry| Some((entry.time().get(), entry.decode()?))).collect()
}

/// The time and the arguments of each accepted order of a command, or of a march's purpose.
fn sent(game: &Game, what: &str) -> Vec<(u64, Value)> {
    let all = orders(game).into_iter().inspect(|(_, it)| assert_eq!(it.refusal, None, "{it:?}"));
    let wanted = all.filter(|(_, it)| it.command == what || it.arguments["purpose"] == what);
    wanted.map(|(time, order)| (time, order.arguments)).collect()
}

fn after(turns: u64, scenario: Value) -> Game {
    let mut game = start(scenario);
    game.advance_to(turns * TURN).unwrap();
    game
}

fn standing(game: &Game, player: &str) -> Standing {
    game.query("host", GetPlayer::new(player)).unwrap().standing
}

#[test]
fn it_sends_scouts_at_once_and_attacks_only_what_they_have_seen() {
    for level in LEVELS {
        let sites = json!([town("kiev", 12, Some("red"), 10), town("tver", 0, Some("blue"), 100)]);
        let game = after(8, war(level, sites));
        assert_eq!(sent(&game, "intelligence.recon")[0].0, 0);
        // The scouts come within a cell of Kiev after eleven cells.
        assert!(sent(&game, "attack")[0].0 >= 330_000, "{level}");
        assert_eq!(standing(&game, "red"), Standing::Eliminated, "{level}");
    }
}

#[test]
fn it_leaves_a_stronger_garrison_alone_and_an_ai_seat_stays_passive() {
    let sites = json!([town("kiev", 12, Some("red"), 300), town("tver", 0, Some("blue"), 100)]);
    let mut scenario = war("hard", sites);
    scenario["players"][0]["ai"] = true.into();
    let mut game = after(20, scenario);
    assert_eq!(sent(&game, "attack"), []);
    play(
        &mut game,
        json!([{"as": "red", "get": "game.events", "kind": "world.march", "expect": []}]),
    );
}

#[test]
fn it_explores_until_it_finds_a_hidden_enemy_on_any_grid() {
    for (grid, wrap) in [("square", "none"), ("hex_rows", "x"), ("hex_columns", "xy")] {
        let mut scenario = war(
            "hard",
            json!([town("kiev", 9, Some("red"), 5), town("tver", -9, Some("blue"), 100)]),
        );
        scenario["world"]["map"] =
            json!({"half_width": 12, "half_height": 8, "grid": grid, "wrap": wrap});
        scenario["rules"] = json!({"intelligence": {"site_knowledge": "remembered"}});
        let game = after(25, scenario);
        assert_eq!(sent(&game, "scout")[0].0, 0);
        assert_eq!(standing(&game, "red"), Standing::Eliminated, "{grid}");
    }
}

#[test]
fn an_old_look_makes_it_expect_more() {
    // Blue sees Kiev only during a scan, and gets troops for it some time later.
    let expected = |wait: u64| {
        let sites = json!([town("kiev", 12, Some("red"), 10), town("tver", 0, Some("blue"), 0)]);
        let mut game = start(war("hard", sites));
        play(
            &mut game,
            json!([
                {"as": "host", "do": "intelligence.reveal", "player": "blue", "area": {"min": [12, 0], "max": [12, 0]}, "duration_ms": 100_000},
                {"as": "host", "do": "game.advance", "by_ms": 100_000 + wait},
                {"as": "host", "do": "world.set_garrison", "site": "tver", "troops": {"spearman": 100}},
                {"as": "host", "do": "game.advance", "by_ms": 90_000},
            ]),
        );
        let attack = orders(&game).into_iter().find(|(_, it)| it.arguments["purpose"] == "attack");
        attack.map(|(_, it)| it.reason.split(' ').nth(4).unwrap().parse::<u64>().unwrap())
    };
    let [fresh, older, oldest] = [0, TURN, 30 * TURN].map(expected);
    assert!(fresh.unwrap() < older.unwrap(), "{fresh:?} {older:?}");
    assert_eq!(oldest, None, "it has attacked on a look that says nothing any more");
}

#[test]
fn it_gathers_raids_and_trains_with_the_games_own_troops() {
    let mut tver = town("tver", 0, Some("blue"), 40);
    tver["garrison"]["worker"] = 5.into();
    let den = json!({"id": "den", "kind": "camp", "at": [3500, 500], "garrison": {"spearman": 4}, "resources": {"iron": 50}});
    let mine =
        json!({"id": "mine", "kind": "resource", "at": [500, 3500], "resources": {"iron": 300}});
    let junk =
        json!({"id": "junk", "kind": "resource", "at": [500, 1500], "resources": {"sand": 300}});
    let mut scenario = war("normal", json!([tver, den, mine, junk]));
    scenario["rules"] = json!({"world": {
        "troops": {"knight": {"attack": 40, "defence": 30}},
        "training": {"replace": true, "knight": {"cost": {"iron": 25}, "train_ms": 10_000}},
    }});
    let game = after(6, scenario);
    assert_eq!(sent(&game, "attack")[0].1["to"], "den");
    assert!(sent(&game, "gather").iter().all(|(_, order)| order["to"] == "mine"));
    let knights = sent(&game, "world.train")
        .into_iter()
        .map(|(_, it)| it["troops"]["knight"].as_u64().unwrap());
    assert_eq!(knights.sum::<u64>(), (50 + 300) / 25);
}

#[test]
fn it_reinforces_a_town_that_it_sees_an_army_heading_for() {
    let mut rzhev = town("rzhev", 0, Some("blue"), 5);
    rzhev["sight"] = 10_000.into();
    let sites =
        json!([town("kiev", 14, Some("red"), 3000), rzhev, town("tver", -3, Some("blue"), 200)]);
    let mut scenario = war("hard", sites);
    scenario["players"][1]["bot"] = Value::Null;
    let mut game = start(scenario);
    play(
        &mut game,
        json!([
            {"as": "red", "do": "world.march", "purpose": "attack", "capture": true, "from": "kiev", "to": "rzhev", "troops": {"spearman": 40}},
            {"as": "host", "do": "game.advance", "by_ms": 150_000},
            {"as": "host", "do": "game.set_bot", "player": "blue", "bot": "hard"},
            {"as": "host", "do": "game.advance", "by_ms": 300_000},
            {"as": "blue", "get": "intelligence.site", "site": "rzhev", "expect": {"owner": "blue"}},
        ]),
    );
    let (_, first) = &orders(&game)[0];
    assert_eq!(
        (&first.arguments["purpose"], &first.arguments["to"]),
        (&json!("reinforce"), &json!("rzhev"))
    );
    assert!(first.reason.contains("are heading for rzhev"), "{}", first.reason);
}

#[test]
fn it_intercepts_scouts_in_a_war_and_nobody_at_peace() {
    for (wars, lost) in [(json!([["red", "blue"]]), json!([{}])), (json!([]), json!([]))] {
        let mut scenario = war(
            "normal",
            json!([town("kiev", 9, Some("red"), 3000), town("tver", 0, Some("blue"), 50)]),
        );
        scenario["diplomacy"]["wars"] = wars;
        play(
            &mut start(scenario),
            json!([
                {"as": "red", "do": "world.march", "purpose": "scout", "from": "kiev", "to": [2500, 500], "hold_ms": 900_000, "troops": {"spearman": 1}},
                {"as": "host", "do": "game.advance", "by_ms": 600_000},
                {"as": "red", "get": "game.events", "kind": "world.march_lost", "expect": lost},
            ]),
        );
    }
}

#[test]
fn it_keeps_a_growing_city_calm_and_wins_by_culture() {
    for level in LEVELS {
        let mut scenario = war(level, json!([town("tver", 0, Some("blue"), 0)]));
        scenario["diplomacy"] = json!({});
        scenario["city-culture"] =
            json!({"cities": {"tver": {"population": 9, "food": 6, "shields": 30, "commerce": 3}}});
        scenario["rules"] =
            json!({"city-culture": {"cultural_victory": true, "victory_city_culture": 300}});
        let mut game = after(60, scenario);
        assert!(!sent(&game, "city-culture.set_specialists").is_empty());
        play(
            &mut game,
            json!([{"as": "blue", "get": "game.view", "expect": {"city-culture": {"winner": "blue"}}}]),
        );
        // The easy bot looks only every second turn.
        let riots =
            game.query("blue", GetEvents::new().kind("city-culture.disorder_started")).unwrap();
        assert!(level == "easy" || riots.is_empty(), "{level}: {riots:?}");
    }
}

#[test]
fn it_sues_for_peace_when_it_is_weak_and_keeps_the_treaty_when_it_is_strong() {
    let sites = json!([town("kiev", 4, Some("red"), 300), town("tver", 0, Some("blue"), 20)]);
    let mut game = start(war("hard", sites));
    play(
        &mut game,
        json!([
            {"as": "red", "do": "diplomacy.resolve_peace", "from": "blue", "accept": true},
            {"as": "host", "do": "world.set_garrison", "site": "tver", "troops": {"spearman": 5000}},
            {"as": "host", "do": "game.advance", "to_ms": 25 * TURN},
        ]),
    );
    assert_eq!(sent(&game, "diplomacy.declare_war")[0].0 / TURN + 1, 21);
    assert_eq!(standing(&game, "red"), Standing::Eliminated);
}

#[test]
fn it_does_not_sue_for_peace_as_soon_as_it_has_declared_war() {
    // Rzhev is easy to take, though Red as a whole is much the stronger.
    let sites = json!([
        town("rzhev", 3, Some("red"), 1),
        town("kiev", -3, Some("red"), 3000),
        town("tver", 0, Some("blue"), 100)
    ]);
    let mut scenario = war("hard", sites);
    scenario["diplomacy"] = json!({});
    let game = after(12, scenario);
    let turn_of = |command| sent(&game, command)[0].0 / TURN;
    assert_eq!(turn_of("diplomacy.propose_peace") - turn_of("diplomacy.declare_war"), 8);
}

#[test]
fn it_signs_what_it_needs_and_gives_nothing_away() {
    let [peace, map] = ["peace", "map"].map(|kind| json!({"kind": kind}));
    let cases = [
        (300, json!({"give": [peace]}), true),
        (10, json!({"give": [peace]}), false),
        (300, json!({"give": [peace], "turns": 1000}), false),
        (300, json!({"give": [peace], "take": [{"kind": "gold", "amount": 1}]}), false),
        (300, json!({"give": [peace], "take": [{"kind": "vision"}]}), false),
        (300, json!({"give": [map], "take": [map]}), false),
        (10, json!({"give": [map]}), true),
    ];
    for (soldiers, mut offer, is_accepted) in cases {
        let mut scenario = war(
            "normal",
            json!([town("kiev", 4, Some("red"), soldiers), town("tver", 0, Some("blue"), 50)]),
        );
        scenario["rules"] = json!({"game": {"pacing": "turns"}});
        (offer["as"], offer["do"], offer["to"]) =
            ("red".into(), "diplomacy.propose".into(), "blue".into());
        let mut game = start(scenario);
        play(&mut game, json!([offer]));
        assert_eq!(sent(&game, "diplomacy.answer")[0].1["accept"], is_accepted, "{offer}");
    }
}

#[test]
fn a_seat_that_goes_back_to_the_ai_has_no_offer_waiting() {
    let mut scenario = war("easy", json!([]));
    scenario["players"][1]["ai"] = true.into();
    play(
        &mut start(scenario),
        json!([
            {"as": "red", "do": "diplomacy.propose_peace", "opponent": "blue", "expect": "pending"},
            {"as": "host", "do": "game.set_bot", "player": "blue", "bot": null},
            {"as": "host", "do": "game.reload"},
            {"as": "red", "get": "diplomacy.offers", "expect": []},
        ]),
    );
}

#[test]
fn it_spares_team_mates_and_sends_nobody_across_the_sea() {
    let sites = json!([
        town("tver", -3, Some("blue"), 200),
        town("pskov", -1, Some("green"), 1),
        town("kiev", 2, Some("red"), 1)
    ]);
    let mut scenario = war("hard", sites);
    scenario["players"] = json!([{"id": "red"}, {"id": "blue", "bot": "hard", "team": "a"}, {"id": "green", "team": "a"}]);
    scenario["world"]["map"] =
        json!({"half_width": 4, "half_height": 1, "terrain": ["....~...", "....~..."]});
    assert_eq!(sent(&after(30, scenario), "attack"), []);
}

#[test]
fn it_plays_every_set_of_modules_in_both_pacings_without_a_refusal() {
    let optional = ["intelligence", "binoculars", "city-culture", "diplomacy"];
    for (set, pacing) in (0..16).flat_map(|set| [(set, "realtime"), (set, "turns")]) {
        let mut scenario = built_in("golden-age");
        (scenario["players"][0]["bot"], scenario["rules"]["game"]["pacing"]) =
            ("hard".into(), pacing.into());
        scenario["modules"] = json!(["world"]);
        for (bit, id) in optional.into_iter().enumerate() {
            if set >> bit & 1 == 1 {
                scenario["modules"].as_array_mut().unwrap().push(id.into());
            } else {
                scenario.as_object_mut().unwrap().remove(id);
                scenario["rules"].as_object_mut().unwrap().remove(id);
            }
        }
        scenario["world"]["field"]["routes"] = json!([]);
        let mut game = start(scenario);
        for _ in 0..6 {
            game.command("host", EndTurn::new())
                .or_else(|_| game.command("host", Advance::by(TURN)))
                .unwrap();
        }
        let gives = |what| !sent(&game, what).is_empty();
        let expected = [true, set & 1 == 1, set & 4 == 4];
        assert_eq!(
            ["world.train", "attack", "city-culture.build"].map(gives),
            expected,
            "{set} in {pacing}"
        );
    }
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let most = 1_000_000_000_000;
    let rich = |mut site: Value| {
        site["production"] = json!({"gold": most, "food": most});
        site
    };
    let sites = [
        town("kiev", 4, Some("red"), most),
        town("tver", 0, Some("blue"), most),
        town("free", 2, None, most / 9),
    ];
    let mut scenario = war("hard", json!(sites.map(rich)));
    scenario["players"][0]["bot"] = "normal".into();
    scenario["rules"] = json!({"world": {"wall_percent": 1000, "troops": {"spearman": {"attack": 1_000_000, "defence": 1_000_000}},
                                         "training": {"archer": {"train_ms": 0}}}});
    assert!(!orders(&after(10, scenario)).is_empty());
}

#[test]
fn catching_up_reloading_and_replaying_give_what_live_play_gives() {
    let mut scenario = built_in("two-fords");
    scenario["players"][0]["bot"] = "hard".into();
    let (mut game, mut replay) = (start(scenario.clone()), start(scenario));
    game.record_commands();
    (1..=90).for_each(|second| game.advance_to(second * 1000).unwrap());
    let recorded = game.take_recorded();
    assert_eq!((recorded.len(), sent(&game, "attack").is_empty()), (90, false));
    replay.request(&recorded[89]).value().unwrap();
    assert_eq!(replay.save().unwrap(), game.save().unwrap());
    assert_catches_up(&mut game, 40_000.into(), 7);
}

#[test]
fn a_damaged_memory_is_refused_or_played_with() {
    let mut scenario =
        war("hard", json!([town("kiev", 12, Some("red"), 30), town("tver", 0, Some("blue"), 100)]));
    scenario["rules"] = json!({"game": {"inbox_size": 1, "host_log_size": 0}});
    assert_survives_damaged_saves(&mut after(2, scenario), 100_000.into(), 3);
}

#[test]
fn what_is_hidden_changes_no_order_until_it_is_seen() {
    for level in LEVELS {
        let twin = |secret: u64| {
            let mut kiev = town("kiev", 20, Some("red"), 10 * secret);
            (kiev["walls"], kiev["resources"]) = (json!(secret % 4), json!({"gold": secret}));
            let mut scenario = war(
                level,
                json!([kiev, town("tver", 0, Some("blue"), 100), town("free", -3, None, 5)]),
            );
            scenario["diplomacy"]["weariness"] =
                json!([{"player": "red", "opponent": "blue", "points": secret}]);
            orders(&after(8, scenario))
        };
        let [weak, strong] = [1, 50].map(twin);
        // Its first scouts come within a cell of Kiev at 570 s.
        let before =
            |orders: &[(u64, BotOrdered)]| orders.partition_point(|(time, _)| *time < 570_000);
        assert!(before(&weak) >= 3);
        assert_eq!(weak[..before(&weak)], strong[..before(&strong)], "{level}");
        assert_ne!(weak, strong, "{level}");
    }
}

#[test]
fn a_teams_bot_is_found_by_its_name_and_the_example_is_short() {
    struct Idle;
    impl Bot for Idle {
        type Memory = ();
        fn think(&self, _: &mut PlayerHandle<'_>, _: &mut ()) {}
    }
    register_bot!("idle", Idle);
    let scenario = Scenario::new([Player::new("red").bot("idle")]);
    assert!(GameModules::new().start(&scenario).is_ok());
    assert!(GameModules::standard().start(&scenario).is_err());
    assert!(GameModules::standard().bot("idle", Idle).start(&scenario).is_ok());
    let example = fs::read_to_string(warfog_tests::path("../app/bots/src/rush.rs")).unwrap();
    assert!(example.lines().count() < 50);
}

#[test]
fn a_bot_is_not_blind_past_the_catch_up_limit() {
    let mut scenario = war(
        "normal",
        json!([town("kiev", 12, Some("red"), 10), town("tver", 0, Some("blue"), 100)]),
    );
    scenario["rules"] = json!({"intelligence": {"catch_up_limit_ms": TURN}});
    let mut live = start(scenario.clone());
    (1..=80).for_each(|step| live.advance_to(step * TURN / 10).unwrap());
    assert_eq!(after(8, scenario).hash(), live.hash());
    assert_eq!(standing(&live, "red"), Standing::Eliminated);
}

#[test]
fn no_offer_renews_a_treaty_and_a_war_out_of_reach_is_no_reason_for_one() {
    let offer =
        json!({"as": "red", "do": "diplomacy.propose", "to": "blue", "give": [{"kind": "peace"}]});
    for (soldiers, answers) in [(300, [true, false]), (30, [false, false])] {
        let mut scenario = war(
            "normal",
            json!([town("kiev", 4, Some("red"), soldiers), town("tver", 0, Some("blue"), 50)]),
        );
        scenario["players"].as_array_mut().unwrap().push(json!({"id": "far"}));
        (scenario["diplomacy"]["wars"], scenario["rules"]) =
            (json!([["blue", "far"]]), json!({"game": {"pacing": "turns"}}));
        let mut game = start(scenario);
        play(&mut game, json!([offer, offer]));
        assert_eq!(
            Vec::from_iter(
                sent(&game, "diplomacy.answer").iter().map(|(_, it)| it["accept"] == true)
            ),
            answers
        );
    }
}

#[test]
fn it_keeps_its_army_home_until_it_has_looked() {
    let mut game = start(built_in("two-fords"));
    let sites = play(&mut game, json!([{"as": "blue", "get": "world.sites"}]));
    assert!(sites[2]["garrison"]["soldiers"].as_u64() > Some(100), "{}", sites[2]);
}

#[test]
fn an_ai_asks_each_bot_for_peace_in_one_turn() {
    let points = |opponent| json!({"player": "red", "opponent": opponent, "points": 70});
    let mut game = start(json!({
        "players": [{"id": "red", "ai": true}, {"id": "blue", "bot": "easy"}, {"id": "green", "bot": "easy"}],
        "rules": {"game": {"pacing": "turns"}},
        "city-culture": {"nations": {"red": {"government": "republic"}}},
        "diplomacy": {"wars": [["red", "blue"], ["red", "green"]], "weariness": [points("blue"), points("green")]},
    }));
    game.command("host", EndTurn::new()).unwrap();
    assert_eq!(sent(&game, "diplomacy.answer").len(), 2);
}
