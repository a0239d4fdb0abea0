//! How the kernel runs bots.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use warfog_core::{
    events::{BotOrdered, FloorForfeited},
    requests::*,
    testing::{assert_catches_up, assert_survives_damaged_saves, play, scenario},
    *,
};

/// A module in which a player can ask another a question that stops play.
#[derive(Default)]
struct Quiz {
    asked: Option<PlayerId>,
    is_endless: bool,
}

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
struct Ask {
    to: PlayerId,
}

plain_requests! {
    /// Answers the question.
    Respond;
}

requests! {
    Command "quiz.ask": Ask => ();
    Command "quiz.respond": Respond => ();
}

impl Module for Quiz {
    const ID: &'static str = "quiz";

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .command(|_, _: &PlayerId, Ask { to }, _| Ok(to), |quiz, to, _| quiz.asked = Some(to))
            .command(|_, _: &PlayerId, _: Respond, _| Ok(()), |quiz, (), _| quiz.asked = None)
            .on(|quiz, _: &FloorForfeited, _| _ = quiz.asked.take_if(|_| !quiz.is_endless))
            .interrupts(|quiz, _| quiz.asked.clone().map(Floor::new::<Respond>));
    }
}

/// Notes the time and a roll at each thought, and then does what it is given.
struct Diarist(fn(&mut PlayerHandle<'_>));

impl Bot for Diarist {
    type Memory = Vec<[u64; 2]>;

    fn think(&self, player: &mut PlayerHandle<'_>, diary: &mut Self::Memory) {
        let now = player.query(GetClock::new()).unwrap().time_ms;
        diary.push([now.get(), player.roll("die").below(1_000_000)]);
        self.0(player);
    }

    fn interval(&self, _: &GameRules) -> Millis {
        Millis::new(1000)
    }
}

struct Responder;

impl Bot for Responder {
    type Memory = ();

    fn think(&self, _: &mut PlayerHandle<'_>, _: &mut ()) {}

    fn answer(&self, player: &mut PlayerHandle<'_>, _: &mut ()) {
        player.command(Respond::new(), "it was asked").unwrap();
    }
}

fn builder(quiz: Quiz) -> GameBuilder {
    let cheat = Diarist(|player| {
        assert_eq!(player.query(GetSave::new()).unwrap_err().code, Code::FORBIDDEN);
        player.command(Advance::by(5), "it wants to be the host").unwrap_err();
        player.command(EndTurn::new(), "it is done").unwrap_err();
        assert_eq!(player.query(GetChanges::new()).unwrap_err().code, Code::FORBIDDEN);
    });
    let asker = Diarist(|player| {
        let has_asked = player.query(GetClock::new()).unwrap().turn > 1;
        (!has_asked).then(|| player.command(Ask { to: "blue".into() }, "it is curious"));
    });
    (Game::builder().module(quiz).bot("diarist", Diarist(|_| {})).bot("cheat", cheat))
        .bot("asker", asker)
        .bot("responder", Responder)
}

fn start(pacing: &str, bots: [Option<&str>; 3]) -> Game {
    let players = ["red", "blue", "green"]
        .into_iter()
        .zip(bots)
        .map(|(id, bot)| json!({"id": id, "bot": bot}));
    let rules = json!({"game": {"pacing": pacing}});
    let scenario = scenario(json!({"seed": 1, "players": Vec::from_iter(players), "rules": rules}));
    builder(Quiz::default()).start(&scenario).unwrap()
}

fn saved(game: &Game) -> Value {
    serde_json::from_str(game.save().unwrap().as_str()).unwrap()
}

fn thoughts(game: &Game, player: &str) -> Vec<u64> {
    let diary = saved(game)["bots"][player].take();
    diary.as_array().into_iter().flatten().map(|entry| entry[0].as_u64().unwrap()).collect()
}

fn orders(game: &Game) -> Vec<BotOrdered> {
    game.query("host", GetEvents::new()).unwrap().iter().filter_map(Entry::decode).collect()
}

#[test]
fn a_bot_thinks_at_time_zero_and_at_each_multiple_of_its_interval() {
    let mut game = start("realtime", [Some("diarist"), Some("diarist"), None]);
    for time in [999, 1000, 1000, 3500] {
        game.advance_to(time).unwrap();
        game.command("host", Reload::new()).unwrap();
    }
    assert_eq!(thoughts(&game, "red"), [0, 1000, 2000, 3000]);
    let diaries = saved(&game)["bots"].take();
    assert_ne!(diaries["red"][0][1], diaries["blue"][0][1], "two seats share a roll");
    assert_ne!(diaries["red"][0][1], diaries["red"][1][1], "two thoughts share a roll");
    assert_catches_up(&mut game, 20_000.into(), 7);
    assert_survives_damaged_saves(&mut game, 2000.into(), 5);
}

#[test]
fn a_bot_is_only_a_player_and_the_host_alone_hears_of_its_orders() {
    let mut game = start("realtime", [Some("cheat"), None, None]);
    game.record_commands();
    game.advance_to(1000).unwrap();
    let refusals =
        orders(&game).into_iter().map(|it| (it.command, it.reason, it.refusal.unwrap().code));
    let refused = |command: &str, reason: &str| (command.into(), reason.into(), Code::FORBIDDEN);
    let each = [
        refused("game.advance", "it wants to be the host"),
        refused("game.end_turn", "it is done"),
    ];
    assert_eq!(Vec::from_iter(refusals), [each.clone(), each].concat());
    assert_eq!(game.last_seq(&"red".into()), 0);
    assert_eq!(game.take_recorded().len(), 1);
}

#[test]
fn no_seat_always_thinks_first() {
    let mut game = start("realtime", [Some("cheat"), Some("cheat"), None]);
    game.advance_to(199_000).unwrap();
    let red_first =
        orders(&game).chunks(4).filter(|moment| moment[0].player.as_str() == "red").count();
    assert!((80..=120).contains(&red_first), "{red_first} of 200");
}

#[test]
fn the_host_hands_a_seat_over_and_takes_it_back() {
    let mut game = start("realtime", [None; 3]);
    let without_bots = saved(&game);
    assert_eq!((without_bots.get("bots"), without_bots["players"][0].get("bot")), (None, None));
    play(
        &mut game,
        json!([
            {"as": "host", "do": "game.advance", "to_ms": 500},
            {"as": "red", "do": "game.set_bot", "player": "red", "bot": "diarist", "expect_error": "forbidden"},
            {"as": "host", "do": "game.set_bot", "player": "red", "bot": "diarst", "expect_error": "bad_request"},
            {"as": "host", "do": "game.add_player", "id": "grey", "bot": "diarst", "expect_error": "bad_request"},
            {"as": "host", "do": "game.set_bot", "player": "red", "bot": "diarist"},
            {"as": "host", "do": "game.add_player", "id": "grey", "bot": "diarist"},
            {"as": "host", "do": "game.advance", "to_ms": 1500},
            {"as": "host", "do": "game.set_bot", "player": "red", "bot": "diarist"},
            {"as": "blue", "get": "game.player", "player": "red", "expect": {"bot": "diarist"}},
            {"as": "blue", "get": "game.events", "kind": "game.bot", "expect": [{"player": "red", "bot": "diarist"}]},
        ]),
    );
    assert_eq!([thoughts(&game, "red"), thoughts(&game, "grey")], [[500, 1000]; 2]);
    game.command("host", SetBot::new("red", None)).unwrap();
    game.command("host", RemovePlayer::new("grey")).unwrap();
    game.advance_to(5000).unwrap();
    assert_eq!(saved(&game).get("bots"), None);
}

#[test]
fn a_bot_that_the_game_lacks_is_named_with_its_place() {
    let players = json!({"players": [{"id": "red"}, {"id": "blue", "bot": "diarst"}]});
    let error = builder(Quiz::default()).start(&scenario(players)).unwrap_err().to_string();
    assert!(
        error.contains(r#"players[1].bot: unknown bot "diarst"; did you mean "diarist"?"#),
        "{error}"
    );
    let save = start("realtime", [Some("diarist"), None, None]).save().unwrap();
    let error = Game::builder().load(save.as_str()).unwrap_err().to_string();
    assert!(error.contains(r#"players[0].bot: unknown bot "diarist""#), "{error}");
}

#[test]
fn the_hash_covers_a_memory_and_an_advance_is_bounded_by_thoughts() {
    let mut game = start("realtime", [Some("diarist"), None, None]);
    let (before, mut save) = (game.hash(), saved(&game));
    save["bots"]["red"] = json!([]);
    game.load(&save.to_string()).unwrap();
    assert_ne!(game.hash().modules["game.bots"], before.modules["game.bots"]);
    assert_eq!(game.advance_to(3_000_000_000).unwrap_err().code, Code::TOO_LARGE);
}

#[test]
fn in_turns_a_bot_thinks_once_in_its_turn() {
    let mut game = start("turns", [Some("diarist"), None, Some("diarist")]);
    assert_eq!((thoughts(&game, "red"), thoughts(&game, "green")), (vec![0], vec![]));
    game.command("blue", EndTurn::new()).unwrap();
    assert_eq!((thoughts(&game, "red"), thoughts(&game, "green")), (vec![0, 300_000], vec![0]));
    // Without a human, the host plays a round at a time.
    game.command("host", SetBot::new("blue", Some("diarist".into()))).unwrap();
    assert!(thoughts(&game, "blue").is_empty());
    game.command("host", EndTurn::new()).unwrap();
    assert_eq!((thoughts(&game, "blue"), game.now().get()), (vec![300_000], 600_000));
}

#[test]
fn a_question_to_a_bot_is_answered_or_declined_at_once() {
    for (blue, answers) in [("responder", 2), ("diarist", 0)] {
        let mut game = start("turns", [Some("asker"), Some(blue), None]);
        game.command("green", Ask { to: "blue".into() }).unwrap();
        assert_eq!(game.query("host", GetClock::new()).unwrap().active, Some("green".into()));
        assert_eq!(orders(&game).iter().filter(|it| it.command == "quiz.respond").count(), answers);
    }
}

#[test]
fn a_question_to_a_human_interrupts_a_bots_turn() {
    let mut game = start("turns", [Some("asker"), None, None]);
    assert_eq!(game.command("blue", EndTurn::new()).unwrap_err().code, Code::ANSWER_PENDING);
    game.command("blue", Respond::new()).unwrap();
    assert_eq!(thoughts(&game, "red"), [0, 0]);
}

#[test]
fn a_question_that_cannot_be_declined_halts_the_game() {
    let players = json!([{"id": "red"}, {"id": "blue", "bot": "diarist"}]);
    let scenario = scenario(json!({"players": players, "rules": {"game": {"pacing": "turns"}}}));
    let mut game = builder(Quiz { is_endless: true, asked: None }).start(&scenario).unwrap();
    assert_eq!(game.command("red", Ask { to: "blue".into() }).unwrap_err().code, Code::HALTED);
}
