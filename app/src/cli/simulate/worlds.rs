//! Random worlds.
//!
//! Most have a *province*: an island beyond the reach of every march, border and eye, where two more
//! players live. Such a world comes with a *shadow*, which differs from it only in that province.

use serde_json::{Value, json};
use warfog::{Area, Cell, Registration, Scenario};

use crate::cli::dice::Dice;

/// Everything of the province has an id that starts with this.
pub const HIDDEN: &str = "hidden";
/// The mainland's cells run from here to -10, and the island's from 18 to 25.
const WEST: i64 = -26;
const HALF_HEIGHT: i64 = 6;
pub const STANDARD: [&str; 5] =
    ["world", "intelligence", "binoculars", "city-culture", "diplomacy"];

pub struct World {
    pub scenario: Value,
    pub shadow: Option<Value>,
    /// Where bots may put things, in milli-cells, if not anywhere on the map.
    pub ground: Option<Area>,
}

impl World {
    pub fn given(scenario: &Scenario, seed: u64) -> Self {
        let mut scenario = scenario.clone().seed(seed);
        scenario.script.clear();
        Self { scenario: scenario.to_value(), shadow: None, ground: None }
    }

    pub fn random(seed: u64, dice: &Dice) -> Self {
        let players = &["red", "blue", "зелёный", "grey"][..2 + dice.below(3)];
        let (ai_percent, team_percent) =
            (dice.one_of([0, 0, 30, 30, 100]), dice.one_of([0, 0, 50]));
        let roster = players.iter().map(|id| {
            json!({"id": id, "ai": dice.chance(ai_percent), "team": dice.chance(team_percent).then_some("west")})
        });
        let mut scenario = json!({
            "seed": seed,
            "players": roster.collect::<Vec<_>>(),
            "rules": rules(dice),
            "world": {"sites": [], "field": {"soldiers": [], "walls": []}},
            "binoculars": {"equipment": {}},
            "city-culture": {"cities": {}, "nations": {}, "deposits": [{"luxury": "furs", "at": point(dice)}]},
            "diplomacy": {"wars": [], "weariness": []},
        });
        settle_mainland(&mut scenario, players, dice);
        let ids = Registration::all().into_iter().map(Registration::id);
        let modules: Vec<_> = ids.filter(|id| *id == "world" || dice.chance(80)).collect();
        let with_province = |mut scenario: Value| {
            settle_province(&mut scenario, dice);
            scenario
        };
        // Without fog, borders are no secret.
        let has_secrets = modules.contains(&"intelligence") || !modules.contains(&"city-culture");
        let shadow = (has_secrets && dice.chance(80)).then(|| with_province(scenario.clone()));
        let scenario = if shadow.is_some() { with_province(scenario) } else { scenario };
        let ground = Area::new(
            [WEST, -HALF_HEIGHT].map(milli),
            [-9, HALF_HEIGHT].map(|cell| milli(cell) - 1),
        );
        Self {
            scenario: keep(scenario, &modules),
            shadow: shadow.map(|s| keep(s, &modules)),
            ground: Some(ground),
        }
    }
}

fn milli(cell: i64) -> i32 {
    cell as i32 * 1000
}

fn point(dice: &Dice) -> [i64; 2] {
    [dice.within(WEST * 1000..=-9001), dice.within(-HALF_HEIGHT * 1000..=HALF_HEIGHT * 1000 - 1)]
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().expect("it was made as a list").push(item);
}

/// Drops the sections and rules of modules that are left out.
fn keep(mut scenario: Value, modules: &[&str]) -> Value {
    for id in STANDARD.into_iter().filter(|id| !modules.contains(id)) {
        for pointer in ["", "/rules"] {
            scenario
                .pointer_mut(pointer)
                .and_then(Value::as_object_mut)
                .map(|keys| keys.remove(id));
        }
    }
    scenario["modules"] = json!(modules);
    scenario
}

pub fn rules(dice: &Dice) -> Value {
    json!({
        "game": {
            "pacing": dice.one_of(["realtime", "realtime", "turns"]),
            "turn_ms": dice.one_of([300_000, 300_000, 60_000, 77_777]),
            "game_hour_ms": dice.one_of([300_000, 20_000]),
            "inbox_size": dice.one_of([1000, 30, 3]),
            "host_log_size": dice.one_of([0, 5, 20]),
        },
        "world": {
            "march_ms_per_cell": dice.one_of([30_000, 10_000, 7001]),
            "retreat_percent": dice.one_of([0, 30]),
            "camp_respawn_ms": dice.one_of([3_600_000, 100_000]),
            "resource_lifetime_ms": dice.one_of([None, Some(500_000)]),
            "resource_respawn_ms": 200_000,
            "patrols_enabled": dice.chance(50),
            "patrol_interval_ms": dice.one_of([600_000, 90_000]),
        },
        "intelligence": {
            "settlement_radius": dice.one_of([5, 2, 3]),
            "tower_radius": dice.one_of([8, 4]),
            "army_radius": dice.one_of([1, 1, 0, 2]),
            "share_vision": dice.chance(40),
            "terrain_blocks_sight": dice.chance(40),
            "hide_unexplored_objects": dice.chance(30),
            "sample_step_ms": dice.one_of([10_000, 10_000, 7000]),
            "catch_up_limit_ms": dice.one_of([None, Some(172_800_000), Some(400_000)]),
            "last_contact_ms": dice.one_of([600_000, 50_000]),
            "estimate": dice.one_of(["proportional", "masked"]),
        },
    })
}

