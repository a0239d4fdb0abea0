//! A world in which bots play. Their game must not depend on how it is advanced, and their orders
//! not on what is hidden from them.

use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};
use warfog::{Actor, Pacing, events::BotOrdered};

use super::{
    counters::Counters,
    logged_game::{Checked, LoggedGame, Played},
    scenarios::ISLAND_PREFIX,
    secrecy,
};
use crate::random::RandomStream;

const LEVELS: [&str; 3] = ["easy", "normal", "hard"];
const TURNS: usize = 6;

/// Gives most seats outside the island to bots, and plays some turns.
pub fn play(
    mut scenario: Value,
    mut shadow: Option<Value>,
    random: &RandomStream,
    counters: &mut Counters,
) -> Checked<Played> {
    for player in scenario["players"].as_array_mut().into_iter().flatten() {
        let is_on_island = player["id"].as_str().is_some_and(|id| id.starts_with(ISLAND_PREFIX));
        if !is_on_island && player["bot"].is_null() && random.chance(80) {
            player["bot"] = random.one_of(LEVELS).into();
        }
    }
    shadow.iter_mut().for_each(|shadow| shadow["players"] = scenario["players"].clone());
    let (mut game, mut twin) = (LoggedGame::start(&scenario)?, LoggedGame::start(&scenario)?);
    let mut shadow = shadow.as_ref().map(LoggedGame::start).transpose()?;
    let (orders, shadow_orders) = (follow_orders(&mut game), shadow.as_mut().map(follow_orders));
    let rules = game.inner.context().game_rules().clone();
    for _ in 0..TURNS {
        let (now, end) = (game.inner.now().get(), (game.inner.now() + rules.turn_ms).get());
        let step = |to: u64| match rules.pacing {
            Pacing::Turns => json!({"as": "host", "do": "game.end_turn"}),
            _ => json!({"as": "host", "do": "game.advance", "to_ms": to, "target_ms": end}),
        };
        [&mut game]
            .into_iter()
            .chain(&mut shadow)
            .try_for_each(|it| it.send(&step(end)).map(drop))?;
        if rules.pacing == Pacing::Realtime {
            twin.send(&step(now + random.below((end - now) as usize) as u64))?;
        }
        twin.send(&json!({"as": "host", "do": "game.reload"}))?;
        twin.send(&step(end))?;
    }
    let hash = json!({"as": "host", "get": "game.hash"});
    twin.expect(
        &hash,
        &game.send(&hash)?,
        "bots play otherwise in a game that is sliced and reloaded",
    )?;
    let orders = Vec::from_iter(orders.try_iter().inspect(|_| counters.increment("bot orders")));
    if shadow_orders.is_some_and(|shadow| !shadow.try_iter().eq(orders)) {
        return Err(game.failure_without_request("a bot's orders depend on the island".into()));
    }
    if rules.pacing == Pacing::Realtime {
        check_hidden_changes(&mut game, random, counters)?;
    }
    Ok(game.finish())
}

/// A bot that takes a seat gives the same orders after hidden changes close by.
fn check_hidden_changes(
    game: &mut LoggedGame,
    random: &RandomStream,
    counters: &mut Counters,
) -> Checked {
    let players = game.inner.context().roster().iter().map(|member| member.id.to_string());
    let Some(player) = random.pick(&Vec::from_iter(players)).cloned() else { return Ok(()) };
    let set_bot = |bot: Option<&str>| json!({"as": "host", "do": "game.set_bot", "player": player, "bot": bot});
    let (mut same, mut changed) = (game.fork()?, game.fork()?);
    secrecy::change_hidden([&mut same, &mut changed], &player, random, counters)?;
    let level = random.one_of(LEVELS);
    let mut orders = Vec::new();
    for fork in [&mut same, &mut changed] {
        fork.send(&set_bot(None))?;
        let sent = follow_orders(fork);
        fork.send(&set_bot(Some(level)))?;
        // How another seat answers an offer is no part of the order.
        orders
            .push(Vec::from_iter(sent.try_iter().map(|it| (it.command, it.arguments, it.reason))));
    }
    counters.increment("bot twins");
    if orders[0] != orders[1] {
        let cause = format!("hidden changes have changed a bot's orders: {orders:?}");
        return Err(changed.failure_without_request(cause));
    }
    Ok(())
}

fn follow_orders(game: &mut LoggedGame) -> Receiver<BotOrdered> {
    let (sender, orders) = channel();
    game.inner.stream_events(move |filed| {
        let order = filed.entry_for(&Actor::Host).and_then(|entry| entry.decode());
        order.and_then(|order| sender.send(order).ok());
    });
    orders
}
