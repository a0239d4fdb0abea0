//! Making a new world.

use warfog_core::{BuildError, Game, Refusal, Scenario};

use crate::{
    clock::SavedClock,
    shared::Shared,
    store::NewWorld,
    token::random,
    wire::{CreateWorld, json},
};

pub fn is_world_name(name: &str) -> bool {
    let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    (1..=64).contains(&name.len()) && name.bytes().all(allowed)
}

pub fn start_game(shared: &Shared, scenario: &Scenario, keep_seed: bool) -> Result<Game, Refusal> {
    let seed = if keep_seed { scenario.seed.clone() } else { hex::encode(random::<16>()?) };
    shared.engine.start(&scenario.clone().seed(seed)).map_err(at("scenario"))
}

pub fn from_game(name: &str, game: &Game, paused: bool) -> Result<NewWorld, Refusal> {
    Ok(NewWorld {
        // The databases' integers are signed.
        id: u64::from_le_bytes(random()?) >> 1,
        name: name.to_owned(),
        modules: json(&game.module_ids()),
        snapshot: game.snapshot()?,
        clock: SavedClock::starting(game.now().get(), paused),
        tokens: Vec::new(),
    })
}

pub fn from_request(shared: &Shared, request: CreateWorld) -> Result<NewWorld, Refusal> {
    let CreateWorld { world, scenario, save, keep_seed, paused } = request;
    if !is_world_name(&world) {
        return Err(Refusal::bad_request("world: a name is 1 to 64 of a-z, 0-9, \"-\" and \"_\""));
    }
    let game = match (scenario, save) {
        (Some(scenario), None) => {
            let scenario = Scenario::from_json(scenario.get()).map_err(BuildError::from);
            let keep_seed = keep_seed.unwrap_or(shared.settings.keep_seed);
            start_game(shared, &scenario.map_err(at("scenario"))?, keep_seed)?
        }
        (None, Some(_)) if keep_seed == Some(false) => {
            return Err(Refusal::bad_request("keep_seed: a save always keeps its seed"));
        }
        (None, Some(save)) => {
            // As in `game.load`, the document may come as a string.
            let text = serde_json::from_str::<String>(save.as_str());
            shared.engine.load(text.as_deref().unwrap_or(save.as_str())).map_err(at("save"))?
        }
        _ => return Err(Refusal::bad_request("give either \"scenario\" or \"save\"")),
    };
    from_game(&world, &game, paused.unwrap_or(shared.settings.paused))
}

fn at(place: &str) -> impl Fn(BuildError) -> Refusal {
    move |error| Refusal::bad_request(format!("{place}: {error}"))
}
