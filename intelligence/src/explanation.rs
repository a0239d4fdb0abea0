//! Why a player sees something, or does not.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Area, ArmyId, Cell, MapPoint, Millis, PlayerId, contracts::Visibility};

/// What a sample at the present would show a player of one cell, or of one army on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SightExplanation {
    /// Whether it would be seen.
    pub seen: bool,
    /// Why, or why not.
    pub reason: SightReason,
    /// The point, or where the army is.
    pub at: MapPoint,
    /// The cell under that.
    pub cell: Cell,
    /// The army, if one was asked about.
    pub army: Option<ArmyId>,
    /// Its stealth, or 0.
    pub stealth: u16,
    /// The player's fog on that cell. It dates from the last sample, so it can differ from `seen`.
    pub visibility: Visibility,
    /// When that sample was.
    pub sampled_ms: Millis,
    /// A running scan that covers the cell.
    pub scan: Option<Area>,
    /// All that the player sees with, from the source that reaches farthest past the cell.
    pub sources: Vec<ExplainedSource>,
}

/// Why something is seen or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SightReason {
    /// A source sees it.
    InSight,
    /// A scan shows it.
    Scanned,
    /// The army is the player's own or an ally's, and so is never a contact.
    OwnSide,
    /// Its cell is observed, but by nothing that detects its stealth.
    Stealth,
    /// Terrain hides it from every source that has it in range.
    Blocked,
    /// No source has it in range.
    OutOfRange,
    /// It is off the map.
    OffMap,
}

/// One source of sight, and what it makes of the cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ExplainedSource {
    /// The id of the site or the army.
    pub id: String,
    /// Whose it is: the player's, or an ally's.
    pub owner: PlayerId,
    /// Where it is.
    pub at: MapPoint,
    /// In milli-cells, with terrain, observation level and conditions.
    pub radius: u32,
    /// To the centre of the cell, in milli-cells, rounded up.
    pub distance: u64,
    /// Its own and its terrain's together.
    pub elevation: u16,
    /// The greatest stealth that it sees through.
    pub detect: u16,
    /// The cell that is in the way, if the cell is in range and hidden.
    pub blocked_by: Option<Cell>,
    /// Whether it observes the cell.
    pub observes: bool,
}
