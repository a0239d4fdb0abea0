//! Notable events, and `game.digest`.

use std::sync::mpsc::channel;

use proptest::{prelude::*, test_runner::RngSeed};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use warfog_core::{requests::*, testing::*, *};

#[derive(Serialize, JsonSchema)]
struct Fight {
    to: Option<PlayerId>,
    fallen: u32,
}

#[derive(Serialize, JsonSchema)]
struct Threat {}

#[derive(Serialize, JsonSchema)]
struct Chatter {}

events! {
    "news.fight": Fight, |e| e.to.as_ref().map_or(Audience::Everyone, Audience::from), "", notable: e.fallen > 0;
    "news.threat": Threat, |_| Audience::Player("red".into()), "", notable: true;
    "news.chatter": Chatter, |_| Audience::Player("red".into()), "";
}

struct News;

impl Module for News {
    const ID: &'static str = "news";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.publishes::<Fight>().publishes::<Threat>().publishes::<Chatter>();
    }
}

fn start(rules: Value) -> Game {
    let players = json!([{"id": "red"}, {"id": "blue"}]);
    Game::builder()
        .module(News)
        .start(&scenario(json!({"players": players, "rules": {"game": rules}})))
        .unwrap()
}

fn publish(game: &mut Game, event: impl Event) {
    game.act(|fx| fx.publish(event)).unwrap();
}

fn fight(to: Option<&str>, fallen: u32) -> Fight {
    Fight { to: to.map(PlayerId::from), fallen }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn a_digest_has_every_notable_event_under_its_number_whatever_the_inbox_keeps(
        fights in prop::collection::vec((0..4usize, 0..2u32), 0..40), inbox in 1..6usize, joins in 0..20usize, after in 0..30u64,
    ) {
        let (mut game, (sender, received)) = (start(json!({"inbox_size": inbox})), channel());
        game.stream_events(move |filed| drop(sender.send(filed.entry_for(&"late".into()))));
        for (number, (to, fallen)) in fights.iter().enumerate() {
            if number == joins.min(fights.len() - 1) {
                game.command("host", Player::new("late")).unwrap();
            }
            publish(&mut game, fight([None, Some("blue"), Some("late"), Some("late")][*to], *fallen));
        }
        prop_assume!(!fights.is_empty());
        assert_reloads(&mut game);
        let all = Vec::from_iter(received.try_iter().flatten());
        let is_notable = |entry: &&Entry| entry.fields().get("fallen") == Some(&1.into());
        let missed = || all.iter().filter(|entry| entry.seq() > after);
        let routine = missed().filter(|it| !is_notable(it) && it.seq() as usize + inbox > all.len()).count();

        let digest = game.query("late", GetDigest::new().after(after)).unwrap();
        prop_assert_eq!(json!(digest.notable), json!(Vec::from_iter(missed().filter(is_notable))));
        prop_assert_eq!(digest.routine.values().sum::<u64>() as usize, routine);
        prop_assert_eq!(digest.not_kept as usize, missed().count() - digest.notable.len() - routine);
        prop_assert_eq!(digest.last_seq as usize, all.len());
    }
}

#[test]
fn no_flood_of_another_kind_displaces_a_notable_event() {
    let mut game = start(json!({"inbox_size": 5, "notable_size": 3}));
    publish(&mut game, fight(Some("red"), 9));
    for _ in 0..150 {
        publish(&mut game, fight(None, 1));
        publish(&mut game, Threat {});
        publish(&mut game, Chatter {});
    }
    let digest = game.query("red", GetDigest::new()).unwrap();
    let count = |kind| digest.notable.iter().filter(|entry| entry.kind() == kind).count();
    assert_eq!(digest.notable[0].fields()["fallen"], 9);
    assert_eq!([count("news.fight"), count("news.threat")], [1 + 100, 2]);
    assert_eq!(json!([digest.routine, digest.not_kept]), json!([{"news.chatter": 2}, 451 - 105]));
    assert_eq!(game.protocol_schema()["notable_events"], json!(["news.fight", "news.threat"]));
}

#[test]
fn a_save_without_notable_events_gets_those_that_its_inboxes_hold() {
    let mut game = start(json!({"inbox_size": 3}));
    publish(&mut game, Chatter {});
    publish(&mut game, Threat {});
    let mut save: Value = serde_json::from_str(game.save().unwrap().as_str()).unwrap();
    save.as_object_mut().unwrap().remove("notable").unwrap();
    game.load(&save.to_string()).unwrap();
    (0..5).for_each(|_| publish(&mut game, Chatter {}));
    for reader in ["red", "host"] {
        play(
            &mut game,
            json!([{"as": reader, "get": "game.digest", "expect": {"notable": [{"seq": 2, "kind": "news.threat"}]}}]),
        );
    }
}

#[test]
fn damaged_notable_events_are_refused_or_harmless() {
    let mut game = start(json!({"inbox_size": 2}));
    for to in [None, Some("red"), None, Some("red"), Some("blue")] {
        publish(&mut game, fight(to, 1));
    }
    let [refused, loaded] = assert_survives_damaged_saves(&mut game, 1000.into(), 1);
    assert!(refused > 100 && loaded > 10, "{refused} refused, {loaded} loaded");
}
