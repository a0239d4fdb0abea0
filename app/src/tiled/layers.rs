//! A map's visible layers, with groups flattened, and the tiles that they cover.

#![allow(clippy::float_arithmetic, reason = "Tiled's offsets are floats, and no game is running")]

use tiled::{ChunkData, Layer, LayerType, Map, ObjectLayer, TileLayer};
use warfog::{Area, Cell};

use super::projection::{Projection, Screen};

/// From the bottom up, each with its offset.
pub struct Layers<'a> {
    pub map: &'a Map,
    pub projection: Projection,
    /// These offsets are whole tiles.
    pub tiles: Vec<(TileLayer<'a>, Screen)>,
    pub objects: Vec<(ObjectLayer<'a>, Screen)>,
    /// How far rounding has moved the lowest layer of tiles. Sites move with it.
    rounding: Screen,
}

impl<'a> Layers<'a> {
    pub fn of(map: &'a Map, projection: Projection, warn: &mut dyn FnMut(String)) -> Self {
        let (tiles, objects) = (Vec::new(), Vec::new());
        let mut layers = Self { map, projection, tiles, objects, rounding: [0.0; 2] };
        map.layers().for_each(|layer| layers.add(layer, [0.0; 2], warn));
        layers
    }

    fn add(&mut self, layer: Layer<'a>, [x, y]: Screen, warn: &mut dyn FnMut(String)) {
        let name = &layer.name;
        let offset = [x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)];
        match layer.layer_type() {
            _ if !layer.visible => warn(format!("the layer {name:?} is hidden, and left out")),
            LayerType::Image(_) => warn(format!("the layer {name:?} is an image, and left out")),
            LayerType::Group(group) => group.layers().for_each(|it| self.add(it, offset, warn)),
            LayerType::Objects(objects) => self.objects.push((objects, offset)),
            LayerType::Tiles(tiles) => {
                let shift = self.projection.moved(Cell::default(), offset);
                let [from, to] = [Cell::default(), shift].map(|tile| self.projection.centre(tile));
                let rounded = [to[0] - from[0], to[1] - from[1]];
                if rounded != offset {
                    warn(format!("the offset of the layer {name:?} is rounded to whole tiles"));
                }
                if shift != Cell::default() && !self.map.infinite() {
                    warn(format!(
                        "the layer {name:?} is shifted by {shift} tiles, and cut to the map"
                    ));
                }
                if self.tiles.is_empty() {
                    self.rounding = [rounded[0] - offset[0], rounded[1] - offset[1]];
                }
                self.tiles.push((tiles, rounded));
            }
        }
    }

    /// The tile on which a point is drawn.
    pub fn tile_under(&self, [x, y]: Screen) -> Cell {
        self.projection.tile_under([x + self.rounding[0], y + self.rounding[1]])
    }

    /// The tiles that make the map. For an infinite map, the smallest area that holds all that is
    /// drawn and all `sites`.
    pub fn bounds(&self, sites: impl Iterator<Item = Cell>) -> Area {
        if !self.map.infinite() {
            let last = [self.map.width, self.map.height].map(|side| side.min(1 << 28) as i32 - 1);
            return Area::new([0, 0], last);
        }
        let size = ChunkData::WIDTH as i32;
        let chunks = self.tiles.iter().flat_map(|(layer, offset)| {
            let infinite = if let TileLayer::Infinite(it) = layer { Some(it) } else { None };
            infinite.into_iter().flat_map(|it| it.chunks()).map(move |chunk| (chunk, *offset))
        });
        let drawn = chunks.flat_map(|(((x, y), chunk), offset)| {
            let cells = Area::new([0, 0], [size - 1; 2]).cells();
            cells.filter(move |at| chunk.get_tile(at.x, at.y).is_some()).map(move |at| {
                self.projection.moved(Cell::new(x * size + at.x, y * size + at.y), offset)
            })
        });
        hull(drawn.chain(sites))
    }

    /// The smallest area that holds the places of these tiles.
    pub fn places(&self, tiles @ Area { min, max }: Area) -> Area {
        let corners = [min, max, Cell::new(min.x, max.y), Cell::new(max.x, min.y)].into_iter();
        let near = corners.flat_map(|it| Area::new(it, it).grown(1).intersect(tiles).cells());
        hull(near.map(|tile| self.projection.place_of(tile)))
    }
}

fn hull(cells: impl Iterator<Item = Cell>) -> Area {
    let areas = cells.map(|cell| Area::new(cell, cell));
    areas.reduce(Area::hull).unwrap_or(Area::new([0, 0], [-1, -1]))
}
