//! The timer of the running fixations, and what a completed one reveals.

use warfog_core::{
    Effects,
    contracts::{Battlefield, JournalSource, Soldier},
    events::IdentifyArmy,
};

use super::{overlay::Overlay, running::Fixations};
use crate::{
    equipment::Equipment,
    events::{FixateCompleted, FixationLogged, Identities},
    journal::{Journals, new_entry},
    rules::{BinocularsRules, Detail, Tier},
};

/// Checks the fixations that are due, and completes those that have held to their end.
pub(crate) fn run_due(
    fixations: &mut Fixations,
    equipment: &mut Equipment,
    journals: &mut Journals,
    rules: &BinocularsRules,
    fx: &mut Effects<'_>,
) {
    for (completes_ms, id) in fixations.take_due(equipment, rules, fx) {
        let still_running = fixations.recheck(&id, equipment, rules, fx);
        if let Some((observer, target)) = still_running.filter(|_| completes_ms <= fx.now()) {
            complete(fixations, equipment, journals, rules, &observer, &target, fx);
        }
    }
}

/// The only place where a fixation reveals who its target is.
fn complete(
    fixations: &mut Fixations,
    equipment: &mut Equipment,
    journals: &mut Journals,
    rules: &BinocularsRules,
    observer: &Soldier,
    target: &Soldier,
    fx: &mut Effects<'_>,
) {
    let Some(tier) = equipment.add_wear(&observer.id) else { return };
    let Some(Tier { shows, .. }) = rules.tiers.get(&tier) else { return };

    let if_shown = |detail, text: &String| shows.contains(&detail).then(|| text.clone());
    let mut entry =
        new_entry(JournalSource::Binoculars, observer, &target.id, target.at, rules, fx);
    entry.nickname = target.card.nickname.clone();
    entry.formation = if_shown(Detail::Formation, &target.card.formation);
    entry.role = if_shown(Detail::Role, &target.card.role);
    entry.weapon = if_shown(Detail::Weapon, &target.card.weapon);
    entry.tier = Some(tier.clone());
    fixations.complete(&observer.id, Overlay::of_enemy(&entry, shows));

    let is_written = !fx.require::<dyn Battlefield>().is_jammed(target.at);
    let completed = FixateCompleted {
        player: observer.player.clone(),
        soldier: observer.id.clone(),
        tier,
        entry: is_written.then(|| entry.entry.clone()),
        nickname: is_written.then(|| entry.nickname.clone()),
        identities: None,
    };
    fx.publish(completed.clone());
    fx.publish(FixationLogged(FixateCompleted {
        identities: Some(Identities::of(observer, target)),
        ..completed
    }));
    if is_written {
        journals.write(&observer.player, entry, rules, fx);
        if let Some(army) = &target.army {
            fx.send(IdentifyArmy::new(observer.player.clone(), army.clone()));
        }
    }
}
