//! The scenarios that the simulator plays.
//!
//! Most random worlds have an *island* with two more players, which no march, border or sight from
//! the mainland can reach. Such a world comes with a *shadow* scenario that differs only there.

use serde_json::{Value, json};
use warfog::{MapPoint, Registration, Scenario};

use super::geography::Geography;
use crate::random::RandomStream;

/// Everything on the island has an id that starts with this.
pub const ISLAND_PREFIX: &str = "hidden";
pub const STANDARD_MODULES: [&str; 5] =
    ["world", "intelligence", "binoculars", "city-culture", "diplomacy"];

pub struct SimulatedWorld {
    pub scenario: Value,
    pub shadow: Option<Value>,
    /// The corners between which requests may name points, if not anywhere on the map.
    pub bounds: Option<[MapPoint; 2]>,
    /// Whether it is played so that everything in it can be accounted for.
    pub is_closed: bool,
}

impl SimulatedWorld {
    pub fn given(scenario: &Scenario, seed: u64) -> Self {
        let mut scenario = scenario.clone().seed(seed);
        scenario.script.clear();
        Self { scenario: scenario.to_value(), shadow: None, bounds: None, is_closed: false }
    }

    pub fn random(seed: u64, random: &RandomStream) -> Self {
        let geography = Geography::random(random);
        let players = &["red", "blue", "зелёный", "grey"][..2 + random.below(3)];
        let (ai_percent, team_percent) =
            (random.one_of([0, 0, 30, 30, 100]), random.one_of([0, 0, 50]));
        let roster = players.iter().map(|id| {
            json!({"id": id, "ai": random.chance(ai_percent), "team": random.chance(team_percent).then_some("west")})
        });
        let mut scenario = json!({
            "seed": seed,
            "preset": random.one_of(["classic", "competitive"]),
            "players": roster.collect::<Vec<_>>(),
            "rules": rules(random),
            "world": {"sites": [], "field": {"soldiers": [], "walls": []}},
            "binoculars": {"equipment": {}},
            "city-culture": {"cities": {}, "nations": {}, "deposits": [{"luxury": "furs", "at": geography.mainland_point(random)}]},
            "diplomacy": {"wars": [], "weariness": []},
        });
        add_mainland(&mut scenario, players, geography, random);
        let ids = Registration::all().into_iter().map(Registration::id);
        let modules: Vec<_> = ids.filter(|id| *id == "world" || random.chance(80)).collect();
        let with_island = |mut scenario: Value| {
            add_island(&mut scenario, geography, random);
            scenario
        };
        // Without fog, borders are no secret.
        let has_secrets = modules.contains(&"intelligence") || !modules.contains(&"city-culture");
        let shadow = (has_secrets && random.chance(80)).then(|| with_island(scenario.clone()));
        let scenario = if shadow.is_some() { with_island(scenario) } else { scenario };
        Self {
            scenario: with_modules(scenario, &modules),
            shadow: shadow.map(|s| with_modules(s, &modules)),
            bounds: Some(geography.bounds()),
            is_closed: false,
        }
    }
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().expect("it was made as a list").push(item);
}

