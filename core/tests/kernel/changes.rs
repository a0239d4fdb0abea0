//! `game.changes`, with modules that show whatever the test gives them.

use std::cell::Cell;

use proptest::{collection::*, prelude::*};
use serde_json::{Value, json};
use warfog_core::{requests::*, *};

/// It knows nothing of `game.changes`.
#[derive(Default)]
struct Plain(Value);

impl Module for Plain {
    const ID: &'static str = "plain";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.view(|plain, _, area, _| {
            Area::of_query(area, Area::of_map(1, 1)).map(|area| json!([area, plain.0]))
        });
    }
}

/// It shows one value in each kind of part.
#[derive(Default)]
struct Parted {
    value: Value,
    revision: u64,
    /// How many cached values have been computed.
    computed: Cell<u32>,
}

impl Parted {
    fn items(&self) -> &[Value] {
        self.value.as_array().map_or(&[], Vec::as_slice)
    }

    fn counted<T>(&self, value: T) -> T {
        self.computed.set(self.computed.get() + 1);
        value
    }
}

impl Module for Parted {
    const ID: &'static str = "parted";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.view_in_parts(
            |it, _, area, _| {
                let Self { value, .. } = it;
                let mut view = json!({"cached": value, "list": it.items(), "in": {"all": value}});
                if !value.is_null() {
                    view["a/~\"b"] = json!(area);
                }
                Ok(view)
            },
            |it, _, area, _, parts| {
                if !it.value.is_null() {
                    parts.add("a/~\"b", area);
                }
                parts.add_cached("cached", it.revision, || it.counted(&it.value));
                let inputs = |item: &&Value| (!item.is_null()).then(|| item.to_string());
                parts.add_list("list", it.items(), inputs, |item| it.counted(item));
                parts.add_object("in", |parts| {
                    parts.add_public("all", it.revision, || it.counted(&it.value));
                });
                Ok(())
            },
        );
    }
}

fn start() -> Game {
    let builder = Game::builder().module(Plain::default()).module(Parted::default());
    builder.start(&Scenario::new(["red", "blue"].map(Player::new))).unwrap()
}

fn show(game: &mut Game, value: Value) {
    game.act_on_module(|plain: &mut Plain, _| plain.0 = value.clone()).unwrap();
    game.act_on_module(|it: &mut Parted, _| (it.value, it.revision) = (value, it.revision + 1))
        .unwrap();
}

#[derive(Clone)]
struct Client {
    player: &'static str,
    query: GetChanges,
    document: Value,
}

impl Client {
    fn new(player: &'static str, width: i32) -> Self {
        let query = GetChanges::new().area(Area::new([0, 0], [width, 0]));
        Self { player, query, document: Value::Null }
    }

    /// Applies the changes, checks the result, and returns the patch.
    fn update(&mut self, game: &Game) -> Vec<Value> {
        let changes = game.query(self.player, self.query.clone()).unwrap();
        let patch: json_patch::Patch = serde_json::from_str(changes.patch()).unwrap();
        json_patch::patch(&mut self.document, &patch).unwrap();
        let view = game.query(self.player, GetView::new().area(self.query.area.unwrap())).unwrap();
        assert_eq!(self.document, json!(view));
        assert_eq!(changes.is_empty(), patch.is_empty());
        self.query.since = Some(changes.cursor.clone());
        serde_json::from_str(changes.patch()).unwrap()
    }

    fn gets_whole(&mut self, game: &Game) -> bool {
        self.update(game).first().is_some_and(|operation| operation["path"] == "")
    }
}

fn any_json() -> impl Strategy<Value = Value> {
    let rows = vec("[ab]".prop_map(|symbol| symbol.repeat(80)), 3..5).prop_map(Value::from);
    let leaf = prop_oneof![Just(Value::Null), (-2..12).prop_map(Value::from), rows];
    leaf.prop_recursive(3, 24, 6, |inner| {
        let members = btree_map("[a/~\"é,]?", inner.clone(), 0..4).prop_map(Value::from_iter);
        prop_oneof![vec(inner, 0..6).prop_map(Value::from), members]
    })
}

fn with_other_numbers(mut value: Value) -> Value {
    let change = |inner: &mut Value| *inner = with_other_numbers(inner.take());
    match &mut value {
        Value::Number(n) => *n = (n.as_i64().unwrap().pow(2) - 6).into(),
        Value::Array(items) => items.iter_mut().for_each(change),
        Value::Object(members) => members.values_mut().for_each(change),
        _ => {}
    }
    value
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn patches_lead_from_any_value_to_any_other(values in vec(any_json(), 8)) {
        let (mut game, mut client) = (start(), Client::new("red", 0));
        for value in values {
            show(&mut game, value.clone());
            client.update(&game);
            show(&mut game, with_other_numbers(value));
            client.update(&game);
        }
    }

    #[test]
    fn a_few_edits_of_a_long_array_or_object_take_a_few_operations(
        rounds in vec(vec((0..3, 0..200_usize), 1..5), 3),
        as_object: bool,
    ) {
        let (mut game, mut client) = (start(), Client::new("red", 0));
        let mut ids = Vec::from_iter(0..220);
        for (round, edits) in [Vec::new()].into_iter().chain(rounds).enumerate() {
            for (id, &(edit, index)) in (1000 + 10 * round..).zip(&edits) {
                match edit {
                    0 => _ = ids.remove(index),
                    1 => ids.insert(index, id),
                    _ => ids[index] = id,
                }
            }
            let members = ids.iter().map(|id| (id.to_string(), id.to_string()));
            show(&mut game, if as_object { Value::from_iter(members) } else { json!(ids) });
            let patch = client.update(&game);
            prop_assert!(round == 0 || patch.len() <= 4 * 2 * edits.len(), "{patch:?}");
        }
    }
}

