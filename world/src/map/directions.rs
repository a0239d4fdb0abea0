//! Steps from cell to cell in numbered directions, the same way on squares and on hexes.
//!
//! Directions run clockwise. Even ones are called *straight* and odd ones *diagonal*, on hexes too.
//! Cells here have x and y swapped on hex columns, so that all hexes are rows.

use warfog_core::{Area, Cell, CellShape, Grid};

use super::hex_line::as_rows;

const SQUARE_STEPS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// With x in half cells.
const HEX_STEPS: [[i32; 2]; 6] = [[2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1]];

#[derive(Clone, Copy)]
pub(super) struct Directions<P> {
    pub grid: Grid,
    /// Takes the map's own cells, and those past its edge.
    pub is_passable: P,
}

impl<P: Fn(Cell) -> bool> Directions<P> {
    pub fn is_square(&self) -> bool {
        self.grid.shape() == CellShape::Square
    }

    pub fn count(&self) -> u8 {
        if self.is_square() { 8 } else { 6 }
    }

    /// A cell of the map as it is here, or the other way round.
    #[inline]
    pub fn swapped(&self, cell: Cell) -> Cell {
        as_rows(self.grid, cell.into()).into()
    }

    pub fn swapped_area(&self, area: Area) -> Area {
        Area::new(self.swapped(area.min), self.swapped(area.max))
    }

    #[inline]
    pub fn wrapped(&self, cell: Cell) -> Cell {
        self.swapped(self.grid.wrap_cell(self.swapped(cell)))
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        (self.is_passable)(self.swapped(cell))
    }

    /// `direction` turned by less than a full circle.
    #[inline]
    pub fn turned(&self, direction: u8, by: i8) -> u8 {
        match (direction + self.count()).wrapping_add_signed(by) {
            sum if self.is_square() => sum % 8,
            sum => sum % 6,
        }
    }

    /// It is not wrapped.
    #[inline]
    pub fn after(&self, cell: Cell, direction: u8, steps: i32) -> Cell {
        if self.is_square() {
            let [x, y] = SQUARE_STEPS[usize::from(direction)];
            return Cell::new(cell.x + x * steps, cell.y + y * steps);
        }
        let [half_x, y] = HEX_STEPS[usize::from(direction)];
        Cell::new((2 * cell.x + (cell.y & 1) + half_x * steps) >> 1, cell.y + y * steps)
    }

    /// The turns to each side, -1 or 1, at which an obstacle ends beside a straight path into
    /// `cell`. Only there does a shortest path need to leave its direction.
    #[inline]
    pub fn openings(&self, cell: Cell, direction: u8) -> impl Iterator<Item = i8> {
        let is_open_at =
            move |turn| self.is_open(self.after(cell, self.turned(direction, turn), 1));
        let beside = self.widest_turn();
        [-1, 1]
            .into_iter()
            .filter(move |side| !is_open_at(side * (beside + 1)) && is_open_at(side * beside))
    }

    /// How far a shortest path turns round a corner: a right angle on squares, and 60 degrees on hexes.
    pub fn widest_turn(&self) -> i8 {
        if self.is_square() { 2 } else { 1 }
    }
}
