//! Two copies of a game that differ in an army with stealth, or in sites under the fog, must look
//! the same to a player.

use serde_json::{Value, json};

use super::{
    counters::Counters,
    json::{advance, items},
    logged_game::{Checked, LoggedGame},
    request_generator::RequestGenerator,
    secrecy::{self, LEAK},
};

const GHOST: &str = "hidden-ghost";

/// An army that nothing detects goes to one of the player's sites in one copy, and somewhere else
/// in the other. Samples are taken all the way.
pub fn check_stealth(
    game: &mut LoggedGame,
    player: &str,
    generator: &RequestGenerator<'_>,
    counters: &mut Counters,
) -> Checked {
    let (random, own) = (generator.random, game.get(player, "world.sites")?);
    let Some(site) = random.pick(items(&own)) else { return Ok(()) };
    let troop = json!({"world": {"troops": {GHOST: {"stealth": u16::MAX}}, "max_hold_ms": null}});
    let lair = generator.point();
    let [mut near, mut far] = [game.fork()?, game.fork()?];
    for (game, to) in [(&mut near, site["at"].clone()), (&mut far, generator.point())] {
        for request in [
            json!({"as": "host", "do": "game.set_rules", "rules": troop}),
            json!({"as": "host", "do": "game.add_player", "id": GHOST}),
            json!({"as": "host", "do": "world.add_site", "id": GHOST, "kind": "tower", "at": lair, "owner": GHOST, "garrison": {GHOST: 30}}),
            json!({"as": GHOST, "do": "world.march", "from": GHOST, "to": to, "purpose": "scout", "troops": {GHOST: 30}, "hold_ms": 99_999_999}),
        ] {
            if game.send(&request)?.text().is_err() {
                return Ok(());
            }
        }
    }
    let step = advance(random.within(0..=600_000));
    for game in [&mut near, &mut far] {
        game.send(&step)?;
        game.send(&json!({"as": "host", "do": "intelligence.observe_now"}))?;
    }
    let march = near.get(GHOST, "world.marches")?;
    let asked = json!({"as": "host", "get": "intelligence.explain", "player": player, "army": march[0]["march"]});
    if near.send(&asked)?.value().is_ok_and(|it| it["reason"] == "stealth") {
        counters.increment("undetected armies");
    }
    secrecy::probe([&mut near, &mut far], player, true, generator, counters)
}

/// With remembered sites, one copy has a site founded, and others razed or handed over, on cells
/// that the player does not observe. Cities are left alone, since their borders may be in sight.
pub fn check_unseen_sites(
    game: &mut LoggedGame,
    player: &str,
    generator: &RequestGenerator<'_>,
    counters: &mut Counters,
) -> Checked {
    let (random, mut same) = (generator.random, game.fork()?);
    let rules = json!({"intelligence": {"site_knowledge": "remembered"}});
    if same.send(&json!({"as": "host", "do": "game.set_rules", "rules": rules}))?.text().is_err() {
        return Ok(());
    }
    let (mut changed, sites) = (same.fork()?, same.get("host", "world.sites")?);
    let marches = same.get(player, "world.marches")?;
    let is_visited = |site: &Value| {
        items(&marches).iter().any(|it| {
            it["target"] == site["id"] && (it["state"] == "holding" || it["state"] == "stationed")
        })
    };
    // A player's last site is left alone too, since an elimination is told to everybody.
    let has_city = |owner: &Value| {
        items(&sites).iter().any(|it| it["owner"] == *owner && it["kind"] == "settlement")
    };
    // So is an AI's, since its answers rightly depend on what it has.
    let roster = same.get("host", "game.players")?;
    let is_ai =
        |owner: &Value| items(&roster).iter().any(|it| it["id"] == *owner && it["ai"] == true);
    let may_change = |site: &&Value| {
        let owner = &site["owner"];
        site["kind"] != "settlement"
            && *owner != player
            && (owner.is_null() || has_city(owner) && !is_ai(owner))
            && !is_visited(site)
    };
    let new = json!({"id": "hidden-new", "at": generator.point()});
    let mut targets = Vec::new();
    for site in items(&sites).iter().filter(may_change).chain([&new]) {
        let (id, at) = (&site["id"], &site["at"]);
        let fog = same.send(&json!({"as": player, "get": "intelligence.visibility", "at": at}))?;
        let change = if *site == new {
            json!({"as": "host", "do": "world.add_site", "id": id, "kind": "camp", "at": at})
        } else if site["owner"].is_null() || random.chance(50) {
            json!({"as": "host", "do": "world.raze", "site": id})
        } else {
            json!({"as": "host", "do": "world.set_owner", "site": id, "owner": null})
        };
        if fog.text() != Ok("\"observed\"") && changed.send(&change)?.text().is_ok() {
            targets.push(id);
            counters.increment("unseen site changes");
        }
    }
    let (from, troops) =
        (same.get(player, "world.sites")?[0]["id"].clone(), json!({"spearman": 1}));
    for target in targets {
        let purpose = random.one_of(["attack", "scout", "gather", "reinforce"]);
        for request in [
            json!({"as": player, "get": "intelligence.site", "site": target}),
            json!({"as": player, "get": "intelligence.forecast", "site": target, "troops": troops}),
            json!({"as": player, "do": "world.march", "from": from, "to": target, "purpose": purpose, "troops": troops}),
            json!({"as": player, "do": "intelligence.recon", "from": from, "target": target, "level": 2, "troops": troops}),
        ] {
            changed.expect(&request, &same.send(&request)?, LEAK)?;
        }
    }
    secrecy::probe([&mut same, &mut changed], player, true, generator, counters)
}
