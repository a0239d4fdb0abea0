//! The rules of the workspace itself.

use std::{collections::BTreeSet, process::Command, sync::mpsc::channel};

use serde_json::{Value, json};
use warfog::{contracts::*, *};
use warfog_core::testing::{play, scenario};

/// Each package of the workspace, with the names of all that it depends on, for tests too.
fn packages() -> Vec<(String, BTreeSet<String>)> {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(["metadata", "--no-deps", "--format-version", "1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |package: &Value| package["name"].as_str().unwrap().to_owned();
    let needs =
        |package: &Value| package["dependencies"].as_array().unwrap().iter().map(name).collect();
    metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|package| (name(package), needs(package)))
        .collect()
}

#[test]
fn a_module_depends_on_core_and_on_no_sibling() {
    let packages = packages();
    let ours: BTreeSet<_> = packages.iter().map(|(name, _)| name.clone()).collect();
    let modules = GameModules::standard().start(&Scenario::default()).unwrap().module_ids();
    assert!(modules.len() >= 2);
    for module in modules.into_iter().chain(["core"]).map(|id| format!("warfog-{id}")) {
        let (_, needs) = packages.iter().find(|(name, _)| *name == module).unwrap();
        let siblings: Vec<_> = needs
            .intersection(&ours)
            .filter(|n| ![&module, "warfog-core"].contains(&n.as_str()))
            .collect();
        assert!(siblings.is_empty(), "{module} depends on {siblings:?}");
        assert!(!needs.contains("tokio"), "{module} needs an async runtime");
    }
}

#[test]
fn the_registry_holds_the_standard_modules() {
    let ids = |modules: GameModules| modules.start(&Scenario::default()).unwrap().module_ids();
    assert_eq!(ids(GameModules::new()), ids(GameModules::standard()));
    let fault = |ids: &[&str]| {
        GameModules::new()
            .start(&Scenario::default().modules(ids.to_vec()))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(fault(&["wrold"]), r#"modules[0]: unknown module "wrold"; did you mean "world"?"#);
    assert!(fault(&["intelligence"]).starts_with(r#"the module "intelligence" requires WorldMap"#));
}

/// Of two types with one name the schema numbers the later, so a new module could rename either.
#[test]
fn no_two_types_on_the_wire_share_a_name() {
    let schema = GameModules::standard().start(&Scenario::default()).unwrap().protocol_schema();
    let names = schema["$defs"].as_object().unwrap().keys();
    let numbered: Vec<_> = names.filter(|name| name.ends_with(char::is_numeric)).collect();
    assert!(numbered.is_empty(), "{numbered:?}");
}

#[test]
fn game_modules_ties_the_clock_and_the_end_of_a_watch_to_intelligence() {
    let (log, logged) = channel();
    let (mut intelligence, observed) = (MockIntelligence::new(), log.clone());
    intelligence.expect_observe_until().returning(move |map, step, _| {
        let mut armies = Vec::new();
        map.armies_at(step.to, &mut armies);
        let xs: Vec<_> = armies.iter().map(|army| army.at.x).collect();
        observed
            .send(format!("observe to {} of {}: {xs:?}", step.to.get(), step.target.get()))
            .unwrap();
    });
    intelligence.expect_complete_recon().once().returning(move |watch, fx| {
        let soldiers = watch.snapshot.as_ref().unwrap().troops.total();
        log.send(format!(
            "level {} at {}: {soldiers} in {}",
            watch.level,
            fx.now().get(),
            watch.target.id()
        ))
        .unwrap();
    });
    let sites = json!([
        {"id": "kiev", "kind": "settlement", "at": [500, 500], "owner": "red", "garrison": {"archer": 9}},
        {"id": "den", "kind": "camp", "at": [1500, 500], "garrison": {"archer": 4}},
    ]);
    let scenario = scenario(
        json!({"modules": ["world"], "players": [{"id": "red"}], "world": {"sites": sites}}),
    );
    let mut game = GameModules::new()
        .provider::<dyn Intelligence>(Box::new(intelligence))
        .start(&scenario)
        .unwrap();

    let (scouts, target) = ([("archer", 1)].into(), WatchTarget::Site("den".into()));
    game.act(|fx| {
        fx.send(WatchOrder::new("red".into(), "kiev".into(), scouts, target, 5000.into(), 3))
    })
    .unwrap();
    play(&mut game, json!([{"as": "host", "do": "game.advance", "to_ms": 99000}]));
    assert_eq!(
        logged.try_iter().collect::<Vec<_>>(),
        [
            "observe to 0 of 0: []",
            "observe to 30000 of 99000: [1500]",
            "observe to 35000 of 99000: [1500]",
            "level 3 at 35000: 4 in den",
            "observe to 65000 of 99000: [500]",
            "observe to 99000 of 99000: []",
        ]
    );
}