/// Drops the sections and rules of modules that are left out.
fn with_modules(mut scenario: Value, modules: &[&str]) -> Value {
    for id in STANDARD_MODULES.into_iter().filter(|id| !modules.contains(id)) {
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

pub fn rules(random: &RandomStream) -> Value {
    json!({
        "game": {
            "pacing": random.one_of(["realtime", "realtime", "turns"]),
            "turn_ms": random.one_of([300_000, 300_000, 60_000, 77_777]),
            "game_hour_ms": random.one_of([300_000, 20_000]),
            "inbox_size": random.one_of([1000, 30, 3]),
            "host_log_size": random.one_of([0, 5, 20]),
            "notable_size": random.one_of([1000, 1000, 2]),
        },
        "world": {
            "march_ms_per_cell": random.one_of([30_000, 10_000, 7001]),
            "retreat_percent": random.one_of([0, 30]),
            "camp_respawn_ms": random.one_of([3_600_000, 100_000]),
            "resource_lifetime_ms": random.one_of([None, Some(500_000)]),
            "resource_respawn_ms": 200_000,
            "patrols_enabled": random.chance(50),
            "patrol_interval_ms": random.one_of([600_000, 90_000]),
            "troops": {"spearman": sensors(random), "archer": sensors(random)},
        },
        "intelligence": {
            "settlement_radius": random.one_of([5, 2, 3]),
            "tower_radius": random.one_of([8, 4]),
            "army_radius": random.one_of([1, 1, 0, 2]),
            "share_vision": random.chance(40),
            "terrain_blocks_sight": random.chance(40),
            "hide_unexplored_objects": random.chance(30),
            "sample_step_ms": random.one_of([10_000, 10_000, 7000]),
            "catch_up_limit_ms": random.one_of([None, Some(172_800_000), Some(400_000)]),
            "last_contact_ms": random.one_of([600_000, 50_000]),
            "estimate": random.one_of(["proportional", "masked"]),
            "contact_detail": random.one_of(["exact", "bearing"]),
            "sight_between_samples": random.chance(50),
            "site_knowledge": random.one_of(["public", "remembered"]),
            "attack_warnings": random.chance(50),
            "counter_recon_percent": random.one_of([[0, 0], [60, 90]]),
            "terrain_sight": {"hills": terrain_sight(random), "forest": terrain_sight(random)},
        },
    })
}

/// The keys of a troop type that say how it sees, hides and marches.
fn sensors(random: &RandomStream) -> Value {
    let level = || random.one_of([0, 0, 0, 1, 2]);
    let sight = random.one_of([None, None, Some(400), Some(2500)]);
    json!({"sight": sight, "detect": level(), "stealth": level(), "elevation": level(), "speed_percent": random.one_of([100, 100, 70, 150])})
}

fn terrain_sight(random: &RandomStream) -> Value {
    let (bonus, elevation) = random.one_of([(0, 0), (0, 0), (0, 0), (1000, 1), (-700, 0)]);
    json!({"bonus": bonus, "elevation": elevation, "blocks": random.below(3)})
}

fn add_mainland(
    scenario: &mut Value,
    players: &[&str],
    geography: Geography,
    random: &RandomStream,
) {
    let (Geography { grid, map, .. }, mut site_cells) = (geography, Vec::new());
    let mut add = |scenario: &mut Value, mut site: Value| {
        let at = geography.mainland_point(random);
        site_cells.push(grid.cell_at(at));
        site["at"] = json!(at);
        push(&mut scenario["world"]["sites"], site);
    };
    for (index, player) in players.iter().enumerate() {
        for number in 0..1 + random.below(3) {
            let kind = if number == 0 {
                "settlement"
            } else {
                random.one_of(["settlement", "castle", "tower"])
            };
            let id = format!("{player}-{number}");
            if kind == "settlement" {
                scenario["city-culture"]["cities"][&id] = city(player, random);
            }
            add(scenario, garrisoned_site(&id, kind, Some(player), random));
        }
        let at = [50_000 + 90_000 * index as i64, random.within(20_000..=60_000), 0];
        add_soldier(scenario, player, at, player, random);
        set_government(scenario, player, random);
        for opponent in &players[..index] {
            let allied = scenario["players"][index]["team"].is_string();
            if !allied && random.chance(70) {
                add_war(scenario, [player, opponent], random);
            }
        }
    }
    add(scenario, garrisoned_site("free", "settlement", None, random));
    add(
        scenario,
        json!({"id": "den", "kind": "camp", "garrison": {"spearman": 4}, "resources": {"gold": 50}}),
    );
    add(
        scenario,
        json!({"id": "wood", "kind": "resource", "resources": {"wood": random.within(1..=900)}}),
    );
    let wall =
        json!({"min": [95_000, random.within(0..=50_000), 0], "max": [95_400, 55_000, 1500]});
    push(&mut scenario["world"]["field"]["walls"], wall);

    let rough_percent = random.one_of([0, 10, 25]);
    let terrain = map.rows(|cell| match grid.covers(geography.mainland(), cell) {
        true if !site_cells.contains(&cell) && random.chance(rough_percent) => {
            random.one_of(['f', 'f', 'h', '^', '~'])
        }
        false if !geography.columns(44, 51).contains(cell) => 'o',
        _ => '.',
    });
    scenario["world"]["map"] = json!({
        "half_width": -map.min.x, "half_height": -map.min.y,
        "grid": grid.shape(), "wrap": grid.wrap(), "terrain": terrain,
    });
}

/// Its public facts are always the same, and its secrets are drawn anew on each call.
fn add_island(scenario: &mut Value, geography: Geography, random: &RandomStream) {
    let players = ["hidden-a", "hidden-b"];
    for (index, player) in (0..).zip(players) {
        push(&mut scenario["players"], json!({"id": player}));
        let mut site = garrisoned_site(player, "settlement", Some(player), random);
        site["at"] = json!(geography.island_point(2 + 3 * index as i32, 0));
        push(&mut scenario["world"]["sites"], site);
        scenario["city-culture"]["cities"][player] = city(player, random);
        // A capital does not flip. That would eliminate its owner, which everybody is told.
        push(&mut scenario["city-culture"]["cities"][player]["buildings"], "palace".into());
        let nickname = format!("{ISLAND_PREFIX}-{}", random.below(1000));
        // In plain view as a silhouette, but beyond the range of any binoculars.
        add_soldier(scenario, player, [100_000 + 50_000 * index, 900_000, 0], &nickname, random);
        set_government(scenario, player, random);
    }
    let camp = json!({"id": "hidden-camp", "kind": "camp", "at": geography.island_point(4, 4), "garrison": {"spearman": random.one_of([1, 900])}});
    push(&mut scenario["world"]["sites"], camp);
    add_war(scenario, players, random);
    push(&mut scenario["diplomacy"]["wars"], json!(["red", players[0]]));
    let points =
        json!({"player": players[0], "opponent": "red", "points": random.within(-30..=130)});
    push(&mut scenario["diplomacy"]["weariness"], points);
}

fn garrisoned_site(id: &str, kind: &str, owner: Option<&str>, random: &RandomStream) -> Value {
    json!({
        "id": id, "kind": kind, "owner": owner, "hero": random.chance(40), "walls": random.below(4),
        "garrison": {"spearman": random.within(5..=90), "archer": random.below(20), "worker": random.below(9)},
        "resources": {"food": random.below(900), "gold": random.below(400)}, "production": {"food": random.one_of([0, 7])},
        "sight": random.one_of([None, None, Some(1500), Some(6000)]), "detect": random.one_of([0, 0, 1, 2]),
    })
}

fn city(owner: &str, random: &RandomStream) -> Value {
    json!({
        "population": random.within(1..=9),
        "culture": {owner: random.one_of([0, 8, 95, 700])},
        "buildings": &["temple", "library", "marketplace"][..random.below(4)],
        "food": random.below(12), "shields": random.below(30), "commerce": random.below(12),
    })
}

fn set_government(scenario: &mut Value, player: &str, random: &RandomStream) {
    let government = random.one_of(["despotism", "monarchy", "republic", "democracy"]);
    scenario["city-culture"]["nations"][player] = json!({"government": government});
}

fn add_soldier(
    scenario: &mut Value,
    player: &str,
    at: [i64; 3],
    nickname: &str,
    random: &RandomStream,
) {
    let (id, role) =
        (format!("{player}-soldier"), random.one_of(["scout", "commander", "engineer"]));
    scenario["binoculars"]["equipment"][&id] =
        random.one_of(["basic", "staff", "registrar"]).into();
    let soldier = json!({"id": id, "player": player, "nickname": nickname, "role": role, "squad": "first", "at": at});
    push(&mut scenario["world"]["field"]["soldiers"], soldier);
}

fn add_war(scenario: &mut Value, [a, b]: [&str; 2], random: &RandomStream) {
    push(&mut scenario["diplomacy"]["wars"], json!([a, b]));
    for [player, opponent] in [[a, b], [b, a]] {
        let points =
            json!({"player": player, "opponent": opponent, "points": random.within(-30..=125)});
        push(&mut scenario["diplomacy"]["weariness"], points);
    }
}
