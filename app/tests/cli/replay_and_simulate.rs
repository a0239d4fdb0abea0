use crate::sandbox::*;

#[test]
fn a_recording_replays_and_a_difference_is_traced_to_its_step_and_module() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.json", scouting().to_string())
        .run("run a.json --record a.log --save a.save", 0);
    assert_has(&sandbox.run("replay a.log", 0).out, &["2 commands replayed to the same hash"]);
    assert_has(
        &sandbox.run("replay a.log --as red", 0).out,
        &["red spots an army", "! [5834, 500]"],
    );
    assert!(!sandbox.run("replay a.log --as red --until 1", 0).out.contains("spots"));

    let log = sandbox.read("a.log");
    sandbox.write("b.log", log.replace(r#""spearman":50"#, r#""spearman":51"#));
    assert_has(
        &sandbox.run("replay b.log", 1).err,
        &["at step 1 (b.log:2), the hash differs for world"],
    );
    sandbox.write("c.log", &log.as_bytes()[..log.len() - 9]);
    assert_has(&sandbox.run("replay c.log", 2).err, &["c.log:3"]);

    sandbox.run("run --load a.save --record d.log", 0);
    assert_has(&sandbox.run("replay d.log --as red", 0).out, &["The map at 0:07:20"]);
}

#[test]
fn a_simulated_game_that_is_kept_plays_to_its_hash() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --seed 3 --steps 10 --keep .", 0);
    let name = "warfog-seed-3-game-1.json";
    sandbox.run(&format!("run {name}"), 0);
    assert_has(&sandbox.run(&format!("run {name} --seed other"), 1).err, &["failed"]);
}

#[test]
fn a_short_simulation_passes_and_gets_somewhere() {
    let result = Sandbox::new().json("simulate --seeds 8 --json");
    for counter in [
        "commands",
        "refusals",
        "reloads",
        "secrecy probes",
        "battles",
        "sightings",
        "riots",
        "ledgers balanced",
        "treaties signed",
    ] {
        assert!(result["reached"][counter].as_u64() > Some(0), "{result}");
    }
}

#[test]
fn a_teams_own_scenario_can_be_simulated_and_a_seed_repeats() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", scouting().to_string());
    let digest = |seed: u32| {
        sandbox.json(&format!("simulate a.json --seed {seed} --steps 20 --json"))["digest"].clone()
    };
    assert_eq!(digest(1), digest(1));
    assert_ne!(digest(1), digest(2));
}

#[test]
fn a_player_who_joins_later_can_be_followed() {
    let (sandbox, mut scenario) = (Sandbox::new(), scouting());
    scenario["script"][2] =
        serde_json::json!({"as": "host", "do": "game.add_player", "id": "green"});
    sandbox.write("a.json", scenario.to_string());
    for arguments in ["run a.json --as green --record a.log", "replay a.log --as green"] {
        assert_has(&sandbox.run(arguments, 0).out, &["green joins the game"]);
    }
}

#[test]
fn a_recording_of_the_first_release_is_shown_to_its_end() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old.log", include_str!("../../../tests/fixtures/547dc5b/two-fords.recording.log"));
    let output = sandbox.run("replay old.log --as amber", 1);
    assert_has(&output.err, &["the replay differs: at the start"]);
    assert_has(&output.out, &["0:03:53.690  blue is eliminated", "The map at 0:04:20, turn 14"]);
}
