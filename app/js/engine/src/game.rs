//! A game.

use serde_json::json;
use warfog::{Game, Scenario, contracts::WorldMap, host::EventFeed, intelligence::copy_fog};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    failure::{Result, argument},
    fog_map::bytes_of,
    modules,
};

#[wasm_bindgen]
pub struct WasmGame {
    game: Game,
    feed: EventFeed,
}

#[wasm_bindgen]
impl WasmGame {
    pub fn start(scenario: &str) -> Result<WasmGame> {
        Ok(Self::new(modules().start(&Scenario::from_json(scenario)?)?))
    }

    pub fn load(save: &str) -> Result<WasmGame> {
        Ok(Self::new(modules().load(save)?))
    }

    fn new(mut game: Game) -> Self {
        Self { feed: EventFeed::attach(&mut game), game }
    }

    pub fn request(&mut self, request: &str) -> String {
        self.game.request(request).to_string()
    }

    pub fn save(&self) -> Result<String> {
        Ok(self.game.save()?.as_str().into())
    }

    pub fn follow(&self, reader: &str) -> Result<()> {
        Ok(self.feed.follow(&self.game, reader)?)
    }

    pub fn take_events(&self) -> String {
        json!(self.feed.take()).to_string()
    }

    pub fn map_area(&self) -> Result<String> {
        Ok(json!(self.game.context().need::<dyn WorldMap>()?.area()).to_string())
    }

    pub fn fog(&self, reader: &str, area: &str) -> Result<Vec<u8>> {
        let area = argument("area", area)?;
        bytes_of(area, |bytes| copy_fog(&self.game, reader, area, bytes))
    }
}
