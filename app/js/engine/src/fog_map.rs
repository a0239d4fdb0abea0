//! Fog without a game.

use serde_json::json;
use warfog::{
    Area, Cell, Refusal,
    contracts::Visibility,
    intelligence::{FogMap, FogSource},
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Result, argument};

/// The largest map. An area from JavaScript must not decide alone how much memory is taken.
const MOST_CELLS: u64 = 4096 * 4096;

pub fn bytes_of(
    area: Area,
    write: impl FnOnce(&mut [u8]) -> std::result::Result<(), Refusal>,
) -> Result<Vec<u8>> {
    let cells = area.width().saturating_mul(area.height());
    if cells > MOST_CELLS {
        return Err(Refusal::bad_request(format!("area: more than {MOST_CELLS} cells")).into());
    }
    let mut bytes = vec![0; cells as usize];
    write(&mut bytes)?;
    Ok(bytes)
}

fn byte_of(visibility: Visibility) -> u8 {
    match visibility {
        Visibility::Observed => 255,
        Visibility::Explored => 128,
        _ => 0,
    }
}

#[wasm_bindgen]
pub struct WasmFogMap(FogMap);

#[wasm_bindgen]
impl WasmFogMap {
    pub fn create(area: &str, shape: &str, wrap: &str) -> Result<WasmFogMap> {
        let (shape, wrap) = (argument("shape", shape)?, argument("wrap", wrap)?);
        Ok(Self(FogMap::with_grid(argument("area", area)?, shape, wrap)?))
    }

    pub fn load(save: &[u8]) -> Result<WasmFogMap> {
        Ok(Self(FogMap::load(save)?))
    }

    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    pub fn area(&self) -> String {
        json!(self.0.area()).to_string()
    }

    pub fn set_blocks(&mut self, area: &str, blocks: u8) -> Result<()> {
        Ok(self.0.set_blocks(argument("area", area)?, blocks)?)
    }

    /// Four numbers for each source: x, y, radius and elevation.
    pub fn update(&mut self, viewer: u32, sources: &[i32]) {
        let sources = sources.as_chunks().0.iter().map(|&[x, y, radius, elevation]| {
            FogSource::new([x, y], radius as u32).elevation(elevation as u16)
        });
        self.0.update(viewer, &Vec::from_iter(sources));
    }

    pub fn visibility(&self, viewer: u32, x: i32, y: i32) -> u8 {
        byte_of(self.0.visibility(viewer, Cell::new(x, y)))
    }

    /// Three numbers for each cell: x, y and its byte.
    pub fn changed_cells(&self, viewer: u32) -> Vec<i32> {
        let changed = self.0.changed_cells(viewer);
        changed.flat_map(|(cell, now)| [cell.x, cell.y, byte_of(now).into()]).collect()
    }

    pub fn bytes(&self, viewer: u32, area: &str) -> Result<Vec<u8>> {
        let area = argument("area", area)?;
        bytes_of(area, |bytes| self.0.copy_bytes(viewer, area, bytes))
    }
}
