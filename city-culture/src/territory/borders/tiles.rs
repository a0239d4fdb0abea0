//! Blocks of 8 by 8 cells, in which holders are stored and drawn.

use warfog_core::{Area, Cell};

use super::claim::CityIndex;

const SIDE: i32 = 8;

/// A tile's row and column.
pub(super) type TileKey = (i32, i32);

pub(super) struct Tile {
    /// The cities whose claim's bounds touch it.
    pub cities: Vec<CityIndex>,
    /// The number of the last change to it or to one of its cities, among those of all tiles.
    pub revision: u64,
    /// For each cell, its city's index plus one, or 0.
    holders: [u32; (SIDE * SIDE) as usize],
}

impl Tile {
    pub fn empty() -> Self {
        Self { cities: Vec::new(), revision: 0, holders: [0; _] }
    }

    #[inline]
    pub fn city(&self, cell: Cell) -> Option<CityIndex> {
        (self.holders[offset(cell)] as usize).checked_sub(1)
    }

    #[inline]
    pub fn set_city(&mut self, cell: Cell, city: Option<CityIndex>) {
        self.holders[offset(cell)] = city.map_or(0, |index| index as u32 + 1);
    }
}

/// The rank and the city of the best claim on each cell of a tile and a margin of one cell, before
/// any gap is filled.
pub(super) struct DirectClaims {
    corner: Cell,
    best: [Option<(u32, CityIndex)>; ((SIDE + 2) * (SIDE + 2)) as usize],
}

impl DirectClaims {
    /// `corner` is the north-west cell of the margin.
    #[inline]
    pub fn new(corner: Cell) -> Self {
        Self { corner, best: [None; _] }
    }

    #[inline]
    pub fn city(&self, cell: Cell) -> Option<CityIndex> {
        self.best[self.offset(cell)].map(|(_, city)| city)
    }

    #[inline]
    pub fn best_mut(&mut self, cell: Cell) -> &mut Option<(u32, CityIndex)> {
        &mut self.best[self.offset(cell)]
    }

    #[inline]
    fn offset(&self, cell: Cell) -> usize {
        ((cell.y - self.corner.y) * (SIDE + 2) + cell.x - self.corner.x) as usize
    }
}

#[inline]
pub(super) fn tile_key(cell: Cell) -> TileKey {
    (cell.y.div_euclid(SIDE), cell.x.div_euclid(SIDE))
}

#[inline]
fn offset(cell: Cell) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

#[inline]
pub(super) fn tile_area((row, column): TileKey) -> Area {
    let (x, y) = (column * SIDE, row * SIDE);
    Area::new([x, y], [x + SIDE - 1, y + SIDE - 1])
}

#[inline]
pub(super) fn tile_keys(area: Area) -> impl Iterator<Item = TileKey> {
    let ((north, west), (south, east)) = (tile_key(area.min), tile_key(area.max));
    let is_empty = area.width() == 0 || area.height() == 0;
    let rows = (north..=south).filter(move |_| !is_empty);
    rows.flat_map(move |row| (west..=east).map(move |column| (row, column)))
}
