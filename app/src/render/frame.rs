//! Which part of the map is drawn, and at what scale.

use std::fmt::{Result, Write};

use warfog::{Area, CELL, Cell, CellShape, Grid, MapPoint};

use super::map_data::MapData;

/// A map of up to this many cells on a side is always shown whole.
const SMALL_MAP_CELLS: u64 = 64;
/// The map fits into a square of this side.
const MAX_MAP_PIXELS: i64 = 1344;
const MAX_CELL_PIXELS: i64 = 40;
/// The most blocks along the map's side. It limits the size of the file.
const MAX_BLOCKS: u64 = MAX_MAP_PIXELS as u64 / 4;
/// How far apart lines of hexagons are drawn, in thousandths of a cell: the root of three quarters.
pub const HEX_LINE_SPACING: i64 = 866;
/// How far a hexagon reaches beyond its line, in milli-cells.
const HEX_TIP: i64 = 170;

/// The part of the map that is drawn, in square blocks. A block is one cell, or several if
/// cells would be too small.
#[derive(Clone, Copy)]
pub struct Frame {
    /// It may run past an edge that wraps.
    pub area: Area,
    grid: Grid,
    pub block_cells: i32,
    pub block_pixels: i64,
}

impl Frame {
    pub fn of(data: &MapData, whole_map: bool) -> Self {
        let map = data.area;
        let known = data
            .known_area()
            .filter(|_| !whole_map && map.width().max(map.height()) > SMALL_MAP_CELLS);
        let area = known.map_or(map, |known| {
            // A margin of 3 cells, or more to fill 48 by 32.
            let [x, y] = [(known.width(), 48), (known.height(), 32)]
                .map(|(side, least)| ((least - side as i32) / 2).max(3));
            let Area { min, max } = known;
            let [across, down] = data.grid.period();
            let [west, east] = shown_span([min.x - x, max.x + x], [map.min.x, map.max.x], across);
            let [north, south] = shown_span([min.y - y, max.y + y], [map.min.y, map.max.y], down);
            Area::new([west, north], [east, south])
        });
        let side = area.width().max(area.height());
        let block_cells = side.div_ceil(MAX_BLOCKS);
        let block_pixels =
            (MAX_MAP_PIXELS / side.div_ceil(block_cells) as i64).min(MAX_CELL_PIXELS);
        Self { area, grid: data.grid, block_cells: block_cells as i32, block_pixels }
    }

    /// Across and down.
    pub fn blocks(self) -> [i32; 2] {
        let sides = [self.area.width(), self.area.height()];
        sides.map(|side| side.div_ceil(self.block_cells as u64) as i32)
    }

    /// The thousandths of a block's pixels that it gets, across and down.
    pub fn squeeze(self) -> [i64; 2] {
        self.by_axis([1000; 2], [1000, HEX_LINE_SPACING])
    }

    pub fn pixels(self) -> [i64; 2] {
        let (blocks, margins) = (self.blocks(), self.by_axis([0; 2], [500, 2 * HEX_TIP]));
        self.in_pixels(
            [0, 1].map(|it| i64::from(blocks[it] * self.block_cells * CELL) + margins[it]),
        )
    }

    pub fn shows(self, at: MapPoint) -> bool {
        self.grid.covers(self.area, self.grid.cell_at(at))
    }

    /// The first copy of a cell to the east and south of the frame's corner.
    pub fn shown_copy(self, cell: Cell) -> Cell {
        let ([across, down], first) = (self.grid.period(), self.area.min);
        let along = |index: i32, first: i32, period: Option<i32>| {
            period.map_or(index, |cells| first + (index - first).rem_euclid(cells))
        };
        Cell::new(along(cell.x, first.x, across), along(cell.y, first.y, down))
    }

    pub fn pixel(self, at: MapPoint) -> [i64; 2] {
        self.pixel_from(at, [0, 0])
    }

    /// The pixel that lies `offset` milli-cells from that of a point, whatever seam is between them.
    pub fn pixel_from(self, at: MapPoint, offset: [i64; 2]) -> [i64; 2] {
        let (cell, first) = (self.grid.without_wrap().cell_at(at), self.area.min);
        let (shown, margins) = (self.shown_copy(cell), self.by_axis([0; 2], [0, HEX_TIP]));
        let (at, cells) = ([at.x, at.y], [shown.x - cell.x - first.x, shown.y - cell.y - first.y]);
        self.in_pixels([0, 1].map(|axis| {
            i64::from(at[axis])
                + i64::from(cells[axis]) * i64::from(CELL)
                + offset[axis]
                + margins[axis]
        }))
    }

    /// Writes lines that may cross a seam, once for each side of it.
    pub fn repeat(self, out: &mut String, svg: &str) -> Result {
        let period = self.grid.period();
        let laps = period.map(|cells| i32::from(cells.is_some()));
        for lap in Area::new(laps.map(|it| -it), laps).cells().filter(|_| !svg.is_empty()) {
            let along = |lap: i32, axis: usize| i64::from(lap * period[axis].unwrap_or(0) * CELL);
            let [x, y] = self.in_pixels([along(lap.x, 0), along(lap.y, 1)]);
            writeln!(out, r#"<g transform="translate({x} {y})">{svg}</g>"#)?;
        }
        Ok(())
    }

    fn in_pixels(self, milli_cells: [i64; 2]) -> [i64; 2] {
        let (squeeze, block) = (self.squeeze(), i64::from(CELL * self.block_cells));
        [0, 1].map(|axis| milli_cells[axis] * self.block_pixels * squeeze[axis] / (1000 * block))
    }

    /// A pair across and down, given that for squares and that for rows of hexagons.
    fn by_axis(self, squares: [i64; 2], [along, across]: [i64; 2]) -> [i64; 2] {
        match self.grid.shape() {
            CellShape::HexRows => [along, across],
            CellShape::HexColumns => [across, along],
            _ => squares,
        }
    }
}

/// The part of a wanted span of cells that is on the map, or is less than once round it.
fn shown_span([first, last]: [i32; 2], [min, max]: [i32; 2], period: Option<i32>) -> [i32; 2] {
    match period {
        Some(cells) if last - first < cells => [first, last],
        Some(_) => [min, max],
        None => [first.max(min), last.min(max)],
    }
}
