//! A game in which every player's scouts go back and forth past the others' sites.

use serde_json::{Value, json};
use warfog::{
    Actor, PlayerId,
    contracts::{Sites, WorldMap},
    intelligence::{GetContacts, GetSites, IntelligenceRules, KnownGarrison},
};

use super::{findings::Findings, player::InferringPlayer};
use crate::{
    random::RandomStream,
    simulate::{
        json::{advance, items},
        logged_game::{Checked, LoggedGame},
    },
};

const SAMPLES_READ: u32 = 24;
/// More would add to the time, and not to what is found.
const PLAYERS_READ: usize = 8;

/// Plays `scenario`, and adds what the inferring player finds out. It returns the game, unless that
/// has no Intelligence.
pub fn play(
    scenario: &Value,
    random: &RandomStream,
    findings: &mut Findings,
) -> Checked<Option<LoggedGame>> {
    let mut game = LoggedGame::start(scenario)?;
    let rules = game.get("host", "game.rules")?["intelligence"].take();
    let Ok(rules) = serde_json::from_value::<IntelligenceRules>(rules) else { return Ok(None) };
    game.send(
        &json!({"as": "host", "do": "game.set_rules", "rules": {"game": {"pacing": "realtime"}}}),
    )?;
    let roster = game.inner.context().roster().iter().take(PLAYERS_READ);
    let viewers = Vec::from_iter(roster.map(|member| member.id.clone()));
    let (every, mut player) = (rules.sample_step_ms, InferringPlayer::new(rules));
    for number in 0..SAMPLES_READ {
        // While no scouts leave, garrisons stay as they are, and their windows can be intersected.
        if number % 8 == 0 {
            viewers.iter().try_for_each(|viewer| send_scouts(&mut game, viewer, random))?;
        }
        let now = game.inner.now();
        let next = now.floor_to(every) + every.times(random.one_of([1, 2, 4]));
        game.send(&advance((next - now).get() as i64))?;
        for viewer in &viewers {
            read(&game, viewer, &mut player, findings);
        }
    }
    Ok(Some(game))
}

fn send_scouts(game: &mut LoggedGame, player: &PlayerId, random: &RandomStream) -> Checked {
    let (own, all) = (game.get(player.as_str(), "world.sites")?, game.get("host", "world.sites")?);
    for _ in 0..3 {
        let (Some(from), Some(to)) = (random.pick(items(&own)), random.pick(items(&all))) else {
            break;
        };
        let mut troops = from["garrison"]["troops"].as_object().into_iter().flatten();
        let Some((troop, count)) = troops.next_back() else { continue };
        let troops = json!({troop: random.within(1..=count.as_i64().unwrap_or(1) / 2)});
        game.send(&json!({"as": player, "do": "world.march", "purpose": "scout", "from": from["id"], "to": to["id"], "troops": troops}))?;
    }
    Ok(())
}

fn read(
    game: &LoggedGame,
    viewer: &PlayerId,
    player: &mut InferringPlayer,
    findings: &mut Findings,
) {
    let (game, ctx, actor) = (&game.inner, game.inner.context(), Actor::from(viewer));
    let (known, mut armies) = (game.query(&actor, GetSites::new()).unwrap_or_default(), Vec::new());
    ctx.require::<dyn WorldMap>().armies_at(ctx.now(), &mut armies);
    let sites = Vec::from_iter(known.iter().map(|site| site.landmark.clone()));
    for contact in game.query(&actor, GetContacts::new()).iter().flatten().filter(|it| it.visible) {
        findings.judge_contact(player, (viewer, contact), &armies, &sites, ctx.grid());
    }
    for site in known {
        if let (Some(KnownGarrison::Estimate(window)), Some(truth)) =
            (site.garrison, ctx.get::<dyn Sites>())
        {
            let id = &site.landmark.id;
            findings.judge_count(player, id.as_str(), window, truth.garrison_size(id));
        }
    }
}
