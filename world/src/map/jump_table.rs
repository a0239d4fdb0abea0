//! For each cell and straight direction, how far a search can go before it must look again.

use std::sync::OnceLock;

use warfog_core::{Area, Cell};

use super::directions::Directions;

/// The table is worked out in square tiles of this side, each when a search first enters it. That
/// takes 4 bytes for a cell. What a search finds does not depend on which tiles exist.
const SIDE: i32 = 64;

/// What a jump ends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum JumpEnd {
    Obstacle,
    /// A cell with [`Directions::openings`].
    Opening,
    /// The first cell outside the tile.
    TileEdge,
}

/// Its steps less one, and its end in the two bits above.
#[derive(Clone, Copy, Default)]
pub(super) struct Jump(u8);

impl Jump {
    #[inline]
    pub fn steps(self) -> i32 {
        i32::from(self.0 & 63) + 1
    }

    #[inline]
    pub fn end(self) -> JumpEnd {
        [JumpEnd::Obstacle, JumpEnd::Opening, JumpEnd::TileEdge][usize::from(self.0 >> 6)]
    }
}

type Tile = Box<[[Jump; 4]]>;

/// Its cells are those of [`Directions`].
pub(super) struct JumpTable {
    area: Area,
    columns: usize,
    tiles: Vec<OnceLock<Tile>>,
}

impl JumpTable {
    pub fn new(area: Area) -> Self {
        let [columns, rows] =
            [area.width(), area.height()].map(|cells| cells.div_ceil(SIDE as u64) as usize);
        Self { area, columns, tiles: vec![OnceLock::new(); columns * rows] }
    }

    /// The number of the tile that holds a cell of the map.
    #[inline]
    pub fn tile_of(&self, cell: Cell) -> usize {
        let [x, y] = self.within(cell).map(|index| index / SIDE as usize);
        y * self.columns + x
    }

    #[inline(always)]
    pub fn jump(
        &self,
        cell: Cell,
        direction: u8,
        directions: &Directions<impl Fn(Cell) -> bool>,
    ) -> Jump {
        let [x, y] = self.within(cell).map(|index| index % SIDE as usize);
        let corner = Cell::new(cell.x - x as i32, cell.y - y as i32);
        let tile = self.tiles[self.tile_of(cell)].get_or_init(|| self.build(corner, directions));
        tile[y * SIDE as usize + x][usize::from(direction / 2)]
    }

    #[inline]
    fn within(&self, cell: Cell) -> [usize; 2] {
        [(cell.x - self.area.min.x) as usize, (cell.y - self.area.min.y) as usize]
    }

    #[cold]
    fn build(&self, corner: Cell, directions: &Directions<impl Fn(Cell) -> bool>) -> Tile {
        let tile = Area::new(corner, [corner.x + SIDE - 1, corner.y + SIDE - 1]);
        let on_map = tile.intersect(self.area);
        let mut jumps = vec![[Jump::default(); 4]; (SIDE * SIDE) as usize];
        let open = Vec::from_iter(on_map.cells().filter(|cell| directions.is_open(*cell)));
        // Only a cell beside an obstacle can have openings.
        let around = tile.grown(1);
        let mut is_beside_obstacle = vec![false; ((SIDE + 2) * (SIDE + 2)) as usize];
        for obstacle in around.grown(1).cells().filter(|cell| !directions.is_open(*cell)) {
            let beside = Area::new(obstacle, obstacle).grown(1).cells();
            beside
                .filter_map(|it| around.index_of(it))
                .for_each(|it| is_beside_obstacle[it] = true);
        }
        for direction in (0..directions.count()).step_by(2) {
            let slot = usize::from(direction / 2);
            let mut fill = |&cell: &Cell| {
                let next = directions.after(cell, direction, 1);
                let is_beside = around.index_of(next).is_none_or(|it| is_beside_obstacle[it]);
                let jump = match tile.index_of(next).filter(|_| on_map.contains(next)) {
                    _ if is_beside && !directions.is_open(next) => JumpEnd::Obstacle as u8 * 64,
                    _ if is_beside && directions.openings(next, direction).next().is_some() => {
                        JumpEnd::Opening as u8 * 64
                    }
                    None => JumpEnd::TileEdge as u8 * 64,
                    Some(index) => jumps[index][slot].0 + 1,
                };
                tile.index_of(cell).into_iter().for_each(|index| jumps[index][slot] = Jump(jump));
            };
            // Each cell needs the jump of the next. The first half of the directions lead east or south.
            if direction < directions.count() / 2 {
                open.iter().rev().for_each(&mut fill);
            } else {
                open.iter().for_each(&mut fill);
            }
        }
        jumps.into()
    }
}