fn settle_mainland(scenario: &mut Value, players: &[&str], dice: &Dice) {
    let mut places = Vec::new();
    let mut add = |scenario: &mut Value, mut site: Value| {
        let at = point(dice);
        places.push(warfog::MapPoint::new(at[0] as i32, at[1] as i32).cell());
        site["at"] = json!(at);
        push(&mut scenario["world"]["sites"], site);
    };
    for (index, player) in players.iter().enumerate() {
        for number in 0..1 + dice.below(3) {
            let kind = if number == 0 {
                "settlement"
            } else {
                dice.one_of(["settlement", "castle", "tower"])
            };
            let id = format!("{player}-{number}");
            if kind == "settlement" {
                scenario["city-culture"]["cities"][&id] = city(player, dice);
            }
            add(scenario, held_site(&id, kind, Some(player), dice));
        }
        let at = [50_000 + 90_000 * index as i64, dice.within(20_000..=60_000), 0];
        enlist(scenario, player, at, player, dice);
        govern(scenario, player, dice);
        for opponent in &players[..index] {
            let allied = scenario["players"][index]["team"].is_string();
            if !allied && dice.chance(70) {
                make_war(scenario, [player, opponent], dice);
            }
        }
    }
    add(scenario, held_site("free", "settlement", None, dice));
    add(
        scenario,
        json!({"id": "den", "kind": "camp", "garrison": {"spearman": 4}, "resources": {"gold": 50}}),
    );
    add(
        scenario,
        json!({"id": "wood", "kind": "resource", "resources": {"wood": dice.within(1..=900)}}),
    );
    let wall = json!({"min": [95_000, dice.within(0..=50_000), 0], "max": [95_400, 55_000, 1500]});
    push(&mut scenario["world"]["field"]["walls"], wall);

    let rough = dice.one_of([0, 10, 25]);
    let terrain = Area::of_map(-WEST as i32, HALF_HEIGHT as i32).rows(|cell: Cell| match cell.x {
        -9..=17 => 'o',
        ..=-10 if !places.contains(&cell) && dice.chance(rough) => {
            dice.one_of(['f', 'f', 'h', '^', '~'])
        }
        _ => '.',
    });
    scenario["world"]["map"] =
        json!({"half_width": -WEST, "half_height": HALF_HEIGHT, "terrain": terrain});
}

/// What is public is fixed here, and what is secret is thrown anew on each call.
fn settle_province(scenario: &mut Value, dice: &Dice) {
    let players = ["hidden-a", "hidden-b"];
    for (index, player) in (0..).zip(players) {
        push(&mut scenario["players"], json!({"id": player}));
        let mut site = held_site(player, "settlement", Some(player), dice);
        site["at"] = json!([20_500 + 3000 * index, 500]);
        push(&mut scenario["world"]["sites"], site);
        scenario["city-culture"]["cities"][player] = city(player, dice);
        let nickname = format!("{HIDDEN}-{}", dice.below(1000));
        // In plain view as a silhouette, but beyond the range of any binoculars.
        enlist(scenario, player, [100_000 + 50_000 * index, 900_000, 0], &nickname, dice);
        govern(scenario, player, dice);
    }
    let camp = json!({"id": "hidden-camp", "kind": "camp", "at": [22_500, 4500], "garrison": {"spearman": dice.one_of([1, 900])}});
    push(&mut scenario["world"]["sites"], camp);
    make_war(scenario, players, dice);
    push(&mut scenario["diplomacy"]["wars"], json!(["red", players[0]]));
    let points = json!({"player": players[0], "opponent": "red", "points": dice.within(-30..=130)});
    push(&mut scenario["diplomacy"]["weariness"], points);
}

fn held_site(id: &str, kind: &str, owner: Option<&str>, dice: &Dice) -> Value {
    json!({
        "id": id, "kind": kind, "owner": owner, "hero": dice.chance(40), "walls": dice.below(4),
        "garrison": {"spearman": dice.within(5..=90), "archer": dice.below(20), "worker": dice.below(9)},
        "resources": {"food": dice.below(900)},
    })
}

fn city(owner: &str, dice: &Dice) -> Value {
    json!({
        "population": dice.within(1..=9),
        "culture": {owner: dice.one_of([0, 8, 95, 700])},
        "buildings": &["temple", "library", "marketplace"][..dice.below(4)],
        "food": dice.below(12), "shields": dice.below(30), "commerce": dice.below(12),
    })
}

fn govern(scenario: &mut Value, player: &str, dice: &Dice) {
    let government = dice.one_of(["despotism", "monarchy", "republic", "democracy"]);
    scenario["city-culture"]["nations"][player] = json!({"government": government});
}

fn enlist(scenario: &mut Value, player: &str, at: [i64; 3], nickname: &str, dice: &Dice) {
    let (id, role) = (format!("{player}-soldier"), dice.one_of(["scout", "commander", "engineer"]));
    scenario["binoculars"]["equipment"][&id] = dice.one_of(["basic", "staff", "registrar"]).into();
    let soldier = json!({"id": id, "player": player, "nickname": nickname, "role": role, "squad": "first", "at": at});
    push(&mut scenario["world"]["field"]["soldiers"], soldier);
}

fn make_war(scenario: &mut Value, [a, b]: [&str; 2], dice: &Dice) {
    push(&mut scenario["diplomacy"]["wars"], json!([a, b]));
    for [player, opponent] in [[a, b], [b, a]] {
        let points =
            json!({"player": player, "opponent": opponent, "points": dice.within(-30..=125)});
        push(&mut scenario["diplomacy"]["weariness"], points);
    }
}
