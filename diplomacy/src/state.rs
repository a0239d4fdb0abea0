//! The module's state, and the contract that it provides.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{
    Code, Context, Millis, PlayerId, Refusal,
    contracts::{Cities, Diplomacy, WarMood},
};

use crate::{DiplomacyRules, WearinessMode, relations::Relations, weariness::share};

/// The module. It provides `Diplomacy`, and reads `WorldMap`, `Sites`, `Territory`, `Cities` and
/// `Intelligence` where they have providers.
#[derive(Default)]
pub struct DiplomacyModule {
    pub(crate) rules: DiplomacyRules,
    /// False in the empty state, from which a game starts that was saved without this module.
    pub(crate) history_known: bool,
    pub(crate) relations: Relations,
    /// The reputation that each breaker of a treaty has yet to regain.
    pub(crate) disgrace: BTreeMap<PlayerId, u32>,
    /// An index of the open offers, oldest first.
    pub(crate) offers: BTreeSet<OpenOffer>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct OpenOffer {
    pub made_ms: Millis,
    pub from: PlayerId,
    pub to: PlayerId,
}

impl DiplomacyModule {
    pub(crate) fn reputation(&self, player: &PlayerId) -> u32 {
        self.rules.full_reputation.saturating_sub(self.disgrace.get(player).copied().unwrap_or(0))
    }

    /// How a player's government bears a war. Without cities it is of mode 0.
    pub(crate) fn mode_of(&self, player: &PlayerId, ctx: &Context<'_>) -> &WearinessMode {
        self.rules.mode(ctx.get::<dyn Cities>().map_or(0, |cities| cities.weariness_mode(player)))
    }
}

/// Refuses a request unless it is about two different players of the game.
pub(crate) fn check_couple(
    player: &PlayerId,
    opponent: &PlayerId,
    ctx: &Context<'_>,
) -> Result<(), Refusal> {
    ctx.roster().find(player)?;
    ctx.roster().find(opponent)?;
    if player == opponent {
        let message = format!("{player:?} cannot be its own opponent");
        return Err(Refusal::new(Code::INVALID_TARGET, message).with("opponent", opponent));
    }
    Ok(())
}

impl Diplomacy for DiplomacyModule {
    fn at_war(&self, a: &PlayerId, b: &PlayerId) -> bool {
        self.relations.get(a, b).is_some_and(|pair| pair.at_war)
    }

    fn war_mood(&self, player: &PlayerId, size: u32, mode: u8) -> WarMood {
        let (mut mood, rules) = (WarMood::default(), &self.rules);
        for (opponent, points) in self.relations.wars_of(player) {
            let (shares, percent) = match points {
                ..0 => (&mut mood.enthusiasm, rules.enthusiasm_percent),
                _ => (&mut mood.weariness, rules.mode(mode).percent_at(rules.level(points))),
            };
            if let faces @ 1.. = share(size, percent) {
                shares.push((opponent.clone(), faces));
            }
        }
        mood
    }
}
