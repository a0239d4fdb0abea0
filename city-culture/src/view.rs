//! What queries answer.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Cell, PlayerId, SiteId};

use crate::{Deposit, Mood, Specialists, Yields};

/// The module's part of `game.view`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CityCultureView {
    /// The caller's nation; for the host, all of them.
    pub nations: Vec<NationView>,
    /// The caller's cities; for the host, all that lie in the area.
    pub cities: Vec<CityView>,
    /// The borders in the area, as far as the caller knows them.
    pub borders: BordersView,
    /// The deposits in the area, on cells that the caller holds or has explored.
    pub deposits: Vec<Deposit>,
    /// Who has won by culture, if anybody has.
    pub winner: Option<PlayerId>,
}

/// A city as its owner sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CityView {
    /// Its id.
    pub city: SiteId,
    /// Its owner.
    pub owner: PlayerId,
    /// Where it stands.
    pub cell: Cell,
    /// All of its citizens.
    pub population: u32,
    /// Its citizens by nation, the owner's first.
    pub citizens: Vec<Citizens>,
    /// Its specialists.
    pub specialists: Specialists,
    /// Citizens who resist.
    pub resisting: u32,
    /// The owner's culture here.
    pub culture: u64,
    /// Every total, former owners' included.
    pub culture_by_player: BTreeMap<PlayerId, u64>,
    /// The culture that the next turn boundary brings: the buildings' and `yields.extra_culture`.
    pub income: u64,
    /// The level, which is the rank that its border reaches.
    pub level: u32,
    /// The culture at which the next level begins; null at the last.
    pub next_level_at: Option<u64>,
    /// The boundaries until then, with coming age bonuses counted; null if it never comes.
    pub turns_to_next_level: Option<u64>,
    /// Its buildings, by name.
    pub buildings: Vec<BuildingView>,
    /// The kinds of luxury that reach it.
    pub luxuries: Vec<String>,
    /// How its labourers feel, and why.
    pub mood: Mood,
    /// Whether it had unrest at the last turn boundary, and so yields nothing.
    pub disorder: bool,
    /// What it takes in each turn while it is not in disorder.
    pub yields: Yields,
    /// Food toward the next citizen.
    pub food_stock: u64,
    /// Shields toward the next building.
    pub shield_stock: u64,
    /// What it is building.
    pub construction: Option<Construction>,
    /// Turns until hurrying is forgotten.
    pub hurry_timer: u64,
    /// Turns until the draft is forgotten.
    pub draft_timer: u64,
    /// Citizens that the draft can still take in this turn.
    pub drafts_left: u32,
}

/// A city's citizens of one nation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Citizens {
    /// The nation.
    pub nation: PlayerId,
    /// How many they are.
    pub count: u32,
    /// How many of them resist.
    pub resisting: u32,
}

/// A building that stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BuildingView {
    /// Its row of `buildings`.
    pub building: String,
    /// Its age.
    pub age_years: u64,
    /// What its age multiplies its culture by.
    pub age_multiplier: u64,
    /// The culture that it gives at the next turn boundary.
    pub culture: u64,
    /// Whether a technology has ended all of its effects but culture.
    pub obsolete: bool,
    /// Whether it has no effect at all for want of its government.
    pub wrong_government: bool,
}

/// A building under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Construction {
    /// Its row of `buildings`.
    pub building: String,
    /// Its cost in shields.
    pub cost: u32,
    /// The boundaries until it stands, barring disorder; null without shields.
    pub turns_left: Option<u64>,
    /// What hurrying would cost, affordable or not; null if it is not allowed.
    pub hurry: Option<Price>,
}

/// What hurrying costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Price {
    /// Citizens of the city.
    pub citizens: u32,
    /// Gold from the treasury.
    pub gold: u64,
}

/// A nation as its player sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NationView {
    /// The player.
    pub player: PlayerId,
    /// The government in force.
    pub government: String,
    /// The government that follows the present anarchy.
    pub next_government: Option<String>,
    /// The boundaries until it does, or 0.
    pub anarchy_turns_left: u64,
    /// Its difficulty.
    pub difficulty: String,
    /// The share of commerce that goes to luxury, out of `max_luxury_rate`.
    pub luxury_rate: u32,
    /// Its gold.
    pub treasury: u64,
    /// Its technologies.
    pub techs: Vec<String>,
    /// The luxuries that the host has granted it.
    pub luxuries: Vec<String>,
    /// Its culture in all of its cities.
    pub culture: u64,
    /// Its cities, in the order of founding.
    pub cities: Vec<SiteId>,
}

/// Who holds a cell.
#[derive(Clone, Default, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TerritoryView {
    /// The player, or null if nobody does.
    pub owner: Option<PlayerId>,
    /// The city that holds it for that player.
    pub city: Option<SiteId>,
    /// The cell's rank from that city. Like the rest below, it is only told to the owner.
    pub rank: Option<u32>,
    /// Why that city holds it.
    pub reason: Option<ClaimReason>,
    /// The city that is just as near, and comes second.
    pub rival: Option<SiteId>,
}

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

/// The held cells of an area.
#[derive(Clone, Default, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BordersView {
    /// Each player's cells, row by row from the north.
    pub cells: BTreeMap<PlayerId, Vec<Cell>>,
}
