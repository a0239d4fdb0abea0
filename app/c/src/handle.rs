//! A game as C holds it.

use std::sync::{Arc, Mutex, MutexGuard};

use serde::Serialize;
use warfog::{
    Actor, Entry, Game, GameModules, Module, Refusal, Save, Scenario, requests::GetClock,
};

use crate::{
    failure::{internal, unbuilt},
    host_map::HostMap,
};

/// A running game.
pub struct WarfogGame {
    game: Mutex<Game>,
    feed: Arc<Mutex<Feed>>,
}

/// The events of followed readers. Unlike an inbox it drops none, however long an advance is.
#[derive(Default)]
struct Feed {
    readers: Vec<Actor>,
    waiting: Vec<Delivery>,
}

#[derive(Serialize)]
struct Delivery {
    reader: Actor,
    event: Entry,
}

/// By value, since a static library may have an empty registry.
fn modules(named: &[String]) -> GameModules {
    let standard = GameModules::standard();
    if named.iter().any(|id| id == HostMap::ID) {
        standard.module(HostMap::default())
    } else {
        standard
    }
}

fn lock<T>(mutex: &Mutex<T>) -> Result<MutexGuard<'_, T>, Refusal> {
    mutex.lock().map_err(|_| internal("an earlier call on this game did not finish"))
}

impl WarfogGame {
    pub(crate) fn start(scenario: &str) -> Result<Self, Refusal> {
        let scenario = Scenario::from_json(scenario)?;
        let named = scenario.modules.as_deref().unwrap_or_default();
        modules(named).start(&scenario).map(Self::new).map_err(unbuilt)
    }

    pub(crate) fn load(save: &str) -> Result<Self, Refusal> {
        modules(&Save::from_json(save)?.module_ids()).load(save).map(Self::new).map_err(unbuilt)
    }

    fn new(mut game: Game) -> Self {
        let feed = Arc::<Mutex<Feed>>::default();
        let sink = Arc::clone(&feed);
        game.stream_events(move |filed| {
            if let Ok(Feed { readers, waiting }) = sink.lock().as_deref_mut() {
                waiting.extend(readers.iter().filter_map(|reader| {
                    Some(Delivery { event: filed.entry_for(reader)?, reader: reader.clone() })
                }));
            }
        });
        Self { game: Mutex::new(game), feed }
    }

    pub(crate) fn game(&self) -> Result<MutexGuard<'_, Game>, Refusal> {
        lock(&self.game)
    }

    pub(crate) fn follow(&self, reader: Actor) -> Result<(), Refusal> {
        // Any query refuses a reader who is not in the game.
        self.game()?.query(&reader, GetClock::new())?;
        let readers = &mut lock(&self.feed)?.readers;
        if !readers.contains(&reader) {
            readers.push(reader);
        }
        Ok(())
    }

    pub(crate) fn take_events(&self) -> Result<String, Refusal> {
        let _between_calls = self.game()?;
        let waiting = std::mem::take(&mut lock(&self.feed)?.waiting);
        serde_json::to_string(&waiting).map_err(|error| internal(&error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{WarfogStatus, failure::guarded};

    #[test]
    fn a_panic_becomes_a_status_and_ends_only_its_own_game() {
        let [broken, other] = [(); 2].map(|()| WarfogGame::start(r#"{"players": []}"#).unwrap());
        let status = guarded(|| broken.game()?.act(|_| panic!("a module's bug")));
        assert_eq!(status, WarfogStatus::Internal);
        assert_eq!(guarded(|| broken.game()?.advance_to(1)), WarfogStatus::Internal);
        assert_eq!(guarded(|| broken.take_events().map(drop)), WarfogStatus::Internal);
        assert_eq!(guarded(|| other.game()?.advance_to(1)), WarfogStatus::Ok);
    }
}
