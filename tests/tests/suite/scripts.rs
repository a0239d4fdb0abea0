//! Plays every scenario in `acceptance/` and `scenarios/`.

use std::{fs, path::Path};

use warfog::{GameModules, Scenario};
use warfog_core::testing::assert_reloads;

/// Returns the final save.
fn play(file: &Path, reloading: bool) -> Result<String, String> {
    let scenario =
        Scenario::from_json(&fs::read_to_string(file).unwrap()).map_err(|e| e.to_string())?;
    let mut game = GameModules::new().start(&scenario).map_err(|e| e.to_string())?;
    let checks = scenario.script.iter().filter(|s| s.expect.is_some() || s.expect_error.is_some());
    assert!(checks.count() > 0, "{} checks nothing", file.display());
    for (number, step) in (1..).zip(&scenario.script) {
        let before = step.expect_error.is_some().then(|| game.hash());
        step.judge(&step.send(&mut game))
            .map_err(|mismatch| format!("step {number}: {mismatch}"))?;
        if before.is_some_and(|before| before != game.hash()) {
            return Err(format!("step {number} was refused, and changed the game"));
        }
        if reloading && step.request.contains_key("do") {
            assert_reloads(&mut game);
        }
    }
    Ok(game.save().unwrap().as_str().to_owned())
}

/// Each is played twice, the second time with a reload after every command.
fn play_all(folder: &str) {
    let files =
        fs::read_dir(warfog_tests::path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let (mut played, mut failures) = (0, Vec::new());
    for file in files {
        played += 1;
        match play(&file, false).and_then(|plain| Ok(plain == play(&file, true)?)) {
            Ok(true) => {}
            Ok(false) => failures.push(format!("{}: reloading changed the end", file.display())),
            Err(failure) => failures.push(format!("{}: {failure}", file.display())),
        }
    }
    assert!(played > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn acceptance_cases() {
    play_all("acceptance");
}

#[test]
fn scenarios() {
    play_all("scenarios");
}
