//! Who may attack a site or an army. It is asked at the launch, and again on arrival.

use std::collections::BTreeSet;

use warfog_core::{Context, PlayerId, contracts::Diplomacy};

use crate::{events::Setback, sites::Site};

/// Why `player` may not attack a site or an army of `owner`, if it may not.
pub(crate) fn why_not_attack(
    player: &PlayerId,
    owner: Option<&PlayerId>,
    ctx: &Context<'_>,
) -> Option<Setback> {
    let owner = owner.filter(|owner| !owner.is_barbarian())?;
    if ctx.allied(player, owner) {
        return Some(Setback::TargetFriendly);
    }
    ctx.get::<dyn Diplomacy>().filter(|wars| !wars.at_war(player, owner)).map(|_| Setback::AtPeace)
}

/// An order to attack, and what has happened since that can make it void.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AttackOrder {
    /// Whether a win takes the site.
    pub capture: bool,
    /// Who owned the target at the launch, as far as the attacker knew.
    pub sent_against: Option<PlayerId>,
    /// Whether a war has ended with whoever owned the target at that moment.
    pub called_off: bool,
    /// The other players with whom a war has ended. One of them may yet come to own the target.
    pub peace_with: BTreeSet<PlayerId>,
}

impl AttackOrder {
    /// The attacker's war with `opponent` has ended, while the target is owned by `owner`.
    pub fn note_peace(&mut self, opponent: &PlayerId, owner: Option<&PlayerId>) {
        if owner == Some(opponent) {
            self.called_off = true;
        } else {
            self.peace_with.insert(opponent.clone());
        }
    }

    /// Why there is no battle when the march of `player` reaches its target, if there is none.
    pub fn why_void(&self, player: &PlayerId, site: &Site, ctx: &Context<'_>) -> Option<Setback> {
        let owner = site.owner.as_ref();
        why_not_attack(player, owner, ctx).or_else(|| {
            if self.called_off || owner.is_some_and(|owner| self.peace_with.contains(owner)) {
                return Some(Setback::AtPeace);
            }
            if site.protection(ctx.now()).is_some() {
                return Some(Setback::Protected);
            }
            // With Diplomacy, an attack that is allowed is one on a player at war.
            let has_new_owner = owner.is_some() && owner != self.sent_against.as_ref();
            (has_new_owner && ctx.get::<dyn Diplomacy>().is_none()).then_some(Setback::NewOwner)
        })
    }
}
