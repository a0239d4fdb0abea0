//! The rules of ownership for a single cell.

use std::cmp::Reverse;

use warfog_core::{Area, Cell, Grid, PlayerId, SiteId};

/// A city's place in the order of founding, which is also its key everywhere in this crate.
pub(crate) type CityIndex = usize;

/// The city that holds a cell, and its owner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Holder {
    pub owner: PlayerId,
    pub city: SiteId,
}

/// All that borders need to know of a city.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub holder: Holder,
    pub cell: Cell,
    pub grid: Grid,
    pub level: u32,
    pub culture: u64,
}

/// The map that borders are drawn on.
#[derive(Clone, Copy)]
pub(crate) struct BorderMap<'a> {
    pub grid: Grid,
    pub area: Area,
    pub ocean_rank: u32,
    pub is_ocean: &'a dyn Fn(Cell) -> bool,
}

impl BorderMap<'_> {
    /// Whether `cell` is on the map, or past an edge that wraps.
    pub fn contains(&self, cell: Cell) -> bool {
        self.area.contains(self.grid.wrap_cell(cell))
    }

    /// Whether the terrain lets a city that is `rank` away hold `cell`.
    pub fn admits(&self, cell: Cell, rank: u32) -> bool {
        rank <= self.ocean_rank || !(self.is_ocean)(self.grid.wrap_cell(cell))
    }
}

/// Rectangles that hold every cell up to `rank` from `centre`. It is one, unless it crosses a seam.
pub(super) fn areas_around(centre: Cell, rank: u32, grid: Grid) -> impl Iterator<Item = Area> {
    grid.copies(Area::new(centre, centre).grown(rank))
}

impl Claim {
    /// Every cell whose holder can depend on this city: its claim, and the gaps beside that.
    pub fn bounds(&self) -> impl Iterator<Item = Area> + use<> {
        areas_around(self.cell, self.level + 1, self.grid)
    }

    /// Of two claims of equal rank, the one with the lower precedence wins.
    pub fn precedence(&self, index: CityIndex) -> (Reverse<u64>, CityIndex) {
        (Reverse(self.culture), index)
    }
}

/// The city that fills the gap at `cell`, given the direct claims on the cells around it.
pub(super) fn fill_gap<'c>(
    cell: Cell,
    map: &BorderMap<'_>,
    direct: impl Fn(Cell) -> Option<(CityIndex, &'c Claim)>,
) -> Option<CityIndex> {
    map.grid.without_wrap().opposite_neighbours(cell).find_map(|[one_side, other_side]| {
        let ((a_index, a), (b_index, b)) = (direct(one_side)?, direct(other_side)?);
        let rank_from = |claim: &Claim| map.grid.ring(claim.cell, cell);
        let (rank, nearer) = (rank_from(a), a_index).min((rank_from(b), b_index));
        (a.holder.owner == b.holder.owner && map.admits(cell, rank)).then_some(nearer)
    })
}
