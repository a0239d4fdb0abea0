//! Where Tiled draws the middle of an object.

#![allow(clippy::float_arithmetic, reason = "Tiled's positions are floats, and no game is running")]

use tiled::{Object, ObjectAlignment, ObjectShape, ObjectTile, Orientation};

use super::projection::{Projection, Screen};

/// For an object whose layer has `offset`.
pub fn middle(object: &Object<'_>, offset: Screen, projection: Projection) -> Screen {
    let half = |width: &f32, height: &f32| [width, height].map(|side| f64::from(*side) / 2.0);
    let [x, y] = match (&object.shape, object.get_tile()) {
        (ObjectShape::Rect { width, height }, Some(tile)) => {
            tile_middle(&tile, [width, height].map(|side| f64::from(*side)), projection)
        }
        (ObjectShape::Text { width, height, .. }, _) => half(width, height),
        (
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height },
            _,
        ) => projection.on_screen(half(width, height)),
        (ObjectShape::Polygon { points } | ObjectShape::Polyline { points }, _) => {
            let between_ends = |axis: fn(&(f32, f32)) -> f32| {
                let end = |pick| f64::from(points.iter().map(axis).fold(f32::NAN, pick));
                end(f32::min as fn(f32, f32) -> f32).midpoint(end(f32::max))
            };
            projection.on_screen([between_ends(|point| point.0), between_ends(|point| point.1)])
        }
        (ObjectShape::Point(..), _) => [0.0; 2],
    };
    let (sin, cos) = f64::from(object.rotation).to_radians().sin_cos();
    let [left, top] = projection.on_screen([object.x, object.y].map(f64::from));
    [offset[0] + left + x * cos - y * sin, offset[1] + top + x * sin + y * cos]
}

/// From its anchor. A side of 0 is that of its tile.
fn tile_middle(tile: &ObjectTile<'_>, size: Screen, projection: Projection) -> Screen {
    use ObjectAlignment::*;
    let tileset = tile.get_tileset();
    let to_middle = match tileset.object_alignment {
        TopLeft => [0.5, 0.5],
        Top => [0.0, 0.5],
        TopRight => [-0.5, 0.5],
        Left => [0.5, 0.0],
        Center => [0.0, 0.0],
        Right => [-0.5, 0.0],
        Unspecified if projection.orientation == Orientation::Isometric => [0.0, -0.5],
        BottomLeft | Unspecified => [0.5, -0.5],
        Bottom => [0.0, -0.5],
        BottomRight => [-0.5, -0.5],
    };
    let image =
        tile.get_tile().and_then(|it| it.image_rect).filter(|it| it.width.min(it.height) > 0);
    let usual = [tileset.tile_width, tileset.tile_height].map(|side| f64::from(side.max(1)));
    let natural = image.map_or(usual, |it| [it.width, it.height].map(f64::from));
    let offset = [tileset.offset_x, tileset.offset_y].map(f64::from);
    [0, 1].map(|axis| {
        let side = if size[axis] == 0.0 { natural[axis] } else { size[axis] };
        side * to_middle[axis] + offset[axis] * side / natural[axis]
    })
}
