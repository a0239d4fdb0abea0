//! Two games that differ only in what is hidden from a player must give that player the same bytes.

use serde_json::{Value, json};
use warfog::Access;

use super::{
    counters::Counters,
    json::{advance, items},
    logged_game::{Checked, LoggedGame},
    request_generator::RequestGenerator,
    watcher::Watcher,
};
use crate::random::RandomStream;

pub const LEAK: &str =
    "a player can tell two games apart that differ only in what is hidden from it";

/// Sends both games every request that `player` may make, with made-up arguments. Set `commands`
/// only for copies of a game that are thrown away afterwards.
pub fn probe(
    [one, other]: [&mut LoggedGame; 2],
    player: &str,
    commands: bool,
    generator: &RequestGenerator<'_>,
    counters: &mut Counters,
) -> Checked {
    let mut requests = one.inner.requests();
    // Ending a turn moves the clock, after which what was hidden may come to light.
    requests.retain(|r| {
        r.access != Access::Host && (!r.is_command || commands && r.name != "game.end_turn")
    });
    requests.sort_by_key(|request| request.is_command);
    let plain = ["game.view", "game.events"].map(|name| json!({"as": player, "get": name}));
    let sites = items(&one.get("host", "world.sites")?).to_vec();
    let forecasts = sites.iter().map(|site| json!({"as": player, "get": "intelligence.forecast", "site": site["id"], "troops": {"spearman": 30}}));
    let generated = requests.into_iter().map(|info| {
        let mut request = generator.request(player, info);
        // A treaty that is signed rightly tells what it hands over.
        if info.name == "diplomacy.answer" {
            request["accept"] = false.into();
        }
        request
    });
    let mut watcher = Watcher::new(player);
    watcher.update(one, Some(other))?;
    for request in plain
        .clone()
        .into_iter()
        .chain(forecasts)
        .chain(generated)
        .chain(plain.into_iter().filter(|_| commands))
    {
        other.expect(&request, &one.send(&request)?, LEAK)?;
        counters.increment("probes");
    }
    watcher.update(one, Some(other))
}

/// Something that happens on the island of one game and not of the other.
pub fn act_on_island(game: &mut LoggedGame, random: &RandomStream) -> Checked {
    let (player, other) = random.one_of([("hidden-a", "hidden-b"), ("hidden-b", "hidden-a")]);
    let to = random.one_of([other, "hidden-camp"]);
    let request = match random.below(3) {
        0 => {
            json!({"as": player, "do": "world.march", "from": player, "to": to, "purpose": random.one_of(["attack", "scout"]), "troops": {"spearman": 1}})
        }
        1 => random_garrison(&player.into(), random),
        _ => secret_change(player, other, random),
    };
    game.send(&request).map(drop)
}

fn random_garrison(site: &Value, random: &RandomStream) -> Value {
    json!({"as": "host", "do": "world.set_garrison", "site": site, "troops": {"spearman": random.within(1..=200)}, "walls": random.below(4)})
}

fn secret_change(player: &str, opponent: &str, random: &RandomStream) -> Value {
    random.one_of([
        json!({"as": "host", "do": "diplomacy.record", "player": player, "opponent": opponent, "kind": "attack_failed"}),
        json!({"as": "host", "do": "city-culture.adjust_treasury", "player": player, "gold": random.within(1..=99)}),
        json!({"as": "host", "do": "intelligence.set_observation_level", "player": player, "level": random.below(4)}),
        json!({"as": player, "do": "city-culture.set_luxury_rate", "rate": random.below(11)}),
    ])
}

