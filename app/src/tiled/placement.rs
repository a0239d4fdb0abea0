//! Which cell each drawn place becomes.
//!
//! Warfog's maps have even sides around the cell [0, 0], and shift their odd lines of hexagons. A
//! drawing that does not fit is padded with copies of its edge, so that armies get no route that it
//! does not have.

use anyhow::{Result, ensure};
use warfog::{Area, Cell, CellShape, Grid, MapPoint, Wrap, limits};

use super::projection::Projection;

pub struct Placement {
    pub grid: Grid,
    pub map: Area,
    drawn: Area,
    /// The place of the cell [0, 0].
    origin: Cell,
}

impl Placement {
    pub fn new(drawn: Area, projection: Projection, wrap: Wrap) -> Result<Self> {
        let (shape, sides) = (projection.shape(), [drawn.width(), drawn.height()]);
        let along = |first: i32, side: u64, is_shifted: bool, wraps: bool| {
            let half = side.div_ceil(2).min(1 << 29) as i32;
            match is_shifted && (first + half) & 1 != projection.even_stagger {
                false => (half, first + half),
                // One line more at the start. On a map that wraps, it is the last one.
                true if side % 2 == 1 || wraps => (half, first + half - 1),
                true => (half + 1, first + half + 1),
            }
        };
        let x = along(drawn.min.x, sides[0], shape == CellShape::HexColumns, wrap != Wrap::None);
        let y = along(drawn.min.y, sides[1], shape == CellShape::HexRows, wrap == Wrap::Xy);
        let ([width, height], most) = (sides, limits::HALF_MAP);
        ensure!(
            width.min(height) > 0 && x.0.max(y.0) <= most,
            "the map is {width} by {height} tiles, and a side must be 1 to {}, with any padding",
            2 * most
        );
        let map = Area::of_map(x.0, y.0);
        Ok(Self { grid: Grid::new(shape, wrap, map), map, drawn, origin: Cell::new(x.1, y.1) })
    }

    /// The centre of a place's cell.
    pub fn centre(&self, place: Cell) -> MapPoint {
        let cell = Cell::new(place.x - self.origin.x, place.y - self.origin.y);
        self.grid.centre(self.grid.wrap_cell(cell))
    }

    /// The map's rows, given a symbol for each drawn place.
    pub fn rows(&self, symbols: &[u8]) -> Vec<String> {
        let (Area { min, max }, [across, down]) = (self.drawn, self.grid.period());
        let drawn = |place: i32, min: i32, max: i32, period: Option<i32>| {
            if place < min && period == Some(max - min + 1) { max } else { place.clamp(min, max) }
        };
        self.map.rows(|cell| {
            let x = drawn(cell.x + self.origin.x, min.x, max.x, across);
            let y = drawn(cell.y + self.origin.y, min.y, max.y, down);
            self.drawn.index_of(Cell::new(x, y)).map_or(' ', |index| symbols[index].into())
        })
    }

    /// How the map differs from the drawing, if it does.
    pub fn warning(&self) -> Option<String> {
        let [drawn, map] =
            [self.drawn, self.map].map(|it| format!("{} by {}", it.width(), it.height()));
        let start = [self.map.min.x + self.origin.x, self.map.min.y + self.origin.y];
        let (line, edges) = match [start[0] < self.drawn.min.x, start[1] < self.drawn.min.y] {
            [true, _] => ("column", "west and south"),
            [_, true] => ("row", "east and north"),
            _ => ("", "east and south"),
        };
        if drawn != map {
            return Some(format!("{drawn} tiles are padded to {map} at the {edges}"));
        }
        (!line.is_empty())
            .then(|| format!("the last {line} comes first, so that the odd ones are shifted"))
    }
}
