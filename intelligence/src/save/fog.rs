//! A player's fog as it is saved: its sources, and its explored cells.

use serde::{Deserialize, Serialize};
use warfog_core::{Area, Checker, MapPoint, is_default};

use crate::fog::{CellSet, Chunk, ChunkKey, FogSource, PlayerFog};

/// 16 by 16 cells: x and y in chunks, then four hex digits for each row.
pub(super) type SavedChunk = (i32, i32, String);

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSource {
    at: MapPoint,
    radius: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    elevation: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    detect: u16,
}

pub(super) fn write_sources(fog: &PlayerFog) -> Vec<SavedSource> {
    let saved = |&FogSource { at, radius, elevation, detect }| SavedSource {
        at,
        radius,
        elevation,
        detect,
    };
    let mut sources = Vec::from_iter(fog.sources().iter().map(saved));
    sources.sort_unstable();
    sources
}

pub(super) fn write_cells(cells: &CellSet) -> Vec<SavedChunk> {
    let chunk = |(key, rows): (ChunkKey, &Chunk)| {
        let [x, y] = key.xy();
        (x, y, hex::encode(rows.map(u16::to_be_bytes).as_flattened()))
    };
    cells.chunks().map(chunk).collect()
}

pub(super) fn read(
    sources: Vec<SavedSource>,
    scanned: Vec<Area>,
    chunks: Vec<SavedChunk>,
    saved_against: Option<&PlayerFog>,
    check: &Checker,
) -> PlayerFog {
    let radii_fit = sources.iter().all(|source| source.radius <= FogSource::MAX_RADIUS);
    check.at("sources").ensure(radii_fit, "a radius is larger than any rules allow");
    let mut explored = CellSet::default();
    for (index, (x, y, digits)) in chunks.into_iter().enumerate() {
        match read_chunk(x, y, &digits) {
            Some((key, chunk)) => _ = explored.add(key, &chunk, index),
            None => check
                .at("explored")
                .at(index)
                .error("expected a place on a map and 64 hex digits, not all 0"),
        }
    }
    if let Some(other) = saved_against {
        check.at("sources").ensure(sources.is_empty(), "there are none beside \"sight_of\"");
        let explored = explored.toggled(other.explored());
        return PlayerFog::restored(other.sources().to_vec(), scanned, explored);
    }
    let source =
        |SavedSource { at, radius, elevation, detect }| FogSource { at, radius, elevation, detect };
    PlayerFog::restored(sources.into_iter().map(source).collect(), scanned, explored)
}

fn read_chunk(x: i32, y: i32, digits: &str) -> Option<(ChunkKey, Chunk)> {
    let key = ChunkKey::from_xy([x, y])?;
    let mut bytes = [[0; 2]; 16];
    hex::decode_to_slice(digits, bytes.as_flattened_mut()).ok()?;
    Some((key, bytes.map(u16::from_be_bytes))).filter(|(_, chunk)| *chunk != Chunk::default())
}
