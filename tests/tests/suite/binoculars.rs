//! Binoculars over World's battlefield, against a client that cannot be trusted.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use warfog::{Game, Rolls};
use warfog_core::testing;

const SEEDS: u64 = 12;
const STEPS: usize = 400;
const SPY: [i64; 3] = [300_000, 100_000, 0];
/// Enemies 0 to 3 stand in the open, and 4 to 7 behind [`wall`].
const ENEMIES: u64 = 8;
const IN_THE_OPEN: u64 = 4;

struct Dice {
    rolls: Rolls,
    thrown: u64,
}

impl Dice {
    fn new(seed: u64) -> Self {
        Self { rolls: Rolls::new(&seed.to_string()), thrown: 0 }
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.thrown += 1;
        self.rolls.roll("dice").number(self.thrown).below(bound)
    }

    fn around(&mut self, reach: u64) -> i64 {
        self.below(2 * reach + 1) as i64 - reach as i64
    }
}

fn wall() -> Value {
    json!({"min": [450_000, 0, 0], "max": [450_400, 900_000, 9000]})
}

fn post(enemy: u64) -> [i64; 3] {
    [if enemy < IN_THE_OPEN { 120_000 } else { 460_000 }, 60_000 + 9000 * enemy as i64, 0]
}

/// Every secret of an enemy is a word that starts with `secret`, and its nickname holds `alias`.
fn field(seed: u64, enemies: u64, alias: &str) -> Game {
    let mut soldiers = vec![json!({"id": "spy", "player": "red", "role": "commander", "at": SPY})];
    soldiers.extend((0..enemies).map(|n| {
        json!({
            "id": format!("secret_id_{n}"), "player": format!("secret_owner_{}", n % 2), "at": post(n),
            "nickname": format!("secret_{alias}_{n}"), "formation": format!("secret_formation_{n}"),
            "role": "scout", "weapon": format!("secret_weapon_{n}"), "squad": "red", "in_window": n == 1,
        })
    }));
    warfog_tests::start(json!({
        "seed": seed,
        "modules": ["world", "binoculars"],
        "players": [{"id": "red"}, {"id": "secret_owner_0"}, {"id": "secret_owner_1"}],
        "world": {"field": {"soldiers": soldiers, "walls": [wall()]}},
        "binoculars": {"equipment": {"spy": "registrar"}},
    }))
}

/// A client that knows where everybody stands and what their ids are, and tries everything.
fn cheat(dice: &mut Dice, handles: &[Value]) -> Value {
    let enemy = dice.below(ENEMIES);
    let ([x, y, _], id) = (post(enemy), format!("secret_id_{enemy}"));
    let seen = handles.get(dice.below(handles.len() as u64) as usize).cloned();
    let guesses = [json!(id), json!(format!("{:016x}", dice.below(u64::MAX))), seen.into()];
    let guess = &guesses[dice.below(3) as usize];
    let (verb, name, mut request) = match dice.below(24) {
        0..=3 => ("do", "aim", json!({"at": [x, y, 750 + 900 * dice.below(2)]})),
        4 => ("do", "aim", json!({"at": [x, y + dice.around(700), 900 + dice.around(1200)]})),
        5..=10 => ("do", "fixate_start", json!({})),
        11 | 12 => ("do", "fixate_start", json!({"target": guess})),
        13 => {
            ("do", ["fixate_cancel", "lower", "fixate_complete"][dice.below(3) as usize], json!({}))
        }
        14..=16 => ("do", "raise", json!({})),
        17 => ("do", "search_crate", json!({"crate": guess, "take_tag": true})),
        18 => ("do", "share", json!({"entries": [guess]})),
        19 => ("do", "mark", json!({"entry": guess})),
        20 => ("do", "request_entries", json!({"scout": id})),
        21 => ("get", "state", json!({"soldier": id})),
        22 => ("get", "silhouette", json!({"viewer": "red", "soldier": id})),
        _ => ("get", "journal_text", json!({"nickname": "secret"})),
    };
    (request["as"], request[verb]) = ("red".into(), format!("binoculars.{name}").into());
    request
}

/// What the host does to one enemy.
fn stir(dice: &mut Dice, enemy: u64) -> Value {
    let ([x, y, z], id) = (post(enemy), format!("secret_id_{enemy}"));
    let at = [x, y + dice.around(300), z];
    match dice.below(6) {
        0 => json!({"as": "host", "do": "world.kill", "soldier": id}),
        1 | 2 => json!({"as": "host", "do": "world.respawn", "soldier": id, "at": at}),
        3 => json!({"as": "host", "do": "world.update_soldier", "soldier": id, "firing": true}),
        _ => json!({"as": "host", "do": "world.move_soldier", "soldier": id, "at": at}),
    }
}

