//! Checks of a module's save section.

use serde_json::{Value, json};

use crate::{
    Actor, Area, Code, Game, Millis, Pacing, Refusal,
    requests::{Advance, EndTurn, GetDigest, GetEvents, GetView, Reload},
};

/// Reloads the game, and checks that neither its save nor anybody's view has changed.
#[track_caller]
pub fn assert_reloads(game: &mut Game) {
    let before = (game.save().expect("the game runs"), views(game));
    game.command(Actor::Host, Reload::new()).expect("a game loads its own save");
    let after = (game.save().expect("the game runs"), views(game));
    assert_eq!(before.0.as_str(), after.0.as_str(), "a reload changed the save");
    assert_eq!(before.1, after.1, "a reload changed a view");
}

/// Advances a real-time game by `span` twice from where it stands: in one jump, and in `slices`
/// steps with a reload after each. Both must end in the same save, where the game is left.
#[track_caller]
pub fn assert_catches_up(game: &mut Game, span: Millis, slices: u64) {
    let (start, from) = (game.save().expect("the game runs"), game.now());
    game.advance_to(from + span).expect("the clock can be advanced");
    let jumped = game.save().expect("the game runs");
    game.load(start.as_str()).expect("a game loads its own save");
    for left in (0..slices.max(1)).rev() {
        let short_by = Millis::new(span.get() / slices.max(1) * left);
        game.advance_to(from + span - short_by).expect("the clock can be advanced");
        assert_reloads(game);
    }
    let sliced = game.save().expect("the game runs");
    assert_eq!(jumped.as_str(), sliced.as_str(), "slicing and reloading changed the game");
}

/// Loads the game's own save with one module's section replaced by `state` of an earlier `version`,
/// which takes it through that module's migrations.
///
/// # Errors
/// `bad_save`, if the module refuses it.
#[track_caller]
pub fn load_section(
    game: &mut Game,
    module: &str,
    version: usize,
    state: Value,
) -> Result<(), Refusal> {
    assert!(game.module_ids().contains(&module), "the game has no module {module:?}");
    let mut document: Value = serde_json::from_str(game.save()?.as_str()).expect("a save is JSON");
    document["modules"][module] = json!({"version": version, "state": state});
    game.load(&document.to_string())
}

/// Replaces values of the game's save, one at a time, with wrong ones. Each such save must be
/// refused with the game unchanged, or load into a game that can be viewed, played on for `span`,
/// and reloaded. It tries every `stride`th damage, and returns how many were refused and loaded.
#[track_caller]
pub fn assert_survives_damaged_saves(game: &mut Game, span: Millis, stride: usize) -> [usize; 2] {
    let save = game.save().expect("the game runs");
    let document: Value = serde_json::from_str(save.as_str()).expect("a save is JSON");
    let (mut damages, mut counts) = (Vec::new(), [0, 0]);
    list_damages(&document, "", &mut damages);
    for (pointer, wrong) in damages.into_iter().step_by(stride) {
        let _on_panic = Blame(format!("with {pointer} set to {wrong}"));
        let mut damaged = document.clone();
        *damaged.pointer_mut(&pointer).expect("it was found in this document") = wrong;
        if let Err(refusal) = game.load(&damaged.to_string()) {
            assert_eq!(refusal.code, Code::BAD_SAVE, "{refusal}");
            assert_eq!(game.save().as_ref(), Ok(&save), "a refused load changed the game");
            counts[0] += 1;
            continue;
        }
        views(game);
        let played = match game.context().game_rules().pacing {
            Pacing::Realtime => game.command(Actor::Host, Advance::by(span)),
            Pacing::Turns => game.command(Actor::Host, EndTurn::new()),
        };
        assert!(played.as_ref().err().is_none_or(|e| e.code == Code::TOO_LARGE), "{played:?}");
        assert_reloads(game);
        game.load(save.as_str()).expect("a game loads its own save");
        counts[1] += 1;
    }
    counts
}

/// What the host and each player are shown around the map's centre, and their events.
fn views(game: &Game) -> Vec<String> {
    let players = game.context().roster().iter().map(|member| Actor::from(&member.id));
    (players.chain([Actor::Host]))
        .map(|actor| {
            let view = game.query(&actor, GetView::new().area(Area::new([-24, -24], [23, 23])));
            let events =
                (game.query(&actor, GetEvents::new()), game.query(&actor, GetDigest::new()));
            crate::json::raw(&(view, events)).to_string()
        })
        .collect()
}

fn list_damages(value: &Value, pointer: &str, damages: &mut Vec<(String, Value)>) {
    let wrong = match value {
        Value::Number(n) => {
            let n = n.as_i64().unwrap_or(0);
            json!([0, -1, n + 1, i32::MAX, i32::MIN, u32::MAX, crate::limits::INTEGER, u64::MAX])
        }
        Value::String(_) => json!(["", "nobody", "barbarian", null]),
        Value::Bool(flag) => json!([!flag]),
        Value::Null => json!([0, "nobody", {}]),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                list_damages(item, &format!("{pointer}/{index}"), damages);
            }
            let doubled: Vec<_> = items.iter().chain(items.last()).collect();
            json!([[], doubled, items.iter().rev().collect::<Vec<_>>()])
        }
        Value::Object(map) => {
            for (key, item) in map {
                let key = key.replace('~', "~0").replace('/', "~1");
                list_damages(item, &format!("{pointer}/{key}"), damages);
            }
            json!([{}, null])
        }
    };
    let wrong = wrong.as_array().into_iter().flatten().filter(|wrong| *wrong != value);
    damages.extend(wrong.map(|wrong| (pointer.to_owned(), wrong.clone())));
}

/// Says which case was running if the thread panics, wherever the panic comes from.
struct Blame(String);

impl Drop for Blame {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("that was {}", self.0);
        }
    }
}
