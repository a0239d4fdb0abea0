use serde_json::{Value, json};
use warfog_core::{
    Game, Player, Scenario,
    contracts::{LuxuryLoan, Treaties},
    events::ArmiesFought,
    testing::{assert_catches_up, assert_reloads, assert_survives_damaged_saves},
};
use warfog_diplomacy::{Clause, DiplomacyModule, ProposeTreaty};

use crate::fixture::*;

/// Red and blue are at war, and green is at peace with both. Each has 100 gold and two sites.
fn start(scenario: Value) -> Fixture {
    let fixture = Fixture::new(scenario);
    fixture.facts().gold = ["red", "blue", "green"].map(|player| (player, 100)).into();
    fixture.facts().has_towers = true;
    fixture
}

fn gold(amount: u64) -> Value {
    json!({"kind": "gold", "amount": amount})
}

fn plain(kind: &str) -> Value {
    json!({"kind": kind})
}

/// Red's offer, with its expected answer or refusal.
fn offer(to: &str, give: Value, take: Value, expected: &str) -> Value {
    let key = if ["pending", "accepted", "refused"].contains(&expected) {
        "expect"
    } else {
        "expect_error"
    };
    json!({"as": "red", "do": "diplomacy.propose", "to": to, "give": give, "take": take, key: expected})
}

fn accept(player: &str) -> Value {
    json!({"as": player, "do": "diplomacy.answer", "from": "red", "accept": true, "expect": "accepted"})
}

#[test]
fn every_clause_is_carried_out_and_the_lasting_ones_end_with_the_term() {
    let mut it = start(war(0));
    let give = json!([plain("alliance"), gold(30), {"kind": "luxury", "luxury": "red"}, {"kind": "site", "site": "red-tower"}]);
    let take = json!([plain("vision"), plain("map"), {"kind": "report", "target": "den"}]);
    it.play(json!([offer("blue", give, take, "pending")]));
    assert_survives_damaged_saves(&mut it.game, 400_000.into(), 3);
    assert!(it.facts().deliveries.is_empty());
    it.play(json!([accept("blue"), {"as": "green", "get": "diplomacy.treaties", "expect": []},
                   {"as": "blue", "get": "diplomacy.treaties", "expect": [{"from": "red", "until_turn": 21}]}]));
    assert_eq!(
        it.facts().deliveries,
        ["red pays blue 30", "blue gets red-tower", "red gets a map", "red hears of den"]
    );
    assert!(!it.relation("red", "blue").at_war);
    assert_survives_damaged_saves(&mut it.game, 400_000.into(), 3);

    let grants = |game: &Game| {
        let treaties = game.context().require::<dyn Treaties>();
        let of = |player: &str| {
            (treaties.allies_of(&player.into()).len(), treaties.vision_givers(&player.into()).len())
        };
        (of("red"), of("blue"), treaties.luxury_loans(&"blue".into()))
    };
    assert_catches_up(&mut it.game, (19 * 300_000).into(), 7);
    assert_eq!(grants(&it.game), ((1, 1), (1, 0), vec![LuxuryLoan::new("red", "blue", "red")]));
    it.advance_turns(1);
    assert_eq!(grants(&it.game), ((0, 0), (0, 0), vec![]));
    assert_eq!(
        it.event_kinds("blue"),
        ["treaty_proposed", "treaty_signed", "peace_signed", "treaty_ended"]
    );
}

#[test]
fn asking_for_what_the_other_lacks_looks_like_any_refusal() {
    let reds_knowledge = |greens_gold: u64| {
        let mut it = start(war(0));
        it.facts().gold.insert("green", greens_gold);
        it.play(json!([offer("green", json!([plain("map")]), json!([gold(500)]), "pending")]));
        if greens_gold < 500 {
            it.play(json!([{"as": "green", "do": "diplomacy.answer", "from": "red", "accept": true, "expect_error": "cannot_give"}]));
        }
        it.advance_turns(1);
        assert!(it.facts().deliveries.is_empty());
        ["game.view", "game.events"].map(|query| it.play(json!([{"as": "red", "get": query}])))
    };
    assert_eq!(reds_knowledge(499), reds_knowledge(500));
}

#[test]
fn nothing_is_applied_if_the_proposer_no_longer_has_its_part() {
    let mut it = start(war(0));
    let (furs, void) = (
        json!({"kind": "luxury", "luxury": "red"}),
        json!({"as": "blue", "do": "diplomacy.answer", "from": "red", "accept": true, "expect": "refused"}),
    );
    it.play(json!([
        offer("blue", json!([plain("peace"), plain("map"), furs]), json!([gold(10)]), "pending"),
        offer("green", json!([furs]), json!([]), "pending"),
        accept("green"),
        void,
    ]));
    assert!(it.facts().deliveries.is_empty() && it.relation("red", "blue").at_war);
    assert_eq!(it.event_kinds("blue"), ["treaty_proposed", "offer_cancelled"]);
}

