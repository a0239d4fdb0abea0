//! The rules of ownership for a single cell.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use warfog_core::{Area, Cell, PlayerId, SiteId};

/// A city's place in the order of founding, which is also its key everywhere in this crate.
pub(crate) type CityNo = usize;

/// Whose a cell is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Holder {
    pub owner: PlayerId,
    pub city: SiteId,
}

/// All that borders need to know of a city.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub holder: Holder,
    pub cell: Cell,
    pub level: u32,
    pub culture: u64,
}

/// The map that borders are drawn on.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub map: Area,
    pub ocean_rank: u32,
    pub is_ocean: &'a dyn Fn(Cell) -> bool,
}

impl Ground<'_> {
    /// Whether a city that is `rank` away may hold `cell` at all.
    pub(crate) fn admits(&self, cell: Cell, rank: u32) -> bool {
        rank <= self.ocean_rank || !(self.is_ocean)(cell)
    }
}

/// The distance that borders go by. Its circles are octagons.
pub(crate) fn rank(from: Cell, to: Cell) -> u32 {
    let (a, b) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    a.max(b).saturating_add(a.min(b) / 2)
}

/// The cells within `radius` of `centre` on both axes.
pub(crate) fn square(centre: Cell, radius: u32) -> Area {
    grown(Area::new(centre, centre), radius)
}

/// `area` with a margin all round.
pub(crate) fn grown(area: Area, margin: u32) -> Area {
    let Area { min, max } = area;
    Area::new(
        [min.x, min.y].map(|n| n.saturating_sub_unsigned(margin)),
        [max.x, max.y].map(|n| n.saturating_add_unsigned(margin)),
    )
}

impl Claim {
    /// Every cell whose holder can depend on this city: its claim, and the gaps beside that.
    pub(crate) fn reach(&self) -> Area {
        square(self.cell, self.level + 1)
    }

    /// Of two claims of equal rank, the one with the lower precedence wins.
    pub(crate) fn precedence(&self, no: CityNo) -> (Reverse<u64>, CityNo) {
        (Reverse(self.culture), no)
    }
}

/// The city that fills the gap at `cell`, given the direct claims on the cells around it.
pub(crate) fn fill_gap<'c>(
    cell: Cell,
    ground: &Ground<'_>,
    direct: impl Fn(Cell) -> Option<(CityNo, &'c Claim)>,
) -> Option<CityNo> {
    [(1, 0), (0, 1)].into_iter().find_map(|(dx, dy)| {
        let (a_no, a) = direct(Cell::new(cell.x - dx, cell.y - dy))?;
        let (b_no, b) = direct(Cell::new(cell.x + dx, cell.y + dy))?;
        let (rank, nearer) = (rank(a.cell, cell), a_no).min((rank(b.cell, cell), b_no));
        (a.holder.owner == b.holder.owner && ground.admits(cell, rank)).then_some(nearer)
    })
}
