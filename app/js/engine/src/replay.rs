//! A recorded game.

use warfog::Replay;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{failure::Result, modules};

#[wasm_bindgen]
pub struct WasmReplay(Replay);

#[wasm_bindgen]
impl WasmReplay {
    pub fn open(recording: &str) -> Result<WasmReplay> {
        Ok(Self(Replay::open(recording, modules())?))
    }

    pub fn request(&mut self, query: &str) -> String {
        self.0.request(query)
    }
}
