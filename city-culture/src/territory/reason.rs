//! Why a city holds a cell.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Actor, Cell, Grid, SiteId};

use super::borders::{Borders, Claim};

/// Why a city holds a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClaimReason {
    /// It is the nearest of the cities that reach the cell.
    Nearest,
    /// Another city is as near, and has less culture.
    MostCulture,
    /// Another city is as near with as much culture, and was founded later.
    FoundedFirst,
    /// One of the two above, against a foreign city. To say which would give its culture away.
    WonTie,
    /// No city reaches the cell, and it lies between two cells of one player.
    GapFill,
}

pub(crate) struct Explanation {
    pub rank: u32,
    pub reason: ClaimReason,
    /// The city that is just as near, and comes second.
    pub rival: Option<SiteId>,
}

/// `None` unless `cell` is held, and `caller` is its owner or the host. A foreign rival counts only
/// if `is_known` holds for its cell.
pub(super) fn explain(
    borders: &Borders,
    cell: Cell,
    caller: &Actor,
    grid: Grid,
    is_known: impl Fn(Cell) -> bool,
) -> Option<Explanation> {
    let is_own = |claim: &Claim| caller.speaks_for(Some(&claim.holder.owner));
    let (city, claim) = borders.city_at(cell).filter(|(_, claim)| is_own(claim))?;
    let rank = grid.ring(claim.cell, cell);
    let mut rivals = borders.cities_at_rank(cell, rank, grid);
    rivals.remove(&city);
    // A foreign city's level is secret, so it counts as a rival by its distance alone.
    rivals
        .retain(|_, rival| if is_own(rival) { rival.level >= rank } else { is_known(rival.cell) });
    let foreign = rivals.values().find(|rival| !is_own(rival));
    let second = rivals.iter().min_by_key(|(index, rival)| rival.precedence(**index));
    let (reason, rival) = match (foreign, second) {
        _ if rank > claim.level => (ClaimReason::GapFill, None),
        (Some(rival), _) => (ClaimReason::WonTie, Some(rival)),
        (_, Some((_, rival))) if rival.culture < claim.culture => {
            (ClaimReason::MostCulture, Some(rival))
        }
        (_, Some((_, rival))) => (ClaimReason::FoundedFirst, Some(rival)),
        (None, None) => (ClaimReason::Nearest, None),
    };
    let rival = rival.map(|rival| rival.holder.city.clone());
    Some(Explanation { rank, reason, rival })
}
