use serde_json::{Value, json};
use warfog_core::{requests::*, testing::*, *};

use crate::tally::{GetTotal, Say, start};

fn edited(game: &Game, edit: impl FnOnce(&mut Value)) -> String {
    let mut save = serde_json::from_str(game.save().unwrap().as_str()).unwrap();
    edit(&mut save);
    save.to_string()
}

fn with_section(game: &Game, version: u32, state: Value) -> String {
    edited(game, |save| save["modules"]["tally"] = json!({"version": version, "state": state}))
}

#[test]
fn a_section_passes_through_the_migrations_that_it_has_not_had() {
    let mut game = start(json!({}));
    for (version, state, total) in
        [(1, json!(4), 8), (2, json!({"pairs": 5}), 10), (3, json!({"total": 7}), 7)]
    {
        game.load(&with_section(&game, version, state)).unwrap();
        assert_eq!(game.query("red", GetTotal::new()), Ok(total));
        assert!(game.save().unwrap().as_str().contains(r#""tally":{"version":3,"#));
    }
}

#[test]
fn a_bad_save_is_refused_with_its_cause_and_changes_nothing() {
    let mut game = start(json!({"tally": {"total": 3}}));
    let before = game.save().unwrap();
    for (save, cause) in [
        (
            edited(&game, |save| *save = json!({"format": 2, "new": 1})),
            "format: version 2 is newer",
        ),
        (with_section(&game, 4, json!({})), "modules.tally.version: version 4 is newer"),
        (with_section(&game, 1, json!("x")), "migrating from version 1: expected a number"),
        (with_section(&game, 3, json!({"total": -1})), "modules.tally.state.total: invalid value"),
        (
            edited(&game, |save| save["players"][1]["id"] = "red".into()),
            "players[1]: the player id",
        ),
        (
            edited(&game, |save| save["rules"]["tally"]["step"] = 0.into()),
            "rules.tally.step: expected 1 to 9",
        ),
        (before.as_str()[..100].to_owned(), "the save is damaged: EOF"),
    ] {
        let refusal = game.load(&save).unwrap_err();
        assert!(refusal.code == Code::BAD_SAVE && refusal.message.contains(cause), "{refusal}");
        assert_eq!(game.save().unwrap(), before);
    }
}

#[test]
fn the_section_of_an_absent_module_is_kept_byte_for_byte() {
    let section = r#"{"z": 1.50, "version":9 ,"a": [18446744073709551616, "\u0041"]}"#;
    let mut game = start(json!({}));
    let save = game
        .save()
        .unwrap()
        .as_str()
        .replace(r#""modules":{"#, &format!(r#""modules":{{"weather":{section},"#));
    game.request(&format!(r#"{{"as": "host", "do": "game.load", "save": {save}}}"#))
        .value()
        .unwrap();
    game.advance_to(1000).unwrap();
    game.command("host", Reload::new()).unwrap();
    assert!(game.request(r#"{"as": "host", "get": "game.save"}"#).to_string().contains(section));
}

#[test]
fn a_module_without_a_section_starts_empty_and_so_does_one_that_is_reset() {
    let mut game = start(json!({"tally": {"total": 3}}));
    let with_three = game.save().unwrap();
    let without = Game::builder().start(&Scenario::new([Player::new("red")])).unwrap();
    game.load(without.save().unwrap().as_str()).unwrap();
    assert_eq!(game.query("red", GetTotal::new()), Ok(0));

    play(
        &mut game,
        json!([
            {"as": "host", "do": "game.load", "save": with_three.as_str()},
            {"as": "red", "get": "tally.total", "expect": 3},
            {"as": "host", "do": "game.reset_module", "module": "tally"},
            {"as": "red", "get": "tally.total", "expect": 0},
        ]),
    );
}

#[test]
fn no_damage_to_the_envelope_breaks_the_game() {
    let mut game = start(json!({}));
    game.command("red", Say { to: Some(vec!["red".into()]), echoes: 1, ..Say::default() }).unwrap();
    game.command("red", Say::default()).unwrap();
    let [refused, loaded] = assert_survives_damaged_saves(&mut game, 1000.into(), 1);
    assert!(refused > 100 && loaded > 20, "{refused} refused, {loaded} loaded");
}

#[test]
fn a_save_has_one_hash_however_it_is_written() {
    let mut game = start(json!({}));
    game.command("red", Say { text: "привет".into(), ..Say::default() }).unwrap();
    let tree: Value = serde_json::from_str(game.save().unwrap().as_str()).unwrap();
    let texts = [
        game.save().unwrap().as_str().to_owned(),
        tree.to_string(),
        format!("{tree:#}").replace('\n', "\r\n"),
        tree.to_string().replace('п', "\\u043f").replace(r#""echoes":0"#, r#""echoes":0.0"#),
    ];
    let hash = game.hash();
    let without_the_module =
        texts.each_ref().map(|text| Game::builder().load(text).unwrap().hash());
    for (text, other) in texts.iter().zip(&without_the_module) {
        game.load(text).unwrap();
        assert_eq!((&game.hash(), other), (&hash, &without_the_module[0]), "{text}");
    }
    game.load(&texts[0].replace("привет", "пока")).unwrap();
    assert_ne!(game.hash(), hash);
}
