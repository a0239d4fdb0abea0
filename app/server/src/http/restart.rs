//! A new game in the place of the one that the server began with.

use std::sync::Arc;

use axum::extract::State;
use warfog_core::{Code, Refusal};

use super::{app::App, auth::HostRequest, reply::ReplyResult};
use crate::{banner::FIRST_WORLD, new_world};

/// It is a `game.load`, so the players' tokens and connections go on into the new game.
pub async fn restart(State(app): State<Arc<App>>, HostRequest(host): HostRequest) -> ReplyResult {
    if host.world.name != FIRST_WORLD {
        let message = format!(
            "only the world {FIRST_WORLD:?} is the server's own scenario; for this one, send game.load"
        );
        return Err(Refusal::new(Code::INVALID_TARGET, message).into());
    }
    let save = app.blocking(|App { shared, .. }| {
        new_world::start_game(shared, &shared.scenario, shared.settings.keep_seed)?.save()
    });
    let load = format!(r#"{{"do": "game.load", "save": {}}}"#, save.await?.as_str());
    Ok(host.send_to_game(&load).await)
}
