//! The fog pass on hexagons, and on maps that wrap.
//!
//! A source near a seam is drawn once for each of its copies that reaches the map. A copy is given
//! as a source on plain squares, with the same cell and the same reach, which is what the canvas
//! needs in order to find the marked cells again.

use warfog_core::{Area, CELL, Cell, CellShape, Grid, MapPoint};

use super::{canvas::Canvas, hex, hex_shadow, obstacles::Obstacles, source::FogSource};

/// Marks what `source` observes, and appends its copies to `copies`.
#[inline]
pub(super) fn mark(
    source: FogSource,
    grid: Grid,
    obstacles: Option<&mut Obstacles>,
    canvas: &mut Canvas,
    copies: &mut Vec<FogSource>,
) {
    let (shape, cell, rings) = (grid.shape(), grid.cell_at(source.at), source.radius as i32 / CELL);
    let (is_square, map) = (shape == CellShape::Square, canvas.map());
    let window = window(cell, rings + i32::from(is_square), grid, map);
    if window.width().min(window.height()) == 0 || obstacles.is_some() && !map.contains(cell) {
        return;
    }
    let at = if is_square { grid.wrap_point(source.at) } else { Grid::SQUARE.centre(cell) };
    let (is_whole, first) = (map.contains(window.min) && map.contains(window.max), copies.len());
    if is_whole {
        copies.push(FogSource { at, ..source });
    } else {
        copies.extend(grid.copies(window).map(|Area { min, .. }| {
            let [x, y] = [min.x - window.min.x, min.y - window.min.y].map(|cells| cells * CELL);
            FogSource { at: MapPoint::new(at.x + x, at.y + y), ..source }
        }));
    }
    let (source, own_copies) = (FogSource { at, ..source }, &copies[first..]);
    match obstacles {
        Some(obstacles) if is_square && is_whole => obstacles.mark(source, canvas),
        obstacles => match obstacles.and_then(|it| it.walls_above(source.elevation)) {
            None if is_square => canvas.stamp(own_copies),
            None => own_copies.iter().for_each(|copy| {
                hex::mark_circle(Grid::SQUARE.cell_at(copy.at), rings, shape, canvas);
            }),
            Some(walls) if is_square => walls.cast_across_seam(source, window, grid, canvas),
            Some(walls) if is_whole && rings <= hex_shadow::NEAR => {
                hex_shadow::cast_near(cell, rings, shape, walls, canvas);
            }
            Some(walls) => hex_shadow::cast(cell, rings, window, grid, walls, canvas),
        },
    }
}

/// The cells up to `reach` from `cell`, as far as the map's edge or halfway round it.
#[inline]
fn window(cell: Cell, reach: i32, grid: Grid, map: Area) -> Area {
    let along = |period: Option<i32>, index: i32, min: i32, max: i32| match period {
        Some(cells) => [index - reach.min(cells / 2), index + reach.min(cells / 2)],
        None => [min.max(index - reach), max.min(index + reach)],
    };
    let [x, y] = grid.period();
    let [west, east] = along(x, cell.x, map.min.x, map.max.x);
    let [north, south] = along(y, cell.y, map.min.y, map.max.y);
    Area::new([west, north], [east, south])
}