fn ask(game: &mut Game, request: Value) -> Value {
    serde_json::from_str(&game.request_value(request).to_string()).unwrap()
}

/// All that red can read. The roster is left out: who plays the game is public.
fn shown(game: &mut Game, after: &mut u64) -> Value {
    let mut view =
        ask(game, json!({"as": "red", "get": "game.view", "area": {"min": [0, 0], "max": [0, 0]}}));
    view["ok"]["game"]["players"].take();
    let events = ask(game, json!({"as": "red", "get": "game.events", "after": *after}));
    *after = view["ok"]["game"]["last_seq"].as_u64().unwrap();
    let scouts = ask(game, json!({"as": "red", "get": "binoculars.scouts"}));
    json!({"view": view["ok"], "events": events["ok"], "scouts": scouts["ok"]})
}

fn handles(shown: &Value) -> Vec<Value> {
    let silhouettes = shown["view"]["world"]["field"]["silhouettes"].as_array().unwrap();
    silhouettes.iter().map(|silhouette| silhouette["handle"].clone()).collect()
}

fn secrets(value: &Value) -> BTreeSet<String> {
    let text = value.to_string();
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| word.contains("secret_")).map(Into::into).collect()
}

#[test]
fn a_cheating_client_reads_no_name_before_its_grant_and_never_an_id_or_an_owner() {
    let (mut grants, mut codes) = (0, BTreeMap::<String, u32>::new());
    for seed in 0..SEEDS {
        let (mut game, mut dice) = (field(seed, ENEMIES, "name"), Dice::new(seed));
        let (mut earned, mut known_handles, mut after) = (BTreeSet::new(), Vec::new(), 0);
        let mut started_ms = None;
        for step in 0..STEPS {
            let request = cheat(&mut dice, &known_handles);
            let reply = ask(&mut game, request.clone());
            *codes.entry(reply["error"]["code"].as_str().unwrap_or("ok").into()).or_default() += 1;
            // A refusal may quote the request.
            let echo = secrets(&request);
            assert!(
                secrets(&reply).is_subset(&(&earned | &echo)),
                "seed {seed}, step {step}: {reply}"
            );

            if dice.below(5) == 0 {
                let enemy = dice.below(ENEMIES);
                ask(&mut game, stir(&mut dice, enemy));
            }
            ask(&mut game, json!({"as": "host", "do": "game.advance", "by_ms": dice.below(700)}));
            let shown = shown(&mut game, &mut after);
            for event in shown["events"].as_array().unwrap() {
                let time_ms = event["time_ms"].as_u64().unwrap();
                match event["kind"].as_str().unwrap() {
                    "binoculars.fixate_started" => assert_eq!(started_ms.replace(time_ms), None),
                    "binoculars.fixate_cancelled" => assert!(started_ms.take().is_some()),
                    "binoculars.fixate_completed" => {
                        let log = ask(
                            &mut game,
                            json!({"as": "host", "get": "game.events", "kind": "binoculars."}),
                        );
                        let record = log["ok"].as_array().unwrap().last().unwrap();
                        let target = record["identities"]["target"].as_str().unwrap();
                        let n: u64 = target["secret_id_".len()..].parse().unwrap();
                        assert!(n < IN_THE_OPEN, "seed {seed}: a grant through the wall");
                        assert!(
                            time_ms >= started_ms.take().unwrap() + 1500,
                            "seed {seed}: an early grant"
                        );
                        earned.extend(
                            ["name", "formation", "weapon"]
                                .map(|what| format!("secret_{what}_{n}")),
                        );
                        grants += 1;
                    }
                    _ => {}
                }
            }
            assert!(secrets(&shown).is_subset(&earned), "seed {seed}, step {step}: {shown}");
            known_handles.extend(handles(&shown).into_iter().take(1));
        }
    }
    assert!(grants >= SEEDS, "only {grants} fixations completed");
    for code in ["ok", "no_target", "not_raised", "not_found", "forbidden", "unknown_request"] {
        assert!(codes.contains_key(code), "no {code} among {codes:?}");
    }
}

#[test]
fn until_a_grant_the_client_gets_the_same_bytes_whoever_is_behind_the_wall_and_whatever_the_names()
{
    let mut compared = 0;
    for seed in 0..SEEDS {
        let mut games = [field(seed, ENEMIES, "name"), field(seed, IN_THE_OPEN, "other")];
        let (mut dice, mut known_handles, mut after) = (Dice::new(seed), Vec::new(), [0, 0]);
        for step in 0..STEPS {
            let enemy = dice.below(ENEMIES);
            let (request, stir) = (cheat(&mut dice, &known_handles), stir(&mut dice, enemy));
            let advance = json!({"as": "host", "do": "game.advance", "by_ms": dice.below(200)});
            let [a, b] = [0, 1].map(|twin| {
                let game = &mut games[twin];
                let reply = ask(game, request.clone());
                ask(game, stir.clone());
                ask(game, advance.clone());
                (reply, shown(game, &mut after[twin]))
            });
            if a.1["events"].to_string().contains("fixate_completed") {
                break;
            }
            assert_eq!(a, b, "seed {seed}, step {step}");
            known_handles.extend(handles(&a.1).into_iter().take(1));
            compared += 1;
        }
    }
    assert!(compared > 1000, "only {compared} steps were compared");
}

