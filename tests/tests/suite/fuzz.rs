//! Seeded mutation fuzzing of every reader. Each test runs a fixed number of cases, or for
//! `WARFOG_FUZZ_SECONDS` if that is set.

#![allow(clippy::disallowed_methods, reason = "the wall clock only ends a long run")]

use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{RecvTimeoutError, channel},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use warfog::{
    intelligence::{Export, Import},
    requests::*,
    *,
};
use warfog_core::testing::assert_survives_damaged_saves;

/// No case takes anywhere near this long, even on a busy machine.
const HANG: Duration = Duration::from_secs(120);
const WORDS: [&str; 24] = [
    "0",
    "1",
    "-1",
    "2",
    "255",
    "256",
    "2048",
    "100000",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9007199254740991",
    "18446744073709551615",
    "1e999",
    "0.5",
    "null",
    "true",
    "[]",
    "{}",
    "\"\"",
    "\"host\"",
    "\"barbarian\"",
    "\"я\\u0000\"",
    "|",
];

/// Cuts text at punctuation, so that most mutations swap one whole value or key for another.
fn tokens(text: &str) -> Vec<&str> {
    let pieces = text.split_inclusive(|c| "{}[],:|=\n".contains(c));
    pieces
        .flat_map(|piece| {
            <[&str; 2]>::from(piece.split_at(piece.floor_char_boundary(piece.len() - 1)))
        })
        .collect()
}

fn mutated(samples: &[String], roll: Roll) -> String {
    let mut parts = tokens(roll.id("sample").pick(samples).unwrap());
    let donor = tokens(roll.id("donor").pick(samples).unwrap());
    for roll in (0..=roll.id("count").below(3)).map(|n| roll.number(n)) {
        let values: Vec<_> = (0..parts.len())
            .filter(|&i| parts[i].bytes().any(|b| b.is_ascii_alphanumeric()))
            .collect();
        let numbers: Vec<_> =
            values.iter().copied().filter(|&i| parts[i].trim().parse::<i64>().is_ok()).collect();
        let (at, word) = (
            roll.id("at").below(parts.len() as u64) as usize,
            *roll.id("word").pick(&WORDS).unwrap(),
        );
        let among = |places: &[usize]| roll.id("place").pick(places).copied().unwrap_or(at);
        match roll.id("how").below(10) {
            0..=4 => parts[among(&numbers)] = WORDS[roll.id("number").below(12) as usize],
            5 => parts[among(&values)] = word,
            6..=7 => parts[among(&values)] = roll.id("token").pick(&donor).unwrap(),
            8 => parts[at] = "",
            _ => parts.insert(at, word),
        }
    }
    parts.concat()
}

