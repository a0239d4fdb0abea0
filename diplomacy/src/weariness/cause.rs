//! The causes of war weariness.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why a player's points against an opponent have moved.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WearinessCause {
    /// The opponent declared war on it.
    WarDeclared,
    /// A force of its own that can defend was attacked, win or lose.
    UnitAttacked,
    /// Its attacker was defeated.
    AttackFailed,
    /// It lost a civilian unit.
    CivilianLost,
    /// A unit of its own was bombarded down to 1 HP.
    Bombarded,
    /// An improvement of its own was pillaged.
    Pillaged,
    /// It lost a city.
    CityLost,
    /// A turn of war ended with an army of its own on the opponent's territory.
    ArmyAbroad,
    /// A turn ended with neither side's army on the other's territory.
    QuietFront,
    /// A turn of peace went by.
    Peace,
}

impl WearinessCause {
    /// Whether a turn boundary charges it, and not an event such as a battle.
    pub(crate) fn is_periodic(self) -> bool {
        matches!(self, Self::ArmyAbroad | Self::QuietFront | Self::Peace)
    }
}