#[test]
fn a_handle_from_the_field_starts_a_fixation_and_dies_with_its_soldier() {
    let mut game = field(1, 1, "name");
    let [x, y, _] = post(0);
    let old = handles(&shown(&mut game, &mut 0)).remove(0);
    testing::play(
        &mut game,
        json!([
            {"as": "red", "do": "binoculars.raise"},
            {"as": "red", "do": "binoculars.aim", "at": [x, y, 750]},
            {"as": "red", "do": "binoculars.fixate_start", "target": old},
            {"as": "host", "do": "game.advance", "by_ms": 1500},
            {"as": "host", "do": "world.kill", "soldier": "secret_id_0"},
            {"as": "host", "do": "world.respawn", "soldier": "secret_id_0", "at": post(0)},
            {"as": "red", "get": "binoculars.state", "expect": {"overlay": null}},
            {"as": "red", "do": "binoculars.fixate_start", "target": old, "expect_error": "no_target"},
        ]),
    );
    let shown = shown(&mut game, &mut 0);
    let new = handles(&shown).remove(0);
    assert!(!shown.to_string().contains(old.as_str().unwrap()));
    assert_eq!(shown.to_string().matches(new.as_str().unwrap()).count(), 1);
    testing::play(
        &mut game,
        json!([{"as": "red", "do": "binoculars.fixate_start", "target": new}]),
    );
}

#[test]
fn slices_and_reloads_change_nothing_under_shifting_fog_and_smoke() {
    let mut events = String::new();
    for seed in 0..4 {
        let mut games = [(); 2].map(|()| field(seed, ENEMIES, "name"));
        let mut dice = Dice::new(seed);
        // Fog comes and goes between two checks, and takes the open ground out of range.
        let rules = json!({"as": "host", "do": "game.set_rules", "rules": {
            "game": {"game_hour_ms": 730},
            "world": {"field": {"fog_hours": [3, 11, 12, 20]}},
            "binoculars": {"check_step_ms": 170, "tiers": {"registrar": {"fog_percent": 90}}},
        }});
        games.iter_mut().for_each(|game| assert_eq!(ask(game, rules.clone()), json!({"ok": null})));
        for _ in 0..STEPS {
            let (enemy, ms) = (dice.below(ENEMIES), dice.below(700));
            let request = match dice.below(12) {
                0 => stir(&mut dice, enemy),
                1 => {
                    json!({"as": "host", "do": "world.smoke", "at": post(enemy), "radius_mm": 2000, "duration_ms": 900})
                }
                _ => cheat(&mut dice, &[]),
            };
            let [whole, sliced] = &mut games;
            assert_eq!(ask(whole, request.clone()), ask(sliced, request));
            whole.advance_to(whole.now().get() + ms).unwrap();
            sliced.advance_to(sliced.now().get() + dice.below(ms)).unwrap();
            if dice.below(3) == 0 {
                sliced.load(sliced.save().unwrap().as_str()).unwrap();
            }
            sliced.advance_to(whole.now()).unwrap();
        }
        assert_eq!(
            games[0].save().unwrap().as_str(),
            games[1].save().unwrap().as_str(),
            "seed {seed}"
        );
        events += &shown(&mut games[0], &mut 0)["events"].to_string();
    }
    assert!(["fixate_completed", "too_far", "no_target"].iter().all(|word| events.contains(word)));
}

#[test]
fn an_idle_field_crosses_48_hours_in_one_step() {
    let mut game = field(1, ENEMIES, "name");
    let [x, y, _] = post(0);
    testing::play(
        &mut game,
        json!([
            {"as": "red", "do": "binoculars.raise"},
            {"as": "red", "do": "binoculars.aim", "at": [x, y, 750]},
            {"as": "red", "do": "binoculars.fixate_start"},
            {"as": "host", "do": "game.advance", "by_ms": 1500},
        ]),
    );
    let (sender, steps) = std::sync::mpsc::channel();
    game.stream_progress(move |now, _| sender.send(now).unwrap());
    testing::play(
        &mut game,
        json!([
            {"as": "host", "do": "game.advance", "by_ms": 48 * 3_600_000},
            {"as": "red", "get": "binoculars.state", "expect": {"overlay": {"nickname": "secret_name_0"}}},
        ]),
    );
    assert_eq!(steps.try_iter().count(), 1);
}