/// Changes things near `player` that it cannot know of before the next fog sample, in `changed`
/// only. An AI's things are left alone, since its answers rightly depend on them, and so are
/// an ally's.
pub fn change_hidden(
    [same, changed]: [&mut LoggedGame; 2],
    player: &str,
    random: &RandomStream,
    counters: &mut Counters,
) -> Checked {
    let roster = same.get("host", "game.players")?;
    let ctx = same.inner.context();
    let allies = ctx.roster().iter().filter(|it| ctx.allied(&it.id, &player.into()));
    let allies = Vec::from_iter(allies.map(|it| json!(it.id)));
    let is_other_human = |id: &Value| {
        !allies.contains(id) && !items(&roster).iter().any(|m| m["id"] == *id && m["ai"] == true)
    };
    let mut unseen = Vec::new();
    for site in items(&same.get("host", "world.sites")?)
        .iter()
        .filter(|s| is_other_human(&s["owner"]) && s["kind"] != "resource")
    {
        changed.send(&json!({"as": "host", "do": "world.adjust", "site": site["id"], "resources": {"silk": 7}}))?;
        // This asks the fog, because the player's view of a site is one of the things under test.
        let fog =
            same.send(&json!({"as": player, "get": "intelligence.visibility", "at": site["at"]}))?;
        if fog.text() == Ok("\"observed\"") {
            let troops = json!({"horseman": site["garrison"]["soldiers"]});
            changed.send(&json!({"as": "host", "do": "world.set_garrison", "site": site["id"], "troops": troops, "walls": 3}))?;
        } else {
            unseen.push(site["id"].clone());
            changed.send(&random_garrison(&site["id"], random))?;
            let march = json!({"as": site["owner"], "do": "world.march", "from": site["id"], "to": site["at"], "purpose": "scout", "troops": {"spearman": 1}, "hold_ms": 999_999});
            changed.send(&march)?;
        }
    }
    for other in items(&roster)
        .iter()
        .filter(|member| is_other_human(&member["id"]))
        .filter_map(|m| m["id"].as_str())
    {
        changed.send(&secret_change(other, player, random))?;
    }
    kill_unseen([same, changed], player, &unseen, &is_other_human, counters)
}

/// Speeds up an attack so that it is wiped out at a site out of sight, all between two fog samples.
fn kill_unseen(
    [same, changed]: [&mut LoggedGame; 2],
    player: &str,
    unseen: &[Value],
    is_other_human: &dyn Fn(&Value) -> bool,
    counters: &mut Counters,
) -> Checked {
    const SPAN_MS: u64 = 20;
    let (marches, rules, now) = (
        same.get("host", "world.marches")?,
        same.get("host", "game.rules")?,
        same.inner.now().get(),
    );
    let ends_soon =
        |period: &Value| period.as_u64().is_some_and(|period| now % period + SPAN_MS >= period);
    let is_busy = |march: &Value| {
        march["until_ms"].as_u64() <= Some(now + SPAN_MS)
            || march["purpose"] == "recon"
            || march["purpose"] == "intercept"
    };
    if rules["intelligence"]["sight_between_samples"] == true
        || ends_soon(&rules["game"]["turn_ms"])
        || ends_soon(&rules["intelligence"]["sample_step_ms"])
        || items(&marches).iter().any(is_busy)
    {
        return Ok(());
    }
    let is_hidden_attack = |m: &&Value| {
        m["purpose"] == "attack"
            && m["state"] == "outbound"
            && is_other_human(&m["owner"])
            && unseen.contains(&m["target"])
    };
    let Some(march) = items(&marches).iter().find(is_hidden_attack) else { return Ok(()) };
    changed.send(&json!({"as": "host", "do": "world.set_garrison", "site": march["target"], "troops": {"spearman": 1_000_000}}))?;
    changed.send(&json!({"as": "host", "do": "world.speed_up", "march": march["march"], "speed_percent": u32::MAX}))?;
    for game in [same, &mut *changed] {
        game.send(&advance(SPAN_MS as i64))?;
    }
    let is_alive = items(&changed.get("host", "world.marches")?)
        .iter()
        .any(|other| other["march"] == march["march"]);
    if !is_alive && march["owner"] != player {
        counters.increment("unseen deaths");
    }
    Ok(())
}
