//! Two games that differ only in what is hidden from a player must give that player the same bytes.

use serde_json::{Value, json};
use warfog::Access;

use super::{
    Tally,
    bots::{advance, items},
    invent::Inventor,
    table::{Checked, Table},
};
use crate::cli::dice::Dice;

pub const LEAK: &str =
    "a player can tell two games apart that differ only in what is hidden from it";

/// Sends both games every request that `player` may make, with made-up arguments. Commands are left
/// out unless the games are copies that nobody plays on.
pub fn probe(
    [one, other]: [&mut Table; 2],
    player: &str,
    commands: bool,
    inventor: &Inventor<'_>,
    tally: &mut Tally,
) -> Checked {
    let mut requests = one.game.requests();
    // Ending a turn moves the clock, after which what was hidden may come to light.
    requests.retain(|r| {
        r.access != Access::Host && (!r.is_command || commands && r.name != "game.end_turn")
    });
    requests.sort_by_key(|request| request.is_command);
    let plain = ["game.view", "game.events"].map(|name| json!({"as": player, "get": name}));
    let sites = items(&one.get("host", "world.sites")?).to_vec();
    let forecasts = sites.iter().map(|site| json!({"as": player, "get": "intelligence.forecast", "site": site["id"], "troops": {"spearman": 30}}));
    let invented = requests.into_iter().map(|request| inventor.request(player, request));
    for request in plain
        .clone()
        .into_iter()
        .chain(forecasts)
        .chain(invented)
        .chain(plain.into_iter().filter(|_| commands))
    {
        other.expect(&request, &one.send(&request)?, LEAK)?;
        *tally.entry("probes".into()).or_default() += 1;
    }
    Ok(())
}

/// Something that happens in the province of one game and not of the other.
pub fn stir_province(table: &mut Table, dice: &Dice) -> Checked {
    let (player, other) = dice.one_of([("hidden-a", "hidden-b"), ("hidden-b", "hidden-a")]);
    let to = dice.one_of([other, "hidden-camp"]);
    let request = match dice.below(3) {
        0 => {
            json!({"as": player, "do": "world.march", "from": player, "to": to, "purpose": dice.one_of(["attack", "scout"]), "troops": {"spearman": 1}})
        }
        1 => restock(&player.into(), dice),
        _ => trouble(player, other, dice),
    };
    table.send(&request).map(drop)
}

fn restock(site: &Value, dice: &Dice) -> Value {
    json!({"as": "host", "do": "world.set_garrison", "site": site, "troops": {"spearman": dice.within(1..=200)}, "walls": dice.below(4)})
}

fn trouble(player: &str, opponent: &str, dice: &Dice) -> Value {
    dice.one_of([
        json!({"as": "host", "do": "diplomacy.record", "player": player, "opponent": opponent, "kind": "attack_failed"}),
        json!({"as": "host", "do": "city-culture.adjust_treasury", "player": player, "gold": dice.within(1..=99)}),
        json!({"as": "host", "do": "intelligence.set_observation_level", "player": player, "level": dice.below(4)}),
        json!({"as": player, "do": "city-culture.set_luxury_rate", "rate": dice.below(11)}),
    ])
}

/// Changes, in `changed` alone, things right beside `player` that it cannot know of before the next
/// sample. An AI's things stay, since it rightly answers by them.
pub fn change_hidden(
    [same, changed]: [&mut Table; 2],
    player: &str,
    dice: &Dice,
    tally: &mut Tally,
) -> Checked {
    let roster = same.get("host", "game.players")?;
    let is_stranger = |id: &Value| {
        *id != player && !items(&roster).iter().any(|m| m["id"] == *id && m["ai"] == true)
    };
    let mut unseen = Vec::new();
    for site in items(&same.get("host", "world.sites")?)
        .iter()
        .filter(|s| is_stranger(&s["owner"]) && s["kind"] != "resource")
    {
        changed.send(&json!({"as": "host", "do": "world.adjust", "site": site["id"], "resources": {"silk": 7}}))?;
        // Asked of the fog, since the view of a site is among what is being tested.
        let fog =
            same.send(&json!({"as": player, "get": "intelligence.visibility", "at": site["at"]}))?;
        if fog.text() == Ok("\"observed\"") {
            let troops = json!({"horseman": site["garrison"]["soldiers"]});
            changed.send(&json!({"as": "host", "do": "world.set_garrison", "site": site["id"], "troops": troops, "walls": 3}))?;
        } else {
            unseen.push(site["id"].clone());
            changed.send(&restock(&site["id"], dice))?;
            let march = json!({"as": site["owner"], "do": "world.march", "from": site["id"], "to": site["at"], "purpose": "scout", "troops": {"spearman": 1}, "hold_ms": 999_999});
            changed.send(&march)?;
        }
    }
    for other in items(&roster)
        .iter()
        .filter(|member| is_stranger(&member["id"]))
        .filter_map(|m| m["id"].as_str())
    {
        changed.send(&trouble(other, player, dice))?;
    }
    kill_unseen([same, changed], player, &unseen, &is_stranger, tally)
}

/// Hurries an attack to its death at a site out of sight, all between two samples.
fn kill_unseen(
    [same, changed]: [&mut Table; 2],
    player: &str,
    unseen: &[Value],
    is_stranger: &dyn Fn(&Value) -> bool,
    tally: &mut Tally,
) -> Checked {
    const SPAN: u64 = 20;
    let (marches, rules, now) = (
        same.get("host", "world.marches")?,
        same.get("host", "game.rules")?,
        same.game.now().get(),
    );
    let ticks =
        |period: &Value| period.as_u64().is_some_and(|period| now % period + SPAN >= period);
    let is_busy = |march: &Value| {
        march["until_ms"].as_u64() <= Some(now + SPAN) || march["purpose"] == "recon"
    };
    if ticks(&rules["game"]["turn_ms"])
        || ticks(&rules["intelligence"]["sample_step_ms"])
        || items(&marches).iter().any(is_busy)
    {
        return Ok(());
    }
    let is_doomed = |m: &&Value| {
        m["purpose"] == "attack"
            && m["state"] == "outbound"
            && is_stranger(&m["owner"])
            && unseen.contains(&m["target"])
    };
    let Some(march) = items(&marches).iter().find(is_doomed) else { return Ok(()) };
    changed.send(&json!({"as": "host", "do": "world.set_garrison", "site": march["target"], "troops": {"spearman": 1_000_000}}))?;
    changed.send(&json!({"as": "host", "do": "world.speed_up", "march": march["march"], "speed_percent": u32::MAX}))?;
    for table in [same, &mut *changed] {
        table.send(&advance(SPAN as i64))?;
    }
    let is_alive = items(&changed.get("host", "world.marches")?)
        .iter()
        .any(|other| other["march"] == march["march"]);
    *tally.entry("unseen deaths".into()).or_default() +=
        u64::from(!is_alive && march["owner"] != player);
    Ok(())
}
