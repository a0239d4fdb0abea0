//! What a standard bot keeps between two thoughts. It is saved, so a field may only be added.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use warfog_core::{ArmyId, MapPoint, Millis, PlayerId, SiteId, is_default};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    /// Thoughts since its last plan, or `None` before the first.
    pub(crate) since_plan: Option<u32>,
    /// When its next attack or recon arrives.
    pub(crate) arrival_ms: Option<Millis>,
    /// The last turn in which it looked after its cities, and how many sites it had then.
    pub(crate) tended: (u64, usize),
    /// Whether its cities suffer from war weariness.
    pub(crate) is_weary: bool,
    /// How often it has doubled the distance at which it looks for targets.
    pub(crate) widenings: u8,
    /// Notes on the foreign sites within that distance.
    pub(crate) sites: BTreeMap<SiteId, SiteNotes>,
    /// The site against which it gathers its forces.
    pub(crate) goal: Option<SiteId>,
    /// The turn of its last attack.
    pub(crate) attacked_turn: u64,
    /// The contacts that were visible at its last thought.
    pub(crate) in_sight: BTreeSet<ArmyId>,
    /// Those of them that it has sent troops against.
    pub(crate) answered: BTreeSet<ArmyId>,
    /// The next points to explore, the first one last.
    pub(crate) to_explore: Vec<MapPoint>,
    /// The turn before which it looks for no more of those.
    pub(crate) explore_turn: u64,
    /// The turn before which it makes each player no further offer.
    pub(crate) next_offer_turn: BTreeMap<PlayerId, u64>,
}

/// What it knows of a site beyond what Intelligence tells it now.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SiteNotes {
    /// Whose it was when `look` and `attack` were noted.
    #[serde(skip_serializing_if = "is_default")]
    pub owner: Option<PlayerId>,
    /// Its garrison's strength without walls, at the last look.
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<Strength>,
    /// The bot's last attack on it, until a later look tells how that went.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<Strength>,
    #[serde(skip_serializing_if = "is_default")]
    pub walls: Option<u8>,
    /// The scouts that it has sent there.
    #[serde(skip_serializing_if = "is_default")]
    pub scouts: u8,
    /// It sends nobody there before this: an order was refused, or there is nothing to take.
    #[serde(skip_serializing_if = "is_default")]
    pub avoid_until_ms: Millis,
}

/// A strength at a moment.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Strength {
    pub points: u64,
    pub time_ms: Millis,
}
