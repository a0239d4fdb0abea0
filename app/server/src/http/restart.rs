//! A new game in the place of the one that the database began with.

use std::sync::Arc;

use axum::extract::State;
use warfog_core::{Code, Refusal, Scenario};

use super::{app::App, auth::HostRequest, reply::ReplyResult};
use crate::new_world;

/// It is a `game.load`, so the players' tokens and connections go on into the new game.
pub async fn restart(State(app): State<Arc<App>>, HostRequest(host): HostRequest) -> ReplyResult {
    let world = host.world.id;
    let save = app.blocking(move |app| {
        let shared = &app.shared;
        // Not the scenario on this server's command line, which a later start may have left out.
        let scenario = shared.store.scenario(world).map_err(|error| app.storage_failed(&error))?;
        let message = "this world's scenario is not stored; load a new game's save with game.load";
        let scenario = scenario.ok_or_else(|| Refusal::new(Code::UNAVAILABLE, message))?;
        let scenario = Scenario::from_json(&scenario)?;
        new_world::start_game(shared, &scenario, shared.settings.keep_seed)?.save()
    });
    let load = format!(r#"{{"do": "game.load", "save": {}}}"#, save.await?.as_str());
    Ok(host.send_to_game(&load).await)
}
