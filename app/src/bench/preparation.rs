//! What happens to the benchmark's world before it is timed.

use anyhow::{Context, Result, ensure};
use serde_json::json;
use warfog::{
    Actor, Game, Player, contracts::Sites, intelligence::IntelligenceRules, requests::RemovePlayer,
};

/// The errands that each player has under way at once.
const ERRANDS: i32 = 20;

/// So many players join, and leave again.
pub fn add_departed(game: &mut Game, count: u32) -> Result<()> {
    for id in (0..count).map(|number| format!("departed{number}")) {
        game.command(Actor::Host, Player::new(id.as_str()))?;
        game.command(Actor::Host, RemovePlayer::new(id.as_str()))?;
    }
    Ok(())
}

/// Fills the players' inboxes as a day of play would. Each sends single soldiers a few steps from
/// its town and back, which is much quicker.
pub fn fill_inboxes(game: &mut Game, players: usize) -> Result<()> {
    let size = u64::from(game.context().game_rules().inbox_size);
    let mut waiting = Vec::from_iter(0..players);
    while !waiting.is_empty() {
        for player in &waiting {
            let (town, sites) = (format!("town{player}"), game.context().require::<dyn Sites>());
            let at = sites.landmark(&town.as_str().into()).context("a town is missing")?.at;
            for steps in 1..=ERRANDS {
                let errand = json!({"as": format!("p{player}"), "do": "world.march", "purpose": "scout",
                    "from": town, "to": [at.x + steps, at.y], "troops": {"spearman": 1}});
                let reply = game.request_value(errand);
                ensure!(reply.text().is_ok(), "p{player} cannot send an errand: {reply}");
            }
        }
        game.advance_to(game.now() + IntelligenceRules::default().sample_step_ms)?;
        waiting.retain(|player| game.last_seq(&format!("p{player}").into()) < size);
    }
    Ok(())
}
