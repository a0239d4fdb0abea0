use derive_new::new;

use super::Contract;
use crate::{ArmyId, Counts, MapPoint, Millis, PlayerId};

/// Where a player's troops can meet an army that the player sees.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Tracking: Send {
    /// Where troops that leave `from` at `now`, and take `ms_per_cell` for a cell, should go to
    /// meet the visible contact that `player` knows by this id. `None` if it sees no such contact.
    fn aim(
        &self,
        player: &PlayerId,
        contact: &ArmyId,
        from: MapPoint,
        ms_per_cell: Millis,
        now: Millis,
    ) -> Option<Aim>;

    /// The first moment after `now` at which contacts are brought up to date.
    fn next_sample(&self, now: Millis) -> Millis;
}

impl Contract for dyn Tracking {
    const NAME: &'static str = "Tracking";
}

/// Where to meet a contact. All but `army` follows from what the player knows.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct Aim {
    /// The army's true id, which the player must not be told.
    #[new(into)]
    pub army: ArmyId,
    /// Points to head for, each with when the army should be there. The best comes first, and the
    /// others are for troops that find no way to it.
    pub places: Vec<(MapPoint, Millis)>,
    /// The army's owner, if the player has identified it.
    #[new(default)]
    pub owner: Option<PlayerId>,
}

/// How fast troops march, where types differ in that.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait MarchSpeeds: Send {
    /// The time that an army of `troops` takes to cross one cell.
    fn ms_per_cell_of(&self, troops: &Counts) -> Millis;
}

impl Contract for dyn MarchSpeeds {
    const NAME: &'static str = "MarchSpeeds";
}
