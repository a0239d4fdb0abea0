//! Where each player's area lies, and who its neighbours are.

use anyhow::{Result, ensure};
use warfog::{Area, CellShape, Grid, Wrap, limits};

use crate::random::RandomStream;

/// Between neighbours' soldiers on the battlefield.
const SOLDIER_SPACING_MM: usize = 250_000;

/// The players' areas, row by row. Player 7 is `p7`, and has `town7`, `tower7` and `scout7`.
pub struct Layout {
    pub players: usize,
    /// Areas in a row.
    columns: usize,
    /// Cells along an area's side.
    pub(super) side: usize,
    /// Half the map's width and height, in cells.
    pub(super) half: [usize; 2],
    pub(super) grid: Grid,
}

impl Layout {
    /// For at least one player, and a `spacing` of at least 8 cells.
    pub fn new(players: u32, spacing: u32, shape: CellShape, wrap: Wrap) -> Result<Self> {
        let (players, side) = (players as usize, spacing as usize);
        let columns = (players - 1).isqrt() + 1;
        let (width, most) = (columns * side, 2 * limits::HALF_MAP as usize);
        ensure!(
            width <= most,
            "{players} players {side} cells apart need a map {width} cells wide, and the widest \
             is {most}; give --spacing {} or less",
            most / columns
        );
        let half = [columns, players.div_ceil(columns)].map(|areas| (areas * side).div_ceil(2));
        let grid = Grid::new(shape, wrap, Area::of_map(half[0] as i32, half[1] as i32));
        Ok(Self { players, columns, side, half, grid })
    }

    /// The neighbour that a player is at war with.
    pub fn enemy(&self, player: usize) -> Option<usize> {
        let same_row = (player ^ 1) / self.columns == player / self.columns;
        Some(player ^ 1).filter(|enemy| *enemy < self.players && same_row)
    }

    /// A player whose area touches this one's, or else this one.
    pub fn neighbour(&self, player: usize, random: &RandomStream) -> usize {
        let [column, row] =
            self.column_and_row(player).map(|at| (at + random.below(3)).saturating_sub(1));
        let other = row * self.columns + column.min(self.columns - 1);
        if other < self.players { other } else { player }
    }

    /// Where a player's soldier stands on the battlefield, and `z_mm` above that.
    pub fn soldier_position(&self, player: usize, z_mm: usize) -> [usize; 3] {
        let [x, y] = self.column_and_row(player).map(|at| (at + 1) * SOLDIER_SPACING_MM);
        [x, y, z_mm]
    }

    /// Where a cell of a player's area lies, counted from the map's north-west corner. Every second
    /// area can be mirrored. Hexes keep their neighbours only if both axes are mirrored together.
    pub(super) fn place(&self, player: usize, cell: [usize; 2], is_mirrored: bool) -> [usize; 2] {
        let area @ [column, row] = self.column_and_row(player);
        let flips = [column, if self.grid.shape() == CellShape::Square { row } else { column }];
        [0, 1].map(|axis| {
            let is_flipped = is_mirrored && flips[axis] % 2 == 1;
            area[axis] * self.side
                + if is_flipped { self.side - 1 - cell[axis] } else { cell[axis] }
        })
    }

    fn column_and_row(&self, player: usize) -> [usize; 2] {
        [player % self.columns, player / self.columns]
    }
}
