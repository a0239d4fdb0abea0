//! A small, crowded world in which the host makes and takes nothing, so that every soldier, every
//! resource and all gold can be accounted for.

use serde_json::{Value, json};

use super::scenarios;
use crate::random::RandomStream;

/// Each player has a far castle whose id ends in this. Nobody attacks it or gives it away, since an
/// elimination disbands marches without counting them.
pub const KEEP: &str = "-keep";

pub fn scenario(seed: u64, random: &RandomStream) -> Value {
    let homes = [
        ("red", [-2500, -2500]),
        ("blue", [2500, -2500]),
        ("green", [-2500, 1500]),
        ("grey", [2500, 1500]),
    ];
    let mut sites = vec![
        json!({"id": "wood", "kind": "resource", "at": [500, -500], "resources": {"wood": 5000}}),
        json!({"id": "border", "kind": "settlement", "at": [4500, -2500], "owner": "red"}),
    ];
    let foreigners = json!([{"nation": "blue", "count": 8}]);
    let mut cities =
        json!({"border": {"population": 9, "foreign": foreigners, "culture": {"blue": 50}}});
    let mut nations = json!({});
    for (index, (player, at)) in (0..).zip(homes) {
        sites.push(json!({
            "id": player, "kind": "settlement", "at": at, "owner": player, "hero": random.chance(40),
            "garrison": {"spearman": random.within(30..=120), "archer": 40, "horseman": 20},
            "resources": {"gold": 2000, "food": 3000}, "production": {"food": random.below(9)},
        }));
        let (keep, at) = (format!("{player}{KEEP}"), [4000 * index - 5500, 14_500]);
        sites.push(json!({"id": keep, "kind": "castle", "at": at, "owner": player}));
        cities[player] = json!({"buildings": ["palace"], "culture": {player: if player == "blue" { 900 } else { 5 }}});
        nations[player] = json!({"treasury": 500, "luxuries": [player]});
    }
    let mut rules = scenarios::rules(random);
    rules["game"] = json!({"pacing": random.one_of(["realtime", "realtime", "realtime", "turns"]), "turn_ms": 60_000, "game_hour_ms": 20_000});
    for (key, value) in [
        ("patrols_enabled", json!(false)),
        ("resource_lifetime_ms", Value::Null),
        ("resource_respawn_ms", json!(1u64 << 40)),
    ] {
        rules["world"][key] = value;
    }
    (rules["intelligence"]["settlement_radius"], rules["city-culture"]["culture_flips"]) =
        (6.into(), true.into());
    json!({
        "seed": seed, "preset": random.one_of(["classic", "competitive"]), "rules": rules,
        "modules": ["world", "intelligence", "city-culture", "diplomacy"],
        "players": [{"id": "red"}, {"id": "blue"}, {"id": "green"}, {"id": "grey", "ai": random.chance(30)}],
        "world": {"map": {"half_width": 16, "half_height": 16}, "sites": sites},
        "city-culture": {"cities": cities, "nations": nations},
        "diplomacy": {"wars": [["red", "blue"], ["blue", "green"], ["red", "grey"]]},
    })
}
