//! A test for each scenario file and each frozen save, named after it: `cargo test world-camp`.

use std::{fs, path::Path};

use libtest_mimic::{Arguments, Failed, Trial};
use warfog::{Game, GameModules, Scenario, Step};
use warfog_core::testing::assert_reloads;
use warfog_tests::Client;

type Test = fn(&Path) -> Result<(), Failed>;

fn main() {
    let folders: [(&str, &str, Test); 4] = [
        ("acceptance", ".json", scenario_passes),
        ("scenarios", ".json", scenario_passes),
        ("fixtures/547dc5b/scenarios", ".json", scenario_passes),
        ("fixtures/547dc5b", ".save.json", save_opens_whole),
    ];
    let trials =
        folders.into_iter().flat_map(|(folder, ending, test)| trials(folder, ending, test));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn trials(folder: &str, ending: &str, test: Test) -> Vec<Trial> {
    let files =
        fs::read_dir(warfog_tests::path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut trials = Vec::from_iter(files.filter_map(|file| {
        let name = format!("{folder}/{}", file.file_name()?.to_str()?.strip_suffix(ending)?);
        Some(Trial::test(name, move || test(&file)))
    }));
    assert!(!trials.is_empty(), "{folder} has no files that end in {ending}");
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    trials
}

fn read(file: &Path) -> Result<Scenario, Failed> {
    Ok(Scenario::from_json(&fs::read_to_string(file)?)?)
}

/// Plays it twice, the second time with a reload after every command.
fn scenario_passes(file: &Path) -> Result<(), Failed> {
    let scenario = read(file)?;
    let [plain, reloaded] = [false, true].map(|reloading| -> Result<String, Failed> {
        let mut game = GameModules::new().start(&scenario)?;
        play(&mut game, &scenario.script, reloading)?;
        Ok(game.save()?.as_str().to_owned())
    });
    if plain? == reloaded? { Ok(()) } else { Err("reloading changed the end".into()) }
}

/// The game shows what it showed in the release that saved it, and goes on as it did there.
fn save_opens_whole(file: &Path) -> Result<(), Failed> {
    let mut game = GameModules::new().load(&fs::read_to_string(file)?)?;
    for part in ["shows", "then"] {
        let script = read(&file.with_extension("").with_extension(format!("{part}.json")))?.script;
        play(&mut game, &script, false)
            .map_err(|fault| format!("{part}: {}", fault.message().unwrap_or_default()))?;
        assert_reloads(&mut game);
    }
    Ok(())
}

fn play(game: &mut Game, script: &[Step], reloading: bool) -> Result<(), Failed> {
    if script.iter().all(|step| step.expect.is_none() && step.expect_error.is_none()) {
        return Err("the script checks nothing".into());
    }
    // Between them, the scripts change every part of a view.
    let watchers = game.context().roster().iter().take(usize::from(!reloading));
    let mut clients = Vec::from_iter(watchers.map(|member| Client::new(&member.id)));
    for (number, step) in (1..).zip(script) {
        let before = step.expect_error.is_some().then(|| game.hash());
        step.judge(&step.send(game)).map_err(|mismatch| format!("step {number}: {mismatch}"))?;
        if before.is_some_and(|before| before != game.hash()) {
            return Err(format!("step {number} was refused, and changed the game").into());
        }
        if step.request.contains_key("do") {
            clients.iter_mut().for_each(|client| _ = client.update(game));
        }
        if reloading && step.request.contains_key("do") {
            assert_reloads(game);
        }
    }
    Ok(())
}
