//! `warfog generate` and `warfog bench`, run as a user runs them.
#![cfg(feature = "cli")]

use std::process::{Command, Output};

use serde_json::Value;
use warfog::{GameModules, Scenario};

fn warfog(line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_warfog")).args(line.split(' ')).output().unwrap()
}

fn printed(line: &str) -> String {
    let output = warfog(line);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_generated_world_of_any_shape_starts_with_every_module_and_no_warning() {
    for (players, spacing) in [(1, 8), (2, 9), (7, 13), (50, 8), (3, 256)] {
        let text = printed(&format!("generate --players {players} --spacing {spacing}"));
        let game = GameModules::new().start(&Scenario::from_json(&text).unwrap()).unwrap();
        assert_eq!((game.context().roster().seats().len(), game.module_ids().len()), (players, 5));
        assert!(game.warnings().is_empty(), "{:?}", game.warnings());
    }
}

#[test]
fn the_seed_decides_the_terrain_which_has_every_kind() {
    let terrain = |seed: &str| {
        let world: Value =
            printed(&format!("generate --players 30 --seed {seed}")).parse().unwrap();
        world["world"]["map"]["terrain"].to_string()
    };
    assert_eq!(terrain("a"), terrain("a"));
    assert_ne!(terrain("a"), terrain("\"b"));
    assert!(".fh^~o".chars().all(|symbol| terrain("a").matches(symbol).count() > 10));
}

#[test]
fn sizes_that_cannot_be_are_explained() {
    for (line, cause) in [
        ("generate --players 0", "1..=100000"),
        ("generate --players 20000", "give --spacing 28 or less"),
        ("bench --spacing 7", "8..=256"),
        ("bench --threads 0", "zero"),
        ("bench --hours 0", "1..=10000"),
    ] {
        let output = warfog(line);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{line}");
    }
}

#[test]
fn a_bench_plays_the_same_game_each_time_with_orders_that_are_accepted() {
    let line = "bench --players 12 --hours 6";
    let report: Value = printed(&format!("{line} --json")).parse().unwrap();
    let number = |key: &str| report[key].as_u64().unwrap();
    assert!(
        number("commands") >= 12 * 15 && number("refused") * 10 < number("commands"),
        "{report}"
    );

    let table = printed(&format!("{line} --idle"));
    for row in ["per sample", "per turn", "per command", "save", "load", "idle 48 hours"] {
        assert!(table.contains(row), "{table}");
    }
    assert!(table.contains(report["hash"].as_str().unwrap()), "{table}");
}

#[test]
fn a_bench_can_start_from_a_mature_world_with_teams_and_departed_players() {
    let save_bytes = |flags: &str| {
        let report: Value =
            printed(&format!("bench --players 4 --hours 1 --json{flags}")).parse().unwrap();
        assert_eq!(report["refused"], 0, "{report}");
        report["save_bytes"].as_u64().unwrap()
    };
    let young = save_bytes("");
    assert!(save_bytes(" --mature") > young + 4 * 1000 * 100);
    assert!(save_bytes(" --departed 50") > young + 50 * 100);
    assert!(save_bytes(" --team-size 2") > young);
}
