//! The rules of troops and battles, as any player may read them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Context, Millis};

use crate::rules::{Training, TroopType, WorldRules};

warfog_core::requests! {
    Query "world.rules": GetWorldRules => PublicRules;
}

warfog_core::plain_requests! {
    /// The statistics of the troops, and the numbers of the battle formula.
    GetWorldRules;
}

/// The settings that a player needs to plan. Each is as in World's rules, or the kernel's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PublicRules {
    /// The time that an army at the usual speed takes to cross one cell.
    pub march_ms_per_cell: Millis,
    /// The game hour, in which a site produces once.
    pub game_hour_ms: Millis,
    /// The length of a turn.
    pub turn_ms: Millis,
    /// The longest that scouts can stand at their target; null for no limit.
    pub max_hold_ms: Option<Millis>,
    /// The troop types. A statistic that has its default may be left out.
    pub troops: BTreeMap<String, TroopType>,
    /// What one soldier takes to train, for the types that can be trained.
    pub training: BTreeMap<String, Training>,
    /// The plainest type.
    pub default_troop: String,
    /// What the hero adds to either side's strength.
    pub hero_percent: u32,
    /// What each level of walls adds to the defence.
    pub wall_percent: u32,
    /// The share that a winner loses against an equal.
    pub winner_loss_percent: u32,
    /// The share of a beaten attacker that gets away.
    pub retreat_percent: u32,
}

impl PublicRules {
    pub(crate) fn of(rules: &WorldRules, ctx: &Context<'_>) -> Self {
        let mut training = rules.training.clone();
        training.retain(|name, _| rules.troops.contains_key(name));
        Self {
            march_ms_per_cell: rules.march_ms_per_cell,
            game_hour_ms: ctx.game_rules().game_hour_ms,
            turn_ms: ctx.game_rules().turn_ms,
            max_hold_ms: rules.max_hold_ms,
            troops: rules.troops.clone(),
            training,
            default_troop: rules.default_troop.clone(),
            hero_percent: rules.hero_percent,
            wall_percent: rules.wall_percent,
            winner_loss_percent: rules.winner_loss_percent,
            retreat_percent: rules.retreat_percent,
        }
    }
}
