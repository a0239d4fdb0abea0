//! Helpers for a module's tests. They panic with an explanation when a check fails.

use serde_json::{Value, json};

use crate::{
    Actor, Area, Code, Game, Millis, Pacing, Scenario,
    requests::{Advance, EndTurn, GetEvents, GetView, Reload},
};

/// The scenario that this JSON describes.
#[track_caller]
pub fn scenario(json: Value) -> Scenario {
    Scenario::from_value(json).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Plays a JSON array of script steps, checks each, and returns the last one's value.
#[track_caller]
pub fn play(game: &mut Game, steps: Value) -> Value {
    let mut last = Value::Null;
    for step in scenario(json!({"players": [], "script": steps})).script {
        let reply = step.send(game);
        if let Err(mismatch) = step.judge(&reply) {
            panic!("{}\n{mismatch}", Value::from(step.request));
        }
        last = reply.value().unwrap_or_default();
    }
    last
}

/// Reloads the game, and checks that neither its save nor anybody's view has changed.
#[track_caller]
pub fn assert_reloads(game: &mut Game) {
    let before = (game.save().expect("the game runs"), views(game));
    game.command(Actor::Host, Reload::new()).expect("a game loads its own save");
    let after = (game.save().expect("the game runs"), views(game));
    assert_eq!(before.0.as_str(), after.0.as_str(), "a reload changed the save");
    assert_eq!(before.1, after.1, "a reload changed a view");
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
            crate::json::raw(&(view, game.query(&actor, GetEvents::new()))).to_string()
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
