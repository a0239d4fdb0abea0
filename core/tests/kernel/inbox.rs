use std::sync::mpsc::channel;

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use warfog_core::{requests::*, testing::*, *};

use crate::tally::{Say, start};

fn texts(game: &Game, reader: &str) -> Vec<(u64, String)> {
    let entries = game.query(reader, GetEvents::new().kind("tally.")).unwrap();
    entries.iter().map(|entry| (entry.seq(), entry.decode::<Say>().unwrap().text)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn an_inbox_is_the_newest_of_all_that_was_sent_to_it(audiences in prop::collection::vec(0..5usize, 0..30), size in 1..8usize) {
        let mut game = start(json!({"rules": {"game": {"inbox_size": size}}}));
        let mut sent = Vec::new();
        for (number, audience) in audiences.into_iter().enumerate() {
            let to = [None, Some(vec![]), Some(vec!["red"]), Some(vec!["blue"]), Some(vec!["red", "blue", "red"])][audience].clone();
            if to.as_ref().is_none_or(|to| to.contains(&"red")) {
                sent.push((sent.len() as u64 + 1, number.to_string()));
            }
            let to = to.map(|to| to.into_iter().map(PlayerId::from).collect());
            game.command("host", Say { text: number.to_string(), to, echoes: 0 }).unwrap();
        }
        assert_reloads(&mut game);
        let gone = sent.len().saturating_sub(size);
        prop_assert_eq!(&texts(&game, "red")[..], &sent[gone..]);
        for after in 0..sent.len() + 2 {
            let read = game.query("red", GetEvents::new().after(after as u64));
            let expected = if after < gone { Err(Code::EVENTS_GONE) } else { Ok(sent.len().saturating_sub(after)) };
            prop_assert_eq!(read.map(|entries| entries.len()).map_err(|refusal| refusal.code), expected);
        }
    }
}

#[test]
fn a_newcomer_counts_from_one_and_gets_nothing_older() {
    play(
        &mut start(json!({})),
        json!([
            {"as": "red", "do": "tally.say", "text": "before"},
            {"as": "host", "do": "game.add_player", "id": "green"},
            {"as": "red", "do": "tally.say", "text": "after"},
            {"as": "green", "get": "game.events", "expect": [{"seq": 1, "kind": "game.player_added"}, {"seq": 2, "text": "after"}]},
            {"as": "red", "get": "game.events", "after": 1, "limit": 1, "expect": [{"seq": 2, "player": "green"}]},
            {"as": "green", "get": "game.view", "expect": {"game": {"last_seq": 2, "time_ms": 0}}},
        ]),
    );
}

#[test]
fn an_event_for_many_is_saved_once() {
    let mut game = start(json!({}));
    play(
        &mut game,
        json!([{"as": "red", "do": "tally.say", "text": "only once", "to": ["red", "blue"]}]),
    );
    assert_reloads(&mut game);
    assert_eq!(game.save().unwrap().as_str().matches("only once").count(), 1);
}

#[test]
fn the_hosts_log_is_bounded_streamed_and_outside_the_hash() {
    let [mut short, mut long] =
        [2, 100].map(|size| start(json!({"rules": {"game": {"host_log_size": size}}})));
    let (sender, streamed) = channel();
    short.stream_events(move |filed| {
        sender.send(filed.entry_for(&Actor::Host).unwrap().seq()).unwrap()
    });
    for game in [&mut short, &mut long] {
        game.command("red", Say { text: "a".into(), to: Some(Vec::new()), echoes: 2 }).unwrap();
    }
    assert_eq!(texts(&short, "host"), [(2, "a'".into()), (3, "a''".into())]);
    assert_eq!(streamed.try_iter().collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!((short.hash(), texts(&short, "red")), (long.hash(), Vec::new()));
}

#[test]
fn delivery_is_first_in_first_out() {
    let mut game = start(json!({}));
    let say = |text: &str| Say { text: text.into(), to: None, echoes: 1 };
    game.act(|fx| ["a", "b"].map(|text| fx.publish(say(text)))).unwrap();
    let order: Vec<_> = texts(&game, "red").into_iter().map(|(_, text)| text).collect();
    assert_eq!(order, ["a", "b", "a'", "b'"]);
}

#[test]
fn a_cascade_without_end_halts_the_game_until_a_load() {
    let mut game = start(json!({}));
    let save = game.save().unwrap();
    let runaway = game.command("red", Say { echoes: u32::MAX, ..Say::default() }).unwrap_err();
    assert!(runaway.code == Code::HALTED && runaway.message.contains("Say"), "{runaway}");
    assert_eq!(game.advance_to(1).unwrap_err().code, Code::HALTED);
    assert_eq!(game.save().unwrap_err().code, Code::HALTED);
    game.load(save.as_str()).unwrap();
    assert_eq!(game.command("red", Say::default()), Ok(1));
}
