//! Terrain from tile layers.

use std::{cmp::Reverse, collections::BTreeMap};

use tiled::{LayerTile, Orientation, TileId};
use warfog::{Area, Cell, contracts::Terrain};

use super::{layers::Layers, mapping::Mapping};
use crate::text;

/// What has been found out about one tile of a tileset.
struct TileUse {
    meaning: Option<Option<Terrain>>,
    class: String,
    uses: usize,
    first: Cell,
}

/// A terrain's symbol for each place of the tiles in `bounds`, row by row. It is that of the topmost
/// tile that has one.
pub fn symbols(
    layers: &Layers<'_>,
    bounds: Area,
    mapping: &Mapping,
    warn: &mut dyn FnMut(String),
) -> Vec<u8> {
    let mut used = BTreeMap::<(usize, TileId), TileUse>::new();
    let mut meaning = |tile: LayerTile<'_>, at: Cell| {
        let used = used.entry((tile.tileset_index(), tile.id())).or_insert_with(|| {
            let names = names_of(tile);
            let terrain =
                |name: &String| mapping.terrain(&tile.get_tileset().name, tile.id(), name);
            let meaning = names.iter().find_map(terrain);
            let class = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
            TileUse { meaning, class, uses: 0, first: at }
        });
        used.uses += 1;
        used.meaning.flatten()
    };
    let projection = layers.projection;
    let symbols = Vec::from_iter(layers.places(bounds).cells().map(|place| {
        let at = projection.tile_of(place);
        if !bounds.contains(at) {
            return Terrain::Ocean.symbol() as u8;
        }
        let terrain = layers.tiles.iter().rev().find_map(|(layer, offset)| {
            let Cell { x, y } = projection.moved(at, offset.map(std::ops::Neg::neg));
            meaning(layer.get_tile(x, y)?, at)
        });
        terrain.unwrap_or(mapping.empty).symbol() as u8
    }));
    if projection.orientation == Orientation::Staggered {
        warn("the staggered map is turned by 45 degrees, and ocean fills the corners".into());
    }
    if used.is_empty() {
        warn("no tile of any tileset is drawn, so the map is all one terrain".into());
    }
    warn_of_unknown_tiles(layers, &used, warn);
    symbols
}

/// What may name a tile's terrain: its class, then the class and the name of the colour that covers
/// most of it in each of the Terrain Brush's sets. Of colours that cover as much, the first counts.
fn names_of(tile: LayerTile<'_>) -> Vec<String> {
    let colours = tile.get_tileset().wang_sets.iter().filter_map(|set| {
        let parts = set.wang_tiles.get(&tile.id())?.wang_id.0;
        let share = |colour: &u8| parts.iter().filter(|it| *it == colour).count();
        let painted = parts.into_iter().filter(|colour| *colour != 0);
        let colour = painted.min_by_key(|colour| (Reverse(share(colour)), *colour))?;
        set.wang_colors.get(usize::from(colour) - 1)
    });
    let class = tile.get_tile().map(|it| it.user_type.clone()).unwrap_or_default();
    [class]
        .into_iter()
        .chain(colours.flat_map(|it| [it.user_type.clone(), it.name.clone()]))
        .collect()
}

/// One warning for each class of each tileset, with the ids as a mapping file takes them.
fn warn_of_unknown_tiles(
    layers: &Layers<'_>,
    used: &BTreeMap<(usize, TileId), TileUse>,
    warn: &mut dyn FnMut(String),
) {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for ((tileset, id), tile) in used.iter().filter(|(_, tile)| tile.meaning.is_none()) {
        groups.entry((*tileset, &tile.class)).or_default().push((*id, tile));
    }
    for ((tileset, class), tiles) in groups {
        let runs = tiles.chunk_by(|a, b| a.0 + 1 == b.0).map(|run| match run {
            [(first, _), .., (last, _)] => format!("{first}-{last}"),
            _ => run[0].0.to_string(),
        });
        let ids = runs.collect::<Vec<_>>().join(", ");
        let class =
            if class.is_empty() { "no class".into() } else { format!("the class {class:?}") };
        let uses = text::counted(tiles.iter().map(|(_, tile)| tile.uses).sum(), "place");
        let (name, first) = (&layers.map.tilesets()[tileset].name, tiles[0].1.first);
        warn(format!(
            "the tiles \"{ids}\" of {name:?} have {class} and no terrain, and are left out in \
             {uses}, such as {first}; give them one with --mapping"
        ));
    }
}