#[test]
fn a_faulty_offer_is_refused_with_its_place() {
    let mut it = start(war(0));
    let sites = json!([{"kind": "site", "site": "red"}, {"kind": "site", "site": "red-tower"}]);
    for (to, give, message) in [
        ("green", json!([]), "at least one clause"),
        ("green", json!([gold(1), gold(2)]), "give[1]: it is listed twice"),
        ("green", json!([gold(0)]), "give[0].amount"),
        ("green", json!([{"kind": "map", "amount": 1}]), "amount"),
        ("green", json!([plain("tribute")]), "tribute"),
        ("green", json!([plain("map"), gold(101)]), r#"give[1]: "red" has 100 gold, not 101"#),
        ("green", json!([{"kind": "report", "target": "blue"}]), "has no report"),
        ("green", json!([{"kind": "site", "site": "blue"}]), "has no site"),
        ("green", sites, "must keep at least one site"),
        ("blue", json!([plain("vision")]), "needs peace beside it"),
    ] {
        let reply = it
            .game
            .request_value(json!({"as": "red", "do": "diplomacy.propose", "to": to, "give": give}));
        assert!(reply.text().is_err_and(|it| it.message.contains(message)), "{reply}");
    }
    let scenario = Scenario::new([Player::new("red"), Player::new("blue")]);
    let mut alone = Game::builder().module(DiplomacyModule::default()).start(&scenario).unwrap();
    let refusal =
        alone.command("red", ProposeTreaty::new("blue").take([Clause::Map {}])).unwrap_err();
    assert_eq!(refusal.code.as_str(), "unavailable");
}

#[test]
fn an_offer_interrupts_a_turn_and_both_ways_to_answer_work() {
    let mut scenario = war(0);
    scenario["rules"] = json!({"game": {"pacing": "turns"}});
    let mut it = start(scenario);
    let resolve = |accept: bool| json!({"as": "blue", "do": "diplomacy.resolve_peace", "from": "red", "accept": accept});
    it.play(json!([offer("blue", json!([plain("peace")]), json!([gold(100)]), "pending")]));
    assert_reloads(&mut it.game);
    it.play(json!([
        {"as": "red", "do": "game.end_turn", "expect_error": "answer_pending"},
        {"as": "blue", "do": "diplomacy.resolve_peace", "from": "red", "accept": true, "expect_error": "more_than_peace"},
        resolve(false),
        offer("blue", json!([plain("peace")]), json!([]), "already_proposed"),
        offer("green", json!([gold(1)]), json!([]), "pending"),
        {"as": "host", "do": "game.end_turn"},
        {"as": "red", "get": "game.events", "kind": "diplomacy.treaty_refused", "expect": [{"how": "answered"}, {"how": "forfeited"}]},
        {"as": "red", "do": "game.end_turn"},
        {"as": "blue", "do": "diplomacy.propose_peace", "opponent": "red"},
        {"as": "red", "do": "diplomacy.answer", "from": "blue", "accept": true},
        {"as": "red", "get": "diplomacy.treaties", "expect": [{"terms": {"give": [plain("peace")]}, "until_turn": 21}]},
    ]));
}

#[test]
fn offers_can_be_withdrawn_and_are_limited_in_each_turn() {
    let mut it = start(war(0));
    let gift = |expected| offer("green", json!([gold(1)]), json!([]), expected);
    for _ in 0..5 {
        it.play(json!([gift("pending"), gift("already_proposed"), {"as": "red", "do": "diplomacy.withdraw", "to": "green"}]));
    }
    assert_reloads(&mut it.game);
    it.play(json!([gift("already_proposed"), {"as": "green", "do": "diplomacy.answer", "from": "red", "accept": true, "expect_error": "not_found"}]));
    it.advance_turns(1);
    it.play(json!([gift("pending")]));
}

#[test]
fn cancelling_or_declaring_war_ends_every_treaty_for_one_penalty() {
    for breach in [
        json!({"as": "green", "do": "diplomacy.cancel", "with": "red"}),
        json!({"as": "green", "do": "diplomacy.declare_war", "opponent": "red", "break_treaty": true}),
    ] {
        start(war(0)).play(json!([
            offer("green", json!([plain("vision")]), json!([]), "pending"), accept("green"),
            {"as": "green", "do": "diplomacy.declare_war", "opponent": "red", "expect_error": "treaty_active"},
            offer("green", json!([plain("alliance")]), json!([]), "pending"), accept("green"),
            offer("green", json!([plain("vision")]), json!([]), "pending"),
            breach,
            {"as": "blue", "get": "game.events", "kind": "diplomacy.", "expect": [{"player": "green", "reputation": 60}]},
            {"as": "red", "get": "diplomacy.treaties", "expect": []},
            {"as": "red", "get": "diplomacy.offers", "expect": []},
            {"as": "green", "do": "diplomacy.cancel", "with": "red", "expect_error": "not_found"},
        ]));
    }
}

fn with_ai(points: i64) -> Fixture {
    start(json!({
        "players": [{"id": "red"}, {"id": "blue", "ai": true}, {"id": "green", "ai": true}],
        "rules": {"diplomacy": {"offers_per_turn": 99}},
        "diplomacy": {"wars": [["red", "blue"]], "weariness": [{"player": "blue", "opponent": "red", "points": points}]},
    }))
}

#[test]
fn the_ai_trades_at_its_prices() {
    let (furs, tower) = (
        json!({"kind": "luxury", "luxury": "red"}),
        json!({"kind": "site", "site": "green-tower"}),
    );
    let mut it = with_ai(-5);
    it.facts().gold.extend([("red", 1000), ("green", 300)]);
    it.play(json!([
        offer("green", json!([gold(49)]), json!([plain("map")]), "refused"),
        offer("green", json!([gold(50)]), json!([plain("map")]), "accepted"),
        offer("green", json!([plain("map"), plain("vision")]), json!([gold(1)]), "refused"),
        offer("green", json!([gold(9)]), json!([gold(1)]), "refused"),
        offer("green", json!([furs]), json!([gold(101)]), "refused"),
        offer("green", json!([furs]), json!([gold(100)]), "accepted"),
        offer("green", json!([gold(639)]), json!([tower]), "refused"),
        offer("green", json!([gold(640)]), json!([tower]), "accepted"),
        offer("green", json!([gold(900)]), json!([{"kind": "report", "target": "red"}]), "refused"),
        offer("blue", json!([plain("peace"), gold(49)]), json!([]), "refused"),
    ]));
    with_ai(-5).play(json!([offer(
        "blue",
        json!([plain("peace"), gold(50)]),
        json!([]),
        "accepted"
    )]));
    with_ai(8).play(json!([offer("blue", json!([plain("peace")]), json!([gold(80)]), "accepted")]));
    with_ai(8).play(json!([offer("blue", json!([plain("peace")]), json!([gold(81)]), "refused")]));
}

#[test]
fn a_player_whose_reputation_is_spent_gets_no_hearing() {
    let mut it = with_ai(500);
    for _ in 0..3 {
        it.play(json!([offer("green", json!([plain("peace")]), json!([]), "accepted"), {"as": "red", "do": "diplomacy.cancel", "with": "green"}]));
    }
    it.play(json!([
        offer("green", json!([gold(100)]), json!([]), "refused"),
        {"as": "host", "get": "diplomacy.stance", "player": "blue", "opponent": "red", "expect": {"accepts": true}},
        {"as": "host", "do": "game.set_rules", "rules": {"diplomacy": {"ai": {"min_reputation_for_peace": 1}}}},
        {"as": "red", "do": "diplomacy.propose_peace", "opponent": "blue", "expect": "refused"},
    ]));
}

#[test]
fn an_interception_wearies_its_target_once_a_turn_and_a_beaten_attacker_each_time() {
    let mut it = start(war(0));
    for _ in 0..3 {
        it.game
            .act(|fx| fx.publish(ArmiesFought::new("column", [0, 0], "red", "blue", false, true)))
            .unwrap();
    }
    assert_eq!(it.points(), [6, 2]);
}

#[test]
fn the_ai_pays_little_for_a_site_that_could_be_taken_back_and_asks_more_for_a_long_alliance() {
    let (tower, peace) = (json!({"kind": "site", "site": "red-tower"}), plain("peace"));
    let mut it = with_ai(0);
    it.facts().gold.extend([("red", 1000), ("green", 300)]);
    let mut long = offer("green", json!([plain("alliance"), gold(399)]), json!([]), "refused");
    long["turns"] = 21.into();
    it.play(json!([
        offer("blue", json!([tower]), json!([gold(1)]), "refused"),
        offer("green", json!([tower]), json!([gold(21)]), "refused"),
        offer("green", json!([tower, peace]), json!([gold(200)]), "accepted"),
        long,
        offer("green", json!([plain("alliance"), gold(200)]), json!([]), "accepted"),
    ]));
}

#[test]
fn an_answer_that_names_its_terms_does_not_sign_an_offer_that_was_swapped() {
    let mut it = start(war(0));
    it.play(json!([offer("green", json!([gold(100)]), json!([]), "pending")]));
    let read = it.play(json!([{"as": "green", "get": "diplomacy.offers"}]))[0]["terms"].take();
    it.play(json!([
        {"as": "red", "do": "diplomacy.withdraw", "to": "green"},
        offer("green", json!([]), json!([gold(100)]), "pending"),
        {"as": "green", "do": "diplomacy.answer", "from": "red", "accept": true, "terms": read, "expect_error": "offer_changed"},
    ]));
}

#[test]
fn under_the_preset_a_site_cannot_be_passed_back_and_forth() {
    let mut scenario = war(0);
    scenario["preset"] = "competitive".into();
    let (mut it, tower) = (start(scenario), json!([{"kind": "site", "site": "red-tower"}]));
    it.play(json!([offer("green", tower.clone(), json!([]), "pending"), accept("green")]));
    assert_reloads(&mut it.game);
    it.advance_turns(19);
    it.play(json!([offer("green", tower.clone(), json!([]), "cannot_give")]));
    it.advance_turns(1);
    it.play(json!([offer("green", tower, json!([]), "pending")]));
}