#[test]
fn an_item_is_followed_by_its_first_member_while_all_items_change() {
    let armies = |ids: std::ops::Range<u32>, x: u32| {
        Value::from_iter(ids.map(|id| json!({"army": id, "name": "n".repeat(99), "x": id + x})))
    };
    let (mut game, mut client) = (start(), Client::new("red", 0));
    show(&mut game, armies(0..3, 0));
    client.update(&game);
    show(&mut game, armies(1..3, 10));
    let mut patch = client.update(&game);
    patch.retain(|operation| operation["path"].as_str().unwrap().starts_with("/plain"));
    let expected = json!([
        {"op": "remove", "path": "/plain/1/0"},
        {"op": "replace", "path": "/plain/1/0/x", "value": 11},
        {"op": "replace", "path": "/plain/1/1/x", "value": 12},
    ]);
    assert_eq!(json!(patch), expected);
}

#[test]
fn a_part_is_computed_only_when_its_inputs_or_the_rules_change() {
    let (mut game, mut red) = (start(), Client::new("red", 0));
    let computed = |game: &Game, client: &mut Client| {
        client.update(game);
        game.module::<Parted>().unwrap().computed.take()
    };
    show(&mut game, json!([1, 2, 3]));
    assert_eq!(computed(&game, &mut red), 5);
    assert_eq!(computed(&game, &mut Client::new("blue", 0)), 4, "the public part is shared");
    game.advance_to(5).unwrap();
    assert_eq!(computed(&game, &mut red), 0);
    show(&mut game, json!([0, 1, 2, 3]));
    assert_eq!(computed(&game, &mut red), 3, "only one item is new");
    red.query.area = Some(Area::new([1, 1], [1, 1]));
    assert_eq!(computed(&game, &mut red), 1);
    game.command("host", SetRules::new(&GameRules::default())).unwrap();
    assert_eq!(computed(&game, &mut red), 6);
}

#[test]
fn the_roster_changes_an_entry_at_a_time() {
    let (mut game, mut client) = (start(), Client::new("red", 0));
    (0..300).for_each(|n| game.command("host", Player::new(format!("p{n}"))).unwrap());
    client.update(&game);
    game.command("host", RemovePlayer::new("p10")).unwrap();
    game.command("host", SetTeam::new("p150", Some("north".into()))).unwrap();
    game.command("host", Player::new("last")).unwrap();
    let paths = Vec::from_iter(client.update(&game).into_iter().map(|it| it["path"].clone()));
    let expected = ["last_seq", "players/12", "players/151/team", "players/301"];
    assert_eq!(paths, expected.map(|path| format!("/game/{path}")));
}

#[test]
fn a_cursor_stands_for_one_view_in_every_game() {
    let (mut game, mut client) = (start(), Client::new("red", 0));
    assert!(client.gets_whole(&game));
    assert_eq!(client.update(&game), [Value::Null; 0]);

    // Another process has had as many requests, and its game has gone another way.
    let (mut restarted, mut other) = (start(), Client::new("red", 0));
    show(&mut restarted, json!("other"));
    (0..2).for_each(|_| _ = other.update(&restarted));
    assert!(client.clone().gets_whole(&restarted));
    assert!(Client { player: "blue", ..client.clone() }.gets_whole(&game));
    game.command("host", Reload::new()).unwrap();
    assert!(client.gets_whole(&game));
    for nonsense in ["", "0", "é", &"f".repeat(33)] {
        client.query.since = Some(nonsense.into());
        assert!(client.gets_whole(&game));
    }
}

#[test]
fn a_slow_client_keeps_its_cursor_beside_a_fast_one_and_beside_other_players() {
    let mut game = start();
    let [mut slow, mut fast, mut elsewhere] = [0, 0, 1].map(|width| Client::new("red", width));
    for client in [&mut slow, &mut fast, &mut elsewhere] {
        client.update(&game);
    }
    for time in 1..50 {
        game.advance_to(time).unwrap();
        let mut retry = fast.clone();
        assert!(!fast.gets_whole(&game));
        assert!(time == 1 || !retry.gets_whole(&game));
        Client::new("blue", time as i32).update(&game);
    }
    assert!(!slow.gets_whole(&game) && !elsewhere.gets_whole(&game));
}

#[test]
fn the_views_of_a_player_are_limited_in_number_age_and_size() {
    let mut game = start();
    let mut clients = Vec::from_iter((0..9).map(|width| Client::new("red", width)));
    clients.iter_mut().for_each(|client| _ = client.update(&game));
    assert!(!clients[1].gets_whole(&game) && clients[0].gets_whole(&game));

    (0..256).for_each(|_| _ = clients[0].update(&game));
    assert!(clients[1].gets_whole(&game));

    game.act_on_module(|plain: &mut Plain, _| plain.0 = "x".repeat(2 << 20).into()).unwrap();
    assert!(!clients[0].gets_whole(&game) && !clients[0].gets_whole(&game));
    clients[1].update(&game);
    assert!(clients[0].gets_whole(&game));
}

#[test]
fn it_is_refused_like_the_view_and_changes_no_state() {
    let (mut game, mut client) = (start(), Client::new("red", 0));
    let before = game.save().unwrap();
    client.update(&game);
    let swapped = Area::new([1, 0], [0, 0]);
    assert_eq!(
        game.query("red", client.query.clone().area(swapped)).unwrap_err(),
        game.query("red", GetView::new().area(swapped)).unwrap_err(),
    );
    assert!(!client.gets_whole(&game));
    assert_eq!(game.save().unwrap().as_str(), before.as_str());
    game.command("host", RemovePlayer::new("red")).unwrap();
    assert_eq!(game.query("red", client.query).unwrap_err().code, Code::NOT_FOUND);
}
