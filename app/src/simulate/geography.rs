//! The map of a random world.

use warfog::{Area, CELL, Cell, CellShape, Grid, MapPoint, Wrap};

use crate::random::RandomStream;

/// Where the mainland and the island lie. Columns are counted from the mainland's west coast: it
/// has 17, and the island has the 8 from 44 on. The rest is ocean.
#[derive(Clone, Copy)]
pub struct Geography {
    pub grid: Grid,
    pub map: Area,
    west: i32,
}

impl Geography {
    /// Where the map wraps, the seam runs through the mainland.
    pub fn random(random: &RandomStream) -> Self {
        let shape = random.one_of([CellShape::Square, CellShape::HexRows, CellShape::HexColumns]);
        let wrap = random.one_of([Wrap::None, Wrap::X, Wrap::Xy]);
        let (half_width, west) = if wrap == Wrap::None { (26, -26) } else { (40, -48) };
        let map = Area::of_map(half_width, 6);
        Self { grid: Grid::new(shape, wrap, map), map, west }
    }

    pub fn columns(self, first: i32, last: i32) -> Area {
        Area::new([self.west + first, self.map.min.y], [self.west + last, self.map.max.y])
    }

    pub fn mainland(self) -> Area {
        self.columns(0, 16)
    }

    /// The north-west and south-east corners of the mainland.
    pub fn bounds(self) -> [MapPoint; 2] {
        let Area { min, max } = self.mainland();
        [
            MapPoint::new(min.x * CELL, min.y * CELL),
            MapPoint::new((max.x + 1) * CELL - 1, (max.y + 1) * CELL - 1),
        ]
    }

    pub fn mainland_point(self, random: &RandomStream) -> MapPoint {
        loop {
            let point = point_between(self.bounds(), random);
            if self.grid.covers(self.mainland(), self.grid.cell_at(point)) {
                return self.grid.wrap_point(point);
            }
        }
    }

    pub fn island_point(self, column: i32, row: i32) -> MapPoint {
        self.grid.centre(Cell::new(self.west + 44 + column, row))
    }
}

/// A random point between a north-west and a south-east corner.
pub fn point_between([min, max]: [MapPoint; 2], random: &RandomStream) -> MapPoint {
    let between = |min: i32, max: i32| random.within(min.into()..=max.into()) as i32;
    MapPoint::new(between(min.x, max.x), between(min.y, max.y))
}
