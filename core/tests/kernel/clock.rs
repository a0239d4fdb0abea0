use std::sync::mpsc::{Sender, channel};

use serde_json::json;
use warfog_core::{events::WorldAdvancing, testing::*, *};

use crate::tally::{Say, Tally, start};

/// Writes down when it is run. `FIRST` gives two modules whose ids sort one after the other.
struct Probe<const FIRST: bool> {
    log: Sender<String>,
    looks_at: Option<Millis>,
    moves_at: Option<Millis>,
}

impl<const FIRST: bool> Probe<FIRST> {
    fn new(log: &Sender<String>, at: u64) -> Self {
        Self { log: log.clone(), looks_at: Some(at.into()), moves_at: Some(at.into()) }
    }

    fn note(&self, what: &str, fx: &Effects<'_>) {
        self.log
            .send(format!("{} {what} at {} in turn {}", Self::ID, fx.now().get(), fx.turn()))
            .unwrap();
    }
}

impl<const FIRST: bool> Module for Probe<FIRST> {
    const ID: &'static str = if FIRST { "a" } else { "b" };

    fn declare(module: &mut Declaration<'_, Self>) {
        let stage = if FIRST { Stage::Growth } else { Stage::Culture };
        module
            .each_turn(stage, |probe, fx| probe.note("turns", fx))
            .timer(
                Stage::World,
                |probe, _| probe.moves_at,
                |probe, fx| {
                    probe.moves_at = None;
                    probe.note("moves", fx);
                },
            )
            .timer(
                Stage::Observation,
                |probe, _| probe.looks_at,
                |probe, fx| {
                    probe.looks_at = None;
                    probe.note("looks", fx);
                },
            );
        if FIRST {
            module.on(|probe, step: &WorldAdvancing, fx| {
                probe.note(&format!("hears of {}", step.to.get()), fx)
            });
        }
    }
}

#[test]
fn one_instant_runs_by_stage_and_then_by_module_id() {
    let (log, logged) = channel();
    let builder = Game::builder()
        .module(Probe::<false>::new(&log, 100))
        .module(Probe::<true>::new(&log, 100));
    let mut game = builder
        .start(&scenario(json!({"players": [], "rules": {"game": {"turn_ms": 100}}})))
        .unwrap();
    game.advance_to(150).unwrap();
    game.advance_to(150).unwrap();
    assert_eq!(
        logged.try_iter().collect::<Vec<_>>(),
        [
            "a hears of 0 at 0 in turn 1",
            "a hears of 100 at 0 in turn 1",
            "a looks at 100 in turn 1",
            "b looks at 100 in turn 1",
            "a moves at 100 in turn 1",
            "b moves at 100 in turn 1",
            "b turns at 100 in turn 2",
            "a turns at 100 in turn 2",
            "a hears of 150 at 100 in turn 2",
        ]
    );
}

#[test]
fn follow_ups_to_events_inside_a_step_fall_where_live_play_has_them() {
    struct Crier(Millis);
    impl Module for Crier {
        const ID: &'static str = "crier";
        fn declare(module: &mut Declaration<'_, Self>) {
            module.on(|crier, step: &WorldAdvancing, fx| {
                for ms in crier.0.get() + 1..=step.to.get() {
                    fx.publish_at(ms.into(), Say { text: ms.to_string(), to: None, echoes: 1 });
                }
                crier.0 = step.to;
            });
        }
    }
    let [jumped, sliced] = [&[3][..], &[1, 2, 3]].map(|stops| {
        let builder = Game::builder().module(Crier(Millis::ZERO)).module(Tally::default());
        let mut game = builder.start(&Scenario::new([Player::new("red")])).unwrap();
        stops.iter().for_each(|&ms| game.advance_to(ms).unwrap());
        play(&mut game, json!([{"as": "red", "get": "game.events", "limit": 2, "expect": [{"text": "1"}, {"text": "1'", "time_ms": 1}]}]));
        game.save().unwrap()
    });
    assert_eq!(jumped.as_str(), sliced.as_str());
}

#[test]
fn the_turn_counts_boundaries_even_when_their_length_changes() {
    play(
        &mut start(json!({})),
        json!([
            {"as": "host", "do": "game.advance", "to_ms": 899999},
            {"as": "red", "get": "game.clock", "expect": {"turn": 3}},
            {"as": "host", "do": "game.set_rules", "rules": {"game": {"turn_ms": 1000}}},
            {"as": "host", "do": "game.advance", "by_ms": 1001},
            {"as": "red", "get": "game.clock", "expect": {"turn": 5, "time_ms": 901000}},
        ]),
    );
}

#[test]
fn an_advance_that_is_impossible_or_would_not_end_is_refused() {
    play(
        &mut start(json!({})),
        json!([
            {"as": "host", "do": "game.advance", "to_ms": 10},
            {"as": "host", "do": "game.advance", "to_ms": 9, "expect_error": "time_in_past"},
            {"as": "host", "do": "game.advance", "expect_error": "bad_request"},
            {"as": "host", "do": "game.advance", "to_ms": 20, "by_ms": 10, "expect_error": "bad_request"},
            {"as": "host", "do": "game.advance", "to_ms": 20, "target_ms": 19, "expect_error": "bad_request"},
            {"as": "host", "do": "game.advance", "by_ms": limits::INTEGER, "expect_error": "too_large"},
            {"as": "host", "do": "game.advance", "by_ms": limits::INTEGER + 1, "expect_error": "bad_request"},
            {"as": "red", "do": "game.end_turn", "expect_error": "wrong_pacing"},
            {"as": "red", "get": "game.clock", "expect": {"time_ms": 10}},
        ]),
    );
    let (log, _logged) = channel();
    let ticking = scenario(json!({"players": [], "rules": {"game": {"turn_ms": 1}}}));
    let mut game = Game::builder().module(Probe::<true>::new(&log, 1)).start(&ticking).unwrap();
    assert_eq!(game.advance_to(limits::ADVANCE_STEPS + 1).unwrap_err().code, Code::TOO_LARGE);
}