/// `read` returns whether the input was accepted. Both outcomes must occur.
fn fuzz(
    name: &'static str,
    cases: u64,
    samples: Vec<String>,
    mut read: impl FnMut(&str) -> bool + Send + 'static,
) {
    let seconds =
        std::env::var("WARFOG_FUZZ_SECONDS").ok().map(|text| text.parse().expect("whole seconds"));
    let end = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let (starting, started) = channel();
    let worker = std::thread::spawn(move || {
        let mut outcomes = [0; 2];
        for case in (0..).take_while(|&case| end.map_or(case < cases, |end| Instant::now() < end)) {
            let input = mutated(&samples, Rolls::new(name).roll("case").number(case));
            starting.send(input.clone()).unwrap();
            let accepted = catch_unwind(AssertUnwindSafe(|| read(&input)));
            outcomes[usize::from(
                accepted.unwrap_or_else(|_| panic!("case {case} panics:\n{input}")),
            )] += 1;
        }
        outcomes
    });
    let mut current = String::new();
    loop {
        match started.recv_timeout(HANG) {
            Ok(input) => current = input,
            Err(RecvTimeoutError::Timeout) => panic!("this hangs:\n{current}"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let [refused, accepted] = worker.join().unwrap();
    println!("{name}: {refused} refused, {accepted} accepted");
    assert!(refused > 0 && accepted > 0);
}

fn scenarios() -> Vec<Scenario> {
    let folders =
        ["acceptance", "scenarios"].map(|folder| fs::read_dir(warfog_tests::path(folder)).unwrap());
    let mut files: Vec<_> =
        folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
        .iter()
        .map(|file| Scenario::from_json(&fs::read_to_string(file).unwrap()).unwrap())
        .collect()
}

/// A game halfway through a scenario's script.
fn halfway(scenario: &Scenario) -> Game {
    let mut game = GameModules::new().start(scenario).unwrap();
    scenario.script[..scenario.script.len() / 2].iter().for_each(|step| drop(step.send(&mut game)));
    game
}

/// A game that was accepted must show itself, run, and load its own save.
fn runs(mut game: Game) -> bool {
    let players: Vec<_> =
        game.context().roster().iter().map(|member| Actor::from(&member.id)).collect();
    for reader in players.iter().chain([&Actor::Host]) {
        let _ = game.query(reader, GetView::new().area(Area::of_map(4, 4)));
    }
    let rules = game.context().game_rules().clone();
    let played = match rules.pacing {
        Pacing::Turns => game.command("host", EndTurn::new()),
        _ => game.command("host", Advance::by(rules.turn_ms.times(3).min(700_000.into()))),
    };
    assert!(
        played.as_ref().err().is_none_or(|refusal| refusal.code == Code::TOO_LARGE),
        "{played:?}"
    );
    game.command("host", Reload::new()).unwrap();
    true
}

#[test]
fn the_scenario_reader() {
    let samples = scenarios().into_iter().map(|mut scenario| {
        scenario.script.clear();
        scenario.to_value().to_string()
    });
    fuzz("scenarios", 600, samples.collect(), |text| {
        Scenario::from_json(text)
            .is_ok_and(|scenario| GameModules::new().start(&scenario).is_ok_and(runs))
    });
}

#[test]
fn the_save_reader() {
    let samples = scenarios()
        .iter()
        .map(|scenario| halfway(scenario).save().unwrap().as_str().to_owned())
        .collect();
    fuzz("saves", 400, samples, |text| GameModules::new().load(text).is_ok_and(runs));
}

#[test]
fn the_request_reader() {
    // A sample is a scenario's number, then its whole script, so that requests meet the state they were meant for.
    let scenarios = scenarios();
    let lines = |(index, scenario): (usize, &Scenario)| {
        let requests =
            scenario.script.iter().map(|step| Value::from(step.request.clone()).to_string());
        ["#".repeat(index)].into_iter().chain(requests).collect::<Vec<_>>().join("\n")
    };
    let samples = scenarios.iter().enumerate().map(lines).collect();
    fuzz("requests", 150, samples, move |text| {
        let index = text.bytes().take_while(|byte| *byte == b'#').count();
        let mut game = GameModules::new().start(&scenarios[index % scenarios.len()]).unwrap();
        let mut well_formed = true;
        for line in text.lines().skip(1) {
            // A lawful advance of days is slow rather than wrong.
            let request: Value = serde_json::from_str(line).unwrap_or_default();
            let is_long = |key: &str| {
                request[key]
                    .as_u64()
                    .is_some_and(|ms| (200_000_000..=limits::ADVANCE_MS).contains(&ms))
            };
            if !is_long("to_ms") && !is_long("by_ms") {
                let code = game.request(line).text().err().map(|refusal| refusal.code.clone());
                assert_ne!(code, Some(Code::HALTED));
                well_formed &= code != Some(Code::BAD_REQUEST);
            }
        }
        runs(game) && well_formed
    });
}

#[test]
fn the_line_format_reader() {
    let start = || {
        let world = json!({"map": {"half_width": 3, "half_height": 1}});
        warfog_tests::start(
            json!({"modules": ["world", "intelligence"], "players": [{"id": "red"}], "world": world}),
        )
    };
    let contacts = "contact=a|blue|1|1|0|0|900|0|4|9|5000|2\ncontact=b||0|0|-3000|-1|0|0|1|1|0|1\n";
    let sample = format!("tick=5000\nobzor=1\ngrid=6x2:f30a\n{contacts}report=1|2\n");
    fuzz("lines", 1000, vec![sample], move |text| {
        let mut game = start();
        game.advance_to(5000).unwrap();
        game.command("host", Import::new("red", text)).is_ok() && {
            let exported = game.query("host", Export::new("red")).unwrap().text;
            game.command("host", Import::new("red", exported)).unwrap();
            runs(game)
        }
    });
}

/// The built-in scenario, played to its end: a game of all modules.
fn played_game() -> Game {
    let text =
        fs::read_to_string(warfog_tests::path("../app/scenarios/border-watch.json")).unwrap();
    let scenario = Scenario::from_json(&text).unwrap();
    let mut game = GameModules::new().start(&scenario).unwrap();
    scenario.script.iter().for_each(|step| drop(step.send(&mut game)));
    game
}

#[test]
fn every_truncation_of_a_save_is_refused_with_a_cause() {
    let mut game = played_game();
    let save = game.save().unwrap();
    for (length, _) in save.as_str().char_indices() {
        let refusal = game.load(&save.as_str()[..length]).unwrap_err();
        assert!(refusal.code == Code::BAD_SAVE && refusal.message.contains("damaged"), "{refusal}");
    }
    assert_eq!(game.save().unwrap(), save);
}

#[test]
fn a_corrupted_value_is_refused_or_loads_into_a_game_that_runs() {
    let [refused, loaded] =
        assert_survives_damaged_saves(&mut played_game(), Millis::new(600_000), 23);
    assert!(refused > 50 && loaded > 50, "{refused} refused, {loaded} loaded");
}
