//! A real save of each format version, never to be edited, with what its game showed when it was
//! written and as it went on.

use std::fs;

use serde_json::Value;
use warfog::{GameModules, Scenario};
use warfog_core::testing::assert_reloads;

fn read(version: u32, part: &str) -> String {
    fs::read_to_string(warfog_tests::path(&format!("fixtures/version-{version}.{part}.json")))
        .unwrap()
}

const NEWEST: u32 = 1;

#[test]
fn every_version_opens_whole_and_goes_on_as_it_would_have() {
    for version in 1..=NEWEST {
        let mut game = GameModules::new().load(&read(version, "save")).unwrap();
        assert_eq!(game.module_ids().len(), 5);
        for step in Scenario::from_json(&read(version, "script")).unwrap().script {
            assert_eq!(step.judge(&step.send(&mut game)), Ok(()), "version {version}");
        }
        assert_reloads(&mut game);
    }
}

/// If this fails, the format has changed: add a migration, and a fixture of the new version.
#[test]
fn the_newest_fixture_is_what_this_build_writes() {
    let frozen = read(NEWEST, "save");
    let written = GameModules::new().load(&frozen).unwrap().save().unwrap();
    let [frozen, written] =
        [&frozen, written.as_str()].map(|text| serde_json::from_str::<Value>(text).unwrap());
    for part in ["format", "seed", "players", "clock", "modules", "events", "inboxes"] {
        assert_eq!(written[part], frozen[part], "{part}");
    }
}
